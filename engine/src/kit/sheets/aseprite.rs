//! Sheets from .aseprite files. Each frame is flattened, and the frames are laid out in a grid.

use super::{Animation, SheetFrame, Slice, SpriteSheet, sheet::SheetData};
use crate::{
    Error, Result,
    content::{Asset, AssetFile, Content, Shared},
    graphics::{Color, Image, Rect},
};
use asefile::{AnimationDirection, AsepriteFile};
use glam::{UVec2, uvec2, vec2};
use std::time::Duration;

const HEADER_BYTES: usize = 128;
const MAX_REPEATED_FRAMES: usize = 1 << 16;

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::invalid(format!("the Aseprite file is damaged or cut short ({cause}); save it again"))
}

impl Asset for SpriteSheet {
    #[doc(hidden)]
    type Data = (Image, SheetData);

    fn decode(file: &mut AssetFile) -> Result<Self::Data> {
        let mut bytes = file.bytes()?;
        if bytes.get(4..6) != Some(&[0xe0, 0xa5]) {
            return Err(Error::invalid(
                "this is no .aseprite file; for a picture with a grid, load a `Texture` and call `SpriteSheet::from_grid`",
            ));
        }
        let starts_backwards = check_and_adapt(&mut bytes).ok_or_else(|| damaged("a part is missing, or too large"))?;
        let side = |at| number(&bytes, at, 2).unwrap_or(0) as u32;
        let (count, size) = (side(6), uvec2(side(8), side(10)));
        let columns = (count * size.y / size.x.max(1)).isqrt().clamp(1, count.max(1));
        let whole = size * uvec2(columns, count.div_ceil(columns));
        let mut image = Image::new(whole, Color::TRANSPARENT)
            .map_err(|error| error.context(format_args!("with all {count} frames")))?;

        let file = AsepriteFile::read(&bytes[..]).map_err(damaged)?;
        let frames: Vec<_> = (0..count)
            .map(|index| add_frame(&mut image, &file.frame(index), uvec2(index % columns, index / columns) * size))
            .collect();
        let animations = (0..file.num_tags())
            .map(|tag| animation(file.tag(tag), starts_backwards.contains(&tag), &frames))
            .collect::<Result<_>>()?;
        Ok((image, SheetData { frames, animations, slices: slices(&file) }))
    }

    fn build((image, data): Self::Data, _: &Content) -> Result<Self> {
        Ok(Self { texture: image.into(), data: Shared::new(data) })
    }

    fn is_shared(&self) -> bool {
        self.data.has_clones() || self.texture.has_clones()
    }

    fn reload(&self, fresh: Self) {
        self.texture.replace_with(&fresh.texture);
        self.data.replace_with(&fresh.data);
    }
}

fn number(bytes: &[u8], at: usize, width: usize) -> Option<usize> {
    Some(bytes.get(at..at.checked_add(width)?)?.iter().rev().fold(0, |value, &byte| value << 8 | usize::from(byte)))
}

/// Walks the chunks before asefile does, which allocates whatever size a file claims. It also turns the direction
/// "ping-pong reverse", which asefile refuses, into ping-pong, and gives the numbers of those tags.
fn check_and_adapt(bytes: &mut [u8]) -> Option<Vec<u32>> {
    const MAX_PIXELS: usize = (Image::MAX_SIDE * Image::MAX_SIDE) as usize;
    let (mut frame, mut starts_backwards) = (HEADER_BYTES, Vec::new());
    for _ in 0..number(bytes, 6, 2)? {
        let (mut chunk, end) =
            (frame + 16, frame.checked_add(number(bytes, frame, 4)?).filter(|&end| end <= bytes.len())?);
        while chunk < end {
            let (length, body) =
                (number(bytes, chunk, 4).filter(|&length| length >= 6 && length <= end - chunk)?, chunk + 6);
            let read = |at, width| number(bytes, body + at, width);
            let fits = match number(bytes, chunk + 4, 2)? {
                // A cel that is not a link, the list of external files, and a tileset.
                0x2005 if read(7, 2)? != 1 => read(16, 2)? * read(18, 2)? <= MAX_PIXELS,
                0x2008 => read(0, 4)? <= length,
                0x2023 => read(8, 4)?.checked_mul(read(12, 2)? * read(14, 2)?)? <= MAX_PIXELS,
                0x2018 => {
                    let mut tag = body + 10;
                    for index in 0..read(0, 2)? as u32 {
                        if *bytes.get(tag + 4)? == 3 {
                            bytes[tag + 4] = 2;
                            starts_backwards.push(index);
                        }
                        tag += 19 + number(bytes, tag + 17, 2)?;
                    }
                    true
                }
                _ => true,
            };
            chunk += Some(length).filter(|_| fits)?;
        }
        frame = end;
    }
    Some(starts_backwards)
}

fn add_frame(sheet: &mut Image, frame: &asefile::Frame, corner: UVec2) -> SheetFrame {
    let (flat, stride) = (frame.image(), sheet.width() as usize * 4);
    for (row, y) in flat.as_raw().chunks_exact(flat.width() as usize * 4).zip(corner.y as usize..) {
        sheet.rgba_mut()[y * stride + corner.x as usize * 4..][..row.len()].copy_from_slice(row);
    }
    let source = Rect::from_top_left(corner.as_vec2(), UVec2::from(flat.dimensions()).as_vec2());
    SheetFrame { source, duration: Duration::from_millis(frame.duration().into()) }
}

fn animation(tag: &asefile::Tag, starts_backwards: bool, frames: &[SheetFrame]) -> Result<Animation> {
    let mut order: Vec<_> = (tag.from_frame() as usize..=tag.to_frame() as usize).collect();
    if order.last().is_none_or(|&last| last >= frames.len()) {
        return Err(damaged(format_args!("the tag \"{}\" has frames that are not there", tag.name())));
    }
    if starts_backwards || tag.animation_direction() == AnimationDirection::Reverse {
        order.reverse();
    }
    let mut length = order.len();
    let repeats = tag.repeat().map(|count| count.get() as usize);
    if tag.animation_direction() == AnimationDirection::PingPong && order.len() > 1 {
        // Each way counts as one repeat, and the frame at which it turns is shown once.
        length = repeats.map_or(2 * length - 2, |ways| 1 + ways * (length - 1));
        order.extend(Vec::from_iter(order[1..order.len() - 1].iter().rev().copied()));
    } else {
        length *= repeats.unwrap_or(1);
    }
    let timed =
        order.into_iter().cycle().take(length.min(MAX_REPEATED_FRAMES)).map(|frame| (frame, frames[frame].duration));
    Ok(Animation { name: tag.name().into(), frames: timed.collect(), looped: repeats.is_none() })
}

fn slices(file: &AsepriteFile) -> Vec<(String, usize, Slice)> {
    let keys = file.slices().iter().flat_map(|slice| slice.keys.iter().map(move |key| (slice, key)));
    let convert = |(slice, key): (&asefile::Slice, &asefile::SliceKey)| {
        let bounds = Rect::new(key.origin.0 as f32, key.origin.1 as f32, key.size.0 as f32, key.size.1 as f32);
        let center = key.slice9.as_ref().map(|it| {
            Rect::new(it.center_x as f32, it.center_y as f32, it.center_width as f32, it.center_height as f32)
        });
        (
            slice.name.clone(),
            key.from_frame as usize,
            Slice { bounds, center, pivot: key.pivot.map(|(x, y)| vec2(x as f32, y as f32)) },
        )
    };
    keys.map(convert).collect()
}
