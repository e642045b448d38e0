// A figure in a chapter. It opens on the run that the page was written with.
import type { Block, PageFile } from "../core/protocol";
import { make } from "../views/dom";
import { Cell } from "./cell";
import { type LiveBlock, type Services, partOf } from "./services";

export class Figure implements LiveBlock {
  private readonly cell: Cell;

  constructor(block: HTMLElement, figure: Block & { role: "figure" }, services: Services) {
    const { path, input, suggestions, isWhole } = figure;
    const [listing, console] = [partOf(block, ".listing"), partOf(block, ".console")];
    const original = services.workspace.at(path)?.original as PageFile;
    const cell = (this.cell = new Cell({ block, listing, console }, original, services));
    const { field, inputGroup, buttons } = cell;
    [field.value, inputGroup.hidden] = [input ?? "", input === null];
    buttons.run.classList.add("primary");
    cell.onReset = () => {
      field.value = input ?? "";
      cell.run(0);
    };

    const list = make("datalist", "", ...suggestions.map((text) => new Option("", text)));
    field.setAttribute("list", (list.id = `cours-${block.dataset.block}`));
    console.before(make("div", "tools", inputGroup, list, ...Object.values(buttons)));
    // On paper, the field gives way to this line.
    const given = block.querySelector<HTMLElement>(".given");
    if (given) given.hidden = true;
    field.addEventListener("input", () => given?.lastElementChild?.replaceChildren(field.value));

    const [text, verdict] = [partOf(console, "pre"), partOf(console, ".outcome")];
    const screen = { pieces: [{ tone: "output" as const, text: text.textContent }], isCut: false };
    const kind = isWhole ? "done" : "plain";
    cell.output.draw(screen, { verdict: { kind, text: verdict.textContent } }, true);
    // Only a real run can ask its question, offer a larger budget, or draw in the reader's theme.
    if (cell.refresh() || !isWhole) cell.run(0);
  }

  refresh(): void {
    if (this.cell.refresh()) this.cell.run(0);
  }
}
