//! Rehearses the searches of several commands in a large sorted set. Only the speed depends on it.

use super::indexed::Indexed;
use crate::engine::value::{Sought, Then};

impl Indexed {
    pub(in crate::engine::value) fn prefetch(&self, sought: &Sought) {
        let list = &self.list;
        let nodes: Vec<_> = self.dict.prefetch(&sought.members).collect();
        for &(_, &id) in &nodes {
            list.prefetch_member(id);
            list.prefetch_node(id);
        }

        let mut searches = Vec::with_capacity(2 * sought.members.len() + sought.positions.len());
        let mut ranked = Vec::new();
        for (nth, &id) in nodes {
            let score = list.node(id).score();
            let own_place = list.rehearsal_by_score(score..score.next_up());
            match sought.then[nth] {
                Then::Read => {}
                Then::Rank => ranked.push(id),
                Then::Unlink => searches.push(own_place),
                Then::Raise(by) => {
                    searches.extend([own_place, list.rehearsal_by_score(score + by..score + by)])
                }
            }
        }
        for &score in &sought.scores {
            searches.push(list.rehearsal_by_score(score..score));
        }
        for positions in &sought.positions {
            searches.push(list.rehearsal_by_position(positions.clone()));
        }
        list.prefetch_ranges(&mut searches);
        list.prefetch_climbs(&ranked);
    }
}
