// Which of the user's programs answer which of the page's exercises.
import type { PageFile, Program } from "../core/protocol";
import { CONF, baseName, folderOf, stemOf } from "./paths";
import { type Entry, type Workspace, textsOf } from "./workspace";

const exercisesOf = ({ content }: Workspace): PageFile[] =>
  content.files.filter(({ figure }) => figure?.model);

/** The comment that an exercise starts with, or an empty text. */
export function statementOf({ text }: PageFile): string {
  const [start = ""] = text.split(/\n\n|\n\/\/@/);
  return /^\s*(\/\/[^@]|#|\/\*|\(\*)/.test(start) ? start.trim() : "";
}

/** The exercise that was saved under this name, to which a browser may have added ` (1)`. */
export function exerciseNamed(workspace: Workspace, name: string): PageFile | undefined {
  const stem = stemOf(name.replace(/\.txt$/i, "")).replace(/ ?\(\d+\)$/, "");
  const named = exercisesOf(workspace).filter(({ path }) => stemOf(path) === stem);
  return named.length === 1 ? named[0] : undefined;
}

export function exerciseOf(workspace: Workspace, entry: Entry): PageFile | undefined {
  const { original, path, text, isData } = entry;
  if (original || isData) return original?.figure?.model ? original : undefined;
  const exercises = exercisesOf(workspace);
  if (workspace.content.kind === "exercise") return exercises[0];
  const isItsVersion = (exercise: PageFile) =>
    path.startsWith(`${exercise.path.replace(/\.\w+$/, "")} `);
  const isQuoted = (exercise: PageFile) => {
    const statement = statementOf(exercise);
    return statement !== "" && text.includes(statement);
  };
  return exercises.find(isItsVersion) ?? exercises.find(isQuoted);
}

/** The programs of the page that someone is writing for it, the latest first. */
export function attemptsAt(workspace: Workspace, exercise: PageFile): Entry[] {
  // A file that has marks but no original answers an exercise that the page no longer holds.
  const isCurrent = ({ kept, original }: Entry) =>
    kept && !kept.isAside && (original || !kept.marks);
  const isAttempt = (entry: Entry) => isCurrent(entry) && exerciseOf(workspace, entry) === exercise;
  return latestFirst(workspace.entries().filter(isAttempt));
}

/** A program as its teacher will run it: with the exercise's own data and settings. */
export function submissionOf(workspace: Workspace, entry: Entry): Program {
  const { files, rules } = workspace.content;
  const own = workspace.entries().filter(({ path }) => baseName(path) !== CONF);
  const name = folderOf(exerciseOf(workspace, entry)?.path ?? "") + baseName(entry.path);
  return { name, text: entry.text, files: textsOf([...own, ...files]), rules };
}

export const latestFirst = (entries: Entry[]): Entry[] =>
  entries.sort((first, second) => (second.kept?.time ?? 0) - (first.kept?.time ?? 0));
