//! `algo check --fix`. What each mend makes of a program is in `tests/cases/mends.toml`.

use crate::cases::{self, Case};
use crate::support::Folder;

#[test]
fn it_shows_what_changes_and_reports_what_is_left() {
    let folder = Folder::with("Écrire 1\nEcrir 2\nÉcrire 3,5\n");
    folder.write("juste.algo", "Écrire 1");
    let ran = folder.algo("check --fix .").exits(1).says("virgule-ambigue");
    ran.says("essai.algo, ligne 2 :\n- Ecrir 2\n+ Écrire 2\n")
        .says("2 fichiers, 1 corrigé : 1 erreur.");
    assert_eq!(folder.read("juste.algo"), "Écrire 1");
}

#[test]
fn a_file_keeps_its_encoding_and_its_line_ends() {
    for (encoding, newline, arrow) in [
        (None, "\r\n", "←"),
        (Some("utf-8-sig"), "\n", "←"),
        (Some("utf-16"), "\r\n", "←"),
        (Some("cp1252"), "\r\n", "<-"),
    ] {
        let saved = |arrow: &str| {
            let source = format!("// La durée de l'été\ndurée {arrow} 3\nÉcrire durée\n");
            Case::saved(source, encoding, newline).bytes()
        };
        let folder = Folder::with(saved("prend"));
        folder.algo("check --fix essai.algo").exits(0);
        assert_eq!(std::fs::read(folder.path("essai.algo")).unwrap(), saved(arrow), "{encoding:?}");
    }
}

#[test]
fn what_is_not_a_program_in_plain_text_is_left_as_it_is() {
    let algobox = r#"<?xml version="1.0"?><Algo><item algoitem="x → 1" code="5#x#1"/></Algo>"#;
    for (name, text) in [("essai.alg", algobox), ("notes.md", "x → 1"), ("somme.py", "x → 1")] {
        let folder = Folder::new();
        folder.write(name, text);
        folder.algo(&format!("check --fix {name}")).exits(2).says("laissé tel quel");
        assert_eq!(folder.read(name), text);
    }
    Folder::new().piped("check --fix -", "x → 1").exits(2).says("un nom");
}

#[test]
fn an_included_file_is_not_mended_through_its_user() {
    let folder = Folder::with("//@ inclure : outils.algo\nEcrir F()\n");
    let tools = "Fonction F()\n    x → 1\n    Retourner x\nFinFonction\n";
    folder.write("outils.algo", tools);
    folder.algo("check --fix essai.algo").exits(1);
    assert_eq!(folder.read("outils.algo"), tools);
    folder.algo("check --fix .").exits(0);
    folder.algo("essai.algo").prints("1\n");
}

#[test]
fn no_accepted_case_changes_its_run_and_a_second_pass_changes_nothing() {
    for case in cases::all().iter().filter(|case| !case.is_random()) {
        let folder = case.folder();
        let check = |option: &str| folder.algo(&format!("check {option} essai.algo"));
        let bytes = || std::fs::read(folder.path("essai.algo")).unwrap();
        check("--fix");
        let mended = bytes();
        if mended == case.bytes() {
            continue;
        }
        check("--fix");
        assert_eq!(bytes(), mended, "{}", case.name);
        let result = |folder: &Folder| {
            let report = case.run(folder).json();
            ["status", "output", "steps"].map(|field| report[field].clone())
        };
        let before = result(&case.folder());
        let has_run = before[0] == "ok" || before[2] != 0;
        assert!(!has_run || result(&folder) == before, "{}", case.name);
    }
}
