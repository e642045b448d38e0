// A picture that the core has laid out.
import type { Drawing, Picture } from "../core/protocol";
import { download } from "../work/download";
import { button, make, shape } from "./dom";
import { choose } from "./question";

/** In pixels. Rather than have a smaller type, a picture scrolls. */
const SMALLEST_TYPE = 9.2;
/** How far a picture with no text may shrink. */
const SMALLEST_SCALE = 0.3;

/** What stands for a line of the program has it as `data-line`. */
export function picture({ width, height, font, title, elements }: Drawing): SVGElement {
  const viewBox = `0 0 ${width} ${height}`;
  const svg = shape("svg", { width, height, viewBox, class: "picture", role: "img" });
  svg.setAttribute("aria-label", title);
  const least = elements.some(({ text }) => text) ? SMALLEST_TYPE / font : SMALLEST_SCALE;
  const sizes = { width, height, font, least };
  for (const [name, size] of Object.entries(sizes)) svg.style.setProperty(`--${name}`, `${size}`);
  for (const { tag, attributes, paints, text, line, choice } of elements) {
    const [fill, stroke] = paints;
    const element = shape(tag, { ...Object.fromEntries(attributes), fill, stroke }, text);
    if (line) element.dataset.line = `${line}`;
    if (choice) element.dataset.choice = choice;
    svg.append(element);
  }
  return svg;
}

/** A view or a drawing, with its name and a way to save it. */
export function drawPicture({ name, drawing }: Picture): HTMLElement {
  const svg = picture(drawing);
  svg.addEventListener("click", ({ target }) => {
    const { choice } = (target as SVGElement).dataset;
    if (choice) choose(svg, choice);
  });
  const icon = shape("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" });
  icon.append(shape("path", { d: "M12 4v11M7 11l5 5 5-5M5 20h14" }));
  const save = button(icon, () => download(`${name}.svg`, fileOf(drawing)), "link");
  save.title = save.ariaLabel = `Enregistrer l'image « ${name} », en SVG`;
  const figure = make("figure", "view", make("figcaption", "", make("b", "", name), save), svg);
  figure.style.setProperty("--width", `${drawing.width / drawing.font}`);
  return figure;
}

/** The picture on white paper, whatever the theme. */
function fileOf(drawing: Drawing): string {
  const { width, height, title } = drawing;
  const onPaper = (paint: string) => /#\w+/.exec(paint)?.[0] ?? paint;
  const file = shape("svg", { width, height, viewBox: `0 0 ${width} ${height}` });
  file.append(shape("title", {}, title), shape("rect", { width, height, fill: "#fff" }));
  for (const { tag, attributes, paints, text } of drawing.elements) {
    const [fill = "", stroke = ""] = paints.map(onPaper);
    file.append(shape(tag, { ...Object.fromEntries(attributes), fill, stroke }, text));
  }
  return new XMLSerializer().serializeToString(file);
}
