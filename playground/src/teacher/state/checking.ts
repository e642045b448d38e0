// The verdict on each file of the course. Only those that an edit may have changed are made again.
import { signal } from "@preact/signals";
import { failureOf } from "../../core/failure";
import { fromBase64 } from "../../core/load";
import type { Report } from "../../core/protocol";
import { CONF, baseName, folderOf } from "../../work/paths";
import type { Changes } from "./database";
import type { CourseFolder } from "./folder";
import type { Mirror } from "./mirror";

const FAILED = { label: "erreur", passes: false, isNew: false, lacksInput: false, offer: null };

/** A file only reads those in and under its folder, and the settings above. */
function mayChange(path: string, changed: string): boolean {
  const folder = folderOf(path).replace(/snapshots\/$/, "");
  if (path.endsWith(".md") && changed.endsWith(".snap")) return false;
  return changed.startsWith(folder) || baseName(changed) === CONF;
}

export class Checking {
  /** `null` for a file that has nothing to verify. */
  readonly reports = signal(new Map<string, Report | null>());
  /** The paths whose report is that of the course as it stands. */
  readonly fresh = signal(new Set<string>());
  private isWanted = false;
  private isRunning = false;

  constructor(
    private readonly core: Mirror,
    private readonly folder: CourseFolder,
  ) {
    folder.onChange((changed) => {
      const isFresh = (path: string) => !changed.some((other) => mayChange(path, other));
      this.fresh.value = new Set([...this.fresh.value].filter(isFresh));
      void this.run();
    });
  }

  /** The figures come first, as a chapter's numbers are theirs. */
  get paths(): string[] {
    const { folder } = this;
    const files = [
      folder.having("figure", "exercise"),
      folder.having("chapter"),
      folder.having("snapshot"),
    ];
    return files.flat().map(({ path }) => path);
  }

  /** Keeps the reports up to date, until what it returns is called. */
  follow(): () => void {
    this.isWanted = true;
    void this.run();
    return () => (this.isWanted = false);
  }

  accept(accepted: Report[]): void {
    const changes: Changes = new Map();
    for (const { offer } of accepted) {
      if (offer?.removed) changes.set(offer.removed, null);
      if (offer?.written) changes.set(offer.written[0], fromBase64(offer.written[1]));
    }
    const left = [...this.reports.value].filter(([, it]) => !it || !accepted.includes(it));
    this.reports.value = new Map(left);
    this.folder.change(changes);
  }

  private async run(): Promise<void> {
    if (this.isRunning) return;
    this.isRunning = true;
    for (let path; this.isWanted && (path = this.next());) await this.verify(path);
    this.isRunning = false;
  }

  /** What the teacher is looking at comes before what has passed. */
  private next(): string | undefined {
    const stale = this.paths.filter((path) => !this.fresh.value.has(path));
    const isUrgent = (path: string) =>
      !path.endsWith(".snap") && !this.reports.value.get(path)?.passes;
    return stale.find(isUrgent) ?? stale[0];
  }

  private async verify(path: string): Promise<void> {
    const files = this.folder.files.value;
    let report: Report | null = null;
    const failure = await failureOf(
      async () => void (report = await this.core.ask("verify", { path })),
    );
    if (files !== this.folder.files.value) return;
    if (failure) report = { ...FAILED, path, details: [failure.message] };
    this.reports.value = new Map(this.reports.value).set(path, report);
    this.fresh.value = new Set(this.fresh.value).add(path);
  }
}
