//! Finds the edge of what a fill or a stroke covers, with lyon. However a path overlaps itself, that edge does not.

use crate::{
    Cap, Join,
    contour::{Contour, Piece},
    style::{Stroke, Style},
};
use glam::{Mat2, Vec2, vec2};
use lyon_tessellation::{
    BuffersBuilder, FillOptions, FillRule, FillTessellator, FillVertex, LineCap, LineJoin, StrokeOptions,
    StrokeTessellator, StrokeVertex, VertexBuffers,
    math::{Point, point},
    path::{Path, Polygon},
};

/// How far a straight piece may stray from a curve, in pixels.
const TOLERANCE: f32 = 0.05;
/// A path that reaches further than this many pixels from its origin has no precision left, and is not drawn.
const FURTHEST: f32 = 1e7;
/// A hole that is narrower than this many pixels is a crack that rounding has left.
const NARROWEST_HOLE: f32 = 0.02;

pub(crate) type Triangles = VertexBuffers<Vec2, u32>;
/// It runs clockwise around what is covered, and the other way around a hole.
pub(crate) type Loop = Vec<Vec2>;

fn to_lyon(at: Vec2) -> Point {
    point(at.x, at.y)
}

fn from_lyon(at: Point) -> Vec2 {
    vec2(at.x, at.y)
}

/// In pixels. `None` if there is nothing to draw.
pub(crate) fn outline(contours: &[Contour], style: &Style, to_pixels: Mat2) -> Option<Vec<Loop>> {
    let scale = to_pixels.x_axis.length().max(to_pixels.y_axis.length());
    let points = contours.iter().flat_map(|it| it.pieces.iter().flat_map(Piece::points).chain([&it.start]));
    let thickness = if let Style::Stroke(stroke) = style { stroke.thickness } else { 0.0 };
    let reach = (points.map(|point| point.abs().max_element()).fold(0.0, f32::max) + thickness) * scale;
    let tolerance = (reach < FURTHEST).then(|| TOLERANCE.max(reach * 1e-6))?;
    let filled = match style {
        Style::Fill { is_even_odd } => {
            let rule = if *is_even_odd { FillRule::EvenOdd } else { FillRule::NonZero };
            fill(&lyon_path(contours, to_pixels), FillOptions::tolerance(tolerance).with_fill_rule(rule))?
        }
        Style::Stroke(stroke) => {
            let mut overlapping = stroke_of(contours, stroke, scale, tolerance)?;
            overlapping.vertices.iter_mut().for_each(|corner| *corner = to_pixels * *corner / scale);
            for corners in overlapping.indices.as_chunks_mut::<3>().0 {
                if area(&corners.map(|corner| overlapping.vertices[corner as usize])) < 0.0 {
                    corners.swap(0, 1);
                }
            }
            fill_loops(&loops_around(&overlapping))?
        }
    };
    let mut loops = loops_around(&filled);
    if loops.iter().map(|corners| area(corners)).sum::<f32>() < 0.0 {
        loops.iter_mut().for_each(|corners| corners.reverse());
    }
    loops.retain(|corners| area(corners).abs() > NARROWEST_HOLE * perimeter(corners) / 2.0);
    Some(loops)
}

fn edges(corners: &[Vec2]) -> impl Iterator<Item = (Vec2, Vec2)> {
    corners.iter().copied().zip(corners.iter().copied().cycle().skip(1))
}

fn area(corners: &[Vec2]) -> f32 {
    edges(corners).map(|(from, to)| (from - corners[0]).perp_dot(to - corners[0])).sum::<f32>() / 2.0
}

fn perimeter(corners: &[Vec2]) -> f32 {
    edges(corners).map(|(from, to)| from.distance(to)).sum()
}

fn lyon_path(contours: &[Contour], matrix: Mat2) -> Path {
    let placed = |at: Vec2| to_lyon(matrix * at);
    let mut builder = Path::builder();
    for contour in contours {
        builder.begin(placed(contour.start));
        for &piece in &contour.pieces {
            match piece {
                Piece::Line(to) => builder.line_to(placed(to)),
                Piece::Curve([near, far, to]) => builder.cubic_bezier_to(placed(near), placed(far), placed(to)),
            };
        }
        builder.end(contour.is_closed);
    }
    builder.build()
}

/// Enlarged by `scale`, since some of lyon's limits take a unit for a pixel.
fn stroke_of(contours: &[Contour], stroke: &Stroke, scale: f32, tolerance: f32) -> Option<Triangles> {
    let join = match stroke.join {
        Join::Miter => LineJoin::Miter,
        Join::Round => LineJoin::Round,
        Join::Bevel => LineJoin::Bevel,
    };
    let cap = match stroke.cap {
        Cap::Butt => LineCap::Butt,
        Cap::Round => LineCap::Round,
        Cap::Square => LineCap::Square,
    };
    let options = StrokeOptions::tolerance(tolerance).with_line_width(stroke.thickness * scale);
    // lyon counts a miter from the middle of the line, so this is what SVG calls 4.
    let options = options.with_line_join(join).with_line_cap(cap).with_miter_limit(2.0);
    let dashed = stroke.dashed(contours, scale);
    let contours = dashed.as_deref().unwrap_or(contours).iter();
    let contours = Vec::from_iter(contours.map(|contour| with_short_ends(contour, 20.0 * tolerance / scale)));
    let path = lyon_path(&contours, Mat2::IDENTITY * scale);
    let mut triangles = Triangles::new();
    let mut output = BuffersBuilder::new(&mut triangles, |corner: StrokeVertex| from_lyon(corner.position()));
    StrokeTessellator::new().tessellate_path(&path, &options, &mut output).ok()?;
    triangles.vertices.iter().all(|corner| corner.is_finite()).then_some(triangles)
}

/// At a hairpin between a long line and a shorter one, lyon narrows the long one to a point. Between two short ones it is
/// right, so each line gets a piece of this length at each end.
fn with_short_ends(contour: &Contour, length: f32) -> Contour {
    let mut pieces = Vec::new();
    let mut from = contour.start;
    for &piece in &contour.pieces {
        if let Piece::Line(to) = piece
            && from.distance(to) > 3.0 * length
        {
            pieces.extend([from.move_towards(to, length), to.move_towards(from, length)].map(Piece::Line));
        }
        pieces.push(piece);
        from = piece.end();
    }
    Contour { pieces, ..*contour }
}

fn fill(path: &Path, options: FillOptions) -> Option<Triangles> {
    let mut triangles = Triangles::new();
    let mut output = BuffersBuilder::new(&mut triangles, |corner: FillVertex| from_lyon(corner.position()));
    FillTessellator::new().tessellate_path(path, &options, &mut output).ok()?;
    Some(triangles)
}

/// Triangles that cover what any loop runs around, each place once.
pub(crate) fn fill_loops(loops: &[Loop]) -> Option<Triangles> {
    let mut builder = Path::builder();
    for corners in loops {
        builder.add_polygon(Polygon { points: &Vec::from_iter(corners.iter().copied().map(to_lyon)), closed: true });
    }
    // For straight lines, the tolerance only says which points count as one.
    fill(&builder.build(), FillOptions::non_zero().with_tolerance(0.001))
}

/// The edges that no other triangle has the other way round, joined up.
fn loops_around(triangles: &Triangles) -> Vec<Loop> {
    // By corner, where the edges from it lead.
    let mut exits = vec![Vec::new(); triangles.vertices.len()];
    for &[first, second, third] in triangles.indices.as_chunks().0 {
        for [from, to] in [[first, second], [second, third], [third, first]].map(|edge| edge.map(|it| it as usize)) {
            match exits[to].iter().position(|&back| back == from) {
                Some(place) => _ = exits[to].swap_remove(place),
                None => exits[from].push(to),
            }
        }
    }
    let mut loops = Vec::new();
    for start in 0..exits.len() {
        while let Some(mut corner) = exits[start].pop() {
            let mut corners = vec![triangles.vertices[start]];
            while corner != start {
                corners.push(triangles.vertices[corner]);
                corner = exits[corner].pop().expect("as many edges leave a corner as reach it");
            }
            loops.push(corners);
        }
    }
    loops
}
