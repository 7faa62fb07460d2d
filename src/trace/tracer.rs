//! How a structure reports what it does.
//!
//! | Method | For | Normally | When quiet |
//! |---|---|---|---|
//! | [`Tracer::change`] | what changes the structure | a step | kept, but no step |
//! | [`Tracer::look`] | what only reads it | a step | dropped |
//! | [`Tracer::mention`] | what later steps refer to | kept, but no step | dropped |
//!
//! A command reports what that means for the data through [`Tracer::watch`] and [`Tracer::teller`].

use super::data::{Contents, Effect, Intent, Item, Several, Window};
use super::{Edition, Event, KeyEvent, Label, Log, Logged, NodeId};

/// How many members of one command are stepped through in full.
const DETAILED_MEMBERS: usize = 6;

/// What a structure reports to. Events are closures, so when it is off each costs one branch.
#[derive(Clone, Copy)]
pub struct Tracer<'a> {
    log: Option<&'a Log>,
    key: Option<u16>,
    node: Option<NodeId>,
    quiet: bool,
}

/// A value that the Data level can look into, without leaving a trace.
pub trait Holder {
    fn contents(&self, window: &Window) -> Contents;

    /// A member or a field by its name.
    fn item(&self, name: &[u8]) -> Option<Item>;
}

/// Leave to report one effect.
pub struct Teller<'a> {
    log: &'a Log,
    key: Option<u16>,
}

impl Teller<'_> {
    /// `value` is as the effect has left it.
    pub fn tell(self, effect: Effect, value: &dyn Holder) {
        let contents = value.contents(&effect.window());
        self.log.push_effect(self.key, effect, Some(contents));
    }

    /// For an effect that is about several keys.
    pub fn tell_alone(self, effect: Effect) {
        self.log.push_effect(None, effect, None);
    }
}

impl<'a> Tracer<'a> {
    pub const OFF: Tracer<'static> = Tracer { log: None, key: None, node: None, quiet: false };

    pub(super) fn new(log: &'a Log, key: Option<u16>) -> Self {
        Self { log: Some(log), key, node: None, quiet: false }
    }

    pub fn is_on(self) -> bool {
        self.log.is_some()
    }

    /// Whether the steps must be those that links to older work count on. Ask it only where both ways
    /// have the same result, since a silent run always takes Redis's.
    pub fn is_first_edition(self) -> bool {
        self.log.is_some_and(|log| log.edition.get() == Edition::First)
    }

    /// Keeps changes, so that folding stays true, but makes no steps of them.
    pub fn quiet(self) -> Self {
        Self { quiet: true, ..self }
    }

    /// Makes steps again, for work that is worth seeing even inside something quiet.
    pub fn loud(self) -> Self {
        Self { quiet: false, ..self }
    }

    /// For the listpack inside a quicklist node.
    pub fn within(self, node: impl Into<Option<NodeId>>) -> Self {
        Self { node: node.into(), ..self }
    }

    /// Reports something that left the structure as it was.
    #[inline(always)]
    pub fn look<E: Into<Event>>(self, event: impl FnOnce() -> E) {
        if !self.quiet {
            self.change(event);
        }
    }

    /// Reports something that later steps refer to, without making a step of it.
    #[inline]
    pub fn mention<E: Into<Event>>(self, event: impl FnOnce() -> E) {
        if !self.quiet {
            self.quiet().change(event);
        }
    }

    /// Reports a change. Every one must be reported, or folding would not lead to the after-image.
    #[inline]
    pub fn change<E: Into<Event>>(self, event: impl FnOnce() -> E) {
        let Some(log) = self.log else { return };
        let is_step = !self.quiet;
        if log.admit(is_step) {
            log.push(Logged { key: self.key, node: self.node, is_step, event: event().into() });
        }
    }

    /// Has a hot loop compiled a second time with no tracing in it. The page's wasm is small instead.
    #[inline(always)]
    pub fn with_fast_copy<R>(self, mut work: impl FnMut(Self) -> R) -> R {
        if self.is_on() || cfg!(feature = "ui") { work(self) } else { work(Self::OFF) }
    }

    /// `None` if no one listens, so that the effect need not be worked out.
    #[inline]
    pub fn teller(self) -> Option<Teller<'a>> {
        let log = self.log.filter(|log| log.admit_effect())?;
        Some(Teller { log, key: self.key })
    }

    /// Runs the work on one member or field, and reports it as it was before and after.
    #[inline]
    pub fn watch<T: Holder, R>(
        self,
        value: &mut T,
        intent: Intent,
        name: &[u8],
        work: impl FnOnce(&mut T) -> R,
    ) -> R {
        let Some(teller) = self.teller() else { return work(value) };
        let was = value.item(name);
        let result = work(value);
        teller.tell(Effect::One { intent, name: Label::new(name), was, now: value.item(name) }, value);
        result
    }

    /// Reports that the members or fields with these names are read.
    pub fn tell_read<'n>(
        self,
        value: &dyn Holder,
        intent: Intent,
        names: impl ExactSizeIterator<Item = &'n [u8]>,
    ) {
        if let Some(teller) = self.teller() {
            let several = Several::scattered(intent, names.len(), names.filter_map(|name| value.item(name)));
            teller.tell(Effect::Several(several), value);
        }
    }

    /// Reports that the whole of a set or a hash is read.
    pub fn tell_read_all(self, value: &dyn Holder) {
        if let Some(teller) = self.teller() {
            let contents = value.contents(&Window::default());
            let several = Several::scattered(Intent::Read, contents.len as usize, contents.items().to_vec());
            teller.tell(Effect::Several(several), value);
        }
    }

    /// Runs the work for a command's `nth` member: in full for the first few, then as one step.
    #[inline]
    pub fn nth_member<R>(self, nth: usize, member: &[u8], work: impl FnOnce(Self) -> R) -> R {
        let is_brief = nth >= DETAILED_MEMBERS;
        let result = work(if is_brief { self.quiet() } else { self });
        if is_brief {
            self.look(|| KeyEvent::Again { member: Label::new(member) });
        }
        result
    }
}
