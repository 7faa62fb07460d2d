//! Likes as a counter, and as a set of those who like.

use crate::labs::timeline::argv;
use crate::labs::{Field, Form, Press, Refusal, Scenario, Timeline, name};
use crate::reports::diagram::Diagram;
use crate::reports::gesture::Gesture;
use crate::reports::slide::{Body, Mark, Panel, Spot};
use crate::reports::verdict::Finding;
use crate::words::{Phrase, phrase};

const PEOPLE: u32 = 4;
const COUNTER: &str = "post:1:count";
const SET: &str = "post:1:likes";
const LIKE: &str = "action.like";
const CODE: &str = "code.likes";

const TAPS: Field = Field::whole("taps", "feed.taps", "6", 1, 20);
const SEED: Field = Field::seed("1");
const PERSON: Field = Field::whole("person", "feed.person", "0", 0, PEOPLE as i64 - 1);

pub const SCENARIO: Scenario = Scenario {
    question: "feed.ask_likes",
    controls: &["taps"],
    inputs: &[PERSON],
    actions: &[LIKE],
    hides: |_, id| id == PERSON.id || id == LIKE,
    act,
    ..Scenario::new(["likes", "feed.case_likes", "feed.about_likes"], &[TAPS, SEED], start)
};

#[derive(Clone, Copy)]
struct Tap {
    person: u32,
    is_first: bool,
}

fn start(form: &Form) -> Result<Timeline, Refusal> {
    let mut timeline = Timeline::for_lab(form.whole(&SEED)?);
    timeline.send(argv!["SET", COUNTER, 0]);
    present(&mut timeline, phrase!("feed.likes_start"), None);
    for _ in 0..form.whole(&TAPS)? {
        let person = timeline.random.below(PEOPLE);
        tap(&mut timeline, person);
    }
    Ok(timeline)
}

fn act(timeline: &mut Timeline, form: &Form, _: Press) -> Result<(), Refusal> {
    tap(timeline, form.whole(&PERSON)?);
    Ok(())
}

fn tap(timeline: &mut Timeline, person: u32) {
    let who = name(person);
    timeline.now += 1000;
    let counted = timeline.send(argv!["INCR", COUNTER]).whole();
    let is_first = timeline.send(argv!["SADD", SET, who]).whole() == 1;
    let people = timeline.send(argv!["SCARD", SET]).whole();
    let sentence = phrase!(if is_first { "feed.first_tap" } else { "feed.tap_again" }, who, counted, people);
    present(timeline, sentence, Some(Tap { person, is_first }));

    let first = if counted > people {
        Finding::broken(phrase!("feed.counter_wrong", counted, people))
    } else {
        Finding::not_shown(phrase!("feed.counter_right"), &[("taps", "6")])
    };
    timeline.verdict = vec![first, Finding::sound(phrase!("feed.set_right", people))];
}

fn present(timeline: &mut Timeline, sentence: Phrase, tap: Option<Tap>) {
    let counted = timeline.peek(argv!["GET", COUNTER]).whole();
    let likers = timeline.peek(argv!["SMEMBERS", SET]).texts();
    let mut diagram = Diagram::default();
    for person in 0..PEOPLE {
        let who = name(person);
        let is_tapping = tap.is_some_and(|tap| tap.person == person);
        let part = diagram.part(&who, (0.0, person as f32), &who, Mark::Active.when(is_tapping));
        part.detail(&phrase!(if likers.contains(&who) { "feed.liked" } else { "feed.like" }));
        part.gesture = Some(Gesture::press(phrase!("feed.like_as", who), LIKE).with(PERSON.id, &person));
    }
    let counter_mark = Mark::Bad.when(counted as usize > likers.len());
    diagram
        .part(COUNTER, (1.0, 0.5), &phrase!("feed.counter"), counter_mark)
        .detail(&phrase!("feed.likes", count = counted));
    diagram
        .part(SET, (1.0, 2.5), &phrase!("feed.set"), Mark::Good)
        .detail(&phrase!("feed.likes", count = likers.len()));

    let mut marks = Vec::new();
    if let Some(Tap { person, is_first }) = tap {
        let who = name(person);
        diagram.link(&who, COUNTER, None, Mark::verdict(is_first));
        diagram.link(&who, SET, None, if is_first { Mark::Good } else { Mark::Faint });
        marks.push((who, if is_first { Mark::Good } else { Mark::Active }));
    }
    let panels = vec![
        Panel::new(&"", Body::Diagram(diagram)).at(Spot::Column(3)),
        Panel::new(&phrase!("feed.set_key", key = SET), Body::Key(timeline.shown_key(SET, marks))),
    ];
    timeline.present(sentence, (CODE, if tap.is_some() { 1 } else { usize::MAX }), panels);
}
