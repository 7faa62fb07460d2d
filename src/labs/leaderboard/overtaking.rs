//! The same points go to a hash and to a sorted set. Only the sorted set's rows change places.

use super::{board, panel, standings, suspect};
use crate::journal::Input;
use crate::labs::timeline::argv;
use crate::labs::{Field, Form, Press, Refusal, Scenario, Timeline, name};
use crate::reports::board::Board;
use crate::reports::gesture::Gesture;
use crate::reports::leaderboard::{KEY, Move};
use crate::reports::slide::{Mark, Spot};
use crate::reports::verdict::Finding;
use crate::words::{Phrase, Say, phrase};

const HASH: &str = "table";
const CODE: &str = "code.overtake";
const SCRIPTED_SCORES: u32 = 4;
const CLICK_POINTS: u32 = 100;
const FULL_BAR: f64 = 450.0;

const PLAYERS: Field = Field::whole("players", "field.players", "6", 3, 8);
const SEED: Field = Field::seed("1");
const PLAYER: Field = Field::text("player", "board.field_player");
const GIVE: &str = "action.give_points";

pub const OVERTAKE: Scenario = Scenario {
    question: "board.ask_overtake",
    controls: &["players"],
    inputs: &[PLAYER],
    actions: &[GIVE],
    hides: |_, id| id == PLAYER.id || id == GIVE,
    act: give,
    ..Scenario::new(["overtake", "board.overtake", "about.overtake"], &[PLAYERS, SEED], start)
};

/// The board before anyone scores.
fn opening(form: &Form) -> Result<Timeline, Refusal> {
    let players = form.whole(&PLAYERS)?;
    let mut timeline = Timeline::for_lab(form.whole(&SEED)?);
    let mut load = Vec::new();
    for number in 0..players {
        let points = 50 + 40 * (players - number);
        load.push(argv!["HSET", HASH, name(number), points]);
        load.push(argv!["ZADD", KEY, points, name(number)]);
    }
    timeline.load(load);
    present(&mut timeline, phrase!("board.ready", players), None);
    Ok(timeline)
}

fn start(form: &Form) -> Result<Timeline, Refusal> {
    let players = form.whole(&PLAYERS)?;
    let mut timeline = opening(form)?;
    for _ in 0..SCRIPTED_SCORES {
        // One from the lower half scores, so that there is someone to pass.
        let place = players - 1 - timeline.random.below(players / 2);
        let (player, _) = standings(&timeline, KEY).swap_remove(place as usize);
        let points = 90 + 20 * timeline.random.below(6);
        score(&mut timeline, player, points);
    }
    Ok(timeline)
}

/// A click counts from the board on show, so the scripted scores that have not been played yet are dropped.
fn give(timeline: &mut Timeline, form: &Form, press: Press) -> Result<(), Refusal> {
    let player = form.text(&PLAYER)?.map_or_else(|| name(0), String::from);
    if timeline.peek(argv!["ZSCORE", KEY, player]).text().is_none() {
        return Err(phrase!("board.no_such_player"));
    }
    let mut replayed = opening(form)?;
    for (earlier, points) in scores_so_far(timeline).into_iter().take(press.step as usize) {
        score(&mut replayed, earlier, points);
    }
    score(&mut replayed, player, CLICK_POINTS);
    replayed.resume_at = Some(replayed.step_count() - 1);
    *timeline = replayed;
    Ok(())
}

/// Each player who has scored, with the points, from the journal.
fn scores_so_far(timeline: &Timeline) -> Vec<(String, u32)> {
    let text = |word: &[u8]| String::from_utf8_lossy(word).into_owned();
    let mut scores = Vec::new();
    for entry in timeline.journal.entries() {
        if let Input::Command(argv) = &entry.input
            && let [command, _, points, player] = &argv[..]
            && command == b"ZINCRBY"
        {
            scores.push((text(player), text(points).parse().unwrap_or(0)));
        }
    }
    scores
}

fn score(timeline: &mut Timeline, player: String, points: u32) {
    let from = timeline.peek(argv!["ZREVRANK", KEY, player]).whole() as u32;
    timeline.send(argv!["HINCRBY", HASH, player, points]);
    let total = timeline.send(argv!["ZINCRBY", KEY, points, player]).number();
    let to = timeline.send(argv!["ZREVRANK", KEY, player]).whole() as u32;
    let key = if to < from { "board.overtakes" } else { "board.keeps_place" };
    let sentence = phrase!(key, player, points, total, from = from + 1, to = to + 1);
    present(timeline, sentence, Some(&Move { player, points: points.to_string(), from: Some(from), to }));
}

fn present(timeline: &mut Timeline, sentence: Phrase, moved: Option<&Move>) {
    let table = table(timeline);
    let misplaced = table.lines.iter().filter(|line| line.mark == Mark::Bad).count();
    let ranking = ranking(timeline, moved);
    let count = ranking.lines.len();
    let leader = &ranking.lines[0];
    timeline.verdict = vec![
        match misplaced {
            0 => Finding::fact(phrase!("board.verdict_lucky")),
            _ => Finding::broken(phrase!("board.verdict_table", misplaced, count)),
        },
        Finding::sound(phrase!("board.verdict_sorted", leader = leader.player, score = leader.score)),
    ];
    let panels = vec![
        suspect(panel(&phrase!("board.table"), table), misplaced > 0),
        panel(&phrase!("board.sorted"), ranking).sound(true).at(Spot::Column(3)),
    ];
    timeline.present(sentence, (CODE, if moved.is_some() { 1 } else { 2 }), panels);
}

/// The hash, in its own order. A row is out of place if it stands under a lower score.
fn table(timeline: &Timeline) -> Board {
    let mut table =
        Board { scale: FULL_BAR, ..Board::ranked(&timeline.peek(argv!["HGETALL", HASH]).pairs()) };
    let mut lowest = f64::INFINITY;
    for line in &mut table.lines {
        line.place = None;
        if line.score > lowest {
            line.mark = Mark::Bad;
            line.note = Some(phrase!("board.misplaced").arg());
        }
        lowest = lowest.min(line.score);
    }
    table
}

fn ranking(timeline: &Timeline, moved: Option<&Move>) -> Board {
    let mut ranking = Board { scale: FULL_BAR, ..board(timeline, KEY) };
    for (rank, line) in (0..).zip(&mut ranking.lines) {
        let label = phrase!("board.give", player = line.player, points = CLICK_POINTS);
        line.gesture = Some(Gesture::press(label, GIVE).with(PLAYER.id, &line.player));
        line.button = Some(format!("+{CLICK_POINTS}"));
        if let Some(moved) = moved {
            line.mark = Mark::Good.when(rank == moved.to);
            line.note = moved.arrow_at(rank).map(|arrow| arrow.arg());
        }
    }
    ranking
}
