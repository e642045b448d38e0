//! `interdit` and `exige`: what the code that a case reaches is made of.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use crate::base::french::{fold, nearest, printable, quote, suggest};
use crate::base::source::Span;
use crate::compile::session::Tree;
use crate::compile::symbols::{Meaning, SymbolKind};
use crate::run::Figure;
use crate::syntax::ast::{self, Expr, ExprKind, Loop, Operator, Routine, Stmt, StmtKind};
use crate::syntax::directives;
use crate::value::Arithmetic;
use crate::value::builtins::Builtin;

const RECURSION: &str = "récursion";
const LOOP: &str = "boucle";

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Feature {
    /// A loop, a test, an operator or a built-in, in the course's spelling, or recursion.
    Word(String),
    /// A routine, without case or accents.
    Routine(String),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Rule {
    pub feature: Feature,
    pub is_required: bool,
    /// As the teacher wrote it, in quotes.
    pub name: String,
}

impl Rule {
    /// The error is a sentence.
    pub fn new(written: &directives::Rule, model: &Tree) -> Result<Self, String> {
        let directives::Rule { word, is_required, .. } = written;
        let bare = word.trim_end_matches("()").trim_matches(|c| "\"«» ".contains(c));
        let folded = fold(bare);
        let sign = match bare {
            "×" => "*",
            "÷" => "/",
            "%" => "mod",
            "**" => "^",
            sign => sign,
        };
        let of_language = match folded.trim_end_matches('s') {
            "recursion" | "recursivite" | "recursif" | "recursive" => Some(RECURSION),
            "boucle" | "iteration" => Some(LOOP),
            "pour chaque" => Some("Pour"),
            _ => (Arithmetic::ALL.iter().find(|it| it.sign() == sign).map(|&it| operation(it)))
                .or(model.synonyms.builtin(bare).map(builtin))
                .or(model.synonyms.construct(bare)),
        };
        let routines = || model.module.routines.iter().map(|routine| &*routine.header.name.text);
        let is_own = routines().any(|name| fold(name) == folded);
        let feature = match of_language {
            // Who forbids `Max` and defines one means the built-in.
            Some(word) if !(is_own && *is_required) => Feature::Word(word.into()),
            _ if is_own => Feature::Routine(folded),
            _ => {
                let known = [RECURSION, LOOP, "Pour", "TantQue", "Répéter", "Selon"].into_iter();
                let known = known.chain(Builtin::listed().map(|it| it.name())).chain(routines());
                return Err(format!(
                    "{} n'est ni une fonction, ni une boucle, ni un test, ni un opérateur, ni \
                     « récursion ». {}",
                    quote(&printable(word)),
                    suggest(nearest(bare, known)).unwrap_or_default()
                ));
            }
        };
        Ok(Self { feature, is_required: *is_required, name: quote(&printable(bare)) })
    }

    pub fn is_recursion(&self) -> bool {
        self.is_required && self.feature == Feature::Word(RECURSION.into())
    }
}

/// Where each feature stands in the code that some routines, or the main program, can reach.
#[derive(Default)]
pub struct Uses {
    places: HashMap<Feature, Vec<Span>>,
    /// Whether a routine has a loop.
    pub loops_in_a_routine: bool,
}

impl Uses {
    /// Without `routines`, it starts from the main program. A tool of another file is not entered:
    /// it is not the student's work.
    pub fn of(figure: &Figure, routines: Option<&[String]>) -> Self {
        let mut uses = Self::default();
        let Some(tree) = &figure.tree else { return uses };
        let by_name =
            tree.module.routines.iter().rev().map(|it| (fold(&it.header.name.text), &**it));
        let by_name: HashMap<String, &Routine> = by_name.collect();
        let mut calls = match routines {
            Some(names) => names.iter().map(|name| (name.clone(), None)).collect(),
            None => uses.add(tree, &tree.module.main),
        };
        let loops_in_main = uses.places(&Feature::Word(LOOP.into())).len();
        // The routines being entered, each with its calls that are still to follow.
        let (mut path, mut is_open) = (Vec::new(), HashMap::new());
        loop {
            let Some((name, site)) = calls.pop() else {
                let Some((left, outer)) = path.pop() else { break };
                is_open.insert(left, false);
                calls = outer;
                continue;
            };
            let file = |span| figure.sources.of(span).base;
            let is_beside = |it: &&&Routine| site.is_none_or(|site| file(site) == file(it.span));
            match (is_open.get(&name), by_name.get(&name).filter(is_beside)) {
                (Some(true), _) => site.into_iter().for_each(|site| uses.note(RECURSION, site)),
                (None, Some(routine)) => {
                    is_open.insert(name.clone(), true);
                    path.push((name, std::mem::replace(&mut calls, uses.add(tree, &routine.body))));
                }
                _ => {}
            }
        }
        uses.loops_in_a_routine = uses.places(&Feature::Word(LOOP.into())).len() > loops_in_main;
        uses
    }

    pub fn places(&self, feature: &Feature) -> &[Span] {
        self.places.get(feature).map_or(&[], Vec::as_slice)
    }

    pub fn obeys(&self, rule: &Rule) -> bool {
        self.places(&rule.feature).is_empty() != rule.is_required
    }

    fn note(&mut self, word: &str, span: Span) {
        self.places.entry(Feature::Word(word.into())).or_default().push(span);
    }

    /// Returns the calls of a block.
    fn add(&mut self, tree: &Tree, block: &[Stmt]) -> Vec<(String, Option<Span>)> {
        let mut calls = Vec::new();
        ast::visit(block, &mut |stmt| self.add_statement(stmt));
        ast::visit_exprs(block, &mut |Expr { kind, span }| match kind {
            ExprKind::Builtin(it, _) => self.note(builtin(*it), *span),
            // `"-" * 10` draws a line, and computes nothing.
            ExprKind::Binary(Operator::Arithmetic(Arithmetic::Multiply), left, _)
                if matches!(left.kind, ExprKind::Text(_)) => {}
            ExprKind::Binary(Operator::Arithmetic(it), ..) => self.note(operation(*it), *span),
            ExprKind::Binary(Operator::In, ..) => self.note("dans", *span),
            ExprKind::Name(name) => match tree.symbols.meaning(name.span) {
                Meaning::Builtin(it) => self.note(builtin(it), *span),
                own @ Meaning::Own(_) if tree.symbols.kind(own) == Some(SymbolKind::Routine) => {
                    self.places.entry(Feature::Routine(fold(&name.text))).or_default().push(*span);
                    calls.push((fold(&name.text), Some(*span)));
                }
                _ => {}
            },
            _ => {}
        });
        calls
    }

    fn add_statement(&mut self, Stmt { kind, span }: &Stmt) {
        let (words, span): (&[&str], _) = match kind {
            StmtKind::Loop(Loop::Count { .. } | Loop::Each { .. }, ..) => (&[LOOP, "Pour"], *span),
            StmtKind::Loop(Loop::While(_), ..) => (&[LOOP, "TantQue"], *span),
            StmtKind::Loop(Loop::Repeat { condition, goes_on_if }, ..) => match goes_on_if {
                true => (&[LOOP, "Répéter", "TantQue"], condition.span),
                false => (&[LOOP, "Répéter"], condition.span),
            },
            StmtKind::If { .. } => (&["Si"], *span),
            StmtKind::Switch { .. } => (&["Selon"], *span),
            StmtKind::Break => (&["Sortir"], *span),
            StmtKind::Update(_, it, _) => (&[operation(*it)], *span),
            _ => return,
        };
        words.iter().for_each(|word| self.note(word, span));
    }
}

fn operation(operation: Arithmetic) -> &'static str {
    if operation == Arithmetic::Power { Builtin::Power.name() } else { operation.sign() }
}

/// The course's name for what a built-in does.
fn builtin(builtin: Builtin) -> &'static str {
    match builtin {
        Builtin::ListMax => Builtin::Max,
        Builtin::ListMin => Builtin::Min,
        Builtin::RoundHalfUp => Builtin::Round,
        Builtin::Between => Builtin::SubText,
        Builtin::Contains => return "dans",
        other => other,
    }
    .name()
}
