//! `Hasard`. Snapshots depend on its sequence, so neither the generator nor its use may change.

use dashu_base::{BitTest, UnsignedAbs};
use dashu_int::{IBig, UBig};

use super::Arguments;
use crate::base::diagnostic::{Fallible, Fault, Wanted};
use crate::value::{Value, integer, meter};

/// The SplitMix64 generator, whose state starts as the seed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Chance(pub u64);

impl Chance {
    pub fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    /// A number from 0 to `largest`: as many bits as it has, drawn again until they are in range.
    fn up_to(&mut self, largest: &UBig) -> UBig {
        let bits = largest.bit_len();
        let words = bits.div_ceil(64).max(1);
        loop {
            meter::work(words * 4);
            let bytes: smallvec::SmallVec<[u8; 16]> =
                (0..words).flat_map(|_| self.next().to_le_bytes()).collect();
            let drawn = UBig::from_le_bytes(&bytes) >> (words * 64 - bits);
            if drawn <= *largest {
                return drawn;
            }
        }
    }
}

pub fn draw(arguments: &mut Arguments) -> Fallible<Value> {
    if arguments.values.is_empty() {
        let mantissa = arguments.context.chance.next() >> (64 - f64::MANTISSA_DIGITS);
        return Value::real(mantissa as f64 / (1_u64 << f64::MANTISSA_DIGITS) as f64);
    }
    let bound = |position: usize| -> Fallible<IBig> {
        let whole = arguments.values[position].to_whole();
        let bound = whole
            .as_ref()
            .and_then(integer::widen)
            .ok_or_else(|| arguments.refuse(position, Wanted::Integer))?;
        Ok(bound.into_owned())
    };
    let (low, high) = (bound(0)?, bound(1)?);
    if low > high {
        let [low, high] = [0, 1].map(|position| arguments.values[position].sample());
        return Err(Fault::EmptyRange { low, high }.into());
    }
    let offset = arguments.context.chance.up_to(&(&high - &low).unsigned_abs());
    integer::narrow(low + offset)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_generator_is_splitmix64() {
        let mut chance = Chance(0);
        assert_eq!([chance.next(), chance.next()], [0xe220_a839_7b1d_cdaf, 0x6e78_9e6a_a1b9_65f4]);
    }
}
