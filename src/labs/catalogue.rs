//! The list of labs.
//!
//! With the feature `split`, each lab's code is a file of its own, which `ui/lazy_labs.rs` fetches. Whatever names
//! [`LABS`] at run time would pull them all back into the main wasm, so the rest of the page uses [`LISTINGS`].

#[cfg(feature = "split")]
use std::cell::RefCell;

use super::{
    Lab, Topic, autocomplete, cart, conversion, delay_queue, eviction, expiry, feed, leaderboard, lock,
    nearby, priority_queue, race, red_packet, rush, skiplist, social, visitors, window, ziplist,
};

pub const LABS: [Lab; 19] = [
    skiplist::LAB,
    conversion::LAB,
    ziplist::LAB,
    leaderboard::LAB,
    autocomplete::LAB,
    window::LAB,
    expiry::LAB,
    eviction::LAB,
    red_packet::LAB,
    rush::LAB,
    race::LAB,
    lock::LAB,
    delay_queue::LAB,
    priority_queue::LAB,
    visitors::LAB,
    nearby::LAB,
    social::LAB,
    cart::LAB,
    feed::LAB,
];

/// What is known of a lab before it is fetched.
#[derive(Clone, Copy)]
pub struct Listing {
    pub id: &'static str,
    /// The translation keys of its name and of its first question.
    pub name: &'static str,
    pub question: &'static str,
    pub topic: Topic,
}

pub static LISTINGS: [Listing; LABS.len()] = {
    let mut all = [Listing::of(&LABS[0]); LABS.len()];
    let mut nth = 1;
    while nth < all.len() {
        all[nth] = Listing::of(&LABS[nth]);
        nth += 1;
    }
    all
};

impl Listing {
    const fn of(lab: &Lab) -> Self {
        Self { id: lab.id, name: lab.name, question: lab.scenarios[0].question, topic: lab.topic }
    }
}

pub fn listing(id: &str) -> Option<&'static Listing> {
    LISTINGS.iter().find(|listing| listing.id == id)
}

#[cfg(not(feature = "split"))]
pub fn find(id: &str) -> Option<&'static Lab> {
    LABS.iter().find(|lab| lab.id == id)
}

#[cfg(feature = "split")]
thread_local! {
    pub static FETCHED: RefCell<Vec<&'static Lab>> = const { RefCell::new(Vec::new()) };
}

/// Only once it has been fetched.
#[cfg(feature = "split")]
pub fn find(id: &str) -> Option<&'static Lab> {
    FETCHED.with_borrow(|labs| labs.iter().copied().find(|lab| lab.id == id))
}
