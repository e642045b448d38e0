//! Seeded property tests on the course's programs.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

use crate::support::{Folder, files_under};

fn config(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2026), failure_persistence: None, ..Config::default() }
}

/// The programs that need no data file.
fn programs() -> impl Strategy<Value = String> {
    let paths = [
        files_under("programs/monnaie", "algo"),
        files_under("programs/hanoi", "algo"),
        files_under("tests/format-1", "algo"),
    ]
    .concat();
    select(paths.iter().map(|path| std::fs::read_to_string(path).unwrap()).collect::<Vec<_>>())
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
    (programs(), prop::collection::vec(edit, 1..4)).prop_map(|(program, edits)| {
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

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn a_spelling_changes_no_snapshot(
        program in programs(),
        choices in prop::collection::vec(any::<Index>(), 97),
    ) {
        prop_assert_eq!(snapshot(&respell(&program, &choices)), snapshot(&program));
    }

    #[test]
    fn formatting_undoes_a_spelling(
        program in programs(),
        choices in prop::collection::vec(any::<Index>(), 97),
    ) {
        let format = |text: &str| Folder::new().piped("format -", text).exits(0).stdout;
        // A comment keeps its own spaces, and its own line after an `Alors` that has one.
        let words = |text: String| Vec::from_iter(text.split_whitespace()).join(" ");
        prop_assert_eq!(words(format(&respell(&program, &choices))), words(format(&program)));
    }

    #[test]
    fn formatting_changes_no_snapshot_and_is_done_at_once(program in running_mutants()) {
        let formatted = Folder::new().piped("format -", &program).exits(0).stdout;
        Folder::new().piped("format -", &formatted).prints(&formatted);
        // A mutant whose claims are false has none, either way.
        let snapshot = |text: &str| algo::snapshot(Folder::with(text).path("essai.algo")).ok();
        prop_assert_eq!(snapshot(&formatted), snapshot(&program));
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
