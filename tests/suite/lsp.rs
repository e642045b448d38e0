//! The language server, on its protocol. `editors/neovim` has a real client use it.

use serde_json::{Value as Json, json};

use crate::client::{Client, uri};
use crate::support::{Folder, files_under, project};

const UNSAVED: &str = "untitled:1";
const METHODS: [&str; 12] = [
    "completion",
    "hover",
    "definition",
    "references",
    "documentHighlight",
    "prepareRename",
    "rename",
    "documentSymbol",
    "semanticTokens/full",
    "codeAction",
    "formatting",
    "onTypeFormatting",
];

fn editing(text: &str) -> Client {
    let mut client = Client::start(&project(""));
    client.open(UNSAVED, text);
    client
}

/// As an editor counts: in UTF-16 units.
fn bytes(text: &str, range: &Json) -> std::ops::Range<usize> {
    let offset = |position: &Json| {
        let [line, units] = ["line", "character"].map(|it| position[it].as_u64().unwrap() as usize);
        let start: usize = text.split_inclusive('\n').take(line).map(str::len).sum();
        let before = Vec::from_iter(text[start..].encode_utf16().take(units));
        start + String::from_utf16(&before).unwrap().len()
    };
    offset(&range["start"])..offset(&range["end"])
}

fn edited(text: &str, edits: &Json) -> String {
    edits.as_array().unwrap().iter().rev().fold(text.into(), |mut edited, edit| {
        edited.replace_range(bytes(text, &edit["range"]), edit["newText"].as_str().unwrap());
        edited
    })
}

fn problems(client: &mut Client, uri: &str) -> Vec<Json> {
    client.ask("hover", uri, (0, 0)).unwrap();
    let last = client.news.iter().rfind(|news| news["uri"] == uri).unwrap();
    last["diagnostics"].as_array().unwrap().clone()
}

/// The line, the column, the length and the type of each.
fn colours(client: &mut Client, uri: &str) -> Vec<[u32; 4]> {
    let data = client.ask("semanticTokens/full", uri, (0, 0)).unwrap()["data"].take();
    let data: Vec<u32> = serde_json::from_value(data).unwrap();
    let place = |(line, column): &mut (u32, u32), token: &[u32]| {
        (*line, *column) = (*line + token[0], if token[0] == 0 { *column } else { 0 } + token[1]);
        Some([*line, *column, token[2], token[3]])
    };
    data.chunks(5).scan((0, 0), place).collect()
}

#[test]
fn positions_are_those_of_the_editors_own_text() {
    let text = "\u{feff}e\u{301}te\u{301} ← 1 /* 😀\r\n😀 */\r\n\
                Écrire \"😀\u{1100}\u{1161}\", été, inconnue\r\n";
    let mut client = editing(text);
    assert_eq!(&text[bytes(text, &problems(&mut client, UNSAVED)[0]["range"])], "inconnue");
    let edits = client.ask("rename", UNSAVED, (2, 16)).unwrap();
    let expected = text.replace("e\u{301}te\u{301}", "renommé").replace("été", "renommé");
    assert_eq!(edited(text, &edits["changes"][UNSAVED]), expected);
    let lengths = colours(&mut client, UNSAVED).into_iter().map(|it| [it[0], it[1], it[2]]);
    assert_eq!(
        Vec::from_iter(lengths),
        [[0, 1, 5], [0, 9, 1], [0, 11, 5], [1, 0, 5], [2, 0, 6], [2, 7, 6], [2, 15, 3]]
    );
    let range = problems(&mut client, UNSAVED)[0]["range"].clone();
    client.change(UNSAVED, json!({ "range": range, "text": "2" }));
    assert_eq!(problems(&mut client, UNSAVED), [Json::Null; 0]);
}

#[test]
fn a_fix_and_the_formatter_keep_the_line_ends() {
    let text = "x ← 1\r\nSi x > 0 Alors\r\n    Lire \"x\"\r\nFinSi\r\n";
    let mut client = editing(text);
    assert_eq!(client.ask("formatting", UNSAVED, (0, 0)), Ok(Json::Null));
    let actions = client.ask("codeAction", UNSAVED, (2, 0)).unwrap();
    assert_eq!(edited(text, &actions[0]["edit"]["changes"][UNSAVED]), text.replace('"', ""));
    let text = "POUR i ALLANT DE 1 A 3\r\nafficher(i)\r\nFIN POUR";
    client.change(UNSAVED, json!({ "text": text }));
    let edits = client.ask("formatting", UNSAVED, (0, 0)).unwrap();
    assert_eq!(edited(text, &edits), "Pour i de 1 à 3 Faire\r\n    Écrire i\r\nFinPour\r\n");
}

#[test]
fn a_near_name_is_offered_but_not_preferred() {
    let text = "total ← [1]\nÉcrire totl[1]";
    let actions = editing(text).ask("codeAction", UNSAVED, (1, 8)).unwrap();
    assert_eq!(actions[0]["isPreferred"], false);
    assert_eq!(
        edited(text, &actions[0]["edit"]["changes"][UNSAVED]),
        text.replace("totl", "total")
    );
}

#[test]
fn a_field_that_an_included_file_reads_is_renamed_in_each_program_that_defines_it() {
    let folder = Folder::new();
    let program = "//@ inclure : o.algo\nEnregistrement P\nnom : entier\nFin\n\
                   Enregistrement Q\nnom : entier\nFin\nSi VRAI Alors\nÉcrire Nom(P(1))\nFinSi\n";
    folder.write("o.algo", "Fonction Nom(p)\nRetourner p.nom\nFin\n");
    folder.write("a.algo", program);
    folder.write("b.txt", program);
    let root = folder.path("").canonicalize().unwrap();
    let [a, b] = ["a.algo", "b.txt"].map(|name| uri(&root.join(name)));
    let mut client = Client::start(&root);
    client.open(&a, program);
    let changes = client.ask("rename", &a, (2, 0)).unwrap()["changes"].take();
    assert_eq!(edited(program, &changes[&b]), program.replace("\nnom", "\nrenommé"));
    assert_eq!(client.ask("definition", &a, (2, 0)).unwrap().as_array().unwrap().len(), 2);
    assert_eq!(client.ask("documentSymbol", &a, (0, 0)).unwrap()[1]["children"][0]["name"], "nom");
}

#[test]
fn enter_aligns_a_closer_and_indents_the_next_line() {
    let text = "Pour i de 1 à 2\n    Si i = 1 Alors\n        Écrire i\n        fin si\n        ";
    let edits = editing(text).ask("onTypeFormatting", UNSAVED, (4, 8)).unwrap();
    assert!(edited(text, &edits).ends_with("i\n    fin si\n    "), "{edits}");
}

#[test]
fn the_outline_of_a_half_written_program_has_what_is_there() {
    let text = "Constante N ← 3\nEnregistrement Point\n    x, y : réel\nFinEnregistrement\n\
                Fonction F(a)\n    Si a >\nFinFonction\nProcédure G(b,\nFinProcédure\ntotal ← F(";
    let outline = editing(text).ask("documentSymbol", UNSAVED, (0, 0)).unwrap();
    let names =
        |list: &Json| Json::from_iter(list.as_array().unwrap().iter().map(|it| it["name"].clone()));
    assert_eq!(names(&outline), json!(["N", "Point", "F", "G", "total"]));
    assert_eq!(names(&outline[1]["children"]), json!(["x", "y"]));
    assert_eq!(&text[bytes(text, &outline[2]["range"])], "Fonction F(a)\n    Si a >\nFinFonction");
}

#[test]
fn an_included_file_is_read_from_the_editor_and_renamed_with_all_that_include_it() {
    let folder = Folder::new();
    let tools =
        "\u{feff}// Le double.\r\nFonction De\u{301}double(n)\r\nRetourner 2 * n\r\nFin\r\n";
    let program = "//@ inclure : mes outils/o.algo\nmontrer Dédouble(1)\n";
    let stranger = "Fonction Dédouble(n)\nRetourner n\nFin\n";
    folder.write("algo.conf", "//@ synonyme : montrer = Écrire");
    folder.write("mes outils/o.algo", tools);
    for (name, text) in [("a.algo", program), ("b.algo", program), ("c.algo", stranger)] {
        folder.write(name, text);
    }
    let root = folder.path("").canonicalize().unwrap();
    let [a, b, o] = ["a.algo", "b.algo", "mes outils/o.algo"].map(|name| uri(&root.join(name)));
    let mut client = Client::start(&root);
    client.open(&a, program);
    assert_eq!(problems(&mut client, &a), [Json::Null; 0]);
    assert_eq!(client.ask("definition", &a, (0, 20)).unwrap()["uri"], o);
    assert_eq!(client.ask("definition", &a, (1, 9)).unwrap()["range"]["end"]["character"], 18);
    assert_eq!(client.ask("completion", &a, (1, 10)).unwrap()["items"][0]["label"], "Dédouble");

    let changes = client.ask("rename", &a, (1, 9)).unwrap()["changes"].take();
    assert_eq!(changes.as_object().unwrap().len(), 3, "{changes}");
    assert_eq!(edited(program, &changes[&b]), program.replace("Dédouble", "renommé"));
    assert!(edited(&tools[3..], &changes[&o]).contains("Fonction renommé(n)"));
    folder.write("b.algo", format!("{program}Fonction Renomme()\nRetourner 1\nFin\n"));
    assert!(client.ask("rename", &a, (1, 9)).unwrap_err().starts_with("Dans « b.algo »"));

    client.open(&o, "Fonction Dédouble(n)\nRetourner m\nFin\n");
    let message = problems(&mut client, &a)[0]["message"].take();
    assert!(message.as_str().unwrap().starts_with("Ligne 2 de « mes outils/o.algo »"), "{message}");
    client.notify("textDocument/didClose", json!({ "textDocument": { "uri": o } }));
    assert!(problems(&mut client, &a).is_empty() && problems(&mut client, &o).is_empty());
}

/// A rename is refused unless the compiler finds the same program.
#[test]
fn every_name_of_the_course_can_be_renamed() {
    const FIRST_OWN_TYPE: u32 = 5;
    let mut client = Client::start(&project("programs"));
    for path in files_under("programs", "algo") {
        let (uri, text) = (uri(&path), std::fs::read_to_string(&path).unwrap());
        client.open(&uri, &text);
        for [line, column, _, kind] in colours(&mut client, &uri) {
            let definition = client.ask("definition", &uri, (line, column)).unwrap();
            let here = json!({ "line": line, "character": column });
            if kind >= FIRST_OWN_TYPE && definition["range"]["start"] == here {
                let renamed = client.ask("rename", &uri, (line, column));
                assert!(renamed.is_ok(), "{uri}:{line}:{column}: {renamed:?}");
            }
        }
        client.notify("textDocument/didClose", json!({ "textDocument": { "uri": uri } }));
    }
}

#[test]
fn no_text_and_no_position_stops_the_server() {
    let deep = "(".repeat(5_000);
    let texts =
        ["", "\u{feff}", "\r", "a\0b", "%PDF-1", "/* x", "\"😀", "x.\u{301}", "Fonction", &deep];
    let mut client = editing("");
    for text in texts {
        client.change(UNSAVED, json!({ "text": text }));
        for method in METHODS {
            for position in [(0, 0), (0, 2), (0, 99), (7, 7)] {
                let answer = client.ask(method, UNSAVED, position);
                assert!(answer.is_ok() || method.to_lowercase().ends_with("rename"), "{answer:?}");
            }
        }
    }
    assert_eq!(client.ask("hover", "file:///fermé.algo", (0, 0)), Ok(Json::Null));
    assert!(client.request("textDocument/hover", json!({})).unwrap_err().contains("illisible"));
    assert!(client.request("inconnue", json!({})).unwrap_err().contains("prise en charge"));
    Folder::new().piped("lsp", "bonjour\n").exits(2).says("un éditeur");
}

#[cfg(unix)]
#[test]
#[ignore = "needs Neovim 0.11 or later"]
fn neovim_writes_and_mends_a_program() {
    let (folder, editors) = (Folder::new(), project("editors/neovim"));
    let command = format!("nvim --clean --headless -l '{}'", editors.join("test.lua").display());
    folder.shell(&format!("XDG_STATE_HOME=$PWD exec {command}")).exits(0);
    folder.algo("somme.algo").exits(0).prints("😀 6\n");
}
