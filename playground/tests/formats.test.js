// What users have stored with a release. None of these may ever stop opening.
import assert from "node:assert/strict";
import { strToU8, zipSync } from "fflate";
import { WORKSHOP, figure, inBrowsers, makePage, write } from "./support.js";

const LINK_1 = "#name=vieux.algo&code=1.eJw73JlclFmUqqB0eGXJ4ZVKXABAUwcc";
const KEPT_1 = {
  version: 1,
  name: "gardé.algo",
  text: 'Écrire Lignes("a")',
  origin: null,
  files: { a: "x" },
  fromZero: false,
  tab: "1-2",
  time: 1,
};
const JOURNAL_1 = [
  { text: 'n ← Lignes("a")', typed: [], rules: {}, files: { a: "x" }, programs: [], seed: 1 },
  {
    text: ":charger deux.algo",
    typed: [],
    rules: {},
    programs: [{ name: "tp/deux.algo", text: 'm ← Lignes("b")', files: { b: "y" } }],
    seed: 2,
  },
];
const MODEL =
  "// Doublez.\n//@ exercice\n//@ vérifie : D(2) = 4\nFonction D(n)\nRetourner 2 * n\nFinFonction";
/** The work on that exercise, in a page at another address. */
const KEPT_2 = {
  page: "/ailleurs.html",
  path: "double.algo",
  isData: false,
  marks: [
    "450dc5cd677f6240b6e149af574d0362",
    "13820b637802874fc1213f45147e59b3",
    "8b4460148b2c97eb810b5033cb730e6d",
  ],
  fromZero: false,
  time: 1,
};

/** Opens a page on a storage that holds these keys. */
async function withStored(open, page, entries, storage = "localStorage") {
  const user = await open(page);
  const store = (storage, entries) =>
    entries.forEach(([key, value]) => window[storage].setItem(key, JSON.stringify(value)));
  await user.page.evaluate(store, storage, Object.entries(entries));
  await user.reload();
  return user;
}

function exercisePage() {
  return makePage(write("double.algo", MODEL), "-o", write("formats/double.html", ""));
}

inBrowsers((it) => {
  it("opens a link of format 1, and says when it is cut", async (open) => {
    for (const hash of [LINK_1, `${LINK_1}).`]) {
      const user = await open(WORKSHOP, { hash });
      assert.deepEqual(
        [await user.text("#title"), await user.code()],
        ["vieux.algo", 'Écrire "été"\n'],
      );
    }
    const copy = await open(WORKSHOP, { hash: `${LINK_1}&file=wordle/frequences.algo` });
    assert.equal(await copy.text("#title"), "wordle/vieux.algo");
    for (const hash of [LINK_1.slice(0, -8), LINK_1.replace("clFm", "clFn")]) {
      assert.match(await (await open(WORKSHOP, { hash })).text("#notice"), /lien est incomplet/);
    }
  });

  it("takes in each program of storage 1 with its own data, once", async (open) => {
    const user = await withStored(open, WORKSHOP, {
      "algo.programme.3-4": { ...KEPT_1, time: 3 },
      "algo.programme.5-6": { ...KEPT_1, name: "autre.algo", files: { a: "y".repeat(60_000) } },
      "algo.programme.7-8": {
        ...KEPT_1,
        name: "frequences (copie).algo",
        text: 'Écrire Longueur(Lignes("mots.txt"))',
        origin: "wordle/frequences.algo",
        files: {},
      },
      "algo.programme.9-9": { ...KEPT_1, version: 7 },
    });
    const printed = async () => (await user.click("#run"), user.text("#output .output"));
    assert.equal(await printed(), '["x"]\n');
    await user.reload();
    await user.visit("autre.algo");
    assert.equal(await printed(), `["${"y".repeat(60_000)}"]\n`);
    await user.visit("frequences (copie).algo");
    assert.match(await printed(), /^1\d\d\d\n$/);

    await user.click("#open-programs");
    assert.equal((await user.texts(".remove")).length, 5);
    await user.click(".remove");
    await user.reload();
    await user.click("#open-programs");
    assert.equal((await user.texts(".remove")).length, 4);
    assert.ok(await user.page.evaluate(() => localStorage.getItem("algo.programme.3-4")));
  });

  it("warns of a program that was written with other indices", async (open) => {
    const user = await withStored(open, WORKSHOP, {
      "algo.programme.3-4": { ...KEPT_1, fromZero: true },
    });
    assert.match(await user.text("#notice"), /à 0 ; ici, ils commencent à 1/);
  });

  it("reopens an exercise on its work of storage 1 or 2", async (open) => {
    const text = "// Doublez.\n\n// Mon travail.";
    const former = {
      ...KEPT_1,
      name: "double.algo",
      origin: "double.algo",
      text,
      files: { "algo.conf": "" },
    };
    const user = await withStored(open, exercisePage(), { "algo.programme.3-4": former });
    assert.deepEqual([await user.text("#title"), await user.code()], ["double.algo", text]);
    await user.page.evaluate(() => localStorage.clear());
    const kept = { ...KEPT_2, version: 2, text: "// Plus tard." };
    assert.equal(
      await (await withStored(open, exercisePage(), { "algo.fichier.1-2": kept })).code(),
      kept.text,
    );
  });

  it("opens an archive of format 1, and refuses a later one", async (open) => {
    const archive = (version) => {
      const index = {
        version,
        page: "",
        marks: [],
        files: [{ ...KEPT_2, id: "1-2", entry: "a/b.algo" }],
      };
      const entries = {
        "algo.json": strToU8(JSON.stringify(index)),
        "a/b.algo": strToU8("// été"),
      };
      return write("algo.zip", zipSync(entries));
    };
    const user = await open(exercisePage());
    await user.pick(archive(2));
    assert.match(await user.text("#notice"), /version plus récente/);
    await user.pick(archive(1));
    assert.equal(await user.code(), "// été");
  });

  it("goes on with a session of format 1", async (open) => {
    const page = makePage(figure("monnaie/glouton.algo"));
    const user = await withStored(open, page, { "algo.session.1": JOURNAL_1 }, "sessionStorage");
    await user.click("#edit");
    await user.click("#repl-tab");
    await user.type("n + m\n");
    await user.until(".exchange:last-child", /\["x", "y"\]/);
  });
});
