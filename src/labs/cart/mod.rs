//! A small shop beside its keys, and three choices in a cart's design.

mod expiry;
mod page;
mod shop;
mod snapshot;
mod split;

use super::slips::{self, Slip, slip};
use super::timeline::argv;
use super::{Lab, Scenario, Timeline, Topic};
use crate::engine::Millis;
use crate::reports::red_packet::Fen;

const DAY: Millis = 86_400_000;
const LIFE_SECONDS: i64 = 30 * 86_400;
const CART: &str = "cart:{mei}";
const UNTICKED: &str = "unticked:{mei}";
const PRICES: &str = "prices";
const PRODUCTS: [(&str, Fen); 4] = [("tea", 3800), ("rice", 2500), ("wok", 12_900), ("lamp", 8800)];

pub const LAB: Lab = Lab {
    id: "cart",
    name: "lab.cart",
    topic: Topic::Features,
    original: "shop",
    scenarios: &[
        shop::FIRST,
        shop::TOUR,
        snapshot::SCENARIO,
        expiry::SCENARIO,
        split::SCENARIO,
        Scenario {
            question: "cart.ask_slips",
            ..Scenario::new(["slips", "case.cart_slips", "about.slips"], &[], |_| slips::show(&SLIPS))
        },
        shop::FREE,
    ],
};

const SLIPS: [Slip; 4] = [
    slip("slip.no_fields", "HSET cart tea 2 wok 1", "HMGET cart", "HGETALL cart"),
    slip(
        "slip.mget",
        "HSET product:1 price 3800\nHSET product:2 price 2500",
        "MGET product:1 product:2",
        "HGET product:1 price\nHGET product:2 price",
    ),
    slip(
        "slip.negative",
        "HSET cart tea 1",
        "HINCRBY cart tea -2\nHGETALL cart",
        "EVAL \"if redis.call('HINCRBY', KEYS[1], 'tea', -2) < 1 then redis.call('HDEL', KEYS[1], 'tea') end\" 1 cart\nHGETALL cart",
    ),
    slip(
        "slip.json",
        "",
        "HSET cart tea '{\"count\":1,\"price\":3800}'\nHINCRBY cart tea 1",
        "HSET cart tea 1\nHINCRBY cart tea 1",
    ),
];

fn with_prices() -> Timeline {
    let mut timeline = Timeline::for_lab(1);
    timeline.load(PRODUCTS.map(|(product, price)| argv!["HSET", PRICES, product, price]).into());
    timeline
}

fn encoding(timeline: &Timeline, key: &str) -> String {
    timeline.peek(argv!["OBJECT", "ENCODING", key]).text().unwrap_or_default()
}

/// The quantities in a cart, added up.
fn item_count(timeline: &Timeline, key: &str) -> i64 {
    timeline.peek(argv!["HVALS", key]).items().iter().map(|count| count.whole()).sum()
}
