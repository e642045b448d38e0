// The core in the page itself, for the editor, which needs its answers between two keys.
import { Failure } from "./failure";
import { Instance } from "./instance";
import type { Answer, Checked, Mended, Program, Request } from "./protocol";

/** None of these runs a program. */
type Quick =
  | "colours"
  | "softBreaks"
  | "indentation"
  | "complete"
  | "check"
  | "mend"
  | "isProgram"
  | "describe"
  | "readForm"
  | "writeForm";

/** A longer text gets no help, which would freeze the page. */
export const READ_AT_ALL = 1_000_000;

/** `null` if even that is too long. */
function withOnly(wanted: Set<string>, program: Program): Program | null {
  const isSent = ([path]: [string, string]) => wanted.has(path) || /(^|\/)algo\.conf$/.test(path);
  const sent = Object.entries(program.files).filter(isSent);
  const length = sent.reduce((sum, [, text]) => sum + text.length, program.text.length);
  return length > READ_AT_ALL ? null : { ...program, files: Object.fromEntries(sent) };
}

export class Advisor {
  /** What the last program included, as the next will most likely do too. */
  private includes: string[] = [];

  private constructor(
    private readonly module: WebAssembly.Module,
    /** `null` while it starts again. */
    private instance: Instance | null,
  ) {}

  static async start(module: WebAssembly.Module): Promise<Advisor> {
    return new Advisor(module, await Instance.start(module));
  }

  /** Data can be large, and play no part in a check: only the files that it asks for are sent. */
  check(program: Program): Checked | null {
    const wanted = new Set(this.includes);
    for (;;) {
      const request = withOnly(wanted, program);
      const checked = request && this.ask("check", request);
      this.includes = checked?.includes ?? [];
      if (this.includes.every((path) => wanted.has(path) || !(path in program.files)))
        return checked;
      for (const path of this.includes) wanted.add(path);
    }
  }

  /** The program must be the one that was last checked. */
  mend(program: Program): Mended | null {
    const request = withOnly(new Set(this.includes), program);
    return request && this.ask("mend", request);
  }

  /** `null` if the text is too much for this thread's stack. A run will say so. */
  ask<K extends Quick>(kind: K, request: Request<K>, file?: Uint8Array): Answer<K> | null {
    try {
      return this.instance?.ask(kind, request, file) ?? null;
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
