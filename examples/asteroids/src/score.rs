//! Points and ships.

use engine::prelude::*;

const SHIPS: u32 = 3;
const POINTS_FOR_A_SHIP: u32 = 10_000;

/// How the game under way stands.
#[service]
#[derive(Default)]
pub struct Score {
    /// Of this game.
    pub points: u32,
    /// The most that the player has had.
    pub best: u32,
    /// Those left, with the one that is flying.
    pub ships: u32,
    /// False in the demo, whose points set no record.
    counts: bool,
}

impl Score {
    pub(crate) fn restart(&mut self, counts: bool) {
        *self = Self { points: 0, best: self.best, ships: SHIPS, counts };
    }

    /// Adds points, and a ship for each ten thousand.
    pub fn add(&mut self, points: u32) {
        self.ships += (self.points + points) / POINTS_FOR_A_SHIP - self.points / POINTS_FOR_A_SHIP;
        self.points += points;
        if self.counts {
            self.best = self.best.max(self.points);
            log::info!("score: {}", self.points);
        }
    }
}
