// Times the benchmark's workloads in each browser, against the command: `npm run bench`.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { ROOT, algo, inBrowsers, makePage } from "./support.js";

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
