//! What one turn of a race did, and how the race ended.

use crate::console::print::brief;
use crate::engine::Reply;
use crate::reports::race::{Frame, Standing, Turn, both};
use crate::scene::text;
use crate::words::{Phrase, phrase};

pub fn describe(frame: &Frame) -> Phrase {
    if let Some(holds) = frame.verdict {
        return describe_end(frame, holds);
    }
    match (frame.turns.last(), frame.report) {
        (Some(turn), _) => match describe_stale_read(frame) {
            Some(stale) => both(describe_turn(frame, turn), stale),
            None => describe_turn(frame, turn),
        },
        (None, Some(report)) => {
            let playing = if report.failing > 0.0 { "race.playing" } else { "race.playing_serial" };
            both(report.conclusion(), phrase!(playing))
        }
        (None, None) => {
            let start = if frame.is_atomic { "race.start_atomic" } else { "race.start" };
            phrase!(start, count = frame.clients.len())
        }
    }
}

fn describe_end(frame: &Frame, holds: bool) -> Phrase {
    let verdict = match frame.common_error() {
        Some(error) => phrase!("race.all_fail", error = script_error(error)),
        None => phrase!(if holds { "race.holds" } else { "race.broken" }),
    };
    match frame.report {
        Some(report) => both(verdict, report.conclusion()),
        None if holds && frame.common_error().is_none() => both(verdict, phrase!("race.invite")),
        None => verdict,
    }
}

/// Without the script's hash, which Redis puts at the end.
fn script_error(error: &str) -> String {
    text::error(error.split(" script: ").next().unwrap_or(error))
}

fn tell(reply: &Reply) -> String {
    match reply {
        Reply::Error(error) => script_error(error),
        _ => text::clip(&brief(reply), 22.0),
    }
}

/// The first read that the latest turn has outdated.
fn describe_stale_read(frame: &Frame) -> Option<Phrase> {
    let stale = frame.stale_reads.iter().find(|stale| stale.outdated_by + 1 == frame.turns.len())?;
    let read = &frame.turns[stale.read];
    Some(phrase!(
        "race.stale",
        client = read.choice.client + 1,
        old = tell(&read.reply),
        fresh = tell(&stale.fresh)
    ))
}

fn describe_turn(frame: &Frame, turn: &Turn) -> Phrase {
    let client = turn.choice.client + 1;
    let command = text::command(&turn.argv, 22.0);
    let reply = tell(&turn.reply);
    let sent = match turn.pre_empts {
        _ if frame.is_atomic => return phrase!("race.evaluates", client, count = turn.inner.len(), reply),
        Some(other) => phrase!("race.cuts_in", client, other = other + 1, command, reply),
        None => phrase!("race.sends", client, command, reply),
    };
    let then = match &frame.clients[turn.choice.client] {
        Standing::Waiting(_) => return sent,
        Standing::Returned(Reply::Error(error)) => phrase!("race.fails", error = script_error(error)),
        Standing::Returned(result) => phrase!("race.returns", result = tell(result)),
        Standing::Crashed => phrase!("race.crashes"),
        Standing::Stuck => phrase!("race.stuck"),
    };
    both(sent, then)
}
