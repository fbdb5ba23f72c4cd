//! The part of a batch that belongs to one surface, so that it can be kept aside while another is drawn on.

use crate::graphics::{
    batch::{Batch, clips::Clips, slots::Slots},
    gl::{DrawState, Program, Surface},
    lighting::Planes,
    quad::{BATCH_CAPACITY, Extra, Quad},
    turned_clip::TurnedClip,
    view::PixelRect,
};
use glam::UVec2;
use std::{mem::swap, rc::Rc};

/// The fields are those of [`Batch`].
pub(super) struct Sheet {
    quads: Vec<Quad>,
    extras: Vec<Extra>,
    is_long: bool,
    known_to_show: usize,
    modes: u32,
    marks: u32,
    slots: Slots,
    clips: Clips,
    turned_clip: TurnedClip,
    pub state: DrawState,
    effect: Option<Rc<Program>>,
    draws_normals: bool,
    fade: (f32, usize),
    pub planes: Planes,
    is_in_group: bool,
}

fn nowhere() -> DrawState {
    DrawState::new(Surface::Window(UVec2::ONE), PixelRect::default())
}

impl Sheet {
    pub fn new() -> Self {
        Self {
            quads: Vec::with_capacity(BATCH_CAPACITY),
            extras: Vec::new(),
            is_long: false,
            known_to_show: 0,
            modes: 0,
            marks: 0,
            slots: Slots::new(),
            clips: Clips::new(PixelRect::default()),
            turned_clip: TurnedClip::default(),
            state: nowhere(),
            effect: None,
            draws_normals: false,
            fade: (1.0, 0),
            planes: Planes::default(),
            is_in_group: true,
        }
    }

    pub fn start(&mut self, state: DrawState) {
        self.quads.clear();
        self.modes = 0;
        self.marks = 0;
        self.clips.restart(state.clip);
        self.turned_clip = TurnedClip::default();
        self.state = state;
        self.fade = (1.0, 0);
    }

    /// Of its textures, shader and surface.
    pub fn let_go(&mut self) {
        self.slots.clear();
        self.effect = None;
        self.state = nowhere();
    }

    pub fn swap_with(&mut self, batch: &mut Batch) {
        swap(&mut self.quads, &mut batch.quads);
        swap(&mut self.extras, &mut batch.extras);
        swap(&mut self.is_long, &mut batch.is_long);
        swap(&mut self.known_to_show, &mut batch.known_to_show);
        swap(&mut self.modes, &mut batch.modes);
        swap(&mut self.marks, &mut batch.marks);
        swap(&mut self.slots, &mut batch.slots);
        swap(&mut self.clips, &mut batch.clips);
        swap(&mut self.turned_clip, &mut batch.turned_clip);
        swap(&mut self.state, &mut batch.state);
        swap(&mut self.effect, &mut batch.effect);
        swap(&mut self.draws_normals, &mut batch.draws_normals);
        swap(&mut self.fade, &mut batch.fade);
        swap(&mut self.planes, &mut batch.planes);
        swap(&mut self.is_in_group, &mut batch.is_in_group);
    }
}
