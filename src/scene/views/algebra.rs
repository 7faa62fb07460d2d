//! The sources of a union, an intersection or a difference as rows, with the result growing under them.

use std::collections::BTreeMap;

use crate::engine::score;
use crate::scene::canvas::{Canvas, Rect, is_narrow};
use crate::scene::elide::{Row, Slot};
use crate::scene::picture::{Font, Tone};
use crate::scene::playback::Playback;
use crate::scene::text;
use crate::trace::{AlgebraEvent as Did, Event, Label, Operand, Operation};
use crate::words::{Phrase, phrase};

const SHOWN_OPERANDS: usize = 4;
const VERDICT_WIDTH: f32 = 34.0;

#[derive(Default)]
struct State<'a> {
    /// The operand that is being walked, and the member that it has come to.
    taken: Option<(usize, &'a Label)>,
    /// How far each operand has been walked.
    walked: BTreeMap<usize, u32>,
    /// Whether each operand that was asked holds that member.
    probes: BTreeMap<usize, bool>,
    result: Vec<(&'a Label, f64)>,
    /// What has just happened to that member in the result.
    change: Option<Tone>,
    touched: u32,
    /// Set at the end.
    returned: Option<u32>,
}

impl<'a> State<'a> {
    fn apply(&mut self, event: &'a Did) {
        match event {
            Did::Begin { .. } => {}
            Did::Take { operand, member, .. } => {
                if let (Some(Tone::Removed), Some((_, struck))) = (self.change.take(), self.taken) {
                    self.result.retain(|(other, _)| *other != struck);
                }
                self.taken = Some((*operand as usize, member));
                self.probes = BTreeMap::new();
                *self.walked.entry(*operand as usize).or_default() += 1;
                self.touched += 1;
            }
            Did::Probe { operand, found, .. } => {
                self.probes.insert(*operand as usize, found.is_some());
                self.touched += 1;
            }
            Did::Keep { member, earlier, total, .. } => {
                match self.result.iter_mut().find(|(other, _)| earlier.is_some() && *other == member) {
                    Some((_, score)) => *score = *total,
                    None => self.result.push((member, *total)),
                }
                self.change = Some(if earlier.is_some() { Tone::Visited } else { Tone::New });
            }
            Did::Strike { was_in, .. } => self.change = was_in.then_some(Tone::Removed),
            Did::Finish { walked, probes, returned, first, .. } => {
                let result = first.iter().map(|(member, score)| (member, *score)).collect();
                *self =
                    Self { result, touched: walked + probes, returned: Some(*returned), ..Self::default() };
            }
        }
    }
}

struct Strip<'a> {
    id: String,
    members: Vec<(&'a Label, f64)>,
    len: u32,
    /// The member to keep in view, and its mark.
    marked: Option<(&'a Label, Tone)>,
    /// So many at the front are done with.
    passed: u32,
    tone: Tone,
}

fn name_width(area: Rect) -> f32 {
    if is_narrow(area) { 124.0 } else { 168.0 }
}

/// Returns the title and the badges.
pub fn draw(canvas: &mut Canvas, area: Rect, playback: &Playback) -> (Phrase, Vec<Phrase>) {
    let events = playback.since(|event| matches!(event, Event::Algebra(Did::Begin { .. })));
    let mut events = events
        .iter()
        .filter_map(|logged| if let Event::Algebra(event) = &logged.event { Some(event) } else { None });
    let Some(Did::Begin { operation, aggregate, is_scored, operands }) = events.next() else {
        return (phrase!("algebra.result"), Vec::new());
    };
    let mut state = State::default();
    events.for_each(|event| state.apply(event));

    let busy =
        state.probes.keys().next_back().copied().or(state.taken.map(|(operand, _)| operand)).unwrap_or(0);
    let skipped = (busy + 1).saturating_sub(SHOWN_OPERANDS);
    let shown: Vec<usize> =
        [0].into_iter().chain((1 + skipped..operands.len()).take(SHOWN_OPERANDS - 1)).collect();
    let pitch = ((area.height - 24.0) / (shown.len() + 1) as f32).min(84.0);
    let area = area.settled(pitch * (shown.len() + 1) as f32);
    let labels = operands
        .iter()
        .flat_map(|operand| &operand.first)
        .map(|(member, _)| Font::NOTE.bold().width(&text::show(member)));
    let roomy = ((area.width - name_width(area))
        / operands.iter().map(|operand| operand.len as f32).sum::<f32>().max(1.0))
    .min(96.0);
    let chip = (labels.fold(0.0, f32::max) + 20.0)
        .max(roomy)
        .clamp(if *is_scored { 72.0 } else { 56.0 }, if is_narrow(area) { 80.0 } else { 130.0 });
    let row = |nth: usize, drop: f32| Rect {
        y: area.y + 6.0 + nth as f32 * pitch + drop,
        height: (pitch - 8.0).min(48.0),
        ..area
    };

    for (nth, &index) in shown.iter().enumerate() {
        let Operand { key, len, weight, first } = &operands[index];
        let is_walked = state.taken.is_some_and(|(operand, _)| operand == index);
        let size = if *weight == 1.0 {
            phrase!("badge.members", count = text::grouped(*len))
        } else {
            phrase!("algebra.weighted", count = text::grouped(*len), weight = score::format(*weight))
        };
        let strip = Strip {
            id: format!("operand{index}"),
            members: first.iter().map(|(member, score)| (member, *score)).collect(),
            len: *len,
            marked: state
                .taken
                .filter(|_| is_walked || state.probes.contains_key(&index))
                .map(|(_, member)| (member, Tone::Visited)),
            passed: state.walked.get(&index).copied().unwrap_or(0),
            tone: Tone::Plain,
        };
        strip.draw(canvas, row(nth, 0.0), (&text::show(key), &size), chip, *is_scored);
        if let Some(found) = state.probes.get(&index) {
            let at = (area.x + name_width(area) - VERDICT_WIDTH / 2.0, row(nth, 0.0).centre().1);
            canvas.text(
                format!("verdict{index}"),
                at,
                if *found { "✓" } else { "✕" },
                Font::sized(20.0).bold(),
                Tone::Visited,
            );
        }
    }
    let at = row(shown.len(), 14.0);
    let rule = (row(shown.len() - 1, 0.0).bottom() + at.y) / 2.0;
    canvas.line("rule", &[(area.x, rule), (area.right(), rule)], Tone::Plain);
    let len = state.returned.unwrap_or(state.result.len() as u32);
    let marked = state.taken.map(|(_, member)| member).zip(state.change);
    let kept = len - u32::from(state.change == Some(Tone::Removed));
    let tone = if state.returned.is_some() { Tone::Result } else { Tone::Plain };
    let result = Strip { id: "result".into(), members: state.result, len, marked, passed: 0, tone };
    let name = canvas.say(&phrase!("algebra.result"));
    result.draw(
        canvas,
        at,
        (&name, &phrase!("badge.members", count = text::grouped(kept))),
        chip,
        *is_scored,
    );

    let title = phrase!(match operation {
        Operation::Union => "algebra.union",
        Operation::Intersection => "algebra.intersection",
        Operation::Difference => "algebra.difference",
    });
    let badges = [
        Some(phrase!("algebra.sources", count = operands.len())),
        aggregate.map(|aggregate| {
            phrase!("algebra.aggregate", name = format!("{aggregate:?}").to_ascii_uppercase())
        }),
        Some(phrase!("algebra.cost", touched = text::grouped(state.touched), returned = text::grouped(kept))),
    ];
    (title, badges.into_iter().flatten().collect())
}

impl Strip<'_> {
    fn draw(
        &self,
        canvas: &mut Canvas,
        area: Rect,
        (name, size): (&str, &Phrase),
        chip: f32,
        is_scored: bool,
    ) {
        let id = &self.id;
        let (head, body) = area.split_left(name_width(area));
        let y = area.centre().1;
        canvas.fitted(
            format!("{id}:name"),
            (head.x, y - 9.0),
            name,
            name_width(area) - VERDICT_WIDTH,
            Font::MEMBER.start(),
            Tone::Plain,
        );
        canvas.fitted(
            format!("{id}:size"),
            (head.x, y + 10.0),
            &canvas.say(size),
            name_width(area) - VERDICT_WIDTH,
            Font::SMALL.start(),
            Tone::Muted,
        );
        let marked = self
            .marked
            .and_then(|(wanted, _)| self.members.iter().position(|(member, _)| *member == wanted))
            .map(|at| at as u32);
        let row = Row {
            len: self.len,
            item_width: |_| chip,
            gap_width: Font::SMALL.width(&text::grouped(self.len)) + 28.0,
            room: body.width,
        };
        // It turns a page at a time, so that the row holds still.
        let page = (((body.width - 2.0 * row.gap_width) / chip) as u32).max(1);
        let first = marked.unwrap_or(self.passed.saturating_sub(1)) / page * page;
        let slots = row.choose(first..first + page, first, &(0..self.members.len() as u32).collect());
        for (slot, x, width) in row.place(slots, body.x) {
            let at = Rect { x, width: width - 5.0, ..body };
            let position = match slot {
                Slot::Item(position) => position,
                Slot::Gap { count, nth, .. } => {
                    canvas.elision(&format!("{id}:run{nth}"), at, count);
                    continue;
                }
            };
            let (member, score) = self.members[position as usize];
            let (x, y) = at.centre();
            let (tone, ink) = match self.marked {
                Some((_, tone)) if marked == Some(position) => (tone, tone),
                _ if position < self.passed => (Tone::Muted, Tone::Muted),
                _ => (self.tone, Tone::Plain),
            };
            let own = format!("{id}:{}", text::show(member));
            canvas.rect(&own, at, 6.0, tone);
            canvas.label(
                id,
                (x, if is_scored { y - 8.0 } else { y }),
                member,
                at.width - 6.0,
                Font::NOTE.bold(),
                ink,
            );
            if is_scored {
                canvas.fitted(
                    format!("{own}:score"),
                    (x, y + 10.0),
                    &score::format(score),
                    at.width - 6.0,
                    Font::SMALL,
                    Tone::Muted,
                );
            }
            if marked == Some(position) {
                canvas.focus(x);
            }
        }
    }
}
