// What a teacher gives to a class: an exercise, and the curves of two programs.
import assert from "node:assert/strict";
import { PHONE, WORKSHOP, algo, inBrowsers, makePage, write } from "./support.js";

const model = (statement) => `// ${statement}
//@ vérifie : Double(2) = 4
Fonction Double(n)
    Retourner n * Longueur(Lignes("mots.txt"))
FinFonction
`;

inBrowsers((it) => {
  it("marks an exercise as the command does, and keeps the student's work", async (open) => {
    write("tp/mots.txt", "un\ndeux");
    const file = write("tp/double.algo", model("Doublez un nombre."));
    const page = makePage(file, "--exercise", "--input", "7");
    const user = await open(page, { viewport: PHONE });
    const start = await user.code();
    assert.match(start, /^\/\/ Doublez un nombre\.\n\nFonction Double\(n\)\n.*\nFinFonction/);

    const answer = (body) => start.replace("// À compléter.", body);
    await user.paste(answer("Retourner n + 2"));
    await user.click("#claims");
    const copy = write("tp/copie.algo", answer("Retourner n + 2"));
    const mark = JSON.parse(algo("test", copy, ["--against", file, "-i", "7", "--json"]).stdout);
    assert.ok((await user.text("#output .bad")).includes(mark.failure));
    assert.match(await user.text("#output"), /1 cas réussi sur 2/);

    await user.paste(answer('Retourner Longueur(Lignes("mots.txt")) * n'));
    await user.click("#claims");
    assert.match(await user.text("#output .good"), /2 cas réussis sur 2/);
    assert.match(await (await open(page)).code(), /Retourner Longueur/);
  });

  it("makes an exercise of a model, in the course and from the editor", async (open) => {
    const user = await open(WORKSHOP, { hash: "#file=exercices/wordle_verts.algo" });
    const start = await user.code();
    assert.match(start, /Verts\(essai, secret\)\n.*À compléter/);
    await user.paste(start.replace("// À compléter.", "Retourner 5"));
    await user.click("#claims");
    assert.match(await user.text("#output"), /1 cas réussi sur 3/);

    await user.choose("#new");
    await user.paste(
      "//@ exercice\n//@ vérifie : F(1) = 2\nFonction F(n)\nRetourner n + 1 // RUSE\nFin",
    );
    await user.choose("#share");
    assert.ok(await user.sees("#link-has-solution"));
    await user.press("Escape");
    const [name, html] = await user.download(() => user.choose("#publish"));
    assert.doesNotMatch(html, /RUSE/);
    const student = await open(write(name, html));
    await student.click("#claims");
    assert.match(await student.text("#output"), /0 cas réussi sur 1/);
  });

  it("gives the field's budget to Vérifier and to the REPL", async (open) => {
    const loop = "Pour i de 1 à 900 Faire\nx ← i\nFinPour\nÉcrire x";
    const page = makePage(write("long.algo", "//@ exercice\n//@ réponse : 900\nÉcrire 900"));
    const [student, user] = [await open(page), await open(WORKSHOP)];
    for (const [who, verdict] of [
      [student, /1 cas réussi sur 1.*celui de l'exercice est de 500 pas/s],
      [user, /Toutes les affirmations sont vérifiées/],
    ]) {
      await who.page.bringToFront();
      await who.paste(`//@ affiche : 900\n${loop}`);
      await who.page.waitForSelector("#claims", { visible: true });
      await who.click("#claims");
      assert.doesNotMatch(await who.text("#output"), /1 cas réussi|Toutes les/);
      await who.fill("#budget", "5000");
      await who.click("#claims");
      assert.match(await who.text("#output"), verdict);
    }
    await user.click("#repl-tab");
    await user.type(":budget\n");
    await user.until(".exchange:last-child", /5000 pas/);
  });

  it("draws the curves of two programs", async (open) => {
    const user = await open(WORKSHOP, { hash: "#file=monnaie/recursif.algo" });
    await user.click("#open-curves");
    await user.frame.select("#curves-other", "monnaie/table.algo");
    await user.until("#curves-result", /×1\.6 par unité[^]*\+24 pas par unité, comme n/);
    assert.equal((await user.texts("#curves circle")).length, 40);
    await user.click("#curves-scale");
    assert.ok(await user.sees("#curves svg"));
    assert.ok((await user.texts("#curves text")).includes("100"));
    await user.fill("#curves-range", "8..2\n");
    await user.until("#curves-status", /la plus petite borne/);
  });
});
