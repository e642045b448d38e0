//! Every limit, the same in debug and release builds. The manual quotes those that a user can meet.
//!
//! A number that only lays text out, or tunes a fast path, stays beside its code.

const MIB: usize = 1 << 20;

// Sources

pub const SOURCE_BYTES: usize = 8 * MIB;
/// The files that a program includes. In all, they may be as large as one source.
pub const INCLUDED_FILES: usize = 100;
/// Blocks, brackets, and arrays or dictionaries inside others when they are printed or compared.
pub const NESTING: usize = 200;
/// Terms and operators in one expression.
pub const TERMS: usize = 10_000;
/// Terms in a type that several names share, counted once for each name.
pub const SHARED_TYPE_TERMS: usize = 100 * TERMS;
/// The primes of a name, as in `x''`.
pub const PRIMES: usize = 3;
/// The synonyms of a program, and the length of one.
pub const SYNONYMS: usize = 1_000;
pub const SYNONYM_BYTES: usize = 100;
/// Clauses searched for a closer, where it decides how a line is read.
pub const CLOSER_LOOKAHEAD: usize = 2_000;
/// Clauses searched for a broken line that may have opened the block of a stray closer.
pub const OPENER_LOOKBEHIND: usize = 500;
/// Tokens searched for the name after `//`, to tell whether it was meant as a division.
pub const DIVISOR_LOOKBEHIND: usize = 300;
/// Tokens before a `{`, and bytes after its `}`, that tell a dictionary from a comment.
pub const BRACE_LOOKAROUND: usize = 200;
/// Selectors in the path of a place that the optimiser follows.
pub const SIMPLE_PLACE_SELECTORS: usize = 8;
/// The depth of an expression that it gives a shortcut. Each level may try again the ones below.
pub const SHORTCUT_DEPTH: usize = 16;
/// The `var` arguments of a call that it compares with each other.
pub const MOVED_VAR_ARGUMENTS: usize = 64;
/// Statements of one body that are looked at, to tell whether the changes to copies are ever read.
pub const LINT_LOOKAHEAD: usize = 20_000;
/// Errors reported for one source.
pub const ERRORS: usize = 10;
/// Warnings reported for one source, and for one run.
pub const WARNINGS: usize = 20;

// Runs

/// Steps that a run may take unless it asks for more.
pub const DEFAULT_BUDGET: u64 = 500;
/// Calls in progress.
pub const CALLS: usize = 20_000;
/// The native stacks to try for them, as the address space may be capped. Unused pages are free.
pub const STACK_BYTES: [usize; 4] = [256 * MIB, 128 * MIB, 64 * MIB, 16 * MIB];
/// What is assumed of a stack that was not made for them.
pub const FOREIGN_STACK_BYTES: usize = MIB / 2;
/// The stack that `playground/rebuild` gives to the WebAssembly build.
#[cfg(target_family = "wasm")]
pub const WASM_STACK_BYTES: usize = 32 * MIB;
/// Calls after which a browser is asked for more of its own stack.
pub const CALLS_PER_STRETCH: usize = 64;
/// Cells of an array, characters of a text, cells visited by one print or comparison.
pub const CELLS: usize = 50_000_000;
/// How far from zero an array may start.
pub const FIRST_INDEX: i64 = 1 << 60;
/// Decimal digits of an integer.
pub const DIGITS: usize = 1_000_000;
/// Decimals that can be asked for: more than any real has.
pub const DECIMALS: i64 = 400;
/// A longer text is not checked for spelling the number that it is compared with.
pub const SPELT_NUMBER: usize = 400;
/// The segments and the points that a run may draw, the erased ones included.
pub const STROKES: usize = 100_000;
/// How far from the origin it may draw, so that no length overflows.
pub const COORDINATE: f64 = 1e100;
/// A run's values, with the output that it holds in memory.
pub const MEMORY_BYTES: usize = 1024 * MIB;
/// A data file, or one line of input.
pub const DATA_BYTES: usize = 64 * MIB;
/// The files that a run may write.
pub const WRITTEN_FILES: usize = 100;
/// What a page keeps of them in all. The browser's room is shared with the user's programs.
pub const PAGE_SAVED_BYTES: usize = MIB / 2;
/// The data files of a run are kept as arrays up to this size in all, and as mere text beyond.
pub const DATA_KEPT_AS_ARRAYS: usize = 8 * MIB;
/// Bulk work after which a command that has other runs waiting gives up on one: some seconds'.
pub const IMPATIENT_WORK: u64 = 3_000_000_000;

// The budget's diagnosis, which must stay quick

/// A larger budget is not replayed whole.
pub const REPLAY_BUDGET: u64 = 3_000_000;
/// How far past the budget a replay goes.
pub const REPLAY_FURTHER_STEPS: u64 = 1_000_000;
/// The bulk work of one replay.
pub const REPLAY_WORK: u64 = 60_000_000;
pub const REPLAY_DIGESTED_CELLS: usize = 10_000_000;
pub const REPLAY_DISTINCT_CALLS: usize = 50_000;
/// Turns of a loop in which a cycle is looked for.
pub const REPLAY_CYCLE_TURNS: u64 = 1 << 17;
/// Stores of a loop that are searched for what decides its condition.
pub const REPLAY_LOOP_STORES: usize = 2_000;

// Traces, whose memory must not grow with the run

/// Calls that are remembered to mark repeats.
pub const TRACE_DISTINCT_CALLS: usize = 20_000;
/// Cells that are read in all to tell calls apart.
pub const TRACE_DIGESTED_CELLS: usize = 50_000_000;
/// Steps that the expression of a column may take, each time.
pub const FORMULA_STEPS: u64 = 100_000;
/// Characters of one input or output.
pub const TRACE_TEXT: usize = 10_000;
/// Calls that wait for their result before they are drawn. Past that, it gets a line of its own.
pub const TRACE_WAITING_CALLS: usize = 5_000;
/// Calls in a picture of the tree. They must all be able to wait.
pub const DRAWN_CALLS: u64 = 1_000;

// Commands

/// What `budget : illimité` allows in a test or a page. Snapshots can depend on it.
pub const TEST_UNLIMITED_BUDGET: u64 = 20_000_000;
/// The most that a budget written in figures allows there.
pub const TEST_WRITTEN_BUDGET: u64 = 500_000_000;
/// Lines of output searched for the one nearest to a broken claim.
pub const CLAIM_LOOKBEHIND: usize = 2_000;
/// The end of an output that is searched for a `réponse`.
pub const ANSWER_BYTES: usize = 20_000;
/// Cases from which a program's way of answering is learnt.
pub const ANSWER_CASES: usize = 100;
/// What a submission is counted for each byte in which an answer is looked for.
pub const ANSWER_EFFORT_PER_BYTE: u64 = 100;
/// The texts of a program that are looked for in its output, to tell which digits it computed.
pub const ANSWER_TEXTS: usize = 200;
/// A value that is written into a `vérifie`, in the place of the call that gives it.
pub const SPELT_VALUE_BYTES: usize = 100_000;
/// The uses of what an `exige` names that are watched, to see whether a run comes to one.
pub const REQUIRED_PLACES: usize = 50;
/// The other seeds that a model is tried with, to see whether a result depends on `Hasard`.
pub const OTHER_SEEDS: u64 = 20;
/// The steps and the bulk work of all the cases of one submission: a few seconds'.
pub const SUBMISSION_EFFORT: u64 = 300_000_000;
/// What a `vérifie` is counted for each byte of the submission that it resolves.
pub const SUBMISSION_EFFORT_PER_BYTE: u64 = 20;
/// How many times its model's steps a submission may take, where the model sets no higher bound.
pub const SUBMISSION_SLACK: u64 = 10;
/// Stops on the budget that are diagnosed for one submission.
pub const SUBMISSION_DIAGNOSES: usize = 3;
/// A class's archive, and the texts in it once unpacked.
pub const ARCHIVE_BYTES: usize = 512 * MIB;
pub const ARCHIVE_FILES: usize = 20_000;
/// All that is unpacked of it, kept or not.
pub const INFLATED_BYTES: u64 = 8 * ARCHIVE_BYTES as u64;
/// An archive inside it.
pub const INNER_ARCHIVE_BYTES: usize = 64 * MIB;
pub const INNER_ARCHIVE_FILES: usize = 2_000;
/// The archives that may hold one another inside it.
pub const ARCHIVE_DEPTH: usize = 2;
/// The names of a path in an archive.
pub const ARCHIVE_FOLDERS: usize = 100;
/// A course that a browser opens from an archive, once extracted.
pub const COURSE_BYTES: usize = 256 * MIB;
/// What one marker may put in a handout.
pub const PASSAGE_BYTES: usize = MIB;
pub const SNAPSHOT_BYTES: usize = 256 * MIB;
/// Files tested at once. Each may use [`MEMORY_BYTES`].
pub const WORKERS: usize = 3;
/// Inputs of a `--range`.
pub const RANGE_INPUTS: usize = 10_000;
/// The budget of each compared run, unless an option sets one: a file's own is for its figure.
pub const COMPARE_BUDGET: u64 = 10_000_000;
/// Runs in a row that use it all up, after which a program's next runs get the smaller one.
pub const COMPARE_EXHAUSTIONS: usize = 3;
pub const COMPARE_SMALL_BUDGET: u64 = 100_000;
/// The largest array that is made up for a size.
pub const COMPARE_CELLS: usize = 100_000;
/// Lines of output kept to show where two programs part.
pub const COMPARE_QUOTABLE_LINES: usize = 200;
pub const HISTORY_ENTRIES: usize = 5_000;
/// A longer entry is not parsed again at each key or each line, which would be quadratic.
pub const REPL_REPARSED_BYTES: usize = 20_000;

// Pages, whose memory must not grow with the run either

/// Inputs suggested under the field.
pub const PAGE_INPUTS: usize = 100;
/// Characters of output shown without JavaScript.
pub const PAGE_PLAIN_OUTPUT: usize = 8_000;
/// One image of a chapter.
pub const IMAGE_BYTES: usize = 16 * MIB;
/// The end of the output that is shown.
pub const SCREEN_BYTES: usize = 100_000;
/// Lines read and texts written that are shown from before a scene's excerpt.
pub const SCENE_TEXTS: usize = 1_000;
/// Moments recorded at once, so that most moves need no replay.
pub const SCENE_MOMENTS: u64 = 128;
/// Cells that are drawn of one variable.
pub const SCENE_CELLS: usize = 2_600;
/// The nodes of a graph that is drawn, as its layout takes a time in their square.
pub const GRAPH_NODES: usize = 300;
/// A longer run is not played again just to show its views as it ends.
pub const PICTURED_STEPS: u64 = 500_000;
/// The side of the grid in which two drawings are compared, in cells.
pub const PICTURE_CELLS: usize = 1_000;
/// The cells that the strokes of a submission may cross there, unless its model's need more.
pub const PICTURE_INK: u64 = 10_000_000;
/// Links followed to draw a list or a tree.
pub const SCENE_LINKS: usize = 40;
/// Comparisons and reads noted for one step.
pub const SCENE_NOTES: usize = 64;
/// The calls and the trace table go back at least this many moments, and twice as many at most.
pub const HISTORY_MOMENTS: u64 = 3_000;
pub const HISTORY_ROWS: usize = 500;
/// Steps searched for a table, which needs a wide pane.
pub const SURVEYED_STEPS: u64 = 100_000;

// A chapter's questions, whose answers are typed by hand

/// Characters of a value, or of one cell of a trace table.
pub const QUIZ_VALUE: usize = 80;
/// Lines of output, or rows of a trace table.
pub const QUIZ_LINES: usize = 40;
/// The inputs that a trace table is drawn from, as the page holds a blank table for each.
pub const QUIZ_TABLES: usize = 20;
/// Steps that are searched for the one where an answer goes wrong.
pub const QUIZ_SEARCHED_STEPS: u64 = 100_000;
/// The gaps that an exercise's solution is given.
pub const GAPS: usize = 4;

/// The rulers of a snapshot of format 2, which otherwise keeps what format 1 does.
pub mod format_2 {
    /// The marks on one.
    pub const TICKS: usize = 512;
    /// The long values and lines of one case that get one.
    pub const RULERS: usize = 64;
}

/// What a snapshot of format 1 writes out; the rest is digested. None of these may ever change.
pub mod format_1 {
    pub const STEPS: u64 = 500;
    /// Lines of output.
    pub const LINES: usize = 1_000;
    pub const LINE_CHARACTERS: usize = 400;
    pub const VALUE_BYTES: usize = 80;
    pub const INTEGER_BITS: usize = 256;
    /// Calls in progress that are marked before a step.
    pub const INDENT: usize = 20;
    /// Cells that the digests of one case may read. Past that, large values count by their length.
    pub const DIGESTED_CELLS: usize = 100_000_000;
    /// Cells that the digest of one value may read once [`DIGESTED_CELLS`] is spent.
    pub const FREE_CELLS: usize = 64;
    /// Deeper values count by their length alone.
    pub const DIGESTED_DEPTH: usize = 200;
}

/// The tokens of the longest line that is repaired.
pub const REPAIRED_TOKENS: usize = 150;
/// The repairs that one line may need.
pub const REPAIRS: usize = 12;
/// The tokens that are looked at in search of them.
pub const REPAIR_WORK: usize = 200_000;
/// The routines that one mend may give a parameter to.
pub const SHARING_ROUTINES: usize = 100;
/// The times that a text is read again while it is mended.
pub const MEND_ROUNDS: usize = 300;
/// The bytes that those readings may add up to.
pub const MEND_BYTES: usize = 16 << 20;
/// The allocated cells that a scene draws, and the latest cells among which it looks for them.
pub const SCENE_ALLOCATED_CELLS: usize = 40;
pub const SCENE_SCANNED_CELLS: usize = 2_000;
/// The files that it draws.
pub const SCENE_FILES: usize = 4;
