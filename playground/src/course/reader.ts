// Shows the chapter that the address names: `#cours`, `#cours/hanoi` or `#cours/hanoi/exercices`.
import type { Content } from "../core/protocol";
import { byId, focus } from "../views/dom";
import { PAGE_TITLE, isWorkshopShown, showCourse, showWorkshop } from "../views/stage";
import { takeAddress } from "../work/address";
import { attempt } from "../work/store";

const HOME = "cours";
/** The room above a heading that has been scrolled to, in pixels. */
const HEADROOM = 12;

export class Reader {
  readonly articles = [...byId("course").querySelectorAll<HTMLElement>(":scope > article")];
  current: HTMLElement | undefined;
  /** The part of the address that was last followed, and how far down the reader has gone since. */
  private place: string | null = null;
  private depth = 0;

  constructor(private readonly content: Content) {
    addEventListener("scroll", () => isWorkshopShown() || (this.depth = scrollY));
  }

  /** Returns whether the address is the course's, and not the workshop's. */
  follow(): boolean {
    const hash = location.hash.slice(1);
    const place = attempt(() => decodeURIComponent(hash)) ?? hash;
    const isNamed = place === HOME || place.startsWith(`${HOME}/`);
    const isImplied = this.content.kind === "course" && !place.includes("=");
    if (!this.articles.length || !(isNamed || isImplied)) {
      showWorkshop();
      return false;
    }
    // The workshop must not write an address that it was still holding back.
    takeAddress();
    const target = isNamed ? document.getElementById(place) : null;
    const isItsChapter = ({ id }: HTMLElement) => place.startsWith(`${id}/`) && id !== HOME;
    const article = target?.closest("article") ?? this.articles.find(isItsChapter);
    const [isFirst, isBack, { depth }] = [this.place === null, place === this.place, this];
    const wasAway = isWorkshopShown();
    this.show(article ?? this.articles[0]);
    this.place = place;
    if (isBack) {
      if (wasAway) scrollTo(0, depth);
    } else if (!isFirst || !isRestored()) this.goTo(target ?? this.current, !isFirst);
    return true;
  }

  /** Leaves the workshop for where the reader was. */
  resume(): void {
    location.hash = this.place || HOME;
    this.place ||= this.place === null ? null : HOME;
  }

  private show(article?: HTMLElement): void {
    showCourse();
    this.current = article;
    for (const other of this.articles) other.hidden = other !== article;
    document.title = [...new Set([article?.getAttribute("aria-label"), PAGE_TITLE])].join(" · ");
  }

  private goTo(target: HTMLElement | undefined, takesFocus: boolean): void {
    if (!target) return;
    scrollBy(0, target.getBoundingClientRect().top - HEADROOM);
    if (takesFocus) focus(Object.assign(target, { tabIndex: -1 }));
  }
}

/** Whether the browser puts the page back where it was, as after a reload. */
function isRestored(): boolean {
  const [entry] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  return entry?.type === "reload" || entry?.type === "back_forward";
}
