//! Reading a part of a board: a page, and a player's neighbours.

use super::{board, panel, standings, suspect};
use crate::engine::Argv;
use crate::labs::timeline::argv;
use crate::labs::{Field, Form, Press, Refusal, Scenario, Timeline, name};
use crate::reports::board::Board;
use crate::reports::gesture::Gesture;
use crate::reports::leaderboard::KEY;
use crate::reports::slide::{Mark, Panel, row};
use crate::reports::verdict::Finding;
use crate::words::{Say, phrase};

const PLAYERS: u32 = 8;
const PAGING_CODE: &str = "code.paging";
const PAGE: Field = Field::whole("page", "field.page", "3", 2, 6);
const CHANGE: Field =
    Field::choice("change", "field.change", &[("enters", "choice.enters"), ("leaves", "choice.leaves")]);
const PLACE: Field = Field::whole("place", "neighbours.field_place", "1", 1, PLAYERS as i64);
const LOOK: &str = "action.look_around";

pub const PAGING: Scenario = Scenario {
    question: "paging.ask",
    controls: &["change", "page"],
    ..Scenario::new(["paging", "case.paging", "about.paging"], &[PAGE, CHANGE], paging)
};
pub const NEIGHBOURS: Scenario = Scenario {
    question: "neighbours.ask",
    inputs: &[PLACE],
    actions: &[LOOK],
    hides: |_, id| id == PLACE.id || id == LOOK,
    act: look_around,
    ..Scenario::new(["neighbours", "case.neighbours", "about.neighbours"], &[], neighbours)
};

/// Pairs of players tie, so that a cursor needs the member as well as the score.
fn set_up() -> Timeline {
    let mut timeline = Timeline::for_lab(1);
    timeline.load(
        (0..PLAYERS).map(|number| argv!["ZADD", KEY, 900 - 100 * (number / 2), name(number)]).collect(),
    );
    timeline
}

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

/// The pages that one way of paging has given so far.
#[derive(Default)]
struct Pages {
    pages: Vec<Vec<String>>,
    /// A player whom it has shown twice, or has passed over.
    wronged: Option<String>,
}

impl Pages {
    fn add(&mut self, page: &[(String, f64)], board: &[(String, f64)]) {
        let page: Vec<String> = page.iter().map(|(player, _)| player.clone()).collect();
        let seen = self.pages.concat();
        let repeated = page.iter().find(|player| seen.contains(player));
        // A newcomer who enters above the reader's place has not been passed over.
        let players = board.iter().map(|(player, _)| player).skip_while(|player| !seen.contains(player));
        let skipped =
            players.take_while(|player| Some(*player) != page.first()).find(|player| !seen.contains(player));
        if self.wronged.is_none() {
            self.wronged = repeated.or(skipped).cloned();
        }
        self.pages.push(page);
    }

    fn panel(&self, title: &'static str) -> Panel {
        let mut rows = Vec::new();
        for (nth, page) in self.pages.iter().enumerate().filter(|(_, page)| !page.is_empty()) {
            // The board changes just before the second page.
            let mark = Mark::Bad.when(nth == 1 && self.wronged.is_some());
            rows.push(row![mark; phrase!("paging.page", page = nth + 1), page.join(", ")]);
        }
        Panel::table(&phrase!(title), &[], rows)
    }
}

fn paging_panels(board: Board, by_offset: &Pages, by_cursor: &Pages) -> Vec<Panel> {
    vec![
        panel(&phrase!("board.whole"), board),
        suspect(by_offset.panel("paging.offset"), by_offset.wronged.is_some()),
        by_cursor.panel("paging.cursor").sound(by_cursor.wronged.is_none()),
    ]
}

fn paging(form: &Form) -> Result<Timeline, Refusal> {
    let size = form.whole(&PAGE)? as usize;
    let enters = form.choice(&CHANGE) == "enters";
    let mut timeline = set_up();
    let mut by_offset = Pages::default();
    let mut by_cursor = Pages::default();
    let mut cursor = None;
    for page in 0..=PLAYERS as usize / size {
        let all = standings(&timeline, KEY);
        let argv = argv!["ZRANGE", KEY, page * size, (page + 1) * size - 1, "REV", "WITHSCORES"];
        by_offset.add(&timeline.send(argv).pairs(), &all);
        let found = page_after(&mut timeline, cursor.as_ref(), size);
        by_cursor.add(&found, &all);
        cursor = found.last().cloned().or(cursor);

        let player = by_offset.wronged.clone().unwrap_or_default();
        let key = match page {
            0 => "paging.first",
            1 if enters => "paging.repeats",
            1 => "paging.skips",
            _ => "paging.later",
        };
        let sentence =
            phrase!(key, page = page + 1, player, offset = by_offset.pages[page].len(), cursor = found.len());
        let mut marked = Board::ranked(&all).mark(&player, Mark::Bad);
        if let Some(line) = marked.lines.iter_mut().find(|line| line.player == player) {
            line.note = Some(phrase!(if enters { "paging.twice" } else { "paging.missed" }).arg());
        }
        timeline.present(sentence, (PAGING_CODE, 0), paging_panels(marked, &by_offset, &by_cursor));

        if page == 0 {
            let player = if enters { name(PLAYERS) } else { all[0].0.clone() };
            timeline.send(if enters { argv!["ZADD", KEY, 1000, player] } else { argv!["ZREM", KEY, player] });
            let panels =
                paging_panels(board(&timeline, KEY).mark(&player, Mark::Good), &by_offset, &by_cursor);
            let key = if enters { "paging.enters" } else { "paging.leaves" };
            timeline.present(phrase!(key, player), (PAGING_CODE, 5), panels);
        }
    }
    let key = if enters { "paging.verdict_twice" } else { "paging.verdict_missed" };
    timeline.verdict = vec![
        Finding::broken(phrase!(key, player = by_offset.wronged.unwrap_or_default())),
        Finding::sound(phrase!("paging.verdict_cursor", count = by_cursor.pages.concat().len())),
    ];
    Ok(timeline)
}

fn neighbours(_: &Form) -> Result<Timeline, Refusal> {
    let mut timeline = set_up();
    for place in [1, 3, PLAYERS] {
        show_neighbours(&mut timeline, place as usize);
    }
    let mut wrong = 0;
    let mut nobody = 0;
    for rank in 0..i64::from(PLAYERS) {
        let [faulty, repaired] = ranges(rank).map(|argv| timeline.peek(argv).pairs());
        wrong +=
            u32::from(faulty.len() != repaired.len() || faulty.iter().any(|row| !repaired.contains(row)));
        nobody += u32::from(faulty.is_empty());
    }
    timeline.verdict = vec![
        Finding::broken(phrase!("neighbours.verdict_wrong", wrong, count = PLAYERS, nobody)),
        Finding::sound(phrase!("neighbours.verdict_right", count = PLAYERS)),
    ];
    Ok(timeline)
}

fn look_around(timeline: &mut Timeline, form: &Form, _: Press) -> Result<(), Refusal> {
    show_neighbours(timeline, form.whole(&PLACE)? as usize);
    Ok(())
}

/// Two places each way: as it is often written, and repaired.
fn ranges(rank: i64) -> [Argv; 2] {
    [
        argv!["ZRANGE", KEY, rank - 2, rank + 2, "WITHSCORES"],
        argv!["ZRANGE", KEY, (rank - 2).max(0), rank + 2, "REV", "WITHSCORES"],
    ]
}

fn show_neighbours(timeline: &mut Timeline, place: usize) {
    let mut whole = board(timeline, KEY);
    let me = whole.lines[place - 1].player.clone();
    whole.lines[place - 1].mark = Mark::Answer;
    whole.scale = whole.lines[0].score;
    let rank = timeline.send(argv!["ZREVRANK", KEY, me]).whole();
    let [faulty, repaired] = ranges(rank).map(|argv| timeline.send(argv).pairs());

    // Each row keeps the place that it has on the whole board.
    let part = |found: &[(String, f64)]| {
        let mut part = Board { lines: Vec::new(), scale: whole.scale };
        for row in found {
            part.lines.extend(whole.lines.iter().find(|line| line.player == row.0).cloned());
            if let Some(stranger) = part.lines.last_mut().filter(|_| !repaired.contains(row)) {
                stranger.mark = Mark::Bad;
                stranger.note = Some(phrase!("neighbours.far").arg());
            }
        }
        part
    };
    let faulty_panel = panel(&phrase!("neighbours.ascending"), part(&faulty)).sound(false);
    let repaired_panel = panel(&phrase!("neighbours.reversed"), part(&repaired)).sound(true);
    for (place, line) in (1..).zip(&mut whole.lines) {
        let label = phrase!("neighbours.look", player = line.player);
        line.gesture = Some(Gesture::press(label, LOOK).with(PLACE.id, &place));
    }
    let key = if rank < 2 { "neighbours.first" } else { "neighbours.middle" };
    let sentence = phrase!(key, me, rank, from = rank - 2, to = rank + 2, count = faulty.len());
    let panels = vec![panel(&phrase!("board.whole"), whole), faulty_panel, repaired_panel];
    timeline.present(sentence, ("code.neighbours", 1), panels);
}
