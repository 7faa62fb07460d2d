//! Reading a part of a board: a page, and a player's neighbours.

use super::board::{standings, table};
use crate::labs::timeline::argv;
use crate::labs::{Field, Form, Refusal, Scenario, Timeline, name};
use crate::reports::slide::{Mark, Panel, row};
use crate::words::phrase;

const KEY: &str = "board";
const PLAYERS: u32 = 8;
const PAGE: Field = Field::whole("page", "field.page", "3", 2, 6);
const CHANGE: Field =
    Field::choice("change", "field.change", &[("enters", "choice.enters"), ("leaves", "choice.leaves")]);

pub const PAGING: Scenario =
    Scenario::new(["paging", "case.paging", "about.paging"], &[PAGE, CHANGE], paging);
pub const NEIGHBOURS: Scenario =
    Scenario::new(["neighbours", "case.neighbours", "about.neighbours"], &[], neighbours);

/// Pairs of players tie, so that a cursor needs the member as well as the score.
fn board() -> Timeline {
    let mut timeline = Timeline::for_lab(1);
    timeline.load(
        (0..PLAYERS).map(|number| argv!["ZADD", KEY, 900 - 100 * (number / 2), name(number)]).collect(),
    );
    timeline
}

const PAGING_CODE: &str = "code.paging";

fn page_after(timeline: &mut Timeline, cursor: Option<&(String, f64)>, size: usize) -> Vec<(String, f64)> {
    let (member, score) = cursor.cloned().unwrap_or((String::new(), f64::INFINITY));
    let ties = timeline.send(argv!["ZCOUNT", KEY, score, score]).whole() as usize;
    let found = timeline
        .send(argv!["ZRANGE", KEY, score, "-inf", "BYSCORE", "REV", "LIMIT", 0, size + ties, "WITHSCORES"])
        .pairs();
    found
        .into_iter()
        .filter(|(other, other_score)| *other_score < score || *other < member)
        .take(size)
        .collect()
}

fn paging(form: &Form) -> Result<Timeline, Refusal> {
    let size = form.whole(&PAGE)? as usize;
    let enters = form.choice(&CHANGE) == "enters";
    let mut timeline = board();
    let mut seen: [Vec<(String, f64)>; 2] = Default::default();
    let panels = |timeline: &Timeline, seen: &[Vec<(String, f64)>; 2], marked: &str| {
        let pages = [("paging.offset", false), ("paging.cursor", true)].into_iter().zip(seen).map(|((title, is_sound), seen)| {
let rows = seen.iter().enumerate().map(|(nth, entry)| {
let is_repeat = seen[..nth].contains(entry);
row![Mark::Bad.when(is_repeat); nth / size + 1, format!("{}{}", entry.0, if is_repeat { " ×2" } else { "" }), entry.1]
});
Panel::table(&phrase!(title), &["column.page", "column.member", "column.score"], rows.collect()).sound(is_sound)
});
        [table(&KEY, &standings(timeline, KEY), &|member| Mark::Active.when(member == marked))]
            .into_iter()
            .chain(pages)
            .collect()
    };
    for page in 0..=PLAYERS as usize / size {
        let by_offset = timeline
            .send(argv!["ZRANGE", KEY, page * size, (page + 1) * size - 1, "REV", "WITHSCORES"])
            .pairs();
        let by_cursor = page_after(&mut timeline, seen[1].last(), size);
        let odd = if enters { by_offset.first() } else { by_cursor.first() }
            .map_or(String::new(), |(member, _)| member.clone());
        seen[0].extend(by_offset);
        seen[1].extend(by_cursor);
        let sentence = match page {
            0 => "paging.first",
            1 if enters => "paging.repeats",
            1 => "paging.skips",
            _ => "paging.later",
        };
        timeline.present(
            phrase!(sentence, page = page + 1, player = odd),
            (PAGING_CODE, 0),
            panels(&timeline, &seen, if page == 1 { &odd } else { "" }),
        );
        if page == 0 {
            let player = if enters { name(PLAYERS) } else { seen[0][0].0.clone() };
            timeline.send(if enters { argv!["ZADD", KEY, 1000, player] } else { argv!["ZREM", KEY, player] });
            timeline.present(
                phrase!(if enters { "paging.enters" } else { "paging.leaves" }, player),
                (PAGING_CODE, 5),
                panels(&timeline, &seen, &player),
            );
        }
    }
    Ok(timeline)
}

const NEIGHBOURS_CODE: &str = "code.neighbours";

fn neighbours(_: &Form) -> Result<Timeline, Refusal> {
    let mut timeline = board();
    let all = standings(&timeline, KEY);
    for (place, sentence) in
        [(0, "neighbours.first"), (2, "neighbours.middle"), (all.len() - 1, "neighbours.last")]
    {
        let me = &all[place].0;
        let rank = timeline.send(argv!["ZREVRANK", KEY, me]).whole();
        let faulty = timeline.send(argv!["ZRANGE", KEY, rank - 2, rank + 2, "WITHSCORES"]).pairs();
        let repaired =
            timeline.send(argv!["ZRANGE", KEY, (rank - 2).max(0), rank + 2, "REV", "WITHSCORES"]).pairs();
        let side = |title, found: &[(String, f64)], is_sound| {
            let rows = found.iter().map(|entry| {
                let mark =
                    if entry.0 == *me { Mark::Answer } else { Mark::Bad.when(!repaired.contains(entry)) };
                row![mark; all.iter().take_while(|other| *other != entry).count() + 1, entry.0, entry.1]
            });
            Panel::table(&phrase!(title), &["column.place", "column.member", "column.score"], rows.collect())
                .sound(is_sound)
        };
        let panels = vec![
            table(&KEY, &all, &|member| Mark::Answer.when(member == me)),
            side("neighbours.ascending", &faulty, false),
            side("neighbours.reversed", &repaired, true),
        ];
        timeline.present(
            phrase!(sentence, me, from = rank - 2, to = rank + 2, count = faulty.len()),
            (NEIGHBOURS_CODE, 1),
            panels,
        );
    }
    Ok(timeline)
}
