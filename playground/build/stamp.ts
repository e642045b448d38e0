// The page carries a digest of itself and of all that it is made from. Comparing that, rather than
// the bytes of a second build, does not depend on the machine's compiler.
import { createHash } from "node:crypto";
import { filesUnder, read } from "./files";
import { PAGES } from "./manual";

const SOURCES = [
  ...["Cargo.toml", "Cargo.lock", "grammar", "src", "programs"],
  ...["playground/build", "playground/src", "playground/package-lock.json"],
  ...PAGES.map((page) => `docs/${page}.md`),
];
const UNUSED = /^src\/cli\/(?!commands\/(examples|page))|\/(tests|snapshots)[/.]/;
const STAMP = /<!-- sources \w* -->/;

export function stamped(html: string): string {
  const hash = createHash("sha256").update(html.replace(STAMP, ""));
  for (const path of SOURCES.flatMap(filesUnder).filter((path) => !UNUSED.test(path))) {
    hash.update(`\0${path}\0${read(path)}`);
  }
  return html.replace(STAMP, `<!-- sources ${hash.digest("hex")} -->`);
}

export const isUpToDate = (html: string): boolean => STAMP.test(html) && stamped(html) === html;
