//! Blends the cels of a frame into one picture.

use super::{
    Aseprite,
    blend::{blend, multiply},
    chunks::{Cel, Frame, Layer, Packed, Tileset},
    damaged,
};
use crate::{
    Error, Result,
    graphics::{Color, Image},
};
use glam::{BVec2, IVec2, UVec2, Vec2Swizzles, ivec2};
use std::{collections::BTreeMap, io::Read};

const MAX_HELD_PIXELS: u64 = Image::MAX_SIDE as u64 * Image::MAX_SIDE as u64;
/// Unpacked or blended, in all frames together. A linked cel is a few bytes, and costs what its picture does.
const MAX_WORK_PIXELS: u64 = 8 * MAX_HELD_PIXELS;

fn area(size: UVec2) -> u64 {
    u64::from(size.x) * u64::from(size.y)
}

impl Packed<'_> {
    fn unpack(&self) -> Result<Vec<u8>> {
        let (length, mut bytes) = (area(self.size) * self.item_bytes as u64, Vec::new());
        match self.is_compressed {
            true => flate2::bufread::ZlibDecoder::new(self.bytes).take(length).read_to_end(&mut bytes),
            false => self.bytes.take(length).read_to_end(&mut bytes),
        }
        .map_err(damaged)?;
        if bytes.len() as u64 == length { Ok(bytes) } else { Err(damaged("a cel lacks some of its pixels")) }
    }
}

/// A cel that is shown, with its layer's number.
type Shown<'a> = (usize, &'a Cel<'a>);

struct Flattener<'a> {
    file: &'a Aseprite<'a>,
    frame: &'a Frame<'a>,
    tiles: &'a BTreeMap<u32, Vec<u8>>,
}

impl Aseprite<'_> {
    /// The picture of each frame, made when it is asked for.
    ///
    /// # Errors
    ///
    /// If the layers cannot be flattened. Each picture can fail by itself too.
    pub fn pictures(&self) -> Result<impl Iterator<Item = Result<Image>>> {
        self.check_limits()?;
        let unpacked = self.tilesets.iter().filter_map(|(&id, set)| Some(set.tiles?.unpack().map(|tiles| (id, tiles))));
        let tiles = unpacked.collect::<Result<_>>()?;
        Ok(self.frames.iter().map(move |frame| {
            Flattener { file: self, frame, tiles: &tiles }.flatten(&Vec::from_iter(self.shown(frame)), 0)
        }))
    }

    fn shown<'a>(&'a self, frame: &'a Frame) -> impl Iterator<Item = Shown<'a>> {
        frame.cels.iter().map(|(&layer, cel)| (layer, cel)).filter(|&(layer, _)| self.layers[layer].is_shown)
    }

    /// Those that are flattened by themselves.
    fn groups_of(&self, layer: usize) -> &[u16] {
        if self.composes_groups { &self.layers[layer].groups } else { &[] }
    }

    /// A z-index moves a cel among the layers that are flattened with it, but never behind the background.
    fn drawing_order(&self, layer: usize, z_index: i16) -> (bool, i32, i16) {
        let place = if self.composes_groups { self.layers[layer].place_in_group } else { layer };
        (!self.layers[layer].is_background, place as i32 + i32::from(z_index), z_index)
    }

    fn check_limits(&self) -> Result {
        let tiles = self.tilesets.values().filter_map(|set| set.tiles);
        let (in_tilesets, mut held, mut work) = (tiles.map(|it| area(it.size)).fold(0, u64::saturating_add), 0, 0);
        for frame in &self.frames {
            let mut previous: &[u16] = &[];
            for (layer, cel) in self.shown(frame) {
                let groups = self.groups_of(layer);
                let opened = groups.len() - groups.iter().zip(previous).take_while(|(one, other)| one == other).count();
                let canvases = opened as u64 + u64::from(cel.tile_masks.is_some());
                work += area(cel.content.size) + canvases * area(self.size);
                held = held.max(area(cel.content.size)).max(groups.len() as u64 * area(self.size));
                previous = groups;
            }
        }
        if held.max(in_tilesets) > MAX_HELD_PIXELS || work > MAX_WORK_PIXELS {
            return Err(Error::invalid(format!(
                "its cels and tiles are past the limit of {MAX_HELD_PIXELS} pixels at once and {MAX_WORK_PIXELS} in all; \
                 flatten its layers, or split it"
            )));
        }
        Ok(())
    }
}

impl Flattener<'_> {
    /// The cels are in the order of their layers, and share their first `depth` groups.
    fn flatten(&self, cels: &[Shown], depth: usize) -> Result<Image> {
        let group_of = |cel: &Shown| self.file.groups_of(cel.0).get(depth).copied().map(usize::from);
        let mut parts =
            Vec::from_iter(cels.chunk_by(|one, other| group_of(one).is_some_and(|it| Some(it) == group_of(other))));
        parts.sort_by_key(|part| match group_of(&part[0]) {
            Some(group) => self.file.drawing_order(group, 0),
            None => self.file.drawing_order(part[0].0, part[0].1.z_index),
        });
        let mut picture = Image::new(self.file.size, Color::TRANSPARENT)?;
        for part in parts {
            let Some(group) = group_of(&part[0]).map(|group| &self.file.layers[group]) else {
                self.draw_cel(&mut picture, &self.file.layers[part[0].0], part[0].1)?;
                continue;
            };
            let inner = self.flatten(part, depth + 1)?;
            for (under, &over) in picture.rgba_mut().as_chunks_mut().0.iter_mut().zip(inner.pixels()) {
                *under = blend(group.blend_mode, *under, over, group.opacity);
            }
        }
        Ok(picture)
    }

    fn draw_cel(&self, picture: &mut Image, layer: &Layer, cel: &Cel) -> Result {
        let (items, size) = (cel.content.unpack()?, cel.content.size.as_ivec2());
        let item = |at: IVec2| {
            &items[(at.y as usize * size.x as usize + at.x as usize) * cel.content.item_bytes..]
                [..cel.content.item_bytes]
        };
        let Some([number_mask, flip_masks @ ..]) = cel.tile_masks else {
            self.paint(picture, layer, cel, size, |at| Some(item(at)));
            return Ok(());
        };
        let (set, pixels) = self.tileset(layer)?;
        let (tile_size, pixel_bytes) = (set.tile_size.as_ivec2(), self.file.pixel_bytes);
        self.paint(picture, layer, cel, size.saturating_mul(tile_size), |at| {
            let tile = item(at / tile_size).iter().rev().fold(0, |value, &byte| value << 8 | u32::from(byte));
            let ([flip_x, flip_y, flip_diagonal], inside) = (flip_masks.map(|mask| tile & mask != 0), at % tile_size);
            let inside = IVec2::select(BVec2::new(flip_x, flip_y), tile_size - 1 - inside, inside);
            let inside = if flip_diagonal { inside.yx() } else { inside };
            let number = (tile & number_mask)
                .checked_shr(number_mask.trailing_zeros())
                .filter(|&number| number != 0 || !set.is_first_empty)?;
            let place =
                u64::from(number) * area(set.tile_size) + inside.y as u64 * tile_size.x as u64 + inside.x as u64;
            let start =
                usize::try_from(place).ok().filter(|_| inside.cmplt(tile_size).all())?.checked_mul(pixel_bytes)?;
            pixels.get(start..)?.get(..pixel_bytes)
        });
        Ok(())
    }

    fn tileset(&self, layer: &Layer) -> Result<(&Tileset<'_>, &[u8])> {
        let (id, set) = (layer.tileset.and_then(|id| self.file.tilesets.get_key_value(&id)))
            .ok_or_else(|| damaged("a tilemap has no tileset"))?;
        let external = || Error::invalid("a tileset is in another file; convert its tilemap to a layer in Aseprite");
        Ok((set, self.tiles.get(id).ok_or_else(external)?))
    }

    fn paint<'p>(
        &self,
        picture: &mut Image,
        layer: &Layer,
        cel: &Cel,
        size: IVec2,
        pixel: impl Fn(IVec2) -> Option<&'p [u8]>,
    ) {
        let (canvas, opacity) = (self.file.size.as_ivec2(), multiply(cel.opacity.into(), layer.opacity.into()) as u8);
        let (first, end) = (cel.position.max(IVec2::ZERO), cel.position.saturating_add(size).min(canvas));
        let pixels = picture.rgba_mut().as_chunks_mut().0;
        for at in (first.y..end.y).flat_map(|y| (first.x..end.x).map(move |x| ivec2(x, y))) {
            let color = match pixel(at - cel.position) {
                Some(&[red, green, blue, alpha]) => [red, green, blue, alpha],
                Some(&[grey, alpha]) => [grey, grey, grey, alpha],
                Some(&[index]) if index != self.file.transparent_index || layer.is_background => {
                    self.frame.palette[usize::from(index)]
                }
                _ => continue,
            };
            let under = &mut pixels[(at.y * canvas.x + at.x) as usize];
            *under = blend(layer.blend_mode, *under, color, opacity);
        }
    }
}
