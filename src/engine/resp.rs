//! One client's side of the RESP2 wire protocol.

use super::{Argv, Engine, Error, Reply, quoting};
use crate::structures::decimal;

const MAX_LINE_BYTES: usize = 64 * 1024;
const MAX_BULK_BYTES: i64 = 512 * 1024 * 1024;

#[derive(Default)]
pub struct Connection {
    input: Vec<u8>,
    /// The words of a request that has not all arrived, and how many are still to come.
    partial: Argv,
    missing: usize,
    output: Vec<u8>,
    /// After a protocol error nothing more is read, as Redis would hang up.
    broken: bool,
}

impl Connection {
    /// Takes bytes in any chunking and runs each request that they complete.
    pub fn write(&mut self, engine: &mut Engine, bytes: &[u8]) {
        if self.broken {
            return;
        }
        let mut input = std::mem::take(&mut self.input);
        input.extend_from_slice(bytes);
        let mut rest = &input[..];
        loop {
            match self.read_piece(rest) {
                Ok(Some(after)) => rest = after,
                Ok(None) => break,
                Err(problem) => {
                    encode(&Error::Other(format!("Protocol error: {problem}")).into(), &mut self.output);
                    self.broken = true;
                    return;
                }
            }
            if self.missing == 0 && !self.partial.is_empty() {
                encode(&engine.call(&self.partial), &mut self.output);
                self.partial.clear();
            }
        }
        input.drain(..input.len() - rest.len());
        self.input = input;
    }

    /// The replies that are ready.
    pub fn read(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.output)
    }

    /// Reads one header, word or inline command. Returns what follows, or `None` to wait for more.
    fn read_piece<'a>(&mut self, input: &'a [u8]) -> Result<Option<&'a [u8]>, String> {
        let Some(newline) = input.iter().position(|&byte| byte == b'\n') else {
            return match input {
                _ if input.len() <= MAX_LINE_BYTES => Ok(None),
                _ if self.missing > 0 => Err("too big bulk count string".into()),
                [b'*', ..] => Err("too big mbulk count string".into()),
                _ => Err("too big inline request".into()),
            };
        };
        let (line, after) = (&input[..newline], &input[newline + 1..]);
        let number = || decimal::parse_canonical(line[1..].strip_suffix(b"\r")?);

        if self.missing > 0 {
            if input[0] != b'$' {
                return Err(format!("expected '$', got '{}'", char::from(input[0])));
            }
            let len = number()
                .filter(|len| (0..=MAX_BULK_BYTES).contains(len))
                .ok_or("invalid bulk length")? as usize;
            let Some(after_word) = after.get(len + 2..) else { return Ok(None) };
            self.partial.push(after[..len].to_vec());
            self.missing -= 1;
            return Ok(Some(after_word));
        }
        if input[0] == b'*' {
            let count =
                number().filter(|&count| count <= i32::MAX.into()).ok_or("invalid multibulk length")?;
            self.missing = count.max(0) as usize;
        } else {
            self.partial = quoting::split_words(line).ok_or("unbalanced quotes in request")?;
        }
        Ok(Some(after))
    }
}

pub fn encode(reply: &Reply, out: &mut Vec<u8>) {
    let mut line =
        |marker: &[u8], text: &[u8]| [marker, text, b"\r\n"].iter().for_each(|part| out.extend(*part));
    match reply {
        Reply::Status(text) => line(b"+", text.as_bytes()),
        Reply::Error(text) => line(b"-", text.as_bytes()),
        Reply::Int(value) => line(b":", &decimal::format(*value)),
        Reply::Nil => line(b"$", b"-1"),
        Reply::NilArray => line(b"*", b"-1"),
        Reply::Bulk(bytes) => {
            line(b"$", &decimal::format(bytes.len() as i64));
            line(b"", bytes);
        }
        Reply::Array(items) => {
            line(b"*", &decimal::format(items.len() as i64));
            items.iter().for_each(|item| encode(item, out));
        }
    }
}
