// Runs, questions, claims and the REPL.
import assert from "node:assert/strict";
import { PHONE, WORKSHOP, algo, figure, inBrowsers, makePage, write } from "./support.js";

const printed = (user) => user.text("#output .output");

inBrowsers((it) => {
  it("keeps a drawing made of characters in one piece, on a phone", async (open) => {
    const user = await open(WORKSHOP, { viewport: PHONE });
    await user.paste('Écrire "Voici :"\nÉcrire " " * 24 & "|" & " " * 24\nÉcrire "-" * 51');
    await user.click("#run");
    const rules = await user.page.$$eval(".drawn", (all) =>
      all.map((block) => getComputedStyle(block).whiteSpace),
    );
    assert.deepEqual(rules, ["pre"]);
    assert.ok(await user.page.$eval("#output", (pane) => pane.scrollWidth <= pane.clientWidth));
  });

  it("plays Hanoi at the keyboard, and goes on after a reload", async (open) => {
    const user = await open(WORKSHOP, { hash: "#file=hanoi/jeu.algo", viewport: PHONE });
    await user.click("#run");
    assert.equal(await user.page.$eval(".question input", (field) => field.value), "1");
    await user.type("7\nAB\n");
    assert.match(await user.text("#output .prose"), /de 1 à 8 \? 7\n.*Coup 1 : AB\n.*Coup 2 : $/s);
    await user.reload();
    await user.type("q\n");
    assert.equal(
      await printed(user),
      algo("run", figure("hanoi/jeu.algo"), [], "7\nAB\nq\n").stdout,
    );
  });

  it("goes on from a question, or starts again once the program has changed", async (open) => {
    const user = await open(WORKSHOP);
    await user.paste("Pour i de 1 à 3 Faire\nLire n\nÉcrire i * n\nFinPour");
    await user.click("#run");
    await user.type("5\n6\n");
    assert.equal(await printed(user), "5\n12\n");
    await user.paste("Lire a, b\nÉcrire a - b");
    await user.click("#run");
    await user.type("9\n");
    await user.click("#run");
    await user.type("7\n");
    await user.click("#watch");
    await user.click("#last");
    await user.type("3\n");
    assert.equal(await user.text("#output .fresh"), "4\n");
  });

  it("lists the files that a run writes, and never replaces one that was edited", async (open) => {
    const user = await open(WORKSHOP);
    const adds =
      'Lire mot\nOuvrir("j.txt", f, "a")\nÉcrire(f, mot)\nFermer(f)\nÉcrire Lignes("j.txt")';
    const run = async (word) => {
      await user.click("#run");
      await user.type(`${word}\n`);
      return printed(user);
    };
    await user.paste(adds);
    await run("un");
    assert.match(await user.text("#output .ending"), /algo-fichiers\/j\.txt/);
    // The address plays the run again, which must add nothing.
    await user.reload();
    assert.equal(await run("deux"), '["un", "deux"]\n');

    await user.visit("j.txt");
    await user.paste("mien\n");
    await user.visit("programme.algo");
    assert.equal(await run("trois"), '["mien", "trois"]\n');
    await user.click("#open-programs");
    const names = await user.page.$$eval("#programs b", (all) => all.map((it) => it.textContent));
    const saved = names.filter((name) => name.startsWith("algo-fichiers"));
    assert.deepEqual(saved.sort(), ["algo-fichiers/j 2.txt", "algo-fichiers/j.txt"]);
  });

  it("lets a game be played in its own page, and uses no input that it hides", async (open) => {
    for (const name of ["hanoi/jeu.algo", "wordle/solveur.algo"]) {
      const user = await open(makePage(figure(name)));
      await user.click("#run");
      assert.ok(await user.sees(".question input"), name);
    }
    const user = await open(WORKSHOP);
    await user.fill("#input", "7");
    await user.paste("Écrire 1");
    await user.page.waitForSelector("#input", { hidden: true });
    await user.click("#run");
    assert.equal(await user.text(".verdict"), "Programme terminé en 1 pas.");
  });

  it("does not restart on reload a run that has not ended", async (open) => {
    const user = await open(WORKSHOP);
    await user.paste("Lire n\nTantQue VRAI Faire\n  n ← n + 1\nFinTantQue");
    await user.fill("#input", "1");
    await user.fill("#budget", "illimité");
    await user.page.click("#run");
    await user.page.waitForSelector("#stop", { visible: true });
    await user.click("#stop");
    for (let times = 0; times < 2; times++) {
      await user.address(/run=no/);
      await user.reload();
      assert.match(await user.text("#output"), /apparaîtra ici/);
    }
  });

  it("helps at Wordle", async (open) => {
    const answers = "W\naide\nGGGGV\nGVGGV\nGVGGV\nVVGVV\nVVVVV\n";
    const user = await open(WORKSHOP, { hash: "#file=wordle/solveur.algo" });
    await user.click("#run");
    await user.type(answers);
    assert.match(await printed(user), /Trouvé à l'essai 5 : pomme/);
    assert.equal(
      await printed(user),
      algo("run", figure("wordle/solveur.algo"), [], answers).stdout,
    );
  });

  it("asks in the middle of a run that is watched", async (open) => {
    const user = await open(WORKSHOP);
    await user.click("#watch");
    for (const key of ["ArrowRight", "ArrowRight", "ArrowLeft"]) await user.press(key);
    assert.deepEqual(await user.texts(".question"), []);
    await user.press("ArrowRight");
    await user.type("2\n");
    assert.equal(await user.text("#sentence"), "On lit « 2 » ; n reçoit 2.");
    await user.press("ArrowRight");
    assert.equal(await user.counter(), "pas 3 / 10");
  });

  it("does not pass off an old run as that of the program", async (open) => {
    const user = await open(WORKSHOP);
    await user.paste("Lire n\nÉcrire n");
    await user.click("#run");
    await user.type("5\n");
    await user.click("#watch");
    await user.press("End");
    assert.equal(await user.text("#output .fresh"), "5\n");
    await user.click("#edit");
    await user.click("#watch");
    await user.press("End");
    await user.type("6\n");
    await user.press("End");
    await user.click("#edit");
    await user.paste("Écrire 7");
    assert.equal(await printed(user), "6\n");
    assert.match(await user.text(".verdict"), /^Le programme ou son entrée a changé/);
  });

  it("stops an endless run, which can then be watched, and goes on", async (open) => {
    const user = await open(WORKSHOP);
    await user.paste("i ← 0\nTantQue VRAI Faire\n  i ← i + 1\n  Écrire i\nFinTantQue");
    await user.fill("#budget", "illimité");
    await user.page.click("#run");
    await user.until("#output", /le début n'est plus montré/);
    await user.page.waitForSelector("#stop", { visible: true });
    await user.click("#stop");
    assert.match(await user.text(".verdict"), /^Interrompu après [\d ]+ pas/);
    await user.click("#watch");
    await user.goToStep(30);
    assert.equal(await user.text("#sentence"), "i reçoit 10.");
    await user.fill("#budget", "beaucoup\n");
    assert.match(await user.text(".verdict"), /« beaucoup » ne convient pas/);
    await user.fill("#budget", "40\n");
    assert.match(await user.text(".message"), /Arrêt après 40 pas.*ne peut jamais finir/);
  });

  it("keeps its controls under the pointer when a field or a button appears", async (open) => {
    const user = await open(WORKSHOP);
    const screens = ["1920x1080", "1280x720", "1024x768", "900x600", "768x1024", "640x300"];
    const places = async () => {
      const found = {};
      for (const screen of screens) {
        const [width, height] = screen.split("x").map(Number);
        await user.page.setViewport({ width, height });
        found[screen] = await user.page.$$eval("#run, #watch, #budget", (controls) =>
          controls.map((one) => one.getBoundingClientRect()).map(({ x, y }) => [x | 0, y | 0]),
        );
      }
      return found;
    };
    await user.paste("Écrire 1");
    await user.page.waitForSelector("#input", { hidden: true });
    const before = await places();
    await user.paste("//@ entrée : 1\n//@ pas : 1\nLire n");
    await user.page.waitForSelector("#claims", { visible: true });
    assert.ok(await user.sees("#input"));
    assert.deepEqual(await places(), before);
  });

  it("shows where a run fails", async (open) => {
    const user = await open(WORKSHOP);
    await user.paste('t ← [1]\nÉcrire "avant"\nÉcrire t[2]');
    await user.press("Control+Enter");
    assert.equal(await printed(user), "avant\n");
    assert.deepEqual(await user.texts(".message mark, .running"), ["Écrire t[2]", "t[2]"]);
  });

  it("checks the file's claims", async (open) => {
    const user = await open(WORKSHOP, { hash: "#file=monnaie/table.algo" });
    await user.click("#claims");
    assert.match(await user.text("#output"), /✓ cas 1 \(entrée 6\).*Toutes les affirmations/s);
    await user.paste("//@ pas : 2\nÉcrire 1");
    await user.click("#claims");
    assert.match(await user.text("#output"), /✗ cas 1, ligne 1.*constaté : 1 pas/s);
  });

  it("converses as the terminal does", async (open) => {
    const typed =
      "t <- [4, 3]\nFonction D(n)\nRetourner 2 * n\nFinFonction\nD(t[1])\nx = 5\nLire y\n7\n:variables\n:trace\nÉcrire D(y)\n";
    const user = await open(WORKSHOP);
    await user.click("#repl-tab");
    await user.type(typed);
    assert.equal(
      await user.text("#repl .output"),
      algo("repl", write("rien.algo", ""), [], typed).stdout,
    );
    await user.press("ArrowUp", "ArrowUp");
    assert.equal(await user.text("#repl-field .cm-content"), ":trace");
  });

  it("keeps the session through an interruption and a reload, and saves it", async (open) => {
    const user = await open(WORKSHOP, { hash: "#file=monnaie/recursif.algo" });
    const last = () => user.text(".exchange:last-child .screen");
    await user.click("#repl-tab");
    await user.type(":charger --définitions recursif.algo\n:budget illimité\nn <- 6\nRendre(99)");
    await user.page.keyboard.press("Enter");
    await user.page.waitForSelector("#stop", { visible: true });
    await user.press("Control+c");
    assert.match(await user.text(".exchange:last-child"), /Interrompu/);
    await user.type("Rendre(n)\n");
    assert.equal(await last(), "2\n272 pas\n");
    await user.reload();
    await user.click("#repl-tab");
    await user.type(":enregistrer essai.algo\n");
    await user.until(".exchange:last-child", /Enregistré/);
    await user.click("#open-programs");
    await user.click("#programs button::-p-text(essai.algo)");
    await user.click("#run");
    assert.equal(await printed(user), "2\n");
  });
});
