//! Chooses which items of a long row get drawn.

use std::collections::BTreeSet;

use crate::structures::order;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Slot {
    Item(u32),
    /// Items that are left out. `nth` counts the runs, which gives them steady ids.
    Run {
        start: u32,
        count: u32,
        nth: usize,
    },
}

pub struct Row<W> {
    pub len: u32,
    pub item_width: W,
    pub run_width: f32,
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
        order::sort_by_key(&mut nearest, |position| position.abs_diff(centre));

        let (mut chosen, mut used) = (BTreeSet::new(), self.run_width);
        for position in wanted.into_iter().chain(nearest).filter(|position| known.contains(position)) {
            // Taking an item out of a run leaves a run on each side on which it has an unchosen neighbour.
            let neighbours = [position.checked_sub(1), Some(position + 1).filter(|next| *next < self.len)];
            let runs_left =
                neighbours.into_iter().flatten().filter(|beside| !chosen.contains(beside)).count();
            let extra = (self.item_width)(position) + (runs_left as f32 - 1.0) * self.run_width;
            if (used + extra <= self.room || chosen.is_empty()) && chosen.insert(position) {
                used += extra;
            }
        }
        self.slots(&chosen)
    }

    pub fn width(&self, slots: &[Slot]) -> f32 {
        slots.iter().map(|slot| self.slot_width(*slot)).sum()
    }

    pub fn slot_width(&self, slot: Slot) -> f32 {
        match slot {
            Slot::Item(position) => (self.item_width)(position),
            Slot::Run { .. } => self.run_width,
        }
    }

    /// Each slot with its left edge and its width, starting at `x`.
    pub fn place(&self, slots: Vec<Slot>, mut x: f32) -> Vec<(Slot, f32, f32)> {
        let placed = slots.into_iter().map(|slot| {
            let width = self.slot_width(slot);
            x += width;
            (slot, x - width, width)
        });
        placed.collect()
    }

    fn slots(&self, chosen: &BTreeSet<u32>) -> Vec<Slot> {
        let (mut slots, mut start, mut nth) = (Vec::new(), 0, 0);
        for position in chosen.iter().copied().chain([self.len]) {
            if position > start {
                slots.push(Slot::Run { start, count: position - start, nth });
                nth += 1;
            }
            slots.extend((position < self.len).then_some(Slot::Item(position)));
            start = position + 1;
        }
        slots
    }
}
