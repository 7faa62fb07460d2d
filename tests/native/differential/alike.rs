//! Equality, but for the last digit of a long float.

use zscope::engine::{Reply, Type};

pub trait Alike: PartialEq {
    fn alike(&self, other: &Self) -> bool {
        self == other
    }
}

impl Alike for usize {}
impl Alike for bool {}
impl Alike for Option<Type> {}
impl Alike for &str {}
impl<T: PartialEq> Alike for Vec<T> {}
impl Alike for std::mem::Discriminant<Reply> {}

impl Alike for Reply {
    /// A long float may be spelt differently, if it reads back as the same double.
    fn alike(&self, other: &Self) -> bool {
        let float = |reply: &Self| reply.text()?.parse::<f64>().ok();
        let is_long = [self, other].iter().any(|reply| reply.text().is_some_and(|text| text.len() > 15));
        let is_exact_integer = |reply: &Self| {
            reply
                .text()
                .is_some_and(|text| text.parse::<i64>().is_ok_and(|whole| whole.unsigned_abs() <= 1 << 62))
        };
        match (self, other) {
            (Self::Array(ours), Self::Array(theirs)) => {
                ours.len() == theirs.len() && ours.iter().zip(theirs).all(|(a, b)| a.alike(b))
            }
            (Self::Typed(kind, ours), Self::Typed(other_kind, theirs)) => {
                kind == other_kind && ours.alike(theirs)
            }
            (Self::Typed(..), _) | (_, Self::Typed(..)) => false,
            _ => {
                self == other
                    || (is_long
                        && !is_exact_integer(self)
                        && float(self).is_some()
                        && float(self) == float(other))
            }
        }
    }
}
