//! The way that a tween takes from its start to its goal.

use crate::lerp::{Lerp, shifted};

/// How many straight pieces a leg of a smooth path has.
const PIECES: usize = 24;

/// [`Straight`] or [`Waypoints`].
pub trait Way<T> {
    /// The value at the fraction `t` of the way.
    fn at(&self, from: T, to: T, t: f32) -> T;
}

/// The way of a plain [`Tween`](crate::Tween).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Straight;

impl<T: Lerp> Way<T> for Straight {
    #[inline]
    fn at(&self, from: T, to: T, t: f32) -> T {
        from.lerp(to, t)
    }
}

/// The way of a [`PathTween`](crate::PathTween).
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Waypoints<T>(Vec<Waypoint<T>>);

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Waypoint<T> {
    value: T,
    /// From the start.
    distance: f32,
}

impl<T> Default for Waypoints<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Lerp> Waypoints<T> {
    /// A point that is where the one before it is gets left out.
    pub(crate) fn new(points: impl IntoIterator<Item = T>) -> Self {
        let mut all = Vec::<Waypoint<T>>::new();
        for value in points {
            match all.last().map(|last| (last.distance, last.distance + last.value.distance_to(value))) {
                None => all.push(Waypoint { value, distance: 0.0 }),
                Some((before, distance)) if distance > before => all.push(Waypoint { value, distance }),
                Some(_) => {}
            }
        }
        Self(all)
    }

    /// A curve through the same points. At each, it runs parallel to the line between the two beside it.
    pub(crate) fn smoothed(&self) -> Self {
        let points = &self.0;
        let mut values = Vec::from_iter(points.first().map(|first| first.value));
        for (index, [start, end]) in points.array_windows().enumerate() {
            let before = points[index.saturating_sub(1)];
            let after = points.get(index + 2).unwrap_or(end);
            let third = (end.distance - start.distance) / 3.0;
            let first = shifted(start.value, before.value, end.value, third / (end.distance - before.distance));
            let second = shifted(end.value, after.value, start.value, third / (after.distance - start.distance));
            for piece in 1..=PIECES {
                let t = piece as f32 / PIECES as f32;
                let middle = first.lerp(second, t);
                let near = start.value.lerp(first, t).lerp(middle, t);
                values.push(near.lerp(middle.lerp(second.lerp(end.value, t), t), t));
            }
        }
        Self::new(values)
    }
}

impl<T: Lerp> Way<T> for Waypoints<T> {
    fn at(&self, from: T, to: T, t: f32) -> T {
        let [_, between @ .., last] = &self.0[..] else { return from.lerp(to, t) };
        if t == 1.0 {
            return to;
        }
        let distance = last.distance * t;
        let leg = between.partition_point(|point| point.distance <= distance);
        let (start, end) = (self.0[leg], self.0[leg + 1]);
        start.value.lerp(end.value, (distance - start.distance) / (end.distance - start.distance))
    }
}
