// The list of files: the user's own, the page's by folder, then the user's in other pages.
import { closeDialogs, openDialog } from "../views/dialogs";
import { button, byId, dated, focus, make } from "../views/dom";
import { attemptsAt, latestFirst } from "../work/exercises";
import { first } from "../work/lookup";
import { baseName, folderOf, isLedger } from "../work/paths";
import { attempt } from "../work/storage";
import { type Kept } from "../work/store";
import { type Entry, entryOf } from "../work/workspace";
import type { Host } from "./host";

/** What was deleted can be brought back for as long as the page is open. */
const removed = new Map<string, Kept>();

export function showPrograms(host: Host): void {
  const { workspace } = host;
  void workspace.store.refresh();
  const published = workspace.listed().filter(({ original }) => original);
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
    if (entry.kept && !isLedger(entry.path))
      add("Mes fichiers", ownRow(host, entry.path, entry.kept));
  }
  for (const kept of removed.values()) add("Mes fichiers", ownRow(host, kept.path, kept));
  for (const entry of published) {
    add(folderOf(entry.path).slice(0, -1) || top, publishedRow(host, entry));
  }
  for (const entry of workspace.elsewhere()) {
    if (entry.kept && !isLedger(entry.path))
      add(pageTitle(entry.kept.page), ownRow(host, entry.path, entry.kept));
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
  const { workspace } = host;
  const { path, original, kept, isData } = entry;
  const begun = () => original && attemptsAt(workspace, original)[0];
  const state = begun() ? "(commencé) " : kept ? "(modifié) " : "";
  const detail = state + (isData ? "données" : (original?.figure?.summary ?? ""));
  const element = row(host, baseName(path), detail, () => begun() ?? workspace.at(path));
  const open = host.current();
  element.firstElementChild?.setAttribute(
    "aria-current",
    `${open.original === original && !open.kept}`,
  );
  return element;
}

function ownRow(host: Host, path: string, { id, time }: Kept): HTMLElement {
  const { workspace } = host;
  const element = row(host, path, dated(time), () => workspace.withId(id));
  element.firstElementChild?.setAttribute("aria-current", `${id === host.current().kept?.id}`);
  const draw = () => {
    const isRemoved = element.classList.toggle("removed", removed.has(id));
    control.textContent = isRemoved ? "Rétablir" : "Supprimer";
    element.firstElementChild?.toggleAttribute("disabled", isRemoved);
  };
  const remove = () => {
    const file = workspace.remove(id);
    if (file) removed.set(id, file);
    const { kept, original } = host.current();
    if (kept?.id === id) host.open(original ? entryOf(original) : first(workspace));
  };
  const toggle = () => {
    const file = removed.get(id);
    removed.delete(id);
    if (file) id = workspace.restore(file).id;
    else remove();
    host.onFiles();
    draw();
  };
  const control = element.appendChild(button("", toggle, "remove"));
  draw();
  return element;
}
