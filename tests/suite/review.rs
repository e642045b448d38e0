//! `algo test --against --review`, and the file that keeps its decisions.

use crate::marking::{grades_of, with_model};
use crate::support::{Folder, project};

const REVIEW: &str = "test copies --against modele.algo --review";

fn class() -> Folder {
    let program =
        |words: &str, divisor: u8| format!("Lire a\nÉcrire [{words}][Min(a mod {divisor}, 1) + 1]");
    let cases = "//@ cas : 2024\n//@ réponse : bissextile\n//@ cas : 2023\n\
                 //@ réponse : non bissextile\n//@ cas : 2022\n\
                 //@ réponse : non bissextile\n";
    let folder =
        with_model(&(cases.to_owned() + &program("\"bissextile\", \"non bissextile\"", 4)));
    folder.write("copies/a.algo", program("\"Oui\", \"Non\"", 4));
    folder.write("copies/b.algo", program("\"OUI !\", \"NON !\"", 2));
    folder.write("copies/c.algo", program("\"Bof\", \"non bissextile\"", 4));
    folder
}

#[test]
fn one_answer_settles_a_wording_for_the_class_and_for_later() {
    let folder = class();
    assert_eq!(grades_of(&folder, ""), ["???", "???", "?++"]);
    folder
        .piped(REVIEW, "9\noui sauf 1\n")
        .exits(1)
        .says("Question 1 sur 1")
        .says("1. « Bof » pour « bissextile » (copies/c.algo)")
        .says("2. « Oui » pour « bissextile » (copies/a.algo et copies/b.algo)")
        .says("3. donc faux : « OUI ! » pour « non bissextile »")
        .says("3 copies : 1 juste.");
    folder.write("copies/d.algo", folder.read("copies/a.algo").replace("Oui", "oui."));
    assert_eq!(grades_of(&folder, ""), ["+++", "++-", "-++", "+++"]);
    assert!(!folder.piped(REVIEW, "").stderr.contains("Question"));
}

#[test]
fn nothing_is_decided_without_an_answer_and_a_no_leaves_the_other_meanings_open() {
    let folder = class();
    for answers in ["", "\n", "p\n", "q\no\n"] {
        folder.piped(REVIEW, answers).exits(1).says("3 à relire");
        assert!(!folder.path("modele.decisions").exists());
    }
    folder.piped(REVIEW, "n\n").says("Question 2 sur 2");
    assert_eq!(grades_of(&folder, ""), ["---", "--?", "-++"]);
}

#[test]
fn decisions_of_format_1_hold_however_an_editor_saves_them() {
    let kept = std::fs::read_to_string(project("tests/format-1/modele.decisions")).unwrap();
    let folder = class();
    let echo = |text: &str| format!("Lire a\nÉcrire \"{text}\"");
    folder.write("copies/d.algo", echo("bissextile") + "\nLire encore");
    let retyped = format!("\u{feff}{}", kept.replace('\n', "\r\n").replace("« ", "«\u{a0}"));
    for text in [kept.clone(), retyped] {
        folder.write("modele.decisions", text);
        assert_eq!(grades_of(&folder, ""), ["+++", "++-", "-++", "+--"]);
    }
    for (old, new, says) in [
        ("format 1", "format 2", "mettez algo à jour"),
        ("faux :", "peut-être :", "ne commence ni par"),
        ("Décisions", "Notes", "devrait commencer par"),
    ] {
        folder.write("modele.decisions", kept.replace(old, new));
        folder.piped(REVIEW, "o\n").exits(2).says(says);
        assert_eq!(folder.read("modele.decisions"), kept.replace(old, new));
    }
}

#[test]
fn a_yes_to_another_question_is_another_wording() {
    let folder = class();
    folder.piped(REVIEW, "o\n");
    let asking =
        "Écrire \"Est-elle non bissextile ?\"\n".to_owned() + &folder.read("copies/a.algo");
    folder.write("copies/d.algo", asking);
    assert_eq!(grades_of(&folder, "")[3], "???");
    folder.piped(REVIEW, "").says("« Est-elle non bissextile ? ⏎ Oui » pour « bissextile »");
}
