//! What the formats of atlases have in common: pictures, and named regions in them.

use super::Decoded;
use crate::sheets::{SheetFrame, sheet::SheetData};
use engine::{
    Error, ErrorKind, Result,
    content::AssetFile,
    graphics::{Color, Image, Rect},
    plugin::{
        graphics::{ImagePixels, PackedArea, straighten_alpha},
        storage::{AssetFiles, Failures},
    },
};
use glam::{UVec2, uvec2};
use rustc_hash::FxHashMap;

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
    area: PackedArea,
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
        let area = PackedArea {
            corner: frame.source.top_left().as_uvec2(),
            size: frame.source.size().as_uvec2(),
            quarter_turns,
        };
        self.pages[page].regions.push(Region { frame: index, name: name.into(), area });
        self.data.names.entry(name.into()).or_insert(index);
        self.data.frames.push(SheetFrame { page, ..frame });
        index
    }

    pub fn load(mut self, file: &mut AssetFile) -> Result<Decoded> {
        let (mut images, mut pixels, is_alone) = (Vec::new(), 0, self.pages.len() == 1);
        for page in &self.pages {
            let mut image = page.read_picture(file, is_alone)?;
            page.check_regions(&image)?;
            if page.regions.iter().any(|region| region.area.quarter_turns != 0) {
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
        let mut image =
            engine::plugin::graphics::decode_asset(&bytes).map_err(|error| error.context(path.display()))?;
        if self.is_premultiplied {
            straighten_alpha(&mut image);
        }
        Ok(image)
    }

    fn check_regions(&self, image: &Image) -> Result {
        let Some(region) = self.regions.iter().find(|region| !region.area.lies_in(image)) else { return Ok(()) };
        Err(Error::invalid(format!(
            "the frame \"{}\" lies outside {}, which is {} x {}; export the two together again",
            region.name,
            self.picture,
            image.width(),
            image.height()
        )))
    }

    /// Packs the page again in rows. Upright frames snap to pixels and are lit as any other sprite is.
    fn turn_upright(&self, packed: &Image, frames: &mut [SheetFrame]) -> Result<Image> {
        // The highest comes first, and frames that share their pixels go on sharing them.
        let mut areas = Vec::from_iter(self.regions.iter().map(|region| region.area));
        areas.sort_by_key(|area| {
            (std::cmp::Reverse(area.size.y), area.size.x, area.corner.to_array(), area.quarter_turns)
        });
        areas.dedup();
        let mut places = FxHashMap::default();
        let mut next = UVec2::ZERO;
        let mut whole = UVec2::ONE;
        for &area in &areas {
            if next.x > 0 && next.x + area.size.x > packed.size().max_element() {
                next = uvec2(0, whole.y + PADDING);
            }
            places.insert(area, next);
            whole = whole.max(next + area.size);
            Image::checked_area(whole.x, whole.y).map_err(|error| error.context("with its rotated frames upright"))?;
            next.x += area.size.x + PADDING;
        }
        let mut upright = Image::new(whole, Color::TRANSPARENT)?;
        for area in areas {
            area.copy_upright(packed, &mut upright, places[&area]);
        }
        for region in &self.regions {
            let source = &mut frames[region.frame].source;
            *source = Rect::from_top_left(places[&region.area].as_vec2(), source.size());
        }
        Ok(upright)
    }
}
