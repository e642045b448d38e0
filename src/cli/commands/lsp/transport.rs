//! JSON-RPC messages on a stream.
//!
//! The `lsp-server` crate cannot read on after a bad message, or answer one that has no identifier.

use std::io::{self, BufRead, ErrorKind, Read, Write};

use serde_json::{Value as Json, json};

/// The body of the next message, or `None` at the end of the stream. A bad header is `InvalidData`:
/// nothing then tells where the next message starts.
pub fn read(input: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut length = None;
    for header in input.lines() {
        let header = header?;
        if header.is_empty() {
            let (length, mut body) = (length.ok_or(ErrorKind::InvalidData)?, Vec::new());
            input.take(length).read_to_end(&mut body)?;
            replace_lone_surrogates(&mut body);
            return Ok(Some(String::from_utf8_lossy(&body).into()));
        }
        let (name, value) = header.split_once(':').ok_or(ErrorKind::InvalidData)?;
        if name.eq_ignore_ascii_case("Content-Length") {
            length = value.trim().parse().ok();
        }
    }
    Ok(None)
}

pub fn write(output: &mut impl Write, mut message: Json) -> io::Result<()> {
    message["jsonrpc"] = json!("2.0");
    let body = message.to_string();
    write!(output, "Content-Length: {}\r\n\r\n{body}", body.len())?;
    output.flush()
}

/// An editor's text may hold half of a surrogate pair, which a `String` cannot. U+FFFD is one
/// UTF-16 unit too, so positions stay right.
fn replace_lone_surrogates(mut json: &mut [u8]) {
    let escaped = |json: &[u8]| {
        u16::from_str_radix(str::from_utf8(json.strip_prefix(br"\u")?.get(..4)?).ok()?, 16).ok()
    };
    while !json.is_empty() {
        let (length, replacement) = match (escaped(json), &*json) {
            (Some(0xd800..0xdc00), _) if matches!(escaped(&json[6..]), Some(0xdc00..0xe000)) => {
                (12, "")
            }
            (Some(0xd800..0xe000), _) => (6, r"\ufffd"),
            (_, [0xed, 0xa0..0xc0, 0x80..0xc0, ..]) => (3, "\u{fffd}"),
            (_, [b'\\', _, ..]) => (2, ""),
            _ => (1, ""),
        };
        json[..replacement.len()].copy_from_slice(replacement.as_bytes());
        json = &mut json[length..];
    }
}
