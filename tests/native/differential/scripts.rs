//! Lua against EVAL on Redis.

use std::collections::BTreeSet;

use zscope::console::print::{self, Script};
use zscope::structures::random::{Random, Stream};

use super::alike::Alike;
use super::judge::Judge;
use crate::support::programs::{damaged, program, snippets};

const LANGUAGE: &str = include_str!("../../cases/lua/language.lua");
const LIBRARIES: &str = include_str!("../../cases/lua/libraries.lua");
/// A reply keeps only a script's first value, and little of that. This spells all of them exactly.
const SPELLING: &str = "local function spell(v, depth) \
    if type(v) == 'number' then return v ~= v and 'nan' or ('%.17g'):format(v) \
    elseif type(v) == 'string' then return ('%q'):format(v) \
    elseif type(v) == 'table' and depth < 5 then \
      local parts = {} for k, item in pairs(v) do parts[#parts + 1] = spell(k, 5) .. '=' .. spell(item, depth + 1) end \
      return '{' .. table.concat(parts, ',') .. '}' \
    end return type(v) == 'boolean' and tostring(v) or type(v) end \
    local function all(...) return select('#', ...) .. spell({...}, 0) end ";

/// Reports every difference at once.
fn check_all(requests: impl Iterator<Item = Vec<Vec<u8>>>) {
    let (mut judge, mut differences) = (Judge::new(), String::new());
    for argv in requests {
        assert_eq!(judge.engine.call(&["FLUSHALL"]), judge.redis.call(&["FLUSHALL"]));
        let (ours, theirs) = (judge.engine.call(&argv), judge.redis.call(&argv));
        if !ours.alike(&theirs) {
            let [ours, theirs] = [ours, theirs].map(|reply| print::reply(&reply, Script::Readable));
            let (ours, theirs) =
                ours.lines().zip(theirs.lines()).find(|(a, b)| a != b).unwrap_or((&ours, &theirs));
            let source =
                String::from_utf8_lossy(&argv[if argv[0] == b"EVAL" { 1 } else { 2 }]).replace(SPELLING, "");
            differences += &format!("{source:?}\n  ours:   {ours}\n  theirs: {theirs}\n");
        }
    }
    assert!(differences.is_empty(), "{differences}");
}

fn eval(source: String) -> Vec<Vec<u8>> {
    ["EVAL", &source, "1", "key", "argument"].map(Vec::from).to_vec()
}

pub fn check_commands() -> BTreeSet<&'static str> {
    let mut judge = Judge::new();
    judge.check_script(include_str!("../../cases/scripts.redis"));
    // It can only be refused, since no script is running while a command is read.
    judge.agreed.insert("SCRIPT KILL");
    judge.agreed
}

#[test]
fn snippets_agree_in_their_replies_and_in_all_of_their_values() {
    let all: Vec<&str> = snippets(LANGUAGE).chain(snippets(LIBRARIES)).collect();
    assert!(all.len() > 350);
    let spelt = |source| format!("{SPELLING}return all(pcall(function(...) {source}\nend))");
    check_all(all.into_iter().flat_map(|source| [source.into(), spelt(source)]).map(eval));
}

#[test]
fn generated_programs_agree() {
    check_all((0..200 * super::seeds().end).map(program).map(eval));
}

#[test]
fn damaged_programs_compile_or_fail_alike() {
    let (all, mut random): (Vec<&str>, _) =
        (snippets(LANGUAGE).chain(snippets(LIBRARIES)).collect(), Random::new(1, Stream::Lab));
    let sources = all
        .iter()
        .cycle()
        .take(3000 * super::seeds().end as usize)
        .map(|source| damaged(source.as_bytes(), &mut random));
    check_all(sources.map(|source| vec![b"SCRIPT".to_vec(), b"LOAD".to_vec(), source]));
}

#[test]
fn the_least_recently_used_of_500_scripts_is_dropped() {
    let mut judge = Judge::new();
    judge.check_script("SCRIPT LOAD 'return -1'");
    for number in (0..500).chain([0, 500, 501]) {
        judge.check_script(&format!("EVAL 'return {number}' 0"));
    }
    for number in -1..4 {
        let sha =
            judge.redis.call(&["EVAL", "return redis.sha1hex(ARGV[1])", "0", &format!("return {number}")]);
        judge.engine.call(&["EVAL", "return redis.sha1hex(ARGV[1])", "0", ""]);
        judge.check_script(&format!("SCRIPT EXISTS {}", sha.text().unwrap()));
    }
}

#[test]
fn in_a_cluster_a_script_keeps_to_its_slot_as_in_redis() {
    Judge::cluster().check_script(
        r##"EVAL "return 1" 2 a b
        EVAL "return {redis.call('GET', 'a'), redis.call('GET', 'b')}" 0
        EVAL "return redis.call('MGET', 'a', 'b')" 0
        EVAL "#!lua\nreturn {redis.call('GET', 'a'), redis.call('GET', 'b')}" 0
        EVAL "#!lua\nreturn redis.call('GET', 'b')" 1 a
        EVAL "#!lua flags=allow-cross-slot-keys\nreturn redis.call('GET', 'b')" 1 a
        EVAL "#!lua flags=no-cluster\nreturn 1" 0"##,
    );
}
