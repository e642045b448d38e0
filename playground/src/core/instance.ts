// One instance of the WebAssembly module. `src/web/boundary.rs` is the other side.
import { Failure } from "./failure";
import type { Answer, News, Request, RequestKind } from "./protocol";
import { type Entry, awaited, extendBy, isOverflow, onNewStacks } from "./stack";

const NEWS_INTERVAL = 100;

interface Exports {
  memory: WebAssembly.Memory;
  serve: Entry;
  resume: Entry;
}

export class Instance {
  /** After a crash, its memory can no longer be trusted. */
  hasCrashed = false;
  private exports!: Exports;
  private request = new Uint8Array();
  private answer = "";
  private hasPanicked = false;
  private newsDue = 0;
  /** Hands the next request to a run that waits at a question. */
  private wake?: (length: number) => void;
  /** Settles the request in progress, which may outlive the call that has started it. */
  private settle?: { resolve: () => void; reject: (error: unknown) => void };

  /** With `onNews`, it is for runs, and only takes `askDeeply`. */
  static async start(module: WebAssembly.Module, onNews?: (news: News) => void): Promise<Instance> {
    const self = new Instance();
    // Addresses above 2 GiB arrive as negative numbers.
    const bytes = (start: number, length: number) =>
      new Uint8Array(self.exports.memory.buffer, start >>> 0, length);
    const text = (start: number, length: number) => new TextDecoder().decode(bytes(start, length));
    const awaitRequest = awaited(() => {
      self.settle?.resolve();
      return new Promise((wake) => (self.wake = wake));
    });
    const host = {
      read_request: (start: number) => bytes(start, self.request.length).set(self.request),
      send_answer: (start: number, length: number) => (self.answer = text(start, length)),
      wants_news: () => onNews !== undefined && performance.now() >= self.newsDue,
      send_news(start: number, length: number) {
        onNews?.(JSON.parse(text(start, length)) as News);
        self.newsDue = performance.now() + NEWS_INTERVAL;
      },
      can_await: () => onNews !== undefined && awaitRequest !== undefined,
      await_request: awaitRequest ?? (() => 0),
      extend_stack: extendBy(() => self.exports.resume, onNews !== undefined),
      note_panic: () => (self.hasPanicked = true),
    };
    self.exports = (await WebAssembly.instantiate(module, { host })).exports as unknown as Exports;
    return self;
  }

  ask<K extends RequestKind>(kind: K, request: Request<K>, file?: Uint8Array): Answer<K> {
    try {
      this.exports.serve(this.prepare(kind, request, file));
    } catch (error) {
      throw this.crash(error);
    }
    return this.unpack(kind);
  }

  /** Asks with all the stack that the browser can give. */
  async askDeeply<K extends RequestKind>(
    kind: K,
    request: Request<K>,
    file?: Uint8Array,
  ): Promise<Answer<K>> {
    const [{ wake }, length] = [this, this.prepare(kind, request, file)];
    this.wake = undefined;
    try {
      await new Promise<void>((resolve, reject) => {
        this.settle = { resolve, reject };
        if (wake) return wake(length);
        Promise.resolve(onNewStacks(this.exports.serve)(length)).then(
          () => this.settle?.resolve(),
          (error: unknown) => this.settle?.reject(error),
        );
      });
    } catch (error) {
      throw this.crash(error);
    }
    return this.unpack(kind);
  }

  private prepare(
    kind: RequestKind,
    request: unknown,
    file: Uint8Array = new Uint8Array(),
  ): number {
    // Half a surrogate pair would be escaped in a way that the core refuses.
    const mend = (_: string, value: unknown) =>
      typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\ufffd") : value;
    const json = new TextEncoder().encode(`${JSON.stringify({ [kind]: request }, mend)}\0`);
    this.request = new Uint8Array(json.length + file.length);
    this.request.set(json);
    this.request.set(file, json.length);
    this.newsDue = performance.now() + NEWS_INTERVAL;
    return this.request.length;
  }

  private unpack<K extends RequestKind>(kind: K): Answer<K> {
    const answer = JSON.parse(this.answer) as Record<K, Answer<K>> & { refusal?: string };
    if (answer.refusal !== undefined) throw new Failure("refusal", answer.refusal);
    return answer[kind];
  }

  private crash(error: unknown): Failure {
    this.hasCrashed = true;
    if (isOverflow(error)) return new Failure("stack");
    if (!this.hasPanicked && /unreachable|memory/i.test(String(error)))
      return new Failure("memory");
    return new Failure("bug", "Erreur interne d'algo : votre programme n'y est pour rien.");
  }
}
