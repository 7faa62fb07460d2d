//! The engine's table of commands against Redis's own.

use std::collections::BTreeSet;

use zscope::engine::commands::{self, COMMANDS};
use zscope::engine::{Engine, Reply};

use super::judge::{Judge, sorted};
use crate::support::generator::{self, Generator};
use crate::support::{NOW, redis::Redis};

pub fn check_introspection() -> BTreeSet<&'static str> {
    let mut judge = Judge::cluster();
    for command in COMMANDS {
        let query = ["COMMAND", "INFO", &command.name.replace(' ', "|")];
        let (ours, theirs) = (judge.engine.call(&query), judge.redis.call(&query));
        assert_eq!(ours.items()[0].items()[..6], theirs.items()[0].items()[..6]);
        if let Some(container) = command.name.strip_suffix(" HELP") {
            for reply in [judge.engine.call(&[container, "HELP"]), judge.redis.call(&[container, "HELP"])] {
                assert!(
                    matches!(&reply.items()[0], Reply::Status(line) if line.starts_with(&format!("{container} <subcommand> ")))
                );
            }
            judge.agreed.insert(command.name);
        }
    }
    for argv in Generator::stream(1, generator::COMPACT, 3000)
        .into_iter()
        .filter(|argv| judge.engine.clone().call(argv).int().is_some())
        .collect::<Vec<_>>()
    {
        judge.check(&[vec![b"COMMAND".to_vec(), b"GETKEYS".to_vec()], argv].concat());
    }
    for filter in [["PATTERN", "z*"], ["ACLCAT", "geo"], ["MODULE", "none"]] {
        let query = ["COMMAND", "LIST", "FILTERBY", filter[0], filter[1]];
        assert_eq!(sorted(&judge.engine.call(&query), 1), sorted(&judge.redis.call(&query), 1));
    }
    let ours = judge.engine.call(&["COMMAND"]);
    assert_eq!(judge.engine.call(&["COMMAND", "COUNT"]), Reply::count(ours.items().len()));
    assert_eq!(
        judge.redis.call(&["COMMAND", "COUNT"]),
        Reply::count(judge.redis.call(&["COMMAND"]).items().len())
    );
    judge.agreed.extend(["COMMAND", "COMMAND COUNT", "COMMAND INFO", "COMMAND LIST"]);
    judge.agreed
}

#[test]
fn the_groups_are_whole_and_every_other_command_is_known_to_be_real() {
    const WHOLE: [&str; 10] = [
        "sorted-set",
        "set",
        "list",
        "hash",
        "string",
        "bitmap",
        "hyperloglog",
        "geo",
        "generic",
        "transactions",
    ];
    let (mut redis, mut engine) = (Redis::start(), Engine::new(1, NOW));
    for name in redis.call(&["COMMAND", "LIST"]).items().iter().map(|name| name.text().unwrap()) {
        let docs = redis.call(&["COMMAND", "DOCS", &name]);
        let group = docs.items()[1].items().chunks(2).find(|field| field[0] == Reply::bulk("group")).unwrap()
            [1]
        .text()
        .unwrap();
        let argv: Vec<&str> = name.split('|').collect();
        let is_container =
            COMMANDS.iter().any(|command| command.name.starts_with(&format!("{} ", name.to_uppercase())));
        if commands::find(&argv).is_none() && !is_container {
            assert!(!WHOLE.contains(&&group[..]) || argv[0] == "migrate", "{name} is missing");
            assert!(format!("{:?}", engine.call(&argv)).contains("is a real Redis command"), "{name}");
        }
    }
}
