//! A red packet is split in advance by the double-mean rule, and people grab its shares from a list.

use super::run::argv;
use super::{Field, Form, Lab, Press, Refusal, Run, Scenario, name};
use crate::engine::Reply;
use crate::words::phrase;

/// A hundredth of a yuan. Whole numbers keep every sum exact.
pub type Fen = u32;

pub const POOL: &str = "packet:pool";
const GRABBED: &str = "packet:grabbed";
const AMOUNTS: &str = "packet:amounts";

const TOTAL: Field = Field::whole("total", "field.total", "10000", 1, 100_000_000);
const PEOPLE: Field = Field::whole("people", "field.people", "6", 1, 100);
const CROWD: Field =
    Field::choice("crowd", "field.crowd", &[("crowd", "choice.crowd"), ("clicks", "choice.clicks")]);
const SEED: Field = Field::seed("1");
const WHO: Field = Field::text("who", "field.who");

pub const LAB: Lab =
    Lab { id: "red-packet", name: "lab.red-packet", about: "about.red-packet", scenarios: &[MAIN] };

const MAIN: Scenario = Scenario {
    inputs: &[WHO],
    actions: &["action.grab"],
    act,
    ..Scenario::new(["split", "lab.red-packet", "about.red-packet"], &[TOTAL, PEOPLE, CROWD, SEED], start)
};

#[derive(Clone, Debug, PartialEq)]
pub enum Beat {
    Start {
        total: Fen,
        people: u32,
    },
    /// The next share is drawn from 1 to `most`.
    Range {
        most: Fen,
    },
    Share {
        amount: Fen,
    },
    Grab {
        who: String,
        outcome: Grab,
    },
    Crown {
        luckiest: Vec<String>,
        amount: Fen,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Grab {
    Won(Fen),
    Again,
    SoldOut,
}

fn start(form: &Form) -> Result<Run, Refusal> {
    let (total, people, mut run) =
        (form.whole(&TOTAL)?, form.whole(&PEOPLE)?, Run::for_lab(form.whole(&SEED)?));
    if total < people {
        return Err(phrase!("refusal.packet", total, people));
    }
    tell(&mut run, Beat::Start { total, people });

    let mut left = total;
    for shares_left in (1..=people).rev() {
        let amount = if shares_left == 1 {
            left
        } else {
            // One under twice the mean. With the bound itself allowed, the last share can be 0.
            let most = 2 * left / shares_left - 1;
            tell(&mut run, Beat::Range { most });
            run.continue_chapter();
            1 + run.random.below(most)
        };
        left -= amount;
        run.send(argv!["RPUSH", POOL, amount]);
        tell(&mut run, Beat::Share { amount });
    }

    if form.choice(&CROWD) == "crowd" {
        // One person more than there are shares, and one who tries twice.
        let mut crowd: Vec<u32> = (0..=people).collect();
        run.random.shuffle_front(&mut crowd, people as usize);
        crowd.insert(people.min(2) as usize, crowd[0]);
        crowd.into_iter().for_each(|person| _ = grab(&mut run, name(person)));
        crown(&mut run);
    }
    Ok(run)
}

fn act(run: &mut Run, form: &Form, _: Press) -> Result<(), Refusal> {
    let has_tried = |name: &String| {
        run.beats().any(|beat| matches!(beat, super::Beat::RedPacket(Beat::Grab { who, .. }) if who == name))
    };
    let who = form.text(&WHO)?.map(String::from).or_else(|| (0..).map(name).find(|name| !has_tried(name)));
    if matches!(grab(run, who.unwrap_or_default()), Grab::Won(_))
        && run.send(argv!["LLEN", POOL]) == Reply::Int(0)
    {
        crown(run);
    }
    Ok(())
}

/// Nothing else runs between these commands here. On a shared server they belong in one script.
fn grab(run: &mut Run, who: String) -> Grab {
    run.now += 200;
    let outcome = if run.send(argv!["SISMEMBER", GRABBED, who]) == Reply::Int(1) {
        Grab::Again
    } else {
        fen(&run.send(argv!["LPOP", POOL])).map_or(Grab::SoldOut, Grab::Won)
    };
    if let Grab::Won(amount) = outcome {
        run.send(argv!["SADD", GRABBED, who]);
        run.send(argv!["ZADD", AMOUNTS, amount, who]);
    }
    tell(run, Beat::Grab { who, outcome });
    outcome
}

/// Everyone with the highest amount is crowned.
fn crown(run: &mut Run) {
    let best = run.send(argv!["ZRANGE", AMOUNTS, 0, 0, "REV", "WITHSCORES"]);
    let Some(amount) = best.items().get(1).and_then(fen) else { return };
    let luckiest = run
        .send(argv!["ZRANGE", AMOUNTS, amount, amount, "BYSCORE"])
        .items()
        .iter()
        .filter_map(Reply::text)
        .collect();
    tell(run, Beat::Crown { luckiest, amount });
}

fn fen(reply: &Reply) -> Option<Fen> {
    reply.text()?.parse().ok()
}

fn tell(run: &mut Run, beat: Beat) {
    run.tell(super::Beat::RedPacket(beat));
    run.end_chapter();
}
