//! The page's requests, without a browser.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value as Json, json};

use super::Server;
use super::program::Job;
use crate::view::player::WebHost;
use crate::view::stepper::Stepper;

fn ask(server: &mut Server, request: Json) -> Json {
    let answer = server.answer(request.to_string().as_bytes(), |_| {});
    let mut reply: Json = serde_json::from_str(&answer).unwrap();
    let kind = request.as_object().unwrap().keys().next().unwrap();
    reply.get_mut(kind).unwrap_or_else(|| panic!("{kind} is answered {answer}")).take()
}

pub fn job(text: &str, input: &str, typed: &[&str]) -> Json {
    let program = json!({ "text": text, "input": input, "rules": { "budget": "illimité" } });
    json!({ "program": program, "typed": typed, "seed": 0 })
}

pub fn run(job: Json) -> Json {
    ask(&mut Server::default(), json!({ "run": { "job": job, "diagnoses": true } }))
}

fn shown(screen: &Json) -> String {
    let pieces = screen["pieces"].as_array().unwrap().iter();
    pieces.map(|piece| piece["text"].as_str().unwrap()).collect()
}

pub struct Watch(Server, Json);

impl Watch {
    pub fn new(text: &str) -> Self {
        let mut server = Server::default();
        ask(&mut server, json!({ "watch": job(text, "", &[]) }));
        Self(server, json!({ "position": 0 }))
    }

    pub fn go(&mut self, motion: Json) -> &Json {
        let request = json!({ "from": self.1["position"], "motion": motion, "views": [] });
        self.1 = ask(&mut self.0, json!({ "scene": request }));
        &self.1
    }

    pub fn history(&mut self, view: &str) -> Json {
        ask(&mut self.0, json!({ view: { "position": self.1["position"] } }))
    }

    pub fn sentence(&self) -> String {
        let words = self.1["sentence"].as_array().into_iter().flatten();
        let texts = words.flat_map(|words| words.as_object().unwrap().values());
        texts.map(|text| text.as_str().unwrap().replace('\u{a0}', " ")).collect()
    }
}

#[test]
fn a_run_stops_on_each_question_and_asks_again_for_a_refused_answer() {
    let program =
        "Variable b : entier\nLire a\nÉcrire \"Et b ? \" sans retour\nLire b\nÉcrire a + b";
    let waiting = run(job(program, "4", &[]));
    assert_eq!(
        (&waiting["question"]["name"], shown(&waiting["screen"])),
        (&json!("b"), "a ? 4\nEt b ? ".into())
    );
    let done = run(job(program, "4", &["x", "5"]));
    assert_eq!((&done["question"], &done["steps"]), (&Json::Null, &json!(4)));
    let screen = shown(&done["screen"]);
    assert!(
        screen.starts_with("a ? 4\nEt b ? x\n") && screen.ends_with("\nb ? 5\n9\n"),
        "{screen}"
    );
    // What the field gives is not asked for again.
    assert_eq!(run(job(program, "4 ; x", &[]))["messages"][0]["code"], "entree-invalide");
}

#[test]
fn a_huge_output_keeps_its_last_whole_lines() {
    let screen =
        run(job("Pour i de 1 à 200000 Faire\nÉcrire \"é\", i\nFinPour", "", &[]))["screen"].take();
    let text = shown(&screen);
    assert!(screen["isCut"] == true && text.len() < 250_000);
    assert!(text.starts_with("é 1") && text.ends_with("é 200000\n"));
}

#[test]
fn a_scene_shows_what_was_compared_read_and_written() {
    let mut watch = Watch::new(
        "Constante P ← [5, 1]\nm ← [[1, 2], [3, 4]]\n\
         Si m[2][1] < P[1] ET m[1][1] = 2 Alors\nSinon\n\
         m[1][2] ← m[P[2]][1] + m[2][2]\nFinSi",
    );
    watch.go(json!({ "step": 2 }));
    assert_eq!(watch.sentence(), "3 < 5 est vrai ; 1 = 2 est faux ; la condition est fausse.");
    let scene = watch.go(json!("end"));
    let m = &scene["frames"][0]["variables"][0];
    assert_eq!((&m["written"], &m["read"]), (&json!([[0, 1]]), &json!([[0, 0], [1, 1]])));
    assert_eq!(scene["constants"][0]["read"], json!([[1]]));
}

#[test]
fn a_call_alone_on_its_line_waits_there_and_can_be_reached_or_skipped() {
    let mut watch =
        Watch::new("Procédure P(var a, b)\na ← b\nFinProcédure\nt ← [1]\nP(x, t[1])\ny ← 2");
    // The argument is read by no step.
    assert_eq!(watch.go(json!({ "step": 1 }))["frames"][0]["variables"][0]["read"], json!([]));
    let scene = watch.go(json!({ "line": 5 }));
    assert_eq!((&scene["line"], &scene["waiting"]), (&json!(1), &json!([5])));
    let parameters = &scene["frames"][0]["variables"];
    assert_eq!([&parameters[0]["passing"], &parameters[1]["passing"]], ["var", "copy"]);
    watch.go(json!({ "step": 1 }));
    watch.go(json!("overCall"));
    assert_eq!(watch.sentence(), "On revient de P(?, 1) ; x reçoit 1.");
    assert_eq!(watch.go(json!({ "line": 2 })), &Json::Null);
}

#[test]
fn the_terminal_and_the_page_land_at_the_same_place() {
    let text = "Procédure P(n)\nSi n > 0 Alors P(n - 1) FinSi\nFinProcédure\nx ← 1\nP(x)\n\
                Fonction F()\nRetourner 2\nFinFonction\nÉcrire F() + F()\nVariable z : entier";
    let job: Job = serde_json::from_value(job(text, "", &[])).unwrap();
    let (figure, mut host) = (job.figure().unwrap(), WebHost::new(Vec::new(), |_| {}));
    let (runnable, input) = (figure.runnable().unwrap(), job.input());
    let mut stepper = Stepper { runnable, input, scene: Default::default() };
    let mut page = Watch::new(text);
    let numbered =
        |n: i64| [json!({ "line": n }), json!({ "step": n }), json!({ "by": 3 * n - 9 })];
    for motion in (0..12).flat_map(numbered).chain([json!("overCall"), json!("end")]) {
        for from in 0..16 {
            let [.., (ours, theirs)] = [json!({ "position": from }), motion.clone()].map(|to| {
                let moved = stepper.go(serde_json::from_value(to.clone()).unwrap(), &mut host);
                let (ours, theirs) = (&stepper.scene, page.go(to));
                let place = json!([ours.position, ours.step, ours.conclusion.is_some()]);
                let page = json!([theirs["position"], theirs["step"], theirs["isLast"]]);
                (moved.map_or(json!([null, null, null]), |()| place), page)
            });
            assert_eq!(ours, theirs, "{motion} from {from}");
            page.1 = json!({ "position": 0 });
        }
    }
}

#[test]
fn any_step_of_a_long_run_has_its_variables_calls_and_table() {
    let mut watch = Watch::new(
        "Fonction Reste(n)\nRetourner n mod 7\nFinFonction\n\
         Fonction Un()\nRetourner 1\nFinFonction\n\
         premier ← 5\nPour i de 1 à 50000 Faire\nx ← Un() + Reste(i mod 3)\nFinPour",
    );
    // One step, then six a turn.
    let scene = watch.go(json!({ "step": 1 + 6 * 40_000 }));
    assert_eq!(scene["frames"][0]["label"], "Reste(1)");
    let main = scene["frames"][1]["variables"].as_array().unwrap().iter();
    assert_eq!(
        Json::from_iter(main.map(|named| json!([named["name"], named["value"]]))),
        json!([["premier", "5"], ["i", "40000"], ["x", "1"]])
    );
    let calls = watch.history("calls");
    assert_eq!((&watch.1["calls"], &watch.1["repeats"]), (&json!(80_000), &json!(79_996)));
    assert!(calls["rows"].as_array().unwrap().len() < 2_000);
    let trace = watch.history("trace");
    assert_eq!(trace["heading"], json!(["pas", "ligne", "appel", "premier", "i", "x", "n"]));
    assert_eq!(trace["rows"][499], json!(["240000", "1", "Reste(1)", "", "", "", "1"]));
}

/// Sends a text to the REPL, and gives its screen.
fn say(server: &mut Server, text: &str, typed: &[&str]) -> String {
    let line =
        json!({ "text": text, "typed": typed, "rules": {}, "open": "", "changes": {}, "seed": 0 });
    shown(&ask(server, json!({ "repl": line }))["screen"])
}

#[test]
fn the_repl_makes_the_same_entries_of_lines_and_of_a_paste() {
    let text = "Constantes\nA = 1\n:budget\nSi VRAI Alors\n:budget 9\nÉcrire A\nFinSi";
    let mut server = Server::default();
    let by_lines = String::from_iter(text.lines().map(|line| say(&mut server, line, &[])));
    assert_eq!(by_lines, "Budget : 500 pas par saisie.\nBudget : 9 pas par saisie.\n1\n2 pas\n");
    assert_eq!(say(&mut Server::default(), text, &[]), by_lines);
}

#[test]
fn a_wrong_line_of_a_block_is_typed_again() {
    let mut server = Server::default();
    let screens =
        ["Si VRAI Alors", "Écrire ?", "Écrire 1", "FinSi"].map(|it| say(&mut server, it, &[]));
    assert!(
        screens[1].contains("Retapez cette ligne") && screens[3] == "1\n2 pas\n",
        "{screens:?}"
    );
}

#[test]
fn a_line_of_the_repl_that_waits_for_input_changes_nothing_yet() {
    let mut server = Server::default();
    let mut say = |text: &str, typed: &[&str]| say(&mut server, text, typed);
    say("n ← 1", &[]);
    assert_eq!(say("n ← n + 1\nLire x", &[]), "x ? ");
    assert_eq!(say("n ← n + 1\nLire x", &["5"]), "x ? 5\n2 pas\n");
    assert_eq!(say("n + x", &[]), "7\n0 pas\n");
}

#[test]
fn the_repl_follows_the_files_and_the_budget_of_the_page() {
    let mut server = Server::default();
    let mut say = |text: &str, changes: Json, budget: Option<&str>| {
        let line = json!({
            "text": text, "typed": [], "rules": { "budget": budget }, "seed": 0,
            "open": "tp/essai.algo", "changes": changes,
        });
        shown(&ask(&mut server, json!({ "repl": line }))["screen"])
    };
    let read = "Lignes(\"a\")";
    assert!(say(read, json!({ "a": "ailleurs" }), None).contains("pas dans la liste"));
    assert!(say(read, json!({ "tp/a": "x" }), None).starts_with("[\"x\"]"));
    assert!(say(read, json!({}), None).starts_with("[\"x\"]"));
    assert!(say(read, json!({ "tp/a": null }), None).contains("pas dans la liste"));
    assert!(say(":budget", json!({}), Some("9")).starts_with("Budget : 9 pas"));
    say(":budget 12", json!({}), Some("9"));
    assert!(say(":budget", json!({}), Some("9")).starts_with("Budget : 12 pas"));
    assert!(say(":budget", json!({}), None).starts_with("Budget : 500 pas"));
}

#[test]
fn a_program_sees_its_folder_and_the_nearest_settings() {
    let files = json!({
        "algo.conf": "//@ indices : 0", "a/algo.conf": "", "a/b/m": "xy", "m": "racine",
    });
    let screen = |name: &str, text: &str| {
        let program = json!({ "name": name, "text": text, "files": files });
        let outcome = run(json!({ "program": program, "typed": [], "seed": 0 }));
        shown(&outcome["screen"]) + outcome["messages"][0]["text"].as_str().unwrap_or_default()
    };
    assert_eq!(screen("a/b/p.algo", "Écrire Lignes(\"m\")[1][1]"), "x\n");
    assert_eq!(screen("p.algo", "Écrire Lignes(\"a/b/m\")[0][1]"), "y\n");
    assert!(screen("a/p.algo", "Écrire Lignes(\"../m\")").contains("hors du dossier"));
}

#[test]
fn a_sentence_never_contradicts_itself_and_says_why_a_run_stops() {
    let sentence = |text: &str| {
        let mut watch = Watch::new(text);
        watch.go(json!("end"));
        watch.sentence()
    };
    assert_eq!(
        sentence("x ← 0.1 + 0.2 = 0.3"),
        "0.30000000000000004 = 0.3 est faux ; x reçoit FAUX."
    );
    assert_eq!(sentence("x ← \"a\" * 50 = \"a\" * 51"), "x reçoit FAUX.");
    assert_eq!(sentence("Lire x"), "On attend une valeur.");
    assert_eq!(sentence("x ← 1 / 0"), "Une erreur arrête le programme.");
}

#[test]
fn a_last_semicolon_gives_no_value_and_spare_values_are_counted() {
    assert_eq!(run(job("Lire a\nLire b", "4;", &[]))["question"]["name"], "b");
    assert_eq!(run(job("Lire a", "4 ; 5 ; 6", &[]))["unread"], 2);
}

#[test]
fn a_page_carries_the_files_that_its_program_reads_and_no_other() {
    let program = json!({
        "name": "tp/essai.algo", "text": "Lire f\nÉcrire Lignes(f)", "input": "a.txt",
        "files": { "tp/a.txt": "pomme", "tp/notes.csv": "privé" },
    });
    let template = "<!--algo:content--><!--/algo:content-->";
    let order =
        json!({ "template": template, "name": "e.algo", "program": program, "isExercise": false });
    let page = ask(&mut Server::default(), json!({ "page": order }));
    let html = String::from_utf8(BASE64_STANDARD.decode(page["file"].as_str().unwrap()).unwrap());
    let html = html.unwrap();
    assert!(html.contains("pomme") && !html.contains("privé"));
    assert_eq!(page["remarks"], json!(["La page contient aussi « a.txt »."]));
}

#[test]
fn the_other_requests_are_answered_under_their_own_names() {
    let program = json!({ "text": "lire n\nécrire n\n//@ cas : 1\n//@ pas : 2" });
    let compared = json!({ "programs": [program], "range": "1..3", "functions": "" });
    for (request, part) in [
        (json!({ "indentation": { "text": "Si x Alors\n" } }), r#""columns":4"#),
        (json!({ "complete": { "before": "Tant", "after": "" } }), "TantQue"),
        (json!({ "open": { "name": "a.txt" } }), r#""isData":true"#),
        (json!({ "isProgram": { "name": "a.algo", "text": "" } }), "true"),
        (json!({ "claims": program }), "sont vérifiées"),
        (json!({ "format": program }), "Écrire n"),
        (json!({ "export": { "program": program, "target": "python" } }), "print("),
        (json!({ "flowcharts": program }), "Écrire n"),
        (json!({ "compare": compared }), "[3.0,2.0]"),
        (json!({ "explain": "stack" }), "pile"),
    ] {
        let answer = ask(&mut Server::default(), request).to_string();
        assert!(answer.contains(part), "{part} is not in {answer}");
    }
}

/// The text once the fix of its first problem is applied, and the problems left in it.
fn fixed(text: &str) -> (String, Json) {
    let problems = |text: &str| {
        ask(&mut Server::default(), json!({ "check": { "text": text } }))["problems"].take()
    };
    let mut units: Vec<u16> = text.encode_utf16().collect();
    for change in problems(text)[0][2][0]["changes"].as_array().unwrap().iter().rev() {
        let [from, to] = ["from", "to"].map(|end| change[end].as_u64().unwrap() as usize);
        units.splice(from..to, change["insert"].as_str().unwrap().encode_utf16());
    }
    let text = String::from_utf16(&units).unwrap();
    let left = problems(&text);
    (text, left)
}

#[test]
fn a_certain_fix_leaves_a_sound_program() {
    for (wrong, right) in [
        ("Ecrir \"😀\"", "Écrire \"😀\""),
        ("Écrire \"😀e\u{301}\" 1", "Écrire \"😀e\u{301}\", 1"),
        ("Écrire 1 =< 2", "Écrire 1 <= 2"),
        ("a ← 2\nÉcrire 1 + (a x 3)", "a ← 2\nÉcrire 1 + (a * 3)"),
        (
            "Pour i de 1 à 2\n\tSi i = 1\n\t\tÉcrire i // un\nÉcrire 0",
            "Pour i de 1 à 2\n\tSi i = 1\n\t\tÉcrire i // un\n\tFinSi\nFinPour\nÉcrire 0",
        ),
    ] {
        assert_eq!(fixed(wrong), (right.into(), json!([])));
    }
}

#[test]
fn the_editor_knows_the_synonyms_of_the_program_last_checked() {
    let mut server = Server::default();
    let mut first_colour = |files: Json| {
        ask(&mut server, json!({ "check": { "text": "", "files": files } }));
        ask(&mut server, json!({ "colours": { "text": "montrer 1" } }))[0][2].take()
    };
    assert_eq!(first_colour(json!({ "algo.conf": "//@ synonyme : montrer = Écrire" })), "keyword");
    assert_ne!(first_colour(json!({})), "keyword");
}

/// How an answer to a question about a sum is judged: its correctness, and the step to go to.
fn judged(about: Json, fields: &[&str]) -> (String, Json) {
    let text = "Lire n\ntotal ← 0\nPour i de 1 à n Faire\ntotal ← total + i\n\
                Écrire \"déjà\", total\nFinPour";
    let program = json!({ "text": text, "input": "3" });
    let request = json!({ "quiz": { "run": about }, "program": program, "fields": fields });
    let mut judgement = ask(&mut Server::default(), json!({ "judge": request }));
    assert!(!judgement["message"].as_str().unwrap().contains('6'), "{judgement}");
    (judgement["correctness"].as_str().unwrap().into(), judgement["step"].take())
}

#[test]
fn a_wrong_answer_leads_to_the_last_step_that_it_agrees_with() {
    let (value, table) =
        (json!({ "value": "total" }), json!({ "trace": { "vars": ["total"], "at": 6 } }));
    let each_change = json!({ "trace": { "vars": ["n,total"], "at": null } });
    // Two steps, then three a turn, and one that ends the loop.
    for (about, fields, correctness, step) in [
        (json!("steps"), &["12 pas"][..], "right", None),
        (json!("steps"), &["5"], "wrong", Some(5)),
        (json!("steps"), &["40"], "wrong", Some(0)),
        (json!("steps"), &["douze"], "unfinished", None),
        (json!("output"), &["déjà 1\ndéjà 3\n\ndéjà  6"], "right", None),
        (json!("output"), &["deja 1\ndéjà 3\ndéjà 6"], "unfinished", None),
        (json!("output"), &["déjà 1\ndéjà 2"], "wrong", Some(7)),
        (json!("output"), &["déjà 1\ndéjà 3"], "wrong", Some(10)),
        (value.clone(), &["6,0"], "right", None),
        (value.clone(), &["1"], "wrong", Some(6)),
        (value.clone(), &["7"], "wrong", Some(9)),
        (value, &[" "], "unfinished", None),
        (table.clone(), &["1", "3", "6"], "right", None),
        (table.clone(), &["1", "", "6"], "unfinished", None),
        (table, &["1", "2", ""], "wrong", Some(5)),
        (each_change, &["3", "", "0", "", "1", "3", "3", "", "6"], "right", None),
    ] {
        assert_eq!(judged(about, fields), (correctness.into(), json!(step)), "{fields:?}");
    }
}

#[test]
fn a_choice_is_right_with_all_its_answers_and_no_other() {
    for (fields, correctness) in [
        (["1", "", "3"], "right"),
        (["1", "", ""], "wrong"),
        (["1", "2", "3"], "wrong"),
        (["", "", ""], "unfinished"),
    ] {
        let request = json!({ "quiz": { "choice": [1, 3] }, "program": {}, "fields": fields });
        let judgement = ask(&mut Server::default(), json!({ "judge": request }));
        assert_eq!(judgement["correctness"], correctness, "{fields:?}");
    }
}

#[test]
fn a_copy_that_has_ended_the_module_has_no_mark_and_the_others_keep_theirs() {
    let mut server = Server::default();
    for (volume, path, text) in [
        ("course", "m.algo", "//@ exercice\n//@ réponse : 1\nÉcrire 1"),
        ("handed", "tp/a.algo", "Écrire 1"),
        ("handed", "tp/b.algo", "Écrire 1"),
        ("handed", "tp/m.algo", "//@ exercice\n//@ réponse : 1\nÉcrire 1"),
    ] {
        let request = json!({ "put": { "volume": volume, "path": path } });
        server.answer(format!("{request}\0{text}").as_bytes(), |_| {});
    }
    let roster = ask(&mut server, json!({ "startMarking": { "path": "m.algo" } }));
    assert_eq!(roster["students"], json!(["a", "b"]));
    let marks = [true, false].map(|has_crashed| {
        ask(&mut server, json!({ "markNext": { "hasCrashed": has_crashed } }))["mark"].take()
    });
    assert_eq!(marks, ["sans note", "20"]);
}

#[test]
fn a_run_waits_for_its_answers_and_gives_way_to_any_other_request() {
    thread_local! {
        static SENT: std::cell::RefCell<Vec<Json>> = Default::default();
    }
    fn asking(typed: &[&str]) -> Json {
        let job = job("Pour i de 1 à 3 Faire\nLire n\nÉcrire i * n\nFinPour", "", typed);
        json!({ "run": { "job": job, "diagnoses": true } })
    }
    fn wait(answer: &str) -> Vec<u8> {
        let next = SENT.with_borrow_mut(|sent| {
            sent.push(serde_json::from_str::<Json>(answer).unwrap()["run"].take());
            match sent.len() {
                1 => asking(&["5"]),
                2 => asking(&["6"]),
                _ => asking(&["6", "7", "8"]),
            }
        });
        next.to_string().into()
    }
    let last = ask(&mut Server { wait: Some(wait), ..Server::default() }, asking(&[]));
    let replayed = |typed: &[&str]| ask(&mut Server::default(), asking(typed));
    assert_eq!(SENT.take(), [replayed(&[]), replayed(&["5"]), replayed(&["6"])]);
    assert_eq!(last, replayed(&["6", "7", "8"]));
}
