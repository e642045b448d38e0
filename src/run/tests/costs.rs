//! Passing by copy must never make a linear program quadratic.
//!
//! Every copy is charged to the work meter, so these tests count work rather than time.

use std::rc::Rc;

use crate::base::files::NoFiles;
use crate::compile::session::{Mode, Settings};
use crate::run::{Ending, Figure, Input};
use crate::syntax::directives::Budget;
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
Enregistrement Réponse
    valeur : entier
    mémoire : tableau
FinEnregistrement
Fonction Deux(d, i)
    d[i] ← i
    Retourner d, i
FinFonction
Fonction Emballer(i, t)
    t[i] ← i
    Retourner Réponse(i, t)
FinFonction
Fonction Descendre(i, t, reste)
    Si reste = 0 Alors Retourner Emballer(i, t) FinSi
    gauche ← Descendre(i, t, reste - 1)
    droite ← Descendre(i, gauche.mémoire, reste - 1)
    Retourner Réponse(gauche.valeur + droite.valeur, droite.mémoire)
FinFonction
Fonction Empaqueter(i, t)
    t[i] ← i
    Retourner {\"valeur\" : i, \"mémoire\" : [i, t]}
FinFonction
Procédure Noter(var d, i)
    d[i] ← i
FinProcédure
Procédure NoterDeux(var t, var u, i)
    t[i] ← i
    u[i] ← i
FinProcédure
Fonction H(x)
    Retourner x mod 2 + 1
FinFonction
Fonction Case(g : tableau[1..N, 1..2] d'entiers, i)
    Retourner g[i, 1]
FinFonction
Fonction Marquer(g : tableau[1..N, 1..2] d'entiers, i)
    g[i, 2] ← i
    Retourner g
FinFonction
Procédure Colorer(var g : tableau[1..N, 1..2, 1..2] d'entiers, i)
    g[i, 1, 2] ← i
FinProcédure
d ← {\"a\" : [], 0 : Dictionnaire(), [1, 2] : []}
l ← Vide
Variable p : Pile
Variable libre : tableau d'entiers
Variable fixe : tableau[0..N] d'entiers
Variable grille : tableau[1..N, 1..2] d'entiers ← Tableau(N, [0, 0])
Variable cube : tableau[1..N, 1..2, 1..2] d'entiers
voisins ← Tableau(N, [0])
t ← Tableau(N, 0)
m ← [Tableau(N, 0), Tableau(N, 0)]
e ← Réponse(0, [Tableau(N, 0), Réponse(0, Tableau(N, 0))])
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

#[track_caller]
fn assert_linear(statements: &[&str]) {
    let growths = statements.iter().map(|statement| (statement, growth(statement)));
    let too_steep = Vec::from_iter(growths.filter(|(_, growth)| *growth > 12));
    assert!(too_steep.is_empty(), "{too_steep:#?}");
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
    assert_linear(&statements);
}

#[test]
fn declared_bounds_are_not_checked_again() {
    assert_linear(&[
        "x ← Case(grille, i)",
        "grille ← Marquer(grille, i)",
        "grille[i] ← [i, i]; x ← Case(grille, i)",
        "Ajouter(voisins[i], i); x ← Case(voisins, i)",
        "voisins[i] ← voisins[i] + [i]; x ← Case(voisins, i)",
        "Colorer(cube, i)",
    ]);
}

#[test]
fn a_place_is_the_same_however_its_index_is_found() {
    assert_linear(&[
        "m[H(i)] ← m[H(i)] + [i]",
        "m[H(i)] ← [i] + m[H(i)]",
        "m[H(i)] ← Poser(m[H(i)], i)",
        "m[H(i)] += [i]",
        "m[i mod 2 + 1] ← m[i mod 2+1] + [i]",
        "m[i mod Longueur(m) + 1] ← m[i mod Longueur(m) + 1] + [i]",
        "k ← i mod 2; m[k + 1] ← m[k + 1] + [i]",
        "k ← 1.0; m[k] ← m[k] + [i]",
        "k ← [1, 2]; d[k] ← d[k] + [i]",
        "d[[1, H(1)]] ← d[[1, H(1)]] + [i]",
        "e.mémoire[2].mémoire ← e.mémoire[2].mémoire + [i]",
        "NoterDeux(e.mémoire[1], e.mémoire[2].mémoire, i)",
    ]);
}

#[test]
fn a_sequence_is_cut_and_extended_in_place_at_both_ends() {
    assert_linear(&[
        "t ← SousTableau(t, 1, Longueur(t) - 1)",
        "t ← SousTableau(t, 2, Longueur(t) - 1)",
        "x ← t[1]; t ← t[2..Longueur(t)] + [x]",
        "t ← t[1..Longueur(t) - 1]",
        "m[1] ← m[1][2..Longueur(m[1])]",
        "e.mémoire[1] ← SousTableau(e.mémoire[1], 2, N - i)",
        "s ← SousChaîne(s, 2, Longueur(s) - 1)",
        "s ← s[1..Longueur(s) - 1]",
        "t ← [i] + t",
        "t ← [i] + t; Défiler(t)",
        "t ← [i] + t; Dépiler(t)",
        "s ← \"a\" & s",
        "s ← \"(\" + s + \")\"",
        "t ← Concat(t, [i])",
        "Redim t(N + i)",
    ]);
}

#[test]
fn a_value_that_is_never_read_again_causes_no_copy() {
    assert_linear(&[
        "r ← Emballer(i, t); t ← r.mémoire",
        "r ← Emballer(i, t); t ← r.mémoire; t[1] ← 0; x ← r.valeur",
        "r ← Descendre(i, t, 2); t ← r.mémoire",
        "r ← Empaqueter(i, t); t ← r[\"mémoire\"][2]; t[1] ← 0; x ← r[\"valeur\"]",
        "u ← Poser(t, i); t ← u",
        "u ← t + [i]\nSi i > 0 Alors t ← u Sinon t ← [] FinSi",
        "u ← t; u[i] ← i; t ← u",
        "ligne ← m[1]; x ← ligne[i]; m[1][i] ← x + 1",
        "ligne ← m[1]; Ajouter(ligne, i); m[1] ← ligne",
        "u ← t; x ← u[i]; Modifier(t, i)",
        "u ← m[1]; m[1] ← m[2]; m[2] ← u; m[2][i] ← i",
    ]);
}

#[test]
fn what_surrounds_a_loop_does_not_make_it_copy() {
    let shown_later = "r ← Emballer(i, t); t ← r.mémoire; t[1] ← 0\nFinPour\n\
                       Pour i de 1 à 1 Faire Écrire r.valeur";
    let many_cells = String::from_iter((1..200).map(|rank| format!("m[1][{rank}] ← 0\n")));
    let after_many_cells = format!("Si i = 1 Alors\n{many_cells}FinSi\nt ← t + [i]");
    let field_after_many_cells = after_many_cells.replace("t ← t", "p.cases ← p.cases");
    assert_linear(&[shown_later, &after_many_cells, &field_after_many_cells]);
}

#[test]
fn a_dictionary_stays_quick_as_its_keys_come_and_go() {
    assert_linear(&[
        "d[i] ← i\nPour chaque clé dans d Faire Sortir FinPour\nSupprimer(d, clé)",
        "d[i] ← i; d[-i] ← i; Supprimer(d, i)",
    ]);
}

#[test]
fn global_variables_and_cells_grow_in_place() {
    let shared = "Variable globale rang : tableau\nVariable globale mot : chaîne ← \"\"\n\
                  Procédure Lister()\nÉcrire rang, mot\nFinProcédure\n\
                  Variable q : ^Pile\nAllouer(q)\nq^.cases ← []\nq2 ← q\n";
    let statements = [
        "rang ← rang + [i]",
        "rang ← [H(i)] + rang",
        "mot ← mot & \"a\" & i",
        "Ajouter(rang, i); rang[i] ← 0",
        "q^.cases ← q^.cases + [i]",
        "Empiler(q2^.cases, i)",
        "Ajouter(rang, i); rang ← Poser(rang, i)",
        "Ajouter(rang, i); Modifier(rang, i)",
        "Empiler(q^.cases, i); Modifier(q2^.cases, i)",
        "u ← rang; Ajouter(u, i); rang ← u",
        "Si i = 1 Alors q^.cases ← []; m ← [[q]] FinSi\nm[1][1]^.cases ← m[1][1]^.cases + [i]",
        "Si i = 1 Alors rang ← [[]] FinSi\nrang[1] ← rang[1] + [i]",
    ];
    let in_second_loop = |it| format!("FinPour\n{shared}Pour i de 1 à N Faire\n{it}");
    assert_linear(&statements.map(in_second_loop).each_ref().map(String::as_str));
}

#[test]
fn a_var_argument_is_moved_whatever_its_key() {
    let turn = |key| {
        format!("k ← {key}\nSi i = 1 Alors e ← {{k : Tableau(N, 0)}} FinSi\nModifier(e[k], i)")
    };
    let turns = ["[1, 2]", "1.5", "VRAI", "10^30", "\"clé\" * 20"].map(turn);
    assert_linear(&turns.each_ref().map(String::as_str));
}

#[test]
fn the_meter_does_see_a_copy_at_each_turn() {
    assert!(growth("u ← Poser(t, i)") > 80);
}
