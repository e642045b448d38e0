//! What is asked about a name: what it is, where it is defined and used, and to change it.

use std::collections::HashMap;
use std::path::PathBuf;

use gen_lsp_types::{self as lsp, Location, Range, SymbolKind, TextEdit, Uri};

use super::uri;
use super::workspace::{View, Workspace};
use crate::base::french::{printable, quote};
use crate::base::source::{Span, normalize};
use crate::cli::disk::kinds::name_of;
use crate::compile::syntax::survey::Kind;
use crate::tools::editor::{Document, Symbol};
use crate::tools::table::markdown;

/// The error is a refusal, in French.
type Answer<T> = Result<Option<T>, String>;

const NOT_OWN: &str = "Seul un nom que le programme définit peut être changé.";

pub fn hover(workspace: &Workspace, params: lsp::HoverParams) -> Answer<lsp::Hover> {
    let hover = |(view, offset): (View, usize)| {
        let hover = view.analysis.hover(offset)?;
        let value = format!("```algo\n{}\n```\n{}", hover.code, markdown(&hover.prose));
        let contents = lsp::MarkupContent::new(lsp::MarkupKind::Markdown, value).into();
        Some(lsp::Hover { contents, range: Some(view.range(hover.span)) })
    };
    Ok(place(workspace, &params.text_document_position_params).and_then(hover))
}

pub fn definition(
    workspace: &Workspace,
    params: lsp::DefinitionParams,
) -> Answer<lsp::DefinitionResponse> {
    let definition = |(view, offset): (View, usize)| {
        if let Some(name) = view.analysis.inclusion_at(offset) {
            return Some(Location::new(uri::of(&view.file.locate(name)?), Range::default()));
        }
        let symbol = &view.analysis.symbols.all[view.analysis.symbol_at(offset)?];
        locations(workspace, view, &[symbol.definition]).pop()
    };
    let found = place(workspace, &params.text_document_position_params).and_then(definition);
    Ok(found.map(|location| lsp::Definition::from(location).into()))
}

pub fn references(workspace: &Workspace, params: lsp::ReferenceParams) -> Answer<Vec<Location>> {
    let Some((view, symbol)) = symbol(workspace, &params.text_document_position_params) else {
        return Ok(None);
    };
    let found = everywhere(workspace, view, symbol, |view, symbol| {
        let symbols = &view.analysis.symbols;
        let is_wanted = |span: &Span| {
            params.context.include_declaration || *span != symbols.all[symbol].definition
        };
        Ok(symbols.mentions_of(symbol).filter(is_wanted).collect())
    });
    found.map(Some)
}

pub fn highlights(
    workspace: &Workspace,
    params: lsp::DocumentHighlightParams,
) -> Answer<Vec<lsp::DocumentHighlight>> {
    Ok(symbol(workspace, &params.text_document_position_params).map(|(view, symbol)| {
        let own = view.analysis.symbols.mentions_of(symbol).filter(|it| view.analysis.is_own(*it));
        own.map(|span| lsp::DocumentHighlight::new(view.range(span), None)).collect()
    }))
}

pub fn prepare_rename(
    workspace: &Workspace,
    params: lsp::PrepareRenameParams,
) -> Answer<lsp::PrepareRenameResult> {
    let (view, offset) = place(workspace, &params.text_document_position_params).ok_or(NOT_OWN)?;
    let mention = view.analysis.symbol_at(offset).and(view.analysis.mention_at(offset));
    Ok(Some(view.range(mention.ok_or(NOT_OWN)?.0).into()))
}

pub fn rename(workspace: &Workspace, params: lsp::RenameParams) -> Answer<lsp::WorkspaceEdit> {
    let (view, symbol) = symbol(workspace, &params.text_document_position_params).ok_or(NOT_OWN)?;
    let name = normalize(params.new_name.trim());
    let found = everywhere(workspace, view, symbol, |view, it| view.analysis.rename(it, &name))?;
    let mut changes: HashMap<Uri, Vec<TextEdit>> = HashMap::new();
    for Location { uri, range } in found {
        changes.entry(uri).or_default().push(TextEdit::new(range, name.clone()));
    }
    Ok(Some(lsp::WorkspaceEdit { changes: Some(changes), ..Default::default() }))
}

pub fn outline(
    workspace: &Workspace,
    params: lsp::DocumentSymbolParams,
) -> Answer<lsp::DocumentSymbolResponse> {
    let Some(view) = workspace.view(&params.text_document.uri) else { return Ok(None) };
    let entry = |symbol: &Symbol, children| {
        let kind = match symbol.kind {
            Kind::Routine => SymbolKind::Function,
            Kind::Parameter | Kind::Variable => SymbolKind::Variable,
            Kind::Constant => SymbolKind::Constant,
            Kind::Type => SymbolKind::Struct,
            Kind::Field => SymbolKind::Field,
        };
        // A loop does not belong to its counter.
        let is_inside = symbol.is_declared && symbol.around.contains(symbol.definition);
        let whole = view.range(if is_inside { symbol.around } else { symbol.definition });
        let name = view.range(symbol.definition);
        lsp::DocumentSymbol::new(symbol.name.clone(), None, kind, None, None, whole, name, children)
    };
    let entries = view.analysis.outline().into_iter().map(|(symbol, fields)| {
        entry(symbol, Some(fields.into_iter().map(|field| entry(field, None)).collect()))
    });
    Ok(Some(Vec::from_iter(entries).into()))
}

fn place<'w>(
    workspace: &'w Workspace,
    params: &lsp::TextDocumentPositionParams,
) -> Option<(View<'w>, usize)> {
    let view = workspace.view(&params.text_document.uri)?;
    Some((view, view.offset(params.position)))
}

fn symbol<'w>(
    workspace: &'w Workspace,
    params: &lsp::TextDocumentPositionParams,
) -> Option<(View<'w>, usize)> {
    let (view, offset) = place(workspace, params)?;
    Some((view, view.analysis.symbol_at(offset)?))
}

/// What `find` gives for a symbol in its own program, and in each other one that sees it.
fn everywhere(
    workspace: &Workspace,
    view: View,
    symbol: usize,
    find: impl Fn(View, usize) -> Result<Vec<Span>, String>,
) -> Result<Vec<Location>, String> {
    let mut found = locations(workspace, view, &find(view, symbol)?);
    let defined = &view.analysis.symbols.all[symbol];
    if let Some((path, offset)) = home(view, defined.definition).filter(|_| defined.is_shared) {
        for file in workspace.neighbours(&path).iter().filter(|file| file.uri != view.file.uri) {
            let other = workspace.analyse(file);
            let is_same = |symbol: &Symbol| {
                symbol.name == defined.name
                    && home(other, symbol.definition) == Some((path.clone(), offset))
            };
            let Some(same) = other.analysis.symbols.all.iter().position(is_same) else { continue };
            let name = quote(&printable(&file.path.as_deref().map(name_of).unwrap_or_default()));
            let spans = find(other, same).map_err(|refusal| format!("Dans {name} : {refusal}"))?;
            found.extend(locations(workspace, other, &spans));
        }
    }
    found.sort_by(|first, second| (&first.uri.0, first.range).cmp(&(&second.uri.0, second.range)));
    found.dedup();
    Ok(found)
}

/// The file that holds a span, and where in it.
fn home(View { file, analysis }: View, span: Span) -> Option<(PathBuf, usize)> {
    let source = analysis.figure.sources.of(span);
    let path = if analysis.is_own(span) { file.path.clone() } else { file.locate(&source.name) };
    Some((path?, source.range(span).start))
}

fn locations(workspace: &Workspace, view: View, spans: &[Span]) -> Vec<Location> {
    let (sources, mut found) = (&view.analysis.figure.sources, Vec::new());
    for spans in spans.chunk_by(|first, second| sources.of(*first).base == sources.of(*second).base)
    {
        if view.analysis.is_own(spans[0]) {
            found.extend(
                spans.iter().map(|it| Location::new(view.file.uri.clone(), view.range(*it))),
            );
        } else if let Some(file) = home(view, spans[0]).and_then(|(path, _)| workspace.file(&path))
        {
            let document = Document::new(&file.text.typed);
            let range = |span: Span| file.text.range(&document, sources.of(span).range(span));
            found.extend(spans.iter().map(|span| Location::new(file.uri.clone(), range(*span))));
        }
    }
    found
}
