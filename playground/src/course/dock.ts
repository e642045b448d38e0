// Unfolds the player under a block, in the text of its chapter.
import { button, byId, focus, make, shape } from "../views/dom";
import { fold, unfoldIn } from "../views/stage";
import type { Address } from "../work/address";
import type { Entry } from "../work/workspace";
import { type Services, announceChange } from "./services";

export interface Watched {
  entry: Entry;
  address: Address;
  hidesTotal?: boolean;
  /** Whether it takes the place of a block that shows the same program. If not, that is fixed. */
  replacesBlock?: boolean;
}

export function watchUnder(block: HTMLElement, { workshop }: Services, watched: Watched): void {
  const { entry, address, hidesTotal = false, replacesBlock = false } = watched;
  const opener = document.activeElement;
  const close = () => {
    fold();
    if (opener instanceof HTMLElement) focus(opener);
  };
  const enlarge = button(shape("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }), () =>
    workshop.enlarge(),
  );
  enlarge.firstElementChild?.append(
    shape("path", { d: "M14 4h6v6M20 4l-7 7M10 20H4v-6M4 20l7-7" }),
  );
  enlarge.title = enlarge.ariaLabel = "Ouvrir dans l'atelier";
  const [bar, dock] = [
    make("div", "tools", button("Replier", close), enlarge),
    make("div", replacesBlock ? "dock" : "dock fixed"),
  ];
  byId("actions").before(bar);
  dock.addEventListener("keydown", ({ key, defaultPrevented, target }) => {
    const isTyping = (target as Element).closest("input:not([type=range]), [contenteditable=true]");
    if (key === "Escape" && !defaultPrevented && !isTyping) close();
  });
  block.after(dock);
  unfoldIn(dock, () => {
    const { top } = dock.getBoundingClientRect();
    bar.remove();
    dock.remove();
    block.hidden = false;
    // The reader comes back to the block, and not to what follows it.
    if (Math.abs(top) < innerHeight)
      scrollBy(0, block.getBoundingClientRect().bottom - 0.8 * innerHeight);
    workshop.rest();
    announceChange(block);
  });
  block.hidden = replacesBlock;
  workshop.watchInPlace(entry, { step: "0", ...address }, hidesTotal);
  const { top, height } = dock.getBoundingClientRect();
  scrollBy(0, top - Math.max(0, (innerHeight - height) / 2));
}
