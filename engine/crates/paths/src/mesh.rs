//! The triangles of a path, with a smooth edge. They are kept for as long as its size on the screen hardly changes.

use crate::{
    contour::Contour,
    outline::{Loop, fill_loops, outline},
    style::Style,
};
use glam::{Mat2, Vec2};
use std::{cell::RefCell, rc::Rc};

/// For each path: enough for a fill and some strokes, through two cameras.
const KEPT: usize = 6;
/// By how much a mesh may be stretched. Its smooth edge is stretched with it.
const STRETCH: f32 = 0.1;
/// How far the smooth edge reaches to each side of the real one, in pixels.
const FEATHER: f32 = 0.5;
/// The smooth edge at a sharp corner reaches at most this many times as far.
const SHARPEST: f32 = 2.0;

/// The one that was used last comes first.
#[derive(Default)]
pub(crate) struct Meshes(RefCell<Vec<Rc<Mesh>>>);

pub(crate) struct Mesh {
    style: Style<'static>,
    /// From its corners, which were in pixels when it was made, to the path's coordinates.
    pub to_path: Mat2,
    pub solid: Vec<[Vec2; 3]>,
    pub fringe: Vec<[Vec2; 4]>,
}

impl Meshes {
    pub fn get(&self, contours: &[Contour], style: &Style, to_pixels: Mat2) -> Rc<Mesh> {
        let mut meshes = self.0.borrow_mut();
        let mesh = match meshes.iter().position(|mesh| mesh.style == *style && mesh.fits(to_pixels)) {
            Some(place) => meshes.remove(place),
            None => Rc::new(Mesh::new(contours, style, to_pixels)),
        };
        meshes.truncate(KEPT - 1);
        meshes.insert(0, mesh.clone());
        mesh
    }
}

impl Mesh {
    /// A solid inside, half a pixel smaller than the shape, and a fringe of one pixel that fades out.
    fn new(contours: &[Contour], style: &Style, to_pixels: Mat2) -> Self {
        let mut fringe = Vec::new();
        let mut insides = Vec::new();
        for corners in outline(contours, style, to_pixels).unwrap_or_default() {
            let pairs = rims(corners);
            let sides = pairs.iter().zip(pairs.iter().cycle().skip(1));
            fringe.extend(
                sides.map(|(&[inner, outer], &[next_inner, next_outer])| [inner, next_inner, next_outer, outer]),
            );
            insides.push(pairs.iter().map(|[inner, _]| *inner).collect());
        }
        let solid = fill_loops(&insides).map_or_else(Vec::new, |inside| {
            let triangles = inside.indices.as_chunks::<3>().0.iter();
            triangles.map(|corners| corners.map(|corner| inside.vertices[corner as usize])).collect()
        });
        Self { style: style.to_kept(), to_path: to_pixels.inverse(), solid, fringe }
    }

    /// Whether it only has to be turned or mirrored.
    fn fits(&self, to_pixels: Mat2) -> bool {
        let change = to_pixels * self.to_path;
        (change.transpose() * change).abs_diff_eq(Mat2::IDENTITY, 2.0 * STRETCH)
    }
}

/// For each corner, a point just inside and one just outside.
fn rims(mut corners: Loop) -> Vec<[Vec2; 2]> {
    // The direction of a very short edge is mostly rounding.
    let is_same = |one: Vec2, other: Vec2| one.distance_squared(other) < 0.01;
    corners.dedup_by(|one, other| is_same(*one, *other));
    if corners.len() > 1 && is_same(corners[0], corners[corners.len() - 1]) {
        corners.pop();
    }
    let count = corners.len();
    let normal = |edge: usize| (corners[(edge + 1) % count] - corners[edge % count]).normalize_or_zero().perp();
    let pair = |corner: usize| {
        let [before, after] = [corner + count - 1, corner].map(normal);
        let miter = (before + after) / (1.0 + before.dot(after)).max(1e-3);
        let inwards = miter.clamp_length_max(SHARPEST) * FEATHER;
        [corners[corner] + inwards, corners[corner] - inwards]
    };
    (0..count).map(pair).collect()
}
