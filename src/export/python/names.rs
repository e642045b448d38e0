//! The program's names as Python may spell them. One that Python needs for itself gains a `_`.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use unicode_normalization::UnicodeNormalization;

use super::support;

/// Python's keywords, and the built-in names that an export may use.
const PYTHON: &str = "\
    False None True and as assert async await break class continue def del elif else except \
    finally for from global if import in is lambda nonlocal not or pass raise return try while \
    with yield _ abs all annotations bool bytes chr dict enumerate float hasattr input int \
    isinstance len list map max min next object open ord print range round str tuple type vars \
    ValueError";

static RESERVED: LazyLock<HashSet<&str>> =
    LazyLock::new(|| PYTHON.split(' ').chain(support::names()).collect());

/// The names that are taken: those of the whole file, and those of the current body.
#[derive(Default)]
pub struct Names {
    outer: HashSet<String>,
    own: HashSet<String>,
    /// The last number that each stem was given in this body.
    numbers: HashMap<String, usize>,
}

impl Names {
    /// Keeps the names taken so far from every body.
    pub fn seal(&mut self) {
        self.outer = std::mem::take(&mut self.own);
    }

    pub fn enter_body(&mut self) {
        (self.own, self.numbers) = Default::default();
    }

    fn is_taken(&self, name: &str) -> bool {
        self.own.contains(name) || self.outer.contains(name)
    }

    /// A name that is still free, as close as can be to the one that is wanted.
    pub fn take(&mut self, wanted: &str) -> String {
        let mut name = spelling(wanted);
        while self.is_taken(&name) || RESERVED.contains(&*name) {
            name.push('_');
        }
        self.own.insert(name.clone());
        name
    }

    /// A free name for a variable that the translation adds.
    pub fn invent(&mut self, stem: &str) -> String {
        loop {
            let number = self.numbers.entry(stem.into()).or_default();
            *number += 1;
            let name = if *number == 1 { stem.into() } else { format!("{stem}_{number}") };
            if !self.is_taken(&name) {
                return self.take(&name);
            }
        }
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
