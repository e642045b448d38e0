// The trace table, up to the current step. What a row has changed stands out.
import type { Trace } from "../core/protocol";
import { byId, make, reveal } from "./dom";

/** The step and the line, which change at each row. */
const LEADING_COLUMNS = 2;

export function drawTrace({ heading, rows, isCut }: Trace): void {
  const pane = byId("trace");
  if (!rows.length) return pane.replaceChildren(make("p", "note", "Rien n'a encore changé."));
  const drawRow = (row: string[], rank: number) => {
    const hasChanged = (at: number) =>
      at >= LEADING_COLUMNS && row[at] !== "" && row[at] !== rows[rank - 1]?.[at];
    return make("tr", "", ...row.map((cell, at) => make("td", hasChanged(at) ? "new" : "", cell)));
  };
  const head = make("thead", "", make("tr", "", ...heading.map((name) => make("th", "", name))));
  pane.replaceChildren(make("table", "", head, make("tbody", "", ...rows.map(drawRow))));
  if (isCut) pane.prepend(make("p", "note", "… le début n'est plus montré"));
  const changed = [...pane.querySelectorAll("tbody tr:last-child .new")].at(-1);
  if (changed) reveal(pane, changed);
  pane.scrollTop = pane.scrollHeight;
}
