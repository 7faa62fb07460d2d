//! A small shop beside its keys.

mod designs;

use super::slips::{self, Slip, slip};
use super::timeline::argv;
use super::{Field, Form, Lab, Press, Refusal, Scenario, Timeline};
use crate::engine::Millis;
use crate::journal::Input;
use crate::reports::red_packet::Fen;
use crate::reports::slide::{Amount, Mark, Panel, Spot, row};
use crate::words::{Phrase, phrase, yuan};

const DAY: Millis = 86_400_000;
const LIFE_SECONDS: i64 = 30 * 86_400;
const CART: &str = "cart:{mei}";
const UNTICKED: &str = "unticked:{mei}";
const PRICES: &str = "prices";
const PRODUCTS: [(&str, Fen); 4] = [("tea", 3800), ("rice", 2500), ("wok", 12_900), ("lamp", 8800)];

const PRODUCT: Field =
    Field::choice("product", "field.product", &[("tea", ""), ("rice", ""), ("wok", ""), ("lamp", "")]);
const TOUR: Field =
    Field::choice("tour", "field.shopper", &[("tour", "choice.tour"), ("clicks", "choice.clicks")]);
const ACTIONS: [&str; 7] = [
    "action.more",
    "action.fewer",
    "action.tick",
    "action.select_all",
    "action.reprice",
    "action.wait",
    "action.checkout",
];

pub const LAB: Lab = Lab {
    id: "cart",
    name: "lab.cart",
    about: "about.cart",
    scenarios: &[
        Scenario {
            inputs: &[PRODUCT],
            actions: &ACTIONS,
            act,
            ..Scenario::new(["shop", "case.shop", "about.shop"], &[TOUR], start)
        },
        designs::SNAPSHOT,
        designs::EXPIRY,
        designs::SPLIT,
        Scenario::new(["slips", "case.cart_slips", "about.slips"], &[], |_| slips::show(&SLIPS)),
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

const CODE: &str = "code.cart";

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

fn start(form: &Form) -> Result<Timeline, Refusal> {
    let mut timeline = Timeline::for_lab(1);
    timeline.load(PRODUCTS.map(|(product, price)| argv!["HSET", PRICES, product, price]).into());
    timeline.send(argv!["HSET", CART, "rice", 1]);
    timeline.send(argv!["EXPIRE", CART, LIFE_SECONDS]);
    present(&mut timeline, phrase!("cart.start"), 0, "");
    let tour = [
        (0, "tea"),
        (0, "tea"),
        (0, "wok"),
        (1, "rice"),
        (5, ""),
        (0, "lamp"),
        (2, "wok"),
        (3, ""),
        (2, "lamp"),
        (4, "tea"),
        (6, ""),
        (5, ""),
        (5, ""),
    ];
    for (action, product) in tour.into_iter().filter(|_| form.choice(&TOUR) == "tour") {
        shop(&mut timeline, ACTIONS[action], product)?;
    }
    Ok(timeline)
}

fn act(timeline: &mut Timeline, form: &Form, press: Press) -> Result<(), Refusal> {
    shop(timeline, press.action, form.choice(&PRODUCT))
}

fn shop(timeline: &mut Timeline, action: &str, product: &str) -> Result<(), Refusal> {
    let (sentence, line) = match action {
        "action.more" | "action.fewer" => {
            let count = timeline
                .send(argv![
                    "EVAL",
                    CHANGE,
                    2,
                    CART,
                    UNTICKED,
                    product,
                    if action == "action.more" { 1 } else { -1 }
                ])
                .whole();
            (phrase!(if count > 0 { "cart.count" } else { "cart.none" }, product, count), 0)
        }
        "action.tick" if timeline.peek(argv!["HEXISTS", CART, product]).whole() == 0 => {
            (phrase!("cart.none", product), 1)
        }
        "action.tick" => {
            let is_ticked = timeline.send(argv!["SREM", UNTICKED, product]).whole() == 1
                || timeline.send(argv!["SADD", UNTICKED, product]).whole() == 0;
            (phrase!(if is_ticked { "cart.ticked" } else { "cart.unticked" }, product), 1)
        }
        "action.select_all" => {
            (phrase!("cart.all", count = timeline.send(argv!["DEL", UNTICKED]).whole()), 2)
        }
        "action.reprice" => (
            phrase!(
                "cart.repriced",
                product,
                price = yuan(timeline.send(argv!["HINCRBY", PRICES, product, 500]).whole() as u64)
            ),
            3,
        ),
        "action.wait" => {
            timeline.now += 20 * DAY;
            timeline.prepare(Input::Wait);
            let days = timeline.send(argv!["TTL", CART]).whole() / 86_400;
            (phrase!(if days > 0 { "cart.waited" } else { "cart.expired" }, days), 4)
        }
        _ => (check_out(timeline), 5),
    };
    if line < 3 || line == 5 {
        [CART, UNTICKED].into_iter().for_each(|key| _ = timeline.send(argv!["EXPIRE", key, LIFE_SECONDS]));
    }
    present(timeline, sentence, line, if line == 2 || line > 3 { "" } else { product });
    Ok(())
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

fn present(timeline: &mut Timeline, sentence: Phrase, line: usize, marked: &str) {
    let mut rows = Vec::new();
    let mut sum = 0;
    for (product, _) in PRODUCTS {
        let [price, count, unticked] = [("HGET", PRICES), ("HGET", CART), ("SISMEMBER", UNTICKED)]
            .map(|(command, key)| timeline.peek(argv![command, key, product]).whole() as u64);
        let (tick, mark) =
            if count == 0 { ("", Mark::Faint) } else { (["✓", "–"][unticked as usize], Mark::Plain) };
        sum += price * count * (1 - unticked);
        rows.push(
            row![if product == marked { Mark::Active } else { mark }; product, yuan(price), count, tick],
        );
    }
    let keys = timeline.peek(argv!["KEYS", "*"]).sorted().into_iter().map(|key| {
        let read = match timeline.peek(argv!["TYPE", key]) {
            crate::engine::Reply::Status(kind) if kind == "hash" => "HGETALL",
            crate::engine::Reply::Status(kind) if kind == "set" => "SMEMBERS",
            _ => "GET",
        };
        let value = timeline.peek(argv![read, key]);
        let seconds = timeline.peek(argv!["TTL", key]).whole();
        let life = if seconds < 0 {
            phrase!("cart.for_ever")
        } else {
            phrase!("cart.days", days = seconds / 86_400)
        };
        row![Mark::Plain; key, life, value.text().unwrap_or_else(|| value.texts().join(" "))]
    });
    let panels = vec![
        Panel::table(
            &phrase!("cart.page"),
            &["column.product", "column.price", "column.quantity", "column.ticked"],
            rows,
        ),
        Panel::figures(vec![Amount::new(&phrase!("cart.to_pay"), sum as f64, &yuan(sum), Mark::Answer)]),
        Panel::table(&phrase!("cart.keys"), &["column.key", "column.ttl", "column.value"], keys.collect())
            .at(Spot::Column(3)),
    ];
    timeline.present(sentence, (CODE, line), panels);
}
