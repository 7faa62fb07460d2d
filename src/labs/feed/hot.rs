//! Posts ranked by all their likes, and by likes that fade each hour.

use crate::engine::Millis;
use crate::labs::timeline::{LAB_START, argv};
use crate::labs::{Field, Form, Press, Refusal, Scenario, Timeline};
use crate::reports::diagram::Diagram;
use crate::reports::gesture::Gesture;
use crate::reports::slide::{Amount, Body, Mark, Panel, Spot};
use crate::reports::verdict::Finding;
use crate::words::{Phrase, phrase};

const HOUR: Millis = 3_600_000;
const HOURS: usize = 8;
/// The likes that each post gets, hour by hour.
const POSTS: [(&str, [u32; HOURS]); 4] = [
    ("cat", [120, 90, 40, 10, 0, 0, 0, 0]),
    ("noodles", [0, 0, 30, 60, 30, 10, 0, 0]),
    ("sunset", [0, 0, 0, 0, 20, 40, 20, 10]),
    ("news", [0, 0, 0, 0, 0, 0, 30, 50]),
];
const CLICKED_LIKES: u32 = 20;
const TOTAL: &str = "likes:total";
const HOT: &str = "likes:hot";
const BOOST: &str = "action.give_likes";
const WAIT: &str = "action.next_hour";
const CODE: &str = "code.hot_list";

const KEPT: Field = Field::whole("kept", "feed.kept", "50", 10, 100);
const POST: Field = Field::whole("post", "feed.post", "0", 0, POSTS.len() as i64 - 1);

pub const SCENARIO: Scenario = Scenario {
    question: "feed.ask_hot",
    controls: &["kept"],
    inputs: &[POST],
    actions: &[BOOST, WAIT],
    hides: |_, id| id == POST.id || id == BOOST,
    act,
    ..Scenario::new(["hot", "feed.case_hot", "feed.about_hot"], &[KEPT], start)
};

fn start(form: &Form) -> Result<Timeline, Refusal> {
    let kept = form.whole(&KEPT)?;
    let mut timeline = Timeline::for_lab(1);
    for hour in 0..HOURS {
        if hour > 0 {
            next_hour(&mut timeline, kept);
        }
        for (post, likes) in POSTS {
            if likes[hour] > 0 {
                like(&mut timeline, post, likes[hour]);
            }
        }
        let (post, count) = leader(&timeline, &this_hour(&timeline));
        let sentence = phrase!("feed.hour", hour = hour + 1, post, count);
        present(&mut timeline, sentence, 1);
    }
    timeline.verdict = verdict(&timeline);
    Ok(timeline)
}

fn act(timeline: &mut Timeline, form: &Form, press: Press) -> Result<(), Refusal> {
    if press.action == WAIT {
        next_hour(timeline, form.whole(&KEPT)?);
    } else {
        let (post, _) = POSTS[form.whole(&POST)? as usize];
        like(timeline, post, CLICKED_LIKES);
        present(timeline, phrase!("feed.boosted", post, count = CLICKED_LIKES), 1);
    }
    timeline.verdict = verdict(timeline);
    Ok(())
}

/// The key with the likes of the current hour alone.
fn this_hour(timeline: &Timeline) -> String {
    format!("likes:hour:{}", (timeline.now - LAB_START) / HOUR + 1)
}

fn like(timeline: &mut Timeline, post: &str, count: u32) {
    for key in [TOTAL, HOT, &this_hour(timeline)] {
        timeline.send(argv!["ZINCRBY", key, count, post]);
    }
}

fn next_hour(timeline: &mut Timeline, kept: u32) {
    timeline.now += HOUR;
    // The union of one set is that set, with each score multiplied by the weight.
    timeline.send(argv!["ZUNIONSTORE", HOT, 1, HOT, "WEIGHTS", f64::from(kept) / 100.0]);
    present(timeline, phrase!("feed.cools", kept), 2);
}

fn leader(timeline: &Timeline, key: &str) -> (String, f64) {
    timeline.peek(argv!["ZRANGE", key, 0, 0, "REV", "WITHSCORES"]).pairs().pop().unwrap_or_default()
}

fn likes_this_hour(timeline: &Timeline, post: &str) -> i64 {
    timeline.peek(argv!["ZSCORE", this_hour(timeline), post]).whole()
}

fn present(timeline: &mut Timeline, sentence: Phrase, line: usize) {
    let mut diagram = Diagram::default();
    for (nth, (post, _)) in POSTS.into_iter().enumerate() {
        let count = likes_this_hour(timeline, post);
        let mark = if count > 0 { Mark::Active } else { Mark::Plain };
        let label = phrase!("feed.give_likes", post, count = CLICKED_LIKES);
        let part = diagram.part(post, (0.0, nth as f32), &post, mark).detail(&format!("♥ +{count}"));
        part.gesture = Some(Gesture::press(label, BOOST).with(POST.id, &nth));
    }
    let panels = vec![
        Panel::new(&phrase!("feed.this_hour"), Body::Diagram(diagram)).at(Spot::Column(1)),
        ranking(timeline, TOTAL, "feed.by_total"),
        ranking(timeline, HOT, "feed.by_heat"),
        timeline.key_panel(TOTAL, Vec::new()).at(Spot::Evidence),
        timeline.key_panel(HOT, Vec::new()).at(Spot::Evidence),
    ];
    timeline.present(sentence, (CODE, line), panels);
}

/// The highest first.
fn ranking(timeline: &Timeline, key: &str, title: &'static str) -> Panel {
    let mut bars = Vec::new();
    for (post, score) in timeline.peek(argv!["ZRANGE", key, 0, -1, "REV", "WITHSCORES"]).pairs() {
        let rounded = (score * 10.0).round() / 10.0;
        bars.push(Amount::new(&post, score, &rounded, Mark::Answer.when(bars.is_empty())));
    }
    Panel::new(&phrase!(title), Body::Bars(bars))
}

fn verdict(timeline: &Timeline) -> Vec<Finding> {
    let (by_total, total) = leader(timeline, TOTAL);
    let (by_heat, _) = leader(timeline, HOT);
    let count = likes_this_hour(timeline, &by_total);
    let (_, most_this_hour) = leader(timeline, &this_hour(timeline));
    let total_leads = phrase!("feed.total_leads", post = by_total, total, count);
    let is_stale = (count as f64) < most_this_hour;
    let heat_leads = phrase!("feed.heat_leads", post = by_heat, count = likes_this_hour(timeline, &by_heat));
    let second = if !is_stale {
        Finding::fact(heat_leads)
    } else if by_heat == by_total {
        Finding::not_shown(phrase!("feed.too_slow", post = by_heat), &[("kept", "50")])
    } else {
        Finding::sound(heat_leads)
    };
    vec![if is_stale { Finding::broken(total_leads) } else { Finding::fact(total_leads) }, second]
}
