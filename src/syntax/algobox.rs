//! AlgoBox saves a program as XML. This gives the text that it shows, with the same line numbers.

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use crate::base::diagnostic::SourceError;
use crate::base::source::normalize;

/// Deeper lines are no easier to read, and would make the text larger than its file.
const DEEPEST_INDENT: usize = 12;

struct Item {
    depth: usize,
    shown: String,
    /// The number of its kind, then its fields, all apart by `#`.
    code: String,
}

/// Any other text is given back as it is.
pub fn listing(text: String) -> Result<String, SourceError> {
    let after_prolog = match text.strip_prefix("<?xml") {
        Some(rest) => rest.split_once("?>").map_or("", |(_, rest)| rest),
        None => &text,
    };
    if !after_prolog.trim_start().starts_with("<Algo>") {
        return Ok(text);
    }
    let (items, function, description) = read(&text).ok_or(SourceError::DamagedAlgoBox)?;
    let lines = items.iter().enumerate().map(|(index, item)| {
        "  ".repeat(item.depth.min(DEEPEST_INDENT)) + &item.line(items.get(index + 1))
    });
    let description = normalize(description.trim());
    let comments = description.lines().map(|line| format!("// {line}"));
    let function = function.map(|code| format!("Fonction F1(x)\n  Retourner {code}\nFinFonction"));
    Ok(normalize(
        &lines.chain(function).chain(comments).map(|line| line + "\n").collect::<String>(),
    ))
}

/// The lines of the program, the formula of its `F1`, and what its author says of it.
fn read(xml: &str) -> Option<(Vec<Item>, Option<String>, String)> {
    let (mut reader, mut depth) = (Reader::from_str(xml), 0_usize);
    let (mut items, mut function, mut description) = (Vec::new(), None, String::new());
    reader.config_mut().expand_empty_elements = true;
    loop {
        match reader.read_event().ok()? {
            Event::Start(tag) => {
                match tag.name().0 {
                    "item" => items.push(Item {
                        depth: depth.saturating_sub(1),
                        shown: attribute(&tag, "algoitem")?,
                        code: attribute(&tag, "code")?,
                    }),
                    "fonction" if attribute(&tag, "fctetat").as_deref() == Some("actif") => {
                        function = attribute(&tag, "fctcode")
                    }
                    "description" => description = attribute(&tag, "texte").unwrap_or_default(),
                    _ => {}
                }
                depth += 1;
            }
            Event::End(_) if depth <= 1 => return Some((items, function, description)),
            Event::End(_) => depth -= 1,
            Event::Eof => return None,
            _ => {}
        }
    }
}

fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    let attribute = tag.try_get_attribute(name).ok()??;
    Some(attribute.normalized_value(XmlVersion::Implicit1_0).ok()?.into())
}

impl Item {
    const READ: &str = "2";
    const SHOW_VARIABLE: &str = "3";
    const SHOW_MESSAGE: &str = "4";
    const COMMENT: &str = "19";
    const SHOW_EXPRESSION: &str = "20";

    fn parts(&self) -> (&str, &str) {
        self.code.split_once('#').unwrap_or_default()
    }

    /// With what AlgoBox leaves unsaid: only the code tells whether an output ends its line.
    fn line(&self, next: Option<&Self>) -> String {
        let (kind, fields) = self.parts();
        let (value, flag) = fields.rsplit_once('#').unwrap_or_default();
        let (value, flag) = match kind {
            // Never a directive: `algo test --review` would write the text over the file.
            Self::COMMENT => return format!("// {}", fields.replace(char::is_control, " ")),
            Self::SHOW_MESSAGE => {
                (format!("\"{}\"", value.replace('\\', "\\\\").replace('"', "\\\"")), flag)
            }
            Self::SHOW_EXPRESSION => (value.into(), flag),
            Self::SHOW_VARIABLE => {
                let (_, place) = self.shown.split_once(' ').unwrap_or_default();
                (place.into(), fields.split('#').nth(1).unwrap_or_default())
            }
            _ => return self.shown.clone(),
        };
        // AlgoBox reads on a line of its own.
        let ends_line = flag == "1" || next.is_some_and(|next| next.parts().0 == Self::READ);
        format!("AFFICHER {value}{}", if ends_line { "" } else { " sans retour" })
    }
}
