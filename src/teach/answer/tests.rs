use super::{Reader, Reading, Said};
use crate::syntax::directives::split_input;

/// Each case is an input, its answer and what was printed. The last one is read.
fn reading(cases: &[(&str, &str, &str)]) -> &'static str {
    let said =
        |(input, _, output): &(&str, &str, &str)| Said::new(output, None, &split_input(input));
    let saids: Vec<Said> = cases.iter().map(said).collect();
    let reader = Reader::new(cases.iter().map(|case| case.1).zip(&saids));
    match reader.read(cases[cases.len() - 1].1, &saids[cases.len() - 1]) {
        Reading::Right => "right",
        Reading::Doubtful(_) => "doubtful",
        Reading::Wrong(_) => "wrong",
    }
}

/// `outputs` stand apart by `|`.
#[track_caller]
fn assert_read(input: &str, answer: &str, outputs: [(&str, &str); 3]) {
    for (expected, outputs) in outputs {
        for output in outputs.split('|') {
            assert_eq!(reading(&[(input, answer, output)]), expected, "{output:?}");
        }
    }
}

#[test]
fn a_number_is_found_however_it_is_worded() {
    let right = "2|resultat=2pieces|Pour 6, il faut 2 pièces.|2 pièces\npour 6 euros|2.0|-> 2|\
                 m[5] = 2\nm[6] = 2\nMerci !";
    let doubtful = "1 2 3 4|2 pièces : 3 + 3|2 pièces\nen 14 tours|essai 1\nessai 2\ntotal : 6";
    let wrong = "|3|12|-2|2.5|2,5|6|deux|1\n2\n3|1\n2\n6|Pour 6, il faut 3 pièces";
    assert_read("6", "2", [("right", right), ("doubtful", doubtful), ("wrong", wrong)]);
}

#[test]
fn the_answer_may_be_in_the_input() {
    let right = "1|Pour 1, il faut 1 pièce|Vous avez saisi 1\n1 pièce";
    assert_read("1", "1", [("right", right), ("doubtful", "Pour 1, il faut 2"), ("wrong", "2|0")]);
    let right = "5|max de 3 et 5 : 5";
    assert_read("3 ; 5", "5", [("right", right), ("doubtful", "3 5"), ("wrong", "3")]);
}

#[test]
fn other_cases_tell_where_a_program_repeats_its_input() {
    let after = |other, last| reading(&[("6", "2", other), ("1", "1", last)]);
    assert_eq!(after("2 pièces\npour 6", "3 pièces\npour 1"), "wrong");
    assert_eq!(after("2 pièces\npour 6", "1 pièces\npour 1"), "right");
    assert_eq!(after("Pour 6, il faut 2", "Pour 1, il faut 2"), "wrong");
    assert_eq!(after("6", "1"), "right");
}

#[test]
fn reals_and_long_integers_are_compared_by_value() {
    let wrong = "3|3.2|3.15|-3.14";
    assert_read(
        "",
        "3,14",
        [("right", "3.140|3,14"), ("doubtful", "3.14159|3.1"), ("wrong", wrong)],
    );
    let (exact, near) = ("15511210043330985984000000", "15511210043330985984000001");
    assert_eq!([exact, near].map(|shown| reading(&[("25", exact, shown)])), ["right", "wrong"]);
    assert_read("", "-5", [("right", "x=-5"), ("doubtful", "- 5"), ("wrong", "5|3-5")]);
}

#[test]
fn several_numbers_come_in_order() {
    let right =
        "[1, 2, 3]|1,2,3|1\n2\n3|avant [3, 1, 2]\naprès [1, 2, 3]|[3, 1, 2] donne [1, 2, 3]";
    let (doubtful, wrong) = ("0 1 2 3|0\n1\n2\n3", "[3, 1, 2]|[1, 2]|[3, 2, 1]");
    assert_read(
        "[3,1,2]",
        "[1, 2, 3]",
        [("right", right), ("doubtful", doubtful), ("wrong", wrong)],
    );
    let right = "quotient 3\nreste 2|17 par 5 : 3, reste 2";
    assert_read(
        "17 ; 5",
        "3 2",
        [("right", right), ("doubtful", "reste 2\nq 3"), ("wrong", "3 1")],
    );
}

#[test]
fn words_are_found_without_case_or_accents_and_not_when_denied() {
    let right = "PAIR|4 est pair.|Pair ou impair ?\npair|valeur paire";
    let doubtful = "pair ou impair ?|pair impair|pair\nimpair|4 n'est pas impair|est-il pair ?";
    let wrong = "|impair|4 n'est pas pair|4 n'est pas un nombre pair";
    for (expected, outputs) in [("right", right), ("doubtful", doubtful), ("wrong", wrong)] {
        for output in outputs.split('|') {
            let cases = [("3", "impair", ""), ("4", "pair", output)];
            assert_eq!(reading(&cases), expected, "{output:?}");
        }
    }
    let right = "9 n'est pas premier|Non premier";
    let (doubtful, wrong) = ("9 est composé|pas de diviseur donc premier", "9 est premier");
    assert_read("9", "pas premier", [("right", right), ("doubtful", doubtful), ("wrong", wrong)]);
    let right = "Non.|non, il n'y est pas";
    assert_read("", "non", [("right", right), ("doubtful", "FAUX|oui / non"), ("wrong", "oui")]);
}

#[test]
fn a_word_that_is_computed_must_be_exact() {
    let right = "ÉTÉS|setE donne étés";
    assert_read("sete", "étés", [("right", right), ("doubtful", "étés ?"), ("wrong", "été|sete")]);
    let (right, wrong) = ("chaton|le chaton dort : chaton", "dort");
    let doubtful = "le chaton dort : dort";
    assert_read(
        "le chaton dort",
        "chaton",
        [("right", right), ("doubtful", doubtful), ("wrong", wrong)],
    );
    assert_eq!(["1a3f", "1A3E"].map(|shown| reading(&[("", "1A3F", shown)])), ["right", "wrong"]);
}

#[test]
fn words_beside_a_number_are_never_ignored_in_silence() {
    let doubtful = "2|le joueur 2 perd";
    assert_read(
        "",
        "2 gagne",
        [("right", "2 GAGNE"), ("doubtful", doubtful), ("wrong", "1 gagne")],
    );
}

#[test]
fn a_truth_value_after_a_word_affirms_or_denies_it() {
    let (denied, affirmed) = ("premier : FAUX|Est-il premier ? non", "premier : VRAI");
    let doubtful = "Test de nombre premier\nFAUX|FAUX, premier";
    assert_read("7", "premier", [("right", affirmed), ("doubtful", doubtful), ("wrong", denied)]);
    assert_read(
        "9",
        "non premier",
        [("right", denied), ("doubtful", doubtful), ("wrong", affirmed)],
    );
    let (right, wrong) = ("Non, impair", "impair : FAUX|pair : VRAI");
    assert_read("7", "impair", [("right", right), ("doubtful", "pair : FAUX"), ("wrong", wrong)]);
    assert_read("", "bien", [("right", "Bien"), ("doubtful", "très bien"), ("wrong", "passable")]);
}

#[test]
fn what_only_looks_like_the_answer_is_not_passed() {
    assert_read("chat", "CHAT", [("right", "CHAT"), ("doubtful", "chat"), ("wrong", "CHA")]);
    assert_read("chat", "tahc", [("right", "TAHC"), ("doubtful", "t\na\nh\nc"), ("wrong", "chat")]);
    assert_read(
        "",
        "3",
        [("right", "x1 = 3|- 3|x3"), ("doubtful", "x = - 3"), ("wrong", "x3 = 4")],
    );
    let title = |n| format!("Exercice 2\nRésultat : {n}");
    assert_eq!(reading(&[("9", "3", &title(9)), ("6", "2", &title(6))]), "doubtful");
    let [composite, prime] =
        ["composé", "sans diviseur"].map(|it| format!("Test de premier\n{it}"));
    assert_eq!(reading(&[("9", "non premier", &prime), ("7", "premier", &composite)]), "doubtful");
    assert_eq!(reading(&[("7", "premier", &prime), ("9", "non premier", &composite)]), "doubtful");
    assert_eq!(reading(&[("6", "1 2 3 6", "1236")]), "doubtful");
    assert_eq!(reading(&[("1 ; -3 ; 2", "1 2", "x1 = 2 x2 = 1")]), "doubtful");
}
