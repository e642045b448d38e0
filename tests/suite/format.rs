//! `algo format`.

use crate::cases::{self, Case};
use crate::generator;
use crate::support::{Folder, Ran, project};

fn formatted(text: &str, options: &str) -> String {
    Folder::new().piped(&format!("format - {options}"), text).exits(0).stdout
}

#[test]
fn the_course_is_formatted() {
    let course = project("programs");
    Folder::new().exactly(&["format", "--check", course.to_str().unwrap()], "").exits(0);
}

#[test]
fn other_courses_become_ours() {
    let text = std::fs::read_to_string(project("tests/suite/samples/ailleurs.algo")).unwrap();
    insta::assert_snapshot!(formatted(&text, ""));
}

#[test]
fn a_comment_stays_with_what_it_is_about() {
    let pairs = [
        ("Si VRAI Alors Écrire 1 // si", "Si VRAI Alors    // si\n    Écrire 1\nFinSi\n"),
        (
            "Si VRAI\n  Écrire 1\n  // dedans\n// après\nÉcrire 2",
            "Si VRAI Alors\n    Écrire 1\n    // dedans\nFinSi\n// après\nÉcrire 2\n",
        ),
        (
            "Var x, // a\ny : entier // b",
            "Variable x : entier    // a\nVariable y : entier    // b\n",
        ),
        ("n : entier non nul", "Variable n : entier    // entier non nul\n"),
        (
            "Entrée : n, un entier positif\nDébut\nFin",
            "// Entrée : n, un entier positif\nVariable n : entier\nDébut\nFin\n",
        ),
        ("Lexique\nn : entier, un total", "Variable n : entier    // un total\n"),
        ("/**\n * a\n * b\n */\nÉcrire 1", "// a\n// b\nÉcrire 1\n"),
        ("Algo /* v2 */ Somme\nÉcrire 1", "Algorithme /* v2 */ Somme\nÉcrire 1\n"),
        ("/* a */ //@ budget : 9\nÉcrire 1", "// a\n//@ budget : 9\nÉcrire 1\n"),
        (
            "Pour (i=1;i<3;i++)\nÉcrire i\n// c\nFinPour",
            "i ← 1\nTantQue i < 3 Faire\n    Écrire i\n    // c\n    i ← i + 1\nFinTantQue\n",
        ),
        (
            "Procédure P(a : int,\n ref b : int)\nVariables\nlocale : int\nFin",
            "Procédure P(a : entier, var b : entier)\n    locale : entier\nFinProcédure\n",
        ),
    ];
    let results = pairs.map(|(text, _)| formatted(text, ""));
    assert_eq!(results, pairs.map(|(_, expected)| expected));
    assert_eq!(results.each_ref().map(|text| formatted(text, "")), results);
}

#[test]
fn ascii_leaves_names_texts_and_comments() {
    let text =
        "Répéter\n    x ← Dépiler(p)\nJusqu'à x ≤ -∞ OU x ≠ 1\nÉcrire \"é ←\", été    // à ≤\n";
    let typed = "Repeter\n    x <- Depiler(p)\nJusqu'a x <= -infini OU x <> 1\n\
                 Ecrire \"é ←\", été    // à ≤\n";
    let start = "Lire p, été\n";
    assert_eq!(formatted(&format!("{start}{text}"), "--ascii"), format!("{start}{typed}"));
    assert_eq!(formatted(&format!("{start}{typed}"), ""), format!("{start}{text}"));
}

/// Runs one command on the program of each folder.
fn on_each<'f>(command: &str, folders: impl IntoIterator<Item = &'f Folder>) -> Ran {
    let paths = folders.into_iter().map(|folder| folder.path("essai.algo").display().to_string());
    let arguments = Vec::from_iter(command.split_whitespace().map(String::from).chain(paths));
    Folder::new().exactly(&Vec::from_iter(arguments.iter().map(String::as_str)), "")
}

/// What a run gives, and the snapshot that `algo test` has recorded.
fn behaviour(case: &Case, folder: &Folder) -> String {
    // The command records none for a program that lacks input, but the library gives one.
    let snapshot = std::fs::read_to_string(folder.path("snapshots/essai.snap"))
        .or_else(|_| algo::snapshot(folder.path("essai.algo")))
        .unwrap_or_else(|error| panic!("{}: {error}", case.name));
    let report = case.run(folder).json();
    format!("{} {} {}\n{snapshot}", report["status"], report["steps"], report["output"])
}

/// Asserts that formatting is done at once and changes no run. Returns how many texts it changes.
fn assert_formatting_is_safe(cases: &[Case], options: &str) -> usize {
    let folders = Vec::from_iter(cases.iter().map(Case::folder));
    on_each(&format!("format {options}"), &folders).exits(0);
    on_each(&format!("format --check {options}"), &folders).exits(0);
    // The same text can only run in the same way.
    let changed = cases.iter().zip(folders).filter(|(case, formatted)| {
        std::fs::read(formatted.path("essai.algo")).unwrap() != case.bytes()
    });
    let pairs = Vec::from_iter(changed.map(|(case, formatted)| (case, [case.folder(), formatted])));
    on_each("test --update", pairs.iter().flat_map(|(_, folders)| folders));
    for (case, [original, formatted]) in &pairs {
        let bytes = std::fs::read(formatted.path("essai.algo")).unwrap();
        let (name, text) = (&case.name, String::from_utf8_lossy(&bytes));
        assert_eq!(behaviour(case, original), behaviour(case, formatted), "{name}:\n{text}");
    }
    pairs.len()
}

#[test]
fn every_case_keeps_its_output_its_steps_and_its_snapshot() {
    let mut cases = Vec::from_iter(cases::all().into_iter().enumerate());
    cases.retain(|(_, case)| {
        let is_unicode =
            str::from_utf8(&case.bytes()).is_ok() || case.bytes().starts_with(b"\xff\xfe");
        let breaks_strict_rules = case.args.iter().any(|it| it == "--strict")
            && case.folder().algo("check essai.algo --strict").code != 0;
        is_unicode && !case.source.contains("<Algo>") && !case.is_random() && !breaks_strict_rules
    });
    let folders = Vec::from_iter(cases.iter().map(|(_, case)| case.folder()));
    let reports = on_each("check --json", &folders).json_lines();
    assert_eq!(reports.len(), cases.len());
    let (mut ascii, mut others) = (Vec::new(), Vec::new());
    for (((rank, case), folder), report) in cases.into_iter().zip(&folders).zip(reports) {
        assert_eq!(report["file"], folder.path("essai.algo").to_str().unwrap());
        if report["status"] == "ok" {
            // A program that reads its own text would see the change.
            let is_respelt = rank % 3 == 0 && !case.source.contains("essai.algo");
            if is_respelt { &mut ascii } else { &mut others }.push(case);
        }
    }
    let changed =
        assert_formatting_is_safe(&ascii, "--ascii") + assert_formatting_is_safe(&others, "");
    let tried = ascii.len() + others.len();
    assert!(tried > 500 && changed > 300, "{tried} tried, {changed} changed");
}

#[test]
fn generated_programs_do_too() {
    for (first, options) in [(0, "--ascii"), (1, "")] {
        let case = |seed| Case::seeded(format!("seed {seed}"), generator::program(seed));
        let cases = Vec::from_iter((first..60).step_by(2).map(case));
        assert_eq!(assert_formatting_is_safe(&cases, options), 30);
    }
}

#[test]
fn checking_changes_nothing_and_a_mistake_stops_only_its_file() {
    let folder = Folder::with("x=1\r\nafficher(x)");
    folder.write("faux.algo", "si x alors");
    folder
        .algo("format --check .")
        .exits(1)
        .says("essai.algo")
        .says("1 à mettre en forme, 1 en erreur");
    assert_eq!(folder.read("essai.algo"), "x=1\r\nafficher(x)");
    folder.algo("format .").exits(1).says("[bloc-ouvert]");
    assert_eq!(folder.read("essai.algo"), "x ← 1\r\nÉcrire x\r\n");
    assert_eq!(folder.read("faux.algo"), "si x alors");
    folder.algo("format essai.algo --check").exits(0).prints("");
    folder.piped("format -", "si x alors").exits(1).prints("");
    folder.algo("format absent.algo").exits(2);
}

#[test]
fn it_keeps_what_it_cannot_respell() {
    let own = "Fonction Racine(x)\n    Retourner 0\nFinFonction\n\nÉcrire √4, Racine(4)\n";
    assert_eq!(formatted(own, ""), own);
    // With one space, it could be a division.
    assert_eq!(formatted("a = 4\nb = (a + 1)  // 2", ""), "a ← 4\nb ← a + 1    // 2\n");
    assert_eq!(
        formatted("#@ pas : 1\nVariables #@ pas : 2\nx : entier", ""),
        "// @ pas : 1\n// @ pas : 2\nVariable x : entier\n"
    );

    let algobox =
        r#"<?xml version="1.0"?><Algo><item algoitem="x PREND_LA_VALEUR 1" code="5#x#1"/></Algo>"#;
    let folder = Folder::with(algobox);
    folder.algo("format essai.algo").exits(1).says("AlgoBox");
    assert_eq!(folder.read("essai.algo"), algobox);
    assert_eq!(formatted(algobox, ""), "x ← 1\n");
}

#[test]
fn a_handout_may_hold_every_export() {
    let folder = Folder::with("Fonction F(n)\nRetourne n\nFin\nafficher F(1)\n//@ pas : 3\n");
    let markers = [
        "format essai.algo",
        "export essai.algo --to python",
        "export essai.algo --to latex",
        "export essai.algo --to svg --function f",
        "trace essai.algo --format svg",
    ];
    folder.write(
        "cours.md",
        markers.map(|it| format!("<!-- algo: {it} -->\n<!-- /algo -->\n\n")).concat(),
    );
    folder.algo("test cours.md --update").exits(0);
    folder.algo("test cours.md").exits(0).says("5 passages à jour");
    let handout = folder.read("cours.md");
    for part in [
        "Écrire F(1)\n```",
        "```python\ndef F(n):",
        "```latex\n%",
        "Retourner n</text>",
        "→ 1</text>",
    ] {
        assert!(handout.contains(part), "{part:?} is not in:\n{handout}");
    }
    folder
        .write("cours.md", "<!-- algo: export essai.algo --to svg -o x.svg -->\n<!-- /algo -->\n");
    folder.algo("test cours.md --update").exits(1).says("n'écrit pas de fichier");
}
