//! Textured triangles, which share a batch with sprites.

use super::{Canvas, sprite::tinted};
use crate::graphics::{
    Color, Texture,
    quad::{Quad, SUBPIXELS, mode, pack_triangle},
};
use glam::{Vec2, Vec4Swizzles};

impl Canvas {
    pub(crate) fn triangles(
        &mut self,
        texture: &Texture,
        points: &[Vec2],
        texels: &[Vec2],
        corners: &[[u16; 3]],
        tint: Color,
    ) {
        let (matrix, color) = (self.state.matrix, tint.packed());
        for corners in corners {
            if !self.batch.get_ready_for(texture) {
                return;
            }
            let placement = texture.0.placement.get();
            // On a grid, the sums that the shader makes are exact, so neighbours leave no crack.
            let [origin, second, third] =
                corners.map(|corner| matrix.transform_point2(points[usize::from(corner)]) + SUBPIXELS - SUBPIXELS);
            let data = pack_triangle(
                corners.map(|corner| placement.uv.xy() + texels[usize::from(corner)] * placement.uv_per_unit),
            );
            let mode = tinted(placement.mode | mode::TRIANGLE, color);
            self.batch.push_into_room(Quad {
                origin,
                color,
                mode,
                across: second - origin,
                down: third - origin,
                data,
            });
        }
    }
}
