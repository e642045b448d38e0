//! Semantic colours.

use gen_lsp_types::{self as lsp, Position, Range};

use super::workspace::Workspace;
use crate::compile::symbols::SymbolKind as Kind;
use crate::ide::Shade;
use crate::syntax::highlight::Class;

pub const TYPES: [&str; 9] = [
    "keyword",
    "type",
    "number",
    "string",
    "comment",
    "function",
    "parameter",
    "variable",
    "property",
];
pub const MODIFIERS: [&str; 2] = ["readonly", "defaultLibrary"];

/// Its rank in [`TYPES`], and a bit for each of its [`MODIFIERS`].
fn encoded(shade: Shade) -> (u32, u32) {
    let (name, modifiers) = match shade {
        Shade::Word(Class::Keyword) => ("keyword", 0),
        Shade::Word(Class::Type) | Shade::Name(Kind::Type) => ("type", 0),
        Shade::Word(Class::Literal) => ("number", 0),
        Shade::Word(Class::Text) => ("string", 0),
        Shade::Word(Class::Comment) => ("comment", 0),
        Shade::Name(Kind::Routine) => ("function", 0),
        Shade::Builtin => ("function", 0b10),
        Shade::Name(Kind::Parameter) => ("parameter", 0),
        Shade::Name(Kind::Variable) => ("variable", 0),
        Shade::Name(Kind::Constant) => ("variable", 0b01),
        Shade::Name(Kind::Field) => ("property", 0),
    };
    (TYPES.iter().take_while(|other| **other != name).count() as u32, modifiers)
}

pub fn tokens(
    workspace: &Workspace,
    params: lsp::SemanticTokensParams,
) -> Result<Option<lsp::SemanticTokens>, String> {
    let Some(view) = workspace.view(&params.text_document.uri) else { return Ok(None) };
    let (text, mut data, mut last) = (&view.file.text, Vec::new(), Position::new(0, 0));
    for (offsets, shade) in view.analysis.shades() {
        let Range { start, end } = text.range(&view.analysis.document, offsets);
        let (token_type, token_modifiers_bitset) = encoded(shade);
        // A token may not leave its line.
        for line in start.line..=end.line {
            let from = if line == start.line { start.character } else { 0 };
            let width = || text.line(line).encode_utf16().count() as u32;
            let length =
                if line == end.line { end.character } else { width() }.saturating_sub(from);
            if length > 0 {
                data.push(lsp::SemanticToken {
                    delta_line: line - last.line,
                    delta_start: if line == last.line { from - last.character } else { from },
                    length,
                    token_type,
                    token_modifiers_bitset,
                });
                last = Position::new(line, from);
            }
        }
    }
    Ok(Some(lsp::SemanticTokens { result_id: None, data }))
}
