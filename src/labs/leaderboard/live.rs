//! Scores arrive, and the page asks for the top of the board and for one player's surroundings.

use crate::engine::Reply;
use crate::journal::Input;
use crate::labs::timeline::argv;
use crate::labs::{Field, Form, LabReport, Press, Refusal, SHAPELY_SEED, Scenario, Timeline, name};
use crate::reports::leaderboard::{KEY, Move, Row, Standings};
use crate::reports::verdict::Finding;
use crate::words::phrase;

const SCRIPTED_SCORES: u32 = 12;
const NEIGHBOURS: u32 = 1;

const PLAYERS: Field = Field::whole("players", "field.players", "8", 2, 2000);
const TOP: Field = Field::whole("top", "field.top", "5", 1, 10);
const ME: Field = Field::text("me", "field.me");
const SEED: Field = Field::seed(SHAPELY_SEED);
const PLAYER: Field = Field::text("player", "board.field_player");
const POINTS: Field = Field::text("points", "board.field_points");

pub const MAIN: Scenario = Scenario {
    question: "board.ask_free",
    controls: &["players", "top"],
    inputs: &[PLAYER, POINTS],
    actions: &["action.score"],
    plays_by_command: true,
    act,
    ..Scenario::new(["live", "case.free", "about.leaderboard"], &[PLAYERS, TOP, ME, SEED], start)
};

fn start(form: &Form) -> Result<Timeline, Refusal> {
    let players = form.whole(&PLAYERS)?;
    let mut timeline = Timeline::for_lab(form.whole(&SEED)?);
    let me = form.text(&ME)?.map_or_else(|| name(players / 2), String::from);
    let mut load = vec![argv!["CONFIG", "SET", "zset-max-listpack-entries", 0]];
    load.extend(
        (0..players).map(|n| argv!["ZADD", KEY, 100 + 10 * timeline.random.below(6 * players), name(n)]),
    );
    load.push(argv!["ZADD", KEY, "NX", 0, me]);
    timeline.load(load);

    let start = Standings {
        top_size: form.whole(&TOP)?,
        top: Vec::new(),
        me: me.clone(),
        around_me: Vec::new(),
        moved: None,
    };
    publish(&mut timeline, start);
    for nth in 0..SCRIPTED_SCORES {
        let player = if nth % 4 == 1 { me.clone() } else { name(timeline.random.below(players)) };
        let points = random_points(&mut timeline, players);
        score(&mut timeline, player, points)?;
    }
    Ok(timeline)
}

fn act(timeline: &mut Timeline, form: &Form, _: Press) -> Result<(), Refusal> {
    let players = timeline.journal.head().keyspace().key_info(KEY.as_bytes()).map_or(1, |key| key.len);
    let player = form.text(&PLAYER)?.map_or_else(|| name(timeline.random.below(players)), String::from);
    let points = form.number(&POINTS)?.unwrap_or_else(|| random_points(timeline, players));
    score(timeline, player, points)
}

/// Enough to pass a few players, however many there are.
fn random_points(timeline: &mut Timeline, players: u32) -> String {
    (60 + 10 * timeline.random.below(3 * players)).to_string()
}

fn score(timeline: &mut Timeline, player: String, points: String) -> Result<(), Refusal> {
    let increment = timeline.check(argv!["ZINCRBY", KEY, points, player])?;
    let Some(LabReport::Leaderboard(last)) = timeline.reports().next_back().cloned() else { return Ok(()) };
    timeline.now += 1000;
    let from = rank(timeline, &player);
    timeline.show(Input::Command(increment));
    timeline.continue_command();
    let to = rank(timeline, &player).unwrap_or(0);
    publish(timeline, Standings { moved: Some(Move { player, points, from, to }), ..last });
    Ok(())
}

fn publish(timeline: &mut Timeline, mut standings: Standings) {
    standings.top = rows(timeline, 0, standings.top_size - 1);
    let mine = rank(timeline, &standings.me).unwrap_or(0);
    // A negative start would count from the other end of the board.
    standings.around_me = rows(timeline, mine.saturating_sub(NEIGHBOURS), mine + NEIGHBOURS);
    let count = timeline.peek(argv!["ZCARD", KEY]).whole();
    timeline.verdict =
        vec![Finding::fact(phrase!("board.verdict_me", me = standings.me, place = mine + 1, count))];
    if let Some(leader) = standings.top.first() {
        let leads = phrase!("board.verdict_leader", leader = leader.player, score = leader.score);
        timeline.verdict.insert(0, Finding::fact(leads));
    }
    timeline.tell(LabReport::Leaderboard(standings));
    timeline.end_command();
}

fn rank(timeline: &mut Timeline, player: &str) -> Option<u32> {
    timeline.send(argv!["ZREVRANK", KEY, player]).int().map(|rank| rank as u32)
}

fn rows(timeline: &mut Timeline, first: u32, last: u32) -> Vec<Row> {
    let reply = timeline.send(argv!["ZRANGE", KEY, first, last, "REV", "WITHSCORES"]);
    let row = |(rank, pair): (u32, &[Reply])| {
        Some(Row { rank, player: pair[0].text()?, score: pair.get(1)?.text()? })
    };
    (first..).zip(reply.items().chunks(2)).filter_map(row).collect()
}
