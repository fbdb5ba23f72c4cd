//! Plays the same frames twice from one moment, once after a disturbance, and compares the two runs.

#[cfg(feature = "storage")]
mod files;

use super::{
    Disturbance, FaultKind,
    finding::Finding,
    hands::{least_size, resize_event},
    observation::Run,
    player_state::PlayerState,
    script::Frame,
    session::{Mark, Session, Stop},
};
use engine::{
    Game, Window,
    plugin::{Stepping, Survey, TimeTravel},
    snapshots::Timeline,
};
use engine_kit::{Scenes, plugin::SceneChanges};
use std::{sync::Arc, time::Duration};

#[derive(PartialEq)]
pub(super) enum Verdict {
    Same,
    /// The runs had a good reason to differ, or the game does not allow the disturbance.
    NotCompared,
}

/// Afterwards the session has played the segment.
pub(super) fn run<G: Game>(
    session: &mut Session<'_, G>,
    disturbance: Disturbance,
    segment: Arc<[Frame]>,
) -> Result<Verdict, Stop> {
    let rig = session.rig;
    // A fresh game has the history that the script gives it. No other can be given the history that it had here.
    if disturbance != Disturbance::Replay {
        session.forget_history();
    }
    let mark = session.mark()?;
    rig.progress().trial = Some((disturbance, mark.script.frames as usize, segment.clone()));
    rig.progress().has_first_run_ended = false;
    let trial = Trial { mark, disturbance, segment: &segment };
    let verdict = match trial.run(session) {
        Err(Stop::Found(finding)) => return Err(trial.look_closer(session, finding).into()),
        outcome => outcome?,
    };
    rig.progress().trial = None;
    // A later fault can be shrunk only if the script alone leads to it.
    if !session.is_faithful && session.can_return_faithfully(&trial.mark) {
        session.is_faithful = true;
        session.return_to(&trial.mark)?;
        session.play_all(&segment)?;
    }
    Ok(verdict)
}

/// Whether the second run takes a fresh game that plays the whole script.
pub(super) fn needs_replay(disturbance: Disturbance, has_snapshots: bool) -> bool {
    match disturbance {
        Disturbance::Replay => true,
        Disturbance::Pause | Disturbance::Resize => !has_snapshots,
        _ => false,
    }
}

struct Trial<'a> {
    mark: Mark,
    disturbance: Disturbance,
    segment: &'a [Frame],
}

impl Trial<'_> {
    fn run<G: Game>(&self, session: &mut Session<'_, G>) -> Result<Verdict, Stop> {
        let has_snapshot = self.mark.snapshot.is_some();
        match (self.disturbance, has_snapshot) {
            _ if needs_replay(self.disturbance, has_snapshot) => self.in_replay(session),
            (Disturbance::Rewind | Disturbance::Pause | Disturbance::Resize, true) => self.after_rewinding(session),
            #[cfg(feature = "storage")]
            (Disturbance::Save | Disturbance::Load | Disturbance::FreshLoad, true) => self.with_file(session),
            _ => self.skip(session),
        }
    }

    /// Runs again to name the field that differs. A fresh game may not have the fault, so it cannot wait for shrinking.
    fn look_closer<G: Game>(&self, session: &mut Session<'_, G>, finding: Finding) -> Finding {
        let is_worth_it = finding.kind == FaultKind::State && !session.rig.is_shrinking.get();
        if !is_worth_it || !session.has_snapshot_of(&self.mark) {
            return finding;
        }
        session.rig.keeps_values.set(true);
        match session.return_to(&self.mark).and_then(|()| self.run(session)) {
            Err(Stop::Found(closer)) if closer.kind == finding.kind => closer,
            _ => finding,
        }
    }

    fn skip<G: Game>(&self, session: &mut Session<'_, G>) -> Result<Verdict, Stop> {
        session.play_all(self.segment)?;
        Ok(Verdict::NotCompared)
    }

    fn in_replay<G: Game>(&self, session: &mut Session<'_, G>) -> Result<Verdict, Stop> {
        if !session.is_faithful {
            return self.skip(session);
        }
        let control = Run::observe(session, self.segment)?;
        let frames = self.mark.script.to_frames();
        self.in_other_game(session, |session| {
            let mut twin = Session::replay(session.rig, &frames)?;
            if self.disturbance != Disturbance::Replay {
                twin.forget_history();
            }
            self.disturb_and_compare(&mut twin, &control)
        })
    }

    /// The session stays as the first run has left it.
    fn in_other_game<G: Game>(
        &self,
        session: &Session<'_, G>,
        play: impl FnOnce(&Session<'_, G>) -> Result<Verdict, Stop>,
    ) -> Result<Verdict, Stop> {
        let script = session.rig.script();
        let verdict = match play(session) {
            Err(Stop::Exited) => Verdict::NotCompared,
            outcome => outcome?,
        };
        session.rig.set_script(&script);
        Ok(verdict)
    }

    fn after_rewinding<G: Game>(&self, session: &mut Session<'_, G>) -> Result<Verdict, Stop> {
        let control = Run::observe(session, self.segment)?;
        let player = PlayerState::of(session.peek());
        // A pause or a resize could not be judged, and the session is better off where it is.
        if self.disturbance != Disturbance::Rewind
            && !self.mark.player.is_within_reach_of(&player)
            && self.player_has_changed(session, &player)
        {
            return Ok(Verdict::NotCompared);
        }
        if self.disturbance != Disturbance::Rewind {
            session.return_to(&self.mark)?;
        } else if self.mark.player.changed_setting(&player).is_some() {
            // The rewind that is compared has the settings as at the mark, and could not show that they stay.
            self.rewind(session)?;
            session.return_to(&self.mark)?;
        } else if self.is_in_history(session) {
            session.put_player_back(&self.mark)?;
            self.rewind(session)?;
        } else {
            session.return_to(&self.mark)?;
        }
        self.disturb_and_compare(session, &control)
    }

    /// Whether the game's history has one step for each frame since the mark. It leaves out those of a pause.
    fn is_in_history<G: Game>(&self, session: &Session<'_, G>) -> bool {
        session.keeps_history() && !self.mark.is_paused && session.steps_kept() as usize == self.segment.len()
    }

    /// Goes back to the mark as a game would: by its history, or else as to a checkpoint.
    fn rewind<G: Game>(&self, session: &mut Session<'_, G>) -> Result<(), Stop> {
        session.rig.set_script(&self.mark.script);
        let player = PlayerState::of(session.peek());
        if self.is_in_history(session) {
            session.peek().built_in::<Timeline>().rewind(self.segment.len() as u32);
            session.test.runner.defer_requests(false);
        } else if let Some(snapshot) = &self.mark.snapshot {
            session.cx().travel_to(&snapshot.world)?;
        }
        session.check_for_failure()?;
        session.forget_history();
        Ok(check_settings(session, &player)?)
    }

    fn player_has_changed<G: Game>(&self, session: &Session<'_, G>, now: &PlayerState) -> bool {
        let Some(what) = self.mark.player.difference(now) else { return false };
        session.rig.note_skipped("player", || {
            format!("comparing runs in which something of the player's had changed, such as {what}")
        });
        true
    }

    fn disturb_and_compare<G: Game>(&self, session: &mut Session<'_, G>, control: &Run) -> Result<Verdict, Stop> {
        let player = PlayerState::of(session.peek());
        let mut must_be_same = !self.player_has_changed(session, &player);
        // Waiting events would be delivered sooner than in the other run.
        let has_waiting_events = session.peek().has_waiting_events();
        match self.disturbance {
            Disturbance::Pause => must_be_same &= pause(session, &self.mark)? && !has_waiting_events,
            Disturbance::Resize => must_be_same &= resize(session, self.mark.script.frames as usize)?,
            #[cfg(feature = "storage")]
            Disturbance::Save => must_be_same &= files::save(session)?.is_some() && !has_waiting_events,
            _ => {}
        }
        if !must_be_same {
            session.is_faithful = false;
            return self.skip(session);
        }
        // Such a disturbance may bring forward what the next step would do first, such as a change of scene.
        let runs_hooks = matches!(self.disturbance, Disturbance::Pause | Disturbance::Resize | Disturbance::Save);
        control.repeat(session, self.segment, !runs_hooks)?;
        Ok(Verdict::Same)
    }
}

/// No way of going back in time may change them.
fn check_settings<G: Game>(session: &Session<'_, G>, before: &PlayerState) -> Result<(), Finding> {
    match before.changed_setting(&PlayerState::of(session.peek())) {
        Some((name, old, new)) => {
            let message = format!("the {name}, which is the player's, went from {old} to {new}");
            Err(Finding::new(FaultKind::State, message))
        }
        None => Ok(()),
    }
}

/// False if something is meant to go on in the pause that cannot be put back.
fn pause<G: Game>(session: &mut Session<'_, G>, mark: &Mark) -> Result<bool, Stop> {
    const STEPS: usize = 5;
    if session.peek().is_paused() {
        return Ok(true);
    }
    let changes_scene = session.peek().built_service::<Scenes>().is_some_and(|scenes| scenes.is_changing());
    let views = session.cx().save_built_in_views()?;
    session.cx().pause();
    let acts = session.peek().acts_while_paused();
    #[cfg(feature = "scripts")]
    let acts = acts || engine_scripts::StartScripts::scripts(session.peek()).iter().any(|script| !script.stands_still);
    if acts {
        let what = "comparing after a pause in which a `paused_update` hook or a script ran";
        session.rig.note_skipped("pause", || what.into());
    }
    for _ in 0..STEPS {
        // With no time in them, these frames leave the clock of the drawing hooks alone.
        session.cx().force_step();
        session.frame(Duration::ZERO)?;
    }
    session.cx().resume();
    // Sound, widgets and the devices go on in a pause.
    session.cx().restore_views(&views)?;
    session.put_player_back(mark)?;
    Ok(!acts && !changes_scene)
}

/// No step runs while the window has the other size, since the game may well play differently then.
fn resize<G: Game>(session: &mut Session<'_, G>, choice: usize) -> Result<bool, Stop> {
    let Some(least) = least_size(&session.peek().built_in::<Window>()) else { return Ok(true) };
    let has_fixed_steps = session.test.runner.settings().timestep == engine::plugin::Timestep::Fixed;
    for event in [resize_event(choice, least), session.size_event()] {
        session.test.platform.events.push(event);
        session.frame(Duration::ZERO)?;
    }
    Ok(has_fixed_steps)
}
