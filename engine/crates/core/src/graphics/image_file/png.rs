//! Reading and writing PNG files. One is read as it is stored, whatever its EXIF data says, as editors show it.

use super::{Image, damaged, with_four_channels};
use crate::Result;
use png::{BitDepth, ColorType, Decoder, Encoder, Filter, Limits, Transformations};
use std::io::Cursor;

/// For what a file holds beside its pixels.
const MAX_EXTRA_BYTES: usize = 512 << 20;

pub(in crate::graphics) fn decode(bytes: &[u8]) -> Result<Image> {
    let failed = |cause| damaged("PNG", cause);
    let mut decoder = Decoder::new_with_limits(Cursor::new(bytes), Limits { bytes: MAX_EXTRA_BYTES });
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    decoder.set_transformations(Transformations::EXPAND);
    let (width, height) = decoder.read_header_info().map_err(failed)?.size();
    Image::checked_area(width, height)?;
    let mut reader = decoder.read_info().map_err(failed)?;
    let mut samples = vec![0; reader.output_buffer_size().ok_or_else(|| damaged("PNG", "it is too large"))?];
    let frame = reader.next_frame(&mut samples).map_err(failed)?;
    if frame.bit_depth == BitDepth::Sixteen {
        let rounded = |&sample: &[u8; 2]| ((u32::from(u16::from_be_bytes(sample)) + 128) / 257) as u8;
        samples = samples.as_chunks().0.iter().map(rounded).collect();
    }
    Image::from_rgba((width, height), with_four_channels(samples, frame.color_type.samples()))
}

pub(super) fn encode(image: &Image) -> Result<Vec<u8>> {
    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, image.width(), image.height());
    encoder.set_color(ColorType::Rgba);
    encoder.set_filter(Filter::Adaptive);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(image.rgba())?;
    writer.finish()?;
    Ok(file)
}
