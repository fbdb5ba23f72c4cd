//! Images as files.

#[cfg(feature = "jpeg")]
mod jpeg;
#[cfg(feature = "other-images")]
mod others;
pub(super) mod png;

use super::Image;
use crate::{Error, Result, base::build::assets_may_be};
use imagesize::ImageType;
use std::path::Path;

/// The name of the format that the bytes start like: PNG, JPEG, GIF, BMP, WebP, TGA or QOI.
///
/// # Errors
///
/// If the format is unknown, or its feature is off.
pub fn format_of(bytes: &[u8]) -> Result<&'static str> {
    // TGA has no signature, but few files start with a header that it allows.
    let is_tga =
        matches!(bytes, [_, 0 | 1, 1..=3 | 9..=11, ..]) && matches!(bytes.get(16), Some(8 | 15 | 16 | 24 | 32));
    // Padded, so that a file which is cut short still has a format.
    let start: [u8; 64] = std::array::from_fn(|place| bytes.get(place).copied().unwrap_or(0xff));
    let (name, is_on) = match imagesize::image_type(&start) {
        Ok(ImageType::Png) => ("PNG", true),
        Ok(ImageType::Jpeg) => ("JPEG", cfg!(feature = "jpeg")),
        Ok(ImageType::Gif) => ("GIF", cfg!(feature = "gif")),
        Ok(ImageType::Bmp) => ("BMP", cfg!(feature = "bmp")),
        Ok(ImageType::Webp) => ("WebP", cfg!(feature = "webp")),
        Ok(ImageType::Qoi) => ("QOI", cfg!(feature = "qoi")),
        Ok(ImageType::Aseprite) => return Err(Error::lacking_feature("an Aseprite file", "aseprite")),
        Ok(other) => {
            let name = format!("{other:?}").to_ascii_uppercase();
            return Err(Error::invalid(format!(
                "this is an image in the format {}, which the engine does not read; export it as a PNG",
                name.split('(').next().unwrap_or_default()
            )));
        }
        Err(_) if is_tga => ("TGA", cfg!(feature = "tga")),
        Err(_) => {
            return Err(Error::invalid("this is not a PNG, JPEG, GIF, BMP, WebP, TGA or QOI image; export it as one"));
        }
    };
    if is_on {
        Ok(name)
    } else {
        Err(Error::lacking_feature(format_args!("a {name} image"), &name.to_ascii_lowercase()))
    }
}

/// As [`Image::decode`], for the bytes of an asset. A page then has only the decoders that its assets need.
///
/// # Errors
///
/// As for [`Image::decode`].
pub fn decode_asset(bytes: &[u8]) -> Result<Image> {
    decode::<{ assets_may_be("aseprite") }, { assets_may_be("jpeg") }>(bytes)
}

fn decode<const ASEPRITE: bool, const JPEG: bool>(bytes: &[u8]) -> Result<Image> {
    #[cfg(feature = "aseprite")]
    if ASEPRITE && super::aseprite::Aseprite::is_one(bytes) {
        return super::aseprite::Aseprite::parse(bytes)?.pictures()?.next().expect("a file with no frame is refused");
    }
    let name = format_of(bytes)?;
    Error::decoding(|| match name {
        "PNG" => png::decode(bytes),
        #[cfg(feature = "jpeg")]
        "JPEG" if JPEG => jpeg::decode(bytes),
        #[cfg(feature = "other-images")]
        "GIF" | "BMP" | "WebP" | "TGA" | "QOI" => others::decode(bytes, name),
        _ => Err(Error::invalid(format!("the page was built with no {name} among its assets; build it again"))),
    })
}

/// From grey, grey and alpha, or red, green and blue.
fn with_four_channels(samples: Vec<u8>, channels: usize) -> Vec<u8> {
    let pixels: Vec<[u8; 4]> = match channels {
        1 => samples.iter().map(|&grey| [grey, grey, grey, 255]).collect(),
        2 => samples.as_chunks().0.iter().map(|&[grey, alpha]| [grey, grey, grey, alpha]).collect(),
        3 => samples.as_chunks().0.iter().map(|&[red, green, blue]| [red, green, blue, 255]).collect(),
        _ => return samples,
    };
    pixels.into_flattened()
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
        decode::<true, true>(bytes)
    }

    /// The bytes of a PNG file that holds this image.
    ///
    /// # Errors
    ///
    /// If the PNG encoder reports an error.
    pub fn encode_png(&self) -> Result<Vec<u8>> {
        png::encode(self)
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
