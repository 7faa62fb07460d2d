//! A line that MONITOR printed: `1782000000.123456 [0 127.0.0.1:50000] "SET" "k" "v"`.

use super::lexer::Lexer;
use crate::engine::Argv;
use crate::engine::quoting::split_words;

pub struct Logged<'a> {
    pub database: &'a str,
    /// A script sent it, and not a client.
    pub is_from_script: bool,
    pub argv: Argv,
}

pub fn parse(line: &str) -> Option<Logged<'_>> {
    let mut lexer = Lexer::new(line);
    // Over telnet, each line has the `+` of a status reply.
    lexer.eat("+");
    let time = lexer.take_while(|c| c.is_ascii_digit() || c == '.');
    if !time.contains('.') || !lexer.eat(" [") {
        return None;
    }
    let database = lexer.take_while(|c| c.is_ascii_digit());
    let (client, words) = lexer.rest.split_once("] ")?;
    let argv = split_words(words.as_bytes())?;
    if database.is_empty() || argv.is_empty() {
        return None;
    }
    Some(Logged { database, is_from_script: client.trim() == "lua", argv })
}
