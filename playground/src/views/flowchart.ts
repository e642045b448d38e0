// The flowchart of the routine that is running, with the current step marked.
import type { Drawing } from "../core/protocol";
import { byId, reveal } from "./dom";
import { picture } from "./drawing";

export class Flowchart {
  /** `null` until those of the run are known. */
  charts: Drawing[] | null = null;
  private shown: Drawing | undefined;
  private readonly pane = byId("flowchart");

  draw(line: number | null): void {
    const charts = this.charts ?? [];
    const has = ({ elements }: Drawing) => line && elements.some((one) => one.line === line);
    const chart = charts.find(has) ?? charts.at(-1);
    if (chart !== this.shown) {
      this.pane.replaceChildren(...(chart ? [picture(chart)] : []));
      this.shown = chart;
    }
    for (const former of this.pane.querySelectorAll(".current")) former.classList.remove("current");
    const current = [...this.pane.querySelectorAll(`[data-line="${line}"]`)];
    for (const one of current) one.classList.add("current");
    if (current[0]) reveal(this.pane, current[0], 0.25);
  }
}
