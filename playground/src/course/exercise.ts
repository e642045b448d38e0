// An exercise in a chapter, at the level that the student picks. Each level makes a program, which
// is marked as a class's would be.
import type { Block, PageFile } from "../core/protocol";
import { button, make, onEnter } from "../views/dom";
import { BLANK } from "../views/ending";
import { drawHints } from "../views/hints";
import type { KeptAnswer } from "../work/answers";
import { submissionOf } from "../work/exercises";
import { entryOf } from "../work/workspace";
import { Cell } from "./cell";
import { Ordering } from "./ordering";
import { Output } from "./output";
import { type LiveBlock, type Services, partOf } from "./services";

const NAMES: Record<string, string> = { order: "Ordonner", gaps: "Compléter", write: "Écrire" };
/** In characters. A gap grows with what is typed, so that its width says nothing of the answer. */
const NARROWEST_GAP = 12;

interface Level {
  output: Output;
  /** The buttons that it has besides « Vérifier ». */
  tools?: HTMLElement[];
  restore: (answer: KeptAnswer) => void;
  /** The program to mark, or what is left to do first. */
  program: () => { text: string } | { missing: string };
}

export class Exercise implements LiveBlock {
  private readonly original: PageFile;
  private readonly panels: HTMLElement[];
  private readonly tabs: HTMLElement[];
  private readonly levels = new Map<HTMLElement, Level>();
  private readonly hints = make("div", "");

  constructor(
    private readonly block: HTMLElement,
    private readonly exercise: Block & { role: "exercise" },
    private readonly services: Services,
  ) {
    this.original = services.workspace.at(exercise.path)?.original as PageFile;
    this.panels = [...block.querySelectorAll<HTMLElement>("[data-level]")];
    this.tabs = this.panels.map(({ dataset: { level = "" } }) =>
      button(NAMES[level] ?? "", () => {
        this.keep({ level });
        this.refresh();
      }),
    );
    const tabs = make("div", "tools levels", ...this.tabs);
    Object.assign(tabs, { ariaLabel: "Niveau", hidden: this.tabs.length < 2 });
    tabs.setAttribute("role", "group");
    this.panels[0]?.before(tabs);
    block.append(this.hints);
  }

  refresh(): void {
    const answer = this.services.answers.get(this.exercise.key);
    const chosen = this.panels.find(({ dataset }) => dataset.level === answer.level);
    for (const [rank, panel] of this.panels.entries()) {
      panel.hidden = panel !== (chosen ?? this.panels[0]);
      this.tabs[rank]?.setAttribute("aria-pressed", `${!panel.hidden}`);
      if (!panel.hidden) (this.levels.get(panel) ?? this.start(panel)).restore(answer);
    }
    const hints = this.original.figure?.hints ?? [];
    this.hints.replaceChildren(
      drawHints(hints, answer.hints ?? 0, (hints) => this.keep({ hints })),
    );
  }

  easierPrograms(): Record<string, string> {
    const answer = this.services.answers.get(this.exercise.key);
    const programs: Record<string, string> = {};
    for (const panel of this.panels) {
      const { level: name = "" } = panel.dataset;
      if (name === "write") continue;
      const level = this.levels.get(panel) ?? this.start(panel);
      level.restore(answer);
      const program = level.program();
      if ("text" in program) programs[name] = program.text;
    }
    return programs;
  }

  private keep(change: KeptAnswer): void {
    this.services.answers.change(this.exercise.key, change);
  }

  private start(panel: HTMLElement): Level {
    const [tools, console] = [make("div", "tools"), make("div", "console")];
    panel.append(tools, console);
    const verify = () => void this.verify(level);
    const { level: name } = panel.dataset;
    const level =
      name === "write"
        ? this.writing(panel, console)
        : name === "order"
          ? this.ordering(panel, new Output(console, this.services))
          : this.gaps(panel, new Output(console, this.services), verify);
    tools.append(button("Vérifier", verify, "primary"), ...(level.tools ?? []));
    this.levels.set(panel, level);
    return level;
  }

  private ordering(panel: HTMLElement, output: Output): Level {
    partOf(panel, ".note").append(" Cliquez sur une ligne pour la placer, ou pour la retirer.");
    const ordering = new Ordering(partOf(panel, ".pool"), this.services.advisor, () => {
      output.clear();
      this.keep({ lines: ordering.lines });
    });
    return {
      output,
      restore: ({ lines = [] }) => {
        if (lines.join() !== ordering.lines.join()) output.clear();
        ordering.lines = lines;
      },
      program: () =>
        ordering.left().length
          ? { missing: "Placez d'abord toutes les lignes." }
          : { text: `${ordering.text}\n${this.exercise.settings}` },
    };
  }

  private gaps(panel: HTMLElement, output: Output, verify: () => void): Level {
    const fields = [...panel.querySelectorAll("input")];
    const fit = (field: HTMLInputElement) =>
      (field.style.width = `${Math.max(NARROWEST_GAP, field.value.length) + 2}ch`);
    const values = () => fields.map(({ value }) => value);
    for (const [rank, field] of fields.entries()) {
      onEnter(field, () => (fields[rank + 1] ? fields[rank + 1]?.focus() : verify()));
      field.addEventListener("input", () => {
        fit(field);
        output.clear();
        this.keep({ fields: values() });
      });
    }
    const typed = (node: Node) =>
      node instanceof HTMLInputElement ? node.value : node.textContent;
    const lines = () =>
      [...panel.querySelectorAll(".code li")].map((line) =>
        [...line.childNodes].map(typed).join(""),
      );
    return {
      output,
      restore: ({ fields: kept = [] }) => {
        if (kept.join("") !== values().join("")) output.clear();
        fields.forEach((field, rank) => fit(Object.assign(field, { value: kept[rank] ?? "" })));
      },
      program: () =>
        values().some((value) => !value.trim())
          ? { missing: "Remplissez d'abord tous les trous." }
          : { text: `${lines().join("\n")}\n${this.exercise.settings}` },
    };
  }

  private writing(panel: HTMLElement, console: HTMLElement): Level {
    const parts = { block: this.block, listing: partOf(panel, ".listing"), console };
    const cell = new Cell(parts, this.original, this.services);
    const { run, watch, reset, enter } = cell.buttons;
    partOf(panel, ".note").remove();
    cell.inputGroup.hidden = true;
    cell.onReset = () => cell.output.clear();
    cell.edit();
    return {
      output: cell.output,
      tools: [run, watch, reset, enter],
      restore: () => cell.refresh() && cell.output.clear(),
      program: () => cell.entry,
    };
  }

  private async verify({ output, program }: Level): Promise<void> {
    const answer = program();
    if ("missing" in answer) {
      return output.draw(BLANK, { verdict: { kind: "plain", text: answer.missing } });
    }
    const entry = { ...entryOf(this.original), text: answer.text };
    const submission = submissionOf(this.services.workspace, entry);
    if (await output.mark(submission, this.original.figure?.model ?? "")) {
      this.keep({ isSolved: true });
    }
  }
}
