//! Lua as Redis runs it: the `redis` library, the conversions and the error texts.
//!
//! A script sends its commands to a [`Redis`]. For EVAL that is the engine itself; the race lab
//! puts a log of replies there, to run the same program as a client.

mod cache;
mod convert;
mod library;
mod observer;

use std::cell::Cell;
use std::rc::Rc;

use super::{Error, Protocol, Reply};
use crate::lua::{self, Chunk, Fault, MEMORY_BYTES, Random, Stop, Value, Vm};
use crate::trace::Tracer;
pub(super) use cache::Cache;
use library::{Link, SANDBOX};
use observer::Observer;

const CHUNK_NAME: &str = "@user_script";
/// The compiler's memory grows with the source, which is not metered.
const MAX_SOURCE_BYTES: usize = 1 << 20;
const FLAGS: [&str; 5] = ["no-writes", "allow-oom", "allow-stale", "no-cluster", "allow-cross-slot-keys"];

pub struct Script {
    pub sha: String,
    source: Rc<str>,
    chunk: Chunk,
    /// Those of its `#!lua` line, if it has one.
    flags: Option<Vec<&'static str>>,
}

pub trait Redis {
    /// The reply, and the work that it took in units of fuel. `None` ends the run.
    fn call(&mut self, argv: &[&[u8]], line: u32) -> Option<(Reply, u64)>;

    /// The protocol in which the script's own result is wanted. Replies to `call` are always in RESP2.
    fn protocol(&self) -> Protocol {
        Protocol::Resp2
    }
}

pub struct Launch<'a> {
    pub keys: &'a [&'a [u8]],
    pub arguments: &'a [&'a [u8]],
    /// What `...` is.
    pub values: &'a [Reply],
    pub random: &'a mut Random,
    /// What is left of it afterwards is written back.
    pub fuel: &'a mut i64,
    pub trace: Tracer<'a>,
}

pub(super) fn sha1(bytes: &[u8]) -> String {
    sha1_smol::Sha1::from(bytes).digest().to_string()
}

fn read_shebang(line: &str) -> Result<Vec<&'static str>, String> {
    let mut words = line.split_ascii_whitespace();
    if let Some(engine) = words.next().filter(|engine| *engine != "#!lua") {
        return Err(format!("Unexpected engine in script shebang: {engine}"));
    }
    let mut flags = Vec::new();
    for option in words {
        let listed = option.strip_prefix("flags=").ok_or(format!("Unknown lua shebang option: {option}"))?;
        for flag in listed.split(',').filter(|_| !listed.is_empty()) {
            let known = FLAGS.into_iter().find(|known| *known == flag);
            flags.push(known.ok_or(format!("Unexpected flag in script shebang: {flag}"))?);
        }
    }
    Ok(flags)
}

impl Script {
    pub fn compile(source: &[u8]) -> Result<Self, Error> {
        if source.len() > MAX_SOURCE_BYTES {
            return Err(Error::Fixed("zscope takes scripts of at most 1 MB"));
        }
        let mut body = source;
        let mut flags = None;
        if source.starts_with(b"#!") {
            let end = source
                .iter()
                .position(|byte| *byte == b'\n')
                .ok_or(Error::Fixed("Invalid script shebang"))?;
            flags = Some(read_shebang(&String::from_utf8_lossy(&source[..end])).map_err(Error::Other)?);
            body = &source[end..];
        }
        let chunk = lua::compile(body, CHUNK_NAME)
            .map_err(|problem| Error::Other(format!("Error compiling script (new function): {problem}")))?;
        Ok(Self { sha: sha1(source), source: String::from_utf8_lossy(source).into(), chunk, flags })
    }

    /// `None` for a script with no `#!lua` line, which declares nothing.
    pub(super) fn has_flag(&self, flag: &str) -> Option<bool> {
        self.flags.as_ref().map(|flags| flags.contains(&flag))
    }

    /// `None` if `redis` ended the run.
    pub fn run(&self, launch: Launch, redis: &mut dyn Redis) -> Option<Reply> {
        SANDBOX.with(|sandbox| {
            let observer = Observer::new(launch.trace, &self.source);
            let wanted = redis.protocol();
            let chosen = Cell::new(Protocol::Resp2);
            let mut link = Link { redis, observer: &observer, protocol: &chosen };
            let mut vm = Vm::new(&sandbox.library, &mut link, *launch.random, *launch.fuel);
            let mut run = || {
                convert::fill(&mut vm, sandbox.keys, launch.keys)?;
                convert::fill(&mut vm, sandbox.arguments, launch.arguments)?;
                let values: Result<Vec<_>, _> =
                    launch.values.iter().map(|value| convert::to_lua(&mut vm, value)).collect();
                observer.begin(&mut vm, sandbox.keys, sandbox.arguments);
                let value = vm.run(&self.chunk, &values?)?.into_iter().next().unwrap_or_default();
                let reply = convert::to_reply(&vm, &value, chosen.get(), 0)?;
                Ok((if wanted == Protocol::Resp2 { reply.into_resp2() } else { reply }, value))
            };
            let (reply, value) = match run() {
                Ok(returned) => returned,
                Err(Fault::Stop(Stop::Host)) => (Reply::NilArray, Value::Nil),
                Err(fault) => (convert::error(&self.describe(&vm, fault, *launch.fuel)), Value::Nil),
            };
            *launch.random = vm.random;
            *launch.fuel = vm.meter.fuel();
            observer.end(&vm, &value, &reply);
            // No script returns this nil.
            if reply == Reply::NilArray { None } else { Some(reply) }
        })
    }

    fn describe(&self, vm: &Vm, fault: Fault, fuel: i64) -> String {
        let stopped =
            |why: String| format!("ERR zscope stopped the script, which {why}. What it had written stays.");
        let message = match fault {
            Fault::Stop(Stop::Memory) => stopped(format!("needs more than {} MB", MEMORY_BYTES >> 20)),
            Fault::Stop(_) => stopped(format!("has not ended after {} million steps", fuel / 1_000_000)),
            Fault::Error(Value::Table(error)) => vm
                .field(error, "err")
                .to_text()
                .map_or("ERR unknown error".into(), |text| convert::c_string(&text)),
            Fault::Error(value) => format!("ERR {}", convert::c_string(&value.display())),
        };
        let (source, line) = vm.location().unwrap_or((CHUNK_NAME, 1));
        format!("{message} script: {}, on {source}:{line}.", self.sha)
    }
}
