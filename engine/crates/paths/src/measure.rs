//! Distances along a path. Only the four operations and square roots are used, so every system gets the same numbers.

use crate::{
    contour::{Contour, Piece},
    cubic::Cubic,
};
use glam::Vec2;
use std::ops::Range;

/// A curve is measured as so many straight lines.
const CHORDS: usize = 64;

pub(crate) struct Measure {
    pub legs: Vec<Leg>,
}

/// A piece that has been measured.
pub(crate) struct Leg {
    pub curve: Cubic,
    pub contour: usize,
    /// From the start of the path to its own, and then to the end of each chord.
    pub distances: Vec<f32>,
}

impl Leg {
    fn start(&self) -> f32 {
        self.distances[0]
    }

    fn end(&self) -> f32 {
        self.distances[self.chords()]
    }

    fn chords(&self) -> usize {
        self.distances.len() - 1
    }

    pub fn t_at(&self, distance: f32) -> f32 {
        if distance >= self.end() {
            return 1.0;
        }
        let Some(chord) = self.distances.partition_point(|&it| it <= distance).checked_sub(1) else { return 0.0 };
        let [from, to] = [chord, chord + 1].map(|mark| self.distances[mark]);
        (chord as f32 + (distance - from) / (to - from)) / self.chords() as f32
    }

    /// The two ends of each chord.
    pub fn lines(&self) -> impl Iterator<Item = [Vec2; 2]> {
        let point = |mark: usize| self.curve.point_at(mark as f32 / self.chords() as f32);
        (0..self.chords()).map(move |chord| [point(chord), point(chord + 1)])
    }
}

impl Measure {
    pub fn of(contours: &[Contour]) -> Self {
        let mut legs = Vec::new();
        let mut walked = 0.0_f64;
        for (number, contour) in contours.iter().enumerate() {
            let mut from = contour.start;
            for &piece in &contour.pieces {
                let (curve, chords) = match piece {
                    Piece::Line(to) => (Cubic::straight(from, to), 1),
                    Piece::Curve([first, second, to]) => (Cubic([from, first, second, to]), CHORDS),
                };
                let mut distances = vec![walked as f32];
                for chord in 1..=chords {
                    let to = curve.point_at(chord as f32 / chords as f32);
                    walked += f64::from(from.distance(to));
                    distances.push(walked as f32);
                    from = to;
                }
                legs.push(Leg { curve, contour: number, distances });
                from = piece.end();
            }
        }
        legs.retain(|leg| leg.end() > leg.start());
        Self { legs }
    }

    pub fn leg_at(&self, distance: f32) -> Option<&Leg> {
        self.legs.get(self.legs.partition_point(|leg| leg.end() <= distance)).or(self.legs.last())
    }

    pub fn length(&self) -> f32 {
        self.legs.last().map_or(0.0, Leg::end)
    }

    /// A part with no length is a dot, which only round and square caps show.
    pub fn part(&self, distances: Range<f32>) -> Vec<Contour> {
        let first = self.legs.partition_point(|leg| leg.end() <= distances.start);
        let is_reached = |leg: &&Leg| leg.start() < distances.end || leg.start() == distances.start;
        let legs = &self.legs[first..][..self.legs[first..].iter().take_while(is_reached).count()];
        let cut = |leg: &Leg| leg.curve.part(leg.t_at(distances.start), leg.t_at(distances.end)).0;
        let piece = |leg: &Leg| {
            let [_, near, far, end] = cut(leg);
            if leg.chords() == 1 || distances.is_empty() { Piece::Line(end) } else { Piece::Curve([near, far, end]) }
        };
        let contour = |legs: &[Leg]| Contour {
            start: cut(&legs[0])[0],
            pieces: legs.iter().map(piece).collect(),
            is_closed: false,
        };
        legs.chunk_by(|one, next| one.contour == next.contour).map(contour).collect()
    }

    /// Where each contour starts and ends.
    pub fn contour_distances(&self) -> impl Iterator<Item = Range<f32>> {
        let contours = self.legs.chunk_by(|one, next| one.contour == next.contour);
        contours.map(|legs| legs[0].start()..legs[legs.len() - 1].end())
    }
}
