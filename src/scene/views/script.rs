//! A script that is under way: its source, and its variables.

use super::listing;
use crate::scene::canvas::{Canvas, Rect};
use crate::scene::picture::{Font, Tone};
use crate::scene::{Narration, text};
use crate::trace::{Event, Label, Phase, Recording, ScriptEvent as Did, Variable};
use crate::words::{Phrase, phrase};

const FONT: Font = Font::sized(14.0).mono().start();
const PITCH: f32 = 27.0;
const CALL_HEIGHT: f32 = 92.0;

pub struct Progress<'a> {
    source: &'a str,
    inputs: [(&'static str, &'a Label); 2],
    mark: Option<(u32, Tone)>,
    variables: &'a [Variable],
    /// As they were at the line before.
    earlier: &'a [Variable],
    /// The last command since the line began, and its value.
    call: Option<&'a [Label]>,
    answer: Option<(&'a Label, Tone)>,
    end: Option<(&'a Label, Tone)>,
}

pub fn changed(variable: &Variable, earlier: &[Variable]) -> bool {
    !earlier.contains(variable)
}

impl<'a> Progress<'a> {
    /// `None` outside a script, as between two of them in a transaction.
    pub fn at(recording: &'a Recording, phase: Phase) -> Option<Self> {
        let played = recording.played(phase).len().max(1);
        let mut found = None;
        for logged in recording.events.iter().take(played) {
            let (Event::Script(event), progress) = (&logged.event, &mut found) else {
                found.take_if(|progress: &mut Self| progress.end.is_some());
                continue;
            };
            match (event, progress) {
                (Did::Begin { source, keys, arguments }, progress) => {
                    let inputs = [("KEYS", keys), ("ARGV", arguments)];
                    *progress = Some(Self {
                        source,
                        inputs,
                        mark: None,
                        variables: &[],
                        earlier: &[],
                        call: None,
                        answer: None,
                        end: None,
                    });
                }
                (event, Some(progress)) => progress.take_in(event),
                (_, None) => {}
            }
        }
        found
    }

    fn take_in(&mut self, event: &'a Did) {
        let unless = |is_error: &bool, tone| if *is_error { Tone::Removed } else { tone };
        match event {
            Did::Line { line, variables } => {
                self.mark = Some((*line, Tone::Visited));
                self.call = None;
                self.answer = None;
                self.earlier = std::mem::replace(&mut self.variables, variables);
            }
            Did::Hurry { .. } => (self.mark, self.variables) = (None, &[]),
            Did::Call { line, command } => {
                self.mark = Some((*line, Tone::Visited));
                self.call = Some(&command[..]);
                self.answer = None;
                self.earlier = self.variables;
            }
            Did::Answer { value, is_error, .. } => self.answer = Some((value, unless(is_error, Tone::New))),
            Did::End { line, value, is_error } => {
                let tone = unless(is_error, Tone::Result);
                self.mark = Some((*line, tone));
                self.end = Some((value, tone));
                self.earlier = self.variables;
            }
            Did::Begin { .. } => {}
        }
    }

    /// The sentence, with the script and its line in place of pseudocode.
    pub fn narration(&self, sentence: Phrase) -> Narration {
        let line = self.mark.map_or(usize::MAX, |(line, _)| (line as usize).saturating_sub(1));
        let line = if line < self.source.lines().count() { line } else { usize::MAX };
        Narration::with_listing(sentence, self.source.into(), line)
    }

    pub fn draw_source(&self, canvas: &mut Canvas, area: Rect) {
        listing::draw(canvas, area, self.source, self.mark);
    }

    pub fn draw_variables(&self, canvas: &mut Canvas, area: Rect) {
        let exchange = self.exchange(area.width);
        // An error of several lines takes room from the variables, and then from below the picture.
        let needed = 8.0 + exchange.iter().map(|part| part.height() + 4.0).sum::<f32>();
        let foot_height = needed.clamp(CALL_HEIGHT, CALL_HEIGHT.max(area.height / 2.0));
        let (list, foot) = area.split_top(area.height - foot_height);
        self.draw_locals(canvas, list);
        let mut y = foot.y + 8.0;
        for part in exchange {
            part.draw(canvas, Rect { y, height: part.height(), ..foot });
            y += part.height() + 4.0;
        }
        canvas.reach(y - 4.0);
    }

    /// What the script last sent and got, and how it ended.
    fn exchange(&self, width: f32) -> Vec<Message> {
        let mut messages = Vec::new();
        if let Some(command) = self.call {
            messages.push(Message::new("script.sends", text::words(command, 80.0), Tone::Visited, width));
        }
        if let Some((value, tone)) = self.answer {
            messages.push(Message::new("script.gets", text::show(value), tone, width));
        }
        if let Some((value, tone)) = self.end {
            let name = if tone == Tone::Removed { "script.fails" } else { "script.returns" };
            messages.push(Message::new(name, text::show(value), tone, width));
        }
        messages
    }

    fn draw_locals(&self, canvas: &mut Canvas, list: Rect) {
        canvas.words((list.x, list.y + 10.0), &phrase!("script.variables"), Font::TITLE, Tone::Muted);
        let locals = self.variables.iter().map(|variable| {
            (
                &*variable.name,
                &variable.value,
                if changed(variable, self.earlier) { Tone::New } else { Tone::Plain },
            )
        });
        let mut rows: Vec<_> =
            self.inputs.iter().map(|(name, value)| (*name, *value, Tone::Muted)).chain(locals).collect();
        let fitting = ((list.height - 22.0) / PITCH) as usize;
        let columns = if rows.len() > fitting { 2 } else { 1 };
        // The newest variables matter most, and those that have just changed.
        let total = rows.len();
        while rows.len() > columns * fitting {
            rows.remove(rows.iter().position(|(.., tone)| *tone != Tone::New).unwrap_or(0));
        }
        if rows.len() < total {
            let note = phrase!("view.left_out", count = total - rows.len());
            canvas.words((list.right(), list.y + 10.0), &note, Font::SMALL.end(), Tone::Muted);
        }
        let width = (list.width + 8.0) / columns as f32 - 8.0;
        let name_width = rows.iter().map(|(name, ..)| FONT.width(name)).fold(0.0, f32::max).min(width * 0.46);
        for (nth, (name, value, tone)) in rows.into_iter().enumerate() {
            let corner = (
                list.x + (nth / fitting) as f32 * (width + 8.0),
                list.y + 22.0 + (nth % fitting) as f32 * PITCH,
            );
            draw_pair(
                canvas,
                &format!("variable:{name}"),
                Rect::new(corner.0, corner.1, width, PITCH - 4.0),
                (name, name_width),
                &text::show(value),
                tone,
            );
        }
    }
}

/// A row under the variables. A value is cut to one line, but an error is wrapped, to be read whole.
struct Message {
    /// The translation key of what it is.
    name: &'static str,
    lines: Vec<String>,
    tone: Tone,
}

impl Message {
    const NAME_WIDTH: f32 = 66.0;
    const LINE_PITCH: f32 = 18.0;

    fn new(name: &'static str, value: String, tone: Tone, width: f32) -> Self {
        let room = width - Self::NAME_WIDTH - 20.0;
        let lines = if tone == Tone::Removed { FONT.wrap(&text::error(&value), room) } else { vec![value] };
        Self { name, lines, tone }
    }

    fn height(&self) -> f32 {
        6.0 + Self::LINE_PITCH * self.lines.len() as f32
    }

    fn draw(&self, canvas: &mut Canvas, at: Rect) {
        let id = self.name;
        let (_, cell) = at.split_left(Self::NAME_WIDTH + 8.0);
        let mut y = at.y + 12.0;
        let name = canvas.say(&phrase!(self.name));
        canvas.fitted(format!("{id}:name"), (at.x, y), &name, Self::NAME_WIDTH, FONT.bold(), Tone::Plain);
        canvas.rect(id, cell, 4.0, self.tone);
        for line in &self.lines {
            canvas.fitted(
                format!("{id}:value"),
                (cell.x + 6.0, y),
                line,
                cell.width - 12.0,
                FONT,
                Tone::Plain,
            );
            y += Self::LINE_PITCH;
        }
    }
}

fn draw_pair(
    canvas: &mut Canvas,
    id: &str,
    at: Rect,
    (name, name_width): (&str, f32),
    value: &str,
    tone: Tone,
) {
    let y = at.centre().1;
    let (_, cell) = at.split_left(name_width + 8.0);
    canvas.fitted(format!("{id}:name"), (at.x, y), name, name_width, FONT.bold(), Tone::Plain);
    canvas.rect(id, cell, 4.0, tone);
    canvas.fitted(format!("{id}:value"), (cell.x + 6.0, y), value, cell.width - 12.0, FONT, Tone::Plain);
}
