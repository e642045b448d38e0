//! A teacher's day with `algo test` and `algo examples`.

use crate::support::{Folder, Ran, files_under, project};

const SNAPSHOT: &str = "snapshots/table.snap";

fn recorded() -> Folder {
    let folder = Folder::with_figures(&["monnaie/table"]);
    folder.algo("test").exits(1).says("algo test --update table.algo");
    folder.algo("test --update").exits(0).says("1 enregistrée");
    folder
}

#[test]
fn a_harmless_edit_changes_nothing() {
    let folder = recorded();
    for (old, new) in [
        ("←", "<-"),
        ("FinSi", "fin si // fini"),
        ("Écrire", "AFFICHER"),
        ("    ", "\t"),
        ("\n", "\r\n\r\n"),
    ] {
        folder.replace("table.algo", old, new);
    }
    folder.replace(SNAPSHOT, "\n", "\r\n");
    folder.algo("test").exits(0).says("1 conforme");
}

#[test]
fn a_change_that_only_the_trace_shows_is_located() {
    let folder = recorded();
    folder.replace("table.algo", "m[s] ← 99", "m[s] ← 98");
    folder
        .algo("test")
        .exits(1)
        .says("sortie : inchangée")
        .says("au pas 4, ligne 9 : m[s] ← 98")
        .says("m[1] ← 99");
    let verdict = folder.algo("test --json").exits(1).json();
    assert_eq!(
        (&verdict["status"], &verdict["changes"][0]["line"]),
        (&"changed".into(), &9.into())
    );
    folder.piped("test --review", "n\n").exits(1);
    folder.piped("test --review", "o\n").exits(0);
    folder.algo("test").exits(0);
}

#[test]
fn a_change_past_step_500_or_inside_a_large_value_is_caught() {
    let folder = Folder::with(
        "//@ budget : 9000\nt ← Tableau(5000, 0)\nPour i de 1 à 900 Faire\nFinPour\nu ← t + [1] + \
         t\n",
    );
    folder.algo("test --update").exits(0);
    folder.replace("essai.algo", "[1]", "[2]");
    folder.algo("test").exits(1).says("au pas 903, ligne 5 : u ← t + [2] + t");
}

#[test]
fn a_broken_claim_is_never_recorded_until_it_is_rewritten() {
    let folder = recorded();
    let before = folder.read(SNAPSHOT);
    folder.replace("table.algo", "Lire somme", "Lire somme\nrien ← 0");
    folder
        .algo("test --update")
        .exits(1)
        .says("//@ pas : 129")
        .says("constaté : 130 pas")
        .says("129 → 130");
    assert_eq!(folder.read(SNAPSHOT), before);

    folder.piped("test --review", "oui\n").exits(0).says("Le texte du cours cite");
    assert!(
        ["130", "154", "273"]
            .iter()
            .all(|steps| folder.read("table.algo").contains(&format!("//@ pas : {steps}\n")))
    );
    folder.algo("test").exits(0);
}

#[test]
fn a_mistake_cannot_be_accepted() {
    for (old, new, message) in
        [("m[somme],", "m[0],", "finir normalement"), ("FinPour\nÉcrire", "Écrire", "FinPour")]
    {
        let folder = recorded();
        folder.replace("table.algo", old, new);
        let before = [SNAPSHOT, "table.algo"].map(|file| folder.read(file));
        folder.piped("test --review", "o\no\n").exits(1).says(message);
        folder.algo("test --update").exits(1);
        assert_eq!([SNAPSHOT, "table.algo"].map(|file| folder.read(file)), before);
    }
}

#[test]
fn a_new_coin_system_is_accepted_by_review_alone() {
    let folder = recorded();
    folder.replace("table.algo", "[1, 3, 4]", "[1, 2, 6]");
    let before = [SNAPSHOT, "table.algo"].map(|file| folder.read(file));
    folder.algo("test --update").exits(1);
    folder
        .piped("test --review", "n\n")
        .exits(1)
        .says("ligne 28 : //@ affiche : optimum : 1 pièces");
    assert_eq!([SNAPSHOT, "table.algo"].map(|file| folder.read(file)), before);
    folder.piped("test --review", "o\n").exits(0);
    assert!(folder.read("table.algo").contains("//@ affiche : optimum : 1 pièces\n//@ cas : 7"));
    folder.algo("test").exits(0);
}

#[test]
fn every_kind_of_claim_is_checked_and_can_be_rewritten() {
    let figure = |factor: u32, [answer, double, end]: [&str; 3]| {
        format!(
            "//@ vérifie : F(2) = {double}\n//@ cas : 5\n//@ réponse : {answer}\n{end}Fonction \
             F(n)\n Retourner {factor} * n\nFinFonction\nLire n\nÉcrire F(n), \"pour\", n\n"
        )
    };
    let folder = Folder::with(figure(2, ["10", "4", ""]));
    folder.algo("test --update").exits(0);
    assert!(folder.read("snapshots/essai.snap").contains("appel f(2)"));
    folder.replace("essai.algo", "F(2) = 4", "f( 2 ) == 4 // le double");
    folder.algo("test").exits(0);
    folder.write("essai.algo", figure(3, ["10", "4", "//@ arrêt : budget\n"]));
    folder.algo("test").exits(1).says("F(2) donne 6, au lieu de 4").says("« 15 pour 5 »");
    folder.piped("test --review", "o\n").exits(0);
    assert_eq!(folder.read("essai.algo"), figure(3, ["15", "6", ""]));
}

#[test]
fn a_check_is_any_condition_and_says_what_it_obtained() {
    let verdict = |check: &str| {
        let definitions = "Constante N = 3\nFonction F(x)\n Retourner x / 10\nFinFonction";
        Folder::with(format!("//@ vérifie : {check}\n{definitions}")).algo("test --update")
    };
    for check in [
        "F(1) + F(2) = 0.3",
        "F(1) + F(2) - F(3) = 0",
        "F(N) < 1 ET N ≠ 2 // ; note",
        "s ← \";\" ; s = \";\"",
        "N est impair",
    ] {
        verdict(check).exits(0);
    }
    for (check, message) in [
        ("F(10) = \"1\"", "F(10) donne 1, au lieu de \"1\""),
        ("N = 2 ET [1][N] = 1", "N vaut 3, au lieu de 2"),
        ("F(20)", "F(20) donne 2, au lieu de VRAI"),
        ("F(\"a\") = 1", "à la ligne 4"),
        ("G(1) = 1", "« G »"),
        ("F(1 = 1", "constaté"),
    ] {
        verdict(check).exits(1).says(message);
    }
}

#[test]
fn a_figure_that_stops_for_lack_of_input_is_not_recorded() {
    let folder = Folder::with("Lire n\nÉcrire n");
    folder.algo("test --update").exits(1).says("//@ cas : 6");
    let body = algo::snapshot(folder.path("essai.algo")).unwrap();
    folder.write("snapshots/essai.snap", format!("---\nsource: algo\n---\n{body}\n"));
    assert!(body.starts_with("format 2\n"), "{body}");
    folder.algo("test").exits(1).says("ne voit rien de la suite");
    folder.replace("essai.algo", "Lire", "//@ arrêt : entree-epuisee\nLire");
    folder.algo("test").exits(0).says("1 conforme");
}

/// What `algo test` says once `old` has become `new` in a recorded figure.
fn after_edit(figure: &str, old: &str, new: &str) -> Ran {
    let folder = Folder::with(format!("//@ budget : 9000\n{figure}"));
    folder.algo("test --update").exits(0);
    folder.replace("essai.algo", old, new);
    folder.algo("test")
}

#[test]
fn the_default_input_and_an_errors_values_are_locked() {
    let (before, after) = ("entrée : 1\n//@ cas : 2", "cas : 1\n//@ entrée : 2");
    after_edit(&format!("//@ {before}\nLire n"), before, after).exits(1).says("c'est désormais");
    after_edit("t ← [5]\nÉcrire t[2]", "[2]", "[0]").exits(1).says("(indice 2,").says("(indice 0,");
    after_edit("x ← 1\nÉcrire Racine(-x)", "-x", "-2 * x").exits(1).says("(-2)");
}

#[test]
fn a_declaration_is_no_change_however_late_or_large_the_value() {
    let late = "Pour i de 1 à 600 Faire\nFinPour\n";
    let typed = "Variable t : tableau[1..100] de réels\nt ←";
    for start in ["", late] {
        after_edit(&format!("{start}t ← Tableau(100, 0)"), "t ←", typed).exits(0);
        after_edit(&format!("{start}x ← 2"), "← 2", "← 2.0").exits(0);
    }
}

#[test]
fn a_difference_in_abbreviated_data_is_located() {
    let lines = "Pour i de 1 à 1200 Faire\nÉcrire i = 1100\nFinPour";
    for (figure, old, new, place) in [
        ("t ← Tableau(76, 0) + [1] + Tableau(23, 0)", "[1]", "[2]", "à la case 77 sur 100"),
        ("t ← Tableau(99, 0)", "99", "90", "à la case 91 (longueur : 99 → 90)"),
        (
            "t ← Tableau(5000, 0) + [1] + Tableau(9, 0)",
            "[1]",
            "[2]",
            "entre les cases 4993 et 5008",
        ),
        ("Écrire Tableau(150, 0) + [1]", "[1]", "[2]", "au caractère 452"),
        (lines, "1100", "1150", "à la ligne 1100"),
        (lines, "1100", "1150", "au pas 2200"),
    ] {
        let ran = after_edit(figure, old, new).exits(1).says(place);
        assert!(new == "90" || !ran.stdout.contains(" #"), "{}", ran.stdout);
    }
}

#[test]
fn format_1_is_migrated_by_update_alone() {
    let folder = Folder::new();
    for file in
        [files_under("tests/format-1", "algo"), files_under("tests/format-1", "snap")].concat()
    {
        let name = file.strip_prefix(project("tests/format-1")).unwrap();
        folder.write(name.to_str().unwrap(), std::fs::read(&file).unwrap());
    }
    let format = || folder.read("snapshots/valeurs.snap").contains("\nformat 2\n");
    folder.piped("test --review", "o\n").exits(0).says("5 conformes");
    assert!(!format());
    folder.algo("test --update").exits(0).says("passe au format 2").says("5 enregistrées");
    assert!(format());
    folder.algo("test --update").exits(0).says("5 conformes");
}

#[test]
fn a_renamed_figure_is_recognised_and_a_backup_hides_no_orphan() {
    let folder = recorded();
    std::fs::rename(folder.path("table.algo"), folder.path("table.algo~")).unwrap();
    folder.write("table.txt", "des notes sur la figure");
    folder.write("autre.algo", "Écrire 1");
    folder.algo("test --update").exits(1).says("table.snap : SANS FIGURE");
    folder.write("rendu.algo", folder.read("table.algo~"));
    folder.algo("test").exits(1).says("RENOMMÉE").says("2 figures : 1 conforme, 1 en échec.");
    folder.algo("test --update").exits(0);
    assert!(folder.path("snapshots/rendu.snap").exists() && !folder.path(SNAPSHOT).exists());
}

#[test]
fn two_files_never_share_a_snapshot() {
    let folder = Folder::new();
    folder.write("a.txt", "Écrire 1");
    folder.algo("test --update a.txt").exits(0);
    std::fs::rename(folder.path("snapshots/a.txt.snap"), folder.path("snapshots/a.snap")).unwrap();
    folder.algo("test a.txt").exits(0);
    folder.write("a.algo", "Écrire 2");
    folder.algo("test --update a.algo a.txt").exits(0);
    folder.algo("test . a.txt").exits(0).says("2 conformes");
    folder.write("a", "Écrire 3");
    folder.algo("test --update a").exits(1).says("le même instantané que « a.algo »");
}

#[test]
fn damaged_and_newer_snapshots_are_named() {
    let folder = recorded();
    let whole = folder.read(SNAPSHOT);
    for damaged in ["", "bonjour", &whole[..whole.find("cas 2").unwrap()]] {
        folder.write(SNAPSHOT, damaged);
        folder.algo("test").exits(1).says("est abîmé");
    }
    folder.algo("test --update").exits(0);
    folder.replace(SNAPSHOT, "format 2", "format 3");
    folder.algo("test --update").exits(1).says("Mettez algo à jour");
    assert!(folder.read(SNAPSHOT).contains("format 3"));
}

#[test]
fn a_snapshot_saved_again_as_utf_16_is_accepted() {
    let folder = recorded();
    let text = format!("\u{feff}{}", folder.read(SNAPSHOT));
    folder.write(SNAPSHOT, Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes)));
    folder.algo("test").exits(0);
}

#[test]
fn a_header_that_insta_wrote_is_accepted() {
    let folder = recorded();
    folder.replace(
        SNAPSHOT,
        "source: algo\n",
        "source: tests/suite/figures.rs\nexpression: body\n",
    );
    folder.algo("test").exits(0);
}

#[test]
fn a_snapshot_without_a_figure_and_a_folder_without_figures_fail() {
    let folder = recorded();
    folder.write("snapshots/ancienne.snap", folder.read(SNAPSHOT));
    folder.algo("test").exits(1).says("ancienne.snap");
    Folder::new().algo("test").exits(2).says("Aucun fichier");
}

#[test]
fn one_figure_never_holds_up_the_others() {
    let folder = recorded();
    folder.write("sans_fin.algo", "//@ budget : illimité\nTantQue VRAI Faire\nFinTantQue\n");
    folder.write("lit.algo", "//@ affiche : 1\nLire n\nÉcrire n\n");
    folder.write("word.algo", b"PK\x03\x04");
    folder
        .piped("test --update", "1\n")
        .exits(1)
        .says("20000000 pas, le plafond")
        .says("entree-epuisee")
        .says("Word")
        .says("1 conforme, 3 en échec");
}

#[test]
fn a_figure_may_claim_a_mistake_found_before_running() {
    let folder = Folder::with("//@ arrêt : nom-inconnu\nÉcrire x\n");
    folder.algo("test --update").exits(0);
    assert!(folder.read("snapshots/essai.snap").contains("fin : erreur nom-inconnu"));
}

#[test]
fn examples_overwrite_nothing() {
    let folder = Folder::new();
    folder.algo("examples").exits(0).says("glouton.algo");
    folder.write("cours/monnaie/glouton.algo", "le mien");
    folder.algo("examples cours").exits(0).says("reste tel quel");
    assert_eq!(folder.read("cours/monnaie/glouton.algo"), "le mien");
    assert!(folder.path("cours/wordle/mots.txt").exists());
}

#[test]
fn a_name_is_found_whether_its_accents_are_composed_or_not() {
    for (on_disk, other) in [("e\u{301}", "é"), ("é", "e\u{301}")] {
        let folder = Folder::new();
        folder.write(&format!("{on_disk}t{on_disk}/donn{on_disk}es.txt"), "un");
        folder.write(&format!("carr{on_disk}.algo"), "Écrire Lignes(\"été/données.txt\")");
        folder.algo(&format!("carr{other}.algo")).exits(0).prints("[\"un\"]\n");
        folder.algo("test --update").exits(0);
        let [old, new] =
            [on_disk, other].map(|accent| folder.path(&format!("snapshots/carr{accent}.snap")));
        std::fs::rename(old, new).unwrap();
        folder.algo("test").exits(0).says("1 figure : 1 conforme.");
        folder.replace(&format!("carr{on_disk}.algo"), "Écrire", "Écrire 1,");
        folder.algo("test --update").exits(0);
        assert_eq!(std::fs::read_dir(folder.path("snapshots")).unwrap().count(), 1);
    }
}

#[test]
fn review_keeps_a_checks_comment_and_never_writes_what_would_not_parse() {
    let figure = |expected: &str, result: &str| {
        format!(
            "//@ vérifie : F() = {expected} // p. 13\nFonction F()\nRetourner {result}\nFinFonction"
        )
    };
    for (result, expected) in [("[2]", "[2]"), ("\"x\\ny\"", "1"), ("\"\\\"\"", "1")] {
        let folder = Folder::with(figure("1", result));
        folder.piped("test --review", "o\n");
        assert_eq!(folder.read("essai.algo"), figure(expected, result));
    }
}
