//! The RESP2 wire protocol.

use super::{Argv, Reply, quoting};
use crate::structures::decimal;

const MAX_LINE_BYTES: usize = 64 * 1024;
const MAX_BULK_BYTES: i64 = 512 * 1024 * 1024;

/// Turns bytes in any chunking into requests.
#[derive(Default)]
pub struct Reader {
    input: Vec<u8>,
    /// How much of the input has been read.
    done: usize,
    request: Request,
}

/// The words of a request that has not all arrived, and how many are still to come.
#[derive(Default)]
struct Request {
    partial: Argv,
    missing: usize,
}

impl Reader {
    pub fn feed(&mut self, bytes: &[u8]) {
        self.input.drain(..std::mem::take(&mut self.done));
        self.input.extend_from_slice(bytes);
    }

    /// `None` until a whole one has arrived.
    pub fn next_request(&mut self) -> Result<Option<Argv>, String> {
        while let Some(rest) = self.request.read_piece(&self.input[self.done..])? {
            self.done = self.input.len() - rest.len();
            if self.request.missing == 0 && !self.request.partial.is_empty() {
                return Ok(Some(std::mem::take(&mut self.request.partial)));
            }
        }
        Ok(None)
    }
}

impl Request {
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
