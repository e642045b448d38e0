import type { Message } from "./protocol";

export type Cause = "stack" | "memory" | "bug" | "refusal" | "stopped";

/** Why a request has no answer. `message` is a sentence for the user. */
export class Failure extends Error {
  constructor(
    override readonly cause: Cause,
    message = "",
    /** The core's own words for a full stack or a full memory. */
    readonly explanation: Message | null = null,
  ) {
    super(explanation?.text ?? message);
  }
}

/** Gives the task's failure, if it has one. Any other error is a fault, and is thrown. */
export async function failureOf(task: () => Promise<void>): Promise<Failure | null> {
  try {
    await task();
    return null;
  } catch (error) {
    if (error instanceof Failure) return error;
    throw error;
  }
}
