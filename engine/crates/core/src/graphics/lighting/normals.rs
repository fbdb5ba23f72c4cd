//! From the first texture with a normal map until the lights are applied, each batch is drawn a second time, as normals.

use crate::{
    Result,
    graphics::{
        Shader,
        gl::{Device, DrawState, FramebufferSpec, GpuTexture, Program, Surface},
        sampling::Sampling,
        target_pool::{Lease, TargetPool},
    },
};
use std::rc::Rc;

#[derive(Default)]
pub(in crate::graphics) struct NormalBuffer {
    lease: Option<Lease>,
    shader: Option<Shader>,
}

impl NormalBuffer {
    pub fn forget(&mut self) {
        self.lease = None;
    }

    pub fn texture(&self) -> Option<&Rc<GpuTexture>> {
        self.lease.as_ref().map(|lease| lease.framebuffer.texture())
    }

    /// Where and with what to draw a batch again, unless no normal map has been drawn yet.
    pub fn prepare(
        &mut self,
        device: &Device,
        targets: &TargetPool,
        picture: &DrawState,
        normal_map: Option<&(Rc<GpuTexture>, Sampling)>,
    ) -> Result<Option<(DrawState, Rc<Program>)>> {
        let lease = match (&mut self.lease, normal_map) {
            (None, None) => return Ok(None),
            (Some(lease), _) => lease,
            (none, _) => none.insert(targets.lease(device, FramebufferSpec::plain(picture.surface.size()))?),
        };
        let shader = self.shader.get_or_insert_with(|| Shader::named("normals.glsl", include_str!("normals.glsl")));
        let program = shader.program(device)?;
        program.set_integer(device, "has_normal_map", normal_map.is_some().into())?;
        normal_map.map_or(Ok(()), |texture| program.set_texture("normal_map", texture.clone()))?;
        Ok(Some((DrawState { surface: Surface::Framebuffer(lease.framebuffer.clone()), ..picture.clone() }, program)))
    }
}
