//! One sort for all uses that are not about speed. Each use of `slice::sort_by` would be compiled anew,
//! at several kilobytes of wasm.

use std::cmp::Ordering;

/// Stable.
pub fn sort_by<T>(items: &mut [T], mut compare: impl FnMut(&T, &T) -> Ordering) {
    for (place, from) in swaps(items.len(), &mut |a, b| compare(&items[a], &items[b])).into_iter().enumerate()
    {
        items.swap(place, from);
    }
}

pub fn sort_by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    sort_by(items, |a, b| key(a).cmp(&key(b)));
}

/// For each place in turn, the place to swap it with.
#[inline(never)]
fn swaps(len: usize, compare: &mut dyn FnMut(usize, usize) -> Ordering) -> Vec<usize> {
    let mut order: Vec<usize> = (0..len).collect();
    order.sort_by(|a, b| compare(*a, *b));
    for place in 0..len {
        // An item from further left has been swapped away by now.
        while order[place] < place {
            order[place] = order[order[place]];
        }
    }
    order
}
