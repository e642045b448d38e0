//! Marks along something that a snapshot abbreviates, which tell where another differs from it.

use std::fmt;
use std::ops::RangeInclusive;

use crate::base::limits::format_2;
use crate::value::digest::Digest;

const ALPHABET: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// The digest of the items so far, in two characters, after every `stride` items.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ruler {
    pub items: u64,
    stride: u64,
    ticks: Vec<[u8; 2]>,
}

impl Default for Ruler {
    fn default() -> Self {
        Self { items: 0, stride: 1, ticks: Vec::new() }
    }
}

impl Ruler {
    /// To be called after each item has been fed to `digest`.
    pub fn advance(&mut self, digest: &mut Digest) {
        self.items += 1;
        if self.items & (self.stride - 1) != 0 {
            return;
        }
        let bits = digest.so_far() as usize;
        self.ticks.push([ALPHABET[bits % 64], ALPHABET[bits / 64 % 64]]);
        if self.ticks.len() > format_2::TICKS {
            self.ticks = self.every(2 * self.stride).collect();
            self.stride *= 2;
        }
    }

    fn every(&self, stride: u64) -> impl Iterator<Item = [u8; 2]> {
        let ratio = (stride / self.stride) as usize;
        self.ticks.iter().copied().skip(ratio - 1).step_by(ratio)
    }

    /// The items, from 1, among which the first that differs is.
    pub fn parting(&self, other: &Self) -> RangeInclusive<u64> {
        let stride = self.stride.max(other.stride);
        let shared = self.every(stride).zip(other.every(stride)).take_while(|(a, b)| a == b);
        let same = shared.count() as u64 * stride;
        let last = (self.items.min(other.items) + 1).min(self.items.max(other.items));
        (same + 1).min(last)..=(same + stride).min(last)
    }

    pub fn parse(text: &str) -> Option<Self> {
        let mut words = text.split(' ');
        let items: u64 = words.next()?.parse().ok()?;
        let stride = words.next()?.parse().ok().filter(|stride: &u64| stride.is_power_of_two())?;
        let ticks = words.next().unwrap_or_default().as_bytes().as_chunks().0.to_vec();
        let is_sound = ticks.len() as u64 == items / stride && items < 1 << 60;
        is_sound.then_some(Self { items, stride, ticks })
    }
}

impl fmt::Display for Ruler {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let ticks = String::from_utf8_lossy(self.ticks.as_flattened());
        write!(out, "{} {} {ticks}", self.items, self.stride)
    }
}
