//! The money as a bar being cut, the shares in their list, and the people who grab them.

mod money;
mod people;
mod state;

use super::reports;
use crate::reports::LabReport;
use crate::reports::red_packet::{POOL, Report, STATE};
use crate::scene::canvas::{Canvas, Rect};
use crate::scene::elide::{Row, Slot};
use crate::scene::picture::{Font, Tone};
use crate::scene::{Heading, Narration, StepInput};
use crate::words::{phrase, yuan};
use state::State;

const TITLE: Font = Font::sized(13.0).bold().start();
const LEAST_HEIGHT: f32 = 304.0;
const SHARE_HEIGHT: f32 = 46.0;
const SHARE_FONT: Font = Font::sized(17.0).bold();
const GAP_WIDTH: f32 = 48.0;

impl State<'_> {
    /// The cards spread out to fill `room`, if it is more than they need.
    fn share_width(&self, room: f32) -> f32 {
        (SHARE_FONT.width(&yuan(self.total)) + 14.0).max((room / (self.people + 1) as f32 - 0.01).min(150.0))
    }
}

pub fn draw(canvas: &mut Canvas, input: &StepInput) -> Option<(Heading, Narration)> {
    let state =
        State::fold(reports(input).filter_map(|report| {
            if let LabReport::RedPacket(report) = report { Some(report) } else { None }
        }))?;
    canvas.reach(LEAST_HEIGHT);
    let area = canvas.area();
    let spare = ((area.height - LEAST_HEIGHT) / 3.0).clamp(0.0, 40.0);
    let (money, rest) = area.split_top(104.0 + spare);
    let (list, people) = rest.split_top(82.0 + spare);
    money::draw(canvas, money, &state);
    if state.rule.is_live {
        draw_hash(canvas, list, &state);
    } else {
        draw_list(canvas, list, &state);
    }
    people::draw(canvas, people, &state);
    Some((Heading::default(), state.narrate(canvas)))
}

/// A share has the same id in the list and in a person's hand, so a grab carries it across.
fn draw_share(canvas: &mut Canvas, at: Rect, nth: usize, state: &State, tone: Tone) {
    canvas.rect(format!("share{nth}"), at, 6.0, if state.shares[nth] == 0 { Tone::Removed } else { tone });
    let amount = yuan(state.shares[nth]);
    canvas.fitted(format!("share{nth}:amount"), at.centre(), &amount, at.width, SHARE_FONT, Tone::Plain);
}

fn draw_list(canvas: &mut Canvas, area: Rect, state: &State) {
    let len = (state.shares.len() - state.grabbed) as u32;
    let y = area.y + 24.0;
    let title = phrase!("packet.list", key = POOL, count = len);
    canvas.caption((area.x, area.y + 10.0), &title, area.width, TITLE, Tone::Muted);
    let is_filling = state.grabbed == 0 && !matches!(state.last, Report::Grab { .. });
    // Dashed places stand for the shares still to be drawn, or for the empty list.
    let places = if is_filling { state.people } else { len.max(1) };
    let row = Row {
        len: places,
        item_width: |_| state.share_width(area.width),
        gap_width: GAP_WIDTH,
        room: area.width,
    };
    let busy_end = if is_filling { len.saturating_sub(1) } else { 0 };
    let slots = row.choose([busy_end], busy_end, &(0..places).collect());
    for (slot, x, width) in row.place(slots, area.x) {
        let at = Rect::new(x, y, width - 8.0, SHARE_HEIGHT);
        match slot {
            Slot::Gap { count, nth, .. } => canvas.elision(&format!("shares{nth}"), at, count),
            Slot::Item(position) if position >= len => {
                _ = canvas.rect(format!("place{position}"), at, 6.0, Tone::Muted).dashed(true)
            }
            Slot::Item(position) => {
                let is_fresh = matches!(state.last, Report::Share { .. }) && position + 1 == len;
                draw_share(
                    canvas,
                    at,
                    state.grabbed + position as usize,
                    state,
                    if is_fresh { Tone::New } else { Tone::Plain },
                );
            }
        }
    }
}

/// A packet that is split at each grab is only two numbers. The share just drawn stands beside them.
fn draw_hash(canvas: &mut Canvas, area: Rect, state: &State) {
    canvas.caption(
        (area.x, area.y + 10.0),
        &phrase!("packet.state", key = STATE),
        area.width,
        TITLE,
        Tone::Muted,
    );
    let width = (area.width / 3.0).min(170.0);
    let place = |nth: usize| Rect::new(area.x + nth as f32 * width, area.y + 24.0, width - 8.0, SHARE_HEIGHT);
    let fields = [("packet.field_left", state.left()), ("packet.field_n", state.shares_left())];
    for (nth, (name, value)) in fields.into_iter().enumerate() {
        let (x, y) = place(nth).centre();
        canvas.rect(format!("field{nth}"), place(nth), 6.0, Tone::Meta);
        canvas.caption((x, y - 11.0), &phrase!(name), width - 12.0, Font::SMALL, Tone::Plain);
        canvas.text(format!("value{nth}"), (x, y + 9.0), value.to_string(), Font::MEMBER, Tone::Plain);
    }
    if state.shares.len() > state.grabbed {
        draw_share(canvas, place(2), state.grabbed, state, Tone::New);
    }
}
