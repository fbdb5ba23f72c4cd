//! The calls that draw a path, and their options.

use crate::{
    Cap, Join, VectorPath,
    style::{Stroke, Style},
};
use engine::{
    graphics::{Canvas, Color, Gradient},
    plugin::{graphics::Painting, opaque_debug},
};
use glam::Affine2;
use std::borrow::Cow;

/// What a [`Canvas`] does with paths. The prelude has it.
pub trait DrawPaths {
    /// Fills a path, as if each of its contours were closed. A contour that runs the other way round makes a hole.
    fn fill_path<'a>(&'a mut self, path: &'a VectorPath, color: Color) -> DrawFill<'a>;

    /// Draws a line along a path, one unit thick unless told otherwise. A translucent one is even where it crosses itself.
    fn stroke_path<'a>(&'a mut self, path: &'a VectorPath, color: Color) -> DrawStroke<'a>;
}

impl DrawPaths for Canvas {
    fn fill_path<'a>(&'a mut self, path: &'a VectorPath, color: Color) -> DrawFill<'a> {
        DrawFill { call: Call { canvas: self, path, color, gradient: None }, is_even_odd: false }
    }

    fn stroke_path<'a>(&'a mut self, path: &'a VectorPath, color: Color) -> DrawStroke<'a> {
        let dashes = Cow::Borrowed(&[][..]);
        let stroke = Stroke { thickness: 1.0, join: Join::default(), cap: Cap::default(), dashes, dash_offset: 0.0 };
        DrawStroke { call: Call { canvas: self, path, color, gradient: None }, stroke }
    }
}

struct Call<'a> {
    canvas: &'a mut Canvas,
    path: &'a VectorPath,
    color: Color,
    gradient: Option<&'a Gradient>,
}

impl Call<'_> {
    /// How many pixels a unit covers.
    fn scale(&self) -> f32 {
        self.canvas.transform_to_pixels().matrix2.determinant().abs().sqrt()
    }

    fn draw(&mut self, style: &Style) {
        let to_pixels = self.canvas.transform_to_pixels();
        if to_pixels.is_finite() && to_pixels.matrix2.inverse().is_finite() {
            let mesh = self.path.0.meshes.get(&self.path.0.contours, style, to_pixels.matrix2);
            let placed = to_pixels * Affine2::from_mat2(mesh.to_path);
            self.canvas.fill_pieces(&mesh.solid, &mesh.fringe, placed, self.color, self.gradient);
        }
    }
}

/// The options of [`DrawPaths::fill_path`]. The path is drawn when this is dropped.
pub struct DrawFill<'a> {
    call: Call<'a>,
    is_even_odd: bool,
}

impl<'a> DrawFill<'a> {
    /// Makes a hole wherever the path overlaps itself, whichever way its contours run.
    pub fn even_odd(mut self) -> Self {
        self.is_even_odd = true;
        self
    }

    /// Paints it with a gradient, which its colour tints.
    pub fn gradient(mut self, gradient: &'a Gradient) -> Self {
        self.call.gradient = Some(gradient);
        self
    }
}

impl Drop for DrawFill<'_> {
    fn drop(&mut self) {
        self.call.draw(&Style::Fill { is_even_odd: self.is_even_odd });
    }
}

/// The options of [`DrawPaths::stroke_path`]. The line is drawn when this is dropped.
pub struct DrawStroke<'a> {
    call: Call<'a>,
    stroke: Stroke<'a>,
}

impl<'a> DrawStroke<'a> {
    /// How thick it is.
    pub fn thickness(mut self, thickness: f32) -> Self {
        self.stroke.thickness = thickness;
        self
    }

    /// The shape of its corners.
    pub fn join(mut self, join: Join) -> Self {
        self.stroke.join = join;
        self
    }

    /// The shape of its ends.
    pub fn cap(mut self, cap: Cap) -> Self {
        self.stroke.cap = cap;
        self
    }

    /// The lengths of a dash, a gap, a dash and so on, round and round. With round caps, a dash of 0 is a dot. A line that
    /// would have more than 4,096 dashes is drawn whole.
    pub fn dashes(mut self, lengths: &'a [f32]) -> Self {
        self.stroke.dashes = lengths.into();
        self
    }

    /// Starts this far into the dashes. As it grows, they move towards the start.
    pub fn dash_offset(mut self, offset: f32) -> Self {
        self.stroke.dash_offset = offset;
        self
    }

    /// Paints it with a gradient, which its colour tints.
    pub fn gradient(mut self, gradient: &'a Gradient) -> Self {
        self.call.gradient = Some(gradient);
        self
    }
}

impl Drop for DrawStroke<'_> {
    fn drop(&mut self) {
        let pixels = self.stroke.thickness * self.call.scale();
        if pixels > 0.0 {
            // What is thinner than a pixel is drawn a pixel thick, and fainter. It grows in steps, so that its mesh is kept.
            let widening = ((-pixels.log2() * 8.0).ceil().max(0.0) / 8.0).exp2();
            self.stroke.thickness *= widening;
            self.call.color.a /= widening;
            self.call.draw(&Style::Stroke(self.stroke.clone()));
        }
    }
}

opaque_debug!(DrawFill<'a>, DrawStroke<'a>);
