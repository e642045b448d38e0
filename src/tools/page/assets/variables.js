// Draws the frames and their values.
/* global byId, make, reveal */
/* exported drawVariables */
"use strict";

/** The innermost calls that are drawn; the main program always is. */
const DRAWN_CALLS = 4;

/** @typedef {number[][]} Writes The offsets of each part just written. An empty path is the whole value. */

/** @param {Writes} writes @param {number} offset @returns {Writes} */
const writesIn = (writes, offset) => writes.filter((path) => !path.length || path[0] === offset).map((path) => path.slice(1));

/** @param {string} text @param {boolean} isEmpty @param {boolean} isWritten */
const drawBox = (text, isEmpty, isWritten) => make("span", `box${isEmpty ? " empty" : ""}${isWritten ? " written" : ""}`, text);

/** Stands for the cells that were not recorded. @param {ArrayValue} array @param {Writes} writes */
function drawRest({ length, cells }, writes) {
  if (length === cells.length) return [];
  return [drawBox(`… ${length - cells.length} de plus`, true, writes.some((path) => path[0] >= cells.length))];
}

/** @param {ArrayValue} array @param {ArrayValue[]} rows @param {Writes} writes */
function drawGrid(array, rows, writes) {
  const columns = Math.max(...rows.map((row) => row.cells.length));
  const head = Array.from({ length: columns }, (_, offset) => make("th", "", `${rows[0].low + offset}`));
  const body = rows.map((row, offset) => {
    const inRow = writesIn(writes, offset);
    const cells = [...row.cells.map((cell, at) => drawValue(cell, writesIn(inRow, at))), ...drawRest(row, inRow)];
    return make("tr", "", make("th", "", `${array.low + offset}`), ...cells.map((cell) => make("td", "", cell)));
  });
  return make("div", "", make("table", "", make("tr", "", make("td", ""), ...head), ...body), ...drawRest(array, writes));
}

/** @param {Value} value @param {Writes} writes @returns {HTMLElement} */
function drawValue(value, writes) {
  if (value.kind === "text") return drawBox(value.text, value.text === "?", writes.length > 0);
  /** @param {string} key @param {Value} part @param {number} offset */
  const drawCell = (key, part, offset) => make("div", "cell", make("span", "index", key), drawValue(part, writesIn(writes, offset)));
  if (value.kind === "record") return make("div", "cells", ...value.fields.map((field, at) => drawCell(field.name, field.value, at)));
  if (!value.length) return drawBox("[ ]", true, writes.length > 0);

  const rows = value.cells.filter((cell) => cell.kind === "array");
  const isGrid = rows.length === value.cells.length && rows.some((row) => row.length) && rows.every((row) => row.low === rows[0].low);
  if (isGrid) return drawGrid(value, rows, writes);
  return make("div", "cells", ...value.cells.map((cell, at) => drawCell(`${value.low + at}`, cell, at)), ...drawRest(value, writes));
}

/** @param {Map<string, Value>} variables @param {string[]} parameters @param {Effect[]} effects */
function drawList(variables, parameters, effects) {
  if (!variables.size) return make("p", "note", "Aucune variable pour l'instant.");
  const list = make("dl", "");
  for (const [name, value] of variables) {
    const writes = effects.flatMap((effect) => (effect.kind === "store" && effect.name === name ? [effect.offsets] : []));
    const term = make("dt", "", name);
    const item = make("div", "", term, make("dd", "", drawValue(value, writes)));
    item.classList.toggle("wide", value.kind === "record" || (value.kind === "array" && value.length > 0));
    if (parameters.includes(name)) {
      item.classList.add("parameter");
      term.append(" ", make("span", "copy", "copie"));
    }
    list.append(item);
  }
  return list;
}

/** The innermost frame comes first, so that it stays in the same place. @param {State} state */
function drawVariables({ frames, constants, effects, isLast }) {
  /** @param {Frame} frame */
  function drawFrame(frame) {
    const isCurrent = frame === frames.at(-1);
    const status = isCurrent ? (isLast ? "" : "en cours") : "en attente";
    const title = make("h3", "", frame.call?.label ?? "Programme principal", " ", make("small", "", status));
    return make("div", isCurrent ? "frame current" : "frame", title, drawList(frame.variables, frame.parameters, isCurrent ? effects : []));
  }
  const blocks = frames.slice(1).slice(-DRAWN_CALLS).reverse().map(drawFrame);
  const elided = frames.length - 1 - blocks.length;
  if (elided) blocks.push(make("p", "note", `… ${elided} ${elided > 1 ? "autres appels" : "autre appel"} en attente`));
  blocks.push(drawFrame(frames[0]));
  if (constants.size) blocks.push(make("div", "frame", make("h3", "", "Constantes"), drawList(constants, [], [])));

  const pane = byId("variables");
  pane.replaceChildren(...blocks);
  if (effects[0]?.kind === "call" || effects[0]?.kind === "return") pane.scrollTop = 0;
  const written = pane.querySelector(".written");
  if (written) reveal(pane, written, 0.15);
}
