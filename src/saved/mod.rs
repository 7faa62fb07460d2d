//! The format of links, autosaves and files. docs/format.md describes it.
//!
//! What a release has written must open in every later one: add to the format under a new version, and keep reading the old.

mod export;

use crate::console::print;
use crate::engine::quoting::split_words;
use crate::engine::{Argv, Millis};
use crate::journal::{Input, MAX_FILL};
use crate::trace::ClientId;
use crate::words::{Phrase, phrase};
pub use export::for_redis_cli;

pub const VERSION: u32 = 1;
pub const MAX_BYTES: usize = 8 << 20;
/// Year 9999, so that no sum of times overflows.
pub const MAX_TIME: Millis = 253_402_300_800_000;

#[derive(Clone, Debug, PartialEq)]
pub struct Saved {
    pub start: Start,
    pub lines: Vec<Line>,
    /// The command on show, and the step in it.
    pub place: (u32, u32),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Start {
    Journal { seed: u32, time: Millis, has_demo: bool },
    Lab(String),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Line {
    /// These two hold for the inputs that follow.
    Time(Millis),
    Client(ClientId),
    Input(Input),
    Fields(Vec<(String, String)>),
    Press {
        action: String,
        after: Millis,
        step: u32,
    },
}

fn word(text: &str) -> String {
    print::word(text.as_bytes())
}

impl Saved {
    pub fn write(&self) -> String {
        let mut text = match &self.start {
            Start::Journal { seed, time, has_demo } => format!(
                "zscope {VERSION}\njournal {seed} {time} {}\n",
                if *has_demo { "demo" } else { "empty" }
            ),
            Start::Lab(id) => format!("zscope {VERSION}\nlab {id}\n"),
        };
        for line in &self.lines {
            text += &match line {
                Line::Time(time) => format!("at {time}\n"),
                Line::Client(client) => format!("client {}\n", client.0),
                Line::Input(input) => write_input(input, ">"),
                Line::Fields(fields) => format!(
                    "set{}\n",
                    fields
                        .iter()
                        .map(|(id, text)| format!(" {} {}", word(id), word(text)))
                        .collect::<String>()
                ),
                Line::Press { action, after, step } => {
                    format!("press {} {after} {step}\n", action.trim_start_matches("action."))
                }
            };
        }
        text + &format!("end {} {}\n", self.place.0, self.place.1)
    }

    pub fn read(text: &str) -> Result<Self, Phrase> {
        if text.len() > MAX_BYTES {
            return Err(phrase!("saved.too_large", megabytes = MAX_BYTES >> 20));
        }
        let mut lines = (1..).zip(
            text.trim_start_matches('\u{feff}').split(['\n', '\r']).filter(|line| !line.trim().is_empty()),
        );
        let version = lines
            .next()
            .and_then(|(_, line): (u32, _)| line.trim().strip_prefix("zscope ")?.parse::<u32>().ok())
            .ok_or(phrase!("saved.foreign"))?;
        if version > VERSION {
            return Err(phrase!("saved.newer", version, own = VERSION));
        }
        let (mut start, mut body) = (None, Vec::new());
        for (number, line) in lines {
            let damaged = || phrase!("saved.damaged", line = number);
            let words = split_words(line.as_bytes()).ok_or_else(damaged)?;
            let texts: Vec<String> = words
                .iter()
                .take(if line.trim_start().starts_with("set") { usize::MAX } else { 5 })
                .map(|word| String::from_utf8_lossy(word).into())
                .collect();
            let texts: Vec<&str> = texts.iter().map(String::as_str).collect();
            match (&texts[..], start.take()) {
                (["end", command, step], Some(start)) => {
                    return Ok(Self {
                        start,
                        lines: body,
                        place: command.parse().ok().zip(step.parse().ok()).ok_or_else(damaged)?,
                    });
                }
                (_, None) => start = Some(read_start(&texts).ok_or_else(damaged)?),
                (_, known) => {
                    match (read_line(&texts, &words).ok_or_else(damaged)?, body.last_mut()) {
                        (Line::Input(Input::Load(more)), Some(Line::Input(Input::Load(loaded)))) => {
                            loaded.extend(more)
                        }
                        (line, _) => body.push(line),
                    }
                    start = known;
                }
            }
        }
        Err(phrase!("saved.cut_off"))
    }
}

fn write_input(input: &Input, mark: &str) -> String {
    match input {
        Input::Command(argv) => format!("{mark} {}\n", print::command(argv)),
        Input::Load(inputs) => inputs.iter().map(|input| write_input(input, "load")).collect(),
        Input::Unreadable(text) => format!("unreadable {}\n", word(text)),
        Input::Wait => "wait\n".into(),
        Input::HangUp => "hang-up\n".into(),
        Input::Cluster(is_on) => format!("cluster {is_on}\n"),
        Input::Fill { key, count } => format!("fill {} {count}\n", print::word(key)),
        // Only labs and the demo set towers, and neither is saved by its inputs.
        Input::Towers { .. } => String::new(),
    }
}

fn read_time(text: &str) -> Option<Millis> {
    text.parse().ok().filter(|time| (0..=MAX_TIME).contains(time))
}

fn read_start(texts: &[&str]) -> Option<Start> {
    match texts {
        ["journal", seed, time, data @ ("demo" | "empty")] => Some(Start::Journal {
            seed: seed.parse().ok()?,
            time: read_time(time)?,
            has_demo: *data == "demo",
        }),
        ["lab", id] => crate::labs::find(id).map(|lab| Start::Lab(lab.id.into())),
        _ => None,
    }
}

fn read_line(texts: &[&str], words: &Argv) -> Option<Line> {
    let command = || Input::Command(words[1..].to_vec());
    Some(match texts {
        ["at", time] => Line::Time(read_time(time)?),
        ["client", id] => Line::Client(ClientId(id.parse().ok().filter(|id| (1..1 << 30).contains(id))?)),
        ["set", fields @ ..] if fields.len() % 2 == 0 => {
            Line::Fields(fields.chunks(2).map(|pair| (pair[0].into(), pair[1].into())).collect())
        }
        ["press", action, after, step] => Line::Press {
            action: format!("{}.{action}", "action"),
            after: after.parse().ok()?,
            step: step.parse().ok().filter(|step| *step < 1 << 30)?,
        },
        [">", _, ..] => Line::Input(command()),
        ["load", _, ..] => Line::Input(Input::Load(vec![command()])),
        ["unreadable", text] => Line::Input(Input::Unreadable((*text).into())),
        ["wait"] => Line::Input(Input::Wait),
        ["hang-up"] => Line::Input(Input::HangUp),
        ["cluster", is_on] => Line::Input(Input::Cluster(is_on.parse().ok()?)),
        ["fill", _, count] => Line::Input(Input::Fill {
            key: words[1].clone(),
            count: count.parse().ok().filter(|count| *count <= MAX_FILL)?,
        }),
        _ => return None,
    })
}
