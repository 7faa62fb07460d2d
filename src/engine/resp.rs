//! The RESP2 wire protocol.

use std::ops::{ControlFlow, Range};

use super::commands::Args;
use super::dispatch::slices;
use super::{Reply, quoting};
use crate::structures::decimal;

const MAX_LINE_BYTES: usize = 64 * 1024;
const MAX_BULK_BYTES: i64 = 512 * 1024 * 1024;

/// Turns bytes in any chunking into requests, whose words are slices of those bytes.
#[derive(Default)]
pub struct Reader {
    input: Vec<u8>,
    /// Where the next request starts.
    start: usize,
    request: Request,
}

/// What has arrived of a request. Places count from its start.
#[derive(Default)]
struct Request {
    len: usize,
    words: Vec<Range<usize>>,
    missing: usize,
}

enum Arrived<'a> {
    Part,
    Words,
    Inline(&'a [u8]),
}

impl Reader {
    pub fn feed(&mut self, bytes: &[u8]) {
        self.input.drain(..std::mem::take(&mut self.start));
        self.input.extend_from_slice(bytes);
    }

    /// Hands over each request that is whole, until `take` breaks.
    pub fn read(&mut self, mut take: impl FnMut(Args) -> ControlFlow<()>) -> Result<(), String> {
        let mut argv = Vec::new();
        loop {
            let (input, inline) = (&self.input[self.start..], &mut Vec::new());
            match self.request.read(input)? {
                Arrived::Part => return Ok(()),
                Arrived::Words => self.request.words.iter().for_each(|word| argv.push(&input[word.clone()])),
                Arrived::Inline(line) => {
                    *inline = quoting::split_words(line).ok_or("unbalanced quotes in request")?
                }
            }
            self.start += std::mem::take(&mut self.request.len);
            self.request.words.clear();
            let flow = match (argv.is_empty(), inline.is_empty()) {
                (false, _) => take(&argv),
                (_, false) => take(&slices(inline)),
                _ => continue,
            };
            if flow.is_break() {
                return Ok(());
            }
            argv.clear();
        }
    }
}

impl Request {
    fn read<'a>(&mut self, input: &'a [u8]) -> Result<Arrived<'a>, String> {
        loop {
            let rest = &input[self.len..];
            let mut newline = 0;
            while newline < rest.len() && rest[newline] != b'\n' {
                newline += 1;
            }
            if newline == rest.len() {
                return match rest {
                    _ if rest.len() <= MAX_LINE_BYTES => Ok(Arrived::Part),
                    _ if self.missing > 0 => Err("too big bulk count string".into()),
                    [b'*', ..] => Err("too big mbulk count string".into()),
                    _ => Err("too big inline request".into()),
                };
            }
            let (line, after) = (&rest[..newline], self.len + newline + 1);
            let number = match line {
                [_, digit @ b'0'..=b'9', b'\r'] => Some(i64::from(digit - b'0')),
                [_, digits @ .., b'\r'] => decimal::parse_canonical(digits),
                _ => None,
            };

            match (rest[0], number) {
                (b'$', Some(len @ 0..=MAX_BULK_BYTES)) if self.missing > 0 => {
                    let end = after + len as usize;
                    if input.len() < end + 2 {
                        return Ok(Arrived::Part);
                    }
                    self.words.push(after..end);
                    (self.len, self.missing) = (end + 2, self.missing - 1);
                }
                (b'$', _) if self.missing > 0 => return Err("invalid bulk length".into()),
                (other, _) if self.missing > 0 => {
                    return Err(format!("expected '$', got '{}'", char::from(other)));
                }
                (b'*', Some(count)) if count <= i32::MAX.into() => {
                    (self.len, self.missing) = (after, count.max(0) as usize)
                }
                (b'*', _) => return Err("invalid multibulk length".into()),
                _ => {
                    self.len = after;
                    return Ok(Arrived::Inline(line));
                }
            }
            if self.missing == 0 {
                return Ok(Arrived::Words);
            }
        }
    }
}

pub fn encode(reply: &Reply, out: &mut Vec<u8>) {
    const BODY: usize = 1 + decimal::MAX_LEN + 2;
    const SHORT: usize = 23;

    let (marker, number) = match reply {
        Reply::Status(text) => return line(out, b"+", text.as_bytes()),
        Reply::Error(text) => return line(out, b"-", text.as_bytes()),
        Reply::Int(value) => (b':', *value),
        Reply::Nil => (b'$', -1),
        Reply::NilArray => (b'*', -1),
        Reply::Bulk(bytes) => (b'$', bytes.len() as i64),
        Reply::Array(items) => (b'*', items.len() as i64),
    };
    // The header and a short value are laid out together, since each append has a cost of its own.
    let mut piece = [0; BODY + SHORT + 2];
    let start = decimal::write_at_end(number, &mut piece[..BODY - 2]) - 1;
    (piece[start], piece[BODY - 2], piece[BODY - 1]) = (marker, b'\r', b'\n');
    match reply {
        Reply::Bulk(bytes) if number <= SHORT as i64 => {
            let end = BODY + number as usize;
            piece[BODY..end].copy_from_slice(bytes);
            (piece[end], piece[end + 1]) = (b'\r', b'\n');
            out.extend_from_slice(&piece[start..end + 2]);
        }
        Reply::Bulk(bytes) => line(out, &piece[start..BODY], bytes),
        _ => {
            out.extend_from_slice(&piece[start..BODY]);
            reply.items().iter().for_each(|item| encode(item, out));
        }
    }
}

fn line(out: &mut Vec<u8>, marker: &[u8], text: &[u8]) {
    [marker, text, b"\r\n"].iter().for_each(|part| out.extend_from_slice(part));
}
