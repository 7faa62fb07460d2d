//! A prefix is a range of members. It needs equal scores, and an upper end that sorts after every match.

use super::index::{self, Ending, LAST_BYTE, Lookup};
use super::{FOODS, PLACES, TYPED, short_text, typed};
use crate::labs::timeline::argv;
use crate::labs::{Field, Form, Press, Refusal, Scenario, Timeline};
use crate::reports::verdict::Finding;
use crate::words::{Phrase, phrase};

const KEY: &str = "words";
const CODE: &str = "code.complete";
/// How often each of the foods has been searched for.
const SEARCHES: [u32; 11] = [40, 70, 5, 30, 55, 20, 10, 90, 15, 60, 25];
const MOST_WORDS: usize = 24;

const LATIN_END: Field = Field::choice(
    "end",
    "complete.field_end",
    &[("z", ""), ("nothing", "complete.end_nothing"), ("brace", "complete.end_brace")],
);
const CHINESE_END: Field = Field::choice(
    "end",
    "complete.field_end",
    &[("brace", "complete.end_brace"), ("z", ""), ("text", "complete.end_text")],
);
const ANY_END: Field = Field::choice(
    "end",
    "complete.field_end",
    &[
        ("byte", "complete.end_byte"),
        ("z", ""),
        ("brace", "complete.end_brace"),
        ("text", "complete.end_text"),
    ],
);
const WORD: Field = Field::text("word", "complete.field_word");

pub const PREFIX: Scenario = Scenario {
    question: "complete.ask_prefix",
    controls: &["typed"],
    ..Scenario::new(["prefix", "complete.prefix", "about.prefix"], &[TYPED], prefix)
};
pub const SCORES: Scenario = Scenario {
    question: "complete.ask_scores",
    controls: &["typed"],
    ..Scenario::new(["scores", "complete.scores", "about.equal_scores"], &[TYPED], scores)
};
pub const BOUND: Scenario = Scenario {
    question: "complete.ask_bound",
    controls: &["typed", "end"],
    ..Scenario::new(["bound", "complete.bound", "about.upper_end"], &[typed("pi"), LATIN_END], bound)
};
pub const CHINESE: Scenario = Scenario {
    question: "complete.ask_chinese",
    controls: &["typed", "end"],
    ..Scenario::new(["chinese", "complete.chinese", "about.chinese"], &[typed("北京"), CHINESE_END], chinese)
};
pub const FREE: Scenario = Scenario {
    question: "complete.ask_free",
    controls: &["typed", "end"],
    inputs: &[WORD],
    actions: &["action.add_word"],
    act: add_word,
    ..Scenario::new(["free", "case.free", "about.any_words"], &[typed("p"), ANY_END], free)
};

/// What stands in the box after each character.
fn keystrokes(form: &Form) -> Result<Vec<&str>, Refusal> {
    let text = short_text(form, &TYPED)?;
    let ends = text.char_indices().skip(1).map(|(at, _)| at).chain([text.len()]);
    Ok(ends.map(|end| &text[..end]).collect())
}

/// It opens at its end, so that the box holds all that the reader has typed.
fn set_up(words: &[&str]) -> Timeline {
    let mut timeline = Timeline::for_lab(1);
    timeline.opens_at_end = true;
    index::load(&mut timeline, KEY, words);
    timeline
}

fn no_note(_: &str, _: f64) -> Option<Phrase> {
    None
}

fn prefix(form: &Form) -> Result<Timeline, Refusal> {
    let mut timeline = set_up(FOODS);
    for typed in keystrokes(form)? {
        let all = timeline.send(argv!["ZRANGE", KEY, 0, -1]).texts().len();
        let lookup = Lookup::send(&mut timeline, KEY, typed, LAST_BYTE);
        let count = lookup.found.len();
        let panels = vec![
            lookup.shelf(&phrase!("complete.shelf"), &no_note),
            lookup.search_box(&phrase!("complete.box")),
        ];
        let key = if count == 0 { "complete.no_match" } else { "complete.together" };
        timeline.present(phrase!(key, typed, count), (CODE, 1), panels);
        timeline.verdict = vec![
            if count < all {
                Finding::broken(phrase!("complete.verdict_filter", all, count))
            } else {
                Finding::not_shown(phrase!("complete.verdict_all", all), &[("typed", "pe")])
            },
            Finding::sound(phrase!("complete.verdict_range", count, typed)),
        ];
    }
    Ok(timeline)
}

fn scores(form: &Form) -> Result<Timeline, Refusal> {
    let mut timeline = set_up(FOODS);
    timeline
        .load(FOODS.iter().zip(SEARCHES).map(|(word, count)| argv!["ZADD", "scored", count, word]).collect());
    for typed in keystrokes(form)? {
        let faulty = Lookup::send(&mut timeline, "scored", typed, LAST_BYTE);
        let repaired = Lookup::send(&mut timeline, KEY, typed, LAST_BYTE);
        let note = |_: &str, score: f64| Some(phrase!("complete.score", score));
        let panels = vec![
            faulty.shelf(&phrase!("complete.shelf_scored"), &note),
            faulty.search_box(&phrase!("complete.box_scored")).sound(faulty.is_right()),
            repaired.search_box(&phrase!("complete.box_equal")).sound(repaired.is_right()),
        ];
        let key = if faulty.is_right() { "complete.scores_lucky" } else { "complete.scattered" };
        timeline.present(phrase!(key, typed), (CODE, 0), panels);
        let missed = faulty.missed.len();
        timeline.verdict = vec![
            if faulty.is_right() {
                Finding::not_shown(phrase!("complete.verdict_scores_lucky", typed), &[("typed", "pe")])
            } else {
                Finding::broken(phrase!("complete.verdict_scored", typed, missed, strays = faulty.strays()))
            },
            Finding::sound(phrase!("complete.verdict_equal", count = repaired.found.len())),
        ];
    }
    Ok(timeline)
}

fn bound(form: &Form) -> Result<Timeline, Refusal> {
    let mut timeline = set_up(FOODS);
    for typed in keystrokes(form)? {
        let ending = Ending::named(form.choice(&LATIN_END));
        compare_ends(&mut timeline, typed, ending, &[("typed", "pi"), ("end", "z")]);
    }
    Ok(timeline)
}

fn chinese(form: &Form) -> Result<Timeline, Refusal> {
    let mut timeline = set_up(PLACES);
    for typed in keystrokes(form)? {
        let ending = Ending::named(form.choice(&CHINESE_END));
        compare_ends(&mut timeline, typed, ending, &[("typed", "北京")]);
    }
    Ok(timeline)
}

fn free(form: &Form) -> Result<Timeline, Refusal> {
    let mut timeline = set_up(&[&FOODS[1..9], &PLACES[1..5]].concat());
    for typed in keystrokes(form)? {
        try_end(&mut timeline, form, typed);
    }
    Ok(timeline)
}

fn try_end(timeline: &mut Timeline, form: &Form, typed: &str) {
    compare_ends(timeline, typed, Ending::named(form.choice(&ANY_END)), &[("typed", "北京"), ("end", "z")]);
}

/// With no word given, it makes one up that starts with what is typed.
fn add_word(timeline: &mut Timeline, form: &Form, _: Press) -> Result<(), Refusal> {
    let typed = short_text(form, &TYPED)?;
    let count = timeline.peek(argv!["ZCARD", KEY]).whole() as usize;
    if count >= MOST_WORDS {
        return Err(phrase!("complete.full", most = MOST_WORDS));
    }
    let word = match short_text(form, &WORD)? {
        "" => format!("{typed}{count}"),
        word => word.into(),
    };
    timeline.send(argv!["ZADD", KEY, 0, word]);
    try_end(timeline, form, typed);
    Ok(())
}

/// One step: the range with this ending, beside the range that ends with the byte 255.
fn compare_ends(
    timeline: &mut Timeline,
    typed: &str,
    ending: Ending,
    showing: &'static [(&'static str, &'static str)],
) {
    let chosen = Lookup::send(timeline, KEY, typed, ending);
    let end = chosen.upper_end();
    // The byte that follows the prefix decides on which side of the upper end a word falls.
    let next_byte = |word: &str| word.strip_prefix(typed)?.bytes().next().map(|byte| format!("{byte:02X}"));
    let note = |word: &str, _: f64| Some(phrase!("complete.next_byte", byte = next_byte(word)?));
    let is_chinese = |word: &String| !word.is_ascii() && word.starts_with(typed);
    let shows_bytes = chosen.words.iter().any(|(word, _)| is_chinese(word));
    let mut panels = vec![
        chosen.shelf(&phrase!("complete.shelf"), if shows_bytes { &note } else { &no_note }),
        chosen.search_box(&phrase!("complete.box_end", end)).sound(chosen.is_right()),
    ];
    let sentence = match chosen.missed.first() {
        Some(word) if word[typed.len()..].starts_with(|next: char| !next.is_ascii()) => {
            let byte = next_byte(word).unwrap_or_default();
            phrase!("complete.bytes_past", word, byte, end, typed)
        }
        Some(word) => phrase!("complete.sorts_past", word, end),
        None => phrase!("complete.all_inside", typed, end),
    };

    let mut verdict = Vec::new();
    let mut count = chosen.found.len();
    if ending != LAST_BYTE {
        let repaired = Lookup::send(timeline, KEY, typed, LAST_BYTE);
        count = repaired.found.len();
        panels
            .push(repaired.search_box(&phrase!("complete.box_end", end = repaired.upper_end())).sound(true));
        verdict.push(match chosen.missed.first() {
            Some(word) => Finding::broken(phrase!(
                "complete.verdict_end",
                end,
                missed = chosen.missed.len(),
                count,
                word
            )),
            None => Finding::not_shown(
                phrase!("complete.verdict_end_lucky", end, example = showing[0].1),
                showing,
            ),
        });
    }
    verdict.push(Finding::sound(phrase!("complete.verdict_last_byte", count)));
    timeline.verdict = verdict;
    timeline.present(sentence, (CODE, 1), panels);
}
