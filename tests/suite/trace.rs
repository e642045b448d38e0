//! The three views of `algo trace`, and `algo step` on a pipe.

use crate::support::Folder;

const DOUBLE: &str = "Fonction Double(n)\n    Retourner 2 * n\nFinFonction\nPour i de 1 à 2 \
                      Faire\n    x ← Double(i) / 4\nFinPour\nÉcrire \"=\", x\n";

#[test]
fn every_view_in_every_format() {
    let folder = Folder::with(DOUBLE);
    let options = ["steps", "table", "calls"].iter().flat_map(|view| {
        ["text", "markdown", "csv"].map(|format| format!("--view {view} --format {format}"))
    });
    let transcript = options.chain(["--format json".into(), "--at 5 --vars i,x".into()]).map(
        |options: String| {
            let shown = folder.algo(&format!("trace essai.algo {options}")).exits(0).stdout;
            format!(
                "$ algo trace {options}\n{}",
                shown.replace('\u{feff}', "<BOM>").replace('\r', "<CR>")
            )
        },
    );
    insta::assert_snapshot!(transcript.collect::<Vec<_>>().join("\n"));
}

#[test]
fn exactly_the_steps_have_a_step_field() {
    let objects = Folder::with_figures(&["monnaie/recursif"])
        .algo("trace recursif.algo --format json")
        .exits(3)
        .json_lines();
    assert!(objects.iter().filter_map(|object| object["step"].as_u64()).eq(1..=500));
    assert_eq!([&objects[2]["line"], &objects[2]["depth"], &objects[1]["depth"]], [5, 1, 0]);
}

#[test]
fn the_call_tree_of_rendre_6() {
    let ran = Folder::with_figures(&["monnaie/recursif"])
        .algo("trace recursif.algo --view calls --input 6")
        .exits(0)
        .says("24 appels");
    let times = |sum: u32| ran.stdout.matches(&format!("Rendre({sum})")).count();
    assert_eq!((ran.stdout.lines().count(), [3, 2, 1, 0].map(times)), (24, [2, 4, 6, 9]));
    assert_eq!(ran.stdout.matches("e fois)").count(), 24 - 7);
}

#[test]
fn a_tree_too_large_to_hold_still_gives_every_call_and_result() {
    let ran = Folder::with_figures(&["monnaie/recursif"])
        .algo("trace recursif.algo --view calls --input 20 --budget illimité")
        .exits(0);
    let calls = ran.stdout.matches("Rendre(").count();
    assert!(calls > 20_000 && ran.stderr.contains(&format!("{calls} appels")));
    assert_eq!(ran.stdout.lines().filter(|line| !line.contains("→ …")).count(), calls);
    assert_eq!(ran.stdout.lines().last(), Some("↳ → 5"));
}

#[test]
fn one_row_for_each_turn_of_the_outer_loop() {
    let folder = Folder::with_figures(&["monnaie/table"]);
    let table = folder.algo("trace table.algo --view table --at 22 --vars s,m --format csv").stdout;
    let arrays: Vec<&str> =
        table.lines().skip(1).map(|row| row.split(';').nth(3).unwrap()).collect();
    assert_eq!(
        (arrays.len(), arrays[2], arrays[5]),
        (6, "[1, 2, 1, ?, ?, ?]", "[1, 2, 1, 1, 2, 2]")
    );
    let at_closer = folder.algo("trace table.algo --at 23 --vars s,m --format csv").stdout;
    assert_eq!(
        at_closer.lines().skip(1).map(|row| row.split(';').nth(3).unwrap()).collect::<Vec<_>>(),
        arrays
    );
    folder.algo("trace table.algo --at 1").exits(2).says("Aucun pas");
    folder.algo("trace table.algo --vars some").exits(2).says("« somme »");
}

#[test]
fn the_stepper_moves_every_way() {
    insta::assert_snapshot!(
        Folder::with(DOUBLE)
            .piped("step essai.algo", "\n\n\nr\ns\nl 2\np 1\nf\nq\n")
            .exits(0)
            .stdout
    );
}

#[test]
fn a_spreadsheet_is_given_numbers_as_numbers_and_the_rest_as_text() {
    let folder = Folder::with(
        "x ← 2^64 - 1\nx ← 1.5\nÉcrire x\nÉcrire \"1.5\"\nÉcrire \"007\"\nÉcrire 1 & \"/2\"\n",
    );
    let table = folder.algo("trace essai.algo --view table --format csv").exits(0).stdout;
    let rows: Vec<&str> =
        table.lines().skip(1).map(|row| row.splitn(3, ';').last().unwrap()).collect();
    assert_eq!(
        rows,
        ["'18446744073709551615;", "1,5;", "1,5;1,5", "1,5;'1.5", "1,5;'007", "1,5;'1/2"]
    );
}

#[test]
fn markdown_keeps_the_spaces_of_a_drawing() {
    Folder::with("Écrire \" o  o et o\"")
        .algo("trace essai.algo --view table --format markdown")
        .says("| &nbsp;o&nbsp;&nbsp;o et o |");
}

#[test]
fn a_call_that_reads_or_draws_is_no_repeat() {
    let folder = Folder::with(
        "Fonction Un()\nRetourner 1\nFinFonction\nFonction Lu()\nLire x\nRetourner x + Un()\n\
         FinFonction\nFonction Face()\nRetourner Hasard(1, 6)\nFinFonction\nFonction Jet()\n\
         Retourner Face()\nFinFonction\nÉcrire Lu() + Lu() + Jet() + Jet()",
    );
    folder.algo("trace essai.algo --view calls -i 1 -i 1").says("8 appels, dont Un() 2 fois.");
    folder.algo("essai.algo -i 1 -i 1 --budget 15").says("les mêmes appels : Un() 2 fois.");
}

#[test]
fn a_column_may_be_an_expression_and_a_table_may_be_blank() {
    let folder = Folder::with(
        "Fonction Moitié(n)\nRetourner n div 2\nFinFonction\nt ← [5, 7, 9]\nm ← 1\nm ← 3\n\
         t[3] ← 0\nm ← Moitié(8)",
    );
    let table = |options: &[&str]| {
        let command =
            ["trace", "essai.algo", "--format", "csv", "--vars", "t[m],Max(m, Moitié(4))"];
        let ran = folder.exactly(&[&command, options].concat(), "").exits(0).says("7 pas");
        Vec::from_iter(ran.stdout.lines().map(|row| row.splitn(4, ';').last().unwrap().to_owned()))
    };
    assert_eq!(table(&[]), ["t[m];Max(m, Moitié(4));sortie", "5;2;", "9;3;", "0;3;", ";4;"]);
    assert_eq!(table(&["--blank"])[1..], [";;"; 4]);
    folder.algo("trace essai.algo --vars u[m]").exits(2).says("La colonne « u[m] »");
}
