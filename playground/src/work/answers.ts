// What a student has answered in a chapter. Each question or exercise has a key of its own.
import { read, remove, write } from "./storage";

const PREFIX = "algo.reponse.";
const VERSION = 1;

export interface KeptAnswer {
  /** Whether it has been right once. */
  isSolved?: boolean;
  /** What the fields of a question, or the gaps of an exercise, hold. */
  fields?: string[];
  /** The input that a question has drawn, and whether its try is over. */
  input?: string;
  isSpent?: boolean;
  /** The reply that was right, which is the one to hand in. */
  right?: { input: string; fields: string[] };
  level?: string;
  /** The lines that have been put in order. */
  lines?: string[];
  /** How many hints have been read. */
  hints?: number;
}

type Stored = KeptAnswer & { version: number };

export class Answers {
  /** Hears of each change, and of whether the browser has kept it. */
  onChange: (isKept: boolean) => void = () => undefined;
  /** What the browser has refused lasts as long as the page. */
  private readonly unkept = new Map<string, KeptAnswer>();

  get(key: string): KeptAnswer {
    const stored = read<Stored>(PREFIX + key);
    return this.unkept.get(key) ?? (stored?.version === VERSION ? stored : {});
  }

  has(key: string): boolean {
    return Object.keys(this.get(key)).length > 0;
  }

  change(key: string, change: KeptAnswer): void {
    const answer = { ...this.get(key), ...change };
    const isKept = this.isOurs(key) && write(PREFIX + key, { ...answer, version: VERSION });
    if (isKept) this.unkept.delete(key);
    else this.unkept.set(key, answer);
    this.onChange(isKept);
  }

  erase(key: string): void {
    this.unkept.delete(key);
    if (this.isOurs(key)) remove(PREFIX + key);
  }

  /** What a later version has written is left as it is. */
  private isOurs(key: string): boolean {
    return (read<Stored>(PREFIX + key)?.version ?? VERSION) === VERSION;
  }
}
