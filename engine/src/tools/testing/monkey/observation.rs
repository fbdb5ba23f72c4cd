//! What can be seen and heard of a run, to compare it with another.

use super::{
    FaultKind,
    fault::Finding,
    script::Frame,
    session::{Session, Stop},
};
use crate::{
    Game,
    graphics::{Graphics, Image},
    testing::picture::mark_differences,
    world::{Checksum, WorldValues},
};

/// By how much a colour channel may differ, of 255.
const COLOR_TOLERANCE: u8 = 4;

/// The game after some frames of a run.
#[derive(Default)]
struct Moment {
    checksum: Option<Checksum>,
    values: Option<WorldValues>,
    picture: Option<Image>,
    /// The sounds that the frame has started.
    started: Vec<String>,
    /// The loops and the music.
    sounding: Vec<String>,
    /// The widgets that show but take no input, with their captions.
    #[cfg(all(feature = "storage", feature = "ui"))]
    covered: Vec<(crate::input::WidgetId, String)>,
}

/// The moments before the first frame and after each.
pub(super) struct Run(Vec<Moment>);

impl Run {
    pub fn observe<G: Game>(session: &mut Session<'_, G>, frames: &[Frame]) -> Result<Self, Stop> {
        let mut moments = vec![Moment::of(session, 0, frames.len())?];
        for (played, events) in (1..).zip(frames) {
            session.play(events)?;
            moments.push(Moment::of(session, played, frames.len())?);
        }
        Ok(Self(moments))
    }

    /// Plays the frames again, and fails at the first moment that differs.
    pub fn repeat<G: Game>(&self, session: &mut Session<'_, G>, frames: &[Frame], pictures: bool) -> Result<(), Stop> {
        for (played, expected) in self.0.iter().enumerate() {
            if let Some(last) = played.checked_sub(1) {
                match session.play(&frames[last]) {
                    Err(Stop::Exited) => {
                        return Err(Finding::new(FaultKind::State, "the game exits in only one run".into()).into());
                    }
                    outcome => outcome?,
                }
            }
            let found = Moment::of(session, played, frames.len())?;
            expected.compare_state(&found)?;
            expected.compare_sound(&found)?;
            if pictures {
                expected.compare_picture(found)?;
            }
        }
        Ok(())
    }
}

#[cfg(all(feature = "storage", feature = "ui"))]
impl Run {
    /// Those that were covered at the start and after the first step, such as a HUD under an overlay.
    pub fn covered_widgets(&self) -> impl Iterator<Item = &(crate::input::WidgetId, String)> {
        let later = self.0.get(1).map_or(&[][..], |moment| &moment.covered);
        self.0[0].covered.iter().filter(|widget| later.contains(widget))
    }

    /// Runs a step, after which they must be there, though their owners may not have declared them again.
    pub fn check_covered_widgets<G: Game>(&self, session: &mut Session<'_, G>) -> Result<(), Stop> {
        let time = session.test.next_step_time();
        session.frame(time)?;
        let widgets = session.test.widgets();
        let lost = self.covered_widgets().filter(|(id, _)| widgets.iter().all(|widget| widget.id != *id));
        match lost.max_by_key(|(_, caption)| caption.len()) {
            Some((_, caption)) => Err(Finding::new(FaultKind::State, format!("the widget {caption:?} is gone")).into()),
            None => Ok(()),
        }
    }
}

impl Moment {
    fn of<G: Game>(session: &mut Session<'_, G>, played: usize, length: usize) -> Result<Self, Stop> {
        let rig = session.rig;
        let mut moment = Self::default();
        #[cfg(feature = "audio")]
        if let Some(audio) = session.peek().built_service::<crate::audio::Audio>() {
            let started = audio.take_played();
            if played > 0 {
                moment.started = started.iter().map(|sound| sound.path().into()).collect();
            }
        }
        // What a disturbance spoils shows at once, or else lasts.
        if !(played <= 1 || played == length || rig.keeps_values.get()) {
            return Ok(moment);
        }
        let cx = session.cx();
        match cx.checksum() {
            Ok(checksum) => moment.checksum = Some(checksum),
            Err(error) => rig.note_skipped("checksum", || format!("comparing the state, because {error}")),
        }
        if rig.keeps_values.get() {
            moment.values = cx.world_values().ok();
        }
        #[cfg(all(feature = "storage", feature = "ui"))]
        if let Some(ui) = cx.built_service::<crate::ui::Ui>().filter(|_| played <= 1) {
            let covered = ui.widgets().into_iter().filter(|widget| !widget.active);
            moment.covered = covered.map(|widget| (widget.id, widget.text)).collect();
        }
        if rig.monkey.draws && played > 0 {
            moment.picture = cx.built_in::<Graphics>().read_screen().ok();
        }
        Ok(moment)
    }

    fn compare_state(&self, other: &Self) -> Result<(), Finding> {
        let (Some(expected), Some(found)) = (&self.checksum, &other.checksum) else { return Ok(()) };
        if expected == found {
            return Ok(());
        }
        let values = self.values.as_ref().zip(other.values.as_ref());
        let difference = values.and_then(|(one, other)| one.first_difference(other));
        let difference = difference.or_else(|| {
            let ((part, _), _) = expected.parts().zip(found.parts()).find(|(one, other)| one != other)?;
            Some(format!("`{}`", part.name()))
        });
        let message = difference.map_or("the state differs".into(), |what| format!("the state differs: {what}"));
        Err(Finding::new(FaultKind::State, message))
    }

    fn compare_sound(&self, other: &Self) -> Result<(), Finding> {
        let (what, expected, found) = if self.started != other.started {
            ("the step starts", &self.started, &other.started)
        } else if self.sounding != other.sounding {
            ("the mixer plays", &self.sounding, &other.sounding)
        } else {
            return Ok(());
        };
        Err(Finding::new(FaultKind::Sound, format!("the sound differs: {what} {found:?} and not {expected:?}")))
    }

    fn compare_picture(&self, other: Self) -> Result<(), Finding> {
        let (Some(expected), Some(found)) = (&self.picture, other.picture) else { return Ok(()) };
        if *expected == found {
            return Ok(());
        }
        let message = if expected.size() == found.size() {
            match mark_differences(expected.clone(), &found, COLOR_TOLERANCE) {
                (0, _) => return Ok(()),
                (count, _) => format!("the picture differs in {count} pixels"),
            }
        } else {
            format!("the picture has the size {} and not {}", found.size(), expected.size())
        };
        let mut finding = Finding::new(FaultKind::Picture, message);
        finding.pictures = Some(Box::new([expected.clone(), found]));
        Err(finding)
    }
}
