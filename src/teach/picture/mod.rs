//! Whether two drawings are the same picture, in whatever order and pieces each was drawn.

mod grid;

use std::collections::HashSet;

use self::grid::Grid;
use super::doubt::Doubt;
use crate::base::limits;
use crate::value::canvas::{Canvas, Colour, Position, Stroke, bounds, ends};
use crate::value::print;

/// Gives what only the teacher can settle. The error says what is wrong, and follows « mais ».
pub fn compare(model: &Canvas, drawn: &[Stroke]) -> Result<Option<Doubt>, String> {
    let doubt = |what: &str| {
        Ok(Some(Doubt::about(
            format!("le dessin attendu, mais {what}"),
            format!("le dessin a la bonne forme, mais {what}"),
        )))
    };
    let [wanted, own] = [model.visible(), drawn].map(|strokes| {
        Vec::from_iter(strokes.iter().copied().filter(|stroke| stroke.colour != Colour::White))
    });
    match (&wanted[..], &own[..]) {
        ([], []) => return Ok(None),
        (_, []) => return Err("le programme ne dessine rien".into()),
        ([], [extra, ..]) => return Err(format!("{} n'en fait pas partie", told(extra))),
        _ => {}
    }
    let grid = Grid::around(&wanted);
    let length = |strokes: &[Stroke]| {
        strokes.iter().filter_map(|it| grid.cells(it)).map(|cells| cells.len() as u64).sum::<u64>()
    };
    if length(drawn) > limits::PICTURE_INK.max(limits::SUBMISSION_SLACK * length(&wanted)) {
        let reason = "le dessin a trop de traits pour être comparé";
        return Ok(Some(Doubt::about("un dessin qui repasse des milliers de fois", reason.into())));
    }
    let is_inside = own.iter().all(|stroke| grid.cells(stroke).is_some());
    if is_inside && grid.surface(model.visible()).looks_like(&grid.surface(drawn)) {
        let is_exact = points(&wanted) == points(&own);
        return if is_exact { Ok(None) } else { doubt("des points sont un peu à côté") };
    }
    let missing = grid.uncovered(&wanted, &grid.layers(&own));
    let reason = match (grid.uncovered(&own, &grid.layers(&wanted)), missing) {
        (None, None) => return doubt("des traits en recouvrent d'autres"),
        (_, None) if own.len() < drawn.len() => return doubt("des traits sont effacés en blanc"),
        (Some(extra), _) => format!("{} n'en fait pas partie", told(extra)),
        (None, Some(missing)) => format!("il y manque {}", told(missing)),
    };
    if grid.has_colours && are_alike(grid.without_colours(), &wanted, &own) {
        return Err("ses couleurs ne sont pas les bonnes".into());
    }
    // In a plane with axes, the place is the answer.
    match (!model.has_axes).then(|| motion(grid, &wanted, &own)).flatten() {
        Some(motion) => doubt(&format!("il est {motion}")),
        None => Err(reason),
    }
}

fn told(stroke: &Stroke) -> String {
    match [stroke.from, stroke.to].map(print::position) {
        [point, _] if stroke.is_point() => format!("le point {point}"),
        [from, to] => format!("le trait de {from} à {to}"),
    }
}

/// A point stands for a value, which the eye would not check to five digits.
fn points(strokes: &[Stroke]) -> HashSet<String> {
    strokes.iter().filter(|stroke| stroke.is_point()).map(told).collect()
}

fn are_alike(grid: Grid, wanted: &[Stroke], own: &[Stroke]) -> bool {
    own.iter().all(|stroke| grid.cells(stroke).is_some())
        && grid.layers(wanted).looks_like(&grid.layers(own))
}

/// What would make a drawing the one that is wanted, if a move, right angles or a mirror can.
fn motion(grid: Grid, wanted: &[Stroke], own: &[Stroke]) -> Option<&'static str> {
    let corner = |strokes: &[Stroke]| bounds(ends(strokes)).unwrap_or_default()[0];
    let mapped = |strokes: &[Stroke], map: &dyn Fn(Position) -> Position| {
        Vec::from_iter(strokes.iter().map(|it| Stroke {
            from: map(it.from),
            to: map(it.to),
            ..*it
        }))
    };
    let fits = |&symmetry: &u8| {
        let turned = mapped(own, &|[x, y]| {
            let start = [x, if symmetry < 4 { y } else { -y }];
            (0..symmetry % 4).fold(start, |[x, y], _| [-y, x])
        });
        let [from, to] = [corner(&turned), corner(wanted)];
        are_alike(
            grid,
            wanted,
            &mapped(&turned, &|[x, y]| [x - from[0] + to[0], y - from[1] + to[1]]),
        )
    };
    [0, 1, 2, 3, 4, 6].into_iter().find(fits).map(|symmetry| match symmetry {
        0 => "déplacé",
        1..4 => "tourné",
        _ => "retourné, comme dans un miroir",
    })
}
