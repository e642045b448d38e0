// The teacher's course: one folder, whose files keep their bytes until they are edited.
import { batch, signal } from "@preact/signals";
import { strToU8, zipSync } from "fflate";
import type { Advisor } from "../../core/advisor";
import type { Described, FileRole, Program } from "../../core/protocol";
import { download } from "../../work/download";
import { folderOf, freePath, stemOf } from "../../work/paths";
import { type Bytes, type Changes, Database, type Heading } from "./database";

/** The document whose links name the chapters, in order. */
export const CONTENTS = "sommaire.md";

const FRESH: Heading = { name: "Mon cours", isSaved: true };
const RULES = { budget: null, seed: null, fromZero: false, strict: false };
const UNKNOWN: Described = { role: "other", text: null, summary: "" };

export interface CourseFile extends Described {
  path: string;
  bytes: Bytes;
}

const areSame = (one: Bytes, other: Bytes): boolean =>
  one.length === other.length && one.every((byte, at) => byte === other[at]);

/** A name as a marker or a link has it. */
const citation = (name: string): RegExp =>
  new RegExp(
    `([\\s'"(<])${name.replace(/[^\p{L}\p{N}]/gu, (sign) => `\\u{${sign.codePointAt(0)?.toString(16)}}`)}(?=[\\s'")>#])`,
    "gu",
  );

export class CourseFolder {
  readonly heading = signal(FRESH);
  readonly files = signal(new Map<string, CourseFile>());
  /** Whether closing the page would lose something. */
  readonly isUnkept = signal(false);
  /** Counts the changes that no open editor has made. */
  readonly outsideChanges = signal(0);
  onReplace: () => void = () => undefined;
  private readonly database = new Database(() => void this.load());
  /** What the browser has yet to keep. */
  private readonly unkept: Changes = new Map();

  private constructor(private readonly advisor: Advisor) {
    addEventListener("beforeunload", (event) => {
      if (this.unkept.size && !this.heading.value.isSaved) event.preventDefault();
    });
  }

  static async open(advisor: Advisor): Promise<CourseFolder> {
    const folder = new CourseFolder(advisor);
    await folder.load();
    return folder;
  }

  /** `listener` hears of the paths that each change has written or removed. */
  onChange(listener: (changed: string[]) => void): void {
    let then = this.files.value;
    this.files.subscribe((now) => {
      const changed = [...now.keys(), ...then.keys()].filter((it) => now.get(it) !== then.get(it));
      then = now;
      if (changed.length) listener(changed);
    });
  }

  at(path: string): CourseFile | undefined {
    return this.files.value.get(path);
  }

  /** In the order of their paths. */
  having(...roles: FileRole[]): CourseFile[] {
    const { compare } = new Intl.Collator("fr", { numeric: true });
    const files = [...this.files.value.values()].filter(({ role }) => roles.includes(role));
    return files.sort((one, other) => compare(one.path, other.path));
  }

  citing(path: string): CourseFile[] {
    const cites = ({ path: own, text }: CourseFile) =>
      path.startsWith(folderOf(own)) && text?.match(citation(path.slice(folderOf(own).length)));
    return this.having("chapter").filter(cites);
  }

  contents(): Map<string, Bytes> {
    return new Map([...this.files.value].map(([path, { bytes }]) => [path, bytes]));
  }

  /** A text as the program at `path`, among the course's files. */
  program(path: string, text: string): Program {
    const others = this.having("exercise", "figure", "other");
    const texts = others.flatMap((it) => (it.text === null ? [] : [[it.path, it.text] as const]));
    const files = { ...Object.fromEntries(texts), [path]: text };
    return { name: path, text, files, rules: RULES, input: "", inputs: [] };
  }

  /** Some disks do not tell capitals apart. */
  freePath(wanted: string): string {
    const taken = new Set([...this.files.value.keys()].map((path) => path.toLowerCase()));
    return freePath(wanted, (path) => taken.has(path.toLowerCase()));
  }

  holds(path: string, bytes: Bytes): boolean {
    const own = this.at(path)?.bytes;
    return own !== undefined && areSame(own, bytes);
  }

  /** The chapters that cite a file follow it, as do its snapshot and the teacher's decisions. */
  rename(from: string, to: string): void {
    for (const { path, text } of this.citing(from)) {
      const top = folderOf(path);
      const cited = (_: string, before: string) => before + to.slice(top.length);
      if (to.startsWith(top))
        this.writeText(path, text?.replace(citation(from.slice(top.length)), cited) ?? "");
    }
    const [olds, news] = [from, to].map((path) => [
      path,
      `${folderOf(path)}${stemOf(path)}.decisions`,
      ...(/\.algo$/.test(path) ? [`${folderOf(path)}snapshots/${stemOf(path)}.snap`] : []),
    ]);
    for (const [rank, old] of olds?.entries() ?? []) {
      const [bytes, path] = [this.at(old)?.bytes, news?.[rank]];
      if (bytes && path && !this.at(path))
        this.change([
          [old, null],
          [path, bytes],
        ]);
    }
  }

  writeText(path: string, text: string): void {
    this.change([[path, strToU8(text).slice()]]);
  }

  change(changes: Iterable<[string, Bytes | null]>, heading: Partial<Heading> = {}): void {
    const files = new Map(this.files.value);
    for (const [path, bytes] of changes) {
      this.unkept.set(path, bytes);
      if (bytes) files.set(path, this.describe(path, bytes));
      else files.delete(path);
    }
    batch(() => {
      this.files.value = files;
      this.heading.value = { ...this.heading.value, isSaved: false, ...heading };
    });
    void this.keep();
  }

  /** Puts another course in its place. */
  replace(files = new Map<string, Bytes>(), name = FRESH.name): void {
    const gone = [...this.files.value.keys()].map((path): [string, null] => [path, null]);
    if (gone.length) this.onReplace();
    this.change([...gone, ...files], { name, isSaved: true });
    this.outsideChanges.value++;
  }

  saveAsZip(): void {
    const { name } = this.heading.value;
    const files = [...this.files.value].map(
      ([path, { bytes }]) => [`${name}/${path}`, bytes] as const,
    );
    download(`${name}.zip`, zipSync(Object.fromEntries(files)).slice());
    this.change([], { isSaved: true });
  }

  private async keep(): Promise<void> {
    const changes = new Map(this.unkept);
    const isKept = await this.database.write(this.heading.value, changes);
    this.isUnkept.value = !isKept;
    for (const [path, bytes] of isKept ? changes : []) {
      if (this.unkept.get(path) === bytes) this.unkept.delete(path);
    }
  }

  private async load(): Promise<void> {
    const stored = await this.database.read();
    if (!stored) return void (this.isUnkept.value = true);
    const files = new Map<string, CourseFile>();
    for (const [path, bytes] of new Map([...stored.files, ...this.unkept])) {
      const known = bytes && this.holds(path, bytes) && this.at(path);
      if (bytes) files.set(path, known || this.describe(path, bytes));
    }
    batch(() => {
      const { name, isSaved } = stored.heading ?? FRESH;
      this.heading.value = { name, isSaved };
      this.files.value = files;
      this.outsideChanges.value++;
    });
  }

  private describe(path: string, bytes: Bytes): CourseFile {
    const described = this.advisor.ask("describe", { path }, bytes) ?? UNKNOWN;
    return { ...described, path, bytes };
  }
}
