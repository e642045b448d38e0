//! Fingerprints of values, with XXH3. Snapshots hold them, so the bytes that are fed never change.

use xxhash_rust::xxh3::Xxh3Default;

use crate::base::limits::format_1;
use crate::value::Value;

const BUFFER_BYTES: usize = 4096;

/// Digests values within an allowance of cells, as shared storage can make a value look boundless.
pub struct Digest {
    hasher: Xxh3Default,
    /// The hasher is slow on small pieces.
    buffer: Vec<u8>,
    /// Whether part of a value was left out since the last [`Self::finish`].
    is_partial: bool,
    allowance: usize,
    /// Whether a record's type counts. It must not in a snapshot, where types may be reordered.
    tells_types: bool,
    /// Whether what a declaration changes counts: an array's bounds, and `2.0` for `2`.
    tells_declarations: bool,
}

/// Browsers and teachers' decisions keep these, so the bytes that are fed never change.
pub fn fingerprint<'t>(texts: impl IntoIterator<Item = &'t str>) -> String {
    let mut digest = Digest::new(0);
    texts.into_iter().for_each(|text| digest.text(text));
    format!("{:016x}", digest.finish())
}

impl Digest {
    pub fn new(allowance: usize) -> Self {
        Self {
            hasher: Xxh3Default::new(),
            buffer: Vec::new(),
            is_partial: false,
            allowance,
            tells_types: false,
            tells_declarations: true,
        }
    }

    /// A digest for which values that print alike are the same.
    pub fn of_printed_forms(allowance: usize) -> Self {
        Self { tells_declarations: false, ..Self::new(allowance) }
    }

    pub fn bytes(&mut self, bytes: &[u8]) {
        self.buffer.extend_from_slice(bytes);
        if self.buffer.len() >= BUFFER_BYTES {
            self.hasher.update(&self.buffer);
            self.buffer.clear();
        }
    }

    pub fn number(&mut self, tag: u8, number: u64) {
        self.buffer.push(tag);
        self.bytes(&number.to_le_bytes());
    }

    pub fn text(&mut self, text: &str) {
        self.number(b's', text.len() as u64);
        self.bytes(text.as_bytes());
    }

    pub fn value(&mut self, value: &Value) {
        self.value_by_parts(value, &mut |_| {});
    }

    /// Calls back after each of the value's own cells, fields or characters.
    pub fn value_by_parts(&mut self, value: &Value, after_part: &mut impl FnMut(&mut Self)) {
        let before = self.allowance;
        self.allowance += format_1::FREE_CELLS;
        self.nested(value, 0, after_part);
        self.allowance = self.allowance.min(before);
    }

    fn nested(&mut self, value: &Value, depth: usize, after_part: &mut impl FnMut(&mut Self)) {
        let length = match value {
            Value::Unset => return self.bytes(b"?"),
            Value::False => return self.bytes(b"F"),
            Value::True => return self.bytes(b"V"),
            Value::Null => return self.bytes(b"N"),
            Value::Infinity => return self.bytes(b"+"),
            Value::MinusInfinity => return self.bytes(b"-"),
            Value::Int(number) => return self.number(b'i', *number as u64),
            Value::Real(real) if !self.tells_declarations && is_printed_whole(real.get()) => {
                return self.number(b'i', real.get() as i64 as u64);
            }
            Value::Real(real) => return self.number(b'r', real.get().to_bits()),
            Value::Char(letter) => return self.number(b'c', letter.get().into()),
            Value::Pointer(address) => return self.number(b'@', address.number() as u64),
            Value::File(handle) => return self.number(b'#', handle.0),
            Value::Big(big) => {
                self.number(b'b', big.bits() as u64);
                if self.spend(big.bits() / 64) {
                    self.bytes(&big.get().to_le_bytes());
                }
                return;
            }
            Value::Text(text) => {
                self.length(b't', text.chars().len());
                if self.spend(text.chars().len()) {
                    for &character in text.chars() {
                        self.bytes(&u32::from(character).to_le_bytes());
                        after_part(self);
                    }
                }
                return self.late_length(text.chars().len());
            }
            Value::Array(array) => {
                if self.tells_declarations {
                    self.number(if array.is_fixed { b'A' } else { b'a' }, array.low as u64);
                }
                array.cells().len()
            }
            Value::Record(record) => {
                if self.tells_types {
                    self.number(b'R', record.layout.id.into());
                }
                record.fields.len()
            }
            Value::Dictionary(dictionary) => {
                self.bytes(b"D");
                2 * dictionary.len()
            }
            Value::Several(values) => {
                self.bytes(b"S");
                values.len()
            }
        };
        self.length(b'n', length);
        self.is_partial |= depth == format_1::DIGESTED_DEPTH;
        if depth < format_1::DIGESTED_DEPTH && self.spend(length) {
            for part in value.parts() {
                self.nested(part, depth + 1, &mut ignore);
                after_part(self);
            }
        }
        self.late_length(length);
    }

    /// A printed form has its length last, so that a value starts like a longer one.
    fn length(&mut self, tag: u8, length: usize) {
        if self.tells_declarations { self.number(tag, length as u64) } else { self.bytes(&[tag]) }
    }

    fn late_length(&mut self, length: usize) {
        if !self.tells_declarations {
            self.number(b']', length as u64);
        }
    }

    fn spend(&mut self, cells: usize) -> bool {
        let left = self.allowance.checked_sub(cells);
        self.allowance = left.unwrap_or(self.allowance);
        self.is_partial |= left.is_none();
        left.is_some()
    }

    /// The digest of what was fed since the last [`Self::finish`].
    pub fn so_far(&mut self) -> u128 {
        self.hasher.update(&self.buffer);
        self.buffer.clear();
        self.hasher.digest128()
    }

    /// Gives the digest of what was fed, and starts afresh. The allowance is not renewed.
    pub fn finish(&mut self) -> u128 {
        let digest = self.so_far();
        self.hasher.reset();
        self.is_partial = false;
        digest
    }

    /// A fingerprint that tells these values from any others, if they could be read whole.
    pub fn exact<'v>(&mut self, values: impl IntoIterator<Item = &'v Value>) -> Option<u128> {
        self.tells_types = true;
        values.into_iter().for_each(|value| self.value(value));
        self.tells_types = false;
        let is_whole = !self.is_partial;
        let digest = self.finish();
        is_whole.then_some(digest)
    }
}

fn ignore(_: &mut Digest) {}

pub fn is_printed_whole(real: f64) -> bool {
    real.fract() == 0.0 && real.abs() < 1e15
}
