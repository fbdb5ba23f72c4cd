//! Collects quads, and sends them to the GPU when something forces it to.

mod clips;
mod culling;
pub(super) mod groups;
mod long;
mod recording;
mod slots;

use super::{
    Blend, Filter, View,
    atlas::Atlas,
    gl::{BlendShare, Device, DrawState, Framebuffer, Instance, Needs, Program, QuadPipeline, RetainedBuffer, Surface},
    lighting::{NormalBuffer, Planes},
    quad::{BATCH_CAPACITY, Extra, Quad, mode},
    target_pool::TargetPool,
    turned_clip::{Slabs, TurnedClip},
    view::PixelRect,
};
use crate::{Error, ErrorKind, Result};
use glam::Vec4;
use std::rc::Rc;

pub(super) struct Batch {
    quads: Vec<Quad>,
    /// By quad. Only those of quads with [`mode::EXTRA`] count.
    extras: Vec<Extra>,
    /// Whether `quads` and `long` have changed places.
    is_long: bool,
    long: Vec<Quad>,
    /// How many of the first quads are known to be on the surface.
    known_to_show: usize,
    /// The modes of the waiting quads, ORed.
    modes: u32,
    /// What each quad's mode gets: the number of the clip, and whether it is added.
    marks: u32,
    recording: recording::Recording,
    slots: slots::Slots,
    clips: clips::Clips,
    turned_clip: TurnedClip,
    pub slabs: Slabs,
    /// Those of one draw call.
    slabs_in_use: Vec<Vec4>,
    state: DrawState,
    effect: Option<Rc<Program>>,
    draws_normals: bool,
    /// The buffer that is not in use: the wide one, or the usual one.
    spare: Vec<Quad>,
    /// What quads are faded to, and how many of the waiting ones have been dealt with.
    fade: (f32, usize),
    /// Whether the surface is a group's. It has no lights, normals or retained instances then.
    is_in_group: bool,
    /// Set by the first group.
    grouping: Option<Box<dyn groups::Grouping>>,
    pipeline: QuadPipeline,
    /// The first thing that went wrong. Drawing calls return nothing, so the loop asks after each pass.
    error: Option<Error>,
    pub device: Rc<Device>,
    pub atlas: Atlas,
    pub targets: TargetPool,
    pub normals: NormalBuffer,
    pub planes: Planes,
    pub screen_view: View,
    pub default_filter: Filter,
    pub upload: Vec<[u8; 4]>,
}

impl Batch {
    pub fn new(device: Rc<Device>, screen_view: View, default_filter: Filter) -> Result<Self> {
        Ok(Self {
            quads: Vec::with_capacity(BATCH_CAPACITY),
            extras: Vec::new(),
            is_long: false,
            long: Vec::new(),
            known_to_show: 0,
            modes: 0,
            marks: 0,
            recording: Default::default(),
            slots: slots::Slots::new(),
            clips: clips::Clips::new(screen_view.viewport),
            turned_clip: TurnedClip::default(),
            slabs: Slabs::default(),
            slabs_in_use: Vec::new(),
            state: DrawState::new(Surface::Window(screen_view.pixels), screen_view.viewport),
            effect: None,
            draws_normals: false,
            spare: Vec::new(),
            fade: (1.0, 0),
            is_in_group: false,
            grouping: None,
            pipeline: QuadPipeline::new(&device)?,
            error: None,
            device,
            atlas: Atlas::default(),
            targets: TargetPool::default(),
            normals: NormalBuffer::default(),
            planes: Planes::default(),
            screen_view,
            default_filter,
            upload: Vec::new(),
        })
    }

    #[inline(always)]
    pub fn has_room(&self) -> bool {
        self.quads.len() != self.quads.capacity()
    }

    #[inline(always)]
    pub fn push(&mut self, quad: Quad) {
        self.ensure_room();
        self.push_into_room(quad);
    }

    /// Where `has_room` has just been asked, the compiler needs no second check.
    #[inline(always)]
    pub fn push_into_room(&mut self, quad: Quad) {
        // Unlike the growing that `push` would do, this makes nothing wait in memory.
        assert!(self.has_room());
        let mode = quad.mode | self.marks;
        self.quads.push(Quad { mode, ..quad });
        self.modes |= mode;
    }

    /// Gives the next quad an extra, and gives the bits that its mode needs for that. There must be room for it.
    #[inline(always)]
    pub fn give_next(&mut self, extra: Extra) -> u32 {
        if self.extras.len() <= self.quads.len() {
            self.lengthen_extras();
        }
        self.extras[self.quads.len()] = extra;
        mode::EXTRA | mode::TINTED
    }

    #[inline(always)]
    pub fn push_with(&mut self, quad: Quad, extra: Extra) {
        self.ensure_room();
        let mode = quad.mode | self.give_next(extra);
        self.push_into_room(Quad { mode, ..quad });
    }

    #[cold]
    #[inline(never)]
    fn lengthen_extras(&mut self) {
        self.extras.resize(self.quads.capacity(), Extra::NONE);
    }

    /// Changes between the usual buffer and one that holds a whole UI.
    pub fn swap_width(&mut self) {
        self.flush();
        if self.spare.capacity() == 0 {
            self.spare = Vec::with_capacity(super::quad::WIDE_BATCH_CAPACITY);
        }
        std::mem::swap(&mut self.quads, &mut self.spare);
    }

    /// Fades what is drawn from here on. It is applied afterwards, so that `push` has nothing to check.
    pub fn set_opacity(&mut self, opacity: f32) {
        self.spoils_recording();
        self.fade_waiting_quads();
        self.fade = (opacity, self.quads.len());
    }

    fn fade_waiting_quads(&mut self) {
        let (opacity, first) = self.fade;
        if opacity < 1.0 {
            let fade = |color: &mut [u8; 4]| *color = color.map(|channel| (f32::from(channel) * opacity + 0.5) as u8);
            for (index, quad) in self.quads.iter_mut().enumerate().skip(first) {
                fade(&mut quad.color);
                if quad.mode & mode::TWO_COLORS != 0 {
                    fade(&mut self.extras[index].flash);
                }
                quad.mode |= mode::TINTED;
                self.modes |= mode::TINTED;
            }
        }
    }

    #[cold]
    #[inline(never)]
    pub fn flush(&mut self) {
        self.fade_waiting_quads();
        self.fade.1 = 0;
        let has_work = !self.spoils_recording() && !self.quads.is_empty();
        if has_work && !self.tell_groups(|groups, batch| groups.take_waiting(batch)) {
            let drawn = self.draw();
            self.report(drawn);
        }
        self.shorten();
        self.quads.clear();
        (self.modes, self.known_to_show) = (0, 0);
        self.clips.restart(self.state.clip);
        self.mark(0);
    }

    /// As `flush`, before something is drawn straight on the state's surface.
    pub fn flush_for_surface(&mut self) {
        self.flush();
        if self.is_in_group {
            self.tell_groups(|groups, batch| groups.expose(batch));
        }
    }

    /// Draws all that waits, so that a texture can be overwritten.
    pub fn finish_reading(&mut self) {
        self.flush();
        if !self.recording.is_on {
            self.tell_groups(|groups, batch| groups.draw_all(batch));
        }
        self.draw_normals();
    }

    fn draw_normals(&mut self) {
        if self.normals.is_waiting() {
            let drawn = self.device.while_current(|| self.normals.draw_waiting(&self.device, &mut self.pipeline));
            self.report(drawn);
        }
    }

    fn draw(&mut self) -> Result {
        let has_extras = self.modes & mode::EXTRA != 0;
        if has_extras && self.extras.len() < self.quads.len() {
            self.lengthen_extras();
        }
        self.slabs.write(self.turned_clip, self.state.surface.size().y, &mut self.slabs_in_use);
        let blend = if self.marks & mode::ADDED != 0 { Blend::Alpha } else { self.state.blend };
        let (device, quads, state) = (&*self.device, &self.quads[..], DrawState { blend, ..self.state.clone() });
        let needs = Needs {
            modes: self.modes,
            extras: if has_extras { &self.extras[..quads.len()] } else { &[] },
            textures: &self.slots.bindings,
            clips: self.clips.in_use(quads.len()),
            slabs: &self.slabs_in_use,
        };
        device.while_current(|| {
            self.pipeline.draw(device, &state, quads, needs, self.effect.as_deref())?;
            if self.planes.is_pierced_by(blend) {
                for beneath in self.planes.states_beneath(&state) {
                    self.pipeline.draw(device, &beneath, quads, needs, self.effect.as_deref())?;
                }
            }
            if self.draws_normals && blend == Blend::Alpha {
                self.normals.add(device, &self.targets, &state, quads, needs, self.slots.normal_map.as_ref())?;
            }
            Ok(())
        })
    }

    /// Whether instances that stay on the GPU can be drawn now, and are worth it on this driver.
    pub fn can_retain(&self) -> bool {
        let is_plain = !self.is_uniform() && !self.is_in_group && self.fade.0 >= 1.0;
        is_plain && !self.planes.is_pierced_by(self.state.blend) && self.device.draws_instances_well()
    }

    /// Draws the instances from `first` on, after the waiting quads. Their textures must be bound.
    pub fn draw_retained<T: Instance>(
        &mut self,
        buffer: &mut RetainedBuffer,
        instances: &[T],
        first: usize,
        modes: u32,
        uniforms: &[Vec4],
    ) {
        self.flush();
        self.slabs.write(self.turned_clip, self.state.surface.size().y, &mut self.slabs_in_use);
        let needs = Needs {
            modes,
            extras: &[],
            textures: &self.slots.bindings,
            clips: &[self.state.clip],
            slabs: &self.slabs_in_use,
        };
        let drawn = self.device.while_current(|| {
            self.pipeline.prepare_retained::<T>(&self.device, &self.state, needs, uniforms)?;
            buffer.draw(&self.device, instances, first)
        });
        self.report(drawn);
    }

    /// An effect knows nothing of slots and marks, so the quads under one share their texture, clip and blend mode.
    #[inline]
    fn is_uniform(&self) -> bool {
        self.effect.is_some() || self.draws_normals
    }

    #[inline]
    fn mark(&mut self, clip: usize) {
        let is_added = self.state.blend == Blend::Add && !self.is_uniform();
        self.marks = (clip as u32) << mode::CLIP_SHIFT | if is_added { mode::ADDED | mode::TINTED } else { 0 };
    }

    /// Whether the surface holds all that has been drawn, and a quad would be neither faded nor cut at a slant.
    pub fn can_overwrite(&self) -> bool {
        !self.is_in_group && self.planes.ground().is_none() && self.fade.0 >= 1.0 && self.turned_clip.is_none()
    }

    pub fn is_in_group(&self) -> bool {
        self.is_in_group
    }

    pub fn state(&self) -> &DrawState {
        &self.state
    }

    #[inline]
    pub fn set_blend(&mut self, blend: Blend) {
        let is_shared = |blend| matches!(blend, Blend::Alpha | Blend::Add);
        if !(is_shared(blend) && is_shared(self.state.blend) && !self.is_uniform()) && blend != self.state.blend {
            self.flush();
        }
        self.state.blend = blend;
        self.mark(mode::clip(self.marks));
    }

    pub fn set_clip(&mut self, clip: PixelRect) {
        if std::mem::replace(&mut self.state.clip, clip) != clip {
            // Outside its clip a quad is transparent, which leaves the picture as it is in every other blend mode.
            let can_share = !self.is_uniform() && !self.recording.is_on && self.state.blend != Blend::Replace;
            match can_share.then(|| self.clips.number_of(clip, self.quads.len())).flatten() {
                Some(number) => self.mark(number),
                None => self.flush(),
            }
        }
    }

    pub fn set_turned_clip(&mut self, clip: TurnedClip) {
        if self.turned_clip != clip {
            self.flush();
            self.turned_clip = clip;
        }
    }

    pub fn set_effect(&mut self, effect: Option<Rc<Program>>) {
        self.change_shaders(|batch| batch.effect = effect);
    }

    /// Goes on drawing on a new plane, which is lit if the last was not.
    pub fn start_plane(&mut self) {
        self.finish_reading();
        let started = self.device.while_current(|| self.planes.push(&self.device, &self.targets, &self.state.surface));
        if let Some(surface) = self.report(started) {
            self.state.surface = surface;
            self.state.share = BlendShare::Top;
        }
    }

    /// Goes back to the pass's own surface.
    pub fn forget_planes(&mut self) {
        if let Some(ground) = self.planes.ground() {
            self.state.surface = ground.clone();
            self.state.share = BlendShare::Whole;
        }
        self.planes.clear();
    }

    pub fn forget_normals(&mut self) {
        if self.draws_normals {
            self.change_shaders(|batch| batch.draws_normals = false);
            self.slots.clear();
            self.normals.forget();
        }
    }

    fn change_shaders(&mut self, change: impl FnOnce(&mut Self)) {
        self.flush();
        change(self);
        if self.is_uniform() && self.slots.bindings.len() > 1 {
            self.slots.clear();
        }
        self.mark(0);
    }

    /// Starts afresh on another surface.
    pub fn restart(&mut self, state: DrawState) {
        self.tell_groups(|groups, batch| groups.end_pass(batch));
        self.forget_normals();
        self.change_shaders(|batch| (batch.state, batch.effect) = (state, None));
        self.turned_clip = TurnedClip::default();
        self.slots.clear();
        self.clips.restart(self.state.clip);
    }

    pub fn refuse_feedback(&self, read: &Rc<Framebuffer>) -> Result {
        match self.planes.ground().unwrap_or(&self.state.surface) {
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
        self.tell_groups(|groups, _| groups.end_frame());
        self.slabs.clear();
        // Keep enough for a full-screen texture that is updated every frame, but not a one-off giant.
        self.upload.clear();
        self.upload.shrink_to(1920 * 1080);
    }
}
