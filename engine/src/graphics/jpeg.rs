//! JPEG files, turned upright as their EXIF data says.

use super::Image;
use crate::{Error, Result};
use zune_jpeg::{
    JpegDecoder,
    zune_core::{bytestream::ZCursor, colorspace::ColorSpace, options::DecoderOptions},
};

pub(super) fn decode(bytes: &[u8]) -> Result<Image> {
    let damaged = |cause: &dyn std::fmt::Display| {
        Error::invalid(format!("the JPEG is damaged or cut short ({cause}); export it again"))
    };
    let any_size = DecoderOptions::default().set_max_width(usize::MAX).set_max_height(usize::MAX);
    // Strict, or a file that is cut short would come out with a grey end.
    let options = any_size.set_strict_mode(true).jpeg_set_out_colorspace(ColorSpace::RGBA);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(bytes), options);
    decoder.decode_headers().map_err(|cause| damaged(&cause))?;
    let info = decoder.info().ok_or_else(|| damaged(&"it has no header"))?;
    let (width, height) = (u32::from(info.width), u32::from(info.height));
    Image::checked_area(width, height)?;
    let image = Image::from_rgba((width, height), decoder.decode().map_err(|cause| damaged(&cause))?)?;
    let exif = decoder.exif().and_then(|raw| exif::Reader::new().read_raw(raw.to_vec()).ok());
    match exif.and_then(|exif| exif.get_field(exif::Tag::Orientation, exif::In::PRIMARY)?.value.get_uint(0)) {
        Some(orientation @ 2..=8) => upright(&image, orientation),
        _ => Ok(image),
    }
}

fn upright(stored: &Image, orientation: u32) -> Result<Image> {
    let (transposed, mirror_x, mirror_y) =
        (orientation >= 5, matches!(orientation, 2 | 3 | 7 | 8), matches!(orientation, 3 | 4 | 6 | 7));
    let (width, height) =
        if transposed { (stored.height(), stored.width()) } else { (stored.width(), stored.height()) };
    let (pixels, mut rgba) = (stored.pixels(), Vec::with_capacity(stored.rgba().len()));
    for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| if transposed { (y, x) } else { (x, y) })) {
        let (x, y) =
            (if mirror_x { stored.width() - 1 - x } else { x }, if mirror_y { stored.height() - 1 - y } else { y });
        rgba.extend_from_slice(&pixels[(y * stored.width() + x) as usize]);
    }
    Image::from_rgba((width, height), rgba)
}
