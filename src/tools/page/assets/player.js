// The controls: they choose a run of a source and a position in it, and hand its state to the views.
/* global Timeline, byId */
/* exported Player */
"use strict";

class Player {
  input = /** @type {HTMLSelectElement} */ (byId("input"));
  speed = /** @type {HTMLSelectElement} */ (byId("speed"));
  slider = /** @type {HTMLInputElement} */ (byId("slider"));
  /** @type {Timeline | null} */
  timeline = null;
  position = 0;
  /** 0 when paused. */
  timer = 0;

  /** @param {RunSource} source @param {Views} views */
  constructor(source, views) {
    this.source = source;
    this.views = views;
    this.input.append(...source.labels.map((label) => new Option(label)));
    this.input.selectedIndex = source.first;
    byId("input-field").hidden = source.labels.length < 2;
    byId("fixed-input").hidden = source.labels.length >= 2;

    /** @type {[button: string, key: string, action: () => void][]} */
    this.commands = [
      ["first", "Home", () => this.seek(0)],
      ["back", "ArrowLeft", () => this.seek(this.position - 1)],
      ["play", " ", () => (this.timer ? this.pause() : this.play())],
      ["forward", "ArrowRight", () => this.seek(this.position + 1)],
      ["last", "End", () => this.seek(Infinity)],
    ];
    for (const [button, , action] of this.commands) byId(button).addEventListener("click", action);
    this.input.addEventListener("change", () => this.open());
    this.slider.addEventListener("input", () => this.seek(this.slider.valueAsNumber));
    document.addEventListener("keydown", (event) => this.onKey(event));
    // Not the window's `resize`, which a phone sends as it scrolls: that would pull the panes back.
    new ResizeObserver(() => this.show(this.position)).observe(byId("output-panel"));
  }

  /** Opens the run that the input field shows. */
  async open() {
    this.pause();
    const index = this.input.selectedIndex;
    const run = await this.source.load(index);
    // A slow source may answer after another input was chosen.
    if (index !== this.input.selectedIndex) return;
    this.timeline = new Timeline(run);
    this.slider.max = `${this.timeline.last}`;
    // As wide as it will ever be, or the slider would move as the number grows.
    byId("counter").style.minWidth = `${`pas ${run.steps} / ${run.steps}`.length + 0.2}ch`;
    byId("controls").hidden = false;
    this.views.open(this.timeline);
    this.seek(0);
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const { key, target } = event;
    const command = this.commands.find(([, itsKey]) => itsKey === key);
    if (!command || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    // What has the focus keeps the keys that it has a use for.
    if (target instanceof HTMLSelectElement) return;
    if (key === " " ? target instanceof HTMLButtonElement : target === this.slider) return;
    if (key.startsWith("Arrow") && target instanceof Element && target.matches(".pane") && target.scrollWidth > target.clientWidth) return;
    event.preventDefault();
    if (key !== " " || !event.repeat) command[2]();
  }

  /** @param {number} position */
  seek(position) {
    this.pause();
    this.show(position);
  }

  play() {
    const last = this.timeline?.last;
    if (!last) return;
    const advance = () => {
      this.setTimer(setTimeout(advance, Number(this.speed.value)));
      this.show(this.position === last ? 0 : this.position + 1);
      if (this.position === last) this.pause();
    };
    advance();
  }

  pause() {
    clearTimeout(this.timer);
    this.setTimer(0);
  }

  /** @param {number} timer */
  setTimer(timer) {
    this.timer = timer;
    byId("play").classList.toggle("playing", timer !== 0);
    byId("play").ariaLabel = timer ? "Pause" : "Lecture";
    // A screen reader could not keep up with a run that plays.
    byId("sentence").ariaLive = timer ? "off" : "polite";
  }

  /** @param {number} position */
  show(position) {
    if (!this.timeline) return;
    const { last, run } = this.timeline;
    this.position = Math.max(0, Math.min(position, last));
    const state = this.timeline.stateAt(this.position);
    byId("counter").textContent = `pas ${state.step} / ${run.steps}`;
    this.slider.value = `${this.position}`;
    this.slider.ariaValueText = `pas ${state.step} sur ${run.steps}`;
    // A `disabled` button would lose the focus.
    for (const id of ["first", "back"]) byId(id).ariaDisabled = `${this.position === 0}`;
    for (const id of ["forward", "last"]) byId(id).ariaDisabled = `${state.isLast}`;
    byId("play").ariaDisabled = `${last === 0}`;
    this.views.draw(state);
  }
}
