// Shows that the core is at work, and offers to stop it.
import { type Failure, failureOf } from "../core/failure";
import { byId, focus } from "../views/dom";
import { notify } from "../views/notice";

/** A shorter task would only make the buttons blink. */
export const PATIENCE = 200;

let tasks = 0;
let timer = 0;

function showBusy(isBusy: boolean): void {
  const [run, stop] = [byId("run"), byId("stop")];
  const hadFocus = document.activeElement === (isBusy ? run : stop);
  document.body.classList.toggle("busy", isBusy);
  if (hadFocus) focus(isBusy ? stop : run.offsetParent ? run : byId("play"));
}

/** Gives the task's failure, if it has one. */
export async function attend(task: () => Promise<void>): Promise<Failure | null> {
  if (!tasks++) timer = setTimeout(() => showBusy(true), PATIENCE);
  byId("panels").setAttribute("aria-busy", "true");
  try {
    return await failureOf(task);
  } finally {
    if (!--tasks) {
      clearTimeout(timer);
      showBusy(false);
      byId("panels").removeAttribute("aria-busy");
    }
  }
}

/** Runs a task that has no pane in which to show its failure. */
export async function attendAloud(task: () => Promise<void>): Promise<void> {
  const failure = await attend(task);
  if (failure?.message) notify(failure.message, true);
}
