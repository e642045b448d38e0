//! LaTeX for `algorithm2e`: one environment for each routine, as none can run over a page.

use std::collections::BTreeSet;
use std::fmt::Write;

use unicode_normalization::UnicodeNormalization;

use crate::ide::listing::{self, Class, Node, Role, Row};
use crate::run::Written;

const PREAMBLE: &str =
    "% Dans le préambule : \\usepackage[T1]{fontenc} \\usepackage{algorithm2e}\n";

/// A size of type, and what a page holds in it.
struct Size {
    command: &'static str,
    lines: usize,
    columns: usize,
}

const SIZES: [Size; 4] = [
    Size { command: "", lines: 42, columns: 62 },
    Size { command: "  \\footnotesize\n", lines: 52, columns: 72 },
    Size { command: "  \\scriptsize\n", lines: 62, columns: 78 },
    Size { command: "  \\tiny\n", lines: 80, columns: 90 },
];
const TOO_LONG: &str = "  \\tiny\\tcp{Ce bloc dépasse la page : découpez-le en fonctions.}\n";

/// Only the fixed-width font is sure to have a straight one.
const QUOTE: &str = "\\texttt{\"}";

/// Each environment defines the keywords that it uses, so the package needs no option.
const KEYWORDS: [(&str, &str); 11] = [
    ("Si", r"\SetKwIF{Si}{SinonSi}{Sinon}{Si}{Alors}{SinonSi}{Sinon}{FinSi}"),
    (
        "Selon",
        r"\SetKwFor{Selon}{Selon}{}{FinSelon}\SetKwFor{Cas}{Cas}{:}{}\SetKwBlock{Autre}{Sinon}{}",
    ),
    ("Pour", r"\SetKwFor{Pour}{Pour}{Faire}{FinPour}"),
    ("TantQue", r"\SetKwFor{TantQue}{TantQue}{Faire}{FinTantQue}"),
    ("Repeter", r"\SetKwRepeat{Repeter}{Répéter}{Jusqu'à}"),
    ("Fonction", r"\SetKwProg{Fonction}{Fonction}{}{FinFonction}"),
    ("Procedure", r"\SetKwProg{Procedure}{Procédure}{}{FinProcédure}"),
    ("Enregistrement", r"\SetKwProg{Enregistrement}{Enregistrement}{}{FinEnregistrement}"),
    ("Debut", r"\SetKwBlock{Debut}{Début}{Fin}"),
    ("", r"\DontPrintSemicolon\SetAlgoLined\SetArgSty{textnormal}\SetProgSty{textup}"),
    ("", r"\SetFuncArgSty{textup}\SetCommentSty{textsl}"),
];

pub fn typeset(written: Written, only: Option<usize>) -> String {
    let (sources, header) =
        (&written.figure.sources, only.map(|id| written.program.routines[id].header));
    let rows = listing::shown_rows(written, header.map_or(sources.first(), |it| sources.of(it)));
    let nodes = listing::nest(&rows);
    let is_wanted =
        |part: &&[Node]| header.is_none_or(|only| part.iter().any(|it| it.row.span == only));
    let environments = parts(&nodes).into_iter().filter(is_wanted).map(environment);
    PREAMBLE.to_owned() + &Vec::from_iter(environments).join("\n")
}

/// Each routine with the comments just above it, and what lies between routines.
fn parts<'n, 'r>(mut nodes: &'n [Node<'r>]) -> Vec<&'n [Node<'r>]> {
    let mut parts = Vec::new();
    while let Some(header) = nodes.iter().position(|node| node.row.role == Role::Routine) {
        let is_attached =
            |&at: &usize| nodes[at].row.role == Role::Comment && !nodes[at + 1].row.follows_blank;
        let start = (0..header).rev().take_while(is_attached).last().unwrap_or(header);
        // Comments alone would make an empty environment.
        let start =
            if nodes[..start].iter().all(|it| it.row.role == Role::Comment) { 0 } else { start };
        let end = (header + 2).min(nodes.len());
        parts.extend([&nodes[..start], &nodes[start..end]]);
        nodes = &nodes[end..];
    }
    parts.into_iter().chain([nodes]).flat_map(pages).collect()
}

impl Size {
    fn holds(&self, nodes: &[Node]) -> bool {
        self.height(nodes) <= self.lines
    }

    /// A long row goes on over several lines.
    fn height(&self, nodes: &[Node]) -> usize {
        let lines = |row: &Row| row.text().chars().count().div_ceil(self.columns);
        nodes.iter().map(|node| lines(node.row) + self.height(&node.body)).sum()
    }
}

/// Cuts between two statements what would not fit a page.
fn pages<'n, 'r>(mut nodes: &'n [Node<'r>]) -> Vec<&'n [Node<'r>]> {
    let mut pages = Vec::new();
    while !nodes.is_empty() {
        let goes_on = |node: &Node| {
            matches!(
                node.row.role,
                Role::ElseIf | Role::Else | Role::Until | Role::Close | Role::RoutineEnd
            )
        };
        let is_cut = |&at: &usize| !goes_on(&nodes[at]) && nodes[at - 1].row.role != Role::Comment;
        let mut cuts = (1..nodes.len()).filter(is_cut).chain([nodes.len()]);
        let first = cuts.next().unwrap_or(nodes.len());
        let end = cuts.take_while(|&at| SIZES[0].holds(&nodes[..at])).last().unwrap_or(first);
        pages.extend(nodes.split_off(..end));
    }
    pages
}

fn environment(nodes: &[Node]) -> String {
    let mut page = Page { text: String::new(), used: BTreeSet::from([""]) };
    page.block(nodes, 1);
    let used = KEYWORDS.iter().filter(|(name, _)| page.used.contains(name));
    let definitions = String::from_iter(used.map(|(_, definition)| format!("  {definition}\n")));
    let size = SIZES.iter().find(|size| size.holds(nodes)).map_or(TOO_LONG, |it| it.command);
    format!("\\begin{{algorithm}}[H]\n{definitions}{size}{}\\end{{algorithm}}\n", page.text)
}

struct Page {
    text: String,
    used: BTreeSet<&'static str>,
}

impl Page {
    fn line(&mut self, depth: usize, text: &str) {
        _ = writeln!(self.text, "{}{text}", "  ".repeat(depth));
    }

    fn block(&mut self, nodes: &[Node], depth: usize) {
        for (index, node) in nodes.iter().enumerate() {
            let row = node.row;
            if row.follows_blank && index > 0 {
                self.line(depth, "\\BlankLine");
            }
            let next =
                nodes[index + 1..].iter().map(|it| it.row).find(|it| it.role != Role::Comment);
            let is_last_branch =
                !next.is_some_and(|it| matches!(it.role, Role::ElseIf | Role::Else));
            let is_in_switch = nodes.iter().all(|it| it.row.role != Role::If);
            let (family, name, header) = match row.role {
                Role::If => ("Si", if is_last_branch { "Si" } else { "uSi" }, Some(row)),
                Role::ElseIf => {
                    ("Si", if is_last_branch { "SinonSi" } else { "uSinonSi" }, Some(row))
                }
                Role::Else if is_in_switch => ("Selon", "Autre", None),
                Role::Else => ("Si", "Sinon", None),
                Role::Switch => ("Selon", "Selon", Some(row)),
                Role::Case => ("Selon", "Cas", Some(row)),
                Role::For => ("Pour", "Pour", Some(row)),
                Role::While => ("TantQue", "TantQue", Some(row)),
                Role::Repeat => ("Repeter", "Repeter", next),
                Role::Record => ("Enregistrement", "Enregistrement", Some(row)),
                Role::Routine if row.code()[0].1 == "Fonction" => {
                    ("Fonction", "Fonction", Some(row))
                }
                Role::Routine => ("Procedure", "Procedure", Some(row)),
                Role::Begin => ("Debut", "Debut", None),
                Role::Until => continue,
                Role::Comment | Role::Close | Role::RoutineEnd => {
                    self.comments(row, depth);
                    continue;
                }
                _ => {
                    let comment = Vec::from_iter(row.comments().map(str::trim)).join(" ");
                    let end = match &*comment {
                        "" => "\\;".into(),
                        _ => format!(" \\quad\\tcp{{{}}}", escape(&comment)),
                    };
                    self.line(depth, &(code(&row.code()) + &end));
                    continue;
                }
            };
            self.used.insert(family);
            let header = header.map_or(String::new(), |row| format!("{{{}}}", code(&row.inner())));
            self.line(depth, &format!("\\{name}{header}{{"));
            self.comments(row, depth + 1);
            self.block(&node.body, depth + 1);
            next.filter(|it| it.role == Role::Until)
                .into_iter()
                .for_each(|it| self.comments(it, depth + 1));
            self.line(depth, "}");
        }
    }

    fn comments(&mut self, row: &Row, depth: usize) {
        row.comments()
            .for_each(|text| self.line(depth, &format!("\\tcp{{{}}}", escape(text.trim()))));
    }
}

fn code(pieces: &[(Class, &str)]) -> String {
    let piece = |&(class, text): &(Class, &str)| match (class, text) {
        (Class::Keyword, _) => format!("\\KwSty{{{}}}", escape(text)),
        (Class::Name, _) => format!("\\textit{{{}}}", escape(text)),
        (Class::Function, _) => format!("\\textsf{{{}}}", escape(text)),
        (Class::Text, _) => {
            format!("\\texttt{{{}}}", escape(text).replace(QUOTE, "\"").replace("  ", "\\ \\ "))
        }
        (Class::Sign, "-" | "+" | "=" | "<" | ">" | "*") => format!("${text}$"),
        (Class::Sign, ":" | ";") => format!("${{{text}}}$"),
        _ => escape(text),
    };
    pieces.iter().map(piece).collect()
}

/// Any text as itself. A character that pdfLaTeX has no glyph for shows its number.
fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        let command = match character {
            '#' | '$' | '%' | '&' | '_' | '{' | '}' => &format!("\\{character}"),
            '\\' => r"\textbackslash{}",
            '^' => r"\textasciicircum{}",
            '~' => r"\textasciitilde{}",
            '<' => r"\textless{}",
            '>' => r"\textgreater{}",
            '|' => r"\textbar{}",
            '`' => r"\textasciigrave{}",
            '"' => QUOTE,
            '«' => r"\UseTextSymbol{T1}{\guillemotleft}",
            '»' => r"\UseTextSymbol{T1}{\guillemotright}",
            // Two in a row would make a dash or a quote.
            '-' | ',' | '\'' if escaped.ends_with(character) => &format!("{{}}{character}"),
            '\t' | '\u{a0}' | '\u{202f}' => "~",
            _ if let Some(name) = symbol(character) => &format!("$\\{name}$"),
            '−' => "$-$",
            '─' => "---{}",
            '█' => r"\rule{0.5em}{1.5ex}",
            ' '..='~' => &character.to_string(),
            _ if has_glyph(character) => &character.to_string(),
            _ => &format!("[U+{:04X}]", u32::from(character)),
        };
        escaped += command;
    }
    escaped
}

/// The name of a character in LaTeX's mathematics.
fn symbol(character: char) -> Option<&'static str> {
    const SYMBOLS: &str = "\
        ←gets →to ↔leftrightarrow ⇒Rightarrow ⇔Leftrightarrow ≤leq ≥geq ≠neq ≈approx ∞infty ∈in \
        ∉notin ∀forall ∃exists ∅emptyset ∪cup ∩cap √surd ⌊lfloor ⌋rfloor ⌈lceil ⌉rceil ℕmathbf{N} \
        ℤmathbf{Z} ℚmathbf{Q} ℝmathbf{R} αalpha βbeta γgamma δdelta εvarepsilon ζzeta ηeta θtheta \
        ιiota κkappa λlambda μmu νnu ξxi πpi ρrho σsigma τtau υupsilon φvarphi χchi ψpsi ωomega \
        ΓGamma ΔDelta ΘTheta ΛLambda ΞXi ΠPi ΣSigma ΦPhi ΨPsi ΩOmega";
    if character.is_ascii() {
        return None;
    }
    SYMBOLS.split(' ').find_map(|entry| entry.strip_prefix(character))
}

fn has_glyph(character: char) -> bool {
    const ACCENTS: &str = "\u{300}\u{301}\u{302}\u{303}\u{308}\u{327}";
    let is_accented =
        character <= 'ÿ' && character.nfd().skip(1).any(|mark| ACCENTS.contains(mark));
    is_accented || "œŒæÆßøØŸ°²³¹×÷±§µ£€·½¼¾…–—‘’“”•".contains(character)
}
