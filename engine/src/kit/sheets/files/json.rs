//! The JSON atlases of TexturePacker and Aseprite, with the additions of Phaser and Pixi.

use super::{atlas::Atlas, tags};
use crate::{
    Error, Result,
    base::json,
    content::AssetFile,
    graphics::{Rect, aseprite::Tag},
    sheets::{Animation, SheetFrame, Slice, sheet::SliceName},
};
use glam::{Vec2, vec2};
use serde::{
    Deserialize, Deserializer,
    de::{MapAccess, SeqAccess, Visitor},
};
use std::{collections::BTreeMap, time::Duration};

#[derive(Deserialize)]
struct File {
    frames: Option<Frames>,
    #[serde(default)]
    textures: Vec<Page>,
    #[serde(default)]
    animations: BTreeMap<String, Vec<String>>,
    #[serde(default)]
    meta: Meta,
}

#[derive(Deserialize)]
struct Page {
    image: String,
    frames: Frames,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Meta {
    image: String,
    /// The files of the other pages.
    related_multi_packs: Vec<String>,
    #[serde(rename = "frameTags")]
    tags: Vec<FrameTag>,
    slices: Vec<NamedSlice>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Frame {
    #[serde(default)]
    filename: String,
    frame: Area,
    #[serde(default)]
    rotated: bool,
    sprite_source_size: Option<Area>,
    source_size: Option<Area>,
    pivot: Option<Point>,
    anchor: Option<Point>,
    scale9_borders: Option<Area>,
    duration: Option<f32>,
}

#[derive(Clone, Copy, Deserialize)]
struct Area {
    #[serde(default)]
    x: f32,
    #[serde(default)]
    y: f32,
    w: f32,
    h: f32,
}

#[derive(Deserialize)]
struct Point {
    x: f32,
    y: f32,
}

#[derive(Deserialize)]
struct FrameTag {
    name: String,
    from: usize,
    to: usize,
    #[serde(default)]
    direction: String,
    /// A number, which Aseprite puts in quotes.
    repeat: Option<serde_json_lenient::Value>,
}

#[derive(Deserialize)]
struct NamedSlice {
    name: SliceName,
    keys: Vec<SliceKey>,
}

#[derive(Deserialize)]
struct SliceKey {
    frame: usize,
    bounds: Area,
    center: Option<Area>,
    pivot: Option<Point>,
}

/// A list, or a map by name whose order counts.
struct Frames(Vec<Frame>);

impl<'de> Deserialize<'de> for Frames {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Frames {
    type Value = Self;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("a list or a map of frames")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<Self, A::Error> {
        while let Some(frame) = list.next_element()? {
            self.0.push(frame);
        }
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((filename, frame)) = map.next_entry()? {
            self.0.push(Frame { filename, ..frame });
        }
        Ok(self)
    }
}

impl From<Area> for Rect {
    fn from(Area { x, y, w, h }: Area) -> Self {
        Self::new(x, y, w, h)
    }
}

impl Point {
    fn to_vec2(&self) -> Vec2 {
        vec2(self.x, self.y)
    }
}

pub(super) fn read(text: &str, file: &mut AssetFile) -> Result<Atlas> {
    let (mut atlas, mut first) = (Atlas::default(), json::parse::<File>(text)?);
    add_pages(&mut atlas, &mut first)?;
    for name in &first.meta.related_multi_packs {
        let path = AssetFile::beside(file.path(), name);
        let text = file.read_text(&path)?;
        let added = json::parse(&text).and_then(|mut other| add_pages(&mut atlas, &mut other).map(|()| other));
        first.animations.append(&mut added.map_err(|error| error.context(path.display()))?.animations);
    }
    let data = &mut atlas.data;
    let to_tag = |tag: FrameTag| Tag {
        name: tag.name,
        frames: tag.from..=tag.to,
        starts_backwards: tag.direction.ends_with("reverse"),
        is_ping_pong: tag.direction.starts_with("pingpong"),
        repeats: tag
            .repeat
            .and_then(|count| count.to_string().trim_matches('"').parse::<u16>().ok())
            .map_or(0, usize::from),
    };
    data.animations = tags::animations(first.meta.tags.into_iter().map(to_tag), &data.frames)?;
    for (name, frames) in first.animations {
        let timed = |frame: &String| {
            let missing =
                || Error::invalid(format!("the animation \"{name}\" has the frame \"{frame}\", which is not there"));
            data.names.get(frame).map(|&index| (index, data.frames[index].duration)).ok_or_else(missing)
        };
        let frames = frames.iter().map(timed).collect::<Result<_>>()?;
        data.animations.push(Animation { name, frames, looped: true });
    }
    for NamedSlice { name, keys } in first.meta.slices {
        data.slices.extend(keys.into_iter().map(|key| {
            let (center, pivot) = (key.center.map(Rect::from), key.pivot.map(|it| it.to_vec2()));
            (name.clone(), key.frame, Slice { bounds: key.bounds.into(), center, pivot })
        }));
    }
    Ok(atlas)
}

fn add_pages(atlas: &mut Atlas, file: &mut File) -> Result {
    let own = file.frames.take().map(|frames| Page { image: file.meta.image.clone(), frames });
    if own.is_none() && file.textures.is_empty() {
        return Err(Error::invalid(
            "this is no atlas, for it has no `frames`; export it as \"JSON (Hash)\" or \"JSON (Array)\"",
        ));
    }
    for page in own.into_iter().chain(file.textures.drain(..)) {
        atlas.add_page(&page.image, false)?;
        page.frames.0.into_iter().for_each(|frame| add_frame(atlas, frame));
    }
    Ok(())
}

fn add_frame(atlas: &mut Atlas, frame: Frame) {
    let source = Rect::from(frame.frame);
    let whole = frame.source_size.map_or(source, Rect::from).size();
    let trimmed_top_left = frame.sprite_source_size.map_or(Vec2::ZERO, |part| vec2(part.x, part.y));
    let duration = frame
        .duration
        .map_or(SheetFrame::USUAL_DURATION, |millis| Duration::from_millis((millis.round() as u32).into()));
    let placed = SheetFrame {
        trimmed_top_left,
        trimmed_bottom_right: whole - trimmed_top_left - source.size(),
        pivot: frame.pivot.or(frame.anchor).map_or(Vec2::ZERO, |fraction| fraction.to_vec2() * whole),
        ..SheetFrame::new(source, duration)
    };
    let index = atlas.add_frame(&frame.filename, placed, frame.rotated.into());
    if let Some(center) = frame.scale9_borders {
        let slice = Slice { bounds: Rect::from_top_left(Vec2::ZERO, whole), center: Some(center.into()), pivot: None };
        atlas.data.slices.push((frame.filename.into(), index, slice));
    }
}
