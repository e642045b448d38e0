//! The views of `algo trace`.

pub mod calls;
pub mod columns;
pub mod json;
pub mod picture;
pub mod steps;
pub mod table;

/// The bars that show how many calls are in progress. Past a point, a number takes their place.
fn indent(depth: usize) -> String {
    const DEEPEST: usize = 24;
    if depth <= DEEPEST {
        "│ ".repeat(depth)
    } else {
        format!("{}({depth}) ", "│ ".repeat(DEEPEST))
    }
}
