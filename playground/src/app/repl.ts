// The REPL. Stopping a line ends its Worker, so a journal of the earlier ones rebuilds the session.
import { completionStatus, selectedCompletionIndex } from "@codemirror/autocomplete";
import { defaultKeymap, historyKeymap, insertNewlineAndIndent } from "@codemirror/commands";
import { Prec } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import type { Advisor } from "../core/advisor";
import type { Program, ReplLine, ReplReply } from "../core/protocol";
import type { Runner } from "../core/runner";
import { basics } from "../editor/editor";
import { colours, completion } from "../editor/language";
import { byId, make, onClick } from "../views/dom";
import { coloured } from "../views/manual";
import { type MessageLinks, drawMessage } from "../views/message";
import { drawQuestion, focusQuestion } from "../views/question";
import { drawScreen } from "../views/screen";
import { attend } from "./activity";
import { changesSince, loadJournal, saveJournal } from "./journal";
import { freshSeed } from "./runs";

const SHOWN_EXCHANGES = 300;
const UNDONE = "Cette saisie est annulée\u00a0: les variables restent comme avant.";

export interface ReplEvents extends MessageLinks {
  program: () => Program;
  save: (path: string, text: string) => void;
  quit: () => void;
}

export class Repl {
  private readonly log = byId("repl-log");
  private readonly field: EditorView;
  private journal: ReplLine[] = [];
  /** The runner's, when it last knew the whole journal. */
  private life: number | null = null;
  private isInBlock = false;
  private readonly remembered: string[] = [];
  private recalled = 0;
  private queue = Promise.resolve();
  /** Gives up the question that is being asked. */
  private cancel: (() => void) | null = null;
  private hasOpened = false;

  constructor(
    private readonly runner: Runner,
    private readonly advisor: Advisor,
    private readonly events: ReplEvents,
  ) {
    const keys = keymap.of([
      {
        key: "Enter",
        run: (view) => selectedCompletionIndex(view.state) === null && this.submit(),
      },
      { key: "Shift-Enter", run: insertNewlineAndIndent },
      { key: "ArrowUp", run: () => this.recall(-1) },
      { key: "ArrowDown", run: () => this.recall(1) },
      { key: "Ctrl-c", run: ({ state }) => state.selection.main.empty && this.interrupt() },
      { key: "Ctrl-d", run: ({ state }) => !state.doc.length && !this.isInBlock && this.quit() },
    ]);
    const earlier = () => this.remembered.filter((entry) => !entry.startsWith(":")).join("\n");
    this.field = new EditorView({
      parent: byId("repl-field"),
      extensions: [
        [basics("Saisie du mode interactif"), colours(advisor), completion(advisor, earlier)],
        [Prec.high(keys), keymap.of([...defaultKeymap, ...historyKeymap])],
      ],
    });
    onClick("repl-send", () => this.submit());
    onClick("repl-cancel", () => this.interrupt());
    onClick("repl-load", () => {
      this.take(`:charger ${events.program().name}`);
      this.field.focus();
    });
    byId("repl").addEventListener("keydown", ({ key }) => key === "Escape" && this.cancel?.());
  }

  /** After a reload, the session comes back the first time that it is shown. */
  open(): void {
    if (!this.hasOpened) for (const line of loadJournal()) this.enqueue(() => line, true);
    this.hasOpened = true;
    this.field.focus();
  }

  private submit(): boolean {
    this.take(this.field.state.doc.toString());
    this.setField("");
    return true;
  }

  private interrupt(): boolean {
    if (this.cancel) this.cancel();
    else if (document.body.classList.contains("busy")) this.runner.stop();
    else if (this.isInBlock) this.take(null);
    this.setField("");
    return true;
  }

  private quit(): boolean {
    this.take(":quitter");
    return true;
  }

  private recall(by: number): boolean {
    const { state } = this.field;
    const edge = by < 0 ? 1 : state.doc.lines;
    const isChoosing = completionStatus(state) === "active";
    if (isChoosing || state.doc.lineAt(state.selection.main.head).number !== edge) return false;
    const wanted = this.recalled + by;
    if (wanted < 0 || wanted > this.remembered.length) return false;
    this.recalled = wanted;
    this.setField(this.remembered[wanted] ?? "");
    return true;
  }

  private setField(text: string): void {
    const changes = { from: 0, to: this.field.state.doc.length, insert: text };
    this.field.dispatch({ changes, selection: { anchor: text.length } });
  }

  private take(text: string | null): void {
    const line = (): ReplLine => {
      const { name: open, rules, files } = this.events.program();
      const changes = changesSince(this.journal, files);
      return { text, typed: [], rules, open, changes, seed: freshSeed() };
    };
    this.enqueue(line, false);
  }

  /** A line is only made when its turn comes, as it follows from the journal. */
  private enqueue(line: () => ReplLine, isReplay: boolean): void {
    this.queue = this.queue.then(() => this.converse(line(), isReplay));
  }

  private async converse(line: ReplLine, isReplay: boolean): Promise<void> {
    const prompt = make("span", "prompt", byId("repl-prompt").textContent);
    const typed = make(
      "div",
      "entry",
      prompt,
      make("span", "", ...coloured(line.text ?? "^C", this.advisor)),
    );
    const reply = make("div", "");
    this.log.append(make("div", "exchange", typed, reply));
    if (this.log.childElementCount > SHOWN_EXCHANGES) this.log.firstElementChild?.remove();
    const show = (...children: HTMLElement[]) => {
      reply.replaceChildren(...children);
      this.scrollDown();
    };
    for (;;) {
      let answer: ReplReply | undefined;
      const failure = await attend(async () => {
        await this.catchUp();
        answer = await this.runner.ask("repl", line, {
          onNews: ({ screen }) => show(drawScreen(screen, this.events, true)),
        });
      });
      if (answer) show(drawScreen(answer.screen, this.events));
      if (answer && !answer.question) return this.accept(line, answer, isReplay);
      const answers = answer?.question && (await this.askUser(answer.question, reply));
      if (!answers) {
        if (failure?.explanation) reply.append(drawMessage(failure.explanation, this.events));
        const cause = failure?.explanation ? "" : failure?.message || "Interrompu.";
        reply.append(make("p", "note", `${cause} ${UNDONE}`));
        // The last line of a block takes the whole block with it.
        if (this.isInBlock) this.take(null);
        return this.scrollDown();
      }
      line.typed.push(...answers);
    }
  }

  private async catchUp(): Promise<void> {
    if (this.life === this.runner.life) return;
    for (const line of this.journal) await this.runner.ask("repl", line);
    this.life = this.runner.life;
  }

  private askUser(
    question: NonNullable<ReplReply["question"]>,
    reply: HTMLElement,
  ): Promise<string[] | null> {
    return new Promise((resolve) => {
      const finish = (answers: string[] | null) => {
        this.cancel = null;
        byId("repl").classList.remove("asking");
        field.remove();
        this.field.focus();
        resolve(answers);
      };
      const field = reply.appendChild(drawQuestion(question, finish));
      this.cancel = () => finish(null);
      byId("repl").classList.add("asking");
      this.scrollDown();
      focusQuestion(reply);
    });
  }

  private accept(line: ReplLine, answer: ReplReply, isReplay: boolean): void {
    this.journal = answer.hasQuit ? [] : [...this.journal, line];
    saveJournal(this.journal);
    this.recalled = this.remembered.push(...answer.remembered);
    this.isInBlock = answer.isInBlock;
    byId("repl-prompt").textContent = answer.prompt;
    byId("repl").classList.toggle("in-block", answer.isInBlock);
    if (!isReplay) for (const [path, text] of answer.saved) this.events.save(path, text);
    if (!answer.hasQuit) return;
    this.log.replaceChildren();
    this.events.quit();
  }

  private scrollDown(): void {
    const pane = byId("repl");
    pane.scrollTop = pane.scrollHeight;
  }
}
