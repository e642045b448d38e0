//! Whether text is coloured and wrapped, and in which colours.

use std::fmt::Display;

use anstyle::{AnsiColor, Style};
use textwrap::core::display_width;

use crate::syntax::Synonyms;
use crate::syntax::highlight::{self, Class};

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default();
pub const BAD: Style = AnsiColor::Red.on_default();
pub const MARKED: Style = AnsiColor::Yellow.on_default().bold();

#[derive(Clone, Copy, Debug, Default)]
pub struct Look {
    pub colour: bool,
    /// Where to wrap sentences; `None` leaves each on one line.
    pub width: Option<usize>,
}

/// The size of a terminal.
#[derive(Clone, Copy, Debug)]
pub struct Size {
    pub columns: usize,
    pub rows: usize,
}

impl Look {
    /// Breaks each line that is too long between words. What follows hangs under the line's
    /// second column if it has one, as in a list of options.
    pub fn wrap(self, text: &str) -> String {
        let Some(width) = self.width else { return text.into() };
        let lines = text.split('\n').map(|line| match display_width(line) > width {
            true => wrapped(line, width),
            false => line.into(),
        });
        lines.collect::<Vec<_>>().join("\n")
    }

    /// Ends a line that is too long on `…`, whatever its colours.
    pub fn cut(self, line: &str) -> String {
        let Some(width) = self.width.filter(|&width| display_width(line) > width) else {
            return line.into();
        };
        let ends = line.char_indices().map(|(at, _)| at);
        let end = ends.take_while(|&end| display_width(&line[..end]) < width).last().unwrap_or(0);
        format!("{}…{}", &line[..end], if self.colour { "\x1b[0m" } else { "" })
    }

    /// The look of what is shown that many columns further right.
    pub fn narrowed(self, columns: usize) -> Self {
        Self { width: self.width.map(|width| width.saturating_sub(columns)), ..self }
    }

    pub fn paint(self, style: Style, text: impl Display) -> String {
        if self.colour { format!("{style}{text}{style:#}") } else { text.to_string() }
    }

    /// Code in colour. Each line closes its own colours, so that the result can be cut into lines.
    pub fn code(self, code: &str) -> String {
        if !self.colour {
            return code.into();
        }
        let (mut painted, mut end) = (String::new(), 0);
        for (range, class) in highlight::classify(code, &Synonyms::default()) {
            let style = match class {
                Class::Keyword => AnsiColor::Blue.on_default().bold(),
                Class::Type => AnsiColor::Cyan.on_default(),
                Class::Literal => AnsiColor::Magenta.on_default(),
                Class::Text => GOOD,
                Class::Comment => DIM,
            };
            painted += &code[end..range.start];
            end = range.end;
            let lines = code[range].split('\n').map(|line| self.paint(style, line));
            painted += &Vec::from_iter(lines).join("\n");
        }
        painted + &code[end..]
    }
}

fn wrapped(line: &str, width: usize) -> String {
    // A space inside guillemets or before a colon must not end a line.
    const BOUND: &str = "\u{202f}";
    let words = line.trim_start();
    let indent = &line[..line.len() - words.len()];
    let second_column = words
        .split_once("  ")
        .map(|(_, rest)| display_width(&line[..line.len() - rest.trim_start().len()]));
    let hanging = second_column.filter(|column| *column <= width / 2).unwrap_or(indent.len() + 2);
    let hanging = " ".repeat(hanging.max(4).min(width / 2));
    let bound = [" »", " :", " ;", " ?"]
        .iter()
        .fold(words.replace("« ", &format!("«{BOUND}")), |text, sign| {
            text.replace(sign, &sign.replace(' ', BOUND))
        });
    let options = textwrap::Options::new(width)
        .initial_indent(indent)
        .subsequent_indent(&hanging)
        .break_words(false)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(&bound, options).replace(BOUND, " ")
}
