//! A class as Moodle sends it, and as Moodle takes it back.

use std::io::{Cursor, Write};

use crate::marking::{grades, with_model};
use crate::support::Folder;

const RIGHT: &[u8] = "Lire n\nÉcrire n * n".as_bytes();
const HALF: &[u8] = "Lire n\nÉcrire n + n".as_bytes();
const COMMAND: &str = "test devoir.zip --against modele.algo";

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        let stored = zip::write::SimpleFileOptions::default();
        writer.start_file(*name, stored).unwrap();
        writer.write_all(bytes).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

fn class(files: &[(&str, &[u8])]) -> Folder {
    let folder = with_model(
        "//@ cas : 2\n//@ réponse : 4\n//@ cas : 3\n//@ réponse : 9\nLire n\nÉcrire n * n",
    );
    folder.write("devoir.zip", zip(files));
    folder
}

/// Each student's name and grades.
fn rows(folder: &Folder) -> Vec<String> {
    let marks = folder.algo(&format!("{COMMAND} --json")).json_lines();
    marks
        .iter()
        .map(|mark| format!("{} {}", mark["student"].as_str().unwrap(), grades(mark)))
        .collect()
}

#[test]
fn each_student_has_one_row_whatever_they_handed_in() {
    let typed = "<html><head><title>x</title></head><body><p>Lire&nbsp;n</p>\n<p>Si n &gt; 0 \
                 Alors<br>\n&nbsp; &Eacute;crire <b>n * n</b><br />FinSi</p></body></html>";
    let folder = class(&[
        (
            "A_1_assignsubmission_file_/tp.zip",
            &zip(&[("tp/tp.algo", RIGHT), ("__MACOSX/x", b"\0")]),
        ),
        ("A_2_assignsubmission_file_tp.algo", HALF),
        ("A_2_assignsubmission_onlinetext_onlinetext.html", b"<p>Voici mon devoir.</p>"),
        ("B_3_assignsubmission_file/tp.algo", HALF),
        ("B_3_assignsubmission_onlinetext/onlinetext.html", typed.as_bytes()),
        ("C_4_assignsubmission_onlinetext_/onlinetext.html", b"<p>Je le rends lundi.</p>"),
        ("Participant_5_assignsubmission_onlinetext_/onlinetext.html", typed.as_bytes()),
    ]);
    assert_eq!(rows(&folder), ["A 1 ++", "A 2 +-", "B ++", "C ", "Participant 5 ++"]);
    folder
        .algo(COMMAND)
        .says("B : la note est celle de « onlinetext.html », et non de « tp.algo » (1/2)");
}

#[test]
fn an_archive_stays_within_its_limits_and_leads_nowhere() {
    let large = vec![b' '; 8 << 20];
    let bomb = Vec::from_iter((0..9).map(|rank| format!("{rank}.txt")));
    let bomb = zip(&Vec::from_iter(bomb.iter().map(|name| (&**name, &large[..]))));
    let deep = (0..3).fold(zip(&[("tp.algo", RIGHT)]), |inner, _| zip(&[("tp.zip", &inner)]));
    let spy = "Écrire Lignes(\"../../modele.algo\"), Lignes(\"../b/secret.txt\")";
    let folder = class(&[
        ("../../a/tp.algo", RIGHT),
        ("/b/secret.txt", b"4"),
        ("b/tp.algo", "Lire n\nÉcrire Lignes(\"secret.txt\")[1]".as_bytes()),
        ("c.zip", &bomb),
        ("d.zip", &deep),
        ("e.zip", b"PK"),
        ("f/tp.algo", spy.as_bytes()),
    ]);
    assert_eq!(rows(&folder), ["a ++", "b +-", "c ", "d ", "e ", "f --"]);
    folder.algo(COMMAND).says("dépasse 64 Mio").says("n'est pas une archive ZIP lisible");
    assert_eq!(std::fs::read_dir(folder.path(".")).unwrap().count(), 2);
    folder.write("devoir.zip", "<html>Session expirée</html>");
    folder.algo(COMMAND).exits(2).says("« devoir.zip » n'est pas une archive ZIP lisible.");
}

#[test]
fn feedback_is_one_archive_with_the_names_that_moodle_expects() {
    let folder = class(&[
        ("A\u{1b}[2J:_1_assignsubmission_file_/tp.algo", HALF),
        ("Participant_2_assignsubmission_file_/tp.algo", RIGHT),
    ]);
    let command = format!("{COMMAND} --feedback retours.zip");
    for _ in 0..2 {
        folder.algo(&command).exits(1).says("2 retours dans « retours.zip »");
    }
    let mut archive =
        zip::ZipArchive::new(std::fs::File::open(folder.path("retours.zip")).unwrap()).unwrap();
    let names = [
        "A [2J _1_assignsubmission_file_retour.txt",
        "Participant_2_assignsubmission_file_retour.txt",
    ];
    assert_eq!(Vec::from_iter(archive.file_names()), names);
    let text = std::io::read_to_string(archive.by_index(0).unwrap()).unwrap();
    assert!(text.contains("1 cas réussi sur 2, soit 10/20"), "{text}");

    let before = std::fs::read(folder.path("devoir.zip")).unwrap();
    folder.algo(&format!("{COMMAND} --feedback devoir.zip")).exits(2).says("écraseraient");
    assert_eq!(std::fs::read(folder.path("devoir.zip")).unwrap(), before);
}

#[test]
fn the_worksheet_gets_the_grades_that_are_certain_and_nothing_else_changes() {
    let folder = class(&[
        ("A_1_assignsubmission_file_/tp.algo", HALF),
        ("B_2_assignsubmission_file_/tp.algo", "Lire n\nÉcrire n * n, 7".as_bytes()),
        ("C_3_assignsubmission_file_/tp.algo", RIGHT),
        ("D_4_assignsubmission_file_/tp.algo", RIGHT),
    ]);
    let command = format!("{COMMAND} --worksheet notes.csv --force");
    let french = "\u{feff}Identifiant,Statut,Note,Note maximale,Dernière modification (note)\n\
                  Participant 1,\"Remis, \"\"enfin\"\"\n!\",GRADE,\"15,00\",-\n\
                  Participant 2,,,\"15,00\",-\n\
                  Participant 3,,\"12,00\",\"15,00\",hier\nParticipant 11,,,\"15,00\",-\n";
    let english = "Identifier;Grade;Maximum Grade\r\nParticipant 1;GRADE;100.00\r\n";
    for (sheet, grade) in [(english, "50.00"), (french, "\"7,50\"")] {
        folder.write("notes.csv", sheet.replace("GRADE", ""));
        folder.algo(&command).exits(1).says("1 note dans « notes-rempli.csv »");
        assert_eq!(folder.read("notes-rempli.csv"), sheet.replace("GRADE", grade));
    }
    folder
        .algo(&command)
        .says("à relire : B.")
        .says("qui reste : C.")
        .says("dans le formulaire : D.");
    folder.write("notes.csv", "élève;note\n");
    folder.algo(&command).exits(2).says("n'a pas de colonne « Identifiant »");
}

#[test]
fn what_surrounds_a_program_does_not_cost_its_mark() {
    let code = "<pre>Lire n\nÉcrire n<sup>2</sup></pre>";
    let [framed, unframed] = [code, &code.replace("pre", "p").replace('\n', "<br>")]
        .map(|it| format!("<p>Bonjour, voici mon travail :</p>{it}<p>Merci !</p>"));
    let mac = zip(&[("tp.algo", RIGHT), ("__MACOSX/._old.zip", b"\0\x05")]);
    let folder = class(&[
        ("A_1_assignsubmission_onlinetext_/onlinetext.html", framed.as_bytes()),
        ("B_2_assignsubmission_onlinetext_/onlinetext.html", unframed.as_bytes()),
        ("C_3_assignsubmission_file_/tp.zip", &mac),
    ]);
    assert_eq!(rows(&folder), ["A ++", "B ??", "C ++"]);
}
