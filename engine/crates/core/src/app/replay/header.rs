//! The first lines of a replay: all that the run began with.

use super::{
    events::{read_monitors, write_monitors},
    words::{Escaped, Words},
};
use crate::{platform::Monitor, world::Timestep};
use glam::UVec2;
use std::fmt;

/// The first line is this and the format's number.
pub(super) const MARK: &str = "engine-replay";
pub(super) const FORMAT: u32 = 3;

#[derive(Clone)]
pub struct Header {
    pub(crate) game: String,
    pub(crate) seed: u64,
    pub(crate) timestep: Timestep,
    pub(crate) update_rate: u32,
    pub(crate) pixels: UVec2,
    pub(crate) scale_factor: f32,
    pub(crate) offscreen: bool,
    pub(crate) monitors: Vec<Monitor>,
}

impl Header {
    /// From the lines after the first.
    pub(super) fn read<'a>(mut next_line: impl FnMut() -> Option<&'a str>) -> Option<Self> {
        let mut line = |name: &str| {
            let mut words = Words::new(next_line()?);
            (words.word()? == name).then_some(words)
        };
        let (game, seed, mut time) = (line("game")?.text()?, line("seed")?.parse()?, line("time")?);
        let timestep = time.variant(&[Timestep::Fixed, Timestep::Variable, Timestep::Lockstep])?;
        let update_rate = time.parse().filter(|rate| (1..=Timestep::MAX_RATE).contains(rate))?;
        let ((pixels, scale_factor), offscreen) = (line("window")?.surface()?, line("offscreen")?.parse()?);
        let monitors = read_monitors(&mut line("monitors")?)?;
        Some(Self { game, seed, timestep, update_rate, pixels, scale_factor, offscreen, monitors })
    }
}

impl fmt::Display for Header {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { game, seed, timestep, update_rate, pixels, scale_factor, offscreen, monitors } = self;
        writeln!(f, "{MARK} {FORMAT}\ngame {}\nseed {seed}\ntime {timestep:?} {update_rate}", Escaped(game))?;
        writeln!(f, "window {} {} {scale_factor}\noffscreen {offscreen}", pixels.x, pixels.y)?;
        write_monitors(f, monitors)
    }
}
