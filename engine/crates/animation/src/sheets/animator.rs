use super::{Animation, SpriteSheet};
use crate::{
    states::{Animated, no_such_name},
    timer::SLACK,
};
use engine::{
    GameTime, Result,
    graphics::{Canvas, DrawSprite},
};
use glam::Vec2;
use std::time::Duration;

/// Plays a sheet's animations. Until one is chosen, it loops through all the frames.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "storage", derive(serde::Serialize, serde::Deserialize))]
pub struct Animator {
    sheet: SpriteSheet,
    /// By name, so that it survives the sheet being reloaded.
    playing: String,
    time: Duration,
}

impl Animator {
    /// At the first frame.
    pub fn new(sheet: SpriteSheet) -> Self {
        Self { sheet, playing: String::new(), time: Duration::ZERO }
    }

    /// Changes to an animation, unless it is playing already.
    ///
    /// # Errors
    ///
    /// If the sheet has no animation of that name.
    pub fn play(&mut self, name: &str) -> Result {
        self.check_name(name)?;
        self.fade_to(name, 0.0)
    }

    /// Goes back to the animation's start.
    pub fn restart(&mut self) {
        self.time = Duration::ZERO;
    }

    /// Lets this hook's time pass.
    pub fn advance(&mut self, time: &GameTime) {
        self.advance_by(time.elapsed());
    }

    /// Lets any time pass, to play faster or slower.
    pub fn advance_by(&mut self, time: Duration) {
        self.time = self.time.saturating_add(time);
    }

    /// The sheet.
    pub fn sheet(&self) -> &SpriteSheet {
        &self.sheet
    }

    /// The name of the animation, once one is chosen.
    pub fn playing(&self) -> Option<&str> {
        Some(&*self.playing).filter(|name| !name.is_empty())
    }

    /// Six steps fall a few nanoseconds short of a tenth of a second.
    fn reached(&self) -> Duration {
        self.time.saturating_add(SLACK)
    }

    fn with_animation<R>(&self, read: impl FnOnce(&Animation) -> R) -> Option<R> {
        self.sheet.data.get().animations.iter().find(|animation| animation.name == self.playing).map(read)
    }

    /// The number of the frame that shows now.
    pub fn frame(&self) -> usize {
        self.with_animation(|animation| animation.frame_at(self.reached())).unwrap_or_else(|| {
            let data = self.sheet.data.get();
            super::sheet::frame_at(data.frames.iter().map(|frame| frame.duration).enumerate(), true, self.reached())
                .unwrap_or(0)
        })
    }

    /// Whether an animation that does not loop has ended.
    pub fn is_finished(&self) -> bool {
        self.with_animation(|animation| !animation.looped && self.reached() >= animation.duration()).unwrap_or(false)
    }

    /// Draws the frame as a sprite.
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub fn draw<'a>(&'a self, canvas: &'a mut Canvas, position: Vec2) -> DrawSprite<'a> {
        self.sheet.draw(canvas, self.frame(), position)
    }
}

impl Animated for Animator {
    fn playing(&self) -> Option<&str> {
        Self::playing(self)
    }

    fn has_played_through(&self) -> bool {
        self.with_animation(|animation| self.reached() >= animation.duration()).unwrap_or(!self.playing.is_empty())
    }

    fn check_name(&self, name: &str) -> Result {
        let data = self.sheet.data.get();
        let names = data.animations.iter().map(|animation| &animation.name);
        if names.clone().any(|own| own == name) {
            Ok(())
        } else {
            Err(no_such_name("the sheet", "animation", name, names))
        }
    }

    fn start(&mut self, name: &str, _: f32) -> Result {
        self.check_name(name)?;
        name.clone_into(&mut self.playing);
        self.restart();
        Ok(())
    }

    fn skip(&mut self) {
        self.time = self.time.max(self.with_animation(Animation::duration).unwrap_or_default());
    }
}
