//! The trials that save and load. The bytes are those of `Timeline::save`, but stay in memory.

use super::{Disturbance, PlayerState, Run, Session, Stop, Trial, Verdict, check_settings};
use engine::{
    Error, ErrorKind, Game, Result,
    plugin::{Leniency, Stepping, host::TimelineTools, snapshot_format, storage::Failures},
    snapshots::Timeline,
};
#[cfg(feature = "ui")]
use engine_ui::plugin::UiState;

/// What the first run has left for the second.
struct Saved {
    file: Vec<u8>,
    #[cfg(feature = "ui")]
    ui: Option<engine_ui::plugin::PassingState>,
    control: Run,
}

impl Trial<'_> {
    pub(super) fn with_file<G: Game>(&self, session: &mut Session<'_, G>) -> Result<Verdict, Stop> {
        // Saving may deliver events early, and starts the physics solver afresh. The script does neither.
        session.is_faithful &= !session.peek().has_waiting_events();
        #[cfg(feature = "physics")]
        if session.peek().built_service::<engine_physics::Physics>().is_some() {
            session.is_faithful = false;
        }
        if self.disturbance == Disturbance::Save {
            // Saving is meant to do this, so the run that does not save does it too.
            #[cfg(feature = "physics")]
            engine_physics::plugin::restart_solver(session.cx())?;
            return self.after_rewinding(session);
        }
        let Some(file) = save(session)? else { return self.skip(session) };
        let size = session.size_event();
        let visits = |session: &Session<'_, G>| session.peek().built_in::<Timeline>().checkpoint_visits();
        let visits_before = visits(session);
        let saved = Saved {
            file,
            #[cfg(feature = "ui")]
            ui: session.peek().built_service::<engine_ui::ui::Ui>().and_then(|ui| ui.passing_state()),
            control: Run::observe(session, self.segment)?,
        };
        if self.disturbance == Disturbance::Load {
            return self.load_and_compare(session, saved);
        }
        // A fresh game is given the checkpoints, so that it counts as many. It could not go to one.
        if visits(session) != visits_before {
            return Ok(Verdict::NotCompared);
        }
        self.in_other_game(session, |session| {
            let mut fresh = Session::start_with(session.rig, self.mark.player.copy_saves()?, None)?;
            for _ in 0..2 {
                // The game may ask for the size that it had in its last run.
                fresh.test.platform.events.push(size.clone());
                let time = fresh.test.next_step_time();
                fresh.frame(time)?;
            }
            self.load_and_compare(&mut fresh, saved)
        })
    }

    fn load_and_compare<G: Game>(&self, session: &mut Session<'_, G>, saved: Saved) -> Result<Verdict, Stop> {
        session.rig.set_script(&self.mark.script);
        let player = PlayerState::of(session.peek());
        // The load that is compared has the settings as at the mark, and could not show that they stay.
        if self.mark.player.changed_setting(&player).is_some() {
            load(session, &saved.file)?;
        }
        session.put_player_back(&self.mark)?;
        load(session, &saved.file)?;
        #[cfg(feature = "ui")]
        if let Some(state) = saved.ui {
            session.cx().get_service_mut::<engine_ui::ui::Ui>()?.set_passing_state(state);
        }
        session.forget_history();
        self.disturb_and_compare(session, &saved.control)
    }
}

fn load<G: Game>(session: &mut Session<'_, G>, file: &[u8]) -> Result<(), Stop> {
    session.rig.begin_slow_work();
    let player = PlayerState::of(session.peek());
    let loaded =
        Error::catching(|| snapshot_format::load(file, session.cx(), Leniency::Refuse).map_err(|fault| fault.error));
    session.check_for_failure()?;
    loaded.map_err(|error| error.context("the game cannot load what it has saved"))?;
    Ok(check_settings(session, &player)?)
}

/// `None` if the game has something that no file can hold.
pub(super) fn save<G: Game>(session: &mut Session<'_, G>) -> Result<Option<Vec<u8>>, Stop> {
    session.rig.begin_slow_work();
    let saved = Error::catching(|| snapshot_format::encode(session.cx()));
    session.check_for_failure()?;
    match saved {
        Ok((file, _)) => Ok(Some(file)),
        Err(error) if error.kind() == ErrorKind::Panic => Err(error.into()),
        Err(error) => {
            session.rig.note_skipped("files", || format!("saving and loading, because {error}"));
            Ok(None)
        }
    }
}
