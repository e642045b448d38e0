// Draws the frames and their variables. Within a run, a size only changes one way: it would jump.
import type { NamedValue, Scene } from "../core/protocol";
import { byId, grouped, make, reveal, typeset } from "./dom";
import { drawValue, isArray, rowsOf } from "./values";

/** In pixels. */
const [SMALLEST, SMALLEST_IN_GRID, PADDING] = [11, 9, 6];
const ZOOM_STEP = 0.94;
const WIDEST_CELL = 12;
const WIDEST_NAME = 10;
const PASSING = { copy: "copie", var: "var", global: "globale" };

const isWide = ({ value }: NamedValue): boolean =>
  typeof value === "object" && value !== null && ("links" in value || value.length > 0);

export class Variables {
  private readonly pane = byId("variables");
  /** In characters, for the arrays of each length, so that they line up. */
  private readonly cellWidths = new Map<number, number>();
  private nameWidth = 0;
  private zoom = 1;

  reset(): void {
    this.cellWidths.clear();
    [this.nameWidth, this.zoom] = [0, 1];
  }

  draw(scene: Scene): void {
    const [{ pane }, { hiddenCalls, isLast, pictured, misfits }] = [this, scene];
    const isPlain = (named: NamedValue) => !pictured.includes(named.name);
    const frames = scene.frames.map((it) => ({ ...it, variables: it.variables.filter(isPlain) }));
    const constants = scene.constants.filter(isPlain);
    this.measure([...frames.flatMap((frame) => frame.variables), ...constants]);
    const blocks: HTMLElement[] = frames.map(({ label, variables }, rank) => {
      const status = rank ? "en attente" : isLast ? "" : "en cours";
      const title = make("h3", "", label ?? "Programme principal", " ", make("small", "", status));
      return make("div", rank ? "frame" : "frame current", title, this.drawList(variables));
    });
    if (hiddenCalls) {
      const calls = hiddenCalls > 1 ? "autres appels" : "autre appel";
      blocks.splice(-1, 0, make("p", "note", `… ${grouped(hiddenCalls)} ${calls} en attente`));
    }
    if (constants.length) {
      const block = make("div", "frame", make("h3", "", "Constantes"), this.drawList(constants));
      // They are read from the innermost call, and belong beside it.
      blocks.splice(1, 0, block);
    }
    const current = blocks[0] as HTMLElement;
    current.prepend(...misfits.map((reason) => make("p", "note misfit", typeset(reason))));
    pane.replaceChildren(...blocks);
    this.fit(current);
    const marked =
      pane.querySelector(".written, .gone") ??
      pane.querySelector(".current .read") ??
      pane.querySelector(".own");
    if (!marked || current.offsetHeight <= pane.clientHeight) pane.scrollTop = 0;
    if (marked) reveal(pane, marked, 0.02);
  }

  private measure(all: NamedValue[]): void {
    for (const { name, value, passing, within } of all.filter(isWide)) {
      const width = Math.max(name.length, within || passing === "global" ? 7 : passing ? 5 : 0);
      this.nameWidth = Math.min(WIDEST_NAME, Math.max(this.nameWidth, width));
      if (!isArray(value)) continue;
      for (const { length, cells } of rowsOf(value) ?? [value]) {
        const widths = cells.map((cell) => (typeof cell === "string" ? cell.length : 0));
        const widest = Math.max(
          this.cellWidths.get(length) ?? 2,
          `${length}`.length - 1,
          ...widths,
        );
        this.cellWidths.set(length, Math.min(WIDEST_CELL, widest));
      }
    }
    this.pane.style.setProperty("--name", `${this.nameWidth}`);
  }

  private drawList(variables: NamedValue[]): HTMLElement {
    if (!variables.length)
      return make("p", "note", byId("pictures").hidden ? "Aucune variable pour l'instant." : "");
    const drawItem = (named: NamedValue) => {
      const { name, passing, value, gone, within } = named;
      const term = make("dt", "", name);
      if (passing) term.append(" ", make("span", `passing ${passing}`, PASSING[passing]));
      if (within) term.append(" ", make("span", "passing", `dans ${within[1]}`));
      const marks = { ...named, own: within ? [within[0]] : [] };
      const drawing = make("dd", within ? "within" : "", drawValue(value, marks));
      if (gone !== null) drawing.append(make("s", "box gone", gone));
      const length = isArray(value) ? (rowsOf(value)?.[0] ?? value).length : 0;
      drawing.style.setProperty("--cell", `${this.cellWidths.get(length) ?? 2}`);
      return make("div", isWide(named) ? "wide" : "", term, drawing);
    };
    const narrow = variables.filter((named) => !isWide(named));
    return make("dl", "", ...[...narrow, ...variables.filter(isWide)].map(drawItem));
  }

  /** Makes the type smaller, if that brings the innermost frame into view whole. */
  private fit(current: HTMLElement): void {
    const { pane } = this;
    const setZoom = (zoom: number) => pane.style.setProperty("--zoom", `${(this.zoom = zoom)}`);
    const isTooWide = () => pane.scrollWidth > pane.clientWidth;
    const isTooTall = () => current.offsetHeight + PADDING > pane.clientHeight;
    setZoom(this.zoom);
    const isHopeless = current.offsetHeight > 3 * pane.clientHeight && !isTooWide();
    if (!pane.clientHeight || isHopeless || !byId("pictures").hidden) return;
    // A long array can be scrolled through; a grid or a tree is only understood whole.
    const [before, hasGrid] = [this.zoom, current.querySelector(".grid, .tree") !== null];
    while (isTooWide() || isTooTall()) {
      const size = parseFloat(getComputedStyle(pane).fontSize) * ZOOM_STEP;
      if (size < (hasGrid ? SMALLEST_IN_GRID : SMALLEST))
        return setZoom(hasGrid ? this.zoom : before);
      setZoom(this.zoom * ZOOM_STEP);
    }
  }
}
