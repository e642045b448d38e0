// Paths are from the top of the repository; the script runs in `playground/`.
import { readFileSync, readdirSync, statSync } from "node:fs";
import { join, resolve } from "node:path";

export const ROOT = resolve("..");

export const read = (path: string): string => readFileSync(resolve(ROOT, path), "utf8");

/** The file itself, or those under the folder, in an order that no machine changes. */
export function filesUnder(path: string): string[] {
  if (!statSync(join(ROOT, path)).isDirectory()) return [path];
  const names = readdirSync(join(ROOT, path)).filter((name) => !name.startsWith("."));
  return names.sort().flatMap((name) => filesUnder(`${path}/${name}`));
}

export const escape = (text: string): string =>
  text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll('"', "&quot;");
