//! What `algo run` keeps of the files that a program writes, and what it never touches.

use crate::support::Folder;

/// Adds a line to `journal.txt`, and prints the whole of it.
const ADDS: &str = "Variable f : Fichier Texte\nOuvrir(\"journal.txt\", f, \"a\")\n\
                    Écrire(f, \"fois\")\nFermer(f)\nÉcrire Lignes(\"journal.txt\")\n";
const COPY: &str = "algo-fichiers/journal.txt";

#[test]
fn the_next_run_finds_what_was_written() {
    let folder = Folder::with(ADDS);
    folder.algo("essai.algo").prints("[\"fois\"]\n").says(COPY);
    folder.algo("essai.algo --json").exits(0);
    folder.algo("essai.algo").prints("[\"fois\", \"fois\", \"fois\"]\n");
    assert_eq!(folder.read(COPY), "fois\nfois\nfois\n");
    assert!(!folder.path("journal.txt").exists());
}

#[test]
fn a_persons_file_stays_and_wins_once_it_is_changed() {
    let folder = Folder::with(ADDS);
    folder.write("journal.txt", "mien\n");
    folder.algo("essai.algo").says("reste tel quel");
    folder.algo("essai.algo").prints("[\"mien\", \"fois\", \"fois\"]\n");
    assert_eq!(folder.read("journal.txt"), "mien\n");
    folder.write("journal.txt", "neuf\n");
    folder.algo("essai.algo").prints("[\"neuf\", \"fois\"]\n").says("journal 2.txt");
    assert_eq!(folder.read(COPY), "mien\nfois\nfois\n");
}

#[test]
fn a_copy_that_a_person_has_made_or_changed_is_read_and_never_replaced() {
    for has_run in [false, true] {
        let folder = Folder::with(ADDS);
        has_run.then(|| folder.algo("essai.algo").exits(0));
        folder.write(COPY, "mien\n");
        folder.algo("essai.algo").says("journal 2.txt");
        folder.algo("essai.algo").prints("[\"mien\", \"fois\", \"fois\"]\n");
        assert_eq!(folder.read(COPY), "mien\n");
        assert_eq!(folder.read("algo-fichiers/journal 2.txt"), "mien\nfois\nfois\n");
    }
}

#[test]
fn a_run_that_fails_does_not_replace_a_file_with_half_of_one() {
    let folder = Folder::with(ADDS);
    folder.algo("essai.algo").exits(0);
    folder.write("rate.algo", "Ouvrir(\"journal.txt\", f, \"w\")\nn ← 0\nÉcrire(f, 1 / n)\n");
    folder.algo("rate.algo").exits(1);
    assert_eq!(folder.read(COPY), "fois\n");
}

#[test]
fn tests_and_traces_write_nothing_and_tests_read_nothing_saved() {
    let folder = Folder::with(format!("{ADDS}//@ affiche : [\"fois\"]¶\n"));
    for command in ["trace essai.algo", "test --update", "page essai.algo"] {
        folder.algo(command).exits(0);
    }
    assert!(!folder.path("algo-fichiers").exists());
    folder.algo("essai.algo").exits(0);
    folder.write("algo-fichiers/faux.algo", "Écrire 1 +");
    folder.algo("test").exits(0);
    folder.algo("trace essai.algo").says("[\"fois\", \"fois\"]");
}

#[test]
fn a_ledger_of_format_1_is_understood_and_a_later_one_is_left_alone() {
    let ledger = r#"{"format": 1, "files": {"journal.txt":
        {"name": "journal 2.txt", "digest": "cf2755d3bdc3b3b6", "original": null}}}"#;
    let folder = Folder::with(ADDS);
    folder.write("algo-fichiers/journal 2.txt", "fois\r\n");
    folder.write("algo-fichiers/.registre", ledger);
    folder.algo("essai.algo").exits(0);
    assert_eq!(folder.read("algo-fichiers/journal 2.txt"), "fois\nfois\n");

    folder.write("algo-fichiers/.registre", ledger.replace(": 1,", ": 2,"));
    folder.algo("essai.algo").exits(2).says("plus récente");
    assert!(!folder.path(COPY).exists());
}

#[cfg(unix)]
#[test]
fn nothing_is_written_through_a_link() {
    let folder = Folder::with(ADDS);
    folder.write("ailleurs/garde.txt", "");
    std::os::unix::fs::symlink("ailleurs", folder.path("algo-fichiers")).unwrap();
    folder.algo("essai.algo").exits(2).says("lien symbolique");
    assert!(!folder.path("ailleurs/journal.txt").exists());
}
