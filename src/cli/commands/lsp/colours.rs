//! Semantic colours.

use gen_lsp_types::{self as lsp, Position, Range};

use super::client::{Client, TOKEN_MODIFIERS, TOKEN_TYPES};
use super::workspace::Workspace;
use crate::compile::symbols::SymbolKind as Kind;
use crate::ide::Shade;
use crate::syntax::highlight::Class;

/// The rank of a shade's type, and the bit of its modifier. `None` if the editor lacks that type.
fn encoded(shade: Shade, client: &Client) -> Option<(u32, u32)> {
    let (name, modifier) = match shade {
        Shade::Word(Class::Keyword) => ("keyword", ""),
        Shade::Word(Class::Type) | Shade::Name(Kind::Type) => ("type", ""),
        Shade::Word(Class::Literal) => ("number", ""),
        Shade::Word(Class::Text) => ("string", ""),
        Shade::Word(Class::Comment) => ("comment", ""),
        Shade::Name(Kind::Routine) => ("function", ""),
        Shade::Builtin => ("function", "defaultLibrary"),
        Shade::Name(Kind::Parameter) => ("parameter", ""),
        Shade::Name(Kind::Variable) => ("variable", ""),
        Shade::Name(Kind::Constant) => ("variable", "readonly"),
        Shade::Name(Kind::Field) => ("property", ""),
    };
    let bit = client.rank(TOKEN_MODIFIERS, modifier).and_then(|rank| 1_u32.checked_shl(rank));
    Some((client.rank(TOKEN_TYPES, name)?, bit.unwrap_or(0)))
}

pub fn tokens(
    workspace: &Workspace,
    params: lsp::SemanticTokensParams,
) -> Result<Option<lsp::SemanticTokens>, String> {
    let Some(view) = workspace.view(&params.text_document.uri) else { return Ok(None) };
    let (text, mut data, mut last) = (&view.file.text, Vec::new(), Position::new(0, 0));
    for (offsets, shade) in view.analysis.shades() {
        let Range { start, end } = text.range(&view.analysis.document, offsets);
        let Some((token_type, token_modifiers_bitset)) = encoded(shade, &workspace.client) else {
            continue;
        };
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
