//! Turns the frames of a timeline into keys.

use super::{
    values::{Reading, damaged, within_half_a_turn},
    written::{Frame, Number},
};
use crate::model::track::{Easing, Key, Track};
use engine_animation::plugin::bezier_height_at;
use glam::{Vec2, vec2};
use std::f64::consts::TAU;

/// A curve is followed in about as many straight pieces as it has frames, as in the editor, up to this.
const MOST_PIECES: usize = 256;

/// Each frame with its start. One that has no length still takes up a frame, unless it is the last.
pub fn starts_of(frames: &[Frame]) -> impl Iterator<Item = (f32, &Frame)> {
    frames.iter().scan(0.0, |next, frame| {
        let start = *next;
        *next += frame.duration.unwrap_or(1).max(1) as f32;
        Some((start, frame))
    })
}

pub fn track<T>(
    frames: &[Frame],
    frame_count: u32,
    mut value_of: impl FnMut(&Frame) -> Reading<T>,
) -> Reading<Track<T>> {
    let keys = starts_of(frames).enumerate().map(|(index, (start, frame))| {
        let is_last = index + 1 == frames.len();
        let length = if is_last { frame_count.saturating_sub(start as u32) } else { frame.duration.unwrap_or(1) };
        Ok(Key { frame: start, value: value_of(frame)?, easing: easing_of(frame, length as usize)? })
    });
    keys.collect::<Reading<_>>().map(Track)
}

/// A rotation goes the shorter way to the next, unless its frame asks for whole turns.
pub fn angles_track(
    frames: &[Frame],
    frame_count: u32,
    angles_of: impl Fn(&Frame) -> [f64; 2],
) -> Reading<Track<Vec2>> {
    let mut earlier = None;
    track(frames, frame_count, |frame| {
        let [written, skew] = angles_of(frame);
        let rotation = match earlier {
            None => written,
            Some((before, 0)) => before + within_half_a_turn(written - before),
            Some((before, turns)) => {
                let is_ahead = if turns > 0 { written >= before } else { written <= before };
                written + TAU * f64::from(turns - i16::signum(turns) * i16::from(is_ahead))
            }
        };
        earlier = Some((rotation, frame.clockwise));
        Ok(vec2(rotation as f32, skew as f32))
    })
}

fn easing_of(frame: &Frame, length: usize) -> Reading<Easing> {
    Ok(match frame.tween_easing.map(|number| number.0) {
        _ if length == 0 => Easing::Hold,
        _ if !frame.curve.is_empty() => {
            Easing::Samples(sample(&frame.curve, length.saturating_add(2).min(MOST_PIECES))?)
        }
        None | Some(-2.0) => Easing::Hold,
        Some(0.0) => Easing::Linear,
        Some(strength @ ..0.0) => Easing::In(-strength),
        Some(strength @ ..=1.0) => Easing::Out(strength),
        Some(strength) => Easing::InOut(strength - 1.0),
    })
}

/// The numbers are the points and handles of cubic curves in a row, perhaps without the first and the last point.
fn sample(numbers: &[Number], pieces: usize) -> Reading<Box<[f32]>> {
    let written = numbers.as_chunks().0.iter().map(|[x, y]| vec2(x.0, y.0));
    let points: Vec<_> = match numbers.len() % 6 {
        4 => [Vec2::ZERO].into_iter().chain(written).chain([Vec2::ONE]).collect(),
        2 if numbers.len() > 2 => written.collect(),
        _ => return damaged(format_args!("a curve has {} numbers, which make no whole curve", numbers.len())),
    };
    let curves = Vec::from_iter(points.array_windows::<4>().step_by(3));
    let value_at = |t: f32| {
        let curve = curves[curves.partition_point(|[.., end]| end.x < t).min(curves.len() - 1)];
        bezier_height_at(*curve, t)
    };
    let between = (1..pieces).map(|piece| value_at(piece as f32 / pieces as f32));
    Ok([0.0].into_iter().chain(between).chain([1.0]).collect())
}
