//! The language server, on its protocol. `editors/neovim` has a real client use it.

use serde_json::{Value as Json, json};

use crate::client::{Client, capabilities, uri};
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

/// The bytes of a range, which an editor counts in UTF-16 units.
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

/// The line, the column, the length and the type of each token.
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
fn each_reading_is_offered_and_all_the_sure_mends_are_one_action() {
    let text = "Écrire 3,5\r\nx → 1\r\nEcrir \"😀\" x\r\n";
    let results = |place| {
        let actions = editing(text).ask("codeAction", UNSAVED, place).unwrap();
        let result = |action: &Json| edited(text, &action["edit"]["changes"][UNSAVED]);
        Vec::from_iter(actions.as_array().unwrap().iter().map(result))
    };
    let all = "Écrire 3,5\r\nx ← 1\r\nÉcrire \"😀\", x\r\n".into();
    assert_eq!(results((0, 8)), [text.replace("3,5", "3.5"), text.replace("3,5", "3, 5")]);
    assert_eq!(results((1, 2)), [text.replace('→', "←"), all]);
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

#[test]
fn a_bad_message_gets_an_error_and_the_next_one_an_answer() {
    let mut client = editing("x ← 1");
    for (body, id, code) in [
        (&br#"{"id": 1, "method": "#[..], Json::Null, -32700),
        (b"\xff\\", Json::Null, -32700),
        (b"", Json::Null, -32700),
        (b"[1]", Json::Null, -32600),
        (br#"{"id": "a", "method": 3}"#, json!("a"), -32600),
        (br#"{"id": [], "method": "shutdown"}"#, Json::Null, -32600),
        (br#"{"id": 5000000000, "method": "$/x"}"#, json!(5_000_000_000_u64), -32601),
    ] {
        client.send(body);
        let response = client.response();
        assert_eq!((response.get("id"), &response["error"]["code"]), (Some(&id), &json!(code)));
    }
    client.send(r#"{"jsonrpc": "2.0", "id": 0, "result": null}"#);
    assert!(client.ask("hover", UNSAVED, (0, 0)).unwrap().is_object());
}

#[test]
fn half_of_a_surrogate_pair_counts_for_one_unit_and_is_never_overwritten() {
    let column = |client: &mut Client| {
        problems(client, UNSAVED)[0]["range"]["start"]["character"].as_u64().unwrap()
    };
    let mut client = editing("");
    let change = json!({ "method": "textDocument/didChange", "params": {
        "textDocument": { "uri": UNSAVED, "version": 2 },
        "contentChanges": [{ "text": "/*§*/ afficher(x)" }],
    }});
    let change = change.to_string();
    let (before, after) = change.split_once('§').unwrap();
    for (comment, units) in [
        (&br"\ud83d"[..], 1),
        (br"\uDE00\ud83d\ud83d\ude00", 4),
        (br"\\ud83d", 6),
        (b"\xed\xa0\xbd", 1),
    ] {
        client.send([before.as_bytes(), comment, after.as_bytes()].concat());
        assert_eq!(column(&mut client), 14 + units);
    }
    let [start, end] = [3, 4].map(|character| json!({ "line": 0, "character": character }));
    client.change(UNSAVED, json!({ "text": "/*😀*/ afficher(x)" }));
    client.change(UNSAVED, json!({ "range": { "start": start, "end": end }, "text": "" }));
    assert_eq!(column(&mut client), 15);

    client.change(UNSAVED, json!({ "text": "afficher(1) // \u{fffd}" }));
    assert_eq!(client.ask("formatting", UNSAVED, (0, 0)), Ok(Json::Null));
    problems(&mut client, UNSAVED);
    assert!(client.news.last().unwrap()["message"].as_str().unwrap().contains("abîmé"));
}

#[test]
fn nothing_is_served_before_initialize_or_after_shutdown() {
    let code =
        |client: &mut Client, method| client.exchange(method, json!({}))["error"]["code"].take();
    let mut client = Client::spawn();
    client.open(UNSAVED, "Écrire x");
    assert_eq!(code(&mut client, "textDocument/hover"), -32002);
    assert_eq!(code(&mut client, "shutdown"), -32002);
    client.initialize("file:///", capabilities());
    assert_eq!(client.ask("documentSymbol", UNSAVED, (0, 0)), Ok(Json::Null));
    assert_eq!(code(&mut client, "initialize"), -32600);
    assert_eq!(client.request("shutdown", json!({})), Ok(Json::Null));
    client.open(UNSAVED, "Écrire x");
    for method in ["textDocument/hover", "initialize", "shutdown"] {
        assert_eq!(code(&mut client, method), -32600);
    }
    assert_eq!(client.news, [Json::Null; 0]);
    assert_eq!(client.exit(), Some(0));
    assert_eq!(Client::spawn().exit(), Some(1));
    assert_eq!(editing("").exit(), Some(1));
}

const INCLUDER: &str = "//@ inclure : é.algo\nÉcrire F()\n";
const INCLUDED: &str = "Fonction F()\nRetourner 1\nFin\n";

#[cfg(unix)]
#[test]
fn a_uri_is_read_in_any_spelling_and_given_back_in_the_same() {
    let folder = Folder::new();
    folder.write("cours/a.algo", INCLUDER);
    folder.write("cours/é.algo", INCLUDED);
    std::os::unix::fs::symlink("cours", folder.path("lien")).unwrap();
    for scheme in ["file:", "file://", "file://localhost", "FILE://"] {
        let root = format!("{scheme}{}", folder.path("lien").display());
        let [a, closed, open] = ["a", "%C3%A9", "%c3%a9"].map(|name| format!("{root}/{name}.algo"));
        let mut client = Client::spawn();
        client.initialize(&root, capabilities());
        client.open(&a, INCLUDER);
        assert_eq!(problems(&mut client, &a), [Json::Null; 0]);
        assert_eq!(client.ask("definition", &a, (1, 7)).unwrap()["uri"], closed);
        client.open(&open, INCLUDED);
        for position in [(0, 15), (1, 7)] {
            assert_eq!(client.ask("definition", &a, position).unwrap()["uri"], open);
        }
    }
}

#[test]
fn a_rename_spares_a_closed_file_whose_encoding_is_guessed() {
    let folder = Folder::new();
    folder.write("é.algo", [INCLUDED.as_bytes(), b"// \xe9t\xe9"].concat());
    let (a, mut client) = (uri(&folder.path("a.algo")), Client::start(&folder.path("")));
    client.open(&a, INCLUDER);
    assert!(client.ask("rename", &a, (1, 7)).unwrap_err().contains("n'est pas en UTF-8"));
    client.open(&uri(&folder.path("é.algo")), &format!("{INCLUDED}// été"));
    assert_eq!(client.ask("rename", &a, (1, 7)).unwrap()["changes"].as_object().unwrap().len(), 2);
}

const SHAPES: &str =
    "// Un *point*.\nEnregistrement Point\nx : réel\nFin\nConstante No ← 3\nÉcrire Poin, Abs(N)";

/// Opens [`SHAPES`], and also gives the server's capabilities.
fn with_capabilities(capabilities: Json) -> (Client, Json) {
    let mut client = Client::spawn();
    let offer = client.initialize(&uri(&project("")), capabilities);
    client.open(UNSAVED, SHAPES);
    (client, offer)
}

#[test]
fn markdown_and_recent_kinds_are_for_the_editors_that_list_them() {
    let seen = |capabilities| {
        let (mut client, _) = with_capabilities(capabilities);
        let hover = client.ask("hover", UNSAVED, (1, 16)).unwrap()["contents"].take();
        let point = client.ask("completion", UNSAVED, (5, 11)).unwrap()["items"][0].take();
        let constant = client.ask("completion", UNSAVED, (5, 18)).unwrap()["items"].take();
        let constant = constant.as_array().unwrap().iter().find(|it| it["label"] == "No").unwrap();
        json!([hover, point["documentation"], point["kind"], constant["kind"]])
    };
    let markdown = |value| json!({ "kind": "markdown", "value": value });
    let hover = markdown("```algo\nEnregistrement Point\n```\nUn \\*point\\*.");
    assert_eq!(seen(capabilities()), json!([hover, markdown("Un \\*point\\*."), 22, 21]));
    let hover = json!({ "kind": "plaintext", "value": "Enregistrement Point\n\nUn *point*." });
    let plain_first = json!({ "hover": { "contentFormat": ["plaintext", "markdown"] } });
    for capabilities in [json!({}), json!({ "textDocument": plain_first })] {
        assert_eq!(seen(capabilities), json!([hover, "Un *point*.", 7, 6]));
    }
}

#[test]
fn the_outline_is_flat_unless_the_editor_takes_a_tree() {
    let outline = |it| with_capabilities(it).0.ask("documentSymbol", UNSAVED, (0, 0)).unwrap();
    assert_eq!(outline(capabilities())[0]["kind"], 23);
    let flat = outline(json!({}));
    let row =
        |it: &Json| json!([it["name"], it["kind"], it["containerName"], it["location"]["uri"]]);
    assert_eq!(
        Json::from_iter(flat.as_array().unwrap().iter().map(row)),
        json!([["Point", 5, null, UNSAVED], ["x", 8, "Point", UNSAVED], ["No", 14, null, UNSAVED]])
    );
}

#[test]
fn fixes_colours_and_prepared_renames_are_only_offered_to_an_editor_that_has_them() {
    let (_, offer) = with_capabilities(capabilities());
    assert_eq!(
        offer["codeActionProvider"]["codeActionKinds"],
        json!(["quickfix", "source.fixAll"])
    );
    assert_eq!(offer["renameProvider"]["prepareProvider"], true);
    let (mut client, offer) = with_capabilities(json!({}));
    assert_eq!(offer["renameProvider"], true);
    assert_eq!(
        (offer.get("codeActionProvider"), offer.get("semanticTokensProvider")),
        (None, None)
    );
    client.change(UNSAVED, json!({ "text": "Lire \"x\"" }));
    assert_eq!(client.ask("codeAction", UNSAVED, (0, 0)), Ok(Json::Null));

    let legend = json!({ "tokenTypes": ["function"], "tokenModifiers": ["defaultLibrary"] });
    let (mut client, offer) =
        with_capabilities(json!({ "textDocument": { "semanticTokens": legend } }));
    assert_eq!(offer["semanticTokensProvider"]["legend"], legend);
    let tokens = client.ask("semanticTokens/full", UNSAVED, (0, 0)).unwrap();
    assert_eq!(tokens["data"], json!([5, 13, 3, 0, 1]));
}

#[test]
fn a_fix_is_of_the_kind_and_in_the_form_that_the_editor_asks_for() {
    let mut wanted = capabilities();
    wanted["textDocument"]["codeAction"]["isPreferredSupport"] = json!(false);
    wanted["workspace"] = json!({ "workspaceEdit": { "documentChanges": true } });
    let (mut client, _) = with_capabilities(wanted);
    client.change(UNSAVED, json!({ "text": "Lire \"x\"" }));
    let start = json!({ "line": 0, "character": 0 });
    let mut fixes = |kind: &str| {
        let params = json!({
            "textDocument": { "uri": UNSAVED },
            "range": { "start": start, "end": start },
            "context": { "diagnostics": [], "only": [kind] },
        });
        client.request("textDocument/codeAction", params).unwrap()
    };
    assert_eq!(fixes("source.organizeImports"), json!([]));
    let fix = fixes("quickfix")[0].take();
    assert_eq!((fix.get("isPreferred"), fix["edit"].get("changes")), (None, None));
    let change = &fix["edit"]["documentChanges"][0];
    assert_eq!(change["textDocument"], json!({ "uri": UNSAVED, "version": 2 }));
    assert_eq!(edited("Lire \"x\"", &change["edits"]), "Lire x");
    client.change(UNSAVED, json!({ "text": "x ← 1" }));
    let renamed = client.ask("rename", UNSAVED, (0, 0)).unwrap();
    assert_eq!(edited("x ← 1", &renamed["documentChanges"][0]["edits"]), "renommé ← 1");
}

#[test]
fn a_problem_has_a_version_and_a_related_place_if_the_editor_takes_them() {
    let folder = Folder::new();
    folder.write("é.algo", INCLUDED.replace('1', "inconnue"));
    let a = uri(&folder.path("a.algo"));
    let published = |capabilities| {
        let mut client = Client::spawn();
        client.initialize(&uri(&folder.path("")), capabilities);
        client.open(&a, INCLUDER);
        let problem = problems(&mut client, &a).remove(0);
        (client.news[0].get("version").cloned(), problem.get("relatedInformation").cloned())
    };
    assert_eq!(published(json!({})), (None, None));
    let (version, related) = published(capabilities());
    let place = &related.unwrap()[0]["location"];
    assert_eq!((version, &place["range"]["start"]["line"]), (Some(json!(1)), &json!(1)));
    assert_eq!(place["uri"], uri(&folder.path("%C3%A9.algo")));
}

#[test]
fn files_are_watched_if_the_editor_takes_registrations() {
    for (is_dynamic, expected) in
        [(true, json!("workspace/didChangeWatchedFiles")), (false, Json::Null)]
    {
        let watching = json!({ "didChangeWatchedFiles": { "dynamicRegistration": is_dynamic } });
        let (mut client, _) = with_capabilities(json!({ "workspace": watching }));
        problems(&mut client, UNSAVED);
        assert_eq!(client.news[0]["registrations"][0]["method"], expected);
    }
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
