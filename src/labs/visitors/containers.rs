//! Reads what the three containers hold, for the picture.

use crate::engine::{Engine, Reply};
use crate::labs::timeline::argv;
use crate::reports::slide::{Body, Mark, Panel, Series, Spot};
use crate::reports::visitors::{Cell, Container, Containers, Visit};
use crate::words::{Phrase, Say, grouped, phrase};

/// A HyperLogLog's, in per cent.
const STANDARD_ERROR: f64 = 0.81;
const CELLS: u32 = 16;
const NAMES: [&str; 3] = ["visitors.zset", "visitors.bitmap", "visitors.sketch"];
const KEEPS: [&str; 3] = ["visitors.zset_keeps", "visitors.bitmap_keeps", "visitors.sketch_keeps"];

/// What each container counts, and the bytes that it takes.
#[derive(Clone, Copy, Default)]
pub struct Reading {
    pub counts: [f64; 3],
    pub bytes: [f64; 3],
}

impl Reading {
    pub fn of(engine: &mut Engine, [zset, bitmap, sketch]: [&str; 3]) -> Self {
        let counts = [argv!["ZCARD", zset], argv!["BITCOUNT", bitmap], argv!["PFCOUNT", sketch]];
        // A string's length, rather than what was reserved for it to grow into.
        let bytes = [argv!["MEMORY", "USAGE", zset], argv!["STRLEN", bitmap], argv!["STRLEN", sketch]];
        let mut ask = |argv: Vec<Vec<u8>>| engine.call(&argv).number();
        Self { counts: counts.map(&mut ask), bytes: bytes.map(&mut ask) }
    }

    pub fn exact(&self) -> String {
        grouped(self.counts[0] as u64)
    }

    pub fn estimate(&self) -> String {
        grouped(self.counts[2] as u64)
    }

    /// The estimate's, in per cent. The sorted set is exact, so it is the truth.
    pub fn error(&self) -> f64 {
        100.0 * (self.counts[2] - self.counts[0]).abs() / self.counts[0].max(1.0)
    }

    pub fn sizes(&self) -> [String; 3] {
        self.bytes.map(|bytes| match bytes {
            ..1e3 => format!("{bytes} B"),
            ..1e6 => format!("{:.1} KB", bytes / 1e3),
            _ => format!("{:.1} MB", bytes / 1e6),
        })
    }

    /// The bitmap is shown around the latest visitor's bit. `engine` should be a copy, or one of the lab's own.
    pub fn picture(
        &self,
        engine: &mut Engine,
        keys: [&str; 3],
        caption: Phrase,
        stream: Vec<Visit>,
    ) -> Containers {
        let latest = stream.last().map_or(0, |visit| visit.user);
        let cells = [members(engine, keys[0]), bits(engine, keys[1], latest), registers(engine, keys[2])];
        let sizes = self.sizes();
        let mut containers = Vec::new();
        for (nth, cells) in cells.into_iter().enumerate() {
            containers.push(Container {
                name: phrase!(NAMES[nth]),
                keeps: phrase!(KEEPS[nth]),
                is_active: true,
                cells,
                members: if nth == 0 { self.counts[0] as u32 } else { 0 },
                count: phrase!("visitors.count", count = grouped(self.counts[nth] as u64)),
                size: phrase!("visitors.memory", size = sizes[nth]).arg(),
                bytes: self.bytes[nth],
            });
        }
        Containers { caption, stream, containers }
    }
}

fn cell(text: String, place: Option<u32>, mark: Mark) -> Cell {
    Cell { text, place, mark, gesture: None }
}

/// The latest first.
fn members(engine: &mut Engine, key: &str) -> Vec<Cell> {
    let names = engine.call(&argv!["ZRANGE", key, 0, CELLS - 1, "REV"]).texts();
    names.into_iter().map(|name| cell(name, None, Mark::Plain)).collect()
}

fn bits(engine: &mut Engine, key: &str, around: u32) -> Vec<Cell> {
    let first = around - around % CELLS;
    let mut cells = Vec::new();
    for offset in first..first + CELLS {
        let bit = engine.call(&argv!["GETBIT", key, offset]).whole();
        cells.push(cell(bit.to_string(), Some(offset), if bit == 1 { Mark::Plain } else { Mark::Faint }));
    }
    cells
}

/// The first few that are not 0.
fn registers(engine: &mut Engine, key: &str) -> Vec<Cell> {
    let Reply::Bulk(bytes) = engine.call(&argv!["GET", key]) else { return Vec::new() };
    let mut cells = Vec::new();
    for (number, value) in (0..).zip(crate::structures::hyperloglog::registers(&bytes).unwrap_or_default()) {
        if value > 0 && cells.len() < 4 * CELLS as usize {
            cells.push(cell(value.to_string(), Some(number), Mark::Plain));
        }
    }
    cells
}

/// The end of a stream that has had `count` visits, of which `users` are the latest.
pub fn latest_visits(users: &[u32], count: u32) -> Vec<Visit> {
    let first = users.len().saturating_sub(CELLS as usize);
    let visit = |nth: usize| Visit { number: count - (users.len() - nth) as u32, user: users[nth] };
    (first..users.len()).map(visit).collect()
}

/// The containers, with the estimate's error so far as evidence.
pub fn with_errors(picture: Containers, errors: &[(f64, f64)], x: (Phrase, f64)) -> Vec<Panel> {
    let standard = [(0.0, STANDARD_ERROR), (x.1, STANDARD_ERROR)];
    let series = vec![
        Series::line(&phrase!(NAMES[2]), Mark::Active, errors),
        Series::line(&phrase!("visitors.standard_error"), Mark::Faint, &standard),
    ];
    vec![
        Panel::new(&"", Body::Containers(picture)),
        Panel::chart(phrase!("visitors.error"), x, series).at(Spot::Evidence),
    ]
}
