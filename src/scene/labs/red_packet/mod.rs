//! The money as a bar being cut, the shares in their list, and the people who grab them.

mod state;

use super::reports;
use crate::reports::LabReport;
use crate::reports::red_packet::{Fen, Grab, POOL, Report, STATE};
use crate::scene::canvas::{Canvas, Rect};
use crate::scene::elide::{Row, Slot};
use crate::scene::picture::{Font, Tone};
use crate::scene::{Heading, Narration, StepInput};
use crate::words::{phrase, yuan};
use state::State;

const TITLE: Font = Font::sized(13.0).bold().start();
const SHARE_HEIGHT: f32 = 46.0;
const SHARE_FONT: Font = Font::sized(17.0).bold();
const GAP_WIDTH: f32 = 48.0;

impl State<'_> {
    /// The cards spread out to fill `room`, if it is more than they need.
    fn share_width(&self, room: f32) -> f32 {
        (SHARE_FONT.width(&format!("🧧 {}", self.total)) + 14.0)
            .max((room / (self.people + 1) as f32 - 0.01).min(150.0))
    }
}

pub fn draw(canvas: &mut Canvas, input: &StepInput) -> Option<(Heading, Narration)> {
    let state =
        State::fold(reports(input).filter_map(|report| {
            if let LabReport::RedPacket(report) = report { Some(report) } else { None }
        }))?;
    let area = canvas.area();
    let spare = ((area.height - 304.0) / 3.0).clamp(0.0, 40.0);
    let (money, rest) = area.split_top(104.0 + spare);
    let (list, people) = rest.split_top(82.0 + spare);
    draw_money(canvas, money, &state);
    draw_list(canvas, list, &state);
    draw_people(canvas, people, &state);

    let badges = vec![
        phrase!("packet.total", yuan = yuan(state.total), total = state.total),
        phrase!("packet.shares", count = state.people),
    ];
    Some((
        Heading { title: canvas.say(&phrase!("lab.red-packet")), badges, ..Heading::default() },
        state.narrate(canvas),
    ))
}

fn draw_money(canvas: &mut Canvas, area: Rect, state: &State) {
    let bar = Rect::new(area.x, area.y + 24.0, area.width, 40.0);
    let x = |fen: Fen| bar.x + (f64::from(bar.width) * f64::from(fen) / f64::from(state.total)) as f32;
    let is_fresh = |nth: usize| matches!(state.last, Report::Share { .. }) && nth + 1 == state.shares.len();
    canvas.words((area.x, area.y + 10.0), &phrase!("packet.money"), TITLE, Tone::Muted);
    canvas.words(
        (area.right(), area.y + 10.0),
        &phrase!("packet.left", left = state.total - state.drawn()),
        Font::NOTE.bold().end(),
        Tone::Plain,
    );
    canvas.band("total", bar, Tone::Muted);

    let mut before = 0;
    for (nth, amount) in state.shares.iter().enumerate() {
        let cut = Rect { x: x(before), width: x(before + amount) - x(before), ..bar };
        canvas
            .rect(format!("cut{nth}"), cut, 2.0, if is_fresh(nth) { Tone::New } else { Tone::Plain })
            .hint(amount.to_string());
        if Font::NOTE.width(&amount.to_string()) + 6.0 < cut.width {
            canvas.text(
                format!("cut{nth}:amount"),
                cut.centre(),
                amount.to_string(),
                Font::NOTE,
                Tone::Plain,
            );
        }
        before += amount;
    }

    // The range stays up while its pick is shown, so that the two can be compared.
    let from = match state.last {
        Report::Range { .. } => state.drawn(),
        Report::Share { amount } if state.shares.len() < state.people as usize => state.drawn() - amount,
        _ => return,
    };
    let left = x(from);
    let right = x(from + state.most);
    let y = bar.bottom() + 10.0;
    canvas.band("range", Rect { x: left, width: right - left, ..bar }, Tone::Visited);
    canvas.line("bracket", &[(left, y - 6.0), (left, y), (right, y), (right, y - 6.0)], Tone::Visited);
    let words = phrase!("packet.bracket", most = state.most);
    let half = Font::NOTE.bold().width(&canvas.say(&words)) / 2.0;
    canvas.words(
        (left.midpoint(right).clamp(area.x + half, area.right() - half), y + 14.0),
        &words,
        Font::NOTE.bold(),
        Tone::Visited,
    );
}

/// A share has the same id in the list and in a person's hand, so a grab carries it across.
fn draw_share(canvas: &mut Canvas, at: Rect, nth: usize, state: &State, tone: Tone) {
    canvas
        .rect(format!("share{nth}"), at, 6.0, if state.shares[nth] == 0 { Tone::Removed } else { tone })
        .hint(yuan(state.shares[nth]));
    canvas.text(
        format!("share{nth}:amount"),
        at.centre(),
        format!("{}{}", if nth < state.grabbed { "" } else { "🧧 " }, state.shares[nth]),
        SHARE_FONT,
        Tone::Plain,
    );
}

fn draw_list(canvas: &mut Canvas, area: Rect, state: &State) {
    let len = (state.shares.len() - state.grabbed) as u32;
    let y = area.y + 24.0;
    canvas.words(
        (area.x, area.y + 10.0),
        &if state.rule.is_live {
            phrase!("packet.state", key = STATE, count = state.people as usize - state.shares.len())
        } else {
            phrase!("packet.list", key = POOL, count = len)
        },
        TITLE,
        Tone::Muted,
    );
    let is_filling = !state.rule.is_live && state.grabbed == 0 && !matches!(state.last, Report::Grab { .. });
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

fn draw_people(canvas: &mut Canvas, area: Rect, state: &State) {
    let len = state.visitors.len() as u32;
    canvas.words(
        (area.x, area.y + 10.0),
        &phrase!("packet.people", count = state.grabbed),
        TITLE,
        Tone::Muted,
    );
    let (active, outcome) = match state.last {
        Report::Grab { who, outcome } => (Some(who), Some(*outcome)),
        _ => (state.luckiest.first(), None),
    };
    let active = state
        .visitors
        .iter()
        .position(|(who, _)| active.is_some_and(|active| active == who))
        .map(|position| position as u32);
    let places = len.max(state.people);
    let row = Row {
        len: places,
        item_width: |_| state.share_width(area.width),
        gap_width: GAP_WIDTH,
        room: area.width,
    };
    let slots = row.choose(active, active.unwrap_or(len), &(0..places).collect());

    for (slot, x, width) in row.place(slots, area.x) {
        let at = Rect::new(x, area.y + 24.0, width - 8.0, SHARE_HEIGHT);
        let position = match slot {
            Slot::Item(position) if position >= len => {
                canvas.rect(format!("hand{position}"), at, 6.0, Tone::Muted).dashed(true);
                continue;
            }
            Slot::Item(position) => position,
            Slot::Gap { count, nth, .. } => {
                canvas.elision(&format!("people{nth}"), at, count);
                continue;
            }
        };
        let (who, share) = state.visitors[position as usize];
        let (middle, _) = at.centre();
        let outcome = outcome.filter(|_| active == Some(position));
        let is_crowned = state.luckiest.iter().any(|lucky| lucky == who);
        match (share, outcome) {
            (Some(nth), Some(Grab::Won(_))) => draw_share(canvas, at, nth, state, Tone::New),
            (Some(nth), Some(_)) => draw_share(canvas, at, nth, state, Tone::Visited),
            (Some(nth), None) => {
                draw_share(canvas, at, nth, state, if is_crowned { Tone::Result } else { Tone::Plain })
            }
            (None, _) => {
                canvas.rect(format!("nothing{position}"), at, 6.0, Tone::Removed);
                canvas.text(
                    format!("sold-out{position}"),
                    at.centre(),
                    canvas.say(&phrase!("packet.sold_out_mark")),
                    Font::NOTE,
                    Tone::Plain,
                );
            }
        }
        canvas.fitted(
            format!("person{position}"),
            (middle, at.bottom() + 14.0),
            who,
            at.width,
            Font::MEMBER,
            Tone::Plain,
        );
        if outcome == Some(Grab::Again) || is_crowned {
            let (words, tone) = if outcome == Some(Grab::Again) {
                ("packet.again_mark", Tone::Visited)
            } else {
                ("packet.crown_mark", Tone::Result)
            };
            let words = canvas.say(&phrase!(words));
            let font = Font::sized(13.0).bold();
            let words = if is_crowned && font.width(&words) > at.width { "👑" } else { &words };
            canvas.fitted(
                format!("remark{position}"),
                (middle, at.bottom() + 34.0),
                words,
                at.width,
                font,
                tone,
            );
        }
    }
}
