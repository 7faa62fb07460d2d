//! Where a widget opens and what it plays, from its `step`, `loop` and `autoplay`.

use super::Block;
use crate::session::{Move, Request};
use crate::ui::browser::prefers_stillness;
use crate::ui::workspace::Player;
use crate::words::{Phrase, narrow, phrase};

const LAST_STEP: u32 = u32::MAX;

pub struct Steps {
    pub loops: bool,
    autoplays: bool,
    /// The value of `loop` or else of `step`.
    text: Option<String>,
    /// The numbers in that text. Authors count from 1.
    numbers: Vec<u32>,
}

impl Steps {
    pub fn of(block: &Block) -> Self {
        let text = block.attribute("loop").or(block.attribute("step"));
        let narrowed: String = text.unwrap_or_default().chars().map(narrow).collect();
        let runs_of_digits = narrowed.split(|c: char| !c.is_ascii_digit()).filter(|run| !run.is_empty());
        Self {
            loops: block.has("loop"),
            autoplays: block.has("autoplay"),
            text: text.map(String::from),
            numbers: runs_of_digits.map(|digits| digits.parse().unwrap_or(LAST_STEP)).collect(),
        }
    }

    /// What to tell the author. A `step` past the end is no fault: it is a way to ask for the last one.
    pub fn problem(&self, step_count: u32) -> Option<Phrase> {
        let text = self.text.as_deref()?;
        if !self.loops {
            let is_step = matches!(self.numbers[..], [step] if step > 0);
            return (!is_step).then(|| phrase!("widget.bad_step", text));
        }
        match self.numbers[..] {
            // A bare `loop`, which some frameworks write as `loop="true"`, goes round all the steps.
            [] if ["", "true", "loop"].contains(&text.trim()) => None,
            [] | [0, ..] | [_, _, _, ..] => Some(phrase!("widget.bad_loop", text)),
            [first, last] if first > last => Some(phrase!("widget.bad_loop", text)),
            [first, ..] if first > step_count => Some(phrase!("widget.late_loop", text, steps = step_count)),
            _ => None,
        }
    }

    pub fn start(&self, player: Player) {
        let first = self.numbers.first().map_or(0, |number| number.saturating_sub(1));
        let last = self.numbers.get(1).map_or(LAST_STEP, |number| number.saturating_sub(1));
        let may_move = !prefers_stillness();
        if self.loops && may_move {
            player.play_loop(first..=last);
        } else if self.loops {
            player.steer(Request::Move(Move::ToStep(last)));
        } else if self.autoplays && may_move {
            player.play_from(first);
        } else if self.text.is_some() {
            player.steer(Request::Move(Move::ToStep(first)));
        }
    }
}
