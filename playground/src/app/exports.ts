// The dialog that shows the open program in Python, in LaTeX or as a flowchart.
import type { Program, Target } from "../core/protocol";
import type { Runner } from "../core/runner";
import { openDialog } from "../views/dialogs";
import { byId, make, onClick } from "../views/dom";
import { picture } from "../views/drawing";
import { download } from "../work/download";
import { baseName } from "../work/paths";
import { attend } from "./activity";

const EXTENSIONS: Record<Target, string> = { python: "py", latex: "tex", svg: "svg" };

export class Exports {
  private target: Target = "python";
  private text = "";
  private readonly result = byId("export-result");

  constructor(
    private readonly runner: Runner,
    private readonly program: () => Program,
  ) {
    for (const target of Object.keys(EXTENSIONS) as Target[]) {
      onClick(`to-${target}`, () => this.show(target));
    }
    onClick("export", () => {
      openDialog("exports");
      return this.show(this.target);
    });
    onClick("export-save", () => {
      const name = baseName(program().name).replace(/(\.\w+)?$/, `.${EXTENSIONS[this.target]}`);
      download(name, this.text);
    });
    onClick("export-copy", () => this.copy());
  }

  private async show(target: Target): Promise<void> {
    const [{ runner, result }, program] = [this, this.program()];
    this.target = target;
    for (const one of Object.keys(EXTENSIONS)) {
      byId(`to-${one}`).setAttribute("aria-pressed", `${one === target}`);
    }
    byId("export-actions").hidden = true;
    byId("export-status").textContent = "";
    result.replaceChildren();
    const failure = await attend(async () => {
      const text = await runner.ask("export", { program, target });
      const charts = target === "svg" ? await runner.ask("flowcharts", program) : null;
      if (target !== this.target) return;
      this.text = text;
      result.replaceChildren(...(charts?.map(picture) ?? [make("pre", "", text)]));
      byId("export-actions").hidden = false;
      byId("export-copy").hidden = target === "svg";
    });
    if (failure && target === this.target) byId("export-status").textContent = failure.message;
  }

  private async copy(): Promise<void> {
    getSelection()?.selectAllChildren(this.result);
    const status = byId("export-status");
    try {
      await navigator.clipboard.writeText(this.text);
      status.textContent = "Le texte est copié.";
    } catch {
      status.textContent = "Le texte est sélectionné\u00a0: copiez-le avec Ctrl-C.";
    }
  }
}
