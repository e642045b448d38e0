// Says from when the open work is, as a browser may serve a whole class, and which other version
// the user may be looking for.
import { button, byId, dated, make, typeset } from "../views/dom";
import { notify } from "../views/notice";
import { attemptsAt, exerciseOf, leftWork } from "../work/exercises";
import { haveAllMarks } from "../work/marks";
import { CONF, baseName, folderOf } from "../work/paths";
import { type Entry, entryOf } from "../work/workspace";
import type { Host } from "./host";

/** What was written since then is the present user's. */
const OPENED = Date.now();

type Offer = [label: string, action: () => void];
/** Sentences, each followed by what it offers. */
type Banner = (string | Offer)[];

export function hideBanner(): void {
  byId("banner").hidden = true;
}

/** `includes` are the paths that the open program includes. `isUnasked` if nobody chose it. */
export function showBanner(host: Host, includes: string[], isUnasked: boolean): void {
  if (host.current().guest) return hideBanner();
  const parts =
    aboutAge(host, isUnasked) ?? aboutOtherWork(host) ?? aboutOtherFiles(host, includes);
  byId("banner").hidden = !parts;
  const draw = (part: string | Offer) =>
    typeof part === "string" ? typeset(` ${part} `) : button(...part, "link");
  const close = button("×", hideBanner, "close");
  close.ariaLabel = "Fermer ce message";
  byId("banner").replaceChildren(make("p", "", ...(parts ?? []).map(draw)), close);
}

/** How to get back to what the page proposes, if the open file departs from it. */
export function freshStart(host: Host): Offer | undefined {
  const { workspace } = host;
  const entry = host.current();
  const exercise = exerciseOf(workspace, entry);
  const original = exercise ?? entry.original;
  if (!original || !entry.kept) return;
  const restart = () => {
    const versions = exercise ? attemptsAt(workspace, exercise) : [entry];
    for (const version of versions) workspace.setAside(version);
    host.open(entryOf(original));
    hideBanner();
    notify("Le travail précédent reste dans la liste des fichiers.");
  };
  return [exercise ? "Recommencer" : "Revenir à l'original", restart];
}

function aboutAge(host: Host, isUnasked: boolean): Banner | undefined {
  const entry = host.current();
  const { kept, original } = entry;
  if (!kept || kept.isAside) return;
  const [restart, date] = [freshStart(host), dated(kept.time)];
  if (restart && !exerciseOf(host.workspace, entry)) {
    return [`Ce fichier a été modifié ici, le ${date}.`, restart];
  }
  if (kept.time >= OPENED || !(restart || isUnasked)) return;
  const age = `Ce travail date du ${date}. Ce n'est pas le vôtre ?`;
  const banner = [age, restart ?? (["Nouveau programme", host.create] satisfies Offer)];
  if (!original || haveAllMarks(kept.marks, original.marks)) return banner;
  const show = () => host.open(entryOf(original));
  return [...banner, "L'exercice a changé depuis.", ["Voir le nouvel énoncé", show]];
}

/** The banner for a page's file as it was published, or a version that was set aside. */
function aboutOtherWork(host: Host): Banner | undefined {
  const { workspace } = host;
  const entry = host.current();
  if (entry.kept && !entry.kept.isAside) return;
  const exercise = exerciseOf(workspace, entry);
  const current = exercise ? attemptsAt(workspace, exercise)[0] : workspace.at(entry.path);
  if (current?.kept && current.kept.id !== entry.kept?.id) {
    const text = `Une version modifiée ici date du ${dated(current.kept.time)}.`;
    return [entry.kept ? text : `Voici l'original. ${text}`, opening(host, current)];
  }
  const left = exercise && !entry.kept ? leftWork(workspace, exercise) : undefined;
  if (!left?.kept) return;
  const resume = () => host.open(workspace.put({ ...left, path: entry.path }).entry);
  const place = workspace.isElsewhere(left) ? "dans une autre page" : "de côté";
  return [`Un travail du ${dated(left.kept.time)} est gardé ${place}.`, ["Le reprendre", resume]];
}

/** A figure no longer does what its author saw if a file that it reads has changed. */
function aboutOtherFiles(host: Host, includes: string[]): Banner | undefined {
  const { path, original, isData } = host.current();
  const isRead = (other: Entry) =>
    includes.includes(other.path) || (other.isData && folderOf(other.path) === folderOf(path));
  const isChanged = (other: Entry) =>
    other.kept && (other.original || baseName(other.path) === CONF);
  const other = host.workspace.entries().find((other) => isChanged(other) && isRead(other));
  if (!original || isData || !other?.kept) return;
  const text = `« ${baseName(other.path)} » a été modifié ici, le ${dated(other.kept.time)}.`;
  return [text, opening(host, other)];
}

const opening = ({ workspace, open }: Host, entry: Entry): Offer => [
  "L'ouvrir",
  () => open(workspace.at(entry.path) ?? entry),
];
