// The tree of calls. Only the rows in view exist, so thousands cost no more than twenty.
import type { CallRow, Calls, Scene } from "../core/protocol";
import { byId, grouped, make } from "./dom";

/** Deeper than this, a number takes the place of more indentation. */
const DEEPEST_INDENT = 12;
/** A longer result gives way to the arguments. */
const SHORT_RESULT = 8;
const SPARE_ROWS = 20;

export class CallTree {
  private readonly pane = byId("calls");
  private readonly list = byId("calls-list");
  private calls: Calls = { rows: [], current: null };

  constructor() {
    this.pane.addEventListener("scroll", () => this.drawRows());
  }

  /** The style sheet gives each row 1.4rem. */
  private get rowHeight(): number {
    return 1.4 * parseFloat(getComputedStyle(document.documentElement).fontSize);
  }

  /** The count shows even where the tree does not. */
  count({ calls: total, repeats, mayMissRepeats }: Scene): void {
    const some = `${mayMissRepeats ? "au moins " : ""}${grouped(repeats)}`;
    const repeated = repeats ? `, dont ${some} répété${repeats > 1 ? "s" : ""}` : "";
    byId("calls-count").replaceChildren(grouped(total), make("span", "repeats", repeated));
  }

  draw(calls: Calls, total: number): void {
    const { pane, list, rowHeight } = this;
    const { rows, current } = (this.calls = calls);
    byId("calls-cut").hidden = rows.length === total;
    list.style.height = `${(rows.length + 0.3) * rowHeight}px`;
    list.style.paddingTop = "0";
    if (current !== null) {
      const top = list.offsetTop + current * rowHeight;
      const lowest = top + 1.5 * rowHeight - pane.clientHeight;
      pane.scrollTop = Math.min(top - rowHeight / 2, Math.max(pane.scrollTop, lowest));
    }
    this.drawRows();
  }

  private drawRows(): void {
    const { pane, list, rowHeight, calls } = this;
    const start = Math.max(0, Math.floor(pane.scrollTop / rowHeight) - SPARE_ROWS);
    const end = start + Math.ceil(pane.clientHeight / rowHeight) + 2 * SPARE_ROWS;
    list.style.paddingTop = `${start * rowHeight}px`;
    const shown = calls.rows.slice(start, end);
    list.replaceChildren(...shown.map((call, at) => drawRow(call, start + at === calls.current)));
  }
}

function drawRow(
  { label, depth, isOpen, result, times }: CallRow,
  isCurrent: boolean,
): HTMLElement {
  const row = make("li", "", make("span", "label", label));
  row.classList.toggle("open", isOpen);
  row.classList.toggle("repeated", times > 1);
  row.title = result === null ? label : `${label} → ${result}`;
  row.setAttribute("aria-level", `${depth + 1}`);
  row.style.setProperty("--depth", `${Math.min(depth, DEEPEST_INDENT)}`);
  if (depth > DEEPEST_INDENT) row.prepend(make("span", "index", `(${depth + 1})`));
  if (result !== null)
    row.append(
      make("span", result.length > SHORT_RESULT ? "result long" : "result", `→ ${result}`),
    );
  if (times > 1) row.append(make("span", "times", `${times}e fois`));
  if (isCurrent) row.setAttribute("aria-current", "step");
  return row;
}
