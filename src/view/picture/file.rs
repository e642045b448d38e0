//! A file: its lines, and where the next read or write takes place.

use super::cells::{description, widest};
use crate::run::record::FileShape;
use crate::view::drawing::{Anchor, COLUMN, Drawing};
use crate::view::paint::Paint;

const ROW: i32 = 22;
/// The room on the left, for the cursor's mark.
const MARGIN: i32 = 22;
const END: &str = "fin du fichier";

pub fn draw(file: &FileShape) -> Drawing {
    let (started, above) = file.before.split_last().map_or(("", &[][..]), |it| (it.0, it.1));
    let current = started.to_owned() + file.after.first().map_or("", String::as_str);
    let has_current = !started.is_empty() || !file.after.is_empty();
    let [cut_above, cut_below] = file.is_cut.map(|is_cut| is_cut.then_some("…"));
    let mut rows = Vec::from_iter(cut_above.into_iter().chain(above.iter().map(String::as_str)));
    let at = rows.len() as i32;
    rows.extend(has_current.then_some(&*current));
    rows.extend(file.after.iter().skip(1).map(String::as_str).chain(cut_below));

    let heading = format!("{}, {}", file.name, file.state());
    let width = COLUMN * (widest(rows.iter().copied().chain([&*heading, END])) as i32 + 2);
    let mut drawing = Drawing { width: MARGIN + width + 4, ..Drawing::default() };
    drawing.text([MARGIN, ROW / 2], &heading, Anchor::Start, Paint::Ink).bold();
    let mut top = ROW;
    for (rank, text) in (0..).zip(&rows) {
        let is_behind = rank < at && file.access.is_some();
        let fill = if is_behind { Paint::Neutral } else { Paint::Paper };
        drawing.block([MARGIN, top], [width, ROW], 0, [fill, Paint::Soft]);
        drawing.text([MARGIN + COLUMN, top + ROW / 2], text, Anchor::Start, Paint::Ink);
        top += ROW;
    }
    if cut_below.is_none() {
        drawing.text([MARGIN + COLUMN, top + ROW / 2], END, Anchor::Start, Paint::Soft);
    }
    drawing.height = top + ROW;
    if file.access.is_some() {
        let (x, y) =
            (MARGIN + COLUMN * (1 + widest([started]) as i32) - 2, ROW * (at + 1) + ROW / 2);
        let mark = [[4, y - 6], [MARGIN - 5, y], [4, y + 6]];
        drawing.path("polygon", &mark, [Paint::Accent; 2]).follows("mark", [0, y]);
        let bar = drawing.path("polyline", &[[x, y - 8], [x, y + 8]], [Paint::None, Paint::Accent]);
        bar.thick(2).follows("bar", [x, y]);
    }
    let place = match (file.access, file.after.first()) {
        (None, _) => String::new(),
        (_, Some(next)) => format!(" Le curseur est devant « {next} »."),
        (_, None) => " Le curseur est à la fin.".into(),
    };
    drawing.title = description(&heading, rows.iter().map(|it| (*it).into()), " ; ") + &place;
    drawing
}
