// What every screen of the teacher's side may use.
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Workshop } from "../app/workshop";
import type { Advisor } from "../core/advisor";
import type { Code } from "../core/code";
import { Runner } from "../core/runner";
import { Checking } from "./state/checking";
import { CourseFolder } from "./state/folder";
import { Marking } from "./state/marking";
import { Mirror } from "./state/mirror";

export interface Basics {
  code: Code;
  advisor: Advisor;
  workshop: Workshop;
  /** The page, to be filled with the teacher's work. */
  template: string;
}

export interface Services extends Basics {
  folder: CourseFolder;
  core: Mirror;
  checking: Checking;
  marking: Marking;
}

export async function startServices(basics: Basics): Promise<Services> {
  const folder = await CourseFolder.open(basics.advisor);
  const core = new Mirror(new Runner(basics.code), () => ({ course: folder.contents() }));
  // A class has a Worker of its own, so that the teacher can write while it is marked.
  const marking = new Marking(new Runner(basics.code), folder);
  return { ...basics, folder, core, marking, checking: new Checking(core, folder) };
}

export const ServicesContext = createContext<Services | null>(null);

export const useServices = (): Services => useContext(ServicesContext) as Services;
