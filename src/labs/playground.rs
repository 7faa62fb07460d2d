//! What the playground starts with: a key in each encoding, and one insert ready to play.

use super::Run;
use super::run::argv;
use crate::console;
use crate::engine::Millis;
use crate::structures::skiplist::DEFAULT_P;
use crate::timeline::Input;

/// Member, score and height. The heights are chosen so that the first picture has a shape to read.
const BOARD: [(&str, u32, u8); 8] = [
    ("chen", 120, 1),
    ("bo", 340, 2),
    ("ana", 560, 1),
    ("wei", 700, 4),
    ("lin", 820, 1),
    ("yu", 900, 2),
    ("mei", 990, 1),
    ("zoe", 1200, 3),
];

/// The limits are lowered only for these keys; pasted commands meet the defaults.
const LOWER_LIMITS: &str =
    "CONFIG SET zset-max-listpack-entries 0 set-max-listpack-entries 0 list-max-listpack-size 4";
const OTHER_KEYS: &str = "SADD demo:tags redis rust wasm zset rank span
    RPUSH demo:jobs mail sms push bill sync scan pack ship wipe
    CONFIG SET zset-max-listpack-entries 128 set-max-listpack-entries 128 list-max-listpack-size -2
    ZADD demo:small 1 low 2.5 mid 300 high
    SADD demo:ids 3 14 15 92 653 5897";

pub fn start(seed: u32, now: Millis) -> Run {
    let commands = |text| {
        console::read(text).into_iter().flatten().filter_map(|line| line.argv.ok()).map(Input::Command)
    };
    let board = BOARD.into_iter().flat_map(|(member, score, height)| {
        [
            Input::Towers { p: DEFAULT_P, next_height: Some(height) },
            Input::Command(argv!["ZADD", "demo:board", score, member]),
        ]
    });
    let mut run = Run::new(seed, now);
    run.prepare(Input::Load(commands(LOWER_LIMITS).chain(board).chain(commands(OTHER_KEYS)).collect()));
    run.show(Input::Command(argv!["ZADD", "demo:board", 950, "kai"]));
    run
}
