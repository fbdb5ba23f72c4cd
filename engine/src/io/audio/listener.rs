//! Sounds that have a place in the world, and who hears them.

use super::Voice;
use crate::{AnyHandle, Context, service};
use glam::Vec2;

/// A sound at the far side still reaches the other ear.
const WIDEST_PAN: f32 = 0.8;
/// How long a sound takes to end once its component is gone.
const LAST_SECONDS: f32 = 0.05;

/// The service that sets the point from which [positional sounds](super::Play::at) are heard.
///
/// That is its `target`, or else its `position`, or else the nearest [`CameraRig`](crate::scene::CameraRig), or else the
/// middle of the window.
///
/// ```
/// # use engine::{audio::Listener, prelude::*};
/// fn listen_as(hero: AnyHandle, listener: &mut Listener) {
///     listener.target = Some(hero);
///     listener.range = 240.0;
/// }
/// ```
#[service]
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
pub(super) enum Origin {
    Point(Vec2),
    Component(AnyHandle),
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
    pub(super) fn hear(&self, voice: &Voice, window_center: Vec2, cx: &Context) {
        let Some(mut state) = voice.0.as_ref().map(|state| state.lock()) else { return };
        let source = match state.origin {
            Some(Origin::Point(point)) => Some(point),
            Some(Origin::Component(component)) => cx.world_transform(component).map(|it| it.position()),
            None => return,
        };
        let Some(source) = source else {
            state.origin = None;
            return state.fade_out(LAST_SECONDS);
        };
        let away = (source - self.nearest_ear(source, cx).unwrap_or(window_center))
            / state.range.unwrap_or(self.range).max(0.0);
        state.envelope.nearness = Some((1.0 - away.length()).max(0.0).powi(2));
        let pan = (away.x * 2.0).clamp(-WIDEST_PAN, WIDEST_PAN);
        if pan != state.pan {
            state.set_pan(pan);
        }
    }
}
