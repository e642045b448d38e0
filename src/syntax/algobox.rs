//! AlgoBox saves a program as XML. This gives the text that it shows, with the same line numbers.

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use crate::base::diagnostic::SourceError;
use crate::base::source::normalize;
use crate::value::canvas::Colour;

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
    let (items, functions, description) = read(&text).ok_or(SourceError::DamagedAlgoBox)?;
    let lines = items.iter().enumerate().map(|(index, item)| {
        "  ".repeat(item.depth.min(DEEPEST_INDENT)) + &item.line(items.get(index + 1))
    });
    let description = normalize(description.trim());
    let comments = description.lines().map(|line| format!("// {line}"));
    Ok(normalize(
        &lines.chain(functions).chain(comments).map(|line| line + "\n").collect::<String>(),
    ))
}

/// The lines of the program, its `F1` and `F2`, and what its author says of it.
fn read(xml: &str) -> Option<(Vec<Item>, Vec<String>, String)> {
    let (mut reader, mut depth) = (Reader::from_str(xml), 0_usize);
    let (mut items, mut functions, mut description) = (Vec::new(), Vec::new(), String::new());
    let mut window = None;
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
                        functions.push(function("F1(x)", "", &attribute(&tag, "fctcode")?))
                    }
                    "F2" if attribute(&tag, "F2etat").as_deref() == Some("actif") => {
                        let header = format!("F2({})", attribute(&tag, "F2para")?);
                        let [cases, otherwise] = ["F2lignes", "F2defaut"]
                            .map(|name| attribute(&tag, name).unwrap_or_default());
                        functions.push(function(&header, &cases, &otherwise))
                    }
                    "repere" if attribute(&tag, "repetat").as_deref() == Some("actif") => {
                        window = attribute(&tag, "repcode")
                    }
                    "description" => description = attribute(&tag, "texte").unwrap_or_default(),
                    _ => {}
                }
                depth += 1;
            }
            Event::End(_) if depth <= 1 => {
                window.into_iter().for_each(|window| add_window(&mut items, &window));
                return Some((items, functions, description));
            }
            Event::End(_) => depth -= 1,
            Event::Eof => return None,
            _ => {}
        }
    }
}

/// Gives a program that plots its axes, on its first line so that the others keep their numbers.
fn add_window(items: &mut [Item], code: &str) {
    let plots =
        items.iter().any(|it| [Item::PLOT_POINT, Item::PLOT_SEGMENT].contains(&it.parts().0));
    let bounds = Vec::from_iter(code.split('#').take(4).filter_map(|it| it.parse::<f64>().ok()));
    if let [left, right, low, high] = bounds[..]
        && plots
        && left < right
        && low < high
        && let Some(start) = items.iter_mut().find(|it| it.parts().0 == Item::START)
    {
        start.shown += &format!(" ; Repère({left}, {right}, {low}, {high})");
    }
}

/// `cases` are each `CONDITION@VALUE#`.
fn function(header: &str, cases: &str, otherwise: &str) -> String {
    let mut text = format!("Fonction {header}\n");
    for (condition, value) in cases.split('#').filter_map(|case| case.split_once('@')) {
        text += &format!("  Si ({condition}) Alors\n    Retourner ({value})\n  FinSi\n");
    }
    if !otherwise.trim().is_empty() {
        text += &format!("  Retourner {otherwise}\n");
    }
    text + "FinFonction"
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
    const START: &str = "101";
    const PLOT_POINT: &str = "50";
    const PLOT_SEGMENT: &str = "51";

    fn parts(&self) -> (&str, &str) {
        self.code.split_once('#').unwrap_or_default()
    }

    /// With what AlgoBox leaves unsaid: only the code tells a colour, and whether a line ends.
    fn line(&self, next: Option<&Self>) -> String {
        let (kind, fields) = self.parts();
        let (value, flag) = fields.rsplit_once('#').unwrap_or_default();
        let (value, flag) = match kind {
            // Never a directive: `algo test --review` would write the text over the file.
            Self::COMMENT => return format!("// {}", fields.replace(char::is_control, " ")),
            Self::PLOT_POINT | Self::PLOT_SEGMENT if Colour::named(flag).is_some() => {
                return self.shown.replacen(' ', &format!("_{flag} "), 1);
            }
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
