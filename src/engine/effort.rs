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

/// The commands whose work may grow with their keys though their replies stay small, by how their names start.
const WALKING: [&str; 23] = [
    "SINTER",
    "SUNION",
    "SDIFF",
    "ZINTER",
    "ZUNION",
    "ZDIFF",
    "ZRANGESTORE",
    "SORT",
    "LREM",
    "LINSERT",
    "LPOS",
    "BITCOUNT",
    "BITOP",
    "BITPOS",
    "LCS",
    "COPY",
    "GEOSEARCH",
    "GEORADIUS",
    "PFCOUNT",
    "PFMERGE",
    "MEMORY",
    "DIGEST",
    "DELEX",
];

#[derive(Default)]
pub struct Effort {
    pub work: Cell<u64>,
    reply_bytes: Cell<u64>,
}

impl Effort {
    /// With the work of making the reply.
    pub fn total(&self) -> u64 {
        self.work.get() + self.reply_bytes.get()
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
        self.check().inspect(|()| self.reply_bytes.set(before))
    }

    pub fn count(&self, reply: &Reply) {
        match reply {
            Reply::Bulk(bytes) => {
                self.reply_bytes.set(self.reply_bytes.get() + PART_BYTES + bytes.len() as u64)
            }
            _ => reply.items().iter().for_each(|item| self.count(item)),
        }
    }
}

impl Command {
    pub(super) const fn is_walking(name: &[u8]) -> bool {
        let mut nth = 0;
        while nth < WALKING.len() {
            let (start, mut same) = (WALKING[nth].as_bytes(), 0);
            while same < start.len() && same < name.len() && start[same] == name[same] {
                same += 1;
            }
            if same == start.len() {
                return true;
            }
            nth += 1;
        }
        false
    }

    /// The elements of its keys, and the bytes of those that are strings.
    pub(super) fn sizes(&self, argv: Args, keyspace: &Keyspace) -> (u64, u64) {
        let keys = self.keys.of(argv).unwrap_or_default();
        keys.iter().filter_map(|key| keyspace.get(key)).fold((0, 0), |(elements, bytes), slot| {
            match (slot.value.kind(), u64::from(slot.value.len())) {
                (Kind::Text, len) => (elements, bytes + len),
                (_, len) => (elements + len, bytes),
            }
        })
    }

    /// The most that a walking command may take.
    pub(super) fn planned_work(&self, argv: Args, keyspace: &Keyspace) -> u64 {
        let (elements, bytes) = self.sizes(argv, keyspace);
        elements * ELEMENT_FUEL + bytes / 2
    }
}
