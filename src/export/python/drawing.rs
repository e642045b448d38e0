//! Drawing, with Python's `turtle`.

use super::Translator;
use super::code::Code;
use crate::base::diagnostic::Untranslatable;
use crate::base::source::Span;
use crate::compile::ir::{Expr, StmtKind};
use crate::value::builtins::Builtin;

impl<'p> Translator<'p> {
    pub(super) fn draw(&mut self, builtin: Builtin, values: &'p [Expr], span: Span) {
        let mut codes = self.operands(values);
        let function = match builtin {
            Builtin::Forward => "turtle.forward",
            Builtin::Backward => "turtle.backward",
            Builtin::TurnLeft => "turtle.left",
            Builtin::TurnRight => "turtle.right",
            Builtin::PenUp => "turtle.penup",
            Builtin::PenDown => "turtle.pendown",
            Builtin::EraseDrawing => "turtle.clear",
            Builtin::PlotPoint => "tracer_point",
            Builtin::PlotSegment => "tracer_segment",
            Builtin::SetColour => {
                codes = vec![self.helper("en_anglais", codes)];
                "turtle.pencolor"
            }
            _ => return drop(self.refuse(Untranslatable::Form(builtin.signature()), span)),
        };
        let call = self.helper(function, codes);
        self.page.line(call.to_string());
    }

    /// The lines that come before the main program, if it draws.
    pub(super) fn start_drawing(&mut self) {
        if self.plots() {
            // Entering this mode erases the drawing, so it cannot wait for the final scale.
            let line = self.helper("turtle.mode", [Code::atom("\"world\"")]);
            self.page.line(line.to_string());
        }
    }

    /// Keeps the window open.
    pub(super) fn end_drawing(&mut self) {
        let last =
            [self.plots().then_some("cadrer"), self.program.draws().then_some("turtle.done")];
        for function in last.into_iter().flatten() {
            let line = self.helper(function, []);
            self.page.line(line.to_string());
        }
    }

    fn plots(&self) -> bool {
        self.program.has(|kind| {
            matches!(kind, StmtKind::Draw(Builtin::PlotPoint | Builtin::PlotSegment, _))
        })
    }
}
