//! The area that painting is kept inside.

use engine::{graphics::Rect, plugin::graphics::RectBounds};
use glam::{Affine2, Mat2, Vec2};

/// In the canvas's coordinates.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Cut {
    pub upright: Rect,
    /// The innermost area that is turned: the way of its top edge, and where it lies along and across that.
    turned: Option<(Vec2, Rect)>,
}

impl Cut {
    /// The part of `outer` that lies in an area. The transform may move, scale and turn that.
    pub fn new(area: Rect, transform: Affine2, outer: Option<Self>) -> Self {
        let bounds = area.bounds_under(transform);
        let upright = outer.map_or(Some(bounds), |outer| outer.upright.intersection(bounds)).unwrap_or_default();
        let outer_turned = outer.and_then(|outer| outer.turned);
        if transform.matrix2.x_axis.y == 0.0 {
            return Self { upright, turned: outer_turned };
        }
        let way = transform.matrix2.x_axis.normalize_or(Vec2::X);
        let turn_back = turn_towards(way).inverse();
        let mut area = Some(area.bounds_under(turn_back * transform));
        if let Some((outer_way, outer_area)) = outer_turned {
            area =
                area.and_then(|area| area.intersection(outer_area.bounds_under(turn_back * turn_towards(outer_way))));
        }
        match area.filter(|area| area.size().min_element() > 0.0) {
            Some(area) => Self { upright, turned: Some((way, area)) },
            None => Self { upright: Rect::default(), turned: None },
        }
    }

    /// What makes the turned area of the square from 0 to 1.
    pub fn turned_square(self) -> Option<Affine2> {
        let (way, area) = self.turned?;
        Some(turn_towards(way) * Affine2::from_scale_angle_translation(area.size(), 0.0, area.top_left()))
    }
}

fn turn_towards(way: Vec2) -> Affine2 {
    Affine2::from_mat2(Mat2::from_cols(way, way.perp()))
}
