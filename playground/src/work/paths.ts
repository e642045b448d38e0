// The paths of a workspace, whose folders stand apart by `/`.

/** The file of settings for a folder and those below it. */
export const CONF = "algo.conf";

/** The folder of a path, with its last slash, or empty at the top. */
export const folderOf = (path: string): string => path.slice(0, path.lastIndexOf("/") + 1);

export const baseName = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

/** The core's record of the files that runs have written. It is kept like them, but never shown. */
export const isLedger = (path: string): boolean => path.endsWith("algo-fichiers/.registre");

export const stemOf = (path: string): string => baseName(path).replace(/\.\w+$/, "");

/** Adds some words before the extension. */
export const withSuffix = (path: string, suffix: string): string =>
  path.replace(/(\.\w+)?$/, (extension) => suffix + extension);

/** A name from a link, a disk or a field, as a path that stays inside the workspace. */
export function cleanPath(name: string): string {
  const parts = name
    .normalize()
    .replace(/\p{Cc}/gu, "")
    .split(/[/\\]/);
  const kept = parts.map((part) => part.trim()).filter((part) => !/^\.*$/.test(part));
  return kept.join("/") || "programme.algo";
}

/** The path itself, or the first of `a 2.algo`, `a 3.algo`… that is not taken. */
export function freePath(wanted: string, isTaken: (path: string) => boolean): string {
  let path = wanted;
  for (let rank = 2; isTaken(path); rank++) path = withSuffix(wanted, ` ${rank}`);
  return path;
}

/** What a user has typed, as the name of one file that any disk takes. */
export const safeName = (name: string): string =>
  name
    .replace(/[\\/:*?"<>|\p{Cc}\s]+/gu, " ")
    .replace(/^[. ]+/, "")
    .slice(0, 100)
    .trim();
