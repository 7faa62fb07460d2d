//! A cart that copies each product in as JSON, beside one that keeps only quantities.

use super::{PRICES, PRODUCTS, encoding, with_prices};
use crate::console::print;
use crate::labs::timeline::argv;
use crate::labs::{Field, Form, Refusal, Scenario, Timeline};
use crate::reports::red_packet::Fen;
use crate::reports::slide::{Amount, Body, Mark, Panel, Spot, row};
use crate::reports::verdict::Finding;
use crate::words::{Phrase, phrase, yuan};

const PRICE: Field = Field::whole("price", "cart.new_price", "45", 20, 60);

pub const SCENARIO: Scenario = Scenario {
    question: "cart.ask_snapshot",
    controls: &["price"],
    ..Scenario::new(["snapshot", "case.snapshot", "about.snapshot"], &[PRICE], start)
};

const CODE: &str = "code.cart_snapshot";
const COPIES: &str = "cart:json";
const COUNTS: &str = "cart:counts";

fn start(form: &Form) -> Result<Timeline, Refusal> {
    let new_price = Fen::from(form.whole(&PRICE)?) * 100;
    let mut timeline = with_prices();
    for (product, price) in &PRODUCTS[..3] {
        let json = format!(
            r#"{{"count":1,"price":{price},"title":"A very fine {product}","image":"/images/products/{product}.webp"}}"#
        );
        timeline.send(argv!["HSET", COPIES, product, json]);
        timeline.send(argv!["HINCRBY", COUNTS, product, 1]);
        present(&mut timeline, phrase!("cart.snapshot", product, bytes = json.len()), 0);
    }

    timeline.send(argv!["HSET", PRICES, "tea", new_price]);
    let copied = shown_price(&timeline, COPIES);
    let is_stale = copied != new_price;
    let price = yuan(new_price);
    present(&mut timeline, phrase!(if is_stale { "cart.stale" } else { "cart.same_price" }, price), 3);

    let error = print::brief(&timeline.send(argv!["HINCRBY", COPIES, "tea", 1]));
    timeline.send(argv!["HINCRBY", COUNTS, "tea", 1]);
    present(&mut timeline, phrase!("cart.one_more", error), 1);

    let with_copies = if is_stale {
        Finding::broken(phrase!("cart.copy_is_stale", shown = yuan(copied), price))
    } else {
        Finding::not_shown(phrase!("cart.copy_is_right", price), &[("price", "45")])
    };
    let looked_up = phrase!("cart.looked_up", shown = yuan(shown_price(&timeline, COUNTS)));
    timeline.verdict = vec![with_copies, Finding::sound(looked_up)];
    Ok(timeline)
}

fn tea_price(timeline: &Timeline) -> Fen {
    timeline.peek(argv!["HGET", PRICES, "tea"]).whole() as Fen
}

/// What the cart's page says that tea costs: the price in its copy, or else the shop's.
fn shown_price(timeline: &Timeline, cart: &str) -> Fen {
    let value = timeline.peek(argv!["HGET", cart, "tea"]).text().unwrap_or_default();
    let copied = value.split_once("\"price\":").and_then(|(_, rest)| rest.split(',').next()?.parse().ok());
    copied.unwrap_or(tea_price(timeline))
}

fn present(timeline: &mut Timeline, sentence: Phrase, line: usize) {
    let price = tea_price(timeline);
    let mut panels = Vec::new();
    let mut sizes = Vec::new();
    for (key, title) in [(COPIES, "cart.with_json"), (COUNTS, "cart.with_cache")] {
        // What a page would send to show the cart.
        timeline.send(argv!["HGETALL", key]);
        let shown = shown_price(timeline, key);
        let is_stale = shown != price;
        let hash = timeline.shown_key(key, vec![("tea".into(), Mark::Active.when(is_stale))]);
        let is_sound = (is_stale || key == COUNTS).then_some(!is_stale);
        panels.push(Panel { is_sound, ..Panel::new(&phrase!(title), Body::Key(hash)) });
        panels.push(Panel::figures(vec![
            Amount::new(&phrase!("cart.shown_price"), 0.0, &yuan(shown), Mark::verdict(!is_stale)),
            Amount::new(&phrase!("cart.real_price"), 0.0, &yuan(price), Mark::Plain),
        ]));
        let bytes = timeline.peek(argv!["MEMORY", "USAGE", key]).whole();
        sizes.push(row![Mark::Plain; key, encoding(timeline, key), bytes]);
    }
    panels.push(timeline.key_panel(PRICES, vec![("tea".into(), Mark::Active)]).at(Spot::Evidence));
    let head = &["column.key", "cart.encoding", "cart.bytes"];
    panels.push(Panel::table(&phrase!("cart.memory"), head, sizes).at(Spot::Evidence));
    timeline.present(sentence, (CODE, line), panels);
}
