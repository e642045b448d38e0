// Views, drawings and choices, and what the player keeps in view.
import assert from "node:assert/strict";
import { PHONE, WORKSHOP, algo, figure, inBrowsers, pageOf, write } from "./support.js";

const SWAP = "//@ vue : t = barres\nt ← [2, 1, 3]\nÉchanger(t[1], t[2])\nÉcrire t";

const told = (user, pane = "#pictures") =>
  user.frame.$$eval(`${pane} .picture`, (all) => all.map((one) => one.getAttribute("aria-label")));

/** Makes the page note each slide that it starts. */
const noteSlides = (user) =>
  user.frame.evaluate(() => {
    window.slides = [];
    SVGElement.prototype.animate = ({ transform }) => window.slides.push(transform[0]);
  });

inBrowsers((it, browser) => {
  it("slides two swapped bars, and saves the picture that the command saves", async (open) => {
    const user = await open(pageOf(SWAP), { hash: "#step=1" });
    await noteSlides(user);
    await user.click("#forward");
    assert.deepEqual(await told(user), ["t, en barres : 1 ; 2 ; 3."]);
    const slides = new Set(await user.frame.evaluate(() => window.slides));
    assert.deepEqual(slides, new Set(["translate(48px, 0px)", "translate(-48px, 0px)"]));

    const [name, file] = await user.download(() => user.click("#pictures figcaption button"));
    const { stdout } = algo("view", write("essai.algo", SWAP), ["--step", "2"]);
    const gist = (svg) => svg.match(/<title>.*?<| (x|y|rx)="\d+"| fill="#\w+"/g);
    assert.deepEqual([name, gist(file)], ["t.svg", gist(stdout)]);
  });

  it("chooses a view from the menu, says why one does not fit, and hides the code", async (open) => {
    const user = await open(pageOf('m ← [["#", " "]]\nÉcrire m'), { hash: "#step=1" });
    const choose = async (kind) => {
      await user.click("#open-views");
      await user.frame.select("#views select", kind);
      await user.press("Escape");
    };
    await choose("grid");
    assert.match((await told(user))[0], /plein, vide/);
    await choose("bars");
    assert.match(await user.text(".misfit"), /^Pour la vue « barres » de « m », il faut des/);
    assert.ok(await user.sees("#variables .box"));
    await user.click("#open-views");
    await user.click("#hide-code");
    await user.press("Escape");
    assert.ok(!(await user.sees("#editor")));
    await user.click("#edit");
    assert.ok(await user.sees("#editor"));
  });

  it("plays Hanoi by clicking its pegs, on a phone", async (open) => {
    const user = await open(WORKSHOP, { hash: "#file=hanoi/jeu.algo", viewport: PHONE });
    await user.click("#run");
    await user.click(".choices button:nth-child(2)");
    for (const peg of "ABACBC") {
      assert.ok(await user.sees("#output .picture"));
      await user.click(`#output [data-choice="${peg}"]`);
    }
    assert.match(await user.text("#output"), /Coups joués : 3 ; minimum : 3/);
    assert.match((await told(user, "#output"))[0], /C porte 2, 1/);
  });

  it("shows a wrong drawing beside the one that is expected", async (open) => {
    const user = await open(WORKSHOP, { hash: "#file=exercices/dessin_escalier.algo" });
    assert.deepEqual(await user.texts("#output .view b"), ["dessin attendu"]);
    await user.paste("Lire n\nAvancer 30");
    await user.click("#claims");
    assert.deepEqual(await user.texts("#output .view b"), ["dessin attendu", "votre dessin"]);
    assert.match(await user.text("#output"), /il y manque le trait de \(30, 0\) à \(30, 20\)/);
  });

  it("resumes playing after a question, whose offered value Space accepts", async (open) => {
    const user = await open(WORKSHOP);
    await user.paste("Lire a\nLire b\nÉcrire a * b\n//@ entrée : 6 ; 7");
    await user.click("#watch");
    await user.click("#play");
    await user.until("#output", /a \? /);
    await user.press("Enter");
    await user.until("#output", /b \? /);
    await user.press(" ");
    await user.until("#output", /42/);
  });

  it("keeps a tap that follows a new input, and counts the calls of this step", async (open) => {
    const hash = "#file=hanoi/recursif.algo&input=3&step=end";
    const user = await open(WORKSHOP, { hash, viewport: PHONE });
    assert.equal(await user.text("#calls-count"), "15, dont 6 répétés");
    await user.fill("#input", "1");
    await user.click("#last");
    assert.equal(await user.counter(), "pas 15 / 15");
    assert.equal(await user.text("#calls-count"), "3");
  });

  it("keeps in view what the trace table has just changed", async (open) => {
    const hash = "#file=monnaie/table.algo&input=17&step=366";
    const user = await open(WORKSHOP, { hash, viewport: PHONE });
    await user.click('[aria-controls="trace"]');
    const seen = new Set();
    for (let step = 0; step < 11; step++) {
      await user.click("#forward");
      assert.ok(await user.sees("#trace tbody tr:last-child .new"), await user.counter());
      seen.add(await user.text("#trace tbody tr:last-child .new"));
    }
    assert.ok(seen.has("…, m[17] = 5, …"), [...seen].join(" | "));
  });

  it("draws three curves for a sort, and offers none for a word", async (open) => {
    const user = await open(WORKSHOP, { hash: "#file=tris/insertion.algo" });
    await user.click("#open-curves");
    assert.equal((await user.texts("#curves polyline")).length, 3);
    const { stdout } = algo("compare", figure("tris/insertion.algo"), ["--range", "8..512:x2"]);
    for (const line of await user.texts("#curves li")) {
      assert.ok(stdout.replace(/\s+/g, " ").includes(line.slice("tris/".length, 40)), line);
    }
    await user.press("Escape");
    await user.visit("dijkstra.algo");
    assert.ok(!(await user.sees("#open-curves")));
  });

  if (browser !== "chromium") return;

  it("moves nothing when motion is to be reduced, and follows a dark theme", async (open) => {
    const features = [
      { name: "prefers-reduced-motion", value: "reduce" },
      { name: "prefers-color-scheme", value: "dark" },
    ];
    const prepare = (page) => page.emulateMediaFeatures(features);
    const user = await open(pageOf(SWAP), { hash: "#step=1", prepare });
    await noteSlides(user);
    await user.click("#forward");
    assert.deepEqual(await user.frame.evaluate(() => window.slides), []);
    await user.click('[aria-controls="flowchart"]');
    const colours = await user.frame.$eval("#flowchart .picture", (svg) => [
      getComputedStyle(svg).backgroundColor,
      getComputedStyle(svg.querySelector("text")).fill,
    ]);
    assert.deepEqual(colours, ["rgb(25, 30, 40)", "rgb(238, 241, 246)"]);
  });
});
