//! A picture as plain SVG elements, for a file or for a page that builds it node by node.
//!
//! It keeps to what word processors import: no style sheet and no marker.

use std::fmt::Write;

use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::paint::Paint;
use crate::base::french::printable;

pub type Point = [i32; 2];

/// The usual size of the type, and the room for one character of it. The usual fixed-width fonts
/// take a little less.
pub const FONT: i32 = 13;
pub const COLUMN: i32 = 8;
pub const LINE: i32 = 17;
const FONTS: &str = "'DejaVu Sans Mono', Consolas, Menlo, 'Liberation Mono', monospace";

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Drawing {
    pub width: i32,
    pub height: i32,
    /// The size of its type, which tells how small it may be shown.
    pub font: i32,
    /// Its text alternative.
    pub title: String,
    pub elements: Vec<Element>,
}

impl Default for Drawing {
    fn default() -> Self {
        Self { width: 0, height: 0, font: FONT, title: String::new(), elements: Vec::new() }
    }
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct Element {
    tag: &'static str,
    attributes: Vec<(&'static str, String)>,
    /// Its fill and its edge.
    #[cfg_attr(test, ts(as = "[String; 2]"))]
    paints: [Paint; 2],
    text: String,
    /// The line of the program that it stands for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    /// The answer that a click on it gives, if a `Lire` offers it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub choice: Option<String>,
    /// What it shows and where, so that a page can slide it from its place in the last picture.
    #[serde(skip_serializing_if = "Option::is_none")]
    motion: Option<(String, Point)>,
}

impl Element {
    pub fn follows(&mut self, identity: &str, place: Point) {
        self.motion = Some((identity.into(), place));
    }

    pub fn bold(&mut self) -> &mut Self {
        self.attributes.push(("font-weight", "bold".into()));
        self
    }

    pub fn thick(&mut self, width: i32) -> &mut Self {
        self.attributes.push(("stroke-width", width.to_string()));
        self
    }
}

/// Which part of a text stands at its point.
#[derive(Clone, Copy)]
pub enum Anchor {
    Start,
    Middle,
    End,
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
    fn add(
        &mut self,
        tag: &'static str,
        attributes: Vec<(&'static str, String)>,
        paints: [Paint; 2],
    ) -> &mut Element {
        let (text, line, choice, motion) = Default::default();
        self.elements.push_mut(Element { tag, attributes, paints, text, line, choice, motion })
    }

    /// `tag` is `polyline` or `polygon`.
    pub fn path(
        &mut self,
        tag: &'static str,
        points: &[Point],
        paints: [Paint; 2],
    ) -> &mut Element {
        let points = Vec::from_iter(points.iter().map(|[x, y]| format!("{x},{y}"))).join(" ");
        self.add(tag, vec![("points", points)], paints)
    }

    /// Lines with round ends, from the commands of an SVG path.
    pub fn outline(&mut self, commands: String, paint: Paint) -> &mut Element {
        let round = ["stroke-linecap", "stroke-linejoin"].map(|name| (name, "round".into()));
        self.add("path", [("d", commands)].into_iter().chain(round).collect(), [Paint::None, paint])
    }

    pub fn wire(&mut self, points: &[Point]) {
        self.path("polyline", points, [Paint::None, Paint::Ink]);
    }

    /// A wire with a head at its last point. It must end along an axis.
    pub fn arrow(&mut self, points: &[Point]) {
        self.wire(points);
        if let [.., [from_x, from_y], [x, y]] = *points {
            let [dx, dy] = [(x - from_x).signum(), (y - from_y).signum()];
            let wing = |side: i32| [x - 7 * dx + side * dy, y - 7 * dy + side * dx];
            self.path("polygon", &[[x, y], wing(3), wing(-3)], [Paint::Ink; 2]);
        }
    }

    pub fn polygon(&mut self, points: &[Point], fill: Paint) -> &mut Element {
        self.path("polygon", points, [fill, Paint::Ink])
    }

    /// A rectangle around its centre, edged in ink.
    pub fn rectangle(
        &mut self,
        [x, y]: Point,
        size: Point,
        radius: i32,
        fill: Paint,
    ) -> &mut Element {
        self.block([x - size[0] / 2, y - size[1] / 2], size, radius, [fill, Paint::Ink])
    }

    /// A rectangle from its top left corner.
    pub fn block(
        &mut self,
        [x, y]: Point,
        [width, height]: Point,
        radius: i32,
        paints: [Paint; 2],
    ) -> &mut Element {
        let place = [("x", x), ("y", y), ("width", width), ("height", height), ("rx", radius)];
        self.add("rect", place.map(|(name, value)| (name, value.to_string())).into(), paints)
    }

    /// One line of text, whose middle is at the height of its point.
    pub fn text(&mut self, [x, y]: Point, text: &str, anchor: Anchor, ink: Paint) -> &mut Element {
        let attributes = vec![
            ("x", x.to_string()),
            ("y", (y + self.font * 5 / FONT).to_string()),
            ("font-family", FONTS.into()),
            ("font-size", self.font.to_string()),
            ("text-anchor", ["start", "middle", "end"][anchor as usize].into()),
        ];
        let element = self.add("text", attributes, [ink, Paint::None]);
        // Plain spaces in a row would show as one.
        element.text = printable(text).replace("  ", "\u{a0}\u{a0}");
        element
    }

    /// Draws a label around its centre.
    pub fn label(&mut self, [x, y]: Point, label: &Label) {
        let top = y - label.size()[1] / 2;
        for (rank, line) in (0..).zip(&label.0) {
            self.text([x, top + rank * LINE + LINE / 2], line, Anchor::Middle, Paint::Ink);
        }
    }

    /// One sheet with another picture under this one, in a type of the same size.
    pub fn above(mut self, other: Self) -> Self {
        let scale = f64::from(self.font) / f64::from(other.font);
        let shift = ("transform", format!("translate(0 {}) scale({scale:.3})", self.height));
        for element in other.elements {
            self.elements.push_mut(element).attributes.push(shift.clone());
        }
        self.width = self.width.max(other.width * self.font / other.font);
        self.height += other.height * self.font / other.font;
        Self { title: format!("{} {}", self.title, other.title), ..self }
    }

    pub fn svg(&self) -> String {
        let Self { width, height, .. } = self;
        let [across, down] = [width, height].map(|length| length * FONT / self.font);
        let mut svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{across}\" height=\"{down}\" \
             viewBox=\"0 0 {width} {height}\">\n<title>{}</title>\n\
             <rect width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>\n",
            escape(&printable(&self.title))
        );
        let shown = self.elements.iter().filter(|element| element.paints != [Paint::None; 2]);
        for Element { tag, attributes, paints: [fill, edge], text, .. } in shown {
            svg.extend(["<", tag]);
            attributes.iter().for_each(|(name, value)| _ = write!(svg, " {name}=\"{value}\""));
            _ = write!(svg, " fill=\"{}\"", fill.row());
            if *edge != Paint::None {
                _ = write!(svg, " stroke=\"{}\"", edge.row());
            }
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
