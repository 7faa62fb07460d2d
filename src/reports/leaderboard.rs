//! The leaderboard as its page would show it.

pub const KEY: &str = "board";

#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    /// 0 is the leader.
    pub rank: u32,
    pub player: String,
    pub score: String,
}

#[derive(Clone, Debug)]
pub struct Move {
    pub player: String,
    pub points: String,
    /// `None` for a player's first score.
    pub from: Option<u32>,
    pub to: u32,
}

#[derive(Clone, Debug)]
pub struct Standings {
    pub top_size: u32,
    pub top: Vec<Row>,
    pub me: String,
    pub around_me: Vec<Row>,
    /// What led here; nothing at the start.
    pub moved: Option<Move>,
}

impl Move {
    /// Such as "▲2", for the player who now has `rank`. `None` if that player has not moved.
    pub fn arrow_at(&self, rank: u32) -> Option<String> {
        match self.gain_at(rank) {
            0 => None,
            gain @ 1.. => Some(format!("▲{gain}")),
            loss => Some(format!("▼{}", -loss)),
        }
    }

    /// How many places the player who now has `rank` gained. Those whom the mover passed shift by one.
    pub fn gain_at(&self, rank: u32) -> i64 {
        let Some(from) = self.from else { return if rank > self.to { -1 } else { 0 } };
        if rank == self.to {
            i64::from(from) - i64::from(self.to)
        } else if (self.to..=from).contains(&rank) {
            -1
        } else if (from..=self.to).contains(&rank) {
            1
        } else {
            0
        }
    }
}
