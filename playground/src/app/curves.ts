// The dialog that runs the open program, and perhaps another, on a range of inputs.
import type { Program } from "../core/protocol";
import type { Runner } from "../core/runner";
import { drawComparison } from "../views/comparison";
import { openDialog } from "../views/dialogs";
import { byId, onClick, onEnter, typeset } from "../views/dom";
import { attend } from "./activity";

export class Curves {
  private readonly range = byId<HTMLInputElement>("curves-range");
  private readonly functions = byId<HTMLInputElement>("curves-functions");
  private readonly choice = byId<HTMLSelectElement>("curves-other");
  private offered: Program[] = [];

  constructor(
    private readonly runner: Runner,
    private readonly program: () => Program,
    private readonly others: () => Program[],
  ) {
    onClick("open-curves", () => this.open());
    onClick("curves-draw", () => this.draw());
    for (const field of [this.range, this.functions]) onEnter(field, () => this.draw());
    this.choice.addEventListener("change", () => void this.draw());
    byId("curves").addEventListener("close", () => runner.stop());
  }

  /** A range that the user has typed stays. With none to offer, there are no curves. */
  offer(range: string | null): void {
    byId("open-curves").hidden = range === null;
    if (range === null) return;
    if (this.range.value === this.range.defaultValue) this.range.value = range;
    this.range.defaultValue = range;
  }

  private open(): Promise<void> {
    const chosen = this.offered[this.choice.selectedIndex - 1]?.name;
    this.offered = this.others().filter(({ name }) => name !== this.program().name);
    const options = this.offered.map(({ name }) => new Option(name, name, false, name === chosen));
    this.choice.replaceChildren(new Option("aucun programme", ""), ...options);
    openDialog("curves");
    return this.draw();
  }

  private async draw(): Promise<void> {
    const [status, result] = [byId("curves-status"), byId("curves-result")];
    const other = this.offered[this.choice.selectedIndex - 1];
    const programs = other ? [this.program(), other] : [this.program()];
    const request = { programs, range: this.range.value, functions: this.functions.value };
    this.runner.stop();
    result.replaceChildren();
    status.textContent = "Calcul en cours…";
    const failure = await attend(async () => {
      result.replaceChildren(...drawComparison(await this.runner.ask("compare", request)));
      status.textContent = "";
    });
    const reason = failure?.explanation?.text ?? failure?.message;
    if (reason) status.textContent = typeset(reason);
  }
}
