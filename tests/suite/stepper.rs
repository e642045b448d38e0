//! `algo step` in a pseudo-terminal. `trace` drives it through a pipe.

use crate::pty::{CTRL_C, LEFT, RIGHT, Terminal};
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
