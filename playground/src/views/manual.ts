// The manual, one page at a time. Its examples take the core's colours, and can be tried.
import { strFromU8 } from "fflate";
import type { Advisor } from "../core/advisor";
import { trusted, unpacked } from "../core/load";
import { openDialog } from "./dialogs";
import { type Child, button, byId, focus, make, onClick } from "./dom";

export function coloured(text: string, advisor: Advisor): Child[] {
  const parts: Child[] = [];
  let end = 0;
  for (const [from, to, kind] of advisor.ask("colours", { text }) ?? []) {
    parts.push(text.slice(end, from), make("span", kind, text.slice(from, to)));
    end = to;
  }
  return [...parts, text.slice(end)];
}

/** The pages are packed, and take a third of the room. The libraries' notices stay readable. */
function articles(): Element[] {
  const pages = document.createElement("template");
  // eslint-disable-next-line no-restricted-properties -- no user's text is in the manual
  pages.innerHTML = trusted("createHTML", strFromU8(unpacked("manual-pages")));
  return [pages, byId<HTMLTemplateElement>("notices")].flatMap(({ content }) => [
    ...content.children,
  ]);
}

export class Manual {
  private readonly pane = byId("manual-pane");
  private page = "";
  private articles: Element[] | null = null;

  constructor(
    private readonly advisor: Advisor,
    private readonly tryOut: (text: string) => void,
  ) {
    onClick("open-manual", () => this.open(this.page || "atelier"));
    // The address holds the work, and must not follow these links.
    byId("manual").addEventListener("click", (event) => {
      const link = (event.target as Element).closest("a");
      if (!link) return;
      event.preventDefault();
      this.show(link.getAttribute("href")?.slice(1) ?? "");
    });
  }

  /** `place` is a page, or `page/section`. */
  open(place: string): void {
    openDialog("manual");
    this.show(place);
  }

  private show(place: string): void {
    const [page = "", section] = place.split("/");
    if (page !== this.page) this.fill(page);
    const heading = section ? document.getElementById(place) : null;
    if (!heading) return;
    const { pane } = this;
    pane.scrollTop += heading.getBoundingClientRect().top - pane.getBoundingClientRect().top - 8;
    focus(heading);
  }

  private fill(page: string): void {
    this.articles ??= articles();
    const article = this.articles.find((child) => child.getAttribute("data-page") === page);
    if (!article) return;
    this.page = page;
    this.pane.replaceChildren(article.cloneNode(true));
    this.pane.scrollTop = 0;
    for (const link of byId("manual-nav").children) {
      link.setAttribute("aria-current", `${link.getAttribute("href") === `#${page}`}`);
    }
    for (const table of this.pane.querySelectorAll("table")) table.tabIndex = 0;
    for (const example of this.pane.querySelectorAll(".example")) {
      const text = example.textContent;
      example.replaceChildren(...coloured(text, this.advisor));
      example.before(button("Essayer", () => this.tryOut(`${text}\n`), "try"));
    }
  }
}
