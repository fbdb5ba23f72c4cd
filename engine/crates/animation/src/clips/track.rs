//! The keys of one field, and its value between them.

use crate::{
    curve::{Bezier, Curve, Ease},
    timer::SLACK,
};
use glam::Vec4;
use std::cell::Cell;

#[derive(Clone, Debug)]
pub(super) enum Value {
    /// With how many of them count.
    Numbers(Vec4, usize),
    Switch(bool),
    Text(String),
}

impl Value {
    /// For a message.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Numbers(_, 1) => "a number",
            Self::Numbers(_, 2) => "two numbers",
            Self::Numbers(..) => "a colour",
            Self::Switch(_) => "true or false",
            Self::Text(_) => "text",
        }
    }
}

/// How the value gets to a key from the one before.
#[derive(Clone, Copy)]
pub(super) enum Approach {
    Step,
    Ease(Ease),
    Bezier(Bezier),
}

pub(super) struct Key {
    pub seconds: f32,
    pub value: Value,
    pub approach: Approach,
}

/// The child of a type, by its place among those of that type.
pub(super) struct Child {
    pub type_name: String,
    pub index: usize,
}

pub(super) struct Track {
    /// As the file has it.
    pub path: String,
    pub children: Vec<Child>,
    /// The field, and then parts of it.
    pub members: Vec<String>,
    /// There is at least one. They are in order, and of one kind.
    pub keys: Vec<Key>,
    /// Whether it is known that the game has the types of its children.
    pub has_known_children: Cell<bool>,
    /// Whether a mistake in it has been logged.
    pub is_reported: Cell<bool>,
}

impl Track {
    pub fn value_at(&self, seconds: f32) -> Value {
        let next = self.keys.partition_point(|key| key.seconds <= seconds + SLACK.as_secs_f32());
        let from = &self.keys[next.saturating_sub(1)];
        let Some(to) = self.keys.get(next).filter(|_| next > 0) else { return from.value.clone() };
        let fraction = (seconds - from.seconds) / (to.seconds - from.seconds);
        let eased = match to.approach {
            Approach::Step => 0.0,
            Approach::Ease(ease) => ease.at(fraction),
            Approach::Bezier(curve) => curve.at(fraction),
        };
        match (&from.value, &to.value) {
            (&Value::Numbers(from, count), &Value::Numbers(to, _)) => Value::Numbers(from + (to - from) * eased, count),
            (value, _) => value.clone(),
        }
    }
}
