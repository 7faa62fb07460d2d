//! Who follows whom, and three ways to get a post to its readers. Ana follows a star and some friends.

use crate::labs::Timeline;
use crate::labs::timeline::argv;

pub const READER: &str = "ana";
pub const STAR: &str = "star";
/// How many posts a screen has.
const PAGE: usize = 5;
/// In the mixed design, an author with so many followers is pulled rather than pushed.
pub const POPULAR: i64 = 100;
const FOLLOWERS_OF_FRIEND: u32 = 3;

#[derive(Clone, Copy, PartialEq)]
pub enum Design {
    /// A post is copied into each follower's inbox.
    Push,
    /// A reader asks for each author's posts.
    Pull,
    Mixed,
}

#[derive(Clone, Copy)]
pub struct Network {
    pub design: Design,
    /// The star's followers, Ana among them.
    pub fans: u32,
    pub friends: u32,
}

pub struct Post {
    pub name: String,
    /// Into how many inboxes it went, besides its author's own list.
    pub copies: usize,
}

/// A post on Ana's screen.
pub struct Found {
    pub name: String,
    pub key: String,
    number: f64,
}

pub struct Reading {
    /// Newest first.
    pub posts: Vec<Found>,
    pub keys: Vec<String>,
}

pub fn friend(number: u32) -> String {
    match number {
        0 => "bo".into(),
        1 => "wei".into(),
        _ => format!("friend{}", number + 1),
    }
}

pub fn inbox(reader: &str) -> String {
    format!("inbox:{reader}")
}

pub fn posts(author: &str) -> String {
    format!("posts:{author}")
}

fn followers(author: &str) -> String {
    format!("followers:{author}")
}

impl Network {
    pub fn set_up(self, timeline: &mut Timeline) {
        let mut authors = vec![(STAR.to_string(), self.fans)];
        authors.extend((0..self.friends).map(|number| (friend(number), FOLLOWERS_OF_FRIEND)));
        let mut commands = Vec::new();
        for (author, count) in authors {
            let mut add = argv!["SADD", followers(&author), READER];
            add.extend((1..count).map(|fan| format!("fan{fan}").into_bytes()));
            commands.push(add);
            commands.push(argv!["SADD", format!("follows:{READER}"), author]);
            if i64::from(count) >= POPULAR {
                commands.push(argv!["SADD", "popular", author]);
            }
        }
        timeline.load(commands);
    }

    /// A post's score is its number, so a later post has a higher one.
    pub fn publish(self, timeline: &mut Timeline, author: &str) -> Post {
        timeline.now += 60_000;
        let number = timeline.send(argv!["INCR", "post:number"]).whole();
        let name = format!("{author}#{number}");
        timeline.send(argv!["ZADD", posts(author), number, name]);
        let is_pushed = match self.design {
            Design::Push => true,
            Design::Pull => false,
            Design::Mixed => timeline.send(argv!["SISMEMBER", "popular", author]).whole() == 0,
        };
        if !is_pushed {
            return Post { name, copies: 0 };
        }
        let readers = timeline.send(argv!["SMEMBERS", followers(author)]).sorted();
        let mut copies = readers.iter().map(|reader| argv!["ZADD", inbox(reader), number, name]);
        // The first few can be opened one by one. The rest would flood the console.
        for copy in copies.by_ref().take(FOLLOWERS_OF_FRIEND as usize) {
            timeline.send(copy);
        }
        if copies.len() > 0 {
            timeline.load(copies.collect());
        }
        Post { name, copies: readers.len() }
    }

    pub fn read(self, timeline: &mut Timeline) -> Reading {
        timeline.now += 60_000;
        let follows = format!("follows:{READER}");
        let pulled = match self.design {
            Design::Push => Vec::new(),
            Design::Pull => timeline.send(argv!["SMEMBERS", follows]).sorted(),
            Design::Mixed => timeline.send(argv!["SINTER", follows, "popular"]).sorted(),
        };
        let mut keys: Vec<String> = pulled.iter().map(|author| posts(author)).collect();
        if self.design != Design::Pull {
            keys.push(inbox(READER));
        }
        let mut posts: Vec<Found> = Vec::new();
        for key in &keys {
            for (name, number) in
                timeline.send(argv!["ZRANGE", key, 0, PAGE - 1, "REV", "WITHSCORES"]).pairs()
            {
                let place = posts.partition_point(|newer| newer.number > number);
                posts.insert(place, Found { name, key: key.clone(), number });
            }
        }
        posts.truncate(PAGE);
        Reading { posts, keys }
    }
}
