//! How a path is filled or stroked.

use crate::{contour::Contour, measure::Measure};
use std::borrow::Cow;

/// A line with more dashes than this, or with several to a pixel, is drawn whole.
const MAX_DASHES: f32 = 4096.0;

/// The shape of a stroke's corners.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Join {
    /// Pointed, unless the point would be more than four times as long as the line is thick.
    #[default]
    Miter,
    /// Round.
    Round,
    /// Cut off.
    Bevel,
}

/// The shape of the ends of a stroke, and of its dashes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Cap {
    /// It stops at the end.
    #[default]
    Butt,
    /// It goes on for half a circle.
    Round,
    /// It goes on for half a square.
    Square,
}

#[derive(Clone, PartialEq)]
pub(crate) enum Style<'a> {
    Fill { is_even_odd: bool },
    Stroke(Stroke<'a>),
}

#[derive(Clone, PartialEq)]
pub(crate) struct Stroke<'a> {
    pub thickness: f32,
    pub join: Join,
    pub cap: Cap,
    pub dashes: Cow<'a, [f32]>,
    pub dash_offset: f32,
}

impl Style<'_> {
    pub fn to_kept(&self) -> Style<'static> {
        match self {
            &Self::Fill { is_even_odd } => Style::Fill { is_even_odd },
            Self::Stroke(stroke) => Style::Stroke(Stroke { dashes: stroke.dashes.to_vec().into(), ..*stroke }),
        }
    }
}

impl Stroke<'_> {
    /// A contour for each dash. The pattern starts afresh on each of the path's own. `None` for a whole line.
    pub fn dashed(&self, contours: &[Contour], scale: f32) -> Option<Vec<Contour>> {
        // An odd pattern is one of gaps the second time round.
        let pattern = self.dashes.repeat(1 + self.dashes.len() % 2);
        let period: f32 = pattern.iter().sum();
        let is_valid = pattern.iter().all(|&length| length >= 0.0) && (period + self.dash_offset).is_finite();
        let measure = (is_valid && period * scale >= 0.5).then(|| Measure::of(contours));
        let measure = measure.filter(|measure| measure.length() / period * pattern.len() as f32 <= 2.0 * MAX_DASHES)?;
        let mut dashed = Vec::new();
        for contour in measure.contour_distances() {
            let mut start = contour.start - self.dash_offset.rem_euclid(period);
            for [dash, gap] in pattern.as_chunks().0.iter().cycle() {
                if start >= contour.end {
                    break;
                }
                if start + dash > contour.start || start == contour.start {
                    dashed.extend(measure.part(start.max(contour.start)..(start + dash).min(contour.end)));
                }
                start += dash + gap;
            }
        }
        Some(dashed)
    }
}
