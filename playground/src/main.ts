// Starts the application. If it cannot, the page shows what it shows without JavaScript.
import { Workshop } from "./app/workshop";
import { Advisor } from "./core/advisor";
import { loadCode } from "./core/code";
import type { Content } from "./core/protocol";
import { Runner } from "./core/runner";
import { Course } from "./course/course";
import { Reader } from "./course/reader";
import { Teacher } from "./teacher/teacher";
import { byId } from "./views/dom";
import { Answers } from "./work/answers";
import { migrate } from "./work/migration";
import { Platform } from "./work/platform";
import { isPreview } from "./work/storage";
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
  const platform = content.isForPlatform && !isPreview ? Platform.connect() : null;
  const [workspace, answers] = [new Workspace(content, new Store()), new Answers()];
  await workspace.store.refresh();
  await migrate(workspace);
  platform?.follow({ workspace, answers });
  const workshop = new Workshop(code, advisor, workspace, template);
  if (content.kind === "exercise") workshop.onScore = (score) => platform?.report(score);
  const runner = new Runner(code);
  const course = new Course(reader, { workspace, answers, advisor, workshop, runner });
  // The pages that a teacher publishes are the students'.
  const teacher = content.kind === "workshop" && new Teacher({ code, advisor, workshop, template });
  const follow = () => {
    if (teacher && teacher.follow()) return;
    if (reader.follow()) course.open();
    else workshop.follow();
  };
  addEventListener("hashchange", follow);
  follow();
  document.body.classList.add("ready");
}

start().catch((error: unknown) => {
  document.body.classList.add("failed");
  throw error;
});
