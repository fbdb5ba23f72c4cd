//! The `.atlas` files of libGDX and Spine, in their old and their new spelling.
//!
//! A line with no colon names a page if a blank line is before it, and otherwise a region. Its settings follow.

use super::atlas::Atlas;
use crate::{
    Error, Result,
    graphics::Rect,
    sheets::{Animation, SheetFrame, Slice},
};
use glam::{Vec2, vec2};
use std::collections::BTreeMap;

struct Entry<'a> {
    name: &'a str,
    line: usize,
    is_page: bool,
    /// Each value with its line.
    settings: BTreeMap<&'a str, (&'a str, usize)>,
}

impl Entry<'_> {
    fn numbers<const N: usize>(&self, key: &str) -> Result<Option<[f32; N]>> {
        let Some(&(text, line)) = self.settings.get(key) else { return Ok(None) };
        let numbers = text.split(',').map(|part| part.trim().parse::<i32>().ok().map(|number| number as f32));
        let numbers = numbers.collect::<Option<Vec<_>>>().and_then(|numbers| numbers.try_into().ok());
        let wrong =
            || Error::invalid(format!("line {line}: `{key}` is {text:.40}, where it must be {N} whole numbers"));
        numbers.map(Some).ok_or_else(wrong)
    }

    /// One setting of four numbers, or the two older ones that it replaces.
    fn rect(&self, key: &str, corner: &str, size: &str) -> Result<Option<Rect>> {
        if let Some([x, y, width, height]) = self.numbers(key)? {
            return Ok(Some(Rect::new(x, y, width, height)));
        }
        let corner = self.numbers(corner)?.unwrap_or_default();
        Ok(self.numbers(size)?.map(|size| Rect::from_top_left(corner.into(), size.into())))
    }

    /// Clockwise. The file counts the other way.
    fn quarter_turns(&self) -> Result<u8> {
        match self.settings.get("rotate") {
            None | Some(("false" | "0", _)) => Ok(0),
            Some(("true" | "90", _)) => Ok(3),
            Some(("180", _)) => Ok(2),
            Some(("270", _)) => Ok(1),
            Some((other, line)) => {
                Err(Error::invalid(format!("line {line}: `rotate` is {other:.40}; use true, false, 0, 90, 180 or 270")))
            }
        }
    }
}

pub(super) fn read(text: &str) -> Result<Atlas> {
    let (mut atlas, mut numbered) = (Atlas::default(), BTreeMap::<_, Vec<_>>::new());
    let (mut lines, mut is_page) = (text.lines().map(str::trim).zip(1..).peekable(), true);
    while let Some((name, line)) = lines.next() {
        // Settings that no name is before are a header.
        if name.is_empty() || name.contains(':') {
            is_page = true;
            continue;
        }
        let mut entry = Entry { name, line, is_page: std::mem::take(&mut is_page), settings: BTreeMap::new() };
        while let Some(((key, value), line)) =
            lines.peek().and_then(|&(text, line)| Some((text.split_once(':')?, line)))
        {
            entry.settings.insert(key.trim(), (value.trim(), line));
            lines.next();
        }
        if entry.is_page {
            atlas.add_page(name, entry.settings.get("pma").is_some_and(|it| it.0 == "true"))?;
        } else if let (frame, Some(index)) = add_region(&mut atlas, &entry)? {
            numbered.entry(name).or_default().push((index, frame));
        }
    }
    if atlas.data.frames.is_empty() {
        return Err(Error::invalid("this is no libGDX atlas, for it has no region; pack it again"));
    }
    for (name, mut frames) in numbered {
        frames.sort_unstable();
        atlas.data.names.entry(name.into()).or_insert(frames[0].1);
        let frames = frames.into_iter().map(|(_, frame)| (frame, SheetFrame::USUAL_DURATION)).collect();
        atlas.data.animations.push(Animation { name: name.into(), frames, looped: true });
    }
    Ok(atlas)
}

/// Gives its number in the sheet, and its index among the regions of its name.
fn add_region(atlas: &mut Atlas, entry: &Entry) -> Result<(usize, Option<u32>)> {
    let source = entry.rect("bounds", "xy", "size")?.ok_or_else(|| {
        Error::invalid(format!(
            "line {}: the region \"{:.40}\" has no `bounds` or `size`; pack it again",
            entry.line, entry.name
        ))
    })?;
    let whole = entry.rect("offsets", "offset", "orig")?.unwrap_or(Rect::from_top_left(Vec2::ZERO, source.size()));
    // The offset is from the bottom left.
    let trimmed_top_left = vec2(whole.x, whole.h - source.h - whole.y);
    let trimmed_bottom_right = whole.size() - trimmed_top_left - source.size();
    let frame =
        SheetFrame { trimmed_top_left, trimmed_bottom_right, ..SheetFrame::new(source, SheetFrame::USUAL_DURATION) };
    // The packer made "run_2.png" into the name "run" and the index 2.
    let index = entry.numbers("index")?.filter(|&[index]| index >= 0.0).map(|[index]| index as u32);
    let name = index.map_or_else(|| entry.name.to_owned(), |index| format!("{}_{index}", entry.name));
    let number = atlas.add_frame(&name, frame, entry.quarter_turns()?);
    if let Some([left, right, top, bottom]) = entry.numbers("split")? {
        let center = Some(Rect::from_corners(vec2(left, top), whole.size() - vec2(right, bottom)));
        let slice = Slice { bounds: Rect::from_top_left(Vec2::ZERO, whole.size()), center, pivot: None };
        atlas.data.slices.push((name.to_owned().into(), number, slice));
    }
    Ok((number, index))
}
