//! Huge sources, runaway values and failing surroundings, within 4 GiB of address space.

use std::fs;
use std::io::Read;
use std::process::{Command, Stdio};

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use crate::support::{BINARY, Folder, Ran};

fn capped(program: impl AsRef<[u8]>) -> Ran {
    let ran = Folder::with(program).shell("ulimit -v 4194304; algo essai.algo --budget illimité");
    assert!(ran.stderr.len() < 10_000, "the message is not short: {} bytes", ran.stderr.len());
    ran
}

#[test]
fn sources_past_a_limit_get_a_short_message_that_names_it() {
    const MILLION: usize = 1_000_000;
    let sources = [
        (format!("x ← {}1{}", "(".repeat(MILLION), ")".repeat(MILLION)), "200"),
        (format!("x ← {}", "[".repeat(MILLION)), "200"),
        (format!("x ← 1{}", "+1".repeat(MILLION)), "10000"),
        (format!("x ← {}1", "-".repeat(MILLION)), "10000"),
        (format!("x ← {}VRAI", "NON ".repeat(MILLION)), "10000"),
        (format!("x ← t{}", "[1]".repeat(MILLION)), "10000"),
        (format!("x ← t{}", "()".repeat(MILLION)), "10000"),
        (format!("x ← 1{}", "+\n1".repeat(MILLION)), "10000"),
        ("Si VRAI Alors\n".repeat(100_000), "Il manque le « FinSi »"),
        ("Si VRAI Alors\n".repeat(100_000) + &"FinSi\n".repeat(100_000), "200"),
        ((0..1_000).map(|depth| " ".repeat(depth) + "Si VRAI\n").collect(), "200"),
        (format!("Variable t : {}entier", "tableau de ".repeat(300)), "« de » ne peut pas suivre"),
        (format!("x ← {}", "9".repeat(MILLION + 1)), "million de chiffres"),
        (format!("Écrire \"{}", "é".repeat(MILLION)), "guillemet"),
        (format!("Écrire {}", "é".repeat(MILLION)), "ne reçoit jamais"),
        (format!("{} ?", " ".repeat(MILLION)), "caractère"),
        (format!("fin[{}1] ← 2", "1,".repeat(3 * MILLION)), "200"),
        (format!("dans ← [1]\nx ← dans({}1)", "1,".repeat(300)), "200"),
        (format!("x ← \"{}", "\\\"".repeat(MILLION)), "10000 termes"),
        (
            format!("Variable {}b : tableau[1{}]", "a, ".repeat(100_000), "+1".repeat(4_000)),
            "10000",
        ),
        ("{".repeat(MILLION), "10000"),
        (format!("x{} ← 1", "'".repeat(MILLION)), "« ' » ne peut pas suivre"),
        (" ".repeat(8 << 20) + "x", "8 Mio"),
    ];
    for (source, message) in sources {
        capped(source).exits(1).says(message);
    }
}

#[test]
fn a_hundred_thousand_mistakes_give_ten_errors() {
    for line in ["x ← ?\n", "Écrire inconnu§\n", "//@ rien\n", "F()\n", "a + 1\n"] {
        assert_eq!(
            capped(line.repeat(100_000)).exits(1).stderr.matches("Erreur [").count(),
            10,
            "{line}"
        );
    }
}

#[test]
fn sources_at_a_limit_run() {
    capped(format!("Écrire {}1{}", "(".repeat(200), ")".repeat(200))).prints("1\n");
    capped(format!("Écrire 1{}", "+1".repeat(4_999))).prints("5000\n");
    capped(format!("t ← [{}]\nÉcrire Longueur(t)", "-1, ".repeat(1_000_000))).prints("1000000\n");
    capped("Si VRAI Alors\n".repeat(200) + "Écrire 1\n" + &"FinSi\n".repeat(200)).prints("1\n");
    capped("Si FAUX Alors\n".to_owned() + &"Sinon Si FAUX Alors\n".repeat(5_000) + "FinSi")
        .says("5001 pas");
    capped("Pour i de 1 à 2;FinPour;".repeat(50_000)).says("150000 pas");
    capped(format!("résultat : tableau ← [\n{}]", "1,\n".repeat(100_000))).says("1 pas");
    capped("x ← 1; ".repeat(100_000)).says("100000 pas");
}

#[test]
fn the_calls_in_progress_are_limited_whatever_their_frames() {
    let recursion = |depth: u32, terms: usize| {
        format!(
            "Fonction F(n)\nSi n = 1 Alors\nRetourner 0\nFinSi\nRetourner F(n - \
             1){}\nFinFonction\nÉcrire F({depth})",
            " + 0".repeat(terms)
        )
    };
    capped(recursion(20_000, 1)).prints("0\n");
    capped(recursion(20_001, 1)).exits(1).says("20000 appels");
    capped(recursion(20_000, 4_000)).exits(1).says("Trop d'appels");
}

#[test]
fn values_past_a_limit_are_refused() {
    let doubled = "t ← [0]\nu ← [0]\nPour i de 1 à 60\nt ← [t, t]\nu ← [u, u]\nFinPour\n";
    capped(format!("{doubled}Écrire t = u")).exits(1).says("50 millions");
    capped(format!("{doubled}s ← \"\" & t")).exits(1).says("50 millions");
    capped("t ← []\nTantQue VRAI\nt ← t + [Tableau(10^7, 0)]\nFinTantQue").exits(1).says("1 Gio");
    capped("Écrire Aligner(1, 10^30)").exits(1).says("50 millions");
    capped("x ← 10^999999\nx ← x * 10").exits(1).says("million de chiffres").says("2 pas");
}

#[test]
fn control_characters_never_reach_the_terminal_through_a_message() {
    let folder = Folder::new();
    for program in [
        "x ← \x1b[2J",
        "Écrire \"\x1b[2J\u{9b}\" - 1",
        "//@ \x1b[2J",
        "Variable n : entier\nLire n",
    ] {
        folder.write("\x1b.algo", program);
        let ran = folder.piped("\x1b.algo", "\x1b[2J\n").exits(1);
        assert!(!ran.stderr.contains(['\x1b', '\u{9b}']), "{ran:?}");
    }
}

#[test]
fn a_closed_pipe_is_quiet_and_a_full_disk_is_an_error() {
    let folder = Folder::with("//@ budget : illimité\nTantQue VRAI\nÉcrire 1\nFinTantQue");
    for command in ["run", "trace"] {
        assert_eq!(
            folder.shell(&format!("(algo {command} essai.algo; echo $? >&2) | head -n 1")).stderr,
            "0\n"
        );
        if std::path::Path::new("/dev/full").exists() {
            folder
                .shell(&format!("algo {command} essai.algo > /dev/full"))
                .exits(2)
                .says("le disque est plein");
        }
    }
}

#[test]
fn a_failed_write_keeps_the_old_snapshot() {
    let folder = Folder::with("Écrire 1");
    let before = folder.shell("algo test --update > /dev/null; cat snapshots/*").stdout;
    folder.write("essai.algo", "Écrire 2");
    folder
        .shell("trap '' XFSZ; ulimit -f 0; algo test --update")
        .exits(2)
        .says("Impossible d'écrire");
    folder.shell("cat snapshots/*; ls -A snapshots").prints(&format!("{before}essai.snap\n"));
}

#[test]
fn a_program_reaches_nothing_outside_its_folder() {
    let folder = Folder::new();
    folder.write("secret.txt", "x");
    folder.write("cours/essai.algo", "Variable nom : chaîne\nLire nom\nÉcrire Lignes(nom)");
    folder.write("cours/données/mots.txt", b"\xe9t\xe9\r\n\r\nb");
    folder.shell("ln -s ../secret.txt cours/lien.txt; mkfifo cours/tube").exits(0);
    let read = |name: &str| folder.exactly(&["cours/essai.algo", "--input", name], "");
    read("données/mots.txt").prints("[\"été\", \"b\"]\n");
    for name in
        ["lien.txt", "../secret.txt", "../absent.txt", folder.path("secret.txt").to_str().unwrap()]
    {
        read(name).exits(1).says("hors du dossier");
    }
    read("tube").exits(1).says("pas un fichier ordinaire");
}

#[test]
fn a_pipe_is_refused_where_only_a_file_makes_sense() {
    let folder = Folder::with("//@ cas : 1\n//@ réponse : 2\nLire n\nÉcrire n + 1");
    folder.write("copie.algo", "Lire n\nÉcrire 2");
    folder.shell("mkfifo tube.algo tube.md").exits(0);
    for (command, exit) in [
        ("algo test --against essai.algo copie.algo tube.algo", 1),
        ("algo test --against tube.algo copie.algo", 2),
        ("algo test tube.algo", 2),
        ("algo test tube.md", 2),
        ("algo format tube.algo", 2),
        ("echo :charger tube.algo | algo", 0),
    ] {
        let ran = folder.shell(&format!("{command} 2>&1")).exits(exit);
        assert!(ran.stdout.contains("un tube ou un périphérique"), "{command}: {}", ran.stdout);
    }
}

#[test]
fn a_command_that_verifies_or_writes_outlives_its_reader() {
    let folder = Folder::new();
    (0..300).for_each(|number| folder.write(&format!("figures/{number}.algo"), "Écrire 1"));
    folder.write("faux.algo", "Écrire x");
    folder.write("échoue.algo", "Écrire 1\nÉcrire 1 / 0");
    folder.write("modèle.algo", "//@ affiche : 2\nÉcrire 2");
    folder.write("cours/hanoi/iteratif.algo", "le mien");
    // The command only starts once the reader has closed its end.
    let unread = |command: &str| {
        let late = format!(
            "until [ -e parti ]; do sleep 0.01; done; algo {command} 2>/dev/null; echo $? >&2"
        );
        folder.shell(&format!("({late}) | (exec <&-; touch parti); rm parti")).stderr
    };
    let failing = [
        "test figures",
        "test figures --json",
        "test figures --against modèle.algo",
        "check . --json",
    ];
    for command in failing.into_iter().chain(["faux.algo --json", "échoue.algo"]) {
        assert_eq!(unread(command), "1\n", "{command}");
    }
    assert_eq!([unread("test figures --update"), unread("examples cours")], ["0\n", "0\n"]);
    folder.algo("test figures cours/wordle").exits(0).says("308 conformes");
}

#[test]
fn a_read_only_file_is_never_replaced() {
    let folder = Folder::with("//@ pas : 1\nÉcrire 1");
    folder.shell("algo test --update && algo page essai.algo").exits(0);
    folder.write("essai.algo", "//@ pas : 1\nÉcrire 2");
    let contents =
        || ["essai.algo", "essai.html", "snapshots/essai.snap"].map(|name| folder.read(name));
    folder.shell("chmod a-w essai.html snapshots/essai.snap").exits(0);
    let before = contents();
    for command in ["test --update", "page essai.algo", "page essai.algo -o essai.html"] {
        folder.algo(command).exits(2).says("lecture seule");
    }
    assert_eq!(contents(), before);
    folder.write("essai.algo", "//@ pas : 9\nÉcrire 2");
    folder
        .shell("chmod a-w essai.algo; echo o | algo test --review")
        .exits(2)
        .says("lecture seule");
    assert!(folder.read("essai.algo").contains("pas : 9"));
}

#[test]
fn an_interrupted_update_leaves_only_whole_snapshots() {
    for signal in [Signal::SIGINT, Signal::SIGTERM, Signal::SIGHUP].repeat(3) {
        let folder = Folder::new();
        for number in 0..500 {
            folder.write(&format!("{number}.algo"), "Écrire 1");
            // Replacing a file waits for the disk, which is when a signal finds a temporary one.
            folder.write(&format!("snapshots/{number}.snap"), "");
        }
        let mut command = Command::new(BINARY);
        command
            .args(["test", "--update"])
            .current_dir(folder.path(""))
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut child = command.spawn().unwrap();
        child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
        kill(Pid::from_raw(child.id().try_into().unwrap()), signal).unwrap();
        child.wait_with_output().unwrap();
        for entry in fs::read_dir(folder.path("snapshots")).unwrap() {
            let path = entry.unwrap().path();
            let text = fs::read_to_string(&path).unwrap();
            assert!(path.extension().unwrap() == "snap", "{signal} leaves {path:?}");
            assert!(text.is_empty() || text.ends_with("fin de l'instantané\n"));
        }
    }
}

#[test]
fn examples_never_leave_half_a_file() {
    let folder = Folder::new();
    folder.shell("ulimit -f 1; algo examples cours").exits(2).says("Impossible d'écrire");
    folder.shell("find cours -name '*.tmp'").prints("");
    assert!(!folder.algo("examples cours").exits(0).stdout.contains("diffère"));
}
