//! What Windows's shells need: wildcards, a stray quote, and `-o` in the place of `>`.

use crate::support::Folder;

const MODEL: &str = "//@ cas : 2\n//@ réponse : 4\nLire n\nÉcrire n * n\n";

#[test]
fn wildcards_are_expanded_in_paths_alone() {
    let folder = Folder::with("Lire x\nÉcrire x");
    for name in ["tp[1] été.algo", "a/un.algo", ".caché.algo"] {
        folder.write(name, "Écrire 1");
    }
    folder.algo("check *.algo").exits(0).says("2 fichiers");
    folder.algo("check -q tp[1]* */*.alg?").exits(0);
    folder.algo("compare */u*.algo tp* --range 1..2").exits(0).says("tp[1] été.algo");
    folder.algo("es*.algo -qi *").prints("*\n");
    folder.algo("run --input a* essai.algo").prints("a*\n");
    folder.algo("test a --against e*.algo").exits(2).says("le nom d'un seul fichier");
    folder.algo("check *.alg essai.algo").exits(2).says("aucun fichier n'a un nom de cette forme");
}

#[test]
fn a_folder_that_powershell_ends_on_a_quote_is_found() {
    let folder = Folder::new();
    folder.write("mon modèle.algo", MODEL);
    folder.write("Copies TP1/a.algo", MODEL);
    folder.exactly(&["check", "Copies TP1\""], "").exits(0).says("1 fichier");
    let garbled = ["test", "Copies TP1\" --against mon", "modèle.algo"];
    folder.exactly(&garbled, "").exits(0).says("1 juste");
    folder.write("écho.algo", "Lire x\nÉcrire x");
    for input in [&["-qi", "a\\b\" c"][..], &["-ia\\b\" c"], &["--input=a\\b\" c"]] {
        folder.exactly(&[&["écho.algo"], input].concat(), "").prints("a\\b\" c\n");
    }
}

#[test]
fn a_file_gets_what_standard_output_would() {
    let folder = Folder::with(MODEL);
    folder.write("copies/a.algo", MODEL);
    for (command, file) in [
        ("trace essai.algo -i 3", "t.txt"),
        ("trace essai.algo -i 3 --view table --format csv", "t.csv"),
        ("trace essai.algo -i 3 --view table", "t.txt"),
        ("trace essai.algo -i 3 --format json", "t.json"),
        ("compare essai.algo --range 1..3 --format markdown", "c.md"),
        ("test copies --against essai.algo --format csv", "notes.csv"),
        ("test copies --against essai.algo", "copies/notes.txt"),
    ] {
        for _ in 0..2 {
            folder.algo(&format!("{command} -o {file}")).exits(0).prints("");
        }
        let written = folder.read(file);
        std::fs::remove_file(folder.path(file)).unwrap();
        assert_eq!(written, folder.algo(command).stdout, "{command}");
    }
    folder.algo("test essai.algo -o notes.txt").exits(2).says("--against");
}

#[test]
fn a_result_replaces_no_program_no_data_and_no_submission() {
    let folder = Folder::with("Écrire Lignes(\"mots\" & \".txt\")");
    let files = [("mots.txt", "a\n"), ("m.algo", MODEL), ("copies/a.txt", MODEL)];
    files.iter().for_each(|(name, text)| folder.write(name, text));
    for command in [
        "trace essai.algo -o mots.txt",
        "export m.algo --to python -o essai.algo",
        "trace essai.algo -o copies/a.txt",
        "compare essai.algo --range 1..2 -o mots.txt",
        "test copies --against m.algo -o copies/a.txt",
        "test copies --against m.algo --format csv -o mots.txt",
    ] {
        folder.algo(command).exits(2).says("écraserait");
    }
    for command in ["trace essai.algo -o mots.txt", "export m.algo --to python -o essai.algo"] {
        folder.algo(&format!("{command} --force")).exits(2).says("écraserait");
    }
    files.iter().for_each(|(name, text)| assert_eq!(folder.read(name), *text));
    for command in ["trace m.algo -o m.algo", "test copies --against m.algo -o notes.csv"] {
        folder.algo(command).exits(2).says("annonce un autre format");
    }
    folder.write("poly.md", "<!-- algo: trace m.algo -i 1 -o t.txt -->\n<!-- /algo -->\n");
    folder.algo("test poly.md").exits(1).says("retirez « -o »");
}
