//! `algo compare` makes the chapter's two arguments.

use crate::support::Folder;

fn chapter() -> Folder {
    Folder::with_figures(&["monnaie/recursif", "monnaie/table", "monnaie/glouton_echec"])
}

#[test]
fn the_recursion_multiplies_where_the_table_adds() {
    let ran = chapter().algo("compare recursif.algo table.algo --range 1..20").exits(0);
    ran.says("recursif.algo : environ ×1.6 par unité")
        .says("table.algo : environ +24 pas par unité")
        .says("sont les mêmes");
}

#[test]
fn greedy_loses_on_6_and_10() {
    let folder = chapter();
    folder
        .algo("compare glouton_echec.algo table.algo --range 1..12")
        .exits(0)
        .says("diffèrent pour 6 et 10 :");
    folder
        .algo("compare glouton_echec.algo table.algo --input 1 --input 2 --whole-output")
        .says("diffèrent pour 1 et 2 :");
}

#[test]
fn a_run_that_stops_is_a_marked_cell() {
    let folder = chapter();
    folder
        .algo("compare recursif.algo table.algo --input 8 --input 0 --budget 500")
        .exits(0)
        .says("✗ budget")
        .says("✗ erreur");
    folder.algo("compare recursif.algo --range 7..8 --budget 500 --format csv").prints(
        "file,input,status,steps,result\nrecursif.algo,7,ok,443,optimum : 2 \
         pièces\nrecursif.algo,8,budget,500,\n",
    );
}

#[test]
fn a_result_stays_text() {
    let folder = Folder::with("Lire n\nÉcrire \"=1+1, <b>|*\"\n");
    folder
        .algo("compare essai.algo --input -1 --format csv")
        .says("essai.algo,-1,ok,2,\"'=1+1, <b>|*\"\n");
    folder.algo("compare essai.algo --input 1 --format markdown").says(r"=1+1, &lt;b&gt;\|\* |");
}
