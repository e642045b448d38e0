import assert from "node:assert/strict";
import { readFileSync, readdirSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";
import { ROOT, algo, choose, click, figure, isInView, makePage, open, seek, text, texts, variable, write } from "./pages.js";

const TABLE = figure("monnaie/table.algo");
const RECURSION = figure("monnaie/recursif.algo");
const table = makePage(TABLE, "--range", "1..12");
const recursion = makePage(RECURSION, "--range", "1..12");
const PHONE = { viewport: { width: 360, height: 640 } };
const LINE = "#source [aria-current]";

const counter = (page) => text(page, "#counter");
const sentence = async (page) => (await text(page, "#sentence")).replaceAll("\u00a0", " ");
const boxes = (page, name) => variable(page, name).locator(".box").allTextContents();
const words = (said) => said.trim().split(/\s+/).join(" ");

test("the table fills step by step, and empties on the way back", async (t) => {
  const page = await open(t, table);
  assert.equal(await counter(page), "pas 0 / 129");
  assert.equal(await page.locator(LINE).count(), 0);
  await click(page, "Avancer", 2);
  assert.equal(await text(page, LINE), "Lire somme");
  assert.equal(await sentence(page), "On lit « 6 » ; somme reçoit 6.");

  // The declaration of m is no stop of its own.
  await click(page, "Avancer");
  assert.equal(await counter(page), "pas 3 / 129");
  assert.deepEqual(await boxes(page, "m"), ["?", "?", "?", "?", "?", "?"]);
  assert.deepEqual(await variable(page, "m").locator(".index").allTextContents(), ["1", "2", "3", "4", "5", "6"]);
  await click(page, "Avancer");
  assert.equal(await sentence(page), "m[1] reçoit 99.");
  assert.deepEqual(await texts(page, ".written"), ["99"]);
  assert.equal(await page.locator(".empty").count(), 5);

  await click(page, "Reculer");
  assert.equal(await counter(page), "pas 3 / 129");
  assert.equal(await page.locator(".empty").count(), 6);
  await click(page, "Début");
  await click(page, "Reculer");
  assert.equal(await counter(page), "pas 0 / 129");
  assert.equal(await page.locator(".box").count(), 0);
  assert.ok(await page.locator("#calls-panel").isHidden());
});

test("the input field chooses the run: 129 steps, then 272", async (t) => {
  const page = await open(t, table);
  assert.equal((await texts(page, "#input option")).join(), "1,2,3,4,5,6,7,8,9,10,11,12");
  await click(page, "Fin");
  assert.equal(await counter(page), "pas 129 / 129");
  assert.equal(await text(page, "#ending"), "Programme terminé en 129 pas.");
  assert.deepEqual(await boxes(page, "m"), ["1", "2", "1", "1", "2", "2"]);

  await choose(page, "12");
  assert.equal(await counter(page), "pas 0 / 272");
  assert.equal(await text(page, "#output"), "");
  assert.ok(await page.locator("#ending").isHidden());
  await click(page, "Fin");
  await click(page, "Avancer");
  assert.equal(await counter(page), "pas 272 / 272");
  assert.equal(await text(page, "#output"), algo("run", TABLE, "--input", "12").stdout);
});

test("it plays, pauses and stops at the end, and no control moves", async (t) => {
  const page = await open(t, table);
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(60_000);
  const places = () => page.locator("footer :is(button, select, input)").evaluateAll((all) => all.map((one) => one.getBoundingClientRect().toJSON()));
  const atStart = await places();
  await click(page, "Lecture");
  await page.clock.runFor(2000);
  await click(page, "Pause");
  await page.clock.runFor(2000);
  assert.equal(await counter(page), "pas 3 / 129");

  await page.getByLabel("Vitesse").selectOption({ label: "× 20" });
  await click(page, "Lecture");
  await page.clock.runFor(8000);
  assert.equal(await counter(page), "pas 129 / 129");
  assert.deepEqual(await places(), atStart);
  await click(page, "Lecture");
  assert.equal(await counter(page), "pas 0 / 129");
});

test("the keyboard is enough, and each control keeps its own keys", async (t) => {
  const page = await open(t, table);
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
    return counter(page);
  };
  const focus = () => page.evaluate(() => [document.activeElement.id, getComputedStyle(document.activeElement).outlineStyle].join(" "));
  assert.equal(await press("ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft"), "pas 2 / 129");
  assert.equal(await press("End"), "pas 129 / 129");
  assert.equal(await press("Home", "Shift+ArrowRight"), "pas 0 / 129");
  for (const name of ["Pause", "Lecture"]) {
    await press("Space");
    assert.equal(await page.locator("#play").getAttribute("aria-label"), name);
  }

  assert.equal(await press("Tab", "ArrowDown"), "pas 0 / 153");
  assert.equal(await press("End"), "pas 0 / 272");
  for (const id of ["source-pane", "variables", "output", "first", "back", "play", "forward"]) {
    await press("Tab");
    assert.equal(await focus(), `${id} solid`);
  }
  assert.equal(await press("Space", "Enter"), "pas 2 / 272");
  assert.equal(await press("Tab", "Tab", "Tab", "ArrowRight"), "pas 3 / 272");
  assert.equal(await focus(), "slider solid");
});

test("a parameter is a copy, and a result comes back without a new step", async (t) => {
  const program = "Fonction F(t)\n  t[2] ← 9\n  Retourner t[2]\nFinFonction\nt ← [1, 2]\nx ← F(t)\n";
  const page = await open(t, makePage(write("copie.algo", program)));
  const seen = [];
  for (let position = 1; position <= 6; position++) {
    await seek(page, position);
    seen.push(`${await counter(page)} ${await sentence(page)}`);
  }
  assert.deepEqual(seen, [
    "pas 1 / 5 t reçoit [1, 2].",
    "pas 2 / 5 Pour continuer, il faut appeler F([1, 2]).",
    "pas 3 / 5 On appelle F([1, 2]).",
    "pas 4 / 5 t[2] reçoit 9.",
    "pas 5 / 5 F([1, 2]) retourne 9.",
    "pas 5 / 5 F([1, 2]) a donné 9 ; x reçoit 9.",
  ]);
  await seek(page, 4);
  assert.deepEqual(await texts(page, "dt"), ["t copie", "t"]);
  assert.deepEqual(await texts(page, ".box"), ["1", "9", "1", "2"]);
  assert.deepEqual(await texts(page, ".written"), ["9"]);
});

test("grids, records, constants and long arrays are drawn", async (t) => {
  const program = `Constante N ← 2
Enregistrement Point
  x, y : entier
FinEnregistrement
Variable g : tableau[1..N, 0..2] d'entiers
Variable p : Point
g[2][1] ← 7
p.y ← 5
long ← Tableau(300, 0)
long[250] ← 1
Variable tard : entier
`;
  const page = await open(t, makePage(write("formes.algo", program)));
  await seek(page, 1);
  assert.equal(await sentence(page), "g[2][1] reçoit 7.");
  assert.deepEqual(await texts(page, "tr"), ["012", "1???", "2?7?"]);
  assert.deepEqual(await texts(page, ".written"), ["7"]);
  assert.equal(await text(page, ".frame:last-child"), "ConstantesN2");
  await seek(page, 2);
  assert.equal(await sentence(page), "p.y reçoit 5.");
  await seek(page, 4);
  assert.equal(await sentence(page), "long[250] est modifié.");
  assert.deepEqual(await texts(page, ".written"), ["… 100 de plus"]);
  assert.ok(await isInView(page, ".written"));
  assert.deepEqual(await boxes(page, "tard"), ["?"]);
});

test("the call tree grows, with its results and its repeated calls", async (t) => {
  const page = await open(t, recursion);
  await choose(page, "6");
  await seek(page, 3);
  assert.deepEqual(await texts(page, "#calls li"), ["Rendre(6)"]);
  await click(page, "Fin");
  assert.equal(await counter(page), "pas 274 / 274");
  assert.equal(await text(page, "#calls-count"), "24, dont 17 répétés");
  assert.equal(await text(page, "#calls li:first-child"), "Rendre(6)→ 2");
  assert.equal(await page.locator("#calls .repeated .times").count(), 17);
  await seek(page, 3);
  assert.deepEqual(await texts(page, "#calls li"), ["Rendre(6)"]);
});

test("thousands of calls draw only a few rows and frames", async (t) => {
  const program = "//@ budget : 9000\nProcédure P(n)\n  P(1 - n)\nFinProcédure\nP(0)\n";
  const page = await open(t, makePage(write("profond.algo", program)));
  await seek(page, 3000);
  assert.equal(await text(page, "#calls-count"), "3000, dont 2998 répétés");
  assert.ok((await page.locator("#calls li").count()) < 100);
  assert.ok(await isInView(page, "#calls [aria-current]"));
  assert.equal(await page.locator(".frame").count(), 5);
  assert.match(await text(page, "#variables"), /2996 autres appels en attente/);
  await page.locator("#calls-pane").evaluate((pane) => pane.scrollTo(0, 0));
  await page.locator("#calls [aria-level='1']").waitFor();
});

test("the budget and an error end on the terminal's explanation", async (t) => {
  const failing = write("erreur.algo", 't ← [1, 2]\nÉcrire "avant"\nÉcrire t[3]\n');
  for (const [file, html, steps, said] of [[RECURSION, recursion, 500, /500 pas/], [failing, makePage(failing), 3, /indice/]]) {
    const page = await open(t, html);
    await click(page, "Fin");
    const { stdout, stderr } = algo("run", file);
    assert.equal(await counter(page), `pas ${steps} / ${steps}`);
    assert.match(await page.locator("#ending:visible").textContent(), said);
    // After an error the terminal adds the steps, which the page has in its counter.
    assert.equal(words(await text(page, "#ending")), words(stderr.replace(/^\d+ pas$/m, "")));
    assert.equal(await text(page, "#output"), stdout);
    assert.ok(await page.locator("#cut").isHidden());
    await click(page, "Reculer");
    assert.ok(await page.locator("#ending").isHidden());
  }
});

test("a run that is too long is cut, says so, and keeps its ending", async (t) => {
  const html = makePage(write("long.algo", "//@ budget : 100000\nPour i de 1 à 30000 Faire\n  Écrire i\nFinPour\n"));
  assert.ok(statSync(html).size < 300_000);
  const page = await open(t, html);
  const [, kept] = (await page.locator("#cut:visible").textContent()).match(/trop longue.* coupée après le pas (\d+)/);
  await click(page, "Fin");
  assert.equal(await counter(page), `pas ${kept} / 60001`);
  assert.equal(await page.locator("#ending:visible").textContent(), "Programme terminé en 60001 pas.");
});

test("a program without a step shows its ending", async (t) => {
  const page = await open(t, makePage(write("vide.algo", "// Rien.\n")));
  await click(page, "Lecture");
  assert.equal(await counter(page), "pas 0 / 0");
  assert.ok(await page.locator("#ending").isVisible());
});

test("markup in a program, its input and its file name stays text", async (t) => {
  const markup = "</script></pre><!--<img src=x onerror=alert(1)>{{script}}&amp";
  const name = "<img src=x onerror=alert(2)>{{data}}.algo";
  const lines = [`// ${markup}`, "//@ cas : <u>1", "Fonction F(x)", "  Retourner x", "FinFonction", "Lire a", `Écrire F(a), "${markup}"`, "Écrire a - 1"];
  const html = makePage(write(name, lines.join("\n")), "--input", "<i>a</i></script>");
  for (const javaScriptEnabled of [true, false]) {
    const page = await open(t, html, { javaScriptEnabled });
    if (javaScriptEnabled) {
      await click(page, "Fin");
      assert.deepEqual(await texts(page, "#input option"), ["<i>a</i></script>", "<u>1"]);
      assert.deepEqual(await boxes(page, "a"), ['"<i>a</i></script>"']);
      assert.equal(await text(page, "#calls .label"), 'F("<i>a</i></script>")');
    }
    assert.equal(await page.title(), name);
    assert.equal(await text(page, "h1"), name);
    assert.deepEqual(await texts(page, "#source li"), lines);
    assert.equal(await text(page, "#output"), `<i>a</i></script> ${markup}\n`);
    assert.ok((await text(page, "#ending")).includes(name));
    assert.equal(await page.locator("img, i, u").count(), 0);
    assert.equal(await page.locator("script").count(), 2);
  }
});

test("without JavaScript there is the source, the output and the ending, and no control", async (t) => {
  const page = await open(t, table, { javaScriptEnabled: false, ...PHONE });
  assert.deepEqual(await texts(page, "#source li"), readFileSync(TABLE, "utf8").trimEnd().split("\n"));
  assert.ok(await page.locator("#source").isVisible());
  assert.equal(await text(page, "#fixed-input:visible"), "Entrée : 6");
  assert.equal(await text(page, "#output:visible"), algo("run", TABLE).stdout);
  assert.equal(await text(page, "#ending:visible"), "Programme terminé en 129 pas.");
  assert.equal(await page.locator(":is(button, select, input):visible").count(), 0);
});

test("a phone never scrolls sideways, and a projector never scrolls", async (t) => {
  const long = "x".repeat(150);
  const program = `//@ cas : ${long}\n//@ cas : 1\nVariable g : tableau[2, 30] d'entiers\nLire ${long}\nÉcrire ${long}\ng[1][30] ← 1\ng[3][1] ← 1\n`;
  for (const html of [table, recursion, makePage(write(`${long}.algo`, program))]) {
    for (const options of [PHONE, { colorScheme: "dark" }]) {
      const page = await open(t, html, options);
      const last = Number(await page.getByRole("slider").getAttribute("max"));
      for (const position of [1, Math.floor(last / 2), last]) {
        await seek(page, position);
        const [width, height] = await page.evaluate(() => [document.documentElement.scrollWidth, document.documentElement.scrollHeight]);
        assert.equal(width, page.viewportSize().width);
        if (options !== PHONE) assert.equal(height, 720);
        assert.ok(await isInView(page, LINE));
        const button = await page.locator("#forward").boundingBox();
        assert.ok(button.y + button.height <= page.viewportSize().height);
      }
    }
  }
});

test("it plays in a sandboxed iframe, and never scrolls the page around it", async (t) => {
  const iframe = `<iframe sandbox="allow-scripts" src="${basename(recursion)}" width="800" height="500"></iframe>`;
  const page = await open(t, write("cours.html", `<!doctype html><body style="height: 3000px; padding-top: 600px">${iframe}`));
  const frame = page.frameLocator("iframe");
  await frame.locator("#controls").waitFor();
  await frame.locator("#forward").evaluate((button) => button.focus({ preventScroll: true }));
  for (const key of ["ArrowRight", "End", "ArrowLeft", "End"]) await page.keyboard.press(key);
  assert.equal(await counter(frame), "pas 500 / 500");
  assert.ok(await isInView(frame, LINE));
  assert.equal(await page.evaluate(() => scrollY), 0);
});

test("a figure's page weighs under 300 kB, and the player under 45 kB", () => {
  for (const html of [table, recursion, makePage(figure("hanoi/recursif.algo"), "--range", "1..12")]) assert.ok(statSync(html).size < 300_000);
  const folder = join(ROOT, "src/tools/page/assets");
  const assets = readdirSync(folder).map((name) => readFileSync(join(folder, name)));
  assert.ok(Buffer.concat(assets).length < 45_000);
});
