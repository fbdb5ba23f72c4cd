//! Sheets from animated GIF and WebP images.

use super::{Decoded, grid::Grid};
use crate::sheets::{SheetFrame, sheet::SheetData};
use engine::{
    Error, Result,
    graphics::Image,
    plugin::{
        graphics::{damaged, decode_asset},
        storage::Failures,
    },
};
use image::{AnimationDecoder, Frames, ImageDecoder, ImageResult, Limits};
use std::{io::Cursor, time::Duration};

const MAX_FRAMES: usize = 1 << 16;
/// Files have delays this short where they mean the usual one, and browsers show them so.
const TOO_SHORT: Duration = Duration::from_millis(10);

pub(super) fn read(bytes: &[u8], name: &str) -> Result<Decoded> {
    // This also refuses a size that is too large, before any frame is made.
    let mut frames = vec![(decode_asset(bytes)?, SheetFrame::USUAL_DURATION)];
    let size = frames[0].0.size();
    for (index, frame) in
        frames_of(bytes, name).map_err(|cause| damaged(name, cause))?.into_iter().flatten().enumerate()
    {
        if index == MAX_FRAMES {
            return Err(Error::invalid(format!("it has more than the limit of {MAX_FRAMES} frames; make it shorter")));
        }
        Grid::shape(index + 1, size)?;
        let frame = frame.map_err(|cause| damaged(name, cause))?;
        let delay = Some(Duration::from(frame.delay())).filter(|&delay| delay > TOO_SHORT);
        frames.truncate(index);
        frames.push((
            Image::from_rgba(size, frame.into_buffer().into_raw())?,
            delay.unwrap_or(SheetFrame::USUAL_DURATION),
        ));
    }
    let mut grid = Grid::new(frames.len(), size)?;
    frames.into_iter().for_each(|(frame, duration)| grid.push(&frame, duration));
    Ok((vec![grid.image], SheetData { frames: grid.frames, ..SheetData::default() }))
}

/// `None` for a still picture.
fn frames_of<'a>(bytes: &'a [u8], format: &str) -> ImageResult<Option<Frames<'a>>> {
    Ok(match format {
        #[cfg(feature = "gif")]
        "GIF" => {
            let mut decoder = image::codecs::gif::GifDecoder::new(Cursor::new(bytes))?;
            decoder.set_limits(Limits::default())?;
            Some(decoder.into_frames())
        }
        #[cfg(feature = "webp")]
        "WebP" => {
            let mut decoder = image::codecs::webp::WebPDecoder::new(Cursor::new(bytes))?;
            decoder.set_limits(Limits::default())?;
            decoder.has_animation().then(|| decoder.into_frames())
        }
        _ => None,
    })
}
