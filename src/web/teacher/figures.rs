//! What `algo test` sees of one file of a course, and what accepting it would write.

use serde::Serialize;

use super::listing::{FileRole, describe};
use super::side_by_side::{Pair, pairs};
use crate::base::french::list;
use crate::base::source::decode;
use crate::compile::session::{Mode, Settings};
use crate::teach::form::flaw;
use crate::teach::handle::FileHandle;
use crate::teach::handout::{self, MarkerRunner};
use crate::teach::memory::InMemory;
use crate::teach::snapshot::file::with_header;
use crate::teach::snapshot::folders::Folders;
use crate::teach::verify::{Finding, Kind, NEEDS_INPUT, Recording, Verdict};
use crate::view::look::Look;
use crate::web::bytes::Bytes;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Report {
    path: String,
    label: String,
    passes: bool,
    /// Whether it only lacks its first snapshot, or the first results of its markers.
    is_new: bool,
    /// Whether it needs a case, to be given its input.
    lacks_input: bool,
    /// A paragraph for each thing to know.
    details: Vec<String>,
    offer: Option<Acceptance>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Acceptance {
    label: &'static str,
    /// How the file that it writes would change.
    pairs: Vec<Pair>,
    written: Option<(String, Bytes)>,
    removed: Option<String>,
}

/// `None` for a file that has nothing to verify.
pub fn verify(course: &InMemory, path: &str) -> Option<Report> {
    let (file, folders) = (course.child(path), Folders::default());
    let (verdict, offer) = match describe(path, file.bytes()?).role {
        FileRole::Exercise
            if let Some(flaw) = flaw(&file.load(file.files(), Settings::default(), Mode::File)) =>
        {
            (Verdict::new(path, Finding::Error, Some(flaw)), None)
        }
        FileRole::Figure | FileRole::Exercise => figure(&file, &folders),
        FileRole::Chapter if handout::has_markers(file.bytes()?) => chapter(&file, course)?,
        FileRole::Snapshot if folders.is_orphan(&file) => {
            let (pairs, removed) = (Vec::new(), Some(path.into()));
            let offer = Acceptance { label: "Supprimer", pairs, written: None, removed };
            (Verdict::orphan(path), Some(offer))
        }
        _ => return None,
    };
    let is_unfilled = verdict.kind == Kind::Handout
        && verdict.status == Finding::Changed
        && verdict.changes.iter().all(|it| it.summary[0].starts_with(handout::EMPTY));
    let lacks_input = verdict.message.as_deref() == Some(NEEDS_INPUT);
    let mut report = Report {
        path: path.into(),
        label: verdict.label().to_lowercase(),
        passes: verdict.passes(),
        is_new: is_unfilled || lacks_input || verdict.status == Finding::Missing,
        lacks_input,
        details: details(&verdict),
        offer,
    };
    if report.is_new {
        (report.label, report.details) = ("nouveau".into(), verdict.stops);
        report.details.retain(|_| !lacks_input);
        report.offer.iter_mut().for_each(|it| (it.label, it.pairs) = ("Retenir cet état", vec![]));
    }
    Some(report)
}

fn figure(file: &InMemory, folders: &Folders<InMemory>) -> (Verdict, Option<Acceptance>) {
    let figure = file.load(file.files(), Settings::default(), Mode::File);
    let at = match folders.find(file) {
        Ok(at) => at,
        Err(clash) => return (Verdict::new(&figure.name, Finding::Error, Some(clash)), None),
    };
    let (mut verdict, replaced) =
        Verdict::at(&figure, &at, folders, Look::default(), Recording::Changes);
    let offer = match verdict.to_record.take() {
        Some(body) => {
            let label = match verdict.status {
                Finding::Changed => "Accepter ce changement",
                Finding::Renamed => "Renommer son instantané",
                _ => "Enregistrer son instantané",
            };
            let offer =
                Acceptance::writing(label, at.present(), &at.own, with_header(&body).into());
            Some(Acceptance { removed: replaced.map(|it| it.path), ..offer })
        }
        None if verdict.corrections().is_empty() => None,
        None => (file.bytes().and_then(|bytes| verdict.corrected(bytes.into())))
            .map(|bytes| Acceptance::writing("Réécrire ces affirmations", file, file, bytes)),
    };
    (verdict, offer)
}

fn chapter(file: &InMemory, course: &InMemory) -> Option<(Verdict, Option<Acceptance>)> {
    let tested = course.descendants().filter(|it| it.has_extension(&["algo"])).collect();
    let runner = MarkerRunner::new(file.clone(), Settings::default(), tested);
    let (verdict, refreshed) = handout::judge(file.bytes()?, runner);
    let offer = |bytes| Acceptance::writing("Mettre ce chapitre à jour", file, file, bytes);
    Some((verdict, refreshed.map(offer)))
}

impl Acceptance {
    /// `bytes` go to `target`, and take the place of what `present` holds.
    fn writing(label: &'static str, present: &InMemory, target: &InMemory, bytes: Vec<u8>) -> Self {
        let texts = present.bytes().and_then(|it| decode(it).ok()).zip(decode(&bytes).ok());
        let pairs = texts.map_or(Vec::new(), |(before, after)| pairs(&before, &after));
        Self { label, pairs, written: Some((target.path.clone(), Bytes::of(bytes))), removed: None }
    }
}

/// What the terminal shows, less the command that a button replaces.
fn details(verdict: &Verdict) -> Vec<String> {
    let command = format!(" : {}", verdict.update_command());
    let message = verdict.message.iter().map(|text| match text.strip_suffix(&command) {
        Some(advice) => advice[..advice.rfind(". ").map_or(0, |end| end + 1)].into(),
        None => text.clone(),
    });
    let changes = verdict.changes.chunk_by(|one, next| one.summary == next.summary).map(|alike| {
        format!("{}\n  {}", list(alike.iter().map(|it| &it.case)), alike[0].summary.join("\n  "))
    });
    let claims = verdict.claims.iter().map(|claim| claim.to_string().replace("\n    ", "\n"));
    let all = [verdict.errors.clone()].into_iter().chain(message).chain(claims);
    all.chain(changes).filter(|text| !text.is_empty()).collect()
}
