// The list of files: the user's own, the page's by folder, then the user's in other pages.
import { closeDialogs, openDialog } from "../views/dialogs";
import { button, byId, dated, focus, make } from "../views/dom";
import { latestFirst } from "../work/exercises";
import { first } from "../work/lookup";
import { baseName, folderOf } from "../work/paths";
import { type Kept, attempt } from "../work/store";
import { type Entry, entryOf } from "../work/workspace";
import type { Host } from "./host";

export function showPrograms(host: Host): void {
  const { workspace } = host;
  void workspace.store.refresh();
  const published = workspace.entries().filter(({ original }) => original);
  // The course comes in its reading order.
  if (workspace.content.kind !== "workshop") {
    const { compare } = new Intl.Collator("fr", { numeric: true });
    published.sort((one, other) => compare(one.path, other.path));
  }
  const top = workspace.content.kind === "exercise" ? "Exercice" : "Figures";
  const sections = new Map<string, HTMLElement[]>();
  const add = (title: string, row: HTMLElement) =>
    sections.set(title, [...(sections.get(title) ?? []), row]);
  for (const entry of latestFirst(workspace.entries())) {
    if (entry.kept) add("Mes fichiers", ownRow(host, entry, entry.kept));
  }
  for (const entry of published) {
    add(folderOf(entry.path).slice(0, -1) || top, publishedRow(host, entry));
  }
  for (const entry of workspace.elsewhere()) {
    if (entry.kept) add(pageTitle(entry.kept.page), ownRow(host, entry, entry.kept));
  }

  const list = byId("programs-list");
  list.replaceChildren(
    ...[...sections].flatMap(([title, rows]) => [make("h3", "", title), make("ul", "", ...rows)]),
  );
  openDialog("programs");
  const current = list.querySelector<HTMLElement>("[aria-current=true]");
  if (!current) return;
  focus(current);
  list.scrollTop = current.offsetTop - list.offsetTop - list.clientHeight / 2;
}

function pageTitle(page: string): string {
  const end = page.split("/").filter(Boolean).slice(-2).join("/");
  return page ? `Dans la page ${attempt(() => decodeURI(end)) ?? end}` : "Dans l'atelier";
}

/** `find` gives the file as it is when it is chosen. */
function row(host: Host, name: string, detail: string, find: () => Entry | undefined): HTMLElement {
  const choice = button(make("b", "", name), () => {
    closeDialogs();
    host.open(find() ?? first(host.workspace));
  });
  choice.append(" ", make("small", "", detail));
  return make("li", "", choice);
}

function publishedRow(host: Host, entry: Entry): HTMLElement {
  const { path, original, kept, isData } = entry;
  const state = !kept ? "" : original?.figure?.model ? "(commencé) " : "(modifié) ";
  const detail = state + (isData ? "données" : (original?.figure?.summary ?? ""));
  const element = row(host, baseName(path), detail, () => host.workspace.at(path));
  const open = host.current();
  element.firstElementChild?.setAttribute(
    "aria-current",
    `${open.original === original && !open.kept}`,
  );
  return element;
}

function ownRow(host: Host, { path }: Entry, kept: Kept): HTMLElement {
  const { workspace } = host;
  let { id } = kept;
  let removed: Kept | undefined;
  const element = row(host, path, dated(kept.time), () => workspace.withId(id));
  element.firstElementChild?.setAttribute("aria-current", `${id === host.current().kept?.id}`);
  const toggle = () => {
    const isRemoved = element.classList.toggle("removed");
    remove.textContent = isRemoved ? "Rétablir" : "Supprimer";
    element.firstElementChild?.toggleAttribute("disabled", isRemoved);
    if (isRemoved) removed = workspace.remove(id);
    else if (removed) id = workspace.restore(removed).id;
    const { kept, original } = host.current();
    if (!isRemoved || kept?.id !== id) host.onFiles();
    else host.open(original ? entryOf(original) : first(workspace));
  };
  const remove = button("Supprimer", toggle, "remove");
  element.append(remove);
  return element;
}
