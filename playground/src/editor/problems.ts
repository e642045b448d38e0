// Errors and warnings: underlined in the text, and one at a time in a strip under it, which a phone
// and a keyboard can reach.
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { StateEffect } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";
import type { Checked, Message } from "../core/protocol";
import { button, byId, make, typeset } from "../views/dom";
import { type MessageLinks, explainButton } from "../views/message";

/** The core has read the text as it now stands. */
export const checked = StateEffect.define();

export interface ProblemLinks extends Required<MessageLinks> {
  /** Mends the problem of that rank. */
  fix: (rank: number) => void;
}

export function underline(
  view: EditorView,
  problems: Checked["problems"],
  links: ProblemLinks,
): void {
  const { length } = view.state.doc;
  const diagnostics = problems.map(([[from, to], message, fix], rank): Diagnostic => ({
    from: Math.min(from, length),
    to: Math.min(to, length),
    severity: message.isError ? "error" : "warning",
    message: [message.text, message.help ?? ""].join(" "),
    actions: [
      ...(fix.length ? [{ name: "Corriger", apply: () => links.fix(rank) }] : []),
      { name: "Explication", apply: () => links.explain(message.code) },
    ],
  }));
  view.dispatch(setDiagnostics(view.state, diagnostics), { effects: checked.of(null) });
}

/** Shows the problem of that line, or else the first error. */
export function drawStrip(problems: Checked["problems"], line: number, links: ProblemLinks): void {
  const [strip, messages] = [byId("problems"), problems.map(([, message]) => message)];
  const message =
    messages.find(({ place }) => place?.line === line) ??
    messages.find(({ isError }) => isError) ??
    messages[0];
  const rank = problems.findIndex(([, other]) => other === message);
  const key = JSON.stringify([message, rank, messages.length]);
  // A screen reader would say it again.
  if (strip.dataset.shown === key) return;
  strip.dataset.shown = key;
  strip.className = !message ? "" : message.isError ? "error" : "warning";
  if (!message) return strip.replaceChildren();

  const lineOf = ({ place }: Message) => place?.line ?? 1;
  const here = button(`Ligne ${lineOf(message)}`, () => links.goToLine(lineOf(message)), "link");
  const text = make("p", "", here, typeset(` : ${message.text} ${message.help ?? ""} `));
  if (problems[rank]?.[2].length) {
    text.append(
      button("Corriger", () => links.fix(rank), "link fix"),
      " · ",
    );
  }
  text.append(explainButton(message, links));
  const next = messages.find((other) => lineOf(other) > lineOf(message)) ?? messages[0] ?? message;
  if (lineOf(next) !== lineOf(message)) {
    const label = `Suivant (${messages.length} en tout)`;
    text.append(
      " · ",
      button(label, () => links.goToLine(lineOf(next)), "link"),
    );
  }
  strip.replaceChildren(text);
}
