// Steps against the input, as an SVG drawing.
import type { Curve } from "../core/protocol";
import { byId, grouped, shape } from "./dom";

const MARGIN = { left: 68, right: 18, top: 10, bottom: 24 };
/** With more, the points are only joined. */
const MOST_DOTS = 60;

/** About that many round numbers, from `low` or below to `high` or above. */
function ticks(low: number, high: number, count: number): number[] {
  const rough = Math.max(1, (high - low) / count);
  const unit = 10 ** Math.floor(Math.log10(rough));
  const step = unit * ([1, 2, 5].find((factor) => factor * unit >= rough) ?? 10);
  const first = Math.floor(low / step);
  const length = Math.max(2, Math.ceil(high / step) - first + 1);
  return Array.from({ length }, (_, rank) => (first + rank) * step);
}

/** Places the first tick at `from`, and the last at `to`. */
function axis(marks: number[], from: number, to: number): (value: number) => number {
  const [low, high] = [Math.min(...marks), Math.max(...marks)];
  return (value) => from + ((value - low) / (high - low)) * (to - from);
}

export const classOf = ({ colour, dashes }: Pick<Curve, "colour" | "dashes">): string =>
  `curve-${colour} dashes-${dashes}`;

export function drawChart(curves: Curve[], isLogarithmic: boolean): SVGElement {
  // At its real size, so that its labels can be read on a phone.
  const width = Math.max(260, byId("curves-result").clientWidth);
  const height = Math.min(0.7 * width, Math.max(160, 0.4 * innerHeight));
  const level = (steps: number) => (isLogarithmic ? Math.log10(Math.max(1, steps)) : steps);
  const all = curves.flatMap(({ points }) => points);
  const inputs = all.map(([input]) => input);
  const across = ticks(Math.min(...inputs), Math.max(...inputs), width / 100);
  const up = ticks(0, Math.max(...all.map(([, steps]) => level(steps))), 5);
  const [right, bottom] = [width - MARGIN.right, height - MARGIN.bottom];
  const [x, y] = [axis(across, MARGIN.left, right), axis(up, bottom, MARGIN.top)];

  const label = "Courbes du nombre de pas selon l'entrée. Le tableau donne les mêmes valeurs.";
  const chart = shape("svg", {
    viewBox: `0 0 ${width} ${height}`,
    role: "img",
    "aria-label": label,
  });
  for (const mark of up) {
    const steps = grouped(isLogarithmic ? 10 ** mark : mark);
    chart.append(
      shape("line", { x1: MARGIN.left, x2: right, y1: y(mark), y2: y(mark) }),
      shape("text", { x: MARGIN.left - 5, y: y(mark) + 4, "text-anchor": "end" }, steps),
    );
  }
  for (const mark of across) {
    chart.append(
      shape("text", { x: x(mark), y: height - 6, "text-anchor": "middle" }, grouped(mark)),
    );
  }
  const place = ([input, steps]: [number, number]) => ({ cx: x(input), cy: y(level(steps)) });
  curves.forEach(({ points, ...style }) => {
    const [curve, places] = [shape("g", { class: classOf(style) }), points.map(place)];
    const dots =
      places.length > MOST_DOTS ? [] : places.map((at) => shape("circle", { ...at, r: 3 }));
    curve.append(
      shape("polyline", { points: places.map(({ cx, cy }) => `${cx},${cy}`).join(" ") }),
      ...dots,
    );
    chart.append(curve);
  });
  return chart;
}
