//! What one player does in one step.

use engine::bindings::{Actions, Bindings};
use glam::{IVec2, Vec2};
use serde::{Deserialize, Serialize};

pub(super) const MAX_ACTIONS: usize = 32;
pub(super) const MAX_PLAYERS: usize = 4;
/// Values are rounded to this, so that a stick at rest sends the same in each step.
const PARTS_OF_ONE: f32 = 256.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) enum Presence {
    #[default]
    Here,
    Left,
    TimedOut,
}

/// It says all that a step needs, so the step before is never asked. Replays hold it in this form.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "Compact", into = "Compact")]
pub(super) struct Input {
    pub presence: Presence,
    /// These three have a bit for each action.
    pub down: u32,
    pub pressed: u32,
    pub released: u32,
    /// Those that are not zero, by action and in order.
    pub values: Vec<(u8, [i32; 2])>,
}

type Compact = (Presence, u32, u32, u32, Vec<(u8, [i32; 2])>);

impl From<Compact> for Input {
    fn from((presence, down, pressed, released, values): Compact) -> Self {
        Self { presence, down, pressed, released, values }
    }
}

impl From<Input> for Compact {
    fn from(Input { presence, down, pressed, released, values }: Input) -> Self {
        (presence, down, pressed, released, values)
    }
}

impl Input {
    /// `chosen` has the values that the game has put in place of some actions' own.
    pub fn read<A: Actions>(bindings: &Bindings<A>, chosen: &[(usize, Vec2)]) -> Self {
        let mut input = Self::default();
        for (index, &action) in A::ALL.iter().enumerate().take(MAX_ACTIONS) {
            input.down |= u32::from(bindings.is_down(action)) << index;
            input.pressed |= u32::from(bindings.was_pressed(action)) << index;
            input.released |= u32::from(bindings.was_released(action)) << index;
            let value = chosen.iter().find(|it| it.0 == index).map_or(bindings.vector(action), |it| it.1);
            let rounded = (value * PARTS_OF_ONE).round().as_ivec2();
            input.values.extend((rounded != IVec2::ZERO).then_some((index as u8, rounded.to_array())));
        }
        input
    }

    pub fn vector(&self, action: usize) -> Vec2 {
        let found = self.values.iter().find(|(index, _)| usize::from(*index) == action);
        found.map_or(Vec2::ZERO, |&(_, value)| IVec2::from(value).as_vec2() / PARTS_OF_ONE)
    }

    /// With the presses of an earlier one that no step has had.
    pub fn after(self, unused: &Self) -> Self {
        Self { pressed: self.pressed | unused.pressed, released: self.released | unused.released, ..self }
    }

    /// Whether `read` could have given it.
    pub fn is_well_formed(&self) -> bool {
        self.values.is_sorted_by(|one, other| one.0 < other.0)
            && self.values.iter().all(|&(index, value)| usize::from(index) < MAX_ACTIONS && value != [0, 0])
    }
}
