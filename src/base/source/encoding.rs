//! Bytes to text and back, in the encoding that a file was saved in.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

pub struct Decoded<'b> {
    /// The text as it was saved, less its byte-order mark.
    pub text: Cow<'b, str>,
    bytes: &'b [u8],
    encoding: &'static Encoding,
    has_errors: bool,
}

impl<'b> Decoded<'b> {
    pub fn new(bytes: &'b [u8]) -> Self {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        let (text, encoding, has_errors) =
            detector.guess(Some(b"fr"), Utf8Detection::Allow).decode(bytes);
        Self { text, bytes, encoding, has_errors }
    }

    /// Whether the bytes can only be read one way, and none was lost in the reading.
    pub fn is_certain(&self) -> bool {
        !self.has_errors && [UTF_8, UTF_16LE, UTF_16BE].contains(&self.encoding)
    }

    /// The bytes of another text, in the same encoding and with the same byte-order mark. `None` if
    /// the encoding lacks a character, or if the present text would not give its own bytes back.
    pub fn with_text(&self, text: &str) -> Option<Vec<u8>> {
        let mark = Encoding::for_bom(self.bytes).map_or(0, |(_, length)| length);
        let (mark, body) = self.bytes.split_at(mark);
        (self.encode(&self.text)? == body).then_some([mark, &self.encode(text)?].concat())
    }

    fn encode(&self, text: &str) -> Option<Vec<u8>> {
        // `encoding_rs` reads UTF-16, but does not write it.
        if self.encoding == UTF_16LE {
            Some(text.encode_utf16().flat_map(u16::to_le_bytes).collect())
        } else if self.encoding == UTF_16BE {
            Some(text.encode_utf16().flat_map(u16::to_be_bytes).collect())
        } else {
            let (bytes, _, lacks_a_character) = self.encoding.encode(text);
            (!lacks_a_character).then(|| bytes.into())
        }
    }
}
