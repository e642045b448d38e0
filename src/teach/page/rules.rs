//! The options under which a page's programs run.

use serde::{Deserialize, Serialize};

use crate::compile::session::Settings;

/// The options under which a page's programs run. Its numbers may be too large for JavaScript.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default, rename_all = "camelCase")]
pub struct Rules {
    pub budget: Option<String>,
    pub seed: Option<String>,
    pub from_zero: bool,
    pub strict: bool,
}

impl From<Settings> for Rules {
    fn from(Settings { budget, seed, from_zero, strict, .. }: Settings) -> Self {
        let (budget, seed) = (budget.map(|it| it.to_string()), seed.map(|it| it.to_string()));
        Self { budget, seed, from_zero, strict }
    }
}
