//! Sheets from the `.atlas` files of libGDX and Spine.

use super::atlas::Atlas;
use crate::sheets::{Animation, SheetFrame, Slice};
use engine::{
    Error, Result,
    graphics::Rect,
    plugin::{
        graphics::{AtlasRegion, libgdx},
        storage::Failures,
    },
};
use std::collections::BTreeMap;

pub(super) fn read(text: &str) -> Result<Atlas> {
    let mut atlas = Atlas::default();
    let mut numbered = BTreeMap::<_, Vec<_>>::new();
    for page in libgdx::parse(text)? {
        atlas.add_page(page.picture, page.is_premultiplied)?;
        for region in page.regions {
            let frame = add_region(&mut atlas, &region);
            if let Some(index) = region.index {
                numbered.entry(region.name).or_default().push((index, frame));
            }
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

/// Gives its number in the sheet.
fn add_region(atlas: &mut Atlas, region: &AtlasRegion) -> usize {
    let source = Rect::from_top_left(region.area.corner.as_vec2(), region.area.size.as_vec2());
    let whole = region.whole_size.as_vec2();
    let frame =
        SheetFrame::new(source, SheetFrame::USUAL_DURATION).trimmed_from(whole, region.trimmed_top_left.as_vec2());
    let name = region.full_name();
    let number = atlas.add_frame(&name, frame, region.area.quarter_turns);
    if let Some(split) = region.split {
        // A side whose padding is -1 has that of its border.
        let or_border = |pad: [i32; 4]| std::array::from_fn(|side| if pad[side] < 0 { split[side] } else { pad[side] });
        let inside = |sides: [i32; 4]| Slice::inside_borders(whole, sides.map(|side| side as f32));
        let slice = Slice { content: region.pad.map(or_border).map(inside), ..Slice::panel(whole, inside(split)) };
        atlas.data.slices.push((name.into(), number, slice));
    }
    number
}
