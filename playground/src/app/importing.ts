// Files that come from the device: programs, data, and the archive of a whole workspace.
import { Failure } from "../core/failure";
import type { Runner } from "../core/runner";
import { lossOf, notify } from "../views/notice";
import { unpack } from "../work/backup";
import { exerciseNamed, exerciseOf, latestFirst } from "../work/exercises";
import { CONF, baseName, cleanPath, folderOf } from "../work/paths";
import { freshId } from "../work/store";
import type { Change, Entry } from "../work/workspace";
import { attendAloud } from "./activity";
import type { Host } from "./host";

const MOST_BYTES = 8 << 20;

interface Imported {
  entries: Entry[];
  /** What the user should know. */
  remarks: string[];
  isWarning?: boolean;
}

/** Adds them to the list, and opens the first program among them. */
export function importFiles(host: Host, runner: Runner, files: File[]): Promise<void> {
  return attendAloud(async () => {
    const results: Imported[] = [];
    for (const file of files) {
      const take = /\.zip$/i.test(file.name) ? restore(host, file) : add(host, runner, file);
      results.push(await take.catch((error: unknown) => refused(file, error)));
    }
    const { store } = host.workspace;
    const entries = results.flatMap(({ entries }) => entries);
    const program = entries.find(({ isData }) => !isData);
    if (program) host.open(program);
    else host.onFiles();
    await store.settled();
    const lost = entries.find(({ kept }) => kept && store.isRefused(kept.id));
    if (lost) results.push({ entries: [], remarks: [lossOf(lost.path)], isWarning: true });
    const remarks = results.flatMap(({ remarks }) => remarks).join(" ");
    const isWarning = results.some(({ isWarning }) => isWarning);
    if (remarks) notify(remarks, isWarning);
  });
}

function refused({ name }: File, error: unknown): Imported {
  const isWorded = error instanceof Failure && error.message;
  const reason = isWorded ? error.message : "Ce fichier n'a pas pu être lu.";
  return { entries: [], remarks: [`« ${name} » : ${reason}`], isWarning: true };
}

async function add(host: Host, runner: Runner, file: File): Promise<Imported> {
  if (file.size > MOST_BYTES) throw new Failure("refusal", "Ce fichier dépasse 8 Mio.");
  const [name, bytes] = [baseName(cleanPath(file.name)), new Uint8Array(await file.arrayBuffer())];
  const { text, isData, messages } = await runner.ask("open", { name }, { file: bytes });
  const doubts = messages.map(({ text, help }) => `${text} ${help ?? ""}`.trim()).join(" ");
  if (text === null) throw new Failure("refusal", doubts);

  const { entry, aside } = place(host, { path: name, text, isData });
  const remarks = doubts ? [`« ${name} » : ${doubts}`] : [];
  if (name === CONF)
    remarks.push(`Vos programmes de ce dossier suivent les réglages de « ${CONF} ».`);
  else if (isData) remarks.push(`Le programme peut lire Lignes("${name}").`);
  if (aside) remarks.push(`La version précédente devient « ${baseName(aside.path)} ».`);
  return { entries: [entry], remarks, isWarning: doubts !== "" };
}

/** Puts a file where it is read, or where it finds what it reads. */
function place({ workspace, current }: Host, file: Entry): Change {
  const open = current();
  const beside = folderOf(open.path) + file.path;
  const isRead = open.text.includes(file.path) || (file.isData && file.path !== CONF);
  if (open.kept && workspace.isElsewhere(open) && isRead) {
    const added = { ...file, path: beside, id: freshId(), marks: undefined, time: Date.now() };
    return { entry: { ...file, kept: workspace.restore({ ...open.kept, ...added }) } };
  }
  if (isRead || workspace.at(beside)?.original) return workspace.put({ ...file, path: beside });

  const named = file.isData ? undefined : exerciseNamed(workspace, file.path);
  const mayAnswerOpen = workspace.content.kind !== "workshop" && !file.isData;
  const exercise =
    named ??
    exerciseOf(workspace, file) ??
    (mayAnswerOpen ? exerciseOf(workspace, open) : undefined);
  // The page's own folders are left to its figures.
  const isInOwnFolder = !open.original && !workspace.isElsewhere(open);
  const folder = folderOf(exercise?.path ?? (isInOwnFolder ? open.path : ""));
  return workspace.put({ ...file, path: named?.path ?? folder + file.path }, exercise?.marks);
}

async function restore({ workspace }: Host, file: File): Promise<Imported> {
  const files = unpack(workspace, new Uint8Array(await file.arrayBuffer()));
  const restored = files.map((kept) => workspace.restore(kept));
  const entries = restored.flatMap(({ id }) => workspace.withId(id) ?? []);
  const here = latestFirst(entries.filter((entry) => !workspace.isElsewhere(entry)));
  const tally = files.length > 1 ? `Les ${files.length} fichiers sont` : "Le fichier est";
  return { entries: here, remarks: [`${tally} dans la liste, et rien n'y a été effacé.`] };
}
