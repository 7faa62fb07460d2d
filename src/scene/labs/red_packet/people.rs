//! The people who have come for a share, in order, and the place of the next.

use super::state::State;
use super::{GAP_WIDTH, SHARE_HEIGHT, TITLE, draw_share};
use crate::reports::gesture::Gesture;
use crate::reports::red_packet::{AMOUNTS, Grab, Report};
use crate::scene::canvas::{Canvas, Rect};
use crate::scene::elide::{Row, Slot};
use crate::scene::picture::{Font, Tone};
use crate::words::phrase;

pub fn draw(canvas: &mut Canvas, area: Rect, state: &State) {
    let title = phrase!("packet.people", key = AMOUNTS);
    canvas.caption((area.x, area.y + 10.0), &title, area.width, TITLE, Tone::Muted);
    let (subject, outcome) = match state.last {
        Report::Grab { who, outcome } => (Some(who), Some(*outcome)),
        _ => (state.luckiest.first(), None),
    };
    let active = state.visitors.iter().position(|(who, _)| subject.is_some_and(|subject| subject == who));
    let active = active.map(|position| position as u32);
    let len = state.visitors.len() as u32;
    let places = len.max(state.people);
    let row = Row {
        len: places,
        item_width: |_| state.share_width(area.width),
        gap_width: GAP_WIDTH,
        room: area.width,
    };
    let next = Some(len).filter(|next| *next < places);
    let slots = row.choose(active.into_iter().chain(next), active.unwrap_or(len), &(0..places).collect());

    for (slot, x, width) in row.place(slots, area.x) {
        let at = Rect::new(x, area.y + 24.0, width - 8.0, SHARE_HEIGHT);
        match slot {
            Slot::Gap { count, nth, .. } => canvas.elision(&format!("people{nth}"), at, count),
            Slot::Item(position) if position < len => {
                draw_person(
                    canvas,
                    at,
                    state,
                    position as usize,
                    outcome.filter(|_| active == Some(position)),
                );
            }
            Slot::Item(position) if position == len && state.is_by_hand => {
                canvas.rect("open", at, 6.0, Tone::Visited);
                canvas.caption(at.centre(), &phrase!("packet.open"), at.width, Font::CHIP, Tone::Plain);
                canvas.button(at, &Gesture::press(phrase!("packet.open_next"), "action.grab"));
            }
            Slot::Item(position) => {
                _ = canvas.rect(format!("hand{position}"), at, 6.0, Tone::Muted).dashed(true)
            }
        }
    }
}

/// `outcome` is that of their grab, if this step is about it.
fn draw_person(canvas: &mut Canvas, at: Rect, state: &State, position: usize, outcome: Option<Grab>) {
    let (who, share) = state.visitors[position];
    let is_crowned = state.luckiest.iter().any(|lucky| lucky == who);
    let tone = match outcome {
        Some(Grab::Won(_)) => Tone::New,
        Some(_) => Tone::Visited,
        None if is_crowned => Tone::Result,
        None => Tone::Plain,
    };
    if let Some(nth) = share {
        draw_share(canvas, at, nth, state, tone);
    } else {
        let words = canvas.say(&phrase!("packet.sold_out_mark"));
        canvas.rect(format!("nothing{position}"), at, 6.0, Tone::Removed);
        canvas.fitted(format!("sold-out{position}"), at.centre(), &words, at.width, Font::NOTE, Tone::Plain);
    }
    let under = |depth: f32| (at.centre().0, at.bottom() + depth);
    canvas.fitted(format!("person{position}"), under(14.0), who, at.width, Font::MEMBER, Tone::Plain);

    let font = Font::sized(13.0).bold();
    let crown = canvas.say(&phrase!("packet.crown_mark"));
    let remark = match outcome {
        Some(Grab::Again) => canvas.say(&phrase!("packet.again_mark")),
        _ if !is_crowned => return,
        _ if font.width(&crown) > at.width => "👑".into(),
        _ => crown,
    };
    canvas.fitted(format!("remark{position}"), under(34.0), &remark, at.width, font, tone);
}
