//! From text to a program that can run: directives, syntax, names, warnings, the optimiser.

mod algobox;
pub mod conf;
pub mod directives;
mod inclusion;
pub mod ir;
mod lint;
mod optimise;
pub mod query;
mod resolve;
pub mod session;
pub mod syntax;
