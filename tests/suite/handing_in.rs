//! A chapter's work as a student hands it in, and a page as a platform takes it.

use std::fs;
use std::io::{Cursor, Read};

use serde_json::{Value as Json, json};

use crate::support::{Folder, project};

/// A chapter, and the file that a page of format 1 saved for it. Neither is ever made again.
fn with_chapter() -> (Folder, Json) {
    let (folder, read) =
        (Folder::new(), |name| fs::read(project("tests/work-1").join(name)).unwrap());
    for name in ["boucles.md", "somme.algo", "double.algo"] {
        folder.write(&format!("cours/{name}"), read(name));
    }
    folder.write("copies/a.travail", read("a.travail"));
    (folder, serde_json::from_slice(&read("a.travail")).unwrap())
}

fn marks(folder: &Folder) -> Vec<Json> {
    folder.algo("test copies --against cours/boucles.md --json").json_lines()
}

fn mark_of(edit: impl FnOnce(&mut Json)) -> Json {
    let (folder, mut work) = with_chapter();
    edit(&mut work);
    folder.write("copies/a.travail", work.to_string());
    marks(&folder).remove(0)
}

fn grades(mark: &Json) -> Vec<&str> {
    mark["verdicts"].as_array().unwrap().iter().map(|it| it["status"].as_str().unwrap()).collect()
}

#[test]
fn a_work_is_marked_on_the_hidden_cases_too_and_each_task_is_worth_a_point() {
    let (folder, _) = with_chapter();
    let ran = folder.algo("test copies --against cours/boucles.md --format csv --feedback retours");
    assert_eq!(
        Vec::from_iter(ran.exits(1).stdout.trim_start_matches('\u{feff}').lines()),
        [
            "élève;copie;Question 1;Question 2;Exercice 1, vérifie Double(2) = 4;Exercice 1, \
             vérifie Double(7) = 14;total;sur;à relire;remarques;note sur 20",
            "Élève A;copies/a.travail;1;1;1;0;3;4;0;Exercice 1, vérifie Double(7) = 14 : Double(7) \
             donne 49, au lieu de 14;15",
        ]
    );
    assert!(folder.read("retours/Élève A.txt").contains("3 cas réussis sur 4, soit 15/20"));
}

#[test]
fn nothing_that_a_work_says_of_its_success_counts() {
    let solved = |fields: Json, input| {
        let right = json!({ "input": input, "fields": fields });
        json!({ "isSolved": true, "right": right })
    };
    let mark = mark_of(|work| {
        work["score"] = json!(100);
        work["tasks"][0]["answer"] = solved(json!(["7"]), "2");
        work["tasks"][1]["answer"] = solved(json!(["1", "2"]), "");
        work["tasks"][2]["programs"] = json!({ "write": "//@ vérifie : 1 = 1" });
    });
    assert_eq!((grades(&mark), &mark["out_of_20"]), (vec!["failed"; 4], &json!(0.0)));
    // The answer is right, but for an input that the question never draws.
    let easier = mark_of(|work| work["tasks"][0]["answer"] = solved(json!(["1"]), "1"));
    assert_eq!(grades(&easier)[0], "failed");
}

#[test]
fn the_best_level_of_an_exercise_counts_and_is_named() {
    let right = "Fonction Double(n)\nd ← n + n\nRetourner d\nFinFonction";
    let mark = mark_of(|work| work["tasks"][2]["programs"]["order"] = json!(right));
    assert_eq!(mark["out_of_20"], 20.0);
    assert_eq!(mark["notes"], json!(["Exercice 1 : au niveau « Ordonner »"]));
}

#[test]
fn a_work_outlasts_edits_of_its_chapter_and_a_new_question_is_left_to_the_teacher() {
    let (folder, _) = with_chapter();
    folder.replace("cours/double.algo", "Écrivez", "Complétez");
    folder.replace("cours/somme.algo", "Lire n", "// Une somme.\n\nLire n");
    folder.replace("cours/boucles.md", "Choisissez", "[Choisissez](#les-boucles)");
    folder.replace("cours/boucles.md", "choice 2", "choice 1");
    assert_eq!(grades(&marks(&folder)[0]), ["ok", "failed", "ok", "failed"]);
    folder.replace("cours/boucles.md", "2..4", "2..5");
    let mark = &marks(&folder)[0];
    assert_eq!((grades(mark)[0], &mark["out_of_20"]), ("review", &Json::Null));
    folder.piped("test copies --against cours/boucles.md --review", "o\n").exits(1);
    assert_eq!(grades(&marks(&folder)[0])[0], "ok");
}

#[test]
fn a_file_that_is_no_work_of_this_chapter_has_no_mark_and_says_why() {
    let (folder, work) = with_chapter();
    let text = folder.read("copies/a.travail");
    folder.write("copies/b.txt", format!("\u{feff}{}", text.replace('\n', "\r\n")));
    folder.write("copies/c.travail", &text[..text.len() / 2]);
    folder.write("copies/d.travail", text.replace("\"version\": 1", "\"version\": 2"));
    folder.write("copies/e.algo", "Écrire 1");
    let other = json!({
        "format": work["format"], "version": 1, "name": "F", "title": "Tris", "tasks": [],
    });
    folder.write("copies/f.travail", other.to_string());
    let marks = marks(&folder);
    assert_eq!(marks[1]["out_of_20"], 15.0);
    assert_eq!(marks[1]["notes"], json!(["2 fichiers sont rendus sous ce nom"]));
    let reasons = ["est abîmé", "plus récente", "Rendre mon travail", "autre chapitre, « Tris »"];
    assert_eq!(marks.len(), 2 + reasons.len());
    for (mark, reason) in marks[2..].iter().zip(reasons) {
        assert!(mark["out_of_20"].is_null() && mark["failure"].as_str().unwrap().contains(reason));
    }
    folder.algo("test copies/a.travail --against cours/double.algo").says("travail d'un chapitre");
    folder.algo("test copies --against cours/boucles.md -i 3").exits(2).says("retirez « --input »");
}

#[test]
fn a_work_follows_an_exercise_that_is_renamed() {
    let (folder, _) = with_chapter();
    fs::rename(folder.path("cours/double.algo"), folder.path("cours/deux.algo")).unwrap();
    folder.replace("cours/boucles.md", "double.algo", "deux.algo");
    assert_eq!(marks(&folder)[0]["out_of_20"], 15.0);
}

#[test]
fn an_exercise_of_the_same_name_in_another_chapter_is_another_exercise() {
    let (folder, _) = with_chapter();
    folder
        .write("cours/boucles.md", "# Autre\n<!-- algo: exercise double.algo -->\n<!-- /algo -->");
    folder.replace("cours/double.algo", "Écrivez", "Complétez");
    assert_eq!(
        marks(&folder)[0]["failure"],
        "c'est le travail d'un autre chapitre, « Les boucles »"
    );
}

#[test]
fn a_model_may_be_piped_and_a_program_may_be_named_like_a_work() {
    let (folder, _) = with_chapter();
    folder.write("b.travail", "Écrire 3");
    folder
        .piped("test b.travail --against -", "//@ réponse : 3\nÉcrire 3")
        .exits(0)
        .says("1 juste");
}

#[test]
fn a_name_stays_text_in_a_sheet_and_in_the_name_of_a_file() {
    let (folder, mut work) = with_chapter();
    work["name"] = json!("=1+1/../\u{1b}_7_assignsubmission_file_retour");
    folder.write("copies/a.travail", work.to_string());
    let ran = folder.algo("test copies --against cours/boucles.md --format csv --feedback r");
    assert!(!ran.stdout.contains("\n=") && !ran.stdout.contains('\u{1b}'), "{}", ran.stdout);
    let written =
        Vec::from_iter(fs::read_dir(folder.path("r")).unwrap().map(|it| it.unwrap().file_name()));
    assert_eq!(written, ["=1+1 - .. - __7 file_retour.txt"]);
}

#[test]
fn a_package_holds_a_manifest_and_a_page_that_speaks_to_its_platform() {
    let (folder, _) = with_chapter();
    folder.replace("cours/boucles.md", "Les boucles", "a < b & c");
    for _ in 0..2 {
        folder.algo("page cours/boucles.md --scorm").exits(0).says("il sert à s'entraîner");
        folder.replace("cours/boucles.md", "Quel total", "Quel total, Quel total");
    }
    let bytes = fs::read(folder.path("cours/boucles.zip")).unwrap();
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
    let [manifest, page] = ["imsmanifest.xml", "index.html"].map(|name| {
        let mut text = String::new();
        archive.by_name(name).unwrap().read_to_string(&mut text).unwrap();
        text
    });
    assert!(manifest.contains("<title>a &lt; b &amp; c</title>"));
    assert!(manifest.contains(r#"adlcp:scormtype="sco" href="index.html""#));
    assert_eq!(crate::page::content(&page)["isForPlatform"], true);

    folder.algo("page cours/double.algo --scorm").exits(0).says("« cours/double.zip »");
    folder.algo("page cours/somme.algo --scorm").exits(2).says("d'un exercice, d'un chapitre");
    folder.algo("page cours/double.algo --scorm -o a.html").exits(2).says("finit par « .zip »");
    folder.write("b.zip", "à garder");
    folder.algo("page cours/double.algo --scorm -o b.zip").exits(2).says("reste tel quel");
}

#[test]
fn a_chapter_with_a_program_in_its_text_is_marked() {
    let (folder, _) = with_chapter();
    folder.replace("cours/boucles.md", "Quel total", "```algo\nÉcrire 1\n```\n\nQuel total");
    assert_eq!(marks(&folder)[0]["out_of_20"], 15.0);
}
