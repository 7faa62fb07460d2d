//! Work that is too long for one request, such as a search of all schedules.
//!
//! The work is written as an `async` function that calls [`Pace::pause`] now and then. No runtime is
//! involved: each [`Job::work`] runs it as far as its next pause, and in between the page can paint.

use std::cell::Cell;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

use super::{Refusal, Timeline};

type Outcome = Result<Timeline, Refusal>;

pub struct Job {
    future: Pin<Box<dyn Future<Output = Outcome>>>,
    pace: Pace,
}

/// Shared by the work and whoever waits for it: progress goes one way, and Cancel the other.
#[derive(Clone, Default)]
pub struct Pace {
    done: Rc<Cell<f32>>,
    is_cancelled: Rc<Cell<bool>>,
}

impl Pace {
    /// Ends a slice, with this share of the work done. False if the work should wrap up with what it has.
    pub async fn pause(&self, done: f32) -> bool {
        self.done.set(done);
        yield_once().await;
        !self.is_cancelled.get()
    }
}

/// Makes the poll that is under way return, and lets the next one go on from here.
async fn yield_once() {
    let mut has_yielded = false;
    let poll = |_: &mut Context| {
        if has_yielded {
            return Poll::Ready(());
        }
        has_yielded = true;
        Poll::Pending
    };
    std::future::poll_fn(poll).await;
}

impl Job {
    pub(super) fn new(work: impl AsyncFnOnce(Pace) -> Outcome + 'static) -> Self {
        let pace = Pace::default();
        let works_pace = pace.clone();
        Self { future: Box::pin(async move { work(works_pace).await }), pace }
    }

    /// Does one slice. Nothing needs waking, since the caller asks again until it has the outcome.
    pub fn work(&mut self) -> Poll<Outcome> {
        self.future.as_mut().poll(&mut Context::from_waker(Waker::noop()))
    }

    /// From 0 to 1.
    pub fn done(&self) -> f32 {
        self.pace.done.get()
    }

    /// The work learns of it when its pause ends.
    pub fn cancel(&self) {
        self.pace.is_cancelled.set(true);
    }
}
