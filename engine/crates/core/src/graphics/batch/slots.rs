//! The textures that one batch reads.

use super::Batch;
use crate::graphics::{
    gl::{Binding, GpuTexture},
    quad::{SLOTS, mode},
    sampling::Sampling,
};
use std::rc::Rc;

/// The key of no texture. It differs from 0, which a texture has before it is placed.
const UNBOUND: usize = 1;

pub(in crate::graphics) type NormalMap = (Rc<GpuTexture>, Sampling);

pub(super) struct Slots {
    /// Of the bindings, where the hot path can compare them.
    keys: [usize; SLOTS],
    pub bindings: Vec<Binding>,
    /// Of the only binding.
    pub normal_map: Option<NormalMap>,
}

impl Slots {
    pub fn new() -> Self {
        Self { keys: [UNBOUND; SLOTS], bindings: Vec::with_capacity(SLOTS), normal_map: None }
    }

    pub fn clear(&mut self) {
        (self.keys, self.normal_map) = ([UNBOUND; SLOTS], None);
        self.bindings.clear();
    }
}

impl Batch {
    /// Whether the slot in a mode still holds the texture with this key.
    #[inline(always)]
    pub fn reads(&self, key: usize, mode: u32) -> bool {
        self.slots.keys[mode::slot(mode)] == key
    }

    /// Gives the bits of a mode that make a quad read the texture.
    pub fn bind(&mut self, binding: Binding, normal_map: Option<NormalMap>) -> u32 {
        let normal_map = normal_map.filter(|_| !self.is_in_group);
        if normal_map.is_some() && !self.draws_normals {
            self.change_shaders(|batch| batch.draws_normals = true);
        }
        let address = |map: &Option<NormalMap>| map.as_ref().map(|(texture, _)| Rc::as_ptr(texture));
        let Slots { keys, bindings, normal_map: bound_map } = &self.slots;
        let known = keys.iter().position(|&key| key == binding.key());
        let is_alike = |&slot: &usize| bindings[slot].sampling == binding.sampling;
        if let Some(slot) = known.filter(is_alike).filter(|_| address(bound_map) == address(&normal_map)) {
            return mode::for_slot(slot);
        }
        if known.is_some() || bindings.len() == if self.is_uniform() { 1 } else { SLOTS } {
            self.flush();
            self.slots.clear();
        }
        let slot = self.slots.bindings.len();
        (self.slots.keys[slot], self.slots.normal_map) = (binding.key(), normal_map);
        self.slots.bindings.push(binding);
        mode::for_slot(slot)
    }
}
