//! Lays a slide's panels out: in columns, or on a narrow screen one under the other.

mod amounts;
pub(super) mod board;
mod completion;
mod containers;
mod cuts;
mod diagram;
mod lists;
mod memory;
mod network;
mod packing;
mod plan;
mod plots;
mod relay;
mod schedule;
mod shop;
mod towers;
pub(super) mod traffic;

use crate::reports::slide::{Body, Code, Mark, Panel, ShownKey, Slide, Spot};
use crate::scene::canvas::{Canvas, Rect, is_narrow};
use crate::scene::picture::{Font, Tone};
use crate::scene::{Heading, Narration, data};

const COLUMNS_FROM: f32 = 760.0;
/// A slide of words alone is drawn this narrow, which makes its type larger.
const WORDY_WIDTH: f32 = 900.0;
const GUTTER: f32 = 22.0;
const GAP: f32 = 8.0;
const TITLE_HEIGHT: f32 = 24.0;

pub(super) fn tone(mark: Mark) -> Tone {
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
        Body::Towers(row) if row.levels <= 1 => Some(TITLE_HEIGHT + towers::height(row)),
        Body::Cuts(bars) => Some(TITLE_HEIGHT + cuts::height(bars)),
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
            Body::Board(own) => board::height(own),
            Body::Memory(own) => memory::height(canvas, own),
            Body::Towers(row) => towers::height(row),
            Body::SearchBox(search) => completion::box_height(search),
            Body::Venn(sets) if sets.members.len() > 8 => 275.0,
            Body::Bars(bars) => 22.0 * bars.len().min(10) as f32,
            Body::Relay(lanes) => relay::LEAST_PITCH * lanes.len() as f32,
            Body::Schedule(schedule) => schedule::least_height(schedule),
            Body::Diagram(diagram) if is_narrow(canvas.area()) => diagram::turned_height(diagram),
            Body::Traffic(traffic) => traffic::stacked_height(traffic),
            Body::Diagram(diagram) => diagram::least_height(diagram).min(220.0),
            _ => 220.0,
        }
}

pub fn draw(canvas: &mut Canvas, slide: &Slide) -> (Heading, Narration) {
    let first_evidence = slide.panels.iter().position(|panel| panel.spot == Spot::Evidence);
    let (main, evidence) = slide.panels.split_at(first_evidence.unwrap_or(slide.panels.len()));
    if main.iter().all(|panel| matches!(panel.body, Body::Table(..) | Body::Figures(_) | Body::Key(_))) {
        canvas.magnify(WORDY_WIDTH);
    }
    if main.iter().any(|panel| matches!(panel.body, Body::Shelf(_))) {
        canvas.magnify(WORDY_WIDTH);
    }
    lay_out(canvas, main);
    if !evidence.is_empty() {
        canvas.evidence(|canvas| lay_out(canvas, evidence));
    }
    let sentence = slide.sentence.clone();
    let narration = match slide.code {
        Code::Pseudocode(block) => Narration::new(sentence, block, slide.line),
        Code::Commands(commands) => Narration::with_listing(sentence, commands.into(), slide.line),
    };
    (Heading::default(), narration)
}

pub(super) fn lay_out(canvas: &mut Canvas, panels: &[Panel]) {
    let mut area = canvas.area();
    let is_stacked = area.width < COLUMNS_FROM;
    let across = panels.iter().take_while(|panel| is_stacked || panel.spot == Spot::Across).count();
    for (nth, panel) in panels[..across].iter().enumerate() {
        let (own, _) =
            area.split_top(fixed_height(panel, area.width).unwrap_or_else(|| own_height(canvas, panel)));
        let bottom = draw_panel(canvas, own, nth, panel);
        canvas.reach(bottom);
        area = area.below(bottom + GAP);
    }
    let columns: Vec<&[Panel]> = panels[across..].chunk_by(|_, next| next.spot == Spot::Below).collect();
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
}

/// Returns where it ends. Only a key and containers may end elsewhere than its area.
fn draw_panel(canvas: &mut Canvas, area: Rect, nth: usize, panel: &Panel) -> f32 {
    canvas.scope = format!("panel{nth}");
    let (head, body) = area.split_top(if canvas.spell(&panel.title).is_empty() { 0.0 } else { TITLE_HEIGHT });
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
        Body::Figures(figures) => amounts::figures(canvas, body, figures),
        Body::Bars(bars) => amounts::bars(canvas, body, bars),
        Body::Board(own) => board::draw(canvas, body, own),
        Body::Towers(row) => towers::draw(canvas, body, row),
        Body::Packing(own) => return packing::draw(canvas, body, own),
        Body::Shelf(words) => return completion::shelf(canvas, body, words),
        Body::SearchBox(search) => completion::search_box(canvas, body, search),
        Body::Stack(parts) => amounts::stack(canvas, body, parts),
        Body::Bits(numbers) => amounts::bits(canvas, body, numbers),
        Body::Chart(chart) => plots::chart(canvas, body, chart),
        Body::Lanes(lanes) => plots::lanes(canvas, body, lanes),
        Body::Schedule(schedule) => schedule::draw(canvas, body, schedule),
        Body::Plan(plan) => plan::draw(canvas, body, plan),
        Body::Memory(own) => memory::draw(canvas, body, own),
        Body::Network(network) => network::draw(canvas, body, network),
        Body::Venn(sets) => data::draw_combination(canvas, body, sets, true),
        Body::Relay(lanes) => relay::draw(canvas, body, lanes),
        Body::Shop(shop) => shop::draw(canvas, body, shop),
        Body::Diagram(diagram) => diagram::draw(canvas, body, diagram),
        Body::Traffic(traffic) => traffic::draw(canvas, body, traffic),
        Body::Cuts(bars) => cuts::draw(canvas, body, bars),
        Body::Containers(containers) => return containers::draw(canvas, body, containers),
        Body::Key(key) => return draw_key(canvas, body, key),
    }
    area.bottom()
}

/// Returns where it ends.
pub(super) fn draw_key(canvas: &mut Canvas, area: Rect, key: &ShownKey) -> f32 {
    let tones: Vec<_> = key.marks.iter().map(|(name, mark)| (name.as_str(), tone(*mark))).collect();
    data::draw_key(canvas, area, &key.state, key.now, &tones)
}
