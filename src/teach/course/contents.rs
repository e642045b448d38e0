//! Which documents of a folder are its chapters, and in what order.

use pulldown_cmark::{Event, Parser, Tag};

use super::links::local_path;
use crate::base::french::{fold, list, printable, quote};
use crate::base::limits;
use crate::base::source::decode;
use crate::teach::handle::{FileHandle, is_markdown_name};
use crate::teach::handout::{find, locate};
use crate::teach::page::submissions::is_named_as_submission;

/// The document whose links name the chapters.
pub const CONTENTS: &str = "sommaire.md";

/// What the path of a document may hold to say that it is not for students.
const PRIVATE: [&str; 4] = ["corrig", "correct", "solution", "reponse"];

pub struct Document<F> {
    /// Its path from the top of the course.
    pub path: String,
    pub file: F,
    pub text: String,
}

pub struct Selection<F> {
    pub contents: Option<Document<F>>,
    pub chapters: Vec<Document<F>>,
    /// What to say of the documents that are left out.
    pub remark: Option<String>,
}

impl<F: FileHandle> Document<F> {
    /// The error is in French.
    pub fn read(path: String, file: F) -> Result<Self, String> {
        let bytes = file.read(limits::DATA_BYTES)?;
        match decode(&bytes) {
            Ok(text) if text.trim().is_empty() => Err(format!("{} est vide.", quote(&path))),
            Ok(text) if bytes.len() <= limits::DATA_BYTES => Ok(Self { path, file, text }),
            Ok(_) => Err(format!("{} est trop long pour un chapitre.", quote(&path))),
            Err(_) => Err(format!("{} n'est pas un texte en Markdown.", quote(&path))),
        }
    }

    /// The first word of each of its markers. A marker that is not closed has an empty one.
    fn commands(&self) -> Vec<&str> {
        let Ok(markers) = find(&self.text) else { return vec![""] };
        markers.passages.iter().filter_map(|it| it.command.split_whitespace().next()).collect()
    }
}

/// `paths` are those of the Markdown files under the folder of `top`. `None` if that is a folder of
/// figures rather than a course. The error is in French.
pub fn select<F: FileHandle>(
    top: &F,
    mut paths: Vec<String>,
    has_programs: bool,
) -> Result<Option<Selection<F>>, String> {
    let read = |path: &String| Document::read(path.clone(), locate(top, path)?);
    let contents = paths.iter().position(|path| path.eq_ignore_ascii_case(CONTENTS));
    let contents = contents.map(|rank| read(&paths.remove(rank))).transpose()?;
    let chapters = match &contents {
        Some(contents) => linked(contents, top)?,
        None => {
            paths.retain(|path| !is_named_as_submission(path));
            paths.sort_by_cached_key(|path| with_padded_numbers(path));
            let mut documents = Vec::from_iter(paths.iter().flat_map(read));
            let is_live = |command: &str| ["figure", "ask", "exercise"].contains(&command);
            if has_programs && !documents.iter().flat_map(Document::commands).any(is_live) {
                return Ok(None);
            }
            // Any other may be a teacher's notes.
            documents.retain(|it| !it.commands().is_empty() || it.text.contains("```algo"));
            documents.retain(|it| !PRIVATE.iter().any(|word| fold(&it.path).contains(word)));
            documents
        }
    };
    if chapters.is_empty() && contents.is_some() && !has_programs {
        return Err(format!(
            "« {CONTENTS} » ne mène à aucun chapitre : mettez-y des liens, comme \
             « [Les boucles](boucles.md) »."
        ));
    }
    paths.retain(|path| chapters.iter().all(|chapter| chapter.path != *path));
    let remark = (!paths.is_empty()).then(|| {
        let names = list(paths.iter().map(|path| quote(path)));
        format!(
            "La page laisse de côté {names}. Les liens de « {CONTENTS} » choisissent les chapitres."
        )
    });
    Ok((!chapters.is_empty()).then_some(Selection { contents, chapters, remark }))
}

/// The documents that the contents link to, each once.
fn linked<F: FileHandle>(contents: &Document<F>, top: &F) -> Result<Vec<Document<F>>, String> {
    let mut chapters = Vec::<Document<F>>::new();
    for (event, range) in Parser::new(&contents.text).into_offset_iter() {
        let Event::Start(Tag::Link { dest_url, .. }) = event else { continue };
        let is_new = |path: &String| {
            is_markdown_name(path) && chapters.iter().chain([contents]).all(|it| it.path != *path)
        };
        if let Some(path) = local_path(&contents.path, &dest_url).filter(is_new) {
            let line = 1 + contents.text[..range.start].matches('\n').count();
            let chapter = locate(top, &path).and_then(|file| Document::read(path, file));
            let placed =
                |why: String| format!("{}, ligne {line} : {}", contents.path, printable(&why));
            chapters.push(chapter.map_err(placed)?);
        }
    }
    Ok(chapters)
}

/// A name in a form that sorts `2` before `10`.
fn with_padded_numbers(name: &str) -> String {
    let characters = Vec::from_iter(fold(name).chars());
    let runs = characters.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    String::from_iter(runs.map(|run| match run[0].is_ascii_digit() {
        true => format!("{:0>20}", String::from_iter(run)),
        false => String::from_iter(run),
    }))
}
