//! Faulty programs, each with a repair that is safe even in the application.

use super::{
    ACTIONS, CLIENTS, MODE, SEED, VERSION, act, crashes, editor, hides, invariant, repair, setup, start,
};
use crate::labs::{Field, Form, Scenario};

const fn scenario(names: [&'static str; 3], question: &'static str, settings: &'static [Field]) -> Scenario {
    Scenario {
        question,
        controls: &["version", "mode"],
        actions: &ACTIONS,
        hides,
        act,
        ..Scenario::new(names, settings, start)
    }
}

/// A preset in plain words, as translation keys.
#[derive(Clone, Copy)]
pub struct Story {
    pub rule: &'static str,
    /// What happens when the rule is broken.
    pub harm: &'static str,
    pub faulty: &'static str,
    pub repaired: &'static str,
}

/// `None` once the code has been edited, since the words may then be untrue of it.
pub fn story(form: &Form) -> Option<Story> {
    if form.fields().any(|field| field.is_code() && form.raw(field) != field.default) {
        return None;
    }
    Some(match form.scenario.id {
        "oversold" => OVERSOLD.story,
        "counter" => COUNTER.story,
        "cart" => CART.story,
        "double-grab" => DOUBLE_GRAB.story,
        "limiter" => LIMITER.story,
        "claimed-twice" => CLAIMED_TWICE.story,
        "lost-task" => LOST_TASK.story,
        _ => return None,
    })
}

struct Preset {
    story: Story,
    setup: &'static str,
    keys: &'static str,
    arguments: &'static str,
    program: &'static str,
    repair: &'static str,
    invariant: &'static str,
}

impl Preset {
    const fn fields(self, crash_count: &'static str) -> [Field; 11] {
        [
            VERSION,
            MODE,
            CLIENTS,
            crashes(crash_count),
            SEED,
            editor::program(self.program),
            repair(self.repair),
            editor::keys(self.keys),
            editor::arguments(self.arguments),
            setup(self.setup),
            invariant(self.invariant),
        ]
    }
}

pub const ALL: [Scenario; 8] = [
    scenario(["oversold", "case.oversold", "about.oversold"], "race.ask_oversold", &OVERSOLD.fields("0")),
    scenario(["counter", "case.counter", "about.counter"], "race.ask_counter", &COUNTER.fields("0")),
    scenario(["cart", "case.lost_update", "about.lost_update"], "race.ask_cart", &CART.fields("0")),
    scenario(
        ["double-grab", "case.double_grab", "about.double_grab"],
        "race.ask_grab",
        &DOUBLE_GRAB.fields("0"),
    ),
    scenario(["limiter", "case.limiter", "about.limiter"], "race.ask_limiter", &LIMITER.fields("0")),
    scenario(
        ["claimed-twice", "case.claimed_twice", "about.claimed_twice"],
        "race.ask_claim",
        &CLAIMED_TWICE.fields("0"),
    ),
    scenario(["lost-task", "case.lost_task", "about.lost_task"], "race.ask_crash", &LOST_TASK.fields("1")),
    Scenario {
        controls: &["program", "mode"],
        ..scenario(["own", "case.free", "about.own"], "race.ask_own", &OWN)
    },
];

const OWN: [Field; 9] = [
    MODE,
    CLIENTS,
    crashes("0"),
    SEED,
    editor::program(COUNTER.program),
    editor::keys(COUNTER.keys),
    editor::arguments(""),
    setup(""),
    invariant(""),
];

const OVERSOLD: Preset = Preset {
    story: Story {
        rule: "race.oversold_rule",
        harm: "race.oversold_harm",
        faulty: "race.oversold_faulty",
        repaired: "race.oversold_repaired",
    },
    setup: "SET stock 1",
    keys: "stock winners",
    arguments: "user:{client}",
    program: "local stock = redis.call('GET', KEYS[1])
if tonumber(stock) <= 0 then
  return 'sold out'
end
redis.call('DECR', KEYS[1])
redis.call('SADD', KEYS[2], ARGV[1])
return 'won'",
    repair: "if redis.call('DECR', KEYS[1]) < 0 then
  redis.call('INCR', KEYS[1])
  return 'sold out'
end
redis.call('SADD', KEYS[2], ARGV[1])
return 'won'",
    invariant: "return redis.call('SCARD', KEYS[2]) <= 1",
};

const DOUBLE_GRAB: Preset = Preset {
    story: Story {
        rule: "race.grab_rule",
        harm: "race.grab_harm",
        faulty: "race.grab_faulty",
        repaired: "race.grab_repaired",
    },
    setup: "RPUSH pool 30 50 15 5",
    keys: "grabbed pool",
    arguments: "mei",
    program: "local who = ARGV[1]
if redis.call('SISMEMBER', KEYS[1], who) == 1 then
  return 'again'
end
local share = redis.call('LPOP', KEYS[2])
redis.call('SADD', KEYS[1], who)
return share",
    repair: "local who = ARGV[1]
if redis.call('SADD', KEYS[1], who) == 0 then
  return 'again'
end
return redis.call('LPOP', KEYS[2])",
    invariant: "return redis.call('LLEN', KEYS[2]) >= 3",
};

const CLAIMED_TWICE: Preset = Preset {
    story: Story {
        rule: "race.claim_rule",
        harm: "race.claim_harm",
        faulty: "race.claim_faulty",
        repaired: "race.claim_repaired",
    },
    setup: "ZADD ready 100 mail",
    keys: "ready runs",
    arguments: "",
    program: "local task = redis.call('ZRANGE', KEYS[1], 0, 0)[1]
if not task then return 'idle' end
redis.call('ZREM', KEYS[1], task)
redis.call('HINCRBY', KEYS[2], task, 1)
return task",
    repair: "local task = redis.call('ZRANGE', KEYS[1], 0, 0)[1]
if not task then return 'idle' end
if redis.call('ZREM', KEYS[1], task) == 0 then
  return 'too late'
end
redis.call('HINCRBY', KEYS[2], task, 1)
return task",
    invariant: "local runs = redis.call('HGET', KEYS[2], 'mail')
return tonumber(runs or 0) <= 1",
};

const LOST_TASK: Preset = Preset {
    story: Story {
        rule: "race.crash_rule",
        harm: "race.crash_harm",
        faulty: "race.crash_faulty",
        repaired: "race.crash_repaired",
    },
    setup: "RPUSH queue mail sms",
    keys: "queue done working",
    arguments: "",
    program: "local task = redis.call('LPOP', KEYS[1])
if not task then return 'idle' end
redis.call('SADD', KEYS[2], task)
return task",
    repair: "local task = redis.call('LMOVE',
  KEYS[1], KEYS[3], 'LEFT', 'RIGHT')
if not task then return 'idle' end
redis.call('SADD', KEYS[2], task)
redis.call('LREM', KEYS[3], 1, task)
return task",
    invariant: "local known = redis.call('LLEN', KEYS[1])
  + redis.call('SCARD', KEYS[2])
  + redis.call('LLEN', KEYS[3])
return known >= 2",
};

const LIMITER: Preset = Preset {
    story: Story {
        rule: "race.limiter_rule",
        harm: "race.limiter_harm",
        faulty: "race.limiter_faulty",
        repaired: "race.limiter_repaired",
    },
    setup: "ZADD window 1 earlier",
    keys: "window",
    arguments: "req:{client}",
    program: "if redis.call('ZCARD', KEYS[1]) >= 2 then
  return 'refused'
end
redis.call('ZADD', KEYS[1], 2, ARGV[1])
return 'admitted'",
    repair: "redis.call('ZADD', KEYS[1], 2, ARGV[1])
if redis.call('ZCARD', KEYS[1]) > 2 then
  redis.call('ZREM', KEYS[1], ARGV[1])
  return 'refused'
end
return 'admitted'",
    invariant: "local admitted = 1
for _, result in ipairs(results) do
  if result == 'admitted' then admitted = admitted + 1 end
end
return admitted <= 2",
};

const CART: Preset = Preset {
    story: Story {
        rule: "race.cart_rule",
        harm: "race.cart_harm",
        faulty: "race.cart_faulty",
        repaired: "race.cart_repaired",
    },
    setup: "HSET cart tea 1",
    keys: "cart",
    arguments: "tea",
    program: "local had = redis.call('HGET', KEYS[1], ARGV[1])
redis.call('HSET', KEYS[1], ARGV[1], had + 1)
return had + 1",
    repair: "return redis.call('HINCRBY', KEYS[1], ARGV[1], 1)",
    invariant: "local added = #results - (crashed and 1 or 0)
return tonumber(redis.call('HGET', KEYS[1], ARGV[1])) == 1 + added",
};

const COUNTER: Preset = Preset {
    story: Story {
        rule: "race.counter_rule",
        harm: "race.counter_harm",
        faulty: "race.counter_faulty",
        repaired: "race.counter_repaired",
    },
    setup: "SET n 0",
    keys: "n",
    arguments: "",
    program: "local n = redis.call('GET', KEYS[1]) or 0
redis.call('SET', KEYS[1], n + 1)
return n + 1",
    repair: "return redis.call('INCR', KEYS[1])",
    invariant: "local ended = #results - (crashed and 1 or 0)
return tonumber(redis.call('GET', KEYS[1])) == ended",
};
