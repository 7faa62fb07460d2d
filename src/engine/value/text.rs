//! A string. Bitmaps and HyperLogLogs are strings too.
//!
//! Redis keeps a string in one of three forms: as an integer, embedded in its key's block, or raw in
//! a block of its own. Only a raw string can be edited, and it grows with room to spare, so that a
//! run of appends seldom has to move it.
//!
//! Here the bytes are always in a `Vec`, and [`TextForm`] only notes the form that Redis would use.

use std::ops::Range;

use super::{Collection, memory};
use crate::structures::{decimal, hyperloglog, sds};
use crate::trace::{
    Focus, Image, KeyEvent, Kind, Label, Origin, SketchImage, Sparse, TextEvent as Did, TextForm, TextImage,
    Tracer, View,
};

/// A key and a value of this many bytes in all fit in one cache line with their headers.
const EMBEDDED_BYTES: usize = 41;

/// The most that one register adds to a sparse HyperLogLog.
const SKETCH_GROWTH: u32 = 3;
/// A sparse HyperLogLog that runs out of room doubles, but by no more than this.
const SKETCH_SPARE: u32 = 300;

#[derive(Clone)]
pub struct Text {
    /// An integer is kept as its digits too, so that every form can be read as bytes.
    bytes: Vec<u8>,
    form: TextForm,
}

impl Text {
    /// In the most compact form that it can have under this key.
    pub fn new(key: &[u8], bytes: &[u8]) -> Self {
        match decimal::parse_canonical(bytes) {
            Some(_) => Self { bytes: bytes.into(), form: TextForm::Int },
            None => Self::spelt(key, bytes),
        }
    }

    /// Not as an integer, even if it spells one.
    pub fn spelt(key: &[u8], bytes: &[u8]) -> Self {
        Self { bytes: bytes.into(), form: TextForm::Embedded }.under(key)
    }

    pub fn raw(bytes: Vec<u8>) -> Self {
        Self { form: TextForm::Raw { capacity: sds::fitted(bytes.len() as u32) }, bytes }
    }

    /// The value as it must be kept under this key.
    pub fn under(self, key: &[u8]) -> Self {
        let is_too_long = self.form == TextForm::Embedded && key.len() + self.bytes.len() > EMBEDDED_BYTES;
        if is_too_long { Self::raw(self.bytes) } else { self }
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// How many bytes it keeps in its key's block.
    pub(super) fn embedded_len(&self) -> Option<u32> {
        if self.form == TextForm::Embedded { Some(self.len()) } else { None }
    }

    pub fn read(&self, range: Range<u32>, trace: Tracer) -> &[u8] {
        trace.look(|| Did::Read { start: range.start, len: range.end - range.start });
        &self.bytes[range.start as usize..range.end as usize]
    }

    pub fn read_all(&self, trace: Tracer) -> &[u8] {
        self.read(0..self.len(), trace)
    }

    /// Makes it raw, which alone can be edited, and pads it with zeros to `len`.
    pub fn make_room(&mut self, len: u32, trace: Tracer) {
        let from = self.len();
        let to = from.max(len);
        let old_form = self.form;
        let was_sketch = self.is_sketch();

        self.form = TextForm::Raw { capacity: self.capacity_for(to) };
        self.bytes.resize(to as usize, 0);
        if to != from || self.form != old_form {
            trace.change(|| Did::Resize { from, to, old_form, form: self.form });
            self.report_if_sketch(was_sketch, trace);
        }
    }

    /// A new string is made to measure; only one that grows gets room to spare.
    fn capacity_for(&self, len: u32) -> u32 {
        if len <= self.capacity() {
            self.capacity()
        } else if self.bytes.is_empty() {
            sds::fitted(len)
        } else {
            sds::grown(len)
        }
    }

    pub fn write(&mut self, start: u32, bytes: &[u8], trace: Tracer) {
        let end = start + bytes.len() as u32;
        self.make_room(end, trace);
        self.overwrite(start..end, |old| old.copy_from_slice(bytes), trace);
    }

    /// Changes bytes that there is room for.
    pub fn overwrite(&mut self, range: Range<u32>, change: impl FnOnce(&mut [u8]), trace: Tracer) {
        let was_sketch = self.is_sketch();
        let part = range.start as usize..range.end as usize;
        change(&mut self.bytes[part.clone()]);
        self.report_if_sketch(was_sketch, trace);
        trace.change(|| Did::Write { start: range.start, bytes: Label::new(&self.bytes[part]) });
    }

    /// For the HyperLogLog, which reports its own changes.
    pub fn edit_sketch<R>(&mut self, work: impl FnOnce(&mut Vec<u8>) -> R) -> R {
        let old_capacity = self.capacity();
        let result = work(&mut self.bytes);
        let capacity = if self.len() <= old_capacity { old_capacity } else { sds::fitted(self.len()) };
        self.form = TextForm::Raw { capacity };
        result
    }

    /// Before a register is raised: a sparse HyperLogLog gets room for that, and some to spare.
    pub fn reserve_for_sketch(&mut self, sparse_limit: u32) {
        let needed = self.len() + SKETCH_GROWTH;
        let has_room = self.capacity() >= needed.min(sparse_limit);
        if has_room || hyperloglog::is_dense(&self.bytes) {
            return;
        }
        let spare = needed.min(SKETCH_SPARE);
        let wanted = (needed + spare).min(sparse_limit);
        self.form = TextForm::Raw { capacity: sds::fitted(wanted) };
    }

    /// The room that it has, or would have if it were made raw.
    fn capacity(&self) -> u32 {
        match self.form {
            TextForm::Raw { capacity } => capacity,
            TextForm::Int | TextForm::Embedded => sds::fitted(self.len()),
        }
    }

    /// Whether it is a HyperLogLog.
    pub fn is_sketch(&self) -> bool {
        hyperloglog::has_header(&self.bytes)
    }

    pub fn report_whole(&self, trace: Tracer) {
        let view = || View { kind: Kind::Text, image: self.image(&Focus::default()) };
        trace.change(|| KeyEvent::Assign { view: view(), origin: Origin::Written });
    }

    /// A HyperLogLog is drawn by its registers, which an edit of its bytes does not describe.
    fn report_if_sketch(&self, was_sketch: bool, trace: Tracer) {
        if was_sketch || self.is_sketch() {
            self.report_whole(trace.quiet());
        }
    }
}

impl Collection for Text {
    fn len(&self) -> u32 {
        self.bytes.len() as u32
    }

    /// An empty string keeps its key.
    fn is_spent(&self) -> bool {
        false
    }

    fn encoding(&self) -> &'static str {
        self.form.name()
    }

    fn image(&self, focus: &Focus) -> Image {
        if self.is_sketch()
            && let Ok(registers) = hyperloglog::registers(&self.bytes)
        {
            let is_dense = hyperloglog::is_dense(&self.bytes);
            return Image::Sketch(SketchImage { registers: registers.into(), is_dense, bytes: self.len() });
        }
        let shown = focus.bytes(self.len());
        let known = shown.into_iter().map(|at| (at, self.bytes[at as usize])).collect();
        Image::Text(TextImage { form: self.form, bytes: Sparse { len: self.len(), known } })
    }

    fn estimate_memory(&self) -> u32 {
        memory::text(self.form)
    }
}
