//! Every limit of the language. They are the same in debug and release builds.

const MIB: usize = 1 << 20;

/// Steps that a run may take unless it asks for more.
pub const DEFAULT_BUDGET: u64 = 500;
pub const SOURCE_BYTES: usize = 8 * MIB;
/// A data file, or one line of input.
pub const DATA_BYTES: usize = 64 * MIB;
/// The data files of a run are kept as arrays up to this size in all, and as mere text beyond.
pub const DATA_KEPT_AS_ARRAYS: usize = 8 * MIB;
/// Blocks, brackets, and values inside values when they are printed or compared.
pub const NESTING: usize = 200;
/// Terms and operators in one expression.
pub const TERMS: usize = 10_000;
/// Calls in progress.
pub const CALLS: usize = 20_000;
/// Cells of an array, characters of a text, cells visited by one print or comparison.
pub const CELLS: usize = 50_000_000;
/// Decimal digits of an integer.
pub const DIGITS: usize = 1_000_000;
/// A run's values, with the output that it holds in memory.
pub const MEMORY_BYTES: usize = 1024 * MIB;
/// Errors reported for one source.
pub const ERRORS: usize = 10;
/// Warnings reported for one source, and for one run.
pub const WARNINGS: usize = 20;
/// The bulk work after which a command that runs many programs gives up on one: some seconds' worth.
pub const IMPATIENT_WORK: u64 = 3_000_000_000;
pub const SNAPSHOT_BYTES: usize = 256 * MIB;
