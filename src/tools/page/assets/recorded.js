// The runs embedded in the page. No other script knows their format, which recording.rs describes.
/* exported recordedSource */
"use strict";

/**
 * @typedef {string | number[] | {fields: number[]}} PackedValue
 * @typedef {Omit<Run, "entries"> & {label: string, entries: any[][]}} PackedRun
 */

/**
 * @param {string} json
 * @returns {RunSource}
 */
function recordedSource(json) {
  /** @type {{first: number, texts: string[], values: PackedValue[], runs: PackedRun[]}} */
  const { first, texts, values: packedValues, runs } = JSON.parse(json);

  /** @type {Value[]} */
  const values = [];
  /** @param {number[]} pairs @returns {Named[]} */
  const named = (pairs) => pairs.flatMap((name, at) => (at % 2 ? [] : { name: texts[name], value: values[pairs[at + 1]] }));
  // A value's parts always come before it in the table.
  for (const packed of packedValues) {
    if (typeof packed === "string") values.push({ kind: "text", text: packed });
    else if ("fields" in packed) values.push({ kind: "record", fields: named(packed.fields) });
    else values.push({ kind: "array", low: packed[0], length: packed[1], cells: packed.slice(2).map((cell) => values[cell]) });
  }

  /** @type {((next: () => any) => Effect)[]} By tag; `next` takes an operand. */
  const readers = [
    (next) => ({ kind: "call", label: texts[next()], times: next(), parameters: named(next()) }),
    (next) => ({ kind: "return", result: texts[next()] ?? null }),
    (next) => ({ kind: "store", name: texts[next()], value: values[next()], offsets: next() }),
    (next) => ({ kind: "declare", name: texts[next()], value: values[next()] }),
    (next) => ({ kind: "constant", name: texts[next()], value: values[next()] }),
    (next) => ({ kind: "test", holds: next() === 1 }),
    (next) => ({ kind: "turn", holds: next() === 1 }),
    (next) => ({ kind: "choice", text: texts[next()] }),
    (next) => ({ kind: "input", text: texts[next()] }),
    (next) => ({ kind: "output", text: texts[next()] }),
  ];

  /** @param {any[]} fields @returns {Entry} */
  function entry([step, line, ...operands]) {
    const effects = [];
    let at = 0;
    const next = () => operands[at++];
    while (at < operands.length) effects.push(readers[next()](next));
    return { step, line, effects };
  }

  return {
    labels: runs.map((run) => run.label),
    first,
    async load(index) {
      const { steps, status, ending, cut, entries } = runs[index];
      return { steps, status, ending, cut, entries: entries.map(entry) };
    },
  };
}
