//! `:aide` on a subject: a word of the language, a function, or an error's code.

use crate::base::diagnostic::Code;
use crate::base::french::{fold, nearest, printable, quote, suggest};
use crate::compile::session::Session;
use crate::syntax::{course, lessons};
use crate::value::builtins::Builtin;

/// The error is a refusal.
pub fn on(topic: &str, session: &Session) -> Result<String, String> {
    let describe =
        |builtin: Builtin| format!("{:<31}  {}\n", builtin.signature(), builtin.summary());
    if fold(topic) == "fonctions" {
        return Ok(Builtin::listed().map(describe).collect());
    }
    let (definitions, name) = (&session.definitions, topic.trim_end_matches("()"));
    let own = definitions.routines().iter().find(|own| fold(&own.header.name.text) == fold(name));
    let source = own.map(|own| {
        let lines = session.sources.slice(own.span).lines();
        lines.map(|line| printable(&line.replace('\t', "    ")) + "\n").collect()
    });
    // A function named `Double` is not about the type.
    let lesson = if own.is_none() { lessons::on(topic, &definitions.vocabulary()) } else { None };
    let lesson =
        lesson.map(|it| format!("{}\n{}\n", textwrap::indent(it.form, "    "), it.summary));
    let builtin = definitions.synonyms.builtin(name).map(describe);
    let code = Code::named(topic).map(|code| code.explanation(true, |code| code.into()));
    // `entier` is a type and a function.
    let answers = Vec::from_iter([source, lesson, builtin, code].into_iter().flatten());
    if !answers.is_empty() {
        return Ok(answers.join("\n"));
    }
    let words = course::heads().map(|head| head.0);
    let advice = suggest(nearest(name, words.chain(Builtin::listed().map(Builtin::name))))
        .unwrap_or_else(|| "Essayez « :aide Pour » ou « :aide fonctions ».".into());
    Err(format!("Il n'y a pas d'aide sur {}. {advice}", quote(&printable(topic))))
}
