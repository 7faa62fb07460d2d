//! Storage in copy-on-write pages. A clone shares every page until one side writes to it, so
//! a before-image or a checkpoint of a large key copies only the pages that change.
//!
//! Redis allocates each node by itself and links nodes by address. Here a node is a slot in an
//! [`Arena`] and a link is the slot's number, which means the same in a copy.

use std::ops::{Index, IndexMut};
use std::rc::Rc;

use crate::trace::NodeId;

const PAGE_LEN: u32 = 512;
const SMALLEST_PAGE: u32 = 2;

/// An array that is cut into pages of `PAGE_LEN` items.
#[derive(Clone, Debug, Default)]
pub struct Paged<T> {
    /// A page is a slice rather than a `Vec`, which saves a load on each hop of a search.
    pages: Vec<Rc<[T]>>,
    /// The last page may have slots beyond this.
    len: u32,
}

impl<T> Paged<T> {
    pub fn len(&self) -> u32 {
        self.len
    }

    fn capacity(&self) -> u32 {
        match self.pages.split_last() {
            Some((last, full)) => full.len() as u32 * PAGE_LEN + last.len() as u32,
            None => 0,
        }
    }
}

impl<T: Clone + Default> Paged<T> {
    /// All pages start as one shared page, so a large empty table costs almost nothing.
    pub fn filled(item: T, len: u32) -> Self {
        debug_assert!(len.is_power_of_two());
        let page: Rc<[T]> = vec![item; len.min(PAGE_LEN) as usize].into();
        Self { pages: vec![page; len.div_ceil(PAGE_LEN) as usize], len }
    }

    pub fn push(&mut self, item: T) {
        let index = self.len;
        if index == self.capacity() {
            self.grow();
        }
        self[index] = item;
        self.len += 1;
    }

    /// The first page starts small and doubles, so that a small key stays small. Then whole pages are added.
    fn grow(&mut self) {
        let page_len = (self.len * 2).clamp(SMALLEST_PAGE, PAGE_LEN);
        let small_page = self.pages.pop_if(|page| page.len() < PAGE_LEN as usize).unwrap_or_default();
        // Made in place. Going through a `Vec` would leave a hole in the heap beside each page.
        let page = (0..page_len as usize).map(|index| small_page.get(index).cloned().unwrap_or_default());
        self.pages.push(page.collect());
    }

    pub fn pop(&mut self) -> Option<T> {
        self.len = self.len.checked_sub(1)?;
        Some(self[self.len].clone())
    }
}

impl<T> Index<u32> for Paged<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, index: u32) -> &T {
        let page = &self.pages[(index / PAGE_LEN) as usize];
        &page[(index % PAGE_LEN) as usize]
    }
}

impl<T: Clone> IndexMut<u32> for Paged<T> {
    #[inline(always)]
    fn index_mut(&mut self, index: u32) -> &mut T {
        let page = &mut self.pages[(index / PAGE_LEN) as usize];
        // This is the copy on write: `make_mut` copies the page if a clone still shares it.
        // It is slow to call, so a page with one owner goes round it. No page has a weak reference.
        let page = if Rc::strong_count(page) == 1 { Rc::get_mut(page).unwrap() } else { Rc::make_mut(page) };
        &mut page[(index % PAGE_LEN) as usize]
    }
}

/// Nodes that keep their id for life. A freed slot holds `T::default()` until it is reused.
#[derive(Clone, Debug, Default)]
pub struct Arena<T> {
    slots: Paged<T>,
    /// A stack of the freed slots.
    free: Paged<u32>,
}

impl<T: Clone + Default> Arena<T> {
    pub fn allocate(&mut self, item: T) -> NodeId {
        if let Some(index) = self.free.pop() {
            self.slots[index] = item;
            return NodeId::from_index(index);
        }
        let index = self.slots.len();
        self.slots.push(item);
        NodeId::from_index(index)
    }

    /// `None` for an id that this arena has never handed out.
    pub fn get(&self, id: NodeId) -> Option<&T> {
        if id.index() < self.slots.len() { Some(&self[id]) } else { None }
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
