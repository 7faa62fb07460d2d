//! How much work and how large a reply one request may have. The bounds are far above real use; they
//! keep a slip, such as one large key named a thousand times, from hanging the tab.

use std::cell::Cell;

use super::commands::{Args, Command};
use super::keyspace::Keyspace;
use super::{Error, Reply};
use crate::trace::Kind;

/// Work is counted in a script's fuel, of which comparing a byte takes one unit.
pub const ELEMENT_FUEL: u64 = 40;
const MAX_ELEMENTS: u64 = 5_000_000;
const MAX_REPLY_BYTES: u64 = 256 << 20;
/// What a part of a reply takes beside its bytes.
const PART_BYTES: u64 = 24;

#[derive(Default)]
pub struct Effort {
    pub work: Cell<u64>,
    /// Elements that were charged in advance, and then not gone through.
    spared: Cell<u64>,
    reply_bytes: Cell<u64>,
    reply_parts: Cell<u64>,
}

impl Effort {
    /// With the work of making the reply.
    pub fn total(&self) -> u64 {
        self.work.get() + self.reply_bytes.get()
    }

    /// The elements gone through and returned.
    pub fn elements(&self) -> u64 {
        (self.work.get() / ELEMENT_FUEL).saturating_sub(self.spared.get()) + self.reply_parts.get()
    }

    /// Keeps them out of the slow log. They still count towards the bounds, which must hold in the worst case.
    pub fn spare(&self, elements: u32) {
        self.spared.set(self.spared.get() + u64::from(elements));
    }

    pub fn check(&self) -> Result<(), Error> {
        if self.work.get() > MAX_ELEMENTS * ELEMENT_FUEL {
            Err(Error::Fixed(
                "zscope refuses a request that takes more work than going through 5 million elements",
            ))
        } else if self.reply_bytes.get() > MAX_REPLY_BYTES {
            Err(Error::Fixed("zscope refuses a request whose reply is over 256 MB"))
        } else {
            Ok(())
        }
    }

    pub fn spend(&self, work: u64) -> Result<(), Error> {
        self.work.set(self.work.get().saturating_add(work));
        self.check()
    }

    /// For a command that copies values into its reply, so that it can stop early.
    pub fn admit_parts(&self, count: u64, bytes: u64) -> Result<(), Error> {
        let before = self.reply_bytes.get();
        self.reply_bytes.set(before + count * PART_BYTES + bytes);
        self.check()?;
        // The finished reply is counted as a whole.
        self.reply_bytes.set(before);
        Ok(())
    }

    pub fn count(&self, reply: &Reply) {
        let reply = reply.untyped();
        let parts = if let Reply::Array(items) = reply { items } else { std::slice::from_ref(reply) };
        for part in parts {
            match part {
                Reply::Bulk(bytes) => {
                    self.reply_parts.set(self.reply_parts.get() + 1);
                    self.reply_bytes.set(self.reply_bytes.get() + PART_BYTES + bytes.len() as u64)
                }
                Reply::Array(_) | Reply::Typed(..) => self.count(part),
                _ => {}
            }
        }
    }
}

/// How much a command's keys hold.
#[derive(Default)]
pub struct Sizes {
    /// Of the collections.
    pub elements: u64,
    /// Of the strings.
    pub bytes: u64,
}

impl Sizes {
    pub fn of(command: &Command, argv: Args, keyspace: &Keyspace) -> Self {
        let mut sizes = Self::default();
        for key in command.keys.of(argv).unwrap_or_default() {
            let Some(slot) = keyspace.get(key) else { continue };
            let len = u64::from(slot.value.len());
            match slot.value.kind() {
                Kind::Text => sizes.bytes += len,
                _ => sizes.elements += len,
            }
        }
        sizes
    }

    /// The work of going through all of it.
    pub fn walk(&self) -> u64 {
        self.elements * ELEMENT_FUEL + self.bytes / 2
    }
}
