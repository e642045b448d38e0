// Lines to put in order. A tap places a line or takes it back, so no dragging is needed.
import type { Advisor } from "../core/advisor";
import { button, make } from "../views/dom";

export class Ordering {
  private readonly list = make("ol", "placed");
  /** Every line, in the order of the pool. */
  private readonly all: HTMLElement[];
  private placed: HTMLElement[] = [];

  constructor(
    private readonly pool: HTMLElement,
    private readonly advisor: Advisor,
    private readonly onChange: () => void,
  ) {
    this.all = [...pool.children].map((item) => {
      const line = button(make("span", "", ...item.childNodes), () => this.toggle(line), "line");
      return line;
    });
    this.list.ariaLabel = "Votre programme";
    pool.ariaLabel = "Lignes à placer";
    pool.after(this.list);
  }

  get lines(): string[] {
    return this.placed.map((line) => line.textContent);
  }

  set lines(texts: string[]) {
    this.placed = [];
    for (const text of texts) {
      const line = this.left().find(({ textContent }) => textContent === text);
      if (line) this.placed.push(line);
    }
    this.draw();
  }

  /** The program so far, with each line at the depth that the lines above give it. */
  get text(): string {
    const indented = (above: string[], line: string) => {
      const found = this.advisor.ask("indentation", { text: [...above, line].join("\n") });
      return [...above, " ".repeat(found?.columns ?? 0) + line];
    };
    return this.lines.reduce(indented, []).join("\n");
  }

  left(): HTMLElement[] {
    return this.all.filter((line) => !this.placed.includes(line));
  }

  private toggle(line: HTMLElement): void {
    const rank = this.left().indexOf(line);
    this.placed = rank < 0 ? this.placed.filter((other) => other !== line) : [...this.placed, line];
    this.draw();
    // The keyboard goes on among the lines that are left.
    const next = rank < 0 ? line : (this.left()[rank] ?? this.left().at(-1) ?? line);
    next.focus({ preventScroll: true });
    this.onChange();
  }

  private move(line: HTMLElement, by: -1 | 1): void {
    const from = this.placed.indexOf(line);
    if (!this.placed[from + by]) return;
    this.placed.splice(from + by, 0, ...this.placed.splice(from, 1));
    this.draw();
    line.parentElement?.querySelectorAll("button")[by < 0 ? 1 : 2]?.focus();
    this.onChange();
  }

  private draw(): void {
    const depths = this.text.split("\n").map((line) => line.search(/\S|$/));
    const mover = (line: HTMLElement, by: -1 | 1) => {
      const control = button(by < 0 ? "↑" : "↓", () => this.move(line, by));
      control.ariaLabel = `${by < 0 ? "Monter" : "Descendre"} ${line.textContent}`;
      return control;
    };
    const row = (line: HTMLElement, rank: number) => {
      line.style.setProperty("--depth", `${depths[rank]}`);
      return make("li", "", line, mover(line, -1), mover(line, 1));
    };
    this.list.replaceChildren(...this.placed.map(row));
    this.pool.replaceChildren(...this.left().map((line) => make("li", "", line)));
  }
}
