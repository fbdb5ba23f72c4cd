//! Quads that are kept, with all that they need, to be drawn later and elsewhere.

use super::Picture;
use crate::graphics::{
    Blend, Color,
    batch::Batch,
    gl::{Binding, GpuTexture, Masking},
    quad::{Extra, Quad, mode, multiplied},
    turned_clip::TurnedClip,
    view::PixelRect,
};
use glam::{IVec2, Vec2};
use std::rc::Rc;

/// More quads than this are taken to overlap.
const FEW_QUADS: usize = 32;
const CLIP_BITS: u32 = u32::MAX << mode::CLIP_SHIFT;

#[derive(Default)]
pub(in crate::graphics) struct Drawing {
    /// Without the bits that name a slot or a clip.
    quads: Vec<Quad>,
    /// Of those quads that have one.
    extras: Vec<Extra>,
    runs: Vec<Run>,
    /// It shows nothing outside.
    pub bounds: PixelRect,
    pub mask: Option<(Picture, Masking)>,
}

/// Quads that follow each other in one state.
struct Run {
    count: usize,
    texture: Option<Binding>,
    blend: Blend,
    clip: PixelRect,
    turned_clip: TurnedClip,
    /// What they would cover with no clip.
    reach: PixelRect,
}

/// The pixels whose middles a quad may cover.
#[inline]
fn pixels_of(quad: &Quad) -> PixelRect {
    let [min, max] = quad.bounds();
    let is_real = (quad.origin + quad.across + quad.down).is_finite();
    if is_real { PixelRect::around(min + 0.499, max - 0.499) } else { PixelRect::default() }
}

impl Drawing {
    pub fn is_empty(&self) -> bool {
        self.bounds.is_empty()
    }

    pub(super) fn clear(&mut self) {
        self.quads.clear();
        self.extras.clear();
        self.runs.clear();
        self.bounds = PixelRect::default();
        self.mask = None;
    }

    /// Adds those of the waiting quads that can be seen.
    pub(super) fn take_waiting(&mut self, batch: &Batch) {
        let clips = batch.clips.in_use(batch.quads.len());
        let mut last_state = None;
        for (index, quad) in batch.quads.iter().enumerate() {
            let clip = clips[mode::clip(quad.mode)];
            let reach = pixels_of(quad);
            if reach.within(clip).is_empty() {
                continue;
            }
            let state = quad.mode & (mode::SLOT_BITS | mode::ADDED | CLIP_BITS);
            if last_state.replace(state) != Some(state) {
                let blend = match batch.state.blend {
                    _ if quad.mode & mode::ADDED != 0 => Blend::Add,
                    Blend::Add => Blend::Alpha,
                    blend => blend,
                };
                let is_textured = quad.mode & mode::TEXTURED != 0;
                let texture = batch.slots.bindings.get(mode::slot(quad.mode)).filter(|_| is_textured).cloned();
                self.runs.push(Run { count: 0, texture, blend, clip, turned_clip: batch.turned_clip, reach });
            }
            let extra = (quad.mode & mode::EXTRA != 0).then(|| batch.extras[index]);
            self.add_to_run(Quad { mode: quad.mode & !state, ..*quad }, extra, reach);
        }
    }

    #[inline]
    fn add_to_run(&mut self, quad: Quad, extra: Option<Extra>, reach: PixelRect) {
        let run = self.runs.last_mut().expect("one has been started");
        run.count += 1;
        run.reach = run.reach.joined(reach);
        self.bounds = self.bounds.joined(reach.within(run.clip));
        self.quads.push(quad);
        self.extras.extend(extra);
    }

    fn add(&mut self, picture: &Picture, quad: Quad, extra: Option<Extra>) {
        let reach = pixels_of(&quad);
        let texture = Some(picture.binding());
        let turned_clip = TurnedClip::default();
        self.runs.push(Run { count: 0, texture, blend: Blend::Alpha, clip: reach, turned_clip, reach });
        self.add_to_run(quad, extra, reach);
    }

    pub fn add_picture(&mut self, picture: &Picture) {
        self.add(picture, picture.quad(), None);
    }

    /// Adds the shape of a picture, in one colour.
    pub fn add_silhouette(&mut self, picture: &Picture, color: Color, offset: Vec2) {
        let mut quad = picture.quad();
        quad.origin += offset;
        quad.color = Color::WHITE.with_alpha(color.a).packed();
        quad.mode |= mode::EXTRA | mode::TINTED | mode::LINEAR | mode::CLAMPED;
        self.add(picture, quad, Some(Extra { flash: color.with_alpha(1.0).to_rgba8(), ..Extra::NONE }));
    }

    pub(super) fn reads(&self, texture: &Rc<GpuTexture>) -> bool {
        let of_runs = self.runs.iter().filter_map(|run| Some(&run.texture.as_ref()?.texture));
        let of_mask = self.mask.iter().map(|(picture, _)| &picture.texture);
        of_runs.chain(of_mask).any(|read| Rc::ptr_eq(read, texture))
    }

    /// Whether it looks the same when each quad is tinted and blended by itself as when all are as one picture.
    pub fn is_same_in_pieces(&self, tint: [u8; 4], blend: Blend, turned_clip: TurnedClip) -> bool {
        let is_simple = |run: &Run| run.blend == Blend::Alpha && (run.turned_clip.is_none() || turned_clip.is_none());
        if self.mask.is_some() || blend == Blend::Replace || !self.runs.iter().all(is_simple) {
            return false;
        }
        let is_plain = tint == [255; 4] && blend == Blend::Alpha;
        is_plain || self.extras.is_empty() && !self.may_overlap()
    }

    fn may_overlap(&self) -> bool {
        if self.quads.len() > FEW_QUADS {
            return true;
        }
        let mut earlier = [PixelRect::default(); FEW_QUADS];
        self.quads.iter().enumerate().any(|(index, quad)| {
            earlier[index] = pixels_of(quad);
            earlier[..index].iter().any(|other| !other.within(earlier[index]).is_empty())
        })
    }
}

impl Batch {
    pub(super) fn waiting_bounds(&self) -> PixelRect {
        let clips = self.clips.in_use(self.quads.len());
        let seen = self.quads.iter().map(|quad| pixels_of(quad).within(clips[mode::clip(quad.mode)]));
        seen.fold(PixelRect::default(), PixelRect::joined)
    }

    /// Adds the quads of a drawing that lie in `area`, all moved by `shift`, in the blend mode that is set unless they
    /// have their own. The state is as before afterwards.
    pub fn replay(&mut self, drawing: &Drawing, area: PixelRect, shift: IVec2, tint: [u8; 4]) {
        let outer_blend = self.state.blend;
        let outer_clip = self.state.clip;
        let outer_turned_clip = self.turned_clip;
        let mut quads = drawing.quads.iter();
        let mut extras = drawing.extras.iter();
        for run in &drawing.runs {
            self.set_blend(if run.blend == Blend::Alpha { outer_blend } else { run.blend });
            // Most runs need no clip of their own, and then the cheapest shader will do.
            let clip = run.clip.within(area);
            let is_cut = run.reach.within(clip) != run.reach;
            self.set_clip(if is_cut { clip.moved_by(shift).within(outer_clip) } else { outer_clip });
            let turned_clip = run.turned_clip.moved_by(shift);
            self.set_turned_clip(if turned_clip.is_none() { outer_turned_clip } else { turned_clip });
            let slot = run.texture.clone().map_or(0, |texture| self.bind(texture, None));
            for quad in quads.by_ref().take(run.count) {
                let mut quad = quad.moved_by(shift.as_vec2());
                quad.mode |= slot;
                if tint != [255; 4] {
                    quad.color = multiplied(quad.color, tint);
                    quad.mode |= mode::TINTED;
                }
                self.ensure_room();
                if quad.mode & mode::EXTRA != 0 {
                    self.give_next(*extras.next().expect("each was kept with its quad"));
                }
                self.push_into_room(quad);
            }
        }
        self.set_blend(outer_blend);
        self.set_clip(outer_clip);
        self.set_turned_clip(outer_turned_clip);
    }
}
