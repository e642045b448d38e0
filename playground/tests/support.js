// Makes pages with the real command, and opens them in the system's browsers.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, delimiter, dirname, join, resolve } from "node:path";
import { after, describe, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const WORKSHOP = join(ROOT, "playground/atelier.html");
export const PROJECTOR = { width: 1280, height: 720 };
export const PHONE = { width: 360, height: 640 };

/** What Firefox logs of a busy Worker that is ended. The page hears nothing. */
const WORKER_ENDED = "uncaught exception: undefined";
const ALGO = resolve(process.env.ALGO ?? join(ROOT, "target/debug/algo"));
const folder = mkdtempSync(join(tmpdir(), "algo-pages-"));
after(() => rmSync(folder, { recursive: true }));
let pages = 0;

function onPath(...names) {
  const folders = process.env.PATH.split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

const LAUNCHES = {
  chromium: {
    executablePath: process.env.CHROMIUM ?? onPath("chromium", "google-chrome"),
    args: ["--disable-component-update", ...(process.getuid?.() === 0 ? ["--no-sandbox"] : [])],
  },
  firefox: {
    browser: "firefox",
    executablePath: process.env.FIREFOX ?? onPath("firefox-esr", "firefox"),
  },
};

/** Runs in the program's folder, so that messages name the file as a page does. */
export function algo(command, file, options = [], input = "") {
  const result = spawnSync(ALGO, [command, basename(file), ...options], {
    cwd: dirname(file),
    encoding: "utf8",
    input,
    maxBuffer: 1 << 28,
  });
  assert.ifError(result.error);
  return result;
}

export const figure = (name) => join(ROOT, "programs", name);

/** A copy of the course without its chapters. */
export function figuresAlone() {
  const copy = join(folder, "figures");
  cpSync(figure(""), copy, { recursive: true, filter: (path) => !path.endsWith(".md") });
  return copy;
}

export function write(name, contents) {
  const path = join(folder, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, contents);
  return path;
}

/** A last option `-o` chooses where. */
export function makePage(file, ...options) {
  const html = options.includes("-o") ? options.at(-1) : join(folder, `${++pages}.html`);
  const { status, stderr } = algo("page", file, ["-o", html, ...options]);
  assert.equal(status, 0, stderr);
  return html;
}

export const pageOf = (program, ...options) => makePage(write("essai.algo", program), ...options);

/**
 * Defines tests for each browser, or for those named. Each test gets `open`, in a profile of its
 * own, and fails if a page throws, opens a dialog or asks the network for anything.
 */
export function inBrowsers(define, names = Object.keys(LAUNCHES)) {
  for (const name of names) {
    describe(name, () => {
      let browser;
      after(async () => (await browser)?.close());
      const it = (title, body) =>
        test(title, async () => {
          browser ??= puppeteer.launch({ ...LAUNCHES[name], protocolTimeout: 300_000 });
          const [context, problems] = [await (await browser).createBrowserContext(), []];
          try {
            await body((html, options) => open(context, problems, html, options));
          } finally {
            await context.close();
          }
          assert.deepEqual(problems, []);
        });
      define(it, name);
    });
  }
}

async function open(context, problems, html, options = {}) {
  const { hash = "", viewport = PROJECTOR, prepare, isApplication = true } = options;
  const url = /^(file|http):/.test(html) ? html : pathToFileURL(html).href + hash;
  const page = await context.newPage();
  page.setDefaultTimeout(Number(process.env.PATIENCE ?? 60_000));
  page.on("pageerror", ({ message }) => message === WORKER_ENDED || problems.push(message));
  page.on("dialog", (dialog) => {
    problems.push(dialog.message());
    dialog.dismiss();
  });
  page.on("request", (request) => {
    if (!/^(file:|blob:|data:|http:\/\/127)/.test(request.url())) problems.push(request.url());
  });
  await page.setViewport(viewport);
  await prepare?.(page);
  await page.goto(url);
  return isApplication ? new User(page).settle() : page;
}

/** Someone in front of a page, or of a frame in it. Each action waits until the core is idle. */
export class User {
  constructor(page, frame = page) {
    Object.assign(this, { page, frame });
  }

  async settle() {
    await this.frame.waitForSelector("body.ready #panels:not([aria-busy])");
    return this;
  }

  async click(selector, times = 1) {
    for (let done = 0; done < times; done++) await this.frame.click(selector);
    await this.settle();
  }

  /** `Control+a` holds a modifier. */
  async press(...keys) {
    for (const key of keys) {
      const held = key.split("+");
      const last = held.pop();
      for (const modifier of held) await this.page.keyboard.down(modifier);
      await this.page.keyboard.press(last);
      for (const modifier of held) await this.page.keyboard.up(modifier);
    }
    await this.settle();
  }

  /** Line by line, as one waits for each answer. */
  async type(text) {
    for (const [rank, line] of text.split("\n").entries()) {
      if (rank) await this.press("Enter");
      await this.page.keyboard.type(line);
    }
  }

  async fill(selector, text) {
    await this.frame.click(selector);
    await this.press("Control+a", "Backspace");
    await this.type(text);
  }

  /** Replaces the editor's text, as it is. */
  async paste(text) {
    await this.fill("#editor .cm-content", "");
    await this.frame.$eval(
      "#editor .cm-content",
      (editor, text) => {
        const event = new Event("paste", { bubbles: true, cancelable: true });
        editor.dispatchEvent(Object.assign(event, { clipboardData: { getData: () => text } }));
      },
      text,
    );
  }

  /** Picks an item of the « Fichier » menu. */
  async choose(item) {
    await this.click("#open-file-menu");
    await this.click(item);
  }

  /** Opens the file of the list whose name ends so. */
  async visit(name) {
    await this.click("#open-programs");
    await this.frame.$$eval(
      "#programs b",
      (all, name) => all.find(({ textContent }) => `/${textContent}`.endsWith(`/${name}`)).click(),
      name,
    );
    await this.settle();
  }

  /** Opens files of the device. */
  async pick(...paths) {
    await (await this.frame.$("#picker")).uploadFile(...paths);
    await this.frame.waitForFunction(() => !document.getElementById("picker").value, {
      polling: 50,
    });
    await this.settle();
  }

  /** The short texts that the browser keeps, sorted. */
  async kept() {
    const entries = await this.frame.evaluate(() => Object.entries(localStorage));
    const files = entries.filter(([key]) => key.startsWith("algo.fichier."));
    return files.map(([, file]) => JSON.parse(file).text).sort();
  }

  /** Changes the one kept file as another tab would, but without the event that tells of it. */
  overwrite(text) {
    return this.frame.evaluate((text) => {
      const [[key, file]] = Object.entries(localStorage);
      localStorage.setItem(key, JSON.stringify({ ...JSON.parse(file), text, time: Date.now() }));
    }, text);
  }

  /** The address, once it matches. */
  async address(pattern) {
    const matches = (source) => new RegExp(source).test(location.href) && location.href;
    return (await this.frame.waitForFunction(matches, { polling: 50 }, pattern.source)).jsonValue();
  }

  async goToStep(step) {
    await this.click("#counter");
    await this.fill("#go-step", `${step}\n`);
  }

  async reload() {
    await this.page.reload();
    await this.settle();
  }

  async texts(selector) {
    const texts = await this.frame.$$eval(selector, (all) => all.map((one) => one.textContent));
    return texts.map((text) => text.replaceAll("\u00a0", " "));
  }

  async text(selector) {
    return (await this.texts(selector)).join("");
  }

  /** For what comes after a delay. */
  async until(selector, pattern) {
    const holds = (selector, source) =>
      new RegExp(source).test(
        document.querySelector(selector)?.textContent.replaceAll("\u00a0", " ") ?? "",
      );
    await this.frame.waitForFunction(holds, { polling: 50 }, selector, pattern.source);
  }

  /** The lines of the editor that are in view. */
  async code() {
    return (await this.texts("#editor .cm-line")).join("\n");
  }

  counter() {
    return this.text("#counter");
  }

  focused() {
    return this.frame.evaluate(() => document.activeElement.id || document.activeElement.className);
  }

  /** Whether there is such an element, and all of each is on the screen and within its pane. */
  sees(selector) {
    return this.frame.$$eval(selector, (all) => {
      const isInView = (element) => {
        const inner = element.getBoundingClientRect();
        const pane = element.parentElement.closest(".pane, .cm-scroller, .body") ?? document.body;
        const screen = new DOMRect(0, 0, innerWidth, innerHeight);
        const holds = ({ top, bottom, left, right }) =>
          inner.top >= top - 1 &&
          inner.bottom <= bottom + 1 &&
          inner.left >= left - 1 &&
          inner.right <= right + 1;
        return inner.height > 0 && holds(screen) && holds(pane.getBoundingClientRect());
      };
      return all.length > 0 && all.every(isInView);
    });
  }

  /** The name and the text of the file that an action offers to save, or its bytes if `binary`. */
  async download(action, form = "text") {
    await this.frame.evaluate((form) => {
      const blobs = new Map();
      URL.createObjectURL = (blob) =>
        blobs.set(`blob:${blobs.size}`, blob) && `blob:${blobs.size - 1}`;
      window.saved = new Promise((resolve) => {
        HTMLAnchorElement.prototype.click = async function () {
          const blob = blobs.get(this.href);
          const bytes = async () => [...new Uint8Array(await blob.arrayBuffer())];
          resolve([this.download, await (form === "text" ? blob.text() : bytes())]);
        };
      });
    }, form);
    await action();
    const [name, contents] = await this.frame.evaluate(() => window.saved);
    return [name, form === "text" ? contents : Buffer.from(contents)];
  }
}
