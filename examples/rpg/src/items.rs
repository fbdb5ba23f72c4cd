//! What the hero can carry, and the bag that holds it.

use crate::art::Icon;
use engine::prelude::*;

/// Something that takes a place in the bag.
#[stored]
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Item {
    /// The smith's.
    Sword,
    /// Hits twice as hard, and lights braziers.
    CinderBlade,
    /// Widens the hero's light.
    Lantern,
    /// Quicken the hero.
    Boots,
    /// Gives two more hearts.
    Bell,
    /// Heals.
    Potion,
    /// Opens the locked door.
    Key,
    /// What the hero has come for.
    Ember,
}

impl Item {
    const ALL: [(Self, &str, Icon); 8] = [
        (Self::Sword, "sword", Icon::Sword),
        (Self::CinderBlade, "cinder-blade", Icon::CinderBlade),
        (Self::Lantern, "lantern", Icon::Lantern),
        (Self::Boots, "boots", Icon::Boots),
        (Self::Bell, "bell", Icon::Bell),
        (Self::Potion, "potion", Icon::Potion),
        (Self::Key, "key", Icon::Key),
        (Self::Ember, "ember", Icon::Ember),
    ];

    /// Its name in the maps and in the translations.
    pub fn id(self) -> &'static str {
        Self::ALL[self as usize].1
    }

    pub(crate) fn from_id(id: &str) -> Option<Self> {
        Self::ALL.iter().find(|it| it.1 == id).map(|it| it.0)
    }

    pub(crate) fn icon(self) -> Icon {
        Self::ALL[self as usize].2
    }

    /// The places in which it is worn or held.
    fn places(self) -> &'static [usize] {
        match self {
            Self::Sword | Self::CinderBlade => &[Bag::HAND],
            Self::Lantern | Self::Boots | Self::Bell => &Bag::CHARMS,
            _ => &[],
        }
    }
}

/// The hero's hand, two places for charms, and the pockets.
#[stored]
#[derive(Clone, Debug, Default)]
pub struct Bag {
    /// What is in each place.
    pub places: [Option<Item>; 15],
}

impl Bag {
    /// The place of the weapon.
    pub const HAND: usize = 0;
    /// The places of what is worn.
    pub const CHARMS: [usize; 2] = [1, 2];
    /// The other places.
    pub const POCKETS: std::ops::Range<usize> = 3..15;
    /// So few that there is always a pocket for each of the other items.
    pub const MOST_POTIONS: usize = 5;

    /// The first place that holds it.
    pub fn find(&self, item: Item) -> Option<usize> {
        self.places.iter().position(|&it| it == Some(item))
    }

    /// How many there are.
    pub fn count(&self, item: Item) -> usize {
        self.places.iter().filter(|&&it| it == Some(item)).count()
    }

    /// Whether it is worn or held.
    pub fn is_using(&self, item: Item) -> bool {
        self.find(item).is_some_and(|place| !Self::POCKETS.contains(&place))
    }

    /// Puts it to use if its place is free, and otherwise into a pocket.
    pub fn add(&mut self, item: Item) {
        let mut places = item.places().iter().copied().chain(Self::POCKETS);
        if let Some(free) = places.find(|&place| self.places[place].is_none()) {
            self.places[free] = Some(item);
        }
    }

    /// False if there was none.
    pub(crate) fn take(&mut self, item: Item) -> bool {
        self.find(item).map(|place| self.places[place] = None).is_some()
    }

    /// Exchanges what is in two places, if each fits the other's.
    pub(crate) fn swap(&mut self, one: usize, other: usize) {
        let fits = |from: usize, to| {
            Self::POCKETS.contains(&to) || self.places[from].is_none_or(|item| item.places().contains(&to))
        };
        if fits(one, other) && fits(other, one) {
            self.places.swap(one, other);
        }
    }

    /// Puts on what is in a pocket, in place of something else if need be.
    pub(crate) fn equip(&mut self, pocket: usize) {
        let places = self.places[pocket].filter(|_| Self::POCKETS.contains(&pocket)).map_or(&[][..], Item::places);
        if let Some(&place) = places.iter().find(|&&place| self.places[place].is_none()).or(places.last()) {
            self.swap(pocket, place);
        }
    }
}
