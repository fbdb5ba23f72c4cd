//! What the formats of atlases have in common: pictures, and named regions in them.

use super::Decoded;
use crate::{
    Error, ErrorKind, Result,
    content::AssetFile,
    graphics::{Color, Image, Rect, unpremultiply},
    sheets::{SheetFrame, sheet::SheetData},
};
use glam::{UVec2, uvec2};
use std::collections::BTreeMap;

const MAX_PAGES: usize = 256;
const MAX_PIXELS: usize = (Image::MAX_SIDE * Image::MAX_SIDE) as usize;
/// Between the frames of a page that is packed anew, for the sake of mipmaps.
const PADDING: u32 = 2;

#[derive(Default)]
pub(super) struct Atlas {
    pages: Vec<Page>,
    pub data: SheetData,
}

struct Page {
    picture: String,
    is_premultiplied: bool,
    regions: Vec<Region>,
}

struct Region {
    frame: usize,
    name: String,
    /// How often the packer turned it clockwise.
    quarter_turns: u8,
}

impl Atlas {
    pub fn add_page(&mut self, picture: &str, is_premultiplied: bool) -> Result {
        if self.pages.len() == MAX_PAGES {
            return Err(Error::invalid(format!("it has more than the limit of {MAX_PAGES} pages; split it")));
        }
        self.pages.push(Page { picture: picture.into(), is_premultiplied, regions: Vec::new() });
        Ok(())
    }

    /// Adds it to the last page, and gives its number. Its source has the size that it has when it is upright.
    pub fn add_frame(&mut self, name: &str, frame: SheetFrame, quarter_turns: u8) -> usize {
        let (index, page) = (self.data.frames.len(), self.pages.len() - 1);
        self.pages[page].regions.push(Region { frame: index, name: name.into(), quarter_turns });
        self.data.names.entry(name.into()).or_insert(index);
        self.data.frames.push(SheetFrame { page, ..frame });
        index
    }

    pub fn load(mut self, file: &mut AssetFile) -> Result<Decoded> {
        let (mut images, mut pixels, is_alone) = (Vec::new(), 0, self.pages.len() == 1);
        for page in &self.pages {
            let mut image = page.read_picture(file, is_alone)?;
            page.check_regions(&image, &self.data.frames)?;
            if page.regions.iter().any(|region| region.quarter_turns != 0) {
                image = page.turn_upright(&image, &mut self.data.frames)?;
            }
            pixels += image.pixels().len();
            if pixels > MAX_PIXELS {
                return Err(Error::invalid(format!(
                    "its pages have more than the limit of {MAX_PIXELS} pixels; split it"
                )));
            }
            images.push(image);
        }
        Ok((images, self.data))
    }
}

impl Region {
    /// Its top left corner in the page, and its upright size.
    fn area(&self, frames: &[SheetFrame]) -> (UVec2, UVec2) {
        let source = frames[self.frame].source;
        (source.top_left().as_uvec2(), source.size().as_uvec2())
    }
}

impl Page {
    fn read_picture(&self, file: &mut AssetFile, is_alone: bool) -> Result<Image> {
        let (named, namesake) = (AssetFile::beside(file.path(), &self.picture), file.path().with_extension("png"));
        let (path, bytes) = match file.read(if self.picture.is_empty() { &namesake } else { &named }) {
            // Most engines are given both files, so nobody notices that the two were renamed.
            Err(error) if is_alone && error.kind() == ErrorKind::NotFound => {
                let bytes = file.read(&namesake).map_err(|_| error)?;
                log::warn!(
                    "{} names {}, which is not there; {} is used",
                    file.path().display(),
                    self.picture,
                    namesake.display()
                );
                (namesake, bytes)
            }
            bytes => (named, bytes?),
        };
        let mut image = Image::decode(&bytes).map_err(|error| error.context(path.display()))?;
        if self.is_premultiplied {
            image.rgba_mut().as_chunks_mut().0.iter_mut().for_each(|pixel| *pixel = unpremultiply(*pixel));
        }
        Ok(image)
    }

    fn check_regions(&self, image: &Image, frames: &[SheetFrame]) -> Result {
        let sticks_out = |region: &&Region| {
            let (corner, size) = region.area(frames);
            let size = if region.quarter_turns % 2 == 1 { uvec2(size.y, size.x) } else { size };
            corner.saturating_add(size).cmpgt(image.size()).any()
        };
        self.regions.iter().find(sticks_out).map_or(Ok(()), |region| {
            Err(Error::invalid(format!(
                "the frame \"{}\" lies outside {}, which is {} x {}; export the two together again",
                region.name,
                self.picture,
                image.width(),
                image.height()
            )))
        })
    }

    /// Packs the page again in rows. Upright frames snap to pixels and are lit as any other sprite is.
    fn turn_upright(&self, packed: &Image, frames: &mut [SheetFrame]) -> Result<Image> {
        // The highest comes first, and frames that share their pixels go on sharing them.
        let key = |region: &Region, frames: &[SheetFrame]| {
            let (corner, size) = region.area(frames);
            (std::cmp::Reverse(size.y), size.x, corner.to_array(), region.quarter_turns)
        };
        let mut places = BTreeMap::from_iter(self.regions.iter().map(|region| (key(region, frames), UVec2::ZERO)));
        let (mut next, mut whole) = (UVec2::ZERO, UVec2::ONE);
        for (&(height, width, ..), place) in &mut places {
            if next.x > 0 && next.x + width > packed.size().max_element() {
                next = uvec2(0, whole.y + PADDING);
            }
            (*place, whole) = (next, whole.max(next + uvec2(width, height.0)));
            Image::checked_area(whole.x, whole.y).map_err(|error| error.context("with its rotated frames upright"))?;
            next.x += width + PADDING;
        }
        let mut upright = Image::new(whole, Color::TRANSPARENT)?;
        let pixels = upright.rgba_mut().as_chunks_mut().0;
        for (&(height, width, corner, quarter_turns), place) in &places {
            for (x, y) in (0..height.0).flat_map(|y| (0..width).map(move |x| (x, y))) {
                let (back_x, back_y) = (width - 1 - x, height.0 - 1 - y);
                let turned = [uvec2(x, y), uvec2(back_y, x), uvec2(back_x, back_y), uvec2(y, back_x)];
                let from = UVec2::from(corner) + turned[usize::from(quarter_turns)];
                pixels[((place.y + y) * whole.x + place.x + x) as usize] =
                    packed.pixels()[(from.y * packed.width() + from.x) as usize];
            }
        }
        for region in &self.regions {
            let place = places[&key(region, frames)].as_vec2();
            let source = &mut frames[region.frame].source;
            *source = Rect::from_top_left(place, source.size());
        }
        Ok(upright)
    }
}
