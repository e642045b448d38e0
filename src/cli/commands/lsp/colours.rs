//! Semantic colours.

use gen_lsp_types::{self as lsp, Position, Range};
use serde::Serialize;

use super::client::Client;
use super::workspace::Workspace;
use crate::ide::Shade;
use crate::syntax::highlight::Class;
use crate::syntax::survey::Kind;

const TYPES: [&str; 9] = [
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
const MODIFIERS: [&str; 2] = ["readonly", "defaultLibrary"];

/// The types and the modifiers that the editor knows too.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Legend {
    token_types: Vec<&'static str>,
    token_modifiers: Vec<&'static str>,
}

impl Legend {
    pub fn of(client: &Client) -> Self {
        let known = |list: &str, names: &[&'static str]| {
            let path = format!("/textDocument/semanticTokens/{list}");
            names.iter().copied().filter(|name| client.lists(&path, name)).collect()
        };
        Self {
            token_types: known("tokenTypes", &TYPES),
            token_modifiers: known("tokenModifiers", &MODIFIERS),
        }
    }

    /// The rank of a shade's type, and the bit of its modifier. `None` if that type is not listed.
    fn encode(&self, shade: Shade) -> Option<(u32, u32)> {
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
        let rank = self.token_types.iter().position(|known| *known == name)?;
        let bit = self.token_modifiers.iter().position(|known| *known == modifier);
        Some((rank as u32, bit.map_or(0, |bit| 1 << bit)))
    }
}

pub fn tokens(
    workspace: &Workspace,
    params: lsp::SemanticTokensParams,
) -> Result<Option<lsp::SemanticTokens>, String> {
    let Some(view) = workspace.view(&params.text_document.uri) else { return Ok(None) };
    let (text, mut data, mut last) = (&view.file.text, Vec::new(), Position::new(0, 0));
    let legend = Legend::of(&workspace.client);
    for (offsets, shade) in view.analysis.shades() {
        let Range { start, end } = text.range(&view.analysis.document, offsets);
        let Some((token_type, token_modifiers_bitset)) = legend.encode(shade) else { continue };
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
