// Someone on the teacher's side, who finds each control by its words.
import assert from "node:assert/strict";
import { Student } from "./student.js";
import { User, WORKSHOP, write } from "./support.js";

export class Teacher extends Student {
  static async at(open, options = {}) {
    const page = await open(WORKSHOP, { hash: "#prof", ...options, isApplication: false });
    return new Teacher(page).arrive();
  }

  async arrive() {
    await this.until(() => document.querySelector("#teacher .stage") !== null);
    return this.settle();
  }

  /** A screen is drawn, then starts its work, a frame after what caused it. */
  async settle() {
    await this.page.evaluate(async () => {
      for (let frames = 0; frames < 3; frames++) await new Promise(requestAnimationFrame);
    });
    await this.until(
      () => document.querySelector("body.ready:not(:has([aria-busy=true]))") !== null,
    );
    return this;
  }

  click(label) {
    return this.press("#teacher", label);
  }

  /** The selector of the last field whose label starts so. */
  async field(label) {
    await this.until((label) => {
      document.querySelector("[data-field]")?.removeAttribute("data-field");
      const fields = [...document.querySelectorAll("#teacher .field")];
      const field = fields.findLast((it) => it.firstChild.textContent.startsWith(label));
      field?.lastChild.setAttribute("data-field", "");
      return Boolean(field);
    }, label);
    return "[data-field]";
  }

  async write(label, text) {
    await this.fill(await this.field(label), text);
  }

  async choose(label, value) {
    await this.page.select(await this.field(label), value);
    await this.settle();
  }

  /** `card` is the rank of its sort, from 1. */
  async create(card, name) {
    await this.page.click(`.cards button:nth-child(${card})`);
    await this.write("Nom", name);
    await this.click("Créer");
  }

  /** Gives files to the picker of the button that has this label. */
  async pick(label, ...paths) {
    const picker = await this.page.evaluateHandle((label) => {
      const buttons = [...document.querySelectorAll("#teacher button")];
      return buttons.find(({ textContent }) => textContent === label).nextElementSibling;
    }, label);
    await picker.uploadFile(...paths);
    await this.settle();
  }

  /** Drops these texts, each under its name. */
  async drop(files) {
    await this.page.evaluate((files) => {
      const dropped = Object.entries(files).map(([name, text]) => new File([text], name));
      const dataTransfer = { types: ["Files"], items: [], files: dropped };
      dispatchEvent(Object.assign(new Event("drop"), { dataTransfer }));
    }, files);
    await this.settle();
  }

  async open(path) {
    await this.page.evaluate(
      (it) => (location.hash = `#prof/fichier/${encodeURIComponent(it)}`),
      path,
    );
    await this.settle();
  }

  /** The name and the bytes of what a button saves. */
  download(label) {
    return new User(this.page).download(() => this.click(label), "binary");
  }

  /** The path of the page that « Publier » saves. */
  async publish(label = "Télécharger la page") {
    await this.click("Publier…");
    const [name, bytes] = await this.download(label);
    await this.page.keyboard.press("Escape");
    return write(`publié/${name}`, bytes);
  }

  async sees(selector, pattern) {
    await this.until(
      (selector, source) =>
        [...document.querySelectorAll(selector)].some(({ textContent }) =>
          new RegExp(source).test(textContent.replaceAll("\u00a0", " ")),
        ),
      selector,
      pattern.source,
    ).catch(async () => assert.match(await this.text(selector), pattern));
    await this.settle();
  }
}
