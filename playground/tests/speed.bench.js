// Times a chapter's opening, a view's steps, and the workloads, in each browser: `npm run bench`.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { Student } from "./student.js";
import { ROOT, algo, figure, inBrowsers, makePage, write } from "./support.js";

const FOLDER = join(ROOT, "benches/workloads");
const UNLIMITED = ["--budget", "illimité"];
const TURNS = 3;

const median = (times) => times.sort((a, b) => a - b)[times.length >> 1];

async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

inBrowsers((it, browser) => {
  it("opens a chapter of twenty figures", async (open) => {
    const table = readFileSync(figure("monnaie/table.algo"), "utf8");
    const marker = (_, rank) => {
      write(`vingt/${rank}.algo`, `// Figure ${rank}.\n${table}`);
      return `Du texte.\n\n<!-- algo: figure ${rank}.algo -->\n<!-- /algo -->\n`;
    };
    const chapter = makePage(write("vingt/c.md", Array.from({ length: 20 }, marker).join("\n")));
    const pages = [chapter, makePage(figure("monnaie/table.algo"))];
    const times = pages.map(() => []);
    for (let turn = 0; turn < 2 * TURNS + 1; turn++) {
      for (const [rank, html] of pages.entries()) {
        const { page } = await Student.at(open, html);
        times[rank].push(await page.evaluate(() => performance.now()));
        await page.close();
      }
    }
    const [twenty, one] = times.map(median);
    console.log(
      `${browser}: ${Math.round(twenty)} ms, ${(twenty / one).toFixed(2)} times a figure's page`,
    );
  });

  it("steps through views of a thousand cells", async (open) => {
    const cells =
      "//@ budget : illimité\nt ← []\nPour i de 1 à 1000 Faire\nAjouter(t, i mod 97)\nFinPour";
    const swaps = `${cells}\nPour i de 1 à 999 Faire\nÉchanger(t[i], t[i + 1])\nFinPour`;
    const board =
      "t ← Tableau(32, Tableau(32, 0))\nPour k de 0 à 1999 Faire\nt[k mod 31 + 1][k mod 32 + 1] ← 1\nFinPour";
    const programs = { cases: swaps, barres: swaps, grille: `//@ budget : illimité\n${board}` };
    for (const [view, program] of Object.entries(programs)) {
      const html = makePage(write("mille.algo", `//@ vue : t = ${view}\n${program}`));
      const user = await open(html, { hash: "#step=2500" });
      // From the click to the frame after the picture.
      const step = async () => {
        const [start, counter] = [performance.now(), document.getElementById("counter")];
        const drawn = new Promise((done) =>
          new MutationObserver(done).observe(counter, { childList: true }),
        );
        document.getElementById("forward").click();
        await drawn;
        await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
        return performance.now() - start;
      };
      const times = [];
      while (times.length < 150) times.push(await user.frame.evaluate(step));
      const [usual, worst] = [median(times), Math.max(...times)].map(Math.round);
      console.log(`${browser}, ${view}: ${usual} ms a step, ${worst} at worst`);
      await user.page.close();
    }
  });

  it("reaches the end of a long run, and answers a question after one", async (open) => {
    const sums =
      "t ← Tableau(100, 0)\nPour i de 1 à 2000000 Faire\nk ← i mod 100 + 1\nt[k] ← t[k] + i\nFinPour";
    const calls =
      "Fonction F(n)\nSi n < 2 Alors Retourner n FinSi\nRetourner F(n - 1) + F(n - 2)\nFinFonction\nÉcrire F(30)";
    for (const [name, program] of Object.entries({ sums, calls })) {
      const user = await open(makePage(write("long.algo", `${program}\nLire a, b`), ...UNLIMITED));
      await user.click("#run");
      const run = await timed(() => user.click("#run"));
      const answer = await timed(() => user.type("1\n"));
      await user.click("#watch");
      const end = await timed(() => user.click("#last"));
      const [ofAnswer, ofEnd] = [answer, end].map((time) => (time / run).toFixed(2));
      const times = [run, answer, end].map(Math.round).join(", ");
      console.log(`${browser}, ${name}: answer ${ofAnswer}, end ${ofEnd} × the run (${times} ms)`);
      await user.page.close();
    }
  });

  it("prints what the command prints", async (open) => {
    const ratios = [];
    for (const name of readdirSync(FOLDER).filter((name) => name.endsWith(".algo"))) {
      const file = join(FOLDER, name);
      const user = await open(makePage(file, ...UNLIMITED));
      const [native, page] = [[], []];
      for (let turn = 0; turn < TURNS; turn++) {
        let printed;
        native.push(await timed(() => (printed = algo("run", file, UNLIMITED).stdout)));
        page.push(await timed(() => user.click("#run")));
        assert.equal(await user.text("#output .output"), printed);
      }
      await user.page.close();
      ratios.push(median(page) / median(native));
      console.log(`${browser}, ${name}: ${ratios.at(-1).toFixed(2)} × the command`);
    }
    const mean = Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);
    console.log(`${browser}, geometric mean: ${mean.toFixed(2)} × the command`);
  });
});
