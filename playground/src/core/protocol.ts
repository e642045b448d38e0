// Generated from src/web/protocol.rs by `INSTA_UPDATE=always cargo test --lib protocol`.

type Keys<Union> = Union extends unknown ? keyof Union : never;
type Member<Union, K> = Union extends unknown ? Union[K & keyof Union] : never;

export type RequestKind = Keys<AnyRequest>;
export type Request<K extends RequestKind> = Member<AnyRequest, K>;
export type Answer<K extends RequestKind> = Member<AnyAnswer, K>;

/**
 * What is asked about a run.
 */
export type AboutRun = "steps" | "output" | { "value": string } | { "trace": { vars: Array<string>, at: number | null, } };

export type Acceptance = { label: string,
/**
 * How the file that it writes would change.
 */
pairs: Array<Pair>, written: [string, Bytes] | null, removed: string | null, };

/**
 * A request gets the answer that has its name, or a refusal in French.
 */
export type AnyAnswer = { "colours": Array<Colour> } | { "softBreaks": Array<[number, number]> } | { "indentation": Indentation | null } | { "complete": Completions } | { "check": Checked } | { "mend": Mended | null } | { "open": Opened } | { "isProgram": boolean } | { "run": Outcome } | { "claims": Screen } | { "format": string } | { "export": string } | { "flowcharts": Array<Drawing> } | { "mark": Marked } | { "judge": Judgement } | { "compare": Curves } | { "watch": Needs | null } | { "scene": Scene | null } | { "calls": Calls | null } | { "trace": Trace | null } | { "repl": ReplReply } | { "page": Published } | { "explain": Message } | { "describe": Described } | { "extract": Array<[string, Bytes]> } | { "put": number } | { "remove": number } | { "verify": Report | null } | { "preview": Preview } | { "publish": Published } | { "readForm": Form | null } | { "writeForm": string } | { "tryInput": Tried } | { "tryCall": Tried } | { "assess": Assessment } | { "startMarking": Roster } | { "markNext": Row } | { "results": Results } | { "decide": string } | { "copy": Array<[string, string]> } | { "replay": Program } | { "deliver": Delivered } | { "refusal": string };

export type AnyRequest = { "colours": { text: string, } } | { "softBreaks": { text: string, } } | { "indentation": { text: string, } } | { "complete": { before: string, after: string, } } | { "check": Program } | { "mend": Program } | { "open": { name: string, } } | { "isProgram": { name: string, text: string, } } | { "run": { job: Job, diagnoses: boolean, } } | { "claims": Program } | { "format": Program } | { "export": { program: Program, target: Target, } } | { "flowcharts": Program } | { "mark": { program: Program, model: string, budget: string | null, } } | { "judge": { quiz: Quiz, program: Program, fields: Array<string>, } } | { "compare": CompareRequest } | { "watch": Job } | { "scene": { from: number, motion: Move, views: Array<[string, ViewKind]>, } } | { "calls": { position: number, } } | { "trace": { position: number, } } | { "repl": ReplLine } | { "page": PageRequest } | { "explain": Crash } | { "describe": { path: string, } } | { "extract": null } | { "put": { volume: Volume, path: string, } } | { "remove": { volume: Volume, paths: Array<string>, } } | { "verify": { path: string, } } | { "preview": { path: string, } } | { "publish": Order } | { "readForm": Program } | { "writeForm": Form } | { "tryInput": { program: Program, given: string, } } | { "tryCall": { program: Program, given: string, } } | { "assess": { path: string, } } | { "startMarking": { path: string, } } | { "markNext": { hasCrashed: boolean, } } | { "results": null } | { "decide": { key: string, isRight: boolean, } } | { "copy": { file: string, } } | { "replay": { file: string, case: number, } } | { "deliver": Deliverable };

/**
 * What an exercise comes to.
 */
export type Assessment = { summary: string,
/**
 * The program that a student starts from.
 */
start: string, remarks: Array<string>, };

export type Block = {
/**
 * The page's file that it runs, or an empty text.
 */
path: string, } & ({ "role": "figure",
/**
 * `None` if it reads nothing, or asks as it goes.
 */
input: string | null, suggestions: Array<string>,
/**
 * Whether the run that the page shows has come to its end, and left nothing but text.
 */
isWhole: boolean, } | { "role": "question", key: string, subject: string, quiz: Quiz,
/**
 * The inputs that a try may draw.
 */
inputs: Array<string>, } | { "role": "exercise", key: string, subject: string,
/**
 * What follows the lines of an easier level, to make a program of them.
 */
settings: string, });

/**
 * The bytes of a file, in base 64.
 */
export type Bytes = string;

export type CallFrame = { label: string | null, variables: Array<NamedValue>, };

export type CallRow = { label: string, depth: number, times: number, isOpen: boolean, result: string | null, };

export type Calls = {
/**
 * The calls in the order in which they started, as in the tree. Early ones may be missing.
 */
rows: Array<CallRow>,
/**
 * The row of the call that has just returned, or else of the innermost.
 */
current: number | null, };

export type Case = { kind: CaseKind, given: string, answer: string,
/**
 * The lines that the output must end with, exactly.
 */
lines: Array<string>,
/**
 * Whether the picture must be the solution's.
 */
draws: boolean, isHidden: boolean, points: string,
/**
 * Its directives that have no field, whole.
 */
others: Array<string>, };

/**
 * The directive that opens a case.
 */
export type CaseKind = "input" | "defaultInput" | "check" | "unseen";

export type Change = { from: number, to: number, insert: string, };

/**
 * What is known of a program without running it.
 */
export type Checked = { problems: Array<[[number, number], Message, Array<Offer>]>, spoilers: Array<Lines>, suggestions: Array<string>, hasClaims: boolean, isModel: boolean,
/**
 * Whether its claims could mark a class, so that its code may be a solution.
 */
couldBeModel: boolean,
/**
 * A call to each of its routines, with the names of their parameters.
 */
calls: Array<string>, hasMain: boolean, reads: boolean,
/**
 * The inputs to draw its steps against, unless they have no size.
 */
range: string | null,
/**
 * The paths of the files that it includes, whether they were sent or not.
 */
includes: Array<string>, budget: string, };

export type Colour = [number, number, string];

export type CompareRequest = { programs: Array<Program>, range: string,
/**
 * The names of the functions whose steps count, between commas.
 */
functions: string, };

export type Completion = { word: string,
/**
 * For a built-in, how to call it and what it gives.
 */
signature: string | null, summary: string | null, };

export type Completions = {
/**
 * Where the word starts.
 */
from: number, options: Array<Completion>, };

export type Content = { rules: Rules,
/**
 * The figures in their order, then what they need.
 */
files: Array<PageFile>,
/**
 * What the chapters run. An element names its own by its rank.
 */
blocks: Array<Block>, kind: Kind, hasSolutions: boolean, isForPlatform: boolean, };

export type Correctness = "right" | "wrong" | "unfinished";

/**
 * What has ended an earlier instance of the module, which could not word it.
 */
export type Crash = "stack" | "memory";

export type Cursor = { name: string,
/**
 * It is 0 for a cell or a row, and 1 for a column.
 */
depth: number,
/**
 * `None` if it is beyond the cells.
 */
offset: number | null, };

/**
 * One program on one order of data, each of which has its rank.
 */
export type Curve = { name: string, colour: number, dashes: number, points: Array<[number, number]>, };

export type Curves = { curves: Array<Curve>, findings: Array<[string, Array<string>]>, heading: Array<string>, rows: Array<Array<string>>, };

export type Deliverable = "sheet" | "feedback" | "worksheet";

export type Delivered = { file: Bytes, remarks: Array<string>, };

export type Described = { role: FileRole,
/**
 * `None` if it is not text.
 */
text: string | null, summary: string, };

export type Drawing = { width: number, height: number,
/**
 * The size of its type, which tells how small it may be shown.
 */
font: number,
/**
 * Its text alternative.
 */
title: string, elements: Array<Element>, };

export type Element = { tag: string, attributes: Array<[string, string]>,
/**
 * Its fill and its edge.
 */
paints: [string, string], text: string,
/**
 * The line of the program that it stands for.
 */
line?: number,
/**
 * The answer that a click on it gives, if a `Lire` offers it.
 */
choice?: string,
/**
 * What it shows and where, so that a page can slide it from its place in the last picture.
 */
motion?: [string, [number, number]], };

export type FileRole = "chapter" | "exercise" | "figure" | "snapshot" | "other";

export type Form = { statement: string,
/**
 * The code, with any directive that has no field.
 */
solution: string, cases: Array<Case>,
/**
 * The routines that students must write, if the model names them.
 */
asked: string, forbidden: Array<string>, required: Array<string>, hints: Array<string>, budget: string,
/**
 * The program that a student starts from, if the model gives one.
 */
start: string, };

export type Grade = "ok" | "failed" | "review";

/**
 * Lines in a row that have changed.
 */
export type Hunk = {
/**
 * Where they start in the mended text, from 1.
 */
line: number, removed: Array<string>, added: Array<string>, };

export type Indentation = { columns: number,
/**
 * Whether the line's first word put it there, as `FinSi` or `Sinon` does.
 */
isAligned: boolean, };

/**
 * All that decides a run.
 */
export type Job = { program: Program,
/**
 * The answers to its questions.
 */
typed: Array<string>,
/**
 * The seed to use, unless the rules or the program set one.
 */
seed: number,
/**
 * The step at which the user has stopped the run.
 */
mostSteps?: number, };

/**
 * What a student is told. It never holds the right answer.
 */
export type Judgement = { correctness: Correctness, message: string,
/**
 * For each field of a table, whether it is right, if it was filled in.
 */
cells: Array<boolean | null>,
/**
 * The last step with which a wrong answer still agrees.
 */
step: number | null, };

export type Kind = "workshop" | "figures" | "exercise" | "course";

/**
 * Lines from 1, both included.
 */
export type Lines = [number, number];

export type Marked = { screen: Screen,
/**
 * Whether every case is passed.
 */
isRight: boolean,
/**
 * The share of the points that are won, out of 100.
 */
score: number, };

export type Mended = { text: string, hunks: Array<Hunk>, };

export type Message = { isError: boolean, isNote: boolean, code: string, text: string, notes: Array<string>, help: string | null, place: Place | null, };

/**
 * A move through a run. One that would pass the end stops there.
 */
export type Move = { "by": number } | { "position": number } | { "step": number } | "overCall" | { "line": number } | "end";

export type NamedValue = { name: string, passing: Passing | null, value: Shape,
/**
 * The parts that were just changed, and those that were just read.
 */
written: Array<Array<number>>, read: Array<Array<number>>,
/**
 * The item or the key that was just taken from it.
 */
gone: string | null,
/**
 * The variables that index it.
 */
cursors: Array<Cursor>,
/**
 * Where it lies in `value`, if that is the whole tree or list of a caller, and its name there.
 */
within: [Array<number>, string] | null, };

/**
 * What a run needs room for.
 */
export type Needs = { hasRoutines: boolean,
/**
 * Whether it soon holds a long container, or one inside another.
 */
hasWideValues: boolean,
/**
 * Whether it draws, or has cells or files to picture.
 */
hasPictures: boolean,
/**
 * The views that its directives ask for.
 */
views: Array<[string, ViewKind]>, };

/**
 * How far a run has got.
 */
export type News = { steps: number, screen: Screen, };

/**
 * A mend, as an editor offers it.
 */
export type Offer = { title: string, isSure: boolean, changes: Array<Change>, };

export type OpenPoint = { key: string, text: string,
/**
 * The ranks of the rows that raise it.
 */
rows: Array<number>, };

export type Opened = {
/**
 * `None` if the file is refused.
 */
text: string | null, isData: boolean, messages: Array<Message>, };

export type Order = { template: string,
/**
 * `None` for the whole course, which is called `name`.
 */
path: string | null, name: string, isForPlatform: boolean, };

export type Outcome = { status: Status,
/**
 * Whether it got past the checks.
 */
hasRun: boolean, steps: number, calls: number, screen: Screen,
/**
 * Its views and its drawing, as it ends or waits.
 */
pictures: Array<Picture>,
/**
 * The warnings, then what ended it.
 */
messages: Array<Message>,
/**
 * What it waits for.
 */
question: Question | null,
/**
 * The values that it was given and has not read.
 */
unread: number,
/**
 * The budget to offer, in figures.
 */
advised: string | null,
/**
 * Whether its seed matters.
 */
draws: boolean,
/**
 * The files that it leaves, by their paths from its folder, and what to say if they are kept.
 */
saved: Array<[string, string]>, remarks: Array<string>, };

export type PageFigure = { summary: string,
/**
 * The input that it opens on.
 */
input: string, isGame: boolean,
/**
 * What its first case must draw.
 */
target: Screen | null,
/**
 * The inputs to suggest besides its own cases.
 */
inputs: Array<Array<string>>,
/**
 * What marks an exercise. It stays a text, as its numbers may be too large for JavaScript.
 */
model: string | null,
/**
 * The comment that an exercise starts with, if it has one.
 */
statement: string, hints: Array<string>,
/**
 * The options of a file that is only there for a chapter.
 */
chapterRules: Rules | null, };

export type PageFile = { path: string, text: string, isData: boolean,
/**
 * What a browser knows it by, to find the user's version of it in a later page.
 */
marks: Array<string>, figure: PageFigure | null, };

export type PageRequest = { template: string,
/**
 * The name that the page gives its program.
 */
name: string, program: Program,
/**
 * Whether to make an exercise of it, even if it is not marked as a model.
 */
isExercise: boolean, };

export type Pair = {
/**
 * A line that one side lacks is `None`. Both are, where some lines are left out.
 */
before: string | null, after: string | null, isChanged: boolean, };

export type Passing = "copy" | "var" | "global";

export type Phrase = { "prose": string } | { "code": string };

export type Picture = {
/**
 * The variable that it shows, or what else it is.
 */
name: string, drawing: Drawing, };

export type Piece = { tone: Tone, text: string, } | Message | Picture;

export type Place = { source: string,
/**
 * The line of the place or, in an included file, of the directive.
 */
line: number,
/**
 * The real line of a place in an included file, in words.
 */
included: string | null,
/**
 * The line before the place, the place, and the rest.
 */
parts: [string, string, string], };

export type Preview = {
/**
 * `None` while a marker is half written.
 */
html: string | null,
/**
 * What keeps it from being published, each with its line if it names one.
 */
errors: Array<[number | null, string]>, };

export type Program = {
/**
 * The program's path among the files.
 */
name: string, text: string, files: { [key in string]: string }, rules: Rules,
/**
 * What the input field holds.
 */
input: string,
/**
 * The inputs that the page suggests besides the cases.
 */
inputs: Array<Array<string>>, };

export type Published = {
/**
 * The page, or its package.
 */
file: Bytes,
/**
 * `1 chapitre et 2 questions`.
 */
tally: string,
/**
 * Whether it can also be a SCORM package.
 */
hasScore: boolean,
/**
 * What the page holds, and what it leaves out.
 */
remarks: Array<string>, };

export type Question = { name: string,
/**
 * The answer to suggest, from the file's `//@ entrée`.
 */
offered: string,
/**
 * The answers to offer as buttons, each with its colour if they all name one.
 */
choices: Array<[string, [string, string] | null]>,
/**
 * How many of them make the answer.
 */
times: number, };

export type Quiz = { "run": AboutRun } | { "choice": Array<number> };

export type ReplLine = {
/**
 * `None` gives up the open block, as Ctrl-C does.
 */
text: string | null,
/**
 * The answers to its questions.
 */
typed: Array<string>,
/**
 * Only the budget may change during a session.
 */
rules: Rules,
/**
 * The path of the file in the editor.
 */
open: string,
/**
 * The files that have changed since the last line. `None` stands for one that is gone.
 */
changes: { [key in string]: string | null }, seed: number, };

export type ReplReply = { screen: Screen, question: Question | null, prompt: string, isInBlock: boolean, remembered: Array<string>,
/**
 * The path and the text of each program to keep.
 */
saved: Array<[string, string]>, hasQuit: boolean, };

export type Report = { path: string, label: string, passes: boolean,
/**
 * Whether it only lacks its first snapshot, or the first results of its markers.
 */
isNew: boolean,
/**
 * Whether it needs a case, to be given its input.
 */
lacksInput: boolean,
/**
 * A paragraph for each thing to know.
 */
details: Array<string>, offer: Acceptance | null, };

export type Results = { rows: Array<Row>,
/**
 * Each heading, with its points.
 */
questions: Array<[string, Array<OpenPoint>]>, summary: string, failures: Array<string>, };

export type Roster = { cases: Array<string>,
/**
 * One for each file to mark.
 */
students: Array<string>, remarks: Array<string>,
/**
 * The file of the course that keeps the teacher's decisions.
 */
decisionsPath: string, };

export type Row = { student: string, file: string,
/**
 * The grade of each case, and what is wrong there. There is none without a program.
 */
cases: Array<[Grade, string]>,
/**
 * Its mark out of 20, or what stands for one.
 */
mark: string, notes: Array<string>, };

/**
 * The options under which a page's programs run. Its numbers may be too large for JavaScript.
 */
export type Rules = { budget: string | null, seed: string | null, fromZero: boolean, strict: boolean, };

export type Scene = { position: number, step: number, isLast: boolean,
/**
 * The line just run or, before the first step, the first to run. In an included file, it is
 * the line of the call which led there.
 */
line: number | null,
/**
 * The lines of the calls that are waited for.
 */
waiting: Array<number>, sentence: Array<Phrase>,
/**
 * The innermost call comes first, so that it stays in place, and the main program last.
 */
frames: Array<CallFrame>,
/**
 * The calls in progress that are not in `frames`.
 */
hiddenCalls: number, constants: Array<NamedValue>, pictures: Array<Picture>,
/**
 * The variables that they stand for.
 */
pictured: Array<string>,
/**
 * Why some variables are not in their views.
 */
misfits: Array<string>,
/**
 * The calls so far, and how many of them were repeats.
 */
calls: number, repeats: number,
/**
 * Whether there were too many different calls for every repeat to be known.
 */
mayMissRepeats: boolean, screen: Screen,
/**
 * A watched run takes more of a browser's stack, and may end on it where a plain one did not.
 */
overflow: Message | null, };

export type Screen = { pieces: Array<Piece>,
/**
 * Whether its start has been dropped.
 */
isCut: boolean, };

export type Shape = null | string | {
/**
 * The first index, in figures, as JavaScript would round a large number.
 */
low: string, length: number, cells: Array<Shape>, } | Array<[string, Shape]> | { fields: Array<[string, Shape]>, links: Array<number>, } | { length: number, entries: Array<[string, Shape]>, };

/**
 * The three ways in which a run can end.
 */
export type Status = "ok" | "error" | "budget";

export type Target = "python" | "latex" | "svg";

export type Tone = "output" | "fresh" | "prompt" | "typed" | "remark" | "good" | "bad";

export type Trace = { heading: Array<string>, rows: Array<Array<string>>,
/**
 * Whether earlier rows are missing.
 */
isCut: boolean, };

export type Tried = { output: string, picture: Picture | null, steps: number, case: Case, };

/**
 * A way to draw a variable, with its name in a directive.
 */
export type ViewKind = "plain" | "bars" | "towers" | "graph" | "grid";

export type Volume = "course" | "handed";
