//! The wire protocol. Requests are the same in RESP2 and RESP3, which only adds types of reply.

use std::ops::{ControlFlow, Range};

use super::commands::Args;
use super::dispatch::slices;
use super::{Reply, Type, quoting};
use crate::structures::{Bytes, decimal};

const CRLF: &[u8] = b"\r\n";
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

/// `after` is the input that follows the request.
#[derive(Clone, Copy)]
enum Arrived<'a> {
    Part,
    Words { after: &'a [u8] },
    Inline { line: &'a [u8], after: &'a [u8] },
}

impl Reader {
    pub fn feed(&mut self, bytes: &[u8]) {
        self.input.drain(..std::mem::take(&mut self.start));
        self.input.extend_from_slice(bytes);
    }

    /// Hands over each request that is whole, with the bytes that follow it, until `take` breaks.
    pub fn read(&mut self, mut take: impl FnMut(Args, &[u8]) -> ControlFlow<()>) -> Result<(), String> {
        let mut argv = Vec::new();
        loop {
            let arrived = self.request.read(&self.input[self.start..], &mut argv)?;
            let (Arrived::Words { after } | Arrived::Inline { after, .. }) = arrived else { return Ok(()) };
            self.start = self.input.len() - after.len();
            let flow = if let Arrived::Inline { line, .. } = arrived {
                let words = quoting::split_words(line).ok_or("unbalanced quotes in request")?;
                if words.is_empty() { ControlFlow::Continue(()) } else { take(&slices(&words), &[]) }
            } else if argv.is_empty() {
                ControlFlow::Continue(())
            } else {
                take(&argv, after)
            };
            if flow.is_break() {
                return Ok(());
            }
        }
    }
}

/// Shows the first `count` requests in `input`, or those before one that is cut off, inline or malformed.
pub fn peek<'a>(mut input: &'a [u8], count: usize, mut look: impl FnMut(&[&'a [u8]])) {
    let mut request = Request::default();
    let mut argv = Vec::new();
    for _ in 0..count {
        let Ok(Arrived::Words { after }) = request.read(input, &mut argv) else { return };
        look(&argv);
        input = after;
    }
}

/// Reads a request that is whole and has only short words, as nearly all have. Returns what follows it.
#[inline(always)]
fn read_short<'a>(input: &'a [u8], argv: &mut Vec<&'a [u8]>) -> Option<&'a [u8]> {
    let (count, mut rest) = short_header(input.strip_prefix(b"*")?)?;
    argv.clear();
    for _ in 0..count {
        let (len, body) = short_header(rest.strip_prefix(b"$")?)?;
        rest = body.get(len + CRLF.len()..)?;
        argv.push(&body[..len]);
    }
    Some(rest)
}

/// A number under 100 that ends its line, and what follows the line.
#[inline(always)]
fn short_header(input: &[u8]) -> Option<(usize, &[u8])> {
    let value = |digit: &u8| usize::from(digit - b'0');
    match input {
        [ones @ b'0'..=b'9', b'\r', b'\n', rest @ ..] => Some((value(ones), rest)),
        [tens @ b'1'..=b'9', ones @ b'0'..=b'9', b'\r', b'\n', rest @ ..] => {
            Some((10 * value(tens) + value(ones), rest))
        }
        _ => None,
    }
}

impl Request {
    /// Goes on from where it was. Once the request is whole, `argv` has its words and this is ready for the next.
    #[inline(always)]
    fn read<'a>(&mut self, input: &'a [u8], argv: &mut Vec<&'a [u8]>) -> Result<Arrived<'a>, String> {
        if self.len == 0
            && let Some(after) = read_short(input, argv)
        {
            return Ok(Arrived::Words { after });
        }
        self.read_by_lines(input, argv)
    }

    fn read_by_lines<'a>(
        &mut self,
        input: &'a [u8],
        argv: &mut Vec<&'a [u8]>,
    ) -> Result<Arrived<'a>, String> {
        loop {
            let rest = &input[self.len..];
            let Some(newline) = rest.iter().position(|byte| *byte == b'\n') else {
                return match rest {
                    _ if rest.len() <= MAX_LINE_BYTES => Ok(Arrived::Part),
                    _ if self.missing > 0 => Err("too big bulk count string".into()),
                    [b'*', ..] => Err("too big mbulk count string".into()),
                    _ => Err("too big inline request".into()),
                };
            };
            let line = &rest[..newline];
            let after = self.len + newline + 1;
            let number = match line {
                [_, digits @ .., b'\r'] => decimal::parse_canonical(digits),
                _ => None,
            };

            match (rest[0], number) {
                (b'$', Some(len @ 0..=MAX_BULK_BYTES)) if self.missing > 0 => {
                    let end = after + len as usize;
                    if input.len() < end + CRLF.len() {
                        return Ok(Arrived::Part);
                    }
                    self.words.push(after..end);
                    self.len = end + CRLF.len();
                    self.missing -= 1;
                }
                (b'$', _) if self.missing > 0 => return Err("invalid bulk length".into()),
                (other, _) if self.missing > 0 => {
                    return Err(format!("expected '$', got '{}'", char::from(other)));
                }
                (b'*', Some(count)) if count <= i32::MAX.into() => {
                    self.len = after;
                    self.missing = count.max(0) as usize;
                }
                (b'*', _) => return Err("invalid multibulk length".into()),
                _ => return Ok(Arrived::Inline { line, after: &input[after..] }),
            }
            if self.missing == 0 {
                argv.clear();
                argv.extend(self.words.drain(..).map(|word| &input[word]));
                return Ok(Arrived::Words { after: &input[std::mem::take(&mut self.len)..] });
            }
        }
    }
}

pub fn encode(reply: &Reply, out: &mut Vec<u8>) {
    match reply {
        Reply::Status(text) => line(out, b'+', text.as_bytes()),
        Reply::Error(text) => line(out, b'-', text.as_bytes()),
        Reply::Int(value) => number_line(out, b':', *value),
        Reply::Nil => number_line(out, b'$', -1),
        Reply::NilArray => number_line(out, b'*', -1),
        Reply::Bulk(bytes) => bulk(out, bytes),
        Reply::Array(items) => aggregate(out, b'*', items.len(), items),
        Reply::Typed(kind, inner) => encode_typed(*kind, inner, out),
    }
}

fn encode_typed(kind: Type, inner: &Reply, out: &mut Vec<u8>) {
    let text = if let Reply::Bulk(bytes) = inner { &bytes[..] } else { &[] };
    let items = inner.items();
    match kind {
        Type::Null => line(out, b'_', b""),
        Type::Bool => line(out, b'#', if inner.int() == Some(1) { b"t" } else { b"f" }),
        Type::Double => line(out, b',', text),
        Type::BigNumber => line(out, b'(', text),
        Type::Verbatim(format) => {
            number_line(out, b'=', (format.len() + 1 + text.len()) as i64);
            out.extend_from_slice(&format);
            line(out, b':', text);
        }
        Type::Map => aggregate(out, b'%', items.len() / 2, items),
        Type::Set => aggregate(out, b'~', items.len(), items),
        Type::Push => aggregate(out, b'>', items.len(), items),
    }
}

fn aggregate(out: &mut Vec<u8>, marker: u8, count: usize, items: &[Reply]) {
    number_line(out, marker, count as i64);
    for item in items {
        match item {
            Reply::Bulk(bytes) => bulk(out, bytes),
            _ => encode(item, out),
        }
    }
}

#[inline(always)]
fn bulk(out: &mut Vec<u8>, bytes: &Bytes) {
    number_line(out, b'$', bytes.len() as i64);
    bytes.append_to(out);
    out.extend_from_slice(CRLF);
}

#[inline(always)]
fn number_line(out: &mut Vec<u8>, marker: u8, number: i64) {
    // Nearly every length has one or two digits. Writing a fixed number of bytes needs no call to copy them.
    let digit = |value: i64| b'0' + value as u8;
    match number {
        0..10 => out.extend_from_slice(&[marker, digit(number), b'\r', b'\n']),
        10..100 => out.extend_from_slice(&[marker, digit(number / 10), digit(number % 10), b'\r', b'\n']),
        _ => {
            let mut digits = [0; decimal::MAX_LEN];
            let start = decimal::write_at_end(number, &mut digits);
            line(out, marker, &digits[start..]);
        }
    }
}

fn line(out: &mut Vec<u8>, marker: u8, text: &[u8]) {
    out.push(marker);
    out.extend_from_slice(text);
    out.extend_from_slice(CRLF);
}
