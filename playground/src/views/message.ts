// An error or a warning, with its line and a way to its explanation.
import type { Message } from "../core/protocol";
import { button, make, typeset } from "./dom";

export interface MessageLinks {
  explain: (code: string) => void;
  /** Absent where a line is not the editor's. */
  goToLine?: (line: number) => void;
}

const HEADINGS = { error: "Erreur", warning: "Attention", info: "Remarque" };

export const severityOf = ({ isError, isNote }: Message): keyof typeof HEADINGS =>
  isError ? "error" : isNote ? "info" : "warning";

export const explainButton = (message: Message, links: MessageLinks): HTMLElement =>
  button("Explication", () => links.explain(message.code), "link");

function drawPlace({ place }: Message, { goToLine }: MessageLinks): HTMLElement[] {
  if (!place) return [];
  const { source, line, included, parts } = place;
  const where =
    goToLine && !included
      ? button(`ligne ${line}`, () => goToLine(line), "link")
      : make("span", "", included ? `ligne ${included}` : `${source}, ligne ${line}`);
  const code = make("code", "", parts[0], make("mark", "", parts[1] || " "), parts[2]);
  return [make("p", "place", where, " ", code)];
}

export function drawMessage(message: Message, links: MessageLinks): HTMLElement {
  const isBudget = message.code === "budget";
  const heading = isBudget ? "" : `${HEADINGS[severityOf(message)]}\u00a0: `;
  return make(
    "div",
    `message ${isBudget ? "warning" : severityOf(message)}`,
    make("p", "headline", make("b", "", heading), typeset(message.text)),
    ...drawPlace(message, links),
    ...message.notes.map((note) => make("p", "note", typeset(note))),
    make(
      "p",
      "help",
      message.help ? `${typeset(message.help)} ` : "",
      explainButton(message, links),
    ),
  );
}
