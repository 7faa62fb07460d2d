//! A pipeline on a large key has its searches rehearsed, which must change nothing.

use zscope::engine::{Engine, Reply, Server, resp};
use zscope::structures::random::{Random, Stream};

use crate::support::NOW;

/// More than a key needs to be rehearsed for, and just past a power of two, so that its dict is rehashing.
const MEMBERS: u32 = 16_500;
const FORMS: [&str; 20] = [
    "ZADD z # @",
    "ZADD z XX GT # @ # @",
    "ZADD z #",
    "ZINCRBY z # @",
    "ZINCRBY z @ #",
    "GEOADD z # # @",
    "ZREM z @ @",
    "ZSCORE z @",
    "ZRANK z @",
    "ZREVRANK z @ WITHSCORE",
    "ZREVRANK z",
    "ZRANGE z # # BYSCORE LIMIT 0 3",
    "ZRANGE z % %",
    "ZREVRANGE z % %",
    "SADD z @",
    "SADD s @",
    "SREM s @",
    "SISMEMBER s @",
    "ZADD s # @",
    "PING",
];
const ODD_NUMBERS: [&str; 8] = ["inf", "-inf", "nan", "1e308", "-0", "x", "(1", "-9223372036854775808"];

fn request(form: &str, random: &mut Random) -> Vec<String> {
    let mut rank = i64::from(random.below(2 * MEMBERS + 200)) - i64::from(MEMBERS + 100);
    let fill_in = |word: &str| match word {
        "#" if random.chance(0.2) => ODD_NUMBERS[random.below(8) as usize].to_string(),
        "#" => random.below(80).to_string(),
        "@" => format!("user:{}", random.below(MEMBERS + 1000)),
        "%" => {
            rank += i64::from(random.below(60)) * if rank < 0 { -1 } else { 1 };
            rank.to_string()
        }
        _ => word.to_string(),
    };
    form.split(' ').map(fill_in).collect()
}

#[test]
fn a_pipeline_on_large_keys_gets_the_replies_of_its_commands_one_by_one() {
    let mut alone = Engine::new(1, NOW);
    for n in 0..MEMBERS {
        alone.call(&["ZADD", "z", &(n % 5000).to_string(), &format!("user:{n}")]);
        alone.call(&["SADD", "s", &format!("user:{n}")]);
    }
    let mut server = Server::new(alone.clone());
    let client = server.open();
    let mut random = Random::new(1, Stream::Sampling);

    for _ in 0..40 {
        let mut pipeline = Vec::new();
        let mut expected = Vec::new();
        for _ in 0..random.below(200) {
            let argv = request(FORMS[random.below(FORMS.len() as u32) as usize], &mut random);
            resp::encode(&Reply::Array(argv.iter().map(Reply::bulk).collect()), &mut pipeline);
            resp::encode(&alone.call(&argv), &mut expected);
        }
        let (start, rest) = pipeline.split_at(pipeline.len() * 2 / 3);
        server.write(client, start);
        server.write(client, rest);
        assert_eq!(server.read(client).escape_ascii().to_string(), expected.escape_ascii().to_string());
    }
}
