//! EVAL and SCRIPT, and the rules for a command that a script sends.

use std::rc::Rc;

use super::{Args, Command, Cost, Flag, Outcome, args, database, find, is_redis_command, unknown};
use crate::engine::context::{Context, Via};
use crate::engine::effort::{ELEMENT_FUEL, Sizes};
use crate::engine::eviction::OUT_OF_MEMORY;
use crate::engine::script::{Launch, Redis, Script};
use crate::engine::{Error, Protocol, Reply, cluster, score};
use crate::lua::FUEL;

struct Caller<'c, 'a> {
    cx: &'c mut Context<'a>,
    /// That of the client who sent the script.
    protocol: Protocol,
    may_write: bool,
    /// Until its first write. After that it must be let finish, since nothing is rolled back.
    is_short_of_memory: bool,
    /// In a cluster, a script with a `#!lua` line keeps to the slot of its first key.
    keeps_to_slot: bool,
    slot: Option<u16>,
}

impl Caller<'_, '_> {
    fn admit(&mut self, argv: Args) -> Result<&'static Command, Error> {
        let command = find(argv).ok_or_else(|| match unknown(argv) {
            Error::Arity(_) => Error::Fixed("Wrong number of args calling Redis command from script"),
            Error::Other(text) if is_redis_command(argv[0]) && text.starts_with('\'') => Error::Other(text),
            _ => Error::Fixed("Unknown Redis command called from script"),
        })?;
        if !command.takes(argv.len()) {
            return Err(Error::Fixed("Wrong number of args calling Redis command from script"));
        } else if command.has(Flag::NoScript) {
            return Err(Error::Fixed("This Redis command is not allowed from script"));
        } else if !self.may_write && (command.has(Flag::Write) || command.writes_cache || command.publishes())
        {
            return Err(Error::Fixed("Write commands are not allowed from read-only scripts."));
        }
        if self.is_short_of_memory && command.has(Flag::DenyOom) {
            return Err(OUT_OF_MEMORY);
        }
        self.is_short_of_memory &= !command.has(Flag::Write);
        if !self.cx.engine.is_cluster {
            return Ok(command);
        }
        let keys = command.keys.of(argv).unwrap_or_default();
        self.cx.check_slots(keys.iter().copied()).map_err(|_| {
            let name = super::wire_name(command.name);
            Error::Other(format!(
                "Command '{name}' in script attempted to access keys that don't hash to the same slot"
            ))
        })?;
        match keys.first().map(|key| cluster::slot(key)) {
            Some(slot) if self.keeps_to_slot && *self.slot.get_or_insert(slot) != slot => {
                Err(Error::Fixed("Script attempted to access keys that do not hash to the same slot"))
            }
            _ => Ok(command),
        }
    }
}

impl Redis for Caller<'_, '_> {
    fn call(&mut self, argv: Args, _: u32) -> Option<(Reply, u64)> {
        let command = match self.admit(argv) {
            Ok(command) => command,
            Err(error) => return Some((error.into(), 100 * ELEMENT_FUEL)),
        };
        let before = Sizes::of(command, argv, self.cx.keyspace());
        // Fuel bounds the script as a whole, so each of its commands starts a count of its own.
        let outer = std::mem::take(&mut self.cx.effort);
        let via = std::mem::replace(&mut self.cx.via, Via::Script);
        let reply = self.cx.run(command, argv);
        self.cx.via = via;
        let counted = std::mem::replace(&mut self.cx.effort, outer).work.get();

        let uncounted = match command.cost {
            // A listpack is scanned or shifted, and a larger structure searched.
            Cost::Search => 4 * before.elements.min(512),
            Cost::Walk => 0,
            Cost::Registers => 20_000 * argv.len() as u64,
            Cost::Quadratic => before.bytes * before.bytes / 8,
            Cost::LongDouble => long_double_fuel(&argv[2..], before.bytes.max(bulk_len(&reply))),
            Cost::Sample => reply.items().len() as u64 * ELEMENT_FUEL,
            Cost::Survey => (u64::from(self.cx.keyspace().key_count()) + 1000) * ELEMENT_FUEL,
            Cost::Heavy => FUEL as u64 / 10,
        };
        let grown = Sizes::of(command, argv, self.cx.keyspace()).bytes.saturating_sub(before.bytes);
        let fuel = counted + uncounted + bulk_len(&reply) / 32 + grown;
        Some((reply, fuel))
    }

    fn protocol(&self) -> Protocol {
        self.protocol
    }
}

fn bulk_len(reply: &Reply) -> u64 {
    match reply {
        Reply::Bulk(bytes) => bytes.len() as u64,
        _ => 0,
    }
}

/// An 80-bit float with a large exponent is converted through numbers of thousands of digits.
fn long_double_fuel(args: Args, value_len: u64) -> u64 {
    let has_exponent =
        |word: &[u8]| score::parse_bound(word).is_some() && word.iter().any(|byte| b"eEpP".contains(byte));
    let is_extreme = value_len > 40 || args.iter().any(|word| word.len() > 40 || has_exponent(word));
    if is_extreme { 400_000 } else { 3000 }
}

/// What a script sees as KEYS and ARGV.
struct Inputs<'a> {
    keys: Args<'a>,
    arguments: Args<'a>,
}

impl<'a> Inputs<'a> {
    /// `numkeys key... argument...`
    fn parse(args: Args<'a>) -> Result<Self, Error> {
        let count = args::integer(args[0])?;
        if count < 0 {
            return Err(Error::Fixed("Number of keys can't be negative"));
        }
        match args[1..].split_at_checked(args::clamp(count) as usize) {
            Some((keys, arguments)) => Ok(Self { keys, arguments }),
            None => Err(Error::Fixed("Number of keys can't be greater than number of args")),
        }
    }
}

fn run(cx: &mut Context, script: &Rc<Script>, Inputs { keys, arguments }: Inputs) -> Outcome {
    let is_read_only = cx.is_read_only;
    if is_read_only && script.has_flag("no-writes") == Some(false) {
        return Err(Error::Fixed("Can not execute a script with write flag using *_ro command."));
    } else if cx.engine.is_cluster && script.has_flag("no-cluster") == Some(true) {
        return Err(Error::Fixed("Can not run script on cluster, 'no-cluster' flag is set."));
    }
    let is_short_of_memory = cx.is_out_of_memory && script.has_flag("allow-oom") != Some(true);
    if is_short_of_memory && script.has_flag("no-writes") == Some(false) {
        return Err(OUT_OF_MEMORY);
    }
    cx.engine.scripts.note_use(script);
    let database = cx.database;
    let mut random = cx.engine.script_random;
    let mut fuel = FUEL;
    let trace = cx.keyless_tracer();
    let launch = Launch { keys, arguments, values: &[], random: &mut random, fuel: &mut fuel, trace };
    cx.may_block = false;
    let protocol = std::mem::take(&mut cx.protocol);
    let reply = script.run(
        launch,
        &mut Caller {
            cx,
            protocol,
            may_write: !is_read_only && script.has_flag("no-writes") != Some(true),
            is_short_of_memory,
            keeps_to_slot: script.has_flag("allow-cross-slot-keys") == Some(false),
            slot: keys.first().map(|key| cluster::slot(key)),
        },
    );
    cx.protocol = protocol;
    cx.engine.script_random = random;
    // The script has run, so this can only stop the commands after it in a transaction.
    _ = cx.effort.spend(FUEL.abs_diff(fuel));
    // A SELECT in the script ends with it.
    cx.database = database;
    cx.client_mut().database = database;
    Ok(reply.unwrap_or(Reply::Nil))
}

pub fn eval(cx: &mut Context, args: Args) -> Outcome {
    let inputs = Inputs::parse(&args[1..])?;
    let script = cx.engine.scripts.load(args[0], false)?;
    run(cx, &script, inputs)
}

pub fn evalsha(cx: &mut Context, args: Args) -> Outcome {
    const MISSING: Error = Error::Coded("NOSCRIPT No matching script. Please use EVAL.");
    let sha = args[0];
    if sha.len() != 40 {
        return Err(MISSING);
    }
    let inputs = Inputs::parse(&args[1..])?;
    let script = cx.engine.scripts.get(sha).ok_or(MISSING)?;
    run(cx, &script, inputs)
}

pub fn load(cx: &mut Context, args: Args) -> Outcome {
    Ok(Reply::bulk(&cx.engine.scripts.load(args[0], true)?.sha))
}

pub fn exists(cx: &mut Context, args: Args) -> Outcome {
    Ok(Reply::Array(args.iter().map(|sha| Reply::Int(cx.engine.scripts.get(sha).is_some().into())).collect()))
}

pub fn flush(cx: &mut Context, args: Args) -> Outcome {
    database::check_flush_mode(args).or(Err(Error::Fixed("SCRIPT FLUSH only support SYNC|ASYNC option")))?;
    cx.engine.scripts = Rc::default();
    Ok(Reply::ok())
}

/// A script has always ended before the next command is read.
pub fn kill(_: &mut Context, _: Args) -> Outcome {
    Err(Error::Coded("NOTBUSY No scripts in execution right now."))
}
