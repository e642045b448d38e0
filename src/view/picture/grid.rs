//! Rows of cells as a board: a maze, the game of life, Wordle's letters.

use super::cells::{self, bare, highlight, is_single, widest};
use super::memory::Memory;
use crate::base::french::{count, shorten};
use crate::base::limits;
use crate::run::record::Shape;
use crate::value::canvas::Colour;
use crate::view::drawing::{Anchor, COLUMN, Drawing, FONT};
use crate::view::paint::Paint;
use crate::view::state::NamedValue;

const SIDE: i32 = 24;
const MARGIN: i32 = 6;

struct Square {
    fill: Paint,
    text: String,
    /// What the text alternative says of it.
    told: String,
}

/// Among the `others`, a grid colours or labels the same cells, and `[row, column]` marks one.
pub fn draw(
    named: &NamedValue,
    others: &mut [Option<NamedValue>],
    memory: &mut Memory,
) -> Result<Drawing, String> {
    let (rows, is_flat) = rows(&named.value).ok_or(
        "un tableau de lignes, dont chacune est un tableau ou un texte d'au plus 70 caractères",
    )?;
    if rows.iter().map(Vec::len).sum::<usize>() > limits::SCENE_CELLS {
        return Err(cells::too_many());
    }
    let are_states = all_among(&rows, "0123?");
    let square = |cell: &String| Square::new(cell, are_states);
    let mut squares = Vec::from_iter(rows.iter().map(|row| Vec::from_iter(row.iter().map(square))));
    for (rank, other) in others.iter_mut().enumerate() {
        other.take_if(|other| !overlay(&mut squares, &named.value, other, rank));
    }

    let name = &named.name;
    let longest = rows.iter().map(Vec::len).max().unwrap_or(0);
    let [across, down] = [("columns", longest), ("rows", rows.len())]
        .map(|(measure, count)| memory.most(name, measure, count.max(1)));
    let characters = widest(squares.iter().flatten().map(|square| &*square.text));
    let side = SIDE.max(memory.most(name, "characters", characters) * COLUMN + 6);
    // Without a text in its cells, a large board may shrink as far as its cursors can be read.
    let font = if characters == 0 { FONT.max(across.max(down) * side / 20) } else { FONT };
    let [of_rows, of_columns] = match is_flat {
        true => [Vec::new(), cells::grouped_cursors(named, 0)],
        false => [0, 1].map(|depth| cells::grouped_cursors(named, depth)),
    };
    let names = widest(of_rows.iter().map(|it| &*it.1)) + usize::from(!of_rows.is_empty());
    let left = MARGIN + memory.most(name, "margin", names) * font * COLUMN / FONT;
    let foot = memory.most(name, "foot", of_columns.len().min(1)) * font * 3 / 2;
    let (width, height) = (left + across * side + MARGIN, 2 * MARGIN + down * SIDE + foot);
    let mut drawing = Drawing { width, height, font, ..Drawing::default() };
    let corner =
        |row: usize, column: usize| [left + column as i32 * side, MARGIN + row as i32 * SIDE];

    let mut rings = Vec::new();
    for (row, line) in squares.iter().enumerate() {
        for (column, Square { fill, text, .. }) in line.iter().enumerate() {
            let [x, y] = corner(row, column);
            drawing.block([x, y], [side, SIDE], 0, [*fill, Paint::Rule]);
            if !text.is_empty() {
                drawing.text([x + side / 2, y + SIDE / 2], text, Anchor::Middle, fill.ink()).bold();
            }
            // A text tells which row was read, but not which of its characters.
            let path = &[row, column][usize::from(is_flat)..];
            let is_text = !is_flat && named.value.part(row).is_some_and(is_single);
            rings.extend(highlight(named, path).filter(|_| !is_text).map(|it| ([x, y], it[1])));
        }
    }
    for ([x, y], edge) in rings {
        drawing.block([x + 1, y + 1], [side - 2, SIDE - 2], 0, [Paint::None, edge]).thick(3);
    }
    for (row, name) in of_rows {
        let at = [left - 2, corner(row, 0)[1] + SIDE / 2];
        drawing.text(at, &format!("{name}→"), Anchor::End, Paint::Accent).bold().follows(&name, at);
    }
    for (column, name) in of_columns {
        let at = [corner(0, column)[0] + side / 2, MARGIN + down * SIDE + foot * 2 / 3];
        let label = drawing.text(at, &format!("↑{name}"), Anchor::Middle, Paint::Accent);
        label.bold().follows(&format!("{name} column"), at);
    }
    let sizes = [count(rows.len(), "ligne"), count(longest, "colonne")].join(" et ");
    let told = |line: &Vec<Square>| Vec::from_iter(line.iter().map(|it| &*it.told)).join(", ");
    let heading = format!("{name}, en grille de {sizes}");
    drawing.title = cells::description(&heading, squares.iter().map(told), " ; ");
    Ok(drawing)
}

impl Square {
    /// A few small numbers stand for states: free, taken, then marked.
    fn new(cell: &str, are_states: bool) -> Self {
        let (fill, text, told) = match (cell, Colour::named(cell)) {
            (_, Some(colour)) => (colour.into(), "", cell),
            ("VRAI" | "#" | "█", _) => (Paint::Ink, "", "plein"),
            ("2", _) if are_states => (Paint::SecondLayer, cell, cell),
            ("3", _) if are_states => (Paint::ThirdLayer, cell, cell),
            ("1", _) if are_states => (Paint::Ink, "", "plein"),
            ("0", _) if are_states => (Paint::Paper, "", "vide"),
            ("FAUX" | "" | " " | "." | "?" | "Vide", _) => (Paint::Paper, "", "vide"),
            _ => (Paint::Paper, cell, cell),
        };
        Self { fill, text: shorten(text, 6), told: told.into() }
    }
}

/// The cells of each row, and whether the value is itself the only row.
fn rows(value: &Shape) -> Option<(Vec<Vec<String>>, bool)> {
    let is_text = |shape: &Shape| shape.text().starts_with('"');
    let row = |shape: &Shape| match shape {
        Shape::Array { cells, .. } if cells.iter().all(is_single) => {
            Some(cells.iter().map(|cell| bare(cell).to_owned()).collect())
        }
        _ if is_text(shape) && !shape.text().ends_with("…\"") => {
            Some(bare(shape).chars().map(String::from).collect())
        }
        _ => None,
    };
    let is_word = |it: &Shape| {
        is_text(it) && bare(it).chars().count() > 1 && Colour::named(bare(it)).is_none()
    };
    match value {
        Shape::Array { cells, .. } if cells.iter().any(|it| !is_single(it) || is_word(it)) => {
            let row =
                |cell: &Shape| if *cell == Shape::Unset { Some(Vec::new()) } else { row(cell) };
            Some((cells.iter().map(row).collect::<Option<_>>()?, false))
        }
        Shape::Array { length: 0, .. } => Some((Vec::new(), false)),
        _ => Some((vec![row(value)?], true)),
    }
}

fn all_among(rows: &[Vec<String>], signs: &str) -> bool {
    rows.iter().flatten().all(|cell| cell.len() == 1 && signs.contains(&**cell))
}

/// Returns whether the value says anything of the cells.
fn overlay(squares: &mut [Vec<Square>], board: &Shape, other: &NamedValue, rank: usize) -> bool {
    let tint = |square: &mut Square| {
        square.fill = Paint::of_layer(rank);
        square.told += &format!(" ({})", other.name);
    };
    let place = |pair: &Shape| {
        let [row, column] = Vec::from_iter(pair.parts()).try_into().ok()?;
        board.offset_of(row.text()).zip(board.column_of(column.text()))
    };
    // With two columns, a list of places could not be told from a grid.
    let is_narrow = squares.iter().all(|line| line.len() == 2);
    let listed = other.value.parts().map(place).collect::<Option<Vec<_>>>().filter(|_| !is_narrow);
    if let Some(places) =
        place(&other.value).map(|one| vec![one]).or(listed.filter(|it| !it.is_empty()))
    {
        for (row, column) in places {
            squares.get_mut(row).and_then(|line| line.get_mut(column)).into_iter().for_each(tint);
        }
        return true;
    }
    let Some((rows, _)) = rows(&other.value) else { return false };
    let are_bits = all_among(&rows, "01?");
    let pairs = squares.iter_mut().zip(&rows).flat_map(|(line, row)| line.iter_mut().zip(row));
    for (square, cell) in pairs {
        let own = Square::new(cell, are_bits);
        if let Some(paint) = Paint::named(cell) {
            square.fill = paint;
            square.told += &format!(" ({cell})");
        } else if own.fill == Paint::Ink {
            tint(square);
        } else if !matches!(&*own.text, "" | "∞" | "-1") && square.fill != Paint::Ink {
            square.fill = Paint::of_layer(rank);
            square.told += &format!(" ({} {cell})", other.name);
            square.text = if square.text.is_empty() { own.text } else { square.text.clone() };
        }
    }
    true
}
