// What a run is, wherever it comes from, and its state at each position. Nothing here touches the page.
/* exported Timeline */
"use strict";

/**
 * @typedef {{labels: string[], first: number, load(index: number): Promise<Run>}} RunSource
 * @typedef {{steps: number, status: string, ending: string, cut: boolean, entries: Entry[]}} Run
 *   If it is `cut`, its entries stop before its steps do.
 * @typedef {{step: number, line: number, effects: Effect[]}} Entry
 *   Step 0 is a declaration, or a caller that resumes.
 * @typedef {{kind: "call", label: string, times: number, parameters: Named[]}
 *   | {kind: "return", result: string | null}
 *   | {kind: "store", offsets: number[]} & Named
 *   | {kind: "declare" | "constant"} & Named
 *   | {kind: "test" | "turn", holds: boolean}
 *   | {kind: "choice" | "input" | "output", text: string}} Effect
 *   A store holds the whole variable; its offsets lead to the part that was written.
 * @typedef {{kind: "array", low: number, length: number, cells: Value[]}} ArrayValue
 *   Only the first cells of a long array are known.
 * @typedef {{kind: "text", text: string} | ArrayValue | {kind: "record", fields: Named[]}} Value
 * @typedef {{name: string, value: Value}} Named
 *
 * @typedef {{index: number, label: string, times: number, depth: number, open: boolean, result: string | null}} Call
 * @typedef {{call: Call | null, line: number, parameters: string[], variables: Map<string, Value>}} Frame
 *
 * @typedef {object} State
 * @property {number} step
 * @property {Frame[]} frames The main program first.
 * @property {Map<string, Value>} constants
 * @property {Call[]} calls In the order in which they started, which is also the tree's.
 * @property {string[]} output
 * @property {Effect[]} effects What has just happened; its stores are in the innermost frame.
 * @property {Call | null} returned The call that has just ended.
 * @property {Entry | undefined} next
 * @property {boolean} isLast
 */

/** Position 0 is before the first step; each step, and each return to a caller, is one more. */
class Timeline {
  /** @param {Run} run */
  constructor(run) {
    this.run = run;
    /** The index of the entry shown at each position from 1. */
    this.stops = run.entries.flatMap((entry, index) => (entry.step > 0 || entry.effects[0]?.kind === "return" ? index : []));
    this.last = this.stops.length;
    this.hasCalls = run.entries.some((entry) => entry.effects[0]?.kind === "call");
  }

  /**
   * Replays from the start: a page's worth of entries takes milliseconds, and going back needs no undo.
   * @param {number} position
   * @returns {State}
   */
  stateAt(position) {
    const { entries } = this.run;
    const stop = this.stops[position - 1] ?? -1;
    /** @type {State} */
    const state = {
      step: 0,
      frames: [{ call: null, line: 0, parameters: [], variables: new Map() }],
      constants: new Map(),
      calls: [],
      output: [],
      effects: entries[stop]?.effects ?? [],
      returned: null,
      next: entries[this.stops[position]],
      isLast: position === this.last,
    };
    for (const { step, line, effects } of entries.slice(0, stop + 1)) {
      state.step = step || state.step;
      state.returned = null;
      for (const effect of effects) Timeline.apply(state, effect);
      state.frames[state.frames.length - 1].line = line;
    }
    // The last declarations have no later stop to be folded into.
    if (state.isLast) for (const { effects } of entries.slice(stop + 1)) for (const effect of effects) Timeline.apply(state, effect);
    return state;
  }

  /** @param {State} state @param {Effect} effect */
  static apply(state, effect) {
    const { frames, calls } = state;
    const frame = frames[frames.length - 1];
    switch (effect.kind) {
      case "call": {
        const { label, times, parameters } = effect;
        const call = { index: calls.length, label, times, depth: frames.length - 1, open: true, result: null };
        const variables = new Map(parameters.map(({ name, value }) => [name, value]));
        calls.push(call);
        frames.push({ call, line: 0, parameters: [...variables.keys()], variables });
        break;
      }
      case "return":
        if (!frame.call) break;
        state.returned = Object.assign(frame.call, { open: false, result: effect.result });
        frames.pop();
        break;
      case "store":
      case "declare":
        frame.variables.set(effect.name, effect.value);
        break;
      case "constant":
        state.constants.set(effect.name, effect.value);
        break;
      case "output":
        state.output.push(effect.text);
    }
  }
}
