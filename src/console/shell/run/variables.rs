//! Changing variables, for good or only until a subshell ends.

use super::Runner;

/// What a variable held before it was changed.
pub struct Replaced {
    name: String,
    value: Option<String>,
}

impl Runner<'_, '_> {
    pub(super) fn set_variable(&mut self, name: &str, value: String) {
        let old = self.shell.variables.insert(name.into(), value);
        self.replaced.push(Replaced { name: name.into(), value: old });
    }

    pub(super) fn unset_variable(&mut self, name: &str) {
        let old = self.shell.variables.remove(name);
        self.replaced.push(Replaced { name: name.into(), value: old });
    }

    /// A shell runs `( ... )`, and each part of a pipeline, in a copy of itself.
    pub(super) fn in_subshell<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let earlier = self.replaced.len();
        let outcome = work(self);
        for Replaced { name, value } in self.replaced.drain(earlier..).rev() {
            match value {
                Some(value) => self.shell.variables.insert(name, value),
                None => self.shell.variables.remove(&name),
            };
        }
        outcome
    }
}
