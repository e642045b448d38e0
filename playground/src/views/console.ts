// The output pane: what a run has printed, then how it ends or what it asks.
import type { Message, Question, Screen } from "../core/protocol";
import { button, byId, make, reveal } from "./dom";
import { type MessageLinks, drawMessage } from "./message";
import { drawQuestion, focusQuestion } from "./question";
import { drawScreen } from "./screen";

export interface Ending {
  messages?: Message[];
  /** One sentence, after the messages. */
  verdict?: { kind: "done" | "plain" | "failed"; text: string };
  question?: Question | null;
  advised?: string | null;
  /** The run goes on, and a screen reader need not hear of it. */
  isPassing?: boolean;
}

export interface ConsoleActions extends MessageLinks {
  answer: (lines: string[]) => void;
  raiseBudget: (budget: string) => void;
}

export class Console {
  private readonly pane = byId("output");

  constructor(private readonly actions: ConsoleActions) {
    // A phone's keyboard takes its room once the field has the focus.
    new ResizeObserver(() => {
      if (this.pane.querySelector(".question")) this.pane.scrollTop = this.pane.scrollHeight;
    }).observe(this.pane);
  }

  clear(hint = ""): void {
    this.pane.replaceChildren(make("p", "note", hint));
    document.body.classList.remove("has-message", "has-question");
  }

  draw(screen: Screen, ending: Ending | null = null): void {
    const { pane, actions } = this;
    const { messages = [], verdict, question, advised } = ending ?? {};
    // The strip under the program shows a note, which here would push the output off a phone.
    const shown = messages.filter(({ isNote }) => !isNote);
    const end = make("div", "ending", ...shown.map((message) => drawMessage(message, actions)));
    if (advised) {
      const label = `Relancer avec ${advised} pas`;
      end.lastElementChild?.append(button(label, () => actions.raiseBudget(advised), "primary"));
    }
    if (verdict) end.append(make("p", `verdict ${verdict.kind}`, verdict.text));
    if (question) end.append(drawQuestion(question, actions.answer));

    const hadFocus = pane.contains(document.activeElement);
    document.body.classList.toggle(
      "has-message",
      messages.some((message) => message.isError),
    );
    document.body.classList.toggle("has-question", Boolean(question));
    pane.replaceChildren(drawScreen(screen, actions, ending?.isPassing), end);
    pane.scrollTop = pane.scrollHeight;
    const firstError = end.querySelector(".error") ?? (advised ? end.lastElementChild : null);
    if (firstError) reveal(pane, firstError);
    if (hadFocus) pane.focus({ preventScroll: true });
    const texts = [...messages, ...(verdict ? [verdict] : [])].map(({ text }) => text);
    byId("status").textContent = ending?.isPassing ? "" : texts.join(" ");
  }

  /** What is shown stays, to be read while the program is mended, but no longer asks or claims. */
  outdate(): void {
    const end = this.pane.querySelector(".ending");
    for (const part of end?.querySelectorAll(".question, .verdict") ?? []) part.remove();
    end?.append(make("p", "verdict", "Le programme ou son entrée a changé depuis."));
    document.body.classList.remove("has-question");
  }

  focusQuestion(): void {
    focusQuestion(this.pane);
  }
}
