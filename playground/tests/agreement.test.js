// The WebAssembly build, in its Worker, against the command.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { buildSync } from "esbuild";
import { parse } from "smol-toml";
import { ROOT, WORKSHOP, algo, figure, figuresAlone, inBrowsers, write } from "./support.js";

const HARNESS = buildSync({
  stdin: {
    contents: `import { loadCode } from "./code"; import { Runner } from "./runner";
      window.runner = loadCode().then((code) => new Runner(code));`,
    resolveDir: join(ROOT, "playground/src/core"),
  },
  bundle: true,
  write: false,
}).outputFiles[0].text;

const read = (path) => readFileSync(path, "utf8");

/** A run, from the options of `algo run`. */
function trial(name, file, lines, args = [], files = {}) {
  const option = (flag) => (args.includes(flag) ? args[args.indexOf(flag) + 1] : undefined);
  const [fromZero, strict] = [args.includes("--from-zero"), args.includes("--strict")];
  const rules = { budget: option("--budget"), seed: option("--seed"), fromZero, strict };
  const program = {
    name: basename(file),
    text: read(file),
    files,
    rules,
    input: lines.join(" ; "),
    inputs: [lines],
  };
  const seeded = rules.seed || /graine/.test(program.text) ? args : [...args, "--seed", "0"];
  const stdin = lines.map((line) => `${line}\n`).join("");
  return {
    name,
    job: { program, typed: [], seed: 0 },
    report: JSON.parse(algo("run", file, ["--json", ...seeded], stdin).stdout),
  };
}

function course() {
  // A figure that writes files must leave them in a copy.
  const copy = figuresAlone();
  const names = readdirSync(figure(""), { recursive: true }).filter((name) =>
    name.endsWith(".algo"),
  );
  return names.flatMap((name) => {
    const folder = figure(dirname(name));
    const beside = readdirSync(folder).filter((file) => file !== "snapshots");
    const files = Object.fromEntries(beside.map((file) => [file, read(join(folder, file))]));
    const cases = [...read(figure(name)).matchAll(/^\/\/@ (?:cas|entrée) : (.*)/gm)];
    const inputs = cases.length ? cases.map(([, input]) => input.split(" ; ")) : [[]];
    return inputs.map((lines) => trial(`${name} ${lines}`, join(copy, name), lines, [], files));
  });
}

function cases() {
  const folder = join(ROOT, "tests/cases");
  const all = readdirSync(folder).flatMap((file) => parse(read(join(folder, file))).case);
  return all.map(({ name, source, input, stdin, args, files = {} }, rank) => {
    const own = /^\/\/@ entrée : (.*)/m.exec(source)?.[1].split(" ; ") ?? [];
    const lines = input ?? stdin?.replace(/^\ufeff|[\r\n]+$/g, "").split(/\r\n|\r|\n/) ?? own;
    const [beside, folder] = [{ "essai.algo": source, ...files }, `case-${rank}`];
    const [path] = Object.entries(beside).map(([file, text]) => write(`${folder}/${file}`, text));
    return trial(name, path, lines, args, beside);
  });
}

/** Where no loop is to blame, a page starts with the command's first note. */
const ledBy = (help, steps) =>
  `Arrêt après ${steps} pas. ${help.split("\n")[0].replace("En réalité, ce", "Ce")}`;

/** A page asks where the command finds no more input, and has no folder to look in. */
function fromReport({ status, steps, calls, output, diagnostics }, leads) {
  const said = diagnostics.map(({ code, file, line, message, help }, rank) => ({
    code,
    line: file ? `${line} de « ${file} »` : line,
    message: (leads[rank] ? ledBy(help, steps) : message).replace(
      "ce fichier ou ce dossier n'existe pas",
      "il n'est pas dans la liste des fichiers, à côté du programme",
    ),
  }));
  const asks = said.at(-1)?.code === "entree-epuisee";
  return {
    status: asks ? "asks" : status,
    steps,
    calls,
    output,
    said: asks ? said.slice(0, -1) : said,
  };
}

function fromOutcome({ status, steps, calls, screen, messages, question }) {
  const output = screen.pieces.filter(({ tone }) => tone === "output").map(({ text }) => text);
  const said = messages.map(({ code, place, text }) => ({
    code,
    line: place?.included ?? place?.line ?? 1,
    message: text,
  }));
  return { status: question ? "asks" : status, steps, calls, output: output.join(""), said };
}

async function harness(open, html) {
  const { page } = await open(html);
  await page.evaluate(HARNESS);
  const run = async (job) =>
    (await window.runner).run(job).catch((failure) => failure.explanation ?? failure.message);
  return (job) => page.evaluate(run, job);
}

const job = (text, budget) => ({
  program: { name: "", text, rules: { budget } },
  typed: [],
  seed: 0,
});
const sum = (depth) => `Fonction S(n)
    Pour i de 1 à 1 Faire
        TantQue n > 0 Faire
            Si VRAI Alors Retourner n + S(n - 1) FinSi
        FinTantQue
    FinPour
    Retourner 0
FinFonction
Écrire "avant"
Écrire S(${depth})`;
const ENDLESS = "Fonction F(n)\nRetourner 1 + F(n + 1)\nFinFonction\nÉcrire F(1)";
/** Each call takes far more stack than the core allows for. */
const HEAVY = `Fonction F(n)\nRetourner F(n + 1)${" + 1".repeat(300)}\nFinFonction\nÉcrire F(1)`;

let trials;

inBrowsers((it) => {
  it("gives the command's output, steps and messages on the course and on the cases", async (open) => {
    trials ??= [...course(), ...cases()];
    assert.ok(trials.length > 350);
    const run = await harness(open, WORKSHOP);
    const differences = [];
    for (const { name, job, report } of trials) {
      const outcome = await run(job);
      const leads = (outcome.messages ?? []).map(({ text }) => /^Arrêt après \d+ pas\./.test(text));
      const [page, command] = [
        outcome.screen ? fromOutcome(outcome) : outcome,
        fromReport(report, leads),
      ];
      if (!isDeepStrictEqual(page, command)) differences.push({ name, page, command });
    }
    assert.deepEqual(differences, []);
  });

  it("reaches 20,000 calls, and no more", async (open) => {
    const run = await harness(open, WORKSHOP);
    assert.equal(fromOutcome(await run(job(sum(19_999), "illimité"))).output, "avant\n199990000\n");
    const { messages } = await run(job(sum(20_000), "illimité"));
    assert.match(messages[0].text, /20000 appels attendent/);
    assert.match((await run(job(ENDLESS))).messages.at(-1).text, /F\(1\), F\(2\)/);
  });

  it("names the browser's stack where it cannot have another", async (open) => {
    const opener = '<script type="text/plain" id="worker">';
    const older = read(WORKSHOP).replace(opener, `${opener}delete WebAssembly.Suspending;`);
    const run = await harness(open, write(basename(WORKSHOP), older));
    assert.equal(fromOutcome(await run(job(sum(150), "illimité"))).output, "avant\n11325\n");
    const { output, said } = fromOutcome(await run(job(sum(19_999), "illimité")));
    assert.equal(output, "avant\n");
    assert.match(said[0].message, /pile de ce navigateur est pleine après \d+ appels/);
    const { status, steps, messages } = await run(job(ENDLESS));
    assert.deepEqual([status, steps], ["budget", 500]);
    assert.match(messages.at(-1).notes[0], /pile de ce navigateur/);
  });

  it("words an overflow, keeps a result whose diagnosis overflows, and goes on", async (open) => {
    const run = await harness(open, WORKSHOP);
    assert.match((await run(job(HEAVY, "illimité"))).text, /pile de ce navigateur est pleine/);
    const { status, steps, advised } = await run(job(HEAVY, "10"));
    assert.deepEqual([status, steps, advised], ["budget", 10, "100"]);
    assert.equal(fromOutcome(await run(job("Écrire 1"))).output, "1\n");
  });
});
