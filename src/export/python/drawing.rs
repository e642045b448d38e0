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
            Builtin::SetWindow => "choisir_repere",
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
        if self.calls(&[Builtin::PlotPoint, Builtin::PlotSegment, Builtin::SetWindow]) {
            // Entering this mode erases the drawing, so it cannot wait for the final scale.
            let line = self.helper("turtle.mode", [Code::atom("\"world\"")]);
            self.page.line(line.to_string());
        }
    }

    /// Keeps the window open.
    pub(super) fn end_drawing(&mut self) {
        let plots = self.calls(&[Builtin::PlotPoint, Builtin::PlotSegment]);
        let framing = (plots && !self.calls(&[Builtin::SetWindow])).then_some("cadrer");
        let update = plots.then_some("turtle.update");
        for function in [framing, update, self.program.draws().then_some("turtle.done")] {
            let line = function.map(|function| self.helper(function, []).to_string());
            line.into_iter().for_each(|line| self.page.line(line));
        }
    }

    fn calls(&self, among: &[Builtin]) -> bool {
        self.program.has(|kind| matches!(kind, StmtKind::Draw(it, _) if among.contains(it)))
    }
}
