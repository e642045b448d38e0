// The marking of a class. The copies stay in this page's memory: no storage ever holds one.
import { batch, signal } from "@preact/signals";
import { Failure, failureOf } from "../../core/failure";
import type { Results, Roster, Row } from "../../core/protocol";
import type { Runner } from "../../core/runner";
import { freePath } from "../../work/paths";
import type { Bytes } from "./database";
import type { CourseFolder } from "./folder";
import { Mirror } from "./mirror";
import type { Picked } from "./picking";

/** The core refuses what is longer, and needs one more byte to know it. */
const [MOST_ARCHIVE_BYTES, MOST_BYTES] = [512 << 20, 8 << 20];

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
  private turn = 0;
  /** The course's files when the marking began. */
  private basis = new Map<string, Blob>();
  private readonly origins = new Set<string>();

  constructor(
    runner: Runner,
    private readonly folder: CourseFolder,
  ) {
    this.core = new Mirror(runner, () => ({ course: folder.blobs(), handed: this.handed.value }));
  }

  choose(path: string): void {
    if (path === this.path.value) return;
    this.path.value = path;
    void this.start();
  }

  /** Two students may give their files the same name. The same file only counts once. */
  add(picked: Picked): void {
    const handed = new Map(this.handed.value);
    for (const [path, file] of picked) {
      const origin = [path, file.size, file.lastModified].join();
      if (this.origins.has(origin)) continue;
      this.origins.add(origin);
      const most = /\.zip$/i.test(path) ? MOST_ARCHIVE_BYTES : MOST_BYTES;
      const blob = file.size > most ? file.slice(0, most + 1) : file;
      handed.set(
        freePath(path, (path) => handed.has(path)),
        blob,
      );
    }
    this.handed.value = handed;
    void this.start();
  }

  clear(): void {
    this.origins.clear();
    this.handed.value = new Map();
    void this.start();
  }

  /** Starts again if the course has changed, as a mark must be that of today's model. */
  refresh(): void {
    const [now, then] = [this.folder.blobs(), this.basis];
    const hasChanged = (path: string) => now.get(path) !== then.get(path);
    const changed = [...now.keys(), ...then.keys()].filter(hasChanged);
    if (changed.some((path) => !/\.(decisions|snap)$/.test(path))) void this.start();
    else if (changed.length && this.results.value) void this.attend(() => this.addUp());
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
    this.basis = this.folder.blobs();
    const isReady = this.handed.value.size > 0 && this.basis.has(this.path.value);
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
