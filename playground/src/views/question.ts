// The field in which `Lire` is answered.
import type { Question } from "../core/protocol";
import { button, focus, make, onEnter } from "./dom";

export function drawQuestion(question: Question, answer: (lines: string[]) => void): HTMLElement {
  const field = make("input", "");
  Object.assign(field, { value: question.offered, autocomplete: "off", spellcheck: false });
  Object.assign(field, { autocapitalize: "off", enterKeyHint: "send" });
  field.ariaLabel = `Valeur de ${question.name}`;
  const send = () => answer([field.value]);
  onEnter(field, send);
  // A field would join the lines into one value.
  field.addEventListener("paste", (event) => {
    const lines =
      event.clipboardData
        ?.getData("text")
        .trimEnd()
        .split(/\r\n|\r|\n/) ?? [];
    if (lines.length < 2) return;
    event.preventDefault();
    answer(lines);
  });
  return make("div", "question", field, button("Valider", send, "primary"));
}

export function focusQuestion(pane: HTMLElement): void {
  const field = pane.querySelector<HTMLInputElement>(".question input");
  if (!field) return;
  focus(field);
  field.select();
}
