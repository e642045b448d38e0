//! One case of a submission, as a program that the teacher can step through.

use super::trial::{Condition, Task, Trial};
use crate::base::french::fold;
use crate::base::source::Span;
use crate::compile::query::Library;
use crate::run::Figure;
use crate::syntax;

pub struct Replay {
    /// The submission's lines keep their numbers in it.
    pub text: String,
    pub input: Vec<String>,
    pub budget: u64,
}

impl Replay {
    pub(super) fn new(trial: &Trial, submission: &Figure) -> Self {
        let (text, input) = match &trial.task {
            Task::Program(expectation) => (None, expectation.input.clone()),
            Task::Check(condition) => (calling(condition, submission), Vec::new()),
        };
        Self { text: text.unwrap_or_else(|| submission.text().into()), input, budget: trial.budget }
    }
}

/// The submission's definitions, with the check in the place of its main program.
fn calling(condition: &Condition, submission: &Figure) -> Option<String> {
    let library = submission.library()?;
    let question = library.read(&condition.text).ok()?;
    let mut lines =
        Vec::from_iter(syntax::statements(&condition.text).into_iter().map(String::from));
    lines.pop();
    for term in question.terms() {
        let computed = term.operands().iter().filter(|expr| !expr.is_literal());
        lines.extend(computed.map(|expr| format!("Écrire {}", question.text(expr.span))));
    }
    let (own, main) = (definitions(submission, &library), lines.join("\n"));
    let with = |more: &str| format!("{own}\n\n// Le cas : {}\n{more}{main}\n", question.whole());
    // The submission may have its own copy of the model's constants and types.
    let needs_more = condition.helpers.iter().any(|it| library.routine(&fold(&it.name)).is_none())
        || submission.retyped(&with("")).runnable().is_none();
    Some(with(if needs_more { &condition.definitions } else { "" }))
}

/// The text with only its routines, constants, types and comments, each on its own line.
fn definitions(submission: &Figure, library: &Library) -> String {
    let source = submission.sources.first();
    let spans = library.routines().map(|it| it.span);
    let spans = spans.chain(library.statements.iter().map(|it| it.span));
    let lines = |span: Span| source.line_number(span.start)..=source.line_number(span.end - 1);
    let kept = Vec::from_iter(spans.filter(|span| span.end <= source.end()).map(lines));
    let is_kept = |number, line: &str| {
        line.trim_start().starts_with("//") || kept.iter().any(|lines| lines.contains(&number))
    };
    let lines = (1..).zip(source.text.lines());
    let lines = lines.map(|(number, line)| if is_kept(number, line) { line } else { "" });
    Vec::from_iter(lines).join("\n").trim_end().into()
}
