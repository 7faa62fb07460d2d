//! Commands about the connection itself.

use super::args::{self, is};
use super::info::{VERSION, mode};
use super::{Args, Outcome};
use crate::engine::clients::Client;
use crate::engine::context::Context;
use crate::engine::oversight::address;
use crate::engine::{Error, Millis, Protocol, Reply};
use crate::structures::{Bytes, decimal};
use crate::trace::ClientId;

pub fn ping(cx: &mut Context, args: Args) -> Outcome {
    match args {
        [] | [_] if cx.engine.clients.get(cx.client).is_some_and(Client::only_listens) => {
            Ok(Reply::Array(vec![Reply::bulk("pong"), Reply::bulk(args.concat())]))
        }
        [] => Ok(Reply::Status("PONG".into())),
        [message] => Ok(Reply::bulk(message)),
        _ => Err(Error::Arity(cx.command)),
    }
}

pub fn echo(_: &mut Context, args: Args) -> Outcome {
    Ok(Reply::bulk(args[0]))
}

pub fn quit(cx: &mut Context, _: Args) -> Outcome {
    cx.engine.hang_up(cx.client);
    Ok(Reply::ok())
}

pub fn reset(cx: &mut Context, _: Args) -> Outcome {
    cx.engine.clients.unwatch(cx.client);
    cx.engine.clients.stop_listening(cx.client);
    let client = cx.client_mut();
    client.transaction = None;
    client.database = 0;
    client.name = Bytes::default();
    cx.speak(Protocol::Resp2);
    Ok(Reply::Status("RESET".into()))
}

/// As on a fresh server, the one user is `default`, and any password will do.
fn log_in(user: &[u8]) -> Outcome {
    if user != b"default" {
        return Err(Error::Coded("WRONGPASS invalid username-password pair or user is disabled."));
    }
    Ok(Reply::ok())
}

pub fn auth(_: &mut Context, args: Args) -> Outcome {
    const NO_PASSWORD: &str = "AUTH <password> called without any password configured for the default user. \
        Are you sure your configuration is correct?";
    match args {
        [_] => Err(Error::Fixed(NO_PASSWORD)),
        [user, _] => log_in(user),
        _ => Err(Error::Syntax),
    }
}

pub fn hello(cx: &mut Context, mut rest: Args) -> Outcome {
    let protocol = match rest.split_off_first().map(|version| decimal::parse_canonical(version)) {
        None => cx.protocol,
        Some(Some(2)) => Protocol::Resp2,
        Some(Some(3)) => Protocol::Resp3,
        Some(Some(_)) => return Err(Error::Coded("NOPROTO unsupported protocol version")),
        Some(None) => return Err(Error::Fixed("Protocol version is not an integer or out of range")),
    };
    let mut user = None;
    let mut name = None;
    while let Some(option) = rest.split_off_first() {
        match rest {
            [given, _, after @ ..] if is(option, "AUTH") => {
                user = Some(given);
                rest = after;
            }
            [given, after @ ..] if is(option, "SETNAME") => {
                name = Some(one_word(given, "Client names")?);
                rest = after;
            }
            _ => {
                return Err(Error::Other(format!(
                    "Syntax error in HELLO option '{}'",
                    args::quote(option, usize::MAX)
                )));
            }
        }
    }
    if let Some(user) = user {
        log_in(user)?;
    }
    if let Some(name) = name {
        cx.client_mut().name = name;
    }
    cx.speak(protocol);
    let fields = [
        ("server", Reply::bulk("redis")),
        ("version", Reply::bulk(VERSION)),
        ("proto", Reply::Int(protocol as i64)),
        ("id", Reply::count(cx.client.0)),
        ("mode", Reply::bulk(mode(cx.engine))),
        ("role", Reply::bulk("master")),
        ("modules", Reply::Array(Vec::new())),
    ];
    Ok(Reply::Array(fields.into_iter().flat_map(|(name, value)| [Reply::bulk(name), value]).collect()))
}

/// So that CLIENT LIST can be split at spaces.
fn one_word(text: &[u8], subject: &str) -> Result<Bytes, Error> {
    if !text.iter().all(u8::is_ascii_graphic) {
        let why = format!("{subject} cannot contain spaces, newlines or special characters.");
        return Err(Error::Other(why));
    }
    Ok(text.into())
}

pub fn client_id(cx: &mut Context, _: Args) -> Outcome {
    Ok(Reply::count(cx.client.0))
}

pub fn client_getname(cx: &mut Context, _: Args) -> Outcome {
    Ok(Reply::or_nil(Some(&cx.client_mut().name).filter(|name| !name.is_empty())))
}

pub fn client_setname(cx: &mut Context, args: Args) -> Outcome {
    cx.client_mut().name = one_word(args[0], "Client names")?;
    Ok(Reply::ok())
}

pub fn client_setinfo(cx: &mut Context, args: Args) -> Outcome {
    let client = cx.client_mut();
    let attribute = args::quote(args[0], usize::MAX);
    let field = match args[0] {
        name if is(name, "LIB-NAME") => &mut client.library_name,
        name if is(name, "LIB-VER") => &mut client.library_version,
        _ => return Err(Error::Other(format!("Unrecognized option '{attribute}'"))),
    };
    *field = one_word(args[1], &attribute)?;
    Ok(Reply::ok())
}

fn describe((id, client): (ClientId, &Client), now: Millis) -> String {
    let states = [
        (client.is_monitor, "O"),
        (client.is_subscribed(), "P"),
        (client.transaction.is_some(), "x"),
        (client.wait.is_some(), "b"),
        (client.spoiled_by.is_some(), "d"),
    ];
    let flags: String = states.into_iter().filter_map(|(holds, letter)| holds.then_some(letter)).collect();
    let [name, library, version] = [&client.name, &client.library_name, &client.library_version]
        .map(|text| String::from_utf8_lossy(text));
    let [patterns, channels, shards] = client.subscriptions;
    format!(
        "id={} addr={} name={name} age={} idle={} flags={} db={} sub={channels} psub={patterns} ssub={shards} multi={} watch={} cmd={} user=default resp={} lib-name={library} lib-ver={version}\n",
        id.0,
        address(id),
        (now - client.connected_at) / 1000,
        (now - client.active_at) / 1000,
        if flags.is_empty() { "N" } else { &flags },
        client.database,
        client.transaction.as_ref().map_or(-1, |transaction| transaction.queue.len() as i64),
        client.watched.len(),
        if client.last_command.is_empty() { "NULL".into() } else { super::wire_name(client.last_command) },
        client.protocol as u8,
    )
}

fn list(cx: &Context, wanted: impl Fn(ClientId) -> bool) -> Outcome {
    let clients = cx.engine.clients.iter().filter(|(id, _)| wanted(*id));
    Ok(Reply::bulk(clients.map(|client| describe(client, cx.engine.now)).collect::<String>()))
}

pub fn client_info(cx: &mut Context, _: Args) -> Outcome {
    list(cx, |id| id == cx.client)
}

/// Whether a client is of a type that CLIENT LIST or CLIENT KILL names.
pub fn is_of_type(name: &[u8], is_subscribed: bool) -> Result<bool, Error> {
    let types = [
        ("NORMAL", !is_subscribed),
        ("PUBSUB", is_subscribed),
        ("MASTER", false),
        ("REPLICA", false),
        ("SLAVE", false),
    ];
    args::one_of(name, &types)
        .map_err(|_| Error::Other(format!("Unknown client type '{}'", args::quote(name, usize::MAX))))
}

pub fn client_list(cx: &mut Context, args: Args) -> Outcome {
    match args {
        [] => list(cx, |_| true),
        [option, kind] if is(option, "TYPE") => {
            let wants_plain = is_of_type(kind, false)?;
            let wants_subscribed = is_of_type(kind, true)?;
            let is_subscribed = |id| cx.engine.clients.get(id).is_some_and(Client::is_subscribed);
            list(cx, |id| if is_subscribed(id) { wants_subscribed } else { wants_plain })
        }
        [option, ids @ ..] if is(option, "ID") && !ids.is_empty() => {
            let ids: Option<Vec<i64>> = ids.iter().map(|id| decimal::parse_canonical(id)).collect();
            let ids = ids.ok_or(Error::Fixed("Invalid client ID"))?;
            list(cx, |id| ids.contains(&id.0.into()))
        }
        _ => Err(Error::Syntax),
    }
}

pub fn client_unblock(cx: &mut Context, args: Args) -> Outcome {
    let as_error = match args[1..] {
        [] => false,
        [reason] => args::one_of(reason, &[("TIMEOUT", false), ("ERROR", true)])
            .or(Err(Error::Fixed("CLIENT UNBLOCK reason should be TIMEOUT or ERROR")))?,
        _ => {
            return Err(Error::AboutCommand(
                "unknown subcommand or wrong number of arguments for '{}'. Try CLIENT HELP.",
            ));
        }
    };
    let id = ClientId(args::clamp(args::integer(args[0])?));
    let Some(wait) = cx.engine.clients.unblock(id) else { return Ok(Reply::Int(0)) };
    let reply = if as_error {
        Error::Coded("UNBLOCKED client unblocked via CLIENT UNBLOCK").into()
    } else {
        wait.on_timeout
    };
    cx.engine.clients.woken.push((id, reply));
    Ok(Reply::Int(1))
}
