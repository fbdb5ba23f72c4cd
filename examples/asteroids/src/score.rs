//! Points and ships.

use engine::prelude::*;

const SHIPS: u32 = 3;
const POINTS_FOR_A_SHIP: u32 = 10_000;

/// How the game under way stands.
#[service]
pub struct Score {
    /// Of this game.
    pub points: u32,
    /// The most that the player has had.
    pub best: u32,
    /// Those left, with the one that is flying.
    pub ships: u32,
    /// False in the demo and after a cheat, whose points set no record.
    pub(crate) counts: bool,
    saved_best: u32,
}

#[stored]
#[derive(Default)]
struct HighScore {
    points: u32,
}

#[hooks]
impl Score {
    fn new(storage: &Storage) -> Self {
        let best = storage.load_or_default::<HighScore>("high score").points;
        Self { points: 0, best, ships: SHIPS, counts: false, saved_best: best }
    }

    /// Once a game is over, since waiting for the disk at each point would make it stutter.
    fn update(&mut self, storage: &Storage) {
        if self.ships == 0 || !self.counts {
            self.save(storage);
        }
    }
}

impl Score {
    pub(crate) fn restart(&mut self, counts: bool) {
        *self = Self { points: 0, ships: SHIPS, counts, ..*self };
    }

    pub(crate) fn save(&mut self, storage: &Storage) {
        if std::mem::replace(&mut self.saved_best, self.best) != self.best
            && let Err(error) = storage.save("high score", &HighScore { points: self.best })
        {
            log::error!("{error}");
        }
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
