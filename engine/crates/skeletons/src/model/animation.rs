//! One animation of an armature.

use super::{
    Pull,
    track::{Playhead, Track},
};
use engine::graphics::Color;
use engine_animation::plugin::Length;
use glam::{Vec2, vec2};
use serde::{Deserialize, Serialize};
use std::time::Duration;

pub struct Animation {
    pub name: String,
    pub length: Length,
    pub frame_count: f32,
    pub frames_per_second: f32,
    pub bones: Vec<BoneTracks>,
    /// These two are sorted by slot.
    pub displays: Vec<(usize, Track<Option<usize>>)>,
    pub colors: Vec<(usize, Track<Color>)>,
    /// Sorted by the ID of the mesh.
    pub deforms: Vec<(usize, Track<Deform>)>,
    /// By the number of the reach.
    pub pulls: Vec<(usize, Track<Pull>)>,
    /// Each key has the slots that are moved, with their new places, sorted by those. No two share a slot or a place.
    pub order: Track<Vec<(usize, usize)>>,
    /// In order, with their seconds.
    pub events: Vec<(f32, SkeletonEvent)>,
}

impl Animation {
    pub fn playhead(&self, time: Duration) -> Playhead {
        let frame = self.length.within_round(time) * self.frames_per_second;
        Playhead { frame, frame_count: self.frame_count, goes_round_again: self.length.goes_round_again(time) }
    }
}

pub fn track_of<T>(sorted: &[(usize, Track<T>)], number: usize) -> Option<&Track<T>> {
    sorted.binary_search_by_key(&number, |(own, _)| *own).ok().map(|place| &sorted[place].1)
}

/// Their values are added to the setup's, and the scale multiplies it.
pub struct BoneTracks {
    pub bone: usize,
    pub position: Track<Vec2>,
    pub angles: Track<Vec2>,
    pub scale: Track<Vec2>,
}

/// How far some points of a mesh are moved.
pub struct Deform {
    /// How many numbers come before those given, two for each point. They are zero.
    pub skipped: usize,
    pub numbers: Vec<f32>,
}

impl Deform {
    pub fn of_point(&self, point: usize) -> Vec2 {
        let number = |index: usize| self.numbers.get(index.wrapping_sub(self.skipped)).copied().unwrap_or(0.0);
        vec2(number(2 * point), number(2 * point + 1))
    }
}

/// What an animator has put on a frame, for the game to act on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SkeletonEvent {
    /// Its name.
    pub name: String,
    /// Which field of the editor it was put in.
    pub kind: EventKind,
    /// The bone that it names. It is empty if there is none.
    pub bone: String,
    /// The whole numbers that it carries.
    pub ints: Vec<i32>,
    /// Its other numbers.
    pub floats: Vec<f32>,
    /// Its texts.
    pub strings: Vec<String>,
}

/// What a [`SkeletonEvent`] asks of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum EventKind {
    /// Whatever the game makes of it.
    Plain,
    /// To play the sound of that name.
    Sound,
    /// To change to the animation of that name.
    Action,
}
