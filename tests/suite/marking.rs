//! `algo test --against`: a class's submissions, from what is handed in to what is handed back.

use crate::support::{Folder, files_under};

const SQUARE: &str = "//@ cas : 3\n//@ réponse : 9\nLire n\nÉcrire n * n\n";

pub fn with_model(model: &str) -> Folder {
    let folder = Folder::new();
    folder.write("modele.algo", model);
    folder
}

/// A sign for each case, as `tests/class/` writes them.
pub fn grades(mark: &serde_json::Value) -> String {
    let sign = |verdict: &serde_json::Value| match verdict["status"].as_str().unwrap() {
        "ok" => '+',
        "failed" => '-',
        "review" => '?',
        other => panic!("{other}"),
    };
    mark["verdicts"].as_array().unwrap().iter().map(sign).collect()
}

pub fn grades_of(folder: &Folder, options: &str) -> Vec<String> {
    let command = format!("test copies --against modele.algo --json {options}");
    folder.algo(&command).json_lines().iter().map(grades).collect()
}

/// The grades of each program against a model.
pub fn marked(model: &str, options: &str, programs: &[&str]) -> Vec<String> {
    let folder = with_model(model);
    for (rank, program) in programs.iter().enumerate() {
        folder.write(&format!("copies/{rank:02}.algo"), program);
    }
    grades_of(&folder, options)
}

#[test]
fn a_class_is_marked_with_no_wrong_mark_and_nobody_left_out() {
    let mut wrong = Vec::new();
    for file in files_under("tests/class", "toml") {
        let class: toml::Table = std::fs::read_to_string(file).unwrap().parse().unwrap();
        let (text, submissions) =
            (|key: &str| class[key].as_str().unwrap(), class["copy"].as_array().unwrap());
        let folder = with_model(text("model"));
        for submission in submissions {
            let pieces = class.iter().filter_map(|(name, piece)| Some((name, piece.as_str()?)));
            let program = pieces
                .fold(submission["text"].as_str().unwrap().to_owned(), |program, (name, piece)| {
                    program.replace(&format!("{{{name}}}"), piece)
                });
            folder.write(&format!("copies/{}", submission["file"].as_str().unwrap()), program);
        }
        let command = format!(
            "test copies --against modele.algo --json --feedback retours {}",
            text("options")
        );
        let marks = folder.algo(&command).exits(1).json_lines();
        let feedback = std::fs::read_dir(folder.path("retours")).unwrap();
        let named = |name: String| (folder.read(&format!("retours/{name}")), name);
        let names = feedback.map(|file| file.unwrap().file_name().into_string().unwrap());
        let feedback = Vec::from_iter(names.map(named));
        assert_eq!((marks.len(), feedback.len()), (submissions.len(), submissions.len()));
        for submission in submissions {
            let field = |key| submission.get(key).and_then(toml::Value::as_str).unwrap_or_default();
            let is_its = |mark: &&serde_json::Value| {
                let file = mark["file"].as_str().unwrap().replace('\\', "/");
                format!("copies/{}", field("file")).starts_with(&file)
            };
            let mark = marks.iter().find(is_its).unwrap();
            let student = mark["student"].as_str().unwrap().replace('/', " - ");
            let file = mark["file"].as_str().unwrap().rsplit('/').next().unwrap();
            let is_their_own = |(text, name): &&(String, String)| {
                name.strip_prefix(&student).is_some_and(|rest| rest.starts_with(['.', '_', ' ']))
                    && text.starts_with(&format!("Retour d'algo sur « {file} »"))
            };
            let own = Vec::from_iter(feedback.iter().filter(is_their_own));
            assert_eq!(own.len(), 1, "{mark}");
            let mut labelled = field("grades").chars().zip(field("label").chars());
            assert!(labelled.all(|(grade, label)| grade == '?' || grade == label), "{mark}");
            if grades(mark) != field("grades") || !own[0].0.contains(field("says")) {
                wrong.push(format!("{} got {}: {mark}", field("file"), grades(mark)));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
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
fn a_model_must_pass_its_own_cases_unless_it_has_only_claims() {
    let folder = with_model(&SQUARE.replace("n * n", "n + n"));
    folder.write("copies/a.algo", "Lire n\nÉcrire n ^ 2");
    let command = "test copies --against modele.algo";
    folder.algo(command).exits(2).says("ne réussit pas ses propres cas").says("« 6 »").prints("");
    folder.write("modele.algo", "//@ cas : 3\n//@ affiche : 9\n");
    folder.algo(command).exits(0).says("1 juste");
    folder.algo(&format!("{command} --range 1..3")).exits(2).says("n'a pas de programme");
}

#[test]
fn unseen_cases_are_read_where_the_models_own_claims_are() {
    let folder = with_model(
        "//@ cas : 4\n//@ affiche : 3 parts\nLire n\nÉcrire \"Pour\", n, \":\", 12 div n, \
         \"parts\"\nÉcrire \"Fini\"",
    );
    folder.write("copies/a.algo", "Lire n\nÉcrire 12 div n, \"parts égales\"");
    folder.write("copies/b.algo", "Écrire \"3 parts\"");
    assert_eq!(grades_of(&folder, "--range 0..4"), ["++++", "+---"]);
    folder
        .algo("test copies --against modele.algo --range 0..4")
        .says("le modèle ne répond pas à « 0 »")
        .says("b.algo : ce programme ne lit jamais son entrée");
    folder.algo("test copies --against modele.algo --input 0").exits(2).says("division");
}

#[test]
fn an_unseen_case_has_a_budget_to_its_measure() {
    let sum = "Lire n\ns ← 0\nPour i de 1 à n Faire\ns ← s + i\nFinPour\nÉcrire s";
    let folder = with_model(&format!("//@ cas : 4\n//@ réponse : 10\n{sum}"));
    folder.write("copies/a.algo", sum);
    assert_eq!(grades_of(&folder, "--input 5000"), ["++"]);
}

#[test]
fn the_sheet_has_a_column_for_each_case_and_no_zero_for_a_missing_program() {
    let folder = with_model(SQUARE);
    folder.write("copies/=a/tp.algo", "Lire n\nÉcrire n + n");
    folder.write("copies/b.algo", "Lire n\nÉcrire n * n, 7");
    folder.write("copies/c.docx", "PK\x03\x04");
    let sheet =
        folder.algo("test copies --against modele.algo --input 2 --format csv").exits(1).stdout;
    let starts = [
        "\u{feff}élève;copie;cas 1 (entrée 3);entrée 2;total;sur;à relire;remarques;note sur 20",
        "'=a;copies/=a/tp.algo;0;1;1;2;0;",
        "b;copies/b.algo;à relire;à relire;0;2;2;",
        "c;copies/c.docx;;;;;;aucun programme",
    ];
    assert_eq!(sheet.lines().count(), starts.len());
    for (line, start) in sheet.replace('\\', "/").lines().zip(starts) {
        assert!(line.starts_with(start), "{line}");
    }
}

#[test]
fn litter_is_skipped_and_all_else_is_named() {
    let folder = with_model(SQUARE);
    for litter in ["~$tp.algo", ".#tp.algo", "._tp.algo", "__MACOSX/tp.algo", "Thumbs.db"] {
        folder.write(&format!("copies/a/{litter}"), "\0");
    }
    for file in ["a/tp.algo", "a/tp.algo~", "groupe/b/tp.algo"] {
        folder.write(&format!("copies/{file}"), "Lire n\nÉcrire n * n");
    }
    folder.write("copies/a/photo.png", "\0");
    folder.write("copies/groupe/c/tp.7z", "7z\0");
    let ran = folder.algo("test copies --against modele.algo").exits(1);
    let ran = ran.says("3 copies : 2 justes, 1 sans programme.").says("photo.png").says("tp.algo~");
    assert!(!ran.says("une archive à extraire").stderr.contains("Thumbs"));
}

#[test]
fn a_submission_reads_the_models_data_and_nothing_that_gives_the_model_away() {
    let count = "Écrire Longueur(Lignes(\"mots.lst\"))";
    let folder = with_model(&format!("//@ réponse : 2\n{count}"));
    folder.write("mots.lst", "lire\nécrire");
    folder.write("copies/a/mots.lst", "un seul");
    folder.write("copies/a/tp.algo", count);
    folder.algo("test --update modele.algo").exits(0);
    folder.write("modele.algo~", folder.read("modele.algo"));
    folder.write("corrige.txt", folder.read("modele.algo"));
    folder.write("notes.csv", folder.algo("test copies --against modele.algo --format csv").stdout);
    folder.write("moodle.csv", "Identifiant,Note,Note maximale\nParticipant 1,12,20");
    let secrets = [
        "moodle.csv",
        "modele.algo",
        "modele.algo~",
        "corrige.txt",
        "notes.csv",
        "snapshots/modele.snap",
        "copies/a/tp.algo",
    ];
    for (index, secret) in secrets.iter().enumerate() {
        folder
            .write(&format!("copies/b{index}.algo"), format!("t ← Lignes(\"{secret}\")\nÉcrire 2"));
    }
    assert_eq!(grades_of(&folder, ""), ["+", "-", "-", "-", "-", "-", "-", "-"]);
}

#[test]
fn a_submission_counts_as_a_model_with_a_notation_does() {
    let first = "Fonction Premier(t)\n    Retourner t[1]\nFinFonction\n";
    for (conf, settings) in [
        ("", "//@ notation : tunisie\n//@ indices : 1"),
        ("//@ notation : tunisie", "//@ notation : cours"),
    ] {
        let folder = with_model(&format!("{settings}\n{first}//@ vérifie : Premier([4, 5]) = 4"));
        folder.write("algo.conf", conf);
        folder.write("copies/a.algo", first);
        folder.algo("test copies --against modele.algo").exits(0);
    }
}

#[test]
fn a_whole_submission_is_bounded_whatever_the_number_of_cases() {
    let folder = with_model(SQUARE);
    folder.write("copies/a.algo", "Lire n\nTantQue VRAI Faire\nÉcrire 9 ^ 999999\nFinTantQue");
    let mark =
        folder.algo("test copies --against modele.algo --range 1..200 --json").exits(1).json();
    let steps = mark["steps"].as_array().unwrap().iter().map(|steps| steps.as_u64().unwrap());
    assert!(steps.sum::<u64>() < 200, "{mark}");
    assert!(grades(&mark).starts_with('-') && mark["passed"] == 0, "{mark}");
}

#[test]
fn feedback_replaces_only_feedback_and_is_never_marked() {
    let folder = with_model(SQUARE);
    folder.write("copies/a.algo", "Lire n\nx ← 0.1 + 0.2 = 0.3\nÉcrire n * n + 1");
    let command = "test copies --against modele.algo --feedback copies/retours";
    for _ in 0..2 {
        folder.algo(command).exits(1).says("1 copie : 0 juste.").says("1 retour dans");
    }
    let feedback = folder.read("copies/retours/a.txt");
    assert!(feedback.contains("0 cas réussi sur 1") && feedback.contains("x ← 0.1"), "{feedback}");
    folder.write("copies/retours/a.txt", format!("{feedback}Courage !"));
    folder.algo(command).exits(1).says("a été retouché");
    assert!(folder.read("copies/retours/a.txt").ends_with("Courage !"));
    folder.write("notes/a.txt", "mes notes");
    folder.algo("test copies --against modele.algo --feedback notes").exits(2).says("écraserait");
    assert_eq!(folder.read("notes/a.txt"), "mes notes");
}

#[test]
fn a_model_named_among_the_submissions_is_marked_however_its_accents_are_stored() {
    let folder = Folder::new();
    folder.write("mode\u{300}le.algo", "//@ affiche : 1\nÉcrire 1");
    let marks = folder.algo("test modèle.algo --against modèle.algo --json").exits(0).json_lines();
    assert_eq!(marks.len(), 1);
}

/// The answers that a model gives for more inputs, as a submission that prints nothing is told
/// them.
fn unseen_answers(model: &str, options: &str) -> Vec<String> {
    let folder = with_model(model);
    folder.write("copies/a.algo", "x ← 0");
    let mark = folder.algo(&format!("test copies --against modele.algo --json {options}")).json();
    let unseen = mark["verdicts"].as_array().unwrap().iter().filter(|it| it["unseen"] == true);
    let answer = |it: &serde_json::Value| {
        it["message"].as_str().unwrap().split(['«', '»']).nth(1).unwrap().trim().into()
    };
    unseen.map(answer).collect()
}

#[test]
fn a_model_answers_in_several_numbers_or_in_words_that_its_cases_lack() {
    let division = "//@ cas : 17 ; 5\n//@ réponse : 3 2\nLire a, b\nÉcrire \"quotient\", a div b";
    for rest in [", \"reste\", a mod b", "\nÉcrire \"reste\", a mod b"] {
        assert_eq!(unseen_answers(&format!("{division}{rest}"), "--input 23;4"), ["5 3"]);
    }
    let countdown =
        "//@ cas : 3\n//@ réponse : 3 2 1\nLire n\nPour i de n à 1 pas -1 Faire\nÉcrire i\nFinPour";
    assert_eq!(unseen_answers(countdown, "--input 1 --input 5"), ["1", "5 4 3 2 1"]);
    let honours = "//@ cas : 2\n//@ réponse : bien\n//@ cas : 1\n//@ réponse : refusé\nLire n\n\
                   Écrire [\"Refusé\", \"Mention bien\", \"Mention très bien\", \"Passable\"][n]";
    assert_eq!(unseen_answers(honours, "--range 1..4"), ["très bien", "Passable"]);
}

#[test]
fn unseen_inputs_reach_the_checks_and_a_submission_needs_no_constant_of_the_model() {
    let main = "FinFonction\nLire n\nÉcrire 2 * n";
    let folder = with_model(&format!(
        "//@ vérifie : F(N) = 10\n//@ cas : 1\n//@ réponse : 2\nConstante N = 5\nFonction F(k)\n\
         Retourner 2 * k\n{main}"
    ));
    folder.write("copies/a.algo", format!("Fonction F(k)\nRetourner k + k\n{main}"));
    folder.write("copies/b.algo", format!("Fonction F(k)\nRetourner 10\n{main}"));
    folder.write("copies/c.algo", format!("Constante N = 10\nFonction F(k)\nRetourner k\n{main}"));
    assert_eq!(grades_of(&folder, "--input 7"), ["++++", "+++-", "-++-"]);
}

#[test]
fn a_file_that_cannot_be_read_has_its_reason_and_no_mark() {
    let folder = with_model("//@ vérifie : F() = 1\nFonction F()\nRetourner 1\nFinFonction");
    folder.write("copies/a.algo", "PK\x03\x04");
    folder.write("copies/b.algo", " \n");
    let sheet = folder.algo("test copies --against modele.algo --format csv").exits(1);
    sheet.says("a.algo;;;;;Ce fichier est un document Word").says("b.algo;;;;;ce fichier est vide");
}

#[test]
fn a_folder_beside_a_program_is_a_students_if_it_holds_a_document() {
    let folder = with_model(SQUARE);
    folder.write("copies/LISEZMOI.md", "Les copies du TP.");
    folder.write("copies/groupe/a.algo", "Lire n\nÉcrire n * n");
    folder.write("copies/groupe/images/x.png", "\0");
    folder.algo("test copies --against modele.algo").exits(0).says("LISEZMOI.md").says("images");
    folder.write("copies/groupe/b/tp.pdf", "%PDF-");
    let marks = folder.algo("test copies --against modele.algo --json").exits(1).json_lines();
    assert_eq!(Vec::from_iter(marks.iter().map(|mark| &mark["student"])), ["groupe/a", "groupe/b"]);
}

#[test]
fn a_mistake_only_costs_the_checks_that_reach_it() {
    let double = "Fonction Double(n)\nRetourner K * n\nFinFonction\n";
    let half = "Fonction Moitié(n)\nRetourner n div 2\nFinFonction\n";
    let checks = "//@ vérifie : Double(2) = 4\n//@ vérifie : Moitié(4) = 2\n";
    let folder = with_model(&format!("{checks}Constante K ← 2\n{double}{half}"));
    folder.write("copies/a.algo", format!("Si x Alors\nConstante K ← 2\n{double}{half}"));
    let broken = half.replace("(n)", "(n");
    folder.write("copies/b.algo", format!("Constante K ← 2\n{double}{broken}"));
    folder.write("copies/c.algo", format!("Constante K ← 2 +\n{double}{half}"));
    assert_eq!(grades_of(&folder, ""), ["++", "+-", "-+"]);
}

#[test]
fn a_program_may_answer_as_it_reads() {
    let cases = "//@ cas : 4 ; 5 ; 6\n//@ réponse : 4 6\n//@ cas : 1 ; 3 ; 8\n//@ réponse : 8\n";
    let model = "Lire a, b, c\nPour chaque x dans [a, b, c] Faire\n\
                 Si x mod 2 = 0 Alors Écrire x\nFinPour";
    let folder = with_model(&format!("{cases}{model}"));
    let program = |test: &str| {
        format!(
            "Pour i de 1 à 3 Faire\nÉcrire \"Valeur\", i, \"?\"\nLire x\n\
                 Si {test} Alors Écrire \"pair :\", x\nFinPour"
        )
    };
    folder.write("copies/a.algo", program("x mod 2 = 0"));
    folder.write("copies/b.algo", program("VRAI"));
    assert_eq!(grades_of(&folder, ""), ["??", "--"]);
}

#[test]
fn a_drawing_is_marked_exactly_on_unseen_inputs_too() {
    let drawing = |margin: &str, rows: &str| {
        format!(
            "Écrire \"Hauteur ?\"\nLire n\nPour i de 1 à {rows} Faire\nl ← \"\"\n\
             Pour j de 1 à {margin} Faire\nl ← l + \" \"\nFinPour\n\
             Pour j de 1 à i Faire\nl ← l + \"*\"\nFinPour\nÉcrire l\nFinPour\n"
        )
    };
    let (folder, right) = (Folder::new(), drawing("n - i", "n"));
    folder.write("m.algo", format!("{right}//@ cas : 2\n//@ affiche : ␣*¶**¶\n//@ essais : 3..4"));
    folder.write("c/a.algo", right.replace("Hauteur ?", "Combien ?"));
    folder.write("c/b.algo", drawing("0", "n"));
    folder.write("c/c.algo", drawing("n - i", "n + 1"));
    folder.write("c/d.algo", drawing("2 - i", "2"));
    let marks = folder.algo("test c --against m.algo --json").json_lines();
    assert_eq!(Vec::from_iter(marks.iter().map(|it| &it["passed"])), [3, 0, 0, 1]);
}
