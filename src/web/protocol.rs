//! What a page may ask, and what it is answered.
//!
//! The test below writes `playground/src/core/protocol.ts` from these types and those they hold.

use serde::{Deserialize, Serialize};

use super::bytes::Bytes;
use super::curves::{CompareRequest, Curves};
use super::files::Opened;
use super::marks::Marked;
use super::program::{Checked, Job, Program};
use super::publishing::{PageRequest, Published};
use super::repl::{ReplLine, ReplReply};
use super::teacher::Volume;
use super::teacher::figures::Report;
use super::teacher::listing::Described;
use super::teacher::marking::{Deliverable, Delivered, Results, Roster, Row};
use super::teacher::pages::{Assessment, Order, Preview};
use crate::export::Target;
use crate::ide::mend::Mended;
use crate::ide::{Colour, Completions};
use crate::run::replay::Move;
use crate::syntax::directives::ViewKind;
use crate::syntax::indent::Indentation;
use crate::teach::form::{Form, Tried};
use crate::teach::quiz::{Judgement, Quiz};
use crate::view::drawing::Drawing;
use crate::view::player::{Calls, Message, Needs, Outcome, Scene, Screen, Trace};

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "AnyRequest"))]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Request {
    Colours { text: String },
    SoftBreaks { text: String },
    Indentation { text: String },
    Complete { before: String, after: String },
    Check(Program),
    Mend(Program),
    Open { name: String },
    IsProgram { name: String, text: String },
    Run { job: Job, diagnoses: bool },
    Claims(Program),
    Format(Program),
    Export { program: Program, target: Target },
    Flowcharts(Program),
    Mark { program: Program, model: String, budget: Option<String> },
    Judge { quiz: Quiz, program: Program, fields: Vec<String> },
    Compare(CompareRequest),
    Watch(Job),
    Scene { from: u64, motion: Move, views: Vec<(String, ViewKind)> },
    Calls { position: u64 },
    Trace { position: u64 },
    Repl(ReplLine),
    Page(PageRequest),
    Explain(Crash),
    Describe { path: String },
    Extract(()),
    Put { volume: Volume, path: String },
    Remove { volume: Volume, paths: Vec<String> },
    Verify { path: String },
    Preview { path: String },
    Publish(Order),
    ReadForm(Program),
    WriteForm(Form),
    TryInput { program: Program, given: String },
    TryCall { program: Program, given: String },
    Assess { path: String },
    StartMarking { path: String },
    MarkNext { has_crashed: bool },
    Results(()),
    Decide { key: String, is_right: bool },
    Copy { file: String },
    Replay { file: String, case: usize },
    Deliver(Deliverable),
}

/// A request gets the answer that has its name, or a refusal in French.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "AnyAnswer"))]
#[serde(rename_all = "camelCase")]
pub enum Answer {
    Colours(Vec<Colour>),
    SoftBreaks(Vec<[usize; 2]>),
    Indentation(Option<Indentation>),
    Complete(Completions),
    Check(Checked),
    Mend(Option<Mended>),
    Open(Opened),
    IsProgram(bool),
    Run(Outcome),
    Claims(Screen),
    Format(String),
    Export(String),
    Flowcharts(Vec<Drawing>),
    Mark(Marked),
    Judge(Judgement),
    Compare(Curves),
    Watch(Option<Needs>),
    Scene(Option<Box<Scene>>),
    Calls(Option<Calls>),
    Trace(Option<Trace>),
    Repl(ReplReply),
    Page(Published),
    Explain(Message),
    Describe(Described),
    Extract(Vec<(String, Bytes)>),
    Put(usize),
    Remove(usize),
    Verify(Option<Report>),
    Preview(Preview),
    Publish(Published),
    ReadForm(Option<Form>),
    WriteForm(String),
    TryInput(Tried),
    TryCall(Tried),
    Assess(Assessment),
    StartMarking(Roster),
    MarkNext(Row),
    Results(Results),
    Decide(String),
    Copy(Vec<(String, String)>),
    Replay(Program),
    Deliver(Delivered),
    Refusal(String),
}

/// What has ended an earlier instance of the module, which could not word it.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Crash {
    Stack,
    Memory,
}

#[cfg(test)]
mod tests {
    use std::any::TypeId;
    use std::collections::BTreeMap;

    use ts_rs::{Config, TS, TypeVisitor};

    use super::{Answer, Request};
    use crate::teach::page::Content;
    use crate::view::player::News;

    const HEADER: &str = "\
// Generated from src/web/protocol.rs by `INSTA_UPDATE=always cargo test --lib protocol`.

type Keys<Union> = Union extends unknown ? keyof Union : never;
type Member<Union, K> = Union extends unknown ? Union[K & keyof Union] : never;

export type RequestKind = Keys<AnyRequest>;
export type Request<K extends RequestKind> = Member<AnyRequest, K>;
export type Answer<K extends RequestKind> = Member<AnyAnswer, K>;
";

    /// The declaration of each type that was visited, and of all those that it holds.
    struct Declarations(BTreeMap<TypeId, (String, String)>);

    impl TypeVisitor for Declarations {
        fn visit<T: TS + 'static + ?Sized>(&mut self) {
            let config = Config::new().with_large_int("number");
            if T::output_path().is_some() && !self.0.contains_key(&TypeId::of::<T>()) {
                let text =
                    format!("\n{}export {}\n", T::docs().unwrap_or_default(), T::decl(&config));
                self.0.insert(TypeId::of::<T>(), (T::ident(&config), text));
                T::visit_dependencies(self);
            }
        }
    }

    #[test]
    fn the_typescript_is_up_to_date() {
        let mut declarations = Declarations(BTreeMap::new());
        declarations.visit::<Request>();
        declarations.visit::<Answer>();
        declarations.visit::<News>();
        declarations.visit::<Content>();
        let sorted = std::collections::BTreeSet::from_iter(declarations.0.into_values());
        let text = sorted.iter().fold(HEADER.to_owned(), |text, (_, next)| text + next);
        let text = text.replace(" \n", "\n");

        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/playground/src/core/protocol.ts");
        if std::env::var("INSTA_UPDATE").is_ok_and(|update| update == "always") {
            std::fs::write(path, &text).unwrap();
        }
        let is_current = std::fs::read_to_string(path).unwrap() == text;
        assert!(is_current, "protocol.ts is stale: run this test with INSTA_UPDATE=always");
    }
}
