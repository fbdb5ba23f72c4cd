//! The `.atlas` files of libGDX and Spine, in their old and their new spelling.
//!
//! A line with no colon names a page if a blank line is before it, and otherwise a region. Its settings follow.

use super::PackedArea;
use crate::{Error, Result, base::spelling::whole_number};
use glam::{IVec2, ivec2};
use std::collections::BTreeMap;

/// One picture of a libGDX atlas.
pub struct AtlasPage<'a> {
    /// The name of its file.
    pub picture: &'a str,
    /// Whether its colours have been multiplied by their alpha.
    pub is_premultiplied: bool,
    /// What is packed in it.
    pub regions: Vec<AtlasRegion<'a>>,
}

/// One sprite in a page.
pub struct AtlasRegion<'a> {
    /// The packer makes "run_2.png" into the name "run" and the index 2.
    pub name: &'a str,
    /// The number at the end of its file's name.
    pub index: Option<u32>,
    /// Where it lies in the page.
    pub area: PackedArea,
    /// The size before empty edges were trimmed.
    pub whole_size: IVec2,
    /// Where the area lay in the whole picture.
    pub trimmed_top_left: IVec2,
    /// The borders of a nine-patch: left, right, top and bottom.
    pub split: Option<[i32; 4]>,
    /// The room around a nine-patch's content: left, right, top and bottom.
    pub pad: Option<[i32; 4]>,
}

impl AtlasRegion<'_> {
    /// That of the file that was packed.
    pub fn full_name(&self) -> String {
        self.index.map_or_else(|| self.name.to_owned(), |index| format!("{}_{index}", self.name))
    }
}

struct Entry<'a> {
    name: &'a str,
    line: usize,
    /// By their names in small letters.
    settings: BTreeMap<String, Setting<'a>>,
}

struct Setting<'a> {
    value: &'a str,
    line: usize,
}

/// Reads an .atlas file.
///
/// # Errors
///
/// If a line makes no sense.
pub fn parse(text: &str) -> Result<Vec<AtlasPage<'_>>> {
    let mut pages = Vec::<AtlasPage>::new();
    let mut lines = text.lines().map(str::trim).zip(1..).peekable();
    let mut is_page = true;
    while let Some((name, line)) = lines.next() {
        // Settings that no name is before are a header.
        if name.is_empty() || name.contains(':') {
            is_page = true;
            continue;
        }
        let mut entry = Entry { name, line, settings: BTreeMap::new() };
        while let Some(&(text, line)) = lines.peek()
            && let Some((key, value)) = text.split_once(':')
        {
            entry.settings.insert(key.trim().to_lowercase(), Setting { value: value.trim(), line });
            lines.next();
        }
        // No page has a place, so a blank line before this one means nothing.
        let is_placed = entry.settings.contains_key("xy") || entry.settings.contains_key("bounds");
        match pages.last_mut() {
            Some(page) if is_placed || !is_page => page.regions.push(entry.to_region()?),
            _ => pages.push(entry.to_page()),
        }
        is_page = false;
    }
    Ok(pages)
}

impl<'a> Entry<'a> {
    fn to_page(&self) -> AtlasPage<'a> {
        let is_premultiplied = self.settings.get("pma").is_some_and(|pma| pma.value.eq_ignore_ascii_case("true"));
        AtlasPage { picture: self.name, is_premultiplied, regions: Vec::new() }
    }

    fn to_region(&self) -> Result<AtlasRegion<'a>> {
        let (corner, size) = self.place_and_size("bounds", "xy", "size")?;
        let Some(size) = size.filter(|size| corner.min(*size).min_element() >= 0) else {
            return Err(Error::invalid(format!(
                "line {}: the region \"{:.40}\" has no `bounds` or `size`, or a negative one; pack it again",
                self.line, self.name
            )));
        };
        let (offset, whole_size) = self.place_and_size("offsets", "offset", "orig")?;
        let whole_size = whole_size.filter(|&whole| whole != IVec2::ZERO).unwrap_or(size);
        Ok(AtlasRegion {
            name: self.name,
            index: self.numbers("index")?.and_then(|[index]| u32::try_from(index).ok()),
            area: PackedArea { corner: corner.as_uvec2(), size: size.as_uvec2(), quarter_turns: self.quarter_turns()? },
            whole_size,
            // The offset is from the bottom left.
            trimmed_top_left: ivec2(offset.x, whole_size.y.saturating_sub(size.y).saturating_sub(offset.y)),
            split: self.numbers("split")?,
            pad: self.numbers("pad")?,
        })
    }

    fn numbers<const N: usize>(&self, key: &str) -> Result<Option<[i32; N]>> {
        let Some(&Setting { value, line }) = self.settings.get(key) else { return Ok(None) };
        let number = |part: &str| i32::try_from(whole_number(part.trim().parse().ok()?)?).ok();
        let numbers: Option<Vec<_>> = value.split_terminator(',').map(number).collect();
        match numbers.and_then(|numbers| numbers.try_into().ok()) {
            Some(numbers) => Ok(Some(numbers)),
            None => {
                Err(Error::invalid(format!("line {line}: `{key}` is {value:.40}, where it must be {N} whole numbers")))
            }
        }
    }

    /// One setting of four numbers, or the two older ones that it replaces.
    fn place_and_size(&self, both: &str, place: &str, size: &str) -> Result<(IVec2, Option<IVec2>)> {
        if let Some([x, y, width, height]) = self.numbers(both)? {
            return Ok((ivec2(x, y), Some(ivec2(width, height))));
        }
        Ok((self.numbers(place)?.map_or(IVec2::ZERO, IVec2::from), self.numbers(size)?.map(IVec2::from)))
    }

    /// Clockwise. The file counts the other way.
    fn quarter_turns(&self) -> Result<u8> {
        let Some(&Setting { value, line }) = self.settings.get("rotate") else { return Ok(0) };
        match value.to_lowercase().trim_end_matches(".0") {
            "false" | "0" => Ok(0),
            "true" | "90" => Ok(3),
            "180" => Ok(2),
            "270" => Ok(1),
            _ => {
                Err(Error::invalid(format!("line {line}: `rotate` is {value:.40}; use true, false, 0, 90, 180 or 270")))
            }
        }
    }
}
