//! The animations of Aseprite's JSON export, whose frames may be split by sprite, layer and tag.

use super::{
    frame_names::{self, FrameName},
    tags::{self, Animations},
};
use crate::sheets::sheet::SheetData;
use engine::{
    Error, Result,
    plugin::{graphics::Tag, storage::Failures},
};
use rustc_hash::{FxHashMap, FxHashSet};
use std::{
    collections::{BTreeMap, BTreeSet},
    path::Path,
};

const MAX_ANIMATIONS: u64 = 1 << 20;

/// The frames of one layer of one sprite.
#[derive(Default)]
struct Track<'a> {
    sprite: &'a str,
    layer: &'a str,
    /// The numbers in the sheet, by those in the sprite.
    frames: BTreeMap<usize, usize>,
    /// Split by tag, a frame that two tags share is there for each.
    frames_of_tags: FxHashMap<(&'a str, usize), usize>,
}

impl Track<'_> {
    fn frames_of(&self, tag: &Tag) -> Vec<usize> {
        let from_its_start = self.frames.range(tag.frames.start()..);
        let inside = from_its_start.take_while(|(number, _)| tag.frames.contains(number));
        inside.map(|(&number, frame)| *self.frames_of_tags.get(&(&tag.name, number)).unwrap_or(frame)).collect()
    }

    /// As in "hero/body/run". It names only what the sheet has several of.
    fn name_of(&self, tag: &Tag, has_many_sprites: bool) -> String {
        let sprite = if has_many_sprites { self.sprite } else { "" };
        let parts = [sprite, self.layer, &tag.name];
        Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty())).join("/")
    }
}

/// Adds the animations, and notes which frame of its sprite each frame is. `names` are those of the sheet's frames.
pub(super) fn apply_tags(data: &mut SheetData, names: &[&str], tags: &[Tag], layers: &[&str], path: &Path) -> Result {
    let Some(names) = frame_names::read(names, tags, layers) else { return apply_by_place(data, tags, path) };
    let tracks = tracks_of(&names);
    let mut sprites = Vec::from_iter(tracks.iter().map(|track| track.sprite));
    sprites.dedup();
    let Some(owners) = owners_of(tags, &sprites) else { return apply_by_place(data, tags, path) };
    let mut by_sprite = FxHashMap::<_, Vec<_>>::default();
    for track in &tracks {
        by_sprite.entry(track.sprite).or_default().push(track);
    }
    if owners.iter().map(|owner| by_sprite[owner].len() as u64).sum::<u64>() > MAX_ANIMATIONS {
        return Err(Error::invalid(format!(
            "its layers and tags make more than {MAX_ANIMATIONS} animations; split it"
        )));
    }
    let mut animations = Animations::new(&data.frames);
    let mut named = FxHashSet::default();
    for (tag, owner) in tags.iter().zip(owners) {
        for track in &by_sprite[owner] {
            let frames = track.frames_of(tag);
            // The tag's own name goes to the first track that has any of its frames.
            if !frames.is_empty() && named.insert(&tag.name) {
                animations.add(tag.name.clone(), tag, frames.clone())?;
            }
            if tracks.len() > 1 {
                animations.add(track.name_of(tag, sprites.len() > 1), tag, frames)?;
            }
        }
    }
    data.animations = animations.finish();
    data.numbers_in_sprite = names.iter().map(|name| name.number).collect();
    Ok(())
}

/// For names that do not say which frame is which.
fn apply_by_place(data: &mut SheetData, tags: &[Tag], path: &Path) -> Result {
    if let Some(tag) = tags.iter().find(|tag| *tag.frames.end() >= data.frames.len()) {
        log::warn!(
            "{}: the tag {:?} reaches past the last frame, and the names do not say which frames were left out; \
             export it with {{frame}} in the format of the names",
            path.display(),
            tag.name
        );
    }
    data.animations = tags::animations(tags, &data.frames)?;
    Ok(())
}

fn tracks_of<'a>(names: &[FrameName<'a>]) -> Vec<Track<'a>> {
    let mut tracks = Vec::new();
    let mut places = FxHashMap::default();
    for (frame, &FrameName { sprite, layer, tag, number }) in names.iter().enumerate() {
        let place = *places.entry((sprite, layer)).or_insert_with(|| {
            tracks.push(Track { sprite, layer, ..Track::default() });
            tracks.len() - 1
        });
        let track = &mut tracks[place];
        track.frames.entry(number).or_insert(frame);
        if let Some(tag) = tag {
            track.frames_of_tags.insert((tag, number), frame);
        }
    }
    tracks
}

/// The sprite of each tag, or `None` if the file does not tell.
fn owners_of<'a>(tags: &[Tag], sprites: &[&'a str]) -> Option<Vec<&'a str>> {
    if let [only] = *sprites {
        return Some(vec![only; tags.len()]);
    }
    // A tag's name may start with its sprite's. The longest counts.
    let known = FxHashSet::from_iter(sprites.iter().copied());
    let lengths = BTreeSet::from_iter(sprites.iter().map(|sprite| sprite.len()));
    let named_in = |tag: &Tag| {
        lengths.range(..=tag.name.len()).rev().find_map(|&length| known.get(tag.name.get(..length)?).copied())
    };
    if let Some(owners) = tags.iter().map(named_in).collect() {
        return Some(owners);
    }
    // Each sprite lists its tags by their first frames, and the longer of two first. Two that start together are more
    // often those of two sprites.
    let by_start = |one: &Tag, next: &Tag| one.frames.start() < next.frames.start();
    let is_nested =
        |one: &Tag, next: &Tag| one.frames.start() == next.frames.start() && one.frames.end() > next.frames.end();
    let mut lists = Vec::from_iter(tags.chunk_by(by_start));
    if lists.len() > sprites.len() {
        lists = tags.chunk_by(|one, next| by_start(one, next) || is_nested(one, next)).collect();
    }
    let owners = lists.iter().zip(sprites).flat_map(|(list, &sprite)| std::iter::repeat_n(sprite, list.len()));
    (lists.len() == sprites.len()).then(|| owners.collect())
}
