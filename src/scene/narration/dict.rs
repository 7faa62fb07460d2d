use crate::scene::Narration;
use crate::scene::text::quote;
use crate::trace::DictEvent as Did;
use crate::words::phrase;

/// `indexes_nodes`: the dict belongs to a skiplist, and its entries point to nodes.
pub fn narrate(event: &Did, indexes_nodes: bool) -> Narration {
    let (sentence, line) = match event {
        Did::Probe { member, bucket, compared, found, .. } => {
            let outcome = match (found, compared) {
                (true, _) if indexes_nodes => phrase!("dict.found_node"),
                (true, _) => phrase!("dict.found", compared),
                (false, 0) => phrase!("dict.empty"),
                (false, _) => phrase!("dict.absent", compared),
            };
            (
                phrase!(
                    "dict.probe",
                    member = quote(member),
                    bucket = bucket.index,
                    size = bucket.table_size,
                    outcome
                ),
                3,
            )
        }
        Did::Insert { member, bucket } => (
            phrase!(
                if indexes_nodes { "dict.insert_node" } else { "dict.insert" },
                member = quote(member),
                bucket = bucket.index
            ),
            5,
        ),
        Did::Remove { member, bucket, .. } => {
            (phrase!("dict.remove", member = quote(member), bucket = bucket.index), 6)
        }
        Did::Read { member, bucket } => {
            (phrase!("dict.read", member = quote(member), bucket = bucket.index), 3)
        }
        Did::Assign { entry, .. } => (
            phrase!(
                "dict.assign",
                member = quote(&entry.member),
                value = entry.value.as_ref().map(quote).unwrap_or_default()
            ),
            5,
        ),
        Did::Resize { to, used: 0, .. } => (phrase!("dict.allocate", to), 4),
        Did::Resize { from, to, used } => {
            (phrase!(if to > from { "dict.grow" } else { "dict.shrink" }, from, to, used), 4)
        }
        Did::Migrate { from, to } => (phrase!("dict.migrate", bucket = from.index, count = to.len()), 0),
        Did::Advance { rehash_index } => (phrase!("dict.advance", rehash_index), 0),
        Did::Rehashed { size } => (phrase!("dict.rehashed", size), 1),
    };
    Narration::new(sentence, "code.dict", line)
}
