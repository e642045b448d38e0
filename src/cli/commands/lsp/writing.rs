//! Completion, indentation and formatting.

use gen_lsp_types::{self as lsp, CompletionItemKind as ItemKind, Position, Range, TextEdit};

use super::workspace::Workspace;
use crate::base::source::Span;
use crate::compile::symbols::SymbolKind as Kind;
use crate::ide::Completion;
use crate::syntax::indent::UNIT;
use crate::view::table::markdown;

const ITEM_KINDS: &str = "/textDocument/completion/completionItemKind/valueSet";
const DOCUMENTATION_FORMATS: &str = "/textDocument/completion/completionItem/documentationFormat";
const DAMAGED: &str = "Ce texte a un caractère abîmé : retapez-le avant de le mettre en forme.";

pub fn complete(
    workspace: &Workspace,
    params: lsp::CompletionParams,
) -> Result<Option<lsp::CompletionResponse>, String> {
    let lsp::TextDocumentPositionParams { text_document, position } =
        params.text_document_position_params;
    let Some(view) = workspace.view(&text_document.uri) else { return Ok(None) };
    let (analysis, cursor) = (view.analysis, view.offset(position));
    let (start, options) = analysis.complete(cursor);
    let range = view.range(Span::new(start as u32, cursor as u32));
    let symbols = analysis.symbols.by_name();
    let client = &workspace.client;
    // An editor that lists no kinds only knows those of the protocol's first version.
    let known = |kind, older| if client.lists(ITEM_KINDS, kind) { kind } else { older };
    let documentation = |prose: String| match client.prefers_markdown(DOCUMENTATION_FORMATS) {
        true => lsp::MarkupContent::new(lsp::MarkupKind::Markdown, markdown(&prose)).into(),
        false => prose.into(),
    };
    let item = |(rank, Completion { word, signature, summary }): (usize, Completion)| {
        let symbol = if signature.is_none() { symbols.get(word.as_str()) } else { None };
        let described = symbol.filter(|it| it.is_shared()).map(|symbol| analysis.describe(symbol));
        let (code, prose) = described.unzip();
        lsp::CompletionItem {
            kind: Some(match symbol.map(|symbol| symbol.kind) {
                Some(Kind::Routine) => ItemKind::Function,
                Some(Kind::Parameter | Kind::Variable) => ItemKind::Variable,
                Some(Kind::Constant) => known(ItemKind::Constant, ItemKind::Variable),
                Some(Kind::Type) => known(ItemKind::Struct, ItemKind::Class),
                Some(Kind::Field) => ItemKind::Field,
                None if signature.is_some() => ItemKind::Function,
                None => ItemKind::Keyword,
            }),
            detail: code.or(signature.map(Into::into)),
            documentation: prose.or(summary.map(Into::into)).map(documentation),
            // The core has chosen and sorted: an editor would not find `Écrire` in `ecr`.
            sort_text: Some(format!("{rank:05}")),
            filter_text: Some(format!("{}{word}", &analysis.document.text[start..cursor])),
            text_edit: Some(TextEdit::new(range, word.clone()).into()),
            label: word,
            ..Default::default()
        }
    };
    let items = options.into_iter().enumerate().map(item).collect();
    Ok(Some(lsp::CompletionList { is_incomplete: true, items, ..Default::default() }.into()))
}

/// After Enter: a closer on the line above goes under its header, and the new line is indented.
pub fn indent(
    workspace: &Workspace,
    params: lsp::DocumentOnTypeFormattingParams,
) -> Result<Option<Vec<TextEdit>>, String> {
    let Some(view) = workspace.view(&params.text_document.uri) else { return Ok(None) };
    let current = params.position.line;
    let edit = |line: u32| {
        let due = view.analysis.indentation(view.offset(Position::new(line, u32::MAX)))?;
        let text = view.file.text.line(line);
        let old = &text[..text.len() - text.trim_start_matches([' ', '\t']).len()];
        let new = match params.options.insert_spaces {
            true => " ".repeat(due.columns),
            false => "\t".repeat(due.columns.div_ceil(UNIT)),
        };
        let range = Range::new(Position::new(line, 0), Position::new(line, old.len() as u32));
        ((line == current || due.is_aligned) && old != new).then(|| TextEdit::new(range, new))
    };
    Ok(Some((current.saturating_sub(1)..=current).filter_map(edit).collect()))
}

/// A program that has an error is left as it is: that error is already underlined.
pub fn format(
    workspace: &Workspace,
    params: lsp::DocumentFormattingParams,
) -> Result<Option<Vec<TextEdit>>, String> {
    let Some(view) = workspace.view(&params.text_document.uri) else { return Ok(None) };
    let old = &view.analysis.document.text;
    let Some(formatted) = view.analysis.formatted() else { return Ok(None) };
    let whole = view.range(Span::new(0, old.len() as u32));
    let refusal = match formatted {
        Ok(new) if new == *old => return Ok(Some(Vec::new())),
        // It may stand for half of a surrogate pair, which the edit would overwrite.
        Ok(_) if old.contains(char::REPLACEMENT_CHARACTER) => DAMAGED.into(),
        Ok(new) => return Ok(Some(vec![TextEdit::new(whole, view.file.text.adapt(&new))])),
        Err(refusal) => refusal,
    };
    let warning = lsp::ShowMessageParams::new(lsp::MessageType::Warning, refusal);
    workspace.notify::<lsp::ShowMessageNotification>(warning);
    Ok(None)
}
