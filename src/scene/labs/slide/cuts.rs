//! Red packets as bars of money, cut into their shares.

use super::tone;
use crate::reports::red_packet::{CutBar, Fen};
use crate::reports::slide::Mark;
use crate::scene::canvas::{Canvas, Rect};
use crate::scene::picture::{Font, Tone};
use crate::words::yuan;

/// A share of nothing is drawn this wide, so that it can be seen.
const ZERO_WIDTH: f32 = 26.0;

fn pitch(bars: &[CutBar]) -> f32 {
    if bars.len() == 1 { 60.0 } else { 40.0 }
}

pub fn height(bars: &[CutBar]) -> f32 {
    pitch(bars) * bars.len() as f32
}

pub fn draw(canvas: &mut Canvas, area: Rect, bars: &[CutBar]) {
    let pitch = pitch(bars);
    let names = bars.iter().map(|bar| Font::SMALL.width(&canvas.spell(&bar.name))).fold(0.0, f32::max);
    let indent = if names > 0.0 { names + 8.0 } else { 0.0 };
    for (nth, bar) in bars.iter().enumerate() {
        let name = canvas.spell(&bar.name);
        let at = Rect::new(area.x + indent, area.y + nth as f32 * pitch, area.width - indent, pitch - 8.0);
        if !name.is_empty() {
            canvas.text(
                format!("{name}:name"),
                (area.x, at.centre().1),
                &name,
                Font::SMALL.start(),
                Tone::Muted,
            );
        }
        draw_bar(canvas, at, &name, bar);
    }
}

fn draw_bar(canvas: &mut Canvas, area: Rect, id: &str, bar: &CutBar) {
    let zeros = bar.shares.iter().filter(|(share, _)| *share == 0).count() as f32;
    let zero_width = ZERO_WIDTH.min(area.width / 2.0 / zeros.max(1.0));
    let unit = (area.width - zeros * zero_width) / bar.total as f32;
    let mut x = area.x;
    for (nth, (share, mark)) in bar.shares.iter().enumerate() {
        let width = if *share == 0 { zero_width } else { *share as f32 * unit };
        draw_share(canvas, Rect { x, width, ..area }, &format!("{id}:{nth}"), *share, *mark);
        x += width;
    }
    let left = bar.total - bar.shares.iter().map(|(share, _)| share).sum::<Fen>();
    if left > 0 {
        let at = Rect { x, width: area.right() - x, ..area };
        draw_share(canvas, at, &format!("{id}:{}", bar.shares.len()), left, Mark::Faint);
    }
}

fn draw_share(canvas: &mut Canvas, at: Rect, id: &str, share: Fen, mark: Mark) {
    let amount = if share == 0 { "¥0".into() } else { yuan(share) };
    canvas.rect(id, at, 2.0, tone(mark)).dashed(mark == Mark::Faint).hint(&amount);
    let crown = if mark == Mark::Answer { "👑" } else { "" };
    let wordings = [format!("{crown}{amount}"), crown.into()];
    let fits = |words: &&String| !words.is_empty() && Font::SMALL.width(words) + 4.0 < at.width;
    if let Some(words) = wordings.iter().find(fits) {
        canvas.text(format!("{id}:amount"), at.centre(), words, Font::SMALL, Tone::Plain);
    }
}
