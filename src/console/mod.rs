//! Between people and the engine: pasted text in, redis-cli's output back, and help while typing.

mod advice;
mod assist;
mod lexer;
pub mod print;
mod prompt;
mod reader;
mod script;
mod shell;
mod syntax;

use std::sync::LazyLock;

use crate::words::{Catalog, catalog};
pub use advice::{Advice, Advisor};
pub use assist::{Assist, assist};
pub use reader::{MAX_PASTE_BYTES, Statement, TooLong, UNREADABLE, read};
pub use script::{find_script, script_words, tidy_script};
pub use shell::{EPOCH, Shell};

/// The words for [`Statement::notes`].
pub static NOTES: LazyLock<Catalog> = LazyLock::new(|| catalog!("console.txt"));

/// Roughly a letter or a digit, in any script. The exact test would bring in Unicode's tables.
fn is_in_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || !(c.is_ascii() || c.is_whitespace())
}
