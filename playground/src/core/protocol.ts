// What can be asked of the core, and its answers. `src/web/mod.rs` is the other side.

/** Numbers that may be too large for JavaScript travel in figures. */
export interface Rules {
  budget?: string | null;
  seed?: string | null;
  fromZero?: boolean;
  strict?: boolean;
}

/** The text of each file, by its path. */
export type Files = Record<string, string>;

export interface Program {
  /** Its path among the files. */
  name: string;
  text: string;
  files?: Files;
  rules?: Rules;
  /** What the field holds. */
  input?: string;
  /** Those to suggest besides the cases. */
  inputs?: string[][];
}

/** All that decides a run. */
export interface Job {
  program: Program;
  typed: string[];
  seed: number;
  mostSteps?: number;
}

export interface Message {
  isError: boolean;
  code: string;
  text: string;
  notes: string[];
  help: string | null;
  place: {
    source: string;
    /** For a place in an included file, that of the directive; `included` is then its real line. */
    line: number;
    included: string | null;
    parts: [string, string, string];
  } | null;
}

export type Tone = "output" | "fresh" | "prompt" | "typed" | "remark" | "good" | "bad";
export type Piece = { tone: Tone; text: string } | Message;

export interface Screen {
  pieces: Piece[];
  isCut: boolean;
}

export interface Question {
  name: string;
  offered: string;
}

export interface News {
  steps: number;
  screen: Screen;
}

export interface Outcome extends News {
  status: "ok" | "error" | "budget";
  hasRun: boolean;
  calls: number;
  messages: Message[];
  question: Question | null;
  unread: number;
  advised: string | null;
  draws: boolean;
}

/** With the changes that mend it, if they are certain. */
export type Problem = [
  range: [from: number, to: number],
  message: Message,
  fix: { from: number; to: number; insert: string }[],
];

export interface Checked {
  problems: Problem[];
  spoilers: [first: number, last: number][];
  suggestions: string[];
  hasClaims: boolean;
  isModel: boolean;
  reads: boolean;
  /** The paths of the files that it includes, whether they were sent or not. */
  includes: string[];
  budget: string;
}

/** Only the first cells of a long array are known. */
export interface ArrayValue {
  low: string;
  length: number;
  cells: Value[];
}
export type Fields = [name: string, value: Value][];
/** A record of a list or of a tree. `links` are the ranks of the fields that lead to others. */
export interface NodeValue {
  fields: Fields;
  links: number[];
}
export interface DictionaryValue {
  length: number;
  entries: Fields;
}
export type Value = null | string | ArrayValue | Fields | NodeValue | DictionaryValue;

/** The offsets of some parts of a value. An empty path is the whole of it. */
export type Paths = number[][];

export interface Named {
  name: string;
  passing: "copy" | "var" | null;
  value: Value;
  written: Paths;
  read: Paths;
}

export interface Scene {
  position: number;
  step: number;
  isLast: boolean;
  line: number | null;
  waiting: number[];
  sentence: ({ prose: string } | { code: string })[];
  /** The innermost first. */
  frames: { label: string | null; variables: Named[] }[];
  hiddenCalls: number;
  constants: Named[];
  screen: Screen;
  overflow: Message | null;
}

export type Move =
  { by: number } | { position: number } | { step: number } | { line: number } | "overCall" | "end";

export interface Call {
  label: string;
  depth: number;
  times: number;
  isOpen: boolean;
  result: string | null;
}

export interface Calls {
  rows: Call[];
  current: number | null;
  total: number;
  repeats: number;
  mayMissRepeats: boolean;
}

export interface Trace {
  heading: string[];
  rows: string[][];
  isCut: boolean;
}

export interface ReplLine {
  /** `null` gives up the open block. */
  text: string | null;
  typed: string[];
  rules: Rules;
  /** The path of the file in the editor. */
  open: string;
  /** The files that have changed since the last line. `null` stands for one that is gone. */
  changes: Record<string, string | null>;
  seed: number;
}

export interface Said {
  screen: Screen;
  question: Question | null;
  prompt: string;
  isInBlock: boolean;
  remembered: string[];
  saved: [path: string, text: string][];
  hasQuit: boolean;
}

export interface Completions {
  from: number;
  options: { word: string; signature: string | null; summary: string | null }[];
}

export type Point = [input: number, steps: number];

export interface Comparison {
  curves: [name: string, points: Point[]][];
  findings: [heading: string, lines: string[]][];
  heading: string[];
  rows: string[][];
}

export type Export = "python" | "latex" | "svg";

/** SVG elements, some of which stand for a line of the program. */
export interface Drawing {
  width: number;
  height: number;
  title: string;
  elements: { tag: string; attributes: [string, string][]; text: string; line: number | null }[];
}

interface Exchanges {
  colours: [{ text: string }, [from: number, to: number, kind: string][]];
  indentation: [{ text: string }, { columns: number; isAligned: boolean } | null];
  complete: [{ before: string; after: string }, Completions];
  check: [Program, Checked];
  /** `bytes` has one character for each byte. */
  open: [
    { name: string; bytes: string },
    { text: string | null; isData: boolean; messages: Message[] },
  ];
  isProgram: [{ name: string; text: string }, boolean];
  run: [{ job: Job; diagnoses: boolean }, Outcome];
  claims: [Program, Screen];
  format: [Program, string];
  export: [{ program: Program; target: Export }, string];
  flowcharts: [Program, Drawing[]];
  mark: [{ program: Program; model: string; budget: string | null }, Screen];
  compare: [{ programs: Program[]; range: string; functions: string }, Comparison];
  watch: [Job, { hasRoutines: boolean; hasWideValues: boolean } | null];
  scene: [{ from: number; motion: Move }, Scene | null];
  calls: [{ position: number }, Calls | null];
  trace: [{ position: number }, Trace | null];
  repl: [ReplLine, Said];
  page: [
    { template: string; name: string | null; programs: Program[]; rules: Rules },
    { html: string; remarks: string[] },
  ];
  explain: ["stack" | "memory", Message];
}

export type Kind = keyof Exchanges;
export type Request<K extends Kind> = Exchanges[K][0];
export type Answer<K extends Kind> = Exchanges[K][1];

/** What a page holds besides the application. */
export interface Content {
  kind: "workshop" | "figures" | "exercise";
  rules: Rules;
  /** The figures in their order, then what they need. */
  files: PageFile[];
}

export interface PageFile {
  path: string;
  text: string;
  isData: boolean;
  /** Fingerprints of its text and, for an exercise, of its cases and of its routines' names. */
  marks: string[];
  figure: Figure | null;
}

export interface Figure {
  summary: string;
  input: string;
  /** Whether the user plays it, so that `input` only serves to show a run. */
  isGame: boolean;
  inputs: string[][];
  /** What marks an exercise. Only the core reads it. */
  model: string | null;
  /** The comment that an exercise starts with, or an empty text. */
  statement: string;
}
