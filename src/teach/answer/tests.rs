use super::{Answer, Reader, Reading, Said, Wording};
use crate::syntax::directives::split_input;

/// The texts of a program that prints these outputs: their words, and whatever is in braces.
fn wording<'o>(outputs: impl Iterator<Item = &'o str>) -> Wording {
    let pieces = outputs.flat_map(|output| output.split(['{', '}']).enumerate());
    Wording::new(pieces.flat_map(|(rank, piece)| {
        // What is in angle brackets is computed.
        let words = piece
            .split(['<', '>'])
            .step_by(2)
            .flat_map(|it| it.split(|c: char| !c.is_alphabetic()));
        if rank % 2 == 1 { vec![piece] } else { words.collect() }
    }))
}

fn said(input: &str, output: &str) -> Said {
    Said::new(&output.replace(['{', '}', '<', '>'], ""), None, &split_input(input))
}

/// An answer, as a model that prints what follows its `←` gives it, or else the answer itself.
fn answer(input: &str, text: &str) -> Answer {
    let (text, printed) = text.split_once(" ← ").unwrap_or((text, text));
    let (text, tolerance) =
        text.split_once(" ± ").map_or((text, None), |it| (it.0, it.1.parse().ok()));
    let mut answer = Answer::new(&text.replace(['<', '>'], ""), tolerance);
    Reader::of_author(&wording([printed].into_iter()), &mut [(&mut answer, &said(input, printed))]);
    answer
}

/// Each case is an input, its answer and what was printed. The last one is read.
fn reading(cases: &[(&str, &str, &str)]) -> &'static str {
    let wording = wording(cases.iter().map(|case| case.2));
    let cases = Vec::from_iter(cases.iter().map(|it| (answer(it.0, it.1), said(it.0, it.2))));
    let (answer, said) = &cases[cases.len() - 1];
    match Reader::new(&wording, cases.iter().map(|it| (&it.0, &it.1))).read(answer, said) {
        Reading::Right => "right",
        Reading::Doubtful(_) => "doubtful",
        Reading::Wrong(_) => "wrong",
    }
}

/// `outputs` stand apart by `|`.
#[track_caller]
fn assert_read(input: &str, answer: &str, outputs: [(&str, &str); 3]) {
    assert_read_after(&[], input, answer, outputs);
}

#[track_caller]
fn assert_read_after(
    earlier: &[(&str, &str, &str)],
    input: &str,
    answer: &str,
    outputs: [(&str, &str); 3],
) {
    let each =
        outputs.iter().flat_map(|(expected, all)| all.split('|').map(move |it| (expected, it)));
    let misread = each.filter_map(|(expected, output)| {
        let found = reading(&[earlier, &[(input, answer, output)]].concat());
        (found != *expected).then(|| format!("{output:?} is {found}, not {expected}"))
    });
    assert_eq!(Vec::from_iter(misread), [""; 0]);
}

fn sorts<'o>(right: &'o str, doubtful: &'o str, wrong: &'o str) -> [(&'o str, &'o str); 3] {
    [("right", right), ("doubtful", doubtful), ("wrong", wrong)]
}

#[test]
fn a_number_is_found_however_it_is_worded() {
    let right = "2|resultat=2pieces|Pour 6, il faut 2 pièces.|2 pièces\npour 6 euros|2.0|→ 2|\
                 {Exercice 4}\n2|6 / 3 = 2|essai 5\nessai 4\nil en faut 2";
    let doubtful =
        "1 2 3 4|1\n2\n3|2 pièces : 3 + 3|2 pièces\nen 14 tours|m[5] = 2\nm[6] = 2\nMerci !|deux";
    let wrong = "|3|12|-2|2.5|2,5|6|trois|1\n2\n3\n4\n5|Pour 6, il faut 3 pièces|\
                 essai 1\nessai 2\ntotal : 7";
    assert_read("6", "2", sorts(right, doubtful, wrong));
}

#[test]
fn the_answer_may_be_in_the_input() {
    let right = "1|Pour 1, il faut 1 pièce|Vous avez saisi 1\n1 pièce";
    assert_read("1", "1", sorts(right, "Pour 1, il faut 2|Une seule", "2|0"));
    let doubtful = "3 5|5 dépasse 3|3 dépasse 5";
    assert_read("3 ; 5", "5", sorts("5|max de 3 et 5 : 5", doubtful, "3|max de 5 et 3 : 3"));
    assert_read("[3, 9, 2]", "9", sorts("[3, 9, 2] : 9", "9 ou 4", "[3, 9, 2] : 3"));
}

#[test]
fn other_cases_tell_where_a_program_repeats_its_input() {
    let after = |other, last| reading(&[("6", "2", other), ("1", "1", last)]);
    assert_eq!(after("2 pièces\npour 6", "3 pièces\npour 1"), "wrong");
    assert_eq!(after("2 pièces\npour 6", "1 pièces\npour 1"), "right");
    assert_eq!(after("Pour 6, il faut 2", "Pour 1, il faut 2"), "wrong");
    assert_eq!(after("6", "1"), "right");
    let title = |n| format!("{{Exercice 2}}\nRésultat : {n}");
    assert_eq!(reading(&[("9", "3", &title(9)), ("6", "2", &title(6))]), "wrong");
}

#[test]
fn the_models_own_word_tells_the_answer_from_another_result() {
    let right = "Somme : 21\nMoyenne : 3.5|3.5 en moyenne, 21 au total";
    let doubtful = "Somme : 3.5\nMoyenne : 21|Cumul : 21\nMoyenne : 3.5";
    assert_read("6", "21 ← La somme vaut 21", sorts(right, doubtful, "Somme : 15\nMoyenne : 2.5"));
}

#[test]
fn reals_and_long_integers_are_compared_by_value() {
    assert_read("", "3,14", sorts("3.140|3,14", "3.14159|3.1|3 € 14", "3|3.2|3.15|-3.14"));
    assert_read("", "10.6666666667", sorts("10.6666666667", "10.67|10.66|10.7", "10|11|10.68"));
    assert_read("", "10.67 ± 0.01", sorts("10.66|10.6666666667|10.68", "10 € 67", "10.7|10.659"));
    let (exact, near) = ("15511210043330985984000000", "15511210043330985984000001");
    assert_eq!([exact, near].map(|shown| reading(&[("25", exact, shown)])), ["right", "wrong"]);
    assert_read("5", "101", sorts("101", "1 0 1|1\n0\n1", "110|1 1 0"));
}

#[test]
fn a_dash_is_a_sign_unless_the_program_wrote_it() {
    assert_read("", "-5.5", sorts("x=-5.5|est-5.5", "- 5.5|{est-}5.5", "5.5"));
    assert_read("", "5.5", sorts("écart 5.5|- 5.5", "{écart-}5.5|x = - 5.5", "écart-5.5|-5.5"));
    assert_read("", "3", sorts("x1 = 3|x3", "3 ou 4", "x3 = 4"));
}

#[test]
fn named_answers_come_in_any_order_and_wording() {
    let right = "max : 16 / min : 8 / moyenne : 12|Minimum 8{/20}\nMaximum 16{/20}\nMoy. 12{/20}|\
                 8 16 12|min et max : 8 et 16\nmoyenne :\n12|\
                 12 de moyenne, 16 au maximum et 8 au minimum|\
                 La meilleure note est 16\nLa plus basse est 8\nEn gros : 12";
    let doubtful = "16 8 12|a : 8, b : 16, c : 12";
    let wrong = "max : 8 / min : 16 / moyenne : 12|min : 8, max : 16|min 8 max 16 moyenne 13|\
                 la plus grande : 8\nla plus petite : 16\nmoyenne : 12";
    for answer in ["min = 8 ; max = 16 ; moyenne = 12", "8 16 12 ← min : 8, max : 16, moyenne : 12"]
    {
        for input in ["[8, 16, 12]", "8 ; 16 ; 12", "3"] {
            assert_read(input, answer, sorts(right, doubtful, wrong));
        }
    }
    // Without a word from the model, nothing says which is which.
    let doubtful = "max : 8 / min : 16 / moyenne : 12|min : 8{/20}\nmax : 16{/20}\nmoy : 12{/20}";
    assert_read("", "8 16 12", sorts("8{/20} 16{/20} 12{/20}", doubtful, "8 16 13"));
}

#[test]
fn a_part_may_be_words_or_a_list_and_a_zero_may_go_unsaid() {
    let (answer, doubtful) = ("h = 0 ; minutes = 40", "40 minutes|heures : aucune\n40 minutes");
    assert_read("", answer, sorts("0h40min|40 minutes, 0 heure(s)", doubtful, "40 h 0 min"));
    let (answer, right) =
        ("premier = non ; pair = oui", "pair, pas premier|premier : non, pair : oui");
    assert_read("4", answer, sorts(right, "non oui", "pair et premier"));
    let (answer, wrong) = ("tri = [1, 2, 3] ; échanges = 4", "[1, 3, 2] en 4 échanges");
    assert_read(
        "[3, 2, 1]",
        answer,
        sorts("[1, 2, 3] en 4 échanges", "[1, 2, 3]\nen 4 ou 5", wrong),
    );
}

#[test]
fn a_list_comes_in_order_and_whole() {
    let right = "[1, 2, 3]|1,2,3|1\n2\n3|avant [3, 1, 2]\naprès [1, 2, 3]|\
                 [3, 1, 2] donne [1, 2, 3]|t[4] = 1\nt[5] = 2\nt[6] = 3|\
                 u0 = 1\nu1 = 2\nu2 = 3|1 2 3\nen 7 tours";
    let wrong = "[3, 1, 2]|[1, 2]|[3, 2, 1]|0 1 2 3|0\n1\n2\n3";
    assert_read("[3,1,2]", "[1, 2, 3]", sorts(right, "[1, 2, 3]\npuis [3, 2, 1]|123", wrong));
    let (right, wrong) = ("Diviseurs de 6 : 1 2 3|1, 2 et 3", "1 2 3 6|Diviseurs de 6 : 1 2");
    assert_read("6", "1 2 3", sorts(right, "3 2 1|6 1 2 3", wrong));
    let earlier = [("4", "1 2 4", "De 4 :\n1\n2")];
    assert_read_after(&earlier, "1", "1", sorts("De 1 :\n1", "De 1 :|De 1 :\n1\n1", "De 1 :\n2"));
    assert_eq!(reading(&[("1 ; -3 ; 2", "1 2 ← x1 = 1 x2 = 2", "x1 = 2 x2 = 1")]), "doubtful");
}

#[test]
fn a_choice_is_found_without_case_or_accents_and_not_when_denied() {
    let right = "PAIR|4 est pair.|valeur paire|4 n'est pas impair";
    let doubtful = "pair ou impair ?|pair impair|est-il pair ?|Oui|Pair ou impair ?\npair";
    let wrong = "|impair|4 n'est pas pair|4 n'est pas un nombre pair|pair\nimpair";
    assert_read_after(&[("3", "impair", "")], "4", "pair", sorts(right, doubtful, wrong));
    let (right, wrong) =
        ("9 n'est pas premier|Non premier", "9 est premier|pas de reste donc premier");
    assert_read("9", "pas premier", sorts(right, "9 est composé", wrong));
    assert_read("", "non", sorts("Non.|non, il n'y est pas|FAUX", "oui / non|0", "oui|VRAI"));
    assert_read("", "nul", sorts("nulle", "zéro|positif", "pas nul"));
}

#[test]
fn a_truth_value_after_a_word_affirms_or_denies_it() {
    let (denied, affirmed) = ("premier : FAUX|Est-il premier ? non", "premier : VRAI");
    let doubtful = "Test de nombre premier\nFAUX|FAUX, premier";
    assert_read("7", "premier", sorts(affirmed, doubtful, denied));
    assert_read("9", "non premier", sorts(denied, doubtful, affirmed));
    assert_read("7", "impair", sorts("Non, impair", "pair : FAUX", "impair : FAUX|pair : VRAI"));
    assert_read_after(&[("", "passable", "")], "", "bien", sorts("Bien", "très bien", "passable"));
    let [composite, prime] =
        ["composé", "sans diviseur"].map(|it| format!("Test de premier\n{it}"));
    assert_eq!(reading(&[("9", "non premier", &prime), ("7", "premier", &composite)]), "doubtful");
    assert_eq!(reading(&[("7", "premier", &prime), ("9", "non premier", &composite)]), "doubtful");
}

#[test]
fn an_answer_may_be_a_number_in_one_case_and_words_in_another() {
    let (found, absent) = (("7", "3", "Position : 3"), ("5", "absent", "Pas trouvé"));
    let outputs = sorts("Pas trouvé|absent", "Position : -1|Position : 0|Dommage", "Position : 4");
    assert_read_after(&[found], "5", "absent", outputs);
    let outputs = sorts("Position : 3", "Position : 3\nPas trouvé", "Pas trouvé");
    assert_read_after(&[absent], "7", "3", outputs);
    let doubtful = "2|le joueur 2 perd";
    assert_read("", "2 gagne", sorts("2 GAGNE", doubtful, "1 gagne"));
}

#[test]
fn a_text_that_is_computed_must_be_exact() {
    let (right, doubtful) = ("<étés>|<sete> donne <étés>", "<ÉTÉS>|<é\nt\né\ns>|<étés sete sete>");
    assert_read("sete", "<étés>", sorts(right, doubtful, "<été>|<sete>"));
    let (right, wrong) =
        ("<chaton>|<le chaton dort> : <chaton>", "<dort>|<le chaton dort> : <dort>");
    assert_read("le chaton dort", "<chaton>", sorts(right, "<chaton dort>", wrong));
    assert_read("chat", "<CHAT>", sorts("<CHAT>|<chat> : <CHAT>", "<chat>", "<CHA>"));
    assert_read("", "<1A3F>", sorts("<1A3F>", "<1a3f>", "<1A3E>"));
}

#[test]
fn a_letter_is_an_answer_only_where_it_is_no_verb() {
    let outputs = sorts("A|Il a eu A", "Il a bien travaillé", "Il a eu B");
    assert_read_after(&[("", "B", "B")], "", "A", outputs);
}

#[test]
fn lines_that_may_differ_in_sense_are_not_settled_together() {
    let gist = |line: &str| said("3 ; 5 ; rouge ; bleu", "").gist(line);
    for pair in
        ["3 < 5|3 > 5", "3 < 5|5 < 3", "rouge gagne|bleu gagne", "c gagne|a gagne", "code 2|code 4"]
    {
        let (first, second) = pair.split_once('|').unwrap();
        assert_ne!(gist(first), gist(second));
    }
    assert_eq!(gist("OUI, pour 3 !"), said("7", "").gist("oui pour 7."));
}

#[test]
fn a_value_that_is_contradicted_or_denied_does_not_pass() {
    let doubtful = "min 8 max 16\nmin 16 max 8|min 16\nmin 8\nmax 16|8 est plus grand que 16|\
                    Le moins élevé : 8\nLe plus élevé : 16";
    let right = "Le plus bas : 8\nLe plus élevé : 16";
    assert_read("", "min = 8 ; max = 16", sorts(right, doubtful, "min 16 max 8"));
    let doubtful = "3 est plus grand que 8|Le plus petit est 8|Le maximum de 8 et 3 est|3\n8|\
                    Le maximum ne vaut pas 8";
    assert_read("3 ; 8", "max = 8", sorts("Le plus grand est 8", doubtful, "Le maximum est 3"));
    let earlier = [("6", "21", "Vous avez saisi 6")];
    assert_eq!(reading(&[earlier[0], ("1", "1", "Vous avez saisi 1")]), "doubtful");
}

#[test]
fn what_may_be_right_in_another_form_does_not_fail() {
    assert_read("", "21", sorts("21", "vingt et un|21\n3.5\n36", "deux"));
    assert_read("", "0", sorts("0", "Pas de voyelle dans les 4 lettres", "4 voyelles"));
    assert_read("12", "2 2 3", sorts("2 x 2 x 3 = 12|12 = 2 x 2 x 3", "3 2 2", "2 x 6 = 12"));
    assert_read("chat", "<tahc>", sorts("cela donne<tahc>", "<TAHC>", "<tah>"));
    let doubtful = "Premier nombre saisi : 9|premier : 0|composé : son premier diviseur est 3";
    assert_read("9", "non premier", sorts("pas premier", doubtful, "premier"));
    assert_read("9", "premier", sorts("il est premier", doubtful, "pas premier"));
    assert_read_after(&[("", "B-", "B-")], "", "B+", sorts("groupe B+", "B-|B", ""));
}
