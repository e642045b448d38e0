//! Lines of text from a pipe or a file, whichever shell wrote them.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytes;

use crate::base::limits;
use crate::base::source::Decoded;

/// Waits for no more than the line that is asked for: the writer may be waiting for an answer.
#[derive(Default)]
pub struct Pipe {
    /// Standard input, once something has come on it.
    reader: Option<Box<dyn BufRead>>,
    /// Lines that ended on a carriage return alone, and were read as one.
    ahead: VecDeque<String>,
}

pub struct TooLong;

impl Pipe {
    /// `None` at the end of the input.
    pub fn line(&mut self) -> Result<Option<String>, TooLong> {
        if self.ahead.is_empty() {
            self.reader = self.reader.take().or_else(open);
            let Some(reader) = &mut self.reader else { return Ok(None) };
            let mut bytes = Vec::new();
            let read = reader.take(limits::DATA_BYTES as u64 + 2).read_until(b'\n', &mut bytes);
            if read.is_err() || bytes.is_empty() {
                return Ok(None);
            }
            while bytes.pop_if(|end| matches!(end, b'\n' | b'\r')).is_some() {}
            if bytes.len() > limits::DATA_BYTES {
                return Err(TooLong);
            }
            self.ahead.extend(Decoded::new(&bytes).text.split('\r').map(String::from));
        }
        Ok(self.ahead.pop_front())
    }
}

/// The decoder waits for three bytes, which a first line may not have. So it only gets a stream
/// that starts as the byte-order mark of UTF-16 does.
fn open() -> Option<Box<dyn BufRead>> {
    let mut input = BufReader::new(io::stdin());
    Some(match input.fill_buf().ok()?.first()? {
        0xfe | 0xff => Box::new(BufReader::new(DecodeReaderBytes::new(input))),
        _ => Box::new(input),
    })
}
