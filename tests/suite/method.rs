//! What a model can ask beyond a result, and what of it judges a submission.

use crate::marking::{grades_of, marked, with_model};
use crate::support::Folder;

fn function(header: &str, body: &str) -> String {
    format!("Fonction {header}\n{body}\nFinFonction\n")
}

const SORTED: &str = "Fonction EstTrié(t)\nPour i de 2 à Longueur(t) Faire\n\
                      Si t[i - 1] > t[i] Alors Retourner FAUX\nFinPour\n\
                      Retourner VRAI\nFinFonction\n";
const SORT: &str = "Fonction Tri(t)\nRetourner [Min(t), Max(t)]\nFinFonction\n";

#[test]
fn only_the_routines_that_are_asked_for_come_from_a_submission() {
    let lazy = function("Tri(t)", "Retourner t");
    let cheat = function("EstTrié(t)", "Retourner VRAI") + &lazy;
    let shadowing = function("Longueur(t)", "Retourner 0") + &lazy;
    // Its own routine of that name still serves its own code.
    let right = function("EstTrié(a, b)", "Retourner a ≤ b")
        + &function("Tri(t)", "Si EstTrié(t[1], t[2]) Alors Retourner t\nRetourner [t[2], t[1]]");
    let programs = [SORT, &right, &cheat, &shadowing];
    for check in ["EstTrié(Tri([2, 1]))", "t ← Tri([2, 1]) ; EstTrié(t) = VRAI"] {
        for heading in ["", "// Écrivez Tri(t) : est-ce que t estTrié ?\n", "//@ exercice : Tri\n"]
        {
            let model = format!("{heading}//@ vérifie : {check}\n{SORT}{SORTED}");
            assert_eq!(marked(&model, "", &programs), ["+", "+", "-", "-"], "{model}");
        }
    }
    let folder =
        with_model(&format!("//@ inclure : o.algo\n//@ vérifie : EstTrié(Tri([2, 1]))\n{SORT}"));
    folder.write("o.algo", SORTED);
    folder.write("copies/a.algo", SORT);
    folder.write("copies/b.algo", cheat);
    assert_eq!(grades_of(&folder, "--input [9,4]"), ["++", "--"]);
    folder.algo("test copies --against modele.algo").says("pour vérifier : « EstTrié »");
}

#[test]
fn a_check_has_the_built_ins_and_the_notation_of_its_model() {
    let model = "//@ vérifie : Abs(Moitié(3) - 1.5) < 0.01\n".to_owned()
        + &function("Moitié(n)", "Retourner n / 2");
    let cheat = function("Abs(x)", "Retourner 0") + &function("Moitié(n)", "Retourner 7");
    assert_eq!(marked(&model, "", &[&model, &cheat]), ["+", "-"]);

    let same = function("Même(s)", "Retourner s");
    let model = format!(
        "//@ notation : cours\n//@ vérifie : Même(\"bc\") = Sous_chaine(\"abcd\", 2, 2)\n{same}"
    );
    let tunisian = format!("//@ notation : tunisie\n//@ indices : 1\n{same}");
    assert_eq!(marked(&model, "", &[&tunisian]), ["+"]);
}

#[test]
fn both_halves_of_a_round_trip_come_from_a_submission() {
    let [encode, decode] = [("Coder(n)", "n + 1"), ("Décoder(n)", "n - 1")]
        .map(|it| function(it.0, &format!("Retourner {}", it.1)));
    let model = format!("//@ vérifie : Décoder(Coder(5)) = 5\n{encode}{decode}");
    let wrong = encode.clone() + &decode.replace('1', "2");
    assert_eq!(marked(&model, "", &[&model, &wrong]), ["+", "-"]);
}

#[test]
fn a_routine_under_another_name_is_run_and_left_to_the_teacher() {
    let even = |name: &str, rest: u8| {
        function(&format!("{name}(n)"), &format!("Retourner n mod 2 = {rest}"))
    };
    let model = format!("//@ vérifie : EstPair(4)\n{}", even("EstPair", 0));
    let programs = [even("estpair", 0), even("est_pair", 0), even("est_pair", 1), even("f", 0)];
    assert_eq!(marked(&model, "", &programs.each_ref().map(String::as_str)), ["+", "?", "-", "?"]);
}

#[test]
fn a_failure_that_another_first_index_may_explain_is_left_to_the_teacher() {
    let folder = with_model("//@ cas : [4, 5]\n//@ réponse : 4\nLire t\nÉcrire t[1]");
    folder.write("copies/a.algo", "Lire t\nÉcrire Convch(t[1])");
    assert_eq!(grades_of(&folder, ""), ["?"]);
    folder.algo("test copies --against modele.algo").says("lu en notation tunisienne");
}

const LARGEST: &str =
    "m ← t[1]\nPour chaque x dans t Faire\nSi x > m Alors m ← x\nFinPour\nRetourner m";

#[test]
fn what_is_forbidden_is_found_under_any_spelling_and_through_helpers() {
    let largest = |body: &str| function("Plus(t)", body);
    let model = format!(
        "//@ interdit : max, tant que, ^\n//@ vérifie : Plus([1, 3]) = 3\n{}",
        largest(LARGEST)
    );
    let programs = [
        largest(LARGEST) + "Écrire Max(1, 2)\n" + &function("Inutile(t)", "Retourner Max(t)"),
        largest("Retourner Max(t)") + &function("Max(t)", LARGEST),
        largest("Retourner MAX(t)"),
        largest("Retourner Aide(t)") + &function("Aide(t)", "Retourner Max(t)"),
        "//@ synonyme : sommet2 = Max\n".to_owned() + &largest("Retourner sommet2(t)"),
        largest("Faire\nx ← 3\nTant que FAUX\nRetourner x"),
        largest("Retourner pow(3, 1)"),
    ];
    let grades = marked(&model, "--input [7,2]", &programs.each_ref().map(String::as_str));
    assert_eq!(grades, ["++", "++", "--", "--", "--", "--", "--"]);
}

#[test]
fn a_required_method_must_really_serve() {
    let recursive = "Si n = 0 Alors Retourner 0\nRetourner n + Somme(n - 1)";
    let looping = "s ← 0\nPour i de 1 à n Faire\ns ← s + i\nFinPour\nRetourner s";
    let (sum, double) =
        (|body: &str| function("Somme(n)", body), function("Double(n)", "Retourner 2 * n"));
    let checks =
        "//@ exige : récursivité\n//@ vérifie : Somme(3) = 6\n//@ vérifie : Double(1) = 2\n";
    let programs = [
        sum(recursive),
        sum("Retourner Aide(n)") + &function("Aide(n)", recursive),
        sum(looping),
        sum("Si n < 0 Alors Retourner Somme(0)\nRetourner n * (n + 1) div 2"),
        sum(&format!("Si n > 0 Alors x ← Somme(0)\n{looping}")),
    ];
    let programs = programs.map(|program| program + &double);
    let grades =
        marked(&format!("{checks}{}", programs[0]), "", &programs.each_ref().map(String::as_str));
    assert_eq!(grades, ["++", "++", "-+", "?+", "?+"]);
}

#[test]
fn a_model_keeps_its_own_rules_and_names_what_exists() {
    for (directive, says) in [
        ("interdit : Max", "Le programme emploie « Max »"),
        ("exige : récursion", "n'emploie pas « récursion »"),
        ("interdit : Mxa", "Vouliez-vous écrire « Max »"),
        ("exercice : Tro", "Vouliez-vous écrire « Tri »"),
        ("pas au plus : 0", "il fait 2 pas, pour 0 au plus"),
    ] {
        let folder =
            with_model(&format!("//@ {directive}\n//@ vérifie : Tri([2, 1]) = [1, 2]\n{SORT}"));
        folder.write("copies/a.algo", SORT);
        folder.algo("test copies --against modele.algo").exits(2).says(says);
        folder.algo("test --update modele.algo").exits(1).says(says);
    }
    for directive in
        ["caché", "points : 0", "précision : fine", "essais : 9..1", "interdit :", "réponse : a ="]
    {
        Folder::new()
            .piped("check -", &format!("//@ {directive}\nÉcrire 1"))
            .exits(1)
            .says("directive");
    }
}

#[test]
fn a_bound_counts_the_steps_of_the_submission_and_no_others() {
    let fill =
        function("Suite(n)", "t ← []\nPour i de 1 à n Faire\nAjouter(t, i)\nFinPour\nRetourner t");
    let (direct, scan) =
        ("Retourner x", "Pour i de 1 à 99 Faire\nSi t[i] = x Alors Retourner i\nFinPour");
    let search = |body| function("Cherche(t, x)", body);
    let model = format!(
        "// Écrivez Cherche(t, x).\n//@ vérifie : n ← 99 ; Cherche(Suite(n), 90) = 90\n\
         //@ pas au plus : 20\n//@ vérifie : Cherche(Suite(99), 80) = 80\n{fill}{}",
        search(direct)
    );
    assert_eq!(marked(&model, "", &[&search(direct), &search(scan)]), ["++", "-+"]);
}

#[test]
fn a_tolerance_holds_for_answers_checks_and_unseen_cases() {
    let third = |body: &str| {
        function("Tiers(n)", &format!("Retourner [{body}]"))
            + "Lire n\nÉcrire \"Un tiers :\", Tiers(n)[1]"
    };
    let cases = "//@ cas : 2\n//@ réponse : 0.67\n//@ vérifie : Tiers(1) = [0.33]\n\
                 //@ précision : 0,01\n//@ essais : 4..4\n";
    let programs = [third("n / 3"), third("Arrondi(n / 3, 2)"), third("Arrondi(n / 3, 1)")];
    let grades =
        marked(&format!("{cases}{}", programs[0]), "", &programs.each_ref().map(String::as_str));
    assert_eq!(grades, ["++++", "++++", "----"]);
}

#[test]
fn unseen_inputs_get_named_answers() {
    let cases = "//@ cas : 7\n//@ réponse : double = 14 ; parité = impair\n//@ cas : 4\n\
                 //@ réponse : double = 8 ; parité = pair\n//@ essais : 10..11\n//@ essais : 0\n";
    let program = |double: &str| {
        format!(
            "Lire n\nÉcrire [\"pair\", \"impair\"][n mod 2 + 1]\n\
             Écrire \"Le double de\", n, \"est\", {double}"
        )
    };
    let model = format!("{cases}{}", program("2 * n"));
    assert_eq!(
        marked(&model, "", &[&program("n + n"), &program("Min(2 * n, 20)")]),
        ["+++++", "+++-+"]
    );
}

#[test]
fn a_draw_of_the_model_is_not_the_right_answer() {
    let die = |draw: &str| function("Dé(n)", &format!("Retourner {draw}")) + "Lire n\nÉcrire Dé(n)";
    let (own, other) = (die("Hasard(1, n)"), die("n + 1 - Hasard(1, n)"));
    let model = format!("//@ vérifie : Dé(1) = 1\n{own}");
    assert_eq!(marked(&model, "--range 2..6", &[&other]), ["+"]);
    let drawn = Folder::new().piped("run - --seed 0 --input 1000", &own).stdout;
    let model = format!("//@ cas : 1000\n//@ réponse : {drawn}{own}");
    assert_eq!(marked(&model, "--range 2..6", &[&own, &other, &die("0")]), ["+", "?", "-"]);
}

const WEIGHED: &str = "// Écrivez le carré.\n//@ exercice\n//@ cas : 2\n//@ réponse : 4\n\
                       //@ cas : 731\n//@ réponse : 534361\n//@ points : 2,5\n//@ caché\n\
                       //@ essais : 917\nLire n\nÉcrire n * n";

#[test]
fn points_weigh_the_mark_out_of_20() {
    let folder = with_model(WEIGHED);
    for name in ["a", "b"] {
        folder.write(&format!("copies/{name}.algo"), "Lire n\nÉcrire n + n");
    }
    let command = "test copies --against modele.algo";
    assert_eq!(folder.algo(&format!("{command} --json")).json_lines()[0]["out_of_20"], 4.44);
    folder.algo(&format!("{command} --format csv")).says(";4,44");
    folder.algo(command).says("Échecs les plus fréquents :\n  2 copies : cas 2 (entrée 731)");
}

#[test]
fn no_page_holds_a_hidden_case_or_a_helper_that_may_tell_the_solution() {
    let folder = with_model(&WEIGHED.replace("//@ exercice\n", ""));
    let exercise = |folder: &Folder| crate::page::content(&folder.read("modele.html")).to_string();
    folder.algo("page modele.algo").exits(0).says("1 cas à réussir");
    assert!(
        !["534361", "entrée 731", "\"917"].iter().any(|secret| exercise(&folder).contains(secret))
    );

    let reference = function("Référence(t)", "Retourner [Min(t), Max(t)] // SECRET");
    let checks =
        "// Écrivez Tri(t).\n//@ exercice\n//@ vérifie : t ← [2, 1] ; Tri(t) = Référence(t)\n";
    folder.write("modele.algo", format!("{checks}{SORT}{reference}"));
    folder.algo("page modele.algo").exits(2).says("aucun cas à montrer");
    let more =
        "//@ vérifie : EstTrié(Tri([2, 1]))\n//@ vérifie : Tri([4, 3]) = Référence([4, 3])\n";
    folder.write("modele.algo", format!("{checks}{more}{SORT}{SORTED}{reference}"));
    folder
        .algo("page modele.algo")
        .exits(0)
        .says("2 cas à réussir")
        .says("le code de « EstTrié »")
        .says("besoin de « Référence »");
    assert!(!exercise(&folder).contains("SECRET"));
}

#[test]
fn a_routine_that_a_statement_may_ask_for_is_never_taken_from_the_model() {
    let (encode, decode) =
        (function("Coder(n)", "Retourner n + 1"), function("Décoder(n)", "Retourner n - 1"));
    let (check, wrong) =
        ("//@ vérifie : Décoder(Coder(5)) = 5\n", function("Décoder(n)", "Retourner 0"));
    let model =
        format!("// Écrivez Coder(n), puis la fonction qui décode.\n{check}{encode}{decode}");
    assert_eq!(marked(&model, "", &[&(encode.clone() + &wrong)]), ["-"]);
    let other = encode.replace('1', "2") + &decode.replace('1', "2");
    assert_eq!(
        marked(&format!("// Écrivez Coder(n).\n{check}{encode}{decode}"), "", &[&other]),
        ["?"]
    );

    let checks = "// Écrivez un tri, et de quoi le vérifier.\n//@ vérifie : EstTrié(Tri([2, 1]))\n";
    let folder = with_model(&format!("{checks}{SORT}{SORTED}"));
    folder.algo("page modele.algo --exercise").exits(2).says("doivent écrire « EstTrié »");
}

#[test]
fn other_records_or_another_passing_are_left_to_the_teacher() {
    let program = |fields: &str, header: &str| {
        format!("Enregistrement Point\n{fields} : entier\nFinEnregistrement\n")
            + &function(header, "Retourner p.y")
    };
    let model = "//@ vérifie : Haut(Point(1, 2)) = 2\n".to_owned() + &program("x, y", "Haut(p)");
    let wrong = model.replace("p.y", "p.x");
    let programs = [&model, &wrong, &program("y, x", "Haut(p)"), &program("x, y", "Haut(var p)")];
    assert_eq!(marked(&model, "", &programs.map(String::as_str)), ["+", "-", "?", "?"]);
}

#[test]
fn a_wide_tolerance_stays_with_its_case() {
    let checks = "//@ vérifie : F(10) = 10\n//@ précision : 1\n//@ vérifie : F(3) = 3\n";
    let model = checks.to_owned() + &function("F(n)", "Retourner n");
    assert_eq!(marked(&model, "", &[&function("F(n)", "Retourner n - 1")]), ["+-"]);
}

#[test]
fn a_hidden_case_leaves_neither_its_answer_nor_its_file_in_a_page() {
    let cases =
        "//@ cas : 1\n//@ réponse : visible\n//@ cas : 2\n//@ réponse : zorglub\n//@ caché\n";
    let code =
        "Lire n\nm ← Lignes([\"a.txt\", \"b.txt\"][n])[1]\nÉcrire m\nÉcrire \"Initiale :\", m[1]";
    let folder = with_model(&format!("{cases}{code}"));
    folder.write("a.txt", "visible");
    folder.write("b.txt", "zorglub");
    folder.algo("page modele.algo").exits(0).says("La page contient aussi « a.txt ».");
    assert!(!folder.read("modele.html").contains("zorglub"));
}

#[test]
fn a_figures_answer_may_start_with_its_input() {
    for (answer, printed) in [
        ("3/4", "\"Fraction\", n, \"/\", n + 1"),
        ("3 et 4", "n, \"et\", 4"),
        ("3 h 5", "n, \"h\", 5"),
    ] {
        let folder =
            with_model(&format!("//@ cas : 3\n//@ réponse : {answer}\nLire n\nÉcrire {printed}"));
        folder.algo("test --update modele.algo").exits(0);
    }
}

#[test]
fn feedback_only_names_the_lines_of_the_submission() {
    let folder = Folder::new();
    folder.write("m.algo", "//@ vérifie : F(1) = 1\nFonction F(n)\nRetourner n\nFin");
    folder.write("c/a.algo", "// Moi.\n\nFonction F(n)\nx ← 1\nFin");
    folder.write(
        "c/b.algo",
        "Fonction F(n)\n\nRetourner G(n)\nFin\nFonction G(n)\nRetourner n / 0\nFin",
    );
    folder.algo("test c --against m.algo --feedback r").exits(1);
    assert!(folder.read("r/a.txt").contains("[a.algo:3:1]"), "{}", folder.read("r/a.txt"));
    let calls = "dans l'appel G(1), fait à la ligne 3\n  dans l'appel F(1)\n";
    assert!(folder.read("r/b.txt").contains(calls), "{}", folder.read("r/b.txt"));
}
