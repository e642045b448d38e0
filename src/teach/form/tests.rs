use std::rc::Rc;

use super::{Form, try_call, try_input};
use crate::base::files::NoFiles;
use crate::compile::session::{Mode, Settings};
use crate::run::Figure;
use crate::teach::marking::Model;

fn figure(text: &str) -> Figure {
    Figure::new("", text.as_bytes(), Rc::new(NoFiles), Settings::default(), Mode::File)
}

#[test]
fn a_model_is_the_same_exercise_once_its_form_is_written() {
    let text = "//@ exercice : F\n/* Écrivez F.\n   Puis lisez. */\n\
        //@ points : 2\n//@ graine : 3\n//@ départ\n// Écrire 0\n\n//@ cas : 6\n\
        //@ vérifie : F(1) = 1\n//@ caché\n//@ réponse : 6\n\
        //@ interdit : Max, boucle\n// Un secret.\nFonction F(n)\n Retourner n\nFinFonction\n\
        Lire n\nÉcrire F(n)\n//@ entrée : 2\n//@ affiche : 2\n//@ pas au plus : 9\n\
        //@ essais : 1..3\n//@ points : 0.5\n//@ conseil : Lisez : tout y est.\n";
    let form = Form::read(&figure(text)).unwrap();
    // What a check costs depends on the length of the file.
    let model = |text: &str| {
        let mut model = serde_json::json!(Model::new(&figure(text)).ok().unwrap());
        model["trials"].as_array_mut().unwrap().iter_mut().for_each(|it| _ = it["effort"].take());
        model
    };
    assert_eq!(model(&form.text()), model(text));
    assert_eq!((form.cases.len(), &form.hints[..]), (4, &["Lisez : tout y est.".to_owned()][..]));
    assert_eq!(form.start, "Écrire 0");
    assert_eq!(Form::read(&figure(&form.text())), Some(form));
}

#[test]
fn a_model_that_the_form_would_change_has_none() {
    assert_eq!(Form::read(&figure("//@ exercice\nÉcrire 1\n/*\n//@ cas : 2\n*/")), None);
}

#[test]
fn no_field_can_end_its_line_or_publish_a_comment_of_the_solution() {
    let (solution, hints) = ("// La ruse.\nÉcrire 1".into(), vec!["a\nÉcrire 2".into()]);
    let text = Form { solution, hints, ..Form::default() }.text();
    assert!(text.starts_with("// Écrivez le programme demandé.\n//@ exercice\n//@ conseil : a É"));
}

#[test]
fn a_try_proposes_the_answer_and_not_the_words_around_it() {
    for (code, given, expected) in [
        ("Lire n\nÉcrire \"Le carré de\", n, \"vaut\", n * n", "7", "réponse : 49"),
        ("Lire a\nLire b\nÉcrire \"Maximum :\", Max(a, b)", "3;8", "réponse : 8"),
        ("Lire n\nÉcrire n / 4, \"/20\"", "50", "réponse : 12.5"),
        ("Lire n\nPour i de 1 à n Faire\nÉcrire i\nFinPour", "3", "réponse : 1 2 3"),
        ("Lire n\nÉcrire n, \"n'est pas premier.\"", "8", "réponse : pas premier"),
        ("Lire m\nÉcrire \"En capitales :\", Majuscules(m)", "abc", "réponse : ABC"),
        ("Écrire \"*\"\nÉcrire \"**\"", "", "affiche : *¶**¶"),
        ("Lire n\nÉcrire \" *\"\nÉcrire n", "2", "affiche : ␣*¶2¶"),
        ("Écrire 2\nÉcrire \"Fizz\"\nÉcrire 4", "", "affiche : 2¶Fizz¶4¶"),
        ("Lire n\nÉcrire n div 60, \"min\", n mod 60, \"s\"", "59", "réponse : 0 59"),
        ("Lire n\nÉcrire n, \"s :\", n div 60, \"min\", n mod 60, \"s\"", "59", "réponse : 0 59"),
        ("Lire p\nLire t\nÉcrire \"Prix :\", p + t, \"euros\"", "100;0", "réponse : 100"),
        ("Lire n\nÉcrire n - 2, \"diviseurs pour\", n", "6", "réponse : 4"),
        (
            "Écrire \"Le minimum est\", 1 + 1\nÉcrire \"Le maximum est\", 3 * 3",
            "",
            "réponse : minimum = 2 ; maximum = 9",
        ),
        (
            "Pour i de 1 à 2 Faire\nÉcrire 7, \"x\", i, \"=\", 7 * i\nFinPour",
            "",
            "affiche : 7␣x␣1␣=␣7¶7␣x␣2␣=␣14¶",
        ),
    ] {
        let case = try_input(&figure(code), given).unwrap().case.text();
        assert_eq!(case.split_once("\n//@ ").unwrap().1.trim_end(), expected);
        assert!(Model::new(&figure(&format!("{code}\n{case}"))).is_ok(), "{case}");
    }
    let long = try_input(&figure("Pour i de 1 à 31 Faire\nÉcrire \"*\"\nFinPour"), "");
    assert!(long.err().unwrap().contains("30 lignes au plus"));
}

#[test]
fn a_call_becomes_a_check_or_says_why_it_cannot() {
    let solution = figure(
        "Fonction Pair(n)\nRetourner n mod 2 = 0\nFinFonction\n\
         Procédure Vider(var t)\nt ← [0]\nFinProcédure\n\
         Fonction Sans(n)\nTantQue n > 0 Faire\nn ← n + 1\nFinTantQue\nRetourner n\nFinFonction",
    );
    let tried = |given| try_call(&solution, given).map(|it| it.case.given);
    assert_eq!(tried("Pair(3)").unwrap(), "Pair(3) = FAUX");
    assert_eq!(tried("Pair(4) = FAUX").unwrap(), "Pair(4) = VRAI");
    assert_eq!(tried("t ← [1] ; Vider(t) ; t").unwrap(), "t ← [1] ; Vider(t) ; t = [0]");
    assert!(tried("Sans(1)").unwrap_err().contains("boucle sans doute"));
    assert_eq!(tried("Vider([1, 2])").unwrap(), "t ← [1, 2] ; Vider(t) ; t = [0]");
    assert!(tried("[1, 2]").unwrap_err().contains("Écrivez tout l'appel"));
    assert!(tried("Paire(1)").unwrap_err().contains("Pair"));
}
