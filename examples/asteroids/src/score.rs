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
    /// The record that the last try was to save, so that a full disk is not tried again in every step.
    attempted_best: u32,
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
        Self { points: 0, best, ships: SHIPS, counts: false, saved_best: best, attempted_best: best }
    }

    /// Once a game is over, since waiting for the disk at each point would make it stutter.
    fn update(&mut self, storage: &Storage) {
        if self.ships == 0 || !self.counts {
            self.save_once(storage);
        }
    }

    /// A browser's tab may be closed unseen after this.
    #[event]
    fn save_when_unattended(&mut self, change: &FocusChanged, storage: &Storage) {
        if !change.focused {
            self.save(storage);
        }
    }
}

impl Score {
    pub(crate) fn restart(&mut self, counts: bool) {
        *self = Self { points: 0, ships: SHIPS, counts, ..*self };
    }

    fn save_once(&mut self, storage: &Storage) {
        if self.attempted_best != self.best {
            self.save(storage);
        }
    }

    pub(crate) fn save(&mut self, storage: &Storage) {
        if self.saved_best == self.best {
            return;
        }
        self.attempted_best = self.best;
        match storage.save("high score", &HighScore { points: self.best }) {
            Ok(()) => self.saved_best = self.best,
            Err(error) => log::error!("{error}"),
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
