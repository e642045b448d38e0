//! A self-contained web page that plays runs recorded by the real interpreter.
//!
//! `assets/recorded.js` reads what [`recording`] writes; the rest of the player knows neither.

mod recording;

use std::fmt::Write;

use self::recording::{Recording, Tables};
use crate::base::diagnostic::Remedy;
use crate::base::french::{printable, shorten, visible};
use crate::base::limits;
use crate::compile::syntax::highlight::{self, Class};
use crate::run::record::Detail;
use crate::run::{Input, Runnable, Status};
use crate::tools::look::Look;
use crate::tools::message::render;

const TEMPLATE: &str = include_str!("assets/page.html");
const STYLE: &str = include_str!("assets/page.css");
/// Plain scripts, in the order in which they need each other.
const SCRIPTS: [&str; 8] = [
    include_str!("assets/recorded.js"),
    include_str!("assets/timeline.js"),
    include_str!("assets/dom.js"),
    include_str!("assets/variables.js"),
    include_str!("assets/sentence.js"),
    include_str!("assets/views.js"),
    include_str!("assets/player.js"),
    include_str!("assets/main.js"),
];

pub struct Page {
    pub html: String,
    /// The inputs whose run was too long to be kept whole, and those that end on an error.
    pub cut: Vec<String>,
    pub failed: Vec<String>,
}

/// One run, for the player.
#[derive(serde::Serialize)]
struct Run {
    label: String,
    steps: u64,
    status: Status,
    /// What the terminal would say at the end.
    ending: String,
    /// Whether the entries stop before the run does.
    cut: bool,
    entries: Vec<serde_json::Value>,
    /// The start of what it prints, for a reader without JavaScript.
    #[serde(skip)]
    output: String,
}

/// Whether a file that starts so was written by [`build`], in any release.
pub fn is_ours(start: &[u8]) -> bool {
    const MARKS: [&str; 2] = [
        r#"<meta name="generator" content="algo">"#,
        // The first release named no generator.
        "img-src data:; base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'\">",
    ];
    let start = String::from_utf8_lossy(start);
    start
        .split_once("<title>")
        .is_some_and(|(head, _)| MARKS.iter().any(|mark| head.contains(mark)))
}

/// The page opens on the input at index `first`.
pub fn build(runnable: Runnable, title: &str, inputs: &[Vec<String>], first: usize) -> Page {
    let script = runnable.script;
    let mut runs: Vec<Run> = inputs.iter().map(|input| unwatched(runnable, input)).collect();

    // The shortest runs go first, and leave what they do not use of their share to the longer ones.
    let mut order: Vec<usize> = (0..runs.len()).collect();
    order.sort_by_key(|&index| runs[index].steps);
    let mut tables = Tables::default();
    let mut room = limits::PAGE_DATA_BYTES
        .saturating_sub(runs.iter().map(|run| run.ending.len() + run.label.len() + 80).sum());
    for (done, &index) in order.iter().enumerate() {
        let mut recording =
            Recording::new(&mut tables, script.program, room / (order.len() - done));
        let run = runnable.run().impatient().keeping_output(false);
        let Ok(_) = run.record(
            &mut Input::given(&inputs[index]),
            &mut recording,
            Detail::Cells(limits::PAGE_DRAWN_CELLS),
        );
        room = room.saturating_sub(recording.bytes);
        (runs[index].cut, runs[index].entries) = (recording.is_cut, recording.entries);
    }

    let data = serde_json::json!({
        "first": first, "texts": tables.texts, "values": tables.values, "runs": runs
    });
    let html = fill(TEMPLATE, |name| match name {
        "title" => escape(title),
        "style" => STYLE.into(),
        "source" => source_lines(&script.sources.first().text),
        "input" => escape(&runs[first].label),
        "output" => escape(&runs[first].output),
        "ending" => escape(&runs[first].ending),
        // Inside a script element, only `<` could end the text early.
        "data" => data.to_string().replace('<', "\\u003c"),
        _ => SCRIPTS.concat(),
    });
    let labels = |is_wanted: fn(&&Run) -> bool| {
        runs.iter().filter(is_wanted).map(|run| run.label.clone()).collect()
    };
    Page { html, cut: labels(|run| run.cut), failed: labels(|run| run.status == Status::Error) }
}

/// A run's ending, without its entries.
fn unwatched(runnable: Runnable, input: &[String]) -> Run {
    let conclusion =
        runnable.run().impatient().diagnosed(Remedy::Option).play(&mut Input::given(input));
    let (output, status) =
        (shorten(&conclusion.output, limits::PAGE_PLAIN_OUTPUT), conclusion.status());
    let mut ending: String = conclusion
        .diagnostics()
        .map(|said| render(said, runnable.script.sources, Look::default()))
        .collect();
    if status == Status::Ok {
        let _ = write!(ending, "Programme terminé en {} pas.", conclusion.steps);
    }
    let label = if input.is_empty() {
        "aucune".into()
    } else {
        shorten(&printable(&input.join(" ; ")), 60)
    };
    Run { label, steps: conclusion.steps, status, ending, cut: false, entries: Vec::new(), output }
}

/// Replaces each `{{name}}`, in one pass: what is put in is never searched for more.
fn fill(template: &str, value_of: impl Fn(&str) -> String) -> String {
    let mut pieces = template.split("{{");
    let start = pieces.next().unwrap_or_default().to_owned();
    pieces
        .filter_map(|piece| piece.split_once("}}"))
        .fold(start, |html, (name, rest)| html + &value_of(name) + rest)
}

/// One `<li>` for each line, in colour.
fn source_lines(text: &str) -> String {
    let text = text.trim_end();
    let (mut html, mut end) = (String::new(), 0);
    for (range, class) in highlight::classify(text) {
        let class = match class {
            Class::Keyword => "keyword",
            Class::Type => "type",
            Class::Literal => "literal",
            Class::Text => "text",
            Class::Comment if text[range.clone()].starts_with("//@") => "directive",
            Class::Comment => "comment",
        };
        html += &escape(&text[end..range.start]);
        end = range.end;
        let lines = text[range]
            .split('\n')
            .map(|line| format!("<span class=\"{class}\">{}</span>", escape(line)));
        html += &lines.collect::<Vec<_>>().join("\n");
    }
    (html + &escape(&text[end..]))
        .split('\n')
        .fold(String::new(), |items, line| items + "<li>" + line + "</li>\n")
}

fn escape(text: &str) -> String {
    text.chars().fold(String::with_capacity(text.len()), |mut html, character| {
        match character {
            '&' => html.push_str("&amp;"),
            '<' => html.push_str("&lt;"),
            '>' => html.push_str("&gt;"),
            '"' => html.push_str("&quot;"),
            '\'' => html.push_str("&#39;"),
            '\n' | '\t' => html.push(character),
            _ => html.push(visible(character)),
        }
        html
    })
}
