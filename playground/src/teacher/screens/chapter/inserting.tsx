// Asks what a marker needs, and writes it.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { folderOf } from "../../../work/paths";
import { Dialog } from "../../components/dialog";
import { Check, Field, Said, Select } from "../../components/fields";
import { aloud } from "../../components/hooks";
import { useServices } from "../../services";

export const INSERTS = ["Figure", "Question", "Exercice", "Nombre de pas"] as const;
export type Insert = (typeof INSERTS)[number];

/** What follows `ask`, and the wording that it is offered with. */
const QUESTIONS = {
  choice: ["Un choix dans une liste", ""],
  output: ["Ce qu'affiche un programme", "Qu'affiche ce programme ?"],
  value: ["Une valeur à la fin d'un programme", "Suivez ce programme jusqu'à sa fin."],
  steps: ["Le nombre de pas d'un programme", "Combien de pas fait ce programme ?"],
  trace: ["Un tableau de trace", "Remplissez le tableau de trace."],
} as const;
type Asked = keyof typeof QUESTIONS;

const BLANK = {
  file: "",
  input: "",
  wording: "",
  detail: "",
  asked: "choice" as Asked,
  right: [] as number[],
  hasLevels: false,
};
type Draft = typeof BLANK;

const SAMPLE = '```algo\nPour i de 1 à 3 Faire\n    Écrire "Bonjour", i\nFinPour\n```';

/** One word of a marker, which has the quotes of a shell. */
const word = (text: string): string =>
  /^[\p{L}\p{N}_./,-]+$/u.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;

const choicesOf = ({ detail }: Draft): string[] =>
  detail.split("\n").flatMap((line) => line.trim() || []);

function markdownOf(kind: Insert, draft: Draft): string {
  const { file, input, wording, detail, asked, right, hasLevels } = draft;
  const inputs = input.split(";").flatMap((line) => (line.trim() ? ["--input", line.trim()] : []));
  const marker = (words: string[], passage = "\n") =>
    `<!-- algo: ${words.map(word).join(" ")} -->${passage}<!-- /algo -->`;
  if (kind === "Figure") return file ? marker(["figure", file, ...inputs]) : SAMPLE;
  if (kind === "Nombre de pas") return `${marker(["steps", file, ...inputs], "")} pas`;
  if (kind === "Exercice")
    return marker(["exercise", file, ...(hasLevels ? [] : ["--levels", "write"])]);
  const list = choicesOf(draft).map((choice) => `- ${choice}\n`);
  const more =
    { value: [detail.trim()], trace: detail.trim() ? ["--vars", detail.trim()] : [] }[
      asked as string
    ] ?? [];
  const question =
    asked === "choice"
      ? marker(
          ["ask", asked, ...right.filter((it) => it <= list.length).map(String)],
          `\n${list.join("")}`,
        )
      : marker(["ask", asked, file, ...inputs, ...more]);
  return `${wording.trim() || QUESTIONS[asked][1]}\n${question}`;
}

/** What the teacher has yet to give. */
function lackOf(kind: Insert, draft: Draft): string {
  const { file, wording, detail, asked, right } = draft;
  if (kind === "Question" && asked === "choice") {
    if (!wording.trim()) return "Écrivez la question.";
    if (choicesOf(draft).length < 2) return "Écrivez au moins deux choix.";
    return right.some((it) => it <= choicesOf(draft).length) ? "" : "Cochez la bonne réponse.";
  }
  if (!file && kind !== "Figure") {
    return `Créez d'abord ${kind === "Exercice" ? "un exercice" : "une figure"}, dans « Mon cours ».`;
  }
  return kind === "Question" && asked === "value" && !detail.trim() ? "Nommez la variable." : "";
}

/** An error without the line that names its marker. */
const reasonIn = (error: string): string =>
  error.includes("entree-epuisee")
    ? "Ce programme lit plus de valeurs : donnez-les toutes."
    : error.replace(/^.*\n\s*/, "");

interface Props {
  kind: Insert;
  chapter: string;
  onInsert: (markdown: string, isInline: boolean) => void;
  onClose: () => void;
}

export function InsertDialog({ kind, chapter, onInsert, onClose }: Props): JSX.Element {
  const { folder, core } = useServices();
  // A marker only reaches the files in and under the folder of its chapter.
  const top = folderOf(chapter);
  const files = folder
    .having(kind === "Exercice" ? "exercise" : "figure")
    .filter(({ path }) => path.startsWith(top));
  const names = files.map(({ path }): [string, string] => [
    path.slice(top.length),
    path.slice(top.length),
  ]);
  const [draft, setDraft] = useState({ ...BLANK, file: names[0]?.[0] ?? "" });
  const [{ refusal = "", isBusy = false }, setState] = useState<{
    refusal?: string;
    isBusy?: boolean;
  }>({});
  const set = (change: Partial<Draft>) => setDraft({ ...draft, ...change });
  const { file, input, wording, detail, asked, right } = draft;
  const [isChoice, lack] = [kind === "Question" && asked === "choice", lackOf(kind, draft)];
  const options: [string, string][] =
    kind === "Figure" ? [...names, ["", "Un programme à écrire dans le chapitre"]] : names;
  const insert = () => {
    setState({ refusal: lack, isBusy: !lack });
    if (lack || isBusy) return;
    const markdown = markdownOf(kind, draft);
    aloud(async () => {
      // It is tried alone first, as it could no longer be changed here.
      const tried = core.ask("preview", { path: chapter }, new TextEncoder().encode(markdown));
      const [error] = (await tried.finally(() => setState({}))).errors;
      if (error) setState({ refusal: reasonIn(error[1]) });
      else onInsert(markdown, kind === "Nombre de pas");
    });
  };
  return (
    <Dialog title={`Insérer : ${kind.toLowerCase()}`} onClose={onClose}>
      {kind === "Question" && (
        <>
          <Select
            label="L'élève donne"
            value={asked}
            options={Object.entries(QUESTIONS).map(([name, [label]]) => [name, label])}
            onChange={(asked) => set({ asked: asked as Asked, detail: "" })}
          />
          <Field
            label="La question"
            placeholder={QUESTIONS[asked][1]}
            value={wording}
            onChange={(wording) => set({ wording })}
          />
        </>
      )}
      {isChoice && (
        <>
          <Field
            label="Les choix, un par ligne"
            rows={4}
            value={detail}
            onChange={(detail) => set({ detail })}
          />
          {choicesOf(draft).map((choice, at) => (
            <Check
              key={at}
              label={`« ${choice} » est juste`}
              isChecked={right.includes(at + 1)}
              onChange={(isOn) =>
                set({ right: isOn ? [...right, at + 1] : right.filter((it) => it !== at + 1) })
              }
            />
          ))}
        </>
      )}
      {!isChoice && options.length > 0 && (
        <Select
          label={kind === "Exercice" ? "L'exercice" : "Le programme"}
          value={file}
          options={options}
          onChange={(file) => set({ file })}
        />
      )}
      {!isChoice && file && kind !== "Exercice" && (
        <Field
          label="Les valeurs qu'il lit, séparées par « ; »"
          isCode
          value={input}
          onChange={(input) => set({ input })}
          onEnter={insert}
        />
      )}
      {kind === "Question" && file && (asked === "value" || asked === "trace") && (
        <Field
          label={asked === "value" ? "La variable" : "Les colonnes, séparées par des virgules"}
          isCode
          placeholder={asked === "value" ? "total" : "toutes"}
          value={detail}
          onChange={(detail) => set({ detail })}
          onEnter={insert}
        />
      )}
      {kind === "Exercice" && file && (
        <Check
          label="Ajouter deux niveaux plus faciles : ordonner, puis compléter. Ils montrent les lignes du corrigé."
          isChecked={draft.hasLevels}
          onChange={(hasLevels) => set({ hasLevels })}
        />
      )}
      <div role="status" aria-busy={isBusy}>
        <Said text={!file && !isChoice ? lack : refusal} tone="bad" />
      </div>
      <p>
        <button class="primary" onClick={insert}>
          Insérer
        </button>
      </p>
    </Dialog>
  );
}
