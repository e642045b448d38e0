// Shows the chapter that the address names: `#cours`, `#cours/hanoi` or `#cours/hanoi/exercices`.
import type { Content } from "../core/protocol";
import { byId, focus } from "../views/dom";
import { PAGE_TITLE, showCourse, showWorkshop } from "../views/stage";
import { takeAddress } from "../work/address";
import { attempt, isPreview } from "../work/storage";

const HOME = "cours";
/** The room above a heading that has been scrolled to, in pixels. */
const HEADROOM = 12;

export class Reader {
  readonly articles = [...byId("course").querySelectorAll<HTMLElement>(":scope > article")];
  current: HTMLElement | undefined;
  /** The part of the address that was last followed. */
  private place: string | null = null;
  /** Whether it has just scrolled to that place, and the reader has not moved since. */
  private isSettling = false;

  constructor(private readonly content: Content) {
    for (const move of ["wheel", "touchmove", "keydown"]) {
      addEventListener(move, () => (this.isSettling = false), { passive: true });
    }
    // In a frame that is made from a text, a link would lead to the page around it.
    byId("course").addEventListener("click", (event) => {
      const link = (event.target as Element).closest("a")?.getAttribute("href");
      if (!isPreview || !link) return;
      event.preventDefault();
      if (link.startsWith("#")) location.hash = link;
    });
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
    const [isFirst, isBack] = [this.place === null, (place || HOME) === this.place];
    this.show(article ?? this.articles[0]);
    this.place = place || HOME;
    if (isFirst ? !isRestored() : !isBack) this.goTo(target ?? this.current, !isFirst);
    return true;
  }

  /** Goes again to the place that the address names, once the blocks above have their size. */
  settle(): void {
    const target = document.getElementById(this.place ?? "");
    if (this.isSettling && target !== this.current) this.goTo(target ?? undefined, false);
    this.isSettling = false;
  }

  /** Leaves the workshop for where the reader was. */
  resume(): void {
    location.hash = this.place ?? HOME;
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
    this.isSettling = true;
    if (takesFocus) focus(Object.assign(target, { tabIndex: -1 }));
  }
}

/** Whether the browser puts the page back where it was, as after a reload. */
function isRestored(): boolean {
  const [entry] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  return entry?.type === "reload" || entry?.type === "back_forward";
}
