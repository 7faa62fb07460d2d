//! The 80-bit floats that INCRBYFLOAT works in, which is why it makes 0.3 of 0.1 + 0.2.

use rustc_apfloat::ieee::X87DoubleExtended;
use rustc_apfloat::{Float, Round, Status};

use super::score;

/// Redis reads and prints these through a buffer of this size.
const MAX_TEXT_BYTES: usize = 5 * 1024;
const DECIMALS: u32 = 17;
/// A value is its 64-bit significand times 2 to the power of its exponent field less this.
const BIAS: i32 = 16_383 + 63;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub struct LongDouble(X87DoubleExtended);

impl LongDouble {
    pub const ZERO: Self = Self(X87DoubleExtended::ZERO);

    pub fn largest() -> Self {
        Self(X87DoubleExtended::largest())
    }

    pub fn parse(text: &[u8]) -> Option<Self> {
        let text = str::from_utf8(text).ok().filter(|text| text.len() < MAX_TEXT_BYTES)?.to_ascii_lowercase();
        let rough = score::read_number(&text)?;
        if text.contains("inf") {
            return Some(Self(if rough < 0.0 {
                -X87DoubleExtended::INFINITY
            } else {
                X87DoubleExtended::INFINITY
            }));
        }
        let exponent = if text.contains('x') && !text.contains('p') { "p0" } else { "" };
        let read = X87DoubleExtended::from_str_r(&(text + exponent), Round::NearestTiesToEven).ok()?;
        let is_lost = read.status.contains(Status::OVERFLOW)
            || (read.status.contains(Status::UNDERFLOW) && read.value.is_zero());
        if is_lost { None } else { Some(Self(read.value)) }
    }

    pub fn is_finite(self) -> bool {
        self.0.is_finite()
    }

    pub fn plus(self, other: Self) -> Self {
        Self((self.0 + other.0).value)
    }

    pub fn negated(self) -> Self {
        Self(-self.0)
    }

    /// Rounded up, and as near as 64 bits can come.
    pub fn thousandths(self) -> i64 {
        let product = (self.0 * X87DoubleExtended::from_u128(1000).value).value;
        product.to_i128_r(64, Round::TowardPositive, &mut false).value as i64
    }

    /// A finite value to 17 decimals, without the zeros at the end.
    pub fn format(self) -> String {
        let bits = self.0.to_bits();
        let significand = bits as u64;
        let exponent = (bits >> 64) as i32 % 0x8000 - BIAS;
        let digits = match u32::try_from(exponent) {
            Ok(doublings) => whole_digits(significand, doublings),
            Err(_) => fraction_digits(significand, exponent.unsigned_abs()),
        };
        if self.0.is_negative() && digits != "0" { format!("-{digits}") } else { digits }
    }
}

fn whole_digits(significand: u64, doublings: u32) -> String {
    const LIMB: u128 = 10_u128.pow(18);
    let mut limbs = vec![u128::from(significand) % LIMB, u128::from(significand) / LIMB];
    for shift in (0..doublings).step_by(32).map(|done| (doublings - done).min(32)) {
        let mut carry = 0;
        for limb in &mut limbs {
            let product = (*limb << shift) + carry;
            *limb = product % LIMB;
            carry = product / LIMB;
        }
        if carry > 0 {
            limbs.push(carry);
        }
    }
    limbs.iter().rev().map(|limb| format!("{limb:018}")).collect::<String>().trim_start_matches('0').into()
}

fn fraction_digits(significand: u64, halvings: u32) -> String {
    let unit = 10_u128.pow(DECIMALS);
    // The product is below 2^121, so more halvings than this leave nothing either way.
    let scaled = u128::from(significand) * unit;
    let halvings = halvings.min(127);
    let rounded = (scaled + (1 << (halvings - 1)) - 1 + (scaled >> halvings & 1)) >> halvings;
    format!("{}.{:017}", rounded / unit, rounded % unit).trim_end_matches('0').trim_end_matches('.').into()
}
