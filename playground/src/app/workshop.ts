// Ties the open file to the editor, to its runs and to the address.
import type { Advisor } from "../core/advisor";
import type { Code } from "../core/code";
import type { Checked, Move, Program } from "../core/protocol";
import { Runner } from "../core/runner";
import { CHECK_DELAY, Editor } from "../editor/editor";
import { closeDialogs, hasOpenDialog } from "../views/dialogs";
import { byId, focus, onClick } from "../views/dom";
import { drawHints } from "../views/hints";
import { Manual } from "../views/manual";
import { lossOf, notify } from "../views/notice";
import { PAGE_TITLE, isForWorkshop, isWorkshopShown, leaveCourse } from "../views/stage";
import { Tabs } from "../views/tabs";
import { type Address, link, takeAddress, writeAddress } from "../work/address";
import { exerciseOf, submissionOf } from "../work/exercises";
import { find, first, linkTo, nameOf } from "../work/lookup";
import { CONF, baseName, cleanPath, folderOf } from "../work/paths";
import type { Kept } from "../work/store";
import type { Entry, Workspace } from "../work/workspace";
import { hideBanner, showBanner } from "./banner";
import { Curves } from "./curves";
import { Exports } from "./exports";
import { Fields } from "./fields";
import { FileMenu } from "./files";
import type { Host } from "./host";
import { showPrograms } from "./programs";
import { Repl } from "./repl";
import { Runs, freshSeed } from "./runs";

export class Workshop {
  readonly explain: (code: string) => void;
  readonly openManual: (place: string) => void;
  /** Hears of each mark on the page's exercise, out of 100. */
  onScore: (score: number) => void = () => undefined;
  private current: Entry = { path: "", text: "", isData: false };
  private checked: Checked | null = null;
  private readonly host: Host;
  private readonly editor: Editor;
  private readonly fields = new Fields((isChosen) => this.onFields(isChosen));
  private readonly runs: Runs;
  private readonly tabs: Tabs;
  private readonly curves: Curves;
  /** How many hints have been read, for each exercise. */
  private readonly hintsRead = new Map<string, number>();
  private checkTimer = 0;
  private readonly toldLosses = new Set<string>();
  /** What a figure has put in the input's field. */
  private prefilled = "";

  constructor(
    code: Code,
    private readonly advisor: Advisor,
    private readonly workspace: Workspace,
    template: string,
  ) {
    const [runner, replRunner] = [new Runner(code), new Runner(code)];
    const host: Host = (this.host = {
      ...{ workspace, advisor, runner },
      current: () => this.current,
      open: (entry) => this.open(entry),
      create: () => this.open(workspace.offer(workspace.freePath("programme.algo"), "")),
      onFiles: () => {
        this.onFiles();
        this.outdate();
      },
      program: () => this.program(),
      link: () => this.link(),
      retype: (text) => {
        this.runs.edit();
        this.editor.retype(text);
      },
    });
    const { program } = host;
    const manual = new Manual(advisor, (text) => {
      closeDialogs();
      this.enter(workspace.offer("exemple.algo", text));
      void this.runs.start();
    });
    this.openManual = (place) => manual.open(place);
    const explain = (this.explain = (error: string) => manual.open(`erreurs/${error}`));

    this.editor = new Editor(
      advisor,
      { text: byId("editor"), signs: byId("signs"), strip: byId("problems") },
      {
        explain,
        onChange: () => this.onEdit(),
        onSettled: () => this.check(),
        mend: () => advisor.mend(workspace.program(this.current)),
        onLineNumber: (line) => this.runs.player.seek({ line }),
      },
    );
    const runs = (this.runs = new Runs(runner, this.editor, {
      explain,
      program,
      setBudget: (budget) => (this.fields.budget = budget),
      showOutput: () => this.tabs.show("output"),
      keep: (saved) => workspace.keepBeside(this.current, saved),
      onChange: () => this.remember(),
    }));
    const programs = () => workspace.listed().filter(({ isData }) => !isData);
    const plain = () => workspace.program(this.current);
    this.curves = new Curves(new Runner(code), plain, () =>
      programs().map((it) => workspace.program(it)),
    );
    new Exports(new Runner(code), plain);
    const repl = new Repl(replRunner, advisor, {
      explain,
      program,
      save: (path, text) =>
        workspace.put({ path: workspace.freePath(cleanPath(path)), text, isData: false }),
      quit: () => this.tabs.show("output"),
    });
    this.tabs = new Tabs("console-tabs", (pane) => pane === "repl" && repl.open());
    new FileMenu(host, new Runner(code), template);

    onClick("run", () => runs.start());
    onClick("stop", () => [runner, replRunner].forEach((busy) => busy.stop()));
    onClick("watch", () => this.watch());
    onClick("edit", () => {
      runs.edit();
      this.editor.focus();
    });
    onClick("claims", () => this.verify());
    onClick("open-programs", () => showPrograms(host));
    addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey) || hasOpenDialog()) return;
      if (!isForWorkshop(event)) return;
      event.preventDefault();
      if (!this.current.isData) void (event.shiftKey ? this.watch() : runs.start());
    });
    const refresh = () => void workspace.store.refresh().then(() => this.onFiles());
    addEventListener("storage", refresh);
    // A page that comes back from the browser's history has missed the storage's events.
    addEventListener("pageshow", ({ persisted }) => persisted && refresh());
    addEventListener(
      "beforeunload",
      (event) => workspace.store.isWriting && event.preventDefault(),
    );
    workspace.store.onLoss = (kept) => this.tellLoss(kept);
    byId("from-zero").hidden = !workspace.content.rules.fromZero;
  }

  /** Leaves the course for a file, or else for the one that the workshop would open. */
  enter(entry = first(this.workspace), address?: Address): void {
    leaveCourse();
    takeAddress();
    this.open(entry, address);
    focus(byId(this.runs.isWatching ? "play" : "run"));
  }

  /** Watches a run inside a chapter, from `address.step`. */
  watchInPlace(entry: Entry, address: Address, hidesTotal: boolean): void {
    this.open(entry, address);
    this.runs.player.hidesTotal = hidesTotal;
    focus(byId("play"));
  }

  /** Opens a file inside the teacher's side. */
  receive(entry: Entry, address: Address = {}): void {
    this.open(entry, address);
    if (this.runs.isWatching) focus(byId("play"));
  }

  /** Takes what is watched inside a chapter to the whole page. */
  enlarge(): void {
    this.enter(this.current, this.runAddress());
  }

  /** Stops what it does, as it is out of view. */
  rest(): void {
    this.runs.reset();
  }

  /** Opens what the address asks for. */
  follow(): void {
    const address = takeAddress();
    const entry = address && find(this.workspace, address);
    this.open(entry ?? first(this.workspace), entry ? address : {});
    if (!address) {
      notify("Ce lien est incomplet, ou vient d'une version plus récente de la page.", true);
    } else if (address.work && !this.workspace.withId(address.work)) {
      notify(
        "Cette adresse désigne un programme que ce navigateur ne garde pas, ou plus. Pour envoyer un programme, prenez « Partager un lien », dans le menu « Fichier ».",
        true,
      );
    } else if (!entry) notify(`Cette page ne contient pas « ${address.file} ».`, true);
  }

  /** `address` is given if it is what opens the file, and not the user. */
  private open(entry: Entry, address?: Address): void {
    const { fields, runs, editor } = this;
    const { input, typed = [], budget = "", seed, step, run } = address ?? {};
    runs.reset(exerciseOf(this.workspace, entry)?.figure?.target);
    runs.player.hidesTotal = false;
    this.load(entry);
    this.compareIndices(entry);
    // A game's own input only serves the links to a step of its run.
    this.prefilled =
      entry.original?.figure?.isGame && step === undefined ? "" : this.defaultInput();
    [fields.input, fields.budget] = [input ?? this.prefilled, budget];
    this.check();
    if (!entry.guest) editor.fold(this.checked?.spoilers ?? []);
    showBanner(this.host, this.checked?.includes ?? [], address !== undefined && !address.work);
    // A figure opens on the run that its page shows without JavaScript.
    const isShown = this.isExhibit();
    runs.seed = /^\d{1,9}$/.test(seed ?? "") ? Number(seed) : isShown ? 0 : freshSeed();
    runs.typed = typed;
    runs.isUnfinished = run === "no";
    if (runs.isUnfinished || entry.isData) runs.typed = [];
    else if (step !== undefined || isShown) void runs.watch(targetOf(step));
    else if (typed.length || input || seed) void runs.play();
    this.remember();
  }

  private load(entry: Entry): void {
    this.current = entry;
    this.editor.load(entry);
    document.body.classList.toggle("has-data", entry.isData);
    this.drawTitle();
  }

  private onEdit(): void {
    const before = this.current;
    const { entry, aside } = this.workspace.edit(before, this.editor.text);
    this.current = entry;
    const { original } = entry;
    if (aside) notify(`L'autre version de ce fichier devient « ${aside.path} ».`, true);
    else if (original && !original.figure?.model && !before.kept && !this.isRefused()) {
      notify(
        "Pour retrouver l'original, prenez « Revenir à l'original », dans le menu « Fichier ».",
      );
    }
    hideBanner();
    this.outdate();
  }

  /** Follows a change that was made elsewhere than in the editor. */
  private onFiles(): void {
    if (!this.current.path || this.current.guest) return;
    const { workspace, current } = this;
    const { kept, original, path, isData } = current;
    const followsPath = isData || original?.figure?.model;
    // A file that another tab has deleted stays in the editor, and the next key keeps it again.
    const latest = kept ? workspace.withId(kept.id) : followsPath && workspace.at(path);
    if (!latest || (latest.text === current.text && latest.path === path)) return this.checkSoon();
    this.load(latest);
    this.outdate();
  }

  /** The last run is no longer that of the program. */
  private outdate(): void {
    this.runs.edit();
    this.runs.forget();
    this.checkSoon();
    this.drawTitle();
    this.remember();
  }

  /** Two copies of the workshop share their files, but not their options. */
  private compareIndices({ kept, isData, original }: Entry): void {
    if (!kept || isData || kept.fromZero === this.workspace.rulesOf(original).fromZero) return;
    const [there, here] = kept.fromZero ? [0, 1] : [1, 0];
    const remedy = kept.fromZero ? " Ajoutez-lui la ligne « //@ indices : 0 »." : "";
    notify(
      `Ce programme vient d'une page où les indices commencent à ${there} ; ici, ils commencent à ${here}.${remedy}`,
      true,
    );
  }

  private tellLoss({ id, path, isAside }: Kept): void {
    // The action that has caused it speaks first.
    queueMicrotask(() => {
      this.drawTitle();
      this.remember();
      // A link that is only looked at is no loss.
      if (this.toldLosses.has(id) || (isAside && id === this.current.kept?.id)) return;
      this.toldLosses.add(id);
      notify(lossOf(path), true);
    });
  }

  private isRefused(): boolean {
    return this.workspace.store.isRefused(this.current.kept?.id ?? "");
  }

  /** Whether what is open is a figure that its page is there to show. */
  private isExhibit(): boolean {
    const { kept, original } = this.current;
    return this.workspace.content.kind === "figures" && !kept && original?.figure?.model === null;
  }

  /** In the workshop, `Lire` asks. */
  private defaultInput(): string {
    return (this.isExhibit() && this.current.original?.figure?.input) || "";
  }

  private program(): Program {
    const { input, budget } = this.fields;
    const program = this.workspace.program(this.current);
    return { ...program, input, rules: { ...program.rules, ...(budget && { budget }) } };
  }

  private watch(): Promise<void> {
    const watching = this.runs.watch();
    focus(byId("play"));
    return watching;
  }

  /** What marks the open program. A teacher's model has its own claims, but no answer does. */
  private model(): string | undefined {
    const { workspace, current } = this;
    const isAnswer = workspace.content.kind === "exercise" || current.original?.figure?.model;
    const exercise =
      this.checked?.isModel && !isAnswer ? undefined : exerciseOf(workspace, current);
    return exercise?.figure?.model ?? undefined;
  }

  private verify(): Promise<void> {
    this.check();
    const [{ runner }, model] = [this.host, this.model()];
    if (!model) return this.runs.verify(async () => [await runner.ask("claims", this.program())]);
    const program = submissionOf(this.workspace, this.current);
    const budget = this.fields.budget || null;
    const hints = exerciseOf(this.workspace, this.current)?.figure?.hints ?? [];
    return this.runs.verify(async () => {
      const { screen, isRight, score } = await runner.ask("mark", { program, model, budget });
      if (!budget) this.onScore(score);
      const note = (read: number) => this.hintsRead.set(model, read);
      return isRight ? [screen] : [screen, drawHints(hints, this.hintsRead.get(model) ?? 0, note)];
    });
  }

  private onFields(isChosen: boolean): void {
    const { runs } = this;
    const [now, then] = [this.program(), runs.job?.program];
    // Enter is followed by the field's own `change`.
    if (!isChosen && now.input === then?.input && now.rules.budget === then?.rules.budget) return;
    runs.forget();
    if (runs.isWatching) void runs.play();
    else if (isChosen) void runs.start();
    // So that the arrows step, rather than move in the field.
    if (runs.isWatching && isChosen) focus(byId("play"));
    this.remember();
  }

  private checkSoon(): void {
    clearTimeout(this.checkTimer);
    this.checkTimer = setTimeout(() => this.check(), CHECK_DELAY);
  }

  private check(): void {
    clearTimeout(this.checkTimer);
    const { workspace, current, fields, prefilled } = this;
    const found = current.isData ? null : this.advisor.check(workspace.program(current));
    this.checked = found;
    this.editor.showProblems(found?.problems ?? []);
    if (!found) return;
    fields.describe(found);
    // The figure's input goes with the line that gave it.
    if (prefilled && fields.input === prefilled && !found.suggestions.includes(prefilled)) {
      fields.input = this.prefilled = "";
    }
    // A chapter has its own way to hand in.
    byId("open-handing").hidden = !this.model() || !byId("open-course").hidden;
    byId("claims").hidden = !found.hasClaims && !this.model();
    byId("claims").title = this.model()
      ? "Essayer ce programme sur les cas de l'exercice"
      : "Vérifier ce qu'affirment les lignes //@";
    if (found.reads || byId("input-group").hidden) this.curves.offer(found.range);
  }

  private drawTitle(): void {
    const { path, kept, original, isData } = this.current;
    byId("folder").textContent = folderOf(path);
    byId("file").textContent = baseName(path);
    byId("source-title").textContent = isData ? "Données" : "Programme";
    byId("unkept").hidden = !this.isRefused();
    byId("modified").hidden = !kept || !original || Boolean(original.figure?.model);
    const summary = kept ? "" : (original?.figure?.summary ?? "");
    const use = baseName(path) === CONF ? "Les réglages du dossier" : `Lignes("${baseName(path)}")`;
    byId("summary").textContent = isData ? use : summary;
    const isThePage = this.isExhibit() && !this.workspace.content.files[1]?.figure;
    if (isWorkshopShown()) document.title = isThePage ? PAGE_TITLE : `${path} · ${PAGE_TITLE}`;
  }

  private link(): string {
    const address = { ...linkTo(this.workspace, this.current), ...this.runAddress() };
    // The run that did not end may be that of an earlier text.
    return link(this.runs.job ? address : { ...address, run: undefined });
  }

  private remember(): void {
    if (!isWorkshopShown()) return;
    writeAddress(() => ({ ...nameOf(this.workspace, this.current), ...this.runAddress() }));
  }

  private runAddress(): Address {
    const { fields, runs } = this;
    const { scene } = runs.player;
    const position = !scene?.position ? "0" : scene.isLast ? "end" : `${scene.step}`;
    const isAtStart = !runs.isWatching || (this.isExhibit() && position === "0");
    const implied = this.current.original?.figure?.isGame && isAtStart ? "" : this.defaultInput();
    return {
      input: fields.input === implied ? undefined : fields.input,
      typed: runs.typed,
      budget: fields.budget || undefined,
      seed: runs.last?.outcome.draws ? `${runs.seed}` : undefined,
      step: isAtStart ? undefined : position,
      run: runs.isUnfinished ? "no" : undefined,
    };
  }
}

function targetOf(step = ""): Move {
  return step === "end" ? "end" : { step: /^\d{1,15}$/.test(step) ? Number(step) : 0 };
}
