//! From text to a program that can run: directives, syntax, names, then the optimiser.

pub mod directives;
pub mod ir;
mod optimise;
mod resolve;
pub mod session;
pub mod syntax;
