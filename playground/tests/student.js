// Someone who reads a chapter. It only asks of a page what every browser's driver can do.
import { setTimeout as pause } from "node:timers/promises";

const PATIENCE = Number(process.env.PATIENCE ?? 60_000);

export class Student {
  constructor(page) {
    this.page = page;
  }

  static async at(open, html, options = {}) {
    return new Student(await open(html, { ...options, isApplication: false })).settle();
  }

  /** Waits until that function, run in the page, gives something. */
  async until(find, ...args) {
    for (const end = Date.now() + PATIENCE; Date.now() < end; await pause(25)) {
      const found = await this.page.evaluate(find, ...args);
      if (found) return found;
    }
    throw new Error(`never: ${find} ${args}`);
  }

  async settle() {
    await this.until(() => document.querySelector("body.ready:not(:has([aria-busy]))") !== null);
    return this;
  }

  /** The selector of the block that says this. */
  block(text) {
    return this.until((text) => {
      const blocks = [...document.querySelectorAll("article:not([hidden]) [data-block]")];
      const found = blocks.find((it) => it.textContent.replaceAll("\u00a0", " ").includes(text));
      return found && `[data-block="${found.dataset.block}"]`;
    }, text);
  }

  /** Clicks what is in view under that selector, and has this label. */
  async press(within, label) {
    await this.until(
      (within, label) => {
        document.querySelector("[data-next]")?.removeAttribute("data-next");
        const controls = document.querySelectorAll(`${within} :is(button, a, label)`);
        const isMeant = (it) =>
          it.getClientRects().length && it.textContent.replaceAll("\u00a0", " ").trim() === label;
        const control = [...controls].find(isMeant);
        control?.setAttribute("data-next", "");
        control?.scrollIntoView({ block: "center" });
        return Boolean(control);
      },
      within,
      label,
    );
    await this.page.click("[data-next]");
    await this.settle();
  }

  /** Replaces what a field or an editor holds. */
  async fill(selector, text) {
    await this.until((selector) => document.querySelector(selector) !== null, selector);
    await this.page.evaluate((selector) => {
      const field = document.querySelector(selector);
      field.focus();
      if (field.select) return field.select();
      for (const press of [{ key: "a", ctrlKey: true }, { key: "Backspace" }]) {
        field.dispatchEvent(new KeyboardEvent("keydown", { ...press, bubbles: true }));
      }
    }, selector);
    await this.page.type(selector, text);
    await this.settle();
  }

  async texts(selector) {
    const texts = await this.page.evaluate((selector) => {
      const shown = [...document.querySelectorAll(selector)].filter(
        (it) => it.getClientRects().length,
      );
      return shown.map((it) => (it.matches("input, textarea") ? it.value : it.textContent));
    }, selector);
    return texts.map((text) => text.replaceAll("\u00a0", " "));
  }

  async text(selector) {
    return (await this.texts(selector)).join("\n");
  }

  async reload() {
    await this.page.reload();
    await this.settle();
  }
}
