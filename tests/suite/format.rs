//! `algo format`.

use crate::support::{Folder, project};
use crate::{cases, generator};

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

/// What a run gives, and its snapshot.
fn behaviour(folder: &Folder, run: impl Fn() -> serde_json::Value) -> String {
    folder.algo("test --update essai.algo");
    let snapshot = std::fs::read_to_string(folder.path("snapshots/essai.snap")).ok();
    let report = run();
    format!("{} {} {} {snapshot:?}", report["status"], report["steps"], report["output"])
}

/// Returns what is wrong.
fn check(folder: &Folder, options: &str, run: impl Fn() -> serde_json::Value) -> Option<String> {
    let (before, format) = (behaviour(folder, &run), format!("format essai.algo {options}"));
    let ran = folder.algo(&format);
    let (fault, after) = match ran.code {
        0 if folder.algo(&format!("{format} --check")).code != 0 => {
            ("it changes again", String::new())
        }
        0 => ("it runs otherwise", behaviour(folder, &run)),
        _ => return Some(ran.stderr),
    };
    (before != after).then(|| format!("{fault}:\n{}", folder.read("essai.algo")))
}

#[test]
fn every_case_keeps_its_output_its_steps_and_its_snapshot() {
    let (mut faults, mut tried) = (Vec::new(), 0);
    for (rank, case) in cases::all().iter().enumerate() {
        let folder = case.folder();
        let checked = folder.algo(if case.args.iter().any(|it| it == "--strict") {
            "check essai.algo --strict"
        } else {
            "check essai.algo"
        });
        let bytes = std::fs::read(folder.path("essai.algo")).unwrap();
        let is_unicode = str::from_utf8(&bytes).is_ok() || bytes.starts_with(b"\xff\xfe");
        let is_its_own_text = is_unicode && !case.source.contains("<Algo>");
        if checked.code == 0 && is_its_own_text && !case.is_random() {
            tried += 1;
            let options = if rank % 3 == 0 { "--ascii" } else { "" };
            let fault = check(&folder, options, || case.run(&folder).json());
            faults.extend(fault.map(|fault| format!("{}: {fault}", case.name)));
        }
    }
    assert!(faults.is_empty() && tried > 500, "{tried} tried\n{}", faults.join("\n"));
}

#[test]
fn generated_programs_do_too() {
    for seed in 0..60 {
        let folder = Folder::with(generator::program(seed));
        let options = if seed % 2 == 0 { "--ascii" } else { "" };
        assert_eq!(
            check(&folder, options, || folder.algo("essai.algo --json --seed 1").json()),
            None
        );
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
    // The warning must not go with the space.
    assert_eq!(formatted("a = 4\nb = (a + 1) // 2", ""), "a ← 4\nb ← a + 1 // 2\n");
    assert_eq!(
        formatted("#@ pas : 1\nVariables //@ pas : 2\nx : entier", ""),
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
