// A figure's page, and the player.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import {
  PHONE,
  PROJECTOR,
  User,
  WORKSHOP,
  algo,
  figure,
  figuresAlone,
  inBrowsers,
  makePage,
  pageOf,
  write,
} from "./support.js";

const TABLE = figure("monnaie/table.algo");
const table = makePage(TABLE, "--range", "1..12");
const recursion = makePage(figure("monnaie/recursif.algo"));
const printed = (user) => user.text("#output :is(.output, .fresh)");

const grid = (rows, columns) => `//@ budget : 10000
Fonction Remplir(n, p)
    poids ← Tableau(n, 1)
    m ← Tableau(n, Tableau(p, 100))
    Pour i de 2 à n Faire
        Pour j de 2 à p Faire
            m[i][j] ← m[i - 1][j] + m[i][j - 1] mod 7
        FinPour
    FinPour
    Retourner m[n][p]
FinFonction
Écrire Remplir(${rows}, ${columns})
`;

inBrowsers((it) => {
  it("fills the table step by step, and empties it on the way back", async (open) => {
    const user = await open(table);
    assert.equal(await user.counter(), "pas 0 / 129");
    await user.click("#forward", 2);
    assert.equal(await user.text(".running"), "Lire somme");
    assert.equal(await user.text("#sentence"), "On lit « 6 » ; somme reçoit 6.");
    await user.click("#forward", 2);
    assert.equal(await user.text("#sentence"), "m[1] reçoit 99.");
    assert.deepEqual(await user.texts(".written"), ["99"]);
    assert.equal((await user.texts(".empty")).length, 5);
    await user.click("#back");
    assert.equal((await user.texts(".empty")).length, 6);
    await user.press("End");
    assert.equal(await user.text(".verdict"), "Programme terminé en 129 pas.");
    assert.equal(await printed(user), algo("run", TABLE).stdout);
    await user.press("Home", "ArrowLeft");
    assert.deepEqual([await user.counter(), await user.texts(".box")], ["pas 0 / 129", []]);
    assert.doesNotMatch(await user.code(), /optimum : \d/);
  });

  it("runs any input, after which the arrows step", async (open) => {
    const user = await open(table);
    await user.fill("#input", "15\n");
    await user.press("ArrowRight", "ArrowRight");
    assert.equal(await user.counter(), "pas 2 / 343");
    await user.click("#suggest");
    const suggestions = await user.texts("#suggestions button");
    assert.equal(suggestions.join(), "1,2,3,4,5,6,7,8,9,10,11,12,au clavier");
    await user.click("#suggestions button:nth-child(12)");
    await user.press("ArrowRight");
    assert.equal(await user.counter(), "pas 1 / 272");
  });

  it("keeps its state in the address", async (open) => {
    const user = await open(table, { hash: "#input=17&step=end" });
    assert.equal(await printed(user), algo("run", TABLE, ["--input", "17"]).stdout);
    await user.goToStep(173);
    await user.page.waitForFunction(() => location.hash === "#input=17&step=173");
    await user.reload();
    assert.match(await user.counter(), /^pas 173 /);
    await user.page.evaluate(() => (location.hash = "#input=12&step=end"));
    await user.until("#counter", /pas 272 \/ 272/);
  });

  it("follows an address that changes just before it writes its own", async (open) => {
    const user = await open(WORKSHOP, { hash: "#file=monnaie/recursif.algo&input=6&step=3" });
    await user.page.evaluate(() => {
      location.hash = "#file=monnaie/glouton.algo";
      document.getElementById("edit").click();
      return new Promise((done) => addEventListener("hashchange", () => done()));
    });
    await user.settle();
    assert.equal(await user.text("#title"), "monnaie/glouton.algo");
  });

  it("plays to the end, and no control moves", async (open) => {
    const user = await open(table, { hash: "#input=1" });
    const places = () =>
      user.page.$$eval("footer :is(button, input)", (all) =>
        all.map((one) => one.offsetLeft + one.offsetTop),
      );
    const atStart = await places();
    await user.click("#speed", 3);
    await user.click("#play");
    await user.until("#output", /terminé/);
    assert.deepEqual(await places(), atStart);
    assert.equal(await user.page.$eval("#play", (play) => play.ariaLabel), "Lecture");
  });

  it("shows what a test compared, the cells that it read, and the trace table", async (open) => {
    const user = await open(table, { hash: "#input=12&step=172" });
    assert.equal(await user.text("#sentence"), "2 < 3 est vrai ; la condition est vraie.");
    assert.deepEqual(await user.texts(".read"), ["1", "3"]);
    // A longer array is cut sooner in the page than in a terminal.
    await user.fill("#input", "6\n");
    await user.click("[aria-controls=trace]");
    await user.press("End");
    const shown = await user.page.$$eval("#trace tr", (rows) =>
      rows.map((row) => [...row.cells].map((cell) => cell.textContent.trim())),
    );
    const lines = algo("trace", TABLE, ["--input", "6", "--view", "table"])
      .stdout.trimEnd()
      .split("\n");
    const rows = lines.filter((line) => !line.startsWith("─"));
    assert.deepEqual(
      shown,
      rows.map((line) => line.split("│").map((cell) => cell.trim())),
    );
  });

  it("grows the tree of calls, steps over one, and runs to a line", async (open) => {
    const user = await open(recursion, { hash: "#input=6&step=3" });
    assert.deepEqual(await user.texts("#calls li"), ["Rendre(6)"]);
    await user.press("a", "Tab", "Tab");
    await user.type("13\n");
    assert.equal(await user.text("#sentence"), "Pour continuer, il faut appeler Rendre(5).");
    await user.press("s");
    assert.equal(await user.text("#sentence"), "Rendre(5) a donné 2 ; essai reçoit 3.");
    await user.click("#editor .cm-gutterElement::-p-text(19)");
    assert.equal((await user.text(".running")).trim(), "Retourner meilleur");
    await user.press("End");
    assert.equal(await user.text("#calls-count"), "24, dont 17 répétés");
    assert.equal(await user.text("#calls li:first-child"), "Rendre(6)→ 2");
  });

  it("ends on the diagnosis, with a button for the budget", async (open) => {
    const user = await open(recursion, { hash: "#step=end" });
    assert.match(await user.text(".message"), /Arrêt après 500 pas.*il lui faut 723 pas/);
    assert.doesNotMatch(await user.text(".message"), /--/);
    await user.click(".message .primary");
    assert.equal(await user.counter(), "pas 723 / 723");
  });

  it("shows the solver's real ending, and where a lone call waits", async (open) => {
    const solver = figure("wordle/solveur.algo");
    const user = await open(makePage(solver), { hash: "#step=end" });
    assert.equal(await printed(user), algo("run", solver).stdout);

    const program = "Procédure P(var a, b)\n  a ← b\nFinProcédure\nx ← 1\nP(x, 2)\n";
    const other = await open(pageOf(program), { hash: "#step=3" });
    assert.deepEqual(await other.texts(".waiting"), ["P(x, 2)"]);
    assert.deepEqual(await other.texts("dt"), ["a var", "b copie", "x"]);
  });

  it("draws a tree, a chain and a table", async (open) => {
    const ended = (name) =>
      open(makePage(figure(`structures/${name}.algo`)), { hash: "#step=end" });
    const tree = await ended("arbre");
    assert.deepEqual(await tree.texts(".tree .node"), ["5", "2", "1", "4", "8", "9"]);
    assert.deepEqual(await tree.texts("dd > .tree > ul > li > .tree > .node"), ["2", "8"]);
    const list = await ended("liste");
    assert.deepEqual(await list.texts(".chain > li"), ["16", "9", "4", "1", "Vide"]);

    const table = await open(pageOf('d ← {"a" : 1, [2] : 5}\nd["b"] ← d[[2]] + 1\n'), {
      hash: "#step=2",
    });
    assert.deepEqual(await table.texts(".dictionary th"), ['"a"', "[2]", '"b"']);
    assert.deepEqual([await table.texts(".read"), await table.texts(".written")], [["5"], ["6"]]);
  });

  it("says which file an included line is in", async (open) => {
    write("inclus/outils.algo", "Fonction Inverse(n)\n  Retourner 1 / n\nFinFonction\n");
    const program = write("inclus/essai.algo", "//@ inclure : outils.algo\nÉcrire Inverse(0)\n");
    const user = await open(makePage(program), { hash: "#step=end" });
    assert.match(await user.text("#sentence"), /Ligne 2 de «.outils.algo.» \(Retourner 1 \/ n\)/);
    assert.match(await user.text(".message .place"), /ligne 2 de «.outils.algo.»/);
  });

  it("reaches any step of a million, and of the deepest recursion", async (open) => {
    const program = `//@ budget : illimité
t ← Tableau(5000, 0)
Pour i de 1 à 400000 Faire
  t[1] ← i
  Écrire i
FinPour`;
    const user = await open(pageOf(program));
    await user.goToStep(999_999);
    assert.equal(await user.text("#sentence"), "t[1] reçoit 333333.");
    await user.press("ArrowLeft", "ArrowLeft");
    assert.equal(await user.text(".fresh"), "333332\n");

    const deep = "//@ budget : illimité\nProcédure P(n)\n  P(1 - n)\nFinProcédure\nP(0)\n";
    const other = await open(pageOf(deep), { hash: "#step=19000" });
    assert.equal(await other.text("#calls-count"), "19 000, dont 18 998 répétés");
    assert.ok((await other.texts("#calls li")).length < 100);
    assert.ok(await other.sees("#calls [aria-current]"));
    assert.match(await other.text("#variables"), /18 996 autres appels en attente/);
  });

  it("shows a whole table inside a function, and lines arrays up", async (open) => {
    for (const [rows, columns] of [
      [5, 11],
      [15, 15],
    ]) {
      const user = await open(pageOf(grid(rows, columns)), { hash: "#step=end" });
      await user.press("ArrowLeft", "ArrowLeft", "ArrowLeft", "ArrowLeft");
      assert.equal((await user.texts(".grid .box")).length, rows * columns);
      assert.ok(await user.sees(".current .box"));
      assert.deepEqual(
        [(await user.texts(".read")).length, (await user.texts(".written")).length],
        [2, 1],
      );
    }
    const user = await open(pageOf("a ← [1, 2, 3]\nlongues ← [1000, 2, 30]"), {
      hash: "#step=end",
    });
    const lefts = await user.page.$$eval(".box", (all) =>
      all.map((box) => Math.round(box.getBoundingClientRect().left)),
    );
    assert.deepEqual(lefts.slice(0, 3), lefts.slice(3));
  });

  it("keeps the line, the variables and the output in view on any screen", async (open) => {
    for (const viewport of [
      PROJECTOR,
      PHONE,
      { width: 640, height: 300 },
      { width: 600, height: 400 },
    ]) {
      const user = await open(table, { hash: "#input=12&step=173", viewport });
      for (const seen of [".running", ".written", "#buttons button:not([hidden])", "#input"]) {
        assert.ok(await user.sees(seen), `${seen} at ${viewport.width}`);
      }
      await user.press("ArrowLeft", "ArrowLeft");
      assert.ok((await user.sees(".fresh")) && (await user.sees(".running")));
      const size = await user.page.$eval("html", (root) => [root.scrollWidth, root.scrollHeight]);
      assert.deepEqual(size, [viewport.width, viewport.height]);
    }
  });

  it("plays in a sandboxed frame, and never scrolls the page around it", async (open) => {
    const iframe = `<iframe sandbox="allow-scripts" src="${basename(recursion)}" width="600" height="400"></iframe>`;
    const host = write(
      "cours.html",
      `<!doctype html><body style="height: 3000px; padding-top: 600px">${iframe}`,
    );
    const page = await open(host, { isApplication: false });
    const user = await new User(page, await (await page.$("iframe")).contentFrame()).settle();
    await user.frame.$eval("#last", (last) => last.click());
    await user.until("#counter", /pas 500 \/ 500/);
    assert.equal(await page.evaluate(() => scrollY), 0);
    await user.click("#edit");
    await user.paste("Lire a\nÉcrire a * 2");
    assert.match(await user.text("#notice"), /ne garde pas votre travail/);
    await user.fill("#input", "\n");
    await user.type("21\n");
    assert.equal(await printed(user), "42\n");
  });

  it("offers a folder's figures in a menu, each with its data", async (open) => {
    const user = await open(makePage(figuresAlone()));
    await user.click("#open-programs");
    assert.deepEqual(await user.texts("#programs h3"), [
      "dessins",
      "exercices",
      "graphes",
      "hanoi",
      "memoire",
      "monnaie",
      "premiers_pas",
      "structures",
      "tris",
      "wordle",
    ]);
    await user.click("#programs button::-p-text(frequences.algo)");
    await user.press("End");
    assert.equal(await user.text("#title"), "wordle/frequences.algo");
    assert.equal(await printed(user), algo("run", figure("wordle/frequences.algo")).stdout);
    const titles = [recursion, makePage(figure("hanoi/recursif.algo"))].map(
      (html) => /<title>.*<\/title>/.exec(readFileSync(html, "utf8"))[0],
    );
    assert.notEqual(titles[0], titles[1]);
  });
});

inBrowsers(
  (it) => {
    it("shows the source, the output and the ending without JavaScript", async (open) => {
      const prepare = (page) => page.setJavaScriptEnabled(false);
      const page = await open(table, { prepare, viewport: PHONE, isApplication: false });
      const user = new User(page);
      assert.deepEqual(
        await user.texts("#plain li"),
        readFileSync(TABLE, "utf8").trimEnd().split("\n"),
      );
      assert.equal(await user.text(".printed"), algo("run", TABLE).stdout);
      assert.equal(await user.text("#plain .ending"), "Programme terminé en 129 pas.");
      assert.deepEqual(
        [await user.sees("#plain h1"), await user.sees("#open-programs")],
        [true, false],
      );
    });
  },
  ["chromium"],
);
