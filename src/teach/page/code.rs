//! A program in HTML: coloured, with its lines numbered.

use std::fmt::Write;
use std::ops::Range;

use crate::base::french::visible;
use crate::ide::comments::soft_breaks;
use crate::syntax::{Synonyms, highlight};

/// A deeper line would leave too little room for what it wraps.
const DEEPEST_INDENT: usize = 18;

/// The whole program, as a list. Each of `gaps` lies within a line, and gives way to a field.
pub fn listing(text: &str, synonyms: &Synonyms, gaps: &[Range<usize>]) -> String {
    let text = text.trim_end();
    let (breaks, mut html) = (soft_breaks(text), String::from("<ol class=\"code\">"));
    let mut start = 0;
    for (number, (line, coloured)) in (1..).zip(text.split('\n').zip(lines(text, synonyms, gaps))) {
        let goes_on = breaks.binary_search_by_key(&start, |it| it.start + 1).is_ok();
        start += line.len() + 1;
        if goes_on {
            let rest = escape(&line.trim_start()["//".len()..]);
            _ = write!(html, "<span class=\"comment\">{rest}</span>");
        } else {
            let hang = hang(line).min(DEEPEST_INDENT);
            _ = write!(html, "<li data-line=\"{number}\" style=\"--hang:{hang}\">{coloured}");
        }
    }
    html + "</ol>"
}

/// The column under which a line wraps.
fn hang(line: &str) -> usize {
    let code = line.trim_start_matches(' ');
    line.len() - code.len() + if code.starts_with("// ") { 3 } else { 2 }
}

/// Each line of a program, in colour.
pub fn lines(text: &str, synonyms: &Synonyms, gaps: &[Range<usize>]) -> Vec<String> {
    let colours = highlight::classify(text, synonyms).into_iter();
    let mut pieces = Vec::from_iter(colours.map(|(range, class)| (range, Some(class))));
    pieces.retain(|(range, _)| !gaps.iter().any(|gap| gap.contains(&range.start)));
    pieces.extend(gaps.iter().map(|gap| (gap.clone(), None)));
    pieces.sort_by_key(|(range, _)| range.start);

    let (mut html, mut end, mut gap) = (String::new(), 0, 0);
    for (range, class) in pieces {
        html += &escape(&text[end..range.start]);
        end = range.end;
        html += &match class {
            Some(class) => {
                let class = class.name(&text[..range.start]);
                let span = |line| format!("<span class=\"{class}\">{}</span>", escape(line));
                Vec::from_iter(text[range].split('\n').map(span)).join("\n")
            }
            None => {
                gap += 1;
                field(&format!("Trou {gap}"))
            }
        };
    }
    (html + &escape(&text[end..])).split('\n').map(String::from).collect()
}

/// The attributes of a field in which a phone must correct nothing.
pub const VERBATIM: &str = r#"autocomplete="off" autocapitalize="off" spellcheck="false""#;

pub fn field(label: &str) -> String {
    format!("<input aria-label=\"{}\" {VERBATIM}>", escape(label))
}

pub fn escape(text: &str) -> String {
    text.chars().fold(String::with_capacity(text.len()), |mut html, character| {
        match character {
            '&' => html.push_str("&amp;"),
            '<' => html.push_str("&lt;"),
            '>' => html.push_str("&gt;"),
            '"' => html.push_str("&quot;"),
            '\'' => html.push_str("&#39;"),
            '\n' | '\t' => html.push(character),
            _ => html.push(visible(character)),
        }
        html
    })
}
