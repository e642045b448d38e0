//! What a page holds besides the application: one list of files, some of which are figures.

use serde::{Deserialize, Serialize};

use super::chapters::Block;
use super::offer::Exercise;
use super::offer::{Offer, label, summary};
use super::rules::Rules;
use crate::base::files::{Conf, joined};
use crate::base::source::normalize;
use crate::syntax::is_program;
use crate::value::digest::fingerprint;
use crate::view::player::Screen;

const OPENER: &str = r#"<script type="application/json" id="content">"#;
const CLOSER: &str = "</script>";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// It opens on a program to write.
    Workshop,
    /// It opens on the first of a teacher's programs.
    Figures,
    Exercise,
    /// It opens on a chapter, or on the contents of several.
    Course,
}

impl Kind {
    pub fn has_score(self) -> bool {
        matches!(self, Self::Exercise | Self::Course)
    }
}

/// What a page says of itself.
#[derive(Clone, Copy, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Header {
    pub kind: Kind,
    pub has_solutions: bool,
    pub is_for_platform: bool,
}

impl Header {
    /// `None` unless some release of `algo` wrote the page.
    pub fn read(html: &str) -> Option<Self> {
        const MARKS: [&str; 2] = [
            r#"<meta name="generator" content="algo">"#,
            // The first release named no generator.
            "img-src data:; base-uri 'none'; form-action 'none'; \
             require-trusted-types-for 'script'\">",
        ];
        let (head, rest) = html.split_once("<title>")?;
        MARKS.iter().find(|mark| head.contains(**mark))?;
        let json = rest.split_once(OPENER).and_then(|(_, rest)| rest.split_once(CLOSER));
        let content: serde_json::Value =
            json.and_then(|(json, _)| serde_json::from_str(json).ok()).unwrap_or_default();
        // Earlier pages did not name their kind.
        let kind = Kind::deserialize(&content["kind"]).unwrap_or(match &content["model"] {
            serde_json::Value::String(_) => Kind::Exercise,
            _ if content["isWorkshop"] == true => Kind::Workshop,
            _ => Kind::Figures,
        });
        let is = |field: &str| content[field] == true;
        Some(Self { kind, has_solutions: is("hasSolutions"), is_for_platform: is("isForPlatform") })
    }

    /// Why this page should not give way to `next` unasked, in French.
    pub fn objection_to(self, next: Self) -> Option<&'static str> {
        match self.kind {
            kind if kind == next.kind && (self.has_solutions || !next.has_solutions) => None,
            Kind::Exercise => Some("est la page d'un exercice"),
            kind if kind == next.kind => Some("est une page sans corrigés"),
            Kind::Workshop => Some("est l'atelier"),
            Kind::Figures => Some("est une page de figures"),
            Kind::Course => Some("est la page d'un cours"),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Content<'c> {
    #[serde(flatten)]
    header: Header,
    rules: &'c Rules,
    /// The figures in their order, then what they need.
    files: Vec<File<'c>>,
    /// What the chapters run. An element names its own by its rank.
    blocks: &'c [Block],
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "PageFile"))]
#[serde(rename_all = "camelCase")]
struct File<'c> {
    path: String,
    text: String,
    is_data: bool,
    /// What a browser knows it by, to find the user's version of it in a later page.
    marks: Vec<String>,
    figure: Option<PageFigure<'c>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct PageFigure<'c> {
    summary: String,
    /// The input that it opens on.
    input: String,
    is_game: bool,
    /// What its first case must draw.
    target: Option<Screen>,
    /// The inputs to suggest besides its own cases.
    inputs: &'c [Vec<String>],
    /// What marks an exercise. It stays a text, as its numbers may be too large for JavaScript.
    model: Option<String>,
    /// The comment that an exercise starts with, if it has one.
    statement: &'c str,
    hints: &'c [String],
    /// The options of a file that is only there for a chapter.
    chapter_rules: Option<Rules>,
}

impl<'c> Content<'c> {
    pub fn new(header: Header, rules: &'c Rules, offers: &'c [Offer], blocks: &'c [Block]) -> Self {
        let files = offers.iter().map(File::figure).collect();
        let mut content = Self { header, rules, files, blocks };
        let conf = |offer: &Offer| offer.figure.defaults.text();
        // A new program follows the settings that all the figures share.
        let is_shared = offers.windows(2).all(|pair| conf(&pair[0]) == conf(&pair[1]));
        for offer in offers {
            let name = &offer.figure.name;
            if !(is_shared && conf(offer).is_empty()) {
                content
                    .add(joined(if is_shared { "" } else { name }, Conf::FILE_NAME), &conf(offer));
            }
            for (file, text) in offer.carried() {
                content.add(joined(name, file), text);
            }
        }
        content
    }

    fn add(&mut self, path: String, text: &str) {
        let path = normalize(&path);
        if self.files.iter().all(|known| known.path != path) {
            let (is_data, marks) = (!is_program(&path, text), vec![fingerprint([text])]);
            self.files.push(File { path, text: text.into(), is_data, marks, figure: None });
        }
    }

    /// The paths of the files that are no figures, and are not empty.
    pub fn other_paths(&self) -> impl Iterator<Item = String> {
        let others = self.files.iter().filter(|it| it.figure.is_none() && !it.text.is_empty());
        others.map(|file| file.path.clone())
    }

    pub fn element(&self) -> String {
        // Inside a script element, only `<` could end the text early.
        let json = serde_json::json!(self).to_string().replace('<', "\\u003c");
        format!("{OPENER}{json}{CLOSER}")
    }
}

impl<'c> File<'c> {
    fn figure(offer: &'c Offer) -> Self {
        let (text, exercise) = (offer.figure.text(), offer.exercise.as_ref());
        Self {
            path: normalize(&offer.figure.name),
            text: text.into(),
            is_data: false,
            marks: exercise.map_or_else(|| vec![fingerprint([text])], |it| it.marks.clone()),
            figure: Some(PageFigure {
                summary: summary(text),
                input: label(&offer.input),
                target: exercise.and_then(Exercise::target),
                is_game: offer.is_game,
                statement: exercise.map_or("", |it| it.statement.trim_end()),
                hints: exercise.map_or(&[], |it| &it.hints),
                chapter_rules: offer.chapter_settings.map(Rules::from),
                inputs: &offer.inputs,
                model: exercise.map(|it| serde_json::json!(it.model).to_string()),
            }),
        }
    }
}
