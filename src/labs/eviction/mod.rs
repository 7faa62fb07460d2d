//! A cache that is full: who is refused, who is evicted, and what that does to the hit rate.

mod cache;
mod counter;
mod traffic;
mod writes;

use super::{Field, Form, Lab, Scenario, Start, Topic};

const NO_OR_YES: &[(&str, &str)] = &[("off", "rush.no"), ("on", "rush.yes")];
const SEED: Field = Field::seed("1");
const SAMPLES: Field = Field::whole("samples", "evict.samples", "5", 1, 10);

const fn repair(label: &'static str, choices: &'static [(&'static str, &'static str)]) -> Field {
    Field::choice("repair", label, choices)
}

fn is_repaired(form: &Form) -> bool {
    form.choice(&repair("", NO_OR_YES)) == "on"
}

const fn experiment(
    [id, name, question, about]: [&'static str; 4],
    settings: &'static [Field],
    controls: &'static [&'static str],
    start: Start,
) -> Scenario {
    Scenario { question, controls, ..Scenario::new([id, name, about], settings, start) }
}

pub const LAB: Lab = Lab {
    id: "eviction",
    name: "lab.eviction",
    topic: Topic::Time,
    original: "full",
    scenarios: &[
        experiment(
            ["full", "evict.tab_full", "evict.ask_full", "evict.about_full"],
            &[
                repair("evict.when_full", &[("off", "evict.refuse"), ("on", "evict.make_room")]),
                writes::WRITES,
                SEED,
            ],
            &["repair", "writes"],
            writes::full,
        ),
        experiment(
            ["volatile", "evict.tab_volatile", "evict.ask_volatile", "evict.about_volatile"],
            &[
                repair("evict.may_evict", &[("off", "evict.only_timed"), ("on", "evict.any_key")]),
                writes::TIMED,
                SEED,
            ],
            &["repair", "timed"],
            writes::volatile,
        ),
        experiment(
            ["sampled", "evict.tab_sampled", "evict.ask_sampled", "evict.about_sampled"],
            &[SAMPLES, SEED],
            &["samples"],
            writes::sampled,
        ),
        experiment(
            ["scan", "evict.tab_scan", "evict.ask_scan", "evict.about_scan"],
            &[
                repair("evict.go_by", &[("off", "evict.by_lru"), ("on", "evict.by_lfu")]),
                traffic::ROWS,
                SAMPLES,
                SEED,
            ],
            &["repair", "rows"],
            traffic::scan,
        ),
        experiment(
            ["counter", "evict.tab_counter", "evict.ask_counter", "evict.about_counter"],
            &[counter::FACTOR, SEED],
            &["factor"],
            counter::start,
        ),
        experiment(
            ["decay", "evict.tab_decay", "evict.ask_decay", "evict.about_decay"],
            &[repair("evict.use_decay", NO_OR_YES), traffic::BREAK, SEED],
            &["repair", "break"],
            traffic::decay,
        ),
        experiment(
            ["free", "case.free", "evict.ask_free", "evict.about_free"],
            &[traffic::POLICY, traffic::ROOM, traffic::TIMED_SHARE, SAMPLES, SEED],
            &["policy"],
            traffic::play_freely,
        ),
    ],
};
