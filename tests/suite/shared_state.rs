//! A teacher's jobs on programs that have global variables, pointers or files.

use crate::support::Folder;

fn value_in_a_chapter(program: &str, expression: &str) -> String {
    let folder = Folder::new();
    folder.write("f.algo", program);
    folder.write("c.md", format!("A <!-- algo: value f.algo '{expression}' --><!-- /algo -->"));
    folder.algo("test --update c.md").exits(0);
    let chapter = folder.read("c.md");
    chapter.split_once("-->").unwrap().1.trim_end_matches("<!-- /algo -->").into()
}

/// The status of each copy's only case, in their order.
fn marks(model: &str, copies: &[&str]) -> Vec<String> {
    let folder = Folder::new();
    folder.write("modele.algo", model);
    for (rank, copy) in copies.iter().enumerate() {
        folder.write(&format!("copies/{rank}.algo"), copy);
    }
    let rows = folder.algo("test copies --against modele.algo --json").json_lines();
    rows.iter().map(|row| row["verdicts"][0]["status"].as_str().unwrap().into()).collect()
}

const WRITER: &str = "Variable f : Fichier Texte\nOuvrir(\"a.txt\", f, \"w\")\n\
                      Écrire(f, 1)\nÉcrire(f, 2)\nFermer(f)\n";

#[test]
fn a_chapter_takes_a_value_from_the_cells_and_the_files_that_a_run_leaves() {
    let cell = "Fonction Double(q : ^entier)\nRetourner 2 * q^\nFinFonction\n\
                Variable p : ^entier\nAllouer(p)\np^ ← 3\n";
    assert_eq!(value_in_a_chapter(cell, "p^"), "3");
    assert_eq!(value_in_a_chapter(cell, "Double(p)"), "6");
    assert_eq!(value_in_a_chapter(WRITER, "Longueur(Lignes(\"a.txt\"))"), "2");
}

#[test]
fn a_pointer_does_not_keep_a_chapter_from_calling_a_plain_function() {
    let program = "Fonction D(n)\nRetourner 2 * n\nFinFonction\n\
                   Variable p : ^entier\nAllouer(p)\nx ← 3\n";
    assert_eq!(value_in_a_chapter(program, "D(x)"), "6");
}

#[test]
fn a_page_misses_no_file_that_its_figure_writes() {
    let folder = Folder::new();
    folder.write("f.algo", WRITER);
    let ran = folder.algo("page f.algo").exits(0);
    assert!(!ran.stderr.contains("lit un fichier"), "{}", ran.stderr);
}

#[test]
fn a_check_takes_a_pointer_from_a_helper_of_the_model() {
    let doubling =
        |factor| format!("Procédure Doubler(p : ^entier)\np^ ← {factor} * p^\nFinProcédure\n");
    let model = format!(
        "//@ exercice : Doubler\n//@ vérifie : p ← Cellule(2) ; Doubler(p) ; p^ = 4\n{}\
         Fonction Cellule(x)\nVariable p : ^entier\nAllouer(p)\np^ ← x\nRetourner p\nFinFonction\n",
        doubling(2)
    );
    assert_eq!(marks(&model, &[&doubling(2), &doubling(3)]), ["ok", "failed"]);
}

#[test]
fn a_check_reads_a_global_variable_as_it_then_is() {
    let counting = |name: &str, by| {
        format!(
            "Variable globale {name} : entier ← 0\nProcédure Compter()\n{name} ← {name} + {by}\n\
             FinProcédure\n"
        )
    };
    let model = format!(
        "//@ exercice : Compter\n\
         //@ vérifie : Compter() ; Compter() ; Fois(10) = 20 ET Abs(n) = 2\n\
         {}Fonction Fois(k)\nRetourner k * n\nFinFonction\n",
        counting("n", 1)
    );
    let copies = [counting("n", 1), counting("n", 2), counting("total", 1)];
    let copies = copies.each_ref().map(String::as_str);
    assert_eq!(marks(&model, &copies), ["ok", "failed", "review"]);
}

#[test]
fn other_names_of_fields_go_to_review() {
    let cell = |field: &str, value| {
        format!(
            "Enregistrement Maillon\n{field} : entier\nFinEnregistrement\nFonction Neuf()\n\
             Variable p : ^Maillon\nAllouer(p)\np^.{field} ← {value}\nRetourner p\nFinFonction\n"
        )
    };
    let model =
        format!("//@ exercice\n//@ vérifie : p ← Neuf() ; p^.valeur = 1\n{}", cell("valeur", 1));
    let copies = [cell("valeur", 1), cell("valeur", 2), cell("info", 1)];
    let copies = copies.each_ref().map(String::as_str);
    assert_eq!(marks(&model, &copies), ["ok", "failed", "review"]);
}
