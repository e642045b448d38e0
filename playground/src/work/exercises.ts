// Which of the user's programs answer which of the page's exercises.
import type { PageFile, Program } from "../core/protocol";
import { haveAllMarks, shareMark } from "./marks";
import { CONF, baseName, folderOf, stemOf } from "./paths";
import { type Entry, type Workspace, textsOf } from "./workspace";

const exercisesOf = ({ content }: Workspace): PageFile[] =>
  content.files.filter(({ figure }) => figure?.model);

/** The exercise that was saved under this name, to which a browser may have added ` (1)`. */
export function exerciseNamed(workspace: Workspace, name: string): PageFile | undefined {
  const stem = stemOf(name.replace(/\.txt$/i, "")).replace(/ ?\(\d+\)$/, "");
  const named = exercisesOf(workspace).filter(({ path }) => stemOf(path) === stem);
  return named.length === 1 ? named[0] : undefined;
}

/** The exercise that a file is known to answer, from its past, its name or its statement. */
function answered(workspace: Workspace, entry: Entry): PageFile | undefined {
  const { original, kept, path, text, isData } = entry;
  if (original || isData) return original?.figure?.model ? original : undefined;
  const exercises = exercisesOf(workspace);
  // It may answer an exercise that the page no longer holds.
  if (kept?.marks) {
    const isSame = ({ marks }: PageFile) => haveAllMarks(kept.marks, marks);
    return exercises.find(isSame) ?? exercises.find(({ marks }) => shareMark(kept.marks, marks));
  }
  const isItsVersion = (it: PageFile) => path.startsWith(`${it.path.replace(/\.\w+$/, "")} `);
  const isQuoted = ({ figure }: PageFile) => figure?.statement && text.includes(figure.statement);
  const [quoted, alike] = exercises.filter(isQuoted);
  return exercises.find(isItsVersion) ?? (alike ? undefined : quoted);
}

/** What marks a file. In an exercise's page, that is the exercise, for any program. */
export function exerciseOf(workspace: Workspace, entry: Entry): PageFile | undefined {
  if (entry.guest) return;
  const isOwnProgram = !entry.original && !entry.isData;
  const [only] =
    workspace.content.kind === "exercise" && isOwnProgram ? exercisesOf(workspace) : [];
  return answered(workspace, entry) ?? only;
}

/** The programs of the page that someone is writing for it, the latest first. */
export function attemptsAt(workspace: Workspace, exercise: PageFile): Entry[] {
  const isAttempt = (entry: Entry) =>
    entry.kept && !entry.kept.isAside && answered(workspace, entry) === exercise;
  return latestFirst(workspace.entries().filter(isAttempt));
}

/**
 * Work that may be for a blank exercise: what a fresh start has set aside, or what was written at
 * another address, as a platform gives one to each edition of a page.
 */
export function leftWork(workspace: Workspace, exercise: PageFile): Entry | undefined {
  const hasItsName = (entry: Entry) =>
    baseName(entry.path) === baseName(exercise.path) &&
    (!entry.kept?.marks || shareMark(entry.kept.marks, exercise.marks));
  // A teacher who tries the page out must not be offered the model, in front of the class.
  const isLikely = (entry: Entry) =>
    !entry.text.includes("//@ exercice") &&
    (haveAllMarks(entry.kept?.marks, exercise.marks) || hasItsName(entry));
  const isAside = (entry: Entry) =>
    entry.kept?.isAside && entry.kept.marks && answered(workspace, entry) === exercise;
  return latestFirst([
    ...workspace.entries().filter(isAside),
    ...workspace.elsewhere().filter(isLikely),
  ])[0];
}

/** A program as its teacher will run it: with the exercise's own data and settings. */
export function submissionOf(workspace: Workspace, entry: Entry): Program {
  const [{ files }, exercise] = [workspace.content, exerciseOf(workspace, entry)];
  const rules = workspace.rulesOf(exercise);
  const own = workspace.entries().filter(({ path }) => baseName(path) !== CONF);
  const name = folderOf(exercise?.path ?? "") + baseName(entry.path);
  const texts = textsOf([...own, ...files]);
  return { name, text: entry.text, files: texts, rules, input: "", inputs: [] };
}

export const latestFirst = (entries: Entry[]): Entry[] =>
  entries.sort((first, second) => (second.kept?.time ?? 0) - (first.kept?.time ?? 0));
