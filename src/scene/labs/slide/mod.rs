//! Lays a slide's panels out: in columns, or on a narrow screen one under the other.

mod amounts;
mod lists;
mod plan;
mod plots;

use crate::reports::slide::{Body, Code, Mark, Panel, Slide, Spot};
use crate::scene::canvas::{Canvas, Rect};
use crate::scene::picture::{Font, Tone};
use crate::scene::{Heading, Narration};

const COLUMNS_FROM: f32 = 760.0;
/// A slide of words alone is drawn this narrow, which makes its type larger.
const WORDY_WIDTH: f32 = 900.0;
const GUTTER: f32 = 22.0;
const GAP: f32 = 8.0;
const TITLE_HEIGHT: f32 = 24.0;

fn tone(mark: Mark) -> Tone {
    match mark {
        Mark::Plain => Tone::Plain,
        Mark::Faint => Tone::Muted,
        Mark::Active => Tone::Visited,
        Mark::Good => Tone::New,
        Mark::Bad => Tone::Removed,
        Mark::Answer => Tone::Result,
    }
}

/// With its title. `None` for one that takes what is left.
fn fixed_height(panel: &Panel, width: f32) -> Option<f32> {
    match &panel.body {
        Body::Figures(figures) => Some(amounts::figures_height(figures.len(), width)),
        Body::Stack(_) => Some(TITLE_HEIGHT + amounts::stack_height(width)),
        Body::Bits(numbers) => Some(TITLE_HEIGHT + 26.0 + 34.0 * numbers.len() as f32),
        _ => None,
    }
}

/// On a narrow screen, which scrolls.
fn own_height(canvas: &Canvas, panel: &Panel) -> f32 {
    TITLE_HEIGHT
        + match &panel.body {
            Body::Table([], rows) if rows.iter().all(|row| row.cells.len() == 1) => {
                rows.iter().map(|row| 32.0 + 17.0 * (canvas.spell(&row.cells[0]).len() / 30) as f32).sum()
            }
            Body::Table(_, rows) => 22.0 + 26.0 * rows.len().clamp(3, 9) as f32,
            Body::Chips(chips) => 36.0 * chips.len().div_ceil(4).clamp(1, 4) as f32,
            Body::Bars(bars) => 22.0 * bars.len().min(10) as f32,
            _ => 220.0,
        }
}

pub fn draw(canvas: &mut Canvas, slide: &Slide) -> (Heading, Narration) {
    if slide
        .panels
        .iter()
        .all(|panel| !matches!(panel.body, Body::Chart(_) | Body::Lanes(_) | Body::Plan(_) | Body::Bars(_)))
    {
        canvas.magnify(WORDY_WIDTH);
    }
    let mut area = canvas.area();
    let is_narrow = area.width < COLUMNS_FROM;
    let across = slide.panels.iter().take_while(|panel| is_narrow || panel.spot == Spot::Across).count();
    for (nth, panel) in slide.panels[..across].iter().enumerate() {
        let (own, rest) =
            area.split_top(fixed_height(panel, area.width).unwrap_or_else(|| own_height(canvas, panel)));
        draw_panel(canvas, own, nth, panel);
        canvas.reach(own.bottom());
        area = rest.split_top(GAP).1;
    }
    let columns: Vec<&[Panel]> =
        slide.panels[across..].chunk_by(|_, next| next.spot == Spot::Below).collect();
    let share =
        |column: &[Panel]| if let Spot::Column(share) = column[0].spot { f32::from(share) } else { 1.0 };
    let unit = (area.width - GUTTER * (columns.len() as f32 - 1.0))
        / columns.iter().map(|column| share(column)).sum::<f32>();
    let mut nth = across;
    for column in columns {
        let (mut own, rest) = area.split_left(unit * share(column));
        let heights: Vec<_> = column.iter().map(|panel| fixed_height(panel, own.width)).collect();
        let free = own.height - GAP * (column.len() as f32 - 1.0) - heights.iter().flatten().sum::<f32>();
        let each = free / heights.iter().filter(|height| height.is_none()).count().max(1) as f32;
        for (panel, height) in column.iter().zip(heights) {
            let (top, below) = own.split_top(height.unwrap_or(each));
            draw_panel(canvas, top, nth, panel);
            own = below.split_top(GAP).1;
            nth += 1;
        }
        area = rest.split_left(GUTTER).1;
    }
    canvas.scope.clear();
    let sentence = slide.sentence.clone();
    let narration = match slide.code {
        Code::Pseudocode(block) => Narration::new(sentence, block, slide.line),
        Code::Commands(commands) => Narration::with_listing(sentence, commands.into(), slide.line),
    };
    (Heading::default(), narration)
}

fn draw_panel(canvas: &mut Canvas, area: Rect, nth: usize, panel: &Panel) {
    canvas.scope = format!("panel{nth}");
    let (head, body) =
        area.split_top(if matches!(panel.body, Body::Figures(_)) { 0.0 } else { TITLE_HEIGHT });
    let mut x = head.x;
    let y = head.y + 10.0;
    if let Some(is_sound) = panel.is_sound {
        canvas.rect(
            "verdict",
            Rect::around((x + 10.0, y), 18.0, 18.0),
            9.0,
            tone(if is_sound { Mark::Good } else { Mark::Bad }),
        );
        canvas.text("sign", (x + 10.0, y), if is_sound { "✓" } else { "✗" }, Font::SMALL, Tone::Plain);
        x += 26.0;
    }
    if head.height > 0.0 {
        canvas.fitted(
            "title",
            (x, y),
            &canvas.spell(&panel.title),
            head.right() - x,
            Font::TITLE,
            Tone::Plain,
        );
    }
    match &panel.body {
        Body::Table(head, rows) => lists::table(canvas, body, head, rows),
        Body::Chips(chips) => lists::chips(canvas, body, chips),
        Body::Figures(figures) => amounts::figures(canvas, body, figures),
        Body::Bars(bars) => amounts::bars(canvas, body, bars),
        Body::Stack(parts) => amounts::stack(canvas, body, parts),
        Body::Bits(numbers) => amounts::bits(canvas, body, numbers),
        Body::Chart(chart) => plots::chart(canvas, body, chart),
        Body::Lanes(lanes) => plots::lanes(canvas, body, lanes),
        Body::Plan(plan) => plan::draw(canvas, body, plan),
    }
}
