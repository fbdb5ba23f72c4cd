//! Reading JPEG files, and turning them upright.

use super::{Image, damaged, with_four_channels};
use crate::Result;
use zune_jpeg::{
    JpegDecoder,
    zune_core::{bytestream::ZCursor, colorspace::ColorSpace, options::DecoderOptions},
};

pub(super) fn decode(bytes: &[u8]) -> Result<Image> {
    let failed = |cause| damaged("JPEG", cause);
    let options = DecoderOptions::default().set_strict_mode(false).set_max_width(usize::MAX).set_max_height(usize::MAX);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(bytes), options);
    decoder.decode_headers().map_err(failed)?;
    let (width, height) = decoder.dimensions().map_or((0, 0), |(width, height)| (width as u32, height as u32));
    Image::checked_area(width, height)?;
    if !has_end_marker(bytes) {
        return Err(damaged("JPEG", "it has no end"));
    }
    let colors = match decoder.input_colorspace() {
        Some(own @ (ColorSpace::RGBA | ColorSpace::Luma | ColorSpace::LumaA)) => own,
        _ => ColorSpace::RGB,
    };
    let orientation = decoder.exif().and_then(|exif| orientation_in(exif));
    let samples = JpegDecoder::new_with_options(ZCursor::new(bytes), options.jpeg_set_out_colorspace(colors)).decode();
    let image =
        Image::from_rgba((width, height), with_four_channels(samples.map_err(failed)?, colors.num_components()))?;
    match orientation {
        Some(orientation @ 2..=8) => upright(&image, orientation),
        _ => Ok(image),
    }
}

/// The decoder would paint the missing part of a JPEG grey, and say nothing.
fn has_end_marker(mut jpeg: &[u8]) -> bool {
    loop {
        jpeg = match jpeg {
            [0xff, 0xd9, ..] => return true,
            // A segment has a length, and may hold a thumbnail with an end of its own.
            [0xff, 0xc0..=0xcf | 0xda..=0xfe, high, low, ..] => {
                jpeg.get(2 + usize::from(u16::from_be_bytes([*high, *low]))..).unwrap_or_default()
            }
            [_, rest @ ..] => rest,
            [] => return false,
        };
    }
}

/// EXIF data is a TIFF header, which points to a count and that many entries of 12 bytes.
fn orientation_in(exif: &[u8]) -> Option<usize> {
    const ORIENTATION_TAG: usize = 0x112;
    let number = |at: usize, length: usize| {
        let bytes = exif.get(at..)?.get(..length)?.iter();
        let append = |number: usize, &byte: &u8| number << 8 | usize::from(byte);
        Some(if exif.starts_with(b"II") { bytes.rev().fold(0, append) } else { bytes.fold(0, append) })
    };
    let list = number(4, 4)?;
    let mut entries = (0..number(list, 2)?).map(|entry| list + 2 + entry * 12);
    number(entries.find(|&entry| number(entry, 2) == Some(ORIENTATION_TAG))? + 8, 2)
}

fn upright(stored: &Image, orientation: usize) -> Result<Image> {
    let (width, height) = (stored.width(), stored.height());
    let swaps_sides = orientation >= 5;
    let size = if swaps_sides { (height, width) } else { (width, height) };
    let mut rgba = Vec::with_capacity(stored.rgba().len());
    for (x, y) in (0..size.1).flat_map(|y| (0..size.0).map(move |x| (x, y))) {
        let (column, row) = if swaps_sides { (y, x) } else { (x, y) };
        let column = if matches!(orientation, 2 | 3 | 7 | 8) { width - 1 - column } else { column };
        let row = if matches!(orientation, 3 | 4 | 6 | 7) { height - 1 - row } else { row };
        rgba.extend(stored.pixels()[(row * width + column) as usize]);
    }
    Image::from_rgba(size, rgba)
}
