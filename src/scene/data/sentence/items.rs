//! Sentences for steps that go by member, field or element.

use super::{MOST_NAMED, Telling, counted, kind_of, len_of, name_of, then};
use crate::scene::data::axis::spell_score;
use crate::scene::data::time_axis::Unit;
use crate::scene::data::times;
use crate::scene::text::{degrees, grouped, quote};
use crate::structures::geohash;
use crate::trace::data::{Combination, CombinedKey, End, Intent, Item, KeyState, Limits, Query, Several};
use crate::trace::{Kind, Label, Operation};
use crate::words::{Phrase, phrase};

fn value(item: &Item) -> String {
    item.value.as_ref().map(quote).unwrap_or_default()
}

impl Telling<'_> {
    pub(super) fn one(
        self,
        key: &KeyState,
        intent: Intent,
        name: &Label,
        was: Option<&Item>,
        now: Option<&Item>,
    ) -> Phrase {
        let command = self.step().command;
        let name = quote(name);
        match (was, now) {
            (None, None) if intent.writes() && kind_of(key) == Some(Kind::ZSet) => {
                phrase!("data.not_added", command, name)
            }
            (None, None) => phrase!("data.not_found", command, name, key = name_of(key)),
            (None, Some(now)) => self.added(key, now),
            (Some(_), None) if command.is_empty() => phrase!("key.field_expired", field = name),
            (Some(was), None) => match (intent, was.score) {
                (Intent::Pop, Some(score)) => {
                    phrase!("data.popped_scored", command, name, score = self.score(score))
                }
                (Intent::Pop, None) if kind_of(key) == Some(Kind::Set) => {
                    phrase!("data.popped_at_random", command, name)
                }
                _ => phrase!("data.removed", command, name, key = name_of(key)),
            },
            (Some(was), Some(now)) if was != now => self.changed(key, was, now),
            (_, Some(now)) if intent.writes() => match kind_of(key) {
                Some(Kind::Set) => phrase!("data.there_already", name),
                _ if intent == Intent::Increment => phrase!("data.increment_lost", name),
                _ => phrase!("data.left_alone", command, name = quote(&now.name)),
            },
            (_, Some(now)) => self.found(key, intent, now),
        }
    }

    /// With the time that it stands for, if it looks like one.
    fn score(self, score: f64) -> Phrase {
        match Unit::of(score) {
            Some(unit) => {
                let when = times::from_now(unit.millis(score) as i64, self.now);
                phrase!("data.score_as_time", score = spell_score(score), when)
            }
            None => phrase!("data.plain_score", score = spell_score(score)),
        }
    }

    fn is_on_map(self, key: &KeyState) -> bool {
        key.holds_places && self.step().command.starts_with("GEO")
    }

    fn placed(self, item: &Item) -> Phrase {
        let place = geohash::decode(item.score.unwrap_or_default());
        let [longitude, latitude] =
            [place.longitude, place.latitude].map(|angle| degrees((angle * 1e4).round() / 1e4));
        phrase!("data.placed", command = self.step().command, name = quote(&item.name), longitude, latitude)
    }

    fn added(self, key: &KeyState, item: &Item) -> Phrase {
        let command = self.step().command;
        let name = quote(&item.name);
        let position = grouped(item.position);
        match (kind_of(key), item.score) {
            _ if self.is_on_map(key) => self.placed(item),
            (_, Some(score)) => {
                phrase!("data.added_scored", command, name, score = self.score(score), position)
            }
            (Some(Kind::Hash), _) => phrase!("data.added_field", command, name, value = value(item)),
            (Some(Kind::List), _) if len_of(key) == 1 => phrase!("data.pushed_first", command, name),
            (Some(Kind::List), _) if item.position == 0 => phrase!("data.pushed_left", command, name),
            (Some(Kind::List), _) if item.position + 1 == len_of(key) => {
                phrase!("data.pushed_right", command, name)
            }
            (Some(Kind::List), _) => phrase!("data.inserted", command, name, position),
            _ => phrase!("data.added", command, name, key = name_of(key)),
        }
    }

    fn changed(self, key: &KeyState, was: &Item, now: &Item) -> Phrase {
        let command = self.step().command;
        let name = quote(&now.name);
        if self.is_on_map(key) {
            return self.placed(now);
        }
        if let (Some(from), Some(to)) = (was.score, now.score) {
            let change =
                phrase!("data.rescored", command, name, from = spell_score(from), to = self.score(to));
            let rank = if was.position == now.position {
                phrase!("data.rank_stays", position = grouped(now.position))
            } else {
                phrase!("data.rank_moves", from = grouped(was.position), to = grouped(now.position))
            };
            return then(change, rank);
        }
        match now.deadline {
            _ if kind_of(key) == Some(Kind::List) => {
                phrase!(
                    "data.replaced",
                    command,
                    position = grouped(now.position),
                    from = quote(&was.name),
                    name
                )
            }
            _ if was.value != now.value => {
                phrase!("data.changed", command, name, from = value(was), to = value(now))
            }
            Some(deadline) => {
                phrase!("data.deadline_set", command, name, time = times::left(deadline, self.now))
            }
            None => phrase!("data.deadline_dropped", command, name),
        }
    }

    fn found(self, key: &KeyState, intent: Intent, item: &Item) -> Phrase {
        let command = self.step().command;
        let name = quote(&item.name);
        match (intent, item.score) {
            (Intent::Rank, _) => phrase!("data.ranked", command, name, position = grouped(item.position)),
            (Intent::ReverseRank, _) => {
                phrase!(
                    "data.ranked_from_top",
                    command,
                    name,
                    position = grouped(len_of(key) - 1 - item.position)
                )
            }
            (_, Some(score)) => phrase!("data.found_score", command, name, score = self.score(score)),
            _ if item.value.is_some() => phrase!("data.found_field", command, name, value = value(item)),
            _ => phrase!("data.found", command, name, key = name_of(key)),
        }
    }

    pub(super) fn several(self, key: &KeyState, several: &Several) -> Phrase {
        let command = self.step().command;
        let kind = kind_of(key);
        let items = counted(kind, several.count);
        let names = self.names(several.items.iter().map(|item| &item.name), several.count);
        let Some(query) = &several.query else {
            let is_left = several.span.as_ref().is_some_and(|span| span.start == 0 && len_of(key) > 0);
            let end = match &several.span {
                _ if len_of(key) == 0 => phrase!("data.off_list"),
                Some(_) if is_left => phrase!("data.off_left"),
                _ => phrase!("data.off_right"),
            };
            return match several.intent {
                _ if several.count == 0 => phrase!("data.found_none", command, key = name_of(key)),
                Intent::Pop => phrase!("data.popped", command, names, end),
                Intent::Remove if several.span.is_some() => {
                    phrase!("data.trimmed", command, items, end, names)
                }
                Intent::Remove => phrase!("data.removed_several", command, items, names),
                Intent::Draw => phrase!("data.drew", command, names),
                Intent::Rank => phrase!(
                    "data.found_at",
                    command,
                    name = quote(&several.items[0].name),
                    count = several.count
                ),
                _ if several.count == len_of(key) => {
                    phrase!("data.read_all", command, key = name_of(key), items, names)
                }
                _ => phrase!("data.read_some", command, items, names),
            };
        };

        let range = self.range(query, kind);
        let sentence = match (several.intent, query.page) {
            (_, Some([offset, _])) if !query.inside.is_empty() => {
                let inside = counted(kind, query.inside.len() as u32);
                let key = if several.count == 0 { "data.page_empty" } else { "data.page" };
                phrase!(key, command, inside, range, offset, count = grouped(several.count), names)
            }
            _ if several.count == 0 => return phrase!("data.range_empty", command, range),
            (Intent::Count, _) => phrase!("data.range_counted", command, items, range),
            (Intent::Remove, _) => phrase!("data.range_removed", command, items, range, names),
            _ => phrase!("data.range_read", command, items, range, names),
        };
        if query.is_reversed { then(sentence, phrase!("data.from_top")) } else { sentence }
    }

    pub(super) fn combination(self, combination: &Combination) -> Phrase {
        let command = self.step().command;
        let [first, others @ ..] = &combination.sources[..] else { return phrase!("algebra.result") };
        let keys = |sources: &[CombinedKey], conjunction: &'static str| {
            let names: Vec<String> =
                sources.iter().take(MOST_NAMED).map(|source| quote(&source.name)).collect();
            match &names[..] {
                [others @ .., last] if !others.is_empty() && names.len() == sources.len() => {
                    phrase!(conjunction, others = others.join(self.language.comma()), last)
                }
                [only] => phrase!("data.source", key = only),
                _ => phrase!("data.source", key = names.join(self.language.comma()) + "…"),
            }
        };
        let sources = &combination.sources[..];
        let which = match combination.operation {
            Operation::Intersection if sources.len() == 2 => {
                phrase!("data.in_both", keys = keys(sources, "data.and"))
            }
            Operation::Intersection => phrase!("data.in_all", keys = keys(sources, "data.and")),
            Operation::Difference if !others.is_empty() => {
                phrase!("data.in_first", first = quote(&first.name), keys = keys(others, "data.or"))
            }
            Operation::Union | Operation::Difference => {
                phrase!("data.in_any", keys = keys(sources, "data.or"))
            }
        };
        let kept =
            combination.members.iter().filter(|member| member.total.is_some()).map(|member| &member.name);
        match combination.count {
            0 => phrase!("data.range_empty", command, range = which),
            count => phrase!(
                "data.combined",
                command,
                items = counted(None, count),
                which,
                names = self.names(kept, count)
            ),
        }
    }
}

impl Telling<'_> {
    /// Such as "with a score from 5 to 9".
    fn range(self, query: &Query, kind: Option<Kind>) -> Phrase {
        match &query.limits {
            Limits::Positions([0, -1]) => phrase!("range.all"),
            Limits::Positions([first, last]) => {
                let key = match (kind == Some(Kind::List), first == last) {
                    (true, true) => "range.index",
                    (true, false) => "range.indices",
                    (false, true) => "range.rank",
                    (false, false) => "range.ranks",
                };
                phrase!(key, first, last)
            }
            Limits::Scores([low, high])
                if [low, high].iter().all(|end| !end.is_open && end.at.is_finite()) =>
            {
                phrase!("range.between", low = self.score(low.at), high = self.score(high.at))
            }
            Limits::Scores([low, high]) => {
                let spell = |end: &End<f64>, endless: f64, [open, closed]: [&'static str; 2]| {
                    (end.at != endless)
                        .then(|| phrase!(if end.is_open { open } else { closed }, at = self.score(end.at)))
                };
                let low = spell(low, f64::NEG_INFINITY, ["range.above", "range.at_least"]);
                let high = spell(high, f64::INFINITY, ["range.below", "range.at_most"]);
                both(low, high).map_or(phrase!("range.any_score"), |ends| phrase!("range.scores", ends))
            }
            Limits::Names(ends) => name_range(ends),
        }
    }
}

pub fn name_range([low, high]: &[End<Option<Label>>; 2]) -> Phrase {
    let spell = |end: &End<Option<Label>>, [open, closed]: [&'static str; 2]| {
        Some(phrase!(if end.is_open { open } else { closed }, at = quote(end.at.as_ref()?)))
    };
    let ends = both(spell(low, ["range.after", "range.from"]), spell(high, ["range.before", "range.up_to"]));
    ends.map_or(phrase!("range.any_name"), |ends| phrase!("range.names", ends))
}

fn both(low: Option<Phrase>, high: Option<Phrase>) -> Option<Phrase> {
    match (low, high) {
        (Some(low), Some(high)) => Some(phrase!("range.both", low, high)),
        (low, high) => low.or(high),
    }
}
