//! Seeded property tests on the course's programs.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

use crate::support::{Folder, files_under};

fn config(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2026), failure_persistence: None, ..Config::default() }
}

/// The programs that need no other file.
fn programs() -> Vec<String> {
    let paths = [
        files_under("programs/premiers_pas", "algo"),
        files_under("programs/monnaie", "algo"),
        files_under("programs/hanoi", "algo"),
        files_under("tests/format-1", "algo"),
    ]
    .concat();
    let programs = paths.iter().map(|path| std::fs::read_to_string(path).unwrap());
    programs.filter(|program| !program.contains("//@ inclure")).collect()
}

/// Picks a program with what is made of it, which is only worked out once.
fn programs_with(make: fn(&str) -> String) -> impl Strategy<Value = (String, String)> {
    select(Vec::from_iter(programs().iter().map(|program| (program.clone(), make(program)))))
}

const SPELLINGS: &[(&str, &[&str])] = &[
    ("←", &["<-", "<--", ":=", "=", "⟵", "\u{f0df}"]),
    ("≤", &["<="]),
    ("≥", &[">="]),
    ("≠", &["<>", "!="]),
    ("*", &["×"]),
    ("-", &["−", "–"]),
    ("^", &["**"]),
    ("mod", &["%", "MOD"]),
    ("ET", &["et", "&&"]),
    ("OU", &["ou", "||"]),
    ("Si", &["si", "SI"]),
    ("Alors", &["", ":", "\nalors"]),
    ("SinonSi", &["Sinon Si", "sinon_si"]),
    ("FinSi", &["Fin Si", "fsi", "FIN_SI", "Fin", "fin-si ;"]),
    ("Faire", &["", "faire :", "\nFAIRE"]),
    ("à", &["a", "jusqu'à"]),
    ("FinPour", &["fpour", "Fin pour", "FinFaire", "Fin"]),
    ("TantQue", &["Tant que", "tq"]),
    ("FinTantQue", &["Fin Tant Que", "ftq", "ftant", "Fin"]),
    ("Répéter", &["REPETER", "Re\u{301}pe\u{301}ter"]),
    ("Jusqu'à", &["Jusqu’à", "Jusqua", "jusqu'à ce que"]),
    ("Écrire", &["Afficher", "ecrire", "affiche", "E\u{301}crire"]),
    ("Lire", &["Saisir"]),
    ("Retourner", &["Retourne", "Renvoyer", "renvoie"]),
    ("FinFonction", &["FinFct", "Fin", "fin fonction"]),
    ("Procédure", &["PROCEDURE"]),
    ("Variable", &["Var", "Variables :"]),
    ("//", &["#", "\\\\"]),
];

/// Respells the words that stand between spaces, outside texts and comments.
fn respell(program: &str, choices: &[Index]) -> String {
    let mut choices = choices.iter().cycle();
    let mut pick = |among: &[&'static str]| *choices.next().unwrap().get(among);
    let mut respelt = String::new();
    for line in program.lines() {
        let (mut in_text, mut in_comment) = (false, line.starts_with("//@"));
        for word in line.split(' ') {
            let others = SPELLINGS
                .iter()
                .find(|(spelling, _)| *spelling == word && !in_text && !in_comment)
                .map(|(_, others)| *others);
            respelt += others.map(&mut pick).unwrap_or(word);
            in_comment |= !in_text && word.starts_with("//");
            in_text ^= word.replace("\\\"", "").matches('"').count() % 2 == 1;
            respelt += if in_text || in_comment { " " } else { pick(&[" ", " ", "\u{a0}", "\t"]) };
        }
        respelt += pick(&["\n", "\r\n", "\r"]);
    }
    respelt
}

const PIECES: &[&str] = &[
    "",
    "\n",
    "(",
    ")",
    "[",
    "]",
    "\"",
    "'",
    "{",
    "}",
    "/*",
    "//@",
    ",",
    ":",
    ";",
    ".",
    "..",
    "←",
    "-",
    "^",
    "0",
    "99999999999999999999",
    "1.5",
    " Fin",
    "Si ",
    "Sinon",
    " Faire ",
    "Début\n",
    "var ",
    "tableau",
    "Fonction ",
    "Retourner ",
    "\u{200b}",
    "é",
    "Variable ",
];

/// Replaces a few stretches of a program, each by a piece or by another stretch.
fn mutants() -> impl Strategy<Value = String> {
    let edit = (any::<Index>(), 0..12_usize, prop::option::of(select(PIECES)), any::<Index>());
    (select(programs()), prop::collection::vec(edit, 1..4)).prop_map(|(program, edits)| {
        let mut characters: Vec<char> = program.chars().collect();
        for (at, length, piece, from) in edits {
            let stretch = |at: Index| {
                at.index(characters.len())
                    ..(at.index(characters.len()) + length).min(characters.len())
            };
            let piece: Vec<char> = piece
                .map_or_else(|| characters[stretch(from)].into(), |piece| piece.chars().collect());
            characters.splice(stretch(at), piece);
        }
        characters.into_iter().collect()
    })
}

/// Most mutants have an error that is found before running.
fn running_mutants() -> impl Strategy<Value = String> {
    mutants().prop_filter("it takes no step", |program| {
        algo::run(program, &algo::Options::default().budget(1_000)).steps > 0
    })
}

fn snapshot(program: &str) -> String {
    algo::snapshot(Folder::with(program).path("essai.algo"))
        .unwrap_or_else(|error| panic!("{error}\n{program}"))
}

/// Whether a program's claims hold, and its snapshot, which is taken without them if they do not.
fn claims_and_snapshot(program: &str) -> (bool, String) {
    const CLAIMS: [&str; 7] = ["réponse", "pas", "appels", "lignes", "affiche", "arrêt", "vérifie"];
    let unclaimed = |line: &str| match line.split_once("//@") {
        Some((code, rest)) if CLAIMS.iter().any(|claim| rest.trim_start().starts_with(claim)) => {
            format!("{code}\n")
        }
        _ => format!("{line}\n"),
    };
    match algo::snapshot(Folder::with(program).path("essai.algo")) {
        Ok(snapshot) => (true, snapshot),
        Err(_) => (false, snapshot(&String::from_iter(program.lines().map(unclaimed)))),
    }
}

fn formatted(program: &str) -> String {
    Folder::new().piped("format -", program).exits(0).stdout
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn a_spelling_changes_no_snapshot(
        (program, expected) in programs_with(snapshot),
        choices in prop::collection::vec(any::<Index>(), 97),
    ) {
        prop_assert_eq!(snapshot(&respell(&program, &choices)), expected);
    }

    #[test]
    fn formatting_undoes_a_spelling(
        (program, expected) in programs_with(formatted),
        choices in prop::collection::vec(any::<Index>(), 97),
    ) {
        // A comment keeps its own spaces, and its own line after an `Alors` that has one.
        let words = |text: String| Vec::from_iter(text.split_whitespace()).join(" ");
        prop_assert_eq!(words(formatted(&respell(&program, &choices))), words(expected));
    }

    #[test]
    fn formatting_changes_no_snapshot_and_is_done_at_once(program in running_mutants()) {
        let text = formatted(&program);
        // The same text can only give the same results.
        if text != program {
            prop_assert_eq!(&formatted(&text), &text);
            prop_assert_eq!(claims_and_snapshot(&text), claims_and_snapshot(&program));
        }
    }

    #[test]
    fn watching_a_run_changes_neither_its_output_nor_its_steps(
        program in running_mutants(),
        budget in 1..800_u64,
    ) {
        let folder = Folder::with(&program);
        let report = algo::run(&program, &algo::Options::default().budget(budget).seed(1));
        let command = format!("trace essai.algo --format json --budget {budget} --seed 1");
        let traced = folder.algo(&command).json_lines();
        let steps = traced.iter().filter(|entry| entry.get("step").is_some()).count();
        prop_assert_eq!(steps as u64, report.steps);
        let output: String = traced.iter().filter_map(|entry| entry["output"].as_str()).collect();
        prop_assert_eq!(output, report.output);
    }
}

proptest! {
    #![proptest_config(config(3_000))]

    #[test]
    fn no_mutation_panics_and_every_failure_is_explained(program in mutants()) {
        let report = algo::run(&program, &algo::Options::default().budget(5_000));
        let has_error = report.diagnostics.iter().any(|problem| problem.severity == "error");
        prop_assert_eq!(has_error, report.status != algo::Status::Ok);
    }
}
