// What the menus and the banner may ask of the application.
import type { Advisor } from "../core/advisor";
import type { Program } from "../core/protocol";
import type { Runner } from "../core/runner";
import type { Entry, Workspace } from "../work/workspace";

export interface Host {
  workspace: Workspace;
  advisor: Advisor;
  runner: Runner;
  /** The file that is open. */
  current: () => Entry;
  open: (entry: Entry) => void;
  /** Opens an empty program. */
  create: () => void;
  /** Takes note that other files have changed, which the open one may read. */
  onFiles: () => void;
  /** The open file, with the input and the budget of the fields. */
  program: () => Program;
  link: () => string;
  /** Changes the editor's text as typing does, so that it can be undone. */
  retype: (text: string) => void;
}
