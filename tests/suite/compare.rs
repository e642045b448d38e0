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

const SORTS: &str = "\
Fonction Fusion(t)
    n ← Longueur(t)
    Si n < 2 Alors
        Retourner t
    FinSi
    a ← Fusion(SousTableau(t, 1, n div 2)) + [n * 9999]
    b ← Fusion(SousTableau(t, n div 2 + 1, n - n div 2)) + [n * 9999]
    i ← 1 ; j ← 1
    Pour k de 1 à n Faire
        Si a[i] ≤ b[j] Alors
            t[k] ← a[i] ; i ← i + 1
        Sinon
            t[k] ← b[j] ; j ← j + 1
        FinSi
    FinPour
    Retourner t
FinFonction
Fonction Insertion(t)
    Pour i de 2 à Longueur(t) Faire
        j ← i
        TantQue j > 1 ET t[j - 1] > t[j] Faire
            x ← t[j] ; t[j] ← t[j - 1] ; t[j - 1] ← x ; j ← j - 1
        FinTantQue
    FinPour
    Retourner t
FinFonction
Lire n
t ← Tableau(n, 0)
Pour i de 1 à n Faire
    t[i] ← Hasard(1, 9999)
FinPour
Écrire Fusion(t) = Insertion(t)
";

#[test]
fn two_sorts_are_told_apart_or_better_inputs_are_named() {
    let folder = Folder::with(SORTS);
    for (function, order) in [("fusion", "comme n log n\n"), ("Insertion", "comme n²\n")] {
        let command = |range| format!("compare essai.algo --function {function} --range {range}");
        let said = folder.algo(&command("1..30")).exits(0).stdout;
        let advised = said.split_once("« --range ").and_then(|(_, rest)| rest.split(' ').next());
        assert!(advised.is_some() || said.contains(order), "{said}");
        folder.algo(&command(advised.unwrap_or("8..1024:x2"))).says(order);
    }
}

#[test]
fn a_function_counts_its_own_steps_and_those_of_its_callees() {
    let folder = Folder::with(
        "Fonction G()\nRetourner 1\nFinFonction\nFonction F()\nRetourner G()\nFinFonction\n\
         Lire n\nÉcrire F() + G()",
    );
    folder.algo("compare essai.algo --input 1 --function F --format csv").says("1,ok,4,2");
    folder.algo("compare essai.algo --input 1 --function H").exits(2).says("« G » et « F »");
}

#[test]
fn a_range_may_step_or_double() {
    let folder = Folder::with("Lire n");
    let inputs = |range: &str| {
        let csv = folder.algo(&format!("compare essai.algo --format csv --range {range}")).stdout;
        Vec::from_iter(csv.lines().skip(1).map(|row| row.split(',').nth(1).unwrap())).join(" ")
    };
    assert_eq!(["-5..12:5", "3..24:x2"].map(inputs), ["-5 0 5 10", "3 6 12 24"]);
    for range in ["0..8:x2", "1..8:x1", "1..8:0", "1..99999"] {
        folder.algo(&format!("compare essai.algo --range {range}")).exits(2).says("il faut");
    }
}

#[test]
fn a_program_that_keeps_running_out_gets_a_small_budget_until_it_finishes() {
    let folder = Folder::with("Lire n\nTantQue n ≠ 6 Faire\nFinTantQue");
    let csv = folder.algo("compare essai.algo --range 1..7 --format csv").stdout;
    let steps = Vec::from_iter(csv.lines().skip(3).map(|row| row.split(',').nth(3).unwrap()));
    assert_eq!(steps, ["10000000", "100000", "100000", "2", "10000000"]);
    folder.algo("compare essai.algo --range 1..4").says("à partir de l'entrée 4");
}
