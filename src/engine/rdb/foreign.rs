//! Stepping over what zscope has no place for, so that the rest of a file still opens.

use super::Damage;
use super::wire::Reader;

/// A module's type has a name of nine of these, packed into one number with a version.
const NAME_LETTERS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
const NAME_LEN: u32 = 9;
const LETTER_BITS: u32 = 6;

/// Why something in a file is left out.
#[derive(Clone, Debug, PartialEq)]
pub enum Foreign {
    /// With the name of its type, such as `ReJSON-RL`.
    Module(String),
    Array,
    /// A database past the last that zscope has.
    Database,
    /// A library of Lua functions.
    Functions,
}

impl Reader<'_> {
    /// Only the module knows what its data means, but each piece says what kind it is.
    pub fn skip_module_data(&mut self) -> Result<Foreign, Damage> {
        const END: u64 = 0;
        const SIGNED: u64 = 1;
        const UNSIGNED: u64 = 2;
        const FLOAT: u64 = 3;
        const DOUBLE: u64 = 4;
        const STRING: u64 = 5;

        let id = self.number()?;
        loop {
            match self.number()? {
                END => return Ok(Foreign::Module(type_name(id))),
                SIGNED | UNSIGNED => _ = self.number()?,
                FLOAT => _ = self.take(4)?,
                DOUBLE => _ = self.take(8)?,
                STRING => _ = self.string()?,
                _ => return Err(Damage::Number),
            }
        }
    }

    /// A count, perhaps the place of the next insert, and then each element's index, kind and value.
    pub fn skip_array(&mut self) -> Result<Foreign, Damage> {
        const INTEGER: u64 = 1;
        const FLOAT: u64 = 2;

        let count = self.number()?;
        if self.number()? != 0 {
            self.number()?;
        }
        for _ in 0..count {
            self.number()?;
            match self.number()? {
                INTEGER | FLOAT => _ = self.take(8)?,
                _ => _ = self.string()?,
            }
        }
        Ok(Foreign::Array)
    }
}

fn type_name(id: u64) -> String {
    let letter = |nth| NAME_LETTERS[(id >> (u64::BITS - LETTER_BITS * nth)) as usize % NAME_LETTERS.len()];
    (1..=NAME_LEN).map(|nth| char::from(letter(nth))).collect()
}
