//! Seeded Lua programs that end, and whose result depends on all that they did.

use zscope::structures::random::{Random, Stream};

const PRELUDE: &str = "local a, b, c, s, t, log = 1, 2.5, -7, 'seed', {3, 1, 2, x = 'y'}, {}
local function note(...) for i = 1, select('#', ...) do
  local v = select(i, ...)
  log[#log + 1] = v ~= v and 'nan' or type(v) == 'table' and #v or type(v) == 'number' and ('%.17g'):format(v + 0.5) or tostring(v)
end end
local function f(...) return ... end
";
const ENDING: &str = "note(a, b, c, s) for k, v in pairs(t) do note(k, v) end return log";

/// A capital letter after `$` names the list that fills its place. The first `simple` of a list end the recursion.
const GRAMMAR: [(char, usize, &[&str]); 5] = [
    (
        'N',
        9,
        &[
            "a",
            "b",
            "c",
            "1",
            "2",
            "3",
            "10",
            "0.25",
            "#t",
            "($N + $N)",
            "$N - $N",
            "$N * $N",
            "($N / 4)",
            "($N % 7)",
            "(- $N)",
            "(($N % 9 - $N % 1) * 2 ^ 2)",
            "#($S)",
            "math.floor($N)",
            "math.max($N, $N)",
            "($B and $N or $N)",
            "(tonumber($S) or 4)",
            "(f($N, $V))",
            "select('#', f($V, $V))",
            "bit.bxor($N % 999, 77)",
            "(($S):byte() or 0)",
            "(($S):find($P) or 0)",
            "redis.call('INCR', 'n')",
            "redis.call('RPUSH', 'l', $S)",
        ],
    ),
    (
        'S',
        7,
        &[
            "s",
            "'a'",
            "'12'",
            "''",
            "'hello world'",
            "'k:1,k:22'",
            "'(x)'",
            "($S .. $S):sub(1, 40)",
            "($S .. #t)",
            "($S):upper()",
            "($S):sub($N % 5, -2)",
            "($S):rep(2)",
            "($S):reverse()",
            "(($S):match($P) or '-') .. ''",
            "(($S):gsub($P, '<%0>'))",
            "('%5s|%-4d'):format($S, #t)",
            "type($V)",
            "(redis.call('LPOP', 'l') or 'none')",
        ],
    ),
    (
        'P',
        11,
        &[
            "'%a+'",
            "'%d'",
            "'l*'",
            "'^.'",
            "'.$'",
            "'(%w):(%d+)'",
            "'[^,]-,'",
            "'%b()'",
            "'o?'",
            "'%f[%w]%w'",
            "''",
        ],
    ),
    (
        'B',
        2,
        &[
            "true",
            "a < b",
            "$N <= $N",
            "$S < $S",
            "$V == $V",
            "not ($B)",
            "($B and $B)",
            "($B or $B)",
            "$N ~= $N",
        ],
    ),
    ('V', 4, &["nil", "false", "t.x", "t[2]", "$N", "$S", "($B)", "t[$S]", "t[#t]", "($V or $V)"]),
];
const STATEMENTS: [&str; 22] = [
    "a = $N",
    "b, c = $N, $N",
    "s = $S",
    "t[$S] = $V",
    "t[#t + 1] = $N",
    "t[#($S) + 1] = $V",
    "note($V, f($V, $V))",
    "note(table.remove(t))",
    "table.insert(t, 1, $S)",
    "note(pcall(function() return $V + $V end))",
    "note(pcall(function() local v = $V return v.field, #v end))",
    "if $B then $X else $X end",
    "if $B then $X elseif $B then $X end",
    "for i = 1, 3 do local a = i $X note(a) end",
    "for i = 6, 1, -2 do if $B then break end $X end",
    "do local n = 0 while n < 2 do n = n + 1 $X end end",
    "do local n = 0 repeat local b = n n = n + 1 $X until n > 1 end",
    "do local c, s = $N, $S $X note(c, s) end",
    "do local function g(a, ...) $X return a, ... end note(g($N, $V)) end",
    "do local fs = {} for i = 1, 2 do local b = $N fs[i] = function() b = b + i return b end end note(fs[1](), fs[2](), fs[1]()) end",
    "for w in ($S):gmatch($P) do note(w) end",
    "note(pcall(function() $X error($S) end))",
];
const SIMPLE_STATEMENTS: usize = 11;

fn expand(template: &str, depth: u32, random: &mut Random, out: &mut String) {
    let mut characters = template.chars().peekable();
    while let Some(character) = characters.next() {
        let Some(kind) = characters.next_if(|kind| character == '$' && kind.is_ascii_uppercase()) else {
            out.push(character);
            continue;
        };
        let (_, simple, choices) = GRAMMAR.into_iter().find(|(name, ..)| *name == kind).unwrap_or((
            'X',
            SIMPLE_STATEMENTS,
            &STATEMENTS,
        ));
        let choices = if depth == 0 { &choices[..simple] } else { choices };
        expand(choices[random.below(choices.len() as u32) as usize], depth.saturating_sub(1), random, out);
        out.push_str(if kind == 'X' { ";\n" } else { "" });
    }
}

pub fn program(seed: u64) -> String {
    let mut text = PRELUDE.to_owned();
    expand(&"$X".repeat(10), 4, &mut Random::new(seed, Stream::Lab), &mut text);
    text + ENDING
}

/// With a few bytes dropped, doubled or swapped for others.
pub fn damaged(text: &[u8], random: &mut Random) -> Vec<u8> {
    const ODD: &[u8] = b"()[]{}\"'\\=-.,;:%#\r\n$*09ex \xff";
    let mut bytes = text.to_vec();
    for _ in 0..=random.below(3) {
        let at = random.below(bytes.len() as u32 + 1) as usize;
        let span = at..bytes.len().min(at + random.below(6) as usize);
        let new = match random.below(3) {
            0 => Vec::new(),
            1 => bytes[span.clone()].repeat(2),
            _ => vec![ODD[random.below(ODD.len() as u32) as usize]],
        };
        bytes.splice(span, new);
    }
    bytes
}

/// The lines of a file under `tests/cases/lua`, after its heading.
pub fn snippets(file: &str) -> impl Iterator<Item = &str> {
    file.lines().skip(1)
}
