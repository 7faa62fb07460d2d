//! Three choices in a cart's design, each way on the same shopping.

use super::{DAY, LIFE_SECONDS, PRICES, PRODUCTS};
use crate::engine::Argv;
use crate::journal::Input;
use crate::labs::timeline::argv;
use crate::labs::{Field, Form, Refusal, Scenario, Timeline};
use crate::reports::slide::{Amount, Body, Mark, Panel, Series, Spot, row};
use crate::words::{grouped, phrase, yuan};

const EVERY: Field = Field::whole("every", "field.every", "12", 1, 40);
const ITEMS: Field = Field::whole("items", "field.items", "3000", 10, 10_000);
const PARTS: Field = Field::whole("parts", "field.parts", "8", 2, 32);

pub const SNAPSHOT: Scenario = Scenario::new(["snapshot", "case.snapshot", "about.snapshot"], &[], snapshot);
pub const EXPIRY: Scenario = Scenario::new(["expiry", "case.expiry", "about.expiry"], &[EVERY], expiry);
pub const SPLIT: Scenario = Scenario::new(["split", "case.huge", "about.huge"], &[ITEMS, PARTS], split);

const SNAPSHOT_CODE: &str = "code.cart_snapshot";

fn storage(timeline: &Timeline, key: &str) -> Panel {
    let encoding = timeline.peek(argv!["OBJECT", "ENCODING", key]).text().unwrap_or_default();
    let bytes =
        Amount::count("cart.bytes", timeline.peek(argv!["MEMORY", "USAGE", key]).whole(), Mark::Plain);
    Panel::figures(vec![Amount::new(&phrase!("cart.encoding"), 0.0, &encoding, Mark::Plain), bytes])
}

fn snapshot(_: &Form) -> Result<Timeline, Refusal> {
    let mut timeline = Timeline::for_lab(1);
    timeline.load(PRODUCTS.map(|(product, price)| argv!["HSET", PRICES, product, price]).into());
    let present = |timeline: &mut Timeline, sentence, line| {
        let mut panels = Vec::new();
        for (key, title, is_sound) in
            [("cart:json", "cart.with_json", false), ("cart:counts", "cart.with_cache", true)]
        {
            let cart = timeline.send(argv!["HGETALL", key]).texts();
            let rows = PRODUCTS.iter().filter_map(|(product, _)| {
                let value = &cart.chunks_exact(2).find(|pair| pair[0] == *product)?[1];
                let price = timeline.peek(argv!["HGET", PRICES, product]).whole() as u64;
                let shown = value
                    .split_once("\"price\":")
                    .and_then(|(_, rest)| rest.split(',').next()?.parse().ok())
                    .unwrap_or(price);
                Some(row![Mark::Bad.when(shown != price); product, yuan(shown), yuan(price), value])
            });
            panels.extend([
                Panel::table(
                    &phrase!(title),
                    &["column.product", "column.shown", "column.price", "column.value"],
                    rows.collect(),
                )
                .sound(is_sound),
                storage(timeline, key),
            ]);
        }
        timeline.present(sentence, (SNAPSHOT_CODE, line), panels);
    };
    for (product, price) in &PRODUCTS[..3] {
        let json = format!(
            r#"{{"count":1,"price":{price},"title":"A very fine {product}","image":"/images/products/{product}.webp"}}"#
        );
        timeline.send(argv!["HSET", "cart:json", product, json]);
        timeline.send(argv!["HINCRBY", "cart:counts", product, 1]);
        present(&mut timeline, phrase!("cart.snapshot", product, bytes = json.len()), 0);
    }
    timeline.send(argv!["HSET", PRICES, "tea", 4500]);
    present(&mut timeline, phrase!("cart.stale", price = yuan(4500_u64)), 3);
    let error = crate::console::print::brief(&timeline.send(argv!["HINCRBY", "cart:json", "tea", 1]));
    timeline.send(argv!["HINCRBY", "cart:counts", "tea", 1]);
    present(&mut timeline, phrase!("cart.one_more", error), 1);
    Ok(timeline)
}

const EXPIRY_CODE: &str = "code.cart_expiry";

fn expiry(form: &Form) -> Result<Timeline, Refusal> {
    const DAYS: i64 = 90;
    const LAST_VISIT: i64 = 50;
    let every = i64::from(form.whole(&EVERY)?);
    let mut timeline = Timeline::for_lab(1);
    let sides = [("cart:once", "cart.set_once", Mark::Bad), ("cart:renewed", "cart.renewed", Mark::Good)];
    let start = timeline.now;
    let mut lives = [Vec::new(), Vec::new()];
    let mut held = [0; 2];
    for day in 0..=DAYS {
        timeline.now = start + day * DAY + day;
        let is_visit = day % every == 0 && day <= LAST_VISIT;
        if timeline.journal.head().next_change().is_some_and(|due| due <= timeline.now) {
            timeline.prepare(Input::Wait);
        }
        let mut panels = Vec::new();
        let before = held;
        for (side, (key, title, _)) in sides.into_iter().enumerate() {
            if is_visit {
                timeline.send(argv!["HINCRBY", key, PRODUCTS[(day / every) as usize % PRODUCTS.len()].0, 1]);
                timeline.send(
                    [argv!["EXPIRE", key, LIFE_SECONDS], if side == 0 { argv!["NX"] } else { Vec::new() }]
                        .concat(),
                );
            }
            let deadline = timeline.peek(argv!["PEXPIRETIME", key]).number();
            lives[side].push((day as f64, ((deadline - timeline.now as f64) / DAY as f64).max(0.0)));
            let cart = timeline.peek(argv!["HGETALL", key]).pairs();
            held[side] = cart.iter().map(|(_, count)| *count as i64).sum();
            let items: Vec<_> = cart.iter().map(|(product, count)| format!("{product} ×{count}")).collect();
            panels.push(
                Panel::chips(&phrase!(title), &items, &|_| Mark::Plain).sound(side == 1).at(if side == 0 {
                    Spot::Column(1)
                } else {
                    Spot::Below
                }),
            );
        }
        let sentence =
            match [0, 1].map(|side| before[side] > 0 && held[side] < before[side] + i64::from(is_visit)) {
                [_, true] => "cart.abandoned",
                [true, false] => "cart.vanishes",
                _ if is_visit => "cart.visit",
                _ => continue,
            };
        let series = sides
            .iter()
            .zip(&lives)
            .map(|((_, name, mark), points)| Series::line(&phrase!(name), *mark, points));
        panels.push(Panel::chart(
            phrase!("cart.life"),
            (phrase!("axis.days"), DAYS as f64),
            series.collect(),
        ));
        timeline.present(
            phrase!(sentence, day, days = lives[0][day as usize].1.round(), count = before[0]),
            (EXPIRY_CODE, 1),
            panels,
        );
    }
    Ok(timeline)
}

const SPLIT_CODE: &str = "code.cart_parts";

fn split(form: &Form) -> Result<Timeline, Refusal> {
    const ROUNDS: u32 = 6;
    let items = form.whole(&ITEMS)?;
    let parts = form.whole(&PARTS)?;
    let mut timeline = Timeline::for_lab(1);
    Timeline::later(async move |pace| {
        for round in 0..ROUNDS {
            let new = items * round / ROUNDS..items * (round + 1) / ROUNDS;
            let add = |key: &str, (part, parts): (u32, u32)| -> Argv {
                argv!["HSET", key]
                    .into_iter()
                    .chain(
                        new.clone()
                            .filter(|item| item % parts == part)
                            .flat_map(|item| argv![10_000 + item, 1]),
                    )
                    .collect()
            };
            let keys = [vec!["cart".to_owned()], (0..parts).map(|part| format!("cart:{part}")).collect()];
            let mut panels = Vec::new();
            let mut largest = [0; 2];
            for (side, keys) in keys.iter().enumerate() {
                timeline.load(
                    (0..)
                        .zip(keys)
                        .map(|(part, key)| add(key, (part, keys.len() as u32)))
                        .filter(|argv| argv.len() > 2)
                        .collect(),
                );
                let mut bars = Vec::new();
                let mut bytes = 0;
                for key in keys {
                    let len = timeline.peek(argv!["HLEN", key]).whole();
                    let encoding = timeline.peek(argv!["OBJECT", "ENCODING", key]).text().unwrap_or_default();
                    largest[side] = largest[side].max(len);
                    bytes += timeline.peek(argv!["MEMORY", "USAGE", key]).whole();
                    bars.push(Amount::new(
                        key,
                        len as f64,
                        &format!("{len} · {encoding}"),
                        Mark::Bad.when(encoding == "hashtable"),
                    ));
                }
                panels.push(
                    Panel::new(&phrase!(["cart.one_key", "cart.many_keys"][side]), Body::Bars(bars))
                        .sound(side == 1),
                );
                panels.push(Panel::figures(vec![
                    Amount::count("cart.largest_reply", largest[side], Mark::Plain),
                    Amount::count("cart.bytes", bytes, Mark::Plain),
                ]));
            }
            timeline.present(
                phrase!("cart.grows", count = grouped(new.end), parts, part = largest[1]),
                (SPLIT_CODE, 1),
                panels,
            );
            pace.pause(round as f32 / ROUNDS as f32).await;
        }
        Ok(timeline)
    })
}
