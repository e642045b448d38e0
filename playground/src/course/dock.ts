// Unfolds the player under a block, in the text of its chapter.
import { button, focus, make, typeset } from "../views/dom";
import { fold, unfoldIn } from "../views/stage";
import type { Address } from "../work/address";
import type { Entry } from "../work/workspace";
import type { Services } from "./services";

export interface Watched {
  entry: Entry;
  address: Address;
  /** What to look for. */
  advice?: string;
  hidesTotal?: boolean;
  /** Whether the player takes the place of the block, which would show the same program. */
  replacesBlock?: boolean;
}

export function watchUnder(block: HTMLElement, { workshop }: Services, watched: Watched): void {
  const { entry, address, advice = "", hidesTotal = false, replacesBlock = false } = watched;
  const opener = document.activeElement;
  const close = () => {
    fold();
    if (opener instanceof HTMLElement) opener.focus();
  };
  const enlarge = button("Agrandir", () => workshop.enlarge());
  enlarge.title = "Ouvrir dans l'atelier";
  const bar = make(
    "div",
    "tools",
    make("p", "", typeset(advice)),
    enlarge,
    button("Replier", close),
  );
  const dock = make("div", "dock", bar);
  dock.addEventListener("keydown", ({ key, defaultPrevented, target }) => {
    const isTyping = (target as Element).closest("input:not([type=range]), [contenteditable=true]");
    if (key === "Escape" && !defaultPrevented && !isTyping) close();
  });
  block.after(dock);
  unfoldIn(dock, () => {
    dock.remove();
    block.hidden = false;
    workshop.rest();
    block.dispatchEvent(new Event("folded", { bubbles: true }));
  });
  block.hidden = replacesBlock;
  focus(enlarge);
  workshop.watchInPlace(entry, { step: "0", ...address }, hidesTotal);
  const { top, height } = dock.getBoundingClientRect();
  scrollBy(0, top - Math.max(0, (innerHeight - height) / 2));
}
