//! What outlasts a change of area.

use crate::items::{Bag, Item};
use engine::prelude::*;
use std::collections::BTreeSet;

/// The hero's belongings, and all that has been done so far.
#[service]
#[derive(Default)]
pub struct Progress {
    /// What the hero carries.
    pub bag: Bag,
    /// They buy potions.
    pub coins: u32,
    /// The hearts that have been lost.
    pub wounds: u8,
    /// How many foes have fallen.
    pub victories: u32,
    /// The time played.
    pub seconds: f32,
    /// Steps of the story, the signals that open gates, and the names of map objects that are dealt with.
    done: BTreeSet<String>,
}

impl Progress {
    /// Whether this has happened.
    pub fn has(&self, flag: &str) -> bool {
        self.done.contains(flag)
    }

    /// Notes that it has.
    pub fn mark(&mut self, flag: &str) {
        self.done.insert(flag.to_owned());
    }

    pub(crate) fn unmark(&mut self, flag: &str) {
        self.done.remove(flag);
    }

    pub(crate) fn light_hearth(&mut self) {
        self.bag.take(Item::Ember);
        self.mark("hearth");
    }

    /// The hearts of a hero who is unhurt.
    pub fn most_hearts(&self) -> u8 {
        if self.bag.is_using(Item::Bell) { 7 } else { 5 }
    }

    /// The hearts that are left. Taking off the bell never takes the last.
    pub fn hearts(&self) -> u8 {
        self.most_hearts().saturating_sub(self.wounds).max(1)
    }

    /// False if there is no potion, or no need of one.
    pub(crate) fn drink_potion(&mut self, place: Option<usize>) -> bool {
        let Some(place) = place.or(self.bag.find(Item::Potion)).filter(|_| self.wounds > 0) else { return false };
        self.bag.places[place] = None;
        self.wounds = self.wounds.saturating_sub(4);
        true
    }

    /// The id of the message that says what to do next.
    pub fn goal(&self) -> &'static str {
        let carries = |item| self.bag.find(item).is_some();
        let steps = [
            (self.has("armed"), "goal-smith"),
            (self.has("workings"), "goal-mine"),
            (self.has("door") || carries(Item::Key), "goal-key"),
            (self.has("caves"), "goal-door"),
            (self.has("galleries"), "goal-caves"),
            (carries(Item::CinderBlade), "goal-flame"),
            (self.has("four-fires"), "goal-fires"),
            (self.has("ember"), "goal-king"),
        ];
        steps.iter().find(|step| !step.0).map_or("goal-rest", |step| step.1)
    }
}
