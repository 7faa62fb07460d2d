//! Each structure against a plain model, with its invariants checked after every change.

use std::collections::{BTreeMap, BTreeSet};

use proptest::collection::vec;
use proptest::prelude::*;
use zscope::structures::dict::Dict;
use zscope::structures::intset::Intset;
use zscope::structures::listpack::{Item, Listpack};
use zscope::structures::quicklist::{Fill, Located, Quicklist, Side, Spot};
use zscope::structures::random::{Random, Stream};
use zscope::structures::skiplist::{Heights, Skiplist};
use zscope::trace::{DictEntry, Focus, Label, NodeId, Tower, Tracer};

use crate::support::seeded;

const OFF: Tracer = Tracer::OFF;

/// What a skiplist should hold for one member.
#[derive(Clone, Copy)]
struct Expected {
    score: i8,
    id: NodeId,
}

fn assert_skiplist(list: &Skiplist, model: &BTreeMap<u8, Expected>) {
    let image = list.image(&Focus::default());
    let towers: Vec<&Tower> = image.towers.items().collect();
    let sorted: BTreeSet<(i8, u8)> = model.iter().map(|(member, node)| (node.score, *member)).collect();
    assert!(towers[1..].iter().map(|tower| (tower.score as i8, tower.member.head[0])).eq(sorted));
    assert_eq!(image.levels(), towers[1..].iter().map(|tower| tower.links.len()).max().unwrap_or(1));
    assert_eq!(image.tail, towers[1..].last().map(|tower| tower.id));

    for (rank, tower) in towers.iter().enumerate() {
        for (level, link) in tower.links.iter().enumerate() {
            let next = (rank + 1..towers.len()).find(|&later| towers[later].links.len() > level);
            assert_eq!(link.unwrap().next, next.map(|next| towers[next].id));
            assert_eq!(link.unwrap().span as usize, next.unwrap_or(towers.len() - 1) - rank);
        }
        if rank > 0 {
            let position = rank as u32 - 1;
            let previous = if rank > 1 { Some(towers[rank - 1].id) } else { None };
            assert_eq!(tower.backward, previous);
            assert_eq!(list.position(tower.id, OFF), position);
            assert_eq!(list.position_by_descent(tower.id, OFF), position);
            assert_eq!(list.at(position, OFF), tower.id);
        }
    }
}

fn element() -> impl Strategy<Value = Vec<u8>> {
    let integer =
        (any::<i64>(), 0..64_u32).prop_map(|(value, shift)| (value >> shift).to_string().into_bytes());
    prop_oneof![4 => integer, 4 => vec(any::<u8>(), 0..200), 1 => (1000..5000_usize).prop_map(|len| vec![b'x'; len])]
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn skiplist_keeps_order_spans_and_backward_links(seed: u64, edits in vec((0..40_u8, -5..5_i8, any::<bool>()), 1..150)) {
        let mut list = Skiplist::default();
        let mut heights = Heights::new(seed);
        let mut model = BTreeMap::new();
        for (member, score, remove) in edits {
            match model.remove(&member) {
                None => {
                    let id = list.insert(score.into(), &[member], &mut heights, OFF);
                    model.insert(member, Expected { score, id });
                }
                Some(Expected { id, .. }) if remove => list.remove(id, OFF),
                Some(Expected { id, .. }) => {
                    list.rescore(id, score.into(), OFF);
                    model.insert(member, Expected { score, id });
                }
            }
            assert_skiplist(&list, &model);
        }
        let scores = (-6..6).map(f64::from);
        let first_from = |score| list.walk(list.first(), false).find(|id| list.node(*id).score() >= score);
        assert_eq!(list.first_nodes_from(scores.clone()).to_vec(), scores.map(first_from).collect::<Vec<_>>());
    }

    #[test]
    fn listpack_reads_back_in_both_directions(edits in vec((element(), any::<u32>(), 0..4), 1..60)) {
        let mut pack = Listpack::default();
        let mut model = Vec::new();
        for (text, place, action) in edits {
            let index = place % (pack.len() + 1);
            match (pack.seek(index, OFF).map(|entry| entry.extent()), action) {
                (Some(entry), 0) => {
                    pack.remove(entry, OFF);
                    model.remove(index as usize);
                }
                (Some(entry), 1) => {
                    pack.replace(entry, Item::new(&text), OFF);
                    model[index as usize] = text;
                }
                (found, _) => {
                    pack.insert(found.map_or(pack.end(), |entry| entry.start), &[Item::new(&text)], OFF);
                    model.insert(index as usize, text);
                }
            }
            prop_assert!(pack.entries().map(|entry| entry.read(OFF).to_vec()).eq(model.iter().cloned()));
            prop_assert!(pack.entries().rev().map(|entry| entry.read(OFF).to_vec()).eq(model.iter().rev().cloned()));
            let image = pack.image(&Focus::default(), None);
            prop_assert_eq!(image.header_bytes as usize, pack.as_bytes().len());
            prop_assert_eq!(image.header_count as usize, model.len());
        }
    }

    #[test]
    fn intset_stays_sorted_and_never_narrows(edits in vec((-9..9_i64, 0..60_u32, any::<bool>()), 1..80)) {
        let mut set = Intset::default();
        let mut model = BTreeSet::new();
        let mut width = 2;
        for (digit, shift, remove) in edits {
            let value = digit << (shift / 15 * 15);
            if remove {
                prop_assert_eq!(set.remove(value, OFF), model.remove(&value));
            } else {
                prop_assert_eq!(set.insert(value, OFF), model.insert(value));
                width = width.max(if i16::try_from(value).is_ok() { 2 } else if i32::try_from(value).is_ok() { 4 } else { 8 });
            }
            prop_assert!(set.values().eq(model.iter().copied()));
            prop_assert_eq!(set.as_bytes().len(), 8 + width * model.len());
        }
    }

    #[test]
    fn dict_finds_everything_through_rehashes_and_scans_miss_nothing(keys in vec(any::<u8>(), 1..300), kept in 0..12_u8) {
        let mut dict = Dict::<u8>::default();
        let mut model = BTreeSet::new();
        let lasting: BTreeSet<u8> = (0..kept).collect();
        let mut cursor = 0;
        let mut scanned = BTreeSet::new();
        let inserts = lasting.iter().chain(&keys).map(|key| (*key, true));
        let removals = keys.iter().filter(|key| !lasting.contains(key)).map(|key| (*key, false));
        for (nth, (key, insert)) in inserts.chain(removals).enumerate() {
            if !insert {
                prop_assert_eq!(dict.remove(&[key], |item| *item == key, OFF).is_some(), model.remove(&key));
            } else if dict.get(&[key], |item| *item == key, OFF).is_none() {
                dict.insert_new(&[key], key, OFF);
                prop_assert!(model.insert(key));
            }
            prop_assert_eq!(dict.len() as usize, model.len());
            prop_assert!(model.iter().all(|key| dict.peek(&[*key], |item| item == key, OFF).is_some()));
            let image = dict.image(&Focus::default(), |key| DictEntry::bare(Label::new(&[*key])));
            prop_assert!(image.tables[0].chains.iter().all(|(index, chain)| *index >= image.rehash_index || chain.is_empty()));

            if nth >= kept.into() {
                cursor = dict.scan(cursor, |_, key| _ = scanned.insert(*key));
                if cursor == 0 {
                    prop_assert!(scanned.is_superset(&lasting));
                    scanned.clear();
                }
            }
        }
    }

    #[test]
    fn quicklist_nodes_are_linked_both_ways_and_within_the_limit(fill in -1..6_i64, edits in vec((element(), any::<u32>(), 0..6_usize), 1..80)) {
        let fill = Fill(fill);
        let mut list = Quicklist::from_listpack(Listpack::default(), fill);
        let mut model = Vec::new();
        for (text, place, action) in edits {
            let index = (place % list.len().max(1)) as usize;
            let spot = list.locate(index as u32, OFF).map(|Located { node, index }| {
                let entry = list.node(node).pack.seek(index, OFF).unwrap();
                Spot { node, entry: entry.extent() }
            });
            let side = if action % 2 == 0 { Side::Head } else { Side::Tail };
            match (spot, action) {
                (Some(spot), 0 | 1) => {
                    list.insert(spot, side, &text, OFF);
                    model.insert(index + action, text);
                }
                (Some(spot), 2) => {
                    list.remove(spot.node, spot.entry, OFF);
                    model.remove(index);
                }
                (Some(spot), 3) => {
                    list.replace(spot, &text, OFF);
                    model[index] = text;
                }
                _ => {
                    list.push(side, &text, OFF);
                    model.insert(if side == Side::Head { 0 } else { model.len() }, text);
                }
            }
            let nodes: Vec<NodeId> = list.nodes_from(Side::Head).collect();
            prop_assert!(list.nodes_from(Side::Tail).eq(nodes.iter().rev().copied()));
            let packs = || nodes.iter().map(|id| &list.node(*id).pack);
            prop_assert!(packs().all(|pack| (1..=fill.max_count().unwrap_or(u32::MAX)).contains(&pack.len())));
            prop_assert!(packs().flat_map(|pack| pack.entries()).map(|entry| entry.read(OFF).to_vec()).eq(model.iter().cloned()));
            prop_assert_eq!(list.len() as usize, model.len());
        }
    }
}

#[test]
fn a_listpack_is_a_header_its_entries_and_an_end_marker() {
    let mut pack = Listpack::default();
    pack.push(&[Item::new(b"bo")], OFF);
    assert_eq!(pack.as_bytes(), [11, 0, 0, 0, 1, 0, 0x82, b'b', b'o', 0x03, 0xff]);
}

/// Past a few thousand members, tall nodes get slots of their own.
#[test]
fn a_large_skiplist_keeps_its_ranks_while_slots_are_reused() {
    let mut list = Skiplist::default();
    let mut heights = Heights::new(1);
    let mut model = BTreeMap::new();
    let mut random = Random::new(1, Stream::Lab);
    for wanted in [9000, 2000, 7000, 5000, 9000] {
        while model.len() != wanted {
            let score = random.below(12_000);
            match model.get(&score) {
                Some(&id) if model.len() > wanted => {
                    list.remove(id, OFF);
                    model.remove(&score);
                }
                None if model.len() < wanted => {
                    model.insert(score, list.insert(score.into(), b"", &mut heights, OFF));
                }
                _ => {}
            }
        }
        for (position, (&score, &id)) in (0..).zip(&model) {
            assert_eq!((list.at(position, OFF), list.position(id, OFF)), (id, position));
            assert_eq!(list.node(id).score(), f64::from(score));
        }
    }
    assert!(model.values().all(|id| id.index() < 11_000));
}

#[test]
fn a_quarter_of_each_level_reaches_the_next() {
    let mut list = Skiplist::default();
    let mut heights = Heights::new(1);
    let ids: Vec<NodeId> = (0..40_000).map(|n| list.insert(n.into(), b"", &mut heights, OFF)).collect();
    let reaching = |height| ids.iter().filter(|id| list.node(**id).height() >= height).count() as f64;
    for height in 1..4 {
        let standard_error = (0.25 * 0.75 / reaching(height)).sqrt();
        assert!((reaching(height + 1) / reaching(height) - 0.25).abs() < 3.5 * standard_error);
    }
}

#[test]
fn a_dict_is_sampled_evenly() {
    let mut dict = Dict::default();
    for key in 0..20_u8 {
        dict.insert_new(&[key], key, OFF);
    }
    let mut random = Random::new(1, Stream::Sampling);
    let mut hits = [0; 20];
    for _ in 0..40_000 {
        let (_, &key) = dict.sample(&mut random).unwrap();
        hits[usize::from(key)] += 1;
    }
    assert!(hits.iter().all(|hits| (1800..2200).contains(hits)), "{hits:?}");
}
