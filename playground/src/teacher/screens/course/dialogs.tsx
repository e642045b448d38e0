// What the course's screen asks before it acts.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { download } from "../../../work/download";
import { baseName, cleanPath, safeName } from "../../../work/paths";
import { Dialog } from "../../components/dialog";
import { Check, Field, Said } from "../../components/fields";
import { addressOf, go } from "../../routes";
import { useServices } from "../../services";
import { CONTENTS, type CourseFile } from "../../state/folder";
import type { Opened } from "../../state/opening";

export interface NewFile {
  title: string;
  purpose: string;
  example: string;
  extension: string;
  text: (name: string) => string;
}

export const NEW_FILES: NewFile[] = [
  {
    title: "Nouvel exercice",
    purpose: "Un énoncé et son corrigé, qui servira à noter les copies",
    example: "Somme des entiers",
    extension: "algo",
    text: (name) => `// Exercice : ${name}.\n//@ exercice\n`,
  },
  {
    title: "Nouveau chapitre",
    purpose: "Un texte, avec des figures, des questions et des exercices",
    example: "Les boucles",
    extension: "md",
    text: (name) => `# ${name}\n\n`,
  },
  {
    title: "Nouvelle figure",
    purpose: "Un programme à montrer, que l'élève suit pas à pas",
    example: "Table de multiplication",
    extension: "algo",
    text: (name) => `// ${name}.\n`,
  },
];

interface Closable {
  onClose: () => void;
}

export function NewFileDialog({ kind, onClose }: Closable & { kind: NewFile }): JSX.Element {
  const [{ folder }, [name, setName]] = [useServices(), useState("")];
  const [isListed, setListed] = useState(true);
  // Chapters that have no contents are published by their names, and a first one would hide them.
  const mayList =
    kind.extension === "md" && (folder.at(CONTENTS) ?? !folder.having("chapter").length);
  const create = () => {
    const title = name.trim().replace(/\.(algo|md)$/i, "") || kind.title;
    const stem =
      title
        .normalize()
        .toLowerCase()
        .match(/[\p{L}\p{N}_]+/gu)
        ?.join("-") ?? "fichier";
    const path = folder.freePath(`${stem.slice(0, 60)}.${kind.extension}`);
    folder.writeText(path, kind.text(title));
    const contents = folder.at(CONTENTS)?.text?.trimEnd() ?? `# ${folder.heading.value.name}`;
    const link = `[${title.replace(/[[\]\\]/g, "\\$&")}](${path})`;
    if (mayList && isListed) folder.writeText(CONTENTS, `${contents}\n\n1. ${link}\n`);
    go(addressOf("fichier", path));
  };
  return (
    <Dialog title={kind.title} onClose={onClose}>
      <Field
        label="Nom"
        placeholder={kind.example}
        value={name}
        onChange={setName}
        onEnter={create}
      />
      {mayList && (
        <Check
          label="L'ajouter au sommaire, pour qu'il soit publié avec le cours"
          isChecked={isListed}
          onChange={setListed}
        />
      )}
      <p>
        <button class="primary" onClick={create}>
          Créer
        </button>
      </p>
    </Dialog>
  );
}

export function TitleDialog({ onClose }: Closable): JSX.Element {
  const { folder } = useServices();
  const [name, setName] = useState(folder.heading.value.name);
  const rename = () => {
    if (safeName(name)) folder.change([], { name: safeName(name) });
    onClose();
  };
  return (
    <Dialog title="Renommer le cours" onClose={onClose}>
      <Field label="Nom" value={name} onChange={setName} onEnter={rename} />
      <p>
        <button class="primary" onClick={rename}>
          Renommer
        </button>
      </p>
    </Dialog>
  );
}

export function FileDialog({
  file: { path, bytes },
  onClose,
}: Closable & { file: CourseFile }): JSX.Element {
  const { folder } = useServices();
  const [[name, setName], [isSure, setSure]] = [useState(path), useState(false)];
  const extension = /\.\w+$/.exec(path)?.[0] ?? "";
  const wanted = cleanPath(
    name.trim() && name !== path
      ? name
          .split("/")
          .map(safeName)
          .join("/")
          .replace(/[ '()]+/g, "-")
      : path,
  ).replace(/(\.\w+)?$/, (own) => own || extension);
  const isTaken = wanted.toLowerCase() !== path.toLowerCase() && folder.freePath(wanted) !== wanted;
  const quoting = folder.citing(path);
  const rename = () => {
    if (isTaken) return;
    if (wanted !== path) folder.rename(path, wanted);
    onClose();
  };
  const remove = () => {
    if (!isSure) return setSure(true);
    folder.change([[path, null]]);
    onClose();
  };
  return (
    <Dialog title={baseName(path)} onClose={onClose}>
      <Field label="Nom" isCode value={name} onChange={setName} onEnter={rename} />
      <Said text={isTaken ? "Un autre fichier porte ce nom." : ""} tone="bad" />
      {quoting.length > 0 && (
        <Said text={`Son nom est cité dans ${quoting.map((it) => `« ${it.path} »`).join(", ")}.`} />
      )}
      <div class="bar">
        <button class="primary" onClick={rename}>
          Renommer
        </button>
        <button onClick={() => download(baseName(path), bytes)}>Télécharger</button>
        <button class="danger" onClick={remove}>
          {isSure ? "Supprimer pour de bon" : "Supprimer"}
        </button>
      </div>
    </Dialog>
  );
}

/** Without `opened`, no other course takes its place. */
export function ReplaceDialog({ opened, onClose }: Closable & { opened?: Opened }): JSX.Element {
  const { folder } = useServices();
  const { name, isSaved } = folder.heading.value;
  const replace = () => {
    folder.replace(opened?.files, opened?.name);
    onClose();
  };
  const state = isSaved
    ? "Il n'a pas changé depuis que vous l'avez ouvert ou enregistré."
    : "Ses derniers changements ne sont dans aucun .zip : enregistrez-le, ou ils seront perdus.";
  return (
    <Dialog title={opened ? `Ouvrir « ${opened.name} »` : "Retirer le cours"} onClose={onClose}>
      <Said text={`Le cours qui est ouvert, « ${name} », sera retiré de ce navigateur. ${state}`} />
      <div class="bar">
        <button class={isSaved ? "" : "primary"} onClick={() => folder.saveAsZip()}>
          Enregistrer d'abord
        </button>
        <button class={isSaved ? "primary" : "danger"} onClick={replace}>
          {opened ? "Remplacer" : "Retirer"}
        </button>
        <button onClick={onClose}>Annuler</button>
      </div>
    </Dialog>
  );
}
