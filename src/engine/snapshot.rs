//! A database as plain values, to show and to compare.

use super::{Element, Keyspace, Millis};
use crate::trace::Kind;

#[derive(Clone, Debug, PartialEq)]
pub struct KeyData {
    pub name: Vec<u8>,
    pub kind: Kind,
    pub expires_at: Option<Millis>,
    /// Those that Redis keeps in no order are sorted.
    pub elements: Vec<Element>,
}

impl Keyspace {
    /// Sorted by name.
    pub fn snapshot(&self) -> Vec<KeyData> {
        let mut keys = Vec::new();
        for key in self.keys() {
            let mut elements = self.elements(&key.name, usize::MAX);
            if matches!(key.kind, Kind::Set | Kind::Hash) {
                elements.sort_by(|a, b| a.name.cmp(&b.name));
            }
            keys.push(KeyData { name: key.name, kind: key.kind, expires_at: key.expires_at, elements });
        }
        keys.sort_by(|a, b| a.name.cmp(&b.name));
        keys
    }
}
