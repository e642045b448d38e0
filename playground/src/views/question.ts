// The field in which `Lire` is answered.
import type { Question } from "../core/protocol";
import { button, focus, make, onEnter } from "./dom";

const TOUCH = matchMedia("(pointer: coarse)");

const around = (element: Element) => element.closest(".console, #application");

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
  const choices = question.choices.length ? [drawChoices(question, field, send)] : [];
  return make("div", "question", ...choices, field, button("Valider", send, "primary"));
}

/** Each press adds to the field, and the last of an answer sends it. */
function drawChoices(
  { choices, times, name }: Question,
  field: HTMLInputElement,
  send: () => void,
) {
  let pressed: string[] = [];
  // What the field holds may have been offered, or typed.
  const kept = () => (field.value === pressed.join("") ? pressed : []);
  const show = (latest: string[]) => {
    field.value = (pressed = latest).join("");
    for (const area of around(field)?.querySelectorAll<SVGElement>("[data-choice]") ?? []) {
      area.classList.toggle("chosen", pressed.includes(area.dataset.choice ?? ""));
    }
    if (pressed.length === times) send();
  };
  const buttons = choices.map(([text, paints]) => {
    const one = button(text, () => show([...kept(), text]));
    if (paints) [one.style.background, one.style.color] = paints;
    return one;
  });
  if (times > 1) {
    const erase = button("⌫", () => show(kept().slice(0, -1)));
    buttons.push(Object.assign(erase, { ariaLabel: "Effacer le dernier choix" }));
  }
  const ariaLabel = `Choix pour ${name}${times > 1 ? `, ${times} de suite` : ""}`;
  return Object.assign(make("div", "choices", ...buttons), { role: "group", ariaLabel });
}

/** Presses the button of that choice, if a question near `origin` has one. */
export function choose(origin: Element, choice: string): void {
  const buttons = [...(around(origin)?.querySelectorAll<HTMLElement>(".choices button") ?? [])];
  buttons.find(({ textContent }) => textContent === choice)?.click();
}

export function focusQuestion(pane: HTMLElement): void {
  const field = pane.querySelector<HTMLInputElement>(".question input");
  // A phone's keyboard would cover the buttons.
  if (!field || (pane.querySelector(".choices") && TOUCH.matches)) return;
  focus(field);
  field.select();
}
