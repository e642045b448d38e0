//! Passing by copy must never make a linear program quadratic.
//!
//! Every copy is charged to the work meter, so these tests count work rather than time.

use std::rc::Rc;

use crate::base::files::NoFiles;
use crate::compile::directives::Budget;
use crate::compile::session::{Mode, Settings};
use crate::run::{Ending, Figure, Input};
use crate::value::meter;

const ROUTINES: &str = "
Fonction Poser(t, i)
    t[i] ← i
    Retourner t
FinFonction
Fonction Relayer(t, i)
    Retourner Poser(t, i)
FinFonction
Fonction Typée(t : tableau d'entiers, i) : tableau d'entiers
    t[i] ← i
    Retourner t
FinFonction
Fonction Lue(t : tableau de réels, i)
    Retourner t[i]
FinFonction
Procédure Modifier(var t, i)
    t[i] ← i
FinProcédure
Fonction Allonger(s, c)
    Retourner s & c
FinFonction
Enregistrement Pile
    cases : tableau d'entiers
FinEnregistrement
Enregistrement Maillon
        valeur : entier
        suivant : Maillon
    FinEnregistrement
    Fonction Deux(d, i)
        d[i] ← i
        Retourner d, i
    FinFonction
    Procédure Noter(var d, i)
        d[i] ← i
    FinProcédure
    d ← {\"a\" : [], 0 : Dictionnaire()}
    l ← Vide
    Variable p : Pile
Variable libre : tableau d'entiers
Variable fixe : tableau[0..N] d'entiers
t ← Tableau(N, 0)
m ← [Tableau(N, 0), Tableau(N, 0)]
s ← \"é\" * N
";

fn work(statement: &str, size: usize) -> u64 {
    let program =
        format!("Constante N ← {size}\n{ROUTINES}Pour i de 1 à N Faire\n{statement}\nFinPour");
    let settings = Settings { budget: Some(Budget::Unlimited), ..Settings::default() };
    let figure = Figure::new("", program.as_bytes(), Rc::new(NoFiles), settings, Mode::File);
    let before = meter::work_done();
    let conclusion = figure
        .runnable()
        .unwrap_or_else(|| panic!("{:?}", figure.diagnostics))
        .run()
        .play(&mut Input::default());
    assert!(matches!(conclusion.ending, Ending::Done), "{conclusion:?}");
    meter::work_done() - before
}

fn growth(statement: &str) -> u64 {
    work(statement, 5_000) / work(statement, 500)
}

#[test]
fn ten_times_the_turns_cost_ten_times_the_work() {
    let statements = [
        "t ← Poser(t, i)",
        "t ← Relayer(t, i)",
        "t ← Poser(Poser(t, i), 1)",
        "t ← Typée(t, i)",
        "fixe ← Typée(fixe, i)",
        "fixe ← Poser(fixe, i)",
        "x ← Lue(t, i); t[i] ← 0.5",
        "Modifier(t, i)",
        "Modifier(fixe, i)",
        "Modifier(m[2], i)",
        "Modifier(p.cases, i)",
        "t ← t + [i]",
        "t ← t + [Longueur(t), t[i]] + [0]",
        "libre ← libre + [i]",
        "p.cases ← p.cases + [i]",
        "m[1] ← m[1] + [i]",
        "m[1] ← Poser(m[1], i)",
        "m[i mod 2 + 1] ← m[i mod 2 + 1] + [i]",
        "m[i mod 2 + 1] ← Poser(m[i mod 2 + 1], i)",
        "m[2][i] ← i",
        "s ← s & \"a\"",
        "s ← s + i + \", \"",
        "s ← Allonger(s, \"a\")",
        "s[i] ← s[N + 1 - i]",
        "Empiler(t, i); x ← Sommet(t) + Dépiler(t)",
        "Enfiler(t, Défiler(t))",
        "Défiler(t)",
        "libre ← libre + [Défiler(t)]",
        "d, x ← Deux(d, i)",
        "x, t ← i, t + [i]",
        "Ajouter(libre, i); x ← Lue(libre, i)",
        "Ajouter(m[i mod 2 + 1], i)",
        "Ajouter(p.cases, i)",
        "Échanger(t[i], t[1]); Échanger(m[1], m[2]); m[1][i] ← i",
        "t[i], t[1] ← t[1], t[i]",
        "Affirmer t[i] ≤ Longueur(t); t[i] ← i",
        "d[i] ← i; x ← i + 1 dans d",
        "d[[i, 1]] ← i; d[Chaîne(i)] ← i; Supprimer(d, [i, 1])",
        "d[0][i] ← i",
        "Noter(d, i)",
        "d ← Poser(d, i)",
        "Ajouter(d[\"a\"], i)",
        "d[\"a\"] ← d[\"a\"] + [i]",
        "l ← Maillon(i, l); x ← l = Vide",
    ];
    for statement in statements {
        assert!(growth(statement) <= 12, "{statement}: ×{}", growth(statement));
    }
}

#[test]
fn the_meter_does_see_a_copy_at_each_turn() {
    assert!(growth("u ← Poser(t, i)") > 80);
}
