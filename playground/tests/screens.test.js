// Every figure and every dialog, on the screens that a class has.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { PHONE, PROJECTOR, WORKSHOP, figure, inBrowsers } from "./support.js";

const FIGURES = readFileSync(figure("sommaire.txt"), "utf8").trim().split("\n");
const FRAMES = [
  { width: 600, height: 400 },
  { width: 900, height: 600 },
  { width: 640, height: 300 },
];

/** Runs in the page, and says what is wrong with what it shows. */
function inspect() {
  const root = document.querySelector("dialog[open]") ?? document.body;
  const shown = (selector) =>
    [...root.querySelectorAll(selector)].filter((it) =>
      it.checkVisibility({ visibilityProperty: true }),
    );
  const name = (element) => element.id || element.textContent.slice(0, 80);

  /** What a scrolling pane hides can be reached; what any other box cuts cannot. */
  function isClipped(control) {
    const box = control.getBoundingClientRect();
    const axes = [
      ["overflowX", "left", "right", innerWidth],
      ["overflowY", "top", "bottom", innerHeight],
    ];
    return axes.some(([overflow, start, end, screen]) => {
      const leaves = (from, to) => box[start] < from - 1 || box[end] > to + 1;
      for (let outer = control.parentElement; outer; outer = outer.parentElement) {
        const style = getComputedStyle(outer)[overflow];
        if (style === "auto" || style === "scroll") return false;
        const bounds = outer.getBoundingClientRect();
        const cuts = style !== "visible" || outer.matches("section, .heading");
        if (cuts && leaves(bounds[start], bounds[end])) return true;
      }
      return leaves(0, screen);
    });
  }

  function isCovered(control) {
    if (control.closest(".pane, .body, .cm-scroller, #problems")) return false;
    const { x, y, width, height } = control.getBoundingClientRect();
    return !control.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  }

  const isSqueezed = (control) =>
    control.matches("button:not(.link)") && control.scrollWidth > control.clientWidth + 1;

  const isTiny = (label) =>
    parseFloat(getComputedStyle(label).fontSize) * label.getScreenCTM().a < 9;

  const controls = shown("button, input, select, nav a");
  const errors =
    "#problems.error, .message.error, .verdict.failed, .bad, #notice.shown, #export-status";
  return [
    ...shown(errors).flatMap(({ textContent }) => (textContent ? `error: ${textContent}` : [])),
    ...controls.filter((it) => isClipped(it) || isSqueezed(it)).map((it) => `clipped: ${name(it)}`),
    ...controls.filter(isCovered).map((it) => `covered: ${name(it)}`),
    ...shown("svg[role=img]").flatMap((drawing) =>
      [...drawing.querySelectorAll("text")].some(isTiny) ? `tiny: ${drawing.ariaLabel}` : [],
    ),
    ...shown(".pane, #editor").flatMap((it) =>
      it.clientHeight < 24 ? `no room: ${name(it)}` : [],
    ),
  ];
}

/** Gathers what is wrong on each screen, so that one run names it all. */
class Tour {
  faults = new Set();

  constructor(user, screens) {
    Object.assign(this, { user, screens });
  }

  async look(place, ...drawn) {
    const { page } = this.user;
    for (const screen of this.screens) {
      await page.setViewport(screen);
      // A chart is drawn again in the frame after the one that resized it.
      await page.evaluate(async () => {
        await new Promise(requestAnimationFrame);
        await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
      });
      await this.user.settle();
      for (const selector of drawn) await page.waitForSelector(selector, { visible: true });
      for (const fault of await page.evaluate(inspect)) {
        this.faults.add(`${place}, ${screen.width}×${screen.height}: ${fault}`);
      }
    }
  }

  async figure(name) {
    const { user } = this;
    await user.page.evaluate((hash) => (location.hash = hash), `#file=${name}`);
    await user.until("#title", new RegExp(`^${name}$`));
    await this.look(name);
    const isExercise = name.startsWith("exercices/");
    // A student is not shown an exercise's model, but the text that it starts from.
    const source = isExercise ? await user.code() : readFileSync(figure(name), "utf8");
    if (/^\s*Lire /m.test(source)) assert.ok(await user.sees("#input"), name);
    if (isExercise) return;
    await user.click("#watch");
    await user.goToStep(12);
    await user.click("[aria-controls=variables]");
    await this.look(`${name}, watched`);
    await user.click("[aria-controls=flowchart]");
    await this.look(`${name}, flowchart`, "#flowchart svg");
  }

  async dialogs() {
    const { user } = this;
    const seen = new Set();
    const show = async (action, ...drawn) => {
      await action();
      const id = await user.page.$eval("dialog[open]", ({ id }) => id);
      await this.look(id, ...drawn);
      seen.add(id);
      await user.press("Escape");
    };
    await show(() => user.click("#open-programs"));
    await show(() => user.click("#open-file-menu"));
    await show(() => user.choose("#share"));
    await show(() => user.choose("#export"), "#export-result pre");
    await show(
      () => user.choose("#export").then(() => user.click("#to-svg")),
      "#export-result svg",
    );
    await show(() => user.click("#open-curves"), "#curves svg[role=img]");
    await show(() => user.click("#open-manual"));
    await show(() => user.choose("#publish"));
    await show(() => user.page.$eval("#open-handing", (button) => button.click()));
    await user.click("#repl-tab");
    await this.look("REPL");
    await user.fill("#input", "6\n");
    await user.click("#watch");
    await show(() => user.click("#counter"));
    await show(() => user.click("#open-views"));
    const all = await user.page.$$eval("dialog", (all) => all.map(({ id }) => id));
    assert.deepEqual([...seen].sort(), all.sort());
  }
}

inBrowsers(
  (it) => {
    it("shows every figure whole, on a phone and on a projector", async (open) => {
      const tour = new Tour(await open(WORKSHOP), [PHONE, PROJECTOR]);
      for (const name of FIGURES) await tour.figure(name);
      assert.deepEqual([...tour.faults], []);
    });

    it("shows every dialog, tab and banner whole, in a small frame too", async (open) => {
      const user = await open(WORKSHOP);
      const tour = new Tour(user, [PHONE, ...FRAMES, PROJECTOR]);
      for (const name of ["monnaie/sac_a_dos_grille.algo", "monnaie/recursif.algo"])
        await tour.figure(name);
      await user.click("#edit");
      await user.paste(`${readFileSync(figure("monnaie/table.algo"), "utf8")}\n`);
      await user.reload();
      await tour.look("an edited figure", "#banner");
      await tour.dialogs();
      assert.deepEqual([...tour.faults], []);
    });
  },
  ["chromium"],
);
