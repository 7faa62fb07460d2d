//! A cart whose expiry is set once, beside one whose expiry is renewed with each write.

use super::{DAY, LIFE_SECONDS, PRODUCTS, item_count};
use crate::journal::Input;
use crate::labs::timeline::argv;
use crate::labs::{Field, Form, Refusal, Scenario, Timeline};
use crate::reports::slide::{Body, Mark, Panel, Series, Spot};
use crate::reports::verdict::Finding;
use crate::words::phrase;

const EVERY: Field = Field::whole("every", "field.every", "12", 1, 40);

pub const SCENARIO: Scenario = Scenario {
    question: "cart.ask_expiry",
    controls: &["every"],
    ..Scenario::new(["expiry", "case.expiry", "about.expiry"], &[EVERY], start)
};

const CODE: &str = "code.cart_expiry";
const DAYS: i64 = 90;
/// Mei stops coming after this day.
const LAST_DAY_OF_SHOPPING: i64 = 50;

struct Cart {
    key: &'static str,
    title: &'static str,
    renews: bool,
    items: i64,
    /// Each day with the days that were left.
    life: Vec<(f64, f64)>,
}

impl Cart {
    fn new(key: &'static str, title: &'static str, renews: bool) -> Self {
        Self { key, title, renews, items: 0, life: Vec::new() }
    }

    /// Mei adds `product`, if she comes. Returns how many items expired that day.
    fn live_a_day(&mut self, timeline: &mut Timeline, day: i64, product: Option<&str>) -> i64 {
        let lost = self.items - item_count(timeline, self.key);
        if let Some(product) = product {
            timeline.send(argv!["HINCRBY", self.key, product, 1]);
            let mut expire = argv!["EXPIRE", self.key, LIFE_SECONDS];
            if !self.renews {
                expire.push("NX".into());
            }
            timeline.send(expire);
        }
        self.items = item_count(timeline, self.key);
        let deadline = timeline.peek(argv!["PEXPIRETIME", self.key]).number();
        self.life.push((day as f64, ((deadline - timeline.now as f64) / DAY as f64).max(0.0)));
        lost
    }

    fn panel(&self, timeline: &Timeline, added: Option<&str>) -> Panel {
        let marks = added.map(|product| (product.to_owned(), Mark::Good)).into_iter().collect();
        Panel::new(&phrase!(self.title), Body::Key(timeline.shown_key(self.key, marks)))
    }

    fn series(&self) -> Series {
        Series::line(&phrase!(self.title), Mark::verdict(self.renews), &self.life)
    }
}

fn start(form: &Form) -> Result<Timeline, Refusal> {
    let every = i64::from(form.whole(&EVERY)?);
    let mut timeline = Timeline::for_lab(1);
    let mut once = Cart::new("cart:once", "cart.set_once", false);
    let mut renewed = Cart::new("cart:renewed", "cart.renewed", true);
    let start = timeline.now;
    let mut last_visit = 0;
    let mut fault = None;
    let mut repair = None;
    for day in 0..=DAYS {
        // A millisecond later each day, so that a deadline on that day has passed.
        timeline.now = start + day * DAY + day;
        if timeline.journal.head().next_change().is_some_and(|due| due <= timeline.now) {
            timeline.prepare(Input::Wait);
        }
        let is_visit = day % every == 0 && day <= LAST_DAY_OF_SHOPPING;
        let product = is_visit.then_some(PRODUCTS[(day / every) as usize % PRODUCTS.len()].0);
        let lost_early = once.live_a_day(&mut timeline, day, product);
        let abandoned = renewed.live_a_day(&mut timeline, day, product);
        let idle = day - last_visit;
        let sentence = if abandoned > 0 {
            repair.get_or_insert(Finding::sound(phrase!("cart.lasts", day, idle, count = abandoned)));
            phrase!("cart.abandoned", day)
        } else if lost_early > 0 {
            fault.get_or_insert(Finding::broken(phrase!("cart.lost_early", day, idle, count = lost_early)));
            phrase!("cart.vanishes", day, count = lost_early)
        } else if is_visit {
            phrase!("cart.visit", day, days = once.life[day as usize].1.round())
        } else {
            continue;
        };
        if is_visit {
            last_visit = day;
        }
        let chart = Panel::chart(
            phrase!("cart.life"),
            (phrase!("axis.days"), DAYS as f64),
            vec![once.series(), renewed.series()],
        );
        let panels = vec![
            Panel { is_sound: fault.is_some().then_some(false), ..once.panel(&timeline, product) },
            renewed.panel(&timeline, product).sound(true),
            chart.at(Spot::Evidence),
        ];
        timeline.present(sentence, (CODE, 1), panels);
    }
    timeline
        .verdict
        .push(fault.unwrap_or(Finding::not_shown(phrase!("cart.too_seldom", every), &[("every", "12")])));
    timeline.verdict.extend(repair);
    Ok(timeline)
}
