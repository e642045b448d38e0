//! Times the language server on 2,000 lines: a key is typed, then a request is answered.
//!
//! The peer is CPython, which only compiles the same program, as `algo export` translates it.

#![allow(clippy::disallowed_macros, reason = "a benchmark may panic on a closed pipe")]

#[path = "../tests/suite/client.rs"]
mod client;

use std::error::Error;
use std::process::Command;
use std::time::Instant;

use serde_json::json;

use self::client::{Client, uri};

const TURNS: usize = 21;
/// Twenty lines.
const ROUTINE: &str = "\
// Trie le tableau, et compte les déplacements.
Fonction Trier§(t : tableau d'entiers, départ : entier) : entier
    Variable déplacés : entier ← départ
    Pour i de 2 à Longueur(t) Faire
        valeur ← t[i]
        j ← i - 1
        TantQue j ≥ 1 ET t[j] > valeur Faire
            t[j + 1] ← t[j]
            j ← j - 1
            déplacés ← déplacés + 1
        FinTantQue
        t[j + 1] ← valeur
    FinPour
    Si déplacés mod 2 = 0 Alors
        Écrire \"un nombre pair :\", déplacés
    FinSi
    Retourner Max(déplacés, §)
FinFonction

Écrire Trier§([3, 1, 2], §)
";
const COMPILE: &str = "\
import sys, time
text = open(sys.argv[1], encoding='utf-8').read()
def once():
    start = time.perf_counter()
    compile(text, 'long.py', 'exec')
    return time.perf_counter() - start
print(1000 * sorted(once() for _ in range(21))[10])";

fn main() -> Result<(), Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    let [program, python] = ["long.algo", "long.py"].map(|name| folder.path().join(name));
    let text = String::from_iter((0..100).map(|rank| ROUTINE.replace('§', &rank.to_string())));
    std::fs::write(&program, &text)?;
    let mut export = Command::new(env!("CARGO_BIN_EXE_algo"));
    export.arg("export").arg(&program).args(["--to", "python", "-o"]).arg(&python).status()?;
    let interpreter = std::env::var("PYTHON").unwrap_or("/usr/bin/python3".into());
    let printed = Command::new(interpreter).args(["-c", COMPILE]).arg(python).output()?.stdout;
    let peer: f64 = String::from_utf8(printed)?.trim().parse()?;

    let (mut client, uri) = (Client::start(folder.path()), uri(&program));
    client.open(&uri, &text);
    println!(
        "| Request | Median (ms) | Worst (ms) | ÷ CPython's {peer:.1} ms |\n|---|--:|--:|--:|"
    );
    let methods = "completion hover definition references documentSymbol semanticTokens/full \
                   codeAction onTypeFormatting rename formatting";
    for method in methods.split(' ') {
        let (mut times, end) = (Vec::new(), json!({ "line": 1999, "character": 99 }));
        for _ in 0..TURNS {
            let start = Instant::now();
            client.change(&uri, json!({ "range": { "start": end, "end": end }, "text": " " }));
            let answer = client.ask(method, &uri, (1999, 9))?;
            times.push(1000.0 * start.elapsed().as_secs_f64());
            assert!(
                !answer.is_null() && client.news.drain(..).all(|it| it["diagnostics"] == json!([]))
            );
        }
        times.sort_by(f64::total_cmp);
        let (median, worst) = (times[TURNS / 2], times[TURNS - 1]);
        println!("| {method} | {median:.1} | {worst:.1} | {:.2} |", median / peer);
    }
    Ok(())
}
