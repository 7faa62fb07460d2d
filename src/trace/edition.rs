//! Saved work holds only inputs, so it must be replayed by the rules under which it was made.

/// docs/compatibility.md lists what the second edition does differently.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Edition {
    /// For all that names no edition: older saved work, labs, notes and the JavaScript API.
    #[default]
    First,
    /// Closer to Redis 8.8. New work in the playground has it.
    Second,
}
