//! The ways in which commands differ, beside what they do. Each is a field of a command's row.

/// The flags that COMMAND INFO lists. Most matter only to a real server, and are here to be listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flag {
    Write,
    ReadOnly,
    DenyOom,
    Admin,
    PubSub,
    NoScript,
    Blocking,
    Loading,
    Stale,
    SkipMonitor,
    SkipSlowlog,
    Fast,
    NoAuth,
    NoMandatoryKeys,
    AllowBusy,
    MovableKeys,
}

impl Flag {
    pub(super) const fn bit(self) -> u32 {
        1 << self as u32
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Write => "write",
            Self::ReadOnly => "readonly",
            Self::DenyOom => "denyoom",
            Self::Admin => "admin",
            Self::PubSub => "pubsub",
            Self::NoScript => "noscript",
            Self::Blocking => "blocking",
            Self::Loading => "loading",
            Self::Stale => "stale",
            Self::SkipMonitor => "skip_monitor",
            Self::SkipSlowlog => "skip_slowlog",
            Self::Fast => "fast",
            Self::NoAuth => "no_auth",
            Self::NoMandatoryKeys => "no_mandatory_keys",
            Self::AllowBusy => "allow_busy",
            Self::MovableKeys => "movablekeys",
        }
    }

    /// The ACL category that the flag puts a command in.
    pub(super) fn category(self) -> Option<&'static str> {
        match self {
            Self::ReadOnly => Some("read"),
            Self::Write | Self::Admin | Self::PubSub | Self::Blocking => Some(self.name()),
            _ => None,
        }
    }
}

/// What a command's work grows with. The bound on a request and the fuel of a script both go by it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cost {
    /// It finds a few elements, or its reply is as large as its work: ZADD, LRANGE.
    Search,
    /// It may go through all that its keys hold, and still give a small reply: SINTERCARD.
    Walk,
    /// It goes through every register of each HyperLogLog: PFMERGE.
    Registers,
    /// It compares each byte of one string with each of another: LCS.
    Quadratic,
    /// It reads and prints an 80-bit float: INCRBYFLOAT.
    LongDouble,
    /// It draws each element of its reply at random: SRANDMEMBER.
    Sample,
    /// It looks at every key or every command: KEYS.
    Survey,
    /// It is slow whatever the data: PFSELFTEST.
    Heavy,
}

impl Cost {
    /// Whether the sizes of its keys are charged before it starts.
    pub fn walks_keys(self) -> bool {
        matches!(self, Self::Walk | Self::Registers | Self::Quadratic)
    }
}

/// How alike the replies of two servers are, given the same data.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Exact,
    /// The same items, in the order of a hash table: SMEMBERS.
    Unordered,
    /// It depends on luck, the clock or the server: SPOP, TTL, INFO.
    Varying,
    /// It depends on the clock if one of its words is `*`: XADD.
    Dated,
}

/// What a command wants of its keys, where its flags would mislead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It reads or writes, as its flags say.
    Plain,
    /// It asks whether a key is there, so a missing one is no surprise: EXISTS.
    Probe,
    /// It writes only to take out what it reads: LPOP.
    Pop,
    /// It may write, but starts from what its key already holds: INCR, SORT.
    Update,
    /// It writes its first key and reads the others: SINTERSTORE.
    Store,
}

/// What the numbers after the key are, for advice on those that look wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Numbers {
    Other,
    /// After any options, a score before each member: ZADD.
    Scores,
    /// Two bounds on scores: ZCOUNT.
    ScoreRange,
    /// Two bounds, which are scores if BYSCORE follows: ZRANGE.
    AnyRange,
    /// After any options, a longitude and a latitude before each member: GEOADD.
    Places,
    /// One longitude and latitude: GEORADIUS.
    Centre,
}

/// What a command searches its key for, so that a pipeline can fetch it early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seeks {
    Other,
    /// The member after the key: SISMEMBER.
    Member,
    /// That member's rank: ZRANK.
    Rank,
    /// The links to that member: ZREM.
    Removal,
    /// The last member, and where its score belongs: ZADD.
    Score,
    /// The same, with a longitude and a latitude for a score: GEOADD.
    Place,
    /// A member, and where it goes: ZINCRBY.
    Increment,
    /// The members between two ranks: ZRANGE.
    Ranks,
    /// The same, counted from the highest score: ZREVRANGE.
    ReverseRanks,
}

/// The keyspace events for a change that a command makes to a key's contents.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notifies {
    /// The command's name in lower case: `sadd`.
    OwnName,
    /// Other names: `incrby` for DECR.
    As(&'static [&'static str]),
}

impl Notifies {
    pub const NOTHING: Self = Self::As(&[]);
}
