//! The `redis` table.

use std::borrow::Cow;
use std::cell::Cell;

use smallvec::{SmallVec, smallvec};

use super::convert::{self, c_string, tagged};
use super::{Observer, Redis, sha1};
use crate::engine::{Protocol, Reply, commands, score};
use crate::lua::{Fault, Host, Library, Native, Outcome, Stop, TableId, Value, Vm};

const CALL_FUEL: u64 = 150;
const ARGUMENT_FUEL: u64 = 60;

pub struct Sandbox {
    pub library: Library,
    pub keys: TableId,
    pub arguments: TableId,
}

thread_local! {
    pub static SANDBOX: Sandbox = {
        let mut library = Library::default();
        let numbers = [
            ("LOG_DEBUG", 0), ("LOG_VERBOSE", 1), ("LOG_NOTICE", 2), ("LOG_WARNING", 3),
            ("REPL_NONE", 0), ("REPL_AOF", 1), ("REPL_SLAVE", 2), ("REPL_REPLICA", 2), ("REPL_ALL", 3),
            ("REDIS_VERSION_NUM", 0x08_08_00),
        ];
        let mut constants = numbers.map(|(name, number): (_, usize)| (name, number.into())).to_vec();
        constants.push(("REDIS_VERSION", Value::text("8.8.0")));
        library.add("redis", &FUNCTIONS, &constants);
        Sandbox { keys: library.add_variable("KEYS"), arguments: library.add_variable("ARGV"), library }
    };
}

static FUNCTIONS: [Native; 12] = [
    Native("call", None),
    Native("pcall", None),
    Native("error_reply", Some(error_reply)),
    Native("status_reply", Some(status_reply)),
    Native("sha1hex", Some(sha1_hex)),
    Native("log", Some(log)),
    Native("replicate_commands", Some(|_, _| Ok(smallvec![true.into()]))),
    Native("set_repl", Some(set_replication)),
    Native("setresp", None),
    Native("acl_check_cmd", Some(may_run)),
    Native("breakpoint", Some(|_, _| Ok(smallvec![false.into()]))),
    Native("debug", Some(|_, _| Ok(smallvec![]))),
];

fn error_table(vm: &mut Vm, message: &str) -> Result<Value, Fault> {
    tagged(vm, "err", format!("ERR {message}").as_bytes()).map(Value::Table)
}

fn refuse(vm: &mut Vm, message: &str) -> Outcome {
    Err(Fault::Error(error_table(vm, message)?))
}

/// A message of one word gets the usual code before it.
fn error_reply(vm: &mut Vm, args: &[Value]) -> Outcome {
    let [Value::Text(text)] = args else {
        return Ok(smallvec![error_table(vm, "wrong number or type of arguments")?]);
    };
    vm.meter.burn(text.bytes.len() as u64);
    let text = c_string(&text.bytes);
    let text = text.strip_prefix('-').unwrap_or(&text);
    let (code, message) = text.split_once(' ').unwrap_or(("ERR", text));
    Ok(smallvec![
        tagged(vm, "err", format!("{code} {}", message.trim_matches(['\r', '\n'])).as_bytes())?.into()
    ])
}

fn status_reply(vm: &mut Vm, args: &[Value]) -> Outcome {
    Ok(smallvec![match args {
        [Value::Text(text)] => tagged(vm, "ok", &text.bytes)?.into(),
        _ => error_table(vm, "wrong number or type of arguments")?,
    }])
}

fn sha1_hex(vm: &mut Vm, args: &[Value]) -> Outcome {
    let [value] = args else { return refuse(vm, "wrong number of arguments") };
    let text = value.to_text().unwrap_or_default();
    vm.meter.burn(200 + text.len() as u64);
    vm.meter.check()?;
    Ok(smallvec![vm.new_text(sha1(&text).into_bytes())?])
}

/// There is no log to write to.
fn log(vm: &mut Vm, args: &[Value]) -> Outcome {
    match args.first().and_then(Value::to_number).map(|level| level as i32) {
        _ if args.len() < 2 => refuse(vm, "redis.log() requires two arguments or more."),
        None => refuse(vm, "First argument must be a number (log level)."),
        Some(0..=3) => Ok(smallvec![]),
        Some(_) => refuse(vm, "Invalid log level."),
    }
}

fn set_replication(vm: &mut Vm, args: &[Value]) -> Outcome {
    match args {
        [flags] if (0..=3).contains(&(flags.to_number().unwrap_or(0.0) as i32)) => Ok(smallvec![]),
        [_] => refuse(vm, "Invalid replication flags. Use REPL_AOF, REPL_REPLICA, REPL_ALL or REPL_NONE."),
        _ => refuse(vm, "redis.set_repl() requires one argument."),
    }
}

/// The one user may run everything.
fn may_run(vm: &mut Vm, args: &[Value]) -> Outcome {
    vm.meter.burn(20 * CALL_FUEL);
    match words(args) {
        Ok(words) if commands::is_redis_command(&words[0]) => Ok(smallvec![true.into()]),
        Ok(_) => refuse(vm, "Invalid command passed to redis.acl_check_cmd()"),
        Err(problem) => refuse(vm, problem),
    }
}

/// A number keeps all of its digits here, unlike in `tostring`.
fn words(args: &[Value]) -> Result<SmallVec<[Cow<'_, [u8]>; 8]>, &'static str> {
    if args.is_empty() {
        return Err("Please specify at least one argument for this redis lib call");
    }
    let mut words = SmallVec::new();
    for arg in args {
        words.push(match arg {
            Value::Text(text) => Cow::Borrowed(&text.bytes[..]),
            Value::Number(number) if number.is_nan() => {
                Cow::Borrowed(if number.is_sign_negative() { &b"-nan"[..] } else { b"nan" })
            }
            // Adding 0 takes the sign off a zero.
            Value::Number(number) => Cow::Owned(score::format(*number + 0.0).into_bytes()),
            _ => return Err("Lua redis lib command arguments must be strings or integers"),
        });
    }
    Ok(words)
}

pub struct Link<'a> {
    pub redis: &'a mut dyn Redis,
    pub observer: &'a Observer<'a>,
    /// What `redis.setresp` has chosen.
    pub protocol: &'a Cell<Protocol>,
}

impl Link<'_> {
    fn set_protocol(&self, vm: &mut Vm, args: &[Value]) -> Outcome {
        self.protocol.set(match args.first().and_then(Value::to_number).map(|version| version as i32) {
            _ if args.len() != 1 => return refuse(vm, "redis.setresp() requires one argument."),
            Some(2) => Protocol::Resp2,
            Some(3) => Protocol::Resp3,
            _ => return refuse(vm, "RESP version must be 2 or 3."),
        });
        Ok(smallvec![])
    }

    fn send(&mut self, vm: &mut Vm, words: &[Cow<[u8]>]) -> Result<(Value, bool), Fault> {
        let argv: SmallVec<[&[u8]; 8]> = words.iter().map(|word| &word[..]).collect();
        vm.meter.burn(argv.iter().map(|word| ARGUMENT_FUEL + word.len() as u64).sum());
        vm.meter.check()?;
        let line = self.observer.call(vm, &argv);
        let (mut reply, work) = self.redis.call(&argv, line).ok_or(Fault::Stop(Stop::Host))?;
        vm.meter.burn(work);
        if self.protocol.get() == Protocol::Resp3
            && !matches!(reply, Reply::Error(_))
            && let Some(command) = commands::find(&argv)
        {
            reply = command.in_resp3(&argv, reply);
        }
        let value = convert::to_lua(vm, &reply)?;
        self.observer.answer(vm, &value, &reply);
        Ok((value, matches!(reply, Reply::Error(_))))
    }
}

impl Host for Link<'_> {
    fn invoke(&mut self, name: &'static str, vm: &mut Vm, args: &[Value]) -> Outcome {
        if name == "setresp" {
            return self.set_protocol(vm, args);
        }
        vm.meter.burn(CALL_FUEL);
        let (value, is_error) = match words(args) {
            Ok(words) => self.send(vm, &words)?,
            Err(problem) => (error_table(vm, problem)?, true),
        };
        if is_error && name == "call" { Err(Fault::Error(value)) } else { Ok(smallvec![value]) }
    }

    fn reach_line(&mut self, vm: &mut Vm) {
        self.observer.line(vm);
    }
}
