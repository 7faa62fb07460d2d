//! Three ways to ask for one member: by its score, by its place and by its name. A click picks the member.

use super::race::{self, Lane};
use super::{KEY, build, search};
use crate::journal::Input;
use crate::labs::timeline::argv;
use crate::labs::{Field, Form, Press, Refusal, Scenario, Start, Timeline};
use crate::reports::gesture::Gesture;
use crate::reports::verdict::Finding;
use crate::structures::skiplist::DEFAULT_P;
use crate::trace::{DictEvent, Event};
use crate::words::{Phrase, phrase};

/// With this seed a search for the last member but one uses each of three levels.
const TELLING_SEED: &str = "21324";
const TELLING: &[(&str, &str)] = &[("members", "16"), ("seed", TELLING_SEED)];

const MEMBERS: Field = Field::whole("members", "field.members", "16", 4, 24);
const FEW_MEMBERS: Field = Field::whole("members", "field.members", "8", 4, 12);
const SEED: Field = Field::seed(TELLING_SEED);
/// The place of the member that was clicked, or 0 before any click.
const GOAL: Field = Field::whole("goal", "skip.goal", "0", 0, 24);
const FIND: &str = "action.find_member";

pub const EXPRESS: Scenario =
    clickable(["express", "skip.express", "about.express"], "skip.ask_express", &[MEMBERS, SEED], express);
pub const SPANS: Scenario =
    clickable(["spans", "skip.spans", "about.spans"], "skip.ask_spans", &[MEMBERS, SEED], spans);
pub const DICT: Scenario = Scenario {
    goes_by_event: false,
    ..clickable(["dict", "skip.dict", "about.dict"], "skip.ask_dict", &[FEW_MEMBERS, SEED], dict)
};

const fn clickable(
    names: [&'static str; 3],
    question: &'static str,
    settings: &'static [Field],
    start: Start,
) -> Scenario {
    Scenario {
        question,
        controls: &["members"],
        inputs: &[GOAL],
        actions: &[FIND],
        hides: |_, id| id == GOAL.id || id == FIND,
        act: start_again,
        ..Scenario::new(names, settings, start)
    }
}

fn start_again(timeline: &mut Timeline, form: &Form, _: Press) -> Result<(), Refusal> {
    *timeline = (form.scenario.start)(form)?;
    timeline.resume_at = Some(0);
    Ok(())
}

/// The skiplist, and the rank of the member to find.
fn set_up(form: &Form, members: &Field) -> Result<(Timeline, usize), Refusal> {
    let count = form.whole(members)?;
    let mut timeline = Timeline::for_lab(form.whole(&SEED)?);
    build(&mut timeline, KEY, count, DEFAULT_P);
    let goal = match form.whole(&GOAL)? {
        0 => count - 1,
        clicked => clicked.min(count),
    };
    Ok((timeline, goal as usize))
}

/// `label` is a translation key.
fn offer_clicks(lane: &mut Lane, label: &'static str) {
    for (nth, node) in lane.row.nodes.iter_mut().enumerate() {
        let place = nth + 1;
        node.gesture =
            Some(Gesture::press(phrase!(label, member = node.member, place), FIND).with(GOAL.id, &place));
    }
}

/// The two ways to the goal, unless the skiplist's is no shorter.
fn compare(walked: usize, steps: usize, slow: Phrase, quick: Phrase) -> Vec<Finding> {
    if steps < walked {
        return vec![Finding::broken(slow), Finding::sound(quick)];
    }
    vec![Finding::fact(slow), Finding::not_shown(phrase!("skip.no_gain", steps), TELLING)]
}

fn express(form: &Form) -> Result<Timeline, Refusal> {
    let (mut timeline, goal) = set_up(form, &MEMBERS)?;
    let count = form.whole(&MEMBERS)?;
    build(&mut timeline, "plain", count, 0.0);
    let mut plain = Lane::by_score(&mut timeline, "skip.plain_lane", "plain", goal);
    let mut express = Lane::by_score(&mut timeline, "skip.express_lane", KEY, goal);
    offer_clicks(&mut plain, "skip.race_to_plain");
    offer_clicks(&mut express, "skip.race_to");

    let member = &express.goal().member;
    let opening = phrase!("skip.ready", count, member, score = express.goal().score);
    race::run(&mut timeline, &opening, &plain, &express, &[]);
    let landings = express.path.windows(2).filter(|pair| pair[0].rank < pair[1].rank).count();
    timeline.verdict = compare(
        plain.steps(),
        express.steps(),
        phrase!("skip.verdict_plain", member, steps = plain.steps()),
        phrase!("skip.verdict_express", steps = express.steps(), skipped = goal - landings),
    );
    Ok(timeline)
}

fn spans(form: &Form) -> Result<Timeline, Refusal> {
    let (mut timeline, place) = set_up(form, &MEMBERS)?;
    let argv = argv!["ZRANGE", KEY, place - 1, place - 1];
    let path = search::path(timeline.journal.head(), &argv, place);
    let member = timeline.send(argv).texts().concat();
    let mut lane = Lane::new("skip.spans_lane", search::towers(&timeline, KEY), path);
    lane.row.shows_spans = true;
    offer_clicks(&mut lane, "skip.count_to");

    let words = phrase!("skip.seek_place", place);
    let mut sum = String::new();
    timeline.present(
        phrase!("skip.spans_ready", place),
        ("code.spans", 0),
        vec![lane.panel(0, words.clone(), None)],
    );
    for step in 1..=lane.steps() {
        let from = lane.path[step - 1];
        let total = lane.path[step].rank;
        let span = total - from.rank;
        let level = from.level + 1;
        if span > 0 {
            sum += &format!("{}{span}", if sum.is_empty() { "" } else { " + " });
        }
        let sentence = match lane.row.next(from) {
            _ if total == place => phrase!("skip.span_arrives", sum, place, member),
            _ if span > 0 => phrase!("skip.span_fits", level, span, total),
            Some(next) => phrase!("skip.span_too_long", level, span = next - total, total = next, place),
            None => phrase!("skip.level_ends", level),
        };
        let panel = lane.panel(step, words.clone(), Some(phrase!("skip.counted", total)));
        timeline.present(sentence, ("code.spans", if span > 0 { 2 } else { 3 }), vec![panel]);
    }
    timeline.verdict = compare(
        place,
        lane.steps(),
        phrase!("skip.verdict_counting", place),
        phrase!("skip.verdict_spans", member, sum, steps = lane.steps()),
    );
    Ok(timeline)
}

fn dict(form: &Form) -> Result<Timeline, Refusal> {
    let (mut timeline, goal) = set_up(form, &FEW_MEMBERS)?;
    // Each lookup helps a growing dict to move house. These let it finish, so that there is one table to see.
    let names = timeline.send(argv!["ZRANGE", KEY, 0, -1]).texts();
    timeline.load(names.iter().map(|name| argv!["ZSCORE", KEY, name]).collect());
    let member = &names[goal - 1];
    let mut lane = Lane::new("skip.name_lane", search::towers(&timeline, KEY), search::walk(goal));
    offer_clicks(&mut lane, "skip.look_up");
    for step in 0..=goal {
        let sentence = match step {
            0 => phrase!("skip.name_ready", member),
            _ if step == goal => phrase!("skip.name_found", member, steps = step),
            _ => phrase!("skip.name_differs", other = names[step - 1], member),
        };
        let panel = lane.panel(step, phrase!("skip.seek_name", member), None);
        timeline.present(sentence, ("code.by_name", 0), vec![panel]);
    }

    let argv = argv!["ZSCORE", KEY, member];
    let mut compared = 0;
    for event in search::events(timeline.journal.head(), &argv) {
        if let Event::Dict(DictEvent::Probe { compared: in_bucket, .. }) = event {
            compared += in_bucket as usize;
        }
    }
    let score = timeline.show(Input::Command(argv)).number();
    let slow = phrase!("skip.verdict_names", member, compared = goal);
    let quick = phrase!("skip.verdict_dict", compared, score);
    timeline.verdict = if compared < goal {
        vec![Finding::broken(slow), Finding::sound(quick)]
    } else {
        vec![
            Finding::fact(slow),
            Finding::not_shown(phrase!("skip.dict_no_gain", compared), &[("members", "8")]),
        ]
    };
    Ok(timeline)
}
