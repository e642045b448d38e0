// Starts the application. If it cannot, the page shows what it shows without JavaScript.
import { Workshop } from "./app/workshop";
import { Advisor } from "./core/advisor";
import { loadCode } from "./core/code";
import type { Content } from "./core/protocol";
import { Runner } from "./core/runner";
import { Course } from "./course/course";
import { Reader } from "./course/reader";
import { byId } from "./views/dom";
import { migrate } from "./work/migration";
import { Store } from "./work/store";
import { Workspace } from "./work/workspace";

// The loader has added this script, and will do so again in a page made from this one.
document.currentScript?.remove();
// Taken before anything is drawn, to be filled with another figure.
// eslint-disable-next-line no-restricted-properties -- it is only read
const template = `<!doctype html>\n${document.documentElement.outerHTML}\n`;

async function start(): Promise<void> {
  const content = JSON.parse(byId("content").textContent) as Content;
  // The right chapter can be read while the core is unpacked.
  const reader = new Reader(content);
  reader.follow();
  const code = await loadCode();
  const advisor = await Advisor.start(code.module);
  const workspace = new Workspace(content, new Store());
  await workspace.store.refresh();
  await migrate(workspace);
  const workshop = new Workshop(code, advisor, workspace, template);
  const course = new Course(reader, { workspace, advisor, workshop, runner: new Runner(code) });
  const follow = () => (reader.follow() ? course.open() : workshop.follow());
  addEventListener("hashchange", follow);
  follow();
  document.body.classList.add("ready");
}

start().catch((error: unknown) => {
  document.body.classList.add("failed");
  throw error;
});
