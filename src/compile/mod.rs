//! From a tree to a program that can run: included files, names, warnings, the optimiser.

mod inclusion;
pub mod ir;
mod lint;
mod optimise;
pub mod query;
mod resolve;
pub mod session;
pub mod symbols;
