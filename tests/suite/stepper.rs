//! `algo step` in a pseudo-terminal. `trace` drives it through a pipe.

use crate::pty::{CTRL_C, LEFT, RIGHT, Terminal, pasted};
use crate::support::Folder;

#[test]
fn one_key_moves_and_the_screen_is_drawn_in_place() {
    let folder = Folder::with_figures(&["monnaie/glouton"]);
    let mut stepper = Terminal::sized(&folder, &["step", "glouton.algo"], (80, 24), "xterm");
    let first = stepper.settled();
    let screens = [RIGHT, "\r", " ", "a", RIGHT, RIGHT, RIGHT, RIGHT, LEFT, "d"]
        .map(|key| stepper.press(key).settled());
    insta::assert_snapshot!(screens[7]);
    assert_eq!([&screens[8], &screens[9]], [&screens[6], &first]);
    assert_eq!(stepper.press("q").exit_code(), 0);
}

#[test]
fn a_small_screen_keeps_the_line_the_output_and_the_innermost_call() {
    let folder = Folder::with(
        "Procédure Descendre(n, tableau_des_valeurs)\n    Écrire \"étage\", n\n    Si n > 0 \
         Alors\n        Descendre(n - 1, tableau_des_valeurs)\n    FinSi\nFinProcédure\n\
         Descendre(12, Tableau(40, 7))\n",
    );
    let mut stepper = Terminal::sized(&folder, &["step", "essai.algo"], (40, 18), "xterm");
    insta::assert_snapshot!(stepper.at("", "p").at("au pas : ", "36\r").settled());
}

#[test]
fn a_line_that_holds_a_lone_call_is_reached_before_the_call_runs() {
    let folder = Folder::with("Procédure P(n)\nÉcrire n\nFinProcédure\nx ← 1\nP(x)\nP(2)\n");
    let ran = folder.piped("step essai.algo", "l 5\nl 5\nl 6\n").says("ne se fait à la ligne 5");
    let headings = Vec::from_iter(ran.stdout.lines().filter_map(|line| line.strip_prefix("── ")));
    let calls = ["pas 2, ligne 1 : appel P(1)", "pas 4, ligne 1 : appel P(2)"];
    assert_eq!(headings[1..], calls);
}

#[test]
fn going_back_never_asks_again_and_ctrl_c_keeps_the_position() {
    let folder = Folder::with("Lire n\nm ← n + 1\nTantQue VRAI Faire\nFinTantQue\n");
    let mut stepper = Terminal::open(&folder, &["step", "essai.algo", "--budget", "illimité"]);
    stepper.at("", "\r").at("n ? ", "41\r").shows("* n = 41").at("", "\r").shows("* m = 42");
    stepper.at("", "d").shows("avant le premier pas");
    stepper.at("", "p").at("au pas : ", "2\r").shows("* m = 42");
    stepper.at("", "l").at("ligne : ", "x\r").shows("Il faut un numéro");
    stepper.at("", "f").shows("pas…").press(CTRL_C).shows("* m = 42").shows("Interrompu");
    stepper.at("", "r").shows("pas 1, ligne 1");
    assert_eq!(stepper.at("", "q").exit_code(), 0);
}

#[test]
fn the_error_that_ends_the_run_stays_on_the_screen() {
    let folder = Folder::with("Écrire \"avant\"\nt ← [1]\ni ← 2\nÉcrire t[i]\n");
    let mut stepper = Terminal::open(&folder, &["step", "essai.algo"]);
    let screen = stepper.at("", "f").settled();
    assert!(screen.contains("│ avant") && screen.contains("Erreur [indice"), "{screen}");
}

#[test]
fn pasted_values_wait_for_their_lire_and_are_no_commands() {
    let folder = Folder::with("Lire a\nLire b\nÉcrire b, a\n");
    for keys in [pasted("Zoé\rQuentin\r"), "Zoé\rQuentin\r".into()] {
        let mut stepper = Terminal::open(&folder, &["step", "essai.algo"]);
        stepper.at("", RIGHT).at("a ? ", &keys).shows("* a = ").at("", "f").shows("│ Quentin Zoé");
    }
}

#[test]
fn a_long_move_shows_what_was_printed_before_each_question() {
    let folder = Folder::with("Répéter\nLire n\nÉcrire \"double\", 2 * n\nJusqu'à n = 0\n");
    let mut stepper = Terminal::open(&folder, &["step", "essai.algo"]);
    stepper.at("", "f").at("n ? ", "21\r").ends_with("n ? 21\ndouble 42\nn ?");
}
