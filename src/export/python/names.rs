//! The program's names as Python may spell them. One that Python needs for itself gains a `_`.

use std::collections::HashSet;

use unicode_normalization::UnicodeNormalization;

use super::support;

/// Python's keywords, and the built-in names that an export may use.
const PYTHON: &str = "\
    False None True and as assert async await break class continue def del elif else except \
    finally for from global if import in is lambda nonlocal not or pass raise return try while \
    with yield _ abs all annotations bool bytes chr dict enumerate float hasattr input int \
    isinstance len list map max min next object open ord print range round str tuple type vars \
    ValueError";

#[derive(Clone, Default)]
pub struct Names(HashSet<String>);

impl Names {
    /// A name that is still free, as close as can be to the one that is wanted.
    pub fn take(&mut self, wanted: &str) -> String {
        let mut name = spelling(wanted);
        while self.0.contains(&name)
            || support::is_reserved(&name)
            || PYTHON.split(' ').any(|it| it == name)
        {
            name.push('_');
        }
        self.0.insert(name.clone());
        name
    }

    /// A free name for a variable that the translation adds.
    pub fn invent(&mut self, stem: &str) -> String {
        let numbered = (2..).map(|number| format!("{stem}_{number}"));
        let free =
            [stem.to_owned()].into_iter().chain(numbered).find(|name| !self.0.contains(name));
        self.take(&free.unwrap_or_default())
    }
}

fn spelling(name: &str) -> String {
    // Python takes `µ` and `μ` for one letter, and gives a meaning to a leading `__`.
    let name = name.nfkc().collect::<String>().replace(['\'', '’'], "_prime");
    let name = name.replace(|c: char| !c.is_alphanumeric(), "_");
    if name.starts_with("__") { format!("v{name}") } else { name }
}

/// The name of a field, which only Python's keywords can be in the way of.
pub fn field(name: &str) -> String {
    let is_keyword = PYTHON.split(' ').take_while(|word| *word != "_").any(|word| word == name);
    spelling(name) + if is_keyword { "_" } else { "" }
}
