//! Storage in copy-on-write pages. A clone shares every page until one side writes to it, so
//! a before-image or a checkpoint of a large key copies only the pages that change.

use std::ops::{Index, IndexMut};
use std::rc::Rc;

use crate::trace::NodeId;

/// A page is a slice rather than a `Vec`, which saves a load on each hop of a search. The last has spare slots.
#[derive(Clone, Debug, Default)]
pub struct Paged<T, const PAGE_LEN: u32 = 512> {
    pages: Vec<Rc<[T]>>,
    len: u32,
}

impl<T: Clone + Default, const PAGE_LEN: u32> Paged<T, PAGE_LEN> {
    /// All pages start as one shared page, so a large empty table costs almost nothing.
    pub fn filled(item: T, len: u32) -> Self {
        debug_assert!(len.is_power_of_two());
        let page: Rc<[T]> = vec![item; len.min(PAGE_LEN) as usize].into();
        Self { pages: vec![page; len.div_ceil(PAGE_LEN) as usize], len }
    }

    pub fn len(&self) -> u32 {
        self.len
    }

    /// The page that holds an item, and the item's place in it.
    #[inline(always)]
    pub fn page_of(&self, index: u32) -> (&[T], usize) {
        (&self.pages.as_slice()[(index / PAGE_LEN) as usize], (index % PAGE_LEN) as usize)
    }

    /// Slots that have never been used hold `T::default()`.
    pub fn lengthen(&mut self, len: u32) {
        while self.capacity() < len {
            // Only the first page starts small, and doubles.
            let small = self.pages.pop_if(|page| page.len() < PAGE_LEN as usize);
            let mut slots = small.map_or_else(Vec::new, |page| page.to_vec());
            slots.resize(len.next_power_of_two().clamp(2, PAGE_LEN) as usize, T::default());
            self.pages.push(slots.into());
        }
        self.len = len;
    }

    fn capacity(&self) -> u32 {
        self.pages.last().map_or(0, |last| (self.pages.len() as u32 - 1) * PAGE_LEN + last.len() as u32)
    }

    fn push(&mut self, item: T) {
        let index = self.len;
        self.lengthen(index + 1);
        self[index] = item;
    }

    fn pop(&mut self) -> Option<T> {
        self.len = self.len.checked_sub(1)?;
        Some(self[self.len].clone())
    }
}

impl<T, const PAGE_LEN: u32> Index<u32> for Paged<T, PAGE_LEN> {
    type Output = T;

    #[inline(always)]
    fn index(&self, index: u32) -> &T {
        &self.pages.as_slice()[(index / PAGE_LEN) as usize][(index % PAGE_LEN) as usize]
    }
}

impl<T: Clone, const PAGE_LEN: u32> IndexMut<u32> for Paged<T, PAGE_LEN> {
    #[inline]
    fn index_mut(&mut self, index: u32) -> &mut T {
        &mut Rc::make_mut(&mut self.pages.as_mut_slice()[(index / PAGE_LEN) as usize])
            [(index % PAGE_LEN) as usize]
    }
}

/// Nodes that keep their id for life. A freed slot holds `T::default()` until it is reused.
#[derive(Clone, Debug, Default)]
pub struct Arena<T> {
    slots: Paged<T>,
    free: Paged<u32>,
}

impl<T: Clone + Default> Arena<T> {
    pub fn allocate(&mut self, item: T) -> NodeId {
        let Some(index) = self.free.pop() else {
            self.slots.push(item);
            return NodeId::from_index(self.slots.len() - 1);
        };
        self.slots[index] = item;
        NodeId::from_index(index)
    }

    pub fn release(&mut self, id: NodeId) -> T {
        self.free.push(id.index());
        std::mem::take(&mut self[id])
    }
}

impl<T> Index<NodeId> for Arena<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, id: NodeId) -> &T {
        &self.slots[id.index()]
    }
}

impl<T: Clone> IndexMut<NodeId> for Arena<T> {
    #[inline]
    fn index_mut(&mut self, id: NodeId) -> &mut T {
        &mut self.slots[id.index()]
    }
}
