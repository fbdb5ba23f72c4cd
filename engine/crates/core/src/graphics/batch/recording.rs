//! Quads that are kept aside under numbers, to be put in the batch later and in another order.
//!
//! Whatever would end a batch spoils the recording. From then on all drawing goes to a surface that nobody sees, so the
//! caller can start again without one.

use super::Batch;
use crate::graphics::{
    Blend,
    gl::{Binding, FramebufferSpec, Surface},
    quad::{BATCH_CAPACITY, Extra, Quad, mode},
    target_pool::Lease,
};
use glam::UVec2;
use std::mem::{replace, swap, take};

/// 48 MiB.
const MOST_QUADS: usize = 1 << 20;

#[derive(Default)]
pub(super) struct Recording {
    pub is_on: bool,
    /// The real surface, and what takes its place.
    spoilt: Option<(Surface, Option<Lease>)>,
    /// While it is on, these two have changed places with the batch's own.
    quads: Vec<Quad>,
    extras: Vec<Extra>,
    /// By number: the first quad and the end.
    spans: Vec<[u32; 2]>,
    last_end: u32,
    textures: Vec<Binding>,
}

impl Batch {
    /// For numbers below `count`. False in a state that a recording cannot be made in.
    pub fn start_recording(&mut self, count: usize) -> bool {
        let is_plain = !self.is_uniform() && self.state.blend == Blend::Alpha && self.fade.0 >= 1.0;
        let can_start = is_plain && !self.is_in_group;
        if can_start {
            self.flush();
            self.slots.clear();
            self.recording.spans.clear();
            self.recording.spans.resize(count, [0; 2]);
            self.recording.last_end = 0;
            self.switch_recording();
        }
        can_start
    }

    /// False if it is spoilt.
    pub fn stop_recording(&mut self) -> bool {
        self.switch_recording();
        self.modes = 0;
        self.recording.textures.clone_from(&self.slots.bindings);
        let Some((surface, _)) = self.recording.spoilt.take() else { return true };
        self.state.surface = surface;
        self.slots.clear();
        false
    }

    fn switch_recording(&mut self) {
        swap(&mut self.quads, &mut self.recording.quads);
        swap(&mut self.extras, &mut self.recording.extras);
        self.recording.is_on = !self.recording.is_on;
    }

    pub fn forget_recording(&mut self) {
        self.recording.quads.clear();
        self.recording.textures.clear();
    }

    /// Gives a number to the quads since the last call.
    #[inline]
    pub fn end_span(&mut self, number: u32) {
        if self.recording.is_on
            && let Some(span) = self.recording.spans.get_mut(number as usize)
        {
            let end = self.quads.len() as u32;
            *span = [replace(&mut self.recording.last_end, end), end];
        }
    }

    pub(super) fn lengthen_recording(&mut self) {
        if self.quads.len() < MOST_QUADS {
            self.quads.reserve(BATCH_CAPACITY);
        } else {
            self.flush();
        }
    }

    /// For what a recording cannot hold. True if one is being made, and so is spoilt now.
    pub fn spoils_recording(&mut self) -> bool {
        if self.recording.is_on && self.recording.spoilt.is_none() {
            let unseen = self.targets.lease(&self.device, FramebufferSpec::plain(UVec2::ONE));
            let (unseen, real) = (self.report(unseen), self.state.surface.clone());
            unseen.iter().for_each(|lease| self.state.surface = Surface::Framebuffer(lease.framebuffer.clone()));
            self.recording.spoilt = Some((real, unseen));
        }
        self.recording.is_on
    }

    pub fn has_spoilt_recording(&self) -> bool {
        self.recording.spoilt.is_some()
    }

    /// Puts the quads that have these numbers in the batch.
    #[inline]
    pub fn play(&mut self, numbers: impl Iterator<Item = u32>) {
        let recording = take(&mut self.recording);
        // What has been drawn since may have taken the slots.
        let mut slots = recording.textures.iter().enumerate();
        let fits = !self.is_uniform() && slots.all(|(slot, texture)| self.slots.bindings.get(slot) == Some(texture));
        for [first, end] in numbers.map(|number| recording.spans[number as usize]) {
            for index in first as usize..end as usize {
                let quad = &recording.quads[index];
                if fits && quad.mode & mode::EXTRA == 0 && self.has_room() {
                    self.push_into_room(*quad);
                } else {
                    self.play_with_care(&recording, index, fits);
                }
            }
        }
        self.set_blend(Blend::Alpha);
        self.recording = recording;
    }

    #[inline(never)]
    fn play_with_care(&mut self, recording: &Recording, index: usize, fits: bool) {
        let mut quad = recording.quads[index];
        if !fits {
            self.set_blend(if quad.mode & mode::ADDED != 0 { Blend::Add } else { Blend::Alpha });
            let texture = recording.textures.get(mode::slot(quad.mode)).filter(|_| quad.mode & mode::TEXTURED != 0);
            let slot = texture.map_or(0, |texture| self.bind(texture.clone(), None));
            quad.mode = quad.mode & !(mode::ADDED | mode::SLOT_BITS) | slot;
        }
        self.ensure_room();
        if quad.mode & mode::EXTRA != 0 {
            self.give_next(recording.extras[index]);
        }
        self.push_into_room(quad);
    }
}
