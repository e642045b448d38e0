//! `algo test` on the course's text.

use crate::support::Folder;

const STEPS: &str = "Il faut <!-- algo: steps table.algo --input 6 -->129<!-- /algo --> pas.\n";

fn with_handout(text: impl AsRef<[u8]>) -> Folder {
    let folder = Folder::with_figures(&["monnaie/table"]);
    folder.write("poly.md", text);
    folder
}

fn marked(command: &str) -> String {
    format!("<!-- algo: {command} -->\n<!-- /algo -->\n")
}

#[test]
fn a_stale_count_fails_and_update_changes_nothing_else() {
    let text = |steps| format!("\u{feff}# Été  \r\n\r\n{}\tfin", STEPS.replace("129", steps));
    let folder = with_handout(text("129"));
    folder.algo("test poly.md").exits(0).says("1 polycopié : 1 conforme.");
    folder.replace("table.algo", "Lire somme", "Lire somme\nrien ← 0");
    folder.algo("test").exits(1).says("ligne 3 : steps table.algo").says("« 129 » → « 130 »");
    assert_eq!(folder.read("poly.md"), text("129"));
    folder.algo("test --update poly.md").exits(0).says("mis à jour");
    assert_eq!(folder.read("poly.md"), text("130"));
}

#[test]
fn each_command_puts_in_what_it_prints() {
    for command in [
        "run table.algo --input 4",
        "trace table.algo --view table --format markdown",
        "trace table.algo --vars 's,m[s]' --at 22 --blank",
        "compare table.algo --range 2..32:x2 --format markdown",
    ] {
        let folder = with_handout(marked(command));
        folder.algo("test poly.md").exits(1).says("vide → ");
        folder.algo("test --update poly.md").exits(0);
        let printed = folder.algo(&command.replace('\'', "")).exits(0).stdout;
        assert!(folder.read("poly.md").contains(&printed), "{}", folder.read("poly.md"));
        folder.algo("test poly.md").exits(0);
    }
}

#[test]
fn a_source_comes_without_its_claims_and_keeps_to_its_list() {
    let folder =
        with_handout("1. Lisez :\r\n\r\n   <!-- algo: source a.algo -->\r\n   <!-- /algo -->\r\n");
    folder.write("a.algo", "//@ affiche : 1\nÉcrire 1\n\nÉcrire \"``` <!-- /algo -->\"\n");
    folder.algo("test --update poly.md").exits(0);
    let lines = [
        "1. Lisez :",
        "",
        "   <!-- algo: source a.algo -->",
        "",
        "   ````algo",
        "   Écrire 1",
        "",
        "   Écrire \"``` <!-- /algo -->\"",
        "   ````",
        "",
        "   <!-- /algo -->",
        "",
    ];
    assert_eq!(folder.read("poly.md"), lines.join("\r\n"));
    folder.algo("test poly.md").exits(0);
}

#[test]
fn a_marker_may_have_unbreakable_spaces() {
    with_handout(STEPS.replace(' ', "\u{a0}")).algo("test poly.md").exits(0);
}

#[test]
fn a_count_on_its_own_line_stays_in_its_quotation() {
    let text = |steps| format!("> <!-- algo: steps table.algo -->\n> {steps}\n> <!-- /algo -->\n");
    let folder = with_handout(text(1));
    folder.algo("test --update poly.md").exits(0);
    assert_eq!(folder.read("poly.md"), text(129));
}

#[test]
fn a_programs_output_stays_text_in_a_sentence() {
    let folder = with_handout("On lit <!-- algo: run a.algo --><!-- /algo -->.");
    folder.write("a.algo", "Écrire \"<b>*2*\"");
    folder.algo("test --update poly.md").exits(0);
    assert!(folder.read("poly.md").ends_with(r"-->&lt;b&gt;\*2\*<!-- /algo -->."));
    folder.write("a.algo", "Écrire 1\nÉcrire 2");
    folder.algo("test --update poly.md").exits(1).says("ne tient pas dans une phrase");
}

#[test]
fn a_marker_in_code_is_only_quoted() {
    let quoted = format!("`<!-- algo: x -->`\n\n```\n{}```\n", marked("nimporte quoi"));
    with_handout(format!("{quoted}{STEPS}")).algo("test poly.md").exits(0).says("1 passage");
    let table = format!("| a |\n|---|\n| ` |\n| {} |\n| ` |\n\n    {STEPS}", STEPS.trim());
    with_handout(table).algo("test poly.md").exits(0).says("1 passage").says("Ligne 7, une marque");
    let folder = with_handout(quoted);
    folder.algo("test poly.md").exits(1).says("rien à vérifier");
    folder.algo("test --update").exits(0);
}

#[test]
fn a_marker_that_fails_names_its_cause_and_leaves_the_document_whole() {
    for (text, cause) in [
        (marked("page table.algo"), "il faut steps, source"),
        (marked("run table.algo ; touch x"), "est en trop"),
        (marked("run table.algo --help"), "n'existe pas"),
        (marked("source ../ailleurs.algo"), "hors du dossier"),
        (marked("run -"), "n'existe pas"),
        (marked("steps table.algo --input 0"), "devrait finir normalement"),
        (marked("steps table.algo --input 50"), "sur le budget"),
        (marked("trace table.algo --input 9999 --budget illimité"), "trop pour un polycopié"),
        (marked("run \"table.algo"), "n'est pas refermé"),
        ("<!-- algo: run table.algo -->\ndu texte\n\n".into(), "ligne 1 : il manque le"),
        (
            "<!-- algo: run table.algo -->\n\ntexte <!-- Algo: x --><!-- /algo -->\n".into(),
            "il manque le",
        ),
        ("<!-- algo run -->\n<!-- /algo -->\n".into(), "ligne 2 : aucun"),
    ] {
        let (folder, text) = (Folder::with("Écrire 1"), text + &STEPS.replace("129", "0"));
        folder.write("ailleurs.algo", "Écrire 1");
        folder.write("cours/table.algo", with_handout("").read("table.algo"));
        folder.write("cours/poly.md", &text);
        folder.algo("test --update cours/poly.md").exits(1).says(cause);
        assert_eq!(folder.read("cours/poly.md"), text);
    }
}

#[test]
fn an_old_encoding_is_kept_or_the_update_is_refused() {
    let latin = |text: &str| [b"\xe9t\xe9\n\n", text.as_bytes()].concat();
    let folder = with_handout(latin(&STEPS.replace("129", "1")));
    folder.algo("test --update poly.md").exits(0);
    assert_eq!(std::fs::read(folder.path("poly.md")).unwrap(), latin(STEPS));
    folder.write("poly.md", latin(&marked("source table.algo")));
    folder.algo("test --update poly.md").exits(1).says("en UTF-8");
}
