//! `algo export --to python`. Those that run Python are ignored without it; CI has it, and ruff.

use crate::support::{Folder, Ran, files_under, project};
use crate::{cases, generator};

fn python(program: &str) -> String {
    Folder::with(program).algo("export essai.algo --to python").exits(0).stdout
}

fn run_python(folder: &Folder, typed: &str) -> Ran {
    folder.write("saisie.txt", typed);
    folder.write("turtle.py", include_str!("samples/turtle.py"));
    // A wrong export may grow or loop for ever: the timeout must reach Python, not its shell.
    folder.shell("ulimit -v 4000000 2>/dev/null; exec python3 -S -X utf8 essai.py < saisie.txt")
}

/// Some rules are about the program's own choices, such as an `if` that could be a `min`.
fn lint(exports: &Folder, own_choices: &str) {
    exports
        .shell(&format!("ruff check --no-cache --isolated --output-format concise {own_choices} ."))
        .exits(0);
}

#[test]
fn it_reads_as_a_teacher_would_write_it() {
    let figures = [
        "monnaie/glouton",
        "monnaie/carnet_perdu",
        "monnaie/table",
        "structures/arbre",
        "tris/selection",
    ];
    let read =
        |figure| std::fs::read_to_string(project(&format!("programs/{figure}.algo"))).unwrap();
    insta::assert_snapshot!(figures.map(|figure| python(&read(figure))).join("════════\n"));
}

#[test]
fn it_copies_only_where_sharing_could_be_seen() {
    const CHANGE: &str = "Fonction F(t)\nt[1] ← 0\nRetourner t\nFinFonction\nt ← [1, 2]\n";
    let programs = [
        ("t ← F(t)\nÉcrire t", 0),
        ("u ← F(t)\nÉcrire u", 0),
        ("u ← F(t)\nÉcrire u, t", 1),
        ("u ← t\nÉcrire u, t", 0),
        (
            "m ← [[1], [2]]\nm[1], m[2] ← m[2], m[1]\n\
             Pour chaque l dans m\nÉcrire l\nFinPour\nm[1][1] ← 3",
            0,
        ),
        ("t[1] ← 5\nu ← t\nÉcrire u, t", 0),
        ("u ← t\nt[1] ← 5\nÉcrire u, t", 1),
        ("m ← []\nPour i de 1 à 2\nt ← [0]\nt[1] ← i\nAjouter(m, t)\nFinPour\nÉcrire m", 0),
        ("m ← []\nPour i de 1 à 2\nt[1] ← i\nAjouter(m, t)\nFinPour\nÉcrire m", 1),
    ];
    for (program, copies) in programs {
        let python = python(&format!("{CHANGE}{program}"));
        let counts = [".copy()", "# Sans copie"].map(|sign| python.matches(sign).count());
        assert_eq!(counts, [copies; 2], "{python}");
    }
}

#[test]
fn a_var_parameter_is_returned_only_if_it_is_replaced() {
    let python = python(
        "Procédure P(var t ; var n)\nAjouter(t, n)\nn ← n + 1\nFinProcédure\n\
         u ← []\nk ← 1\nP(u, k)\nÉcrire u, k",
    );
    assert!(python.contains("    return n\n") && python.contains("\nk = P(u, k)\n"), "{python}");
}

#[test]
fn what_is_plainly_a_number_needs_no_guessing_function() {
    let python = python(
        "Lire somme\nreste ← somme\nTantQue reste ≥ 2\nreste ← reste - 2\nFinTantQue\n\
         Écrire reste\nÉcrire 2 ^ Longueur([1, 2])",
    );
    assert!(!python.contains("def deviner") && python.contains("print(2 ** len("), "{python}");
}

#[test]
fn an_export_replaces_no_other_kind_of_file() {
    let folder = Folder::with("Écrire 1");
    folder.write("mots.txt", "mot");
    for taken in ["essai.algo", "mots.txt"] {
        folder
            .algo(&format!("export essai.algo --to python -o {taken}"))
            .exits(2)
            .says("écraserait");
    }
    for _ in 0..2 {
        folder.algo("export essai.algo --to python -o essai.py").exits(0).prints("");
    }
    assert_eq!([folder.read("essai.py"), folder.read("mots.txt")], ["print(1)\n", "mot"]);
    folder.write("essai.algo", "Écrire x");
    folder.algo("export essai.algo --to python -o essai.py").exits(1).says("nom-inconnu");
    assert_eq!(folder.read("essai.py"), "print(1)\n");
}

#[test]
#[ignore = "needs python3 and ruff; CI installs them"]
fn the_turtle_draws_the_same() {
    let folder = Folder::with(
        "Avancer(9)\nEffacerDessin()\nTournerGauche(90)\nCouleur(\"Rouge\")\nReculer(5)\n\
         LeverCrayon()\nTracerSegment(1, 2, 3, 4, \"bleu\")\nAvancer(1)\nBaisserCrayon()\n\
         TracerPoint(7, 8)\nTournerDroite(90)\nturtle ← 2\nAvancer(turtle)",
    );
    folder.algo("export essai.algo --to python -o essai.py").exits(0);
    run_python(&folder, "").exits(0);
    let strokes = folder.read("traits.txt");
    // The axes come last.
    let strokes = Vec::from_iter(strokes.lines().filter(|line| !line.ends_with("gray")));
    assert_eq!(strokes, ["9 0 9 -5 red", "1 2 3 4 blue", "7 8 7 8 red", "9 -4 11 -4 red"]);
}

#[test]
#[ignore = "needs python3 and ruff; CI installs them"]
fn the_course_prints_the_same() {
    let (folder, exports) = (Folder::new(), Folder::new());
    let mut unfinished = Vec::new();
    for place in ["mots.txt", "wordle/mots.txt"] {
        folder.write(place, std::fs::read(project("programs/wordle/mots.txt")).unwrap());
    }
    let figures = Vec::from_iter(files_under("programs", "algo").iter().map(|path| {
        let name = path.strip_prefix(project("programs")).unwrap().to_str().unwrap();
        // Python draws other lots, so each draw gives its lower bound.
        let text = std::fs::read_to_string(path).unwrap().replace("Hasard(", "Min(");
        folder.write(name, &text);
        (name.to_owned(), text)
    }));
    for (rank, (path, text)) in figures.iter().enumerate() {
        folder
            .exactly(&["export", path, "--to", "python", "-o", "essai.py", "--force"], "")
            .exits(0);
        let kind = if text.contains("Ouvrir(") { "avec_fichier" } else { "figure" };
        exports.write(&format!("{kind}_{rank}.py"), folder.read("essai.py"));
        let inputs = text.lines().filter_map(|line| {
            line.strip_prefix("//@ cas : ").or(line.strip_prefix("//@ entrée : "))
        });
        let inputs = Vec::from_iter(inputs.map(|lines| lines.replace(" ; ", "\n") + "\n"));
        let mut compared = 0;
        for typed in if inputs.is_empty() { vec![String::new()] } else { inputs } {
            let ran = folder.exactly(&[path, "--budget", "20000000"], &typed);
            if ran.code == 0 {
                let python = run_python(&folder, &typed);
                assert_eq!(python.stdout, ran.stdout, "{path} on {typed:?}: {}", python.stderr);
                compared += 1;
            }
        }
        if compared == 0 {
            unfinished.push(path);
        }
    }
    assert!(unfinished.is_empty(), "these figures were never compared: {unfinished:?}");
    // `Ouvrir` and `Fermer` are two statements, which need not be in one block as `with` would ask.
    lint(&exports, "--ignore PLR1730,PLC0206 --per-file-ignores 'avec_fichier_*:SIM115'");
}

#[test]
#[ignore = "needs python3 and ruff; CI installs them"]
fn every_case_prints_the_same_or_is_refused_by_name() {
    let (exports, mut faults, mut others) = (Folder::new(), Vec::new(), String::new());
    for (rank, case) in cases::all().iter().enumerate() {
        let folder = case.folder();
        let report = case.run(&folder).json();
        let rules = if case.args.iter().any(|it| it == "--from-zero") { "--from-zero" } else { "" };
        let exported = folder.algo(&format!("export essai.algo --to python -o essai.py {rules}"));
        if report["status"] != "ok" {
            assert!(exported.code < 2, "{}: {exported:?}", case.name);
        } else if exported.code != 0 {
            let said = exported.says("[traduction-impossible]").stderr;
            others += &format!(
                "{}: {}\n",
                case.name,
                said.lines().find(|it| it.starts_with("Erreur")).unwrap()
            );
        } else {
            exports.write(&format!("case_{rank}.py"), folder.read("essai.py"));
            let ran = run_python(&folder, &case.typed());
            if ran.code != 0 {
                others += &format!("{}: {}\n", case.name, ran.stderr.lines().last().unwrap());
            } else if ran.stdout != report["output"] && !case.is_random() {
                faults.push(format!(
                    "{}: {:?} for {}\n{}",
                    case.name,
                    ran.stdout,
                    report["output"],
                    folder.read("essai.py")
                ));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    // The refusals, and the inputs on which Python stops.
    insta::assert_snapshot!(others);
    lint(&exports, "--select E9,F --ignore F841");
}

#[test]
#[ignore = "needs python3 and ruff; CI installs them"]
fn generated_programs_print_the_same() {
    // In the place of chance, a call that shows when and how often it is made.
    const SHOWN: &str = "Fonction Deux()\nÉcrire \"tirage\"\nRetourner 2\nFinFonction\n";
    // `Concat` is refused where its arguments may be texts or arrays.
    const JOINED: &str = "Fonction Joindre(a, b)\nRetourner a + b\nFinFonction\n";
    let (exports, mut finished) = (Folder::new(), 0);
    let seeds = std::env::var("SEEDS").map_or(500, |seeds| seeds.parse().unwrap());
    for seed in 0..seeds {
        let program = generator::program(seed).replace("Hasard(1, 3)", "Deux()") + SHOWN;
        let program = program.replace("Concat(", "Joindre(") + JOINED;
        // A routine that takes every type leaves none known, and only support functions to try.
        let program = if seed % 4 == 0 { program } else { program.replace("← Paire(", "← (") };
        let folder = Folder::with(&program);
        let ran = folder.algo("essai.algo --budget 5000");
        if ran.code == 0 {
            finished += 1;
            folder.algo("export essai.algo --to python -o essai.py").exits(0);
            exports.write(&format!("seed_{seed}.py"), folder.read("essai.py"));
            let python = run_python(&folder, "");
            assert_eq!(python.stdout, ran.stdout, "seed {seed}: {}\n{program}", python.stderr);
        }
    }
    assert!(finished > seeds / 2, "{finished} finish");
    lint(&exports, "--select E9,F --ignore F841");
}
