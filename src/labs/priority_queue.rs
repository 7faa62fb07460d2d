//! A worker takes the most urgent task. Without ageing, routine ones may wait for ever.

use super::timeline::argv;
use super::{Field, Form, Lab, Refusal, Scenario, Timeline};
use crate::reports::slide::{Amount, Mark, Panel, Series, row};
use crate::words::phrase;

const SECONDS: u32 = 30;
const URGENT: u32 = 9;
const ROUTINE: u32 = 1;
const LOAD: Field = Field::whole("load", "field.load", "100", 0, 100);
const AGEING: Field = Field::whole("ageing", "field.ageing", "1", 1, 10);
const SEED: Field = Field::seed("1");

pub const LAB: Lab = Lab {
    id: "priority-queue",
    name: "lab.priority-queue",
    about: "about.priority-queue",
    scenarios: &[Scenario::new(
        ["main", "lab.priority-queue", "about.priority-queue"],
        &[LOAD, AGEING, SEED],
        start,
    )],
};

const CODE: &str = "code.priority_queue";

#[derive(Default)]
struct Queue {
    longest_waits: Vec<(f64, f64)>,
    routine_done: u32,
    urgent_wait: u32,
}

fn start(form: &Form) -> Result<Timeline, Refusal> {
    let load = form.whole(&LOAD)?;
    let seconds = form.whole(&AGEING)?;
    let mut timeline = Timeline::for_lab(form.whole(&SEED)?);
    let sides = [("strict", 1000, "priority.strict"), ("aged", seconds, "priority.aged")];
    // Each task's name, priority and arrival.
    let mut tasks: Vec<(String, u32, u32)> = Vec::new();
    let mut queues: [Queue; 2] = Default::default();
    for now in 0..=SECONDS {
        timeline.now += 1000;
        let is_urgent = timeline.random.below(100) < load;
        for (kind, priority, _) in [("report", ROUTINE, now % 8 == 0), ("alert", URGENT, is_urgent)]
            .into_iter()
            .filter(|(.., arrives)| *arrives)
        {
            let task = tasks.push_mut((format!("{kind}:{now}"), priority, now));
            sides.iter().for_each(|(key, weight, _)| {
                _ = timeline.send(argv!["ZADD", key, i64::from(priority * weight) - i64::from(now), task.0])
            });
        }
        let mut panels = Vec::new();
        let mut taken = Vec::new();
        for ((key, _, title), queue) in sides.into_iter().zip(&mut queues) {
            let facts = |member: &str| {
                tasks
                    .iter()
                    .find(|(name, ..)| name == member)
                    .map_or((0, 0), |(_, priority, arrival)| (*priority, now - arrival))
            };
            let waiting = timeline.peek(argv!["ZRANGE", key, 0, -1, "REV", "WITHSCORES"]).pairs();
            let (next, _) = timeline.send(argv!["ZPOPMAX", key]).pairs().pop().unwrap_or(("–".into(), 0.0));
            let (priority, waited) = facts(&next);
            queue.routine_done += u32::from(priority == ROUTINE);
            queue.urgent_wait = queue.urgent_wait.max(if priority == URGENT { waited } else { 0 });
            queue.longest_waits.push((
                now.into(),
                waiting.iter().map(|(member, _)| facts(member).1).max().unwrap_or(0).into(),
            ));
            let rows = waiting.iter().map(|(member, score)| {
let (priority, waited) = facts(member);
row![if *member == next { Mark::Active } else { Mark::Bad.when(waited >= SECONDS / 2) }; member, priority, waited, score]
});
            panels.push(
                Panel::table(
                    &phrase!(title),
                    &["column.task", "column.priority", "column.waited", "column.score"],
                    rows.collect(),
                )
                .sound(key == "aged"),
            );
            panels.push(Panel::figures(vec![
                Amount::count("priority.routine_done", queue.routine_done, Mark::Plain),
                Amount::count("priority.urgent_wait", queue.urgent_wait, Mark::Plain),
            ]));
            taken.push(next);
        }
        let series = [("priority.strict_short", Mark::Bad), ("priority.aged_short", Mark::Good)]
            .into_iter()
            .zip(&queues);
        let series =
            series.map(|((name, mark), queue)| Series::line(&phrase!(name), mark, &queue.longest_waits));
        panels.push(Panel::chart(
            phrase!("priority.longest"),
            (phrase!("axis.seconds"), SECONDS.into()),
            series.collect(),
        ));
        let sentence = match now {
            0 => phrase!("priority.start", seconds),
            SECONDS => phrase!(
                "priority.end",
                now,
                strict = queues[0].routine_done,
                aged = queues[1].routine_done,
                wait = queues[1].urgent_wait
            ),
            _ => phrase!(
                if taken[0] == taken[1] { "priority.same" } else { "priority.differs" },
                now,
                strict = taken[0],
                aged = taken[1]
            ),
        };
        timeline.present(sentence, (CODE, 2), panels);
    }
    Ok(timeline)
}
