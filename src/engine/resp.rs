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

    /// Hands over each request that is whole, with the bytes that follow it, until `take` breaks.
    pub fn read(&mut self, mut take: impl FnMut(Args, &[u8]) -> ControlFlow<()>) -> Result<(), String> {
        let mut argv = Vec::new();
        loop {
            let input = &self.input[self.start..];
            let mut inline = Vec::new();
            match self.request.read(input)? {
                Arrived::Part => return Ok(()),
                Arrived::Words => argv.extend(self.request.words.iter().map(|word| &input[word.clone()])),
                Arrived::Inline(line) => {
                    inline = quoting::split_words(line).ok_or("unbalanced quotes in request")?
                }
            }
            self.start += std::mem::take(&mut self.request.len);
            self.request.words.clear();
            let flow = if !argv.is_empty() {
                take(&argv, &self.input[self.start..])
            } else if !inline.is_empty() {
                take(&slices(&inline), &[])
            } else {
                continue;
            };
            if flow.is_break() {
                return Ok(());
            }
            argv.clear();
        }
    }
}

/// Shows the first `count` requests in `input`, or those before one that is cut off, inline or malformed.
pub fn peek<'a>(mut input: &'a [u8], count: usize, mut look: impl FnMut(&[&'a [u8]])) {
    let mut request = Request::default();
    let mut argv = Vec::new();
    for _ in 0..count {
        let Ok(Arrived::Words) = request.read(input) else { return };
        argv.clear();
        argv.extend(request.words.drain(..).map(|word| &input[word]));
        look(&argv);
        input = &input[std::mem::take(&mut request.len)..];
    }
}

impl Request {
    fn read<'a>(&mut self, input: &'a [u8]) -> Result<Arrived<'a>, String> {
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
                [_, digit @ b'0'..=b'9', b'\r'] => Some(i64::from(digit - b'0')),
                [_, tens @ b'1'..=b'9', ones @ b'0'..=b'9', b'\r'] => {
                    Some(i64::from((tens - b'0') * 10 + (ones - b'0')))
                }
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
