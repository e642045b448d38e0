//! Stacks as pegs, with their first items at the bottom. A number is a disc of that size.

use super::cells::{self, Identities, bare, highlight, is_single, number, widest};
use super::memory::Memory;
use crate::base::french::shorten;
use crate::run::record::Shape;
use crate::view::drawing::{Anchor, COLUMN, Drawing};
use crate::view::paint::Paint;
use crate::view::state::NamedValue;

const MARGIN: i32 = 8;
const FLOOR: i32 = 18;
const WIDEST_DISC: i32 = 104;
const DISCS: [Paint; 7] = {
    use Paint::*;
    [Red, Orange, Yellow, Green, Blue, Violet, Pink]
};

struct Peg {
    name: String,
    /// From the bottom up, each with whether it was just written or read.
    items: Vec<(Shape, Option<[Paint; 2]>)>,
}

impl Peg {
    /// The stack at `path` in a variable.
    fn new(name: &str, named: &NamedValue, path: &[usize]) -> Option<Self> {
        let Some(Shape::Array { cells, .. }) = named.value.at(path) else { return None };
        let item = |(offset, cell): (usize, &Shape)| {
            (cell.clone(), highlight(named, &[path, &[offset]].concat()))
        };
        let items = cells.iter().enumerate().filter(|(_, cell)| **cell != Shape::Unset).map(item);
        cells.iter().all(is_single).then(|| Self { name: name.into(), items: items.collect() })
    }
}

/// Among the `others`, a stack is one more peg, and the letters of a text name the pegs.
pub fn draw(
    named: &NamedValue,
    others: &mut [Option<NamedValue>],
    memory: &mut Memory,
) -> Result<Drawing, String> {
    let letters = others.iter().flatten().find(|it| it.value.text().starts_with('"'));
    let letters = letters.map(|it| Vec::from_iter(bare(&it.value).chars().map(String::from)));
    let mut pegs = read(named, letters)
        .ok_or("une pile, ou un tableau ou un dictionnaire de piles, comme [[3, 2, 1], [], []]")?;
    for other in others {
        let peg = other.as_ref().and_then(|other| Peg::new(&other.name, other, &[]));
        other.take_if(|other| peg.is_none() && !other.value.text().starts_with('"'));
        pegs.extend(peg);
    }
    if pegs.len() > 1 {
        // In rows of a fixed length, 0 is a place without a disc.
        pegs.iter_mut().for_each(|peg| peg.items.retain(|(item, _)| item.text() != "0"));
    }

    let items = || pegs.iter().flat_map(|peg| &peg.items).map(|(item, _)| item);
    let size = |item: &Shape| number(item).filter(|size| *size > 0.0 && size.is_finite());
    // On one peg, they are more likely the values of a stack than discs.
    let are_discs = pegs.len() > 1 && items().all(|item| size(item).is_some());
    let largest =
        memory.greatest(&named.name, "disc", items().filter_map(size).fold(1.0, f64::max));
    let tallest = pegs.iter().map(|peg| peg.items.len()).max().unwrap_or(0);
    let floors = if are_discs { items().count().max(2) } else { tallest.max(4) };
    let floors = memory.most(&named.name, "floors", floors);
    let columns = memory.most(&named.name, "columns", widest(items().map(bare)).clamp(4, 12));
    let room = if are_discs { WIDEST_DISC } else { (columns + 2) * COLUMN };
    let names = widest(pegs.iter().map(|peg| &*peg.name)).min(14) as i32 * COLUMN;
    let (slot, foot) = (room.max(names) + 10, MARGIN + floors * FLOOR + FLOOR / 2);

    let (width, height) = (2 * MARGIN + slot * pegs.len() as i32, foot + 26);
    let mut drawing = Drawing { width, height, ..Drawing::default() };
    let mut identities = Identities::default();
    let centre = |rank: usize| MARGIN + rank as i32 * slot + slot / 2;
    for (rank, peg) in pegs.iter().enumerate() {
        let (x, wood) = (centre(rank), [Paint::Soft, Paint::None]);
        drawing.block([x - slot / 2 + 2, foot], [slot - 4, 4], 2, wood);
        if are_discs {
            drawing.block([x - 2, MARGIN], [4, foot - MARGIN], 2, wood);
        }
        drawing.text([x, foot + 15], &shorten(&peg.name, 14), Anchor::Middle, Paint::Ink).bold();
    }
    for (rank, peg) in pegs.iter().enumerate() {
        for (floor, (item, lit)) in (1..).zip(&peg.items) {
            let (at, identity) = ([centre(rank), foot - floor * FLOOR], identities.of(bare(item)));
            let (width, paints) = match size(item).filter(|_| are_discs) {
                Some(size) => {
                    let fill = DISCS[(size.ceil() as usize - 1) % DISCS.len()];
                    let width = 16 + (f64::from(room - 16) * size / largest) as i32;
                    (width, [fill, if lit.is_some() { Paint::Ink } else { Paint::Paper }])
                }
                None => (room, lit.unwrap_or([Paint::Cool, Paint::Soft])),
            };
            let radius = if are_discs { FLOOR / 2 } else { 2 };
            let disc = drawing.block([at[0] - width / 2, at[1]], [width, FLOOR], radius, paints);
            disc.follows(&identity, at);
            let (middle, text) = ([at[0], at[1] + FLOOR / 2], shorten(bare(item), 12));
            let label = drawing.text(middle, &text, Anchor::Middle, paints[0].ink());
            label.bold().follows(&(identity + " label"), at);
        }
        let area = drawing.block([centre(rank) - slot / 2, 0], [slot, height], 6, [Paint::None; 2]);
        area.choice = Some(peg.name.clone());
    }
    let told = |peg: &Peg| match &Vec::from_iter(peg.items.iter().map(|it| bare(&it.0)))[..] {
        [] => format!("{} est vide", peg.name),
        items => format!("{} porte {}", peg.name, items.join(", ")),
    };
    let heading = format!("{}, en tours, de bas en haut", named.name);
    drawing.title = cells::description(&heading, pegs.iter().map(told), " ; ");
    Ok(drawing)
}

fn read(named: &NamedValue, letters: Option<Vec<String>>) -> Option<Vec<Peg>> {
    let value = &named.value;
    if value.parts().all(is_single) {
        return match letters {
            Some(letters) => by_disc(named, letters),
            None => Some(vec![Peg::new(&named.name, named, &[])?]),
        };
    }
    let keys = cells::keys(value);
    let names = letters.filter(|letters| letters.len() == keys.len()).unwrap_or(keys);
    let pegs = names.iter().enumerate().map(|(rank, name)| Peg::new(name, named, &[rank]));
    pegs.collect::<Option<Vec<_>>>().filter(|pegs| !pegs.is_empty())
}

/// Reads an array that gives the peg of each disc, by its letter or its number, the smallest first.
fn by_disc(named: &NamedValue, letters: Vec<String>) -> Option<Vec<Peg>> {
    let Shape::Array { cells, low, .. } = &named.value else { return None };
    let mut pegs = Vec::from_iter(letters.into_iter().map(|name| Peg { name, items: Vec::new() }));
    for (offset, cell) in cells.iter().enumerate().rev() {
        let by_number = || bare(cell).parse::<usize>().ok()?.checked_sub(low.parse().ok()?);
        let rank = pegs.iter().position(|peg| peg.name == bare(cell)).or_else(by_number)?;
        let disc = Shape::Text((offset + 1).to_string());
        pegs.get_mut(rank)?.items.push((disc, highlight(named, &[offset])));
    }
    Some(pegs)
}
