//! The numbers and the strings that all else is made of. A string is its length and its bytes.
//!
//! | First byte | Is |
//! |---|---|
//! | `00xxxxxx` | a number up to 63 |
//! | `01xxxxxx` + 1 byte | a number up to 16,383 |
//! | `80`, `81` | a big-endian number of 4 or 8 bytes |
//! | `c0` `c1` `c2` | a string that spells a little-endian integer of 1, 2 or 4 bytes |
//! | `c3` | a compressed string: its packed length, its true length, and its runs |

use super::{Damage, lzf};
use crate::engine::Millis;
use crate::structures::{Bytes, decimal, little_endian};

const MEDIUM: u8 = 0b0100_0000;
const LONG: u8 = 0x80;
const HUGE: u8 = 0x81;
const INTEGER: u8 = 0xc0;
const INTEGER_WIDTHS: [usize; 3] = [1, 2, 4];
const COMPRESSED: u8 = 0xc3;
/// Shorter strings are never compressed.
const COMPRESSED_FROM: usize = 21;
/// What an element takes in memory beside its bytes, roughly.
const ELEMENT_BYTES: usize = 40;

pub struct Reader<'a> {
    pub rest: &'a [u8],
    /// The bytes of memory that it may still fill. A few compressed bytes can stand for very many.
    pub room: usize,
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8], room: usize) -> Self {
        Self { rest: bytes, room }
    }

    pub fn take(&mut self, len: u64) -> Result<&'a [u8], Damage> {
        self.rest.split_off(..len.try_into().unwrap_or(usize::MAX)).ok_or(Damage::CutOff)
    }

    pub fn byte(&mut self) -> Result<u8, Damage> {
        Ok(self.take(1)?[0])
    }

    /// Little-endian, of a fixed width.
    pub fn fixed(&mut self, width: u64) -> Result<u64, Damage> {
        Ok(little_endian::unsigned(self.take(width)?))
    }

    pub fn time(&mut self) -> Result<Millis, Damage> {
        Ok(self.fixed(8)? as Millis)
    }

    pub fn number(&mut self) -> Result<u64, Damage> {
        match self.byte()? {
            first @ 0..MEDIUM => Ok(first.into()),
            first @ MEDIUM..LONG => Ok(u16::from_be_bytes([first - MEDIUM, self.byte()?]).into()),
            LONG => Ok((self.fixed(4)? as u32).swap_bytes().into()),
            HUGE => Ok(self.fixed(8)?.swap_bytes()),
            _ => Err(Damage::Number),
        }
    }

    pub fn string(&mut self) -> Result<Bytes, Damage> {
        self.make_room(1, 0)?;
        match self.rest.first() {
            Some(INTEGER..COMPRESSED) => {
                let width = INTEGER_WIDTHS[usize::from(self.byte()? - INTEGER)];
                Ok(decimal::format(little_endian::signed(self.take(width as u64)?)))
            }
            Some(&COMPRESSED) => {
                self.byte()?;
                let packed_len = self.number()?;
                let len = self.number()?;
                let runs = self.take(packed_len)?;
                self.make_room(0, len)?;
                Ok(lzf::unpack(runs, len as usize).ok_or(Damage::Compression)?.into())
            }
            _ => {
                let len = self.number()?;
                let text = self.take(len)?;
                self.make_room(0, len)?;
                Ok(text.into())
            }
        }
    }

    pub fn make_room(&mut self, elements: usize, bytes: u64) -> Result<(), Damage> {
        let needed = bytes.saturating_add(elements as u64 * ELEMENT_BYTES as u64);
        self.room = (self.room as u64).checked_sub(needed).ok_or(Damage::TooLarge)? as usize;
        Ok(())
    }
}

pub struct Writer {
    pub bytes: Vec<u8>,
    compressor: Option<lzf::Compressor>,
}

impl Writer {
    pub fn new(compresses: bool) -> Self {
        Self { bytes: Vec::new(), compressor: compresses.then(lzf::Compressor::default) }
    }

    pub fn time(&mut self, time: Millis) {
        self.bytes.extend(time.to_le_bytes());
    }

    pub fn number(&mut self, number: u64) {
        let bytes = number.to_be_bytes();
        let (first, rest) = match number {
            0..64 => (bytes[7], &bytes[8..]),
            64..16_384 => (MEDIUM | bytes[6], &bytes[7..]),
            16_384..=0xffff_ffff => (LONG, &bytes[4..]),
            _ => (HUGE, &bytes[..]),
        };
        self.bytes.push(first);
        self.bytes.extend(rest);
    }

    /// In the shortest of its three spellings.
    pub fn string(&mut self, text: &[u8]) {
        if let Some(value) = decimal::parse_canonical(text) {
            let bytes = value.to_le_bytes();
            for (first, width) in (INTEGER..).zip(INTEGER_WIDTHS) {
                if little_endian::signed(&bytes[..width]) == value {
                    self.bytes.push(first);
                    self.bytes.extend(&bytes[..width]);
                    return;
                }
            }
        }
        if text.len() >= COMPRESSED_FROM
            && let Some(compressor) = &mut self.compressor
            && let Some(runs) = compressor.pack(text)
        {
            self.bytes.push(COMPRESSED);
            self.number(runs.len() as u64);
            self.number(text.len() as u64);
            self.bytes.extend(&runs);
            return;
        }
        self.number(text.len() as u64);
        self.bytes.extend(text);
    }
}
