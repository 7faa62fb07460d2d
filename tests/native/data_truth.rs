//! After any command, the Data picture shows what the engine replies when it is asked.

use zscope::console::print;
use zscope::engine::{Argv, Engine, Recorder, Reply};
use zscope::scene::{Figure, Handle};
use zscope::session::{Move, Screen};
use zscope::trace::data::{Body, DataPhase, Effect, Intent, Item, KeyState};
use zscope::trace::{Kind, Label, Level};

use crate::support::NOW;
use crate::support::generator::{Generator, PROFILES};
use crate::support::viewer::Viewer;

fn ask(engine: &Engine, database: u8, words: &[&[u8]]) -> Reply {
    let mut copy = engine.clone();
    let reader = zscope::trace::ClientId(99);
    copy.call_as(reader, &["SELECT", &database.to_string()]);
    copy.call_as(reader, words)
}

fn label(reply: &Reply) -> Label {
    let Reply::Bulk(bytes) = reply else { panic!("{reply:?} is no string") };
    Label::new(bytes)
}

pub fn check_state(engine: &Engine, state: &KeyState, command: &str) {
    let ask = |name: &str, rest: &[&[u8]]| {
        ask(engine, state.database, &[&[name.as_bytes(), &state.name], rest].concat())
    };
    let Some(contents) =
        state.contents.as_ref().filter(|contents| contents.len > 0 || contents.kind.may_be_empty())
    else {
        return assert_eq!(ask("EXISTS", &[]), Reply::Int(0), "{command}");
    };
    let deadline = state.lifetime.as_ref().map_or(-1, |lifetime| lifetime.end);
    assert_eq!(ask("PEXPIRETIME", &[]), Reply::Int(deadline), "{command}");
    let counter = match contents.kind {
        Kind::ZSet => "ZCARD",
        Kind::Set => "SCARD",
        Kind::Hash => "HLEN",
        Kind::List => "LLEN",
        Kind::Stream => "XLEN",
        Kind::Text => "STRLEN",
    };
    assert_eq!(ask(counter, &[]), Reply::Int(contents.len.into()), "{command}");

    match &contents.body {
        Body::Items(items) => {
            assert!(items.len() as u32 >= contents.len.min(16), "{command}");
            for Item { position, name, score, value, .. } in
                items.iter().filter(|item| !item.name.is_clipped())
            {
                let at = position.to_string().into_bytes();
                match contents.kind {
                    Kind::ZSet => {
                        let expected =
                            Reply::Array(vec![Reply::bulk(&name.head), Reply::score(score.unwrap())]);
                        assert_eq!(ask("ZRANGE", &[&at, &at, b"WITHSCORES"]), expected, "{command}");
                    }
                    Kind::List => assert_eq!(label(&ask("LINDEX", &[&at])), *name, "{command}"),
                    Kind::Hash => assert_eq!(Some(label(&ask("HGET", &[&name.head]))), *value, "{command}"),
                    _ => assert_eq!(ask("SISMEMBER", &[&name.head]), Reply::Int(1), "{command}"),
                }
            }
        }
        Body::Text(start) => assert_eq!(ask("GETRANGE", &[b"0", b"1023"]), Reply::bulk(start), "{command}"),
        Body::Bits(bits) => {
            for offset in bits.blocks.iter().flat_map(|(start, _)| [*start, start + 9, start + 31]) {
                let bit = ask("GETBIT", &[offset.to_string().as_bytes()]);
                assert_eq!(bit, Reply::Int(bits.get(offset).unwrap().into()), "{command}");
            }
        }
        Body::Estimate(_) => {}
        Body::Stream { entries, groups, .. } => {
            let all = ask("XRANGE", &[b"-", b"+"]);
            assert!(entries.len() as u32 >= contents.len.min(16), "{command}");
            for entry in entries {
                assert_eq!(label(&all.items()[entry.position as usize].items()[0]), entry.name, "{command}");
            }
            for group in groups {
                let cursor = group.cursor.to_string();
                assert_eq!(
                    ask("XRANGE", &[b"-", cursor.as_bytes()]).items().len() as u32,
                    group.passed,
                    "{command}"
                );
                assert_eq!(
                    ask("XPENDING", &[&group.name.head]).items()[0],
                    Reply::count(group.pending_count)
                );
                for entry in entries {
                    let id = &entry.name.head;
                    let theirs = ask("XPENDING", &[&group.name.head, id, id, b"1"]);
                    let theirs =
                        theirs.items().first().map(|row| (label(&row.items()[1]), row.items()[3].int()));
                    let shown = group.pending.iter().find(|pending| pending.position == entry.position);
                    let shown = shown
                        .map(|shown| (shown.consumer.clone().unwrap_or_default(), Some(shown.deliveries)));
                    assert_eq!(shown, theirs, "{command}");
                }
            }
        }
    }
}

#[test]
fn each_key_of_a_recording_ends_as_the_engine_has_it() {
    for (seed, profile) in (0..).zip(PROFILES) {
        let mut engine = Engine::new(seed, NOW);
        for argv in Generator::stream(seed, profile, if profile.batch > 100 { 150 } else { 1500 }) {
            let recorder = Recorder::on();
            let before = engine.clone();
            let reply = engine.call_recorded(&argv, &recorder);
            let data = recorder.finish(&engine).data;
            let command = print::command(&argv);
            data.states(DataPhase::Start).into_iter().for_each(|state| check_state(&before, state, &command));
            // A FLUSHALL or a SWAPDB inside a transaction changes keys without touching them.
            if argv[0].eq_ignore_ascii_case(b"EXEC") {
                continue;
            }
            data.states(DataPhase::End).into_iter().for_each(|state| check_state(&engine, state, &command));

            if let [step] = &data.steps[..]
                && let Effect::Several(several) = &step.effect
            {
                match (several.intent, &reply) {
                    (Intent::Count, _) if !command.to_uppercase().contains("LEX") => {
                        assert_eq!(reply, Reply::count(several.count), "{command}");
                    }
                    (Intent::Read | Intent::Draw, Reply::Array(items)) if several.query.is_some() => {
                        let stride = items.len() / (several.count as usize).max(1);
                        let replied: Vec<Label> =
                            items.iter().step_by(stride.max(1)).take(48).map(label).collect();
                        let marked: Vec<Label> = several.items.iter().map(|item| item.name.clone()).collect();
                        assert_eq!(marked, replied, "{command}");
                    }
                    _ => {}
                }
            }
        }
    }
}

/// The whole text of the shape with this id.
fn text_of(screen: &Screen, id: &str) -> Option<String> {
    let shape = screen.picture.shapes.iter().find(|shape| shape.id == id)?;
    let Figure::Text { text, .. } = &shape.figure else { return None };
    Some(if text.contains('…') { shape.hint.clone()? } else { text.clone() })
}

#[test]
fn each_member_in_a_picture_is_where_the_engine_says() {
    let mut checked = 0;
    for (seed, profile) in (0..).zip(PROFILES).filter(|(_, profile)| profile.batch <= 100) {
        let mut viewer = Viewer::at(Level::Data);
        for argv in Generator::stream(seed, profile, 500) {
            let command = print::command(&argv);
            viewer.run(&format!("{command}\n"));
            let screen = viewer.go(Move::ToStep(u32::MAX)).clone();
            let engine = viewer.session.journal().head();
            let lookups = screen.picture.handles.iter().filter_map(|handle| match handle {
                Handle::Member(member) => Some((&member.name, &member.offers.first()?.command)),
                _ => None,
            });
            for (name, lookup) in lookups {
                checked += check_member(&screen, engine, name, lookup, &command);
            }
            if !engine.clients().iter().all(|(_, client)| client.wait.is_none()) {
                viewer.run("CLIENT UNBLOCK 1\nCLIENT UNBLOCK 2");
            }
        }
    }
    assert!(checked > 2000, "{checked}");
}

/// `lookup` is the first command that a click on it offers. Returns how many things were compared.
fn check_member(screen: &Screen, engine: &Engine, name: &str, lookup: &Argv, command: &str) -> u32 {
    let [verb, key, member] = &lookup[..] else { panic!("{lookup:?}") };
    let ask = |verb: &str| ask(engine, screen.sidebar.database, &[verb.as_bytes(), key, member]);
    let shown = |part: &str| text_of(screen, &format!("{}/{part}:{name}", print::readable(key)));
    let is_latest = |shown: String, reply: Reply| {
        let expected = reply.text().unwrap().replace("-inf", "−∞").replace("inf", "+∞");
        assert!(
            shown == expected || shown.ends_with(&format!("→ {expected}")),
            "{name}: {shown} after {command}"
        );
    };
    match (&verb[..], shown("rank"), shown("score")) {
        (b"ZRANK", Some(rank), Some(score)) if rank != "↗" => {
            let is_reversed =
                text_of(screen, &format!("{}/data.highest_first", print::readable(key))).is_some();
            let expected = ask(if is_reversed { "ZREVRANK" } else { "ZRANK" });
            assert_eq!(
                Reply::Int(rank.replace(',', "").parse().unwrap()),
                expected,
                "{name} after {command}"
            );
            is_latest(score, ask("ZSCORE"));
            2
        }
        (b"SISMEMBER", ..) => {
            assert_eq!(ask("SISMEMBER"), Reply::Int(1), "{name} after {command}");
            1
        }
        (b"HGET" | b"LPOS", ..) => {
            assert_ne!(ask(str::from_utf8(verb).unwrap()), Reply::Nil, "{name} after {command}");
            1
        }
        _ => 0,
    }
}
