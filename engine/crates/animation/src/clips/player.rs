//! Plays clips on a component and its children.

use super::{
    asset::{ClipSet, Clips},
    fields,
    file::Clip,
};
use crate::{
    playback::{Layer, Length, Playback},
    states::{Animated, no_such_name},
};
use engine::{
    AnyHandle, Context, Error, GameTime, Result, This,
    plugin::{Deferring, Scheduling, Stepping, storage::Failures},
};
use std::time::Duration;

/// Plays [`Clips`] on the fields of the component that advances it, and on those of its children.
///
/// ```
/// use engine::{animation::*, prelude::*};
///
/// #[component]
/// struct Chest {
///     lid: f32,
///     player: ClipPlayer,
/// }
///
/// #[hooks]
/// impl Chest {
///     fn new(content: &Content) -> engine::Result<Self> {
///         let mut player = ClipPlayer::new(content.load("chest.json")?);
///         player.play("open")?;
///         Ok(Self { lid: 0.0, player })
///     }
///
///     fn update(&mut self, time: &GameTime, this: &This) {
///         for event in self.player.advance(time, this) {
///             log::info!("{event}");
///         }
///     }
/// }
/// ```
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct ClipPlayer {
    clips: Clips,
    playback: Playback,
}

impl ClipPlayer {
    /// It plays nothing until a clip is chosen.
    pub fn new(clips: Clips) -> Self {
        Self { clips, playback: Playback::default() }
    }

    /// Changes to a clip at once, unless it is playing already.
    ///
    /// # Errors
    ///
    /// If the file has no clip of that name.
    pub fn play(&mut self, name: &str) -> Result {
        self.fade_to(name, 0.0)
    }

    /// Lets this hook's time pass, and gives the events that the clip came to. The fields get their values when the
    /// hook returns. A track that does not fit its field ends the game with an error, or is logged after a reload.
    pub fn advance(&mut self, time: &GameTime, this: &This) -> Vec<String> {
        self.advance_by(time.elapsed(), this)
    }

    /// Lets any time pass, to play faster or slower.
    pub fn advance_by(&mut self, time: Duration, this: &This) -> Vec<String> {
        self.playback.advance_by(time);
        let set = self.clips.0.get();
        let clip = self.playback.playing().and_then(|name| set.clips.get(name));
        let events = clip.map(|clip| self.playback.passed_events(clip.length, &clip.events)).unwrap_or_default();
        let is_moving = |layer: &&Layer| set.clips.get(&layer.name).is_some_and(|clip| !has_let_go(layer, clip));
        let layers = Vec::from_iter(self.playback.layers().iter().filter(is_moving).cloned());
        self.playback.settle();
        if !layers.is_empty() {
            let owner = this.handle();
            this.when_hook_returns(move |cx| {
                let is_free = !cx.is_in_use(owner);
                if is_free {
                    apply(&set, &layers, owner, cx);
                }
                is_free
            });
        }
        events
    }

    /// Whether a clip that does not loop has ended.
    pub fn is_finished(&self) -> bool {
        self.playback.layers().last().is_some_and(|layer| self.length().has_ended(layer.time))
    }

    fn length(&self) -> Length {
        let set = self.clips.0.get();
        let clip = self.playback.playing().and_then(|name| set.clips.get(name));
        clip.map_or(Length::OVER, |clip| clip.length)
    }
}

/// Whether it has given the fields their last values, so that the game is free to change them.
fn has_let_go(layer: &Layer, clip: &Clip) -> bool {
    layer.last_time.is_some_and(|time| clip.length.has_ended(time) && layer.weight_at(time) >= 1.0)
}

fn apply(set: &ClipSet, layers: &[Layer], owner: AnyHandle, cx: &Context) {
    for (index, layer) in layers.iter().enumerate() {
        let clip = &set.clips[&layer.name];
        let seconds = clip.length.within_round(layer.time);
        let weight = layer.weight_at(layer.time);
        // A field that no earlier clip has just set still holds the last step's blend.
        let last_weight = layer.last_time.map_or(0.0, |time| layer.weight_at(time));
        let further = if weight < 1.0 { (weight - last_weight) / (1.0 - last_weight) } else { 1.0 };
        for track in &clip.tracks {
            let mut beneath = layers[..index].iter().flat_map(|layer| &set.clips[&layer.name].tracks);
            let share = if beneath.any(|other| other.path == track.path) { weight } else { further };
            let Err(cause) = fields::apply(track, track.value_at(seconds), share, owner, cx) else { continue };
            let message = format!("{}: the track {:?} of the clip {:?}: {cause}", set.file, track.path, layer.name);
            if !set.is_reloaded.get() {
                return cx.fail(Error::invalid(message));
            }
            if !track.is_reported.replace(true) {
                log::error!("{message}");
            }
        }
    }
}

impl Animated for ClipPlayer {
    fn playing(&self) -> Option<&str> {
        self.playback.playing()
    }

    fn has_played_through(&self) -> bool {
        self.playback.has_played_through(self.length())
    }

    fn check_name(&self, name: &str) -> Result {
        let set = self.clips.0.get();
        if set.clips.contains_key(name) { Ok(()) } else { Err(no_such_name(&set.file, "clip", name, set.clips.keys())) }
    }

    fn start(&mut self, name: &str, fade_seconds: f32) -> Result {
        self.check_name(name)?;
        self.playback.start(name, fade_seconds);
        Ok(())
    }

    fn skip(&mut self) {
        self.playback.skip(self.length());
    }
}
