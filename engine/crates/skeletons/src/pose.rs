//! A skeleton at one moment: where its bones are, and what its slots show.

use crate::{
    bones,
    model::{
        Armature, Binding, Local, Mesh, Skin,
        animation::{Animation, track_of},
        track::Playhead,
    },
};
use engine::{
    graphics::{Blend, Color},
    plugin::{opaque_debug, shortest_turn},
};
use engine_animation::Lerp;
use glam::{Affine2, Vec2, vec2};
use std::rc::Rc;

/// An animation that is playing, over those before it.
#[derive(Clone, Copy)]
pub(crate) struct Mixed {
    pub animation: usize,
    pub head: Playhead,
    pub weight: f32,
}

/// Where a [`Skeleton`](crate::Skeleton)'s bones are at one moment, relative to the point that it stands on.
pub struct Pose {
    armature: Rc<Armature>,
    skin: usize,
    mix: Vec<Mixed>,
    matrices: Vec<Affine2>,
}

/// What one slot shows in a [`Pose`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Piece<'a> {
    /// The slot's name.
    pub slot: &'a str,
    /// The points of its mesh, or the four corners of its image, clockwise from the top left.
    pub points: &'a [Vec2],
    /// Its triangles, as indices of points.
    pub corners: &'a [[u16; 3]],
    /// What it is tinted with.
    pub color: Color,
    pub(crate) texels: &'a [Vec2],
    pub(crate) page: usize,
    pub(crate) blend: Blend,
}

fn shortest_turns(from: Vec2, to: Vec2) -> Vec2 {
    vec2(shortest_turn(from.x, to.x), shortest_turn(from.y, to.y))
}

fn locals_in(animation: Option<(&Animation, Playhead)>, armature: &Armature) -> Vec<Local> {
    let mut locals = Vec::from_iter(armature.bones.iter().map(|bone| bone.setup));
    let Some((animation, head)) = animation else { return locals };
    for tracks in &animation.bones {
        let local = &mut locals[tracks.bone];
        if let Some(position) = tracks.position.at(head) {
            local.position += position.blended();
        }
        if let Some(angles) = tracks.angles.at(head) {
            let turns = if angles.wraps { shortest_turns(*angles.from, *angles.to) } else { angles.to - angles.from };
            local.angles += angles.from + turns * angles.share;
        }
        if let Some(scale) = tracks.scale.at(head) {
            local.scale *= scale.blended();
        }
    }
    locals
}

impl Pose {
    /// The first of `mix` may fade in from the setup pose.
    pub(crate) fn new(armature: Rc<Armature>, skin: usize, mix: Vec<Mixed>, placed: &[(usize, Vec2)]) -> Self {
        let mut locals = None;
        let mut pulls = Vec::from_iter(armature.reaches.iter().map(|reach| reach.setup));
        for &Mixed { animation, head, weight } in &mix {
            let animation = &armature.animations[animation];
            let mut own = locals_in(Some((animation, head)), &armature);
            if weight < 1.0 {
                for (own, beneath) in own.iter_mut().zip(locals.unwrap_or_else(|| locals_in(None, &armature))) {
                    own.position = beneath.position.lerp(own.position, weight);
                    own.angles = beneath.angles + shortest_turns(beneath.angles, own.angles) * weight;
                    own.scale = beneath.scale.lerp(own.scale, weight);
                }
            }
            locals = Some(own);
            for (number, (pull, reach)) in pulls.iter_mut().zip(&armature.reaches).enumerate() {
                let keys = track_of(&animation.pulls, number).and_then(|track| track.at(head));
                let own_weight = keys
                    .as_ref()
                    .map_or(reach.setup.weight, |keys| Lerp::lerp(keys.from.weight, keys.to.weight, keys.share));
                pull.weight = Lerp::lerp(pull.weight, own_weight, weight);
                pull.bends_positive = keys.map_or(reach.setup, |keys| *keys.from).bends_positive;
            }
        }
        let locals = locals.unwrap_or_else(|| locals_in(None, &armature));
        let matrices = bones::solve(&armature, &locals, &pulls, placed);
        Self { armature, skin, mix, matrices }
    }

    /// What takes a point from a bone to the skeleton. Its `translation` is where the bone starts.
    pub fn bone(&self, name: &str) -> Option<Affine2> {
        self.bones().find(|(own, _)| *own == name).map(|(_, matrix)| matrix)
    }

    /// Each bone with its name, parents first.
    pub fn bones(&self) -> impl Iterator<Item = (&str, Affine2)> {
        self.armature.bones.iter().zip(&self.matrices).map(|(bone, matrix)| (&*bone.name, *matrix))
    }

    /// Calls `visit` with what each slot shows, from the back to the front.
    pub fn for_each_piece(&self, mut visit: impl FnMut(Piece<'_>)) {
        let (mut points, mut scratch) = (Vec::new(), Scratch::default());
        for number in self.slot_order() {
            let slot = &self.armature.slots[number];
            let Some(mesh) = self.mesh_of(number) else { continue };
            let color = self.animations().fold(slot.color, |beneath, (animation, head, weight)| {
                let keys = track_of(&animation.colors, number).and_then(|track| track.at(head));
                beneath.lerp(keys.map_or(slot.color, |keys| keys.blended()), weight)
            });
            self.place_points(mesh, slot.bone, &mut points, &mut scratch);
            let Mesh { corners, texels, page, .. } = mesh;
            visit(Piece { slot: &slot.name, points: &points, corners, color, texels, page: *page, blend: slot.blend });
        }
    }

    fn animations(&self) -> impl DoubleEndedIterator<Item = (&Animation, Playhead, f32)> {
        self.mix.iter().map(|mixed| (&self.armature.animations[mixed.animation], mixed.head, mixed.weight))
    }

    /// What cannot be blended is as the newest animation has it.
    fn slot_order(&self) -> Vec<usize> {
        let mut order = Vec::from_iter(0..self.armature.slots.len());
        let keys = self.animations().next_back().and_then(|(animation, head, _)| animation.order.at(head));
        if let Some(moved) = keys.map(|keys| keys.from) {
            order.retain(|slot| moved.iter().all(|(moved, _)| moved != slot));
            for &(slot, place) in moved {
                order.insert(place, slot);
            }
        }
        order
    }

    fn mesh_of(&self, slot: usize) -> Option<&Mesh> {
        let newest = self.animations().next_back();
        let keys = newest.and_then(|(animation, head, _)| track_of(&animation.displays, slot)?.at(head));
        let display = keys.map_or(self.armature.slots[slot].display, |keys| *keys.from)?;
        let mut skins = [self.skin, 0].into_iter().filter_map(|skin| self.armature.skins.get(skin));
        skins.find_map(|skin: &Skin| skin.displays_of(slot))?.get(display)?.as_ref()
    }

    fn place_points(
        &self,
        mesh: &Mesh,
        bone: usize,
        points: &mut Vec<Vec2>,
        Scratch { deformed, matrices }: &mut Scratch,
    ) {
        deformed.clone_from(&mesh.points);
        for (animation, head, weight) in self.animations() {
            let keys = track_of(&animation.deforms, mesh.id).and_then(|track| track.at(head));
            if keys.is_some() || self.mix.len() > 1 {
                for (index, (point, setup)) in deformed.iter_mut().zip(&mesh.points).enumerate() {
                    let moved =
                        keys.as_ref().map(|keys| keys.from.of_point(index).lerp(keys.to.of_point(index), keys.share));
                    *point = point.lerp(setup + moved.unwrap_or_default(), weight);
                }
            }
        }
        points.clear();
        match &mesh.binding {
            Binding::Rigid(to_bone) => {
                let matrix = self.matrices[bone] * *to_bone;
                points.extend(deformed.iter().map(|&point| matrix.transform_point2(point)));
            }
            Binding::Weighted { bones, influences } => {
                matrices.clear();
                matrices.extend(bones.iter().map(|&(bone, to_bone)| self.matrices[bone] * to_bone));
                points.resize(deformed.len(), Vec2::ZERO);
                for influence in influences {
                    points[influence.point] +=
                        matrices[influence.bone].transform_point2(deformed[influence.point]) * influence.weight;
                }
            }
        }
    }
}

#[derive(Default)]
struct Scratch {
    deformed: Vec<Vec2>,
    matrices: Vec<Affine2>,
}

opaque_debug!(Pose);
