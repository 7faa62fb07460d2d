//! All reach the same score, and whoever got there first should lead.

use super::{board, panel, suspect};
use crate::labs::timeline::argv;
use crate::labs::{Field, Form, Refusal, Scenario, Timeline, name};
use crate::reports::slide::{Mark, Panel};
use crate::reports::verdict::Finding;
use crate::words::{Say, phrase};

const CODE: &str = "code.ties";
const SEED: Field = Field::seed("1");
const TIED: Field = Field::whole("players", "field.players", "4", 2, 8);

pub const TIES: Scenario = Scenario {
    question: "ties.ask",
    controls: &["players"],
    ..Scenario::new(["ties", "case.ties", "about.ties"], &[TIED, SEED], start)
};

fn start(form: &Form) -> Result<Timeline, Refusal> {
    let count = form.whole(&TIED)?;
    let mut timeline = Timeline::for_lab(form.whole(&SEED)?);
    let mut players: Vec<String> = (0..count).map(name).collect();
    timeline.random.shuffle_front(&mut players, count as usize);
    for (arrival, player) in (1..).zip(&players) {
        timeline.send(argv!["ZADD", "plain", 100, player]);
        timeline.send(argv!["ZADD", "prefixed", 100, format!("{arrival:03}:{player}")]);
        timeline.send(argv!["ZADD", "timed", 100 * 1000 + 999 - arrival, player]);
        let panels = panels(&timeline, &players, player, Mark::Active);
        timeline.present(phrase!("ties.arrives", player, arrival), (CODE, 0), panels);
    }

    let first = &players[0];
    let mut leaders = Vec::new();
    let designs = [("plain", "ties.by_name"), ("prefixed", "ties.flipped"), ("timed", "ties.by_time")];
    for (line, (key, sentence)) in designs.into_iter().enumerate() {
        let lowest = timeline.send(argv!["ZRANGE", key, 0, 0]).texts().concat();
        let leader = timeline.send(argv!["ZRANGE", key, 0, 0, "REV"]).texts().concat();
        let panels = panels(&timeline, &players, first, Mark::Answer);
        timeline.present(phrase!(sentence, first, leader, lowest), (CODE, line), panels);
        leaders.push(leader);
    }
    let by_name = if leaders[0] == *first {
        Finding::not_shown(phrase!("ties.verdict_lucky", first), &[("players", "4"), ("seed", "1")])
    } else {
        Finding::broken(phrase!("ties.verdict_plain", first, leader = leaders[0]))
    };
    timeline.verdict = vec![by_name, Finding::sound(phrase!("ties.verdict_timed", leader = leaders[2]))];
    Ok(timeline)
}

/// `players` are in the order of their arrival.
fn panels(timeline: &Timeline, players: &[String], marked: &str, mark: Mark) -> Vec<Panel> {
    let mut panels = Vec::new();
    for (key, title) in [("plain", "ties.plain"), ("prefixed", "ties.prefixed"), ("timed", "ties.timed")] {
        let mut board = board(timeline, key);
        let mut is_fair = true;
        for (nth, line) in board.lines.iter_mut().enumerate() {
            let player = line.player.rsplit(':').next().unwrap_or_default();
            let before = players.iter().take_while(|other| *other != player).count();
            is_fair &= before == nth;
            line.mark = mark.when(player == marked);
            line.note = Some(phrase!("ties.came", arrival = before + 1).arg());
        }
        let panel = panel(&phrase!(title), board);
        panels.push(if key == "timed" { panel.sound(is_fair) } else { suspect(panel, !is_fair) });
    }
    panels
}
