//! Between people and the engine: pasted text in, redis-cli's output back, and help while typing.
//!
//! `reader` goes through a paste line by line. It takes off a `prompt` or a `list` mark, asks `guess`
//! what the rest is, and hands it to `command` if it is for Redis or to `shell` if it is for a shell.
//! Either way the result is [`Statement`]s: words to send, or the reason why a line was not sent.

mod advice;
mod assist;
mod bad_word;
mod command;
pub mod guess;
mod lexer;
mod list;
mod monitor;
pub mod output;
pub mod print;
mod prompt;
mod reader;
mod script;
mod shell;
mod statement;
mod syntax;
mod waiting;

use std::sync::LazyLock;

use crate::words::{Catalog, catalog};
pub use advice::{Advice, Advisor, is_near};
pub use assist::{Assist, assist};
pub use bad_word::bad_word;
pub use reader::{MAX_CLIENTS, MAX_PASTE_BYTES, TooLong, read};
pub use script::{find_script, script_in_place, script_words, tidy_script};
pub use shell::{EPOCH, Shell};
pub use statement::{Statement, UNREADABLE};

/// The words for [`Statement::notes`].
pub static NOTES: LazyLock<Catalog> = LazyLock::new(|| catalog!("console.txt"));
