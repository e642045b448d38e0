//! The `steps` view as JSON, one object a line. Exactly the steps have a `step` field.

use std::io::{self, Write};

use serde::Serialize;

use crate::run::record::{Action, ActionKind, Effect, View};
use crate::run::{Script, StepKind};

pub struct JsonSteps<W: Write> {
    pub out: W,
}

#[derive(Serialize)]
struct Object<'e> {
    #[serde(skip_serializing_if = "Option::is_none")]
    step: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<&'e str>,
    line: usize,
    depth: usize,
    kind: &'static str,
    code: String,
    #[serde(flatten)]
    effects: Effects<'e>,
}

#[derive(Default, Serialize)]
struct Effects<'e> {
    #[serde(skip_serializing_if = "Option::is_none")]
    call: Option<&'e str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    times: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    result: Option<&'e str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    test: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    again: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    subject: Option<&'e str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    input: Vec<&'e str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    stores: Vec<Store<'e>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    output: Option<&'e str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    drawing: Option<&'e str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    shared: Vec<&'e str>,
}

#[derive(Serialize)]
struct Store<'e> {
    place: &'e str,
    value: &'e str,
}

impl<W: Write> View for JsonSteps<W> {
    type Error = io::Error;

    fn add(&mut self, action: Action, script: Script) -> io::Result<()> {
        let kind = match action.kind {
            ActionKind::Declaration => return Ok(()),
            ActionKind::Resume => "resume",
            ActionKind::Step(_, kind) => name(kind),
        };
        let mut effects = Effects::default();
        for effect in &action.effects {
            match effect {
                Effect::Call { label, times, .. } => {
                    (effects.call, effects.times) = (Some(label.as_str()), Some(*times))
                }
                Effect::Return { label, result } => {
                    (effects.call, effects.result) = (Some(label.as_str()), result.as_deref())
                }
                Effect::Store { place, value, .. } => effects.stores.push(Store { place, value }),
                Effect::Test(holds) => effects.test = Some(*holds),
                Effect::Turn { again } => effects.again = Some(*again),
                Effect::Choice(subject) => effects.subject = Some(subject),
                Effect::Input { line, .. } => effects.input.push(line),
                Effect::Output { text, .. } => effects.output = Some(text),
                Effect::Draw { said, .. } => effects.drawing = Some(said),
                Effect::Shared { said } => effects.shared.push(said),
                Effect::Declare { .. }
                | Effect::Heap(_)
                | Effect::File(_)
                | Effect::Sum { .. }
                | Effect::Extreme(_)
                | Effect::Resize { .. }
                | Effect::Constant { .. }
                | Effect::Select { .. }
                | Effect::Compare { .. }
                | Effect::Derived { .. } => {}
            }
        }
        let code = script.sources.excerpt(action.span);
        serde_json::to_writer(
            &mut self.out,
            &Object {
                step: action.step(),
                file: action.line.file.as_deref(),
                line: action.line.number,
                depth: action.frame.depth,
                kind,
                code,
                effects,
            },
        )?;
        writeln!(self.out)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

fn name(kind: StepKind) -> &'static str {
    match kind {
        StepKind::Assign => "assign",
        StepKind::Read => "read",
        StepKind::Write => "write",
        StepKind::Draw => "draw",
        StepKind::Return => "return",
        StepKind::Break => "break",
        StepKind::Test => "test",
        StepKind::Command(command) => command.row().json_name,
        StepKind::Choice => "choice",
        StepKind::Turn => "loop",
        StepKind::Call => "call",
    }
}
