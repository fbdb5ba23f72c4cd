//! Sprites that are set once and drawn in every frame.

mod nearby;

use super::SpriteSheet;
use engine::{
    Component,
    graphics::{Canvas, Color},
    hooks::{ComponentHooks, Draw},
    plugin::state_by_serde_or_clone,
    snapshots::{COMPONENT_KINDS, ComponentKind},
};
use glam::Vec2;
use std::{cell::RefCell, fmt};

/// One sprite of a [`SpriteLayer`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct LayerSprite {
    /// Its number in the layer's sheet. One that is not there draws nothing.
    pub frame: usize,
    /// Where the layer's anchor, or else the frame's pivot, is drawn.
    pub position: Vec2,
    /// Clockwise, in radians.
    pub rotation: f32,
    /// A negative factor mirrors it.
    pub scale: Vec2,
    /// Multiplies its colours and its opacity.
    pub tint: Color,
}

impl LayerSprite {
    /// A sprite that shows a frame at a position, with no rotation, scale or tint.
    pub fn new(frame: usize, position: Vec2) -> Self {
        Self { frame, position, rotation: 0.0, scale: Vec2::ONE, tint: Color::WHITE }
    }

    /// The same, turned clockwise by so many radians.
    #[must_use]
    pub fn with_rotation(self, rotation: f32) -> Self {
        Self { rotation, ..self }
    }

    /// The same, enlarged.
    #[must_use]
    pub fn with_scale(self, scale: Vec2) -> Self {
        Self { scale, ..self }
    }

    /// The same, tinted.
    #[must_use]
    pub fn with_tint(self, tint: Color) -> Self {
        Self { tint, ..self }
    }
}

/// Identifies a sprite in its [`SpriteLayer`], until the sprite is removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct SpriteId {
    index: u32,
    generation: u32,
}

#[derive(Clone, Copy)]
#[cfg_attr(feature = "storage", derive(serde::Serialize, serde::Deserialize))]
struct Slot {
    frame: u32,
    /// It is odd while the slot is free.
    generation: u32,
}

impl Slot {
    fn is_free(self) -> bool {
        self.generation % 2 == 1
    }
}

/// Very many sprites from one sheet, most of which stay as they are: grass, rubble, stars, a city's crowds.
///
/// Those near the camera stay on the GPU. A frame pays only for the ones that change, and nothing for those out of sight.
/// They are drawn in the order in which they were added, except that a new one takes the place of a removed one. Call
/// `draw` yourself, or add it as a component.
///
/// ```
/// use engine::{prelude::*, sheets::{LayerSprite, SpriteLayer}};
///
/// let plants = SpriteSheet::from_grid(Texture::new(Image::new((32, 16), Color::GREEN)?), (16, 16))?;
/// let mut meadow = SpriteLayer::new(plants).with_anchor(vec2(0.5, 1.0));
/// let flower = meadow.add(LayerSprite::new(0, vec2(40.0, 90.0)));
/// meadow.set_frame(flower, 1);
/// assert_eq!(meadow.get(flower).map(|sprite| sprite.frame), Some(1));
/// # Ok::<(), engine::Error>(())
/// ```
#[derive(Clone)]
#[cfg_attr(feature = "storage", derive(serde::Serialize, serde::Deserialize))]
pub struct SpriteLayer {
    sheet: SpriteSheet,
    anchor: Option<Vec2>,
    /// A sprite is spread over three lists, so that changing its frame or looking for it touches little memory.
    slots: Vec<Slot>,
    positions: Vec<Vec2>,
    /// The rotation, the scale and the tint.
    looks: Vec<(f32, Vec2, Color)>,
    free: Vec<u32>,
    #[cfg_attr(feature = "storage", serde(skip))]
    nearby: RefCell<nearby::Nearby>,
}

impl SpriteLayer {
    /// A layer with no sprites yet.
    pub fn new(sheet: SpriteSheet) -> Self {
        let (slots, positions, looks, free, nearby) = Default::default();
        Self { sheet, anchor: None, slots, positions, looks, free, nearby }
    }

    /// Puts this point of each frame at its position, as a fraction of its size: (0.5, 1) stands it there.
    #[must_use]
    pub fn with_anchor(self, anchor: Vec2) -> Self {
        Self { anchor: Some(anchor), nearby: RefCell::default(), ..self }
    }

    /// The sheet that the frames are in.
    pub fn sheet(&self) -> &SpriteSheet {
        &self.sheet
    }

    /// Adds a sprite.
    pub fn add(&mut self, sprite: LayerSprite) -> SpriteId {
        let index = self.free.pop().filter(|&index| self.slots.get(index as usize).is_some_and(|it| it.is_free()));
        let index = index.unwrap_or_else(|| {
            self.slots.push(Slot { frame: 0, generation: u32::MAX });
            self.positions.resize(self.slots.len(), sprite.position);
            self.looks.resize(self.slots.len(), Default::default());
            self.slots.len() as u32 - 1
        });
        let generation = &mut self.slots[index as usize].generation;
        *generation = generation.wrapping_add(1);
        let id = SpriteId { index, generation: *generation };
        self.set(id, sprite);
        id
    }

    #[inline]
    fn find(&self, id: SpriteId) -> Option<usize> {
        let index = id.index as usize;
        (self.slots.get(index)?.generation == id.generation && index < self.count()).then_some(index)
    }

    /// The three lists are equally long, unless they come from a damaged file.
    #[inline]
    fn count(&self) -> usize {
        self.slots.len().min(self.positions.len()).min(self.looks.len())
    }

    #[inline]
    fn sprite(&self, index: usize) -> LayerSprite {
        let (rotation, scale, tint) = self.looks[index];
        LayerSprite { frame: self.slots[index].frame as usize, position: self.positions[index], rotation, scale, tint }
    }

    /// A copy of a sprite, unless it has been removed.
    pub fn get(&self, id: SpriteId) -> Option<LayerSprite> {
        self.find(id).map(|index| self.sprite(index))
    }

    /// Replaces a sprite, unless it has been removed.
    pub fn set(&mut self, id: SpriteId, sprite: LayerSprite) {
        let Some(index) = self.find(id) else { return };
        self.slots[index].frame = sprite.frame.try_into().unwrap_or(u32::MAX);
        self.looks[index] = (sprite.rotation, sprite.scale, sprite.tint);
        self.nearby.get_mut().note_scale(sprite.scale);
        self.set_position(id, sprite.position);
    }

    /// As [`set`](Self::set), for the frame alone, which is faster.
    #[inline]
    pub fn set_frame(&mut self, id: SpriteId, frame: usize) {
        let Some(index) = self.find(id) else { return };
        self.slots[index].frame = frame.try_into().unwrap_or(u32::MAX);
        self.nearby.get_mut().note_changed(index);
    }

    /// As [`set`](Self::set), for the position alone, which is faster.
    #[inline]
    pub fn set_position(&mut self, id: SpriteId, position: Vec2) {
        let Some(index) = self.find(id) else { return };
        self.positions[index] = position;
        self.nearby.get_mut().note_moved(index, position);
    }

    /// Takes a sprite out, unless it has been removed already.
    pub fn remove(&mut self, id: SpriteId) -> Option<LayerSprite> {
        let (index, sprite) = self.find(id).zip(self.get(id))?;
        self.slots[index].generation |= 1;
        self.free.push(id.index);
        self.nearby.get_mut().note_changed(index);
        Some(sprite)
    }

    /// Removes them all.
    pub fn clear(&mut self) {
        self.slots.iter_mut().for_each(|slot| slot.generation |= 1);
        self.free.clear();
        self.free.extend((0..self.slots.len() as u32).rev());
        self.nearby.take();
    }

    /// Copies of the sprites, in drawing order.
    pub fn iter(&self) -> impl Iterator<Item = (SpriteId, LayerSprite)> {
        let present = self.slots[..self.count()].iter().zip(0..).filter(|(slot, _)| !slot.is_free());
        present.map(|(slot, index)| (SpriteId { index, generation: slot.generation }, self.sprite(index as usize)))
    }

    /// How many sprites it has.
    pub fn len(&self) -> usize {
        self.slots.len().saturating_sub(self.free.len())
    }

    /// Whether it has none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Draws the sprites that are in view.
    pub fn draw(&self, canvas: &mut Canvas) {
        self.nearby.borrow_mut().draw(self, canvas);
    }
}

impl fmt::Debug for SpriteLayer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "SpriteLayer({} sprites)", self.len())
    }
}

impl Component for SpriteLayer {
    fn hooks(hooks: &mut ComponentHooks<Self>) {
        hooks.plugin("engine");
        hooks.on(Draw, Self::draw);
        state_by_serde_or_clone!(hooks);
    }
}

engine::register!(COMPONENT_KINDS, name = "SpriteLayer", value = ComponentKind::of::<SpriteLayer>, plugin = "engine");
