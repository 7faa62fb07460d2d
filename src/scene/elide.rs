//! Chooses which items of a long row get drawn.
//!
//! Neighbours that are left out are drawn as one gap with their count. Of 1,000 items, a row with room for
//! three might be: item 0, a gap of 498, item 499, item 500, a gap of 499.

use std::collections::BTreeSet;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Slot {
    /// The item at this position.
    Item(u32),
    /// Items that are left out. `nth` counts the gaps, which gives them steady ids.
    Gap { start: u32, count: u32, nth: usize },
}

pub struct Row<W> {
    pub len: u32,
    /// Gives the width of the item at a position.
    pub item_width: W,
    pub gap_width: f32,
    /// The width that the row may take.
    pub room: f32,
}

impl<W: Fn(u32) -> f32> Row<W> {
    /// Of the `known` positions, takes the `wanted` ones in order as far as they fit, then those nearest to `centre`.
    pub fn choose(
        &self,
        wanted: impl IntoIterator<Item = u32>,
        centre: u32,
        known: &BTreeSet<u32>,
    ) -> Vec<Slot> {
        let everything = self.slots(known);
        if self.width(&everything) <= self.room {
            return everything;
        }
        let mut nearest: Vec<u32> = known.iter().copied().collect();
        nearest.sort_by_key(|position| position.abs_diff(centre));

        // The row starts as one gap, and items are taken out of it.
        let mut chosen = BTreeSet::new();
        let mut used = self.gap_width;
        for position in wanted.into_iter().chain(nearest) {
            if !known.contains(&position) || chosen.contains(&position) {
                continue;
            }
            let extra = self.extra_width(position, &chosen);
            if used + extra <= self.room || chosen.is_empty() {
                chosen.insert(position);
                used += extra;
            }
        }
        self.slots(&chosen)
    }

    /// How much wider the row gets if this item is taken out of its gap. That may split the gap, or use it up.
    fn extra_width(&self, position: u32, chosen: &BTreeSet<u32>) -> f32 {
        let has_gap_before = position > 0 && !chosen.contains(&(position - 1));
        let has_gap_after = position + 1 < self.len && !chosen.contains(&(position + 1));
        let new_gaps = f32::from(has_gap_before) + f32::from(has_gap_after) - 1.0;
        (self.item_width)(position) + new_gaps * self.gap_width
    }

    pub fn width(&self, slots: &[Slot]) -> f32 {
        slots.iter().map(|slot| self.slot_width(*slot)).sum()
    }

    pub fn slot_width(&self, slot: Slot) -> f32 {
        match slot {
            Slot::Item(position) => (self.item_width)(position),
            Slot::Gap { .. } => self.gap_width,
        }
    }

    /// Each slot with its left edge and its width, starting at `x`.
    pub fn place(&self, slots: Vec<Slot>, mut x: f32) -> Vec<(Slot, f32, f32)> {
        let mut placed = Vec::new();
        for slot in slots {
            let width = self.slot_width(slot);
            placed.push((slot, x, width));
            x += width;
        }
        placed
    }

    /// The chosen items, with a gap wherever others lie between them.
    fn slots(&self, chosen: &BTreeSet<u32>) -> Vec<Slot> {
        let mut slots = Vec::new();
        let mut start = 0;
        let mut gaps = 0;
        // The position past the end closes the last gap.
        for position in chosen.iter().copied().chain([self.len]) {
            if position > start {
                slots.push(Slot::Gap { start, count: position - start, nth: gaps });
                gaps += 1;
            }
            if position < self.len {
                slots.push(Slot::Item(position));
            }
            start = position + 1;
        }
        slots
    }
}
