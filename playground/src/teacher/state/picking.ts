// The files that the teacher picks or drops, each with its path.
import { Failure } from "../../core/failure";
import { cleanPath } from "../../work/paths";
import type { Bytes } from "./database";

export type Picked = [path: string, file: File][];

/** What a system or an editor leaves in a folder without being asked. */
export const isHidden = (path: string): boolean =>
  /(^|\/)(\.|__MACOSX\/|(Thumbs\.db|desktop\.ini)$)/i.test(path);

const visible = (files: Picked): Picked =>
  files.flatMap(([path, file]) => (isHidden(path) ? [] : [[cleanPath(path), file]]));

export const fromPicker = (files: FileList | null): Picked =>
  visible([...(files ?? [])].map((file) => [file.webkitRelativePath || file.name, file]));

/** It must be called during the event, after which the browser forgets what was dropped. */
export async function fromDrop({ items, files }: DataTransfer): Promise<Picked> {
  const folders = [...items]
    .flatMap((item) => item.webkitGetAsEntry() ?? [])
    .filter((it) => it.isDirectory);
  const plain = fromPicker(files).filter(
    ([path]) => !folders.some(({ name }) => cleanPath(name) === path),
  );
  try {
    return [...plain, ...visible((await Promise.all(folders.map(filesIn))).flat())];
  } catch {
    // Chromium reads no dropped folder for a page that was opened from the disk.
    throw new Failure(
      "refusal",
      "Ici, le navigateur ne lit pas un dossier déposé : choisissez-le avec le bouton des dossiers.",
    );
  }
}

async function filesIn(entry: FileSystemEntry): Promise<Picked> {
  if (isHidden(entry.name)) return [];
  if (entry.isFile) {
    const file = await new Promise<File>((...ends) => (entry as FileSystemFileEntry).file(...ends));
    return [[entry.fullPath, file]];
  }
  const [reader, found] = [(entry as FileSystemDirectoryEntry).createReader(), [] as Picked];
  // A long folder comes in several batches.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
    if (!batch.length) return found;
    found.push(...(await Promise.all(batch.map(filesIn))).flat());
  }
}

/** It throws a `Failure` if the file has changed or gone since it was picked. */
export async function bytesOf<T extends Uint8Array>(file: T | Blob): Promise<T | Bytes> {
  try {
    return file instanceof Blob ? new Uint8Array(await file.arrayBuffer()) : file;
  } catch {
    const name = file instanceof File ? `« ${file.name} »` : "Un fichier";
    throw new Failure("refusal", `${name} n'a pas pu être lu : choisissez-le de nouveau.`);
  }
}
