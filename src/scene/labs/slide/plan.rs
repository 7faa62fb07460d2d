//! A few streets' worth of map.

use super::tone;
use crate::reports::slide::{Mark, Plan};
use crate::scene::canvas::{Canvas, Rect};
use crate::scene::picture::{Font, Tone};
use crate::scene::{round_down, text};

pub fn draw(canvas: &mut Canvas, area: Rect, plan: &Plan) {
    let scale = f64::from(area.width.min(area.height)) / 2.0 / plan.reach;
    let centre = area.centre();
    let point = |(east, north): (f64, f64)| {
        (
            (centre.0 + (east * scale) as f32).clamp(area.x, area.right()),
            (centre.1 - (north * scale) as f32).clamp(area.y, area.bottom()),
        )
    };
    canvas.band("ground", area, Tone::Muted);
    for (nth, (corners, is_round, mark)) in plan.areas.iter().enumerate() {
        let [(left, bottom), (right, top)] = corners.map(point);
        let radius = (right - left) / 2.0;
        let outline = match is_round {
            true => format!(
                "M{left:.1} {:.1}a{radius:.1} {radius:.1} 0 0 0 {1:.1} 0a{radius:.1} {radius:.1} 0 0 0 -{1:.1} 0z",
                centre.1,
                2.0 * radius
            ),
            false => format!("M{left:.0} {top:.0}H{right:.0}V{bottom:.0}H{left:.0}z"),
        };
        match mark {
            Mark::Faint => canvas.path(format!("area{nth}"), outline, Tone::Plain).dashed(true),
            _ => canvas.fill(format!("area{nth}"), outline, tone(*mark)),
        };
    }
    canvas.path("me", format!("M{} {}h12m-6 -6v12", centre.0.round() - 6.0, centre.1.round()), Tone::Visited);
    let metres = round_down(70.0 / scale);
    let foot = (area.x + 8.0, area.bottom() - 7.0);
    canvas.line(
        "scale",
        &[
            (foot.0, foot.1 - 4.0),
            foot,
            (foot.0 + (metres * scale) as f32, foot.1),
            (foot.0 + (metres * scale) as f32, foot.1 - 4.0),
        ],
        Tone::Plain,
    );
    canvas.text(
        "scale:text",
        (foot.0 + 3.0, foot.1 - 11.0),
        text::distance(metres),
        Font::SMALL.start(),
        Tone::Muted,
    );
    let marked = plan
        .places
        .iter()
        .filter(|(.., mark)| *mark != Mark::Plain)
        .map(|(_, place, _)| Rect::around(point(*place), 11.0, 11.0));
    let mut taken: Vec<Rect> = marked.chain([Rect::new(area.x, area.bottom() - 26.0, 80.0, 26.0)]).collect();
    for (name, place, mark) in &plan.places {
        let at = point(*place);
        let size = if *mark == Mark::Plain { 7.0 } else { 11.0 };
        canvas
            .rect(
                format!("place:{name}"),
                Rect::around(at, size, size),
                size / 2.0,
                if *mark == Mark::Plain { Tone::Dot } else { tone(*mark) },
            )
            .hint(name);
        // A name is left out where it would collide; it is still there on hover.
        let label = Rect::around((at.0, at.1 - 14.0), Font::SMALL.width(name) + 2.0, 13.0);
        let is_clear = area.contains((label.x, label.y))
            && label.right() < area.right()
            && !taken.iter().any(|other| other.overlaps(label));
        if *mark != Mark::Plain && is_clear {
            canvas.text(format!("place:{name}:name"), label.centre(), name, Font::SMALL, Tone::Plain);
            taken.push(label);
        }
    }
}
