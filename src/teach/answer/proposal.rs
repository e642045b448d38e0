//! What seems to be the answer in a solution's output. Its teacher sees it, and may change it.

use std::collections::HashSet;

use super::output::{Output, Printed};
use super::said::{Said, Wording};
use crate::base::french::fold;
use crate::run::Figure;
use crate::syntax::ast::{self, Expr, ExprKind, Loop, StmtKind};

/// `None` for a drawing or a text of several lines, of which no part is the answer.
pub fn proposal(solution: &Figure, said: &Said) -> Option<String> {
    let (output, echoes) = (Output::new(&Wording::of(solution), &[], said), may_echo(solution));
    let mut seen = 0;
    let is_result = |series: &&[Printed]| {
        let first = &series[0];
        let is_echo = match series {
            [only] => only.input_ranks & !seen != 0,
            _ => first.is_in_input,
        };
        // Each value of the input is only taken for repeated once.
        let fresh = first.input_ranks & !seen;
        seen |= fresh & fresh.wrapping_neg();
        !(first.is_written || (first.is_operand && series.len() == 1) || (echoes && is_echo))
    };
    let series = output.numbers.chunk_by(|a, b| a.series == b.series).filter(is_result);
    let results = Vec::from_iter(series.flatten());
    // Words that stand among the numbers, on lines of their own, are a part of the answer.
    let mut later_lines = results.first().map_or(0..0, |first| first.line..said.lines.len());
    if later_lines.any(|line| output.on_line(line).is_empty()) {
        return None;
    }
    // In a table of sums, the terms count as much as the results.
    if output.numbers.iter().any(|it| it.is_operand && it.is_in_a_turn) {
        return None;
    }
    if let Some(named) = named(&results, &output, said) {
        return Some(named);
    }
    let numbers = Vec::from_iter(results.iter().map(|it| output.written(it)));
    if !numbers.is_empty() {
        return Some(numbers.join(" "));
    }
    let [line] = &said.lines[..] else { return None };
    // What names the input is not the answer: « 7 n'est pas premier » answers « pas premier ».
    let after = |text: &str| Some(line.rsplit_once(text)?.1.trim()).filter(|it| !it.is_empty());
    let rest = [":", "=", "est "].into_iter().find_map(after).unwrap_or(line);
    Some(rest.trim_end_matches([' ', '.', '!']).into())
}

/// `minimum = 2 ; maximum = 9`, if each result has a line and a word of its own before it.
fn named(results: &[&Printed], output: &Output, said: &Said) -> Option<String> {
    let part = |own: &&Printed| {
        let others = || results.iter().filter(|it| !std::ptr::eq(**it, *own));
        let is_own = |word: &&str| others().all(|it| !said.lines[it.line].contains(word));
        let before = &said.lines[own.line][..own.number.range.start];
        let words = before.split(|c: char| !c.is_alphabetic()).filter(|it| it.len() > 2);
        let name = words.filter(is_own).max_by_key(|word| word.len())?;
        Some(format!("{} = {}", name.to_lowercase(), output.written(own)))
    };
    let parts = results.iter().map(part).collect::<Option<Vec<_>>>()?;
    (parts.len() > 1).then(|| parts.join(" ; "))
}

/// Whether it prints a variable that it has not computed, and so may repeat its input.
fn may_echo(solution: &Figure) -> bool {
    let name = |expr: &Expr| match &expr.kind {
        ExprKind::Name(name) => Some(fold(&name.text)),
        _ => None,
    };
    let (mut printed, mut computed) = (HashSet::new(), HashSet::new());
    for module in solution.tree.iter().map(|tree| &tree.module) {
        for block in module.routines.iter().map(|routine| &routine.body).chain([&module.main]) {
            ast::visit(block, &mut |stmt| match &stmt.kind {
                StmtKind::Write { items, .. } => printed.extend(items.iter().filter_map(name)),
                StmtKind::Read(_) => {}
                StmtKind::Loop(Loop::Count { counter, .. }, ..) => {
                    computed.insert(fold(&counter.text));
                }
                other => computed.extend(other.targets().iter().filter_map(name)),
            });
        }
    }
    !printed.is_subset(&computed)
}
