//! EVAL and SCRIPT, and the rules for a command that a script sends.

use std::rc::Rc;

use super::{Args, Command, Group, Outcome, args, database, find, is_redis_command, unknown};
use crate::engine::context::Context;
use crate::engine::effort::{ELEMENT_FUEL, Effort};
use crate::engine::script::{Launch, Redis, Script};
use crate::engine::{Error, Reply, cluster};
use crate::lua::FUEL;

/// The commands that look at every key or command, by how their names start.
const SURVEYING: [&str; 6] = ["KEYS", "SCAN", "INFO", "COMMAND", "FLUSH", "CLUSTER"];

struct Caller<'c, 'a> {
    cx: &'c mut Context<'a>,
    may_write: bool,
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
        } else if command.flags.contains("noscript") {
            return Err(Error::Fixed("This Redis command is not allowed from script"));
        } else if !self.may_write && (command.flags.starts_with("write") || command.name == "PFCOUNT") {
            return Err(Error::Fixed("Write commands are not allowed from read-only scripts."));
        }
        let keys = command.keys.of(argv).filter(|_| self.cx.engine.is_cluster).unwrap_or_default();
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
        let (elements, bytes) = command.sizes(argv, self.cx.keyspace());
        // Fuel bounds the script as a whole.
        let outer = std::mem::take(&mut self.cx.effort);
        let reply = self.cx.run(command, argv);
        let Effort { work, .. } = std::mem::replace(&mut self.cx.effort, outer);
        let replied = if let Reply::Bulk(bytes) = &reply { bytes.len() as u64 } else { 0 };
        let walked = match command.name {
            "LCS" => bytes * bytes / 8,
            // An 80-bit float with a large exponent is converted through numbers of thousands of digits.
            "INCRBYFLOAT" | "HINCRBYFLOAT" | "INCREX" => {
                let is_extreme = |word: &[u8]| {
                    word.len() > 40
                        || crate::engine::score::parse_bound(word).is_some()
                            && word.iter().any(|byte| b"eEpP".contains(byte))
                };
                if argv[2..].iter().any(|word| is_extreme(word)) || bytes > 40 || replied > 40 {
                    400_000
                } else {
                    3000
                }
            }
            "SRANDMEMBER" | "ZRANDMEMBER" | "HRANDFIELD" => reply.items().len() as u64 * ELEMENT_FUEL,
            "PFSELFTEST" | "COMMAND" => FUEL as u64 / 10,
            _ if SURVEYING.iter().any(|start| command.name.starts_with(start)) => {
                (u64::from(self.cx.keyspace().key_count()) + 1000) * ELEMENT_FUEL
            }
            _ if command.group == Group::HyperLogLog && command.walks => 20_000 * argv.len() as u64,
            _ if command.walks => 0,
            // A listpack is scanned or shifted, and a larger structure searched.
            _ => 4 * elements.min(512),
        };
        let grown = command.sizes(argv, self.cx.keyspace()).1.saturating_sub(bytes);
        Some((reply, work.get() + walked + replied / 32 + grown))
    }
}

/// The keys, and the other arguments.
fn split<'a>(args: Args<'a>) -> Result<(Args<'a>, Args<'a>), Error> {
    let count =
        u64::try_from(args::integer(args[1])?).or(Err(Error::Fixed("Number of keys can't be negative")))?;
    let parts = usize::try_from(count).ok().and_then(|count| args[2..].split_at_checked(count));
    parts.ok_or(Error::Fixed("Number of keys can't be greater than number of args"))
}

fn run(cx: &mut Context, script: &Rc<Script>, (keys, arguments): (Args, Args)) -> Outcome {
    let is_read_only = cx.command.ends_with("_RO");
    if is_read_only && script.has_flag("no-writes") == Some(false) {
        return Err(Error::Fixed("Can not execute a script with write flag using *_ro command."));
    } else if cx.engine.is_cluster && script.has_flag("no-cluster") == Some(true) {
        return Err(Error::Fixed("Can not run script on cluster, 'no-cluster' flag is set."));
    }
    cx.engine.scripts.note_use(script);
    let (database, mut random, trace) = (cx.database, cx.engine.script_random, cx.keyless_tracer());
    let mut fuel = FUEL;
    let launch = Launch { keys, arguments, values: &[], random: &mut random, fuel: &mut fuel, trace };
    cx.may_block = false;
    let reply = script.run(
        launch,
        &mut Caller {
            cx,
            may_write: !is_read_only && script.has_flag("no-writes") != Some(true),
            keeps_to_slot: script.has_flag("allow-cross-slot-keys") == Some(false),
            slot: keys.first().map(|key| cluster::slot(key)),
        },
    );
    // The script has run, so this can only stop the commands after it in a transaction.
    _ = cx.effort.spend(FUEL.abs_diff(fuel));
    // A SELECT in the script ends with it.
    (cx.database, cx.client_mut().database, cx.engine.script_random) = (database, database, random);
    Ok(reply.unwrap_or(Reply::Nil))
}

pub fn eval(cx: &mut Context, args: Args) -> Outcome {
    let (parts, script) = (split(args)?, cx.engine.scripts.load(args[0], false)?);
    run(cx, &script, parts)
}

pub fn evalsha(cx: &mut Context, args: Args) -> Outcome {
    let missing = || Error::Coded("NOSCRIPT No matching script. Please use EVAL.");
    let parts = if args[0].len() == 40 { split(args) } else { Err(missing()) }?;
    run(cx, &cx.engine.scripts.get(args[0]).ok_or_else(missing)?, parts)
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
