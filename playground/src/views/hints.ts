// An exercise's hints, one more at each request.
import { button, focus, make, reveal, typeset } from "./dom";

/** `shown` have been read already. `onMore` hears how many have been since. */
export function drawHints(
  hints: string[],
  shown: number,
  onMore: (shown: number) => void,
): HTMLElement {
  const element = make("div", "hints");
  const draw = () => {
    const read = hints.slice(0, shown).map((hint) => make("p", "banner", typeset(hint)));
    const more = button(shown ? "Un autre conseil" : "Un conseil ?", next, "link");
    element.replaceChildren(...read, ...(shown < hints.length ? [more] : []));
    return read.at(-1);
  };
  function next(): void {
    onMore(++shown);
    const latest = draw();
    if (latest) focus(Object.assign(latest, { tabIndex: -1 }));
    const pane = element.closest<HTMLElement>(".pane");
    if (pane && latest) reveal(pane, latest);
  }
  draw();
  return element;
}
