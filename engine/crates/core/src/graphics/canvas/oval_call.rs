//! The calls that draw ellipses, pies and arcs. Each is a polygon or a polyline.

use super::{
    Canvas, DrawPolygon,
    oval::Oval,
    path::{Brush, Outline},
};
use crate::graphics::{Color, Gradient};
use glam::Vec2;
use std::{f32::consts::TAU, ops::Range};

impl Canvas {
    /// Draws a filled ellipse. `radii` is half its width and height.
    pub fn ellipse(&mut self, center: Vec2, radii: Vec2, color: Color) -> DrawPolygon<'_> {
        let oval = Oval::new(center, radii, 0.0..TAU);
        DrawPolygon::new(self, Outline::Oval(oval), color)
    }

    /// Draws a filled slice of a circle, between two angles. They are in radians, clockwise from the right.
    ///
    /// ```
    /// # use engine::prelude::*;
    /// use std::f32::consts::TAU;
    ///
    /// fn draw_cooldown(canvas: &mut Canvas, icon: Vec2, left: f32) {
    ///     let top = -TAU / 4.0;
    ///     canvas.pie(icon, 24.0, top..top + TAU * left, Color::BLACK.with_alpha(0.6));
    ///     canvas.arc(icon, 28.0, top..top + TAU * left, Color::CYAN).thickness(4.0);
    /// }
    /// ```
    pub fn pie(&mut self, center: Vec2, radius: f32, angles: Range<f32>, color: Color) -> DrawPolygon<'_> {
        let oval = Oval::new(center, Vec2::splat(radius), angles).with_center();
        DrawPolygon::new(self, Outline::Oval(oval), color)
    }

    /// Draws the rim of a [`pie`](Self::pie), one pixel thick unless told otherwise.
    pub fn arc(&mut self, center: Vec2, radius: f32, angles: Range<f32>, color: Color) -> DrawArc<'_> {
        let oval = Oval::new(center, Vec2::splat(radius), angles);
        DrawArc { canvas: self, oval, brush: Brush { color, gradient: None }, thickness: 1.0 }
    }
}

/// The options of [`Canvas::arc`]. The arc is drawn when this is dropped.
pub struct DrawArc<'a> {
    canvas: &'a mut Canvas,
    oval: Oval,
    brush: Brush<'a>,
    thickness: f32,
}

impl<'a> DrawArc<'a> {
    /// How thick it is. The circle runs along its middle.
    pub fn thickness(mut self, thickness: f32) -> Self {
        self.thickness = thickness;
        self
    }

    /// Paints it with a gradient, which its colour tints.
    pub fn gradient(mut self, gradient: &'a Gradient) -> Self {
        self.brush.gradient = Some(gradient);
        self
    }
}

impl Drop for DrawArc<'_> {
    fn drop(&mut self) {
        self.canvas.stroke(Outline::Oval(self.oval), self.brush, self.thickness, self.oval.is_whole());
    }
}

opaque_debug!(DrawArc<'a>);
