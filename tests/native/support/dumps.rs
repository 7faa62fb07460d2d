//! What real servers wrote. tests/cases/rdb/README.md says how.

use base64::prelude::{BASE64_STANDARD, Engine as _};
use zscope::engine::{Argv, Reply};

pub const FILES: [(&str, &[u8]); 5] = [
    ("6.2.6", include_bytes!("../../cases/rdb/6.2.6.rdb")),
    ("7.0.12", include_bytes!("../../cases/rdb/7.0.12.rdb")),
    ("7.2.11", include_bytes!("../../cases/rdb/7.2.11.rdb")),
    ("7.4.7", include_bytes!("../../cases/rdb/7.4.7.rdb")),
    ("8.8.0", include_bytes!("../../cases/rdb/8.8.0.rdb")),
];

pub fn bytes(reply: &Reply) -> Vec<u8> {
    let Reply::Bulk(bytes) = reply else { panic!("{reply:?} is no string") };
    bytes.to_vec()
}

/// With zeros for its checksum, so that a change to it reaches the reader.
pub fn unchecked(bytes: &[u8]) -> Vec<u8> {
    [&bytes[..bytes.len() - 8], &[0; 8]].concat()
}

/// Edits of one list, each with what DUMP then gave in Redis 6.
pub fn redis_6_edits() -> Vec<(Argv, Vec<u8>)> {
    let spell_out = |word: &str| match word.split_once('*') {
        Some((letter, count)) => letter.repeat(count.parse().unwrap()).into_bytes(),
        None => word.into(),
    };
    let mut edits = Vec::new();
    for line in include_str!("../../cases/rdb/ziplists.txt").lines() {
        let (edit, dump) = line.split_once(" =>").unwrap();
        edits.push((edit.split(' ').map(spell_out).collect(), BASE64_STANDARD.decode(dump.trim()).unwrap()));
    }
    edits
}
