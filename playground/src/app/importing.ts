// Files that come from the device: programs, data, and the archive of a whole workspace.
import { Failure } from "../core/failure";
import type { Runner } from "../core/runner";
import { notify } from "../views/notice";
import { unpack } from "../work/backup";
import { exerciseNamed, exerciseOf, latestFirst } from "../work/exercises";
import { CONF, baseName, cleanPath, folderOf } from "../work/paths";
import type { Entry } from "../work/workspace";
import { attendAloud } from "./activity";
import type { Host } from "./host";

const MOST_BYTES = 8 << 20;

/** A file that cannot be taken, with the reason in French. */
class Refusal extends Error {}

interface Imported {
  entries: Entry[];
  /** What the user should know. */
  remarks: string[];
  isWarning?: boolean;
}

/** Adds them to the list, beside the open file, and opens the first program among them. */
export function importFiles(host: Host, runner: Runner, files: File[]): Promise<void> {
  return attendAloud(async () => {
    const results: Imported[] = [];
    for (const file of files) {
      const take = /\.zip$/i.test(file.name) ? restore(host, file) : add(host, runner, file);
      results.push(await take.catch((error: unknown) => refused(file, error)));
    }
    const program = results.flatMap(({ entries }) => entries).find(({ isData }) => !isData);
    if (program) host.open(program);
    else host.onFiles();
    const remarks = results.flatMap(({ remarks }) => remarks);
    if (remarks.length)
      notify(
        remarks.join(" "),
        results.some(({ isWarning }) => isWarning),
      );
    // The browser's refusal to keep a file must have the last word.
    await host.workspace.store.settled();
  });
}

function refused({ name }: File, error: unknown): Imported {
  const isWorded = (error instanceof Refusal || error instanceof Failure) && error.message;
  const reason = isWorded ? error.message : "Ce fichier n'a pas pu être lu.";
  return { entries: [], remarks: [`« ${name} » : ${reason}`], isWarning: true };
}

async function add(host: Host, runner: Runner, file: File): Promise<Imported> {
  if (file.size > MOST_BYTES) throw new Refusal("Ce fichier dépasse 8 Mio.");
  const [name, bytes] = [baseName(cleanPath(file.name)), asCharacters(await file.arrayBuffer())];
  const { text, isData, messages } = await runner.ask("open", { name, bytes });
  const doubts = messages.map(({ text, help }) => `${text} ${help ?? ""}`.trim()).join(" ");
  if (text === null) throw new Refusal(doubts);

  const { entry, aside } = host.workspace.put(
    pathFor(host, { path: name, text, isData }),
    text,
    isData,
  );
  const remarks = doubts ? [`« ${name} » : ${doubts}`] : [];
  if (name === CONF)
    remarks.push(`Les programmes de ce dossier suivent les réglages de « ${CONF} ».`);
  else if (isData) remarks.push(`Le programme peut lire Lignes("${name}").`);
  if (aside) remarks.push(`La version précédente devient « ${baseName(aside.path)} ».`);
  return { entries: [entry], remarks, isWarning: doubts !== "" };
}

/** The answer to an exercise goes beside that exercise, whose data it reads. */
function pathFor({ workspace, current }: Host, file: Entry): string {
  const beside = (workspace.isElsewhere(current()) ? "" : folderOf(current().path)) + file.path;
  if (file.isData || workspace.at(beside)?.original) return beside;
  const exercise = exerciseOf(workspace, file);
  return (
    exerciseNamed(workspace, file.path)?.path ??
    (exercise ? folderOf(exercise.path) + file.path : beside)
  );
}

async function restore({ workspace }: Host, file: File): Promise<Imported> {
  const files = unpack(workspace, new Uint8Array(await file.arrayBuffer()));
  if (typeof files === "string") throw new Refusal(files);
  const restored = files.map((kept) => workspace.restore(kept));
  const entries = restored.flatMap(({ id }) => workspace.withId(id) ?? []);
  const here = latestFirst(entries.filter((entry) => !workspace.isElsewhere(entry)));
  const tally = files.length > 1 ? `Les ${files.length} fichiers sont` : "Le fichier est";
  return { entries: here, remarks: [`${tally} dans la liste, et rien n'y a été effacé.`] };
}

/** One character for each byte. */
function asCharacters(buffer: ArrayBuffer): string {
  const [bytes, pieces] = [new Uint8Array(buffer), [] as string[]];
  for (let at = 0; at < bytes.length; at += 8192) {
    pieces.push(String.fromCharCode(...bytes.subarray(at, at + 8192)));
  }
  return pieces.join("");
}
