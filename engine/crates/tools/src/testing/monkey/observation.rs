//! What can be seen and heard of a run, to compare it with another.

use super::{
    FaultKind,
    finding::Finding,
    script::Frame,
    session::{Session, Stop},
};
use crate::testing::picture::mark_differences;
use engine::{
    Game, Window,
    graphics::{Color, Graphics, Image},
    plugin::{Checksum, Driving, Stepping, WorldValues, host::Checksums, platform::WindowState},
};
#[cfg(feature = "audio")]
use engine_audio::plugin::Monitoring;
use glam::UVec2;
use std::time::Duration;

/// By how much a colour channel may differ, of 255.
const COLOR_TOLERANCE: u8 = 4;

/// The game after some frames of a run.
#[derive(Default)]
struct Moment {
    checksum: Option<Checksum>,
    values: Option<WorldValues>,
    picture: Option<Image>,
    /// The game's time, unless it is paused.
    time: Option<Duration>,
    /// The sounds that the frame has started.
    #[cfg(feature = "audio")]
    started: Vec<String>,
    /// The loops and the music.
    #[cfg(feature = "audio")]
    sounding: Vec<engine_audio::SoundingVoice>,
    /// The checksum leaves them out.
    #[cfg(feature = "ui")]
    widgets: Vec<engine_ui::ui::WidgetInfo>,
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
        session.rig.progress().has_first_run_ended = true;
        Ok(Self(moments))
    }

    /// Plays the frames again, and fails at the first moment that differs.
    pub fn repeat<G: Game>(
        &self,
        session: &mut Session<'_, G>,
        frames: &[Frame],
        compares_start: bool,
    ) -> Result<(), Stop> {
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
            if played == 0 && !compares_start {
                continue;
            }
            expected.compare_state(&found)?;
            #[cfg(feature = "ui")]
            expected.compare_widgets(&found)?;
            #[cfg(feature = "audio")]
            expected.compare_sound(&found)?;
            // In slow motion a frame may have no step. It blends from the step before, which no snapshot has.
            if expected.time.is_none() || expected.time != self.0[0].time {
                expected.compare_picture(found)?;
            }
        }
        Ok(())
    }
}

impl Moment {
    fn of<G: Game>(session: &mut Session<'_, G>, played: usize, length: usize) -> Result<Self, Stop> {
        let rig = session.rig;
        let mut moment = Self::default();
        #[cfg(feature = "audio")]
        if let Some(audio) = session.peek().built_service::<engine_audio::Audio>() {
            moment.sounding = audio.sounding();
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
        moment.time = (!cx.is_paused()).then(|| cx.clock().standing().total());
        match cx.checksum() {
            Ok(checksum) => moment.checksum = Some(checksum),
            Err(error) => rig.note_skipped("checksum", || format!("comparing the state, because {error}")),
        }
        if rig.keeps_values.get() {
            moment.values = cx.world_values().ok();
        }
        #[cfg(feature = "ui")]
        if let Some(ui) = cx.built_service::<engine_ui::ui::Ui>() {
            moment.widgets = ui.widgets();
        }
        if rig.monkey.draws && played > 0 {
            moment.picture = cx.built_in::<Graphics>().read_screen().ok();
            let to_pixels = cx.built_in::<Window>().view().units_to_pixels();
            for area in &rig.monkey.ignored_areas {
                let [min, max] = [area.top_left(), area.bottom_right()].map(|it| to_pixels.transform_point2(it));
                moment
                    .picture
                    .iter_mut()
                    .for_each(|picture| blank(picture, min.floor().as_uvec2(), max.ceil().as_uvec2()));
            }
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
            let ((part, _), _) = expected.summands().zip(found.summands()).find(|(one, other)| one != other)?;
            Some(format!("`{}`", part.name()))
        });
        let message = difference.map_or("the state differs".into(), |what| format!("the state differs: {what}"));
        Err(Finding::new(FaultKind::State, message))
    }

    #[cfg(feature = "ui")]
    fn compare_widgets(&self, other: &Self) -> Result<(), Finding> {
        let count = self.widgets.len().max(other.widgets.len());
        let mut pairs = (0..count).map(|place| (self.widgets.get(place), other.widgets.get(place)));
        let what = match pairs.find(|(expected, found)| expected != found) {
            Some((Some(expected), Some(found))) => format!("there is {found:?} and not {expected:?}"),
            Some((Some(expected), None)) => format!("{expected:?} is gone"),
            Some((None, Some(found))) => format!("{found:?} is new"),
            _ => return Ok(()),
        };
        Err(Finding::new(FaultKind::State, format!("the widgets differ: {what}")))
    }

    #[cfg(feature = "audio")]
    fn compare_sound(&self, other: &Self) -> Result<(), Finding> {
        let what = if self.started != other.started {
            format!("the step starts {:?} and not {:?}", other.started, self.started)
        } else if self.sounding != other.sounding {
            format!("the mixer plays {:?} and not {:?}", other.sounding, self.sounding)
        } else {
            return Ok(());
        };
        Err(Finding::new(FaultKind::Sound, format!("the sound differs: {what}")))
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

fn blank(picture: &mut Image, min: UVec2, max: UVec2) {
    let max = max.min(picture.size());
    for y in min.y..max.y {
        (min.x..max.x).for_each(|x| picture.set_pixel(x, y, Color::BLACK));
    }
}
