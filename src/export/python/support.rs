//! Picks from `support.py` the functions that a program uses, and from each the cases that it can
//! meet: a line marked `# si real` is only kept, with its block, if such a value can get there.

use std::collections::{BTreeSet, HashMap};

use super::types::*;

const SOURCE: &str = include_str!("support.py");
const MARK: &str = "  # si ";

/// What a name needs, in the order that ruff sorts them.
const IMPORTS: [(&str, &str); 13] = [
    ("math", "import math"),
    ("pickle", "import pickle"),
    ("random", "import random"),
    ("re", "import re"),
    ("sys", "import sys"),
    ("turtle", "import turtle"),
    ("unicodedata", "import unicodedata"),
    ("Callable", "from collections.abc import Callable"),
    ("dataclass", "from dataclasses import dataclass"),
    ("is_dataclass", "from dataclasses import is_dataclass"),
    ("Decimal", "from decimal import Decimal"),
    ("Fraction", "from fractions import Fraction"),
    ("Any", "from typing import Any"),
];

fn functions() -> impl Iterator<Item = (&'static str, &'static str)> {
    let named = |text: &'static str| {
        let header = text.strip_prefix("def ").or(text.strip_prefix("class "))?;
        Some((header.split(['(', ':']).next()?, text.trim_end()))
    };
    SOURCE.split("\n\n\n").filter_map(named)
}

/// The names that the program's own must leave free.
pub fn names() -> impl Iterator<Item = &'static str> {
    functions().chain(IMPORTS).map(|(name, _)| name)
}

#[derive(Default)]
pub struct Support {
    /// Functions and modules.
    used: BTreeSet<&'static str>,
    /// The sorts of the values that reach each function, at any depth.
    sorts: HashMap<&'static str, Sorts>,
}

impl Support {
    /// Notes the use of a function, or of the module of a name such as `math.pi`.
    pub fn need(&mut self, name: &'static str) -> &'static str {
        self.used.insert(name.split('.').next().unwrap_or(name));
        name
    }

    pub fn meet(&mut self, function: &'static str, sorts: Sorts) {
        *self.sorts.entry(function).or_default() |= sorts;
    }

    pub fn has_met(&self, function: &str, sort: Sorts) -> bool {
        self.sorts.get(function).is_some_and(|sorts| sorts & sort != 0)
    }

    /// The imports, then each function. `unset` is how a cell without a value is written.
    pub fn text(&mut self, unset: &str) -> (String, Vec<String>) {
        let mut texts = Vec::new();
        // A function only calls those above it.
        for (name, text) in Vec::from_iter(functions()).into_iter().rev() {
            if self.used.contains(name) {
                let text = self.cases(name, text).replace("...", unset);
                let code = text.lines().filter(|line| !line.trim_start().starts_with("\"\"\""));
                let words = BTreeSet::from_iter(
                    code.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_')),
                );
                self.used.extend(names().filter(|name| words.contains(name)));
                texts.insert(0, text);
            }
        }
        let imports = IMPORTS.iter().filter(|(name, _)| self.used.contains(name));
        let imports = String::from_iter(imports.map(|(_, line)| format!("{line}\n")));
        (imports.replace("dataclass\nfrom dataclasses import", "dataclass,"), texts)
    }

    fn cases(&self, name: &str, function: &str) -> String {
        let (mut kept, mut is_skipping) = (Vec::new(), false);
        for line in function.lines() {
            let (code, case) = line.split_once(MARK).unwrap_or((line, ""));
            if !line.starts_with("        ") {
                is_skipping = !self.meets(name, case);
            }
            kept.extend((!is_skipping).then_some(code));
        }
        kept.join("\n")
    }

    fn meets(&self, name: &str, case: &str) -> bool {
        let sort = match case {
            "key" => return self.has_met(name, DICTIONARY) && self.has_met("en_cle", ODD_KEY),
            "boolean" => BOOLEAN,
            "infinite" => INFINITE,
            "real" => REAL,
            "null" => NULL,
            "unset" => UNSET,
            "array" => ARRAY,
            "dictionary" => DICTIONARY,
            "record" => RECORD,
            _ => return true,
        };
        self.has_met(name, sort)
    }
}
