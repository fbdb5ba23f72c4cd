//! Choosing among named animations.

use engine::{Error, Result, plugin::storage::Failures};

/// What plays named animations: an [`Animator`](crate::sheets::Animator), a clip player or a skeleton.
///
/// ```
/// use engine::{animation::*, prelude::*};
///
/// fn choose(animator: &mut Animator, was_hit: bool, speed: f32) -> engine::Result {
///     animator.follow(&[
///         Rule::play("hurt").when(was_hit).to_its_end(),
///         Rule::play("run").when(speed > 1.0),
///         Rule::play("idle"),
///     ])
/// }
/// ```
pub trait Animated {
    /// The name of the animation, once one is chosen.
    fn playing(&self) -> Option<&str>;

    /// Whether the animation has reached its end, or the end of its first round if it loops.
    fn has_played_through(&self) -> bool;

    /// Makes sure that there is such an animation.
    ///
    /// # Errors
    ///
    /// If there is none. The message lists those that there are.
    fn check_name(&self, name: &str) -> Result;

    /// Plays an animation from its start, even if it is playing already, and fades to it in this time. A sprite sheet
    /// changes at once.
    ///
    /// # Errors
    ///
    /// If there is no animation of that name.
    fn start(&mut self, name: &str, fade_seconds: f32) -> Result;

    /// Jumps to the end of the animation, or of its first round if it loops. The next `advance` gives the events between.
    fn skip(&mut self);

    /// As [`start`](Self::start), unless that animation is playing already.
    ///
    /// # Errors
    ///
    /// If there is no animation of that name.
    fn fade_to(&mut self, name: &str, seconds: f32) -> Result {
        if self.playing() == Some(name) { Ok(()) } else { self.start(name, seconds) }
    }

    /// Runs a state machine whose states are the animations: the first rule that applies chooses one. If none does,
    /// the animation goes on. Call it in each update.
    ///
    /// # Errors
    ///
    /// If any of the rules names an animation that there is not.
    fn follow(&mut self, rules: &[Rule<'_>]) -> Result {
        for rule in rules {
            let mut names = rule.sources.iter().chain(&rule.after).chain([&rule.name]);
            names.try_for_each(|name| self.check_name(name))?;
        }
        let is_through = self.has_played_through();
        for rule in rules {
            let is_playing = self.playing() == Some(rule.name);
            if is_playing && rule.plays_to_its_end && !is_through {
                break;
            }
            if rule.applies(self.playing(), is_through) {
                let starts = !is_playing || rule.plays_to_its_end;
                return if starts { self.start(rule.name, rule.fade_seconds) } else { Ok(()) };
            }
        }
        Ok(())
    }
}

/// One line of a state machine: an animation, and when to play it. See [`Animated::follow`].
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Rule<'a> {
    name: &'a str,
    condition: bool,
    sources: &'a [&'a str],
    after: Option<&'a str>,
    fade_seconds: f32,
    plays_to_its_end: bool,
}

impl<'a> Rule<'a> {
    /// A rule that always applies.
    pub fn play(name: &'a str) -> Self {
        Self { name, condition: true, sources: &[], after: None, fade_seconds: 0.0, plays_to_its_end: false }
    }

    /// It applies only if this is true.
    pub fn when(self, condition: bool) -> Self {
        Self { condition: self.condition && condition, ..self }
    }

    /// It applies only while one of these is playing, or its own animation.
    pub fn from(self, names: &'a [&'a str]) -> Self {
        Self { sources: names, ..self }
    }

    /// It applies only when this animation has played through.
    pub fn after(self, name: &'a str) -> Self {
        Self { after: Some(name), ..self }
    }

    /// Its animation fades in over this time.
    pub fn fade(self, seconds: f32) -> Self {
        Self { fade_seconds: seconds, ..self }
    }

    /// Until its animation has played through, only earlier rules can interrupt it. If the rule applies then, it plays again.
    pub fn to_its_end(self) -> Self {
        Self { plays_to_its_end: true, ..self }
    }

    fn applies(&self, playing: Option<&str>, is_through: bool) -> bool {
        let is_source = |name| name == self.name || self.sources.contains(&name);
        self.condition
            && (self.sources.is_empty() || playing.is_some_and(is_source))
            && (self.after.is_none() || (is_through && self.after == playing))
    }
}

/// The error for a name that is not among these. `owner` is such as "the sheet", and `kind` such as "animation".
pub fn no_such_name<'a>(owner: &str, kind: &str, name: &str, names: impl IntoIterator<Item = &'a String>) -> Error {
    Error::invalid(format!("{owner} has no {kind} {name:?}; it has {:?}", Vec::from_iter(names)))
}
