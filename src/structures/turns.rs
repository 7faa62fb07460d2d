//! Many searches at once.
//!
//! A search in a large key spends most of its time waiting for memory, since it cannot ask for the next
//! link before it has this one. Searches that take turns wait at the same time. So the cells of a GEO
//! search are found together. And the searches of a pipeline are first rehearsed together, only to bring
//! what they read into the processor's cache. Each then runs as usual and finds its links at hand.

/// Gives each search one step in turn, until `step` has said `false` to all.
///
/// A step should note what it reads, and leave it to the next step to branch on that. A branch on
/// something that has not arrived is a guess, and a wrong guess holds all the searches up.
#[inline(always)]
pub fn take_turns<T>(searches: &mut [T], mut step: impl FnMut(&mut T) -> bool) {
    let mut under_way = searches.len();
    while under_way > 0 {
        let mut nth = 0;
        while nth < under_way {
            if step(&mut searches[nth]) {
                nth += 1;
            } else {
                under_way -= 1;
                searches.swap(nth, under_way);
            }
        }
    }
}
