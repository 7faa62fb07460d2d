//! Writing a stream from nothing: its entries under their own ids, and its groups as they stand.

use super::script::command;
use crate::engine::{Argv, Millis};
use crate::structures::Bytes;
use crate::structures::stream::{Entry, Group, Stream};
use crate::trace::{EntryId, Tracer};

/// A command with the key where `words` has `@`, and these names where it has `%`.
fn fill(key: &[u8], words: &str, names: &[&[u8]]) -> Argv {
    let mut names = names.iter();
    let word = |word: &str| match word {
        "@" => key.to_vec(),
        "%" => names.next().map_or_else(Vec::new, |name| name.to_vec()),
        _ => word.into(),
    };
    words.split(' ').map(word).collect()
}

pub fn commands(key: &[u8], stream: &Stream, now: Millis) -> Vec<Argv> {
    // Only an entry that is there can be made pending. One that has gone is written, and deleted again.
    let mut entries = stream.range(Stream::ALL, usize::MAX, false, Tracer::OFF);
    let mut gone = Vec::new();
    for id in stream.groups.iter().flat_map(|group| &group.pending).map(|pending| pending.id) {
        if let Err(place) = entries.binary_search_by_key(&id, |entry| entry.id) {
            entries.insert(place, Entry { id, words: vec![Bytes::default(); 2] });
            gone.push(id);
        }
    }

    let mut commands = Vec::new();
    if entries.is_empty() {
        commands.push(fill(key, "XGROUP CREATE @ empty 0 MKSTREAM", &[]));
        commands.push(fill(key, "XGROUP DESTROY @ empty", &[]));
    }
    for entry in &entries {
        let mut add = command("XADD", key, &[entry.id.to_string().as_bytes()]);
        add.extend(entry.words.iter().map(|word| word.to_vec()));
        commands.push(add);
    }
    for group in &stream.groups {
        write_group(&mut commands, key, group, now);
    }

    // XDEL would raise the highest deleted id, so those before the oldest entry go by trimming.
    let oldest = stream.oldest().map_or(EntryId::MAX, |entry| entry.id);
    if gone.iter().any(|id| *id < oldest) {
        commands.push(fill(key, &format!("XTRIM @ MINID {oldest}"), &[]));
    }
    for id in gone.into_iter().filter(|id| *id >= oldest) {
        commands.push(fill(key, &format!("XDEL @ {id}"), &[]));
    }
    let Stream { last_id, entries_added, max_deleted_id, .. } = stream;
    commands.push(fill(
        key,
        &format!("XSETID @ {last_id} ENTRIESADDED {entries_added} MAXDELETEDID {max_deleted_id}"),
        &[],
    ));
    for group in &stream.groups {
        let read = group.entries_read.unwrap_or(-1);
        commands.push(fill(
            key,
            &format!("XGROUP SETID @ % {} ENTRIESREAD {read}", group.cursor),
            &[&group.name],
        ));
    }
    commands
}

fn write_group(commands: &mut Vec<Argv>, key: &[u8], group: &Group, now: Millis) {
    commands.push(fill(key, "XGROUP CREATE @ % 0", &[&group.name]));
    for consumer in &group.consumers {
        commands.push(fill(key, "XGROUP CREATECONSUMER @ % %", &[&group.name, &consumer.name]));
    }
    for pending in &group.pending {
        let id = pending.id;
        let deliveries = pending.deliveries;
        let idle = now.saturating_sub(pending.delivered_at);
        commands.push(match &pending.consumer {
            Some(consumer) => {
                let words = format!("XCLAIM @ % % 0 {id} IDLE {idle} RETRYCOUNT {deliveries} FORCE JUSTID");
                fill(key, &words, &[&group.name, consumer])
            }
            None => {
                fill(key, &format!("XNACK @ % FAIL IDS 1 {id} RETRYCOUNT {deliveries} FORCE"), &[&group.name])
            }
        });
    }
}
