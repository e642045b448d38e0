// From an address to a file of the workspace, and back.
import type { Kind, PageFile } from "../core/protocol";
import type { Address } from "./address";
import { attemptsAt, latestFirst } from "./exercises";
import { CONF, baseName, cleanPath, folderOf } from "./paths";
import { type Entry, type Workspace, entryOf } from "./workspace";

const WELCOME = `// Bienvenue ! Essayez Exécuter,
// puis Pas à pas.
// Pour débuter, ouvrez le Cours.
Écrire "Jusqu'où faut-il compter ?"
Lire n
total ← 0
Pour i de 1 à n Faire
    total ← total + i
    Écrire "après", i, ": total =", total
FinPour
`;
/** A longer text is not worth packing into the address at each key. */
const LONGEST_IN_ADDRESS = 100_000;

type Name = Pick<Address, "file" | "work" | "name" | "code">;

const opensOnItsFile = (kind: Kind): boolean => kind === "figures" || kind === "exercise";

/** `undefined` if what it names is not here. A link's text joins the list. */
export function find(workspace: Workspace, { file, work, name, code }: Name): Entry | undefined {
  const original = workspace.content.files.find(({ path }) => path === file?.normalize());
  if (code !== undefined) {
    const given = cleanPath(name ?? "");
    const path = given.includes("/") ? given : folderOf(original?.path ?? "") + given;
    // A link must not bring settings that would change the user's other programs.
    return workspace.offer(baseName(path) === CONF ? `${path}.algo` : path, code);
  }
  const kept = work === undefined ? undefined : workspace.withId(work);
  // After a fresh start, a bookmark must not bring back what was set aside.
  if (original && (!kept || kept.kept?.isAside)) return toOpen(workspace, original);
  if (kept) return kept;
  return file === undefined && work === undefined ? first(workspace) : undefined;
}

/** What a page opens on when its address names nothing. */
export function first(workspace: Workspace): Entry {
  const { kind, files } = workspace.content;
  if (opensOnItsFile(kind) && files[0]) return toOpen(workspace, files[0]);
  const own = latestFirst(workspace.entries().filter(({ kept, isData }) => kept && !isData));
  const welcome = { path: workspace.freePath("programme.algo"), text: WELCOME, isData: false };
  return own.find(({ kept }) => !kept?.isAside) ?? welcome;
}

/** A figure opens as its author made it, and an exercise where it was left. */
function toOpen(workspace: Workspace, original: PageFile): Entry {
  return attemptsAt(workspace, original)[0] ?? entryOf(original);
}

/** What names a file in this browser, whatever its text becomes. */
export function nameOf(workspace: Workspace, entry: Entry): Name {
  const { kept, original, text } = entry;
  // The address is then all that outlasts a reload.
  const isRefused = kept && workspace.store.isRefused(kept.id);
  if (isRefused && text.length <= LONGEST_IN_ADDRESS) return linkTo(workspace, entry);
  const [first, second] = workspace.content.files;
  const isImplied = opensOnItsFile(workspace.content.kind) && original === first && !second?.figure;
  return { file: isImplied && !kept ? undefined : original?.path, work: kept?.id };
}

/** What opens this very text in any browser. */
export function linkTo(workspace: Workspace, entry: Entry): Name {
  const { kept, original, path, text } = entry;
  return original && !kept ? nameOf(workspace, entry) : { name: path, code: text };
}
