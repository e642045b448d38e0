// Safari's engine, through its WebDriver. It offers the part of Puppeteer's page that a student uses.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { after, describe, test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { pathToFileURL } from "node:url";

const ELEMENT = "element-6066-11e4-a52e-4f735466cecf";
const ENTER = "\ue007";

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

async function send(url, body, method = "POST") {
  const response = await fetch(url, { method, body: body && JSON.stringify(body) });
  const { value } = await response.json();
  if (!response.ok) throw new Error(`${value.error}: ${value.message} (${JSON.stringify(body)})`);
  return value;
}

class Page {
  constructor(session) {
    this.session = session;
  }

  send(command, body = {}) {
    return send(`${this.session}/${command}`, body);
  }

  evaluate(action, ...args) {
    return this.send("execute/sync", { script: `return (${action})(...arguments)`, args });
  }

  async element(value) {
    return `element/${(await this.send("element", { using: "css selector", value }))[ELEMENT]}`;
  }

  async click(selector) {
    await this.send(`${await this.element(selector)}/click`);
  }

  async type(selector, text) {
    await this.send(`${await this.element(selector)}/value`, {
      text: text.replaceAll("\n", ENTER),
    });
  }

  reload() {
    return this.send("refresh");
  }

  goBack() {
    return this.send("back");
  }
}

/** As `inBrowsers`. Each test gets a profile of its own. */
export function inWebKit(define) {
  describe("webkit", () => {
    let driver;
    // The whole group, as xvfb-run would leave its server behind.
    after(() => driver && process.kill(-driver.process.pid));

    async function start() {
      const port = await freePort();
      // Xvfb otherwise resets when a browser quits, and the next may find no display.
      const server = "--server-args=-screen 0 1280x1024x24 -noreset";
      const command = ["--auto-servernum", server, "WebKitWebDriver", `--port=${port}`];
      const process = spawn("xvfb-run", command, { detached: true, stdio: "ignore" });
      await once(process, "spawn");
      const url = `http://127.0.0.1:${port}`;
      while (!(await fetch(`${url}/status`).catch(() => null))) {
        if (process.exitCode !== null) throw new Error("WebKitWebDriver did not start");
        await pause(100);
      }
      return { process, url };
    }

    define((title, body) =>
      test(title, async () => {
        driver ??= await start();
        const { sessionId } = await send(`${driver.url}/session`, { capabilities: {} });
        const page = new Page(`${driver.url}/session/${sessionId}`);
        try {
          await body(async (html, { hash = "" } = {}) => {
            await page.send("url", { url: pathToFileURL(html).href + hash });
            return page;
          });
        } finally {
          await send(page.session, undefined, "DELETE");
        }
      }));
  });
}
