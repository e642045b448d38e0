//! A teacher's day with `algo test` and `algo examples`.

use crate::support::Folder;

const SNAPSHOT: &str = "snapshots/table.snap";

fn recorded() -> Folder {
    let folder = Folder::with_figures(&["monnaie/table"]);
    folder.algo("test").exits(1).says("algo test --update table.algo");
    folder.algo("test --update").exits(0).says("1 enregistrée");
    folder
}

#[test]
fn a_harmless_edit_changes_nothing() {
    let folder = recorded();
    for (old, new) in [
        ("←", "<-"),
        ("FinSi", "fin si // fini"),
        ("Écrire", "AFFICHER"),
        ("    ", "\t"),
        ("\n", "\r\n\r\n"),
    ] {
        folder.replace("table.algo", old, new);
    }
    folder.replace(SNAPSHOT, "\n", "\r\n");
    folder.algo("test").exits(0).says("1 conforme");
}

#[test]
fn a_change_that_only_the_trace_shows_is_located() {
    let folder = recorded();
    folder.replace("table.algo", "m[s] ← 99", "m[s] ← 98");
    folder
        .algo("test")
        .exits(1)
        .says("sortie : inchangée")
        .says("au pas 4, ligne 18 : m[s] ← 98")
        .says("m[1] ← 99");
    let verdict = folder.algo("test --json").exits(1).json();
    assert_eq!(
        (&verdict["status"], &verdict["changes"][0]["line"]),
        (&"changed".into(), &18.into())
    );
    folder.piped("test --review", "n\n").exits(1);
    folder.piped("test --review", "o\n").exits(0);
    folder.algo("test").exits(0);
}

#[test]
fn a_change_past_step_500_or_inside_a_large_value_is_caught() {
    let folder = Folder::with(
        "//@ budget : 9000\nt ← Tableau(5000, 0)\nPour i de 1 à 900 Faire\nFinPour\nu ← t + [1] + \
         t\n",
    );
    folder.algo("test --update").exits(0);
    folder.replace("essai.algo", "[1]", "[2]");
    folder.algo("test").exits(1).says("entre les pas 501 et 903");
}

#[test]
fn a_broken_claim_is_never_recorded_until_it_is_rewritten() {
    let folder = recorded();
    let before = folder.read(SNAPSHOT);
    folder.replace("table.algo", "Lire somme", "Lire somme\nrien ← 0");
    folder
        .algo("test --update")
        .exits(1)
        .says("//@ pas : 129")
        .says("constaté : 130 pas")
        .says("129 → 130");
    assert_eq!(folder.read(SNAPSHOT), before);

    folder.piped("test --review", "oui\n").exits(0).says("Le texte du cours cite");
    assert!(
        ["130", "154", "273"]
            .iter()
            .all(|steps| folder.read("table.algo").contains(&format!("//@ pas : {steps}\n")))
    );
    folder.algo("test").exits(0);
}

#[test]
fn a_wrong_output_or_a_syntax_error_cannot_be_accepted() {
    for (old, new, message) in [
        ("\"optimum :\"", "\"total :\"", "total : 2 pièces"),
        ("FinPour\nÉcrire", "Écrire", "FinPour"),
    ] {
        let folder = recorded();
        let before = folder.read(SNAPSHOT);
        folder.replace("table.algo", old, new);
        folder.piped("test --review", "o\no\n").exits(1).says(message);
        folder.algo("test --update").exits(1);
        assert_eq!(folder.read(SNAPSHOT), before);
    }
}

#[test]
fn damaged_and_newer_snapshots_are_named() {
    let folder = recorded();
    let whole = folder.read(SNAPSHOT);
    for damaged in ["", "bonjour", &whole[..whole.find("cas 2").unwrap()]] {
        folder.write(SNAPSHOT, damaged);
        folder.algo("test").exits(1).says("est abîmé");
    }
    folder.algo("test --update").exits(0);
    folder.replace(SNAPSHOT, "format 1", "format 2");
    folder.algo("test --update").exits(1).says("Mettez algo à jour");
    assert!(folder.read(SNAPSHOT).contains("format 2"));
}

#[test]
fn a_snapshot_saved_again_as_utf_16_is_accepted() {
    let folder = recorded();
    let text = format!("\u{feff}{}", folder.read(SNAPSHOT));
    folder.write(SNAPSHOT, Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes)));
    folder.algo("test").exits(0);
}

#[test]
fn a_header_that_insta_wrote_is_accepted() {
    let folder = recorded();
    folder.replace(
        SNAPSHOT,
        "source: algo\n",
        "source: tests/suite/figures.rs\nexpression: body\n",
    );
    folder.algo("test").exits(0);
}

#[test]
fn a_snapshot_without_a_figure_and_a_folder_without_figures_fail() {
    let folder = recorded();
    folder.write("snapshots/ancienne.snap", folder.read(SNAPSHOT));
    folder.algo("test").exits(1).says("ancienne.snap");
    Folder::new().algo("test").exits(2).says("Aucun fichier");
}

#[test]
fn one_figure_never_holds_up_the_others() {
    let folder = recorded();
    folder.write("sans_fin.algo", "//@ budget : illimité\nTantQue VRAI Faire\nFinTantQue\n");
    folder.write("lit.algo", "//@ affiche : 1\nLire n\nÉcrire n\n");
    folder.write("word.algo", b"PK\x03\x04");
    folder
        .piped("test --update", "1\n")
        .exits(1)
        .says("20000000 pas, le plafond")
        .says("entree-epuisee")
        .says("Word")
        .says("1 conforme, 3 en échec");
}

#[test]
fn a_figure_may_claim_a_mistake_found_before_running() {
    let folder = Folder::with("//@ arrêt : nom-inconnu\nÉcrire x\n");
    folder.algo("test --update").exits(0);
    assert!(folder.read("snapshots/essai.snap").contains("fin : erreur nom-inconnu"));
}

#[test]
fn marking_checks_only_what_the_model_shows() {
    let folder = Folder::new();
    folder.write(
        "modèle.algo",
        "//@ cas : 2\n//@ pas : 2\n//@ affiche : 4\n//@ cas : 3\n//@ affiche : 9\nLire n\nÉcrire \
         n * n\n",
    );
    folder.write("copies/a.algo", "//@ pas : faux\nLire x\ny ← x ^ 2\nÉcrire \"carré :\", y\n");
    folder.write("copies/b.algo", "//@ cas : 2\n//@ affiche : 4\nLire x\nÉcrire x + x\n");
    folder.write("copies/c.algo", "//@ budget : illimité\nTantQue VRAI\nFinTantQue\n");
    folder.write("copies/d.algo", "Ecrir 4\n");
    let marks = folder.algo("test copies --against modèle.algo --json").exits(1).json_lines();
    let summary: Vec<String> =
        marks.iter().map(|mark| format!("{} {}", mark["passed"], mark["steps"])).collect();
    assert_eq!(summary, ["2 [3,3]", "1 [2,2]", "0 [500,500]", "0 []"]);
    folder
        .algo("test copies --against modèle.algo")
        .says("cas 2 (entrée 3) : « 9 » est attendu")
        .says("4 copies : 1 juste.");
    assert!(!folder.path("copies/snapshots").exists());
}

#[test]
fn examples_overwrite_nothing() {
    let folder = Folder::new();
    folder.algo("examples").exits(0).says("glouton.algo");
    folder.write("cours/monnaie/glouton.algo", "le mien");
    folder.algo("examples cours").exits(0).says("reste tel quel");
    assert_eq!(folder.read("cours/monnaie/glouton.algo"), "le mien");
    assert!(folder.path("cours/wordle/mots.txt").exists());
}

#[test]
fn a_name_is_found_whether_its_accents_are_composed_or_not() {
    for (on_disk, other) in [("e\u{301}", "é"), ("é", "e\u{301}")] {
        let folder = Folder::new();
        folder.write(&format!("{on_disk}t{on_disk}/donn{on_disk}es.txt"), "un");
        folder.write(&format!("carr{on_disk}.algo"), "Écrire Lignes(\"été/données.txt\")");
        folder.algo(&format!("carr{other}.algo")).exits(0).prints("[\"un\"]\n");
        folder.algo("test --update").exits(0);
        let [old, new] =
            [on_disk, other].map(|accent| folder.path(&format!("snapshots/carr{accent}.snap")));
        std::fs::rename(old, new).unwrap();
        folder.algo("test").exits(0).says("1 figure : 1 conforme.");
        folder.replace(&format!("carr{on_disk}.algo"), "Écrire", "Écrire 1,");
        folder.algo("test --update").exits(0);
        assert_eq!(std::fs::read_dir(folder.path("snapshots")).unwrap().count(), 1);
    }
}

#[test]
fn a_model_named_among_the_copies_is_marked_however_its_accents_are_stored() {
    let folder = Folder::new();
    folder.write("mode\u{300}le.algo", "//@ affiche : 1\nÉcrire 1");
    let marks = folder.algo("test modèle.algo --against modèle.algo --json").exits(0).json_lines();
    assert_eq!(marks.len(), 1);
}
