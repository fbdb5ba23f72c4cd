//! Reading the formats that are not among the default features, through the `image` crate.

use super::{Image, damaged};
use crate::Result;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};
use std::io::Cursor;

/// The name of each of these formats is also the ending of its files.
pub(super) fn decode(bytes: &[u8], name: &str) -> Result<Image> {
    let failed = |cause| damaged(name, cause);
    let format = ImageFormat::from_extension(name).expect("the crate knows each format that has a feature");
    let decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder().map_err(failed)?;
    let (width, height) = decoder.dimensions();
    Image::checked_area(width, height)?;
    Image::from_rgba((width, height), DynamicImage::from_decoder(decoder).map_err(failed)?.into_rgba8().into_raw())
}
