//! Reads skins, and makes a mesh of each image and mesh in them.

use super::{
    values::{Names, Reading, damaged, inside, local_of, or_default_name, refuse_if},
    written::{self, Display, Number, is_on, or},
};
use crate::model::{Binding, Influence, Mesh, Skin};
use glam::{Affine2, Vec2, vec2};
use std::collections::HashMap;

const CORNERS: [Vec2; 4] = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y];

/// The pictures of all the atlases, by name.
pub struct Regions<'a>(HashMap<&'a str, Region<'a>>);

#[derive(Clone, Copy)]
struct Region<'a> {
    written: &'a written::Region,
    page: usize,
    /// How much smaller the atlas was exported.
    scale: f32,
}

impl<'a> Regions<'a> {
    pub fn of(atlases: impl Iterator<Item = &'a written::Atlas>) -> Self {
        let mut regions = HashMap::new();
        for (page, atlas) in atlases.enumerate() {
            let scale = Some(or(atlas.scale, 1.0)).filter(|&scale| scale > 0.0).unwrap_or(1.0);
            regions.extend(atlas.sub_texture.iter().map(|written| (&*written.name, Region { written, page, scale })));
        }
        Self(regions)
    }
}

impl Region<'_> {
    fn is_turned(&self) -> bool {
        is_on(self.written.rotated, false)
    }

    /// A picture that is turned lies a quarter clockwise in its page.
    fn texel_at(&self, fraction: Vec2) -> Vec2 {
        let written::Region { x, y, width, height, .. } = self.written;
        let fraction = if self.is_turned() { vec2(1.0 - fraction.y, fraction.x) } else { fraction };
        vec2(x.0, y.0) + fraction * vec2(width.0, height.0)
    }

    /// What is left of it after trimming, around a pivot in fractions of the whole.
    fn corners_around(&self, pivot: Vec2) -> Vec<Vec2> {
        let written::Region { width, height, frame_x, frame_y, frame_width, frame_height, .. } = self.written;
        let size = if self.is_turned() { vec2(height.0, width.0) } else { vec2(width.0, height.0) };
        let whole = vec2(frame_width.0, frame_height.0);
        let origin = if whole.min_element() > 0.0 { pivot * whole + vec2(frame_x.0, frame_y.0) } else { pivot * size };
        CORNERS.iter().map(|corner| (corner * size - origin) / self.scale).collect()
    }
}

/// `bones` has each bone's number by its place in the file.
pub fn skins(
    written: &[written::Skin],
    slots: &Names<'_>,
    bones: &[usize],
    regions: &Regions<'_>,
) -> Reading<Vec<Skin>> {
    let mut mesh_count = 0;
    let mut read_slot = |slot: &written::SkinSlot| {
        let mut meshes = Vec::new();
        for display in &slot.display {
            mesh_count += 1;
            let read = |display: &Display| inside("display", &display.name, mesh(display, mesh_count, bones, regions));
            meshes.push(inside("slot", &slot.name, display.as_ref().map_or(Ok(None), read))?);
        }
        Ok((slots.find(&slot.name)?, meshes))
    };
    let mut skins = Vec::new();
    for skin in written {
        let mut slots: Vec<_> = skin.slot.iter().map(&mut read_slot).collect::<Reading<_>>()?;
        slots.sort_by_key(|(slot, _)| *slot);
        skins.push(Skin { name: or_default_name(&skin.name).into(), slots });
    }
    skins.sort_by_key(|skin| skin.name != "default");
    Ok(skins)
}

fn points_of(numbers: &[Number]) -> Vec<Vec2> {
    numbers.as_chunks().0.iter().map(|[x, y]| vec2(x.0, y.0)).collect()
}

/// `None` for a bounding box, which is never drawn.
fn mesh(display: &Display, id: usize, bones: &[usize], regions: &Regions<'_>) -> Reading<Option<Mesh>> {
    let kind = display.kind.as_deref().unwrap_or("image").to_ascii_lowercase();
    if kind == "boundingbox" {
        return Ok(None);
    }
    refuse_if(kind == "armature", "armatures inside armatures")?;
    refuse_if(kind != "image" && kind != "mesh", format_args!("displays of the type {kind:?}"))?;
    refuse_if(display.share.is_some(), "linked meshes")?;
    let picture = if display.path.is_empty() { &display.name } else { &display.path };
    let Some(region) = regions.0.get(&**picture) else {
        return damaged(format_args!("the atlas has no picture {picture:?}"));
    };
    let (points, fractions, corners) = if kind == "image" {
        let pivot = display.pivot.as_ref().map_or(Vec2::splat(0.5), |pivot| vec2(pivot.x.0, pivot.y.0));
        (region.corners_around(pivot), CORNERS.to_vec(), vec![[0, 1, 2], [0, 2, 3]])
    } else {
        (points_of(&display.vertices), points_of(&display.uvs), display.triangles.as_chunks().0.to_vec())
    };
    if fractions.len() != points.len()
        || corners.as_flattened().iter().any(|&corner| usize::from(corner) >= points.len())
    {
        return damaged("its vertices, uvs and triangles do not fit each other");
    }
    let is_rigid = display.weights.is_empty();
    let binding = if is_rigid {
        Binding::Rigid(local_of(&display.transform).matrix())
    } else {
        weighted(display, points.len(), bones)?
    };
    let texels = fractions.into_iter().map(|fraction| region.texel_at(fraction)).collect();
    Ok(Some(Mesh { name: display.name.clone(), id, page: region.page, points, texels, corners, binding }))
}

/// `bonePose` has a bone's place in the file and its matrix, for each bone. `weights` has a count for each point, and
/// that many pairs of such a place and a weight.
fn weighted(display: &Display, point_count: usize, all_bones: &[usize]) -> Reading<Binding> {
    refuse_if(display.bone_pose.is_empty(), "weights without a bind pose")?;
    let matrix = |numbers: &[Number; 6]| Affine2::from_cols_array(&numbers.map(|number| number.0));
    let Ok(slot_pose) = display.slot_pose[..].try_into().map(matrix) else {
        return damaged("its slotPose is not six numbers");
    };
    let (mut bones, mut own_numbers) = (Vec::new(), HashMap::new());
    for [place, pose @ ..] in display.bone_pose.as_chunks::<7>().0 {
        let to_bone = matrix(pose).inverse() * slot_pose;
        let Some(&bone) = all_bones.get(place.0 as usize).filter(|_| to_bone.is_finite()) else {
            return damaged("its bonePose names no bone, or flattens one");
        };
        own_numbers.insert(place.0 as usize, bones.len());
        bones.push((bone, to_bone));
    }
    let mut numbers = display.weights.iter().map(|number| number.0);
    let mut influences = Vec::new();
    let read_all = (0..point_count).try_for_each(|point| {
        for _ in 0..numbers.next()? as usize {
            let bone = *own_numbers.get(&(numbers.next()? as usize))?;
            influences.push(Influence { point, bone, weight: numbers.next()? });
        }
        Some(())
    });
    read_all.map_or_else(
        || damaged("its weights are cut short, or name a bone that has no pose"),
        |()| Ok(Binding::Weighted { bones, influences }),
    )
}
