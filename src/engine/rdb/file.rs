//! A `dump.rdb`. All of it is read and checked before any key is made, so a damaged one changes nothing.

use super::read::Names;
use super::wire::Reader;
use super::{Damage, Foreign, Stored, VERSION, form, has_checksum};
use crate::engine::context::Context;
use crate::engine::{DATABASES, Engine, Millis, Recorder};
use crate::structures::{Bytes, decimal};
use crate::trace::ClientId;

/// The file is kept with the reader's work, and in Base64 this still fits in a browser's storage.
pub const MAX_FILE_BYTES: usize = 3 << 20;
/// About a million short elements. They are loaded in one go, so more would make the page wait.
pub const MAX_UNPACKED_BYTES: usize = 64 << 20;

const MAGIC: &[u8] = b"REDIS";
/// With the four digits of the version.
const HEADER_BYTES: usize = 9;
const CHECKSUM_FROM_VERSION: u16 = 5;
const CHECKSUM_BYTES: usize = 8;

// These stand where a value's form could, and start something else.
const SLOT_SIZES: u8 = 244;
const FUNCTIONS: u8 = 245;
const MODULE_FACTS: u8 = 247;
const IDLE_TIME: u8 = 248;
const FREQUENCY: u8 = 249;
const FACT: u8 = 250;
const TABLE_SIZES: u8 = 251;
const DEADLINE: u8 = 252;
const DEADLINE_IN_SECONDS: u8 = 253;
const DATABASE: u8 = 254;
const END: u8 = 255;

#[derive(Default)]
pub struct DumpFile {
    pub bytes: Vec<u8>,
    /// The Redis that wrote it, such as `6.2.6`.
    pub writer: Option<Bytes>,
    pub saved_at: Option<Millis>,
    pub left_out: Vec<LeftOut>,
    keys: Vec<FileKey>,
    /// As [`Reader`] counts it.
    unpacked_bytes: usize,
}

struct FileKey {
    database: u8,
    name: Bytes,
    deadline: Option<Millis>,
    value: Stored,
}

/// All that is left out for one reason.
pub struct LeftOut {
    pub why: Foreign,
    pub count: u32,
    /// Empty for what is not a key.
    pub first_key: Bytes,
}

#[derive(Debug, PartialEq)]
pub enum FileFault {
    TooLarge,
    NotRdb,
    /// With its version of the format.
    Newer(u16),
    Checksum,
    /// So many bytes follow its end, as the commands of an append-only file do.
    Trailing(usize),
    /// `key` is the one that was being read.
    Damaged {
        damage: Damage,
        offset: usize,
        key: Option<Bytes>,
    },
}

/// How far the reading has come.
#[derive(Default)]
struct Progress {
    database: u64,
    /// It is for the next key.
    deadline: Option<Millis>,
    key: Option<Bytes>,
    names: Names,
}

impl DumpFile {
    /// The version of the format, if the bytes start as a dump file does.
    pub fn version_in(bytes: &[u8]) -> Option<u16> {
        str::from_utf8(bytes.get(..HEADER_BYTES)?.strip_prefix(MAGIC)?).ok()?.parse().ok()
    }

    pub fn read(bytes: &[u8]) -> Result<Self, FileFault> {
        if bytes.len() > MAX_FILE_BYTES {
            return Err(FileFault::TooLarge);
        }
        let version = Self::version_in(bytes).ok_or(FileFault::NotRdb)?;
        if version > VERSION {
            return Err(FileFault::Newer(version));
        }
        let checksum_bytes = if version >= CHECKSUM_FROM_VERSION { CHECKSUM_BYTES } else { 0 };
        // If the end is in its place, the checksum tells more than whatever a changed byte leads to.
        if checksum_bytes > 0 && bytes[bytes.len() - checksum_bytes - 1] == END && !has_checksum(bytes) {
            return Err(FileFault::Checksum);
        }

        let mut file = Self::default();
        let mut progress = Progress::default();
        let mut reader = Reader::new(&bytes[HEADER_BYTES..], MAX_UNPACKED_BYTES);
        let outcome = file.read_records(&mut reader, &mut progress);
        if let Err(damage) = outcome.and_then(|()| reader.take(checksum_bytes as u64)) {
            let offset = bytes.len() - reader.rest.len();
            return Err(FileFault::Damaged { damage, offset, key: progress.key });
        }
        if !reader.rest.is_empty() {
            return Err(FileFault::Trailing(reader.rest.len()));
        }
        file.bytes = bytes.to_vec();
        file.unpacked_bytes = MAX_UNPACKED_BYTES - reader.room;
        Ok(file)
    }

    fn read_records(&mut self, reader: &mut Reader, progress: &mut Progress) -> Result<(), Damage> {
        loop {
            match reader.byte()? {
                END => return Ok(()),
                DATABASE => progress.database = reader.number()?,
                DEADLINE => progress.deadline = Some(reader.time()?),
                DEADLINE_IN_SECONDS => progress.deadline = Some(reader.fixed(4)? as Millis * 1000),
                FACT => self.note_fact(&reader.string()?, reader.string()?),
                FUNCTIONS => {
                    reader.string()?;
                    self.leave_out(Foreign::Functions, Bytes::default());
                }
                // These only help a server to load faster, or to go on as it was.
                MODULE_FACTS => _ = reader.skip_module_data()?,
                TABLE_SIZES => _ = [reader.number()?, reader.number()?],
                SLOT_SIZES => _ = [reader.number()?, reader.number()?, reader.number()?],
                IDLE_TIME => _ = reader.number()?,
                FREQUENCY => _ = reader.byte()?,
                form @ ..=form::ARRAY => self.read_key(form, reader, progress)?,
                unknown => return Err(Damage::UnknownForm(unknown)),
            }
        }
    }

    fn note_fact(&mut self, name: &[u8], value: Bytes) {
        match name {
            b"redis-ver" => self.writer = Some(value),
            b"ctime" => self.saved_at = decimal::parse_canonical(&value).and_then(|at| at.checked_mul(1000)),
            _ => {}
        }
    }

    fn read_key(&mut self, form: u8, reader: &mut Reader, progress: &mut Progress) -> Result<(), Damage> {
        let name = reader.string()?;
        progress.key = Some(name.clone());
        progress.names.admit([&progress.database.to_le_bytes(), &name[..]].concat().into())?;
        let deadline = progress.deadline.take();
        match form {
            form::MODULE => self.leave_out(reader.skip_module_data()?, name),
            form::ARRAY => self.leave_out(reader.skip_array()?, name),
            _ => {
                let value = reader.value(form)?;
                if progress.database >= DATABASES.into() {
                    self.leave_out(Foreign::Database, name);
                } else if !value.is_empty() {
                    self.keys.push(FileKey { database: progress.database as u8, name, deadline, value });
                }
            }
        }
        progress.key = None;
        Ok(())
    }

    /// Only so many reasons get a line of their own, since a file can name any number of modules.
    fn leave_out(&mut self, mut why: Foreign, key: Bytes) {
        const MOST_MODULES: usize = 8;
        let is_known = self.left_out.iter().any(|group| group.why == why);
        if !is_known && self.left_out.len() >= MOST_MODULES && matches!(why, Foreign::Module(_)) {
            why = Foreign::Module("…".into());
        }
        match self.left_out.iter_mut().find(|group| group.why == why) {
            Some(group) => group.count += 1,
            None => self.left_out.push(LeftOut { why, count: 1, first_key: key }),
        }
    }

    /// How many keys each database gets, if it is loaded at this time.
    pub fn key_counts(&self, now: Millis) -> [u32; DATABASES as usize] {
        let mut counts = [0; DATABASES as usize];
        for key in &self.keys {
            let deadline = key.deadline.into_iter().chain(key.value.last_moment()).min();
            counts[usize::from(key.database)] += u32::from(deadline.is_none_or(|deadline| deadline > now));
        }
        counts
    }

    /// With those that have expired.
    pub fn key_count(&self) -> u32 {
        self.keys.len() as u32
    }
}

/// All else follows from the bytes.
impl PartialEq for DumpFile {
    fn eq(&self, other: &Self) -> bool {
        self.bytes == other.bytes
    }
}

impl std::fmt::Debug for DumpFile {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "a dump file of {} bytes", self.bytes.len())
    }
}

impl Engine {
    /// Adds a file's keys, each in place of any of the same name.
    pub fn load_dump(&mut self, file: &DumpFile) {
        self.work += file.unpacked_bytes as u64;
        let recorder = Recorder::off();
        let mut cx = Context::new(self, ClientId::FIRST, &recorder);
        for key in &file.keys {
            cx.database = key.database;
            cx.restore(&key.name, &key.value, key.deadline);
        }
    }
}
