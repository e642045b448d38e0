//! The course's figures, each with its claims checked and its trace locked by a snapshot.

use std::collections::BTreeSet;
use std::path::Path;

use crate::support::{Folder, files_under, project};

#[test]
fn each_figure_keeps_its_claims_and_its_snapshot() {
    for figure in files_under("programs", "algo") {
        let body = algo::snapshot(&figure).unwrap_or_else(|error| panic!("{error}"));
        let name = figure.file_stem().unwrap().to_str().unwrap();
        let folder = figure.with_file_name("snapshots");
        insta::with_settings!(
            {
                snapshot_path => folder,
                prepend_module_to_snapshot => false,
                omit_expression => true,
            },
            { insta::assert_snapshot!(name, body) }
        );
    }
}

#[test]
fn figures_and_snapshots_go_in_pairs() {
    let snapshot_of = |figure: &Path| {
        figure.with_file_name("snapshots").join(figure.with_extension("snap").file_name().unwrap())
    };
    let expected: BTreeSet<_> =
        files_under("programs", "algo").iter().map(|figure| snapshot_of(figure)).collect();
    assert_eq!(expected, files_under("programs", "snap").into_iter().collect());
}

#[test]
fn the_installed_course_passes_algo_test_under_the_strict_rules() {
    let folder = Folder::new();
    folder.algo("examples cours").exits(0).says("fichiers dans « cours ».");
    folder.algo("cours/monnaie/glouton.algo").exits(0).says("37 pas");
    folder
        .algo("check cours")
        .exits(0)
        .says("68 fichiers : aucune erreur, 1 avertissement.")
        .says("carnet_perdu.algo:25");
    // These alone depart from the course's rules, which is their point.
    folder.algo("check --strict cours/memoire").exits(1).says("5 fichiers : 5");
    std::fs::remove_dir_all(folder.path("cours/memoire")).unwrap();
    folder.algo("check --strict cours/monnaie/memoisation.algo").exits(1).says("mode-strict");
    std::fs::remove_file(folder.path("cours/monnaie/memoisation.algo")).unwrap();
    std::fs::remove_file(folder.path("cours/monnaie/snapshots/memoisation.snap")).unwrap();
    folder.algo("test --strict cours").exits(0).says("62 figures : 62 conformes.");
}

#[test]
fn the_course_is_listed_in_its_reading_order() {
    let order = std::fs::read_to_string(project("programs/sommaire.txt")).unwrap();
    let in_order: BTreeSet<_> = order.lines().map(|name| project("programs").join(name)).collect();
    assert_eq!(in_order, files_under("programs", "algo").into_iter().collect());
    let listed = Folder::new().algo("examples").exits(0).stdout.replace('\\', "/");
    assert!(listed.lines().map(|line| line.split(' ').next().unwrap()).eq(order.lines()));
}

#[test]
fn each_exercise_marks_its_model_and_fails_its_skeleton() {
    for model in files_under("programs/exercices", "algo") {
        let (folder, text) = (Folder::new(), std::fs::read_to_string(model).unwrap());
        folder.write("modèle.algo", &text);
        folder.write("juste.algo", &text);
        let header = text.lines().find(|line| line.starts_with("Fonction"));
        let skeleton = header.map(|header| format!("{header}\nRetourner 0\nFinFonction\n"));
        folder.write("vide.algo", skeleton.as_deref().unwrap_or("Lire n\nAvancer(n)"));
        let header = header.unwrap_or("le programme principal");
        folder.algo("test juste.algo --against modèle.algo").exits(0);
        folder.algo("test vide.algo --against modèle.algo").exits(1);
        folder.algo("page modèle.algo").exits(0).says(header).says(text.lines().next().unwrap());
    }
}

#[test]
fn sums_past_what_99_can_stand_for() {
    let folder =
        Folder::with_figures(&["monnaie/table", "monnaie/remontee", "monnaie/memoisation"]);
    let run =
        |figure, sum| folder.algo(&format!("{figure}.algo --input {sum} --budget 100000")).exits(0);
    run("table", 396).says("optimum : 99 pièces");
    run("remontee", 393).says("pièces rendues : [");
    run("memoisation", 397).says("pièces nécessaires : 100");
}

/// These files stand for those that teachers keep. They are never recorded again.
#[test]
fn snapshots_of_each_format_still_pass() {
    for (format, figures) in [(1, 5), (2, 6)] {
        let frozen = project(&format!("tests/format-{format}"));
        let ran = Folder::new().exactly(&["test", frozen.to_str().unwrap()], "");
        ran.exits(0).says(&format!("{figures} figures : {figures} conformes."));
    }
}

#[test]
fn the_counts_that_the_course_quotes() {
    let steps = |figure: &str, input: &str| {
        let program = std::fs::read(project(&format!("programs/monnaie/{figure}.algo"))).unwrap();
        let report = algo::run(program, &algo::Options::default().input([input]));
        (report.steps, report.needs)
    };
    assert_eq!(steps("glouton", ""), (37, None));
    assert_eq!(
        ["6", "7", "8"].map(|sum| steps("recursif", sum)),
        [(274, None), (443, None), (500, Some(723))]
    );
    assert_eq!(["6", "7", "12"].map(|sum| steps("table", sum).0), [129, 153, 272]);
}

#[test]
fn a_word_list_may_be_saved_carelessly() {
    let folder = Folder::with_figures(&["wordle/frequences", "wordle/outils"]);
    folder.write("mots.txt", b"\xe9l\xe8ve  \r\n\r\nelev\xe9\r\nParis\r\ntable\t\r\nchat");
    folder.algo("frequences.algo").exits(0).says("2 mots de cinq lettres");
}

/// The course's own list takes 93 million steps to rank, too many for a figure's case.
#[test]
fn the_best_guess_comes_first() {
    let folder = Folder::with_figures(&["wordle/entropie", "wordle/outils"]);
    folder.write("mots.txt", "bleus\ncœur\nsœur\ncours\nœufs\n");
    folder
        .algo("entropie.algo --input tous")
        .exits(0)
        .says("5 mots")
        .says("1. bleus : 2.3219 bits");
}

#[test]
#[ignore = "needs Debian's wfrench; CI installs it"]
fn every_word_of_the_list_is_french() {
    let dictionary = std::fs::read_to_string("/usr/share/dict/french").unwrap();
    let known: BTreeSet<&str> = dictionary.lines().collect();
    let list =
        std::fs::read_to_string(project("programs/wordle/mots.txt")).unwrap().replace('œ', "oe");
    let strays = list.lines().filter(|word| !known.contains(word) || word.chars().count() != 5);
    assert_eq!(Vec::from_iter(strays), [""; 0]);
    assert!(["serai", "siéra"].iter().all(|word| list.lines().any(|own| own == *word)));
}

#[test]
#[ignore = "needs Debian's wfrench; CI installs it"]
fn wordle_on_a_real_dictionary() {
    let folder = Folder::with_figures(&["wordle/frequences", "wordle/entropie", "wordle/outils"]);
    folder.write("mots.txt", std::fs::read("/usr/share/dict/french").unwrap());
    let letters = folder.algo("frequences.algo").exits(0);
    ["6094", "e 3620", "a 3119", "i 2206", "s 2028", "r 2015", "1567"]
        .iter()
        .fold(letters, |ran, figure| ran.says(figure));
    for (guess, bits) in [
        ("yoyos", "2.8175"),
        ("siera", "5.9327"),
        ("serai", "6.0404"),
        ("raise", "6.2307"),
        ("raies", "6.3588"),
    ] {
        folder
            .algo(&format!("entropie.algo --input {guess}"))
            .exits(0)
            .says(&format!("{guess} : {bits} bits"));
    }
}

#[test]
fn renamed_figures_that_do_the_same_each_get_a_snapshot() {
    let folder = Folder::new();
    let names = |start: &'static str| (0..6).map(move |rank| format!("{start}{rank}"));
    for (rank, name) in names("a").enumerate() {
        folder.write(&format!("{name}.algo"), format!("Écrire {}", rank / 3));
    }
    folder.algo("test --update").exits(0);
    for (old, new) in names("a").zip(names("é")) {
        let [old, new] = [old, new].map(|name| folder.path(&format!("{name}.algo")));
        std::fs::rename(old, new).unwrap();
    }
    let verdicts = folder.algo("test --json").exits(1).json_lines();
    assert_eq!(Vec::from_iter(verdicts.iter().map(|it| &it["status"])), ["renamed"; 6]);
    folder.algo("test --update").exits(0);
    folder.algo("test").exits(0).says("6 figures : 6 conformes.");
}
