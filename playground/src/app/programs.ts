// The menu of programs: the user's own, then the page's figures by folder.
import type { Figure } from "../core/protocol";
import { closeDialogs, openDialog } from "../views/dialogs";
import { button, byId, focus, make } from "../views/dom";
import { type Library, type Work, baseName, workOf } from "../work/library";

export function showPrograms(library: Library, open: (work: Work) => void): void {
  function item(work: Work, name: string, detail: string, isOpen: boolean): HTMLElement {
    const choice = button(make("b", "", name), () => {
      closeDialogs();
      open(work);
    });
    choice.append(" ", make("small", "", detail));
    choice.setAttribute("aria-current", `${isOpen}`);
    return make("li", "", choice);
  }

  const own = library.own().map((kept) => {
    const date = new Date(kept.time).toLocaleString("fr", {
      dateStyle: "long",
      timeStyle: "short",
    });
    const isOpen = kept.id === library.current.id;
    const row = item(kept, kept.name, date, isOpen);
    const remove = button(
      "Supprimer",
      () => {
        const isRemoved = row.classList.toggle("removed");
        remove.textContent = isRemoved ? "Rétablir" : "Supprimer";
        row.firstElementChild?.toggleAttribute("disabled", isRemoved);
        if (!isRemoved) return library.restore(kept);
        library.remove(kept.id);
        if (kept.id === library.current.id) open(library.first());
      },
      "remove",
    );
    row.append(remove);
    return row;
  });

  const folders = new Map<string, Figure[]>();
  const { compare } = new Intl.Collator("fr", { numeric: true });
  const figures = [...library.content.figures];
  // The course comes in its reading order.
  if (!library.content.isWorkshop) figures.sort((one, other) => compare(one.name, other.name));
  for (const figure of figures) {
    const folder = figure.name.split("/").slice(0, -1).join("/");
    folders.set(folder, [...(folders.get(folder) ?? []), figure]);
  }
  const figureItem = (figure: Figure) =>
    item(
      workOf(figure),
      baseName(figure.name),
      figure.summary,
      library.isPristine && library.figure === figure,
    );
  const groups = [...folders].map(
    ([folder, figures]) => [folder || "Figures", figures.map(figureItem)] as const,
  );

  const sections = [["Mes programmes", own] as const, ...groups].filter(
    ([, items]) => items.length,
  );
  const list = byId("programs-list");
  list.replaceChildren(
    ...sections.flatMap(([title, items]) => [make("h3", "", title), make("ul", "", ...items)]),
  );
  openDialog("programs");
  const current = list.querySelector<HTMLElement>("[aria-current=true]");
  if (!current) return;
  focus(current);
  list.scrollTop = current.offsetTop - list.offsetTop - list.clientHeight / 2;
}
