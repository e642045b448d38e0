// WebAssembly calls use the browser's own stack, which holds only some hundreds of a program's.
// Every so often the core asks for more. It gets a new stack where the browser can suspend the old
// one; elsewhere it goes on only if there is room, and otherwise ends the run with a message.

export type Entry = (argument: number) => unknown;

interface Suspension {
  Suspending?: new (entry: Entry) => Entry;
  promising?: (entry: Entry) => Entry;
}
const { Suspending, promising } = WebAssembly as Suspension;

/** What the calls until the next request are expected to need, in frames of 2 kB. */
const ROOM = 64;
const BALLAST = new Array<number>(256).fill(0);

export const onNewStacks = (entry: Entry): Entry =>
  Suspending && promising ? promising(entry) : entry;

/** An import for which the core waits. `undefined` where the browser cannot suspend it. */
export const awaited = (entry: Entry): Entry | undefined => Suspending && new Suspending(entry);

/** `maySuspend` says that the core is only entered through `onNewStacks`. */
export function extendBy(resume: () => Entry, maySuspend: boolean): Entry {
  if (!maySuspend || !Suspending || !promising) return (work) => hasRoom() && resume()(work);
  let onNewStack: Entry | undefined;
  // From a later microtask, so that no frame of this function stays under the new stack.
  return new Suspending((work) => Promise.resolve(work).then((onNewStack ??= promising(resume()))));
}

function hasRoom(): boolean {
  let frames = ROOM;
  // Arguments take the same room however the function is compiled.
  function dig(): number {
    if (--frames > 0) Reflect.apply(dig, undefined, BALLAST);
    return frames;
  }
  try {
    return dig() === 0;
  } catch {
    return false;
  }
}

/** Firefox has an error of its own for it. */
export const isOverflow = (error: unknown): boolean =>
  /call stack|too much recursion|stack overflow/i.test(String(error));
