//! The cells of a tile layer, in each of their encodings.

use super::{Draft, Element, Tiled};
use crate::{cells::MAX_COORDINATE, data::Tiles, files::budget::refuse_past};
use base64::{Engine, prelude::BASE64_STANDARD_NO_PAD};
use engine::Result;
use glam::{IVec2, UVec2, Vec2};
use std::{fmt::Display, io::Read};

impl Tiled<'_, '_> {
    pub(super) fn tiles_of(&mut self, layer: &Element, offset: Vec2, draft: &Draft) -> Result<Tiles> {
        // In JSON the layer itself has what `<data>` has in XML.
        let data = layer.child("data").unwrap_or(layer);
        let mut tiles = Tiles { offset, ..Tiles::new(draft.level.grid.moved(offset)) };
        let chunks = data.all("chunk").map(|chunk| (chunk, chunk));
        // Most cells are like the one before them, which saves looking them up.
        let mut last = (0, None);
        for (area, part) in chunks.chain([(layer, data)]).filter(|(_, part)| !part.text.trim().is_empty()) {
            let (corner, mut size) = (area.pair("x", "y", Vec2::ZERO)?, area.size("width", "height")?);
            if size == UVec2::ZERO {
                size = tiles.grid.size.as_uvec2();
            }
            let count = refuse_past(
                corner.abs().max_element() as u64,
                MAX_COORDINATE as u64,
                "cells between a chunk and the origin",
            )
            .and_then(|()| self.builder.budget.claim_cells(size))
            .map_err(|error| area.place.locate(error))?;
            for (index, gid) in (0..).zip(gids_in(part, data, count)?).filter(|&(_, gid)| gid != 0) {
                if gid != last.0 {
                    last = (gid, self.cell_of(gid, &draft.gids, tiles.grid.cell, part)?.and_then(|(_, cell)| cell));
                }
                let at = corner.as_ivec2() + IVec2::new(index % size.x as i32, index / size.x as i32);
                last.1.map(|cell| self.builder.budget.set_cell(&mut tiles.cells, at, cell)).transpose()?;
            }
        }
        Ok(tiles)
    }
}

fn damaged(part: &Element, cause: impl Display) -> engine::Error {
    part.place.fault(format_args!("the data is damaged or cut short ({cause}); save it again in Tiled"))
}

/// Some tools write a flipped tile as a negative number.
pub(super) fn parse_gid(text: &str) -> Option<u32> {
    text.parse().ok().or_else(|| {
        // A script's JSON library may write each number as a float.
        let number = text.parse::<f64>().ok().filter(|number| number.fract() == 0.0)? as i64;
        u32::try_from(number).ok().or(i32::try_from(number).ok().map(i32::cast_unsigned))
    })
}

fn gids_in(part: &Element, data: &Element, count: usize) -> Result<Vec<u32>> {
    let text = part.text.trim();
    let gids = if data.choice("encoding", &[("csv", false), ("base64", true)])? && !text.starts_with('[') {
        unpack(part, data, 4 * count + 4)?.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect()
    } else {
        let words =
            text.split(|it: char| matches!(it, ',' | '[' | ']') || it.is_whitespace()).filter(|it| !it.is_empty());
        let parse = |word| parse_gid(word).ok_or_else(|| damaged(part, format_args!("{word:.20} is no tile")));
        words.take(count + 1).map(parse).collect::<Result<Vec<_>>>()?
    };
    // Tiled lets `<tile>` elements stop early.
    let may_be_short = data.tag == "data" && data.get("encoding").is_none();
    match gids.len() {
        found if found > count => Err(damaged(part, format_args!("a layer of {count} cells has data for more"))),
        found if found < count && !may_be_short => {
            Err(damaged(part, format_args!("a layer of {count} cells has data for {found}")))
        }
        _ => Ok(gids),
    }
}

/// The first `limit` bytes of base64 text. `data` says how they are compressed.
pub(super) fn unpack(part: &Element, data: &Element, limit: usize) -> Result<Vec<u8>> {
    let digits = Vec::from_iter(part.text.bytes().filter(|byte| !byte.is_ascii_whitespace() && *byte != b'='));
    let packed = &BASE64_STANDARD_NO_PAD.decode(digits).map_err(|cause| damaged(part, cause))?[..];
    let unpacked: Box<dyn Read> = match data.word("compression").as_deref() {
        None => Box::new(packed),
        Some("zlib") => Box::new(flate2::bufread::ZlibDecoder::new(packed)),
        Some("gzip") => Box::new(flate2::bufread::GzDecoder::new(packed)),
        Some("zstd") => {
            Box::new(ruzstd::decoding::StreamingDecoder::new(packed).map_err(|cause| damaged(part, cause))?)
        }
        Some(_) => return Err(data.wrong("compression", "use zlib, gzip or zstd")),
    };
    let mut bytes = Vec::new();
    unpacked.take(limit as u64).read_to_end(&mut bytes).map_err(|cause| damaged(part, cause))?;
    Ok(bytes)
}
