//! The pause and the effects of the buses.

use super::effects::share;
use std::collections::BTreeMap;

/// What a bus does to its sound, apart from its volume, which is the player's. The names are those of a snapshot file.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "storage", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct BusSettings {
    pub is_paused: bool,
    pub low_pass: Option<f32>,
    pub high_pass: Option<f32>,
    /// The amount, and the size of the room.
    pub reverb: Option<[f32; 2]>,
    /// Other buses, each with the volume that this one has while that is heard.
    #[cfg_attr(feature = "storage", serde(default, skip_serializing_if = "BTreeMap::is_empty"))]
    pub ducked_by: BTreeMap<String, f32>,
}

/// Only the buses whose settings are not the default.
pub(super) type Buses = BTreeMap<String, BusSettings>;

/// One call that changes a bus.
#[derive(Clone)]
pub(super) enum BusChange {
    Paused(bool),
    LowPass(Option<f32>),
    HighPass(Option<f32>),
    Reverb { amount: f32, room_size: f32 },
    Ducked { by: String, volume: f32 },
}

impl BusChange {
    fn sets_the_same_as(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Ducked { by: one, .. }, Self::Ducked { by: other, .. }) => one == other,
            _ => std::mem::discriminant(self) == std::mem::discriminant(other),
        }
    }
}

impl BusSettings {
    pub fn with(mut self, change: &BusChange) -> Self {
        let cutoff = |hertz: Option<f32>| hertz.filter(|it| !it.is_nan()).map(|it| it.clamp(20.0, 20_000.0));
        match *change {
            BusChange::Paused(is_paused) => self.is_paused = is_paused,
            BusChange::LowPass(hertz) => self.low_pass = cutoff(hertz),
            BusChange::HighPass(hertz) => self.high_pass = cutoff(hertz),
            BusChange::Reverb { amount, room_size } => {
                self.reverb = (amount > 0.0).then(|| [share(amount), share(room_size)]);
            }
            BusChange::Ducked { ref by, volume } if volume < 1.0 => {
                _ = self.ducked_by.insert(by.clone(), share(volume))
            }
            BusChange::Ducked { ref by, .. } => _ = self.ducked_by.remove(by),
        }
        self
    }
}

/// Changes that were made from outside the world. They lie over the world's settings.
#[derive(Default)]
pub(super) struct BusOverrides(Vec<(String, BusChange)>);

impl BusOverrides {
    pub fn add(&mut self, bus: &str, change: BusChange) {
        self.0.push((bus.into(), change));
    }

    /// Removes the one that sets the same thing as `change`.
    pub fn remove(&mut self, bus: &str, change: &BusChange) {
        self.0.retain(|(name, other)| name != bus || !other.sets_the_same_as(change));
    }

    pub fn apply(&self, bus: &str, settings: BusSettings) -> BusSettings {
        let changes = self.0.iter().filter(|(name, _)| name == bus);
        changes.fold(settings, |settings, (_, change)| settings.with(change))
    }
}
