// The keyboard alone, and an accessibility checker.
import assert from "node:assert/strict";
import axe from "axe-core";
import { PHONE, PROJECTOR, WORKSHOP, inBrowsers } from "./support.js";

async function faults({ page }) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ preload: false }));
  const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
  return serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}

/** Presses Tab until that element has the focus. */
async function tabTo(user, id) {
  for (let presses = 0; presses < 40 && !(await user.focused()).includes(id); presses++) {
    await user.press("Tab");
  }
  assert.match(await user.focused(), new RegExp(id));
}

inBrowsers((it) => {
  it("can be used by the keyboard alone", async (open) => {
    const user = await open(WORKSHOP);
    const welcome = await user.code();
    await tabTo(user, "repl-tab");
    assert.equal(await user.code(), welcome);
    await user.press("Shift+Tab", "Shift+Tab", "Control+a");
    await user.type("Lire n\nÉcrire n + 1");
    await user.press("Escape", "Tab");
    assert.doesNotMatch(await user.focused(), /cm-content/);
    await user.press("Control+Enter");
    await user.type("41\n");
    assert.equal(await user.text("#output .output"), "42\n");
    await user.press("Control+Shift+Enter");
    await user.press("ArrowRight");
    assert.equal(await user.counter(), "pas 1 / 2");
    await user.press(" ");
    await user.until("#counter", /pas 2 \/ 2/);

    const other = await open(WORKSHOP);
    await tabTo(other, "open-programs");
    await other.press("Enter");
    await other.press(...Array(14).fill("Tab"), "Enter");
    assert.equal(await other.text("#title"), "monnaie/table.algo");
    await tabTo(other, "input");
    await other.press("ArrowDown", "Enter");
    assert.match(await other.text(".verdict"), /terminé/);
  });
});

inBrowsers(
  (it) => {
    for (const [value, viewport] of [
      ["light", PROJECTOR],
      ["dark", PROJECTOR],
      ["light", PHONE],
    ]) {
      it(`has nothing serious for a checker, ${value}, ${viewport.width} wide`, async (open) => {
        const prepare = (page) =>
          page.emulateMediaFeatures([{ name: "prefers-color-scheme", value }]);
        const hash = "#file=monnaie/recursif.algo&input=8&step=end";
        const user = await open(WORKSHOP, { hash, prepare, viewport });
        const tasks = [
          () => user.settle(),
          () => user.goToStep(20),
          () => user.click("[aria-controls=trace]"),
          () => user.click("[aria-controls=flowchart]"),
          () => user.click("#edit"),
          () => user.click("#open-file-menu").then(() => user.click("#export")),
          () => user.click("#to-svg"),
          () => user.press("Escape").then(() => user.click("#open-curves")),
          () => user.press("Escape").then(() => user.click("#suggest")),
          () => user.paste("Si a Alors").then(() => user.until("#problems", /Ligne 1/)),
          () => user.click("#repl-tab").then(() => user.type("1 / 0\nLire x\n")),
          () => user.click("#open-programs"),
          () => user.press("Escape").then(() => user.click("#open-file-menu")),
          () => user.click("#share"),
          () => user.press("Escape").then(() => user.click("#open-manual")),
          () => user.click("a[href='#langage']"),
        ];
        for (const task of tasks) {
          await task();
          assert.deepEqual(await faults(user), [], `${task}`);
        }
      });
    }
  },
  ["chromium"],
);
