//! Chapters: what `algo test` writes in them, and what `algo page` makes of them.

use std::collections::BTreeSet;

use serde_json::json;

use crate::page::{content, paths};
use crate::support::{Folder, files_under, project};

const MODEL: &str = "// Exercice : le total. Écrivez Total(t).
//@ exercice
//@ conseil : Partez de zéro.
//@ vérifie : Total([1, 2]) = 3
//@ vérifie : Total([5, 6, 7]) = 18
//@ caché
Fonction Total(t)
    somme ← 0    // MA RUSE
    Pour chaque x dans t Faire
        somme ← Plus(somme, x)
    FinPour
    Retourner somme
FinFonction
Fonction Plus(a, b)
    Retourner a + b
FinFonction
Fonction Inutile()
    Retourner 1
FinFonction
Écrire Total([9])
";

fn marked(command: &str) -> String {
    format!("<!-- algo: {command} -->\n<!-- /algo -->\n")
}

fn with_chapter(text: impl AsRef<[u8]>) -> Folder {
    let folder = Folder::with_figures(&["monnaie/table"]);
    folder.write("total.algo", MODEL);
    folder.write("c.md", text);
    folder
}

/// The chapters' part of a page.
fn text_of(page: &str) -> String {
    let start = page.split_once("<!--algo:course-->").unwrap().1;
    start.split_once("<!--/algo:course-->").unwrap().0.replace('\u{a0}', " ")
}

fn published(text: &str) -> String {
    text_of(&with_chapter(text).algo("page c.md -o -").exits(0).stdout)
}

/// What a reader sees of some HTML, with a line for each item of a list.
fn without_tags(html: &str) -> String {
    let html = html.replace("<li", "\n<li").replace("<input", "□<input");
    html.split('<').map(|part| part.split_once('>').map_or(part, |it| it.1)).collect()
}

#[test]
fn update_writes_what_paper_needs_and_no_answer() {
    let choice = "<!-- algo: ask choice 2 -->\n- un\n-   deux\n<!-- /algo -->\n";
    let untouched = [marked("ask steps table.algo --input 7"), choice.into()].concat();
    let others = [
        "figure table.algo --input 6",
        "ask value table.algo m[somme] --range 9..12",
        "ask trace table.algo --input 2 --vars s,m[s] --at 23",
        "exercise total.algo",
    ];
    let folder = with_chapter(untouched.clone() + &others.map(marked).concat());
    folder.algo("test --update c.md").exits(0);
    folder.algo("test c.md").exits(0).says("6 passages à jour");
    let text = folder.read("c.md");
    assert!(text.starts_with(&untouched));
    for part in ["```algo\n// m[s] est", "Entrée : 9\n", "| 2 |  |  |\n", "    // À compléter."]
    {
        assert!(text.contains(part), "{part} is not in {text}");
    }
    for answer in ["153", "//@", "somme ← 0"] {
        assert!(!text.contains(answer), "{answer} is in {text}");
    }
}

#[test]
fn a_value_is_written_as_prose_would_have_it() {
    for (expression, written) in [
        ("m[6]", "2"),
        ("« m[6] + 1 »", "3"),
        ("“m[6]”", "2"),
        ("'somme / 4'", "1,5"),
        ("m", r"\[1, 2, 1, 1, 2, 2\]"),
        ("'\"a\" & somme'", "a6"),
    ] {
        let folder =
            with_chapter(format!("A <!-- algo: value table.algo {expression} --><!-- /algo -->"));
        folder.algo("test --update c.md").exits(0);
        assert!(
            folder.read("c.md").ends_with(&format!("-->{written}<!-- /algo -->")),
            "{}",
            folder.read("c.md")
        );
    }
}

#[test]
fn a_page_has_fresh_results_and_neither_claims_nor_answers() {
    let stale = "Il faut <!-- algo: steps table.algo -->1<!-- /algo --> pas.\n\nEt pour 7 ?\n";
    let text =
        [stale, &marked("ask steps table.algo --input 7"), &marked("figure table.algo")].concat();
    let folder = with_chapter(&text);
    folder
        .algo("page c.md")
        .exits(0)
        .says("1 chapitre, 1 figure et 1 question")
        .says("2 passages à récrire");
    assert_eq!(folder.read("c.md"), text);
    let page = folder.read("c.html");
    let (html, content) = (text_of(&page), content(&page));
    for part in
        ["Il faut 129 pas.", "wording\">Et pour 7 ?</p>", "m[6] = 2\n", "terminé en 129 pas"]
    {
        assert!(html.contains(part), "{part} is not in {html}");
    }
    assert_eq!(paths(&content), ["table.algo"]);
    assert_eq!(content["blocks"][0]["quiz"], json!({ "run": "steps" }));
    assert!(!content["files"].to_string().contains("153") && !html.contains("153"));
    assert!(page.len() < 3_000_000);
}

#[test]
fn each_marker_keeps_its_own_options() {
    let text =
        ["figure table.algo --input 30 --budget 900", "figure table.algo"].map(marked).concat();
    let content = content(&with_chapter(text).algo("page c.md -o -").exits(0).stdout);
    assert_eq!(paths(&content), ["table.algo", "table (cours).algo"]);
    let budget = |rank: usize| &content["files"][rank]["figure"]["chapterRules"]["budget"];
    assert_eq!([budget(0), budget(1)], [&json!("900"), &json!(null)]);
}

#[test]
fn what_fails_names_its_line_and_nothing_is_written() {
    let list = |command| format!("<!-- algo: {command} -->\n- a\n- b\n<!-- /algo -->\n");
    for (text, cause) in [
        (marked("figure absent.algo"), "n'existe pas"),
        (marked("figure table.algo --input 50"), "sur le budget"),
        (marked("ask table.algo"), "Après « ask », il faut"),
        (marked("ask value table.algo inconnu"), "« inconnu » ne se calcule pas"),
        (marked("ask value table.algo m[99]"), "L'indice 99"),
        (marked("ask steps table.algo --range 20..30"), "Avec l'entrée 22"),
        (marked("ask output table.algo --input 12"), "plus de 40 lignes"),
        (marked("ask trace table.algo --at 2"), "à la ligne 2"),
        (marked("ask choice 1"), "deux au moins"),
        (list("ask choice 3"), "pas de choix 3"),
        (marked("exercise table.algo --levels tout"), "order, gaps, write"),
        (marked("figure total.algo"), "fait partie d'un corrigé"),
        (marked("source total.algo"), "fait partie d'un corrigé"),
        ("```algo\n//@ inclure : total.algo\n```".into(), "fait partie d'un corrigé"),
        ("![a](absente.png)".into(), "n'existe pas"),
        ("![a](../dehors.png)".into(), "hors du dossier"),
        ("![a](total.algo)".into(), "n'est pas une image"),
        ("$\\inconnue{x}$".into(), "illisible à « \\inconnue »"),
        ("$\\operatorname{<b}$".into(), "est illisible."),
        ("$\\operatorname{<img/src/onerror=a>}$".into(), "est illisible."),
        (list("ask steps table.algo"), "« --update » effacerait"),
        (list("figure table.algo"), "« --update » effacerait"),
        (list("ask choice 1").replace("b\n", "b "), "seule sur sa ligne"),
        (format!("<!-- Avant :\n{}Secret -->", marked("steps table.algo")), "ni marque"),
        ("Du texte <!-- une note".into(), "à la fin de ce commentaire"),
        ("<!-- Algo : figure table.algo -->".into(), "en minuscules"),
        (marked("figure table.algo --range 1..999"), "au plus 100"),
        (marked("ask output dé.algo"), "dépend de « Hasard »"),
        ("<!-- algo: figure table.algo -->".into(), "il manque le"),
    ] {
        // The result above is longer than its passage, and must not shift the line.
        let folder = with_chapter(format!("{}\n{text}", marked("run table.algo")));
        folder.write("dé.algo", "Écrire Hasard(1, 6)");
        folder.algo("page c.md").exits(1).says("c.md, ligne 4").says(cause);
        assert!(!folder.path("c.html").exists(), "{text}");
    }
}

#[test]
fn no_text_of_an_author_becomes_a_script() {
    let html = published(
        "# <script>a</script>\n\n<script>alert(1)</script>\n\n\
         <img src=x onerror=alert(1)\n\n\
         a <b onclick=\"alert(1)\">b</b> <iframe src=//x></iframe> <!-- SECRET -->\n\n\
         [a](javascript:alert(1)) [b](JaVa&#9;Script:x) [c](data:text/html,x) <vbscript:x> \
         [d](<a\" onclick=\"x>) ![e](javascript:x)\n\n\
         $\\text{<script>}$\n\n\
         ```\"><script>\n</pre><script>\n```\n\n\
         ```algo\nÉcrire \"</pre><script>\"\n```\n\n\
         <!--/algo:course--> </div></article>\n\n<details><summary>Plus</summary><i>ouvert",
    );
    let tags = html.split('<').skip(1).map(|rest| rest.split_once('>').unwrap().0);
    for tag in tags {
        let outside_quotes = String::from_iter(tag.split('"').step_by(2));
        assert!(
            !outside_quotes.contains(" on")
                && !tag.starts_with("script")
                && !tag.starts_with("iframe"),
            "{tag}"
        );
        assert!(!tag.split_once("href=\"").is_some_and(|it| it.1.contains(':')), "{tag}");
    }
    assert!(html.contains("&lt;script&gt;alert(1)") && html.contains("<b>b</b>"));
    assert!(html.contains("ouvert</i></details>") && !html.contains("SECRET"), "{html}");
    assert_eq!(html.matches("<div").count(), html.matches("</div>").count());
}

#[test]
fn a_chapter_has_tables_images_formulas_and_notes() {
    let folder = with_chapter(
        "---\ntitle: caché\n---\n# Un titre\n\n| a |\n|--:|\n| $x^2$ |\n\n\
         ![Une tour](mes%20images/é.png) <img src=\"mes images/é.png\" width=\"20\">\n\
         5 $ ou 3 $[^n], si a <b et c> d. [Ici](#un-titre), <a@b.fr>\n\n[^n]: Une note.",
    );
    folder.write("mes images/é.png", "PNG");
    let html = text_of(&folder.algo("page c.md -o -").exits(0).stdout);
    for part in [
        "<h1 id=\"cours/c/un-titre\">",
        "<td style=\"text-align: right\"><math><msup>",
        "<img src=\"data:image/png;base64,UE5H\" alt=\"Une tour\">",
        "alt=\"\" width=\"20\">",
        "5 $ ou 3 $<sup",
        "a &lt;b et c&gt; d",
        "<a href=\"#cours/c/un-titre\">Ici</a>, <a href=\"mailto:a@b.fr\">",
    ] {
        assert!(html.contains(part), "{part} is not in {html}");
    }
    assert!(!html.contains("caché"));
}

#[test]
fn markers_and_notes_leave_the_text_around_them_whole() {
    let choice = "<!-- algo: ask choice 2 -->\n1. [ ] faux\n2. [x] juste\n<!-- /algo -->\n";
    let steps = "<!-- algo: steps table.algo --><!-- /algo -->";
    let html = published(&format!(
        "---\n# Titre\n---\nA[^a] <!-- un\n\nSECRET --> *b*\n\n{steps}. C'est peu.\n\n\
         1. Lisez.\n{choice}\n- *Et* pour[^b] 6 ?\n  <!-- algo: ask steps table.algo -->\n  \
         <!-- /algo -->\n\n[^a]: Un.\n[^b]: Deux."
    ));
    assert_eq!(html.matches("type=\"radio\"").count(), 2);
    for part in [
        ">Titre</h1>",
        "<em>b</em>",
        "<p>129. C'est peu.",
        "value=\"2\"><div>juste</div>",
        "wording\"><em>Et</em> pour<sup><a href=\"#cours/c/note-2\">2</a>",
    ] {
        assert!(html.contains(part), "{part} is not in {html}");
    }
    assert!(!html.contains("SECRET") && !html.contains("checked"), "{html}");
}

#[test]
fn a_link_that_leads_nowhere_is_named() {
    let ran = with_chapter("# A\n[a](#a) [b](#nulle)\n[c](fiche.pdf)").algo("page c.md").exits(0);
    assert_eq!(ran.stderr.lines().count(), 3, "{}", ran.stderr);
    ran.says("ligne 2 : un lien ne mène à aucun titre")
        .says("ligne 3 : le lien vers « fiche.pdf »");
}

#[test]
fn a_chapter_reads_the_same_however_it_was_saved() {
    let text = format!("# Été\n\nCombien ?\n{}", marked("ask steps table.algo"));
    let windows = text.replace('\n', "\r\n");
    let utf16 =
        Vec::from_iter(format!("\u{feff}{windows}").encode_utf16().flat_map(u16::to_le_bytes));
    let latin = Vec::from_iter(windows.chars().map(|character| character as u8));
    for bytes in [utf16, latin, text.replace('é', "e\u{301}").into()] {
        let page = with_chapter(bytes).algo("page c.md -o -").exits(0).stdout;
        assert_eq!(text_of(&page), published(&text));
    }
}

#[test]
fn each_level_holds_no_more_of_the_solution_than_it_shows() {
    let page = |levels: &str| {
        with_chapter(marked(&format!("exercise total.algo {levels}")))
            .algo("page c.md -o -")
            .exits(0)
            .stdout
    };
    let lines =
        |page: &str| Vec::from_iter(without_tags(&text_of(page)).lines().skip(1).map(String::from));
    let solution = [
        "Fonction Total(t)",
        "somme ← 0",
        "Pour chaque x dans t Faire",
        "somme ← Plus(somme, x)",
        "FinPour",
        "Retourner somme",
        "FinFonction",
        "Fonction Plus(a, b)",
        "Retourner a + b",
        "FinFonction",
    ];
    let mut shuffled = lines(&page("--levels order"));
    shuffled.retain(|line| !line.is_empty());
    assert_ne!(shuffled, solution);
    shuffled.sort();
    assert_eq!(shuffled, {
        let mut sorted = solution;
        sorted.sort();
        sorted
    });

    let gapped = lines(&page("--levels gaps")).join("\n");
    assert!(
        gapped.contains("        somme ← □\n    FinPour") && gapped.contains("Retourner □"),
        "{gapped}"
    );
    let written = page("--levels write");
    assert!(
        !without_tags(&text_of(&written)).contains("Plus")
            && !content(&written).to_string().contains("Plus")
    );

    let all = page("");
    assert_eq!(text_of(&all).matches("data-level").count(), 3);
    assert!(text_of(&all).contains("Exercice 1 : le total<"));
    assert_eq!(content(&all)["files"][0]["figure"]["hints"], json!(["Partez de zéro."]));
    for secret in ["MA RUSE", "Inutile", "[5, 6, 7]"] {
        assert!(!all.contains(secret), "{secret}");
    }
}

#[test]
fn a_model_may_give_the_program_to_start_from() {
    let model = |start: &str| {
        format!("//@ départ\n{start}\n//@ vérifie : F(2) = 4\nFonction F(n)\nRetourner n * n\nFin")
    };
    for start in [
        "// Fonction F(n)\n//     Retourner n\n// Fin",
        "/*\n  Fonction F(n)\n      Retourner n\n  Fin\n*/",
    ] {
        let folder = Folder::with(model(start));
        folder
            .algo("page essai.algo")
            .exits(0)
            .says("ceci :\n  Fonction F(n)\n      Retourner n\n  Fin\nIl n'y a pas d'énoncé");
        folder.algo("format essai.algo").exits(0);
        folder.algo("page essai.algo").exits(0).says("  Fonction F(n)\n      Retourner n\n");
    }
    Folder::with(model("")).algo("page essai.algo").exits(2).says("n'a rien sous « //@ départ »");
    let right = "// Fonction F(n)\n// Retourner n + n\n// Fin";
    Folder::with(model(right)).algo("page essai.algo").exits(2).says("réussit déjà tous les cas");
}

#[test]
fn a_folder_of_chapters_is_a_course_in_order() {
    let folder = Folder::new();
    let titles = |page: &str| {
        let articles = text_of(page)
            .split("<article id=\"")
            .skip(1)
            .map(|it| it.split('"').next().unwrap().to_owned())
            .collect::<Vec<_>>();
        articles.join(" ")
    };
    folder.write("c/a.algo", "Écrire 1");
    folder.write(
        "c/10 fin.md",
        format!("# Fin\n[début](2.md#suite) [notes](notes.md)\n\n{}", marked("steps a.algo")),
    );
    folder.write("c/sommaire.md", "La liste des figures.");
    folder.algo("page c").exits(0).says("1 figure,");
    std::fs::remove_file(folder.path("c/sommaire.md")).unwrap();
    folder.algo("page c").exits(0).says("1 figure,");

    folder.write("c/2.md", format!("# Début\n## Suite\n{}", marked("figure a.algo")));
    for private in ["notes.md", "correction.md", "copies/zoé.md"] {
        folder.write(
            &format!("c/{private}"),
            if private == "notes.md" { "PRIVÉ" } else { "```algo\n// PRIVÉ\n```" },
        );
    }
    folder.algo("page c").exits(2).says("est une page de figures");
    folder
        .algo("page c --force")
        .exits(0)
        .says("2 chapitres")
        .says("de côté « correction.md » et « notes.md »")
        .says("ce chapitre n'est pas dans la page");
    let page = folder.read("c/index.html");
    assert_eq!(titles(&page), "cours cours/2 cours/10-fin");
    assert!(page.contains("href=\"#cours/2/suite\"") && !page.contains("PRIVÉ"));

    folder.write(
        "c/sommaire.md",
        "# Mon cours\n1. [B](10%20fin.md)\n2. [A](2.md)\n3. [C](absent.md)",
    );
    folder.algo("page c").exits(2).says("sommaire.md, ligne 4");
    folder.write("c/absent.md", "\n");
    folder.algo("page c").exits(2).says("« absent.md » est vide");
    folder.replace("c/sommaire.md", "absent", "notes");
    folder.algo("page c").exits(0);
    assert_eq!(titles(&folder.read("c/index.html")), "cours cours/10-fin cours/2 cours/notes");
    assert!(folder.read("c/index.html").contains("<title>Mon cours</title>"));
    folder.algo("page c -o c/2.md --force").exits(2).says("que la commande lit");
}

/// Browsers keep answers under these.
#[test]
fn a_key_outlasts_an_edit_of_the_text() {
    let choice = "<!-- algo: ask choice 1 -->\n- a\n- b\n<!-- /algo -->\n";
    let commands = [
        "ask steps a.algo",
        "ask steps a.algo",
        "ask output a.algo",
        "ask value a.algo x",
        "ask trace a.algo",
        "exercise total.algo",
    ];
    for before in ["", "Un mot de plus.\n\n```algo\nÉcrire 2\n```\n"] {
        let folder = with_chapter([before, &commands.map(marked).concat(), choice].concat());
        folder.write("a.algo", "x ← 1\nÉcrire x");
        let content = content(&folder.algo("page c.md -o -").exits(0).stdout);
        let blocks = content["blocks"].as_array().unwrap().iter();
        let keys = Vec::from_iter(blocks.filter_map(|block| block["key"].as_str()));
        assert_eq!(
            keys,
            [
                "72f9bb127cb44472d31be27e9f86923c",
                "72f9bb127cb44472d31be27e9f86923c-1",
                "39b8defe5e355ec46104457e8529796",
                "f0f842bf197a9ff47cfcb85c5f5017fc",
                "7fbe78f3bc61f141885e86372bcc18f",
                "d8a6a95b96cf375a1e972e7ba781c68c",
                "38aeffa17c1fd2d4e641ab4f9cfa7546"
            ]
        );
    }
}

#[test]
fn every_result_that_the_course_quotes_is_up_to_date() {
    let course = project("programs");
    let folder = Folder::new();
    folder
        .exactly(&["test", course.to_str().unwrap()], "")
        .exits(0)
        .says("5 polycopiés : 5 conformes.");
    folder.algo("examples cours").exits(0).says("algo page cours");
    let ran = folder.algo("page cours").exits(0).says("5 chapitres");
    assert!(!ran.stderr.contains(", ligne"), "{}", ran.stderr);
}

/// A number that the author typed is given to a program, or is one of these facts.
#[test]
fn the_course_has_no_number_that_nothing_checks() {
    const DATES: [&str; 4] = ["1883", "1941", "1948", "2014"];
    fn numbers(text: &str) -> impl Iterator<Item = &str> {
        text.split(|c: char| !c.is_ascii_digit()).filter(|number| !number.is_empty())
    }
    for chapter in files_under("programs", "md") {
        let text = std::fs::read_to_string(&chapter).unwrap();
        let (mut prose, mut given) = (String::new(), BTreeSet::from(DATES));
        for piece in text.split("<!-- /algo -->") {
            let (before, passage) = piece.split_once("<!-- algo:").unwrap_or((piece, ""));
            let (command, result) = passage.split_once("-->").unwrap_or_default();
            prose.extend(before.split("```").step_by(2));
            let code = before.split("```").skip(1).step_by(2);
            given.extend(code.chain(result.split("```").nth(1)).chain([command]).flat_map(numbers));
        }
        // The number of a list's item says nothing.
        let lines = prose
            .lines()
            .map(|line| line.split_once(". ").filter(|it| it.0.len() == 1).map_or(line, |it| it.1));
        let unchecked = Vec::from_iter(lines.flat_map(numbers).filter(|it| !given.contains(it)));
        assert_eq!(unchecked, [""; 0], "{}", chapter.display());
    }
}
