// The user's files, in the browser's storage. Each has a key of its own, so that one that does not
// fit, or that two tabs write, costs the others nothing.
import { createStore, del, get, set } from "idb-keyval";
import { read, readAll, remove, write } from "./storage";

const PREFIX = "algo.fichier.";
const VERSION = 2;
/** A longer text goes to IndexedDB, which is slower to reach but has far more room. */
const LONGEST_INLINE = 50_000;

const longTexts = createStore("algo", "textes");

export interface Kept {
  id: string;
  /** The address of the page among whose files it lies. It is empty for the workshop. */
  page: string;
  path: string;
  text: string;
  isData: boolean;
  /** The marks of the page's file that it is a version of, or an answer to. */
  marks?: string[];
  /** Whether nobody is working on it, as with an earlier version or an untouched link. */
  isAside?: boolean;
  /** The settings under which it was written, which another page does not know. */
  fromZero: boolean;
  conf?: string;
  time: number;
}

type Stored = Omit<Kept, "id" | "text"> & { text: string | null; version: number };

export const freshId = (): string => crypto.getRandomValues(new Uint32Array(2)).join("-");

export const isSound = (kept: Partial<Kept>): kept is Kept =>
  [kept.id, kept.page, kept.path, kept.text, kept.conf ?? ""].every(
    (it) => typeof it === "string",
  ) &&
  Array.isArray(kept.marks ?? []) &&
  Number.isFinite(kept.time);

export class Store {
  /** Hears of a file that the browser has refused to keep. */
  onLoss: (kept: Kept) => void = () => undefined;
  /** Changes with each change of the files. */
  revision = 0;
  private stored = new Map<string, Kept>();
  /** The files that are on their way to the storage, or that it has refused. */
  private readonly unkept = new Map<string, Kept>();
  private readonly writes = new Map<string, Promise<void>>();

  /** For a file whose stored text must stay for now, the copy of that text. */
  private readonly holds = new Map<string, string>();

  /** Whether a long text is on its way to the storage. */
  get isWriting(): boolean {
    return this.writes.size > 0;
  }

  /** The latest first. */
  all(): Kept[] {
    const files = new Map([...this.stored, ...this.unkept]).values();
    return [...files].sort((first, second) => second.time - first.time);
  }

  /** As it is now, even if another tab has just written it. */
  get(id: string): Kept | undefined {
    return this.unkept.get(id) ?? this.revive(id, read<Stored>(PREFIX + id));
  }

  /** Whether the browser has refused it, so that closing the page would lose it. */
  isRefused(id: string): boolean {
    const isOnItsWay = this.writes.has(id) || this.writes.has(this.holds.get(id) ?? "");
    return this.unkept.has(id) && !isOnItsWay;
  }

  /** Leaves a file's stored text as it is, for as long as its copy is not stored. */
  holdUntilKept(id: string, copy: string): void {
    if (this.unkept.has(copy)) this.holds.set(id, copy);
  }

  /** Reads what other tabs have written. Only long texts have to wait for the promise. */
  async refresh(): Promise<void> {
    const records = readAll<Stored>(PREFIX);
    const files = records.flatMap(([id, stored]) => this.revive(id, stored) ?? []);
    const known = this.stored;
    this.stored = new Map(files.map((kept) => [kept.id, kept]));
    this.revision++;
    for (const [id, stored] of records) {
      if (stored?.version !== VERSION || stored.text !== null) continue;
      if (known.get(id)?.time === stored.time) continue;
      const text = await withLongTexts(() => get<string>(id, longTexts));
      const kept = this.revive(id, { ...stored, text });
      if (kept && read<Stored>(PREFIX + id)?.time === stored.time) this.remember(kept);
    }
  }

  put(kept: Kept): void {
    const { id, text } = kept;
    this.unkept.set(id, kept);
    this.revision++;
    if (this.writes.has(id) || this.unkept.has(this.holds.get(id) ?? "")) return;
    if (text.length <= LONGEST_INLINE) return this.commit(kept, text);
    this.writes.set(id, this.putLong(kept));
  }

  delete(id: string): void {
    if (this.isLong(id)) dropLongText(id);
    remove(PREFIX + id);
    this.unkept.delete(id);
    this.stored.delete(id);
    this.revision++;
    // There may now be room for what was refused.
    for (const kept of [...this.unkept.values()]) if (this.unkept.has(kept.id)) this.put(kept);
  }

  /** Resolves once no write is under way. */
  async settled(): Promise<void> {
    while (this.isWriting) await Promise.all(this.writes.values());
  }

  /** One write at a time, so that typing in a long text does not pile them up. */
  private async putLong(kept: Kept): Promise<void> {
    const { id, text } = kept;
    const isWritten = (await withLongTexts(() => set(id, text, longTexts))) !== null;
    this.writes.delete(id);
    const latest = this.unkept.get(id);
    if (!latest) return dropLongText(id);
    if (isWritten) this.commit(kept, null);
    if (latest !== kept) this.put(latest);
    else if (!isWritten) this.onLoss(kept);
  }

  private commit(kept: Kept, text: string | null): void {
    const { id, ...rest } = kept;
    const wasLong = this.isLong(id);
    if (!write(PREFIX + id, { ...rest, text, version: VERSION } satisfies Stored)) {
      return this.onLoss(kept);
    }
    if (wasLong && text !== null) dropLongText(id);
    if (this.unkept.get(id) === kept) this.unkept.delete(id);
    this.remember(kept);
    for (const [held, copy] of this.holds) {
      const waiting = copy === id && this.holds.delete(held) && this.unkept.get(held);
      if (waiting) this.put(waiting);
    }
  }

  private remember(kept: Kept): void {
    this.stored.set(kept.id, kept);
    this.revision++;
  }

  private isLong(id: string): boolean {
    return read<Stored>(PREFIX + id)?.text === null;
  }

  /** What a later version has written is left as it is. */
  private revive(id: string, stored: Partial<Stored> | null): Kept | undefined {
    const { version, text, ...rest } = stored ?? {};
    const kept = { ...rest, id, text: text ?? this.stored.get(id)?.text };
    return version === VERSION && isSound(kept) ? kept : undefined;
  }
}

const dropLongText = (id: string): void => void withLongTexts(() => del(id, longTexts));

/** `null` if the browser refuses. */
async function withLongTexts<T>(action: () => Promise<T>): Promise<T | null> {
  try {
    return await action();
  } catch {
    return null;
  }
}
