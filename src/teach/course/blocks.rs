//! The HTML of a chapter's figures, questions and exercises.

use std::collections::HashSet;
use std::fmt::Write;

use super::links::{data, unique};
use super::so_far::SoFar;
use crate::base::french::{grouped, printable, shorten, unbreakable};
use crate::base::limits;
use crate::run::{Conclusion, Figure};
use crate::syntax::directives;
use crate::teach::case::line_in;
use crate::teach::handout::Live;
use crate::teach::marking::statement::{paragraphs, uncommented};
use crate::teach::page::code::{VERBATIM, escape, field, listing};
use crate::teach::page::levels::Material;
use crate::teach::page::{Offer, Role, label};
use crate::teach::quiz::{AboutRun, Quiz, Table};
use crate::value::digest::fingerprint;
use crate::view::picture::Picture;

pub struct Drawn {
    pub html: String,
    pub role: Role,
    pub offer: Option<Offer>,
}

/// What the blocks of one chapter know of each other.
#[derive(Default)]
pub struct Blocks {
    chapter: String,
    /// The programs that the reader has seen, which a question need not show again.
    seen: HashSet<String>,
    keys: HashSet<String>,
    subjects: HashSet<String>,
    questions: usize,
    exercises: usize,
}

impl Blocks {
    pub fn new(chapter: &str) -> Self {
        Self { chapter: chapter.into(), ..Self::default() }
    }

    /// `rank` is its place among the blocks of the page.
    pub fn draw(
        &mut self,
        live: Live,
        rank: usize,
        has_caption: bool,
        before: &mut SoFar,
    ) -> Drawn {
        match live {
            Live::Figure { offer, run, is_folded } => {
                self.seen.insert(offer.figure.text().trim_end().into());
                figure(offer, run.as_deref(), rank, has_caption, is_folded)
            }
            Live::Question { about, offer, tables, is_folded } => {
                self.question(about, offer, &tables, is_folded, rank, before)
            }
            Live::Choice(right) => self.choice(right, rank, before),
            Live::Exercise { offer, materials, .. } => self.exercise(offer, &materials, rank),
        }
    }

    /// A program that is only there to be read.
    pub fn listing(&mut self, code: &str) -> String {
        self.seen.insert(code.trim_end().into());
        framed(&listing(code, &Default::default(), &[]))
    }

    /// Browsers keep answers under these, so what they are made of never changes.
    fn key<'t>(&'t mut self, parts: impl IntoIterator<Item = &'t str>) -> String {
        unique(fingerprint([&*self.chapter].into_iter().chain(parts)), &mut self.keys)
    }

    /// Students hand in their answers under these, so what they are made of never changes either.
    fn subject(&mut self, parts: impl IntoIterator<Item = String>) -> String {
        let parts = Vec::from_iter(parts);
        unique(fingerprint(parts.iter().map(String::as_str)), &mut self.subjects)
    }

    fn asking(&mut self, rank: usize, wording: &str, body: &str) -> String {
        self.questions += 1;
        let title = format!("Question {}", self.questions);
        task("ask", rank, &title, &format!("<p class=\"wording\">{wording}</p>{body}"))
    }

    fn choice(&mut self, right: Vec<usize>, rank: usize, before: &mut SoFar) -> Drawn {
        let (items, wording) = (before.take_items(), before.take_paragraph());
        let (kind, mut body) = match right.len() {
            1 => ("radio", String::new()),
            _ => ("checkbox", "<p class=\"note\">Plusieurs réponses sont justes.</p>".into()),
        };
        for (number, item) in (1..).zip(&items) {
            let input = format!("<input type=\"{kind}\" name=\"q{rank}\" value=\"{number}\">");
            _ = write!(body, "<label class=\"choice\">{input}<div>{item}</div></label>");
        }
        let key =
            self.key(items.iter().chain([&wording, &format!("{right:?}")]).map(String::as_str));
        let subject = self.subject(items.iter().chain([&wording]).map(|html| without_tags(html)));
        let role = Role::Question { key, subject, quiz: Quiz::Choice(right), inputs: Vec::new() };
        Drawn { html: self.asking(rank, &wording, &body), role, offer: None }
    }

    fn question(
        &mut self,
        about: AboutRun,
        offer: Offer,
        tables: &[Table],
        is_folded: bool,
        rank: usize,
        before: &mut SoFar,
    ) -> Drawn {
        let (text, inputs) =
            (offer.figure.text(), Vec::from_iter(offer.inputs.iter().map(|it| label(it))));
        let labelled = |label: &str, field: &str| {
            format!("<label class=\"reply\"><span>{label}</span>{field}</label>")
        };
        let (asked, fields) = match &about {
            AboutRun::Steps => {
                let field = format!("<input inputmode=\"numeric\" {VERBATIM}>");
                ("steps".into(), labelled("Nombre de pas", &field))
            }
            AboutRun::Output => {
                let field = format!("<textarea rows=\"3\" {VERBATIM}></textarea>");
                ("output".into(), labelled("Tout ce que le programme affiche", &field))
            }
            AboutRun::Value(expression) => {
                let label = format!("À la fin, <code>{}</code> vaut", escape(expression));
                (format!("value {expression}"), labelled(&label, &format!("<input {VERBATIM}>")))
            }
            AboutRun::Trace { vars, at } => {
                let note = "<p class=\"note\">Une valeur qui ne change pas peut rester vide.</p>";
                let tables = String::from_iter(tables.iter().enumerate().map(table));
                (format!("trace {} {}", vars.join(","), at.unwrap_or(0)), tables + note)
            }
        };
        let is_known = !self.seen.insert(text.trim_end().into());
        let program = program(&offer.figure, is_known || is_folded);
        let text: &str = &without_display(text);
        let key = self.key([text, &asked].into_iter().chain(inputs.iter().map(String::as_str)));
        let subject =
            self.subject([without_comments(text), asked].into_iter().chain(inputs.clone()));
        let html = self.asking(
            rank,
            &before.take_paragraph(),
            &[program, given(&inputs[0]), fields].concat(),
        );
        Drawn {
            html,
            role: Role::Question { key, subject, quiz: Quiz::Run(about), inputs },
            offer: Some(offer),
        }
    }

    fn exercise(&mut self, offer: Offer, materials: &[Material], rank: usize) -> Drawn {
        let (statement, settings) = (offer.exercise.as_ref())
            .map_or(Default::default(), |it| (uncommented(&it.statement), it.settings.clone()));
        // A statement that starts with « Exercice : l'escalier. » gives the block its title.
        let titled = statement
            .strip_prefix("Exercice : ")
            .and_then(|rest| Some(rest.split_at(rest.lines().next()?.find(['.', '?', '!'])? + 1)));
        let (name, statement) = titled.unwrap_or(("", &statement));
        let mut body = String::new();
        for paragraph in paragraphs(statement) {
            _ = write!(body, "<p class=\"wording\">{}</p>", escape(&unbreakable(&paragraph)));
        }
        let expected = offer.exercise.iter().flat_map(|it| it.model.pictures()).next();
        body.extend(expected.map(|(case, it)| given(&label(case)) + &picture(&it.drawing.svg())));
        for (place, material) in materials.iter().enumerate() {
            let (level, advice, html) = match material {
                Material::Lines(lines) => {
                    let items = String::from_iter(lines.iter().flat_map(|line| ["<li>", line]));
                    (
                        "order",
                        "Remettez ces lignes dans l'ordre.",
                        format!("<ul class=\"pool\">{items}</ul>"),
                    )
                }
                Material::Gapped(html) => ("gaps", "Complétez ce programme.", framed(html)),
                Material::Start(html) => ("write", "Partez de ceci.", framed(html)),
            };
            let hidden = if place > 0 { " hidden" } else { "" };
            _ = write!(
                body,
                "<div data-level=\"{level}\"{hidden}><p class=\"note\">{advice}</p>{html}</div>"
            );
        }
        self.exercises += 1;
        let title = format!("Exercice {} : {}", self.exercises, name.trim_end_matches('.'));
        let title = escape(&unbreakable(title.trim_end_matches(" : ")));
        let html = task("exercise", rank, &title, &body);
        let key = self.key([&offer.figure.name, offer.figure.text()]);
        // One half outlasts an edit of the statement, and the other a new name.
        let (name, start) = (&*offer.figure.name, offer.figure.text().into());
        let subject = format!("{}.{}", fingerprint([name]), self.subject([start]));
        Drawn { html, role: Role::Exercise { key, subject, settings }, offer: Some(offer) }
    }
}

/// Where a link leads depends on the other chapters of the page.
fn without_tags(html: &str) -> String {
    html.split('<').map(|part| part.split_once('>').map_or(part, |it| it.1)).collect()
}

/// A teacher may add a view without the students losing their answers.
fn without_display(code: &str) -> String {
    code.split_inclusive('\n').filter(|line| !directives::is_display(line)).collect()
}

fn without_comments(code: &str) -> String {
    let is_code = |line: &&str| !line.starts_with("//") || line.starts_with("//@");
    Vec::from_iter(code.lines().map(str::trim).filter(is_code).filter(|it| !it.is_empty()))
        .join("\n")
}

fn task(class: &str, rank: usize, title: &str, body: &str) -> String {
    format!(
        "<div class=\"task {class}\" data-block=\"{rank}\" role=\"group\" aria-label=\"{title}\">\
         <p class=\"kind\">{title}</p>{body}</div>\n"
    )
}

fn framed(listing: &str) -> String {
    format!("<div class=\"listing\">{listing}</div>")
}

fn program(figure: &Figure, is_folded: bool) -> String {
    let html = framed(&listing(figure.text(), &figure.defaults.synonyms, &[]));
    match is_folded {
        true => format!("<details><summary>Voir le programme</summary>{html}</details>"),
        false => html,
    }
}

fn given(input: &str) -> String {
    match input {
        "" => String::new(),
        _ => format!("<p class=\"given\">Entrée\u{a0}: <b>{}</b></p>", escape(input)),
    }
}

fn figure(
    offer: Offer,
    run: Option<&Conclusion>,
    rank: usize,
    has_caption: bool,
    is_folded: bool,
) -> Drawn {
    let (figure, input) = (&offer.figure, label(&offer.input));
    let mut html = format!("<figure class=\"live\" data-block=\"{rank}\">");
    if has_caption {
        _ = write!(html, "<figcaption>{}</figcaption>", escape(&figure.name));
    }
    html += &program(figure, is_folded);
    let stop = run.map_or(figure.first_error(), Conclusion::stop);
    let verdict = match (run, stop) {
        (Some(run), _) if run.lacks_input() => "Le programme attend ici une réponse.".into(),
        (_, Some(stop)) => {
            let line = line_in(&figure.sources, stop.span).map(|line| format!("Ligne {line} : "));
            line.unwrap_or_default() + &printable(&stop.message)
        }
        _ => match run.map_or(0, |run| run.steps) {
            steps @ ..10_000 => format!("Programme terminé en {steps} pas."),
            steps => format!("Programme terminé en {} pas.", grouped(steps)),
        },
    };
    let output = run.map_or(String::new(), |run| shorten(&run.output, limits::PAGE_PLAIN_OUTPUT));
    // Without a script, the output stands for the views.
    let drawn = run.and_then(|run| Picture::of_canvas(&run.canvas));
    let pictures = drawn.map_or(String::new(), |it| picture(&it.drawing.svg()));
    // HTML drops the line break that follows `<pre>`, and so keeps the text's own.
    _ = writeln!(
        html,
        "{}<div class=\"console\"><pre>\n{}</pre>{pictures}<p class=\"outcome\">{}</p></div>\
         </figure>",
        given(&input),
        escape(&output),
        escape(&unbreakable(&verdict))
    );
    let reads = !input.is_empty() || run.is_some_and(Conclusion::lacks_input);
    let role = Role::Figure {
        input: (reads && !offer.is_game).then_some(input),
        suggestions: offer.inputs.iter().map(|input| label(input)).collect(),
        is_whole: stop.is_none() && pictures.is_empty() && figure.directives.views.is_empty(),
    };
    Drawn { html, role, offer: Some(offer) }
}

/// A trace table to fill in. Only that of the first input shows until a try draws another.
fn table((draw, Table { heading, rows }): (usize, &Table)) -> String {
    let hidden = if draw > 0 { " hidden" } else { "" };
    let mut html =
        format!("<div class=\"scrolls\" data-draw=\"{draw}\"{hidden}><table><thead><tr>");
    heading.iter().for_each(|title| _ = write!(html, "<th>{}", escape(title)));
    html += "<tbody>";
    for (number, row) in (1..).zip(rows) {
        html += "<tr>";
        row.place.iter().for_each(|place| _ = write!(html, "<td>{}", escape(place)));
        for (value, name) in row.values.iter().zip(&heading[row.place.len()..]) {
            let cell = if value.is_empty() {
                "–".into()
            } else {
                field(&format!("{name}, rangée {number}"))
            };
            html.extend(["<td>", &cell]);
        }
    }
    html + "</table></div>"
}

/// A picture that a marker has drawn.
pub fn picture(svg: &str) -> String {
    let title = svg.split_once("<title>").and_then(|(_, rest)| rest.split_once('<'));
    // The title is already escaped for an element, and only lacks what an attribute needs.
    let (title, source) =
        (title.map_or("", |it| it.0).replace('"', "&quot;"), data("svg+xml", svg.as_bytes()));
    format!("<div class=\"scrolls\" tabindex=\"0\"><img src=\"{source}\" alt=\"{title}\"></div>")
}
