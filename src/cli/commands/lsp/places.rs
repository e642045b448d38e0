//! Where a name stands, across the files that include each other.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use gen_lsp_types::Location;

use super::workspace::{View, Workspace};
use crate::base::french::{printable, quote};
use crate::base::source::{Source, Span};
use crate::ide::Document;
use crate::teach::handle::FileHandle;

/// What `find` gives for a symbol in its own program, and in each other one that shares a file
/// where it is mentioned.
pub fn everywhere(
    workspace: &Workspace,
    view: View,
    symbol: usize,
    find: impl Fn(View, usize) -> Result<Vec<Span>, String>,
) -> Result<Vec<Location>, String> {
    let mut found = locations(workspace, view, &find(view, symbol)?);
    let mut pending = shared_mentions(view, symbol);
    let (mut searched, mut visited) = (HashSet::new(), HashSet::from([view.file.uri.clone()]));
    while let Some((path, offset)) = pending.pop() {
        let files = searched.insert(path.clone()).then(|| workspace.neighbours(&path));
        for file in files.iter().flatten() {
            if visited.contains(&file.uri) {
                continue;
            }
            let other = workspace.analyse(file);
            let Some(same) = symbol_in(other, &path, offset) else { continue };
            visited.insert(file.uri.clone());
            let name =
                quote(&printable(&file.path.as_ref().map(PathBuf::name).unwrap_or_default()));
            let spans = find(other, same).map_err(|refusal| format!("Dans {name} : {refusal}"))?;
            found.extend(locations(workspace, other, &spans));
            pending.extend(shared_mentions(other, same));
        }
    }
    found.sort_by(|first, second| (&first.uri.0, first.range).cmp(&(&second.uri.0, second.range)));
    found.dedup();
    Ok(found)
}

pub fn locations(workspace: &Workspace, view: View, spans: &[Span]) -> Vec<Location> {
    let mut found = Vec::new();
    for (source, spans) in by_source(view, spans) {
        if source.included_at.is_none() {
            let location = |span: &Span| Location::new(view.file.uri.clone(), view.range(*span));
            found.extend(spans.iter().map(location));
        } else if let Some(file) = path_of(view, source).and_then(|path| workspace.file(&path)) {
            let document = Document::new(&file.text.typed);
            let range = |span: &Span| file.text.range(&document, source.range(*span));
            found.extend(spans.iter().map(|span| Location::new(file.uri.clone(), range(span))));
        }
    }
    found
}

/// The first mention in each file, of a symbol that another program could see.
fn shared_mentions(view: View, symbol: usize) -> Vec<(PathBuf, usize)> {
    let symbols = &view.analysis.symbols;
    if !symbols.all[symbol].is_shared() {
        return Vec::new();
    }
    let spans = Vec::from_iter(symbols.mentions_of(symbol));
    by_source(view, &spans)
        .filter_map(|(source, spans)| Some((path_of(view, source)?, source.range(spans[0]).start)))
        .collect()
}

/// What a program takes for the name at this offset of a file, if that file is part of it.
fn symbol_in(view: View, path: &Path, offset: usize) -> Option<usize> {
    let mut sources = view.analysis.sources();
    let source = sources.find(|source| path_of(view, source).as_deref() == Some(path))?;
    view.analysis.symbols.at(source.base as usize + offset)
}

fn by_source<'s>(
    view: View<'s>,
    spans: &'s [Span],
) -> impl Iterator<Item = (&'s Source, &'s [Span])> {
    let sources = &view.analysis.figure.sources;
    spans
        .chunk_by(|first, second| sources.of(*first).base == sources.of(*second).base)
        .map(|spans| (sources.of(spans[0]), spans))
}

fn path_of(View { file, .. }: View, source: &Source) -> Option<PathBuf> {
    if source.included_at.is_some() { file.locate(&source.name) } else { file.path.clone() }
}
