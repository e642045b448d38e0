//! Which routines an exercise asks for, and what else of the model a `vérifie` needs.

use std::collections::{BTreeSet, HashSet};
use std::rc::Rc;

use super::statement::{asks_for_more, names_routine, statement};
use super::trial::{Condition, Helper};
use crate::base::french::fold;
use crate::base::limits;
use crate::base::source::{Sources, Span};
use crate::compile::query::{Library, Question, Signature, Term};
use crate::compile::symbols::{Meaning, SymbolKind};
use crate::run::{Figure, Input};
use crate::syntax::ast::{Declaration, Expr, ExprKind, Routine, Stmt, StmtKind};
use crate::syntax::conf::Defaults;
use crate::teach::check::literal;

/// A model's definitions. Routines go by their name without case or accents.
pub struct Support<'s> {
    figure: &'s Figure,
    library: &'s Library,
    /// The routines that come from the submission. The others are helpers.
    asked: BTreeSet<String>,
    /// A routine that judges another, and that a statement which names neither may ask for.
    pub undecided: Option<String>,
}

impl<'s> Support<'s> {
    pub fn new(figure: &'s Figure, library: &'s Library) -> Self {
        let named = &figure.directives.marking.asked;
        let asked = named.iter().map(|(name, _)| fold(name)).collect();
        let mut support = Self { figure, library, asked, undecided: None };
        if named.is_empty() {
            let checks = figure.directives.checks.iter();
            let questions = Vec::from_iter(checks.flat_map(|check| library.read(&check.text)));
            let called = questions.iter().map(|question| support.routines_among(question.names()));
            let alone = Vec::from_iter(called.filter(|called| called.len() == 1).flatten());
            let statement = statement(figure.text());
            questions.iter().for_each(|question| support.ask_for(question, &statement, &alone));
        }
        support
    }

    /// Asks for the routines that a check calls, less those that are included, those that the
    /// statement leaves out, and those that only judge another's result. Some always remain.
    /// `alone` are those that have a check to themselves.
    fn ask_for(&mut self, question: &Question, statement: &str, alone: &[String]) {
        let mut called = self.routines_among(question.names());
        let (library, sources) = (self.library, &self.figure.sources);
        let keep = |called: &mut Vec<String>, test: &dyn Fn(&String) -> bool| {
            let has_any = called.iter().any(test);
            called.retain(|name| !has_any || test(name));
            has_any
        };
        let routine = |name: &String| library.routine(name);
        keep(&mut called, &|name| {
            routine(name).is_some_and(|it| sources.line(it.span).own().is_some())
        });
        let is_named = |name: &String| {
            routine(name).is_some_and(|it| names_routine(statement, &it.header.name.text))
        };
        if !asks_for_more(statement) && !keep(&mut called, &is_named) {
            // `Contient(Suite(9), 5)` may well be what is asked for, unless `Suite` is.
            let is_beside_an_asked_one = called.iter().any(|name| alone.contains(name));
            let mut judges = verdicts(question);
            judges.retain(|(name, has_data)| {
                !alone.contains(name) && (is_beside_an_asked_one || !has_data)
            });
            let all = called.clone();
            keep(&mut called, &|name| judges.iter().all(|judge| judge.0 != *name));
            let judge = all.iter().find(|name| !called.contains(name) && !statement.is_empty());
            self.undecided = self
                .undecided
                .take()
                .or(judge.and_then(routine).map(|it| it.header.name.text.to_string()));
        }
        self.asked.extend(called);
    }

    fn routines_among(&self, names: impl IntoIterator<Item = String>) -> Vec<String> {
        let mut seen = HashSet::new();
        let is_routine = |name: &String| self.library.routine(name).is_some();
        names.into_iter().filter(is_routine).filter(|name| seen.insert(name.clone())).collect()
    }

    /// These routines and those that they call, without entering one that `stops` holds.
    fn reached(&self, mut names: Vec<String>, stops: &BTreeSet<String>) -> Vec<String> {
        let mut next = 0;
        while let Some(name) = names.get(next) {
            let routine = self.library.routine(name).filter(|_| !stops.contains(name));
            let called = routine.map(|it| callees(self.figure, it.span)).unwrap_or_default();
            names = self.routines_among(names.into_iter().chain(called));
            next += 1;
        }
        names
    }

    /// A `vérifie`, as it is put to a submission.
    pub(super) fn condition(&self, check: &str, tolerance: Option<f64>) -> Condition {
        let Self { figure, library, asked, .. } = self;
        let text = library.read(check).map_or(check.into(), |it| self.with_values(&it));
        let question = library.read(&text).ok();
        let called = self.routines_among(question.iter().flat_map(Question::names));
        let (routines, helpers): (Vec<_>, Vec<_>) =
            self.reached(called, asked).into_iter().partition(|name| asked.contains(name));
        let solution = self.reached(Vec::from_iter(asked.iter().cloned()), &BTreeSet::new());
        let verdicts = self.routines_among(question.iter().flat_map(verdicts).map(|it| it.0));
        let judges = self.reached(verdicts, asked);
        let definition = |name: &String| library.routine(name);
        let code = helpers.iter().filter_map(definition);
        let code = String::from_iter(code.flat_map(|it| [figure.sources.slice(it.span), "\n"]));
        let synonyms = figure.tree.as_ref().map(|tree| tree.synonyms.clone()).unwrap_or_default();
        let settings =
            Defaults { notation: figure.directives.notation, synonyms, ..Defaults::default() };
        let shared = needed_by([&text, &code], library.statements.iter(), &figure.sources);
        let helper = |name: &String| {
            let (judges, is_in_the_solution) = (judges.contains(name), solution.contains(name));
            Some(Helper {
                name: definition(name)?.header.name.text.to_string(),
                judges,
                is_in_the_solution,
            })
        };
        let used = HashSet::<_>::from_iter(words(&shared));
        Condition {
            records: records(&library.statements).filter(|it| used.contains(&it[0])).collect(),
            tolerance,
            routines: routines
                .iter()
                .filter_map(definition)
                .map(|it: &Routine| Signature::of(&it.header))
                .collect(),
            definitions: (settings.text() + &shared + &code).into(),
            helpers: helpers.iter().filter_map(helper).collect(),
            text,
        }
    }

    /// A check with the values of its constants, and of the helpers that it calls on given data.
    /// They can then be replaced by other inputs, and published without their code.
    fn with_values(&self, question: &Question) -> String {
        let Self { figure, library, asked, .. } = self;
        let is_helper = |expr: &&Expr| match expr.as_call() {
            Some((name, arguments)) if library.routine(&fold(&name.text)).is_some() => {
                let reached = self.reached(vec![fold(&name.text)], asked);
                arguments.iter().all(Expr::is_literal)
                    && !reached.iter().any(|it| asked.contains(it))
            }
            _ => false,
        };
        let mut known = question.data();
        known.retain(|expr| match &expr.kind {
            ExprKind::Name(name) => library.routine(&fold(&name.text)).is_none(),
            _ => false,
        });
        known.extend(
            question
                .exprs()
                .into_iter()
                .filter(|it| matches!(it.kind, ExprKind::Apply(..)))
                .filter(is_helper),
        );
        let value_of = |expr: &Expr| {
            let query = library.formula(question.text(expr.span), &[]).ok();
            // What is shared may be another by then, and a value would leave its effects out.
            let (query, mut variables) = (query.filter(|it| !it.ends_on_shared())?, Vec::new());
            figure.asking(&query).run().impatient().on(&mut variables).play(&mut Input::default());
            let value = literal(variables.get(query.slots.start)?)?;
            (value.len() <= limits::SPELT_VALUE_BYTES).then_some((expr.span, value))
        };
        question.with(known.into_iter().filter_map(value_of).collect())
    }
}

/// The names that a check calls for a verdict, each with whether it is given a number or a text.
fn verdicts(question: &Question) -> Vec<(String, bool)> {
    let verdict = |term: Term| {
        let expr = match term {
            Term::Truth(Expr { kind: ExprKind::Not(expr), .. }) => expr,
            Term::Truth(expr) => expr,
            Term::Comparison(_, [expr, Expr { kind: ExprKind::Boolean(_), .. }]) => expr,
            Term::Comparison(..) => return None,
        };
        let (name, arguments) = expr.as_call()?;
        let is_on_data =
            |expr: &Expr| expr.is_literal() && !matches!(expr.kind, ExprKind::Array(_));
        Some((fold(&name.text), arguments.iter().any(is_on_data)))
    };
    question.terms().into_iter().filter_map(verdict).collect()
}

/// The folded name of each record, then those of its fields.
pub(super) fn records(statements: &[Stmt]) -> impl Iterator<Item = Vec<String>> {
    statements.iter().filter_map(|stmt| {
        let StmtKind::Record(name, fields) = &stmt.kind else { return None };
        Some(
            [name]
                .into_iter()
                .chain(fields.iter().map(|it| &it.name))
                .map(|it| fold(&it.text))
                .collect(),
        )
    })
}

/// The routines that a part of a figure names.
fn callees(figure: &Figure, part: Span) -> Vec<String> {
    let Some(symbols) = figure.tree.as_ref().map(|tree| &tree.symbols) else { return Vec::new() };
    let mentions =
        symbols.mentions.range(Span::new(part.start, part.start)..Span::new(part.end, part.end));
    let callee = |(_, &meaning): (&Span, &Meaning)| {
        let symbol = &symbols.all[symbols.index(meaning)?];
        (symbol.kind == SymbolKind::Routine).then(|| fold(&symbol.name))
    };
    mentions.filter_map(callee).collect()
}

/// The text of the constants and the types, among these statements, that it takes to read `texts`.
pub fn needed_by<'t>(
    texts: impl IntoIterator<Item = &'t String>,
    statements: impl DoubleEndedIterator<Item = &'t Stmt>,
    sources: &Sources,
) -> String {
    let mut needed: HashSet<String> = texts.into_iter().flat_map(|text| words(text)).collect();
    let mut shared = String::new();
    for (name, text) in statements.flat_map(|stmt| written(stmt, sources)).rev() {
        if needed.contains(&fold(&name)) {
            needed.extend(words(&text));
            shared.insert_str(0, &text);
        }
    }
    shared
}

/// Each word of a text, without case or accents.
pub fn words(text: &str) -> impl Iterator<Item = String> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').map(fold)
}

/// Each name that a statement defines, with a definition that can stand outside its section.
fn written(stmt: &Stmt, sources: &Sources) -> Vec<(Rc<str>, String)> {
    let after = |sign: &str, span: Option<Span>| {
        span.map_or(String::new(), |span| format!(" {sign} {}", sources.slice(span)))
    };
    let typed =
        |it: &Declaration| it.name.text.to_string() + &after(":", it.ty.as_ref().map(|ty| ty.span));
    match &stmt.kind {
        StmtKind::Constants(constants) => (constants.iter())
            .map(|it| {
                let value = after("=", it.initial.as_ref().map(|value| value.span));
                (it.name.text.clone(), format!("Constante {}{value}\n", typed(it)))
            })
            .collect(),
        StmtKind::Variables(globals) => (globals.iter())
            .map(|it| {
                let value = after("←", it.initial.as_ref().map(|value| value.span));
                (it.name.text.clone(), format!("Variable globale {}{value}\n", typed(it)))
            })
            .collect(),
        StmtKind::Alias(name, ty) => {
            vec![(name.text.clone(), format!("Type {}{}\n", name.text, after("=", Some(ty.span))))]
        }
        StmtKind::Record(name, fields) => {
            let fields: String = fields.iter().map(|it| format!("    {}\n", typed(it))).collect();
            let text = format!("Enregistrement {}\n{fields}FinEnregistrement\n", name.text);
            vec![(name.text.clone(), text)]
        }
        _ => Vec::new(),
    }
}
