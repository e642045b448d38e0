// A SCORM package, in front of scorm-again, which is a platform's side of the standard.
import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { dirname, join } from "node:path";
import { after } from "node:test";
import { strFromU8, unzipSync } from "fflate";
import { Student } from "./student.js";
import { ROOT, User, algo, inBrowsers, write } from "./support.js";

const LIBRARY = readFileSync(join(ROOT, "playground/node_modules/scorm-again/dist/scorm12.js"));
const PLAYER = `<!doctype html><link rel="icon" href="data:,"><script src="/scorm12.js"></script>
<body style="margin: 0"><iframe style="width: 100%; height: 99vh; border: 0"></iframe>`;

/** The page that a package's manifest tells a platform to open. */
function launched(name) {
  const output = join(dirname(write("paquets/vide", "")), `${name}.zip`);
  assert.equal(algo("page", join(ROOT, "tests/work-1", name), ["--scorm", "-o", output]).status, 0);
  const files = unzipSync(readFileSync(output));
  return files[/scormtype="sco" href="(.*?)"/.exec(strFromU8(files["imsmanifest.xml"]))[1]];
}

const PAGES = {
  "/": PLAYER,
  "/scorm12.js": LIBRARY,
  "/chapitre": launched("boucles.md"),
  "/exercice": launched("double.algo"),
};
const server = createServer(({ url }, response) => {
  response.setHeader("Content-Type", url.endsWith(".js") ? "text/javascript" : "text/html");
  response.end(PAGES[url]);
});
await new Promise((done) => server.listen(0, "127.0.0.1", done));
after(() => server.close());

/** `cuts` makes a platform that takes a long text, and only keeps its start. */
async function launch(open, path, { student = "1", kept = {}, cuts = false } = {}) {
  const page = await open(`http://127.0.0.1:${server.address().port}/`, { isApplication: false });
  await page.evaluate(
    (path, student, kept, cuts) => {
      const api = (window.API = new window.Scorm12API({ logLevel: 5 }));
      api.loadFromJSON({ cmi: { ...kept, core: { ...kept.core, student_id: student } } });
      const set = api.LMSSetValue.bind(api);
      window.refused = [];
      api.LMSSetValue = (name, value) => {
        const answer = set(name, cuts ? value.slice(0, 4096) : value);
        if (answer !== "true") window.refused.push(name);
        return answer;
      };
      document.querySelector("iframe").src = path;
    },
    path,
    student,
    kept,
    cuts,
  );
  const frame = await (await page.waitForSelector("iframe")).contentFrame();
  await frame.waitForSelector("body.ready");
  return { page, frame };
}

/** Closes the package, and gives what the platform then holds. */
async function leave({ page }) {
  await page.evaluate(() => document.querySelector("iframe").remove());
  const state = await page.evaluate(() => {
    const { core, suspend_data } = window.API.renderCMIToJSONObject().cmi;
    const { score, lesson_status, exit } = core;
    const [isOver, { refused }] = [window.API.isTerminated(), window];
    return { isOver, refused, exit, kept: { suspend_data, core: { score, lesson_status } } };
  });
  assert.deepEqual([state.isOver, state.exit], [true, "suspend"]);
  return state;
}

const forget = ({ page }) => page.evaluate(() => localStorage.clear());
const double = (body) => `Fonction Double(n)\nRetourner ${body}\nFinFonction`;

inBrowsers((it) => {
  it("reports a chapter's score, and gives its work back on another device", async (open) => {
    const first = await launch(open, "/chapitre");
    const student = new Student(first.frame);
    assert.match(await student.text("#notice"), /Il sert à vous entraîner/);
    await student.fill(".ask input", "3\n");
    await student.press(".exercise", "Écrire");
    await student.fill(".exercise .cm-content", double("n * n"));
    await student.press(".exercise", "Vérifier");
    const { kept, refused } = await leave(first);
    assert.deepEqual(
      [kept.core.score.raw, kept.core.lesson_status, refused],
      ["66", "incomplete", []],
    );

    const next = await launch(open, "/chapitre", { student: "2" });
    assert.doesNotMatch(await new Student(next.frame).text(".exercise"), /n \* n/);
    assert.equal((await leave(next)).kept.core.score.raw, "");

    await forget(next);
    const again = await launch(open, "/chapitre", { kept });
    const back = new Student(again.frame);
    assert.match(await back.text(".exercise"), /Retourner n \* n/);
    await back.press(".ask", "le second");
    await back.press(await back.block("Choisissez"), "Vérifier");
    const { score, lesson_status } = (await leave(again)).kept.core;
    assert.deepEqual([score.raw, lesson_status], ["100", "passed"]);
  });

  it("says when an exercise's work does not fit, and leaves the last whole one", async (open) => {
    for (const cuts of [false, true]) {
      const first = await launch(open, "/exercice", { cuts });
      const user = new User(first.page, first.frame);
      await user.paste(double("n + n"));
      await user.click("#claims");
      await first.page.waitForFunction(() => window.API.cmi.suspend_data, { polling: 50 });
      await user.paste(`${double("0")}\n// ${randomBytes(70_000).toString("hex")}`);
      await user.until("#notice", /trop long pour la plateforme/);
      const { kept } = await leave(first);
      assert.deepEqual([kept.core.score.raw, kept.core.lesson_status], ["100", "passed"]);

      const here = await launch(open, "/exercice", { kept });
      assert.match(await new User(here.page, here.frame).code(), /Retourner 0/);
      await leave(here);
      await forget(here);
      const elsewhere = await launch(open, "/exercice", { kept });
      assert.equal(await new User(elsewhere.page, elsewhere.frame).code(), double("n + n"));
      await leave(elsewhere);
      await forget(elsewhere);
    }
  });

  it("keeps an answer that the platform had no room for, when another device adds one", async (open) => {
    const start = await launch(open, "/chapitre");
    await new Student(start.frame).fill(".ask input", "1");
    const first = await launch(open, "/chapitre", await leave(start));
    const long = randomBytes(70_000).toString("hex");
    await first.frame.$eval(
      ".ask input",
      (field, value) =>
        Object.assign(field, { value }).dispatchEvent(new Event("input", { bubbles: true })),
      long,
    );
    const [state, storage] = [
      await leave(first),
      await first.page.evaluate(() => ({ ...localStorage })),
    ];

    await forget(first);
    const second = await launch(open, "/chapitre", state);
    await new Student(second.frame).press(".ask", "le second");
    const later = await leave(second);
    await forget(second);
    await second.page.evaluate((storage) => void Object.assign(localStorage, storage), storage);
    const { frame } = await launch(open, "/chapitre", later);
    assert.deepEqual(await new Student(frame).texts(".ask input:is(:not([type]), :checked)"), [
      long,
      "2",
    ]);
  });

  it("says so when the platform gives back a cut work, or is not there", async (open) => {
    const { page, frame } = await launch(open, "/exercice", { kept: { suspend_data: "1.eJyrVk" } });
    assert.match(await new User(page, frame).text("#notice"), /travail coupé ou illisible/);
    const alone = await open(write("seul.html", PAGES["/exercice"]));
    assert.match(await alone.text("#notice"), /La plateforme ne répond pas/);
    await alone.paste("Écrire 1");
    assert.deepEqual(await alone.kept(), []);
  });
});
