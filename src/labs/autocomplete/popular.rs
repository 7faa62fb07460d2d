//! The best suggestion is the one that people pick. Each prefix gets a sorted set of its own, scored by picks.

use super::index::{self, LAST_BYTE};
use super::{FOODS, TYPED, short_text, typed};
use crate::labs::timeline::argv;
use crate::labs::{Field, Form, Press, Refusal, Scenario, Timeline};
use crate::reports::completion::{SearchBox, Shelved, Word};
use crate::reports::gesture::Gesture;
use crate::reports::slide::{Body, Mark, Panel, Spot};
use crate::reports::verdict::Finding;
use crate::words::{Phrase, Say, phrase};

const KEY: &str = "words";
const CODE: &str = "code.popular";
const SHOWN: usize = 3;
const SCRIPTED_PICKS: [&str; 6] = ["pizza", "pear", "pizza", "plum", "pear", "pizza"];

const WORD: Field = Field::text("word", "complete.field_word");
const PICK: &str = "action.pick_word";

pub const POPULAR: Scenario = Scenario {
    question: "complete.ask_popular",
    controls: &["typed"],
    inputs: &[WORD],
    actions: &[PICK],
    hides: |_, id| id == WORD.id || id == PICK,
    act,
    ..Scenario::new(["popular", "complete.popular", "about.popular"], &[typed("p")], start)
};

/// The keys of all of a word's prefixes, from the empty one to the whole word. The foods are ASCII.
fn prefix_keys(word: &str) -> impl Iterator<Item = String> {
    (0..=word.len()).map(|end| prefix_key(&word[..end]))
}

fn prefix_key(prefix: &str) -> String {
    format!("top:{prefix}")
}

fn start(form: &Form) -> Result<Timeline, Refusal> {
    let typed = short_text(form, &TYPED)?;
    let mut timeline = Timeline::for_lab(1);
    timeline.opens_at_end = true;
    index::load(&mut timeline, KEY, FOODS);
    let mut load = Vec::new();
    for word in FOODS {
        load.extend(prefix_keys(word).map(|key| argv!["ZADD", key, 0, word]));
    }
    timeline.load(load);
    present(&mut timeline, phrase!("complete.no_picks", shown = SHOWN), typed, "");
    for word in SCRIPTED_PICKS {
        pick(&mut timeline, typed, word);
    }
    Ok(timeline)
}

fn act(timeline: &mut Timeline, form: &Form, _: Press) -> Result<(), Refusal> {
    let word = form.text(&WORD)?.unwrap_or(FOODS[0]);
    if !FOODS.contains(&word) {
        return Err(phrase!("complete.no_such_word"));
    }
    pick(timeline, short_text(form, &TYPED)?, word);
    Ok(())
}

/// Picks count down, so that the most picked come first and ties stay in the order of the alphabet.
fn pick(timeline: &mut Timeline, typed: &str, word: &str) {
    for key in prefix_keys(word) {
        timeline.send(argv!["ZINCRBY", key, -1, word]);
    }
    present(timeline, phrase!("complete.picked", word, keys = word.len() + 1), typed, word);
}

fn picks(timeline: &Timeline, word: &str) -> i64 {
    -timeline.peek(argv!["ZSCORE", prefix_key(""), word]).whole()
}

fn present(timeline: &mut Timeline, sentence: Phrase, typed: &str, picked: &str) {
    let first_few = [index::range(KEY, typed, LAST_BYTE), argv!["LIMIT", 0, SHOWN]].concat();
    let by_name = timeline.send(first_few).texts();
    let by_use = timeline.send(argv!["ZRANGE", prefix_key(typed), 0, SHOWN - 1]).texts();
    let favourite = by_use.first().filter(|word| picks(timeline, word) > 0);
    let is_buried = favourite.is_some_and(|word| by_name.first() != Some(word));

    let counted = |text: &str| Word {
        note: Some(phrase!("complete.picks", count = picks(timeline, text)).arg()),
        ..Word::new(text, Mark::Good.when(text == picked))
    };
    let search_box = |title, found: &[String]| {
        let suggestions = found.iter().map(|word| counted(word)).collect();
        Panel::new(&phrase!(title), Body::SearchBox(SearchBox { typed: typed.into(), suggestions }))
    };
    let mut shelf = Vec::new();
    for word in FOODS {
        let gesture = Gesture::press(phrase!("complete.pick", word), PICK).with(WORD.id, word);
        shelf.push(Shelved::Word(Word { gesture: Some(gesture), ..counted(word) }));
    }
    let key = prefix_key(typed);
    let panels = vec![
        Panel::new(&phrase!("complete.shelf_picks"), Body::Shelf(shelf)).at(Spot::Across),
        Panel { is_sound: is_buried.then_some(false), ..search_box("complete.box_names", &by_name) },
        search_box("complete.box_picks", &by_use).sound(true),
        Panel::new(&phrase!("complete.prefix_key", key), Body::Key(timeline.shown_key(&key, Vec::new())))
            .at(Spot::Evidence),
    ];

    timeline.verdict = match favourite {
        Some(word) if is_buried => {
            let before =
                timeline.peek(argv!["ZLEXCOUNT", KEY, format!("[{typed}"), format!("({word}")]).whole();
            vec![
                Finding::broken(phrase!("complete.verdict_buried", word, place = before + 1, shown = SHOWN)),
                Finding::sound(phrase!("complete.verdict_picks", word, count = picks(timeline, word))),
            ]
        }
        _ => vec![Finding::not_shown(phrase!("complete.verdict_no_favourite", typed), &[("typed", "p")])],
    };
    timeline.present(sentence, (CODE, usize::from(picked.is_empty()) * 2), panels);
}
