// The learning platform that shows a SCORM 1.2 package: it gets the score, and keeps the work.
import { notify } from "../views/notice";
import { pack, unpack } from "./packing";
import { attempt, keepFor, onWrite, read, write } from "./storage";
import {
  type Keeping,
  fromJson,
  isBegun,
  matches,
  restore,
  tasksOf,
  toJson,
  workOn,
} from "./student";

const [WORK, SCORE, STATUS] = ["cmi.suspend_data", "cmi.core.score.raw", "cmi.core.lesson_status"];
const SENT = "algo.plateforme.";
const DELAY = 1000;
const UNKEPT = "Ni votre score ni votre travail ne seront gardés : rouvrez l'activité.";

interface Api {
  LMSInitialize(empty: ""): unknown;
  LMSGetValue(name: string): unknown;
  LMSSetValue(name: string, value: string): unknown;
  LMSCommit(empty: ""): unknown;
  LMSFinish(empty: ""): unknown;
}

/** What this browser last gave the platform. */
interface Sent {
  version: 1;
  work: string;
}

function apiAbove(frame: Window | null): Api | undefined {
  if (!frame) return;
  const own = attempt(() => (frame as { API?: Api }).API);
  return own ?? (frame.parent === frame ? undefined : apiAbove(frame.parent));
}

const isTrue = (answer: unknown): boolean => String(answer) === "true";

export class Platform {
  private timer = 0;
  private keeping: Keeping | null = null;
  /** The work that the platform is known to hold whole. */
  private held = "";
  private warning = "";
  private isOver = false;

  private constructor(private readonly api: Api) {}

  /** It gives the student a storage of their own, as a browser may serve a whole class. */
  static connect(): Platform | null {
    const api = apiAbove(window) ?? apiAbove(top?.opener as Window | null);
    if (!api || !isTrue(attempt(() => api.LMSInitialize("")))) {
      keepFor("");
      notify(`La plateforme ne répond pas. ${UNKEPT}`, true);
      return null;
    }
    const platform = new Platform(api);
    keepFor(platform.get("cmi.core.student_id"));
    return platform;
  }

  /** Brings back the work that the platform holds, then sends it each change. */
  follow(keeping: Keeping): void {
    this.held = this.get(WORK);
    notify("Votre score va à la plateforme. Il sert à vous entraîner.");
    const [theirs, base] = [this.held, read<Sent>(SENT + keeping.workspace.page)?.work].map(
      (packed) => attempt(() => fromJson(unpack(packed ?? ""))),
    );
    // What the platform has from this browser is no later than the browser's own.
    const known = new Set(base?.tasks.map((task) => JSON.stringify(task)));
    const tasks = theirs?.tasks.filter((task) => !known.has(JSON.stringify(task))) ?? [];
    restore(keeping, matches(tasksOf(keeping.workspace), tasks, false));
    if (this.held && !theirs) {
      notify(`La plateforme a rendu un travail coupé ou illisible. ${this.advice(keeping)}`, true);
    }
    this.keeping = keeping;
    this.set("cmi.core.exit", "suspend");
    if (/^(not attempted)?$/.test(this.get(STATUS))) {
      this.set(STATUS, tasksOf(keeping.workspace).length ? "incomplete" : "completed");
    }
    onWrite(() => (this.timer ||= setTimeout(() => this.send(), DELAY)));
    // A phone may close a page that is out of view without telling it.
    document.addEventListener("visibilitychange", () => document.hidden && this.send());
    addEventListener("pagehide", () => {
      this.send();
      this.isOver = true;
      this.api.LMSFinish("");
    });
    addEventListener("pageshow", ({ persisted }) => persisted && this.warn(UNKEPT));
    this.send();
  }

  /** `score` is out of 100. The best one stands. */
  report(score: number): void {
    if (score <= Number(this.get(SCORE) || -1)) return;
    this.set("cmi.core.score.min", "0");
    this.set("cmi.core.score.max", "100");
    this.set(SCORE, `${score}`);
    if (score === 100) this.set(STATUS, "passed");
    this.api.LMSCommit("");
  }

  private send(): void {
    const { keeping } = this;
    if (!keeping || this.isOver) return;
    const all = tasksOf(keeping.workspace).map((task) => workOn(keeping, task));
    const tasks = all.filter(isBegun);
    const solved = all.filter(({ answer }) => answer.isSolved).length;
    if (solved) this.report(Math.floor((100 * solved) / all.length));
    // What could not be read stays until there is something to put in its place.
    const isBlank = !tasks.length && !attempt(() => fromJson(unpack(this.held)));
    const work = isBlank ? this.held : pack(toJson({ name: "", title: "", tasks }));
    // A platform may refuse a long text, or cut it and say nothing.
    const fits = work === this.held || (this.set(WORK, work) && this.get(WORK) === work);
    if (fits) this.held = work;
    else this.set(WORK, this.held);
    const isKept = isTrue(this.api.LMSCommit(""));
    if (isKept)
      write(SENT + keeping.workspace.page, { version: 1, work: this.held } satisfies Sent);
    clearTimeout(this.timer);
    this.timer = 0;
    const trouble = fits
      ? "La plateforme n'a pas reçu vos derniers changements."
      : "Votre travail est trop long pour la plateforme, qui n'en garde qu'un état plus ancien.";
    this.warn(fits && isKept ? "" : `${trouble} ${this.advice(keeping)}`);
  }

  private advice({ workspace }: Keeping): string {
    return workspace.content.kind === "exercise"
      ? "Gardez le vôtre avec « Enregistrer », dans le menu « Fichier »."
      : "Gardez le vôtre avec « Rendre mon travail », en bas du chapitre.";
  }

  private warn(warning: string): void {
    if (warning !== this.warning) notify(warning, true);
    this.warning = warning;
  }

  private get(name: string): string {
    const value = this.api.LMSGetValue(name);
    return typeof value === "string" || typeof value === "number" ? `${value}` : "";
  }

  private set(name: string, value: string): boolean {
    return isTrue(this.api.LMSSetValue(name, value));
  }
}
