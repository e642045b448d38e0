//! The REPL, `Lire` and messages, through a real pseudo-terminal.

use crate::pty::{BACKSPACE, CTRL_C, CTRL_D, DOWN, HOME, LEFT, RIGHT, Terminal, UP, pasted};
use crate::support::Folder;

#[test]
fn ctrl_c_ends_an_entry_and_nothing_else() {
    let folder = Folder::new();
    let mut repl = Terminal::open(&folder, &["--budget", "illimité"]);
    repl.at("algo> ", "x <- 41\r").at("algo> ", "Si VRAI Alors\r").at("... ", CTRL_C);
    repl.at("algo> ", "TantQue VRAI Faire\r")
        .at("... ", "FinTantQue\r")
        .shows("Ctrl-C pour arrêter")
        .press(CTRL_C)
        .shows("Interrompu après");
    repl.at("algo> ", "x + 1\r").shows("42").at("algo> ", CTRL_D);
    assert_eq!(repl.exit_code(), 0);
}

#[test]
fn a_block_comes_back_whole_in_the_next_use() {
    let folder = Folder::new();
    let mut repl = Terminal::open(&folder, &[]);
    repl.at("algo> ", "Pour i de 1 à 2\r").at("... ", "Écrire i ?\r").shows("Erreur [");
    repl.press(BACKSPACE).ends_with("Écrire i").types("* 111\r").ends_with("111\n  ...");
    assert_eq!(repl.types("FinPour\r").shows("222").at("algo> ", CTRL_D).exit_code(), 0);
    assert_eq!(folder.read("historique"), "#V2\nPour i de 1 à 2\\n    Écrire i * 111\\nFinPour\n");
    Terminal::open(&folder, &[]).at("algo> ", UP).shows("FinPour").press("\r").shows("222");
}

/// The file as the first release wrote it.
#[test]
fn a_one_line_test_runs_at_once() {
    let folder = Folder::new();
    let mut repl = Terminal::open(&folder, &[]);
    repl.at("algo> ", "").types("Si 1 < 2 Alors Écrire 6 * 7\r").ends_with("42\n2 pas\nalgo>");
}

#[test]
fn an_earlier_history_opens() {
    let folder = Folder::new();
    folder.write("historique", "#V2\nSi VRAI Alors\\nÉcrire 6 * 7\\nFinSi\n");
    Terminal::open(&folder, &[]).at("algo> ", UP).shows("FinSi").press("\r").shows("42");
}

#[test]
fn a_pasted_program_runs_and_names_complete() {
    let folder = Folder::new();
    let mut repl = Terminal::open(&folder, &[]);
    repl.at(
        "algo> ",
        "\x1b[200~Lire quantite\nÉcrire Triple(quantite)\nFonction Triple(n)\n\tRetourner 3 * \
         n\nFinFonction\x1b[201~\r",
    );
    repl.at("quantite ? ", "111\r").shows("333").at("algo> ", "tri\t").ends_with("> Triple");
    repl.types("(quan\t").ends_with("(quantite").types(") + 1\r").shows("334");
    repl.at("algo> ", "//@ synonyme : montrer = Écrire\r");
    repl.at("algo> ", "mon\t").ends_with("> montrer").types(" 6 * 7\r").shows("42");
}

#[test]
fn lire_offers_the_default_and_asks_again() {
    let folder = Folder::with(
        "//@ entrée : 8\nVariable n : entier\nÉcrire \"Combien ? \" sans retour\nLire n\nÉcrire n \
         * 111\n",
    );
    let mut run = Terminal::open(&folder, &["essai.algo"]);
    run.at("Combien ? 8", "x\r").shows("doit être un entier").at("n ? ", "3\r").shows("333");
    assert_eq!(run.exit_code(), 0);
}

#[test]
fn ctrl_c_stops_a_run_with_its_place_and_count() {
    let folder = Folder::with("TantQue VRAI Faire\nFinTantQue\n");
    let mut run = Terminal::open(&folder, &["essai.algo", "--budget", "illimité"]);
    run.shows("pas…").press(CTRL_C).shows("Interrompu après").shows("essai.algo:1:1");
    assert_eq!(run.exit_code(), 130);
}

#[test]
fn a_byte_that_is_not_utf_8_costs_the_history_nothing() {
    let folder = Folder::new();
    let mixed = b"#V2\n1 + 1\n\"\xe9t\xe9\"\n\"\xc3\xa0\"\n";
    folder.write("historique", mixed);
    let mut repl = Terminal::open(&folder, &[]);
    repl.at("algo> ", "6 * 7\r").shows("UTF-8").shows("42");
    assert_eq!(repl.at("algo> ", CTRL_D).exit_code(), 0);
    assert_eq!(std::fs::read(folder.path("historique")).unwrap(), mixed);

    folder.write("historique", "\u{feff}#V2\n\"été\"\n");
    Terminal::open(&folder, &[]).at("algo> ", "6 * 7\r").shows("42").at("algo> ", "");
    assert_eq!(folder.read("historique"), "#V2\n\"été\"\n6 * 7\n");
}

#[test]
fn lines_indent_and_outdent_as_they_are_typed() {
    let folder = Folder::new();
    let mut repl = Terminal::open(&folder, &[]);
    repl.at("algo> ", "").types("Pour i de 1 à 2 Faire\r").ends_with("Faire\n  ...");
    repl.types("Si i = 1 Alors\r").ends_with("Alors\n  ...");
    repl.types("fin <- 7\r").ends_with("7\n  ...").types("Sinon").ends_with("\n  ...     Sinon");
    repl.types("\r").ends_with("Sinon\n  ...").types("Écrire fin\r").ends_with("fin\n  ...");
    repl.types("FinSi\r").ends_with("FinSi\n  ...").types("FinPour\r").ends_with(
        "algo> Pour i de 1 à 2 Faire
  ...     Si i = 1 Alors
  ...         fin <- 7
  ...     Sinon
  ...         Écrire fin
  ...     FinSi
  ... FinPour
7
7 pas
algo>",
    );
}

#[test]
fn a_recalled_block_is_mended_in_place() {
    let folder = Folder::new();
    folder.write("historique", "#V2\nPour i de 1 à 2\\n    a <- i\\n    Écrire a\n");
    let mut repl = Terminal::open(&folder, &[]);
    repl.at("algo> ", UP).ends_with("Écrire a").press(UP).types("\r");
    repl.ends_with("a <- i\n  ...\n  ...     Écrire a").types("a <- 5 * a");
    repl.press(&DOWN.repeat(3))
        .types("\r")
        .ends_with("Écrire a\n  ...")
        .types("FinPour\r")
        .ends_with(
            "algo> Pour i de 1 à 2
  ...     a <- i
  ...     a <- 5 * a
  ...     Écrire a
  ... FinPour
5
10
9 pas
algo>",
        );
}

#[test]
fn a_search_ends_on_the_last_line_of_the_block_that_it_finds() {
    let folder = Folder::new();
    folder.write("historique", "#V2\nPour i de 1 à 2\\n    Écrire 111 * i\\nFinPour\n1 + 1\n");
    let mut repl = Terminal::open(&folder, &[]);
    repl.at("algo> ", "\x12")
        .types("i de\r")
        .ends_with("algo> Pour i de 1 à 2\n  ...     Écrire 111 * i\n  ... FinPour");
    repl.types("\r").shows("222");
}

#[test]
fn the_cursor_passes_over_the_margin() {
    let folder = Folder::new();
    let mut repl = Terminal::open(&folder, &[]);
    repl.at("algo> ", &pasted("[1,\n2,\n3]")).ends_with("3]");
    repl.press(&format!("{HOME}{LEFT}4,{RIGHT}5,{HOME}{BACKSPACE}"));
    repl.ends_with("algo> [1,\n  ... 2,4,5,3]").types("\r").shows("[1, 2, 4, 5, 3]");
}

#[test]
fn ctrl_d_in_a_block_only_gives_up_the_block() {
    let folder = Folder::new();
    let mut repl = Terminal::open(&folder, &[]);
    repl.at("algo> ", "x <- 41\r").at("algo> ", "Si VRAI Alors\r").at("... ", CTRL_D);
    repl.shows("Bloc abandonné").at("algo> ", "x + 1\r").shows("42");
    repl.at("algo> ", &UP.repeat(2)).ends_with("algo> Si VRAI Alors");

    let mut plain = Terminal::sized(&folder, &[], (80, 24), "dumb");
    plain.shows("algo> ").press("Si VRAI Alors\n").shows("... ").press(CTRL_D).shows("FinSi");
    assert_eq!(plain.press("6 * 7\n").shows("42").press(CTRL_D).exit_code(), 0);
}

#[test]
fn a_paste_that_is_not_marked_is_one_program() {
    for end in ["\r", "\n", "\r\n"] {
        let folder = Folder::new();
        let mut repl = Terminal::open(&folder, &[]);
        let program = "tot\t<- 1\nLire n\nÉcrire Double(n), tot, total\nFonction Double(k)\n\
                       \tRetourner 2 * k\nFinFonction\n:variables\n";
        repl.at("algo> ", "total <- 99\r").at("algo> ", &program.replace('\n', end));
        repl.at("n ? ", "21\r").shows("42 1 99").shows("total = 99").ends_with("algo>");
        assert_eq!(repl.screen().matches("<- 1").count(), 1, "{}", repl.screen());
    }
}

/// The replies tell the entries apart: each has its count of steps, and an error names its entry.
#[test]
fn typing_pasting_and_piping_give_the_same_entries() {
    let batches = [
        "Constantes\nA = 1\nB = 2\n",
        "t <- [10,\n20]",
        "Pour i de 1 à 2\n\nÉcrire t[i] + B\nFinPour",
        "Constantes\nC = 3\n:budget",
        "Si VRAI Alors\nÉcrire C\n:budget 400",
        "Écrire A\nFinSi",
        ":rien",
        "Écrire 1 / 0",
    ];
    let folder = Folder::new();
    let at_terminal = |give: fn(&mut Terminal, &str)| {
        let mut repl = Terminal::sized(&folder, &[], (120, 100), "xterm");
        batches.iter().for_each(|batch| give(repl.at("algo> ", ""), batch));
        assert_eq!(repl.at("algo> ", CTRL_D).exit_code(), 0);
        let is_reply = |row: &&str| !row.starts_with("algo") && !row.starts_with("  ...");
        Vec::from_iter(repl.screen().lines().filter(is_reply)).join("\n")
    };
    let typed = at_terminal(|repl, batch| {
        batch.split('\n').for_each(|line| _ = repl.types(&format!("{line}\r")))
    });
    let pasted = at_terminal(|repl, batch| _ = repl.press(&pasted(batch)).types("\r"));
    folder.write("lignes", batches.join("\n"));
    let piped = folder.shell("algo < lignes 2>&1").exits(0).says("saisie 6:1");
    let piped = piped.says("12\n22\n5 pas\nBudget : 500").says("400 pas par saisie.\n3\n1\n3 pas");
    assert_eq!([typed.trim_end(), pasted.trim_end()], [piped.stdout.trim_end(); 2]);
}

#[test]
fn a_paste_without_its_last_line_end_waits() {
    let folder = Folder::new();
    let mut repl = Terminal::open(&folder, &[]);
    repl.at("algo> ", "a <- 2\rÉcrire a").ends_with("algo> a <- 2\n  ... Écrire a");
    assert_eq!(repl.press(&format!(" * 21\r{CTRL_D}")).shows("42").exit_code(), 0);
}

#[test]
fn each_pasted_line_answers_one_lire() {
    let folder = Folder::with("Lire a\nLire b\nLire c\nÉcrire a * b, [c]\n");
    let texts = ["\r", "\n", "\r\n"].map(|end| "3\n4\nx\ty\n".replace('\n', end));
    for keys in texts.iter().flat_map(|text| [pasted(text), text.clone()]) {
        let mut run = Terminal::open(&folder, &["essai.algo"]);
        assert_eq!(run.at("a ? ", &keys).shows("12 [\"x\ty\"]").exit_code(), 0);
    }
}

#[test]
fn a_completed_file_name_loads() {
    let folder = Folder::new();
    folder.write("tp1 (2).algo", "Écrire 111 * 2");
    folder.write("mes tp/l'été.algo", "Écrire 111 * 3");
    let mut repl = Terminal::open(&folder, &[]);
    repl.at("algo> ", ":charger tp\t").ends_with("tp1 (2).algo").types("\r").shows("222");
    repl.at("algo> ", ":charger ~/mes t\t").ends_with("mes tp/").types("l'e\t");
    repl.ends_with("l'été.algo").types("\r").shows("333");
}

#[test]
fn messages_wrap_between_words() {
    let folder = Folder::with(
        "compteur_de_tours ← 1\nTantQue compteur_de_tours > 0 ET compteur_de_tours ≠ 1000000 * \
         1000000 + 1000000 Faire\n    compteur_de_tours ← 1\nFinTantQue\n",
    );
    folder.write("faux.algo", format!("x ← {}inconnue + 1\n", "1 + ".repeat(30)));
    folder.write("m.algo", "//@ vérifie : Double(2) = 4\n");
    let commands = "test faux.algo --against m.algo, \
                    essai.algo, check faux.algo, absent.algo, --help, trace --help, test, \
                    explain budget, explain, examples, run --inconnue, repl faux.algo";
    for (command, columns) in commands.split(", ").flat_map(|it| [(it, 80), (it, 40)]) {
        let arguments = Vec::from_iter(command.split(' '));
        let mut terminal = Terminal::sized(&folder, &arguments, (columns, 400), "xterm");
        if arguments[0] == "repl" {
            terminal.at("algo> ", ":aide\r:aide fonctions\r:aide Pour\r:inconnue\r:quitter\r");
        }
        terminal.exit_code();
        let screen = terminal.screen();
        assert!(screen.len() > 50 && !screen.contains('↩'), "{command}:\n{screen}");
    }
}
