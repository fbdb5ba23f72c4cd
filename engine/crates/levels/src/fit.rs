//! The ways in which an object's tile fills the object's box. Most are LDtk's.

use engine::graphics::Rect;
use glam::{Vec2, vec2};
use serde::{Deserialize, Serialize};

/// A repeating picture is drawn no more often than this along an axis, however far the camera zooms out.
pub(super) const MAX_REPEATS: f32 = 256.0;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Fit {
    pub mode: FitMode,
    /// The point of the tile that stays on the same point of the box, as a fraction of each.
    pub pivot: Vec2,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) enum FitMode {
    Inside,
    Cover,
    Cropped,
    Uncropped,
    /// The middle and the edges repeat between the borders. With no borders, the whole tile repeats.
    Repeat {
        top_left: Vec2,
        bottom_right: Vec2,
    },
}

/// A stretch of the tile along one axis, and where it is drawn. Each is a start and a length.
#[derive(Clone, Copy)]
struct Strip {
    source: [f32; 2],
    target: [f32; 2],
}

impl Fit {
    /// Calls `draw` with each part of the tile that may be in `view`, and its place in the box. All start at (0, 0).
    pub fn visit_parts(&self, tile: Vec2, size: Vec2, view: Rect, mut draw: impl FnMut(Rect, Rect)) {
        self.visit_strips(1, tile, size, view, &mut |row| {
            self.visit_strips(0, tile, size, view, &mut |column| {
                let rect = |[x, w]: [f32; 2], [y, h]: [f32; 2]| Rect::from_top_left(vec2(x, y), vec2(w, h));
                draw(rect(column.source, row.source), rect(column.target, row.target));
            });
        });
    }

    fn visit_strips(&self, axis: usize, tile: Vec2, size: Vec2, view: Rect, visit: &mut dyn FnMut(Strip)) {
        let scale = match self.mode {
            FitMode::Inside => (size / tile).min_element(),
            FitMode::Cover => (size / tile).max_element(),
            FitMode::Cropped | FitMode::Uncropped => 1.0,
            FitMode::Repeat { top_left, bottom_right } => {
                let borders = [top_left[axis], bottom_right[axis]];
                let seen = [view.top_left()[axis], view.bottom_right()[axis]];
                return visit_repeats(tile[axis], size[axis], borders, seen, visit);
            }
        };
        let mut shown = tile[axis];
        if !matches!(self.mode, FitMode::Uncropped) {
            shown = shown.min(size[axis] / scale);
        }
        let pivot = self.pivot[axis];
        let source = [(tile[axis] - shown) * pivot, shown];
        visit(Strip { source, target: [(size[axis] - shown * scale) * pivot, shown * scale] });
    }
}

fn visit_repeats(tile: f32, size: f32, [before, after]: [f32; 2], seen: [f32; 2], visit: &mut dyn FnMut(Strip)) {
    let mut copy = |source: f32, target: f32, length: f32| {
        if length > 0.0 {
            visit(Strip { source: [source, length], target: [target, length] });
        }
    };
    copy(0.0, 0.0, before);
    let step = tile - before - after;
    let end = size - after;
    if step > 0.0 {
        let first = before + ((seen[0] - before) / step).floor().max(0.0) * step;
        let count = ((end.min(seen[1]) - first) / step).ceil().min(MAX_REPEATS);
        for index in 0..count as u32 {
            let start = first + index as f32 * step;
            copy(before, start, step.min(end - start));
        }
    }
    copy(tile - after, end, after);
}
