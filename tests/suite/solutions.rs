//! No page holds a solution or a student's work, unless it is asked to.

use crate::page::{content, paths};
use crate::support::Folder;

const STATEMENT: &str = "// Écrivez Double(n).\n//@ exercice\n//@ vérifie : Double(2) = 4\n";
const DOUBLE: &str = "Fonction Double(n)\n    Retourner n + n // SECRET\nFinFonction\n";

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("tp/modele.algo", format!("{STATEMENT}{DOUBLE}"));
    folder.write("tp/figure.algo", "Écrire 1");
    folder
}

/// The paths of the files in a page that holds no secret.
#[track_caller]
fn published(folder: &Folder, page: &str) -> Vec<String> {
    let page = folder.read(page);
    assert!(!page.contains("SECRET"));
    paths(&content(&page))
}

#[test]
fn a_marked_model_is_offered_as_an_exercise() {
    let folder = folder();
    folder.algo("page tp").exits(0).says("1 figure et 1 exercice");
    assert_eq!(published(&folder, "tp/index.html"), ["figure.algo", "modele.algo"]);
    folder.algo("page tp/modele.algo").exits(0).says("1 exercice").says("À compléter");
    assert_eq!(published(&folder, "tp/modele.html"), ["modele.algo"]);
    for asked in ["tp", "tp/modele.algo"] {
        let page = folder.algo(&format!("page {asked} --solutions -o -")).exits(0);
        assert!(page.says("contient des corrigés").stdout.contains("SECRET"));
    }
}

#[test]
fn the_workshop_holds_no_solution_of_the_course() {
    let folder = Folder::new();
    let solution = "on finit par une marche";
    assert!(!folder.algo("page -o -").exits(0).stdout.contains(solution));
    assert!(folder.algo("page --solutions -o -").exits(0).stdout.contains(solution));
}

#[test]
fn a_model_with_a_mistake_is_left_out_with_what_it_includes() {
    for (old, new) in [
        ("//@ exercice", "//@ exercise"),
        ("//@ exercice", "//@ Exercice : le double"),
        ("= 4", "= 5"),
        ("FinFonction", "Si"),
    ] {
        let folder = folder();
        folder.write("tp/aide.algo", "Constante SECRET = 1");
        folder.replace("tp/modele.algo", "//@ vérifie", "//@ inclure : aide.algo\n//@ vérifie");
        folder.replace("tp/modele.algo", old, new);
        folder.algo("page tp").exits(1).says("Le modèle « modele.algo »");
        assert_eq!(published(&folder, "tp/index.html"), ["figure.algo"], "{new}");
    }
    let folder = folder();
    folder.write("tp/algo.conf", "n'importe quoi");
    folder.algo("page tp").exits(1);
    assert_eq!(published(&folder, "tp/index.html"), ["figure.algo"]);
}

#[test]
fn a_solution_in_an_included_file_stays_out() {
    let folder = folder();
    folder.write("tp/corrige.algo", DOUBLE);
    folder.write(
        "tp/modele.algo",
        format!("// Voir corrige.algo.\n{STATEMENT}//@ inclure : corrige.algo"),
    );
    folder.write("tp/demo.algo", "//@ inclure : corrige.algo\nÉcrire Double(1)");
    folder.algo("page tp").exits(0).says("« demo.algo » reste hors de la page");
    assert_eq!(published(&folder, "tp/index.html"), ["figure.algo", "modele.algo"]);

    folder.replace("tp/modele.algo", "//@ exercice\n", "");
    folder.algo("page tp/modele.algo --exercise").exits(0).says("  Fonction Double(n)\n");
    assert_eq!(published(&folder, "tp/modele.html"), ["modele.algo"]);
}

#[test]
fn another_included_file_is_only_given_if_the_statement_names_it() {
    let folder = folder();
    folder.write("tp/aide.algo", "Fonction Aide(n)\nRetourner 2 * n // SECRET\nFinFonction");
    folder.replace("tp/modele.algo", "//@ exercice", "//@ exercice\n//@ inclure : aide.algo");
    for (old, new) in [("(n).", "(n) dans mon_aide.algo."), ("= 4", "= Aide(2)")] {
        folder.replace("tp/modele.algo", old, new);
        folder.algo("page tp").exits(0).says("citez son nom dans l'énoncé");
        assert_eq!(published(&folder, "tp/index.html"), ["figure.algo", "modele.algo"]);
    }
    folder.replace("tp/modele.algo", "dans mon_aide", "avec aide");
    let ran = folder.algo("page tp/modele.algo").exits(0).says("//@ inclure : aide.algo");
    assert!(!ran.stderr.contains("Fonction Aide"));
    assert_eq!(paths(&content(&folder.read("tp/modele.html"))), ["modele.algo", "aide.algo"]);
}

#[test]
fn a_figure_cannot_bring_a_model_along() {
    for figure in ["//@ inclure : modele.algo\nÉcrire Double(1)", "Écrire Lignes(\"modele.algo\")"]
    {
        let folder = folder();
        folder.write("tp/demo.algo", figure);
        folder.algo("page tp/demo.algo").exits(2).says("« modele.algo »").says("--solutions");
        folder.algo("page tp").exits(0).says("« demo.algo » reste hors de la page");
        assert_eq!(published(&folder, "tp/index.html"), ["figure.algo", "modele.algo"]);
    }
}

#[test]
fn a_folder_leaves_out_the_copies_of_a_class() {
    let folder = folder();
    folder.write(
        "tp/triple.algo",
        "//@ exercice\n//@ cas : 2\n//@ réponse : 6\nLire n\nÉcrire 3 * n",
    );
    for (name, text) in [
        ("Copies 2B/a.algo", "Écrire SECRET"),
        ("Nom_12_assignsubmission_file/tp.algo", "Écrire \"SECRET\""),
        ("b.algo", DOUBLE),
        ("c.algo", "// Écrivez Double(n).\nÉcrire \"SECRET\""),
        ("2C/d/tp.algo", "Lire n\nÉcrire n * 3 // SECRET"),
        ("2C/e.algo", DOUBLE),
        ("2C/f.algo", "SECRET, je n'ai pas su"),
    ] {
        folder.write(&format!("tp/{name}"), text);
    }
    folder.write("tp/cours/homonyme.algo", "Fonction Double(t)\nRetourner [t, t]\nFinFonction");
    folder.write("tp/cours/triple.algo", "//@ cas : 1\n//@ affiche : 3\nLire n\nÉcrire 3 * n");
    folder.algo("test --update tp");
    let ran = folder.algo("page tp").exits(0).says("laisse de côté 7 copies d'élève");
    assert!(!ran.stderr.contains("SECRET"));
    let kept =
        ["cours/homonyme.algo", "cours/triple.algo", "figure.algo", "modele.algo", "triple.algo"];
    assert_eq!(published(&folder, "tp/index.html"), kept);
    assert_eq!(paths(&content(&folder.algo("page tp --solutions -o -").stdout)), kept);
    folder.algo("page .").exits(0);
    assert_eq!(published(&folder, "index.html"), kept.map(|name| format!("tp/{name}")));
}
