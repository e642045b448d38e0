//! Drawings and views: their files, their snapshots, their marking, and their place in a handout.

use crate::marking::marked;
use crate::support::Folder;

const SQUARE: &str = "Lire n\nPour i de 1 à 4 Faire\nAvancer(n)\nTournerGauche(90)\nFinPour\n";

fn title(svg: &str) -> &str {
    svg.split_once("<title>").unwrap().1.split_once("</title>").unwrap().0
}

/// The text alternative of a program's pictures, at its end.
fn told(program: &str) -> String {
    title(&Folder::with(program).algo("view essai.algo").exits(0).stdout).into()
}

#[test]
fn a_run_saves_its_drawing_and_loses_no_file() {
    let folder = Folder::with(SQUARE);
    folder.algo("essai.algo -i 10").exits(0).prints("").says("--drawing dessin.svg");
    folder.algo("essai.algo -i 10 --drawing a.svg").exits(0);
    let first = folder.read("a.svg");
    assert_eq!(
        title(&first),
        "Dessin de 4 traits, en noir, entre (0, 0) et (10, 10). La tortue est en (0, 0), et \
         regarde à 0°."
    );
    assert!(first.contains("M16.0 276.0L276.0 276.0L276.0 16.0L16.0 16.0L16.0 276.0"), "{first}");

    folder.algo("essai.algo -i 20 --drawing a.svg").exits(2).says("écraserait");
    folder.algo("essai.algo -i 20 --drawing essai.algo").exits(2).says("« .svg »");
    assert_eq!([folder.read("a.svg"), folder.read("essai.algo")], [first, SQUARE.into()]);
    // What was drawn before a stop is kept, like what was printed.
    folder.algo("essai.algo -i 20 -b 4 --json --drawing a.svg --force").exits(3);
    assert!(title(&folder.read("a.svg")).starts_with("Dessin de 1 trait,"));
    folder.write("essai.algo", "Écrire 1");
    folder.algo("essai.algo --drawing b.svg").exits(0).says("Rien n'a été dessiné");
    assert!(!folder.path("b.svg").exists());
}

#[test]
fn any_drawing_gets_a_frame_of_a_usable_size() {
    for program in [
        "TournerGauche(1)",
        "TracerPoint(0, 0)",
        "TracerPoint(1e100, 1e-300)\nTracerPoint(1e100, 0)",
        "TracerSegment(1e9, 5, 1e9 + 1, 5)",
        "TracerSegment(-1e100, 0, 1e100, 1e-90)",
        "TournerGauche(90)\nAvancer(1e-200)",
        "Avancer(1)\nEffacerDessin()",
    ] {
        let svg = Folder::with(program).algo("view essai.algo").exits(0).stdout;
        let sizes = svg.split('"').skip(3).step_by(2).take(2).map(|it| it.parse::<i32>().unwrap());
        assert!(sizes.clone().all(|size| (32..700).contains(&size)), "{program}: {svg}");
        assert!(!svg.contains("NaN") && !svg.contains("inf"), "{program}: {svg}");
    }
}

#[test]
fn a_window_shows_only_its_part_of_the_plane() {
    let plot = "TracerSegment(-10, -20, 10, 20)\nTracerPoint(0, 99)\nTracerSegment(5, 0, 5, 1)";
    let expected = "Dessin de 1 trait, en noir, entre (-1, -2) et (1, 2).";
    assert_eq!(told(&format!("Repère(-1, 1, -5, 5)\n{plot}")), expected);
    let algobox = r#"<Algo><repere repetat="actif" repcode="-1#1#-5#5#1#1"/>
        <item algoitem="DEBUT_ALGORITHME" code="101#debutalgo">
        <item algoitem="TRACER_SEGMENT (-10,-20)->(10,20)" code="51#-10#-20#10#20#Vert"/></item>
        <item algoitem="FIN_ALGORITHME" code="102#finalgo"/></Algo>"#;
    assert_eq!(told(algobox), expected.replace("noir", "vert"));
    Folder::with("Repère(1, 1, 0, 2)").algo("essai.algo").exits(1).says("plus petit que");
}

#[test]
fn a_snapshot_sees_a_drawing_and_no_view() {
    let folder = Folder::with(format!("t ← [1]\n{SQUARE}//@ cas : 10\n//@ dessin\n"));
    folder.algo("test --update essai.algo").exits(0);
    assert!(folder.read("snapshots/essai.snap").contains("dessin : trait (10, 0) (10, 10) noir"));
    folder.replace("essai.algo", "t ←", "//@ vue : t = barres\n//@ choix : n = 1, 2\nt ←");
    folder.algo("test essai.algo").exits(0);
    folder.replace("essai.algo", "Gauche", "Droite");
    folder.algo("test essai.algo").exits(1).says("sortie, ligne 1");
    folder.replace("essai.algo", "Lire n", "Lire n\nLeverCrayon()");
    folder.algo("test essai.algo").exits(1).says("rien n'est dessiné");
}

#[test]
fn only_the_picture_is_marked() {
    let turns = |body: &str| format!("Lire n\nPour i de 1 à 4 Faire\n{body}\nFinPour\n");
    let right = [
        "Lire n\nTournerGauche(90)\nPour i de 1 à 8 Faire\nAvancer(n)\nTournerDroite(90)\nFinPour",
        &turns("Pour j de 1 à 7 Faire\nAvancer(n / 7)\nFinPour\nTournerDroite(270)"),
        &turns("Couleur(\"rouge\")\nAvancer(n)\nTournerGauche(90)\nÉcrire i"),
        "Lire n\nAvancer(999)\nEffacerDessin()\nTracerSegment(0, n, n, n)\n\
         TracerSegment(0, 0, n, 0)\nTracerSegment(n, n, n, 0)\nTracerSegment(0, n, 0, 0)",
    ];
    let wrong = [
        &turns("Avancer(n * 1.004)\nTournerGauche(90)"),
        &turns("Avancer(n)\nTournerGauche(89)"),
        &SQUARE.replace("à 4", "à 3"),
        &format!("{SQUARE}TracerSegment(0, 0, n, n)"),
        &format!("{SQUARE}TracerPoint(n / 2, n / 2)"),
        &format!("{SQUARE}Reculer(n / 10)"),
        "Lire n\nÉcrire \"un carré\"",
    ];
    let moved = [&*SQUARE.replace("Gauche", "Droite")];
    let model = format!("{SQUARE}//@ cas : 100\n//@ dessin\n");
    assert_eq!(marked(&model, "", &right), ["+"; 4]);
    assert_eq!(marked(&model, "", &wrong), ["-"; 7]);
    assert_eq!(marked(&model, "", &moved), ["?"]);
    // The model draws for the inputs that its file does not hold.
    assert_eq!(
        marked(&model, "--input 7", &[SQUARE, &SQUARE.replace("(n)", "(100)")]),
        ["++", "+-"]
    );
    let coloured = |colour: &str| format!("Couleur(\"{colour}\")\n{model}");
    let copies = [&*coloured("vert"), &coloured("bleu"), SQUARE];
    assert_eq!(marked(&coloured("vert"), "", &copies), ["+", "-", "-"]);
}

#[test]
fn what_is_hidden_does_not_count_and_a_plot_has_its_place() {
    let side = |colour: &str| format!("Couleur(\"{colour}\")\nAvancer(n)\nReculer(n)\n");
    let (model, red_first) =
        (format!("{SQUARE}{}", side("rouge")), side("rouge") + "Couleur(\"noir\")");
    let one_red_side = SQUARE
        .replace("Avancer", "Si i = 1 Alors Couleur(\"rouge\") Sinon Couleur(\"noir\")\nAvancer");
    let copies = [&*one_red_side, &SQUARE.replace("Lire n", &format!("Lire n\n{red_first}"))];
    assert_eq!(marked(&format!("{model}//@ cas : 9\n//@ dessin"), "", &copies), ["+", "?"]);
    let endless = "Lire n\nTantQue VRAI Faire\nAvancer(n)\nTournerGauche(90)\nFinTantQue";
    let copies = [&*format!("Couleur(\"blanc\")\n{SQUARE}"), endless];
    assert_eq!(marked(&format!("{SQUARE}//@ cas : 9\n//@ dessin"), "", &copies), ["-", "-"]);

    let plot = |y: &str, more: &str| {
        format!("Lire n\nPour i de 1 à n\nTracerPoint(i, {y})\nFinPour\n{more}")
    };
    let line = "Si n > 0 Alors TracerSegment(1, 2, n, 2 ^ n)";
    let copies = [
        plot("2 ^ i", line),
        plot("2 ^ i - 1", line),
        plot("2 ^ i + 9999", line),
        format!("Lire n\n{line}"),
        plot("2 ^ i", "TracerSegment(1, 2, n, 2 ^ n)"),
    ];
    let model = plot("2 ^ i", line) + "\n//@ cas : 15\n//@ dessin";
    let grades = marked(&model, "--input 0", &copies.each_ref().map(String::as_str));
    assert_eq!(grades, ["++", "?+", "-+", "-+", "+-"]);
}

#[test]
fn a_model_that_draws_nothing_or_too_slowly_is_refused() {
    let folder = Folder::with(SQUARE);
    folder.write("modele.algo", "//@ cas : 3\n//@ dessin");
    folder.algo("test essai.algo --against modele.algo").says("ne dessine rien dans ce cas");
    folder.write("modele.algo", "Pour i de 1 à 360\nAvancer(1)\nFinPour\n//@ dessin");
    folder.algo("test essai.algo --against modele.algo").says("721 pas, pour un budget de 500");
}

#[test]
fn each_view_says_what_it_shows() {
    let views = [
        ("t = barres", "t ← [3, -1, ∞]\ni ← 2\nx ← t[i]"),
        ("t = barres", "t ← {\"<a>\" : 2, \"b\" : 0.5}"),
        ("t = tours", "t ← [[3, 1], [], [2]]"),
        ("a, b = tours", "a, b ← [2], [1]"),
        ("t = tours avec N", "Constante N ← \"ABC\"\nt ← [3, 1, 1]"),
        ("t = tours", "t ← [\"(\", \"[\"]"),
        ("g = graphe", "g ← [[2, 3], [3], []]\nvus ← [VRAI, FAUX, VRAI]\nn ← 3"),
        ("g = graphe avec d, s", "g ← [[0, 4], [4, 0]]\nd ← [0, ∞]\ns ← 2"),
        ("g = graphe", "g ← {\"A\" : [[\"B\", 7]]}\nf ← [\"B\"]"),
        ("g = graphe", "g ← {\"A\" : {\"B\" : 1}, \"B\" : {\"A\" : 2}}\nx ← g[\"B\"][\"A\"]"),
        ("g = graphe avec pere", "g ← [[2], []]\npere ← [0, 1]"),
        ("m = grille", "m ← [[0, 1], [2, 1]]"),
        ("m = tours", "m ← [[2, 1], [0, 0]]"),
        ("m = grille avec c", "m ← [\"OUI\"]\nc ← [\"VJG\"]"),
        ("m = grille avec ici", "m ← [\"# #\", \"  S\"]\nici ← [2, 1]"),
    ];
    let told = views.map(|(view, program)| told(&format!("//@ vue : {view}\n{program}")));
    insta::assert_snapshot!(told.join("\n"));
}

#[test]
fn a_value_that_does_not_fit_is_given_its_reason() {
    for (view, value, reason) in [
        ("barres", "[1, \"a\"]", "il faut des nombres, mais une case contient \"a\""),
        ("barres", "3", "un tableau ou un dictionnaire de nombres"),
        ("barres", "Tableau(3000, 1)", "au plus 2"),
        ("grille", "Tableau(100, \"#\" * 60)", "au plus 2"),
        ("tours", "[[1], 2]", "une pile"),
        ("graphe", "[[2], [7], []]", "ce que 7 n'est pas"),
        ("graphe", "Tableau(301, [])", "au plus 300 sommets"),
        ("grille", "{1 : 2}", "un tableau de lignes"),
    ] {
        let folder = Folder::with(format!("//@ vue : t = {view}\nt ← {value}"));
        folder.algo("essai.algo").exits(0);
        folder.algo("view essai.algo").exits(2).prints("").says(reason);
    }
}

#[test]
fn a_view_is_saved_at_any_step_and_placed_in_a_handout() {
    let folder = Folder::with("t ← [2, 1]\nÉchanger(t[1], t[2])\n");
    let at = |step: u8| folder.algo(&format!("view essai.algo --view t=barres --step {step}"));
    assert_eq!(title(&at(1).exits(0).stdout), "t, en barres : 2 ; 1.");
    assert_eq!(title(&at(2).exits(0).stdout), "t, en barres : 1 ; 2.");
    at(0).exits(2).says("Aucune variable « t » n'a de valeur");
    at(3).exits(2).says("cette exécution en fait 2");
    folder.algo("view essai.algo").exits(2).says("n'a pas de vue");

    let marker = "<!-- algo: view essai.algo --view 't = barres' --step 1 -->\n<!-- /algo -->\n";
    folder.write("poly.md", format!("# Tri\n\n{marker}"));
    folder.algo("test --update poly.md").exits(0);
    assert!(folder.read("poly.md").contains(&at(1).stdout));
    folder.algo("page poly.md").exits(0);
    assert!(folder.read("poly.html").contains("alt=\"t, en barres : 2 ; 1.\""));
}

#[test]
fn the_repl_describes_what_an_entry_draws() {
    let ran = Folder::new().piped("repl", "Avancer 3\nx ← 1\nTournerGauche(90)\nAvancer(4)\n");
    let said = ran.exits(0).says("Dessin de 2 traits, en noir, entre (0, 0) et (3, 4).").stderr;
    assert_eq!(said.matches("Dessin de").count(), 3, "{said}");
}

#[test]
fn a_size_stands_for_an_array_however_it_is_read() {
    let folder = Folder::with("Lire t\nÉcrire t[1], Longueur(t)");
    folder
        .write("cases.algo", "Lire n\nt ← []\nPour i de 1 à n\nLire t[i]\nFinPour\nÉcrire t[1], n");
    folder.write("puis.algo", "Lire t\nLire x\nÉcrire t[x], Longueur(t)\n//@ cas : [4] ; 1");
    let all = "compare essai.algo cases.algo puis.algo --range 1..9";
    let ran = folder.algo(all).exits(0);
    assert_eq!(ran.stdout.matches("Les résultats sont les mêmes pour toutes").count(), 3);
    let csv = folder.algo("compare essai.algo --range 9..9 --data sorted,reversed --format csv");
    let rows = Vec::from_iter(csv.stdout.lines().skip(1));
    assert_eq!(rows, ["essai.algo,9,ok,2,1 9,sorted", "essai.algo,9,ok,2,9 9,reversed"]);
    folder.algo("compare essai.algo --range -1..2").exits(2).says("La taille d'un tableau");
    folder.write("essai.algo", "Lire n\nÉcrire n + 1");
    folder.algo("compare essai.algo --range 1..2 --data sorted").exits(2).says("lit un tableau");
    // A number that the range does not hold tells nothing of the program.
    for numeric in ["Lire n\nTantQue n > 4\nLire n\nFinTantQue", "Lire n\nAffirmer n ≠ 5"] {
        folder.write("essai.algo", numeric);
        folder.algo("compare essai.algo --range -1..3").exits(0).says("selon l'entrée");
    }
    folder.write("essai.algo", "Lire n\nAffirmer n = \"a\"");
    folder.algo("compare essai.algo --range 1..2").says("Aucune de ces entrées ne convient");
}
