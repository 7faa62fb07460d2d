//! All the keys of a database as cards, grouped by what comes before the first colon in their names.

use std::collections::BTreeMap;

use super::string;
use crate::console::print;
use crate::engine::{Engine, KeyInfo, Reply};
use crate::scene::canvas::{Canvas, Rect};
use crate::scene::picture::{Font, Tone};
use crate::scene::text;
use crate::trace::data::Window;
use crate::trace::{Kind, Label};
use crate::words::{Phrase, phrase};

/// So many keys are looked at, in the keyspace's own order.
const MOST_KEYS: usize = 200;
const CARD_WIDTH: f32 = 164.0;
const CARD_HEIGHT: f32 = 50.0;
const SPACING: f32 = 8.0;
const TITLE_HEIGHT: f32 = 22.0;
const LINE_HEIGHT: f32 = TITLE_HEIGHT + CARD_HEIGHT + SPACING;

/// `reply` is that of a command which lists keys.
pub fn draw(canvas: &mut Canvas, area: Rect, engine: &Engine, database: u8, reply: Option<&Reply>) {
    let keyspace = engine.database(database);
    if keyspace.key_count() == 0 {
        canvas.caption(area.centre(), &phrase!("view.no_keys"), area.width, Font::NOTE, Tone::Muted);
        return;
    }
    let listed = reply.map(listed_keys).unwrap_or_default();
    let mut keys: Vec<KeyInfo> = listed.iter().filter_map(|name| keyspace.key_info(name)).collect();
    keys.extend(keyspace.keys().take(MOST_KEYS).filter(|key| !listed.contains(&&key.name[..])));

    let columns = ((area.width / CARD_WIDTH) as usize).max(1);
    let lines = (((area.height - 16.0) / LINE_HEIGHT) as usize).max(if columns > 2 { 1 } else { 3 });
    let groups = choose(keys, columns * lines);
    let count: usize = groups.values().map(Vec::len).sum();
    let columns = columns.min(count);
    let area = canvas.settle(
        area.narrowed(columns as f32 * (CARD_WIDTH + 30.0)),
        count.div_ceil(columns) as f32 * LINE_HEIGHT + 16.0,
    );
    let width = area.width / columns as f32;
    let place = |nth: usize| {
        let y = area.y + (nth / columns) as f32 * LINE_HEIGHT + TITLE_HEIGHT;
        Rect::new(area.x + (nth % columns) as f32 * width + 2.0, y, width - SPACING, CARD_HEIGHT)
    };

    let mut nth = 0;
    for (prefix, keys) in &groups {
        for (within, key) in keys.iter().enumerate() {
            let at = place(nth);
            if !prefix.is_empty() {
                let is_last = within + 1 == keys.len() || (nth + 1) % columns == 0;
                let right = at.right() + if is_last { 0.0 } else { SPACING };
                canvas.line("group", &[(at.x, at.y - 4.0), (right, at.y - 4.0)], Tone::Plain);
                if within == 0 || nth % columns == 0 {
                    let name = format!("{}*", print::readable(prefix));
                    canvas.fitted(
                        "prefix",
                        (at.x, at.y - 13.0),
                        &name,
                        at.width,
                        Font::SMALL.bold().start(),
                        Tone::Muted,
                    );
                }
            }
            let tone = if listed.contains(&&key.name[..]) { Tone::Result } else { Tone::Plain };
            draw_card(canvas, at, engine, database, key, tone);
            nth += 1;
        }
    }
    let bottom = place(nth - 1).bottom();
    canvas.reach(bottom + 18.0);
    if let left_out @ 1.. = keyspace.key_count() - nth as u32 {
        let more = phrase!("data.more", count = text::grouped(left_out));
        canvas.words((area.centre().0, bottom + 12.0), &more, Font::SMALL, Tone::Muted);
    }
}

/// KEYS replies with names, SCAN with a cursor and names, and RANDOMKEY with one name.
fn listed_keys(reply: &Reply) -> Vec<&[u8]> {
    let names = match reply.items() {
        [_, Reply::Array(names)] => names,
        [] => std::slice::from_ref(reply),
        names => names,
    };
    let bulks =
        names.iter().filter_map(|name| if let Reply::Bulk(name) = name { Some(&name[..]) } else { None });
    bulks.take(MOST_KEYS).collect()
}

/// By prefix. The groups take turns, so that a large one does not push the others out.
fn choose(keys: Vec<KeyInfo>, most: usize) -> BTreeMap<Vec<u8>, Vec<KeyInfo>> {
    let mut sizes: BTreeMap<Vec<u8>, usize> = BTreeMap::new();
    let mut turns = Vec::new();
    for key in keys {
        let prefix =
            key.name[..key.name.iter().position(|byte| *byte == b':').map_or(0, |colon| colon + 1)].to_vec();
        let size = sizes.entry(prefix.clone()).or_default();
        turns.push((*size, prefix, key));
        *size += 1;
    }
    turns.sort_by_key(|(turn, ..)| *turn);
    turns.truncate(most);
    turns.sort_by(|(.., a), (.., b)| a.name.cmp(&b.name));

    let mut groups: BTreeMap<Vec<u8>, Vec<KeyInfo>> = BTreeMap::new();
    for (_, prefix, key) in turns {
        groups.entry(prefix).or_default().push(key);
    }
    groups
}

fn draw_card(canvas: &mut Canvas, at: Rect, engine: &Engine, database: u8, key: &KeyInfo, tone: Tone) {
    let mut facts = vec![canvas.say(&brief(key))];
    if key.kind == Kind::Text {
        let state = engine.key_state(database, &key.name, &Window::default());
        facts.extend(string::value_of(&state).map(|value| text::clip(&value, 20.0)));
    }
    let name = Label::new(&key.name);
    let id = text::show(&name);
    let (x, y) = (at.x + 10.0, at.centre().1);
    canvas.rect(format!("card:{id}"), at, 8.0, tone);
    canvas.member((x, y - 9.0), &name, at.width - 18.0, Font::CHIP.start(), tone);
    canvas.fitted(
        format!("facts:{id}"),
        (x, y + 11.0),
        &facts.join(" · "),
        at.width - 18.0,
        Font::SMALL.start(),
        Tone::Muted,
    );
}

/// Such as "sorted set of 9".
pub fn brief(key: &KeyInfo) -> Phrase {
    let count = text::grouped(key.len);
    match key.kind {
        Kind::ZSet => phrase!("keys.zset", count),
        Kind::Set => phrase!("keys.set", count),
        Kind::Hash => phrase!("keys.hash", count),
        Kind::List => phrase!("keys.list", count),
        Kind::Stream => phrase!("keys.stream", count),
        Kind::Text => phrase!("keys.string"),
    }
}
