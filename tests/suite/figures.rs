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
    folder.algo("examples cours").exits(0);
    folder.algo("cours/monnaie/glouton.algo").exits(0).says("37 pas");
    folder.algo("check --strict cours").exits(0).says("22 fichiers : aucune erreur.");
    folder.algo("test --strict cours").exits(0).says("22 figures : 22 conformes.");
}

/// These files stand for those that teachers keep. They are never recorded again.
#[test]
fn snapshots_of_each_format_still_pass() {
    for (format, figures) in [(1, 5), (2, 4)] {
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
    let folder = Folder::with_figures(&["wordle/frequences"]);
    folder.write("mots.txt", b"\xe9l\xe8ve  \r\n\r\nelev\xe9\r\nParis\r\ntable\t\r\nchat");
    folder.algo("frequences.algo").exits(0).says("2 mots de cinq lettres");
}

#[test]
#[ignore = "needs Debian's wfrench; CI installs it"]
fn wordle_on_a_real_dictionary() {
    let folder = Folder::with_figures(&["wordle/frequences", "wordle/entropie"]);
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
