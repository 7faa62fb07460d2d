//! What each of the shop's buttons sends to Redis.

use super::page::{self, Layout};
use super::{CART, DAY, LIFE_SECONDS, PRICES, UNTICKED, with_prices};
use crate::journal::Input;
use crate::labs::timeline::argv;
use crate::labs::{Field, Form, Press, Refusal, Scenario, Timeline};
use crate::words::{Phrase, phrase, yuan};

pub const PRODUCT: Field =
    Field::choice("product", "field.product", &[("tea", ""), ("rice", ""), ("wok", ""), ("lamp", "")]);
const SHOPPER: Field =
    Field::choice("tour", "field.shopper", &[("tour", "choice.tour"), ("clicks", "cart.you")]);

pub const MORE: &str = "action.more";
pub const FEWER: &str = "action.fewer";
pub const TICK: &str = "action.tick";
pub const SELECT_ALL: &str = "action.select_all";
pub const REPRICE: &str = "action.reprice";
pub const CHECK_OUT: &str = "action.checkout";
const WAIT: &str = "action.wait";

const fn scenario(names: [&'static str; 3], question: &'static str, settings: &'static [Field]) -> Scenario {
    Scenario {
        question,
        inputs: &[PRODUCT],
        actions: &[MORE, FEWER, TICK, SELECT_ALL, REPRICE, WAIT, CHECK_OUT],
        // The other buttons are on the shop's page.
        hides: |_, id| id != WAIT && id != SHOPPER.id,
        act,
        ..Scenario::new(names, settings, start)
    }
}

pub const FIRST: Scenario = Scenario {
    actions: &[MORE, FEWER],
    ..scenario(["add", "cart.case_add", "cart.about_add"], "cart.ask_add", &[])
};
pub const TOUR: Scenario = Scenario {
    controls: &["tour"],
    ..scenario(["shop", "case.shop", "about.shop"], "cart.ask_shop", &[SHOPPER])
};
pub const FREE: Scenario = scenario(["free", "case.free", "cart.about_free"], "cart.ask_free", &[]);

const CODE: &str = "code.cart";

/// Mei's presses, each with its product.
const TRIP: [(&str, &str); 13] = [
    (MORE, "tea"),
    (MORE, "tea"),
    (MORE, "wok"),
    (FEWER, "rice"),
    (WAIT, ""),
    (MORE, "lamp"),
    (TICK, "wok"),
    (SELECT_ALL, ""),
    (TICK, "lamp"),
    (REPRICE, "tea"),
    (CHECK_OUT, ""),
    (WAIT, ""),
    (WAIT, ""),
];

const CHANGE: &str = "local count = redis.call('HINCRBY', KEYS[1], ARGV[1], ARGV[2])
if count > 0 then return count end
redis.call('HDEL', KEYS[1], ARGV[1])
redis.call('SREM', KEYS[2], ARGV[1])
return 0";
const TAKE_TICKED: &str = "local cart, taken = redis.call('HGETALL', KEYS[1]), {}
for i = 1, #cart, 2 do
  if redis.call('SISMEMBER', KEYS[2], cart[i]) == 0 then
    redis.call('HDEL', KEYS[1], cart[i])
    table.insert(taken, cart[i])
    table.insert(taken, cart[i + 1])
  end
end
return taken";

fn layout(form: &Form) -> Layout {
    Layout { has_checkout: form.scenario.id != FIRST.id, takes_clicks: true }
}

fn start(form: &Form) -> Result<Timeline, Refusal> {
    let mut timeline = with_prices();
    timeline.send(argv!["HSET", CART, "rice", 1]);
    timeline.send(argv!["EXPIRE", CART, LIFE_SECONDS]);
    let is_tour = form.field(SHOPPER.id).is_some() && form.choice(&SHOPPER) == "tour";
    let trip = if is_tour { &TRIP[..] } else { &[] };
    // A click acts on the cart as it is at the end, so only the end of a tour takes clicks.
    let after = |presses: usize| Layout { takes_clicks: presses == trip.len(), ..layout(form) };
    let panels = page::panels(&timeline, after(0), "");
    timeline.present(phrase!("cart.start"), (CODE, 0), panels);
    for (nth, (action, product)) in trip.iter().enumerate() {
        press(&mut timeline, after(nth + 1), action, product);
    }
    timeline.verdict = page::verdict(&timeline, layout(form));
    Ok(timeline)
}

fn act(timeline: &mut Timeline, form: &Form, Press { action, .. }: Press) -> Result<(), Refusal> {
    press(timeline, layout(form), action, form.choice(&PRODUCT));
    timeline.verdict = page::verdict(timeline, layout(form));
    Ok(())
}

fn press(timeline: &mut Timeline, layout: Layout, action: &str, product: &str) {
    let (sentence, line) = match action {
        MORE => (change(timeline, product, 1), 0),
        FEWER => (change(timeline, product, -1), 0),
        TICK => (tick(timeline, product), 1),
        SELECT_ALL => (select_all(timeline), 2),
        REPRICE => (reprice(timeline, product), 3),
        WAIT => (wait(timeline), 4),
        _ => (check_out(timeline), 5),
    };
    if !matches!(action, REPRICE | WAIT) {
        for key in [CART, UNTICKED] {
            timeline.send(argv!["EXPIRE", key, LIFE_SECONDS]);
        }
    }
    let marked = if matches!(action, MORE | FEWER | TICK | REPRICE) { product } else { "" };
    let panels = page::panels(timeline, layout, marked);
    timeline.present(sentence, (CODE, line), panels);
}

fn change(timeline: &mut Timeline, product: &str, by: i32) -> Phrase {
    let count = timeline.send(argv!["EVAL", CHANGE, 2, CART, UNTICKED, product, by]).whole();
    phrase!(if count > 0 { "cart.count" } else { "cart.none" }, product, count)
}

fn tick(timeline: &mut Timeline, product: &str) -> Phrase {
    if timeline.peek(argv!["HEXISTS", CART, product]).whole() == 0 {
        return phrase!("cart.none", product);
    }
    if timeline.send(argv!["SREM", UNTICKED, product]).whole() == 1 {
        return phrase!("cart.ticked", product);
    }
    timeline.send(argv!["SADD", UNTICKED, product]);
    phrase!("cart.unticked", product)
}

fn select_all(timeline: &mut Timeline) -> Phrase {
    timeline.send(argv!["DEL", UNTICKED]);
    phrase!("cart.all")
}

fn reprice(timeline: &mut Timeline, product: &str) -> Phrase {
    let price = timeline.send(argv!["HINCRBY", PRICES, product, 500]).whole();
    phrase!("cart.repriced", product, price = yuan(price as u64))
}

fn wait(timeline: &mut Timeline) -> Phrase {
    timeline.now += 20 * DAY;
    timeline.prepare(Input::Wait);
    let days = timeline.send(argv!["TTL", CART]).whole() / 86_400;
    phrase!(if days > 0 { "cart.waited" } else { "cart.expired" }, days)
}

fn check_out(timeline: &mut Timeline) -> Phrase {
    let taken = timeline.send(argv!["EVAL", TAKE_TICKED, 2, CART, UNTICKED]).pairs();
    if taken.is_empty() {
        return phrase!("cart.nothing");
    }
    let order = format!("order:{}", timeline.send(argv!["INCR", "orders"]).whole());
    let mut sum = 0.0;
    for (product, count) in &taken {
        let price = timeline.send(argv!["HGET", PRICES, product]).number();
        timeline.send(argv!["HSET", order, product, format!("{count}@{price}")]);
        sum += count * price;
    }
    phrase!("cart.ordered", order, sum = yuan(sum as u64))
}
