//! A figure for a reader without JavaScript: its source, and one run.

use super::offer::label;
use crate::base::french::{shorten, visible};
use crate::base::limits;
use crate::run::{Conclusion, Figure, Status};
use crate::syntax::highlight;
use crate::view::look::Look;
use crate::view::message::render;

pub fn section(figure: &Figure, input: &[String], run: Option<&Conclusion>) -> String {
    let errors = figure.diagnostics.iter().filter(|said| said.is_error());
    let said = errors.chain(run.into_iter().flat_map(Conclusion::diagnostics));
    let mut ending: String =
        said.map(|said| render(said, &figure.sources, Look::default())).collect();
    if let Some(run) = run.filter(|run| run.status() == Status::Ok) {
        ending += &format!("Programme terminé en {} pas.", run.steps);
    }
    let output = run.map_or(String::new(), |run| shorten(&run.output, limits::PAGE_PLAIN_OUTPUT));
    let input = match input {
        [] => String::new(),
        lines => format!("<p>Entrée : <b>{}</b></p>\n", escape(&label(lines))),
    };
    // HTML drops the line break that follows `<pre>`, and so keeps the text's own.
    format!(
        "<article>\n<h1>{}</h1>\n<ol>{}</ol>\n{input}<h2>Affichage</h2>\n\
         <pre class=\"printed\">\n{}</pre>\n<pre class=\"ending\">\n{}</pre>\n</article>\n",
        escape(&figure.name),
        source_lines(figure),
        escape(&output),
        escape(&ending)
    )
}

/// The source in colour, with one `<li>` for each line.
fn source_lines(figure: &Figure) -> String {
    let text = figure.text().trim_end();
    let (mut html, mut end) = (String::new(), 0);
    for (range, class) in highlight::classify(text, &figure.defaults.synonyms) {
        html += &escape(&text[end..range.start]);
        end = range.end;
        let lines = text[range]
            .split('\n')
            .map(|line| format!("<span class=\"{}\">{}</span>", class.name(), escape(line)));
        html += &lines.collect::<Vec<_>>().join("\n");
    }
    (html + &escape(&text[end..]))
        .split('\n')
        .fold(String::new(), |items, line| items + "<li>" + line + "</li>\n")
}

pub fn escape(text: &str) -> String {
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
