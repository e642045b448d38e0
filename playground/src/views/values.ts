// Draws one value, with the parts that were just written or read.
import type { ArrayValue, Paths, Value } from "../core/protocol";
import { grouped, make } from "./dom";

export interface Marks {
  written: Paths;
  read: Paths;
}

export const isArray = (value: Value): value is ArrayValue =>
  typeof value === "object" && value !== null && "cells" in value;

const indexOf = ({ low }: ArrayValue, offset: number): string => `${BigInt(low) + BigInt(offset)}`;

function within({ written, read }: Marks, isWanted: (offset: number) => boolean): Marks {
  const narrow = (paths: Paths) =>
    paths.filter(([first]) => first === undefined || isWanted(first)).map((path) => path.slice(1));
  return { written: narrow(written), read: narrow(read) };
}

const at = (marks: Marks, offset: number): Marks => within(marks, (other) => other === offset);

function drawBox(text: string, isEmpty: boolean, { written, read }: Marks): HTMLElement {
  const kinds = [isEmpty && "empty", written.length && "written", read.length && "read"];
  return make("span", ["box", ...kinds.filter(Boolean)].join(" "), text);
}

/** Stands for the cells that were not recorded. */
function drawRest({ length, cells }: ArrayValue, marks: Marks): HTMLElement[] {
  if (length === cells.length) return [];
  const rest = within(marks, (offset) => offset >= cells.length);
  return [drawBox(`… ${grouped(length - cells.length)} de plus`, true, rest)];
}

/** The rows of an array, if it can be drawn as a grid. */
export function rowsOf(value: Value): ArrayValue[] | null {
  if (!isArray(value)) return null;
  const rows = value.cells.filter(isArray);
  const isGrid =
    rows.length === value.cells.length && rows.every((row) => row.low === rows[0]?.low);
  return isGrid && rows.some((row) => row.length) ? rows : null;
}

function drawGrid(array: ArrayValue, rows: ArrayValue[], marks: Marks): HTMLElement {
  const longest = rows.reduce((best, row) => (row.cells.length > best.cells.length ? row : best));
  const head = longest.cells.map((_, offset) => make("th", "", indexOf(longest, offset)));
  const body = rows.map((row, offset) => {
    const inRow = at(marks, offset);
    const cells = row.cells.map((cell, column) => drawValue(cell, at(inRow, column)));
    const boxes = [...cells, ...drawRest(row, inRow)].map((cell) => make("td", "", cell));
    return make("tr", "", make("th", "", indexOf(array, offset)), ...boxes);
  });
  const grid = make("table", "grid", make("tr", "", make("td", ""), ...head), ...body);
  return make("div", "", grid, ...drawRest(array, marks));
}

export function drawValue(value: Value, marks: Marks): HTMLElement {
  if (value === null || typeof value === "string") return drawBox(value ?? "?", !value, marks);
  const drawCell = (key: string, part: Value, offset: number) =>
    make("div", "cell", make("span", "index", key), drawValue(part, at(marks, offset)));
  if (!isArray(value)) {
    return make("div", "cells", ...value.map(([name, part], rank) => drawCell(name, part, rank)));
  }
  if (!value.length) return drawBox("[ ]", true, marks);
  const rows = rowsOf(value);
  if (rows) return drawGrid(value, rows, marks);
  const cells = value.cells.map((cell, offset) => drawCell(indexOf(value, offset), cell, offset));
  return make("div", "cells", ...cells, ...drawRest(value, marks));
}
