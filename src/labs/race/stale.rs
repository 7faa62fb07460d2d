//! Finds the reads that the latest turn has made stale, by asking them again before and after it.

use super::world::OBSERVER;
use crate::engine::Engine;
use crate::engine::commands::{self, Flag};
use crate::reports::race::{Frame, StaleRead};

pub fn mark_reads(frame: &mut Frame, before: &Engine, after: &Engine) {
    let Some((latest, earlier)) = frame.turns.split_last() else { return };
    for (nth, turn) in earlier.iter().enumerate() {
        let reader = turn.choice.client;
        let is_read = commands::find(&turn.argv).is_some_and(|command| command.has(Flag::ReadOnly));
        let may_act_on_it = reader != latest.choice.client && frame.clients[reader].is_waiting();
        let is_marked = frame.stale_reads.iter().any(|stale| stale.read == nth);
        if !is_read || !may_act_on_it || is_marked {
            continue;
        }
        let ask = |engine: &Engine| engine.clone().call_as(OBSERVER, &turn.argv);
        let fresh = ask(after);
        if ask(before) == turn.reply && fresh != turn.reply {
            frame.stale_reads.push(StaleRead { read: nth, outdated_by: earlier.len(), fresh });
        }
    }
}
