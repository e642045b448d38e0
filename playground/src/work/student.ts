// A student's work on a page, as one value: in a file to hand in, or on a platform.
// `src/teach/class/work.rs` is what marks it.
import { Failure } from "../core/failure";
import type { Answers, KeptAnswer } from "./answers";
import { attemptsAt } from "./exercises";
import { attempt } from "./storage";
import type { Workspace } from "./workspace";

const FORMAT = "travail d'algo";
const VERSION = 1;

/** A question or an exercise of the page, with the file that it runs. */
export interface Task {
  key: string;
  subject: string;
  path: string;
}

export interface TaskWork {
  key: string;
  subject: string;
  answer: KeptAnswer;
  /** What each level of an exercise has given. */
  programs: Record<string, string>;
}

export interface Work {
  name: string;
  title: string;
  tasks: TaskWork[];
}

export interface Keeping {
  workspace: Workspace;
  answers: Answers;
}

/** Those of every chapter, or the exercise that the page is. */
export function tasksOf({ content }: Workspace): Task[] {
  const path = content.files[0]?.path ?? "";
  if (content.kind === "exercise") return [{ key: "exercice", subject: "exercice", path }];
  return content.blocks.flatMap((block) => ("key" in block ? block : []));
}

export function workOn({ workspace, answers }: Keeping, { key, subject, path }: Task): TaskWork {
  const entry = workspace.at(path);
  const exercise = entry?.original?.figure?.model ? entry.original : undefined;
  const isAlone = exercise && workspace.content.kind === "exercise";
  const written = isAlone ? attemptsAt(workspace, exercise)[0] : exercise && entry?.kept;
  return {
    key,
    subject,
    answer: answers.get(key),
    programs: written ? { write: written.text } : {},
  };
}

export const isBegun = ({ answer, programs }: TaskWork): boolean =>
  Object.keys({ ...answer, ...programs }).length > 0;

export type Match = [Task, TaskWork];

/**
 * The work that is begun on each of these tasks. In its own chapter, an exercise that is
 * reworded or renamed is known by one half of its subject.
 */
export function matches(tasks: Task[], works: TaskWork[], isItsChapter: boolean): Match[] {
  return works.filter(isBegun).flatMap((own): Match[] => {
    const halves = own.subject.split(".");
    const sharing = (half: number) =>
      tasks.find(
        ({ subject }) => isItsChapter && halves[half] && subject.split(".")[half] === halves[half],
      );
    const task =
      tasks.find(({ key }) => key === own.key) ??
      tasks.find(({ subject }) => subject === own.subject) ??
      sharing(1) ??
      sharing(0);
    return task ? [[task, own]] : [];
  });
}

/** A program that gives way is set aside. */
export function restore({ workspace, answers }: Keeping, found: Match[]): void {
  for (const [{ key, path }, { answer, programs }] of found) {
    answers.erase(key);
    answers.change(key, answer);
    const text = programs.write;
    if (text !== undefined) workspace.put({ path, text, isData: false });
  }
}

export const toJson = (work: Work, indent = 0): string =>
  JSON.stringify({ format: FORMAT, version: VERSION, ...work }, null, indent);

/** It throws a `Failure` that says why the text is no work. */
export function fromJson(text: string): Work {
  const work = attempt(() => JSON.parse(text) as Work & { format: string; version: number });
  if (work?.format === FORMAT && work.version > VERSION) {
    throw new Failure("refusal", "Ce travail vient d'une version plus récente de la page.");
  }
  if (work?.format !== FORMAT || !attempt(() => work.tasks.every(isSound))) {
    throw new Failure(
      "refusal",
      "Ce fichier ne vient pas de « Rendre mon travail », ou il est abîmé.",
    );
  }
  return work;
}

function isSound({ subject, answer, programs }: TaskWork): boolean {
  const lists = [answer.fields ?? [], answer.lines ?? [], Object.values(programs), [subject]];
  return lists.every((list) => list.every((text) => typeof text === "string"));
}
