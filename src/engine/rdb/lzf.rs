//! LZF, with which Redis compresses long strings. It is a series of two kinds of run:
//!
//! | Bytes | Run |
//! |---|---|
//! | `000nnnnn`, and n + 1 bytes | These bytes as they are |
//! | `nnnddddd` `dddddddd` | n + 2 bytes again, from d + 1 bytes back. If n is 7, a byte in between adds to it. |
//!
//! Many series unpack to the same string. DUMP is to give Redis's bytes, so the compressor makes each choice
//! as Redis's does, which a library would not promise.

const MAX_LITERALS: usize = 32;
const MAX_DISTANCE: usize = 1 << 13;
const LONG_REPEAT: usize = 7;
const MAX_REPEAT: usize = 264;
/// Redis compares so many bytes of a long repeat before it looks at how far it may go.
const UNCHECKED_REPEAT: usize = 19;
/// A repeat is found by its first three bytes.
const KEY_BYTES: usize = 3;

/// `None` unless the runs give exactly `len` bytes.
pub fn unpack(mut runs: &[u8], len: usize) -> Option<Vec<u8>> {
    let mut out = Vec::new();
    while let Some(&first) = runs.split_off_first() {
        let first = usize::from(first);
        if first < MAX_LITERALS {
            out.extend(runs.split_off(..first + 1)?);
        } else {
            let mut count = first >> 5;
            if count == LONG_REPEAT {
                count += usize::from(*runs.split_off_first()?);
            }
            let distance = (first % 32) * 256 + usize::from(*runs.split_off_first()?) + 1;
            let from = out.len().checked_sub(distance)?;
            // A repeat may reach into the bytes that it writes.
            for at in from..from + count + 2 {
                out.push(out[at]);
            }
        }
        if out.len() > len {
            return None;
        }
    }
    (out.len() == len).then_some(out)
}

#[derive(Default)]
pub struct Compressor {
    /// By the hash of three bytes, where they were last seen.
    seen: Vec<usize>,
    /// Places are counted on from one string to the next, so that `seen` never has to be cleared.
    base: usize,
}

impl Compressor {
    /// `None` if it would save too little.
    pub fn pack(&mut self, text: &[u8]) -> Option<Vec<u8>> {
        self.seen.resize(1 << u16::BITS, 0);
        let mut out = Vec::new();
        let mut written = 0;
        let mut at = 0;
        while at + KEY_BYTES <= text.len() {
            let Some(earlier) = self.look_up(text, at) else {
                at += 1;
                continue;
            };
            let len = repeat_length(text, earlier, at);
            write_literals(&text[written..at], &mut out);
            write_repeat(at - earlier, len, &mut out);
            at += len;
            written = at;
            // Of the places within a repeat, only the last two are noted.
            if at + KEY_BYTES <= text.len() {
                self.look_up(text, at - 2);
                self.look_up(text, at - 1);
            }
        }
        self.base += text.len();

        // Redis wants to save four bytes, and keeps three in hand for the end of the text.
        let waiting = at - written;
        let size_so_far = out.len() + waiting + waiting / MAX_LITERALS + 1;
        write_literals(&text[written..], &mut out);
        (size_so_far + 3 + 4 <= text.len()).then_some(out)
    }

    /// Notes the three bytes at `at`, and returns where they stood before, if that is within reach.
    fn look_up(&mut self, text: &[u8], at: usize) -> Option<usize> {
        let key = u32::from_be_bytes([0, text[at], text[at + 1], text[at + 2]]);
        let hash = (key >> 8).wrapping_sub(key * 5) as u16;
        let noted = std::mem::replace(&mut self.seen[usize::from(hash)], self.base + at);
        // Redis never repeats from the very first byte.
        let earlier = noted.checked_sub(self.base).filter(|earlier| *earlier > 0)?;
        let is_same = text[earlier..][..KEY_BYTES] == text[at..][..KEY_BYTES];
        (is_same && at - earlier <= MAX_DISTANCE).then_some(earlier)
    }
}

fn repeat_length(text: &[u8], earlier: usize, at: usize) -> usize {
    let mut most = (text.len() - at - 2).min(MAX_REPEAT);
    if most > UNCHECKED_REPEAT - KEY_BYTES {
        most = most.max(UNCHECKED_REPEAT);
    }
    let mut len = KEY_BYTES;
    while len < most && text[earlier + len] == text[at + len] {
        len += 1;
    }
    len
}

fn write_literals(literals: &[u8], out: &mut Vec<u8>) {
    for run in literals.chunks(MAX_LITERALS) {
        out.push(run.len() as u8 - 1);
        out.extend(run);
    }
}

fn write_repeat(distance: usize, len: usize, out: &mut Vec<u8>) {
    let [high, low] = (distance as u16 - 1).to_be_bytes();
    let count = len - 2;
    out.push((count.min(LONG_REPEAT) as u8) << 5 | high);
    if count >= LONG_REPEAT {
        out.push((count - LONG_REPEAT) as u8);
    }
    out.push(low);
}
