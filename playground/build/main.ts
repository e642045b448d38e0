// Makes atelier.html: the application, the core, the manual and the course, in one file.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { writeFileSync } from "node:fs";
import { buildSync } from "esbuild";
import { deflateSync } from "fflate";
import { toBase116 } from "../src/core/base116";
import { compileCore } from "./core";
import { read } from "./files";
import { manual } from "./manual";
import { notices } from "./notices";
import { isUpToDate, stamped } from "./stamp";

const PAGE = "atelier.html";
const MOST_BYTES = 3_000_000;
const BROWSERS = ["chrome105", "firefox115", "safari16"];

const bundled: string[] = [];

function bundle(entry: string): string {
  const options = { bundle: true, minify: true, metafile: true, write: false } as const;
  const built = buildSync({ ...options, entryPoints: [entry], target: BROWSERS, charset: "utf8" });
  bundled.push(...Object.keys(built.metafile.inputs));
  return built.outputFiles
    .map((file) => file.text)
    .join("")
    .trim();
}

/** A bundle that stands in the page as it is. */
function inline(entry: string): string {
  const text = bundle(entry);
  if (/<\/(script|style)|<!--/i.test(text)) throw new Error(`${entry} would end its element early`);
  return text;
}

const packed = (bytes: Uint8Array): string => toBase116(deflateSync(bytes, { level: 9 }));

/** A quarter smaller, but its reader is too large for the loader. */
const tightlyPacked = (bytes: Uint8Array): string =>
  toBase116(
    execFileSync("xz", ["--check=crc32", "--threads=1", "--lzma2=preset=9e,dict=8MiB,pb=0"], {
      input: bytes,
      maxBuffer: MOST_BYTES,
    }),
  );

const digest = (script: string): string =>
  `'sha256-${createHash("sha256").update(script).digest("base64")}'`;

/** The page without a course. */
function template(core: Uint8Array): string {
  const [application, loader] = [bundle("src/main.ts"), inline("src/loader.ts")];
  const parts: Record<string, string> = {
    style: inline("src/styles/main.css"),
    worker: inline("src/core/worker.ts"),
    application: packed(Buffer.from(application)),
    loader,
    scripts: [loader, application].map(digest).join(" "),
    manual: packed(Buffer.from(manual())),
    notices: notices(bundled),
    core: tightlyPacked(core),
  };
  const fill = (_: string, name: string): string => parts[name] ?? "";
  return read("playground/src/page.html").replace(/\{\{(\w+)\}\}/g, fill);
}

/** The command embeds the page, and so fills the one that was just written. */
function build(): string {
  writeFileSync(PAGE, template(compileCore()));
  const command = ["run", "--quiet", "--locked", "--", "page", "--output", "-"];
  return stamped(execFileSync("cargo", command, { encoding: "utf8", maxBuffer: 1 << 28 }));
}

if (process.argv.includes("--check")) {
  if (!isUpToDate(read(`playground/${PAGE}`))) {
    console.error(`playground/${PAGE} is out of date: run playground/rebuild.`);
    process.exit(1);
  }
} else {
  const page = Buffer.from(build());
  if (page.length >= MOST_BYTES) throw new Error(`the page would take ${page.length} bytes`);
  writeFileSync(PAGE, page);
  console.log(`playground/${PAGE}: ${page.length} bytes`);
}
