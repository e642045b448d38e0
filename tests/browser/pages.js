// Makes pages with the real binary, and opens them in the system's Chromium.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { after, before } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const ALGO = resolve(process.env.ALGO ?? join(ROOT, "target/debug/algo"));
const folder = mkdtempSync(join(tmpdir(), "algo-pages-"));
let browser;
let pages = 0;

before(async () => {
  browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium", args: ["--no-sandbox"] });
});
after(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
});

/** Runs in the program's folder, so that messages name the file as a page does. */
export function algo(command, file, ...options) {
  const result = spawnSync(ALGO, [command, basename(file), ...options], { cwd: dirname(file), encoding: "utf8", env: { ...process.env, NO_COLOR: "1" } });
  assert.ifError(result.error);
  return result;
}

export const figure = (name) => join(ROOT, "programs", name);

export function write(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

export function makePage(file, ...options) {
  const html = join(folder, `${++pages}.html`);
  const { status, stderr } = algo("page", file, "-o", html, ...options);
  assert.equal(status, 0, stderr);
  return html;
}

/** The test fails if the page logs anything, throws, opens a dialog or asks for anything but a page of ours. */
export async function open(t, html, options = {}) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, offline: true, ...options });
  page.setDefaultTimeout(20_000);
  const problems = [];
  page.on("console", (message) => problems.push(message.text()));
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("dialog", (dialog) => {
    problems.push(dialog.message());
    dialog.dismiss();
  });
  page.on("request", (request) => {
    if (!request.isNavigationRequest() || !request.url().startsWith(pathToFileURL(folder).href)) problems.push(request.url());
  });
  t.after(async () => {
    await page.close();
    assert.deepEqual(problems, []);
  });
  await page.goto(pathToFileURL(html).href);
  return page;
}

export const text = (page, selector) => page.locator(selector).textContent();
export const texts = (page, selector) => page.locator(selector).allTextContents();
export const choose = (page, label) => page.getByLabel("Entrée").selectOption({ label });
export const seek = (page, position) => page.getByRole("slider").fill(`${position}`);

export async function click(page, name, times = 1) {
  // `force`, because a button at the end of its travel must also be harmless.
  for (let done = 0; done < times; done++) await page.getByRole("button", { name, exact: true }).click({ force: true });
}

/** A variable of the innermost frame. */
export const variable = (page, name) => page.locator(".current dl > div").filter({ has: page.locator("dt", { hasText: new RegExp(`^${name}( copie)?$`) }) });

/** Whether an element is within what its pane shows. */
export const isInView = (page, selector) =>
  page.locator(selector).evaluate((element) => {
    const [inner, outer] = [element, element.closest(".pane")].map((box) => box.getBoundingClientRect());
    return inner.top >= outer.top - 1 && inner.bottom <= outer.bottom + 1;
  });
