// Says from when the open work is, as a browser may serve a whole class, and offers a fresh start.
import { button, byId, dated, make, typeset } from "../views/dom";
import { notify } from "../views/notice";
import { attemptsAt, exerciseOf } from "../work/exercises";
import { baseName, folderOf } from "../work/paths";
import { type Entry, entryOf } from "../work/workspace";
import type { Host } from "./host";

type Offer = [label: string, action: () => void];

export function hideBanner(): void {
  byId("banner").hidden = true;
}

/** `includes` are the paths of the files that the open program includes. */
export function showBanner(host: Host, includes: string[]): void {
  const [text, offer] = explain(host, includes) ?? [];
  byId("banner").hidden = !offer;
  if (!text || !offer) return;
  const close = button("×", hideBanner, "close");
  close.ariaLabel = "Fermer ce message";
  const sentence = make("p", "", typeset(`${text} `), button(...offer, "link"));
  byId("banner").replaceChildren(sentence, close);
}

/** How to get back to what the page proposes, if the open file departs from it. */
export function freshStart(host: Host): Offer | undefined {
  const { workspace } = host;
  const entry = host.current();
  const exercise = exerciseOf(workspace, entry);
  const original = exercise ?? entry.original;
  if (!original || !entry.kept) return;
  const restart = () => {
    const versions = exercise ? attemptsAt(workspace, exercise) : [];
    for (const version of versions) workspace.setAside(version);
    workspace.setAside(workspace.at(original.path) ?? entryOf(original));
    host.open(entryOf(original));
    notify("Le travail précédent reste dans la liste des fichiers.");
  };
  return [exercise ? "Recommencer" : "Revenir à l'original", restart];
}

function explain(host: Host, includes: string[]): [string, Offer] | undefined {
  const { workspace } = host;
  const entry = host.current();
  const { kept, original, path, isData } = entry;
  const restart = freshStart(host);
  if (kept && restart && !kept.isAside) {
    const isOutdated = original && kept.marks?.[0] !== original.marks[0];
    const news = isOutdated ? " L'énoncé a changé depuis." : "";
    return exerciseOf(workspace, entry)
      ? [`Ce travail date du ${dated(kept.time)}.${news} Ce n'est pas le vôtre ?`, restart]
      : [`Ce fichier a été modifié ici, le ${dated(kept.time)}.`, restart];
  }
  const isRead = (other: Entry) =>
    includes.includes(other.path) ||
    (!isData && other.isData && folderOf(other.path) === folderOf(path));
  const changed = workspace.entries().filter((other) => other.original && other.kept);
  const version = kept ? undefined : changed.find((other) => other.path === path);
  const other = version ?? changed.find(isRead);
  if (!other?.kept) return;
  const text = version
    ? `Voici l'original. Une version modifiée date du ${dated(other.kept.time)}.`
    : `« ${baseName(other.path)} » a été modifié ici, le ${dated(other.kept.time)}.`;
  return [text, ["L'ouvrir", () => host.open(workspace.at(other.path) ?? other)]];
}
