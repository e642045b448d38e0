// The user's files in one ZIP archive, which any system can also open as a folder.
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { Failure } from "../core/failure";
import { cleanPath, freePath } from "./paths";
import { attempt } from "./storage";
import { type Kept, isSound } from "./store";
import type { Workspace } from "./workspace";

const INDEX = "algo.json";
const VERSION = 1;
const MOST_BYTES = 256 << 20;

interface Index {
  version: number;
  /** The page that saved it, and the marks of its first file, by which it is known elsewhere. */
  page: string;
  marks: string[];
  /** `entry` names the text in the archive. */
  files: (Omit<Kept, "text"> & { entry: string })[];
}

export function pack({ page, content }: Workspace, saved: Kept[]): Uint8Array<ArrayBuffer> {
  const entries = new Map<string, Uint8Array>();
  const taken = new Set([INDEX]);
  const files = saved.map(({ text, ...kept }) => {
    const path = kept.page === page ? kept.path : `autres pages/${kept.path}`;
    // Windows refuses some signs in a name, and does not tell capitals apart.
    const entry = freePath(path.replace(/[:*?"<>|]/g, "_"), (it) => taken.has(it.toLowerCase()));
    taken.add(entry.toLowerCase());
    entries.set(entry, strToU8(text));
    return { ...kept, entry };
  });
  const index: Index = { version: VERSION, page, marks: content.files[0]?.marks ?? [], files };
  entries.set(INDEX, strToU8(JSON.stringify(index, null, 1)));
  return zipSync(Object.fromEntries(entries)).slice();
}

const refusal = (reason: string): Failure => new Failure("refusal", reason);

/** The files of an archive, as they fit this page. It throws a `Failure` if there are none. */
export function unpack(workspace: Workspace, bytes: Uint8Array): Kept[] {
  let size = 0;
  const entries = attempt(() =>
    unzipSync(bytes, { filter: ({ originalSize }) => (size += originalSize) <= MOST_BYTES }),
  );
  if (!entries) throw refusal("Cette archive est abîmée.");
  const index = attempt(() => JSON.parse(strFromU8(entries[INDEX] ?? new Uint8Array())) as Index);
  if (!index || !Array.isArray(index.files)) {
    throw refusal(
      "Cette archive ne vient pas de « Tout enregistrer » : ouvrez plutôt les fichiers qu'elle contient. Un cours s'ouvre dans « Enseigner ».",
    );
  }
  if (index.version !== VERSION)
    throw refusal("Cette archive vient d'une version plus récente de la page.");

  const isThisPage =
    index.page !== "" && String(index.marks) === String(workspace.content.files[0]?.marks);
  const files = index.files.map(({ entry, ...kept }): Partial<Kept> => ({
    ...kept,
    page: isThisPage && kept.page === index.page ? workspace.page : kept.page,
    text: entries[entry] && strFromU8(entries[entry]),
  }));
  if (!files.every(isSound)) throw refusal("Cette archive est incomplète : rien n'en est repris.");
  return files.map((kept) => ({ ...kept, path: cleanPath(kept.path) }));
}
