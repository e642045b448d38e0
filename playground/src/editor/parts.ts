// The elements of an editor that lies in a text or in a form.
import { byId, make } from "../views/dom";
import type { EditorParts } from "./editor";

/** Fills `place` with them. */
export function partsIn(place: HTMLElement): EditorParts {
  const signs = byId("signs").cloneNode(true) as HTMLElement;
  for (const named of [signs, signs.querySelector("#undo")]) named?.removeAttribute("id");
  const parts = { text: make("div", "editor"), signs, strip: make("div", "problems") };
  parts.strip.setAttribute("role", "status");
  place.replaceChildren(parts.text, make("div", "helpers", parts.strip, signs));
  return parts;
}
