// Draws a state: the source, the call tree, the output and the ending.
/* global byId, describe, drawVariables, make, reveal */
/* exported Views */
"use strict";

/** Deeper than this, a number takes the place of more indentation. */
const DEEPEST_INDENT = 12;
/** The characters of output that are drawn, from its end. */
const DRAWN_OUTPUT = 40000;

class SourceView {
  pane = byId("source-pane");
  lines = [...byId("source").querySelectorAll("li")];
  /** @type {HTMLElement[]} */
  marked = [];

  constructor() {
    for (const line of this.lines) line.style.setProperty("--indent", `${line.textContent.replaceAll("\t", "    ").search(/\S|$/)}`);
  }

  /** @param {State} state */
  draw({ frames, next }) {
    for (const line of this.marked) {
      line.classList.remove("waiting");
      line.ariaCurrent = null;
    }
    const current = this.lines[frames[frames.length - 1].line - 1];
    const waiting = [...new Set(frames.slice(0, -1).map((frame) => frame.line))].flatMap((line) => this.lines[line - 1] ?? []);
    for (const line of waiting) line.classList.add("waiting");
    if (current) current.ariaCurrent = "step";
    this.marked = waiting.concat(current ?? []);
    // Before the first step, show where the run will start rather than a heading of directives.
    if (!current) this.pane.scrollTop = this.pane.scrollHeight;
    const shown = current ?? this.lines[(next?.line ?? 1) - 1];
    if (shown) reveal(this.pane, shown, 0.15);
  }
}

/** Only the rows in view exist, so thousands of calls cost no more than twenty. */
class CallsView {
  pane = byId("calls-pane");
  list = byId("calls");
  /** @type {Call[]} */
  calls = [];
  /** @type {Call | null} */
  current = null;

  constructor() {
    this.pane.addEventListener("scroll", () => this.drawRows());
  }

  /** The style sheet gives each row 1.4rem. */
  get rowHeight() {
    return 1.4 * parseFloat(getComputedStyle(document.documentElement).fontSize);
  }

  /** @param {State} state */
  draw({ calls, frames, returned }) {
    const { pane, rowHeight } = this;
    this.calls = calls;
    this.current = returned ?? frames[frames.length - 1].call;
    const repeats = calls.filter((call) => call.times > 1).length;
    byId("calls-count").textContent = `${calls.length}${repeats ? `, dont ${repeats} répété${repeats > 1 ? "s" : ""}` : ""}`;
    this.list.style.height = `${(calls.length + 0.3) * rowHeight}px`;
    this.list.style.paddingTop = "0";
    if (this.current) {
      const top = this.current.index * rowHeight;
      pane.scrollTop = Math.min(top - rowHeight, Math.max(pane.scrollTop, top + 2 * rowHeight - pane.clientHeight));
    }
    this.drawRows();
  }

  drawRows() {
    const { pane, rowHeight } = this;
    const start = Math.max(0, Math.floor(pane.scrollTop / rowHeight) - 20);
    const shown = this.calls.slice(start, start + Math.ceil(pane.clientHeight / rowHeight) + 40);
    this.list.style.paddingTop = `${start * rowHeight}px`;
    this.list.replaceChildren(...shown.map((call) => this.drawRow(call)));
  }

  /** @param {Call} call */
  drawRow(call) {
    const { label, depth, open, result, times } = call;
    const row = make("li", `${open ? "open" : ""}${times > 1 ? " repeated" : ""}`, make("span", "label", label));
    row.title = result === null ? label : `${label} → ${result}`;
    row.ariaLevel = `${depth + 1}`;
    row.style.setProperty("--depth", `${Math.min(depth, DEEPEST_INDENT)}`);
    if (depth > DEEPEST_INDENT) row.prepend(make("span", "index", `(${depth + 1})`));
    if (result !== null) row.append(make("span", "result", `→ ${result}`));
    if (times > 1) row.append(make("span", "times", `${times}e fois`));
    if (call === this.current) row.ariaCurrent = "step";
    return row;
  }
}

/** @param {State} state */
function drawOutput({ output, effects }) {
  const fresh = output.length - effects.filter((effect) => effect.kind === "output").length;
  let start = fresh;
  for (let size = 0; start > 0 && size < DRAWN_OUTPUT; ) size += output[--start].length;
  const pane = byId("output");
  pane.replaceChildren(output.slice(start, fresh).join(""), make("mark", "", output.slice(fresh).join("")));
  if (start) pane.prepend(make("span", "comment", "… le début n'est plus montré\n"));
  pane.scrollTop = pane.scrollHeight;
}

class Views {
  source = new SourceView();
  calls = new CallsView();

  /** Sets what holds for a whole run, so that no panel moves while it plays. @param {Timeline} timeline */
  open(timeline) {
    const { run, hasCalls } = timeline;
    document.body.classList.add("live");
    document.body.classList.toggle("has-calls", hasCalls);
    byId("variables-panel").hidden = false;
    byId("calls-panel").hidden = !hasCalls;
    byId("ending").textContent = run.ending.trimEnd();
    byId("ending-panel").dataset.status = run.status;
    byId("cut").hidden = !run.cut;
    byId("cut").textContent = run.cut
      ? `Cette exécution est trop longue pour la page : elle est coupée après le pas ${timeline.stateAt(timeline.last).step}. La dernière position dit comment elle finit.`
      : "";
  }

  /** @param {State} state */
  draw(state) {
    // The ending takes room from the source, so it goes first.
    byId("ending-panel").hidden = !state.isLast;
    byId("sentence").replaceChildren(...describe(state));
    this.source.draw(state);
    this.calls.draw(state);
    drawVariables(state);
    drawOutput(state);
  }
}
