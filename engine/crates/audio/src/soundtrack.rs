//! The service that puts the world's score into snapshots, and moves it on with the world's steps.

#[cfg(feature = "storage")]
use super::stored::ScoreRecord;
use super::{
    Audio,
    desk::{Desk, SharedDesk},
    score::Score,
};
use engine::{
    Context, InputAdvanced, Result, Service,
    hooks::{Restored, ServiceHooks},
    plugin::{StepEnding, Stepping, for_snapshot_files, journal},
};
use std::{rc::Rc, time::Duration};

/// `Audio` cannot do this itself, since it is the player's. This is there from the start, so that a snapshot from before
/// the first sound says that there is none.
pub(super) enum Soundtrack {
    /// The one in the world.
    Live(Rc<Desk>),
    /// The one in a snapshot.
    Saved(Score),
    /// What a file gave, with what the file says.
    #[cfg(feature = "storage")]
    Read(Score, ScoreRecord),
}

engine::__private::__register_startup!(Soundtrack);

#[diagnostic::do_not_recommend]
impl Service for Soundtrack {
    fn hooks(hooks: &mut ServiceHooks<Self>) {
        hooks.plugin("engine");
        hooks.constructor(Self::new).on(Restored, Self::restored).on_event(Self::begin_step).on_event(Self::end_step);
        cfg_select! {
            feature = "storage" => hooks.state_by_serde(),
            _ => hooks.state_by_clone(),
        };
        hooks.view();
    }
}

impl Clone for Soundtrack {
    fn clone(&self) -> Self {
        Self::Saved(self.score())
    }

    /// This is how a snapshot is restored. The desk stays, since the voices and the mixer are tied to it.
    fn clone_from(&mut self, saved: &Self) {
        match self {
            Self::Live(desk) => desk.restore_world(saved.score()),
            _ => *self = saved.clone(),
        }
    }
}

impl Soundtrack {
    /// Loading a file that has no score drops this service, and builds it again. What is playing then goes on.
    fn new(SharedDesk(desk): &SharedDesk, cx: &Context) -> Self {
        desk.stop_loops_of_the_removed(cx);
        Self::Live(desk.clone())
    }

    fn desk(&self) -> &Rc<Desk> {
        let Self::Live(desk) = self else { unreachable!("a restore changes the service in place") };
        desk
    }

    fn score(&self) -> Score {
        match self {
            Self::Live(desk) => desk.copy_world(),
            Self::Saved(score) => score.clone(),
            #[cfg(feature = "storage")]
            Self::Read(score, _) => score.clone(),
        }
    }

    /// A file may have sound before anything in this run has asked for `Audio`.
    fn restored(&mut self, cx: &Context) -> Result {
        if self.desk().has_world_voices() && !cx.is_exiting() && cx.built_service::<Audio>().is_none() {
            for_snapshot_files(|| cx.get_service::<Audio>()).transpose()?;
        }
        Ok(())
    }

    fn begin_step(&mut self, _: &InputAdvanced, cx: &Context) {
        self.desk().begin_world_step(cx);
    }

    fn end_step(&mut self, ending: &StepEnding, cx: &Context) {
        self.desk().end_world_step(!ending.is_paused, cx);
        if let Some(stop) = hit_stop(cx) {
            self.desk().play_through(stop, cx);
        }
    }
}

/// How long a step lasts for the ear. The time scale changes how often steps come, and not how fast sounds play.
pub(super) fn real_step_length(cx: &Context) -> Duration {
    let length = cx.time().elapsed();
    match cx.time_scale() {
        0.0 | 1.0 => length,
        scale => length.div_f64(scale.max(SLOWEST_SCALE).into()),
    }
}

/// The time after this step for which the game stands still and its sound goes on. A match has none.
pub(super) fn hit_stop(cx: &Context) -> Option<Duration> {
    Some(cx.coming_hit_stop()).filter(|stop| !stop.is_zero() && !journal::is_open())
}

/// Below this, a step would count as minutes.
const SLOWEST_SCALE: f32 = 0.01;
