//! Which of the console's entries are past, current or still ahead.

use std::ops::Range;

use leptos::prelude::*;

/// Where an entry stands, compared with the step on show.
#[derive(Clone, Copy, PartialEq)]
pub enum Standing {
    Past,
    Current,
    Ahead,
}

impl Standing {
    fn of(entry: usize, current: &Range<usize>) -> Self {
        if entry >= current.end {
            Self::Ahead
        } else if entry >= current.start {
            Self::Current
        } else {
            Self::Past
        }
    }
}

/// Gives each entry a signal of its own, so that a step wakes only those whose standing changes.
pub fn standings(current: Signal<Range<usize>>) -> impl Fn(usize) -> RwSignal<Standing> + Copy {
    let all = StoredValue::new(Vec::<(usize, RwSignal<Standing>)>::new());
    Effect::new(move || {
        let current = current.get();
        all.write_value().retain(|(entry, signal)| {
            let Some(old) = signal.try_get_untracked() else { return false };
            let new = Standing::of(*entry, &current);
            if new != old {
                signal.set(new);
            }
            true
        });
    });
    move |entry| {
        let signal = RwSignal::new(Standing::of(entry, &current.get_untracked()));
        all.write_value().push((entry, signal));
        signal
    }
}
