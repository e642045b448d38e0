//! Neither the optimiser nor an observer changes a run.

use std::ops::ControlFlow;
use std::rc::Rc;

use super::generator;
use crate::base::files::NoFiles;
use crate::compile::ir::Program;
use crate::compile::session::{Mode, Settings};
use crate::run::{Conclusion, Ending, Event, Figure, Frame, Holder, Input, Observer};
use crate::syntax::directives::Budget;
use crate::value::{Value, print};

const PROGRAMS: u64 = 2_000;

/// Each event, with its values in full.
struct Events<'p> {
    program: &'p Program,
    seen: Vec<String>,
    /// The variables after the stores of the step so far.
    stored: Option<String>,
}

impl Observer for Events<'_> {
    fn see(&mut self, event: Event, frame: Frame) -> ControlFlow<()> {
        let whole = |value: &Value| print::quoted(value).unwrap();
        let named = |values: &[Value]| -> String {
            let variables = self.program.variables_of(frame.routine).iter().zip(values);
            variables.filter(|(it, _)| it.name.is_some()).map(|(_, it)| whole(it) + "; ").collect()
        };
        if let Event::Step { .. } = event {
            self.seen.extend(self.stored.take());
        }
        let text = match event {
            Event::Store { holder, path, value, whole: holding, variables } => {
                self.stored = Some(named(variables.own));
                let shared = (!matches!(holder, Holder::Local(_))).then(|| whole(holding));
                format!("{holder:?}{path:?} ← {} in {shared:?}", whole(value))
            }
            Event::Declare { slot, variables, .. } => format!("{slot} : {}", named(variables.own)),
            Event::Call { variables, .. } => variables.own.iter().map(whole).collect(),
            Event::Cell { address, .. } => address.to_string(),
            Event::Return(value) | Event::Choice(value) | Event::Constant { value, .. } => {
                whole(value)
            }
            Event::Turn { again, variables } => format!("{again} {}", named(variables)),
            Event::Select { container, key, .. } => format!("{}{key}", whole(container)),
            Event::Compare { operands, holds, .. } => {
                format!("{:?} {holds}", operands.each_ref().map(whole))
            }
            Event::EnterLoop(repeated) => format!("{:?}", repeated.span),
            other => format!("{other:?}"),
        };
        let text = format!("{frame:?} {text}");
        // An index that a step names twice may be worked out once. The same cells have been read.
        let step = format!("{frame:?} Step {{");
        let mut in_step = self.seen.iter().rev().take_while(|earlier| !earlier.starts_with(&step));
        if !(matches!(event, Event::Select { .. }) && in_step.any(|earlier| *earlier == text)) {
            self.seen.push(text);
        }
        ControlFlow::Continue(())
    }
}

/// The notes of an error are its backtrace. Its message may name a cell otherwise, but a value that
/// it shows must have lost no part, which would print as `?`.
fn seen(conclusion: &Conclusion) -> String {
    let Conclusion { output, steps, calls, .. } = conclusion;
    let messages = conclusion
        .diagnostics()
        .map(|it| (it.code, it.span, it.message.matches('?').count(), &it.notes));
    format!("{output}{steps} steps, {calls} calls, {:?}", messages.collect::<Vec<_>>())
}

/// Returns how the program ends.
fn check(program: &str, mode: Mode) -> Conclusion {
    let [(optimised, its_events), (plain, plain_events)] = [false, true].map(|skips_optimiser| {
        let settings =
            Settings { budget: Some(Budget::Steps(1_500)), skips_optimiser, ..Settings::default() };
        let figure = Figure::new("", program.as_bytes(), Rc::new(NoFiles), settings, mode);
        let runnable =
            figure.runnable().unwrap_or_else(|| panic!("{program}\n{:?}", figure.first_error()));
        let mut events =
            Events { program: runnable.script.program, seen: Vec::new(), stored: None };
        let watched = runnable.run().watch(&mut Input::default(), &mut events);
        let unwatched = runnable.run().play(&mut Input::default());
        assert_eq!(seen(&watched), seen(&unwatched), "watching changes this run:\n{program}");
        (unwatched, events.seen)
    });
    assert_eq!(seen(&optimised), seen(&plain), "the optimiser changes this run:\n{program}");
    let parting =
        its_events.iter().zip(&plain_events).find(|(optimised, plain)| optimised != plain);
    assert_eq!(parting, None, "the optimiser changes an event of this run:\n{program}");
    assert_eq!(
        its_events.len(),
        plain_events.len(),
        "the optimiser changes how many events this run has:\n{program}"
    );
    plain
}

#[test]
fn optimised_plain_and_watched_runs_agree() {
    let (mut finished, mut failed, mut steps, mut calls) = (0, 0, 0, 0);
    let programs = option_env!("SEEDS").map_or(PROGRAMS, |seeds| seeds.parse().unwrap());
    for seed in 0..programs {
        let conclusion =
            check(&generator::program(seed), if seed % 8 == 0 { Mode::Loaded } else { Mode::File });
        assert!(conclusion.steps > 0);
        finished += u64::from(matches!(conclusion.ending, Ending::Done));
        failed += u64::from(matches!(conclusion.ending, Ending::Failed(_)));
        (steps, calls) = (steps + conclusion.steps, calls + conclusion.calls);
    }
    // The programs must stay worth running.
    assert!(
        finished > PROGRAMS / 2 && failed > PROGRAMS / 20,
        "{finished} finish and {failed} fail"
    );
    assert!(steps > 100 * PROGRAMS && calls > 10 * PROGRAMS, "{steps} steps and {calls} calls");
}

/// Forms too rare to be left to chance.
#[test]
fn they_agree_on_the_order_of_reads_and_of_errors() {
    let programs = [
        "m ← [[1, 2], [3, 4], [5, 6]]\ns ← \"ab\"\ns ← m[Longueur(s & \
         \"x\")][Longueur(s)]\nÉcrire s",
        "s ← \"abc\"\ns ← s[Longueur(s & \"x\") - 1]\nÉcrire s",
        "x ← N + 1\ny ← 2\nConstante N ← 8",
        "Fonction F(var t)\nt ← [1]\nRetourner 0\nFinFonction\nProcédure P(var a, \
         n)\nFinProcédure\nP(x, F(x))\nÉcrire x",
        "m ← [[1]]\nÉcrire m[2][1 / 0]",
        "Si FAUX Alors t ← [1] FinSi\nÉcrire t[1 / 0]",
        "Enregistrement R\nt, n : tableau\nFinEnregistrement\nr ← R([1], [2])\n\
         Pour i de 1 à 1\nu ← r.t + [1]\nÉcrire Longueur(r)\nFinPour",
        "Enregistrement R\nt, n : tableau\nFinEnregistrement\nr ← R([1], [2])\n\
         Pour i de 1 à 1\nu ← r.t + [1]\nÉcrire r.T\nFinPour",
        "Enregistrement R\nn : entier\nFinEnregistrement\nFonction F(r)\nr[1] ← [1]\n\
         u ← r[1] + [1]\nRetourner r.n\nFinFonction\nÉcrire F([0, 0])",
        "Procédure P(var a, b)\na ← b\nFinProcédure\nk ← \"clé\" * 20\nd ← {k : 1}\n\
         P(d[k], [1])\nÉcrire d",
        "Fonction F(var t)\nt ← t + [2]\nRetourner 0\nFinFonction\nt ← [1]\nSelon t\n\
         Cas F(t) : Écrire 0\nCas [1] : Écrire t + [3]\nFinSelon",
        "s ← \"ab\"\nÉcrire Longueur(s)[Longueur(s & \"x\")]",
        "t ← Tableau(2, 0)\nu ← t + [1]\nConstante C ← t\nÉcrire C",
        "t ← Tableau(2, 0)\nAffirmer Longueur(t + [1]) = 0",
        "Fonction F(s)\nRetourner (s & \"x\") - 1\nFinFonction\nÉcrire F(\"ab\")",
    ];
    for program in programs {
        check(program, Mode::File);
    }
}

/// Values of each variant, and those at the edge of what a shortcut takes.
const VALUES: [&str; 22] = [
    "0",
    "2",
    "-7",
    "9223372036854775807",
    "(-9223372036854775807 - 1)",
    "9007199254740993",
    "10^30",
    "2.0",
    "-0.5",
    "(0.1 + 0.2) * 2 / 0.3",
    "1e308",
    "∞",
    "VRAI",
    "\"œ\"",
    "\"2\"",
    "\"œuf\"",
    "\"\"",
    "[5, 6]",
    "{2 : 1, \"œ\" : 2, \"œuf\" : 3}",
    "Vide",
    "R(1, 2)",
    "Neuve()",
];

const TYPES: &str = "Enregistrement R\nx : entier\ny\nFinEnregistrement\n\
    Fonction Neuve()\nVariable p : ^R\nAllouer(p)\np^.x ← 1\nRetourner p\nFinFonction\n";

/// Runs each line after each pair of values has gone to `a` and `b`.
fn check_on_all_pairs(lines: &[&str]) {
    for (line, a) in lines.iter().flat_map(|line| VALUES.map(|a| (line, a))) {
        for b in VALUES {
            check(&format!("{TYPES}a ← {a}\nb ← {b}\n{line}"), Mode::File);
        }
    }
}

#[test]
fn shortcuts_read_any_values_as_the_plain_way_does() {
    let signs = ["+", "-", "*", "/", "div", "mod", "=", "≠", "<", "≥", "ET", "OU", "dans"];
    let operations = signs.map(|sign| format!("Écrire a {sign} b"));
    check_on_all_pairs(&operations.each_ref().map(String::as_str));
    check_on_all_pairs(&[
        "Écrire Min(a, b), Max(a, b)",
        "Écrire a[b]",
        "Écrire a[b - 1]",
        "Écrire a ^ 2, 2 ^ Min(b, 70)",
        "Écrire a = Vide, NON b",
        "Écrire -a, Abs(a), Longueur(b)",
        "Écrire Code(a), Caractère(b)",
        "Écrire a.x, b^.x",
    ]);
}

#[test]
fn shortcuts_store_any_values_as_the_plain_way_does() {
    check_on_all_pairs(&[
        "c ← a\na[b] ← 1\nÉcrire a, c",
        "a[b] ← \"é\"\nÉcrire a",
        "r ← R(1, 1)\nc ← r\nPour chaque v dans [a, b]\nr.y ← v\nr.x ← v\nFinPour\nÉcrire r, c",
        "Variable t : tableau[1..2] de réels\nt[1] ← a\nt[1] ← b\nÉcrire t",
        "Variable t : tableau[1..2] de ^R\nt[1] ← a\nt[1] ← b\nÉcrire t",
        "Variable s : chaîne\nVariable n : entier\ns ← a\nn ← b\nÉcrire s, n",
        "Fonction F(t : tableau de tableaux d'entiers)\nRetourner t\nFinFonction\n\
         m ← F([[1], [2]])\nm[1][1] ← a\nm[2] ← b\nÉcrire F(m)",
    ]);
}

#[test]
fn they_agree_on_what_a_call_may_reach() {
    let start = "Enregistrement C\nt : tableau\nsuite : ^C\nFinEnregistrement\n\
        Variables globales\n    g : tableau\n    k : entier\n    p : ^C\n\
        Procédure Montrer()\nÉcrire g, k, p^\nFinProcédure\n\
        Fonction Plus(t)\nRetourner t + [0]\nFinFonction\n\
        Fonction Voir(t)\nMontrer()\nRetourner t + [0]\nFinFonction\n\
        Fonction Vider()\ng ← [[9]]\nRetourner 1\nFinFonction\n\
        Procédure Étendre(var t, n)\nt ← t + [n]\nFinProcédure\n\
        Procédure Avancer(var t)\nk ← k + 1\nt ← t + [k]\nFinProcédure\n\
        Procédure Exposer(var t)\nt ← t + [0]\nMontrer()\nFinProcédure\n\
        Procédure Deux(var t, var u)\nt ← t + [1]\nu ← u + [2]\nFinProcédure\n\
        Procédure Changer(var c, var t)\nc.t ← [7]\nt ← t + [2]\nFinProcédure\n\
        Procédure Lâcher(var t)\nLibérer(p)\nFinProcédure\n\
        Procédure Doubler(var c)\nAllouer(p^.suite)\nFinProcédure\n\
        g ← [[1], [2]]; k ← 1\nAllouer(p)\np^.t ← [3]; p^.suite ← p; q ← p\n";
    let lines = [
        "g ← Plus(g)",
        "g ← Voir(g)",
        "f ← g[1]\nf ← f + [4]\nMontrer()\ng[1] ← f",
        "Pour i de 1 à 2\nf ← g[i]\nf ← f + [4]\ng[i] ← f\nFinPour",
        "g[k] ← g[k] + [Longueur(g[k])]",
        "Étendre(g, 1)",
        "Étendre(g, Longueur(g))",
        "Étendre(g, Vider())",
        "Étendre(g, Dépiler(g))",
        "Étendre(g[k], 1)",
        "Avancer(g[k])",
        "Exposer(g)",
        "Exposer(q^.t)",
        "Deux(g[1], g[k])",
        "Deux(g, g[k])",
        "Deux(p^.t, q^.t)",
        "Deux(q^.suite^.t, g)",
        "Changer(p^, q^.t)",
        "Lâcher(q^.t)",
        "Doubler(q^.suite)",
        "q^.t ← q^.suite^.t + [1]",
        "q^.suite^.t ← q^.suite^.t + [1]",
        "q^.t ← [p]\nq^.t[1]^.t ← q^.t[1]^.t + [1]",
        "g ← Plus(g) + N\nConstante N ← Voir([1])",
    ];
    for line in lines {
        check(&format!("{start}{line}\nMontrer()"), Mode::File);
    }
}
