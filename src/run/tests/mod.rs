//! Tests that need more than the command shows.

mod costs;
