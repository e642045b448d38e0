//! Numbers as bars: upright for an array, and lying beside their keys for a dictionary.

use super::cells::{self, Identities, bare, highlight, number, widest};
use super::memory::Memory;
use crate::base::french::shorten;
use crate::run::record::Shape;
use crate::view::drawing::{Anchor, COLUMN, Drawing, FONT, LINE};
use crate::view::paint::Paint;
use crate::view::state::NamedValue;

const MARGIN: i32 = 8;
/// With more cells, only some have their index, and none its value.
const LABELLED: i32 = 24;

struct Bars<'b> {
    named: &'b NamedValue,
    keys: Vec<String>,
    values: Vec<&'b Shape>,
    /// The least and the greatest of the scale, which holds zero.
    range: [f64; 2],
    /// The room to keep: for the bars, and for the characters of a value.
    count: i32,
    columns: i32,
}

/// Widens the scale that a group of views shares, so that it holds these values, and gives it.
pub fn scale(named: &NamedValue, group: &str, memory: &mut Memory) -> [f64; 2] {
    let finite = || named.value.parts().filter_map(number).filter(|it| it.is_finite());
    let low = -memory.greatest(group, "depth", -finite().fold(0.0, f64::min));
    let high = memory.greatest(group, "height", finite().fold(0.0, f64::max));
    [low, if high == low { 1.0 } else { high }]
}

pub fn draw(named: &NamedValue, group: &str, memory: &mut Memory) -> Result<Drawing, String> {
    let (name, values) = (&named.name, Vec::from_iter(named.value.parts()));
    if named.value.length().is_none() {
        return Err("un tableau ou un dictionnaire de nombres".into());
    }
    if let Some(odd) = values.iter().find(|it| ***it != Shape::Unset && number(it).is_none()) {
        let odd = if cells::is_single(odd) { odd.text() } else { "d'autres cases" };
        return Err(format!("des nombres, mais une case contient {odd}"));
    }
    let bars = Bars {
        named,
        keys: cells::keys(&named.value),
        range: scale(named, group, memory),
        count: memory.most(name, "bars", values.len()),
        columns: memory.most(name, "digits", widest(values.iter().map(|it| bare(it)))),
        values,
    };
    let is_array = matches!(named.value, Shape::Array { .. });
    let mut drawing = if is_array { bars.upright(memory) } else { bars.lying() };
    let item = |(key, value): (&String, &&Shape)| match is_array {
        true => bare(value).to_owned(),
        false => format!("{key}, {}", bare(value)),
    };
    let items = bars.keys.iter().zip(&bars.values).map(item);
    drawing.title = cells::description(&format!("{name}, en barres"), items, " ; ");
    for (offset, cursor) in cells::cursors(named, 0) {
        drawing.title += &format!(" {cursor} désigne la case {}.", bars.keys[offset]);
    }
    Ok(drawing)
}

impl Bars<'_> {
    /// Where a value falls on a scale of that length.
    fn level(&self, value: f64, length: i32) -> i32 {
        let [low, high] = self.range;
        ((value.clamp(low, high) - low) / (high - low) * f64::from(length)).round() as i32
    }

    /// The levels of the two ends of a bar, the lower first.
    fn ends(&self, value: &Shape, length: i32) -> [i32; 2] {
        let [zero, end] = [0.0, number(value).unwrap_or(0.0)].map(|it| self.level(it, length));
        [zero.min(end), zero.max(end).max(zero.min(end) + 1)]
    }

    fn paints(&self, offset: usize) -> [Paint; 2] {
        let is_finite = number(self.values[offset]).is_some_and(f64::is_finite);
        let plain =
            if is_finite { [Paint::FirstLayer, Paint::Accent] } else { [Paint::None, Paint::Rule] };
        highlight(self.named, &[offset]).unwrap_or(plain)
    }

    fn upright(&self, memory: &mut Memory) -> Drawing {
        let is_labelled = self.count <= LABELLED;
        let slot = match is_labelled {
            true => (self.columns.min(8) * COLUMN + 6).max((260 / self.count.max(1)).clamp(22, 48)),
            false => (480 / self.count).max(2),
        };
        let span = slot * self.count.max(1);
        let font = if is_labelled { FONT } else { span / 32 };
        let (line, length) = (font * LINE / FONT, (span * 3 / 10).max(90));
        let (left, foot) = (MARGIN + font * 3 / 2, MARGIN + line + length);
        let mut drawing = Drawing { width: span + 2 * left, font, ..Drawing::default() };
        let centre = |offset: usize| left + offset as i32 * slot + slot / 2;
        let pace = if is_labelled { 1 } else { (self.count as usize).div_ceil(50) * 10 };
        let mut identities = Identities::default();
        for (offset, (key, value)) in self.keys.iter().zip(&self.values).enumerate() {
            let ([low, high], [fill, edge]) = (self.ends(value, length), self.paints(offset));
            let (x, identity) = (centre(offset), identities.of(bare(value)));
            let paints = if slot > 5 { [fill, edge] } else { [edge, Paint::None] };
            let width = slot - slot / 6;
            let bar = drawing.block([x - width / 2, foot - high], [width, high - low], 0, paints);
            bar.follows(&identity, [x, 0]);
            if is_labelled {
                let at = [x, foot - high - line / 2];
                let label = drawing.text(at, &shorten(bare(value), 8), Anchor::Middle, Paint::Ink);
                label.bold().follows(&(identity + " label"), [x, 0]);
            }
            if offset == 0 || (offset + 1) % pace == 0 {
                drawing.text([x, foot + line * 2 / 3], key, Anchor::Middle, Paint::Soft);
            }
        }
        let mut rows = Vec::<Vec<[i32; 2]>>::new();
        for (offset, name) in cells::cursors(self.named, 0) {
            // Each takes the first row where it touches no other name.
            let half = (widest([name]) as i32 + 1) * font * COLUMN / FONT / 2 + 2;
            let [start, end] = [centre(offset) - half, centre(offset) + half];
            let is_free = |row: &Vec<[i32; 2]>| row.iter().all(|it| it[1] <= start || end <= it[0]);
            let row = rows.iter().position(is_free).unwrap_or(rows.len());
            rows.resize(rows.len().max(row + 1), Vec::new());
            rows[row].push([start, end]);
            let at = [centre(offset), foot + line * (row as i32 + 1) + line * 2 / 3];
            let label = drawing.text(at, &format!("↑{name}"), Anchor::Middle, Paint::Accent);
            label.bold().follows(name, at);
        }
        let rows = memory.most(&self.named.name, "cursors", rows.len().max(2));
        Drawing { height: foot + line * (1 + rows) + MARGIN / 2, ..drawing }
    }

    fn lying(&self) -> Drawing {
        const LENGTH: i32 = 190;
        let keys = Vec::from_iter(self.keys.iter().map(|key| shorten(key, 24)));
        let left = MARGIN + (widest(keys.iter().map(String::as_str)) as i32 + 1) * COLUMN;
        let names = widest(self.named.cursors.iter().map(|cursor| &*cursor.name)).max(4) as i32;
        let width = left + LENGTH + (self.columns + names + 3) * COLUMN + MARGIN;
        let height = 2 * MARGIN + self.count.max(1) * LINE;
        let mut drawing = Drawing { width, height, ..Drawing::default() };
        let cursors = cells::grouped_cursors(self.named, 0);
        for (offset, (key, value)) in keys.iter().zip(&self.values).enumerate() {
            let ([low, high], y) =
                (self.ends(value, LENGTH), MARGIN + offset as i32 * LINE + LINE / 2);
            drawing.text([left - COLUMN, y], key, Anchor::End, Paint::Ink);
            drawing.block([left + low, y - 6], [high - low, 13], 0, self.paints(offset));
            let x = left + high + COLUMN / 2;
            drawing.text([x, y], bare(value), Anchor::Start, Paint::Ink).bold();
            if let Some((_, names)) = cursors.iter().find(|it| it.0 == offset) {
                let at = [x + (widest([bare(value)]) as i32 + 1) * COLUMN, y];
                drawing.text(at, &format!("←{names}"), Anchor::Start, Paint::Accent).bold();
            }
        }
        drawing
    }
}
