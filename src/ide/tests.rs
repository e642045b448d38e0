use std::rc::Rc;

use super::Analysis;
use crate::base::files::NoFiles;

/// `§` is the cursor. Gives the text after renaming there, or the refusal.
fn renamed(marked: &str, name: &str) -> Result<String, String> {
    let mut text = marked.replace('§', "");
    let analysis = Analysis::new(&text, Rc::new(NoFiles));
    let symbol = analysis.symbol_at(marked.find('§').unwrap()).ok_or("no symbol")?;
    for span in analysis.rename(symbol, name)?.iter().rev() {
        text.replace_range(span.start as usize..span.end as usize, name);
    }
    Ok(text)
}

/// Each `@` stands for a mention of the one symbol.
#[track_caller]
fn renames(template: &str, old: &str) {
    for (cursor, _) in template.match_indices('@') {
        let marked = format!("{}§{}", &template[..cursor], &template[cursor..]);
        let written = |text: &str, name| text.replace('@', name).replace('¤', "@");
        assert_eq!(renamed(&written(&marked, old), "neuf"), Ok(written(template, "neuf")));
    }
}

#[test]
fn a_name_is_followed_within_its_scope_alone() {
    renames("Fonction F(n)\nRetourner n\nFin\n@ ← 1 // n\nÉcrire \"n\", F(@)", "n");
    renames("Fonction F(@)\nRetourner @\nFin\nn ← 1\nÉcrire F(n)", "n");
    renames(
        "Constante @ ← 2\nFonction F()\nRetourner @\nFin\nFonction G(K)\nRetourner K\nFin",
        "K",
    );
    renames("Fonction Somme(t)\nRetourner 1\nFin\n@ ← Somme([])\nÉcrire @", "somme");
    renames("@ ← Max(1, 2)\nÉcrire max(@, 3)", "max");
    renames("p ← [1]\n@ ← Sommet(p)\nÉcrire @", "Sommet");
    renames("Fonction F(t : tableau[1..@] d'entiers)\nFin\nConstante @ ← 2", "N");
    renames("Variable @ : tableau[2] d'entiers\n@(1) ← 2\nÉcrire @(1)", "max");
    renames("Enregistrement P\n@ : entier\nFin\nx ← P(1)\nÉcrire x.@", "x");
    renames("Enregistrement @\nv : entier\nFin\nVariable a : @\nnoeud ← @(1)\na ← noeud", "Noeud");
}

#[test]
fn labels_results_and_checks_follow_their_name() {
    renames("Pour @ de 1 à 2\nÉcrire @\n@ Suivant", "i");
    renames("Pour @ de 1 à 2\nÉcrire @\nFinPour @", "i");
    renames("//¤ vérifie : @(2) = 4\nFonction @(n)\nRetourner 2 * n\nFin @\nÉcrire @(1)", "Double");
    renames("Fonction @(n)\n@ ← 1\nSi n > 1 Alors @ ← n * @(n - 1) FinSi\nFin", "Fact");
}

#[test]
fn views_and_choices_follow_their_variable() {
    renames("//¤ vue : @ = grille avec vus\n@ ← [[0]]\nvus ← []\nÉcrire @, vus", "grille");
    renames("//¤ vue : g = graphe avec vus, @\ng ← [[1]]\nvus ← []\nLire @", "s");
    renames("//¤ choix : @ = oui, non\nFonction F(oui)\nRetourner oui\nFin\nLire @", "oui");
    renames("//¤ vue : @ = barres\nFonction F(@)\nRetourner @\nFin\nÉcrire F([1])", "t");
}

#[test]
fn a_title_and_the_variables_of_a_check_are_other_names() {
    renames("Algorithme somme\nVariable @ : entier\nDébut\n@ ← 1\nFin somme", "somme");
    renames("//¤ vérifie : a, f ← 1, 2 ; @(a, f) = 3\nFonction @(a, b)\nRetourner a + b\nFin", "F");
    renames("//¤ vérifie : Variable p : @ ; p.x ← 1 ; p.x = 1\nEnregistrement @\nx\nFin", "P");
}

#[test]
fn completion_offers_the_names_in_sight() {
    let text = "Enregistrement P\nzone\nFin\nConstante ZÉRO ← 0\nFonction F(zut)\nÉcrire z¹\nFin\n\
                zèbre ← P(1)\nÉcrire z², zèbre.³\nFonction G(zig)\nSi zig Alors\nÉcrire z⁴";
    let words = |mark: char| {
        let plain = |text: &str| text.replace(['¹', '²', '³', '⁴'], "");
        let cursor = plain(&text[..text.find(mark).unwrap()]).len();
        let (_, options) = Analysis::new(&plain(text), Rc::new(NoFiles)).complete(cursor);
        Vec::from_iter(options.into_iter().map(|option| option.word)).join(" ")
    };
    assert_eq!(['¹', '²', '³', '⁴'].map(words), ["ZÉRO zut", "ZÉRO zèbre", "zone", "ZÉRO zig"]);
}

#[test]
fn a_half_written_program_keeps_its_names() {
    renames("Constante @ ← 3\nFonction F(u : tableau[1..@] de entier\nRetourner @\nFin", "N");
    renames("Fonction F(@, \nSi @ > Alors\nx ← @ +\nFonction G(n)\nRetourner n", "n");
    renames("@ ← [1, 2]\nÉcrire @(1) +", "sommet");
    renames("Fonction @(n) : entier\n@ ← n *\nFinFonction", "Carre");
    renames("Constante @ ← inconnu\n//¤ vérifie : @ = 4", "K");
    renames("@ ← 0\nTantQue @ < \n  Écrire (@\n", "total");
}

#[test]
fn a_name_that_would_change_the_meaning_is_refused() {
    let program = "Constante K ← 2\nFonction F(§a, b)\nc ← Abs(a)\nRetourner a + b + c + K\nFin";
    for name in ["b", "c", "K", "Si", "et", "Vrai", "2x", "a b", ""] {
        assert!(renamed(program, name).is_err(), "{name}");
    }
    assert!(renamed("Fonction §F(a)\nRetourner Abs(a)\nFin", "abs").is_err());
    assert!(renamed("§a ← 1\nb ← 2\nÉcrire a +", "b").is_err());
}

#[test]
fn hover_knows_keywords_built_ins_and_the_programs_own_names() {
    let text = "// Deux fois n.\nFonction Double(n : entier)\nRetourner Abs(n)\nFin\n\
                tant que Double(1) < 0 faire fin tant que";
    let analysis = Analysis::new(text, Rc::new(NoFiles));
    let said = |word: &str| {
        let hover = analysis.hover(text.rfind(word).unwrap()).unwrap();
        format!("{} | {}", hover.code.lines().next().unwrap(), hover.prose)
    };
    assert_eq!(said("Double"), "Fonction Double(n : entier) | Deux fois n.");
    assert_eq!(said("n)"), "n | Paramètre de « Fonction Double(n : entier) ».");
    assert_eq!(said("Abs"), "Abs(x) | Fonction prédéfinie : la valeur absolue.");
    assert!(said("que").starts_with("TantQue condition Faire | Teste"));
    assert!(said("entier").contains("sans virgule"));
    let homonyms = Analysis::new("p ← [1]\nSommet ← Sommet(p)", Rc::new(NoFiles));
    let prose = |offset| homonyms.hover(offset).unwrap().prose;
    assert_eq!(prose(11), "Variable du programme principal.");
    assert!(prose(22).starts_with("Fonction prédéfinie"));
}

/// The resolver is the judge: a rename is refused if its program is not the same.
#[test]
fn every_name_of_a_generated_program_can_be_renamed_and_no_cut_of_it_panics() {
    for seed in 0..25 {
        let text = crate::run::tests::generator::program(seed);
        let analysis = Analysis::new(&text, Rc::new(NoFiles));
        assert!(analysis.figure.written().is_some(), "{text}");
        for (rank, symbol) in analysis.symbols.all.iter().enumerate() {
            assert!(analysis.rename(rank, "tout_neuf").is_ok(), "{}:\n{text}", symbol.name);
        }
        for span in analysis.symbols.mentions.keys() {
            assert!(analysis.hover(span.start as usize).is_some(), "{span:?}:\n{text}");
        }
        for (cut, _) in text.char_indices().step_by(97) {
            let half = Analysis::new(&text[..cut], Rc::new(NoFiles));
            let _ = (half.hover(cut), half.complete(cut), half.indentation(cut), half.outline());
            assert!(half.shades().windows(2).all(|pair| pair[0].0.end <= pair[1].0.start));
        }
    }
}
