//! Runs the examples of the manual.

use crate::support::{Folder, Ran, project};

/// The fenced blocks of some Markdown: what follows each opening fence, and the block's text.
fn blocks(markdown: &str) -> Vec<(&str, &str)> {
    markdown.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap()).collect()
}

fn page(name: &str) -> String {
    std::fs::read_to_string(project(&format!("docs/{name}"))).unwrap().replace("\r\n", "\n")
}

#[test]
fn the_examples_of_the_language_print_what_they_say() {
    let page = page("langage.md");
    let blocks = blocks(&page);
    let examples: Vec<_> = blocks.windows(2).filter(|pair| pair[0].0.starts_with("algo")).collect();
    assert!(examples.len() >= 10);
    for pair in examples {
        assert_eq!(pair[1].0, "sortie");
        let folder = Folder::with(pair[0].1);
        for (fence, text) in &blocks {
            fence.strip_prefix("text ").into_iter().for_each(|file| folder.write(file, text));
        }
        folder.algo("essai.algo").prints(pair[1].1);
    }
}

/// A `console` block holds commands, as `$ command`, each followed by lines that it shows. A block
/// whose fence names a file is that file.
#[cfg(unix)]
#[test]
fn the_commands_of_the_guides_show_what_they_say() {
    let page = ["guide.md", "chapitres.md", "terminal.md"].map(page).concat();
    let folder = Folder::new();
    let mut here = String::from(".");
    for (fence, session) in blocks(&page) {
        if let Some((_, file)) = fence.split_once(' ') {
            folder.write(&format!("{here}/{file}"), session);
        }
        if fence != "console" {
            continue;
        }
        for exchange in format!("\n{session}").split("\n$ ").skip(1) {
            let (command, shown) = exchange.split_once('\n').unwrap_or((exchange, ""));
            if let Some(entered) = command.strip_prefix("cd ") {
                here = entered.to_owned();
                continue;
            }
            let code = match shown {
                _ if shown.contains("Arrêt après") => 3,
                // The marks that go to a file are those of the same failing submissions.
                _ if shown.contains('✗') || shown.contains("2 retours dans") => 1,
                _ => 0,
            };
            let ran = folder.shell(&format!("cd {here} && ({command}) 2>&1")).exits(code);
            shown.lines().filter(|line| line.trim() != "…").fold(ran, Ran::says);
        }
    }
}

/// `None` for a shell example where there is no shell.
fn run_example(fence: &str, text: &str, json: &str) -> Option<Ran> {
    match fence.split_whitespace().collect::<Vec<_>>()[..] {
        ["algo", _, ref options @ ..] => {
            Some(Folder::with(text).algo(&format!("essai.algo {json} {}", options.join(" "))))
        }
        #[cfg(unix)]
        ["sh", _] => Some(Folder::new().shell(text)),
        _ => None,
    }
}

#[test]
fn every_code_is_explained_with_a_wrong_and_a_right_example() {
    let (page, folder) = (page("erreurs.md"), Folder::new());
    let sections: Vec<(&str, &str)> =
        page.split("\n## ").skip(1).map(|section| section.split_once('\n').unwrap()).collect();
    let listed = folder.algo("explain").stdout;
    assert_eq!(
        listed.lines().map(|line| line.split(' ').next().unwrap()).collect::<Vec<_>>(),
        sections.iter().map(|(code, _)| *code).collect::<Vec<_>>()
    );

    let mut messages = Vec::new();
    for (code, section) in sections {
        folder.algo(&format!("explain {code}")).exits(0).says("Faux");
        let blocks = blocks(section);
        assert!(
            ["faux", "juste"]
                .iter()
                .all(|kind| blocks.iter().any(|(fence, _)| fence.contains(kind))),
            "{code}"
        );
        for (fence, text) in blocks {
            let Some(ran) = run_example(fence, text, "--json") else { continue };
            if fence.contains("faux") {
                messages.push(format!("{text}────────\n{}", message(fence, text, &ran)));
            }
            match (fence.starts_with("algo"), fence.contains("faux")) {
                (true, true) => assert_eq!(ran.json()["diagnostics"][0]["code"], code),
                (true, false) => {
                    assert_eq!(ran.exits(0).json()["diagnostics"], serde_json::json!([]), "{code}")
                }
                (false, true) => drop(ran.says(code)),
                (false, false) => {
                    assert!(ran.code == 0 && !(ran.stdout + &ran.stderr).contains(code), "{code}")
                }
            }
        }
    }
    if cfg!(unix) {
        let messages = messages.join("\n════════════════════════════════════════\n");
        insta::assert_snapshot!("messages", messages);
    }
}

/// What a wrong example tells its user. One for the shell has no JSON, and is not run again.
fn message(fence: &str, text: &str, ran: &Ran) -> String {
    let both = |ran: &Ran| format!("{}{}", ran.stdout, ran.stderr);
    match fence {
        // Where an interruption falls is a matter of chance.
        _ if text.contains("kill") => "…\n".into(),
        _ if fence.starts_with("sh") => both(ran),
        _ => both(&run_example(fence, text, "--quiet").unwrap()),
    }
}
