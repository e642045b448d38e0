//! Checks figures against their claims and their snapshots.

mod changes;
mod claims;
mod describe;
mod locate;
pub mod rewrite;
mod runs;
mod verdict;

pub use changes::{Change, diff};
pub use claims::BrokenClaim;
pub use describe::{describe, summarize};
pub use runs::Runs;
pub use verdict::{Finding, Kind, NEEDS_INPUT, Recording, Verdict};
