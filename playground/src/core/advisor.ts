// The core in the page itself, for the editor, which needs its answers between two keys.
import { Failure } from "./failure";
import { Instance } from "./instance";
import type { Answer, Request } from "./protocol";

/** None of these runs a program. */
type Quick = "colours" | "indentation" | "complete" | "check" | "decode";

export class Advisor {
  private constructor(
    private readonly module: WebAssembly.Module,
    /** `null` while it starts again. */
    private instance: Instance | null,
  ) {}

  static async start(module: WebAssembly.Module): Promise<Advisor> {
    return new Advisor(module, await Instance.start(module));
  }

  /** `null` if the text is too much for this thread's stack. A run will say so. */
  ask<K extends Quick>(kind: K, request: Request<K>): Answer<K> | null {
    try {
      return this.instance?.ask(kind, request) ?? null;
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      if (this.instance?.hasCrashed) {
        this.instance = null;
        void Instance.start(this.module).then((instance) => (this.instance = instance));
      }
      return null;
    }
  }
}
