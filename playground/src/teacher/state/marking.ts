// The marking of a class. The copies stay in this page's memory: no storage ever holds one.
import { batch, signal } from "@preact/signals";
import { Failure, failureOf } from "../../core/failure";
import type { Results, Roster, Row } from "../../core/protocol";
import type { Runner } from "../../core/runner";
import { notify } from "../../views/notice";
import { freePath } from "../../work/paths";
import type { Bytes } from "./database";
import type { CourseFolder } from "./folder";
import { Mirror } from "./mirror";
import type { Picked } from "./picking";

/** The core refuses what is longer, and needs one more byte to know it. */
const [MOST_ARCHIVE_BYTES, MOST_BYTES] = [512 << 20, 8 << 20];

/** In slices, as an archive may not fit in memory twice. */
async function areAlike(one: Blob, other?: Blob): Promise<boolean> {
  if (one.size !== other?.size) return false;
  for (let start = 0; start < one.size; start += MOST_BYTES) {
    const read = (blob: Blob) => blob.slice(start, start + MOST_BYTES).arrayBuffer();
    const [own, known] = [await read(one), await read(other).catch(() => null)];
    const bytes = new Uint8Array(known ?? new ArrayBuffer(0));
    if (new Uint8Array(own).some((byte, at) => byte !== bytes[at])) return false;
  }
  return true;
}

export class Marking {
  /** The exercise or the chapter. */
  readonly path = signal("");
  readonly handed = signal(new Map<string, Blob>());
  readonly roster = signal<Roster | null>(null);
  /** The files that are marked so far. */
  readonly rows = signal<Row[]>([]);
  /** `null` until they all are. */
  readonly results = signal<Results | null>(null);
  readonly failure = signal("");
  readonly isRunning = signal(false);
  /** The file of decisions before each of the teacher's answers. */
  readonly undone = signal<(Bytes | null)[]>([]);
  readonly core: Mirror;
  /** The copies of the other exercises. */
  private readonly classes = new Map<string, Map<string, Blob>>();
  private turn = 0;
  /** Whether the course has changed since the marking began. */
  private isStale = false;

  constructor(
    runner: Runner,
    private readonly folder: CourseFolder,
  ) {
    this.core = new Mirror(runner, () => ({
      course: folder.contents(),
      handed: this.handed.value,
    }));
    // A course that leaves takes its class with it.
    folder.onReplace = () => {
      this.classes.clear();
      this.clear();
    };
    folder.onChange((changed) => this.follow(changed));
  }

  choose(path: string): void {
    if (path === this.path.value) return;
    // Copies that have passed a case are that exercise's. Any others were given with the wrong one.
    const wereMarked = this.rows.value.some(({ cases }) => cases.some(([grade]) => grade === "ok"));
    if (wereMarked) this.classes.set(this.path.value, this.handed.value);
    this.handed.value =
      this.classes.get(path) ?? (wereMarked ? new Map<string, Blob>() : this.handed.value);
    this.classes.delete(path);
    this.path.value = path;
    void this.start();
  }

  /** Two students may give their files the same name. The same file only counts once. */
  async add(picked: Picked): Promise<void> {
    const [handed, known] = [new Map(this.handed.value), [] as string[]];
    for (const [path, file] of picked) {
      const most = /\.zip$/i.test(path) ? MOST_ARCHIVE_BYTES : MOST_BYTES;
      const blob = file.size > most ? file.slice(0, most + 1) : file;
      if (await areAlike(blob, this.handed.value.get(path))) known.push(`« ${path} »`);
      else
        handed.set(
          freePath(path, (path) => handed.has(path)),
          blob,
        );
    }
    if (known.length)
      notify(`Déjà dans la liste : ${known.slice(0, 5).join(", ")}${known.length > 5 ? "…" : "."}`);
    this.handed.value = handed;
    await this.start();
  }

  clear(): void {
    this.handed.value = new Map();
    void this.start();
  }

  /** Marks the class, unless its marks are those of the course as it stands. */
  refresh(): void {
    if (this.isStale) void this.start();
  }

  stop(): void {
    this.turn++;
    this.core.stop();
    this.isRunning.value = false;
    this.failure.value = "La correction est arrêtée.";
  }

  async start(): Promise<void> {
    const turn = ++this.turn;
    this.core.stop();
    this.isStale = false;
    const isReady = this.handed.value.size > 0 && this.folder.at(this.path.value) !== undefined;
    batch(() => {
      this.roster.value = this.results.value = null;
      [this.rows.value, this.undone.value, this.failure.value] = [[], [], ""];
      this.isRunning.value = isReady;
    });
    if (isReady) await this.attend(() => this.markAll(turn, new Set()));
    if (turn === this.turn) this.isRunning.value = false;
  }

  async decide(key: string, isRight: boolean): Promise<void> {
    await this.attend(async () => {
      const text = await this.core.ask("decide", { key, isRight });
      const path = this.roster.value?.decisionsPath;
      if (!path || !text) return;
      this.undone.value = [...this.undone.value, this.folder.at(path)?.bytes ?? null];
      this.folder.writeText(path, text);
    });
  }

  undo(): void {
    const [path, former] = [this.roster.value?.decisionsPath, this.undone.value.at(-1)];
    this.undone.value = this.undone.value.slice(0, -1);
    if (path && former !== undefined) this.folder.change([[path, former]]);
  }

  /** A mark must be that of today's model and decisions. */
  private follow(changed: string[]): void {
    if (changed.some((path) => !/\.(decisions|snap)$/.test(path))) {
      this.turn++;
      this.core.stop();
      [this.isStale, this.results.value] = [true, null];
    } else if (this.results.value) void this.attend(() => this.addUp());
  }

  /** `crashed` are the ranks of the files that the browser could not run to their end. */
  private async markAll(turn: number, crashed: Set<number>): Promise<void> {
    const roster = await this.core.ask("startMarking", { path: this.path.value });
    for (let rank = 0; turn === this.turn; rank++) {
      this.roster.value = roster;
      if (rank === roster.students.length) return this.addUp();
      try {
        const row = await this.core.ask("markNext", { hasCrashed: crashed.has(rank) });
        if (turn === this.turn) this.rows.value = [...this.rows.value.slice(0, rank), row];
      } catch (error) {
        const isCrash = error instanceof Failure && !/refusal|stopped/.test(error.cause);
        if (!isCrash || crashed.has(rank)) throw error;
        // The core has lost the marks so far.
        if (turn === this.turn) return this.markAll(turn, crashed.add(rank));
      }
    }
  }

  private async addUp(): Promise<void> {
    const [turn, results] = [this.turn, await this.core.ask("results", null)];
    if (turn === this.turn) this.results.value = results;
  }

  private async attend(task: () => Promise<void>): Promise<void> {
    const [turn, failure] = [this.turn, await failureOf(task)];
    if (turn === this.turn) this.failure.value = failure?.message ?? "";
  }
}
