// The views and the drawing of a scene. What has moved since the last one slides to its place.
import type { Picture } from "../core/protocol";
import { byId, reveal } from "./dom";
import { drawPicture } from "./drawing";

type Place = [x: number, y: number];

/** More moves at once could not be followed, and would slow the step down. */
const MOST_MOVES = 80;
const SLIDE = { duration: 260, easing: "ease-in-out" };
const CALM = matchMedia("(prefers-reduced-motion: reduce)");

export class Pictures {
  private readonly pane = byId("pictures");
  /** Where each thing that can move was last seen. */
  private places = new Map<string, Place>();

  reset(): void {
    this.places.clear();
  }

  draw(pictures: Picture[]): void {
    const { pane, places: before } = this;
    const focused = [...pane.querySelectorAll("button")].findIndex((it) => it.matches(":focus"));
    const figures = pictures.map(drawPicture);
    pane.replaceChildren(...figures);
    pane.hidden = !pictures.length;
    pane.querySelectorAll("button")[focused]?.focus({ preventScroll: true });

    this.places = new Map();
    const moves: [Element | undefined, Place][] = [];
    pictures.forEach(({ name, drawing }, rank) => {
      const shapes = figures[rank]?.lastElementChild?.children;
      drawing.elements.forEach(({ motion }, at) => {
        if (!motion) return;
        const [key, [x, y]] = [`${name} ${motion[0]}`, motion[1]];
        const [fromX, fromY] = before.get(key) ?? [x, y];
        this.places.set(key, [x, y]);
        if (fromX !== x || fromY !== y) moves.push([shapes?.[at], [fromX - x, fromY - y]]);
      });
    });
    const lit =
      pane.querySelector('[stroke*="Edge"], [fill*="Edge"]') ??
      pane.querySelector('[stroke*="Accent"][stroke-width]');
    if (lit) reveal(pane, lit, 0.1);
    if (CALM.matches || moves.length > MOST_MOVES) return;
    for (const [element, [x, y]] of moves) {
      element?.animate({ transform: [`translate(${x}px, ${y}px)`, "none"] }, SLIDE);
    }
  }
}
