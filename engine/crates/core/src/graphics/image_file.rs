//! Images as files.

use super::Image;
use crate::{Error, Result};
use image::{
    DynamicImage, ExtendedColorType, ImageDecoder, ImageEncoder, ImageError, ImageFormat, ImageReader,
    codecs::png::{CompressionType, FilterType, PngEncoder},
    metadata::Orientation,
};
use std::{io::Cursor, path::Path};

/// Each with its name, and the feature that this build lacks to read it.
const FORMATS: [(ImageFormat, &str, Option<&str>); 7] = {
    const fn lacking(is_on: bool, feature: &str) -> Option<&str> {
        if is_on { None } else { Some(feature) }
    }
    [
        (ImageFormat::Png, "PNG", None),
        (ImageFormat::Jpeg, "JPEG", lacking(cfg!(feature = "jpeg"), "jpeg")),
        (ImageFormat::Gif, "GIF", lacking(cfg!(feature = "gif"), "gif")),
        (ImageFormat::Bmp, "BMP", lacking(cfg!(feature = "bmp"), "bmp")),
        (ImageFormat::WebP, "WebP", lacking(cfg!(feature = "webp"), "webp")),
        (ImageFormat::Tga, "TGA", lacking(cfg!(feature = "tga"), "tga")),
        (ImageFormat::Qoi, "QOI", lacking(cfg!(feature = "qoi"), "qoi")),
    ]
};

/// The format that the bytes start like, and its name. Fails if this build cannot read that.
///
/// # Errors
///
/// If the format is unknown, or its feature is off.
pub fn format_of(bytes: &[u8]) -> Result<(ImageFormat, &'static str)> {
    // TGA has no signature, but few files start with a header that it allows.
    let is_tga =
        matches!(bytes, [_, 0 | 1, 1..=3 | 9..=11, ..]) && matches!(bytes.get(16), Some(8 | 15 | 16 | 24 | 32));
    let format = image::guess_format(bytes).ok().or(is_tga.then_some(ImageFormat::Tga));
    match (FORMATS.iter().find(|known| Some(known.0) == format), format) {
        (Some(&(format, name, None)), _) => Ok((format, name)),
        (Some(&(_, name, Some(feature))), _) => Err(Error::lacking_feature(format_args!("a {name} image"), feature)),
        (None, Some(other)) => Err(Error::invalid(format!(
            "this is an image in the format {}, which the engine does not read; export it as a PNG",
            other.extensions_str().first().unwrap_or(&"").to_uppercase()
        ))),
        (None, None) if bytes.get(4..6) == Some(&[0xe0, 0xa5]) => {
            Err(Error::lacking_feature("an Aseprite file", "aseprite"))
        }
        (None, None) => {
            Err(Error::invalid("this is not a PNG, JPEG, GIF, BMP, WebP, TGA or QOI image; export it as one"))
        }
    }
}

/// The error for a damaged file in the format of this name.
pub fn damaged(name: &str, cause: impl std::fmt::Display) -> Error {
    Error::invalid(format!("the {name} is damaged or cut short ({cause}); export it again"))
}

impl Image {
    /// Decodes the bytes of a PNG file. JPEG, GIF, BMP, WebP, TGA, QOI and Aseprite files each need the feature of that
    /// name. A JPEG is turned upright, and of an animation this is the first frame.
    ///
    /// # Errors
    ///
    /// If the format is unknown or its feature is off, if the file is damaged, or if a side is longer than
    /// [`MAX_SIDE`](Self::MAX_SIDE).
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        #[cfg(feature = "aseprite")]
        if super::aseprite::Aseprite::is_one(bytes) {
            return super::aseprite::Aseprite::parse(bytes)?
                .pictures()?
                .next()
                .expect("a file with no frame is refused");
        }
        let (format, name) = format_of(bytes)?;
        Error::decoding(|| decode(bytes, format, name))
    }

    /// The bytes of a PNG file that holds this image.
    ///
    /// # Errors
    ///
    /// If the PNG encoder reports an error.
    pub fn encode_png(&self) -> Result<Vec<u8>> {
        let mut file = Vec::new();
        let encoder = PngEncoder::new_with_quality(&mut file, CompressionType::Default, FilterType::Adaptive);
        encoder.write_image(self.rgba(), self.width(), self.height(), ExtendedColorType::Rgba8)?;
        Ok(file)
    }

    /// Writes a PNG file, and the folders that lead to it.
    ///
    /// # Errors
    ///
    /// If the image cannot be encoded, or a folder or the file cannot be written.
    pub fn save_png(&self, path: impl AsRef<Path>) -> Result {
        let (path, file) = (path.as_ref(), self.encode_png()?);
        path.parent()
            .map_or(Ok(()), std::fs::create_dir_all)
            .and_then(|()| std::fs::write(path, file))
            .map_err(|cause| Error::from(cause).context(format_args!("cannot write {}", path.display())))
    }
}

fn decode(bytes: &[u8], format: ImageFormat, name: &str) -> Result<Image> {
    let failed = |cause: ImageError| damaged(name, cause);
    let mut decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder().map_err(failed)?;
    let (width, height) = decoder.dimensions();
    Image::checked_area(width, height)?;
    let orientation = match format {
        ImageFormat::Jpeg if !has_end_marker(bytes) => return Err(damaged(name, "it has no end")),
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
