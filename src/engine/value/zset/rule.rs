//! Whether ZADD may give a member a score.

use crate::engine::Error;

/// ZADD's conditions.
#[derive(Clone, Copy, Default)]
pub struct AddRule {
    /// NX.
    pub only_new: bool,
    /// XX.
    pub only_existing: bool,
    /// GT.
    pub only_greater: bool,
    /// LT.
    pub only_less: bool,
    /// INCR: the given number is added to the score.
    pub increment: bool,
}

/// What ZADD did with one member, and the score that it has now.
#[derive(Clone, Copy)]
pub enum Added {
    New(f64),
    Changed(f64),
    Same(f64),
    Refused,
}

impl AddRule {
    /// `current` is the score that the member has, if it is in the set.
    pub(super) fn apply(self, current: Option<f64>, given: f64) -> Result<Added, Error> {
        let Some(current) = current else {
            return Ok(if self.only_existing { Added::Refused } else { Added::New(given) });
        };
        if self.only_new {
            return Ok(Added::Refused);
        }
        let score = if self.increment { current + given } else { given };
        // That is what inf and -inf add up to.
        if score.is_nan() {
            return Err(Error::Fixed("resulting score is not a number (NaN)"));
        }
        if (self.only_greater && score <= current) || (self.only_less && score >= current) {
            return Ok(Added::Refused);
        }
        Ok(if score == current { Added::Same(score) } else { Added::Changed(score) })
    }
}
