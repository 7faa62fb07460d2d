//! Reading saved work of any format. Text that is not understood in full is refused as a whole.

use std::borrow::Cow;
use std::str::FromStr;

use base64::prelude::{BASE64_STANDARD, Engine as _};

use super::{Extras, Line, MAX_BYTES, MAX_TIME, Note, Place, Saved, Start, VERSION, View, dump, migration};
use crate::engine::Millis;
use crate::engine::quoting::split_words;
use crate::journal::{Input, MAX_FILL};
use crate::labs::{self, Form};
use crate::trace::{ClientId, Edition, Level};
use crate::words::{Phrase, phrase};

/// Clients and steps stay below this, so that counting on from one cannot overflow.
const MAX_COUNT: u32 = 1 << 30;

/// What is wrong with a line.
enum Fault {
    Damaged,
    UnknownWord(String),
    /// It names something that the lab does not have, or holds a dump file that cannot be read.
    Refused(Phrase),
}

impl Fault {
    fn at(self, line: usize) -> Phrase {
        match self {
            Self::Damaged => phrase!("saved.damaged", line),
            Self::UnknownWord(word) => phrase!("saved.unknown_line", line, word),
            Self::Refused(why) => phrase!("saved.refused_line", line, why),
        }
    }
}

impl Saved {
    pub fn read(text: &str) -> Result<Self, Phrase> {
        if text.len() > MAX_BYTES {
            return Err(phrase!("saved.too_large", megabytes = MAX_BYTES >> 20));
        }
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        let mut lines = (1..).zip(text.split(['\n', '\r'])).filter(|(_, line)| !line.trim().is_empty());

        let (_, line) = lines.next().ok_or(phrase!("saved.foreign"))?;
        let version = read_version(line).ok_or(phrase!("saved.foreign"))?;
        if version > VERSION {
            return Err(phrase!("saved.newer", version, own = VERSION));
        }

        let (number, line) = lines.next().ok_or(phrase!("saved.cut_off"))?;
        let mut start = read_start(line).map_err(|fault| fault.at(number))?;
        let mut lines = lines.peekable();
        if let Start::Journal { edition, .. } = &mut start
            && lines.next_if(|(_, line)| line.trim() == "edition 2").is_some()
        {
            *edition = Edition::Second;
        }

        let mut body = Body::new(version, &start);
        for (number, line) in lines {
            body.read_line(line).map_err(|fault| fault.at(number))?;
            if let Some(place) = body.place {
                return Ok(Self { start, lines: body.lines, extras: body.extras, place });
            }
        }
        Err(phrase!("saved.cut_off"))
    }
}

/// From the first two lines alone. A lab must be fetched before the rest of its work can be read.
pub fn lab_of(text: &str) -> Option<&'static labs::Listing> {
    match read_start(text.split(['\n', '\r']).filter(|line| !line.trim().is_empty()).nth(1)?).ok()? {
        Start::Lab(id) => labs::listing(&id),
        Start::Journal { .. } => None,
    }
}

fn read_version(line: &str) -> Option<u32> {
    line.trim().strip_prefix("zscope ")?.parse().ok()
}

fn read_start(line: &str) -> Result<Start, Fault> {
    let words = split_words(line.as_bytes()).ok_or(Fault::Damaged)?;
    let words: Vec<&[u8]> = words.iter().map(Vec::as_slice).collect();
    match words[..] {
        [b"journal", seed, time, data @ (b"demo" | b"empty")] => Ok(Start::Journal {
            seed: parse(seed)?,
            time: parse_time(time)?,
            has_demo: data == b"demo",
            edition: Edition::First,
        }),
        [b"lab", id] => match labs::listing(&text(id)) {
            Some(lab) => Ok(Start::Lab(lab.id.into())),
            None => Err(Fault::Refused(phrase!("refusal.no_lab", id = text(id)))),
        },
        _ => Err(Fault::Damaged),
    }
}

/// All that follows the start, as far as it has been read.
struct Body {
    version: u32,
    /// A lab's form after the lines so far, which tells the fields and buttons that the next may name.
    form: Option<Form>,
    lines: Vec<Line>,
    extras: Extras,
    /// From the last line.
    place: Option<Place>,
}

impl Body {
    fn new(version: u32, start: &Start) -> Self {
        let form = match start {
            Start::Lab(id) => labs::find(id).map(Form::new),
            Start::Journal { .. } => None,
        };
        Self { version, form, lines: Vec::new(), extras: Extras::default(), place: None }
    }

    fn read_line(&mut self, line: &str) -> Result<(), Fault> {
        let words = split_words(line.as_bytes()).ok_or(Fault::Damaged)?;
        let words: Vec<&[u8]> = words.iter().map(Vec::as_slice).collect();
        let first = *words.first().ok_or(Fault::Damaged)?;
        match first {
            b"at" | b"client" | b">" | b"load" | b"unreadable" | b"note" | b"wait" | b"hang-up"
            | b"cluster" | b"fill" | b"rdb" => self.read_journal_line(&words),
            b"set" | b"press" => self.read_lab_line(&words),
            b"clock" | b"level" | b"key" | b"view" | b"draft" => self.read_extra(&words),
            b"end" => self.read_end(&words),
            _ => Err(Fault::UnknownWord(text(first).chars().take(40).collect())),
        }
    }

    fn read_journal_line(&mut self, words: &[&[u8]]) -> Result<(), Fault> {
        if self.form.is_some() {
            return Err(Fault::Damaged);
        }
        let follows_input = matches!(self.lines.last(), Some(Line::Input(_) | Line::Note(_)));
        let line = match *words {
            [b"at", time] => Line::Time(parse_time(time)?),
            [b"client", id] => Line::Client(ClientId(parse_within(id, 1..MAX_COUNT)?)),
            [b"note", english, chinese] if follows_input => {
                Line::Note(Note { english: text(english).into(), chinese: text(chinese).into() })
            }
            _ => Line::Input(read_input(words)?),
        };
        match (line, self.lines.last_mut()) {
            // A set-up is one entry, written as a line for each of its commands.
            (Line::Input(Input::Load(more)), Some(Line::Input(Input::Load(loaded)))) => loaded.extend(more),
            (line, _) => self.lines.push(line),
        }
        Ok(())
    }

    fn read_lab_line(&mut self, words: &[&[u8]]) -> Result<(), Fault> {
        let form = self.form.as_mut().ok_or(Fault::Damaged)?;
        let line = match *words {
            [b"set", ref pairs @ ..] if pairs.len() % 2 == 0 => {
                let mut fields: Vec<(String, String)> =
                    pairs.chunks(2).map(|pair| (text(pair[0]).into(), text(pair[1]).into())).collect();
                if self.version == 1 {
                    migration::fields_from_format_1(form, &mut fields);
                }
                form.set_all(&fields).map_err(Fault::Refused)?;
                Line::Fields(fields)
            }
            [b"press", name, after, step] => {
                let action = form.action(&["action.", &text(name)].concat()).map_err(Fault::Refused)?;
                let step = parse_within(step, 0..MAX_COUNT)?;
                Line::Press { action: action.into(), after: parse(after)?, step }
            }
            _ => return Err(Fault::Damaged),
        };
        self.lines.push(line);
        Ok(())
    }

    fn read_extra(&mut self, words: &[&[u8]]) -> Result<(), Fault> {
        match *words {
            [b"clock", b"stopped"] => self.extras.is_clock_stopped = true,
            [b"level", name] => self.extras.level = Some(Level::named(&text(name)).ok_or(Fault::Damaged)?),
            [b"key", key] => self.extras.picked_key = Some(key.to_vec()),
            [b"view", name] => {
                let view = View::ALL.into_iter().find(|view| view.name().as_bytes() == name);
                self.extras.views.push(view.ok_or(Fault::Damaged)?);
            }
            [b"draft", code, keys, arguments] => {
                self.extras.script_draft = Some([code, keys, arguments].map(|word| text(word).into()));
            }
            _ => return Err(Fault::Damaged),
        }
        Ok(())
    }

    fn read_end(&mut self, words: &[&[u8]]) -> Result<(), Fault> {
        let [_, command, step] = *words else { return Err(Fault::Damaged) };
        self.place = Some(Place { command: parse(command)?, step: parse(step)? });
        Ok(())
    }
}

fn read_input(words: &[&[u8]]) -> Result<Input, Fault> {
    let command = || Input::Command(words[1..].iter().map(|word| word.to_vec()).collect());
    Ok(match *words {
        [b">", _, ..] => command(),
        [b"load", _, ..] => Input::Load(vec![command()]),
        [b"unreadable", line] => Input::Unreadable(text(line).into()),
        [b"rdb", file] => {
            let bytes = BASE64_STANDARD.decode(file).map_err(|_| Fault::Damaged)?;
            Input::Dump(dump::read(&bytes).map_err(Fault::Refused)?)
        }
        [b"wait"] => Input::Wait,
        [b"hang-up"] => Input::HangUp,
        [b"cluster", is_on] => Input::Cluster(parse(is_on)?),
        [b"fill", key, count] => Input::Fill { key: key.to_vec(), count: parse_within(count, 0..=MAX_FILL)? },
        _ => return Err(Fault::Damaged),
    })
}

fn text(word: &[u8]) -> Cow<'_, str> {
    String::from_utf8_lossy(word)
}

fn parse<T: FromStr>(word: &[u8]) -> Result<T, Fault> {
    text(word).parse().map_err(|_| Fault::Damaged)
}

fn parse_within<T: FromStr + PartialOrd>(
    word: &[u8],
    range: impl std::ops::RangeBounds<T>,
) -> Result<T, Fault> {
    let number = parse(word)?;
    if range.contains(&number) { Ok(number) } else { Err(Fault::Damaged) }
}

fn parse_time(word: &[u8]) -> Result<Millis, Fault> {
    parse_within(word, 0..=MAX_TIME)
}
