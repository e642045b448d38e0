// A comparison: its curves, what they suggest, and its table.
import type { Curves } from "../core/protocol";
import { classOf, drawChart } from "./chart";
import { make, typeset } from "./dom";

export function drawComparison({ curves, findings, heading, rows }: Curves): HTMLElement[] {
  const remarks = findings.flatMap(([title, lines]) => [
    make("p", "", typeset(title)),
    make("ul", "", ...lines.map((line) => make("li", "", typeset(line)))),
  ]);
  const row = (tag: "th" | "td", cells: string[]) =>
    make("tr", "", ...cells.map((cell) => make(tag, "", cell)));
  const body = make("tbody", "", ...rows.map((cells) => row("td", cells)));
  const table = make("table", "", make("thead", "", row("th", heading)), body);
  const details = make("details", "", make("summary", "", "Le tableau"), table);
  // Where nothing has finished, only the table says why.
  details.open = curves.some(({ points }) => !points.length);
  const hasPoints = curves.some(({ points }) => points.length);
  return [...(hasPoints ? [figure(curves)] : []), ...remarks, details];
}

function figure(curves: Curves["curves"]): HTMLElement {
  const [scale, frame] = [make("input", ""), make("div", "")];
  const draw = () => frame.replaceChildren(drawChart(curves, scale.checked));
  Object.assign(scale, { type: "checkbox", id: "curves-scale" }).addEventListener("change", draw);
  draw();
  // A phone may be turned, and the labels must keep their size.
  let width = 0;
  new ResizeObserver(() => {
    if (frame.clientWidth && frame.clientWidth !== width) requestAnimationFrame(draw);
    width = frame.clientWidth;
  }).observe(frame);
  const names = curves.map((curve) => make("span", classOf(curve), curve.name));
  const choice = make("label", "", scale, "échelle logarithmique");
  return make("figure", "", frame, make("figcaption", "", ...names, choice));
}
