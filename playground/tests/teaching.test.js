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
