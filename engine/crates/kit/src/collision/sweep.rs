use engine::graphics::Rect;
use glam::{IVec2, Vec2};

/// A box that is this far into a cell, as a share of the cell, still only touches it. Rounding puts it there.
const SKIN: f32 = 1.0 / 256.0;
/// One move crosses no more cells than this.
const MAX_CELLS: f32 = 65_536.0;
/// Nor does it look at more than this along each axis, so a very large box gets less far.
const MAX_LOOKS: f32 = 4_194_304.0;

/// What a cell does to something that moves into it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Solidity {
    /// Nothing.
    Empty,
    /// It stops it.
    Solid,
    /// It stops only what comes from above.
    Platform,
}

impl From<bool> for Solidity {
    fn from(solid: bool) -> Self {
        if solid { Self::Solid } else { Self::Empty }
    }
}

/// Where a move ended.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Moved {
    /// The box.
    pub bounds: Rect,
    /// Whether a wall stopped it.
    pub hit_wall: bool,
    /// Whether it landed on something.
    pub hit_floor: bool,
    /// Whether something above stopped it.
    pub hit_ceiling: bool,
}

/// Moves a box through a grid, first sideways and then up or down, and stops it at what is in the way.
///
/// It looks at every cell on the way, so nothing is too fast for a thin wall. `cell` gives a [`Solidity`] or a `bool`.
///
/// The box stays where it is if the cells have no size, or if it is not finite or over 65,536 cells across.
///
/// ```
/// # use engine::{kit::collision::move_and_slide, prelude::*};
/// let hero = Rect::new(0.0, 0.0, 10.0, 10.0);
/// let moved = move_and_slide(hero, vec2(5.0, 9000.0), Vec2::splat(16.0), |cell| cell.y == 4);
/// assert!(moved.hit_floor && moved.bounds == Rect::new(5.0, 54.0, 10.0, 10.0));
/// ```
pub fn move_and_slide<S: Into<Solidity>>(
    bounds: Rect,
    motion: Vec2,
    cell_size: Vec2,
    mut cell: impl FnMut(IVec2) -> S,
) -> Moved {
    let (mut corner, size, mut stopped) = (bounds.top_left(), bounds.size(), [false; 2]);
    let lanes = size.abs() / cell_size + 2.0;
    let is_possible = cell_size.cmpgt(Vec2::ZERO).all()
        && (cell_size + corner).is_finite()
        && lanes.cmple(Vec2::splat(MAX_CELLS)).all();
    for axis in (0..2).filter(|&axis| is_possible && motion[axis].abs() > 0.0) {
        let (other, pitch, way) = (1 - axis, cell_size[axis], motion[axis].signum());
        let distance = motion[axis].abs().min(MAX_CELLS.min(MAX_LOOKS / lanes[other]) * pitch);
        let first_lane = (corner[other] / cell_size[other] + SKIN).floor() as i32;
        let last_lane = (((corner[other] + size[other]) / cell_size[other] - SKIN).floor() as i32).max(first_lane);
        // Mirrored so that the motion is always forwards: `front` is the leading edge, and a line is a cell's near edge.
        let front = if way > 0.0 { corner[axis] + size[axis] } else { -corner[axis] };
        let mut lines = (front / pitch - SKIN).ceil() as i32..=((front + distance) / pitch).floor() as i32;
        let blocked = lines.find(|&line| {
            (first_lane..=last_lane).any(|lane| {
                let mut at = IVec2::splat(lane);
                at[axis] = if way > 0.0 { line } else { !line };
                match cell(at).into() {
                    Solidity::Empty => false,
                    Solidity::Solid => true,
                    Solidity::Platform => axis == 1 && way > 0.0,
                }
            })
        });
        stopped[axis] = blocked.is_some();
        corner[axis] = match blocked {
            Some(line) if way > 0.0 => line as f32 * pitch - size[axis],
            Some(line) => -(line as f32) * pitch,
            None => corner[axis] + distance * way,
        };
    }
    Moved {
        bounds: Rect::from_top_left(corner, size),
        hit_wall: stopped[0],
        hit_floor: stopped[1] && motion.y > 0.0,
        hit_ceiling: stopped[1] && motion.y < 0.0,
    }
}
