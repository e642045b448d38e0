//! What is asked about a name: what it is, where it is defined and used, and to change it.

use std::collections::HashMap;

use gen_lsp_types::{self as lsp, Location, MarkupKind, Range, SymbolKind, TextEdit, Uri};

use super::client::Client;
use super::places::{everywhere, locations};
use super::workspace::{View, Workspace};
use crate::base::source::{Span, normalize};
use crate::compile::symbols::SymbolKind as Kind;
use crate::ide::Item;
use crate::view::table::markdown;

/// The error is a refusal, in French.
type Answer<T> = Result<Option<T>, String>;

const HOVER_FORMATS: &str = "/textDocument/hover/contentFormat";
const SYMBOL_KINDS: &str = "/textDocument/documentSymbol/symbolKind/valueSet";
const NOT_OWN: &str = "Seul un nom que le programme définit peut être changé.";

pub fn hover(workspace: &Workspace, params: lsp::HoverParams) -> Answer<lsp::Hover> {
    let hover = |(view, offset): (View, usize)| {
        let hover = view.analysis.hover(offset)?;
        let (code, prose) = (hover.code, hover.prose);
        let (kind, value) = if workspace.client.prefers_markdown(HOVER_FORMATS) {
            (MarkupKind::Markdown, format!("```algo\n{code}\n```\n{}", markdown(&prose)))
        } else {
            (MarkupKind::PlainText, format!("{code}\n\n{prose}").trim_end().into())
        };
        let contents = lsp::MarkupContent::new(kind, value).into();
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
            let included = workspace.file(&view.file.locate(name)?)?;
            return Some(Location::new(included.uri.clone(), Range::default()).into());
        }
        let spans = view.analysis.definitions(view.analysis.symbol_at(offset)?);
        Some(match <[Location; 1]>::try_from(locations(workspace, view, &spans)) {
            Ok([only]) => lsp::Definition::from(only),
            Err(several) => several.into(),
        })
    };
    let found = place(workspace, &params.text_document_position_params).and_then(definition);
    Ok(found.map(Into::into))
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
    changes.keys().try_for_each(|uri| workspace.require_editable(uri))?;
    Ok(Some(workspace.edit(changes)))
}

pub fn outline(
    workspace: &Workspace,
    params: lsp::DocumentSymbolParams,
) -> Answer<lsp::DocumentSymbolResponse> {
    let Some(view) = workspace.view(&params.text_document.uri) else { return Ok(None) };
    let (client, items) = (&workspace.client, view.analysis.outline());
    let tree = entries(client, view, items);
    if client.supports("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport") {
        return Ok(Some(tree.into()));
    }
    Ok(Some(flattened(&view.file.uri, tree, None).into()))
}

fn flattened(
    uri: &Uri,
    tree: Vec<lsp::DocumentSymbol>,
    container: Option<&str>,
) -> Vec<lsp::SymbolInformation> {
    let mut list = Vec::new();
    for lsp::DocumentSymbol { name, kind, range, children, .. } in tree {
        let inner = flattened(uri, children.unwrap_or_default(), Some(&name));
        let about = lsp::BaseSymbolInformation::new(name, kind, None, container.map(Into::into));
        list.push(lsp::SymbolInformation::new(None, Location::new(uri.clone(), range), about));
        list.extend(inner);
    }
    list
}

fn entries(client: &Client, view: View, items: Vec<Item>) -> Vec<lsp::DocumentSymbol> {
    let entry = |Item { name, kind, span, whole, fields }| {
        let kind = match kind {
            Kind::Routine => SymbolKind::Function,
            Kind::Parameter | Kind::Variable => SymbolKind::Variable,
            Kind::Constant => SymbolKind::Constant,
            Kind::Type if client.lists(SYMBOL_KINDS, SymbolKind::Struct) => SymbolKind::Struct,
            Kind::Type => SymbolKind::Class,
            Kind::Field => SymbolKind::Field,
        };
        let (whole, span) = (view.range(whole), view.range(span));
        let fields = entries(client, view, fields);
        lsp::DocumentSymbol::new(name.into(), None, kind, None, None, whole, span, Some(fields))
    };
    items.into_iter().map(entry).collect()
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
