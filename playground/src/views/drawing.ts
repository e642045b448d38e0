// A picture that the core has laid out.
import type { Drawing } from "../core/protocol";
import { shape } from "./dom";

/** What stands for a line of the program has it as `data-line`. */
export function picture({ width, height, title, elements }: Drawing): SVGElement {
  const viewBox = `0 0 ${width} ${height}`;
  const svg = shape("svg", { width, viewBox, class: "picture", role: "img", "aria-label": title });
  svg.style.setProperty("--width", `${width}`);
  for (const { tag, attributes, text, line } of elements) {
    svg.append(shape(tag, { ...Object.fromEntries(attributes), "data-line": line ?? "" }, text));
  }
  return svg;
}
