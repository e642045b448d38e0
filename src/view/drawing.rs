//! A picture as plain SVG elements, for a file or for a page that builds it node by node.
//!
//! It keeps to what word processors import: no style sheet, no marker, no transform.

use std::fmt::Write;

use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use crate::base::french::printable;

pub type Point = [i32; 2];

/// The room for one character. The usual fixed-width fonts take a little less.
const COLUMN: i32 = 8;
const LINE: i32 = 17;
const FONTS: &str = "'DejaVu Sans Mono', Consolas, Menlo, 'Liberation Mono', monospace";
const INK: &str = "#222";

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Drawing {
    pub width: i32,
    pub height: i32,
    pub title: String,
    pub elements: Vec<Element>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Element {
    tag: &'static str,
    attributes: Vec<(&'static str, String)>,
    text: String,
    /// The line of the program that it stands for.
    pub line: Option<usize>,
}

/// A text in lines.
#[derive(Clone)]
pub struct Label(Vec<String>);

impl Label {
    pub fn new(text: &str, columns: usize) -> Self {
        const BOUND: &str = "\u{2007}";
        // A cut would hide a space of a quoted text, so a short one stays whole.
        let printable = printable(text);
        let parts = printable.split('"').enumerate().map(|(rank, part)| {
            let is_short_text = rank % 2 == 1 && part.width() <= columns * 2 / 3;
            part.replace(' ', if is_short_text { BOUND } else { " " })
        });
        let bound = Vec::from_iter(parts).join("\"");
        let options = textwrap::Options::new(columns)
            .word_separator(textwrap::WordSeparator::AsciiSpace)
            .word_splitter(textwrap::WordSplitter::NoHyphenation);
        Self(textwrap::wrap(&bound, options).iter().map(|line| line.replace(BOUND, " ")).collect())
    }

    pub fn followed_by(mut self, other: Self) -> Self {
        self.0.extend(other.0);
        self
    }

    pub fn size(&self) -> Point {
        let columns = self.0.iter().map(|line| line.width()).max().unwrap_or(0);
        [columns as i32 * COLUMN, self.0.len() as i32 * LINE]
    }
}

impl Drawing {
    fn add(&mut self, tag: &'static str, attributes: Vec<(&'static str, String)>) -> &mut Element {
        self.elements.push_mut(Element { tag, attributes, text: String::new(), line: None })
    }

    fn path(&mut self, tag: &'static str, points: &[Point], fill: &str) -> &mut Element {
        let points = Vec::from_iter(points.iter().map(|[x, y]| format!("{x},{y}"))).join(" ");
        self.add(tag, vec![("points", points), ("fill", fill.into()), ("stroke", INK.into())])
    }

    pub fn wire(&mut self, points: &[Point]) {
        self.path("polyline", points, "none");
    }

    /// A wire with a head at its last point. It must end along an axis.
    pub fn arrow(&mut self, points: &[Point]) {
        self.wire(points);
        if let [.., [from_x, from_y], [x, y]] = *points {
            let [dx, dy] = [(x - from_x).signum(), (y - from_y).signum()];
            let wing = |side: i32| [x - 7 * dx + side * dy, y - 7 * dy + side * dx];
            self.path("polygon", &[[x, y], wing(3), wing(-3)], INK);
        }
    }

    pub fn polygon(&mut self, points: &[Point], fill: &str) -> &mut Element {
        self.path("polygon", points, fill)
    }

    pub fn rectangle(
        &mut self,
        [x, y]: Point,
        [width, height]: Point,
        radius: i32,
        fill: &str,
    ) -> &mut Element {
        let place = [
            ("x", x - width / 2),
            ("y", y - height / 2),
            ("width", width),
            ("height", height),
            ("rx", radius),
        ];
        let mut attributes = Vec::from(place.map(|(name, value)| (name, value.to_string())));
        attributes.extend([("fill", fill.into()), ("stroke", INK.into())]);
        self.add("rect", attributes)
    }

    /// Draws a label around its centre.
    pub fn label(&mut self, [x, y]: Point, label: &Label) {
        const BASELINE: i32 = 13;
        let top = y - label.size()[1] / 2;
        for (rank, line) in (0..).zip(&label.0) {
            let attributes = vec![
                ("x", x.to_string()),
                ("y", (top + rank * LINE + BASELINE).to_string()),
                ("font-family", FONTS.into()),
                ("font-size", "13".into()),
                ("text-anchor", "middle".into()),
                ("fill", INK.into()),
            ];
            // Plain spaces in a row would show as one.
            self.add("text", attributes).text = line.replace("  ", "\u{a0}\u{a0}");
        }
    }

    pub fn svg(&self) -> String {
        let Self { width, height, .. } = self;
        let mut svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\">\n<title>{}</title>\n\
             <rect width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>\n",
            escape(&printable(&self.title))
        );
        for Element { tag, attributes, text, .. } in &self.elements {
            svg.extend(["<", tag]);
            attributes.iter().for_each(|(name, value)| _ = write!(svg, " {name}=\"{value}\""));
            _ = match text.is_empty() {
                true => writeln!(svg, "/>"),
                false => writeln!(svg, ">{}</{tag}>", escape(text)),
            };
        }
        svg + "</svg>\n"
    }
}

fn escape(text: &str) -> String {
    // XML has no way to write these two.
    quick_xml::escape::partial_escape(text.replace(['\u{fffe}', '\u{ffff}'], "�")).into()
}

#[cfg(test)]
mod tests {
    use super::Label;

    #[test]
    fn a_short_text_is_not_cut() {
        assert_eq!(Label::new(r#"signe dans " x y""#, 14).0, ["signe dans", r#"" x y""#]);
    }
}
