//! Sheets from .aseprite files. Each frame is flattened, and the frames are laid out in a grid.

use super::{Decoded, grid::Grid, tags::animations};
use crate::sheets::{
    Slice,
    sheet::{SheetData, SliceName},
};
use engine::{Result, plugin::graphics::Aseprite};

pub(super) fn read(bytes: &[u8]) -> Result<Decoded> {
    let file = Aseprite::parse(bytes)?;
    let (pictures, mut grid) = (file.pictures()?, Grid::new(file.frames.len(), file.size)?);
    for (picture, frame) in pictures.zip(&file.frames) {
        grid.push(&picture?, frame.duration);
    }
    let slices = file.slices.into_iter();
    let data = SheetData {
        animations: animations(&file.tags, &grid.frames)?,
        slices: slices
            .map(|it| (SliceName(it.name), it.frame, Slice::of_key(it.bounds, it.center, it.pivot)))
            .collect(),
        frames: grid.frames,
        ..SheetData::default()
    };
    Ok((vec![grid.image], data))
}
