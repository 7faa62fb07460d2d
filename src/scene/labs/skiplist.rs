//! Beside the skiplist: its heights against theory, and its hops against theory and a plain list.

use super::{chart, played};
use crate::reports::skiplist::{Census, Statistics, expected_hops, expected_share};
use crate::scene::canvas::{Canvas, Rect};
use crate::scene::picture::{Font, Tone};
use crate::scene::{Heading, Narration, StepInput, command};
use crate::trace::{Event, Phase, SkiplistEvent as Did};
use crate::words::phrase;

const HOPS_HEIGHT: f32 = 138.0;

pub fn draw(canvas: &mut Canvas, input: &StepInput, statistics: &Statistics) -> (Heading, Narration) {
    let (main, panel) = canvas.beside_panel(270.0, false);
    let has_changed = input.phase == Phase::End
        || played(input).any(|event| matches!(event, Event::Skiplist(Did::Place { .. } | Did::Free { .. })));
    let census = if has_changed { &statistics.after } else { &statistics.before };
    let (heights, hops) = panel.split_top(panel.height - HOPS_HEIGHT);
    draw_heights(canvas, heights, census, statistics.p);
    draw_hops(canvas, hops, input, census, statistics.p);
    command::draw(canvas, Some(main), input)
}

fn draw_heights(canvas: &mut Canvas, area: Rect, census: &Census, p: f64) {
    let expected = |height| expected_share(p, height) * f64::from(census.members());
    let tallest_bar = f64::from(census.heights.iter().copied().max().unwrap_or(0));
    let most = chart::round_up(tallest_bar.max(expected(1)));
    let plot = chart::frame(canvas, area, &phrase!("chart.heights"), &phrase!("chart.height"), most);
    chart::legend(
        canvas,
        area,
        &[
            ((12.0, 12.0, 2.0), Tone::Meta, phrase!("chart.drawn")),
            ((14.0, 0.6, 1.0), Tone::Result, phrase!("chart.theory", p)),
        ],
    );

    let bars = census.heights.len().max(4);
    let pitch = plot.width / bars as f32;
    let scale = plot.height / most as f32;
    for height in 1..=bars {
        let x = plot.x + (height as f32 - 0.5) * pitch;
        let count = census.heights.get(height - 1).copied().unwrap_or(0);
        let hint =
            canvas.say(&phrase!("chart.bar", height, count, expected = format!("{:.1}", expected(height))));
        let bar = Rect::new(
            x - pitch * 0.3,
            plot.bottom() - count as f32 * scale,
            pitch * 0.6,
            count as f32 * scale,
        );
        canvas.rect(format!("bar{height}"), bar, 1.0, Tone::Meta).hint(&hint);
        canvas
            .rect(
                format!("theory{height}"),
                Rect::around((x, plot.bottom() - expected(height) as f32 * scale), pitch * 0.85, 0.6),
                1.0,
                Tone::Result,
            )
            .hint(hint);
        if pitch > 18.0 || height % 2 == 1 {
            canvas.text(
                format!("height{height}"),
                (x, plot.bottom() + 11.0),
                height.to_string(),
                Font::SMALL,
                Tone::Muted,
            );
        }
    }
}

fn draw_hops(canvas: &mut Canvas, area: Rect, input: &StepInput, census: &Census, p: f64) {
    // The latest search's moves, and the nodes that a plain list would have walked to get as far.
    let search =
        played(input).rev().take_while(|event| !matches!(event, Event::Skiplist(Did::Search { .. })));
    let ranks: Vec<u32> = search
        .filter_map(
            |event| if let Event::Skiplist(Did::Advance { rank, .. }) = event { Some(*rank) } else { None },
        )
        .collect();
    let rows = [
        ("chart.this_search", ranks.len() as f64, 0, Tone::Visited),
        ("chart.this_plain", ranks.first().copied().unwrap_or(0).into(), 0, Tone::Muted),
        ("chart.mean", census.mean_hops, 1, Tone::Meta),
        ("chart.mean_theory", expected_hops(p, census.members()), 1, Tone::Result),
        ("chart.mean_plain", f64::from(census.members() + census.members().min(1)) / 2.0, 1, Tone::Muted),
    ];
    let most = rows.iter().map(|(_, hops, ..)| *hops).fold(1.0, f64::max);
    let start = area.x + 140.0;
    let longest = area.width - 140.0 - 48.0;
    canvas.words(
        (area.x, area.y + 16.0),
        &phrase!("chart.hops"),
        Font::sized(13.0).bold().start(),
        Tone::Plain,
    );
    canvas.line("hops-axis", &[(start, area.y + 28.0), (start, area.bottom())], Tone::Muted);
    for (nth, (name, hops, decimals, tone)) in rows.into_iter().enumerate() {
        let y = area.y + 38.0 + nth as f32 * 20.0 + if nth > 1 { 8.0 } else { 0.0 };
        let length = (hops / most) as f32 * longest;
        canvas.words((start - 6.0, y), &phrase!(name), Font::SMALL.end(), Tone::Plain);
        canvas.rect(format!("{name}:bar"), Rect::new(start, y - 6.0, length, 12.0), 1.0, tone);
        canvas.text(
            format!("{name}:value"),
            (start + length + 5.0, y),
            format!("{hops:.decimals$}"),
            Font::SMALL.start(),
            Tone::Plain,
        );
    }
}
