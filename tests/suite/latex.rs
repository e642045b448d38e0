//! `algo export --to latex`.

use crate::support::{Folder, files_under, project};

const AWKWARD: &str = r#"// 100 % de \end{algorithm} & $x_1^2$ #1 ~ <a> |b| -- ,, '' `
Écrire "\input{secret} 50% #2 a_b ^^41 ~ {} $ & « é œ → █ 😀 »  !"    // }
"#;

#[test]
fn it_is_an_environment_with_french_keywords() {
    let folder = Folder::with_figures(&["tris/dichotomie"]);
    insta::assert_snapshot!(folder.algo("export dichotomie.algo --to latex").exits(0).stdout);
    let only = folder.algo("export dichotomie.algo --to latex --function chercher").stdout;
    assert!(only.contains("\\Fonction") && !only.contains("premiers"), "{only}");
    folder
        .algo("export dichotomie.algo --to latex --function Cherche")
        .exits(2)
        .says("« Chercher »");
}

#[test]
#[ignore = "needs pdflatex, algorithm2e and pdftotext; CI installs them"]
fn it_compiles_and_a_text_stays_text() {
    let folder = Folder::with(AWKWARD);
    let mut programs = files_under("programs", "algo");
    programs.extend([project("tests/suite/samples/ailleurs.algo"), folder.path("essai.algo")]);
    let export = |path: &std::path::PathBuf| {
        folder.exactly(&["export", path.to_str().unwrap(), "--to", "latex"], "").exits(0).stdout
    };
    folder.write("long.algo", String::from_iter((1..=100).map(|rank| format!("Δ{rank} ← 1\n"))));
    let wide = format!("Écrire \"{}\"\n", "une phrase qui revient à la ligne, ".repeat(4));
    folder.write("large.algo", format!("Procédure P()\n{0}Fin\n{0}{0}", wide.repeat(28)));
    programs.extend(["long.algo", "large.algo"].map(|name| folder.path(name)));
    let body = String::from_iter(programs.iter().map(export));
    for packages in [
        r"\usepackage{algorithm2e}",
        r"\usepackage[french]{babel}
          \usepackage[french,onelanguage,ruled,linesnumbered]{algorithm2e}",
    ] {
        let start = r"\documentclass{article}\usepackage[T1]{fontenc}\usepackage{lmodern}";
        folder.write(
            "cours.tex",
            format!("{start}{packages}\\begin{{document}}\n{body}\\end{{document}}\n"),
        );
        let compile = "pdflatex -interaction=batchmode -halt-on-error cours.tex \
                       || tail -40 cours.log; ! grep -e '^!' -e 'Overfull .vbox' cours.log";
        folder.shell(compile).exits(0);
        let text = folder.shell("pdftotext cours.pdf - | tr -d ' \\n'").exits(0);
        text.says(r"100%de\end{algorithm}&$x_1^2$#1~<a>|b|--,,")
            .says(r#""\input{secret}50%#2a_b^^41~{}$&«éœ→"#)
            .says("[U+1F600]")
            .says("FinTantQue")
            .says("70←1")
            .says("100←1");
    }
}
