//! The shop's page and the keys behind it, read back from Redis.

use super::shop::{CHECK_OUT, FEWER, MORE, PRODUCT, REPRICE, SELECT_ALL, TICK};
use super::{CART, PRICES, PRODUCTS, UNTICKED, item_count};
use crate::labs::Timeline;
use crate::labs::timeline::argv;
use crate::reports::gesture::Gesture;
use crate::reports::shop::{Product, Shop};
use crate::reports::slide::{Body, Mark, Panel, Spot};
use crate::reports::verdict::Finding;
use crate::words::{phrase, yuan};

#[derive(Clone, Copy)]
pub struct Layout {
    /// Without it there are only quantities.
    pub has_checkout: bool,
    pub takes_clicks: bool,
}

fn read(timeline: &Timeline, command: &str, key: &str, product: &str) -> u64 {
    timeline.peek(argv![command, key, product]).whole() as u64
}

/// The key of the latest order.
fn last_order(timeline: &Timeline) -> Option<String> {
    Some(format!("order:{}", timeline.peek(argv!["GET", "orders"]).text()?))
}

fn shop(timeline: &Timeline, Layout { has_checkout, takes_clicks }: Layout, marked: &str) -> Shop {
    let offer = |gesture| Some(gesture).filter(|_| has_checkout);
    let mut products = Vec::new();
    for (name, _) in PRODUCTS {
        let click =
            |label, action| Gesture::press(phrase!(label, product = name), action).with(PRODUCT.id, &name);
        let is_ticked = read(timeline, "SISMEMBER", UNTICKED, name) == 0;
        products.push(Product {
            name,
            price: read(timeline, "HGET", PRICES, name),
            count: read(timeline, "HGET", CART, name),
            is_ticked,
            mark: Mark::Active.when(name == marked),
            more: click("cart.one_more_of", MORE),
            fewer: click("cart.one_fewer_of", FEWER),
            tick: offer(click("cart.tick_of", TICK)),
            reprice: offer(click("cart.reprice_of", REPRICE)),
        });
    }
    let to_pay = products.iter().filter(|own| own.is_ticked).map(|own| own.price * own.count).sum();
    let [select_all, check_out] =
        [SELECT_ALL, CHECK_OUT].map(|action| offer(Gesture::press(phrase!(action), action)));
    Shop { products, to_pay, select_all, check_out, takes_clicks }
}

/// `marked` is the product that the step is about.
pub fn panels(timeline: &Timeline, layout: Layout, marked: &str) -> Vec<Panel> {
    let key = |title, key: &str| {
        let shown = timeline.shown_key(key, vec![(marked.into(), Mark::Active)]);
        Panel::new(&phrase!(title, key), Body::Key(shown))
    };
    let mut panels = vec![
        Panel::new(&phrase!("cart.page"), Body::Shop(shop(timeline, layout, marked))),
        key("cart.hash", CART),
        key("cart.prices", PRICES).at(Spot::Evidence),
    ];
    if layout.has_checkout {
        panels.push(timeline.key_panel(UNTICKED, Vec::new()).at(Spot::Evidence));
    }
    if let Some(order) = last_order(timeline) {
        panels.push(key("cart.order", &order).at(Spot::Evidence));
    }
    panels
}

pub fn verdict(timeline: &Timeline, layout: Layout) -> Vec<Finding> {
    let cart = match timeline.peek(argv!["HLEN", CART]).whole() {
        0 => phrase!("cart.is_gone"),
        fields => phrase!("cart.holds", fields, items = item_count(timeline, CART)),
    };
    let money = match last_order(timeline) {
        Some(order) => {
            let mut sum = 0;
            for line in timeline.peek(argv!["HVALS", order]).texts() {
                // Such as 2@4300: a count and a price.
                sum += line.split('@').filter_map(|number| number.parse::<u64>().ok()).product::<u64>();
            }
            phrase!("cart.keeps_prices", order, sum = yuan(sum))
        }
        None => phrase!("cart.no_prices", sum = yuan(shop(timeline, layout, "").to_pay)),
    };
    vec![Finding::fact(cart), Finding::fact(money)]
}
