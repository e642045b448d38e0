// Takes in the programs of storage format 1, each of which held its own copy of its data. They stay
// where they are too, as pages that were published in that format still read them.
import type { Program } from "../core/protocol";
import { CONF, baseName, cleanPath, folderOf, stemOf } from "./paths";
import { read, readAll, write } from "./storage";
import { type Kept } from "./store";
import type { Workspace } from "./workspace";

const PREFIX = "algo.programme.";
const TAKEN_PREFIX = "algo.repris.";

interface Former {
  version: 1;
  name: string;
  text: string;
  /** The figure that it was copied from. */
  origin: string | null;
  files?: Program["files"];
  fromZero?: boolean;
  time: number;
}

/** Which state of a program has been taken in, and for which pages. */
interface Taken {
  time: number;
  pages: string[];
}

export async function migrate(workspace: Workspace): Promise<void> {
  for (const [id, former] of readAll<Former>(PREFIX)) {
    if (former?.version !== 1 || [former.name, former.text].some((it) => typeof it !== "string"))
      continue;
    const files = convert(workspace, id, former);
    const page = files[0]?.page ?? "";
    const taken = read<Taken>(TAKEN_PREFIX + id);
    const pages = taken?.time === former.time ? taken.pages : [];
    if (pages.includes(page) || (page === "" && pages.length)) continue;
    const restored = files.map((kept) => workspace.restore(kept));
    await workspace.store.settled();
    if (restored.some(({ id }) => workspace.store.isRefused(id))) continue;
    write(TAKEN_PREFIX + id, { time: former.time, pages: [...pages, page] } satisfies Taken);
  }
}

/** The program, then its files. It goes to this page if it came from it, and else to the workshop. */
function convert(workspace: Workspace, id: string, former: Former): Kept[] {
  const { text, origin, files = {}, fromZero = false, time } = former;
  const { kind, files: published } = workspace.content;
  const figure = published.find(({ path }) => path === origin?.normalize());
  // Two exercises may have one name.
  const statement = figure?.figure?.statement;
  const isOurs = figure && (kind !== "exercise" || (!!statement && text.includes(statement)));
  const page = isOurs ? workspace.page : "";
  const file = (path: string, text: string, isData: boolean): Kept => {
    return { id: `${id}:${page}:${path}`, page, path, text, isData, fromZero, time };
  };

  const [name, folder] = [baseName(cleanPath(former.name)), isOurs ? folderOf(figure.path) : ""];
  const beside = isOurs ? published.filter(({ path }) => path.startsWith(folder)) : [];
  const isPublished = ([name, text]: [string, string]) =>
    // The settings of an exercise have moved into its text and its model.
    (name === CONF && isOurs && kind === "exercise") ||
    beside.some((it) => it.path === folder + name && it.text === text);
  if (Object.entries(files).every(isPublished)) {
    const conf = files[CONF];
    const work = isOurs && kind === "exercise" ? { path: figure.path, marks: figure.marks } : {};
    return [{ ...file(folder + name, text, false), conf, ...work }];
  }
  // In a folder of its own, it reads the same files as before.
  const own = `${cleanPath(stemOf(name))}/`;
  const data = beside.filter(({ isData }) => isData);
  const inherited = Object.fromEntries(data.map((it) => [it.path.slice(folder.length), it.text]));
  const others = Object.entries({ ...inherited, ...files }).filter(([other]) => other !== name);
  return [
    file(own + name, text, false),
    ...others.map(([name, text]) => ({
      ...file(own + cleanPath(name), text, !/\.algo$/i.test(name)),
      isAside: true,
    })),
  ];
}
