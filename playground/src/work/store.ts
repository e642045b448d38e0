// The user's programs, in the browser's storage: one key each, so that two tabs lose nothing.
import type { Files } from "../core/protocol";

const PREFIX = "algo.programme.";
const VERSION = 1;

export interface Kept {
  id: string;
  name: string;
  text: string;
  /** The figure that it was copied from, whose data it reads. */
  origin: string | null;
  files: Files;
  /** Whether indices started at 0 in the page where it was last changed. */
  fromZero: boolean;
  /** The tab that wrote it last, and when. */
  tab: string;
  time: number;
}

export const freshId = (): string => crypto.getRandomValues(new Uint32Array(2)).join("-");

/** A sandboxed frame refuses all storage, and any storage can be full. */
export function attempt<T>(action: () => T): T | null {
  try {
    return action();
  } catch {
    return null;
  }
}

/** What a later version has written is left as it is. */
export function fetchKept(id: string): Kept | null {
  const stored = attempt(() => JSON.parse(localStorage.getItem(PREFIX + id) ?? "") as unknown);
  const kept = stored as (Kept & { version: unknown }) | null;
  const isSound = typeof kept?.name === "string" && typeof kept.text === "string";
  return isSound && kept.version === VERSION ? { ...kept, id } : null;
}

/** The latest first. */
export function allKept(): Kept[] {
  const keys = attempt(() => Object.keys(localStorage)) ?? [];
  const ids = keys.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
  return ids.flatMap((id) => fetchKept(id) ?? []).sort((first, second) => second.time - first.time);
}

/** Returns whether it could. */
export function keep({ id, ...rest }: Kept): boolean {
  const text = JSON.stringify({ version: VERSION, ...rest });
  return attempt(() => localStorage.setItem(PREFIX + id, text)) !== null;
}

export const discard = (id: string): void =>
  void attempt(() => localStorage.removeItem(PREFIX + id));
