// Walks through a run. The core gives each scene; this holds the controls and hands it to the views.
import type { Job, Move, Needs, Outcome, Scene } from "../core/protocol";
import type { Runner } from "../core/runner";
import { CallTree } from "../views/calls";
import { closeDialogs, hasOpenDialog, openDialog } from "../views/dialogs";
import { byId, focus, grouped, make, onClick, onEnter } from "../views/dom";
import { Flowchart } from "../views/flowchart";
import { notify } from "../views/notice";
import { Pictures } from "../views/pictures";
import { isForWorkshop } from "../views/stage";
import { Tabs } from "../views/tabs";
import { drawTrace } from "../views/trace";
import { Variables } from "../views/variables";
import { attendAloud } from "./activity";
import { ViewMenu } from "./views";

const SPEEDS = [
  ["1", 800],
  ["2", 400],
  ["5", 160],
  ["20", 40],
  ["½", 1600],
] as const;
/** Where the calls have a panel of their own. The style sheet has the same bounds. */
const ROOMY = matchMedia("(min-width: 56em) and (min-height: 32em)");

/** The buttons, with their keys. */
const KEYS = {
  first: "Home",
  back: "ArrowLeft",
  play: " ",
  forward: "ArrowRight",
  over: "s",
  last: "End",
  counter: "a",
};
type Command = keyof typeof KEYS;

export class Player {
  scene: Scene | null = null;
  /** Whether the last move asked for the end, rather than happening on it. */
  wantsEnd = false;
  /** Whether the count of steps answers a question, and only shows at the end. */
  hidesTotal = false;
  /** Whether it is a question that has stopped the playback, which its answer then resumes. */
  wasPlaying = false;
  readonly views = new ViewMenu(
    () => this.scene,
    () => {
      this.makeRoom();
      this.tabs.show("variables");
    },
  );
  /** What the user has asked for while the run was being played. `null` if none is. */
  private early: Command[] | null = null;
  private needs: Needs | null = null;
  private run: { job: Job; outcome: Outcome; life: number | null } | null = null;
  private moves: Move[] = [];
  private isMoving = false;
  private isPlaying = false;
  private timer = 0;
  private speed = 0;
  private readonly slider = byId<HTMLInputElement>("slider");
  private readonly variables = new Variables();
  private readonly pictures = new Pictures();
  private readonly calls = new CallTree();
  private readonly flowchart = new Flowchart();
  private readonly tabs = new Tabs("state-tabs", () => this.redraw());

  constructor(
    private readonly runner: Runner,
    /** `hasMoved` is false when the same scene is only drawn again. */
    private readonly onScene: (scene: Scene, hasMoved: boolean) => void,
  ) {
    for (const id of Object.keys(KEYS) as Command[]) onClick(id, () => this.command(id));
    // Space would otherwise press again the button that the mouse has left.
    byId("buttons").addEventListener("click", ({ detail }) => detail && focus(byId("play")));
    document.addEventListener("keydown", (event) => {
      if (!(this.run ?? this.early) || !isForWorkshop(event)) return;
      if (event.key === " " && isOffered(event.target)) {
        // It would replace the offered value with a space.
        event.preventDefault();
        this.wasPlaying = true;
        if (!event.repeat) byId("output").querySelector<HTMLElement>(".question .primary")?.click();
      }
      if (keepsKey(event)) return;
      const isPressed = (id: Command) => KEYS[id].toLowerCase() === event.key.toLowerCase();
      const command = (Object.keys(KEYS) as Command[]).find(isPressed);
      if (command) {
        event.preventDefault();
        if (event.key !== " " || !event.repeat) this.command(command);
      } else if (event.key.length === 1 && byId("editor").contains(document.activeElement)) {
        notify("Pour changer le programme, cliquez d'abord sur « Modifier ».");
      }
    });
    this.slider.addEventListener("input", () => this.seekStep(this.slider.valueAsNumber));
    onClick("speed", () => {
      this.speed = (this.speed + 1) % SPEEDS.length;
      byId("speed-value").textContent = SPEEDS[this.speed]?.[0] ?? "";
    });
    this.askNumber("go-step", (step) => this.seekStep(step));
    this.askNumber("go-line", (line) => this.seek({ line }));
    ROOMY.addEventListener("change", () => this.placeCalls());
    // Not the window's `resize`, which a phone sends as it scrolls.
    new ResizeObserver(() => {
      this.variables.reset();
      if (this.scene) this.draw(this.scene, false);
    }).observe(byId("panels"));
  }

  command(id: Command): void {
    if (this.early) return void this.early.push(id);
    const moves: Partial<Record<Command, Move>> = {
      first: { position: 0 },
      back: { by: -1 },
      forward: { by: 1 },
      over: "overCall",
      last: "end",
    };
    if (moves[id]) this.seek(moves[id]);
    else if (id === "play") this.setPlaying(!this.isPlaying);
    else openDialog("go");
  }

  /** A tap that comes before the run is open must not be lost. */
  expectRun(): void {
    const early = this.early ?? [];
    this.close();
    this.early = early;
  }

  open(job: Job, outcome: Outcome, start: Move): void {
    const early = this.early ?? [];
    this.close();
    this.run = { job, outcome, life: null };
    this.flowchart.charts = null;
    const total = grouped(outcome.steps);
    this.slider.max = `${outcome.steps}`;
    // As wide as it will ever be, or the slider would move as the number grows.
    byId("counter").style.setProperty("--digits", `${`pas ${total} / ${total}`.length}`);
    this.variables.reset();
    this.seek(start);
    for (const command of early) this.command(command);
  }

  close(): void {
    this.setPlaying(false);
    [this.run, this.scene, this.moves, this.early] = [null, null, [], null];
    this.pictures.reset();
  }

  seek(move: Move): void {
    this.setPlaying(false);
    this.go(move);
  }

  private seekStep(step: number): void {
    this.seek(step >= (this.run?.outcome.steps ?? 0) ? "end" : { step });
  }

  private askNumber(id: string, action: (number: number) => void): void {
    const field = byId<HTMLInputElement>(id);
    const submit = () => {
      const figures = field.value.replace(/\s/g, "");
      field.setCustomValidity(/^\d{1,9}$/.test(figures) ? "" : "Tapez un nombre entier.");
      if (!field.reportValidity()) return;
      closeDialogs();
      focus(byId("play"));
      action(Number(figures));
    };
    onEnter(field, submit);
    onClick(`${id}-button`, submit);
  }

  private setPlaying(isPlaying: boolean): void {
    clearTimeout(this.timer);
    [this.isPlaying, this.wasPlaying] = [isPlaying, false];
    byId("play").classList.toggle("playing", isPlaying);
    byId("play").setAttribute("aria-label", isPlaying ? "Pause" : "Lecture");
    // A screen reader could not keep up with a run that plays.
    byId("sentence").setAttribute("aria-live", isPlaying ? "off" : "polite");
    if (isPlaying) this.go(this.scene?.isLast ? { position: 0 } : { by: 1 });
  }

  private redraw(): void {
    if (this.scene) this.go({ by: 0 });
  }

  /** Moves wait for each other, and those that a later one makes pointless are dropped. */
  private go(move: Move): void {
    if (!this.run) return;
    const last = this.moves.at(-1);
    if (isRelative(move) && isRelative(last)) last.by += move.by;
    else if (isRelative(move) || move === "overCall") this.moves.push(move);
    else this.moves = [move];
    if (!this.isMoving) void attendAloud(() => this.drain());
  }

  private async drain(): Promise<void> {
    this.isMoving = true;
    try {
      for (let move; (move = this.moves.shift());) await this.make(move);
    } catch (error) {
      this.moves = [];
      this.setPlaying(false);
      throw error;
    } finally {
      this.isMoving = false;
    }
  }

  private async make(move: Move): Promise<void> {
    const { runner, run } = this;
    if (!run) return;
    if (run.life !== runner.life) {
      const needs = (this.needs = await runner.ask("watch", run.job));
      this.views.given = new Map(needs?.views);
      byId("over").hidden = !needs?.hasRoutines;
      this.makeRoom();
      this.placeCalls();
      run.life = runner.life;
    }
    const from = this.scene?.position ?? 0;
    const scene = await runner.ask("scene", { from, motion: move, views: [...this.views.chosen] });
    if (run !== this.run) return;
    if (!scene) return notify("La suite de l'exécution ne passe pas par cette ligne.");
    this.wantsEnd = move === "end" || (this.wantsEnd && scene.position === from);
    const hasMoved = scene.position !== this.scene?.position;
    this.draw((this.scene = scene), hasMoved);
    if (scene.isLast && this.isPlaying) {
      this.setPlaying(false);
      this.wasPlaying = run.outcome.question !== null;
    }
    if (!this.moves.length) await this.drawHistory(scene);
    clearTimeout(this.timer);
    if (this.isPlaying) this.timer = setTimeout(() => this.go({ by: 1 }), SPEEDS[this.speed]?.[1]);
  }

  private async drawHistory({ position, line, calls: total }: Scene): Promise<void> {
    const calls = byId("calls").offsetParent && (await this.runner.ask("calls", { position }));
    if (calls) this.calls.draw(calls, total);
    const trace = byId("trace").offsetParent && (await this.runner.ask("trace", { position }));
    if (trace) drawTrace(trace);
    const { flowchart, run } = this;
    if (!run || !byId("flowchart").offsetParent) return;
    const charts = flowchart.charts ?? (await this.runner.ask("flowcharts", run.job.program));
    if (run !== this.run) return;
    flowchart.charts = charts;
    flowchart.draw(line);
  }

  private draw(scene: Scene, hasMoved: boolean): void {
    const { step, position, isLast, sentence } = scene;
    const total = this.hidesTotal && !isLast ? "?" : grouped(this.run?.outcome.steps ?? 0);
    byId("counter").textContent = `pas ${grouped(step)} / ${total}`;
    if (!this.moves.length) this.slider.value = `${step}`;
    this.slider.setAttribute("aria-valuetext", `pas ${step} sur ${total}`);
    // A `disabled` button would lose the focus.
    for (const id of ["first", "back"]) byId(id).setAttribute("aria-disabled", `${!position}`);
    for (const id of ["forward", "over", "last"])
      byId(id).setAttribute("aria-disabled", `${isLast}`);
    const words = sentence.map((part) =>
      "code" in part ? make("code", "", part.code) : part.prose,
    );
    if (hasMoved) byId("sentence").replaceChildren(...words);
    this.onScene(scene, hasMoved);
    this.calls.count(scene);
    this.pictures.draw(scene.pictures);
    this.variables.draw(scene);
  }

  private makeRoom(): void {
    const { classList } = document.body;
    const hasPictures = classList.toggle(
      "has-pictures",
      this.views.hasViews || !!this.needs?.hasPictures,
    );
    classList.toggle("has-wide-values", hasPictures || !!this.needs?.hasWideValues);
  }

  private placeCalls(): void {
    const hasCalls = Boolean(this.needs?.hasRoutines);
    const isApart = hasCalls && ROOMY.matches;
    document.body.classList.toggle("has-calls-panel", isApart);
    byId(isApart ? "calls-panel" : "state-panel").append(byId("calls"));
    byId(isApart ? "calls-title" : "calls-tab").append(byId("calls-count"));
    byId("calls-tab").hidden = isApart || !hasCalls;
    byId("calls").hidden = !isApart;
    const isGone = this.tabs.current === "calls" && byId("calls-tab").hidden;
    this.tabs.show(isGone ? "variables" : this.tabs.current);
  }
}

const isRelative = (move?: Move): move is { by: number } =>
  typeof move === "object" && "by" in move;

/** Whether it is a question's field, as it was offered. */
const isOffered = (target: EventTarget | null): boolean =>
  target instanceof HTMLInputElement &&
  target.matches("#output .question input") &&
  target.selectionStart === 0 &&
  target.selectionEnd === (target.value.length || -1);

/** What has the focus keeps the keys that it has a use for. */
function keepsKey({ target, key, altKey, ctrlKey, metaKey, shiftKey }: KeyboardEvent): boolean {
  if (altKey || ctrlKey || metaKey || (shiftKey && key.length > 1) || hasOpenDialog()) return true;
  if (!(target instanceof HTMLElement)) return false;
  if (target instanceof HTMLInputElement) {
    // A run that has stepped onto a question can step back from it.
    const leavesQuestion = key === "ArrowLeft" && !target.value && target.closest(".question");
    return target.type !== "range" && !leavesQuestion;
  }
  if (key === " ") return target instanceof HTMLButtonElement;
  return (
    key.startsWith("Arrow") && target.matches(".pane") && target.scrollWidth > target.clientWidth
  );
}
