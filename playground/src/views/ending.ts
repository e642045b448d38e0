// How a run ends, or what it asks.
import type { Failure } from "../core/failure";
import type { Message, Outcome, Question } from "../core/protocol";
import { button, grouped, make, typeset } from "./dom";
import { type MessageLinks, drawMessage } from "./message";
import { drawQuestion } from "./question";

export interface Ending {
  messages?: Message[];
  /** One sentence, after the messages. */
  verdict?: { kind: "done" | "plain" | "failed"; text: string };
  /** What has become of the files that the run wrote. */
  remarks?: string[];
  question?: Question | null;
  advised?: string | null;
  /** The run goes on, and a screen reader need not hear of it. */
  isPassing?: boolean;
}

export interface EndingActions extends MessageLinks {
  answer: (lines: string[]) => void;
  raiseBudget: (budget: string) => void;
}

export const BLANK = { pieces: [], isCut: false };

const plain = (text: string) => ({ kind: "plain", text }) as const;

export const passing = (steps: number): Ending => ({
  verdict: plain(`${grouped(steps)} pas…`),
  isPassing: true,
});

export function endingOf({ status, steps, messages, question, unread, advised }: Outcome): Ending {
  if (question) return { question };
  const spare = unread > 1 ? `${unread} valeurs de l'entrée` : "une valeur de l'entrée";
  const text = `Programme terminé en ${grouped(steps)} pas${unread ? `, sans lire ${spare}` : ""}.`;
  const verdict = { kind: "done", text } as const;
  return { messages, advised, verdict: status === "ok" ? verdict : undefined };
}

export function failed(failure: Failure | null, ifStopped: string): Ending {
  if (failure?.explanation) return { messages: [failure.explanation] };
  return {
    verdict: failure?.message ? { kind: "failed", text: failure.message } : plain(ifStopped),
  };
}

export function drawEnding(ending: Ending | null, actions: EndingActions): HTMLElement {
  const { messages = [], verdict, remarks = [], question, advised } = ending ?? {};
  // The strip under the program shows a note, which here would push the output off a phone.
  const shown = messages.filter(({ isNote }) => !isNote);
  const end = make("div", "ending", ...shown.map((message) => drawMessage(message, actions)));
  if (advised) {
    const label = `Relancer avec ${advised} pas`;
    end.lastElementChild?.append(button(label, () => actions.raiseBudget(advised), "primary"));
  }
  if (verdict) end.append(make("p", `verdict ${verdict.kind}`, verdict.text));
  end.append(...remarks.map((remark) => make("p", "verdict plain", typeset(remark))));
  if (question) end.append(drawQuestion(question, actions.answer));
  return end;
}

/** What is shown stays, to be read while the program is mended, but no longer asks or claims. */
export function outdate(pane: HTMLElement): void {
  const end = pane.querySelector(".ending");
  for (const part of end?.querySelectorAll(".question, .verdict") ?? []) part.remove();
  end?.append(make("p", "verdict", "Le programme ou son entrée a changé depuis."));
}
