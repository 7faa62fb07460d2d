//! A few visits, each followed into the three containers.

use super::KEYS;
use super::containers::{Reading, latest_visits};
use crate::labs::timeline::argv;
use crate::labs::{Field, Form, Press, Refusal, Scenario, Timeline};
use crate::reports::LabReport;
use crate::reports::gesture::Gesture;
use crate::reports::slide::{Body, Mark, Panel, Spot};
use crate::reports::verdict::Finding;
use crate::reports::visitors::{Cell, Containers};
use crate::words::{Phrase, phrase};

const VISITS: Field = Field::whole("visits", "visitors.visits", "10", 1, 30);
const SEED: Field = Field::seed("1");
const USER: Field = Field::whole("user", "visitors.user", "5", 0, 1_000_000);
/// The stream's visitors have ids below this.
const USERS: u32 = 12;
const COUNTER: &str = "visits";
const VISIT: &str = "action.visit";

pub const SCENARIO: Scenario = Scenario {
    question: "visitors.ask_stream",
    controls: &["visits"],
    inputs: &[USER],
    actions: &[VISIT],
    hides: |_, id| id == USER.id || id == VISIT,
    act,
    ..Scenario::new(["stream", "visitors.case_stream", "visitors.about_stream"], &[VISITS, SEED], start)
};
pub const FREE: Scenario = Scenario {
    id: "free",
    name: "case.free",
    question: "visitors.ask_free",
    about: "visitors.about_free",
    controls: &["user"],
    settings: &[Field { default: "3", ..VISITS }, SEED],
    hides: |_, _| false,
    ..SCENARIO
};

fn start(form: &Form) -> Result<Timeline, Refusal> {
    let mut timeline = Timeline::for_lab(form.whole(&SEED)?);
    for _ in 0..form.whole(&VISITS)? {
        let user = timeline.random.below(USERS);
        visit(&mut timeline, user);
    }
    timeline.verdict = verdict(&timeline, form);
    timeline.opens_at_end = form.scenario.id == FREE.id;
    Ok(timeline)
}

fn act(timeline: &mut Timeline, form: &Form, _: Press) -> Result<(), Refusal> {
    visit(timeline, form.whole(&USER)?);
    timeline.verdict = verdict(timeline, form);
    Ok(())
}

/// One step for each container.
fn visit(timeline: &mut Timeline, user: u32) {
    timeline.now += 1000;
    let member = format!("user:{user}");
    let count = timeline.send(argv!["INCR", COUNTER]).whole() as u32;
    let mut users: Vec<u32> = Vec::new();
    if let Some(earlier) = latest_picture(timeline) {
        users.extend(earlier.stream.iter().map(|visit| visit.user));
    }
    users.push(user);

    let commands = [
        argv!["ZADD", KEYS[0], timeline.now, member],
        argv!["SETBIT", KEYS[1], user, 1],
        argv!["PFADD", KEYS[2], member],
    ];
    for (nth, command) in commands.into_iter().enumerate() {
        // Where a register goes up, the picture has to find it among those from before.
        let registers_before = latest_picture(timeline).map(|picture| picture.containers[2].cells.clone());
        let reply = timeline.send(command).whole();
        // SETBIT replies with the old bit, and the others with whether they changed anything.
        let is_new = (reply == 1) != (nth == 1);
        let mut copy = timeline.journal.head().clone();
        let caption = phrase!("visitors.stream", count);
        let mut picture =
            Reading::of(&mut copy, KEYS).picture(&mut copy, KEYS, caption, latest_visits(&users, count));
        for (own, container) in picture.containers.iter_mut().enumerate() {
            container.is_active = own == nth;
        }
        let before = registers_before.unwrap_or_default();
        let is_touched = |cell: &&mut Cell| match nth {
            0 => cell.text == member,
            1 => cell.place == Some(user),
            _ => !before.iter().any(|old| old.place == cell.place && old.text == cell.text),
        };
        if let Some(cell) = picture.containers[nth].cells.iter_mut().find(is_touched) {
            cell.mark = if is_new { Mark::Good } else { Mark::Active };
        }
        present(timeline, sentence(nth, is_new, user), nth, picture);
    }
}

fn latest_picture(timeline: &Timeline) -> Option<&Containers> {
    let LabReport::Slide(slide) = timeline.reports().next_back()? else { return None };
    if let Body::Containers(picture) = &slide.panels[0].body { Some(picture) } else { None }
}

fn sentence(container: usize, is_new: bool, user: u32) -> Phrase {
    let key = match (container, is_new) {
        (0, true) => "visitors.zset_new",
        (0, false) => "visitors.zset_known",
        (1, true) => "visitors.bit_new",
        (1, false) => "visitors.bit_known",
        (_, true) => "visitors.register_new",
        (_, false) => "visitors.register_known",
    };
    phrase!(key, user)
}

fn present(timeline: &mut Timeline, sentence: Phrase, line: usize, mut picture: Containers) {
    for cell in &mut picture.containers[1].cells {
        let user = cell.place.unwrap_or(0);
        cell.gesture = Some(Gesture::press(phrase!("visitors.visit_as", user), VISIT).with(USER.id, &user));
    }
    let times = Body::Key(timeline.shown_key(KEYS[0], Vec::new()));
    let panels = vec![
        Panel::new(&"", Body::Containers(picture)),
        Panel::new(&phrase!("visitors.last_seen", key = KEYS[0]), times).at(Spot::Evidence),
    ];
    timeline.present(sentence, ("code.one_visit", line), panels);
}

fn verdict(timeline: &Timeline, form: &Form) -> Vec<Finding> {
    let reading = Reading::of(&mut timeline.journal.head().clone(), KEYS);
    let visits = timeline.peek(argv!["GET", COUNTER]).number();
    let first = if form.scenario.id == FREE.id {
        let [zset, bitmap, sketch] = reading.sizes();
        Finding::fact(phrase!("visitors.sizes", zset, bitmap, sketch))
    } else if visits > reading.counts[0] {
        Finding::broken(phrase!("visitors.overcounts", visits, again = visits - reading.counts[0]))
    } else {
        Finding::not_shown(phrase!("visitors.no_return"), &[("visits", "15")])
    };
    vec![
        first,
        Finding::sound(phrase!("visitors.counted", exact = reading.exact(), estimate = reading.estimate())),
    ]
}
