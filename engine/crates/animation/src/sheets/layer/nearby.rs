//! Keeps track of which sprites of a layer are near each camera, and of which of those have changed.

use super::SpriteLayer;
use crate::sheets::sheet::SheetData;
use engine::{
    graphics::{Canvas, Rect},
    plugin::graphics::{ColorFormats, Form, Painting, Region, Regions, RetainedSprite, RetainedSprites},
};
use glam::Vec2;
use std::rc::{Rc, Weak};

/// So many sprites in a row share a word of bits, and a box around their positions.
const GROUP: usize = 64;

/// All of it follows from the layer, so a clone starts empty.
#[derive(Default)]
pub(super) struct Nearby {
    regions: Regions<Members>,
    /// The corners of each group's box. It is empty until the first frame.
    boxes: Vec<(Vec2, Vec2)>,
    largest_scale: f32,
    /// The frames that the rest is for, and how far any of them reaches from its position.
    sheet: Weak<SheetData>,
    frame_reach: f32,
}

impl Clone for Nearby {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// The sprites that lie in a region, or have since it was filled.
#[derive(Default)]
struct Members {
    sprites: RetainedSprites,
    /// By group: a bit for each member.
    bits: Vec<u64>,
    /// By group: how many members come before it.
    before: Vec<u32>,
    changed: Vec<usize>,
    /// The first that has joined since the last frame.
    first_joined: Option<usize>,
    /// Whether it has to be filled anew.
    is_stale: bool,
}

impl Nearby {
    pub fn note_scale(&mut self, scale: Vec2) {
        self.largest_scale = self.largest_scale.max(scale.abs().max_element());
    }

    #[inline]
    pub fn note_changed(&mut self, index: usize) {
        self.regions.iter_mut().for_each(|region| _ = region.content.note_changed(index));
    }

    #[inline]
    pub fn note_moved(&mut self, index: usize, position: Vec2) {
        if let Some((min, max)) = self.boxes.get_mut(index / GROUP) {
            (*min, *max) = (position.min(*min), position.max(*max));
        }
        for Region { area, content, .. } in self.regions.iter_mut() {
            if !content.note_changed(index) && area.contains(position) {
                content.join(index);
            }
        }
    }

    pub fn draw(&mut self, layer: &SpriteLayer, canvas: &mut Canvas) {
        let sheet = layer.sheet.data.get();
        if self.sheet.as_ptr() != Rc::as_ptr(&sheet) {
            self.start_afresh(layer, &sheet);
        }
        let view = canvas.visible_area().grown(self.frame_reach * self.largest_scale);
        let (Region { area, content: members, .. }, is_new) = self.regions.around(view, canvas);
        if is_new || members.is_stale || members.sprites.is_stale() {
            members.find(&mut self.boxes, &layer.positions[..layer.count()], *area);
        }
        members.update(layer, &sheet);
        canvas.draw_retained(&mut members.sprites, Vec2::ZERO);
    }

    fn start_afresh(&mut self, layer: &SpriteLayer, sheet: &Rc<SheetData>) {
        let reaches = sheet.frames.iter().map(|frame| {
            let origin = layer.anchor.map_or(frame.pivot, |anchor| anchor * frame.size());
            origin.abs().max((frame.size() - origin).abs()).length()
        });
        let frame_reach = reaches.max_by(f32::total_cmp).unwrap_or(0.0);
        *self = Self { sheet: Rc::downgrade(sheet), frame_reach, ..Self::default() };
        layer.looks.iter().for_each(|look| self.note_scale(look.1));
    }
}

impl Members {
    /// False if it is not a member.
    #[inline]
    fn note_changed(&mut self, index: usize) -> bool {
        let is_member = self.bits.get(index / GROUP).is_some_and(|bits| bits >> (index % GROUP) & 1 != 0);
        if is_member && !self.is_stale {
            self.changed.push(index);
            // A layer that is not drawn must not grow.
            self.is_stale = self.changed.len() > self.sprites.len() + GROUP;
        }
        is_member
    }

    fn join(&mut self, index: usize) {
        self.bits.resize(self.bits.len().max(index / GROUP + 1), 0);
        self.bits[index / GROUP] |= 1 << (index % GROUP);
        self.first_joined = Some(self.first_joined.map_or(index, |first| first.min(index)));
    }

    fn find(&mut self, boxes: &mut Vec<(Vec2, Vec2)>, positions: &[Vec2], area: Rect) {
        let (from, to) = (area.top_left(), area.bottom_right());
        boxes.resize(positions.len().div_ceil(GROUP), (Vec2::NEG_INFINITY, Vec2::INFINITY));
        self.bits.clear();
        self.bits.extend(boxes.iter_mut().zip(positions.chunks(GROUP)).map(|((min, max), group)| {
            if (max.cmplt(from) | min.cmpgt(to)).any() {
                return 0;
            }
            (*min, *max) = (Vec2::INFINITY, Vec2::NEG_INFINITY);
            group.iter().rev().fold(0, |bits, &position| {
                (*min, *max) = (position.min(*min), position.max(*max));
                bits << 1 | u64::from((position.cmpge(from) & position.cmplt(to)).all())
            })
        }));
        self.sprites.clear();
        self.before.clear();
        self.changed.clear();
        (self.first_joined, self.is_stale) = (Some(0), false);
    }

    fn update(&mut self, layer: &SpriteLayer, sheet: &SheetData) {
        // Those after one that has joined move up, and so are all made again.
        let kept_groups =
            self.first_joined.take().map_or(self.bits.len(), |index| index / GROUP).min(self.before.len());
        self.sprites.truncate(self.before.get(kept_groups).map_or(self.sprites.len(), |&count| count as usize));
        self.before.truncate(kept_groups);
        for index in self.changed.drain(..).filter(|index| index / GROUP < kept_groups) {
            let earlier = (self.bits[index / GROUP] & ((1 << (index % GROUP)) - 1)).count_ones();
            let sprite = retained(&mut self.sprites, layer, sheet, index);
            self.sprites.set((self.before[index / GROUP] + earlier) as usize, sprite);
        }
        for (group, &(mut bits)) in self.bits.iter().enumerate().skip(kept_groups) {
            self.before.push(self.sprites.len() as u32);
            while bits != 0 {
                let sprite = retained(&mut self.sprites, layer, sheet, group * GROUP + bits.trailing_zeros() as usize);
                self.sprites.push(sprite);
                bits &= bits - 1;
            }
        }
    }
}

#[inline(always)]
fn retained(sprites: &mut RetainedSprites, layer: &SpriteLayer, sheet: &SheetData, index: usize) -> RetainedSprite {
    let sprite = layer.sprite(index);
    let Some(frame) = sheet.frames.get(sprite.frame).filter(|_| !layer.slots[index].is_free()) else {
        return sprites.sprite(
            0,
            layer.sheet.texture(),
            Vec2::ZERO,
            [255; 4],
            &Form { scale: Vec2::ZERO, ..Form::PLAIN },
        );
    };
    let origin = layer.anchor.map_or(frame.pivot, |anchor| anchor * frame.size()) - frame.trimmed_top_left;
    let form = Form {
        source: frame.source,
        has_source: true,
        scale: sprite.scale / frame.scale,
        origin: origin * frame.scale,
        angle: sprite.rotation,
        ..Form::PLAIN
    };
    let texture = layer.sheet.page(frame.page).unwrap_or(layer.sheet.texture());
    sprites.sprite(frame.page, texture, sprite.position, sprite.tint.packed(), &form)
}
