//! What `algo page` writes, and where. `playground/tests` opens it in browsers.

use serde_json::{Value as Json, json};

use crate::support::Folder;

pub fn content(page: &str) -> Json {
    let start = page.split_once(r#"id="content">"#).unwrap().1;
    serde_json::from_str(start.split_once("</script>").unwrap().0).unwrap()
}

pub fn paths(content: &Json) -> Vec<String> {
    let files = content["files"].as_array().unwrap().iter();
    files.map(|file| file["path"].as_str().unwrap().into()).collect()
}

/// A field of each figure.
fn each(content: &Json, field: &str) -> Json {
    let files = content["files"].as_array().unwrap().iter();
    files.filter_map(|file| file["figure"].get(field).cloned()).collect()
}

#[test]
fn a_page_holds_a_program_as_text_and_never_replaces_it() {
    let folder = Folder::with("Écrire \"</script><b>{{data}}\"\n");
    folder.algo("page essai.algo").exits(0);
    let page = folder.read("essai.html");
    assert!(!page.contains("</script><b>") && page.contains("&lt;/script&gt;&lt;b&gt;{{data}}"));
    folder.algo("page essai.algo -o essai.algo").exits(2).says("écraserait");
}

#[test]
fn only_a_page_of_ours_is_replaced_unasked() {
    let folder = Folder::with("Écrire 1");
    folder.write("essai.html", "<title>Mon site</title>");
    folder.algo("page essai.algo").exits(2).says("« essai.html », qui n'est pas une page d'algo");
    assert_eq!(folder.read("essai.html"), "<title>Mon site</title>");
    folder.algo("page essai.algo --force").exits(0);
    folder.algo("page essai.algo").exits(0);
    // As the first release wrote it.
    folder.replace("essai.html", "<meta name=\"generator\" content=\"algo\">\n", "");
    folder.algo("page essai.algo").exits(0);
}

#[test]
fn no_page_replaces_what_a_program_needs() {
    let folder = Folder::with(
        "Écrire Lignes(\"lu.html\")\nSi FAUX Alors Écrire Lignes(\"niveau\" & 2) FinSi",
    );
    let kept = [
        "lu.html",
        "niveau2",
        "listes/mots.txt",
        "snapshots/essai.snap",
        "autre.algo",
        "copie.alg",
    ];
    for name in kept {
        folder.write(name, "précieux");
        folder.algo(&format!("page essai.algo -o {name}")).exits(2).says("écraserait");
        assert_eq!(folder.read(name), "précieux");
    }
}

#[test]
fn alone_it_writes_the_workshop_with_the_course() {
    let folder = Folder::new();
    folder.algo("page").exits(0).says("« atelier.html » : 58 figures et 10 exercices");
    let page = folder.read("atelier.html");
    let content = content(&page);
    assert!(page.len() < 3_000_000 && content["kind"] == "workshop");
    let paths = paths(&content);
    let listed = std::fs::read_to_string(crate::support::project("programs/sommaire.txt")).unwrap();
    let others = paths.iter().filter(|path| !path.contains(" (cours") && !path.contains('-'));
    assert!(others.eq(listed.lines().chain(["wordle/mots.txt"])), "{paths:?}");
    assert!(page.contains("<article id=\"cours/wordle\""));
}

#[test]
fn a_figure_carries_its_options_and_only_the_files_that_it_may_read() {
    let folder = Folder::with(
        "//@ cas : 2\nLire n\nÉcrire Lignes(\"niveau\" & n), \"corrigé.algo\"\n\
         Si n = 9 Alors Écrire Lignes(\"listes/rare.txt\") FinSi",
    );
    for name in ["niveau1", "niveau2", "niveau3", "listes/rare.txt", "notes.txt", "corrigé.algo"] {
        folder.write(name, name);
    }
    folder
        .algo("page essai.algo --input 1 --seed 18446744073709551615 --budget illimité --from-zero")
        .exits(0)
        .says("contient aussi « listes/rare.txt », « niveau1 » et « niveau2 ».");
    let content = content(&folder.read("essai.html"));
    assert_eq!(paths(&content), ["essai.algo", "listes/rare.txt", "niveau1", "niveau2"]);
    assert_eq!(each(&content, "input"), json!(["1"]));
    assert_eq!(
        content["rules"],
        json!({
            "budget": "illimité", "seed": "18446744073709551615", "fromZero": true, "strict": false
        })
    );
}

#[test]
fn a_folder_gives_all_its_figures_and_names_what_is_wrong() {
    let folder = Folder::new();
    folder.write("cours/a/tri.algo", "// Trier. Vite.\nÉcrire 1");
    folder.write("cours/b/tri.algo", "Écrire 1 / 0");
    folder.write("cours/faute.algo", "Écrire x");
    folder
        .algo("page cours")
        .exits(0)
        .says("3 figures")
        .says("  a/tri.algo\n  b/tri.algo\n  faute.algo\n")
        .says("nom-inconnu")
        .says("« b/tri.algo » finit sur une erreur");
    let content = content(&folder.read("cours/index.html"));
    assert_eq!(paths(&content), ["a/tri.algo", "b/tri.algo", "faute.algo"]);
    assert_eq!(each(&content, "summary"), json!(["Trier.", "", ""]));

    folder.write("cours/image.algo", b"\x89PNG");
    folder.algo("page cours").exits(1).says("image.algo").says("3 figures");
    folder.write("vide/notes.txt", "");
    folder.algo("page vide").exits(2).says("Aucun fichier");
    folder.algo("page cours/faute.algo").exits(1);
}

#[test]
fn a_figure_whose_file_is_not_found_is_named() {
    Folder::with("Lire f\nÉcrire Lignes(f)")
        .algo("page essai.algo")
        .exits(0)
        .says("« essai.algo » lit un fichier qui n'est pas dans la page");
}

#[test]
fn an_exercise_holds_the_statement_and_the_headers_but_no_code() {
    let folder = Folder::with(
        "// Comptez les lignes.\n//@ vérifie : Compter(BASE) = 4\n// Ma ruse.\nConstantes\n  \
         BASE = 2\n  SECRÈTE = 0\nFonction Compter(n : entier) : entier\nRetourner Aide(n) + \
         SECRÈTE\nFinFonction\nFonction Aide(k)\nRetourner k * \
         Longueur(Lignes(\"a.txt\"))\nFinFonction",
    );
    folder.write("a.txt", "premiermot\nsecond");
    let start = "  // Comptez les lignes.\n\n  Constante BASE = 2\n\n  Fonction \
                 Compter(n : entier) : entier\n      // À compléter.\n  FinFonction\n";
    folder.algo("page essai.algo --exercise").exits(0).says(start).says("1 cas");
    let page = folder.read("essai.html");
    assert!(page.contains("premiermot"));
    for secret in ["Ma ruse", "SECRÈTE", "Aide(", "\\\"aide\\\""] {
        assert!(!page.contains(secret), "{secret}");
    }
    folder.replace("essai.algo", "= 4", "= 5");
    folder.algo("page essai.algo --exercise").exits(2).says("ses propres cas");
}
