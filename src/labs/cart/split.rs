//! A huge cart in one hash, beside the same cart split over several.

use std::ops::Range;

use super::encoding;
use crate::labs::timeline::argv;
use crate::labs::{Field, Form, Refusal, Scenario, Timeline};
use crate::reports::slide::{Amount, Body, Mark, Panel, Spot};
use crate::reports::verdict::Finding;
use crate::words::{grouped, phrase};

const ITEMS: Field = Field::whole("items", "field.items", "3000", 10, 10_000);
const PARTS: Field = Field::whole("parts", "field.parts", "8", 2, 32);

pub const SCENARIO: Scenario = Scenario {
    question: "cart.ask_split",
    controls: &["items", "parts"],
    ..Scenario::new(["split", "case.huge", "about.huge"], &[ITEMS, PARTS], start)
};

const CODE: &str = "code.cart_parts";
const ROUNDS: u32 = 6;
const FIRST_PRODUCT_ID: u32 = 10_000;

/// A cart in one or more hashes.
struct Cart {
    keys: Vec<String>,
    title: &'static str,
}

impl Cart {
    fn add(&self, timeline: &mut Timeline, items: Range<u32>) {
        let mut commands: Vec<_> = self.keys.iter().map(|key| argv!["HSET", key]).collect();
        for item in items {
            commands[item as usize % self.keys.len()].extend(argv![FIRST_PRODUCT_ID + item, 1]);
        }
        commands.retain(|command| command.len() > 2);
        timeline.load(commands);
    }

    /// The first key is never smaller than another.
    fn largest(&self, timeline: &Timeline) -> u64 {
        timeline.peek(argv!["HLEN", self.keys[0]]).whole() as u64
    }

    /// Whether a hash has grown past its compact form.
    fn has_big_key(&self, timeline: &Timeline) -> bool {
        encoding(timeline, &self.keys[0]) == "hashtable"
    }

    fn bytes(&self, timeline: &Timeline) -> u64 {
        self.keys.iter().map(|key| timeline.peek(argv!["MEMORY", "USAGE", key]).whole() as u64).sum()
    }

    fn bars(&self, timeline: &Timeline) -> Vec<Amount> {
        let bar = |key: &String| {
            let len = timeline.peek(argv!["HLEN", key]).whole() as u64;
            let encoding = encoding(timeline, key);
            let text = phrase!("cart.key_size", count = grouped(len));
            Amount::new(key, len as f64, &text, if encoding == "hashtable" { Mark::Bad } else { Mark::Good })
        };
        self.keys.iter().map(bar).collect()
    }
}

fn start(form: &Form) -> Result<Timeline, Refusal> {
    let items = form.whole(&ITEMS)?;
    let parts = form.whole(&PARTS)?;
    let whole = Cart { keys: vec!["cart".into()], title: "cart.one_key" };
    let split =
        Cart { keys: (0..parts).map(|part| format!("cart:{part}")).collect(), title: "cart.many_keys" };
    let mut timeline = Timeline::for_lab(1);
    Timeline::later(async move |pace| {
        for round in 0..ROUNDS {
            let new = items * round / ROUNDS..items * (round + 1) / ROUNDS;
            whole.add(&mut timeline, new.clone());
            split.add(&mut timeline, new.clone());
            let sentence = phrase!(
                "cart.grows",
                count = grouped(new.end),
                parts,
                part = grouped(split.largest(&timeline))
            );
            let panels = panels(&timeline, &whole, &split);
            timeline.present(sentence, (CODE, 1), panels);
            pace.pause(round as f32 / ROUNDS as f32).await;
        }
        timeline.verdict = verdict(&timeline, &whole, &split);
        Ok(timeline)
    })
}

fn panels(timeline: &Timeline, whole: &Cart, split: &Cart) -> Vec<Panel> {
    // In one chart, so that all the bars have one scale.
    let bars = [whole.bars(timeline), split.bars(timeline)].concat();
    let memory = |cart: &Cart| {
        let bytes = cart.bytes(timeline);
        Amount::new(&phrase!(cart.title), bytes as f64, &grouped(bytes), Mark::Plain)
    };
    vec![
        Panel::new(&phrase!("cart.sizes"), Body::Bars(bars)).at(Spot::Column(3)),
        timeline.key_panel(&split.keys[0], Vec::new()),
        Panel::new(&phrase!("chart.memory"), Body::Bars(vec![memory(whole), memory(split)]))
            .at(Spot::Evidence),
    ]
}

fn verdict(timeline: &Timeline, whole: &Cart, split: &Cart) -> Vec<Finding> {
    let tell = |words, cart: &Cart| {
        phrase!(
            words,
            count = grouped(cart.largest(timeline)),
            bytes = grouped(cart.bytes(timeline)),
            parts = cart.keys.len()
        )
    };
    let in_one = if whole.has_big_key(timeline) {
        Finding::broken(tell("cart.big_key", whole))
    } else {
        Finding::not_shown(tell("cart.small_key", whole), &[("items", "3000")])
    };
    let in_parts = if split.has_big_key(timeline) {
        Finding::fact(tell("cart.parts_too_big", split))
    } else {
        Finding::sound(tell("cart.small_parts", split))
    };
    vec![in_one, in_parts]
}
