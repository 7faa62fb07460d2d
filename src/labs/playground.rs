//! What the playground starts with: a key in each encoding, and one insert ready to play.
//!
//! Saved work only names this start, so it must not change while format version 1 can be opened.

use super::timeline::argv;
use super::{Timeline, name};
use crate::console;
use crate::journal::Input;
use crate::structures::skiplist::DEFAULT_P;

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
const OTHER_KEYS: &str = r#"SADD demo:tags redis rust wasm zset rank span
    RPUSH demo:jobs mail sms push bill sync scan pack ship wipe
    CONFIG SET zset-max-listpack-entries 128 set-max-listpack-entries 128 list-max-listpack-size -2
    ZADD demo:small 1 low 2.5 mid 300 high
    SADD demo:ids 3 14 15 92 653 5897
    HSET demo:cart tea 2 rice 1 wok 1
    SET demo:motto 'Hello, 世界'
    BITFIELD demo:sign-ins SET u31 0 1853882173
    GEOADD demo:cities 116.4074 39.9042 Beijing 121.4737 31.2304 Shanghai 113.2644 23.1291 Guangzhou
    GEOADD demo:cities 104.0665 30.5728 Chengdu 114.3055 30.5928 Wuhan 108.9398 34.3416 "Xi'an" 120.3826 36.0671 Qingdao"#;
const VISITORS: u32 = 300;

pub fn start(mut timeline: Timeline) -> Timeline {
    let commands = |text| {
        console::read(text).into_iter().flatten().filter_map(|line| line.argv.ok()).map(Input::Command)
    };
    let board = BOARD.into_iter().flat_map(|(member, score, height)| {
        [
            Input::Towers { p: DEFAULT_P, next_height: Some(height) },
            Input::Command(argv!["ZADD", "demo:board", score, member]),
        ]
    });
    let visitors = (0..VISITORS).flat_map(|number| argv![name(number)]);
    let visitors = Input::Command(argv!["PFADD", "demo:visitors"].into_iter().chain(visitors).collect());
    timeline.prepare(Input::Load(
        commands(LOWER_LIMITS).chain(board).chain(commands(OTHER_KEYS)).chain([visitors]).collect(),
    ));
    timeline.show(Input::Command(argv!["ZADD", "demo:board", 950, "kai"]));
    timeline
}
