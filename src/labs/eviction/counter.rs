//! LFU's counter, for keys that are read more and more often.

use super::SEED;
use crate::labs::timeline::argv;
use crate::labs::{Field, Form, Refusal, Timeline};
use crate::reports::slide::{Amount, Body, Mark, Panel};
use crate::reports::verdict::Finding;
use crate::words::{grouped, phrase};

pub const FACTOR: Field = Field::whole("factor", "evict.factor", "10", 0, 20);

/// Each key is read until it has had so many reads.
const READS: [u32; 6] = [0, 1, 10, 100, 500, 5000];

/// Returns the counters at the end too.
fn play(factor: u32, seed: u32) -> (Timeline, [i64; READS.len()]) {
    let key = |nth: usize| format!("k{}", nth + 1);
    let mut timeline = Timeline::for_lab(seed);
    timeline.send(argv!["CONFIG", "SET", "maxmemory-policy", "allkeys-lfu", "lfu-log-factor", factor]);
    timeline.load((0..READS.len()).map(|nth| argv!["SET", key(nth), "data"]).collect());

    let mut counters = [0; READS.len()];
    for (busy, reads) in READS.into_iter().enumerate() {
        if reads > 0 {
            timeline.load(vec![argv!["GET", key(busy)]; reads as usize]);
        }
        let mut bars = Vec::new();
        for (nth, counter) in counters.iter_mut().enumerate() {
            *counter = timeline.send(argv!["OBJECT", "FREQ", key(nth)]).whole();
            let count = grouped(if nth <= busy { READS[nth] } else { 0 });
            let name = phrase!("evict.key_reads", key = key(nth), count);
            bars.push(Amount::new(&name, *counter as f64, counter, Mark::Active.when(nth == busy)));
        }
        bars.push(Amount::new(&phrase!("evict.byte"), u8::MAX.into(), &u8::MAX, Mark::Faint));

        let counter = counters[busy];
        let sentence = match counter {
            _ if reads == 0 => "evict.counter_starts",
            255 => "evict.counter_full",
            _ => "evict.counter_reaches",
        };
        let one_in = (counter - counters[0]) * i64::from(factor) + 1;
        timeline.present(
            phrase!(sentence, key = key(busy), reads = grouped(reads), counter, one_in),
            ("evict.code_counter", if reads == 0 { 0 } else { 3 }),
            vec![Panel::new(&phrase!("evict.counters"), Body::Bars(bars))],
        );
    }
    (timeline, counters)
}

pub fn start(form: &Form) -> Result<Timeline, Refusal> {
    let seed = form.whole(&SEED)?;
    let factor = form.whole(&FACTOR)?;
    let (_, [.., plain_fewer, plain_more]) = play(0, seed);
    let (timeline, [.., fewer, more]) = play(factor, seed);
    let second = phrase!("evict.with_factor", factor, fewer, more);
    let verdict = vec![
        Finding::broken(phrase!("evict.plain_counter", fewer = plain_fewer, more = plain_more)),
        if fewer < more { Finding::sound(second) } else { Finding::broken(second) },
    ];
    Ok(Timeline { verdict, ..timeline })
}
