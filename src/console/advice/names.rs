//! Finding the name that a slip of the hand was meant to be, without looking at every name.

use std::collections::BTreeSet;

use crate::console::print;
use crate::engine::Keyspace;

/// Longer names are pasted, not typed.
const MAX_TYPED_BYTES: usize = 40;
/// A longer name may have two slips.
const SHORT_NAME_BYTES: usize = 8;
/// How many names are tried on each side of the missing one.
const NEIGHBOURS: usize = 4;
/// How many keys are tried whatever their names, which in a small keyspace is all of them.
const FIRST_KEYS: usize = 32;

/// Whether one is the other with a letter added, dropped, changed, or swapped with the next.
pub fn is_near(typed: &str, meant: &str) -> bool {
    let most_slips = if typed.len() > SHORT_NAME_BYTES { 2 } else { 1 };
    typed != meant
        && typed.len() < MAX_TYPED_BYTES
        && typed.len().abs_diff(meant.len()) <= 2
        && strsim::osa_distance(typed, meant) <= most_slips
}

/// A set of names, sorted both from the front and from the back.
///
/// A slip leaves the start or the end of a name as it was. So in one of the two orders, the name that
/// was meant stands close to the one that was typed.
#[derive(Clone, Default)]
pub struct KeyNames {
    forwards: BTreeSet<Vec<u8>>,
    backwards: BTreeSet<Vec<u8>>,
}

impl KeyNames {
    pub fn contains(&self, name: &[u8]) -> bool {
        self.forwards.contains(name)
    }

    pub fn insert(&mut self, name: &[u8]) {
        self.forwards.insert(name.into());
        self.backwards.insert(reversed(name));
    }

    /// A key of `keyspace` for which `missing` may be a slip.
    pub fn find_alike(&self, missing: &[u8], keyspace: &Keyspace) -> Option<String> {
        let mut candidates: Vec<Vec<u8>> = keyspace.keys().take(FIRST_KEYS).map(|key| key.name).collect();
        candidates.extend(neighbours(&self.forwards, missing).cloned());
        candidates.extend(neighbours(&self.backwards, &reversed(missing)).map(|name| reversed(name)));

        // `user:12` is another user than `user:13`, and no slip.
        candidates.retain(|name| !differ_in_digits_only(missing, name) && keyspace.key_info(name).is_some());

        let typed = print::readable(missing);
        let names = candidates.iter().map(|name| print::readable(name));
        names.filter(|name| is_near(&typed, name)).min_by_key(|name| strsim::osa_distance(&typed, name))
    }
}

fn reversed(name: &[u8]) -> Vec<u8> {
    name.iter().rev().copied().collect()
}

/// The names on either side of the place where `name` would stand.
fn neighbours<'a>(names: &'a BTreeSet<Vec<u8>>, name: &[u8]) -> impl Iterator<Item = &'a Vec<u8>> + use<'a> {
    let before = names.range(..name.to_vec()).rev().take(NEIGHBOURS);
    let after = names.range(name.to_vec()..).take(NEIGHBOURS);
    before.chain(after)
}

fn differ_in_digits_only(one: &[u8], other: &[u8]) -> bool {
    let is_no_digit = |byte: &&u8| !byte.is_ascii_digit();
    one.iter().filter(is_no_digit).eq(other.iter().filter(is_no_digit))
}
