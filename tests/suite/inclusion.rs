//! An included file, in each command that shows a line or carries a program elsewhere.

use crate::support::Folder;

const TOOLS: &str = "Constante K ← 2\nFonction Double(n)\n    Retourner K * n\nFinFonction\n";

fn folder(program: &str) -> Folder {
    let folder = Folder::with(format!("//@ inclure : outils.algo\n{program}"));
    folder.write("outils.algo", TOOLS);
    folder
}

#[test]
fn a_message_gives_a_path_that_can_be_opened() {
    let folder = Folder::new();
    folder.write("tp/essai.algo", "//@ inclure : lib/outils.algo\nÉcrire Double(VRAI)");
    folder.write("tp/lib/outils.algo", TOOLS);
    folder.algo("tp/essai.algo").exits(1).says("[tp/lib/outils.algo:3:15]");
}

#[test]
fn traces_name_the_file() {
    let folder = folder("x ← 1\nx ← Double(x)\n");
    folder.algo("trace essai.algo").says("[outils.algo] Retourner K * n");
    folder.algo("trace essai.algo --format csv").says("outils.algo:3");
    folder.algo("trace essai.algo --format json").says(r#""file":"outils.algo","line":3"#);
    // Line 3 is the program's own.
    let table = folder.algo("trace essai.algo --at 3 --vars x,Double(x) --format csv").stdout;
    assert!(table.lines().count() == 2 && table.contains("2;4"), "{table}");
    folder.exactly(&["step", "essai.algo"], "\n\n\n\n").says("pas 4, ligne 3 de « outils.algo »");
}

#[test]
fn a_table_has_no_column_for_an_included_routine_that_is_never_called() {
    let table = "trace essai.algo --view table --format csv";
    folder("x ← 1\n").algo(table).says("appel;x;sortie");
    folder("x ← Double(1)\n").algo(table).says("appel;x;n;sortie");
}

#[test]
fn a_change_to_it_shows_in_the_figures_that_include_it() {
    let folder = folder("Écrire Double(4)\n//@ vérifie : Double(K) > 3\n");
    folder.algo("test essai.algo --update").exits(0);
    folder.replace("outils.algo", "K * n", "n + K");
    folder.algo("test essai.algo").exits(1).says("ligne 3 de « outils.algo » : Retourner n + K");
}

#[test]
fn a_copy_may_include_what_its_model_does_and_no_other_program() {
    let folder =
        folder("Fonction F(n)\n    Retourner Double(n) + 1\nFinFonction\n//@ vérifie : F(1) = 3\n");
    folder.write(
        "copies/ana.algo",
        "//@ inclure : outils.algo\nFonction F(n)\nRetourner 1 + Double(n)\nFinFonction",
    );
    folder.algo("test copies --against essai.algo").exits(0);
    for stolen in ["essai.algo", "ana.algo"] {
        folder.write("copies/bob.algo", format!("//@ inclure : {stolen}\n"));
        folder.algo("test copies/bob.algo --against essai.algo").exits(1);
    }
    folder
        .algo("page essai.algo --exercise")
        .exits(0)
        .says("//@ inclure : outils.algo")
        .says("contient aussi « outils.algo »");
}

#[test]
fn the_repl_includes_and_saves_a_program_that_stands_alone() {
    let folder = folder("");
    folder.exactly(&[], "//@ inclure : outils.algo\nDouble(4)\n:enregistrer seul.algo\n").says("8");
    std::fs::remove_file(folder.path("outils.algo")).unwrap();
    folder.algo("seul.algo").prints("8\n");
}
