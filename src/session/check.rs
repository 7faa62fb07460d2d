//! Checking the blocks of a note without a page.

use crate::console::print::{self, Script};
use crate::console::{self, Advisor, EPOCH, NOTES, Shell};
use crate::engine::commands::{self, Answer, is_redis_command};
use crate::engine::{Engine, Reply};
use crate::trace::ClientId;
use crate::words::{Language, phrase};

/// Something to say about a line of a block.
pub struct Finding {
    pub block: usize,
    pub line: usize,
    pub is_fault: bool,
    pub text: String,
}

/// For a block that is not marked as Redis: whether at least half of its lines are commands.
pub fn looks_like_redis(text: &str) -> bool {
    // These are a shell's too.
    let is_command = |name: &[u8]| {
        is_redis_command(name)
            && ![
                &b"echo"[..],
                b"set",
                b"time",
                b"ping",
                b"sort",
                b"eval",
                b"exec",
                b"type",
                b"info",
                b"wait",
                b"command",
            ]
            .contains(&name)
    };
    let statements = console::read(text).unwrap_or_default();
    let commands = statements.iter().filter(|statement| match &statement.argv {
        Ok(argv) => is_command(&argv[0]),
        Err(line) => line.split(' ').take(2).any(|word| is_command(word.as_bytes())),
    });
    2 * commands.count() >= statements.len().max(1)
}

fn agrees(answer: Answer, reply: &Reply, printed: &[String]) -> bool {
    let is_unordered = answer == Answer::Unordered;
    let tidy = |line: &str| {
        let line = line
            .split(" # ")
            .next()
            .unwrap_or_default()
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ")
            .replace("(empty list or set)", "(empty array)");
        line.split_once(") ").filter(|_| is_unordered).map_or(line.clone(), |(_, item)| item.into())
    };
    let lines = |text: &str| {
        let mut lines: Vec<String> = text.lines().map(tidy).collect();
        crate::structures::order::sort_by(&mut lines, |a, b| {
            if is_unordered { a.cmp(b) } else { std::cmp::Ordering::Equal }
        });
        lines
    };
    [Script::Readable, Script::Bytes]
        .into_iter()
        .any(|script| lines(&print::reply(reply, script)) == lines(&printed.join("\n")))
        || (answer == Answer::Varying && !matches!(reply, Reply::Error(_)))
}

/// Runs blocks on one engine, in order. An error is a fault unless the block prints that very error.
#[inline(never)]
pub fn check(blocks: &[String], language: Language) -> Vec<Finding> {
    let (mut engine, mut shell, mut advisor, mut findings) =
        (Engine::new(1, EPOCH), Shell::new(1), Advisor::default(), Vec::new());
    let say = |phrase: &_| NOTES.text(language, phrase);
    for (block, text) in blocks.iter().enumerate() {
        let statements = shell.read(text, EPOCH).unwrap_or_else(|_| {
            vec![console::Statement {
                line: 1,
                argv: Err(String::new()),
                notes: vec![phrase!("note.too_much")],
                printed: Vec::new(),
            }]
        });
        for console::Statement { line, argv, notes, printed } in statements {
            let Ok(argv) = argv else {
                findings.push(Finding { block, line, is_fault: true, text: notes.iter().map(say).collect() });
                continue;
            };
            let (before, reply) = (engine.clone(), engine.call(&argv));
            let (name, output) = (
                String::from_utf8_lossy(&argv[0]).to_ascii_uppercase(),
                print::start_of_reply(&reply, Script::Readable, 2000),
            );
            let answer = commands::find(&argv).map_or(Answer::Exact, |command| command.answer);
            let mut said: Vec<String> = match &reply {
                _ if !printed.is_empty() && agrees(answer, &reply, &printed) => continue,
                _ if !printed.is_empty() => vec![say(&phrase!(
                    "note.differs",
                    name,
                    printed = printed.join(" ⏎ "),
                    output = output.replace('\n', " ⏎ ")
                ))],
                Reply::Error(_) => vec![output],
                _ => Vec::new(),
            };
            let is_fault = !said.is_empty();
            for advice in advisor.advise([&before, &engine], ClientId::FIRST, &argv, Some(&reply)) {
                said.extend(advice.phrases().map(|phrase| say(&phrase)));
            }
            findings.extend((!said.is_empty()).then(|| Finding {
                block,
                line,
                is_fault,
                text: said.join("\n"),
            }));
        }
    }
    findings
}
