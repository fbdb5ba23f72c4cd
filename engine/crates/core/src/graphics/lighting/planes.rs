//! Keeps what is lit apart from what is not, until all the lights are known.
//!
//! The pass's own surface is lit. Each change between lit and unlit starts a transparent plane. In the end the lit ones
//! are multiplied by the light, and each is laid over those before it.

use crate::{
    Result,
    graphics::{
        Blend,
        gl::{BlendShare, Device, DrawState, Framebuffer, Surface},
        target_pool::{Lease, TargetPool},
    },
};
use std::rc::Rc;

struct Plane {
    lease: Lease,
    is_lit: bool,
}

impl Plane {
    fn surface(&self) -> Surface {
        Surface::Framebuffer(self.lease.framebuffer.clone())
    }
}

#[derive(Default)]
pub(in crate::graphics) struct Planes {
    /// The pass's own surface, while there are planes over it.
    ground: Option<Surface>,
    stack: Vec<Plane>,
}

impl Planes {
    /// Whether what is drawn now will be lit.
    pub fn is_lit(&self) -> bool {
        self.stack.last().is_none_or(|plane| plane.is_lit)
    }

    /// Starts a plane of the other kind over `current`, and gives its surface.
    pub fn push(&mut self, device: &Device, targets: &TargetPool, current: &Surface) -> Result<Surface> {
        let plane = Plane { lease: targets.lease(device, current.spec())?, is_lit: !self.is_lit() };
        let surface = plane.surface();
        self.ground.get_or_insert_with(|| current.clone());
        self.stack.push(plane);
        Ok(surface)
    }

    /// Whether a blend mode changes what shows through the top plane, as multiplying does.
    pub fn is_pierced_by(&self, blend: Blend) -> bool {
        !self.stack.is_empty() && matches!(blend, Blend::Multiply | Blend::Subtract | Blend::Screen)
    }

    /// How to draw again on each surface under the top plane.
    pub fn states_beneath(&self, top: &DrawState) -> impl Iterator<Item = DrawState> {
        let planes = self.stack.iter().rev().skip(1).map(Plane::surface);
        let surfaces = self.ground.iter().cloned().chain(planes);
        surfaces.map(|surface| DrawState { surface, share: BlendShare::Beneath, ..top.clone() })
    }

    pub fn ground(&self) -> Option<&Surface> {
        self.ground.as_ref()
    }

    pub fn lit_planes(&self) -> impl Iterator<Item = Surface> {
        self.stack.iter().filter(|plane| plane.is_lit).map(Plane::surface)
    }

    /// From the back to the front.
    pub fn framebuffers(&self) -> impl Iterator<Item = &Rc<Framebuffer>> {
        self.stack.iter().map(|plane| &plane.lease.framebuffer)
    }

    pub fn clear(&mut self) {
        self.ground = None;
        self.stack.clear();
    }
}
