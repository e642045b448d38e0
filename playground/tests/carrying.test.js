// Formatting, exports, and the flowchart that follows a run.
import assert from "node:assert/strict";
import { PHONE, PROJECTOR, WORKSHOP, algo, figure, inBrowsers, pageOf } from "./support.js";

/** The label of the marked shape, which comes just after it. */
const current = (user) => user.text("#flowchart .current + text");

inBrowsers((it) => {
  it("formats a program, which can be undone, and leaves one that is wrong", async (open) => {
    const user = await open(WORKSHOP);
    await user.paste("x=1\nsi x>=1 alors afficher(x) fsi");
    await user.choose("#format");
    assert.equal(await user.code(), "x ← 1\nSi x ≥ 1 Alors\n    Écrire x\nFinSi\n");
    await user.press("Control+z");
    assert.equal(await user.code(), "x=1\nsi x>=1 alors afficher(x) fsi");
    await user.paste("si x alors");
    await user.choose("#format");
    assert.match(await user.text("#notice-text"), /a une erreur/);
    assert.equal(await user.code(), "si x alors");
  });

  it("exports what the command does", async (open) => {
    const user = await open(WORKSHOP, { hash: "#file=wordle/frequences.algo" });
    await user.choose("#export");
    for (const [target, extension] of Object.entries({ python: "py", latex: "tex", svg: "svg" })) {
      await user.click(`#to-${target}`);
      const { stdout } = algo("export", figure("wordle/frequences.algo"), ["--to", target]);
      const [name, text] = await user.download(() => user.click("#export-save"));
      assert.deepEqual([name, text.replace("wordle/", "")], [`frequences.${extension}`, stdout]);
    }
    assert.equal((await user.texts("#export-result svg")).length, 6);
    await user.press("Escape");
    await user.paste("Variable d : dictionnaire\nLire d");
    await user.choose("#export");
    await user.click("#to-python");
    assert.match(await user.text("#export-status"), /^Ligne 2 : .*ne sait pas rendre la lecture/);
    assert.equal(await user.sees("#export-save"), false);
  });

  it("follows a run on the flowchart of each routine, on any screen", async (open) => {
    const lines = Array.from({ length: 20 }, (_, rank) => `x ← ${rank}\n`).join("");
    const html = pageOf(`Fonction F(s)\nRetourner s\nFinFonction\n${lines}Écrire F("<b>")\n`);
    for (const viewport of [PROJECTOR, PHONE]) {
      const user = await open(html, { viewport, hash: "#step=20" });
      await user.click("[aria-controls=flowchart]");
      assert.ok(await user.sees("[aria-controls=flowchart], #flowchart .current"));
      const outline = (text) => getComputedStyle(text).stroke;
      assert.equal(await user.page.$eval("#flowchart text", outline), "none");
      const seen = [await current(user)];
      for (let step = 0; step < 3; step++) {
        await user.click("#forward");
        seen.push(await current(user));
      }
      assert.deepEqual(seen, ["x ← 19", 'Écrire F("<b>")', "Fonction F(s)", "Retourner s"]);
    }
  });
});
