//! Fills the playground's one file with other figures.
//!
//! Three regions of it, between `<!--algo:NAME-->` and `<!--/algo:NAME-->`, depend on the figures.
//! Any page that was filled so can serve as the template of another.

pub mod exercise;
mod offer;
mod plain;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub use self::offer::{Offer, label, suggestions, summary};
use crate::base::files::Conf;
use crate::base::french::shorten;

pub struct Page {
    pub html: String,
    /// The data files that it carries.
    pub data: Vec<String>,
    /// The figures that read files, of which none was found.
    pub without_data: Vec<String>,
    /// The figures and inputs that end on an error.
    pub failed: Vec<(String, String)>,
}

/// The options under which a page's programs run. Its numbers may be too large for JavaScript.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Rules {
    pub budget: Option<String>,
    pub seed: Option<String>,
    pub from_zero: bool,
    pub strict: bool,
}

/// What the application reads when it starts.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Content<'c> {
    /// Whether it opens on a program to write, rather than on a figure to watch.
    is_workshop: bool,
    /// What marks the program that is open, if the page is an exercise. It stays a text, as its
    /// numbers may be too large for JavaScript.
    model: Option<&'c str>,
    rules: &'c Rules,
    figures: Vec<Exhibit<'c>>,
    /// The text of each data file, once.
    data: Vec<String>,
}

#[derive(Serialize)]
struct Exhibit<'c> {
    name: &'c str,
    summary: String,
    text: &'c str,
    /// The input that it opens on.
    input: String,
    /// Those to suggest besides its own cases.
    inputs: &'c [Vec<String>],
    /// Indices into [`Content::data`].
    files: BTreeMap<String, usize>,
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

/// Without a title, the page is the workshop.
pub fn build(template: &str, title: Option<&str>, offers: &[Offer], rules: &Rules) -> Page {
    let model = offers.iter().find_map(|offer| offer.model.as_deref());
    let mut content = Content {
        is_workshop: title.is_none(),
        model,
        rules,
        figures: Vec::new(),
        data: Vec::new(),
    };
    let (mut sections, mut failed, mut data) = (String::new(), Vec::new(), Vec::new());
    let mut without_data = Vec::new();
    for offer in offers {
        let figure = &offer.figure;
        if title.is_some() {
            let tried = offer.try_out();
            failed.extend(tried.failed.into_iter().map(|input| (figure.name.clone(), input)));
            sections += &plain::section(figure, &offer.input, tried.first.as_ref());
        }
        let (mut files, mut carried) = (BTreeMap::new(), offer.data_files());
        if carried.is_empty() && offer.reader().is_some() {
            without_data.push(figure.name.clone());
        }
        carried.extend(offer.included_files());
        let conf = Some(figure.defaults.text()).filter(|conf| !conf.is_empty());
        carried.extend(conf.map(|conf| (Conf::FILE_NAME.into(), conf)));
        for (name, text) in carried {
            let index = content.data.iter().position(|known| *known == text).unwrap_or_else(|| {
                data.push(name.clone());
                content.data.push(text);
                content.data.len() - 1
            });
            files.insert(name, index);
        }
        content.figures.push(Exhibit {
            name: &figure.name,
            summary: summary(figure.text()),
            text: figure.text(),
            input: label(&offer.input),
            inputs: &offer.inputs,
            files,
        });
    }

    let title = match (title, &content.figures[..]) {
        (None, _) => "Atelier d'algorithmique".into(),
        (Some(name), [only]) if !only.summary.is_empty() => {
            format!("{name} · {}", shorten(&only.summary, 70))
        }
        (Some(name), _) => name.into(),
    };
    // Inside a script element, only `<` could end the text early.
    let json = serde_json::json!(content).to_string().replace('<', "\\u003c");
    let regions = [
        ("title", format!("<title>{}</title>", plain::escape(&title))),
        ("plain", sections),
        ("content", format!(r#"<script type="application/json" id="content">{json}</script>"#)),
    ];
    let html =
        regions.iter().fold(template.to_owned(), |html, (name, text)| fill(&html, name, text));
    Page { html, data, without_data, failed }
}

/// A user's text cannot spell a marker, as its every `<` is escaped.
fn fill(html: &str, region: &str, text: &str) -> String {
    let (opener, closer) = (format!("<!--algo:{region}-->"), format!("<!--/algo:{region}-->"));
    let around = html
        .split_once(&opener)
        .and_then(|(before, rest)| Some((before, rest.split_once(&closer)?.1)));
    around.map_or_else(
        || html.into(),
        |(before, after)| [before, &opener, text, &closer, after].concat(),
    )
}
