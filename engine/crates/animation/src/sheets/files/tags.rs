//! Aseprite's tags as animations.

use crate::sheets::{Animation, SheetFrame};
use engine::{
    Error, Result,
    plugin::{graphics::Tag, storage::Failures},
};

const MAX_STEPS: usize = 1 << 16;
const MAX_STEPS_OF_ALL: usize = 64 * MAX_STEPS;

/// For a sheet that has the sprite's frames in their order.
pub(super) fn animations(tags: &[Tag], frames: &[SheetFrame]) -> Result<Vec<Animation>> {
    let mut animations = Animations::new(frames);
    for tag in tags {
        // Aseprite leaves a tag as it is when the frames at its end are not exported.
        let order = tag.frames.clone().take_while(|&frame| frame < frames.len());
        animations.add(tag.name.clone(), tag, order.collect())?;
    }
    Ok(animations.finish())
}

pub(super) struct Animations<'a> {
    frames: &'a [SheetFrame],
    made: Vec<Animation>,
    steps: usize,
}

impl<'a> Animations<'a> {
    pub fn new(frames: &'a [SheetFrame]) -> Self {
        Self { frames, made: Vec::new(), steps: 0 }
    }

    /// `order` has the sheet's frames from the tag's first to its last. With none, there is no animation.
    pub fn add(&mut self, name: String, tag: &Tag, mut order: Vec<usize>) -> Result {
        if order.is_empty() {
            return Ok(());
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
        let length = length.min(MAX_STEPS);
        self.steps += length.max(order.len());
        if self.steps > MAX_STEPS_OF_ALL {
            return Err(Error::invalid(format!(
                "its tags show more than {MAX_STEPS_OF_ALL} frames; lower their repeats"
            )));
        }
        let timed = order.into_iter().cycle().take(length).map(|frame| (frame, self.frames[frame].duration));
        self.made.push(Animation { name, frames: timed.collect(), looped: tag.repeats == 0 });
        Ok(())
    }

    pub fn finish(self) -> Vec<Animation> {
        self.made
    }
}
