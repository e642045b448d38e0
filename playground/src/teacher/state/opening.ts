// Turns what the teacher has picked into a course, or into more files for the one that is open.
import { Failure } from "../../core/failure";
import { fromBase64 } from "../../core/load";
import { cleanPath, stemOf } from "../../work/paths";
import type { Bytes } from "./database";
import type { CourseFolder } from "./folder";
import type { Mirror } from "./mirror";
import { type Picked, bytesOf, isHidden } from "./picking";

const MOST_BYTES = 256 << 20;

export interface Opened {
  files: Map<string, Bytes>;
  /** The name of the course, if they are a whole one: a folder, or an archive. */
  name?: string;
}

/** It throws a `Failure` if they cannot all be read. */
export async function readPicked(picked: Picked, core: Mirror): Promise<Opened> {
  if (picked.reduce((sum, [, { size }]) => sum + size, 0) > MOST_BYTES) {
    throw new Failure(
      "refusal",
      "Un cours fait au plus 256 Mio : laissez de côté ses gros fichiers.",
    );
  }
  const [[path, file] = ["", undefined]] = picked;
  if (picked.length > 1 || !/^[^/]*\.zip$/i.test(path)) {
    const read = async ([path, file]: Picked[number]) =>
      [path, await bytesOf<Bytes>(file)] as const;
    return withoutTop(new Map(await Promise.all(picked.map(read))));
  }
  const entries = (await core.ask("extract", null, file)).filter(([path]) => !isHidden(path));
  const files = new Map(entries.map(([path, bytes]) => [cleanPath(path), fromBase64(bytes)]));
  if (
    files.has("imsmanifest.xml") ||
    [...files.keys()].some((it) => it.includes("_assignsubmission_"))
  ) {
    throw new Failure(
      "refusal",
      "Cette archive n'est pas un cours. Des copies se déposent dans « Corriger ».",
    );
  }
  return { name: stemOf(path), ...withoutTop(files) };
}

/** The files of one folder are a course of its name. */
function withoutTop(files: Map<string, Bytes>): Opened {
  const [top] = /^[^/]+\//.exec([...files.keys()][0] ?? "") ?? [];
  if (!top || ![...files.keys()].every((path) => path.startsWith(top))) return { files };
  const inner = [...files].map(([path, bytes]) => [path.slice(top.length), bytes] as const);
  return { files: new Map(inner), name: top.slice(0, -1) };
}

/** No file takes another's place. Returns the path that each has got. */
export function addFiles(folder: CourseFolder, files: Map<string, Bytes>, into = ""): string[] {
  return [...files].map(([name, bytes]) => {
    if (folder.holds(into + name, bytes)) return into + name;
    const path = folder.freePath(into + name);
    folder.change([[path, bytes]]);
    return path;
  });
}
