//! A skeleton as it is played. Every index in it has been checked.

pub mod animation;
pub mod track;

use animation::Animation;
use engine::{
    graphics::{Blend, Color},
    plugin::math::{cos, sin},
};
use glam::{Affine2, Vec2, vec2};

#[derive(Default)]
pub struct Armature {
    /// Each comes after its parent, and after the targets that it reaches for.
    pub bones: Vec<Bone>,
    pub reaches: Vec<Reach>,
    /// From the back to the front.
    pub slots: Vec<Slot>,
    /// The first is the default one, if there is any.
    pub skins: Vec<Skin>,
    pub animations: Vec<Animation>,
}

/// A place relative to a parent.
#[derive(Clone, Copy)]
pub struct Local {
    pub position: Vec2,
    /// The rotation, and how much further the y axis is turned.
    pub angles: Vec2,
    pub scale: Vec2,
}

impl Local {
    #[inline]
    pub fn matrix(&self) -> Affine2 {
        let direction = |angle| vec2(cos(angle), sin(angle));
        let x_axis = if self.angles.x == 0.0 { Vec2::X } else { direction(self.angles.x) };
        let y_axis = if self.angles.y == 0.0 { x_axis } else { direction(self.angles.x + self.angles.y) }.perp();
        Affine2::from_cols(x_axis * self.scale.x, y_axis * self.scale.y, self.position)
    }
}

pub struct Bone {
    pub name: String,
    pub parent: Option<usize>,
    pub setup: Local,
    pub length: f32,
    pub inherits: Inherits,
    /// The numbers of the reaches that start at it.
    pub reaches: Vec<usize>,
}

#[derive(Clone, Copy)]
pub struct Inherits {
    pub position: bool,
    pub rotation: bool,
    pub scale: bool,
    pub reflection: bool,
}

/// Inverse kinematics: a bone, or it and its child, turn towards a target.
pub struct Reach {
    pub child: Option<usize>,
    pub target: usize,
    pub setup: Pull,
}

#[derive(Clone, Copy)]
pub struct Pull {
    pub weight: f32,
    pub bends_positive: bool,
}

pub struct Slot {
    pub name: String,
    pub bone: usize,
    /// Which of its skin's displays it shows, if any.
    pub display: Option<usize>,
    pub color: Color,
    pub blend: Blend,
}

pub struct Skin {
    pub name: String,
    /// The displays of some slots, sorted by slot. One that is `None` shows nothing.
    pub slots: Vec<(usize, Vec<Option<Mesh>>)>,
}

impl Skin {
    pub fn displays_of(&self, slot: usize) -> Option<&[Option<Mesh>]> {
        let place = self.slots.binary_search_by_key(&slot, |(slot, _)| *slot).ok()?;
        Some(&self.slots[place].1)
    }
}

/// A plain image is one of two triangles.
pub struct Mesh {
    pub name: String,
    /// No other mesh of the armature has it.
    pub id: usize,
    pub page: usize,
    pub points: Vec<Vec2>,
    /// By point, in the page's pixels.
    pub texels: Vec<Vec2>,
    pub corners: Vec<[u16; 3]>,
    pub binding: Binding,
}

pub enum Binding {
    /// It moves with its slot's bone, and this takes its points there.
    Rigid(Affine2),
    Weighted {
        /// Each with what takes the points to that bone.
        bones: Vec<(usize, Affine2)>,
        influences: Vec<Influence>,
    },
}

pub struct Influence {
    pub point: usize,
    /// Among the mesh's own.
    pub bone: usize,
    pub weight: f32,
}
