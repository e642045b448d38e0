// One list of files: the page's own, under the user's versions of them, and the user's others.
// No change ever loses a text: what would be replaced is set aside, under a name with its date.
import type { Content, PageFile, Program, Rules } from "../core/protocol";
import { haveAllMarks, shareMark } from "./marks";
import { CONF, baseName, folderOf, freePath, withSuffix } from "./paths";
import { type Kept, type Store, freshId } from "./store";

export interface Entry {
  path: string;
  text: string;
  isData: boolean;
  /** The page's file at that path. */
  original?: PageFile;
  /** Absent until the user has changed or added it. */
  kept?: Kept;
  guest?: Guest;
}

/** A file from elsewhere, such as a teacher's course, which the workspace neither lists nor keeps. */
export interface Guest {
  /** The program with this text, among its own files. */
  program: (text: string) => Program;
  save?: (text: string) => void;
}

export interface Change {
  entry: Entry;
  /** The version that had to make room, if one did. */
  aside?: Kept;
}

interface Listing {
  revision: number;
  here: Map<string, Entry>;
  elsewhere: Entry[];
}

export const entryOf = (original: PageFile): Entry => {
  const { path, text, isData } = original;
  return { path, text, isData, original };
};

const ownEntry = (kept: Kept, path = kept.path): Entry => {
  const { text, isData } = kept;
  return { path, text, isData, kept };
};

export class Workspace {
  /** Every copy of the workshop shares its files. Any other page has its own. */
  readonly page: string;
  private listing: Listing | null = null;

  constructor(
    readonly content: Content,
    readonly store: Store,
  ) {
    const address = location.pathname.replace(/index\.html?$/, "") + location.search;
    this.page = content.kind === "workshop" ? "" : address;
  }

  /** The page's files in their order, then the user's others. */
  entries(): Entry[] {
    return [...this.list().here.values()];
  }

  /** The entries, less a chapter's untouched copies of the figures that the workshop has. */
  listed(): Entry[] {
    const isCopy = ({ original, kept }: Entry) => original?.figure?.chapterRules && !kept;
    return this.entries().filter((entry) => this.content.kind !== "workshop" || !isCopy(entry));
  }

  /** The files that belong to other pages. */
  elsewhere(): Entry[] {
    return this.list().elsewhere;
  }

  at(path: string): Entry | undefined {
    return this.list().here.get(path);
  }

  withId(id: string): Entry | undefined {
    return [...this.entries(), ...this.elsewhere()].find(({ kept }) => kept?.id === id);
  }

  isElsewhere({ kept, original }: Entry): boolean {
    return !original && kept !== undefined && kept.page !== this.page;
  }

  program(entry: Entry): Program {
    const { path, text, original, guest } = entry;
    if (guest) return guest.program(text);
    const files = { ...this.filesBeside(entry), [path]: text };
    const inputs = original?.figure?.inputs ?? [];
    return { name: path, text, files, rules: this.rulesOf(original), input: "", inputs };
  }

  rulesOf(original?: PageFile): Rules {
    return original?.figure?.chapterRules ?? this.content.rules;
  }

  /** `entry` is the file as the user last saw it. */
  edit(entry: Entry, text: string): Change {
    entry.guest?.save?.(text);
    if (entry.guest) return { entry: { ...entry, text } };
    // Another tab may have taken the name of a program that is not yet in the list.
    if (!entry.kept && !entry.original) {
      return this.put({ ...entry, path: this.freePath(entry.path), text });
    }
    const stored = entry.kept ? this.store.get(entry.kept.id) : this.at(entry.path)?.kept;
    // An exercise that has changed may be quite another one.
    const isOutdated = entry.original && !haveAllMarks(stored?.marks, entry.original.marks);
    const isRival = stored && (stored.text !== entry.text || isOutdated);
    const aside = isRival ? this.copyAside(stored) : undefined;
    return { entry: this.save({ ...entry, text, kept: stored ?? entry.kept }), aside };
  }

  /** Gives that path to a text. `marks` are those of the exercise that it answers. */
  put({ path, text, isData }: Entry, marks?: string[]): Change {
    const { original, kept } = this.at(path) ?? {};
    const aside = kept && kept.text !== text ? this.copyAside(kept) : undefined;
    return { entry: this.save({ path, text, isData, original, kept }, { marks }), aside };
  }

  /** Keeps what a run of that program has written. The core has chosen paths that lose nothing. */
  keepBeside(program: Entry, saved: [path: string, text: string][]): boolean {
    if (program.guest || this.isElsewhere(program)) return false;
    for (const [name, text] of saved) {
      const path = folderOf(program.path) + name;
      this.save({ ...this.at(path), path, text, isData: true });
    }
    return true;
  }

  /** Lists a program that the user has yet to work on, once, and in no other's place. */
  offer(path: string, text: string): Entry {
    const isSame = (other: Entry) =>
      other.text === text &&
      (other.path === path || (other.kept?.isAside && folderOf(other.path) === folderOf(path)));
    const known = this.entries().find(isSame);
    return (
      known ?? this.save({ path: this.freePath(path), text, isData: false }, { isAside: true })
    );
  }

  /** A page's file stays where it is, and its text is copied. */
  rename(entry: Entry, wanted: string, isData: boolean): Entry {
    const page = this.isElsewhere(entry) ? entry.kept?.page : this.page;
    const kept = entry.kept && { ...entry.kept, page: page ?? this.page };
    return this.save({ path: this.freePath(wanted, page), text: entry.text, isData, kept });
  }

  /** Takes a file out of the way of a fresh start. */
  setAside({ kept, original }: Entry): void {
    if (!kept) return;
    const stored = this.store.get(kept.id) ?? kept;
    const path = original ? this.freePath(datedPath(stored)) : stored.path;
    this.store.put({ ...stored, page: this.page, path, isAside: true });
  }

  /** Returns the file as it was, for `restore`. */
  remove(id: string): Kept | undefined {
    const kept = this.store.get(id);
    this.store.delete(id);
    return kept;
  }

  /** Brings a file back. If its place is taken, the older of the two is set aside. */
  restore(kept: Kept): Kept {
    const isRival = ({ page, path }: Kept) => page === kept.page && path === kept.path;
    const rival = this.store.get(kept.id) ?? this.store.all().find(isRival);
    if (rival?.text === kept.text) return rival;
    if (rival && rival.time > kept.time) return this.copyAside(kept);
    if (rival) this.copyAside(rival);
    const restored = { ...kept, id: rival?.id ?? kept.id };
    this.store.put(restored);
    return restored;
  }

  freePath(wanted: string, page = this.page): string {
    const isKept = (path: string) =>
      this.store.all().some((it) => it.page === page && it.path === path);
    return freePath(wanted, (path) => isKept(path) || (page === this.page && !!this.at(path)));
  }

  private save(entry: Entry, { isAside, marks }: Partial<Kept> = {}): Entry {
    const { path, text, isData, original, kept } = entry;
    if (original && text === original.text) {
      if (kept) this.store.delete(kept.id);
      return entryOf(original);
    }
    const place = kept && this.isElsewhere(entry) ? kept : this.placeOf(entry);
    const id = kept?.id ?? freshId();
    const saved: Kept = { ...place, id, path, text, isData, isAside, time: Date.now() };
    saved.marks = original?.marks ?? marks ?? kept?.marks;
    this.store.put(saved);
    return { ...entry, kept: saved };
  }

  private placeOf({ path, original }: Entry): Pick<Kept, "page" | "fromZero" | "conf"> {
    const confs = this.content.files.filter((file) => governs(file.path, path));
    const conf = confs.sort((one, other) => other.path.length - one.path.length)[0]?.text;
    const fromZero = this.rulesOf(original).fromZero;
    return { page: this.page, fromZero, conf };
  }

  private copyAside(kept: Kept): Kept {
    const dated = datedPath(kept);
    const isSame = ({ page, path, text }: Kept) =>
      page === kept.page && path === dated && text === kept.text;
    const path = this.freePath(dated, kept.page);
    const aside = { ...kept, id: freshId(), path, isAside: true };
    const known = this.store.all().find(isSame);
    if (!known) this.store.put(aside);
    this.store.holdUntilKept(kept.id, (known ?? aside).id);
    return known ?? aside;
  }

  private filesBeside(entry: Entry): Program["files"] {
    const { kept, original, path } = entry;
    if (this.isElsewhere(entry)) {
      const others = this.store.all().filter(({ page }) => page === kept?.page);
      const conf = kept?.conf === undefined ? {} : { [folderOf(path) + CONF]: kept.conf };
      return { ...conf, ...textsOf(others) };
    }
    // Settings that the user keeps higher up must not change what the page's figures mean.
    const isForeign = (other: Entry) =>
      original &&
      !other.original &&
      governs(other.path, path) &&
      other.path !== folderOf(path) + CONF;
    return textsOf(this.entries().filter((other) => !isForeign(other)));
  }

  private list(): Listing {
    const { revision } = this.store;
    if (this.listing?.revision === revision) return this.listing;
    const here = new Map(this.content.files.map((file) => [file.path, entryOf(file)]));
    const [displaced, elsewhere]: [Kept[], Entry[]] = [[], []];
    for (const kept of this.store.all()) {
      const { original, kept: later } = here.get(kept.path) ?? {};
      if (original && !later && this.standsFor(kept, original)) {
        here.set(kept.path, { ...ownEntry(kept), original });
      } else if (kept.page !== this.page) elsewhere.push(ownEntry(kept));
      else if (here.has(kept.path)) displaced.push(kept);
      else here.set(kept.path, ownEntry(kept));
    }
    for (const kept of displaced) {
      const path = freePath(kept.path, (path) => here.has(path));
      here.set(path, ownEntry(kept, path));
    }
    return (this.listing = { revision, here, elsewhere });
  }

  /**
   * At one address, a file is still the same after an edit that has spared one of its marks. An
   * exercise is also known at any other address, if it has them all.
   */
  private standsFor({ page, marks }: Kept, { marks: own, figure }: PageFile): boolean {
    if (page === this.page) return shareMark(marks, own);
    return Boolean(figure?.model) && haveAllMarks(marks, own);
  }
}

/** `somme (5 mars 14h02).algo`. */
function datedPath({ path, time }: Kept): string {
  const day = new Date(time).toLocaleDateString("fr", { day: "numeric", month: "short" });
  const hour = new Date(time).toLocaleTimeString("fr", { timeStyle: "short" });
  return withSuffix(path, ` (${day} ${hour.replace(":", "h")})`);
}

export const textsOf = (files: { path: string; text: string }[]): Program["files"] =>
  Object.fromEntries(files.map(({ path, text }) => [path, text]));

/** Whether `conf` is a file of settings in the folder of `path`, or above it. */
export const governs = (conf: string, path: string): boolean =>
  baseName(conf) === CONF && path.startsWith(folderOf(conf));
