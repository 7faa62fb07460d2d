//! Work that is too long for one request. It is written as a future, and each poll does one slice.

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

/// Between the work and whoever waits for it.
#[derive(Clone, Default)]
pub struct Pace {
    done: Rc<Cell<f32>>,
    is_cancelled: Rc<Cell<bool>>,
}

impl Pace {
    /// Ends a slice, with this share of the work done. False if the work should wrap up with what it has.
    pub async fn pause(&self, done: f32) -> bool {
        self.done.set(done);
        let mut has_paused = false;
        std::future::poll_fn(|_| {
            if std::mem::replace(&mut has_paused, true) { Poll::Ready(()) } else { Poll::Pending }
        })
        .await;
        !self.is_cancelled.get()
    }
}

impl Job {
    pub(super) fn new(work: impl AsyncFnOnce(Pace) -> Outcome + 'static) -> Self {
        let pace = Pace::default();
        let own = pace.clone();
        Self { future: Box::pin(async move { work(own).await }), pace }
    }

    pub fn work(&mut self) -> Poll<Outcome> {
        self.future.as_mut().poll(&mut Context::from_waker(Waker::noop()))
    }

    pub fn done(&self) -> f32 {
        self.pace.done.get()
    }

    pub fn cancel(&self) {
        self.pace.is_cancelled.set(true);
    }
}
