//! Aseprite's tags as animations.

use crate::{
    Error, Result,
    graphics::aseprite::Tag,
    sheets::{Animation, SheetFrame},
};

const MAX_STEPS: usize = 1 << 16;
const MAX_STEPS_OF_ALL: usize = 64 * MAX_STEPS;

pub(super) fn animations(tags: impl IntoIterator<Item = Tag>, frames: &[SheetFrame]) -> Result<Vec<Animation>> {
    let mut steps = 0;
    let convert = |tag: Tag| {
        let animation = animation(tag, frames)?;
        steps += animation.frames.len();
        if steps > MAX_STEPS_OF_ALL {
            return Err(Error::invalid(format!(
                "its tags show more than {MAX_STEPS_OF_ALL} frames; lower their repeats"
            )));
        }
        Ok(animation)
    };
    tags.into_iter().map(convert).collect()
}

fn animation(tag: Tag, frames: &[SheetFrame]) -> Result<Animation> {
    // Aseprite leaves a tag as it is when the frames at its end are not exported.
    let mut order = Vec::from_iter(tag.frames.take_while(|&frame| frame < frames.len()).take(MAX_STEPS));
    if order.is_empty() {
        return Err(Error::invalid(format!("the tag \"{}\" has no frame that is there; remove it", tag.name)));
    }
    if tag.starts_backwards {
        order.reverse();
    }
    let mut length = order.len().saturating_mul(tag.repeats.max(1));
    if tag.is_ping_pong && order.len() > 1 {
        // Each way counts as one repeat, and the frame at which it turns is shown once.
        length = if tag.repeats == 0 { 2 * length - 2 } else { length - (tag.repeats - 1) };
        order.extend(Vec::from_iter(order[1..order.len() - 1].iter().rev().copied()));
    }
    let timed = order.into_iter().cycle().take(length.min(MAX_STEPS)).map(|frame| (frame, frames[frame].duration));
    Ok(Animation { name: tag.name, frames: timed.collect(), looped: tag.repeats == 0 })
}
