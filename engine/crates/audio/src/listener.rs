//! Sounds that have a place in the world, and who hears them.

use super::{mixed::VoiceState, playing::valid_pan};
use engine::{AnyHandle, Context, plugin::Stepping, service};
use glam::Vec2;

/// A sound at the far side still reaches the other ear.
const WIDEST_PAN: f32 = 0.8;
/// How long a sound takes to end once its component is gone.
pub(super) const LAST_SECONDS: f32 = 0.05;

/// The service that sets the point from which [positional sounds](super::Play::at) are heard.
///
/// That is its `target`, or else its `position`, or else the nearest `CameraRig`, or else the
/// middle of the window.
///
/// ```
/// # use engine::{audio::Listener, prelude::*};
/// fn listen_as(hero: AnyHandle, listener: &mut Listener) {
///     listener.target = Some(hero);
///     listener.range = 240.0;
/// }
/// ```
#[service(view, plugin = "engine")]
#[derive(Debug)]
#[non_exhaustive]
pub struct Listener {
    /// The component at whose position sounds are heard.
    pub target: Option<AnyHandle>,
    /// The point at which sounds are heard, if there is no target.
    pub position: Option<Vec2>,
    /// The distance at which a sound has faded to nothing, unless it has a [range](super::Play::range) of its own. The
    /// default is 800.
    pub range: f32,
    cameras: Vec<(AnyHandle, Vec2)>,
}

impl Default for Listener {
    fn default() -> Self {
        Self { target: None, position: None, range: 800.0, cameras: Vec::new() }
    }
}

#[derive(Clone, Copy)]
#[cfg_attr(feature = "storage", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub(super) enum Origin {
    Point(Vec2),
    Component(AnyHandle),
}

/// Where a positional sound is, and how far it carries.
#[derive(Clone, Copy)]
#[cfg_attr(feature = "storage", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Place {
    pub origin: Origin,
    pub range: Option<f32>,
}

impl Place {
    /// `None` once the component that it follows is gone.
    fn position(self, cx: &Context) -> Option<Vec2> {
        match self.origin {
            Origin::Point(point) => Some(point),
            Origin::Component(component) => cx.world_transform(component).map(|it| it.position()),
        }
    }

    pub fn is_gone(self, cx: &Context) -> bool {
        matches!(self.origin, Origin::Component(component) if !cx.exists(component))
    }
}

impl Listener {
    pub(crate) fn note_camera(&mut self, camera: AnyHandle, position: Vec2, cx: &Context) {
        self.cameras.retain(|&(other, _)| other != camera && cx.exists(other));
        self.cameras.push((camera, position));
    }

    fn nearest_ear(&self, source: Vec2, cx: &Context) -> Option<Vec2> {
        let cameras = self.cameras.iter().filter(|(camera, _)| cx.exists(*camera)).map(|&(_, position)| position);
        let target = self.target.and_then(|target| cx.world_transform(target)).map(|it| it.position());
        target
            .or(self.position)
            .or_else(|| cameras.min_by(|one, other| one.distance(source).total_cmp(&other.distance(source))))
    }

    /// Sets a voice's loudness and pan by where it is. A place that is not a number is silent.
    pub(super) fn hear(&self, place: Place, state: &mut VoiceState, window_center: Vec2, cx: &Context) {
        let Some(source) = place.position(cx) else {
            let is_held = state.is_held();
            return state.envelope.loudness.end_within(LAST_SECONDS, is_held);
        };
        let away = (source - self.nearest_ear(source, cx).unwrap_or(window_center))
            / place.range.unwrap_or(self.range).max(0.0);
        state.envelope.nearness = Some((1.0 - away.length()).max(0.0).powi(2));
        state.set_pan(valid_pan((away.x * 2.0).clamp(-WIDEST_PAN, WIDEST_PAN)));
    }
}
