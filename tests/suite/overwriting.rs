//! No command destroys what a person may have written.

use std::fs;
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};
use std::os::unix::process::CommandExt;

use crate::pty::Terminal;
use crate::support::{BINARY, Folder};

const MODEL: &str = "//@ cas : 2\n//@ réponse : 4\nLire n\nÉcrire 2 * n\n";
const HANDOUT: &str = "Il faut <!-- algo: steps essai.algo -->9<!-- /algo --> pas.\n";
const QUESTION: &str = "[o]ui, [n]on";

#[test]
fn other_contents_are_only_replaced_by_force() {
    let folder = Folder::with(MODEL);
    folder.write("copies/a.algo", MODEL);
    for (command, file) in [
        ("test copies --against essai.algo --format csv", "notes.csv"),
        ("export essai.algo --to python", "essai.py"),
        ("trace essai.algo -i 1 --format markdown", "poly.md"),
        ("compare essai.algo --range 1..3", "coûts.txt"),
        ("page essai.algo", "site.html"),
    ] {
        let command = format!("{command} -o {file}");
        folder.algo(&command).exits(0);
        let result = folder.read(file);
        folder.algo(&command).exits(0);
        folder.write(file, "à moi");
        folder.piped(&command, "o\n").exits(2).says(file).says("--force");
        assert_eq!(folder.read(file), "à moi");
        folder.algo(&format!("{command} --force")).exits(0);
        assert_eq!(folder.read(file), result);
    }
}

#[test]
fn a_terminal_is_asked_and_its_yes_does_not_cover_a_later_edit() {
    let folder = Folder::with("Écrire 1");
    let answer = |keys: &str, meanwhile: &str| {
        folder.write("essai.py", "# annoté");
        let command = ["export", "essai.algo", "--to", "python", "-o", "essai.py"];
        let mut terminal = Terminal::open(&folder, &command);
        terminal.at(QUESTION, "");
        folder.write("essai.py", meanwhile);
        (terminal.press(keys).exit_code(), folder.read("essai.py"))
    };
    assert_eq!(answer("\r", "# annoté"), (2, "# annoté".into()));
    assert_eq!(answer("o\r", "# annoté deux fois"), (2, "# annoté deux fois".into()));
    assert_eq!(answer("o\r", "# annoté"), (0, "print(1)\n".into()));
}

#[test]
fn a_page_only_gives_way_to_one_of_its_kind() {
    let folder = Folder::with(MODEL);
    for _ in 0..2 {
        folder.algo("page essai.algo --exercise").exits(0);
        folder.replace("essai.algo", "Lire n", "Lire n // encore");
    }
    let exercise = folder.read("essai.html");
    folder.algo("page essai.algo").exits(2).says("est la page d'un exercice");
    folder.algo("page -o essai.html").exits(2).says("est la page d'un exercice");
    assert_eq!(folder.read("essai.html"), exercise);

    // As the last release wrote an exercise.
    folder.replace("essai.html", r#""kind":"exercise""#, r#""isWorkshop":false,"model":"{}""#);
    folder.algo("page essai.algo").exits(2).says("est la page d'un exercice");
    folder.algo("page essai.algo --exercise").exits(0);

    folder.write("tp/modèle.algo", format!("//@ exercice\n{MODEL}"));
    folder.algo("page tp").exits(0);
    folder.algo("page tp --solutions").exits(2).says("est une page sans corrigés");
    folder.algo("page tp --solutions --force").exits(0);
    folder.algo("page tp").exits(0);
}

#[test]
fn a_review_writes_over_nothing_that_was_saved_while_it_waited() {
    let stale_claim = "//@ pas : 9\nÉcrire 1\n";
    for (file, program, argument) in [
        ("poly.md", "Écrire 1\n", "poly.md"),
        ("essai.algo", stale_claim, "essai.algo"),
        ("snapshots/essai.snap", "Écrire 1\n", "essai.algo"),
    ] {
        let folder = Folder::with(program);
        folder.write("poly.md", HANDOUT);
        folder.write("snapshots/essai.snap", "abîmé\n");
        let mut terminal = Terminal::open(&folder, &["test", "--review", argument]);
        terminal.at(QUESTION, "");
        let saved = folder.read(file) + "// Un paragraphe.\n";
        folder.write(file, &saved);
        assert_eq!(terminal.press("o\r").shows("entre-temps").exit_code(), 2);
        assert_eq!(folder.read(file), saved);
    }
}

#[test]
fn a_handout_is_not_refreshed_from_a_figure_whose_claim_is_rejected() {
    let folder = Folder::with("//@ pas : 9\nÉcrire 1\n");
    folder.write("poly.md", HANDOUT);
    for command in ["test --update", "test --update poly.md essai.algo"] {
        folder.algo(command).exits(1).says("une affirmation sera fausse dans « essai.algo »");
        assert_eq!(folder.read("poly.md"), HANDOUT);
    }
    folder.piped("test --review", "o\no\n").exits(0);
    assert_eq!(folder.read("poly.md"), HANDOUT.replace('9', "1"));
}

#[test]
fn the_repl_does_not_save_again_over_an_edited_file() {
    let folder = Folder::new();
    let mut terminal = Terminal::open(&folder, &[]);
    terminal.at("algo> ", "x ← 1\r").at("algo> ", ":enregistrer a.algo\r").shows("Enregistré");
    terminal.at("algo> ", "y ← 2\r").at("algo> ", ":enregistrer a.algo\r").shows("Enregistré");
    folder.write("a.algo", "// À moi.");
    terminal.at("algo> ", ":enregistrer a.algo\r").at(QUESTION, "n\r").shows("reste tel quel");
    assert_eq!(folder.read("a.algo"), "// À moi.");
}

#[test]
fn only_programs_of_a_known_encoding_are_formatted() {
    let folder = Folder::new();
    let utf16 = |text: &str| Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    for (name, bytes, reason) in [
        ("c.ini", b"port=80\n".to_vec(), "Rien ne dit"),
        ("réglages.txt", b"port=80\n".to_vec(), "Rien ne dit"),
        ("script.sh", b"x=1\nafficher x\n".to_vec(), "Rien ne dit"),
        ("latin9.algo", b"afficher(\"5 \xa4\")\n".to_vec(), "deviné"),
        ("mêlé.algo", ["x=\"é\" // ".as_bytes(), b"\xa4\n"].concat(), "deviné"),
        ("sans_marque.algo", utf16("afficher(1)\n"), "pas du texte"),
    ] {
        folder.write(name, &bytes);
        folder.algo(&format!("format {name}")).exits(1).says(reason);
        assert_eq!(fs::read(folder.path(name)).unwrap(), bytes);
    }
    symlink("c.ini", folder.path("lien.algo")).unwrap();
    folder.algo("format lien.algo").exits(1).says("Rien ne dit");

    folder.write("tp.txt", "x=1\nafficher(x)\n");
    folder.write("marque.algo", utf16("\u{feff}afficher(\"€\")\n"));
    folder.algo("format tp.txt marque.algo").exits(0);
    assert_eq!(folder.read("tp.txt"), "x ← 1\nÉcrire x\n");
    assert_eq!(fs::read(folder.path("marque.algo")).unwrap(), utf16("\u{feff}Écrire \"€\"\n"));
}

#[test]
fn no_snapshot_is_written_through_a_link() {
    let folder = Folder::with("Écrire 1");
    folder.write("ailleurs/essai.snap", "précieux");
    symlink("ailleurs", folder.path("snapshots")).unwrap();
    folder.algo("test --update essai.algo").exits(2).says("« snapshots » est un lien");
    fs::remove_file(folder.path("snapshots")).unwrap();
    fs::create_dir(folder.path("snapshots")).unwrap();
    symlink("../ailleurs/essai.snap", folder.path("snapshots/essai.snap")).unwrap();
    folder.algo("test --update essai.algo").exits(2).says("essai.snap » est un lien");
    assert_eq!(folder.read("ailleurs/essai.snap"), "précieux");
}

#[test]
fn a_replaced_file_keeps_its_owner_and_group() {
    let (folder, unformatted) = (Folder::new(), "x    =    1    \n\n\n\n\n");
    // Only root can make another user's file.
    if fs::metadata(folder.path("")).unwrap().uid() != 0 {
        return;
    }
    fs::set_permissions(folder.path(""), PermissionsExt::from_mode(0o777)).unwrap();
    // Another user may not reach the folder where the command was built.
    fs::copy(BINARY, folder.path("algo")).unwrap();
    for (user, group) in [(0, 0), (1002, 2000)] {
        let path = folder.path("essai.algo");
        fs::write(&path, unformatted).unwrap();
        chown(&path, Some(1001), Some(2000)).unwrap();
        fs::set_permissions(&path, PermissionsExt::from_mode(0o664)).unwrap();
        let mut command = std::process::Command::new(folder.path("algo"));
        command.args(["format", "essai.algo"]).current_dir(folder.path("")).uid(user).gid(group);
        assert!(command.output().unwrap().status.success());
        let file = fs::metadata(&path).unwrap();
        assert_eq!((file.uid(), file.gid(), file.mode() & 0o777), (1001, 2000, 0o664));
        assert_eq!(folder.read("essai.algo"), "x ← 1\n");
    }
}
