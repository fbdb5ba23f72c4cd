//! Reads an animation's timelines and events.

use super::{
    keys::{angles_track, starts_of, track},
    values::{Names, Reading, angles_of, color_of, damaged, local_of, or_default_name, refuse_if},
    written::{self, Frame, Timeline, Tint, is_on, or},
};
use crate::model::{
    Pull, Skin,
    animation::{Animation, BoneTracks, Deform, EventKind, SkeletonEvent},
    track::Track,
};
use engine::graphics::Color;
use engine_animation::plugin::Length;
use glam::vec2;
use serde::Deserialize;
use std::collections::{HashMap, HashSet};

/// What an animation can name.
pub struct Parts<'a> {
    bones: Names<'a>,
    slots: Names<'a>,
    reaches: Names<'a>,
    slot_count: usize,
    /// Their IDs, by skin, slot and name.
    meshes: HashMap<(&'a str, usize, &'a str), usize>,
    frame_rate: f32,
}

impl<'a> Parts<'a> {
    pub fn new([bones, slots, reaches]: [Names<'a>; 3], slot_count: usize, skins: &'a [Skin], frame_rate: f32) -> Self {
        let mut meshes = HashMap::new();
        for skin in skins {
            for (slot, displays) in &skin.slots {
                meshes.extend(displays.iter().flatten().map(|mesh| ((&*skin.name, *slot, &*mesh.name), mesh.id)));
            }
        }
        Self { bones, slots, reaches, slot_count, meshes, frame_rate }
    }
}

pub fn read(written: &written::Animation, parts: &Parts<'_>) -> Reading<Animation> {
    refuse_if(!written.timeline.is_empty(), "the timelines of the data version 5.6")?;
    let timelines = || [&written.bone, &written.slot, &written.ffd, &written.ik].into_iter().flatten();
    let has_own_time = timelines().any(|timeline| or(timeline.scale, 1.0) != 1.0 || timeline.offset.0 != 0.0);
    refuse_if(has_own_time, "timelines with a scale or an offset of their own")?;
    let (count, frames_per_second) = (written.duration, parts.frame_rate / or(written.scale, 1.0));
    if !(1e-3..=1e6).contains(&frames_per_second) {
        return damaged(format_args!("it has {frames_per_second} frames a second"));
    }
    let read_displays = |slot: &Timeline| {
        Ok((parts.slots.find(&slot.name)?, track(either(&slot.display_frame, slot), count, display_of)?))
    };
    let read_colors = |slot: &Timeline| {
        Ok((parts.slots.find(&slot.name)?, track(either(&slot.color_frame, slot), count, frames_color)?))
    };
    let read_pulls = |ik: &Timeline| {
        let pull_of = |frame: &Frame| {
            Ok(Pull { weight: or(frame.weight, 1.0), bends_positive: is_on(frame.bend_positive, true) })
        };
        Ok((parts.reaches.find(&ik.name)?, track(&ik.frame, count, pull_of)?))
    };
    let rounds = Some(written.play_times.unwrap_or(1)).filter(|&times| times > 0);
    Ok(Animation {
        name: or_default_name(&written.name).into(),
        length: Length { seconds: f64::from(count) / f64::from(frames_per_second), rounds },
        frame_count: count as f32,
        frames_per_second,
        bones: written.bone.iter().map(|timeline| bone_tracks(timeline, count, parts)).collect::<Reading<_>>()?,
        displays: sorted(&written.slot, read_displays)?,
        colors: sorted(&written.slot, read_colors)?,
        deforms: sorted(&written.ffd, |timeline| deforms(timeline, count, parts))?,
        pulls: sorted(&written.ik, read_pulls)?,
        order: track(&written.z_order.frame, count, |frame| moved_slots(frame, parts.slot_count))?,
        events: events(written, frames_per_second),
    })
}

/// Older versions have one list of frames for all that a timeline changes.
fn either<'a>(own: &'a [Frame], timeline: &'a Timeline) -> &'a [Frame] {
    if own.is_empty() { &timeline.frame } else { own }
}

fn sorted<T>(
    timelines: &[Timeline],
    read: impl Fn(&Timeline) -> Reading<(usize, Track<T>)>,
) -> Reading<Vec<(usize, Track<T>)>> {
    let mut tracks: Vec<_> = timelines.iter().map(read).collect::<Reading<_>>()?;
    tracks.retain(|(_, track)| !track.0.is_empty());
    tracks.sort_by_key(|(number, _)| *number);
    Ok(tracks)
}

fn bone_tracks(timeline: &Timeline, count: u32, parts: &Parts<'_>) -> Reading<BoneTracks> {
    let bone = parts.bones.find(&timeline.name)?;
    if !timeline.frame.is_empty() {
        return Ok(BoneTracks {
            bone,
            position: track(&timeline.frame, count, |frame| Ok(local_of(&frame.transform).position))?,
            angles: angles_track(&timeline.frame, count, |frame| angles_of(&frame.transform))?,
            scale: track(&timeline.frame, count, |frame| Ok(local_of(&frame.transform).scale))?,
        });
    }
    let pair_or = |usual| move |frame: &Frame| Ok(vec2(or(frame.x, usual), or(frame.y, usual)));
    let angles = |frame: &Frame| [frame.rotate, frame.skew].map(|degrees| f64::from(degrees.0).to_radians());
    Ok(BoneTracks {
        bone,
        position: track(&timeline.translate_frame, count, pair_or(0.0))?,
        angles: angles_track(&timeline.rotate_frame, count, angles)?,
        scale: track(&timeline.scale_frame, count, pair_or(1.0))?,
    })
}

fn display_of(frame: &Frame) -> Reading<Option<usize>> {
    let index = frame.value.as_ref().and_then(|value| value.as_f64()).unwrap_or(frame.display_index.into());
    Ok((index >= 0.0).then_some(index as usize))
}

fn frames_color(frame: &Frame) -> Reading<Color> {
    match frame.value.as_ref().filter(|value| value.is_object()).map(Tint::deserialize) {
        Some(Ok(tint)) => color_of(&tint),
        Some(Err(cause)) => damaged(format_args!("a colour cannot be read: {cause}")),
        None => color_of(&frame.color),
    }
}

fn deforms(timeline: &Timeline, count: u32, parts: &Parts<'_>) -> Reading<(usize, Track<Deform>)> {
    let key = (or_default_name(&timeline.skin), parts.slots.find(&timeline.slot)?, &*timeline.name);
    let Some(&mesh) = parts.meshes.get(&key) else {
        return damaged(format_args!("there is no mesh {:?} to deform", timeline.name));
    };
    let deform_of = |frame: &Frame| {
        Ok(Deform { skipped: frame.offset, numbers: frame.vertices.iter().map(|number| number.0).collect() })
    };
    Ok((mesh, track(&timeline.frame, count, deform_of)?))
}

/// The file has pairs of a slot and how far it is moved.
fn moved_slots(frame: &Frame, slot_count: usize) -> Reading<Vec<(usize, usize)>> {
    let (mut slots, mut places, mut moved) = (HashSet::new(), HashSet::new(), Vec::new());
    for &[slot, offset] in frame.z_order.as_chunks().0 {
        let [slot, place] =
            [slot, slot.saturating_add(offset)].map(|number| usize::try_from(number).unwrap_or(usize::MAX));
        if slot.max(place) >= slot_count || !slots.insert(slot) || !places.insert(place) {
            return damaged("a change of the slots' order does not fit them");
        }
        moved.push((slot, place));
    }
    moved.sort_unstable_by_key(|&(_, place)| place);
    Ok(moved)
}

fn events(written: &written::Animation, frames_per_second: f32) -> Vec<(f32, SkeletonEvent)> {
    let mut events = Vec::new();
    let of_bones = written.bone.iter().map(|timeline| (&*timeline.name, &timeline.frame));
    for (bone, frames) in [("", &written.frame)].into_iter().chain(of_bones) {
        for (start, frame) in starts_of(frames) {
            events.extend(events_of(frame, bone).map(|event| (start / frames_per_second, event)));
        }
    }
    events.sort_by(|one, other| one.0.total_cmp(&other.0));
    events
}

fn events_of(frame: &Frame, bone: &str) -> impl Iterator<Item = SkeletonEvent> {
    let plain = move |name: &String, kind| SkeletonEvent {
        name: name.clone(),
        kind,
        bone: bone.into(),
        ints: Vec::new(),
        floats: Vec::new(),
        strings: Vec::new(),
    };
    let full = move |event: &written::Event, usual_kind| {
        let kind = match event.kind.as_ref().map(|kind| kind.to_string().to_ascii_lowercase()).as_deref() {
            Some("0" | "\"play\"") => EventKind::Action,
            Some("10" | "\"frame\"") => EventKind::Plain,
            Some("11" | "\"sound\"") => EventKind::Sound,
            _ => usual_kind,
        };
        let (ints, strings, floats) =
            (event.ints.clone(), event.strings.clone(), event.floats.iter().map(|number| number.0).collect());
        let bone = if event.bone.is_empty() { bone.into() } else { event.bone.clone() };
        SkeletonEvent { bone, ints, floats, strings, ..plain(&event.name, kind) }
    };
    let single =
        [(&frame.event, EventKind::Plain), (&frame.sound, EventKind::Sound), (&frame.action, EventKind::Action)];
    let single = single.into_iter().filter(|(name, _)| !name.is_empty()).map(move |(name, kind)| plain(name, kind));
    let listed = frame.events.iter().map(move |event| full(event, EventKind::Plain));
    single.chain(listed).chain(frame.actions.iter().map(move |event| full(event, EventKind::Action)))
}
