// The output pane: what a run has printed, then how it ends or what it asks.
import type { Screen } from "../core/protocol";
import { byId, make, reveal } from "./dom";
import { type Ending, type EndingActions, drawEnding, outdate } from "./ending";
import { focusQuestion } from "./question";
import { drawScreen } from "./screen";

export class Console {
  private readonly pane = byId("output");

  constructor(private readonly actions: EndingActions) {
    // A phone's keyboard takes its room once the field has the focus.
    new ResizeObserver(() => {
      if (this.pane.querySelector(".question")) this.pane.scrollTop = this.pane.scrollHeight;
    }).observe(this.pane);
  }

  clear(hint = ""): void {
    this.pane.replaceChildren(make("p", "note", hint));
    document.body.classList.remove("has-message", "has-question");
  }

  draw(screen: Screen, ending: Ending | null = null, help?: HTMLElement): void {
    const { pane, actions } = this;
    const { messages = [], verdict, question, advised } = ending ?? {};
    const end = drawEnding(ending, actions);
    if (help) end.append(help);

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

  outdate(): void {
    outdate(this.pane);
    document.body.classList.remove("has-question");
  }

  focusQuestion(): void {
    focusQuestion(this.pane);
  }
}
