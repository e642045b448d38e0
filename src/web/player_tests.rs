//! What the player shows of a step.

use serde_json::{Value as Json, json};

use super::tests::{Watch, job, run};

const TREE: &str = include_str!("../../programs/structures/arbre.algo");

fn variable<'s>(scene: &'s Json, name: &str) -> &'s Json {
    let variables = scene["frames"][0]["variables"].as_array().unwrap();
    variables.iter().find(|it| it["name"] == name).unwrap()
}

fn title(scene: &Json) -> &str {
    scene["pictures"][0]["drawing"]["title"].as_str().unwrap()
}

#[test]
fn a_drawing_steps_both_ways_in_one_frame() {
    let mut watch = Watch::new("Pour i de 1 à 300 Faire\nAvancer(1)\nFinPour\nEffacerDessin()");
    let mut sizes = Vec::new();
    for (step, told) in [
        (600, "Dessin de 300 traits"),
        (401, "Dessin de 200 traits"),
        (0, "Dessin vide"),
        (602, "Dessin vide"),
    ] {
        let scene = watch.go(json!({ "step": step }));
        assert!(title(scene).starts_with(told), "{step}: {}", title(scene));
        sizes.push(scene["pictures"][0]["drawing"]["width"].clone());
    }
    assert!(sizes.iter().all(|size| *size == sizes[0]));
    watch.go(json!({ "step": 4 }));
    assert_eq!(watch.sentence(), "On trace un trait de (1, 0) à (2, 0).");
}

#[test]
fn a_graph_stays_in_place_while_its_edges_are_added() {
    let mut watch = Watch::new(
        "//@ vue : g = graphe\ng ← Tableau(5, [])\nPour i de 1 à 4\nAjouter(g[i], i + 1)\nFinPour",
    );
    let mut nodes = |step: u64| {
        let elements =
            watch.go(json!({ "step": step }))["pictures"][0]["drawing"]["elements"].clone();
        let nodes = elements.as_array().unwrap().iter().filter(|it| it["choice"].is_string());
        Vec::from_iter(nodes.map(|node| node["attributes"].clone()))
    };
    let first = nodes(1);
    assert_eq!((first.len(), &first), (5, &nodes(9)));
}

#[test]
fn a_view_follows_its_variable_into_var_parameters() {
    let mut watch = Watch::new(
        "//@ vue : a, b = tours\nProcédure P(n, var a, var b)\nEmpiler(b, Dépiler(a))\n\
         Si n > 0 Alors P(n - 1, b, a)\nFinProcédure\na, b ← [2, 1], []\nP(1, a, b)",
    );
    let mut at = |step: u8| title(watch.go(json!({ "step": step }))).to_owned();
    assert!(at(5).ends_with("a porte 2 ; b porte 1."), "{}", at(5));
    assert!(at(6).ends_with("a porte 2, 1 ; b est vide."), "{}", at(6));
}

#[test]
fn a_misfit_keeps_its_cells() {
    let mut watch = Watch::new("//@ vue : t = barres\nt ← [1]\nt[2] ← VRAI");
    assert_eq!(watch.go(json!({ "step": 1 }))["pictured"], json!(["t"]));
    let scene = watch.go(json!("end"));
    assert_eq!((&scene["pictures"], &scene["pictured"]), (&json!([]), &json!([])));
    assert!(scene["misfits"][0].as_str().unwrap().ends_with("une case contient VRAI."));
}

#[test]
fn indices_are_marks_under_their_cells() {
    let mut watch = Watch::new(
        "t, m ← [5, 6, 7], [[1, 2], [3, 4]]\ni, j, k, n ← 1, 2, 9, 3\nm[i][j] ← t[j + 1] + n\n\
         Si k < 3 Alors t[k] ← 0",
    );
    let scene = watch.go(json!("end"));
    let cursor =
        |name, depth, offset: Json| json!({ "name": name, "depth": depth, "offset": offset });
    assert_eq!(
        variable(scene, "t")["cursors"],
        json!([cursor("j", 0, json!(1)), cursor("k", 0, Json::Null)])
    );
    assert_eq!(
        variable(scene, "m")["cursors"],
        json!([cursor("i", 0, json!(0)), cursor("j", 1, json!(1))])
    );
}

#[test]
fn a_sentence_says_what_came_and_went_and_what_was_added_up() {
    let mut watch = Watch::new(
        "d, t ← {\"a\" : 1, \"b\" : 2}, [4, 5]\nSupprimer(d, \"a\")\nAjouter(t, Défiler(t))\n\
         x ← Min(9, d[\"b\"] + t[1])",
    );
    let d = variable(watch.go(json!({ "step": 2 })), "d");
    assert_eq!((&d["written"], &d["gone"]), (&json!([]), &json!("\"a\"")));
    assert_eq!(watch.sentence(), "On retire la clé \"a\" de d.");
    assert_eq!(variable(watch.go(json!({ "by": 1 })), "t")["written"], json!([[1]]));
    assert_eq!(watch.sentence(), "On retire 4 de t ; on ajoute 4 à t.");
    watch.go(json!({ "by": 1 }));
    assert_eq!(watch.sentence(), "On calcule Min(9, 2 + 5) ; x reçoit 7.");
}

#[test]
fn a_call_shows_its_branch_in_the_whole_tree_and_an_insertion_its_one_node() {
    let mut watch = Watch::new(&TREE.replace("Lire t ", "t ← [5, 2, 8, 4] "));
    let (mut places, mut changes) = (Vec::new(), Vec::new());
    while !watch.sentence().contains("Valeurs(") {
        let scene = watch.go(json!({ "by": 1 }));
        match scene["frames"][0]["label"].as_str() {
            Some("Insérer(Vide, 4)") => places.push(variable(scene, "a")["within"].clone()),
            None if scene["line"] == 40 => {
                changes.push(variable(scene, "arbre")["written"].clone())
            }
            _ => {}
        }
    }
    assert_eq!(places, vec![json!([[1, 2], "arbre"]); 3]);
    changes.retain(|written| *written != json!([]));
    assert_eq!(json!(changes), json!([[[]], [[1]], [[2]], [[1, 2]]]));
}

#[test]
fn the_history_shows_what_tells_its_rows_apart() {
    let mut watch = Watch::new(
        "Fonction F(m, i)\nRetourner m[i]\nFinFonction\nm ← Tableau(40, 0)\nm[25] ← F(m, 3) + 7",
    );
    assert_eq!(watch.go(json!("end"))["calls"], 1);
    assert_eq!(watch.history("calls")["rows"][0]["label"], "F(m, 3)");
    let trace = watch.history("trace");
    let last = trace["rows"].as_array().unwrap().last().unwrap().as_array().unwrap();
    assert!(last.contains(&json!("…, m[25] = 7, …")), "{last:?}");
    let mut watch = Watch::new("m ← Tableau(40, 0)\nAjouter(m, 1)\nÉchanger(m[9], m[41])");
    watch.go(json!("end"));
    let rows = &watch.history("trace")["rows"];
    assert_eq!([&rows[1][2], &rows[2][2]], ["…, ajout de 1, …", "…, m[9] = 1, m[41] = 0, …"]);
}

#[test]
fn a_question_has_its_choices_and_the_picture_so_far() {
    let program = "//@ vue : t = tours\n//@ choix : c = 5 fois V, J\n//@ choix : r = 1,5 ; non\n\
                   t ← [1]\nLire r\nAjouter(t, r)\nLire c";
    let first = run(job(program, "", &[]));
    assert_eq!(first["question"]["choices"], json!([["1,5", null], ["non", null]]));
    let second = run(job(program, "", &["2"]));
    assert_eq!(second["question"]["times"], 5);
    assert!(second["question"]["choices"][0][1][0].as_str().unwrap().contains("Green"));
    assert!(title(&second).ends_with("t porte 1, 2."), "{}", title(&second));
}

#[test]
fn a_stop_that_no_loop_explains_leads_with_what_was_found() {
    let said = |program: &str| {
        let job = json!({ "program": { "text": program }, "typed": [], "seed": 0 });
        run(job)["messages"].as_array().unwrap().last().unwrap()["text"]
            .as_str()
            .unwrap()
            .to_owned()
    };
    let halving = "Procédure P(n)\nSi n > 0 Alors\nP(n - 1)\nP(n - 1)\nFinSi\nFinProcédure\nP(8)";
    assert_eq!(
        said(halving),
        "Arrêt après 500 pas. Ce programme se termine : il lui faut 1022 pas."
    );
    let endless = "Procédure P(n)\nP(n)\nFinProcédure\nPour i de 1 à 2\nP(1)\nFinPour";
    assert!(said(endless).starts_with("Arrêt après 500 pas. Cette récursion ne peut jamais finir"));
    assert!(said("TantQue VRAI Faire\nx ← 1\nFinTantQue").contains("une boucle tourne peut-être"));
}
