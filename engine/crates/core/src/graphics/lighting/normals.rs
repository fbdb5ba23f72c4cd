//! From the first texture with a normal map until the lights are applied, each batch is drawn a second time, as normals.
//!
//! Those drawings wait and are done together, since a tiled GPU stores and reloads the screen at each change of surface.

use crate::{
    Result,
    graphics::{
        Shader,
        gl::{Binding, Device, DrawState, FramebufferSpec, GpuTexture, Needs, QuadPipeline, Surface},
        quad::{Quad, mode},
        sampling::Sampling,
        target_pool::{Lease, TargetPool},
        view::PixelRect,
    },
};
use glam::Vec4;
use std::{ops::Range, rc::Rc, slice};

#[derive(Default)]
pub(in crate::graphics) struct NormalBuffer {
    lease: Option<Lease>,
    shader: Option<Shader>,
    quads: Vec<Quad>,
    waiting: Vec<Waiting>,
}

/// A batch. While there are normals, each has one texture and one clip.
struct Waiting {
    quads: Range<usize>,
    modes: u32,
    state: DrawState,
    clip: PixelRect,
    slabs: Vec<Vec4>,
    texture: Option<Binding>,
    normal_map: Option<(Rc<GpuTexture>, Sampling)>,
}

impl NormalBuffer {
    pub fn forget(&mut self) {
        self.lease = None;
        self.quads.clear();
        self.waiting.clear();
    }

    pub fn is_waiting(&self) -> bool {
        !self.waiting.is_empty()
    }

    pub fn texture(&self) -> Option<&Rc<GpuTexture>> {
        self.lease.as_ref().map(|lease| lease.framebuffer.texture())
    }

    /// Keeps a batch to draw it again, unless no normal map has been drawn yet.
    pub fn add(
        &mut self,
        device: &Device,
        targets: &TargetPool,
        picture: &DrawState,
        quads: &[Quad],
        needs: Needs,
        normal_map: Option<&(Rc<GpuTexture>, Sampling)>,
    ) -> Result {
        let lease = match (&mut self.lease, normal_map) {
            (None, None) => return Ok(()),
            (Some(lease), _) => lease,
            (none, _) => none.insert(targets.lease(device, FramebufferSpec::plain(picture.surface.size()))?),
        };
        let first = self.quads.len();
        let has_normals = |quad: &&Quad| quad.mode & mode::WARPED == 0;
        let kept = !(mode::EXTRA | mode::TWO_COLORS);
        self.quads.extend(quads.iter().filter(has_normals).map(|&quad| Quad { mode: quad.mode & kept, ..quad }));
        self.waiting.push(Waiting {
            quads: first..self.quads.len(),
            modes: needs.modes & kept,
            state: DrawState { surface: Surface::Framebuffer(lease.framebuffer.clone()), ..picture.clone() },
            clip: needs.clips[0],
            slabs: needs.slabs.to_vec(),
            texture: needs.textures.first().cloned(),
            normal_map: normal_map.cloned(),
        });
        Ok(())
    }

    pub fn draw_waiting(&mut self, device: &Device, pipeline: &mut QuadPipeline) -> Result {
        let shader = self.shader.get_or_insert_with(|| Shader::named("normals.glsl", include_str!("normals.glsl")));
        let program = shader.program(device)?;
        for Waiting { quads, modes, state, clip, slabs, texture, normal_map } in self.waiting.drain(..) {
            program.set_integer(device, "has_normal_map", normal_map.is_some().into())?;
            normal_map.map_or(Ok(()), |texture| program.set_texture("normal_map", texture))?;
            let (textures, clips) = (texture.as_slice(), slice::from_ref(&clip));
            let needs = Needs { modes, extras: &[], textures, clips, slabs: &slabs };
            pipeline.draw(device, &state, &self.quads[quads], needs, Some(&program))?;
        }
        self.quads.clear();
        Ok(())
    }
}
