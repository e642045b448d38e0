//! Functions, types and fields that do not exist, and what may have been meant by each.

use super::Resolver;
use crate::base::diagnostic::{Diagnostic, Edit, NameError, SyntaxError, Wording};
use crate::base::french::{fold, nearest};
use crate::base::source::Span;
use crate::syntax::ast::{self, Expr, ExprKind, Name};
use crate::syntax::{Hint, course};
use crate::value::builtins::Builtin;

/// Other courses' functions, without case, accents or `_`, and the course's own.
const FUNCTIONS: [(&str, &str); 9] = [
    ("valeur val cnum float nombre ennombre", "Réel"),
    ("int cint trunc tronc troncature", "Entier"),
    ("str cstr string tostring texte entexte", "Chaîne"),
    ("aleatoireentier entieraleatoire nombrealeatoire aleaentier randint rand rnd", "Hasard"),
    ("upper toupper touppercase ucase enmajuscule enmajuscules maj", "Majuscule"),
    ("lower tolower tolowercase lcase enminuscule enminuscules", "Minuscule"),
    ("size count strlen tailletableau longueurchaine nombreelements", "Longueur"),
    ("minimum", "Min"),
    ("maximum", "Max"),
];

/// Other courses' types.
const TYPES: [(&str, &str); 3] = [
    ("long short byte octet entierlong longint", "entier"),
    ("number monetaire single", "réel"),
    ("str mot varchar", "chaîne"),
];

fn known_as(rows: &[(&str, &'static str)], name: &Name) -> Option<&'static str> {
    let name = fold(&name.text).replace('_', "");
    rows.iter().find(|row| row.0.split(' ').any(|known| known == name)).map(|row| row.1)
}

/// The candidate that a name misspells, and whether no other could be meant.
fn misspelt<'c>(
    name: &Name,
    all: impl Iterator<Item = &'c str> + Clone,
) -> Option<(&'c str, bool)> {
    let meant = nearest(&name.text, all.clone())?;
    let rival = nearest(&name.text, all.filter(|other| fold(other) != fold(meant)));
    Some((meant, rival.is_none() && is_slip(&name.text, meant)))
}

/// A short name is near too many others, and `estEntier` is no slip for `Entier`.
fn is_slip(written: &str, meant: &str) -> bool {
    let [written, meant] = [written, meant].map(|word| fold(word).replace('_', ""));
    let is_numbered = written.ends_with(|c: char| c.is_ascii_digit());
    let allowed = written.chars().count() / 5;
    !is_numbered && allowed > 0 && strsim::osa_distance(&written, &meant) <= allowed
}

fn respelt(error: NameError, name: &Name, meant: Option<(&str, bool)>) -> Diagnostic {
    let edit = meant.map(|(meant, _)| Edit::new(name.span, meant));
    error.word().with_mend(meant.is_some_and(|(_, is_sure)| is_sure), edit)
}

impl Resolver<'_> {
    pub(super) fn has_hint(&self, name: &Name, wanted: Hint) -> bool {
        self.definitions.synonyms.hints(&name.text).any(|hint| hint == wanted)
    }

    /// Why there is no function or type of that name, if it belongs to another way of writing.
    fn left_out(&self, name: &Name) -> Option<SyntaxError> {
        self.definitions.synonyms.hints(&name.text).find_map(|hint| match hint {
            Hint::PointerType => Some(SyntaxError::Pointer),
            Hint::FileVerb => Some(SyntaxError::Files),
            Hint::PythonFunction => Some(SyntaxError::Python),
            _ => None,
        })
    }

    pub(super) fn unknown_function(
        &mut self,
        name: &Name,
        arguments: &[Expr],
        call: Span,
        is_alone: bool,
    ) {
        if !self.is_doubtful(&name.text) {
            self.report(self.function_error(name, arguments, call, is_alone), name.span);
        }
        if is_alone {
            self.assume_assigned(arguments);
        }
        self.exprs(arguments);
    }

    fn function_error(
        &self,
        name: &Name,
        arguments: &[Expr],
        call: Span,
        is_alone: bool,
    ) -> Diagnostic {
        // `Réécrire(f)` is no way to write `Écrire(f)`.
        let verb = course::likely_verb(&name.text).filter(|_| !self.has_hint(name, Hint::FileVerb));
        let as_verb = verb.filter(|&verb| match verb {
            "Lire" if is_alone => {
                !arguments.is_empty() && arguments.iter().all(|it| it.root().is_some())
            }
            // The gaps of `printf("%d", n)` would be printed as they are.
            _ => {
                is_alone
                    && arguments.first().is_some_and(|first| {
                        arguments.len() == 1 || !self.sources.slice(first.span).contains(['%', '{'])
                    })
            }
        });
        let as_verb = as_verb.map(|verb| (verb, true));
        if let Some(error) = self.left_out(name) {
            return error.word().mended_by(as_verb.map(|(verb, _)| Edit::new(name.span, verb)));
        }
        if self.definitions.synonyms.hints(&name.text).any(|hint| matches!(hint, Hint::Input(_))) {
            return NameError::ReadAsFunction
                .word()
                .mended_by(as_verb.map(|it| Edit::new(name.span, it.0)));
        }
        let own = self.definitions.routines.iter().map(|routine| &*routine.header.name.text);
        let records = self.definitions.records.iter().map(|record| &*record.layout.name);
        let candidates = own
            .chain(records)
            // `Somme` is no typo for `Sommet`.
            .chain(Builtin::listed().map(|it| it.name()).filter(|_| fold(&name.text) != "somme"))
            .chain(course::heads().map(|head| head.0));
        let alias = || {
            let aliases = Builtin::listed().flat_map(Builtin::aliases);
            let alias = nearest(&name.text.replace('_', ""), aliases)?;
            Some((Builtin::named(alias)?.name(), is_slip(&name.text, alias)))
        };
        let near = (known_as(&FUNCTIONS, name).map(|own| (own, true)))
            .or_else(|| misspelt(name, candidates))
            .or_else(alias);
        let error = NameError::UnknownFunction {
            name: name.text.clone(),
            nearest: near.map(|(meant, _)| meant.into()),
            likely: verb.unwrap_or("…"),
        };
        if is_alone && self.has_hint(name, Hint::NoEffect) {
            return error.word().mended_by([self.commented_out(call)]);
        }
        let near = near.filter(|(meant, _)| fold(meant) != fold(&name.text));
        respelt(error, name, near.or(as_verb))
    }

    pub(super) fn commented_out(&self, statement: Span) -> Edit {
        let source = self.sources.of(statement);
        let end = source.line_end(source.line_number(statement.start));
        let written = source.slice(statement);
        match end >= statement.end
            && matches!(source.slice(Span::new(statement.end, end)).trim(), "" | ";")
        {
            true => Edit::new(statement, format!("// {written}")),
            false => Edit::new(statement, format!("/* {written} */")),
        }
    }

    /// In most languages, `random(n)` draws one of the `n` numbers from 0.
    pub(super) fn drawn_below(&self, count: &Expr, call: Span) -> Edit {
        let written = self.sources.slice(count.span);
        let last = written.parse::<u64>().ok().and_then(|count| count.checked_sub(1));
        let last = last.map_or(format!("{written} - 1"), |last| last.to_string());
        // BASIC's `Rnd(1)` draws a real.
        Edit::new(call, if last == "0" { "Hasard()".into() } else { format!("Hasard(0, {last})") })
    }

    /// The real cause in `Racine(2,25)`, if points leave as many arguments as `fits` wants.
    pub(super) fn decimal_commas(
        &self,
        arguments: &[Expr],
        fits: impl Fn(usize) -> bool,
    ) -> Option<Diagnostic> {
        let is_digit = |c: char| c.is_ascii_digit();
        let point = |[whole, fraction]: &[Expr; 2]| {
            let is_tight = whole.span.end + 1 == fraction.span.start
                && self.sources.slice(whole.span).ends_with(is_digit)
                && self.sources.slice(fraction.span).starts_with(is_digit);
            is_tight.then(|| Edit::new(Span::new(whole.span.end, fraction.span.start), "."))
        };
        let points = Vec::from_iter(arguments.array_windows().filter_map(point));
        let kept = arguments.len() - points.len();
        // An author who spaces no comma may just as well have given one value too many.
        let tight = arguments.array_windows().filter(|[a, b]| a.span.end + 1 == b.span.start);
        let is_cause = !points.is_empty() && fits(kept) && tight.count() == points.len();
        let is_cause = is_cause && points.len() <= kept;
        is_cause.then(|| NameError::DecimalCommas.word().mended_by(points))
    }

    pub(super) fn unknown_type(&mut self, name: &Name) {
        if self.is_doubtful(&name.text) {
            return;
        }
        if let Some(error) = self.left_out(name) {
            return self.report(error, name.span);
        }
        let own = self.definitions.types.values().chain(self.body.types.values());
        let mut own = Vec::from_iter(own.map(|own| &*own.name.text));
        own.sort_unstable();
        let near = (known_as(&TYPES, name).map(|own| (own, true)))
            .or_else(|| misspelt(name, course::TYPES.iter().copied().chain(own.iter().copied())));
        let nearest = near.map(|(meant, _)| meant.into());
        let error =
            respelt(NameError::UnknownType { name: name.text.clone(), nearest }, name, near);
        self.report(error, name.span);
    }

    pub(super) fn unknown_field(&mut self, field: &Name) {
        if self.is_doubtful(&field.text) {
            return;
        }
        let mut known = Vec::from_iter(self.definitions.fields.keys().map(|known| &**known));
        known.sort_unstable();
        let (near, builtin) = (misspelt(field, known.into_iter()), Builtin::named(&field.text));
        let error = NameError::UnknownField {
            name: field.text.clone(),
            nearest: near.map(|(meant, _)| meant.into()),
            function: builtin.map(|builtin| builtin.signature()),
        };
        let error = respelt(error, field, near).mended_by(self.field_mend(field, builtin));
        self.report(error, field.span);
    }

    /// Writes `t.ajouter(x)` as a call. Where no record is defined, defines one with every field.
    fn field_mend(&self, field: &Name, builtin: Option<Builtin>) -> Option<Edit> {
        let (mut fields, mut call, mut has_method) = (Vec::<&str>::new(), None, false);
        let routines = self.module.routines.iter().map(|routine| &routine.body);
        for block in routines.chain([&self.module.main]) {
            ast::visit_exprs(block, &mut |expr| match &expr.kind {
                ExprKind::Field(_, name) if !fields.contains(&&*name.text) => {
                    fields.push(&name.text)
                }
                ExprKind::Apply(callee, arguments)
                    if let ExprKind::Field(base, name) = &callee.kind =>
                {
                    has_method = true;
                    if name.span == field.span {
                        call = Some((expr.span, [&**base].into_iter().chain(arguments)));
                    }
                }
                _ => {}
            });
        }
        if let (Some(builtin), Some((span, arguments))) = (builtin, call) {
            let arguments = Vec::from_iter(arguments.map(|it| self.sources.slice(it.span)));
            return Some(Edit::new(span, format!("{}({})", builtin.name(), arguments.join(", "))));
        }
        let first = self.body.routine.as_ref().and(self.module.routines.first())?.span;
        (self.definitions.records.is_empty() && !has_method && self.module.errors.is_empty()).then(
            || {
                let record = format!(
                    "Enregistrement Élément\n    {}\nFinEnregistrement\n\n",
                    fields.join(", ")
                );
                Edit::insert(first.start, record)
            },
        )
    }
}
