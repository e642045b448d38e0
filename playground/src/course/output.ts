// What a block's program prints, or what marking says of it.
import { PATIENCE } from "../app/activity";
import { failureOf } from "../core/failure";
import type { Job, Program, Screen } from "../core/protocol";
import { button, make } from "../views/dom";
import {
  BLANK,
  type Ending,
  drawEnding,
  endingOf,
  failed,
  outdate,
  passing,
} from "../views/ending";
import { focusQuestion } from "../views/question";
import { drawScreen, screenOf } from "../views/screen";
import type { Services } from "./services";

const IDLE = {
  kind: "plain",
  text: "Rien ne s'exécute. Pour essayer une fonction, appelez-la après sa définition.",
} as const;

export class Output {
  /** The last run that was asked for. */
  job: Job | null = null;
  /** Tells the task that is awaited from those that a later one has replaced. */
  private turn = 0;
  private tasks = 0;
  private readonly status = make("p", "unseen");

  constructor(
    private readonly pane: HTMLElement,
    private readonly services: Services,
    private readonly goToLine?: (line: number) => void,
  ) {
    this.status.setAttribute("role", "status");
    pane.after(this.status);
    pane.tabIndex = 0;
  }

  /** `isUnasked` if the page starts it by itself, which must not take the focus. */
  async play(job: Job, isUnasked = false): Promise<void> {
    const { runner } = this.services;
    this.job = job;
    await this.attend(isUnasked, async (isCurrent) => {
      const outcome = await runner.run(job, ({ screen, steps }) => {
        if (isCurrent()) this.draw(screen, passing(steps));
      });
      if (!isCurrent()) return;
      const isIdle = outcome.status === "ok" && !outcome.steps;
      this.draw(screenOf(outcome), isIdle ? { verdict: IDLE } : endingOf(outcome), isUnasked);
      if (!isUnasked) focusQuestion(this.pane);
    });
  }

  /** Returns whether every case is passed. */
  async mark(program: Program, model: string): Promise<boolean> {
    let hasPassed = false;
    this.job = null;
    await this.attend(false, async (isCurrent) => {
      const request = { program, model, budget: null };
      const { screen, isRight } = await this.services.runner.ask("mark", request);
      if (isCurrent()) this.draw(screen, null);
      this.status.textContent = this.pane.textContent;
      hasPassed = isRight;
    });
    return hasPassed;
  }

  /** A screen reader does not hear of what `isQuiet`. */
  draw(screen: Screen, ending: Ending | null, isQuiet = ending?.isPassing): void {
    const { pane, job, goToLine } = this;
    const actions = {
      explain: this.services.workshop.explain,
      goToLine,
      answer: (lines: string[]) => this.replay(job, { typed: [...(job?.typed ?? []), ...lines] }),
      raiseBudget: (budget: string) =>
        job &&
        this.replay(job, { program: { ...job.program, rules: { ...job.program.rules, budget } } }),
    };
    const hadFocus = pane.contains(document.activeElement);
    pane.replaceChildren(
      drawScreen(screen, actions, ending?.isPassing),
      drawEnding(ending, actions),
    );
    // A conversation keeps its height, and its end in view.
    const isTalking = pane.classList.toggle("talking", !!(ending?.question ?? job?.typed.length));
    pane.scrollTop = isTalking || ending?.messages?.length ? pane.scrollHeight : 0;
    if (hadFocus) pane.focus({ preventScroll: true });
    const said = [...(ending?.messages ?? []), ending?.verdict].map((part) => part?.text ?? "");
    this.status.textContent = isQuiet ? "" : said.join(" ");
  }

  /** The program has changed, so that what is shown is no longer its own. */
  outdate(): void {
    this.turn++;
    this.job = null;
    outdate(this.pane);
  }

  clear(): void {
    this.outdate();
    this.pane.replaceChildren();
  }

  /** A second Enter must not answer a question that is not yet asked. */
  private replay(job: Job | null, change: Partial<Job>): void {
    if (job && job === this.job) void this.play({ ...job, ...change });
  }

  private async attend(
    isUnasked: boolean,
    task: (isCurrent: () => boolean) => Promise<void>,
  ): Promise<void> {
    const [{ pane }, { runner }, turn] = [this, this.services, ++this.turn];
    if (!isUnasked) runner.stop();
    const stopper = make(
      "div",
      "tools",
      button("Arrêter", () => runner.stop()),
    );
    const timer = setTimeout(() => pane.before(stopper), PATIENCE);
    this.tasks++;
    pane.setAttribute("aria-busy", "true");
    try {
      const isCurrent = () => turn === this.turn;
      const failure = await failureOf(() => task(isCurrent));
      if (failure && isCurrent()) this.draw(BLANK, failed(failure, "Interrompu."));
    } finally {
      clearTimeout(timer);
      stopper.remove();
      if (!--this.tasks) pane.removeAttribute("aria-busy");
    }
  }
}
