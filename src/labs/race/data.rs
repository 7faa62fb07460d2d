//! The first database as plain values, to show and to compare.

use crate::engine::{Engine, Millis};
use crate::structures::Bytes;
use crate::structures::order::sort_by;
use crate::trace::Kind;

#[derive(Clone, Debug, PartialEq)]
pub struct KeyData {
    pub name: Vec<u8>,
    pub kind: Kind,
    pub expires_at: Option<Millis>,
    /// Each with its score or value. Those that Redis keeps in no order are sorted.
    pub elements: Vec<(Bytes, Option<Bytes>)>,
}

pub fn read(engine: &Engine) -> Vec<KeyData> {
    let keyspace = engine.database(0);
    let mut keys = Vec::new();
    for key in keyspace.keys() {
        let mut elements: Vec<_> = keyspace
            .elements(&key.name, usize::MAX)
            .into_iter()
            .map(|element| (element.name, element.value))
            .collect();
        if matches!(key.kind, Kind::Set | Kind::Hash) {
            sort_by(&mut elements, |a, b| a.0.cmp(&b.0));
        }
        keys.push(KeyData { name: key.name, kind: key.kind, expires_at: key.expires_at, elements });
    }
    sort_by(&mut keys, |a, b| a.name.cmp(&b.name));
    keys
}
