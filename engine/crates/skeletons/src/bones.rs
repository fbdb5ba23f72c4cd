//! Takes bones from their places relative to their parents to their places in the skeleton.

use crate::model::{Armature, Bone, Local, Pull, Reach};
use engine::plugin::{
    math::{atan2, cos, sin},
    shortest_turn,
};
use glam::{Affine2, Mat2, Vec2, vec2};
use std::f32::consts::{FRAC_PI_2, PI};

fn angle_of(direction: Vec2) -> f32 {
    atan2(direction.y, direction.x)
}

fn direction_of(angle: f32) -> Vec2 {
    vec2(cos(angle), sin(angle))
}

fn turn(matrix: &mut Affine2, angle: f32) {
    let direction = direction_of(angle);
    matrix.matrix2 = Mat2::from_cols(direction, direction.perp()) * matrix.matrix2;
}

struct Solver<'a> {
    bones: &'a [Bone],
    locals: &'a [Local],
    /// The bones that the game has put somewhere.
    placed: &'a [(usize, Vec2)],
    matrices: Vec<Affine2>,
}

pub fn solve(armature: &Armature, locals: &[Local], pulls: &[Pull], placed: &[(usize, Vec2)]) -> Vec<Affine2> {
    let bones = &armature.bones[..];
    let mut solver = Solver { bones, locals, placed, matrices: vec![Affine2::IDENTITY; bones.len()] };
    // The lower bone of a limb is placed with the upper one.
    let mut done_early = Vec::new();
    for (index, bone) in bones.iter().enumerate() {
        if !done_early.contains(&index) {
            solver.place(index);
        }
        for &number in &bone.reaches {
            let Reach { child, target, .. } = armature.reaches[number];
            let target = solver.matrices[target].translation;
            let Some(child) = child else {
                let matrix = &mut solver.matrices[index];
                let to_target = shortest_turn(angle_of(matrix.x_axis), angle_of(target - matrix.translation));
                turn(matrix, to_target * pulls[number].weight);
                continue;
            };
            if !done_early.contains(&child) {
                solver.place(child);
                done_early.push(child);
            }
            solver.bend_limb(index, child, target, pulls[number]);
        }
    }
    solver.matrices
}

impl Solver<'_> {
    #[inline]
    fn place(&mut self, index: usize) {
        let (bone, local) = (&self.bones[index], &self.locals[index]);
        let mut matrix = match bone.parent {
            None => local.matrix(),
            Some(parent) if bone.inherits.rotation && bone.inherits.scale => self.matrices[parent] * local.matrix(),
            Some(parent) => self.partly_inherited(bone, *local, parent),
        };
        if !bone.inherits.position {
            matrix.translation = local.position;
        }
        if let Some(&(_, point)) = self.placed.iter().find(|(placed, _)| *placed == index) {
            matrix.translation = point;
        }
        self.matrices[index] = matrix;
    }

    fn partly_inherited(&self, bone: &Bone, mut local: Local, parent: usize) -> Affine2 {
        let outer = self.matrices[parent];
        if bone.inherits.scale {
            local.angles.x -= self.rotation_of(parent);
            return outer * local.matrix();
        }
        local.position = outer.transform_point2(local.position);
        if bone.inherits.rotation {
            let is_mirrored = outer.matrix2.determinant() < 0.0;
            local.angles.x = angle_of(outer.x_axis) + if is_mirrored { -local.angles.x } else { local.angles.x };
            local.angles.y += if is_mirrored && bone.inherits.reflection { PI } else { 0.0 };
        }
        local.matrix()
    }

    /// A bone with a negative scale points against its x axis. Under a parent's scale, the format takes whichever of the
    /// two directions leads to the right.
    fn rotation_of(&self, index: usize) -> f32 {
        let (bone, axis) = (&self.bones[index], angle_of(self.matrices[index].x_axis));
        let is_under_scale = bone.parent.is_some() && bone.inherits.scale;
        let points_back = self.locals[index].scale.x < 0.0 && (!is_under_scale || axis.abs() > FRAC_PI_2);
        if points_back { axis + PI } else { axis }
    }

    /// Finds the joint by the law of cosines. A limb that cannot reach is stretched, or folded, towards the target.
    fn bend_limb(&mut self, upper: usize, lower: usize, target: Vec2, Pull { weight, bends_positive }: Pull) {
        let start = self.matrices[upper].translation;
        let (to_joint, to_target) = (self.matrices[lower].translation - start, target - start);
        let lower_axis = self.matrices[lower].x_axis;
        let (first, second, whole) =
            (to_joint.length(), lower_axis.length() * self.bones[lower].length.abs(), to_target.length());
        let wanted = if first + second <= whole || whole + second <= first {
            to_target
        } else if whole + first <= second {
            -to_target
        } else {
            let along = (first * first - second * second + whole * whole) / (2.0 * whole);
            let aside = (first * first - along * along).max(0.0).sqrt();
            let is_mirrored =
                self.bones[upper].parent.is_some_and(|parent| self.matrices[parent].matrix2.determinant() < 0.0);
            to_target * along + to_target.perp() * if is_mirrored == bends_positive { aside } else { -aside }
        };
        let upper_turn = shortest_turn(angle_of(to_joint), angle_of(wanted));
        let joint = start + direction_of(upper_turn * weight).rotate(to_joint);
        let lower_turn = shortest_turn(angle_of(lower_axis) + upper_turn, angle_of(target - joint));
        turn(&mut self.matrices[upper], upper_turn * weight);
        turn(&mut self.matrices[lower], (upper_turn + lower_turn) * weight);
        self.matrices[lower].translation = joint;
    }
}
