//! Reads the chunks that change the picture or its animations. The pixels stay packed.

use super::damaged;
use crate::{
    Error, Result,
    base::text_file,
    graphics::{Image, Rect},
};
use glam::{IVec2, UVec2, Vec2, ivec2, uvec2};
use std::{collections::BTreeMap, rc::Rc, sync::Arc, time::Duration};

const HEADER_BYTES: usize = 128;
const MAX_GROUP_DEPTH: usize = 64;

/// The contents of an .aseprite file.
pub struct Aseprite<'a> {
    /// The size of a frame, in pixels.
    pub size: UVec2,
    /// Its frames, in order.
    pub frames: Vec<Frame<'a>>,
    /// Its animations.
    pub tags: Vec<Tag>,
    /// The keys of all its slices.
    pub slices: Vec<SliceKey>,
    /// 1 for indexed colour, 2 for grey and 4 for RGBA.
    pub(super) pixel_bytes: usize,
    pub(super) transparent_index: u8,
    /// Whether a group is flattened by itself and then blended, as a layer is.
    pub(super) composes_groups: bool,
    pub(super) layers: Vec<Layer>,
    pub(super) tilesets: BTreeMap<u32, Tileset<'a>>,
}

pub(super) type Palette = [[u8; 4]; 256];

pub struct Frame<'a> {
    pub duration: Duration,
    pub(super) palette: Rc<Palette>,
    /// By layer.
    pub(super) cels: BTreeMap<usize, Cel<'a>>,
}

/// A named run of frames.
pub struct Tag {
    /// Its name.
    pub name: String,
    /// The numbers of its frames.
    pub frames: std::ops::RangeInclusive<usize>,
    /// Whether it starts at its last frame.
    pub starts_backwards: bool,
    /// Whether it turns round at each end.
    pub is_ping_pong: bool,
    /// 0 is for ever.
    pub repeats: usize,
}

pub struct SliceKey {
    pub name: Arc<str>,
    pub frame: usize,
    pub bounds: Rect,
    pub center: Option<Rect>,
    pub pivot: Option<Vec2>,
}

pub(super) struct Layer {
    /// False also for a reference layer, and inside a hidden group.
    pub is_shown: bool,
    pub is_background: bool,
    /// Those that it lies in, the outermost first.
    pub groups: Vec<u16>,
    /// How many layers are below it in its own group.
    pub place_in_group: usize,
    pub blend_mode: u16,
    pub opacity: u8,
    pub tileset: Option<u32>,
}

#[derive(Clone, Copy)]
pub(super) struct Cel<'a> {
    pub position: IVec2,
    pub opacity: u8,
    pub z_index: i16,
    pub content: Packed<'a>,
    /// In a tilemap, the bits of a tile that are its number, and its flips in x, y and the diagonal.
    pub tile_masks: Option<[u32; 4]>,
}

/// Rows of pixels or of tiles.
#[derive(Clone, Copy)]
pub(super) struct Packed<'a> {
    pub size: UVec2,
    pub item_bytes: usize,
    pub is_compressed: bool,
    pub bytes: &'a [u8],
}

pub(super) struct Tileset<'a> {
    pub tile_size: UVec2,
    pub is_first_empty: bool,
    /// One tile under another. `None` if they are in another file.
    pub tiles: Option<Packed<'a>>,
}

struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn take(&mut self, count: usize) -> Result<&'a [u8]> {
        self.0.split_off(..count).ok_or_else(|| damaged("a part is missing"))
    }

    fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        self.take(N).map(|bytes| std::array::from_fn(|at| bytes[at]))
    }

    fn skip(&mut self, count: usize) -> Result<&mut Self> {
        self.take(count).map(|_| self)
    }

    fn byte(&mut self) -> Result<u8> {
        self.array().map(u8::from_le_bytes)
    }

    fn word(&mut self) -> Result<u16> {
        self.array().map(u16::from_le_bytes)
    }

    fn dword(&mut self) -> Result<u32> {
        self.array().map(u32::from_le_bytes)
    }

    fn size(&mut self) -> Result<UVec2> {
        Ok(uvec2(self.word()?.into(), self.word()?.into()))
    }

    fn point(&mut self) -> Result<Vec2> {
        Ok(uvec2(self.dword()?, self.dword()?).as_ivec2().as_vec2())
    }

    fn rect(&mut self) -> Result<Rect> {
        Ok(Rect::from_top_left(self.point()?, self.point()?))
    }

    fn string(&mut self) -> Result<String> {
        let length = self.word()?;
        let text = text_file::decode(self.take(length.into())?);
        Ok(text.map_err(|_| damaged("the name of a tag or slice is not valid UTF-8"))?.into())
    }

    fn skip_string(&mut self) -> Result<&mut Self> {
        let length = self.word()?;
        self.skip(length.into())
    }

    /// A frame or a chunk, which starts with its own length.
    fn part(&mut self) -> Result<Self> {
        let length = self.dword()?.saturating_sub(4);
        self.take(length as usize).map(Self)
    }
}

impl<'a> Aseprite<'a> {
    /// Whether the bytes start like an .aseprite file.
    pub fn is_one(bytes: &[u8]) -> bool {
        bytes.get(4..6) == Some(&[0xe0, 0xa5])
    }

    /// Reads a file.
    ///
    /// # Errors
    ///
    /// If the file is damaged.
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        let mut rest = Reader(bytes);
        let mut header = Reader(rest.take(HEADER_BYTES)?);
        let (frame_count, size, depth) = (header.skip(6)?.word()?, header.size()?, header.word()?);
        let (flags, default_milliseconds) = (header.dword()?, header.word()?);
        Image::checked_area(size.x, size.y)?;
        if ![8, 16, 32].contains(&depth) || frame_count == 0 {
            return Err(damaged(format_args!("it has {frame_count} frames of {depth} bits to a pixel")));
        }
        let mut file = Self {
            size,
            frames: Vec::new(),
            tags: Vec::new(),
            slices: Vec::new(),
            pixel_bytes: usize::from(depth / 8),
            transparent_index: header.skip(8)?.byte()?,
            composes_groups: flags & 2 != 0,
            layers: Vec::new(),
            tilesets: BTreeMap::new(),
        };
        let (mut palette, mut has_new_palette) = (Rc::new([[0, 0, 0, 255]; 256]), false);
        for _ in 0..frame_count {
            let (mut frame, mut cels) = (rest.part()?, BTreeMap::new());
            if frame.word()? != 0xf1fa {
                return Err(damaged("a frame does not start as one should"));
            }
            let (old_count, milliseconds, count) = (frame.word()?, frame.word()?, frame.skip(2)?.dword()?);
            for _ in 0..if count == 0 { old_count.into() } else { count } {
                let mut chunk = frame.part()?;
                match chunk.word()? {
                    kind @ (0x0004 | 0x0011) if !has_new_palette => {
                        read_old_palette(chunk, if kind == 0x0004 { 255 } else { 63 }, Rc::make_mut(&mut palette))?
                    }
                    0x2019 => has_new_palette = read_palette(chunk, Rc::make_mut(&mut palette)).map(|()| true)?,
                    0x2004 => file.read_layer(chunk, flags & 1 != 0)?,
                    0x2005 => cels.extend(file.read_cel(chunk)?),
                    0x2018 => file.read_tags(chunk)?,
                    0x2021 => file.read_slices(chunk)?,
                    0x2022 => file.read_slice(&mut chunk)?,
                    0x2023 => file.read_tileset(chunk)?,
                    // Colour profiles, user data and the like.
                    _ => {}
                }
            }
            let milliseconds = if milliseconds == 0 { default_milliseconds } else { milliseconds };
            file.frames.push(Frame {
                duration: Duration::from_millis(milliseconds.into()),
                palette: palette.clone(),
                cels,
            });
        }
        Ok(file)
    }

    fn read_layer(&mut self, mut chunk: Reader, has_opacity: bool) -> Result {
        const VISIBLE: u16 = 1;
        const BACKGROUND: u16 = 8;
        const REFERENCE: u16 = 64;
        let (flags, kind, depth) = (chunk.word()?, chunk.word()?, usize::from(chunk.word()?));
        let blend_mode = chunk.skip(4)?.word()?;
        let opacity = chunk.byte()?;
        chunk.skip(3)?.skip_string()?;
        if depth > MAX_GROUP_DEPTH || self.layers.len() > u16::MAX.into() {
            return Err(Error::invalid(format!(
                "it is past the limit of 65,536 layers in groups {MAX_GROUP_DEPTH} deep; flatten some of them"
            )));
        }
        let last = self.layers.last().map(|last| last.groups.iter().copied().chain([(self.layers.len() - 1) as u16]));
        let groups = Vec::from_iter(last.into_iter().flatten().take(depth));
        let place_in_group = self.sibling_below(groups.len()).map_or(0, |below| below.place_in_group + 1);
        let is_background = flags & BACKGROUND != 0;
        self.layers.push(Layer {
            is_shown: flags & (VISIBLE | REFERENCE) == VISIBLE
                && groups.last().is_none_or(|&group| self.layers[usize::from(group)].is_shown),
            is_background,
            groups,
            place_in_group,
            blend_mode: if is_background { 0 } else { blend_mode },
            opacity: if has_opacity && !is_background { opacity } else { 255 },
            tileset: (kind == 2).then(|| chunk.dword()).transpose()?,
        });
        Ok(())
    }

    /// Of a new layer at this depth. It is the last layer, or one of that layer's groups.
    fn sibling_below(&self, depth: usize) -> Option<&Layer> {
        let last = self.layers.last()?;
        if last.groups.len() == depth { Some(last) } else { self.layers.get(usize::from(*last.groups.get(depth)?)) }
    }

    fn read_cel(&self, mut chunk: Reader<'a>) -> Result<Option<(usize, Cel<'a>)>> {
        let (layer, x, y) = (usize::from(chunk.word()?), chunk.word()? as i16, chunk.word()? as i16);
        let (opacity, kind, z_index) = (chunk.byte()?, chunk.word()?, chunk.word()? as i16);
        chunk.skip(5)?;
        let (content, tile_masks) = match kind {
            0 | 2 => {
                let size = chunk.size()?;
                (Packed { size, item_bytes: self.pixel_bytes, is_compressed: kind == 2, bytes: chunk.0 }, None)
            }
            1 => match self.frames.get(usize::from(chunk.word()?)).and_then(|frame| frame.cels.get(&layer)) {
                Some(linked) => (linked.content, linked.tile_masks),
                None => return Ok(None),
            },
            3 => {
                let (size, item_bytes) = (chunk.size()?, usize::from(chunk.word()? / 8).clamp(1, 4));
                let masks = [chunk.dword()?, chunk.dword()?, chunk.dword()?, chunk.dword()?];
                (Packed { size, item_bytes, is_compressed: true, bytes: chunk.skip(10)?.0 }, Some(masks))
            }
            _ => return Err(damaged(format_args!("a cel is of the unknown kind {kind}"))),
        };
        if layer >= self.layers.len() {
            return Err(damaged("a cel has no layer"));
        }
        Ok(Some((layer, Cel { position: ivec2(x.into(), y.into()), opacity, z_index, content, tile_masks })))
    }

    fn read_tags(&mut self, mut chunk: Reader) -> Result {
        let count = chunk.word()?;
        chunk.skip(8)?;
        for _ in 0..count {
            let (frames, direction) = (chunk.word()?.into()..=chunk.word()?.into(), chunk.byte()?);
            let (repeats, name) = (chunk.word()?.into(), chunk.skip(10)?.string()?);
            let (starts_backwards, is_ping_pong) = (matches!(direction, 1 | 3), matches!(direction, 2 | 3));
            self.tags.push(Tag { name, frames, starts_backwards, is_ping_pong, repeats });
        }
        Ok(())
    }

    /// The betas of Aseprite 1.2 put all slices in one chunk.
    fn read_slices(&mut self, mut chunk: Reader) -> Result {
        let count = chunk.dword()?;
        chunk.skip(8)?;
        (0..count).try_for_each(|_| self.read_slice(&mut chunk))
    }

    fn read_slice(&mut self, chunk: &mut Reader) -> Result {
        let (count, flags, name) = (chunk.dword()?, chunk.dword()?, Arc::<str>::from(chunk.skip(4)?.string()?));
        for _ in 0..count {
            self.slices.push(SliceKey {
                name: name.clone(),
                frame: chunk.dword()? as usize,
                bounds: chunk.rect()?,
                center: (flags & 1 != 0).then(|| chunk.rect()).transpose()?,
                pivot: (flags & 2 != 0).then(|| chunk.point()).transpose()?,
            });
        }
        Ok(())
    }

    fn read_tileset(&mut self, mut chunk: Reader<'a>) -> Result {
        let (id, flags, count, tile_size) = (chunk.dword()?, chunk.dword()?, chunk.dword()?, chunk.size()?);
        chunk.skip(16)?.skip_string()?;
        chunk.skip(if flags & 1 != 0 { 8 } else { 0 })?;
        let bytes = (flags & 2 != 0).then(|| {
            let length = if count == 0 { 0 } else { chunk.dword()? };
            chunk.take(length as usize)
        });
        let size = uvec2(tile_size.x, tile_size.y.saturating_mul(count));
        let tiles =
            bytes.transpose()?.map(|bytes| Packed { size, item_bytes: self.pixel_bytes, is_compressed: true, bytes });
        self.tilesets.insert(id, Tileset { tile_size, is_first_empty: flags & 4 != 0, tiles });
        Ok(())
    }
}

/// A pixel can name only the first 256 colours, but a palette may have more.
fn read_palette(mut chunk: Reader, palette: &mut Palette) -> Result {
    let (first, last) = (chunk.skip(4)?.dword()?, chunk.dword()?);
    chunk.skip(8)?;
    for index in first..=last.min(255) {
        let has_name = chunk.word()? & 1 != 0;
        palette[index as usize] = chunk.array()?;
        if has_name {
            chunk.skip_string()?;
        }
    }
    Ok(())
}

fn read_old_palette(mut chunk: Reader, brightest: u32, palette: &mut Palette) -> Result {
    let mut index = 0;
    for _ in 0..chunk.word()? {
        index += usize::from(chunk.byte()?);
        // A count of 0 is 256.
        for _ in 0..=chunk.byte()?.wrapping_sub(1) {
            let [red, green, blue] = chunk.array()?.map(|part| (u32::from(part) * 255 / brightest) as u8);
            palette.get_mut(index).into_iter().for_each(|color| *color = [red, green, blue, 255]);
            index += 1;
        }
    }
    Ok(())
}
