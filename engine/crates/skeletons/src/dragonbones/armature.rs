//! Reads an armature's bones, reaches and slots.

use super::{
    animations::{self, Parts},
    displays::{self, Regions},
    values::{Names, Reading, color_of, damaged, inside, local_of, refuse_if},
    written::{self, is_on, or},
};
use crate::model::{Armature, Bone, Inherits, Pull, Reach, Slot};
use engine::graphics::Blend;

const USUAL_FRAME_RATE: f32 = 24.0;

pub fn read(written: &written::Armature, files_frame_rate: f32, regions: &Regions<'_>) -> Reading<Armature> {
    refuse_if(!written.path.is_empty(), "path constraints")?;
    let order = bone_order(written)?;
    let bone_names = Names::new("bone", order.iter().map(|&number| &written.bone[number].name))?;
    let read_bone =
        |&number: &usize| inside("bone", &written.bone[number].name, bone(&written.bone[number], &bone_names));
    let mut bones: Vec<_> = order.iter().map(read_bone).collect::<Reading<_>>()?;

    let mut reaches = Vec::new();
    for ik in &written.ik {
        let last = bone_names.find(&ik.bone)?;
        let upper = bones[last].parent.filter(|_| ik.chain > 0);
        bones[upper.unwrap_or(last)].reaches.push(reaches.len());
        let setup = Pull { weight: or(ik.weight, 1.0), bends_positive: is_on(ik.bend_positive, true) };
        reaches.push(Reach { child: upper.map(|_| last), target: bone_names.find(&ik.target)?, setup });
    }
    let reach_names = Names::new("IK constraint", written.ik.iter().map(|ik| &ik.name))?;
    let slot_names = Names::new("slot", written.slot.iter().map(|slot| &slot.name))?;
    let slots = written
        .slot
        .iter()
        .map(|written| inside("slot", &written.name, slot(written, &bone_names)))
        .collect::<Reading<_>>()?;

    let bones_as_written: Vec<_> =
        written.bone.iter().map(|bone| bone_names.find(&bone.name)).collect::<Reading<_>>()?;
    let skins = displays::skins(&written.skin, &slot_names, &bones_as_written, regions)?;
    let frame_rate =
        [written.frame_rate.0, files_frame_rate].into_iter().find(|&rate| rate > 0.0).unwrap_or(USUAL_FRAME_RATE);
    let parts = Parts::new([bone_names, slot_names, reach_names], written.slot.len(), &skins, frame_rate);
    let read_animation =
        |written: &written::Animation| inside("animation", &written.name, animations::read(written, &parts));
    let animations = written.animation.iter().map(read_animation).collect::<Reading<_>>()?;
    Ok(Armature { bones, reaches, slots, skins, animations })
}

/// The bones' numbers in the file, with each after its parent and after what it reaches for.
fn bone_order(written: &written::Armature) -> Reading<Vec<usize>> {
    let names = Names::new("bone", written.bone.iter().map(|bone| &bone.name))?;
    let parent_of = |bone: &written::Bone| (!bone.parent.is_empty()).then(|| names.find(&bone.parent)).transpose();
    let parents: Vec<_> =
        written.bone.iter().map(|bone| inside("bone", &bone.name, parent_of(bone))).collect::<Reading<_>>()?;
    let mut needs = Vec::from_iter(parents.iter().enumerate().filter_map(|(bone, parent)| Some((bone, (*parent)?))));
    for ik in &written.ik {
        let ends = names.find(&ik.bone).and_then(|last| Ok((last, names.find(&ik.target)?)));
        let (last, target) = inside("IK constraint", &ik.name, ends)?;
        inside("IK constraint", &ik.name, refuse_if(ik.chain > 1, "chains of more than two bones"))?;
        needs.push((parents[last].filter(|_| ik.chain > 0).unwrap_or(last), target));
    }
    let (mut unmet, mut followers) = (vec![0; parents.len()], vec![Vec::new(); parents.len()]);
    for (bone, needed) in needs {
        unmet[bone] += 1;
        followers[needed].push(bone);
    }
    let mut order = Vec::from_iter((0..parents.len()).filter(|&bone| unmet[bone] == 0));
    let mut next = 0;
    while let Some(&bone) = order.get(next) {
        for &follower in &followers[bone] {
            unmet[follower] -= 1;
            if unmet[follower] == 0 {
                order.push(follower);
            }
        }
        next += 1;
    }
    match unmet.iter().position(|&count| count > 0) {
        Some(bone) => {
            damaged(format_args!("the bone {:?} is in a circle of parents or IK targets", written.bone[bone].name))
        }
        None => Ok(order),
    }
}

fn bone(written: &written::Bone, names: &Names<'_>) -> Reading<Bone> {
    refuse_if(written.kind.as_deref().is_some_and(|kind| !kind.eq_ignore_ascii_case("bone")), "surfaces")?;
    refuse_if(or(written.alpha, 1.0) != 1.0, "the opacities of bones")?;
    Ok(Bone {
        name: written.name.clone(),
        parent: (!written.parent.is_empty()).then(|| names.find(&written.parent)).transpose()?,
        setup: local_of(&written.transform),
        length: written.length.0,
        inherits: Inherits {
            position: is_on(written.inherit_translation, true),
            rotation: is_on(written.inherit_rotation, true),
            scale: is_on(written.inherit_scale, true),
            reflection: is_on(written.inherit_reflection, true),
        },
        reaches: Vec::new(),
    })
}

fn slot(written: &written::Slot, bones: &Names<'_>) -> Reading<Slot> {
    refuse_if(written.z_index.0 != 0.0, "z-indices")?;
    refuse_if(or(written.alpha, 1.0) != 1.0, "opacities beside a slot's colour")?;
    let mode = written.blend_mode.as_deref().unwrap_or("normal").to_ascii_lowercase();
    let blends = [
        ("normal", Blend::Alpha),
        ("add", Blend::Add),
        ("multiply", Blend::Multiply),
        ("screen", Blend::Screen),
        ("subtract", Blend::Subtract),
    ];
    let blend = blends.iter().find(|(name, _)| *name == mode).map(|&(_, blend)| blend);
    refuse_if(blend.is_none(), format_args!("blend modes such as {mode:?}"))?;
    Ok(Slot {
        name: written.name.clone(),
        bone: bones.find(&written.parent)?,
        display: written.display_index.try_into().ok(),
        color: color_of(&written.color)?,
        blend: blend.unwrap_or_default(),
    })
}
