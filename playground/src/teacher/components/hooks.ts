// Waiting for the core, from a component.
import { useEffect, useState } from "preact/hooks";
import { Failure, failureOf } from "../../core/failure";
import { notify } from "../../views/notice";

export interface Asked<T> {
  /** The latest answer, which stays while the next is awaited. */
  answer?: T;
  refusal?: string;
  isBusy: boolean;
}

/** Asks again once `inputs` have been still for `delay` milliseconds. */
export function useAnswer<T>(ask: () => Promise<T>, inputs: unknown[], delay = 0): Asked<T> {
  const [settled, setSettled] = useState<Omit<Asked<T>, "isBusy"> & { inputs?: unknown[] }>({});
  useEffect(() => {
    let isCurrent = true;
    const settle = (outcome: Omit<Asked<T>, "isBusy">) =>
      isCurrent && setSettled({ ...outcome, inputs });
    const refuse = (error: unknown) => {
      if (!(error instanceof Failure)) throw error;
      settle({ refusal: error.message || "Interrompu." });
    };
    const wait = settled.inputs ? delay : 0;
    const timer = setTimeout(() => void ask().then((answer) => settle({ answer }), refuse), wait);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, inputs);
  const isBusy = !settled.inputs || inputs.some((input, at) => input !== settled.inputs?.[at]);
  return { ...settled, isBusy };
}

/** Runs a task that has no place in which to show its failure. */
export function aloud(task: () => Promise<void>): void {
  void failureOf(task).then((failure) => failure?.message && notify(failure.message, true));
}
