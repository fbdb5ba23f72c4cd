//! Images as files.

use super::Image;
use crate::{Error, Result};
use image::{
    DynamicImage, ExtendedColorType, ImageDecoder, ImageEncoder, ImageError, ImageFormat, ImageReader,
    codecs::png::{CompressionType, FilterType, PngEncoder},
    metadata::Orientation,
};
use std::{io::Cursor, path::Path};

impl Image {
    /// Decodes the bytes of a PNG file, or with the `jpeg` feature of a JPEG file, which is turned upright.
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        match image::guess_format(bytes) {
            Ok(ImageFormat::Png) => Error::decoding(|| decode(bytes, ImageFormat::Png, "PNG")),
            Ok(ImageFormat::Jpeg) if cfg!(feature = "jpeg") => {
                Error::decoding(|| decode(bytes, ImageFormat::Jpeg, "JPEG"))
            }
            Ok(ImageFormat::Jpeg) => Err(Error::invalid("this is a JPEG image; turn on the engine's `jpeg` feature")),
            _ => Err(Error::invalid("this is not a PNG or JPEG image; export it as one")),
        }
    }

    /// The bytes of a PNG file that holds this image.
    pub fn encode_png(&self) -> Result<Vec<u8>> {
        let mut file = Vec::new();
        let encoder = PngEncoder::new_with_quality(&mut file, CompressionType::Default, FilterType::Adaptive);
        encoder.write_image(self.rgba(), self.width(), self.height(), ExtendedColorType::Rgba8)?;
        Ok(file)
    }

    /// Writes a PNG file, and the folders that lead to it.
    pub fn save_png(&self, path: impl AsRef<Path>) -> Result {
        let (path, file) = (path.as_ref(), self.encode_png()?);
        path.parent()
            .map_or(Ok(()), std::fs::create_dir_all)
            .and_then(|()| std::fs::write(path, file))
            .map_err(|cause| Error::from(cause).context(format_args!("cannot write {}", path.display())))
    }
}

fn decode(bytes: &[u8], format: ImageFormat, name: &str) -> Result<Image> {
    let damaged = |cause: &dyn std::fmt::Display| {
        Error::invalid(format!("the {name} is damaged or cut short ({cause}); export it again"))
    };
    let failed = |cause: ImageError| damaged(&cause);
    let mut decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder().map_err(failed)?;
    let (width, height) = decoder.dimensions();
    Image::checked_area(width, height)?;
    let orientation = match format {
        ImageFormat::Jpeg if !has_end_marker(bytes) => return Err(damaged(&"it has no end")),
        ImageFormat::Jpeg => decoder.orientation().map_err(failed)?,
        // Editors show a PNG as it is stored, whatever its EXIF data says.
        _ => Orientation::NoTransforms,
    };
    let mut decoded = DynamicImage::from_decoder(decoder).map_err(failed)?;
    decoded.apply_orientation(orientation);
    Image::from_rgba((decoded.width(), decoded.height()), decoded.into_rgba8().into_raw())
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
