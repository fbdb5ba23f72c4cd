//! Puts an object's shape where Tiled shows it: projected as the map is, and then turned about the object's position.

use super::Element;
use crate::{MapObject, ObjectShape, outline::polygon_of};
use engine::{Result, graphics::Rect};
use glam::{Affine2, Mat2, Vec2, vec2};

const SHAPES: [&str; 6] = ["ellipse", "capsule", "point", "polygon", "polyline", "text"];

/// The child that says what shape an object has. A rectangle has none.
pub(super) fn form_of(object: &Element) -> Option<&Element> {
    object.children.iter().find(|child| SHAPES.contains(&&*child.tag))
}

pub(super) fn shape_of(form: Option<&Element>) -> Result<ObjectShape> {
    let Some(form) = form else { return Ok(ObjectShape::Rect) };
    Ok(match &*form.tag {
        "ellipse" => ObjectShape::Ellipse,
        "capsule" => ObjectShape::Capsule,
        "point" => ObjectShape::Point,
        "polygon" => ObjectShape::Polygon(points_of(form)?),
        "polyline" => ObjectShape::Polyline(points_of(form)?),
        _ => ObjectShape::Text(form.raw("text").unwrap_or(&form.text).into()),
    })
}

fn points_of(form: &Element) -> Result<Vec<Vec2>> {
    let parse = |pair: &str| {
        let (x, y) = pair.split_once(',')?;
        Some(vec2(x.parse().ok()?, y.parse().ok()?)).filter(|point| point.is_finite())
    };
    let points = form.get("points").unwrap_or_default().split_whitespace().map(parse).collect::<Option<_>>();
    points.ok_or_else(|| form.wrong("points", "write them as in 0,0 8,0.5"))
}

/// Moves an object that starts at (0, 0) to `anchor`, and turns it by `rotation`.
pub(super) fn place(object: &mut MapObject, mut projection: Mat2, anchor: Vec2, rotation: f32) {
    let size = object.bounds.size();
    let has_points = matches!(object.shape, ObjectShape::Polygon(_) | ObjectShape::Polyline(_));
    if matches!(object.shape, ObjectShape::Text(_) | ObjectShape::Tile) || (size == Vec2::ZERO && !has_points) {
        projection = Mat2::IDENTITY;
    }
    let is_projected = projection != Mat2::IDENTITY;
    if is_projected
        && matches!(object.shape, ObjectShape::Rect | ObjectShape::Capsule)
        && let Some(corners) = polygon_of(object)
    {
        object.shape = ObjectShape::Polygon(corners);
    }
    let to_map = Affine2::from_mat2_translation(Mat2::from_angle(rotation) * projection, anchor);
    let center = to_map.transform_point2(size / 2.0);
    match &mut object.shape {
        ObjectShape::Polygon(points) | ObjectShape::Polyline(points) => {
            for point in points.iter_mut() {
                *point = to_map.transform_point2(*point);
            }
            let corners = points.iter().map(|&point| Rect::from_corners(point, point));
            object.bounds = corners.reduce(Rect::union).unwrap_or(Rect::from_top_left(anchor, Vec2::ZERO));
        }
        ObjectShape::Ellipse if is_projected => {
            let (size, tilt) = ellipse_under(projection * Mat2::from_diagonal(size));
            object.bounds = Rect::from_center(center, size);
            object.rotation = rotation + tilt;
        }
        _ => {
            object.bounds = Rect::from_center(center, size);
            object.rotation = rotation;
        }
    }
}

/// The size and the angle of the ellipse into which a matrix turns a circle that is one unit wide.
fn ellipse_under(matrix: Mat2) -> (Vec2, f32) {
    let spread = matrix * matrix.transpose();
    let squares = spread.diagonal();
    if spread.x_axis.y.abs() <= squares.max_element() * 1e-6 {
        return (squares.map(f32::sqrt), 0.0);
    }
    let mean = squares.element_sum() / 2.0;
    let lean = vec2((squares.x - squares.y) / 2.0, spread.x_axis.y);
    (vec2(mean + lean.length(), (mean - lean.length()).max(0.0)).map(f32::sqrt), lean.to_angle() / 2.0)
}
