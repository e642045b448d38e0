//! What each row of [`Command`] does.

use super::{Halting, Machine, StepKind};
use crate::base::source::Span;
use crate::compile::ir::Expr;
use crate::syntax::command::Command;

impl<'r, const WATCHED: bool> Machine<'r, WATCHED> {
    /// A command takes one step. The parser has checked how many values it has.
    #[inline(never)]
    pub(super) fn command(
        &mut self,
        command: Command,
        values: &'r [Expr],
        span: Span,
    ) -> Halting<()> {
        self.step(StepKind::Command(command), &span)?;
        match command {
            Command::Assert => self.assert(&values[0]),
        }
    }
}
