//! An ellipse or a part of one, with as many points as its size on the screen needs.

use glam::Vec2;
use std::{f32::consts::TAU, ops::Range};

/// How far a straight piece may stray from the curve, in pixels.
const TOLERANCE: f32 = 0.05;
const MOST_PIECES: f32 = 1024.0;

#[derive(Clone, Copy)]
pub(super) struct Oval {
    center: Vec2,
    radii: Vec2,
    start: f32,
    sweep: f32,
    has_center: bool,
}

impl Oval {
    pub fn new(center: Vec2, radii: Vec2, angles: Range<f32>) -> Self {
        let sweep = (angles.end - angles.start).clamp(-TAU, TAU);
        Self { center, radii, start: angles.start, sweep, has_center: false }
    }

    /// As a slice of a pie.
    pub fn with_center(self) -> Self {
        Self { has_center: true, ..self }
    }

    pub fn is_whole(self) -> bool {
        self.sweep.abs() > TAU - 1e-4
    }

    /// For a line of some thickness along it, under a transform that enlarges by `scale`.
    pub fn points(self, scale: f32, thickness: f32) -> impl Iterator<Item = Vec2> {
        let radius = (self.radii.max_element() + thickness / 2.0) * scale;
        let pieces = (self.sweep.abs() * (radius / (8.0 * TOLERANCE)).sqrt().max(2.0)).ceil().min(MOST_PIECES);
        let is_seen = self.radii.cmpgt(Vec2::ZERO).all() && self.sweep.abs() > 0.0;
        let rim = (0..=pieces as usize).map(move |piece| {
            let is_closing = self.is_whole() && piece == pieces as usize;
            let share = if is_closing { 0.0 } else { piece as f32 / pieces };
            self.center + Vec2::from_angle(self.start + self.sweep * share) * self.radii
        });
        let center = (self.has_center && !self.is_whole()).then_some(self.center);
        center.into_iter().chain(rim).filter(move |_| is_seen)
    }
}
