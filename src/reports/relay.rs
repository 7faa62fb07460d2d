//! Numbered messages on their way from Redis through a consumer, in several lanes that get the same ones.

use super::slide::Mark;
use crate::words::Phrase;

#[derive(Clone, Debug)]
pub struct Lane {
    pub name: Phrase,
    pub in_redis: Vec<Message>,
    /// Those in the consumer's memory. `None` while it is down.
    pub in_hand: Option<Vec<Message>>,
    pub done: Vec<Message>,
    pub lost: Vec<Message>,
}

#[derive(Clone, Debug)]
pub struct Message {
    pub number: String,
    pub mark: Mark,
}
