//! Collects quads, and sends them to the GPU when something forces it to.

#[cfg(feature = "ui")]
mod cut;

use super::{
    Blend, Filter, View,
    atlas::Atlas,
    gl::{Device, DrawState, Framebuffer, GpuTexture, Program, QuadPipeline, Surface},
    lighting::NormalBuffer,
    quad::{BATCH_CAPACITY, Quad},
    sampling::Sampling,
    target_pool::TargetPool,
};
use crate::{Error, ErrorKind, Result};
use std::{ops::Range, rc::Rc};

/// The key of no texture. It differs from 0, which a texture has before it is placed.
const UNBOUND: usize = 1;

/// The texture that a batch reads.
pub(super) struct Binding {
    pub texture: Rc<GpuTexture>,
    /// `None` for a page of the atlas, where each quad brings its own filter.
    pub sampling: Option<Sampling>,
    pub normal_map: Option<(Rc<GpuTexture>, Sampling)>,
}

impl Binding {
    /// Tells GL textures apart, also those of different games, for as long as they are held.
    pub fn key(&self) -> usize {
        Rc::as_ptr(&self.texture).addr()
    }

    fn is_like(&self, other: &Self) -> bool {
        let normal_map = |binding: &Self| binding.normal_map.as_ref().map(|(texture, _)| Rc::as_ptr(texture));
        (self.key(), self.sampling, normal_map(self)) == (other.key(), other.sampling, normal_map(other))
    }
}

pub(super) struct Batch {
    quads: Vec<Quad>,
    /// The modes of the waiting quads, ORed.
    modes: u32,
    /// Of `binding`, where the hot path can compare it.
    pub key: usize,
    binding: Option<Binding>,
    state: DrawState,
    effect: Option<Rc<Program>>,
    #[cfg(feature = "ui")]
    cutting: cut::Cutting,
    pipeline: QuadPipeline,
    /// The first thing that went wrong. Drawing calls return nothing, so the loop asks after each pass.
    error: Option<Error>,
    pub device: Rc<Device>,
    pub atlas: Atlas,
    pub targets: TargetPool,
    pub normals: NormalBuffer,
    pub screen_view: View,
    pub default_filter: Filter,
    pub upload: Vec<[u8; 4]>,
}

impl Batch {
    pub fn new(device: Rc<Device>, screen_view: View, default_filter: Filter) -> Result<Self> {
        Ok(Self {
            quads: Vec::with_capacity(BATCH_CAPACITY),
            modes: 0,
            key: UNBOUND,
            binding: None,
            state: DrawState::new(Surface::Window(screen_view.pixels), screen_view.viewport),
            effect: None,
            #[cfg(feature = "ui")]
            cutting: cut::Cutting::default(),
            pipeline: QuadPipeline::new(&device)?,
            error: None,
            device,
            atlas: Atlas::default(),
            targets: TargetPool::default(),
            normals: NormalBuffer::default(),
            screen_view,
            default_filter,
            upload: Vec::new(),
        })
    }

    #[inline]
    pub fn push(&mut self, quad: Quad) {
        if self.quads.len() == self.quads.capacity() {
            self.flush();
        }
        self.modes |= quad.mode;
        self.quads.push(quad);
    }

    /// As `push`, where the last quad had the same mode, or `expect` was given it.
    #[inline(always)]
    pub fn push_expected(&mut self, quad: Quad) {
        if self.quads.len() == self.quads.capacity() {
            self.flush();
            self.modes = quad.mode;
        }
        self.quads.push(quad);
    }

    pub fn expect(&mut self, mode: u32) {
        self.modes |= mode;
    }

    #[cold]
    #[inline(never)]
    pub fn flush(&mut self) {
        #[cfg(feature = "ui")]
        self.settle_all();
        self.draw(0..self.quads.len());
        self.quads.clear();
        self.modes = 0;
    }

    fn draw(&mut self, quads: Range<usize>) {
        let quads = &self.quads[quads];
        if quads.is_empty() {
            return;
        }
        let texture = self.binding.as_ref().map(|binding| (&*binding.texture, binding.sampling));
        let drawn = self.device.while_current(|| {
            self.pipeline.draw(&self.device, &self.state, quads, self.modes, texture, self.effect.as_deref())?;
            let normal_map = self.binding.as_ref().and_then(|binding| binding.normal_map.as_ref());
            if self.state.blend == Blend::Alpha
                && let Some((state, program)) =
                    self.normals.prepare(&self.device, &self.targets, &self.state, normal_map)?
            {
                self.pipeline.draw(&self.device, &state, quads, self.modes, texture, Some(&program))?;
            }
            Ok(())
        });
        self.report(drawn);
    }

    pub fn bind(&mut self, binding: Binding) {
        if self.binding.as_ref().is_some_and(|old| !old.is_like(&binding)) {
            self.flush();
        }
        self.key = binding.key();
        self.binding = Some(binding);
    }

    pub fn state(&self) -> &DrawState {
        &self.state
    }

    pub fn edit_state(&mut self) -> &mut DrawState {
        self.flush();
        &mut self.state
    }

    pub fn set_effect(&mut self, effect: Option<Rc<Program>>) {
        self.flush();
        self.effect = effect;
    }

    /// Starts afresh on another surface.
    pub fn restart(&mut self, state: DrawState) {
        self.flush();
        (self.state, self.effect, self.binding, self.key) = (state, None, None, UNBOUND);
    }

    pub fn refuse_feedback(&self, read: &Rc<Framebuffer>) -> Result {
        match &self.state.surface {
            Surface::Framebuffer(written) if Rc::ptr_eq(written, read) => {
                Err(Error::new(ErrorKind::FrameGraph, "it reads its own target; draw into a second target instead"))
            }
            _ => Ok(()),
        }
    }

    pub fn report<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|error| self.error.get_or_insert(error)).ok()
    }

    pub fn take_error(&mut self) -> Result {
        self.error.take().map_or(Ok(()), Err)
    }

    pub fn end_frame(&mut self) {
        self.flush();
        self.atlas.reclaim();
        self.targets.end_frame();
        // Keep enough for a full-screen texture that is updated every frame, but not a one-off giant.
        self.upload.clear();
        self.upload.shrink_to(1920 * 1080);
    }
}
