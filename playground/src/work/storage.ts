// The browser's storage, as JSON. A preview has one that ends with it, and on a platform each
// student has a part of their own.

/** The name of the frame in which a teacher tries a page. */
export const PREVIEW = "algo-apercu";
export const isPreview = window.name === PREVIEW && window !== top;

const memory: Record<string, string> = {};
let isPassing = isPreview;
const area = (): Record<string, string> => (isPassing ? memory : localStorage);
const listeners: (() => void)[] = [];
let scope = "";

/** A sandboxed frame refuses all storage, and any storage can be full. */
export function attempt<T>(action: () => T): T | null {
  try {
    return action();
  } catch {
    return null;
  }
}

/** It must come before the first reading. Nothing is kept for a student who is not known. */
export function keepFor(student: string): void {
  isPassing ||= !student;
  scope = `algo.eleve.${encodeURIComponent(student || Math.random())}/`;
}

/** The key of this student's own, in any storage. */
export const ownKey = (key: string): string => scope + key;

/** `listener` hears of each change, whether the browser keeps it or not. */
export function onWrite(listener: () => void): void {
  listeners.push(listener);
}

/** What the keys with this prefix hold, each with the rest of its key. */
export function readAll<T>(prefix: string): [id: string, value: T | null][] {
  const keys = (attempt(() => Object.keys(area())) ?? []).sort();
  const own = keys.filter((key) => key.startsWith(scope + prefix));
  const ids = own.map((key) => key.slice((scope + prefix).length));
  return ids.map((id) => [id, read<T>(prefix + id)]);
}

export const read = <T>(key: string): T | null =>
  attempt(() => JSON.parse(area()[scope + key] ?? "") as T);

/** Returns whether it could. */
export function write(key: string, value: unknown): boolean {
  const [name, json] = [scope + key, JSON.stringify(value)];
  for (const listener of listeners) listener();
  return (
    attempt(() => (isPassing ? (memory[name] = json) : localStorage.setItem(name, json))) !== null
  );
}

export function remove(key: string): void {
  for (const listener of listeners) listener();
  attempt(() => delete area()[scope + key]);
}
