//! The popular shortcut: a task is a key that expires when it is due, and a worker subscribes to the news.
//! Beside it, a worker that polls a sorted set. Both restart at the same moment.

use crate::engine::Millis;
use crate::journal::Input;
use crate::labs::timeline::{LAB_START, argv};
use crate::labs::{Field, Form, Refusal, Scenario, Timeline};
use crate::reports::diagram::Part;
use crate::reports::schedule::{Kind, Schedule, Track};
use crate::reports::slide::{Body, Mark, Panel, Spot};
use crate::reports::verdict::Finding;
use crate::trace::{ClientId, Edition};
use crate::words::{Phrase, phrase};

/// Each with the second at which it is due.
const TASKS: [(&str, i64); 4] = [("mail", 2), ("sms", 5), ("bill", 9), ("push", 14)];
const EXPIRED: &str = "__keyevent@0__:expired";
const READY: &str = "ready";
const LISTENER: ClientId = ClientId(2);
const POLLER: ClientId = ClientId(3);
/// How far into a second the workers look, by when Redis's sampling has found an expired key.
const LOOK_AFTER: Millis = 200;

const RESTART: Field = Field::whole("restart", "field.restart_at", "8", 1, 15);
const AWAY: Field = Field::whole("away", "field.away", "3", 0, 8);

pub const SCENARIO: Scenario = Scenario {
    question: "delay.ask_events",
    controls: &["restart", "away"],
    ..Scenario::new(["events", "delay.tab_events", "delay.about_events"], &[RESTART, AWAY], start)
};

/// The lines of the pseudocode.
#[derive(Clone, Copy)]
enum Line {
    Add,
    Subscribe,
    Hear,
    Poll = 4,
}

/// The second at which each task was done, if it was.
type Done = [Option<i64>; TASKS.len()];

struct Run {
    timeline: Timeline,
    origin: Millis,
    /// The seconds in which the workers are down.
    away: std::ops::Range<i64>,
    now: i64,
    heard: Done,
    polled: Done,
    /// The tasks whose keys have expired.
    expired: [bool; TASKS.len()],
}

fn start(form: &Form) -> Result<Timeline, Refusal> {
    let restart = i64::from(form.whole(&RESTART)?);
    let timeline = Timeline::of_edition(Edition::Second, 1, LAB_START);
    let mut run = Run {
        origin: timeline.now,
        timeline,
        away: restart..restart + i64::from(form.whole(&AWAY)?),
        now: 0,
        heard: Done::default(),
        polled: Done::default(),
        expired: Default::default(),
    };
    run.set_up();
    for second in 1..=run.last_second() {
        run.now = second;
        run.timeline.now = run.origin + second * 1000;
        run.restart();
        run.timeline.now += LOOK_AFTER;
        run.listen();
        run.poll();
    }
    run.timeline.verdict = run.verdict();
    let sentence = phrase!(
        "delay.events_end",
        heard = count(&run.heard),
        polled = count(&run.polled),
        tasks = TASKS.len()
    );
    run.present(sentence, None);
    run.timeline.client = ClientId::FIRST;
    Ok(run.timeline)
}

fn key_of(task: &str) -> String {
    format!("task:{task}")
}

fn count(done: &Done) -> usize {
    done.iter().flatten().count()
}

impl Run {
    fn last_second(&self) -> i64 {
        self.away.end.max(TASKS[TASKS.len() - 1].1) + 1
    }

    fn set_up(&mut self) {
        self.timeline.send(argv!["CONFIG", "SET", "notify-keyspace-events", "Ex"]);
        for (task, due) in TASKS {
            self.timeline.send(argv!["SET", key_of(task), 1, "EX", due]);
            self.timeline.send(argv!["ZADD", READY, self.origin + due * 1000, task]);
        }
        self.present(phrase!("delay.events_start", count = TASKS.len()), Some(Line::Add));
        self.subscribe();
        self.present(phrase!("delay.events_subscribe", channel = EXPIRED), Some(Line::Subscribe));
    }

    fn subscribe(&mut self) {
        self.timeline.client = LISTENER;
        self.timeline.send(argv!["SUBSCRIBE", EXPIRED]);
    }

    fn restart(&mut self) {
        if self.away.is_empty() {
            return;
        }
        if self.now == self.away.start {
            for client in [LISTENER, POLLER] {
                self.timeline.client = client;
                self.timeline.prepare(Input::HangUp);
            }
            self.tell(phrase!("delay.events_down"), None);
        } else if self.now == self.away.end {
            self.subscribe();
            self.tell(phrase!("delay.events_back"), Some(Line::Subscribe));
        }
    }

    /// The listener sends nothing. It does the tasks whose messages reach it.
    fn listen(&mut self) {
        for (nth, (task, _)) in TASKS.into_iter().enumerate() {
            let key = key_of(task);
            if self.expired[nth] || self.timeline.peek(argv!["EXISTS", key]).whole() == 1 {
                continue;
            }
            self.expired[nth] = true;
            self.timeline.prepare(Input::Wait);
            let messages = self.timeline.journal.entries().last().map_or(&[][..], |entry| &entry.pushed);
            let is_heard = messages
                .iter()
                .any(|(client, message)| *client == LISTENER && message.texts().contains(&key));
            self.heard[nth] = is_heard.then_some(self.now);
            self.tell(
                phrase!(if is_heard { "delay.events_heard" } else { "delay.events_missed" }, task, key),
                Some(Line::Hear),
            );
        }
    }

    fn poll(&mut self) {
        if self.away.contains(&self.now) {
            return;
        }
        self.timeline.client = POLLER;
        let ready = self.timeline.send(argv!["ZRANGE", READY, "-inf", self.timeline.now, "BYSCORE"]).texts();
        for (nth, (task, due)) in TASKS.into_iter().enumerate() {
            if ready.iter().any(|name| name == task)
                && self.timeline.send(argv!["ZREM", READY, task]).whole() == 1
            {
                self.polled[nth] = Some(self.now);
                let late = self.now - due;
                self.tell(
                    phrase!(if late > 0 { "delay.polled_late" } else { "delay.polled" }, task, late),
                    Some(Line::Poll),
                );
            }
        }
    }

    fn tell(&mut self, what: Phrase, line: Option<Line>) {
        self.present(phrase!("delay.at", now = self.now, what), line);
    }

    fn present(&mut self, sentence: Phrase, line: Option<Line>) {
        let listening = Schedule { origin: Some(self.origin), ..self.schedule(true) };
        let ready = self.timeline.key_panel(READY, Vec::new());
        let panels = vec![
            Panel::new(&phrase!("delay.with_events"), Body::Schedule(listening)).at(Spot::Column(3)),
            Panel::new(&phrase!("delay.with_polling"), Body::Schedule(self.schedule(false)))
                .at(Spot::Column(3)),
            ready.at(Spot::Evidence),
        ];
        self.timeline.present(
            sentence,
            ("code.delay_events", line.map_or(usize::MAX, |line| line as usize)),
            panels,
        );
    }

    fn schedule(&self, listens: bool) -> Schedule {
        let now = self.now as f64;
        let mut worker = Part::new("worker", &phrase!("delay.the_worker"), Mark::Active);
        if self.away.contains(&self.now) {
            worker.detail(&phrase!("delay.down_until", until = self.away.end)).mark = Mark::Bad;
        } else {
            worker.detail(&phrase!(if listens { "delay.listens" } else { "delay.polls" }));
        }
        let mut outage = Track::new(&phrase!("delay.outage"));
        if !self.away.is_empty() {
            let mark = if self.now < self.away.start { Mark::Faint } else { Mark::Bad };
            outage
                .add(Kind::Work, self.away.start as f64, self.away.end as f64)
                .show_as(mark, &phrase!("delay.down"));
        }

        let mut tracks = vec![outage];
        let done = if listens { &self.heard } else { &self.polled };
        for (nth, (task, due)) in TASKS.into_iter().enumerate() {
            let track = tracks.push_mut(Track::new(&task));
            let due = due as f64;
            track.add(Kind::Due, due, due);
            match done[nth] {
                Some(second) => {
                    track.add(Kind::Wait, due, second as f64);
                    track.add(Kind::Work, second as f64, second as f64 + 1.0).show_as(Mark::Good, &"✓");
                }
                None if listens && self.expired[nth] => track.note = Some(phrase!("delay.note_lost")),
                None => _ = track.add(Kind::Wait, now.min(due), now.max(due)),
            }
            if !listens && done[nth].is_none() && due <= now {
                track.note = Some(phrase!("delay.note_kept"));
            }
        }
        let legend = &[(Kind::Due, "delay.key_due"), (Kind::Wait, "delay.key_kept")];
        let end = (self.last_second() / 5 * 5 + 5) as f64;
        Schedule { actors: vec![worker], tracks, legend, now, end, origin: None }
    }

    fn verdict(&self) -> Vec<Finding> {
        let tasks = TASKS.len();
        let events = match tasks - count(&self.heard) {
            0 => Finding::not_shown(phrase!("delay.events_unharmed"), &[("restart", "8"), ("away", "3")]),
            lost => Finding::broken(phrase!("delay.events_lost", lost, tasks)),
        };
        let delays = self.polled.iter().zip(TASKS).filter_map(|(done, (_, due))| Some((*done)? - due));
        let late = delays.max().unwrap_or(0);
        let sentence = if late > 0 { "delay.polling_late" } else { "delay.polling_on_time" };
        vec![events, Finding::sound(phrase!(sentence, done = count(&self.polled), tasks, late))]
    }
}
