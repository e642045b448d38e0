//! A `vérifie`, run on a file's definitions.

use crate::base::diagnostic::Diagnostic;
use crate::base::french::{printable, shorten, visible};
use crate::base::limits;
use crate::compile::query::{Library, Query, Question, Term};
use crate::syntax::ast::{Expr, ExprKind};
use crate::teach::answer::tokens::are_within;
use crate::value::{self, Comparison, Value, print};

pub struct Check {
    pub question: Question,
    pub query: Query,
    tolerance: Option<f64>,
}

impl Check {
    pub fn new(
        library: &Library,
        text: &str,
        tolerance: Option<f64>,
    ) -> Result<Self, Box<Diagnostic>> {
        let question = library.read(text)?;
        Ok(Self { query: library.ask(&question)?, question, tolerance })
    }

    /// Each term that the run got to the end of, with the values of its operands.
    fn evaluated<'c>(&'c self, variables: &'c [Value]) -> Vec<(Term<'c>, &'c [Value])> {
        let mut values = variables.get(self.query.slots.clone()).unwrap_or_default();
        let with_values = self.question.terms().into_iter().map_while(|term| {
            let own = values.split_off(..term.operands().len())?;
            (!own.iter().any(Value::is_unset)).then_some((term, own))
        });
        with_values.collect()
    }

    /// What was obtained in the first term that is false, given the variables that its run left.
    pub fn failure(&self, variables: &[Value]) -> Option<String> {
        let evaluated = self.evaluated(variables);
        let (term, values) = evaluated.iter().find(|(term, values)| !self.holds(term, values))?;
        let operands = || term.operands().iter().zip(*values);
        let obtained = operands().filter(|(expr, _)| !expr.is_literal()).map(|(expr, value)| {
            let verb = if matches!(expr.kind, ExprKind::Apply(..)) { "donne" } else { "vaut" };
            format!("{} {verb} {}", shorten(self.question.text(expr.span), 80), shown(value))
        });
        let obtained = obtained.collect::<Vec<_>>().join(", et ");
        let expected = match (term, operands().find(|(expr, _)| expr.is_literal())) {
            _ if obtained.is_empty() => return Some("cette condition est fausse".into()),
            (Term::Comparison(Comparison::Equal, _), Some((_, value))) => shown(value),
            (Term::Truth(_), _) => "VRAI".into(),
            _ => return Some(printable(&obtained)),
        };
        Some(printable(&format!("{obtained}, au lieu de {expected}")))
    }

    /// The check, with what was obtained in the place of what it expects. `None` unless each
    /// term holds, or says what one thing is.
    pub fn restated(&self, variables: &[Value]) -> Option<String> {
        let text = |expr: &Expr| self.question.text(expr.span);
        let restate = |(term, values): &(Term, &[Value])| match (term, *values) {
            (Term::Comparison(Comparison::Equal, [left, right]), [first, second])
                if left.is_literal() != right.is_literal() =>
            {
                let (asked, value) =
                    if right.is_literal() { (left, first) } else { (right, second) };
                Some(format!("{} = {}", text(asked), literal(value)?))
            }
            (Term::Comparison(_, [left, right]), _) if self.holds(term, values) => {
                Some(self.question.text(left.span.to(right.span)).into())
            }
            (Term::Truth(expr), [value @ (Value::True | Value::False)]) => {
                let (call, is_denied) = match &expr.kind {
                    ExprKind::Not(call) => (&**call, true),
                    _ => (*expr, false),
                };
                let denial = if is_denied == matches!(value, Value::True) { "NON " } else { "" };
                matches!(call.kind, ExprKind::Apply(..)).then(|| format!("{denial}{}", text(call)))
            }
            _ => None,
        };
        let terms = self.evaluated(variables).iter().map(restate).collect::<Option<Vec<_>>>()?;
        let restated =
            self.question.with(vec![(self.question.written_condition, terms.join(" ET "))]);
        let is_whole = terms.len() == self.question.terms().len();
        (is_whole && restated.len() <= limits::ANSWER_BYTES).then_some(restated)
    }

    fn holds(&self, term: &Term, values: &[Value]) -> bool {
        let is_equal =
            |a, b| are_alike(a, b) || self.tolerance.is_some_and(|it| are_near(a, b, it));
        match (term, values) {
            (Term::Comparison(Comparison::Equal, _), [left, right]) => is_equal(left, right),
            (Term::Comparison(Comparison::NotEqual, _), [left, right]) => !is_equal(left, right),
            (Term::Comparison(comparison, _), [left, right]) => {
                value::order(left, right).is_some_and(|order| comparison.holds(order))
            }
            _ => matches!(values, [Value::True]),
        }
    }
}

/// A value as a program would spell it, if its printed form does.
pub fn literal(value: &Value) -> Option<String> {
    fn is_plain(value: &Value) -> bool {
        let needs_escape = |&c: &char| c == '"' || c == '\\' || visible(c) != c;
        match value {
            Value::Unset | Value::Record(_) | Value::Pointer(_) | Value::File(_) => false,
            // `{}` would be read as an array.
            Value::Dictionary(dictionary) if dictionary.len() == 0 => false,
            Value::Array(_) | Value::Dictionary(_) => value.parts().all(is_plain),
            _ => value.chars().is_none_or(|text| !text.iter().any(needs_escape)),
        }
    }
    // Printing bounds its size and its depth.
    let printed = print::quoted(value).ok()?;
    is_plain(value).then_some(printed)
}

/// Two right ways to compute a real may differ in digits that are never printed, or around zero.
fn are_alike(left: &Value, right: &Value) -> bool {
    let is_noise = |value: &Value| value.to_f64().is_some_and(|number| number.abs() < 1e-12);
    value::equal(left, right).unwrap_or(false)
        || (is_noise(left) && is_noise(right))
        || matches!((print::quoted(left), print::quoted(right)), (Ok(a), Ok(b)) if a == b)
}

/// Whether two values only differ by numbers that are at most `tolerance` apart.
fn are_near(left: &Value, right: &Value, tolerance: f64) -> bool {
    // A list of records may be too long for a recursion.
    let mut pending = vec![(left, right)];
    for _ in 0..limits::CELLS {
        let Some((left, right)) = pending.pop() else { return true };
        match (left, right) {
            _ if let Some((a, b)) = left.to_f64().zip(right.to_f64())
                && are_within(a, b, tolerance) => {}
            (Value::Dictionary(own), Value::Dictionary(other)) if own.len() == other.len() => {
                for (key, value) in own.entries() {
                    let Some(others) = other.get(key) else { return false };
                    pending.push((value, others));
                }
            }
            (Value::Array(_), Value::Array(_)) | (Value::Record(_), Value::Record(_))
                if left.parts().count() == right.parts().count() =>
            {
                pending.extend(left.parts().zip(right.parts()));
            }
            _ if are_alike(left, right) => {}
            _ => return false,
        }
    }
    false
}

fn shown(value: &Value) -> String {
    print::abbreviated(value, 120)
}
