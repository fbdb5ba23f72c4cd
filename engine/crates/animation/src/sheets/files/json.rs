//! The JSON atlases of TexturePacker and Aseprite, with the additions of Phaser and Pixi.

use super::{atlas::Atlas, tracks};
use crate::sheets::{Animation, SheetFrame, Slice, sheet::SliceName};
use engine::{
    Error, Result,
    content::AssetFile,
    graphics::Rect,
    plugin::{
        graphics::Tag,
        json,
        spelling::plain_letters,
        storage::{AssetFiles, Failures},
    },
};
use glam::{Vec2, vec2};
use serde::{
    Deserialize, Deserializer,
    de::{MapAccess, SeqAccess, Visitor},
};
use serde_json_lenient::Value;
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
    scale: Option<Number>,
    /// The files of the other pages.
    related_multi_packs: Vec<String>,
    #[serde(rename = "frameTags")]
    tags: Vec<FrameTag>,
    slices: Vec<NamedSlice>,
    layers: Vec<Layer>,
}

#[derive(Deserialize)]
struct Layer {
    #[serde(default)]
    name: String,
}

/// Exporters put some in quotes.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "Value")]
struct Number(f32);

impl TryFrom<Value> for Number {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        match value.to_string().trim_matches('"').trim().parse::<f32>() {
            Ok(number) if number.is_finite() && number >= 0.0 => Ok(Self(number)),
            _ => Err(format!("{:.40} is no number of 0 or more; write one such as 2 or 0.5", value.to_string())),
        }
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Frame {
    #[serde(default)]
    filename: String,
    frame: Area,
    #[serde(default)]
    rotated: bool,
    trimmed: Option<bool>,
    sprite_source_size: Option<KeptPart>,
    source_size: Option<Area>,
    pivot: Option<Point>,
    anchor: Option<Point>,
    scale9_borders: Option<Area>,
    borders: Option<Borders>,
    duration: Option<f32>,
}

/// What trimming left of the whole picture.
#[derive(Clone, Copy, Deserialize)]
struct KeptPart {
    #[serde(default)]
    x: f32,
    #[serde(default)]
    y: f32,
    w: Option<f32>,
    h: Option<f32>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
struct Borders {
    left: f32,
    right: f32,
    top: f32,
    bottom: f32,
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

#[derive(Clone, Copy, Deserialize)]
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
    repeat: Option<Number>,
}

#[derive(Deserialize)]
struct NamedSlice {
    name: SliceName,
    #[serde(default)]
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

impl Area {
    fn in_pixels(self, scale: f32) -> Rect {
        Rect::new(self.x / scale, self.y / scale, self.w / scale, self.h / scale)
    }
}

impl Point {
    fn to_vec2(self) -> Vec2 {
        vec2(self.x, self.y)
    }
}

impl FrameTag {
    fn to_tag(&self) -> Tag {
        let direction = String::from_iter(plain_letters(&self.direction));
        Tag {
            name: self.name.clone(),
            frames: self.from..=self.to,
            starts_backwards: direction.ends_with("reverse"),
            is_ping_pong: direction.starts_with("pingpong"),
            repeats: self.repeat.map_or(0, |count| usize::from(count.0 as u16)),
        }
    }
}

impl Meta {
    /// Texels to a pixel.
    fn scale(&self) -> f32 {
        self.scale.map(|scale| scale.0).filter(|scale| scale.is_normal()).unwrap_or(1.0)
    }
}

impl Frame {
    /// Aseprite counts its inner padding as a part of the frame, but not of what trimming left.
    fn source(&self) -> Rect {
        let source = Rect::from(self.frame);
        let Some(KeptPart { w: Some(width), h: Some(height), .. }) = self.sprite_source_size else { return source };
        let padding = (source.size() - vec2(width, height)) / 2.0;
        let is_padded = padding.x == padding.y && padding.x > 0.0 && padding.x.fract() == 0.0;
        if is_padded && width.min(height) > 0.0 { source.grown(-padding.x) } else { source }
    }

    /// In texels, the size before trimming and the place of the source in that.
    fn untrimmed(&self) -> (Vec2, Vec2) {
        let size = self.source().size();
        let whole = self.source_size.map_or(size, |whole| vec2(whole.w, whole.h));
        // A cell of Aseprite's grid is whole, and has its place in the sprite here.
        if self.trimmed == Some(false) || whole == size {
            return (size, Vec2::ZERO);
        }
        (whole, self.sprite_source_size.map_or(Vec2::ZERO, |part| vec2(part.x, part.y)))
    }
}

pub(super) fn read(text: &str, file: &mut AssetFile) -> Result<Atlas> {
    let mut atlas = Atlas::default();
    let mut first: File = json::parse(text)?;
    add_pages(&mut atlas, &first)?;
    for name in &first.meta.related_multi_packs {
        let path = AssetFile::beside(file.path(), name);
        let text = file.read_text(&path)?;
        let added = json::parse(&text).and_then(|other| add_pages(&mut atlas, &other).map(|()| other));
        first.animations.append(&mut added.map_err(|error| error.context(path.display()))?.animations);
    }
    let data = &mut atlas.data;
    if !first.meta.tags.is_empty() || !first.meta.slices.is_empty() {
        let frames = first.frames.iter().flat_map(|frames| &frames.0);
        let names = Vec::from_iter(frames.map(|frame| &*frame.filename));
        let tags = Vec::from_iter(first.meta.tags.iter().map(FrameTag::to_tag));
        let layers = Vec::from_iter(first.meta.layers.iter().map(|layer| &*layer.name));
        tracks::apply_tags(data, &names, &tags, &layers, file.path())?;
    }
    for (name, frames) in first.animations {
        let timed = |frame: &String| {
            let missing =
                || Error::invalid(format!("the animation \"{name}\" has the frame \"{frame}\", which is not there"));
            data.names.get(frame).map(|&index| (index, data.frames[index].duration)).ok_or_else(missing)
        };
        let frames = frames.iter().map(timed).collect::<Result<_>>()?;
        data.animations.push(Animation { name, frames, looped: true });
    }
    let scale = first.meta.scale();
    for NamedSlice { name, keys } in first.meta.slices {
        for key in keys {
            let center = key.center.map(|center| center.in_pixels(scale));
            let pivot = key.pivot.map(|pivot| pivot.to_vec2() / scale);
            data.slices.push((name.clone(), key.frame, Slice::of_key(key.bounds.in_pixels(scale), center, pivot)));
        }
    }
    Ok(atlas)
}

fn add_pages(atlas: &mut Atlas, file: &File) -> Result {
    if file.frames.is_none() && file.textures.is_empty() {
        return Err(Error::invalid(
            "this is no atlas, for it has no `frames`; export it as \"JSON (Hash)\" or \"JSON (Array)\"",
        ));
    }
    let own = file.frames.as_ref().map(|frames| (&file.meta.image, frames));
    for (image, frames) in own.into_iter().chain(file.textures.iter().map(|page| (&page.image, &page.frames))) {
        atlas.add_page(image, false)?;
        for frame in &frames.0 {
            add_frame(atlas, frame, file.meta.scale());
        }
    }
    Ok(())
}

fn add_frame(atlas: &mut Atlas, frame: &Frame, scale: f32) {
    let (texels, top_left) = frame.untrimmed();
    let whole = texels / scale;
    let duration = frame
        .duration
        .map_or(SheetFrame::USUAL_DURATION, |millis| Duration::from_millis((millis.round() as u32).into()));
    let pivot = frame.anchor.or(frame.pivot).map_or(Vec2::ZERO, |fraction| fraction.to_vec2() * whole);
    let placed = SheetFrame { pivot, scale, ..SheetFrame::new(frame.source(), duration) };
    let index = atlas.add_frame(&frame.filename, placed.trimmed_from(whole, top_left / scale), frame.rotated.into());
    let center = match (frame.scale9_borders, frame.borders) {
        (Some(center), _) => center.in_pixels(scale),
        (None, Some(Borders { left, right, top, bottom })) => {
            Slice::inside_borders(whole, [left, right, top, bottom].map(|side| side / scale))
        }
        (None, None) => return,
    };
    atlas.data.slices.push((frame.filename.clone().into(), index, Slice::panel(whole, center)));
}
