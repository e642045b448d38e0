// A question in a chapter. The core works out its answer at each try.
import { Failure } from "../core/failure";
import type { Block, Judgement, Program } from "../core/protocol";
import { button, make, onEnter, typeset } from "../views/dom";
import type { KeptAnswer } from "../work/answers";
import { entryOf, textsOf } from "../work/workspace";
import { watchUnder } from "./dock";
import type { LiveBlock, Services } from "./services";

type Field = HTMLInputElement | HTMLTextAreaElement;

const isBox = (field: Field): field is HTMLInputElement => /radio|checkbox/.test(field.type);

export class Question implements LiveBlock {
  private readonly judgement = make("p", "judgement");
  private readonly verify = button("Vérifier", () => void this.judge(), "primary");
  private readonly retry = button("Essayer une autre entrée", () => this.drawInput());
  private readonly watch = button("Voir où, pas à pas", () => this.watchFrom(this.step));
  private input = "";
  /** The last step that the wrong answer agrees with. */
  private step: number | null = null;
  /** The answer that is shown, as the storage had it. */
  private shown = "";

  constructor(
    private readonly block: HTMLElement,
    private readonly question: Block & { role: "question" },
    private readonly services: Services,
  ) {
    this.judgement.setAttribute("role", "status");
    block.append(this.judgement, make("div", "tools", this.verify, this.watch, this.retry));
    block.addEventListener("input", () => {
      this.tell(null);
      this.keep({});
    });
    for (const field of block.querySelectorAll("input")) onEnter(field, () => this.onEnter(field));
  }

  refresh(): void {
    const { key, inputs } = this.question;
    const answer = this.services.answers.get(key);
    if (JSON.stringify(answer) === this.shown) return;
    this.shown = JSON.stringify(answer);
    const { input = "", fields = [], isSpent = false } = answer;
    this.showInput(inputs.includes(input) ? input : (inputs[0] ?? ""), fields);
    this.tell(null);
    this.setSpent(isSpent);
  }

  /** Those of the table that is shown, if there are several. */
  private fields(): Field[] {
    const all = [...this.block.querySelectorAll<Field>("input, textarea")];
    return all.filter((field) => !field.closest<HTMLElement>("[data-draw]")?.hidden);
  }

  private values(): string[] {
    return this.fields().map((field) => (isBox(field) && !field.checked ? "" : field.value));
  }

  private keep(change: KeptAnswer): void {
    const [{ answers }, { key }] = [this.services, this.question];
    answers.change(key, { fields: this.values(), input: this.input, ...change });
    this.shown = JSON.stringify(answers.get(key));
  }

  /** In a table, Enter goes on to the next cell. */
  private onEnter(field: Field): void {
    const fields = this.fields();
    const next = isBox(field) ? undefined : fields[fields.indexOf(field) + 1];
    if (next) next.focus();
    else if (!this.verify.hidden) void this.judge();
  }

  private showInput(input: string, values: string[]): void {
    this.input = input;
    this.block.querySelector(".given b")?.replaceChildren(input);
    for (const table of this.block.querySelectorAll<HTMLElement>("[data-draw]")) {
      table.hidden = Number(table.dataset.draw) !== this.question.inputs.indexOf(input);
    }
    this.fields().forEach((field, rank) => {
      if (isBox(field)) field.checked = Boolean(values[rank]);
      else field.value = values[rank] ?? "";
    });
  }

  private drawInput(): void {
    const others = this.question.inputs.filter((input) => input !== this.input);
    this.showInput(others[Math.floor(Math.random() * others.length)] ?? this.input, []);
    this.tell({
      correctness: "unfinished",
      message: `Nouvelle entrée : ${this.input}.`,
      cells: [],
      step: null,
    });
    this.setSpent(false);
    this.keep({ isSpent: false });
    this.fields()[0]?.focus();
  }

  /** An input that was drawn only serves one try. */
  private setSpent(isSpent: boolean): void {
    [this.verify.hidden, this.retry.hidden] = [isSpent, !isSpent];
    for (const field of this.fields()) field.readOnly = isSpent;
  }

  private tell(judgement: Judgement | null): void {
    const { correctness = "", message = "", cells = [], step = null } = judgement ?? {};
    this.judgement.className = `judgement ${correctness}`;
    this.judgement.textContent = typeset(message);
    [this.step, this.watch.hidden] = [step, step === null];
    this.fields().forEach((field, rank) => {
      const isRight = cells[rank] ?? null;
      if (isRight === null) field.removeAttribute("aria-invalid");
      else field.setAttribute("aria-invalid", `${!isRight}`);
    });
  }

  /** The program as it was published, whatever the student has done to its figure. */
  private program(): Program {
    const { workspace } = this.services;
    const original = workspace.at(this.question.path)?.original;
    const { path: name = "", text = "", figure } = original ?? {};
    const [files, rules] = [textsOf(workspace.content.files), workspace.rulesOf(original)];
    return { name, text, files, rules, input: this.input, inputs: figure?.inputs ?? [] };
  }

  private async judge(): Promise<void> {
    const [{ runner }, { quiz, inputs }, fields] = [this.services, this.question, this.values()];
    runner.stop();
    this.block.setAttribute("aria-busy", "true");
    try {
      const judgement = await runner.ask("judge", { quiz, program: this.program(), fields });
      if (fields.join("\n") !== this.values().join("\n")) return;
      const isSpent = inputs.length > 1 && judgement.correctness !== "unfinished";
      const hadFocus = document.activeElement === this.verify;
      this.tell(judgement);
      this.setSpent(isSpent);
      if (hadFocus && isSpent) this.retry.focus();
      const solved = { isSolved: true, right: { input: this.input, fields } };
      this.keep({ isSpent, ...(judgement.correctness === "right" && solved) });
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      this.tell({ correctness: "unfinished", message: error.message, cells: [], step: null });
    } finally {
      this.block.removeAttribute("aria-busy");
    }
  }

  private watchFrom(step: number | null): void {
    const { path, quiz } = this.question;
    const original = this.services.workspace.at(path)?.original;
    if (!original) return;
    watchUnder(this.block, this.services, {
      entry: entryOf(original),
      address: { input: this.input, seed: "0", step: `${step ?? 0}` },
      hidesTotal: "run" in quiz && quiz.run === "steps",
    });
  }
}
