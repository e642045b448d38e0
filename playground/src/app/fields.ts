// The input and the budget of a run, with the inputs that the program suggests.
import type { Checked } from "../core/protocol";
import { button, byId, focus, onClick, onEnter } from "../views/dom";

export class Fields {
  private readonly inputField = byId<HTMLInputElement>("input");
  private readonly budgetField = byId<HTMLInputElement>("budget");
  private readonly list = byId("suggestions");
  private suggested = "";

  /** `onChange` hears whether the user asks for a run, or has merely left the field. */
  constructor(private readonly onChange: (isChosen: boolean) => void) {
    const group = byId("input-group");
    for (const field of [this.inputField, this.budgetField]) {
      onEnter(field, () => this.choose());
      field.addEventListener("change", () => onChange(false));
    }
    this.inputField.addEventListener("click", () => this.showList(true));
    onClick("suggest", () => this.showList(this.list.hidden));
    group.addEventListener("keydown", (event) => this.onKey(event));
    document.addEventListener("focusin", (event) => this.closeUnlessIn(group, event));
    document.addEventListener("pointerdown", (event) => this.closeUnlessIn(group, event));
  }

  /** What the user cannot see is no input. */
  get input(): string {
    return byId("input-group").hidden ? "" : this.inputField.value;
  }

  set input(text: string) {
    this.inputField.value = text;
    if (text) byId("input-group").hidden = false;
  }

  /** Empty for the program's own. */
  get budget(): string {
    return this.budgetField.value.trim();
  }

  set budget(text: string) {
    this.budgetField.value = text;
  }

  describe({ suggestions, budget, reads, problems }: Checked): void {
    this.budgetField.placeholder = budget;
    // A program with an error is not known to read or not.
    if (!problems.some(([, message]) => message.isError)) byId("input-group").hidden = !reads;
    if (this.suggested === JSON.stringify(suggestions)) return;
    this.suggested = JSON.stringify(suggestions);
    const offer = (label: string, text: string) =>
      button(label, () => {
        this.input = text;
        this.choose();
      });
    byId("suggest").hidden = !suggestions.length;
    this.list.replaceChildren(
      ...suggestions.map((text) => offer(text, text)),
      offer("au clavier", ""),
    );
  }

  private choose(): void {
    if (this.list.contains(document.activeElement)) focus(byId("suggest"));
    this.showList(false);
    this.onChange(true);
  }

  private showList(isShown: boolean): void {
    this.list.hidden = !isShown || byId("suggest").hidden;
    byId("suggest").setAttribute("aria-expanded", `${!this.list.hidden}`);
  }

  private closeUnlessIn(group: HTMLElement, { target }: Event): void {
    if (!group.contains(target as Node)) this.showList(false);
  }

  private onKey(event: KeyboardEvent): void {
    if (event.key === "Escape" && !this.list.hidden) {
      focus(this.inputField);
      this.showList(false);
    } else if (event.key === "ArrowDown" || event.key === "ArrowUp") {
      event.preventDefault();
      this.showList(true);
      const choices = [...this.list.querySelectorAll("button")];
      const at = choices.findIndex((choice) => choice === document.activeElement);
      (choices[at + (event.key === "ArrowDown" ? 1 : -1)] ?? this.inputField).focus();
    }
  }
}
