// One student's copy: its text, its cases, and any of them step by step.
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Program, Row } from "../../../core/protocol";
import { make } from "../../../views/dom";
import { coloured } from "../../../views/manual";
import { WorkshopPane } from "../../components/editors";
import { Said } from "../../components/fields";
import { aloud, useAnswer } from "../../components/hooks";
import { addressOf } from "../../routes";
import { useServices } from "../../services";
import { GRADES, SIGNS } from "./grid";

/** More would take long to draw, and nobody would read them. */
const MOST_LINES = 1000;

export function CopyScreen({ row, rank }: { row: Row; rank: number }): JSX.Element {
  const { marking } = useServices();
  const { student, file, cases, mark, notes } = row;
  const [watched, setWatched] = useState<{ at: number; program: Program } | null>(null);
  const { answer, refusal, isBusy } = useAnswer(() => marking.core.ask("copy", { file }), []);
  const [names, total] = [
    marking.roster.value?.cases ?? [],
    marking.results.value?.rows.length ?? 0,
  ];
  const watch = async (at: number) =>
    setWatched({ at, program: await marking.core.ask("replay", { file, case: at }) });

  if (watched) {
    const { at, program } = watched;
    const guest = { program: (text: string) => ({ ...program, text }) };
    return (
      <>
        <div class="bar file-bar">
          <button onClick={() => setWatched(null)}>← La copie</button>
          <h1>{student}</h1>
          <Said text={[names[at], cases[at]?.[1]].filter(Boolean).join(" : ")} />
        </div>
        <WorkshopPane
          entry={{ path: program.name, text: program.text, isData: false, guest }}
          address={{ input: program.input, step: "0" }}
        />
      </>
    );
  }
  return (
    <div class="column wide" aria-busy={isBusy}>
      <div class="bar">
        <a href={addressOf("corriger")}>← La classe</a>
        <h1>{student}</h1>
        <b>{/\d/.test(mark) ? `${mark} sur 20` : mark}</b>
        <span class="spacer" />
        {rank > 0 && <a href={addressOf("copie", `${rank - 1}`)}>Précédente</a>}
        {rank + 1 < total && <a href={addressOf("copie", `${rank + 1}`)}>Suivante</a>}
      </div>
      <p class="note">{file}</p>
      {notes.map((note) => (
        <Said key={note} text={note} />
      ))}
      <div class="copy">
        <div>
          <Said text={refusal} tone="bad" />
          {answer?.map(([title, text]) => (
            <Listing key={title} title={title} text={text} />
          ))}
        </div>
        <ol class="verdicts">
          {cases.map(([grade, why], at) => (
            <li key={at}>
              <span class={grade} role="img" aria-label={GRADES[grade]}>
                {SIGNS[grade]}
              </span>
              <div>
                <b>{names[at]}</b>
                <Said text={why} />
              </div>
              {answer?.some(([title]) => !title || names[at]?.startsWith(`${title},`)) && (
                <button onClick={() => aloud(() => watch(at))}>Pas à pas</button>
              )}
            </li>
          ))}
        </ol>
      </div>
    </div>
  );
}

function Listing({ title, text }: { title: string; text: string }): JSX.Element {
  const [{ advisor }, list] = [useServices(), useRef<HTMLOListElement>(null)];
  const lines = text.trimEnd().split("\n");
  useLayoutEffect(() => {
    const draw = (line: string, at: number) => {
      const item = make("li", "", ...coloured(line, advisor));
      item.dataset.line = `${at + 1}`;
      return item;
    };
    list.current?.replaceChildren(...lines.slice(0, MOST_LINES).map(draw));
  }, [text]);
  return (
    <>
      {title && <h2>{title}</h2>}
      <ol ref={list} class="code" />
      {lines.length > MOST_LINES && <p class="note">… la suite n'est pas montrée</p>}
    </>
  );
}
