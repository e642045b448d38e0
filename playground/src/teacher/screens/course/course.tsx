// The course: what can be added to it, and its files.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { FileRole } from "../../../core/protocol";
import { typeset } from "../../../views/dom";
import { PickButton } from "../../components/fields";
import { PublishButtons } from "../../components/publishing";
import { addressOf } from "../../routes";
import { useServices } from "../../services";
import { CONTENTS, type CourseFile } from "../../state/folder";
import type { Picked } from "../../state/picking";
import {
  FileDialog,
  NEW_FILES,
  type NewFile,
  NewFileDialog,
  ReplaceDialog,
  TitleDialog,
} from "./dialogs";

const GROUPS: [FileRole, string][] = [
  ["chapter", "Chapitres"],
  ["exercise", "Exercices"],
  ["figure", "Figures"],
  ["other", "Autres fichiers"],
];

type Open = { create: NewFile } | { manage: CourseFile } | "title" | "close" | null;

export function CourseScreen({ onPick }: { onPick: (picked: Picked) => void }): JSX.Element {
  const { folder } = useServices();
  const [open, setOpen] = useState<Open>(null);
  const [{ name, isSaved }, isEmpty] = [folder.heading.value, !folder.files.value.size];
  const contents = `(${CONTENTS}${folder.at(CONTENTS)?.text}`;
  // What the contents do not name comes last.
  const rankOf = ({ path }: CourseFile) => contents.indexOf(`(${path}`) >>> 0;
  const onClose = () => setOpen(null);
  return (
    <div class="column">
      <div class="bar">
        <h1>{name}</h1>
        <button class="link" onClick={() => setOpen("title")}>
          Renommer
        </button>
        <span class="spacer" />
        {!isEmpty && <PublishButtons path={null} />}
      </div>
      {isEmpty && (
        <p>
          Préparez ici un exercice ou un chapitre, publiez-le, puis corrigez les copies. Rien ne
          quitte cet appareil.
        </p>
      )}
      <div class="cards">
        {NEW_FILES.map((kind) => (
          <button key={kind.title} onClick={() => setOpen({ create: kind })}>
            <b>{kind.title}</b> <small>{typeset(kind.purpose)}</small>
          </button>
        ))}
      </div>
      <div class="bar">
        <PickButton onPick={onPick} isFolder>
          Ouvrir un dossier…
        </PickButton>
        <PickButton onPick={onPick}>Ouvrir un .zip ou des fichiers…</PickButton>
        {!isEmpty && (
          <button onClick={() => folder.saveAsZip()}>Enregistrer le cours (.zip)</button>
        )}
        {!isSaved && !isEmpty && <span class="badge">à enregistrer</span>}
      </div>
      {GROUPS.map(([role, title]) => (
        <Group
          key={role}
          title={title}
          files={folder.having(role).sort((one, other) => rankOf(one) - rankOf(other))}
          onManage={(manage) => setOpen({ manage })}
        />
      ))}
      {!isEmpty && (
        <p class="note">
          Ce navigateur garde le cours, corrigés compris. Sur un poste que des élèves utilisent
          aussi, enregistrez-le, puis{" "}
          <button class="link" onClick={() => setOpen("close")}>
            retirez-le de ce navigateur
          </button>
          .
        </p>
      )}
      {open === "title" && <TitleDialog onClose={onClose} />}
      {open === "close" && <ReplaceDialog onClose={onClose} />}
      {open instanceof Object && "create" in open && (
        <NewFileDialog kind={open.create} onClose={onClose} />
      )}
      {open instanceof Object && "manage" in open && (
        <FileDialog file={open.manage} onClose={onClose} />
      )}
    </div>
  );
}

interface GroupProps {
  title: string;
  files: CourseFile[];
  onManage: (file: CourseFile) => void;
}

function Group({ title, files, onManage }: GroupProps): JSX.Element | null {
  if (!files.length) return null;
  return (
    <>
      <h2>{title}</h2>
      <ul class="files">
        {files.map((file) => (
          <li key={file.path}>
            <a href={file.text === null ? undefined : addressOf("fichier", file.path)}>
              <b>{file.path}</b> <small>{file.summary}</small>
            </a>
            <button
              aria-label={`Renommer ou supprimer ${file.path}`}
              title="Renommer, télécharger ou supprimer"
              onClick={() => onManage(file)}
            >
              ⋯
            </button>
          </li>
        ))}
      </ul>
    </>
  );
}
