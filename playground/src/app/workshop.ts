// Ties the open program to the editor, to its runs and to the address.
import type { Advisor } from "../core/advisor";
import type { Code } from "../core/code";
import type { Checked, Content, Program, Target } from "../core/protocol";
import { Runner } from "../core/runner";
import { Editor } from "../editor/editor";
import { READ_AT_ALL } from "../editor/language";
import { closeDialogs, hasOpenDialog } from "../views/dialogs";
import { byId, focus, onClick } from "../views/dom";
import { Manual } from "../views/manual";
import { notify } from "../views/notice";
import { Tabs } from "../views/tabs";
import {
  type Address,
  type Ticket,
  forgetAddress,
  link,
  readAddress,
  writeAddress,
} from "../work/address";
import { Library, type Loss, type Work, baseName, confOf, draft, workOf } from "../work/library";
import { Curves } from "./curves";
import { Exports } from "./exports";
import { Fields } from "./fields";
import { FileMenu } from "./files";
import { showPrograms } from "./programs";
import { Repl } from "./repl";
import { Runs, freshSeed } from "./runs";

/** Long enough for a line that is being typed not to be called wrong. */
const CHECK_DELAY = 600;

const LOSSES: Record<Loss, string> = {
  all: "Ici, le navigateur ne garde pas votre travail. Avant de partir, enregistrez-le ou copiez son lien (menu « Fichier »).",
  files:
    "Le navigateur garde le programme, mais n'a pas de place pour ses données : il faudra les joindre de nouveau.",
};

export class Workshop {
  private readonly library: Library;
  private readonly editor: Editor;
  private readonly fields = new Fields((isChosen) => this.onFields(isChosen));
  private readonly runs: Runs;
  private readonly tabs: Tabs;
  private readonly pageTitle = document.title;
  private checkTimer = 0;
  private readonly toldLosses = new Set<Loss>();
  /** What a figure has put in the input's field. */
  private prefilled = "";

  constructor(
    code: Code,
    private readonly advisor: Advisor,
    content: Content,
    template: string,
  ) {
    const library = (this.library = new Library(content, (loss) => this.tellLoss(loss)));
    const [runner, replRunner] = [new Runner(code), new Runner(code)];
    const open = (work: Work) => this.open(work);
    const program = () => this.program();
    const manual = new Manual(advisor, (text) => {
      closeDialogs();
      open(draft(library.freeName("exemple.algo"), text));
      void this.runs.start();
    });
    const explain = (error: string) => manual.open(`erreurs/${error}`);

    this.editor = new Editor(advisor, {
      explain,
      onChange: () => this.change({ text: this.editor.text }),
      onFixed: () => this.check(),
      onLineNumber: (line) => this.runs.player.seek({ line }),
    });
    const runs = (this.runs = new Runs(runner, this.editor, {
      explain,
      program,
      setBudget: (budget) => (this.fields.budget = budget),
      showOutput: () => this.tabs.show("output"),
      onChange: () => this.remember(),
    }));
    const others = () =>
      [...library.own(), ...content.figures.map(workOf)].map((work) => library.program(work));
    new Curves(new Runner(code), () => library.program(), others);
    new Exports(new Runner(code), () => library.program());
    const repl = new Repl(replRunner, advisor, {
      explain,
      program: () => library.program(),
      others,
      save: (name, text) => library.add(draft(name, text)),
      quit: () => this.tabs.show("output"),
    });
    this.tabs = new Tabs("console-tabs", (pane) => pane === "repl" && repl.open());
    new FileMenu({
      ...{ library, advisor, runner, template, open, program },
      change: (changes) => this.change(changes),
      link: () => link(this.address()),
      retype: (text) => {
        runs.edit();
        this.editor.retype(text);
      },
    });

    onClick("run", () => runs.start());
    onClick("stop", () => [runner, replRunner].forEach((busy) => busy.stop()));
    onClick("watch", () => this.watch());
    onClick("edit", () => {
      runs.edit();
      this.editor.focus();
    });
    onClick("claims", () => runs.checkClaims(library.program(), content.model));
    onClick("open-programs", () => showPrograms(library, open));
    addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey) || hasOpenDialog()) return;
      event.preventDefault();
      void (event.shiftKey ? this.watch() : runs.start());
    });
    addEventListener("hashchange", () => this.follow());
    byId("from-zero").hidden = !content.rules.fromZero;
    if (content.model) byId("claims").title = "Essayer ce programme sur les cas de l'exercice";
    this.follow();
  }

  /** Opens what the address asks for. */
  private follow(): void {
    forgetAddress();
    const address = readAddress();
    const work = address && this.library.find(address, history.state as Ticket | null);
    if (!address)
      notify("Ce lien est incomplet, ou vient d'une version plus récente de la page.", true);
    else if (!work) notify(`Cette page ne contient pas «\u00a0${address.file}\u00a0».`, true);
    this.open(work ?? this.library.first(), work ? address : {});
  }

  private open(work: Work, { input, typed = [], budget = "", seed, step }: Address = {}): void {
    const { library, fields, runs, editor } = this;
    runs.reset();
    editor.load(work.text, { from: library.current.id, to: work.id });
    library.open(work);
    this.prefilled = this.defaultInput();
    this.compareIndices(work);
    [fields.input, fields.budget] = [input ?? this.defaultInput(), budget];
    this.drawTitle();
    editor.fold(this.check()?.spoilers ?? []);
    // A figure opens on the run that its page shows without JavaScript.
    const isShown = this.isExhibit();
    runs.seed = /^\d{1,9}$/.test(seed ?? "") ? Number(seed) : isShown ? 0 : freshSeed();
    runs.typed = typed;
    if (step !== undefined || isShown) void runs.watch(targetOf(step));
    else if (typed.length || input || seed) void runs.play();
    this.remember();
  }

  /** Pages share the storage, but not their options. */
  private compareIndices({ fromZero }: Work): void {
    if (fromZero === undefined || fromZero === Boolean(this.library.content.rules.fromZero)) return;
    const [there, here] = fromZero ? [0, 1] : [1, 0];
    const remedy = fromZero ? " Ajoutez-lui la ligne « //@ indices : 0 »." : "";
    notify(
      `Ce programme vient d'une page où les indices commencent à ${there} ; ici, ils commencent à ${here}.${remedy}`,
      true,
    );
  }

  private tellLoss(loss: Loss): void {
    if (!this.toldLosses.has(loss)) notify(LOSSES[loss], true);
    this.toldLosses.add(loss);
  }

  /** Whether what is open is a figure that its page is there to show. */
  private isExhibit(): boolean {
    const { isWorkshop, model } = this.library.content;
    return this.library.isPristine && !isWorkshop && !model;
  }

  /** In the workshop, `Lire` asks. */
  private defaultInput(): string {
    return (this.isExhibit() && this.library.figure?.input) || "";
  }

  private program(): Program {
    const { input, budget } = this.fields;
    const program = this.library.program();
    return { ...program, input, rules: { ...program.rules, ...(budget && { budget }) } };
  }

  private watch(): Promise<void> {
    const watching = this.runs.watch();
    focus(byId("play"));
    return watching;
  }

  private change(changes: Partial<Work>): void {
    const { library } = this;
    const { id } = library.current;
    if (library.isPristine && "text" in changes && !library.content.model) {
      notify("Vous modifiez une copie. La figure d'origine reste dans la liste des programmes.");
    }
    library.change(changes);
    if (id !== null && id !== library.current.id) {
      notify(
        `Un autre onglet a modifié ce programme. Votre version devient « ${library.current.name} ».`,
        true,
      );
    }
    this.runs.edit();
    this.runs.forget();
    clearTimeout(this.checkTimer);
    this.checkTimer = setTimeout(() => this.check(), CHECK_DELAY);
    this.drawTitle();
    this.remember();
  }

  private onFields(isChosen: boolean): void {
    const { runs } = this;
    const program = JSON.stringify(this.program());
    // Enter is followed by the field's own `change`.
    if (!isChosen && program === JSON.stringify(runs.job?.program)) return;
    runs.forget();
    if (runs.isWatching) void runs.play();
    else if (isChosen) void runs.start();
    // So that the arrows step, rather than move in the field.
    if (runs.isWatching && isChosen) focus(byId("play"));
    this.remember();
  }

  private check(): Checked | null {
    clearTimeout(this.checkTimer);
    // Data can be large, and play no part in a check.
    const { files = {}, ...rest } = this.library.program();
    const program = { ...rest, files: confOf(files) };
    const found = program.text.length > READ_AT_ALL ? null : this.advisor.ask("check", program);
    this.editor.showProblems(found?.problems ?? []);
    if (!found) return null;
    this.fields.describe(found);
    // The figure's input goes with the line that gave it.
    const { fields, prefilled } = this;
    if (prefilled && fields.input === prefilled && !found.suggestions.includes(prefilled)) {
      fields.input = this.prefilled = "";
    }
    byId("claims").hidden = !found.hasClaims && !this.library.content.model;
    byId("open-curves").hidden = byId("input-group").hidden;
    return found;
  }

  private drawTitle(): void {
    const { current, figure, isPristine, content } = this.library;
    byId("folder").textContent = current.name.slice(0, current.name.lastIndexOf("/") + 1);
    byId("file").textContent = baseName(current.name);
    byId("unkept").hidden = !this.library.isUnkept;
    byId("summary").textContent = isPristine ? (figure?.summary ?? "") : "";
    const isThePage = this.isExhibit() && content.figures.length === 1;
    document.title = isThePage ? this.pageTitle : `${current.name} · ${this.pageTitle}`;
  }

  private remember(): void {
    writeAddress(() => [this.address(), this.library.ticket]);
  }

  private address(): Address {
    const { library, fields, runs } = this;
    const { current, isPristine, content } = library;
    const { scene } = runs.player;
    const isOnlyFigure = this.isExhibit() && content.figures.length === 1;
    const step = !scene?.position ? "0" : scene.isLast ? "end" : `${scene.step}`;
    return {
      file: isOnlyFigure ? undefined : (current.origin ?? undefined),
      ...(isPristine ? {} : { name: current.name, code: current.text }),
      input: fields.input === this.defaultInput() ? undefined : fields.input,
      typed: runs.typed,
      budget: fields.budget || undefined,
      seed: runs.last?.outcome.draws ? `${runs.seed}` : undefined,
      step: !runs.isWatching || (this.isExhibit() && step === "0") ? undefined : step,
    };
  }
}

function targetOf(step = ""): Target {
  return step === "end" ? "end" : { step: /^\d{1,15}$/.test(step) ? Number(step) : 0 };
}
