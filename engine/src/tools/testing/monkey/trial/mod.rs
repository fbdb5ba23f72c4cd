//! Plays the same frames twice from one moment, once after a disturbance, and compares the two runs.

#[cfg(feature = "storage")]
mod files;

use super::{
    Disturbance, FaultKind,
    fault::Finding,
    hands::{least_size, resize_event},
    observation::Run,
    player_state::PlayerState,
    script::Frame,
    session::{Mark, Session, Stop},
};
use crate::{Game, Window, app::Timeline};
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
    let verdict = Trial { mark, disturbance, segment: &segment }.run(session)?;
    rig.progress().trial = None;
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
        if self.disturbance != Disturbance::Rewind && self.player_has_changed(session, &player) {
            return Ok(Verdict::NotCompared);
        }
        if self.disturbance == Disturbance::Rewind && session.steps_kept() as usize == self.segment.len() {
            session.rig.set_script(&self.mark.script);
            session.peek().built_in::<Timeline>().rewind(self.segment.len() as u32);
            session.test.runner.defer_requests(false);
            session.check_for_failure()?;
            self.check_settings(session, &player)?;
            self.put_devices_back(session)?;
            session.forget_history();
        } else {
            session.return_to(&self.mark)?;
        }
        self.disturb_and_compare(session, &control)
    }

    /// The devices belong to the player, who is to go on from the mark with the same keys held.
    fn put_devices_back<G: Game>(&self, session: &mut Session<'_, G>) -> Result<(), Stop> {
        if let Some(snapshot) = &self.mark.snapshot {
            let now = crate::platform::Platform::now(&session.test.platform);
            session.cx().keep_surroundings(&snapshot.world)?;
            session.test.runner.skip_time(now);
            session.test.part_step = snapshot.part_step;
        }
        Ok(())
    }

    fn check_settings<G: Game>(&self, session: &Session<'_, G>, before: &PlayerState) -> Result<(), Finding> {
        match before.changed_setting(&PlayerState::of(session.peek())) {
            Some((name, old, new)) => {
                let message = format!("the {name}, which is the player's, went from {old} to {new}");
                Err(Finding::new(FaultKind::State, message))
            }
            None => Ok(()),
        }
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
            Disturbance::Pause => must_be_same &= pause(session)? && !has_waiting_events,
            Disturbance::Resize => must_be_same &= resize(session, self.mark.script.frames as usize)?,
            #[cfg(feature = "storage")]
            Disturbance::Save => must_be_same &= files::save(session)?.is_some() && !has_waiting_events,
            _ => {}
        }
        if !must_be_same {
            session.is_faithful = false;
            return self.skip(session);
        }
        let compares_pictures = player.looks_like(&self.mark.player);
        session.is_faithful &= compares_pictures;
        control.repeat(session, self.segment, compares_pictures)?;
        Ok(Verdict::Same)
    }
}

/// False if the game does something of its own in a pause, or is paused already.
fn pause<G: Game>(session: &mut Session<'_, G>) -> Result<bool, Stop> {
    const STEPS: usize = 5;
    if session.peek().is_paused() {
        return Ok(true);
    }
    let acts = session.peek().acts_while_paused();
    if acts {
        session.rig.note_skipped("pause", || "comparing after a pause in which a `paused_update` hook ran".into());
    }
    session.cx().pause();
    for _ in 0..STEPS {
        // With no time in them, these frames leave the clock of the drawing hooks alone.
        session.cx().force_step();
        session.frame(Duration::ZERO)?;
    }
    session.cx().resume();
    Ok(!acts)
}

/// No step runs while the window has the other size, since the game may well play differently then.
fn resize<G: Game>(session: &mut Session<'_, G>, choice: usize) -> Result<bool, Stop> {
    let Some(least) = least_size(&session.peek().built_in::<Window>()) else { return Ok(true) };
    let has_fixed_steps = session.test.runner.settings().timestep == crate::world::Timestep::Fixed;
    for event in [resize_event(choice, least), session.size_event()] {
        session.test.platform.events.push(event);
        session.frame(Duration::ZERO)?;
    }
    Ok(has_fixed_steps)
}
