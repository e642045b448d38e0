// Makes atelier.html: the application, the core, the manual and the course, in one file.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { relative } from "node:path";
import { buildSync } from "esbuild";
import { deflateSync } from "fflate";
import { toBase85 } from "../src/core/base85";
import { Instance } from "../src/core/instance";
import type { Program, Rules } from "../src/core/protocol";
import { compileCore } from "./core";
import { filesUnder, read } from "./files";
import { manual } from "./manual";
import { notices } from "./notices";
import { isUpToDate, stamped } from "./stamp";

const PAGE = "atelier.html";
const MOST_BYTES = 2_000_000;
const BROWSERS = ["chrome105", "firefox115", "safari16"];

const bundled: string[] = [];

function bundle(entry: string): string {
  const options = { bundle: true, minify: true, metafile: true, write: false } as const;
  const built = buildSync({ ...options, entryPoints: [entry], target: BROWSERS, charset: "utf8" });
  bundled.push(...Object.keys(built.metafile.inputs));
  const text = built.outputFiles.map((file) => file.text).join("");
  if (/<\/(script|style)|<!--/i.test(text)) throw new Error(`${entry} would end its element early`);
  return text.trim();
}

const packed = (bytes: Uint8Array): string =>
  Buffer.from(deflateSync(bytes, { level: 9 })).toString("base64");

/** A quarter smaller, but its reader is too large for the loader. */
const tightlyPacked = (bytes: Uint8Array): string =>
  toBase85(
    execFileSync("xz", ["--check=crc32", "--threads=1", "--lzma2=preset=9e,dict=4MiB,pb=0"], {
      input: bytes,
      maxBuffer: MOST_BYTES,
    }),
  );

function course(rules: Rules): Program[] {
  const paths = filesUnder("programs").filter((path) => !path.includes("/snapshots/"));
  const files = Object.fromEntries(paths.map((path) => [relative("programs", path), read(path)]));
  const shared = { files, rules, input: "", inputs: [] };
  const program = (name: string): Program => ({ name, text: read(`programs/${name}`), ...shared });
  return read("programs/sommaire.txt").trim().split("\n").map(program);
}

async function build(): Promise<string> {
  const core = compileCore();
  const parts: Record<string, string> = {
    style: bundle("src/styles/main.css"),
    worker: bundle("src/core/worker.ts"),
    application: packed(Buffer.from(bundle("src/main.ts"))),
    loader: bundle("src/loader.ts"),
    manual: packed(Buffer.from(manual())),
    notices: notices(bundled),
    core: tightlyPacked(core),
  };
  const fill = (_: string, name: string): string => parts[name] ?? "";
  const template = read("playground/src/page.html").replace(/\{\{(\w+)\}\}/g, fill);
  const instance = await Instance.start(await WebAssembly.compile(core));
  const rules = { budget: null, seed: null, fromZero: false, strict: false };
  const { html } = instance.ask("page", { template, name: null, programs: course(rules), rules });
  return stamped(html);
}

if (process.argv.includes("--check")) {
  if (!isUpToDate(read(`playground/${PAGE}`))) {
    console.error(`playground/${PAGE} is out of date: run playground/rebuild.`);
    process.exit(1);
  }
} else {
  const page = Buffer.from(await build());
  if (page.length >= MOST_BYTES) throw new Error(`the page would take ${page.length} bytes`);
  writeFileSync(PAGE, page);
  console.log(`playground/${PAGE}: ${page.length} bytes`);
}
