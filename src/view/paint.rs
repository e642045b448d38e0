//! The colours of pictures.

use serde::{Serialize, Serializer};

use crate::base::table::table;
use crate::value::canvas::Colour;

table! {
    /// A colour's role, with its value on white paper.
    pub enum Paint: &'static str {
        None = "none",
        Paper = "#fff",
        Ink = "#222",
        Soft = "#5b6372",
        Rule = "#d3d7df",
        Accent = "#1a4fc4",
        Neutral = "#eee",
        Cool = "#e8f1fb",
        Warm = "#fdf5dc",
        Repeat = "#fbd9b5",
        Written = "#ffd23f",
        WrittenEdge = "#a86400",
        Read = "#5fd3bf",
        ReadEdge = "#00695f",
        FirstLayer = "#b9d0fb",
        SecondLayer = "#b5e6b9",
        ThirdLayer = "#f6c3d8",
        // What a program names stays the same in a dark theme, and so does the text on it.
        Grey = "#6b7280",
        Red = "#d32f2f",
        Orange = "#f08c1a",
        Yellow = "#e8c01a",
        Green = "#2e7d32",
        Blue = "#2f6fde",
        Violet = "#8e44c9",
        Pink = "#f27eb2",
        Brown = "#96603a",
        White = "#fff",
        Black = "#111",
    }
}

impl Paint {
    /// What a text needs to be read on it.
    pub fn ink(self) -> Self {
        use Paint::*;
        match self {
            Ink => Paper,
            Grey | Red | Green | Blue | Violet | Brown | Black => White,
            Orange | Yellow | Pink | White => Black,
            _ => Ink,
        }
    }

    /// The colour that a text names, in full or by Wordle's letters.
    pub fn named(text: &str) -> Option<Self> {
        match text {
            "V" | "v" => Some(Self::Green),
            "J" | "j" => Some(Self::Yellow),
            "G" | "g" => Some(Self::Grey),
            _ => Colour::named(text).map(Self::from),
        }
    }

    /// The tint of the layer that has this rank in a picture.
    pub fn of_layer(rank: usize) -> Self {
        [Self::FirstLayer, Self::SecondLayer, Self::ThirdLayer, Self::Repeat][rank % 4]
    }
}

impl From<Colour> for Paint {
    fn from(colour: Colour) -> Self {
        match colour {
            Colour::Black => Self::Ink,
            Colour::Grey => Self::Grey,
            Colour::White => Self::Paper,
            Colour::Red => Self::Red,
            Colour::Orange => Self::Orange,
            Colour::Yellow => Self::Yellow,
            Colour::Green => Self::Green,
            Colour::Blue => Self::Blue,
            Colour::Violet => Self::Violet,
            Colour::Pink => Self::Pink,
            Colour::Brown => Self::Brown,
        }
    }
}

/// A page gets a value of CSS, which its theme may replace.
impl Serialize for Paint {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::None => out.serialize_str(self.row()),
            _ => out.collect_str(&format_args!("var(--paint-{self:?}, {})", self.row())),
        }
    }
}
