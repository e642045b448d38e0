// The program that is open, among the page's figures and the user's own. A figure never changes:
// its first edit makes a copy.
import type { Content, Figure, Files, Program } from "../core/protocol";
import type { Address, Ticket } from "./address";
import { type Kept, allKept, discard, fetchKept, freshId, keep } from "./store";

const WELCOME = `// Bienvenue ! Essayez Exécuter,
// puis Pas à pas.
Écrire "Jusqu'où faut-il compter ?"
Lire n
total ← 0
Pour i de 1 à n Faire
    total ← total + i
    Écrire "après", i, ": total =", total
FinPour
`;

export interface Work {
  /** `null` until it is kept. */
  id: string | null;
  name: string;
  text: string;
  origin: string | null;
  files: Files;
  /** As they were when it was last read from the storage, or written to it. */
  fromZero?: boolean;
  time?: number;
}

/** What the browser has refused to keep. */
export type Loss = "files" | "all";

/** A copy takes its figure's data with it, unless they would crowd the storage. */
const SMALL_DATA = 100_000;

/** The file of settings, which goes with a program as its data do. */
export const CONF = "algo.conf";

export const confOf = ({ [CONF]: text }: Files): Files =>
  text === undefined ? {} : { [CONF]: text };

export const baseName = (name: string): string => name.slice(name.lastIndexOf("/") + 1);

export const draft = (name: string, text: string, origin: string | null = null): Work => ({
  id: null,
  name,
  text,
  origin,
  files: {},
});

export const workOf = ({ name, text }: Figure): Work => draft(name, text, name);

export class Library {
  current = draft("", "");
  private readonly tab = freshId();
  /** Those that the browser would not keep, for as long as the page is open. */
  private readonly unkept = new Map<string, Kept>();

  constructor(
    readonly content: Content,
    private readonly onLoss: (loss: Loss) => void,
  ) {}

  get figure(): Figure | undefined {
    return this.figureNamed(this.current.origin);
  }

  /** Whether what is open is one of the page's figures, as its author made it. */
  get isPristine(): boolean {
    const { id, name, text } = this.current;
    return id === null && name === this.figure?.name && text === this.figure.text;
  }

  /** Whether closing the page would lose some of what is open. */
  get isUnkept(): boolean {
    return this.unkept.has(this.current.id ?? "");
  }

  /** Whether the open program has data that a link to this page would not find. */
  get hasOwnData(): boolean {
    const known = this.inherited({ ...this.current, id: null });
    const isOwn = ([name, text]: [string, string]) => known[name] !== text;
    const { files = {} } = this.program();
    return files[CONF] !== known[CONF] || Object.entries(files).some(isOwn);
  }

  get ticket(): Ticket {
    // The storage may then hold an older text, and the address must win.
    return { id: this.current.id, tab: this.isUnkept ? "" : this.tab };
  }

  own(): Kept[] {
    return [...this.unkept.values(), ...allKept().filter(({ id }) => !this.unkept.has(id))];
  }

  open(work: Work): void {
    this.current = { ...work };
  }

  program(work = this.current): Program {
    const inputs = this.figureNamed(work.origin)?.inputs ?? [];
    const [{ name, text }, files] = [work, { ...this.inherited(work), ...work.files }];
    return { name, text, files, rules: this.content.rules, inputs };
  }

  /** What an address asks for; `null` if it names a figure that is not here. */
  find({ file, name, code }: Address, ticket: Ticket | null): Work | null {
    const kept = ticket?.id ? fetchKept(ticket.id) : null;
    // After a reload, the storage may be a few keys ahead of the address.
    if (kept && (kept.tab === ticket?.tab || kept.text === code)) return kept;
    if (code !== undefined) {
      const same = this.own().find((other) => other.text === code && other.name === name);
      const linked = draft(name || "programme.algo", code, file);
      return same ?? { ...linked, files: kept?.files ?? {} };
    }
    if (file === undefined) return this.first();
    const figure = this.figureNamed(file);
    return figure ? workOf(figure) : null;
  }

  first(): Work {
    const [figure] = this.content.isWorkshop ? [] : this.content.figures;
    if (!figure) return this.own()[0] ?? draft("programme.algo", WELCOME);
    // Pages share the storage, and two exercises may have one name.
    const statement = figure.text.split("\n\n")[0] ?? "";
    const isBegun = ({ origin, text }: Kept) => origin === figure.name && text.includes(statement);
    return (this.content.model ? this.own().find(isBegun) : undefined) ?? workOf(figure);
  }

  change(changes: Partial<Work>): void {
    const { id, name, time, files } = this.current;
    const stored = id === null ? null : (this.unkept.get(id) ?? fetchKept(id));
    // If another tab has changed it since, both versions are kept.
    const isNew = id === null || (stored !== null && stored.time !== time);
    const isCopy = this.isPristine && !this.content.model;
    const wanted = isCopy ? baseName(name).replace(/(\.\w+)?$/, " (copie)$1") : name;
    const identity = isNew ? { id: freshId(), name: this.freeName(wanted) } : { id };
    const data = id === null ? this.inherited(this.current) : {};
    const taken = Object.values(data).join("").length < SMALL_DATA ? data : confOf(data);
    const work = { ...this.current, ...identity, ...changes, id: identity.id };
    this.open(this.store({ ...work, files: { ...taken, ...(changes.files ?? files) } }));
  }

  /** Keeps another program, without opening it. */
  add(work: Work): Work {
    const files = { ...confOf(this.inherited(work)), ...work.files };
    return this.store({ ...work, files, id: freshId(), name: this.freeName(work.name) });
  }

  restore(kept: Kept): void {
    if (!keep(kept)) this.store(kept);
  }

  remove(id: string): void {
    this.unkept.delete(id);
    discard(id);
  }

  freeName(wanted: string): string {
    const taken = new Set(this.own().map(({ name }) => name));
    let name = wanted;
    for (let rank = 2; taken.has(name); rank++) name = wanted.replace(/(\.\w+)?$/, ` ${rank}$1`);
    return name;
  }

  private store(work: Work & { id: string }): Kept {
    const fromZero = Boolean(this.content.rules.fromZero);
    const kept = { ...work, fromZero, tab: this.tab, time: Date.now() };
    if (keep(kept)) {
      this.unkept.delete(kept.id);
    } else {
      this.unkept.set(kept.id, kept);
      this.onLoss(keep({ ...kept, files: {} }) ? "files" : "all");
    }
    return kept;
  }

  /**
   * Its figure's files. A new program gets the settings that all the figures share; one that is
   * kept may come from another page, and must not change its meaning.
   */
  private inherited({ id, origin }: Work): Files {
    const [figure, { figures }] = [this.figureNamed(origin), this.content];
    if (figure) return this.dataOf(figure);
    const isShared = figures.every(({ files }) => files[CONF] === figures[0]?.files[CONF]);
    return id === null && isShared ? confOf(this.dataOf(figures[0])) : {};
  }

  private dataOf(figure?: Figure): Files {
    const data = Object.entries(figure?.files ?? {});
    return Object.fromEntries(data.map(([name, at]) => [name, this.content.data[at] ?? ""]));
  }

  private figureNamed(name: string | null): Figure | undefined {
    return this.content.figures.find((figure) => figure.name.normalize() === name?.normalize());
  }
}
