//! A file in an answer.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Serialize;

/// The bytes of a file, in base 64.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Bytes(String);

impl Bytes {
    pub fn of(bytes: impl AsRef<[u8]>) -> Self {
        Self(BASE64_STANDARD.encode(bytes))
    }
}
