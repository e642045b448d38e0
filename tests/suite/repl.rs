//! The REPL on a pipe. `terminal` drives it through a pseudo-terminal.

use crate::support::Folder;

#[test]
fn values_and_definitions_last_and_can_be_redefined() {
    let entries = "x ← 2\nFonction F(n)\n    Retourner G(n) + K\nFinFonction\nFonction \
                   G(n)\nRetourner n\nFinFonction\n";
    let entries = format!(
        "Constante K ← 1\n{entries}F(x)\nFonction G(n)\nRetourner -n\nFinFonction\nConstante K ← \
         10\nF(x)\n\"a\" & x\n"
    );
    let ran = Folder::new().piped("", &entries).exits(0).prints("3\n8\n\"a2\"\n").says("4 pas");
    assert!(!ran.stderr.contains("algo>"));
}

#[test]
fn an_error_or_the_budget_loses_nothing() {
    let entries = "Fonction F(t)\n    t[1] ← 5\n    Retourner t[9]\nFinFonction\nt ← [1]\nt ← \
                   F(t)\nTantQue VRAI Faire\nFinTantQue\nÉcrire (\nÉcrire t\n";
    Folder::new().piped("", entries).exits(0).says("Retourner t[9]").says("ne peut jamais finir");
    Folder::new().piped("", &entries.replace("Écrire (\n", "u ← ?\n")).prints("[1]\n");
}

#[test]
fn equals_assigns_and_says_so_once() {
    let ran = Folder::new()
        .piped("", "x = 5\ny = x\nx == 5\n(x = 4)\n")
        .prints("x ← 5\ny ← x\nVRAI\nFAUX\n");
    assert_eq!(ran.stderr.matches("Pour comparer").count(), 1);
}

#[test]
fn a_variable_named_like_a_keyword_shows_its_value() {
    Folder::new().piped("", "fin ← 3\nfin\nfin + 1\n").prints("3\n4\n");
}

#[test]
fn a_wrong_block_does_not_run_in_part_and_an_unfinished_one_is_reported() {
    Folder::new().piped("", "Si FAUX Alors\nx ← ?\nÉcrire 1\nFinSi\nÉcrire 2\n").prints("2\n");
    Folder::new().piped("", "Pour i de 1 à 3\nÉcrire i\n").exits(1).prints("").says("FinPour");
}

#[test]
fn a_section_of_constants_lasts_as_in_a_file() {
    Folder::new()
        .piped("", "Constantes\nA = 1\nB = 2\n\nB ← 3\nA + B\nConstantes\nC = 3")
        .exits(0)
        .prints("3\n")
        .says("constante-modifiee");
}

#[test]
fn a_section_of_global_variables_lasts_as_in_a_file() {
    let typed = "Variables globales\n    a : entier\n    b : entier\n\n\
                 Procédure P()\nb ← b + 1\nFinProcédure\nb ← 1\nP()\nb\n";
    Folder::new().piped("", typed).exits(0).prints("2\n");
}

#[test]
fn a_type_of_pointer_waits_for_the_type_of_its_cells() {
    let typed = "Type L = ^Cel\nEnregistrement Cel\nv : entier\ns : L\nFinEnregistrement\n\
                 Variable p : L\nAllouer(p)\np^.s ← p\np^.s^.v ← 3\np^.v\n";
    Folder::new().piped("", typed).exits(0).prints("3\n");
    Folder::new().piped("", "Type L = ^Cel\n\n1 + 1\n").prints("2\n").says("type-inconnu");
}

#[test]
fn lire_takes_the_next_line() {
    Folder::new().piped("", "Lire n\n20\nn + 1\n").prints("21\n");
}

#[test]
fn files_are_run_or_only_give_their_definitions() {
    let folder = Folder::with_figures(&["monnaie/recursif"]);
    folder
        .piped("", ":charger --définitions recursif.algo\nRendre(6)\nRendre(7)\n")
        .prints("2\n2\n")
        .says("272 pas");
    folder.piped("repl recursif.algo --input 6", "somme\n").prints("optimum : 2 pièces\n6\n");
    folder.piped("", ":charger absent.algo\n1\n").prints("1\n").says("n'existe pas");
}

#[test]
fn a_saved_session_runs_as_a_program() {
    let folder = Folder::with("le mien");
    let entries = "Constante K ← 1\nConstante K ← 2\nFonction F()\nRetourner \
                   0\nFinFonction\nFonction F()\nRetourner K\nFinFonction\nDébut\nx ← F()\nFin\ny \
                   ← 1 / 0\nx + 1\n:enregistrer essai.algo\n:enregistrer neuf.algo\n";
    folder.piped("", entries).says("existe déjà");
    assert_eq!(folder.read("essai.algo"), "le mien");
    folder.algo("neuf.algo").exits(0).prints("3\n");
}

#[test]
fn a_saved_session_prints_what_it_showed() {
    let folder = Folder::new();
    let entries = "3,5*2\nSi 1 < 2 Alors Écrire \"oui\"\nMax(1,5 ; 1)\n:enregistrer neuf.algo\n";
    assert!(folder.exactly(&[], entries).stdout.starts_with("7\noui\n1.5\n"));
    folder.algo("neuf.algo").exits(0).prints("7\noui\n1.5\n");
}

#[test]
fn a_one_line_test_ends_with_its_line_unless_a_branch_follows() {
    let entries = "Si FAUX Alors Écrire 1\nSinon Écrire 2\nSi VRAI Alors Écrire 3\n4\n";
    assert_eq!(Folder::new().exactly(&[], entries).stdout, "2\n3\n4\n");
}

#[test]
fn commands() {
    let entries = ":aide\n:aide racine\nt ← [1]\n:variables\n:trace\nt[1] ← 2\n:trace\n:budget \
                   illimité\n:effacer\n:variables\n:quitter\n1\n";
    insta::assert_snapshot!(Folder::new().piped("", entries).exits(0).stdout);
}

#[test]
fn a_long_entry_is_told_the_command_that_raises_the_budget() {
    Folder::new().piped("", "Pour i de 1 à 600 Faire\nFinPour\n").says(":budget 601");
}

#[test]
fn a_saved_session_leaves_out_the_descriptions_of_a_loaded_file() {
    let folder = Folder::with("Données : un entier n\nn ← 2\nÉcrire n");
    folder.piped("", ":charger essai.algo\n:enregistrer neuf.algo\n");
    folder.algo("neuf.algo").exits(0).prints("2\n");
}

#[test]
fn structures_are_shown_and_changed() {
    let entries = "p ← [1, 2]\nEmpiler(p, ∞)\nDépiler(p)\np[1..1]\n{\"a\" : Vide}\n2 dans p\n\
                   Fonction F()\nRetourner 1, \"a\"\nFinFonction\nF()\nAjouter(p, p[9])\np\n";
    let shown = Folder::new().exactly(&[], entries).stdout;
    assert_eq!(shown, "∞\n[1]\n{\"a\" : Vide}\nVRAI\n(1, \"a\")\n[1, 2]\n");
}

#[test]
fn a_swap_that_fails_loses_nothing() {
    let entries = "Variable n : entier ← 1\ns ← \"a\"\nÉchanger(s, n)\n[s, n]\n";
    assert_eq!(Folder::new().exactly(&[], entries).stdout, "[\"a\", 1]\n");
}

#[test]
fn several_results_are_saved_as_a_program_that_runs() {
    let folder = Folder::new();
    folder.exactly(&[], "Fonction F()\nRetourner 1, 2\nFinFonction\nF()\n:enregistrer f.algo\n");
    folder.algo("f.algo").exits(0);
}

#[test]
fn a_file_is_named_as_it_is_in_quotes_or_as_a_terminal_escapes_it() {
    let folder = Folder::new();
    folder.write("l'exo (2).algo", "Écrire 7");
    let names = [
        "l'exo (2).algo",
        "\"l'exo (2).algo\"",
        "'l'exo (2).algo'",
        "« l'exo (2).algo »",
        r"l\'exo\ \(2\).algo",
        r"'l'\''exo (2).algo' ",
    ];
    for name in names {
        folder.piped("", &format!(":charger {name}\n")).prints("7\n");
    }
}

#[test]
fn help_knows_keywords_commands_and_the_users_routines() {
    let help = |topic: &str| {
        Folder::new().piped("", &format!("Fonction F(n)\nRetourner n\nFin\n:aide {topic}\n"))
    };
    help("Pour").says("Pour i de a à b Faire").says("inclus");
    help("tant que").says("FinTantQue");
    help("entier").says("sans virgule");
    help("charger").says("exécute un fichier");
    help("f").says("Retourner n");
    let named_like_a_type = "Fonction Double(n)\nRetourner n\nFin\n:aide Double\n";
    assert!(
        !Folder::new().piped("", named_like_a_type).says("Retourner n").stdout.contains("réel")
    );
    help("Repeterr").says("Vouliez-vous écrire « Répéter » ?");
}

#[test]
fn a_declared_variable_is_listed_before_it_has_a_value() {
    let entries = "Variable n : entier\nx ← 1 / 0\n:variables\n";
    Folder::new().piped("", entries).prints("n = ? (déclarée, sans valeur)\n");
}

#[test]
fn an_entry_reaches_routines_through_others_and_through_constants() {
    let entries = "Fonction A(n)\nRetourner B(n)\nFin\nFonction B(n)\nRetourner 6 div n\nFin\n\
                   Constante K ← A(0)\nFonction B(n)\nRetourner 7\nFin\nK\ntotal ← 1\nTotal ← 2\n";
    Folder::new().piped("", entries).prints("7\n").says("noms-jumeaux");
}

#[test]
fn twins_are_found_across_entries_even_beside_a_constant() {
    Folder::new().piped("", "Constante MAX ← 1\nmax ← 1\nMax ← 2\n").says("noms-jumeaux");
}
