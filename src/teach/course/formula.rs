//! A formula in LaTeX, as MathML.

use math_core::{LatexToMathML, MathCoreConfig, MathDisplay};
use quick_xml::Reader;
use quick_xml::events::Event;

use crate::base::french::{printable, quote};

#[rustfmt::skip]
const TAGS: [&str; 26] = [
    "math", "mi", "mn", "mo", "mtext", "mspace", "mrow", "mfrac", "msqrt", "mroot", "mstyle",
    "mpadded", "mphantom", "menclose", "msub", "msup", "msubsup", "munder", "mover", "munderover",
    "mmultiscripts", "mprescripts", "mtable", "mtr", "mtd", "span",
];

/// The error is in French.
pub fn mathml(latex: &str, is_apart: bool) -> Result<String, String> {
    let display = if is_apart { MathDisplay::Block } else { MathDisplay::Inline };
    let converter = LatexToMathML::new(MathCoreConfig::default()).expect("it has no macros");
    let shown = |text: &str| quote(&printable(text.trim()));
    let place = match converter.convert_with_local_state(latex, display) {
        Ok(converted) if is_only_mathml(&converted.mathml) => return Ok(converted.mathml),
        Ok(_) => None,
        Err(error) => latex.get(error.0).filter(|part| !part.trim().is_empty()),
    };
    let place = place.map_or(String::new(), |part| format!(" à {}", shown(part)));
    Err(format!(
        "La formule {} est illisible{place}. Un simple dollar s'écrit « \\$ ».",
        shown(latex)
    ))
}

/// The converter does not escape the argument of `\operatorname`, so its result is not trusted.
fn is_only_mathml(text: &str) -> bool {
    let mut reader = Reader::from_str(text);
    loop {
        match reader.read_event() {
            Ok(Event::Start(tag) | Event::Empty(tag)) => {
                let mut names =
                    tag.attributes().map(|it| it.map(|it| it.key.0.to_ascii_lowercase()));
                let is_inert = names
                    .all(|it| it.is_ok_and(|it| !it.starts_with("on") && !it.contains("href")));
                if !(is_inert && TAGS.contains(&tag.name().0)) {
                    return false;
                }
            }
            Ok(Event::End(_) | Event::Text(_) | Event::GeneralRef(_)) => {}
            Ok(Event::Eof) => return true,
            _ => return false,
        }
    }
}
