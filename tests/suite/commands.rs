//! The command line: streams, exit codes, help and usage errors.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use crate::support::{BINARY, Folder};

#[test]
fn standard_output_holds_only_what_the_program_prints() {
    let folder = Folder::with("Lire n\nÉcrire n\nÉcrire 1 / n\n");
    assert_eq!(
        folder.algo("essai.algo --input -4").exits(0).prints("-4\n-0.25\n").stderr,
        "3 pas\n"
    );
    assert_eq!(folder.piped("run --quiet essai.algo", "2").prints("2\n0.5\n").stderr, "");
    folder.piped("essai.algo --input 0", "5\n").exits(1).prints("0\n").says("zéro");
    folder.piped("-", "Écrire 1").exits(0).prints("1\n");
}

#[test]
fn the_budget_opens_with_the_warning_of_the_course() {
    let ran = Folder::with_figures(&["monnaie/recursif"])
        .algo("recursif.algo")
        .exits(3)
        .says("--budget 723")
        .says("Rendre(0) 25 fois");
    assert_eq!(
        ran.stderr.lines().next(),
        Some(
            "Arrêt après 500 pas : une boucle tourne peut-être sans que sa condition de sortie \
             avance."
        )
    );
}

#[test]
fn check_runs_nothing_and_gives_a_line_for_each_file() {
    let folder = Folder::with("Écrire 1 / 0\n");
    folder.write("sous dossier/élève.algo", "Écrire x\n");
    let reports = folder.algo("check . --json").exits(1).json_lines();
    assert_eq!(
        reports.iter().map(|report| report["status"].as_str().unwrap()).collect::<Vec<_>>(),
        ["ok", "error"]
    );
    folder.algo("check essai.algo").exits(0).prints("");
    folder.algo("check essai.algo absent.algo").exits(2).says("n'existe pas");
}

#[test]
fn a_file_that_cannot_be_read_is_named() {
    let folder = Folder::with("%PDF-1.7");
    folder.algo("absent.algo").exits(2).says("absent.algo");
    folder.algo("run .").exits(2).says("c'est un dossier");
    folder.algo("essai.algo").exits(1).says("PDF");
    assert_eq!(folder.algo("absent.algo --json").exits(2).json()["status"], "error");
}

#[test]
fn a_seed_gives_one_sequence() {
    let folder = Folder::with("Écrire Hasard(1, 10^18)\n");
    let draw = |options: &str| folder.algo(&format!("essai.algo {options}")).stdout;
    assert_eq!(draw("--seed 7"), draw("--seed 7"));
    assert_ne!(draw("--seed 7"), draw("--seed 8"));
    assert_ne!(draw(""), draw(""));
}

#[test]
fn help_and_usage_errors() {
    let commands =
        ["run", "repl", "check", "trace", "step", "test", "compare", "page", "examples", "explain"];
    let helps = commands.map(|command| format!("{command} --help"));
    let mistakes = [
        "run",
        "tset",
        "a.algo 6",
        "a.algo --budjet 3",
        "a.algo --budget",
        "a.algo --budget -1",
        "a.algo --json=oui",
        "a.algo --strict --from-zero",
        "trace a.algo --view arbre",
        "compare a.algo --range 9..1",
        "explain sans-valer",
    ];
    let folder = Folder::new();
    let lines = std::iter::once("--help").chain(helps.iter().map(String::as_str)).chain(mistakes);
    let transcript = lines.map(|line| {
        let ran = folder.algo(line).exits(if line.ends_with("--help") { 0 } else { 2 });
        format!("$ algo {line}\n{}{}", ran.stdout, ran.stderr)
    });
    insta::assert_snapshot!(transcript.collect::<Vec<_>>().join("\n"));
}

#[cfg(unix)]
#[test]
fn standard_input_may_be_what_powershell_writes() {
    let folder = Folder::with("Lire a\nLire b\nÉcrire a + b");
    folder.write(
        "entrée",
        Vec::from_iter("\u{feff}6\r\n7\r\n".encode_utf16().flat_map(u16::to_le_bytes)),
    );
    folder.shell("algo essai.algo < entrée").exits(0).prints("13\n");
    folder.shell("algo repl < entrée").exits(0).prints("6\n7\n");
}

const ECHO: &str = "TantQue VRAI Faire\nLire x\nÉcrire x\nFinTantQue";

#[cfg(unix)]
#[test]
fn standard_input_has_the_encodings_and_line_ends_of_a_program() {
    let folder = Folder::with(ECHO);
    let names = "Zoé\nHélène\nNoël\ncœur\nà\noù\nÉté\nça\n5 €\n20 °C\n";
    let wide = "\u{feff}Ċ\u{a15}é\r\n7";
    for (bytes, printed) in [
        (encoding_rs::WINDOWS_1252.encode(names).0.into(), names),
        ("\u{feff}6\r7\r\né".into(), "6\n7\né\n"),
        (Vec::from_iter(wide.encode_utf16().flat_map(u16::to_le_bytes)), "Ċ\u{a15}é\n7\n"),
        (Vec::from_iter(wide.encode_utf16().flat_map(u16::to_be_bytes)), "Ċ\u{a15}é\n7\n"),
    ] {
        folder.write("entrée", bytes);
        folder.shell("algo essai.algo < entrée").prints(printed);
    }
}

#[test]
fn a_line_on_a_pipe_is_answered_before_the_next_one_comes() {
    let folder = Folder::with(ECHO);
    for lines in [[&b"6\n"[..], b"Zo\xe9\n"], [b"\xff\xfe6\0\n\0", b"Z\0o\0\xe9\0\n\0"]] {
        let mut command = Command::new(BINARY);
        command.arg(folder.path("essai.algo")).stderr(Stdio::null());
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (sender, answers) = mpsc::channel();
        let output = BufReader::new(child.stdout.take().unwrap());
        std::thread::spawn(move || output.lines().try_for_each(|line| sender.send(line.unwrap())));
        for (line, answer) in lines.into_iter().zip(["6", "Zoé"]) {
            child.stdin.as_ref().unwrap().write_all(line).unwrap();
            assert_eq!(answers.recv_timeout(Duration::from_secs(60)).unwrap(), answer);
        }
        child.wait().unwrap();
    }
}
