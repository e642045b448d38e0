//! Lays out sequences, tests and loops.

use super::plan::{Plan, Shape};
use crate::base::source::Source;
use crate::ide::listing::{Class, Node, Role, Row};

/// Between two shapes, or a shape and a line that goes round it.
const GAP: i32 = 20;
/// Under a test, with room for its answer.
const ANSWER: i32 = 28;
/// Beside a test, with room for its answer.
const SIDE: i32 = 44;

pub fn text(code: &[(Class, &str)]) -> String {
    code.iter().map(|(_, text)| *text).collect()
}

pub fn is_drawn(row: &Row) -> bool {
    !matches!(row.role, Role::Frame | Role::Declaration | Role::Record | Role::Close)
}

pub struct ChartBuilder<'s> {
    source: &'s Source,
    /// For each loop around, the letter of its `Sortir` if it has one.
    exits: Vec<Option<String>>,
    letters: u32,
}

impl<'s> ChartBuilder<'s> {
    pub fn new(source: &'s Source) -> Self {
        Self { source, exits: Vec::new(), letters: 0 }
    }

    pub fn line(&self, row: &Row) -> Option<usize> {
        Some(self.source.line_number(row.span.start))
    }

    pub fn chart(&mut self, start: Plan, body: &[Node], closer: Option<&Row>) -> Plan {
        self.letters = 0;
        let body = self.block(body);
        let end = Plan::node(Shape::Terminal, "Fin", closer.and_then(|row| self.line(row)));
        let end = (!body.is_closed).then_some(end);
        sequence([start, body].into_iter().chain(end))
    }

    fn block(&mut self, mut nodes: &[Node]) -> Plan {
        let mut plans = Vec::new();
        while let Some((first, rest)) = nodes.split_first() {
            let goes_on =
                |node: &&Node| matches!(node.row.role, Role::ElseIf | Role::Else | Role::Until);
            let (statement, rest) = nodes.split_at(1 + rest.iter().take_while(goes_on).count());
            plans.extend(is_drawn(first.row).then(|| self.statement(statement)));
            nodes = rest;
        }
        sequence(plans)
    }

    /// Lays out a statement with its later branches, or the test that ends it.
    fn statement(&mut self, nodes: &[Node]) -> Plan {
        let (row, body) = (nodes[0].row, &nodes[0].body);
        let node = |shape| Plan::node(shape, &text(&row.code()), self.line(row));
        match row.role {
            Role::Call => node(Shape::Call),
            Role::InputOutput => node(Shape::InputOutput),
            Role::Return => node(Shape::Terminal).closed(),
            Role::Break => Plan::node(Shape::Connector, &self.exit(), self.line(row)).closed(),
            Role::If => self.choice(nodes),
            Role::Switch => sequence([node(Shape::Preparation), self.choice(body)]),
            Role::For => {
                let title = format!("Pour {}", text(&row.inner()));
                let header = Plan::node(Shape::Preparation, &title, self.line(row));
                self.repetition(body, |body| tested_first(header, body, ["suivant", "fini"]))
            }
            Role::While => {
                let test = self.question(row);
                self.repetition(body, |body| tested_first(test, body, ["oui", "non"]))
            }
            Role::Repeat => {
                let test = self.question(nodes[nodes.len() - 1].row);
                self.repetition(body, |body| tested_last(body, test))
            }
            _ => node(Shape::Action),
        }
    }

    fn question(&self, row: &Row) -> Plan {
        let word = if row.role == Role::Case { "Cas " } else { "" };
        Plan::node(Shape::Decision, &format!("{word}{}\u{a0}?", text(&row.inner())), self.line(row))
    }

    /// The letter by which the innermost loop is left.
    fn exit(&mut self) -> String {
        let Some(exit) = self.exits.last_mut() else { return String::new() };
        let new = || {
            let (letter, round) = (char::from(b'A' + (self.letters % 26) as u8), self.letters / 26);
            self.letters += 1;
            if round == 0 { letter.into() } else { format!("{letter}{round}") }
        };
        exit.get_or_insert_with(new).clone()
    }

    fn repetition(&mut self, body: &[Node], around: impl FnOnce(Plan) -> Plan) -> Plan {
        self.exits.push(None);
        let plan = around(self.block(body));
        let exit =
            self.exits.pop().flatten().map(|letter| Plan::node(Shape::Connector, &letter, None));
        sequence([plan].into_iter().chain(exit))
    }

    fn choice(&mut self, nodes: &[Node]) -> Plan {
        let (mut branches, mut otherwise) = (Vec::new(), Plan::default());
        for node in nodes {
            match node.row.role {
                Role::Else => otherwise = self.block(&node.body),
                _ => branches.push((self.question(node.row), self.block(&node.body))),
            }
        }
        match branches.pop_if(|(_, block)| otherwise.is_empty() && !block.is_closed) {
            Some((test, block)) if branches.is_empty() => bypassed(test, block),
            last => ladder(branches.into_iter().chain(last).collect(), otherwise),
        }
    }
}

fn sequence(parts: impl IntoIterator<Item = Plan>) -> Plan {
    let mut plan = Plan::default();
    for part in parts.into_iter().filter(|part| !part.is_empty()) {
        let (foot, is_closed) = (plan.height, part.is_closed);
        match plan.is_empty() {
            true => plan.place([0, 0], part),
            false if plan.is_closed => plan.place([0, foot + GAP], part),
            false => plan.enter(
                &[[0, foot], [0, foot + if part.takes_arrow { GAP } else { GAP / 2 }]],
                part,
            ),
        };
        plan.is_closed = is_closed;
    }
    plan
}

/// Sets a test at that height on the axis. Returns the point on its right, and its foot.
fn place_test(plan: &mut Plan, top: i32, test: Plan) -> ([i32; 2], i32) {
    let side = [test.right, top + test.height / 2];
    (side, plan.place([0, top], test))
}

/// A `Si` alone: its block is under it, and the other path goes round.
fn bypassed(test: Plan, block: Plan) -> Plan {
    let mut plan = Plan::default();
    let ([x, y], foot) = place_test(&mut plan, 0, test);
    let rail = (x + SIDE).max(block.right + GAP);
    plan.word([0, foot + ANSWER / 2 - 3], 1, "oui");
    plan.word([x, y - 10], 1, "non");
    let foot = plan.enter(&[[0, foot], [0, foot + ANSWER]], block);
    plan.wire(&[[0, foot], [0, foot + GAP]], false);
    plan.wire(&[[x, y], [rail, y], [rail, foot + GAP], [0, foot + GAP]], true);
    plan
}

/// Tests under each other, each with its block on the right. `otherwise` is under the last.
fn ladder(branches: Vec<(Plan, Plan)>, otherwise: Plan) -> Plan {
    let (mut plan, mut top, count) = (Plan::default(), 0, branches.len());
    // The feet of the blocks that go on.
    let mut ends: Vec<[i32; 2]> = Vec::new();
    let mut last_foot = 0;
    for (rank, (test, block)) in (1..).zip(branches) {
        if rank > 1 {
            plan.wire(&[[0, last_foot], [0, top]], true);
        }
        let ([x, y], foot) = place_test(&mut plan, top, test);
        plan.word([x, y - 10], 1, "oui");
        plan.word([0, foot + ANSWER / 2 - 3], -1, "non");
        let beside = if rank == count { otherwise.right } else { 0 };
        // With nothing under the test, the block may start higher, at its side.
        let (axis, start) = match beside {
            0 => (x + GAP + block.left.max(SIDE - GAP), y + GAP),
            _ => ((x + SIDE).max(beside + GAP + block.left), foot + ANSWER),
        };
        let goes_on = !block.is_closed;
        let end = plan.enter(&[[x, y], [axis, y], [axis, start]], block);
        ends.extend(goes_on.then_some([axis, end]));
        (top, last_foot) = ((end + GAP + GAP / 2).max(foot + ANSWER), foot);
    }
    if count == 0 {
        return otherwise;
    }
    let (falls, last_top) = (!otherwise.is_closed, last_foot + ANSWER);
    let foot = plan.enter(&[[0, last_foot], [0, last_top]], otherwise);
    let (rail, level) = (plan.right + GAP, plan.height + GAP);
    let last = ends.pop_if(|[_, end]| *end + GAP + GAP / 2 >= top);
    for (rank, [axis, end]) in ends.iter().copied().enumerate() {
        let turn = end + GAP / 2;
        plan.wire(&[[axis, end], [axis, turn], [rail, turn]], rank > 0);
    }
    if let Some([_, end]) = ends.first() {
        plan.wire(&[[rail, end + GAP / 2], [rail, level], [0, level]], true);
    }
    match last {
        Some([axis, end]) if ends.is_empty() => {
            plan.wire(&[[axis, end], [axis, level], [0, level]], true)
        }
        Some([axis, end]) => plan.wire(&[[axis, end], [axis, level]], true),
        None => {}
    }
    if falls {
        plan.wire(&[[0, foot], [0, plan.height]], false);
    }
    plan.is_closed = !falls && ends.is_empty() && last.is_none();
    plan
}

/// The way back is on the left, and the way out on the right.
fn tested_first(test: Plan, body: Plan, [again, done]: [&str; 2]) -> Plan {
    let mut plan = Plan::default();
    plan.wire(&[[0, 0], [0, GAP]], true);
    let ([x, y], foot) = place_test(&mut plan, GAP, test);
    plan.word([0, foot + ANSWER / 2 - 3], 1, again);
    plan.word([x, y - 10], 1, done);
    let goes_back = !body.is_closed;
    let foot = plan.enter(&[[0, foot], [0, foot + ANSWER]], body);
    let (back, out) = (-plan.left - GAP, plan.right + GAP);
    if goes_back {
        let turn = foot + GAP / 2;
        plan.wire(&[[0, foot], [0, turn], [back, turn], [back, 0], [0, 0]], true);
    }
    plan.wire(&[[x, y], [out, y], [out, foot + GAP + 4], [0, foot + GAP + 4]], false);
    plan
}

fn tested_last(body: Plan, test: Plan) -> Plan {
    let [half_width, half_height] = [test.left, test.height / 2];
    let mut plan = Plan::default();
    let foot = plan.enter(&[[0, 0], [0, GAP]], sequence([body, test]));
    let (y, back) = (foot - half_height, -(plan.left + GAP).max(half_width + SIDE));
    plan.word([-half_width, y - 10], -1, "non");
    plan.wire(&[[-half_width, y], [back, y], [back, 0], [0, 0]], true);
    plan.word([0, foot + 10], 1, "oui");
    plan.wire(&[[0, foot], [0, foot + GAP / 2]], false);
    plan
}
