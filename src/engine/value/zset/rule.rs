//! Whether ZADD may give a member a score.

use crate::engine::Error;

/// ZADD's conditions.
#[derive(Clone, Copy, Default)]
pub struct AddRule {
    pub only_new: bool,
    pub only_existing: bool,
    pub only_greater: bool,
    pub only_less: bool,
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
    pub(super) fn apply(self, current: Option<f64>, given: f64) -> Result<Added, Error> {
        let Some(current) = current else {
            return Ok(if self.only_existing { Added::Refused } else { Added::New(given) });
        };
        let score = if self.increment { current + given } else { given };
        Ok(match () {
            () if self.only_new => Added::Refused,
            () if score.is_nan() => return Err(Error::Fixed("resulting score is not a number (NaN)")),
            () if (self.only_greater && score <= current) || (self.only_less && score >= current) => {
                Added::Refused
            }
            () if score == current => Added::Same(score),
            () => Added::Changed(score),
        })
    }
}
