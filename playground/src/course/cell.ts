// A file of the page in a chapter: it runs, is edited in place, and unfolds into the player.
import { freshSeed } from "../app/runs";
import type { PageFile } from "../core/protocol";
import { CHECK_DELAY, Editor } from "../editor/editor";
import { partsIn } from "../editor/parts";
import { button, focus, make, onEnter } from "../views/dom";
import { notify } from "../views/notice";
import type { Address } from "../work/address";
import { type Entry, entryOf } from "../work/workspace";
import { watchUnder } from "./dock";
import { Output } from "./output";
import { type Services, announceChange } from "./services";

export interface CellParts {
  /** The figure or the exercise that it is in. */
  block: HTMLElement;
  listing: HTMLElement;
  console: HTMLElement;
}

export class Cell {
  readonly output: Output;
  readonly field = make("input", "");
  readonly inputGroup = make("label", "", "Entrée", this.field);
  readonly buttons = {
    run: button("Exécuter", () => this.run()),
    watch: button("Pas à pas", () => this.watch()),
    edit: button("Modifier", () => this.edit().focus(), "link"),
    reset: button("Rétablir", () => this.reset(), "link"),
    enter: button(
      "Atelier",
      () => this.services.workshop.enter(this.entry, this.address()),
      "link",
    ),
  };
  /** Hears that the text is the original again. */
  onReset: () => void = () => undefined;
  private editor: Editor | null = null;
  private checkTimer = 0;
  entry: Entry;

  constructor(
    private readonly parts: CellParts,
    readonly original: PageFile,
    private readonly services: Services,
  ) {
    this.entry = entryOf(original);
    this.output = new Output(parts.console, services, (line) => this.edit().goToLine(line));
    Object.assign(this.field, { autocomplete: "off", autocapitalize: "off", spellcheck: false });
    Object.assign(this.field, { placeholder: "au clavier", enterKeyHint: "go" });
    this.buttons.enter.title = "Ouvrir dans l'atelier";
    onEnter(this.field, () => this.run());
    this.field.addEventListener("input", () => this.output.outdate());
    parts.listing.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
      if (key === "Enter" && (ctrlKey || metaKey)) this.run();
    });
  }

  /** Takes the text that is kept. Returns whether that differs from the one that it showed. */
  refresh(): boolean {
    const latest = this.services.workspace.at(this.original.path) ?? this.entry;
    const hasChanged = latest.text !== this.entry.text;
    this.entry = latest;
    this.buttons.reset.hidden = !latest.kept;
    if (!hasChanged) return false;
    if (this.editor) this.load(this.editor);
    else this.edit();
    return true;
  }

  /** `seed` is only given to a run that the page starts by itself. */
  run(seed?: number): void {
    const program = { ...this.services.workspace.program(this.entry), input: this.input };
    void this.output.play({ program, typed: [], seed: seed ?? freshSeed() }, seed !== undefined);
  }

  /** Puts an editor in the place of the listing, once. */
  edit(): Editor {
    const { listing } = this.parts;
    const { advisor, workspace, workshop } = this.services;
    listing.closest("details")?.setAttribute("open", "");
    if (this.editor) return this.editor;
    this.buttons.edit.hidden = true;
    this.editor = new Editor(advisor, partsIn(listing), {
      explain: workshop.explain,
      onChange: () => this.onEdit(),
      onSettled: () => this.check(),
      mend: () => advisor.mend(workspace.program(this.entry)),
    });
    this.load(this.editor);
    return this.editor;
  }

  private get input(): string {
    return this.inputGroup.hidden ? "" : this.field.value;
  }

  private load(editor: Editor): void {
    editor.load(this.entry);
    this.tidy();
  }

  /** Folds the statement, which the chapter shows above, and shows the problems. */
  private tidy(): void {
    const statement = this.original.figure?.statement;
    if (statement && this.entry.text.startsWith(statement)) {
      this.editor?.fold([[1, statement.split("\n").length]]);
    }
    this.check();
  }

  private onEdit(): void {
    const { entry, aside } = this.services.workspace.edit(this.entry, this.editor?.text ?? "");
    this.entry = entry;
    this.buttons.reset.hidden = !entry.kept;
    if (aside) notify(`L'autre version de ce programme devient « ${aside.path} ».`, true);
    this.output.outdate();
    clearTimeout(this.checkTimer);
    this.checkTimer = setTimeout(() => {
      this.check();
      announceChange(this.parts.block);
    }, CHECK_DELAY);
  }

  private check(): void {
    clearTimeout(this.checkTimer);
    const { advisor, workspace } = this.services;
    const checked = advisor.check(workspace.program(this.entry));
    // An empty routine is no mistake until the student has begun.
    const isBlank = this.original.figure?.model && !this.entry.kept;
    this.editor?.showProblems(isBlank ? [] : (checked?.problems ?? []));
  }

  /** The version that goes is set aside, and undoing brings it back too. */
  private reset(): void {
    this.services.workspace.setAside(this.entry);
    this.entry = entryOf(this.original);
    this.edit().retype(this.original.text);
    this.tidy();
    announceChange(this.parts.block);
    focus(this.buttons.run);
    notify("L'original est rétabli. Le bouton ↶ rend votre version.");
    this.onReset();
  }

  /** The run that is shown, with its answers and its draws. */
  private address(): Address {
    const { typed, seed = 0, program } = this.output.job ?? {};
    const budget = program?.rules.budget;
    const isRaised = budget && budget !== this.services.workspace.rulesOf(this.original).budget;
    return { input: this.input, typed, seed: `${seed}`, budget: isRaised ? budget : undefined };
  }

  private watch(): void {
    const watched = { entry: this.entry, address: this.address(), replacesBlock: true };
    watchUnder(this.parts.block, this.services, watched);
  }
}
