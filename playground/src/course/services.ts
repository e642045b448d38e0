// What the blocks of a chapter share.
import type { Workshop } from "../app/workshop";
import type { Advisor } from "../core/advisor";
import type { Runner } from "../core/runner";
import type { Answers } from "../work/answers";
import type { Workspace } from "../work/workspace";

export interface Services {
  workspace: Workspace;
  advisor: Advisor;
  workshop: Workshop;
  /** One run at a time, in the whole chapter. */
  runner: Runner;
  answers: Answers;
}

export interface LiveBlock {
  /** Shows what is kept, which the workshop or another tab may have changed. */
  refresh: () => void;
  /** The programs that the student has put in order or completed, by their level. */
  easierPrograms?: () => Record<string, string>;
}

/** A part that the page is known to hold. */
export const partOf = <T extends HTMLElement>(block: HTMLElement, selector: string): T =>
  block.querySelector(selector) as T;

/** The event by which a block says that a kept file may have changed, which others may show. */
export const CHANGE = "keptchange";

export function announceChange(block: HTMLElement): void {
  block.dispatchEvent(new Event(CHANGE, { bubbles: true }));
}
