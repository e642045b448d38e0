//! What a caller must know of a routine.

use serde::{Deserialize, Serialize};

use crate::syntax::ast::{Header, Passing};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Signature {
    pub name: String,
    pub is_function: bool,
    /// Each one's name, and whether it is `var`.
    pub parameters: Vec<(String, bool)>,
}

impl Signature {
    pub fn of(header: &Header) -> Self {
        let parameters = header.parameters.iter();
        Self {
            name: header.name.text.to_string(),
            is_function: header.is_function,
            parameters: parameters
                .map(|own| (own.name.text.to_string(), own.passing != Passing::Copy))
                .collect(),
        }
    }
}

impl std::fmt::Display for Signature {
    /// `Trier(var t)`.
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let written = |(name, is_var): &(String, bool)| {
            format!("{}{name}", if *is_var { "var " } else { "" })
        };
        let parameters: Vec<String> = self.parameters.iter().map(written).collect();
        write!(out, "{}({})", self.name, parameters.join(", "))
    }
}
