//! A figure for a reader without JavaScript: its source, and one run.

use super::code::{escape, listing};
use super::offer::label;
use crate::base::french::shorten;
use crate::base::limits;
use crate::run::{Conclusion, Figure, Status};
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
        "<article>\n<h1>{}</h1>\n{}\n{input}<h2>Affichage</h2>\n\
         <pre class=\"printed\">\n{}</pre>\n<pre class=\"ending\">\n{}</pre>\n</article>\n",
        escape(&figure.name),
        listing(figure.text(), &figure.defaults.synonyms, &[]),
        escape(&output),
        escape(&ending)
    )
}
