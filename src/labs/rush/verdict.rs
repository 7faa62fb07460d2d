//! What came of a rush.

use super::Stage;
use super::ledger::Audit;
use super::run::Rush;
use crate::reports::verdict::Finding;
use crate::words::{Phrase, phrase};

pub fn compare(bare: &Rush, repaired: &Rush) -> Vec<Finding> {
    let [without, with] = match bare.setup.stage {
        Stage::Gateway => ["rush.without_gateway", "rush.with_gateway"],
        Stage::Shards => ["rush.with_shards", "rush.with_shards"],
        Stage::Outbox => ["rush.without_outbox", "rush.with_outbox"],
        Stage::UniqueKey => ["rush.without_unique_key", "rush.with_unique_key"],
        Stage::Reconciling | Stage::Whole => ["rush.without_reconciling", "rush.with_reconciling"],
    };
    let without = phrase!(without, shards = bare.setup.shards);
    let with = phrase!(with, shards = repaired.setup.shards);
    let first = match harm(bare) {
        Some(what) => Finding::broken(phrase!("rush.finding", design = without, what)),
        None => Finding::not_shown(
            phrase!("rush.too_few", design = without, what = success(bare)),
            &[("crowd", "600")],
        ),
    };
    let second = match harm(repaired) {
        Some(what) => Finding::broken(phrase!("rush.finding", design = with, what)),
        None => Finding::sound(phrase!("rush.finding", design = with, what = success(repaired))),
    };
    vec![first, second]
}

pub fn of_whole(rush: &Rush) -> Vec<Finding> {
    let funnel = rush.front.in_all;
    let late = funnel.timed_out();
    let front =
        phrase!("rush.summary", crowd = funnel.requests, won = funnel.won, refused = funnel.refused(), late);
    let books = match mistakes(rush.first_audit) {
        Some(what) => Finding::broken(phrase!("rush.until_reconciled", what)),
        None => Finding::sound(phrase!("rush.nothing_to_reconcile", what = success(rush))),
    };
    vec![Finding::fact(front), books]
}

fn harm(rush: &Rush) -> Option<Phrase> {
    if rush.has_ledger() {
        return mistakes(rush.last_audit);
    }
    let funnel = rush.front.in_all;
    let late = funnel.timed_out();
    (late > 0).then(|| phrase!("rush.some_late", late, won = funnel.won))
}

fn mistakes(Audit { winners, unpaid, paid_twice }: Audit) -> Option<Phrase> {
    let sentence = match (unpaid, paid_twice) {
        (0, 0) => return None,
        (_, 0) => "rush.some_unpaid",
        (0, _) => "rush.some_twice",
        _ => "rush.unpaid_and_twice",
    };
    Some(phrase!(sentence, winners, unpaid, paid_twice))
}

fn success(rush: &Rush) -> Phrase {
    let funnel = rush.front.in_all;
    if rush.has_ledger() {
        phrase!("rush.all_paid", winners = rush.last_audit.winners)
    } else if funnel.refused() > 0 {
        phrase!("rush.none_late_some_refused", won = funnel.won, refused = funnel.refused())
    } else {
        phrase!("rush.none_late", won = funnel.won)
    }
}
