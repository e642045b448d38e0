//! Fills the playground's one file with other figures.
//!
//! Four regions of it, between `<!--algo:NAME-->` and `<!--/algo:NAME-->`, depend on the figures.
//! Any page that was filled so can serve as the template of another.

mod chapters;
pub mod code;
mod content;
pub mod exercise;
pub mod levels;
mod offer;
mod plain;
mod rules;
pub mod scorm;
mod solutions;
pub mod submissions;

pub use self::chapters::{Chapters, Role};
pub use self::content::{Content, Header, Kind};
pub use self::offer::{Offer, label, opening, suggestions, summary};
pub use self::rules::Rules;
use crate::base::french::{count, list, printable, quote, shorten};
use crate::compile::session::Settings;
use crate::syntax::is_model;
use crate::value::builtins::Builtin;

pub struct Plan<'p> {
    pub kind: Kind,
    /// The name of its figure or of its folder. The workshop and a course have their own title.
    pub name: &'p str,
    pub settings: Settings,
    /// Whether models are shown as they are, and not as exercises.
    pub shows_solutions: bool,
    /// Whether it goes in a SCORM package.
    pub is_for_platform: bool,
    pub chapters: Chapters,
}

impl<'p> Plan<'p> {
    pub fn new(kind: Kind, name: &'p str, chapters: Chapters) -> Self {
        let (settings, shows_solutions, is_for_platform) = Default::default();
        Self { kind, name, settings, shows_solutions, is_for_platform, chapters }
    }
}

pub struct Page {
    pub html: String,
    pub title: String,
    pub header: Header,
    pub offers: Vec<Offer>,
    /// A sentence for each program that it could not hold.
    pub left_out: Vec<String>,
    /// Whether an exercise is among them.
    pub lacks_an_exercise: bool,
    /// The paths of the other files that it carries.
    others: Vec<String>,
    /// `38 figures et 6 exercices`.
    pub tally: String,
    about_chapters: Vec<String>,
}

pub fn build(template: &str, plan: Plan, offers: Vec<Offer>) -> Page {
    let mut selection = solutions::Selection { offers, ..Default::default() };
    if !plan.shows_solutions {
        selection.make_exercises();
    }
    if plan.kind != Kind::Workshop {
        selection.offers.iter_mut().for_each(Offer::try_out);
    }
    if !plan.shows_solutions {
        selection.drop_what_tells_a_solution();
    }
    let solutions::Selection { mut offers, left_out, lacks_an_exercise, .. } = selection;
    let (chapters, rules) = (&plan.chapters, Rules::from(plan.settings));
    let tally = tally(plan.kind, &offers, chapters);
    let sections = String::from_iter(offers.iter().filter_map(|offer| {
        Some(plain::section(&offer.figure, &offer.input, offer.tried.as_ref()?.first.as_ref()))
    }));
    let has_solutions = plan.shows_solutions
        && (chapters.has_solutions
            || offers.iter().flat_map(Offer::texts).any(|(_, text)| is_model(text)));
    let header = Header { kind: plan.kind, has_solutions, is_for_platform: plan.is_for_platform };
    let title = match &offers[..] {
        _ if plan.kind == Kind::Workshop => "Atelier d'algorithmique".into(),
        _ if plan.kind == Kind::Course => chapters.title.clone(),
        [only] if !summary(only.figure.text()).is_empty() => {
            format!("{} · {}", plan.name, shorten(&summary(only.figure.text()), 70))
        }
        _ => plan.name.into(),
    };
    let Chapters { html: text, blocks, remarks: about_chapters, .. } = plan.chapters;
    let blocks = chapters::add_files(blocks, &mut offers, plan.settings);
    let content = Content::new(header, &rules, &offers, &blocks);
    let hidden = if plan.kind == Kind::Course { "" } else { " hidden" };
    let regions = [
        ("title", format!("<title>{}</title>", code::escape(&title))),
        ("plain", sections),
        ("course", format!("<div id=\"course\" role=\"main\"{hidden}>{text}</div>")),
        ("content", content.element()),
    ];
    let html =
        regions.iter().fold(template.to_owned(), |html, (name, text)| fill(&html, name, text));
    let others = content.other_paths().collect();
    Page { html, title, header, offers, left_out, lacks_an_exercise, others, tally, about_chapters }
}

fn tally(kind: Kind, offers: &[Offer], chapters: &Chapters) -> String {
    let exercises = offers.iter().filter(|offer| offer.exercise.is_some()).count();
    let having = |test: fn(&Role) -> bool| chapters.blocks.iter().filter(|it| test(&it.0)).count();
    let parts = match kind {
        Kind::Course => vec![
            (chapters.count, "chapitre"),
            (having(|role| matches!(role, Role::Figure { .. })), "figure"),
            (having(|role| matches!(role, Role::Question { .. })), "question"),
            (having(|role| matches!(role, Role::Exercise { .. })), "exercice"),
        ],
        _ => vec![(offers.len() - exercises, "figure"), (exercises, "exercice")],
    };
    list(parts.into_iter().filter(|part| part.0 > 0).map(|(number, noun)| count(number, noun)))
}

impl Page {
    /// The page itself, or its package. The error is in French.
    pub fn file(&self) -> Result<Vec<u8>, String> {
        match (self.header.is_for_platform, self.header.kind.has_score()) {
            (false, _) => Ok(self.html.clone().into()),
            (true, true) => Ok(scorm::package(&self.title, &self.html)),
            (true, false) => Err(scorm::NO_SCORE.into()),
        }
    }

    /// What the teacher should know before publishing it, a sentence each.
    pub fn remarks(&self) -> Vec<String> {
        let mut remarks = [&self.left_out[..], &self.about_chapters].concat();
        if self.header.has_solutions {
            remarks.push("La page contient des corrigés.".into());
        }
        if !self.others.is_empty() {
            let names = list(self.others.iter().map(|name| quote(name)));
            remarks.push(format!("La page contient aussi {names}."));
        }
        for offer in &self.offers {
            let name = quote(&offer.figure.name);
            remarks.extend(offer.exercise.iter().flat_map(|exercise| exercise.remarks(&name)));
            if let Some(error) = offer
                .exercise
                .as_ref()
                .filter(|it| it.has_own_start)
                .and(offer.figure.first_error())
            {
                let line = error.span.map(|span| quote(offer.figure.sources.excerpt(span).trim()));
                let line = line.map_or(String::new(), |line| format!(", à {line}"));
                remarks.push(format!("Le programme de départ de {name} a une erreur{line}."));
            }
            // What it opens may be its own work.
            let writes = |it| matches!(it, Builtin::WriteFile | Builtin::WriteLine);
            if offer.reader().is_some_and(|it| !it.calls(writes)) && offer.data_files().is_empty() {
                remarks.push(format!(
                    "{name} lit un fichier qui n'est pas dans la page : donnez un cas ou une \
                     entrée qui le lui fait lire."
                ));
            }
            if let Some(tried) = offer.tried.as_ref().filter(|tried| !tried.failed.is_empty()) {
                let inputs =
                    tried.failed.iter().map(|it| if it.is_empty() { "aucune" } else { it });
                let inputs = shorten(&Vec::from_iter(inputs).join(", "), 80);
                let subject = if self.offers.len() == 1 { "Le programme" } else { &name };
                remarks.push(format!("{subject} finit sur une erreur (entrée : {inputs})."));
            }
        }
        remarks.extend(self.header.is_for_platform.then(|| scorm::PRACTICE.into()));
        remarks.iter().map(|remark| printable(remark)).collect()
    }
}

/// A user's text cannot spell a marker, as its every `<` is escaped.
fn fill(html: &str, region: &str, text: &str) -> String {
    let (opener, closer) = (format!("<!--algo:{region}-->"), format!("<!--/algo:{region}-->"));
    if let Some((before, rest)) = html.split_once(&opener)
        && let Some((_, after)) = rest.split_once(&closer)
    {
        return [before, &opener, text, &closer, after].concat();
    }
    html.into()
}
