//! A part of a texture that stands for a part of the surface.

use crate::graphics::{
    batch::Batch,
    gl::{Binding, GpuTexture},
    quad::{Extra, Quad, mode},
    view::PixelRect,
};
use glam::{IVec2, vec2};
use std::rc::Rc;

#[derive(Clone)]
pub(in crate::graphics) struct Picture {
    /// Its bottom row comes first.
    pub texture: Rc<GpuTexture>,
    /// Where it lies in the texture, counted from the top.
    pub slot: PixelRect,
    /// Where it belongs on the surface. A blurred picture has fewer pixels than that.
    pub area: PixelRect,
}

impl Picture {
    /// Of a texture that is as large as the surface.
    pub fn part_of(texture: &Rc<GpuTexture>, area: PixelRect) -> Self {
        Self { texture: texture.clone(), slot: area, area }
    }

    /// What lies in an area, of a picture that has a pixel for each of the surface's.
    pub(super) fn part(&self, area: PixelRect) -> Self {
        let area = area.within(self.area);
        Self { texture: self.texture.clone(), slot: area.moved_by(self.slot.min - self.area.min), area }
    }

    pub(super) fn binding(&self) -> Binding {
        Binding { texture: self.texture.clone(), sampling: None }
    }

    pub fn quad(&self) -> Quad {
        self.quad_over(self.area)
    }

    pub(super) fn quad_over(&self, area: PixelRect) -> Quad {
        let coordinates_of = |pixel: IVec2| {
            let share = pixel.as_vec2() / self.texture.size().as_vec2();
            vec2(share.x, 1.0 - share.y)
        };
        let [top_left, bottom_right] = [self.slot.min, self.slot.max].map(coordinates_of);
        let size = area.size().as_vec2();
        let is_stretched = area.size() != self.slot.size();
        Quad {
            origin: area.min.as_vec2(),
            color: [255; 4],
            mode: mode::TEXTURED | if is_stretched { mode::LINEAR | mode::CLAMPED } else { 0 },
            across: vec2(size.x, 0.0),
            down: vec2(0.0, size.y),
            data: [top_left.x, top_left.y, bottom_right.x, bottom_right.y],
        }
    }
}

impl Batch {
    /// Adds a quad that reads a picture.
    pub fn push_picture(&mut self, picture: &Picture, mut quad: Quad, extra: Option<Extra>) {
        quad.mode |= self.bind(picture.binding(), None);
        match extra {
            Some(extra) => self.push_with(quad, extra),
            None => self.push(quad),
        }
    }
}
