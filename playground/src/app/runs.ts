// The run of the open program: played whole in the output pane, or watched step by step.
import type { Failure } from "../core/failure";
import type { Job, Move, News, Outcome, Program, Scene, Screen } from "../core/protocol";
import type { Runner } from "../core/runner";
import type { Editor } from "../editor/editor";
import { Console } from "../views/console";
import { byId, focus, grouped } from "../views/dom";
import { BLANK, type Ending, endingOf, failed, passing } from "../views/ending";
import type { MessageLinks } from "../views/message";
import { screenOf } from "../views/screen";
import { attend } from "./activity";
import { Player } from "./player";

const HINT = "Ce que le programme affiche apparaîtra ici.";

export const freshSeed = (): number => Math.floor(Math.random() * 1e9);

export interface RunEvents extends MessageLinks {
  /** The program as it stands, with the input and the budget of the fields. */
  program: () => Program;
  setBudget: (budget: string) => void;
  showOutput: () => void;
  /** Keeps the files that a run has written, if the open program has a folder of the user's. */
  keep: (saved: Outcome["saved"]) => boolean;
  /** The address may need writing. */
  onChange: () => void;
}

interface Run {
  job: Job;
  outcome: Outcome;
  ending: Ending;
}

export class Runs {
  isWatching = false;
  /** Whether the last run was stopped, or is taking its time. */
  isUnfinished = false;
  typed: string[] = [];
  seed = freshSeed();
  /** The job of the run in progress, or of the last. */
  job: Job | null = null;
  last: Run | null = null;
  readonly player: Player;
  private readonly console: Console;
  /** Tells the run that is awaited from those that a later one has replaced. */
  private turn = 0;
  /** A run that a link or a reload has started must leave no file. */
  private isUsers = false;

  constructor(
    private readonly runner: Runner,
    private readonly editor: Editor,
    private readonly events: RunEvents,
  ) {
    this.console = new Console({
      explain: events.explain,
      goToLine: (line) => {
        this.edit();
        editor.goToLine(line);
      },
      answer: (lines) => {
        // A second Enter must not answer a question that is not yet asked.
        if (this.typed.length !== this.last?.job.typed.length) return;
        const { scene, wantsEnd, wasPlaying } = this.player;
        this.typed = [...this.typed, ...lines];
        void this.play(wantsEnd || !scene ? "end" : { position: scene.position });
        if (wasPlaying) this.player.command("play");
      },
      raiseBudget: (budget) => {
        events.setBudget(budget);
        void this.play("end");
      },
    });
    this.player = new Player(runner, (scene, hasMoved) => this.drawScene(scene, hasMoved));
  }

  /** Another program is open. `target` shows what it must draw, if it is an exercise. */
  reset(target?: Screen | null): void {
    this.edit();
    this.forget();
    this.isUsers = false;
    this.player.views.reset();
    if (target) this.console.draw(target);
    else this.console.clear(HINT);
  }

  /** The program or its input has changed. The output stays, but no longer asks anything. */
  forget(): void {
    this.turn++;
    this.runner.stop();
    if (!this.isWatching) this.console.outdate();
    [this.job, this.last, this.typed] = [null, null, []];
  }

  /** From the start, with new draws. */
  start(): Promise<void> {
    this.setWatching(false);
    [this.typed, this.seed, this.isUsers] = [[], freshSeed(), true];
    return this.play();
  }

  /** The run that was just played, if there is one. `linked` is where an address leads. */
  async watch(linked?: Move): Promise<void> {
    const target = linked ?? { position: 0 };
    this.isUsers = !linked;
    this.setWatching(true);
    if (this.last?.outcome.hasRun) this.show(this.last, target);
    else await this.play(target);
  }

  edit(): void {
    if (!this.isWatching) return;
    this.turn++;
    this.runner.stop();
    this.setWatching(false);
    if (this.last) this.console.draw(screenOf(this.last.outcome), this.last.ending);
    // The next walk asks its questions anew, unless this run still waits for an answer.
    if (this.typed.length && !this.last?.ending.question) this.last = null;
    this.typed = this.last?.job.typed ?? [];
    this.events.onChange();
  }

  /** Shows the verdict on its claims, or on the cases of its exercise, then what may help. */
  async verify(ask: () => Promise<[verdict: Screen, help?: HTMLElement]>): Promise<void> {
    this.edit();
    this.forget();
    const turn = this.turn;
    this.events.showOutput();
    this.console.clear("Vérification en cours…");
    const failure = await attend(async () => {
      const [verdict, help] = await ask();
      this.console.draw(verdict, null, help);
    });
    if (!failure || turn !== this.turn) return;
    this.console.draw(BLANK, failed(failure, "Vérification interrompue."));
  }

  /** `target` is where to go if the run is watched. */
  async play(target: Move = { position: 0 }): Promise<void> {
    const turn = ++this.turn;
    this.runner.stop();
    if (this.isWatching) this.player.expectRun();
    this.events.showOutput();
    const job = (this.job = { program: this.events.program(), typed: this.typed, seed: this.seed });
    let news: News = { steps: 0, screen: BLANK };
    const onNews = (latest: News) => {
      news = latest;
      if (!this.isUnfinished) {
        this.isUnfinished = true;
        this.events.onChange();
      }
      this.console.draw(news.screen, passing(news.steps));
    };
    let outcome: Outcome | undefined;
    const failure = await attend(async () => void (outcome = await this.runner.run(job, onNews)));
    if (turn !== this.turn) return;
    this.isUnfinished = !outcome;
    const isKept = outcome && this.isUsers && this.events.keep(outcome.saved);
    this.last = outcome
      ? { job, outcome, ending: { ...endingOf(outcome), remarks: isKept ? outcome.remarks : [] } }
      : cutShort(job, news, failure);
    this.show(this.last, target);
  }

  private show({ job, outcome, ending }: Run, target: Move): void {
    if (!outcome.hasRun) this.setWatching(false);
    if (this.isWatching) {
      this.player.open(job, outcome, target);
    } else {
      this.console.draw(screenOf(outcome), ending);
      this.console.focusQuestion();
      const line = outcome.messages.find((message) => message.isError)?.place?.line ?? null;
      this.editor.mark(outcome.hasRun ? line : null, [], line);
    }
    this.events.onChange();
  }

  private setWatching(isWatching: boolean): void {
    const hadFocus = byId("controls").contains(document.activeElement);
    this.isWatching = isWatching;
    document.body.classList.toggle("watching", isWatching);
    this.editor.setLocked(isWatching);
    if (!isWatching) this.player.close();
    if (hadFocus && !isWatching) focus(byId("run"));
  }

  private drawScene(scene: Scene, hasMoved: boolean): void {
    const { isLast, overflow, position, line, waiting } = scene;
    const endsEarly = overflow && scene.step < (this.last?.outcome.steps ?? 0);
    const ending = endsEarly ? { messages: [overflow] } : this.last?.ending;
    // The ending takes room from the source, so it goes first.
    if (hasMoved) {
      // A whole run has its prompt, and keeps more of its output.
      const isWhole = isLast && !endsEarly && (ending?.question ?? scene.screen.isCut);
      const screen = isWhole ? this.last?.outcome.screen : undefined;
      this.console.draw(screen ?? scene.screen, isLast ? ending : null);
      this.console.focusQuestion();
      this.events.onChange();
    }
    this.editor.mark(position ? line : null, waiting, line);
  }
}

/** What is known of a run that never answered. It can still be watched that far. */
function cutShort(job: Job, { steps, screen }: News, failure: Failure | null): Run {
  const silent = { messages: [], pictures: [], question: null, advised: null };
  const unknown = { calls: 0, unread: 0, draws: true, saved: [], remarks: [] };
  return {
    job: { ...job, mostSteps: steps },
    outcome: { status: "error", hasRun: steps > 0, steps, screen, ...silent, ...unknown },
    ending: failed(failure, steps ? `Interrompu après ${grouped(steps)} pas.` : "Interrompu."),
  };
}
