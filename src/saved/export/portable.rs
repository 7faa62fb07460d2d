//! Which commands can go into an export as they are.

use crate::engine::Argv;
use crate::engine::commands::{Answer, COMMANDS, Command, Flag};

/// Whether it reads or writes keys, and would do the same to them on any server at any time.
pub fn is_portable(command: &Command, argv: &Argv) -> bool {
    let names_a_date =
        argv.iter().any(|word| word.eq_ignore_ascii_case(b"EXAT") || word.eq_ignore_ascii_case(b"PXAT"));
    if command.runs_script() {
        command.takes_source()
            && !names_a_date
            && argv.get(1).is_some_and(|source| is_portable_script(source))
    } else if command.has(Flag::Write) {
        command.is_portable && !command.has(Flag::Blocking) && !names_a_date
    } else {
        command.has(Flag::ReadOnly) && !command.has(Flag::Blocking)
    }
}

/// It goes by the words in the source. A script that is wrongly left out still has its keys written.
fn is_portable_script(source: &[u8]) -> bool {
    let source = String::from_utf8_lossy(source).to_ascii_uppercase().replace('"', "'");
    let unportable =
        COMMANDS.iter().filter(|command| !command.is_portable || command.answer != Answer::Exact);
    let mut words = unportable.map(Command::first_word).chain(["EXAT", "PXAT"]);
    !source.contains("RANDOM") && !words.any(|word| source.contains(&format!("'{word}'")))
}
