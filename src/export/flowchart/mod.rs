//! A flowchart of each routine and of the main program.
//!
//! Blocks nest, so each is laid out in a box of its own, and no two lines cross. `Retourner` ends
//! its path, and `Sortir` leads to a lettered circle that also stands after its loop.

mod blocks;
mod plan;

use self::blocks::ChartBuilder;
use self::plan::{Plan, Shape};
use crate::ide::listing::{self, Node, Role};
use crate::run::Written;
use crate::view::drawing::Drawing;

const MARGIN: i32 = 16;
const BETWEEN_CHARTS: i32 = 56;

/// Draws all the charts one under the other, or `only` the chart of one routine.
pub fn draw(written: Written, only: Option<usize>) -> Drawing {
    let plans = plans(written, only);
    let mut drawing = sheet(&plans);
    drawing.title = format!("Organigramme de {}", written.figure.name);
    drawing
}

/// Draws each chart on a sheet of its own.
pub fn each(written: Written) -> Vec<Drawing> {
    plans(written, None).chunks(1).map(sheet).collect()
}

fn plans(written: Written, only: Option<usize>) -> Vec<(String, Plan)> {
    let (sources, header) =
        (&written.figure.sources, only.map(|id| written.program.routines[id].header));
    let source = header.map_or(sources.first(), |header| sources.of(header));
    let mut rows = listing::shown_rows(written, source);
    rows.retain(|row| row.role != Role::Comment);
    let (mut routines, mut main) = (Vec::new(), Vec::new());
    sort(listing::nest(&rows), &mut routines, &mut main);

    let mut builder = ChartBuilder::new(source);
    let mut plans = Vec::new();
    for (routine, closer) in
        routines.iter().filter(|(it, _)| header.is_none_or(|only| only == it.row.span))
    {
        let title = blocks::text(&routine.row.code());
        let start = Plan::node(Shape::Terminal, &title, builder.line(routine.row));
        plans.push((title, builder.chart(start, &routine.body, *closer)));
    }
    if only.is_none() && (plans.is_empty() || main.iter().any(|node| blocks::is_drawn(node.row))) {
        let start = Plan::node(Shape::Terminal, "Début", None);
        plans.push(("Programme principal".into(), builder.chart(start, &main, None)));
    }
    plans
}

/// Sets the routines, each with its closer, apart from the main program.
fn sort<'r>(
    nodes: Vec<Node<'r>>,
    routines: &mut Vec<(Node<'r>, Option<&'r listing::Row>)>,
    main: &mut Vec<Node<'r>>,
) {
    for node in nodes {
        match (node.row.role, routines.last_mut()) {
            (Role::Routine, _) => routines.push((node, None)),
            (Role::RoutineEnd, Some((_, closer))) => *closer = Some(node.row),
            (Role::Begin, _) => sort(node.body, routines, main),
            _ => main.push(node),
        }
    }
}

fn sheet(plans: &[(String, Plan)]) -> Drawing {
    let axis = MARGIN + plans.iter().map(|(_, plan)| plan.left).max().unwrap_or(0);
    let width = axis + plans.iter().map(|(_, plan)| plan.right).max().unwrap_or(0) + MARGIN;
    let (mut drawing, mut top) = (Drawing { width, ..Drawing::default() }, MARGIN);
    for (title, plan) in plans {
        plan.draw([axis, top], &mut drawing);
        (drawing.title, drawing.height) = (title.clone(), top + plan.height + MARGIN);
        top += plan.height + BETWEEN_CHARTS;
    }
    drawing
}
