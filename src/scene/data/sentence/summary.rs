//! The sentence at the end of a command that has had several steps.

use super::{Telling, counted, kind_of, len_of, name_of, replies, then};
use crate::console::print;
use crate::engine::Reply;
use crate::engine::commands::{self, Role};
use crate::journal::{Entry, Input};
use crate::scene::text::{self, grouped, quote};
use crate::trace::data::{DataStep, Effect};
use crate::trace::{ClientDid, ClientEvent, Event};
use crate::words::{Phrase, phrase};

/// `last` is the last of the steps.
pub fn summary(last: Telling, entry: &Entry) -> Phrase {
    let mut copies = 0;
    for logged in &last.recording.events {
        if let Event::Client(ClientEvent { did: ClientDid::Publish(message), .. }) = &logged.event {
            copies += message.copies;
        }
    }
    let sentence = of_keys(last, entry);
    if copies == 0 { sentence } else { then(sentence, phrase!("channel.in_all", copies = grouped(copies))) }
}

fn of_keys(last: Telling, entry: &Entry) -> Phrase {
    let data = &last.recording.data;
    let Input::Command(argv) = &entry.input else { return phrase!("step.waited") };
    let command = commands::find(argv).map_or("", |command| command.name);
    let own: Vec<(usize, &DataStep)> =
        data.steps.iter().enumerate().filter(|(_, step)| step.command == command).collect();

    let mut sentence = match own[..] {
        _ if data.after_skipped.is_some() => phrase!("data.skipped", command, count = data.steps.len()),
        [] => {
            let mut inner: Vec<&str> =
                data.steps.iter().map(|step| step.command).filter(|name| !name.is_empty()).collect();
            inner.dedup();
            let commands = text::clip(&inner.join(last.language.comma()), 30.0);
            phrase!(if inner.is_empty() { "data.done" } else { "data.ran" }, command, commands)
        }
        [(index, _)] => Telling { index, ..last }.sentence(),
        [(first, _), .., (index, _)] => {
            own_steps(Telling { index: first, ..last }, Telling { index, ..last })
        }
    };
    match (&entry.woken[..], &entry.reply) {
        ([(client, reply), ..], _) => {
            let reply = text::clip(&print::brief(reply), 20.0);
            sentence = then(sentence, phrase!("data.woken", client = client.0, reply));
        }
        (_, Some(Reply::Status(status))) if status == "OK" => {}
        // What a pop replies with has just been named.
        (_, Some(Reply::Array(_) | Reply::Bulk(_)))
            if commands::find(argv).is_some_and(|found| found.role == Role::Pop) => {}
        (_, Some(reply)) => sentence = then(sentence, replies(reply)),
        (_, None) => {}
    }
    sentence
}

/// For the steps of one command, from `first` to `last`.
fn own_steps(first: Telling, last: Telling) -> Phrase {
    let command = last.step().command;
    let steps = &last.recording.data.steps[first.index..=last.index];
    let Some(key) = last.step().keys.first() else { return last.sentence() };
    let name = name_of(key);
    let kind = kind_of(key).or(kind_of(first.before(key)));

    let source = first.step().keys.first().filter(|source| !source.is_same_key(key));
    match (&first.step().effect, &last.step().effect, source) {
        (_, Effect::One { name: member, .. }, Some(source)) => {
            return phrase!(
                "data.moved",
                command,
                name = quote(member),
                source = name_of(source),
                key = name
            );
        }
        (_, Effect::Stream(_), _) => return then(first.sentence(), last.sentence()),
        (_, Effect::Whole, _) if key.contents.is_some() => {
            return then(first.sentence(), phrase!("data.stores_them", key = name));
        }
        (_, Effect::Whole, _) => return then(first.sentence(), last.sentence()),
        _ => {}
    }

    let mut touched = Vec::new();
    let mut count = 0;
    let mut is_read = true;
    for step in steps {
        match &step.effect {
            Effect::One { intent, was, now, .. } => {
                is_read &= !intent.writes() && !intent.removes();
                if was.is_some() != now.is_some() || (is_read && now.is_some()) {
                    touched.extend(now.iter().chain(was).take(1).map(|item| &item.name));
                }
                count += 1;
            }
            Effect::Several(several) => {
                touched.extend(several.items.iter().map(|item| &item.name));
                count += several.count;
            }
            Effect::Rest { count: rest } => count += rest,
            Effect::Combined(_) | Effect::Published(_) | Effect::Stream(_) | Effect::Whole => {}
        }
    }
    let from = len_of(first.before(key));
    let to = len_of(key);
    let items = counted(kind, from.abs_diff(to));
    let names = last.names(touched.iter().copied(), from.abs_diff(to));
    if to > from {
        phrase!("data.has_added", command, items, key = name, names)
    } else if to < from {
        let removal = phrase!("data.has_removed", command, items, key = name, names);
        if to == 0 { then(removal, phrase!("data.emptied", key = name)) } else { removal }
    } else if is_read {
        phrase!("data.has_looked_up", command, count = grouped(count), key = name)
    } else {
        phrase!("data.has_gone_through", command, items = counted(kind, count), key = name)
    }
}
