// The lines of a REPL's session, kept for as long as their tab is open.
import type { Program, ReplLine } from "../core/protocol";
import { folderOf } from "../work/paths";
import { attempt, ownKey } from "../work/storage";

const KEY = "algo.session.2";
const FORMER_KEY = "algo.session.1";

/** In format 1, a line had the files of the open program, and each program that it named. */
interface FormerLine extends Omit<ReplLine, "open" | "changes"> {
  files?: Program["files"];
  programs: { name: string; text: string; files?: Program["files"] }[];
}

function stored<T>(key: string): T[] | null {
  const lines = attempt(() => JSON.parse(sessionStorage.getItem(ownKey(key)) ?? "") as T[]);
  return Array.isArray(lines) ? lines : null;
}

export function loadJournal(): ReplLine[] {
  const convert = ({ files, programs, ...line }: FormerLine): ReplLine => {
    const changes = { ...files };
    for (const { name, text, files = {} } of programs) {
      for (const [file, text] of Object.entries(files)) changes[folderOf(name) + file] = text;
      changes[name] = text;
    }
    return { ...line, open: "", changes };
  };
  return stored<ReplLine>(KEY) ?? stored<FormerLine>(FORMER_KEY)?.map(convert) ?? [];
}

export function saveJournal(lines: ReplLine[]): void {
  attempt(() => {
    // If there is no room, a reload must find no session rather than an older one.
    for (const key of [KEY, FORMER_KEY]) sessionStorage.removeItem(ownKey(key));
    sessionStorage.setItem(ownKey(KEY), JSON.stringify(lines));
  });
}

/** What the core must be told after these lines, for it to have just these files. */
export function changesSince(lines: ReplLine[], files: Program["files"]): ReplLine["changes"] {
  const known = new Map(lines.flatMap(({ changes }) => Object.entries(changes)));
  const now = new Map(Object.entries(files));
  const paths = [...new Set([...known.keys(), ...now.keys()])];
  const changed = paths.filter((path) => (known.get(path) ?? null) !== (now.get(path) ?? null));
  return Object.fromEntries(changed.map((path) => [path, now.get(path) ?? null]));
}
