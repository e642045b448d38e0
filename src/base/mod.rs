//! What every layer needs: sources and spans, diagnostics, French, and the limits.

pub mod diagnostic;
pub mod files;
pub mod french;
pub mod limits;
pub mod range;
pub mod saved;
pub mod source;
pub mod stack;
pub mod table;
