use crate::scene::Narration;
use crate::scene::playback::Playback;
use crate::scene::text::{self, clip};
use crate::scene::views::script::changed;
use crate::trace::{Event, Label, ScriptEvent as Did};
use crate::words::phrase;

pub fn narrate(event: &Did, playback: &Playback) -> Narration {
    let show = |value: &Label| clip(&text::show(value), 40.0);
    let (sentence, line) = match event {
        Did::Begin { .. } => (phrase!("script.begin"), 0),
        Did::Line { line, variables } => {
            let before = playback.played().iter().rev().skip(1).find_map(|logged| match &logged.event {
                Event::Script(Did::Line { variables, .. }) => Some(&variables[..]),
                Event::Script(Did::Begin { .. }) => Some(&[][..]),
                _ => None,
            });
            let sentence = variables
                .iter()
                .rfind(|variable| changed(variable, before.unwrap_or_default()))
                .map_or(phrase!("script.line", line), |variable| {
                    phrase!(
                        "script.line_after",
                        line,
                        name = text::shorten(&variable.name),
                        value = show(&variable.value)
                    )
                });
            (sentence, 1)
        }
        Did::Hurry { lines } => (phrase!("script.hurry", lines), 1),
        Did::Call { line, command } => {
            (phrase!("script.call", line, command = text::words(command, 40.0)), 2)
        }
        Did::Answer { value, is_error: true, .. } => {
            (phrase!("script.refused", error = text::error(&text::show(value))), 4)
        }
        Did::Answer { value, .. } if value.head == b"false" => (phrase!("script.answer_nil"), 3),
        Did::Answer { value, .. } => (phrase!("script.answer", value = show(value)), 3),
        Did::End { line, value, is_error: true } => {
            (phrase!("script.fail", line, error = text::error(&text::show(value))), 5)
        }
        Did::End { line, value, .. } => (phrase!("script.end", line, value = show(value)), 6),
    };
    Narration::new(sentence, "code.script", line)
}
