//! The packet's money as a bar: the shares cut from it, and the range of the next draw on what is left.

use super::TITLE;
use super::state::State;
use crate::reports::red_packet::{Fen, Report};
use crate::scene::canvas::{Canvas, Rect};
use crate::scene::picture::{Font, Tone};
use crate::words::{phrase, yuan};

pub fn draw(canvas: &mut Canvas, area: Rect, state: &State) {
    let bar = Rect::new(area.x, area.y + 24.0, area.width, 40.0);
    let part = |from: Fen, amount: Fen| {
        let unit = bar.width / state.total as f32;
        Rect { x: bar.x + from as f32 * unit, width: amount as f32 * unit, ..bar }
    };
    let y = area.y + 10.0;
    let left = phrase!("packet.left", left = yuan(state.left()));
    let font = Font::sized(13.0).bold().end();
    canvas.words((area.right(), y), &left, font, Tone::Plain);
    let room = area.width - font.width(&canvas.say(&left)) - 10.0;
    canvas.caption(
        (area.x, y),
        &phrase!("packet.money", total = yuan(state.total)),
        room,
        TITLE,
        Tone::Muted,
    );
    canvas.band("total", bar, Tone::Muted);

    let mut before = 0;
    for (nth, amount) in state.shares.iter().enumerate() {
        let is_fresh = matches!(state.last, Report::Share { .. }) && nth + 1 == state.shares.len();
        let cut = part(before, *amount);
        let words = yuan(*amount);
        canvas
            .rect(format!("cut{nth}"), cut, 2.0, if is_fresh { Tone::New } else { Tone::Plain })
            .hint(&words);
        if Font::NOTE.width(&words) + 6.0 < cut.width {
            canvas.text(format!("cut{nth}:amount"), cut.centre(), words, Font::NOTE, Tone::Plain);
        }
        before += amount;
    }

    // The range stays up while its pick is shown, so that the two can be compared.
    match state.last {
        Report::Range { most } => draw_range(canvas, area, part(state.drawn(), *most), *most),
        Report::Share { amount } if state.shares_left() > 0 => {
            draw_range(canvas, area, part(state.drawn() - amount, state.most), state.most);
        }
        _ if state.shares_left() > 1 => {
            let most = state.rule.bound.most(state.left(), state.shares_left());
            draw_range(canvas, area, part(state.drawn(), most), most);
        }
        _ => {}
    }
}

fn draw_range(canvas: &mut Canvas, area: Rect, range: Rect, most: Fen) {
    if most == 0 {
        return;
    }
    let y = range.bottom() + 10.0;
    let bracket = [(range.x, y - 6.0), (range.x, y), (range.right(), y), (range.right(), y - 6.0)];
    canvas.band("range", range, Tone::Visited);
    canvas.line("bracket", &bracket, Tone::Visited);
    let words = phrase!("packet.bracket", most = yuan(most));
    let font = Font::NOTE.bold();
    let half = font.width(&canvas.say(&words)) / 2.0;
    let x = range.centre().0.max(area.x + half).min(area.right() - half);
    canvas.words((x, y + 14.0), &words, font, Tone::Visited);
}
