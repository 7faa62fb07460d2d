//! The fields of a script, in the playground's editor and in the race lab.

use super::{Field, FieldKind, Refusal};
use crate::console::{script_in_place, script_words, tidy_script};
use crate::engine::Argv;
use crate::engine::script::Script;
use crate::words::phrase;

const EXAMPLE: &str = "local rank = redis.call('ZREVRANK', KEYS[1], ARGV[1])
if not rank then
  return 'not on the board'
end
local points = 100 * (rank + 1)
return redis.call('ZINCRBY', KEYS[1], points, ARGV[1])";

pub static FIELDS: [Field; 3] = [program(EXAMPLE), keys("demo:board"), arguments("wei")];

pub(super) const fn program(default: &'static str) -> Field {
    Field::code(FieldKind::Lua, "program", "field.program", default)
}

pub(super) const fn keys(default: &'static str) -> Field {
    Field::code(FieldKind::Words, "keys", "field.keys", default)
}

pub(super) const fn arguments(default: &'static str) -> Field {
    Field::code(FieldKind::Words, "arguments", "field.arguments", default)
}

pub(super) fn tidy(field: &Field, source: &str) -> Result<String, Refusal> {
    let source = script_in_place(source);
    tidy_script(&source).map_err(|why| field.refuse(why))
}

pub(super) fn compile(field: &Field, source: &str) -> Result<Script, Refusal> {
    Script::compile(source.as_bytes()).map_err(|error| field.refuse(phrase!("refusal.redis", error)))
}

pub(super) fn words(field: &Field, text: &str) -> Result<Argv, Refusal> {
    script_words(text).ok_or_else(|| field.refuse(phrase!("refusal.quotes")))
}

pub(super) fn eval(source: &str, keys: Argv, arguments: Argv) -> Argv {
    [super::timeline::argv!["EVAL", source, keys.len()], keys, arguments].concat()
}

/// The EVAL for the texts of [`FIELDS`].
pub fn command([source, keys, arguments]: &[String; 3]) -> Result<Argv, Refusal> {
    let source = tidy(&FIELDS[0], source)?;
    compile(&FIELDS[0], &source)?;
    Ok(eval(&source, words(&FIELDS[1], keys)?, words(&FIELDS[2], arguments)?))
}
