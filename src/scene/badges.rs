//! The facts beside a key's name, such as "zset · listpack" and "3 members".

use super::subject::Key;
use super::text::grouped;
use crate::engine::cluster;
use crate::trace::{Image, Kind, View};
use crate::words::{Phrase, phrase};

/// An intset starts with its width and its length, in four bytes each.
const INTSET_HEADER_BYTES: u32 = 8;

pub fn badges(key: &Key) -> Vec<Phrase> {
    let mut badges = Vec::new();
    if let Some(view) = &key.folded.view {
        badges.push(encoding(view));
        badges.push(length(view));
        badges.extend(structure(&view.image));
    }
    if key.database > 0 {
        badges.push(phrase!("badge.database", database = key.database));
    }
    if key.engine.is_cluster() {
        badges.push(phrase!("badge.slot", slot = cluster::slot(&key.name)));
    }
    let waiting = key.engine.clients().waiting_for(key.database, &key.name).len();
    if waiting > 0 {
        badges.push(phrase!("badge.waiting", count = waiting));
    }
    badges
}

fn encoding(view: &View) -> Phrase {
    let encoding = match view.image {
        Image::Skiplist { .. } => "skiplist + dict",
        _ => view.image.encoding(),
    };
    phrase!("badge.encoding", kind = view.kind.name(), encoding)
}

fn length(view: &View) -> Phrase {
    let unit = match view.kind {
        Kind::List => "badge.elements",
        Kind::Hash => "badge.fields",
        Kind::Stream => "badge.entries",
        Kind::Text => "badge.bytes",
        Kind::Set | Kind::ZSet => "badge.members",
    };
    phrase!(unit, count = grouped(view.image.elements(view.kind)))
}

/// The one figure that says most about the structure.
fn structure(image: &Image) -> Option<Phrase> {
    Some(match image {
        Image::Listpack(pack) | Image::TimedListpack(pack) => {
            phrase!("badge.bytes", count = grouped(pack.header_bytes))
        }
        Image::Intset(set) => {
            phrase!("badge.bytes", count = grouped(INTSET_HEADER_BYTES + set.width * set.values.len))
        }
        Image::Hashtable(dict) => {
            let buckets = dict.tables.last().map_or(0, |table| table.size);
            phrase!("badge.buckets", count = grouped(buckets))
        }
        Image::Skiplist { list, .. } => phrase!("badge.levels", count = list.levels()),
        Image::Quicklist(list) => phrase!("badge.nodes", count = grouped(list.nodes.len)),
        Image::Stream(stream) => phrase!("badge.nodes", count = grouped(stream.nodes.len)),
        Image::Sketch(sketch) if sketch.is_dense => phrase!("badge.dense"),
        Image::Sketch(_) => phrase!("badge.sparse"),
        Image::Text(_) => return None,
    })
}
