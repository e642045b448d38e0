// Errors and warnings: underlined in the text, and one at a time in a strip under it, which a phone
// and a keyboard can reach.
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { StateEffect } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";
import type { Checked, Message, Offer } from "../core/protocol";
import { button, make, typeset } from "../views/dom";
import { type MessageLinks, explainButton, severityOf } from "../views/message";

/** The core has read the text as it now stands. */
export const checked = StateEffect.define();

export interface ProblemLinks extends Required<MessageLinks> {
  accept: (offer: Offer) => void;
  mendAll: () => void;
}

const labelOf = ({ isSure, title }: Offer): string => (isSure ? "Corriger" : typeset(title));

export function underline(
  view: EditorView,
  problems: Checked["problems"],
  links: ProblemLinks,
): void {
  const { length } = view.state.doc;
  const diagnostics = problems.map(([[from, to], message, offers]): Diagnostic => ({
    from: Math.min(from, length),
    to: Math.min(to, length),
    severity: severityOf(message),
    message: [message.text, message.help ?? ""].join(" "),
    actions: [
      ...offers.map((offer) => ({ name: labelOf(offer), apply: () => links.accept(offer) })),
      { name: "Explication", apply: () => links.explain(message.code) },
    ],
  }));
  view.dispatch(setDiagnostics(view.state, diagnostics), { effects: checked.of(null) });
}

/** Shows the problem of that line, or else the first error. */
export function drawStrip(
  strip: HTMLElement,
  problems: Checked["problems"],
  line: number,
  links: ProblemLinks,
): void {
  const messages = problems.map(([, message]) => message);
  const message =
    messages.find(({ place }) => place?.line === line) ??
    messages.find(({ isError }) => isError) ??
    messages[0];
  const offers = problems.find(([, other]) => other === message)?.[2] ?? [];
  const canMend = problems.some(([, it, own]) => it.isError && own.some(({ isSure }) => isSure));
  const key = JSON.stringify([message, offers, canMend, messages.length]);
  // A screen reader would say it again.
  if (strip.dataset.shown === key) return;
  strip.dataset.shown = key;
  strip.className = `problems ${message ? severityOf(message) : ""}`;
  if (!message) return strip.replaceChildren();

  const lineOf = ({ place }: Message) => place?.line ?? 1;
  const here = button(`Ligne ${lineOf(message)}`, () => links.goToLine(lineOf(message)), "link");
  const text = make("p", "", here, typeset(` : ${message.text} ${message.help ?? ""} `));
  text.append(explainButton(message, links));
  const next = messages.find((other) => lineOf(other) > lineOf(message)) ?? messages[0] ?? message;
  if (lineOf(next) !== lineOf(message)) {
    const label = `Suivant (${messages.length} en tout)`;
    text.append(
      " · ",
      button(label, () => links.goToLine(lineOf(next)), "link"),
    );
  }
  // Mending everything takes in a sure mend, and what that one brings to light.
  const choices = offers
    .filter(({ isSure }) => !(isSure && message.isError))
    .map((offer) =>
      button(labelOf(offer), () => links.accept(offer), offer.isSure ? "fix" : "offer"),
    );
  const all = messages.filter(({ isError }) => isError).length > 1 ? "Tout corriger" : "Corriger";
  if (canMend) choices.unshift(button(all, links.mendAll, "primary fix"));
  strip.replaceChildren(text, ...(choices.length ? [make("div", "offers", ...choices)] : []));
}
