// Draws one value, with the parts that were just written or read.
import type { Cursor, NamedValue, Shape } from "../core/protocol";
import { grouped, make } from "./dom";

type ArrayValue = Extract<Shape, { cells: unknown }>;
type NodeValue = Extract<Shape, { links: unknown }>;
type DictionaryValue = Extract<Shape, { entries: unknown[] }>;

export interface Marks extends Pick<NamedValue, "written" | "read"> {
  /** The way to the part that a call was given, which is then the only path here. */
  own: number[][];
  cursors?: Cursor[];
}

export const isArray = (value: Shape): value is ArrayValue =>
  typeof value === "object" && value !== null && "cells" in value;

const isNode = (value: Shape): value is NodeValue =>
  typeof value === "object" && value !== null && "links" in value;

export const isContainer = (value: Shape): boolean =>
  typeof value === "object" && value !== null && "length" in value && !Array.isArray(value);

const isOwn = ({ own }: Marks): boolean => own[0]?.length === 0;

/** The names of the variables that point at an offset, between two signs. */
function drawCursors(marks: Marks, depth: number, offset: number, [before, after] = ["↑", ""]) {
  const here = (marks.cursors ?? []).filter((it) => it.depth === depth && it.offset === offset);
  const names = here.map(({ name }) => name).join(",");
  return make("span", "cursors", names && before + names + after);
}

const indexOf = ({ low }: ArrayValue, offset: number): string => `${BigInt(low) + BigInt(offset)}`;

function within({ written, read, own }: Marks, isWanted: (offset: number) => boolean): Marks {
  const narrow = (paths: number[][]) =>
    paths.filter(([first]) => first === undefined || isWanted(first)).map((path) => path.slice(1));
  return { written: narrow(written), read: narrow(read), own: narrow(own) };
}

const at = (marks: Marks, offset: number): Marks => within(marks, (other) => other === offset);

function drawBox(text: string, isEmpty: boolean, { written, read }: Marks): HTMLElement {
  const kinds = [isEmpty && "empty", written.length && "written", read.length && "read"];
  return make("span", ["box", ...kinds.filter(Boolean)].join(" "), text);
}

/** Stands for the cells that were not recorded. */
function drawRest(
  { length, cells }: { length: number; cells: unknown[] },
  marks: Marks,
): HTMLElement[] {
  if (length === cells.length) return [];
  const rest = within(marks, (offset) => offset >= cells.length);
  return [drawBox(`… ${grouped(length - cells.length)} de plus`, true, rest)];
}

/** The rows of an array, if it can be drawn as a grid. */
export function rowsOf(value: Shape): ArrayValue[] | null {
  if (!isArray(value)) return null;
  const rows = value.cells.filter(isArray);
  const isGrid =
    rows.length === value.cells.length && rows.every((row) => row.low === rows[0]?.low);
  return isGrid && rows.some((row) => row.length) ? rows : null;
}

const rowCursors = (marks: Marks, offset: number): HTMLElement[] =>
  marks.cursors?.length ? [make("td", "", drawCursors(marks, 0, offset, ["←", ""]))] : [];

function drawGrid(array: ArrayValue, rows: ArrayValue[], marks: Marks): HTMLElement {
  const longest = rows.reduce((best, row) => (row.cells.length > best.cells.length ? row : best));
  const head = longest.cells.map((_, offset) => make("th", "", indexOf(longest, offset)));
  const body = rows.map((row, offset) => {
    const inRow = at(marks, offset);
    const cells = row.cells.map((cell, column) => drawValue(cell, at(inRow, column)));
    const boxes = [...cells, ...drawRest(row, inRow)].map((cell) => make("td", "", cell));
    return make(
      "tr",
      "",
      make("th", "", indexOf(array, offset)),
      ...boxes,
      ...rowCursors(marks, offset),
    );
  });
  if (marks.cursors?.some(({ depth }) => depth === 1)) {
    const under = (offset: number) => make("td", "cell", drawCursors(marks, 1, offset));
    body.push(make("tr", "", make("td", ""), ...longest.cells.map((_, offset) => under(offset))));
  }
  const grid = make("table", "grid", make("tr", "", make("td", ""), ...head), ...body);
  return make("div", "", grid, ...drawRest(array, marks));
}

function drawDictionary({ length, entries }: DictionaryValue, marks: Marks): HTMLElement {
  if (!length) return drawBox("{ }", true, marks);
  const rows = entries.map(([key, value], rank) =>
    make(
      "tr",
      "",
      make("th", "", key),
      make("td", "", drawValue(value, at(marks, rank))),
      ...rowCursors(marks, rank),
    ),
  );
  const table = make("table", "grid dictionary", ...rows);
  return make("div", "", table, ...drawRest({ length, cells: entries }, marks));
}

/** What a node holds besides its links. A lone field needs no label. */
function drawOwnFields({ fields, links }: NodeValue, marks: Marks): HTMLElement {
  const own = [...fields.entries()].filter(([rank]) => !links.includes(rank));
  const cells = own.map(([rank, [name, part]]) =>
    own.length > 1 ? drawCell(name, part, at(marks, rank)) : drawValue(part, at(marks, rank)),
  );
  return make("div", "node", ...(cells.length ? cells : [drawBox("•", false, at(marks, -1))]));
}

/** What a link holds, if that is no further node. */
const drawEnd = (value: Shape, marks: Marks): HTMLElement =>
  value === "Vide" || value === "…" ? drawBox(value, true, marks) : drawValue(value, marks);

function drawChain(first: NodeValue, rank: number, marks: Marks): HTMLElement {
  const chain = make("ol", "chain");
  let rest: Shape = first;
  while (isNode(rest)) {
    chain.append(make("li", isOwn(marks) ? "own" : "", drawOwnFields(rest, marks)));
    [rest, marks] = [rest.fields[rank]?.[1] ?? null, at(marks, rank)];
  }
  chain.append(make("li", isOwn(marks) ? "own" : "", drawEnd(rest, marks)));
  return chain;
}

/** Only the top of the call's own part gets a frame. */
function drawTree(value: Shape, all: Marks): HTMLElement {
  const [kind, marks] = isOwn(all) ? ["tree own", { ...all, own: [] }] : ["tree", all];
  if (!isNode(value)) return make("div", kind, drawEnd(value, marks));
  const branches = value.links.flatMap((rank) => {
    const [[name, link] = ["", null], inLink] = [value.fields[rank], at(marks, rank)];
    const children = isArray(link)
      ? [
          ...link.cells.map((child, offset) => drawTree(child, at(inLink, offset))),
          ...drawRest(link, inLink),
        ]
      : [drawTree(link, inLink)];
    return children.map((child) => Object.assign(make("li", "", child), { title: name }));
  });
  const below = branches.length ? [make("ul", "branches", ...branches)] : [];
  return make("div", kind, drawOwnFields(value, marks), ...below);
}

function drawNode(node: NodeValue, marks: Marks): HTMLElement {
  const [rank = 0, ...others] = node.links;
  const isList = !others.length && !isArray(node.fields[rank]?.[1] ?? null);
  return isList ? drawChain(node, rank, marks) : drawTree(node, marks);
}

const drawCell = (key: string, part: Shape, marks: Marks): HTMLElement =>
  make("div", "cell", make("span", "index", key), drawValue(part, marks));

export function drawValue(value: Shape, marks: Marks): HTMLElement {
  if (value === null || typeof value === "string") return drawBox(value ?? "?", !value, marks);
  if (Array.isArray(value)) {
    const fields = value.map(([name, part], rank) => drawCell(name, part, at(marks, rank)));
    return make("div", "cells", ...fields);
  }
  if (isNode(value)) return drawNode(value, marks);
  if (!isArray(value)) return drawDictionary(value, marks);
  if (!value.length) return drawBox("[ ]", true, marks);
  const rows = rowsOf(value);
  if (rows) return drawGrid(value, rows, marks);
  const cells = value.cells.map((cell, offset) => {
    const drawn = drawCell(indexOf(value, offset), cell, at(marks, offset));
    if (marks.cursors?.length) drawn.append(drawCursors(marks, 0, offset));
    return drawn;
  });
  return make("div", "cells", ...cells, ...drawRest(value, marks));
}
