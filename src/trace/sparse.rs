//! A long sequence of which an image holds only parts.

use serde::Serialize;

/// A sequence of `len` items of which only some are known. The rest are drawn as counted runs.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Sparse<T> {
    pub len: u32,
    /// `(position, item)`, by ascending position.
    pub known: Vec<(u32, T)>,
}

impl<T> Sparse<T> {
    pub fn get(&self, position: u32) -> Option<&T> {
        let (found, item) = self.known.get(self.first_from(position))?;
        if *found == position { Some(item) } else { None }
    }

    /// The first known item that is `wanted`, and its position.
    pub fn find(&self, wanted: impl Fn(&T) -> bool) -> Option<(u32, &T)> {
        let (position, item) = self.known.iter().find(|(_, item)| wanted(item))?;
        Some((*position, item))
    }

    pub fn items(&self) -> impl Iterator<Item = &T> {
        self.known.iter().map(|(_, item)| item)
    }

    pub fn positions(&self) -> impl Iterator<Item = u32> {
        self.known.iter().map(|(position, _)| *position)
    }

    pub(super) fn find_mut(&mut self, wanted: impl Fn(&T) -> bool) -> Option<&mut T> {
        self.tail_mut(0).find(|item| wanted(item))
    }

    /// The known items at `position` and after it.
    pub(super) fn tail_mut(&mut self, position: u32) -> impl Iterator<Item = &mut T> {
        let start = self.first_from(position);
        self.known[start..].iter_mut().map(|(_, item)| item)
    }

    pub(super) fn insert(&mut self, position: u32, item: T) {
        let start = self.first_from(position);
        for (later, _) in &mut self.known[start..] {
            *later += 1;
        }
        self.known.insert(start, (position, item));
        self.len += 1;
    }

    /// Makes the `count` items from `position` on known as `items`, and unknown where those run out.
    pub(super) fn overwrite(&mut self, position: u32, count: u32, items: impl IntoIterator<Item = T>) {
        let start = self.first_from(position);
        let end = self.first_from(position + count);
        self.known.splice(start..end, (position..position + count).zip(items));
    }

    /// Removes `count` items, known or not, and returns the known ones.
    pub(super) fn remove(&mut self, position: u32, count: u32) -> Vec<T> {
        let start = self.first_from(position);
        let end = self.first_from(position + count);
        for (later, _) in &mut self.known[end..] {
            *later -= count;
        }
        self.len -= count;
        self.known.drain(start..end).map(|(_, item)| item).collect()
    }

    /// The index in `known` of the first item at `position` or after it.
    fn first_from(&self, position: u32) -> usize {
        self.known.partition_point(|(known, _)| *known < position)
    }
}
