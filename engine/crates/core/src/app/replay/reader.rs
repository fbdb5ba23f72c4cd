//! Checks a replay whole, and then hands it out frame by frame.

use super::{
    Header, TickKind,
    events::read_event,
    header::{FORMAT, MARK},
    words::Words,
};
use crate::{Error, Result, base::text_file, platform::PlatformEvent};
use rustc_hash::FxHashMap;
use std::{collections::VecDeque, fs::File, io::Read, path::Path, time::Duration};

/// Reads a replay.
pub struct Reader {
    pub(crate) header: Header,
    pub(crate) format: u32,
    pub(crate) frames: u64,
    /// Events stay text until they are due, so that memory is about the file's size.
    text: String,
    next: usize,
    /// By source: which of its calls gave which value.
    values: FxHashMap<String, VecDeque<(u64, String)>>,
}

enum Line {
    Event(PlatformEvent),
    Tick(TickKind),
    Value { source: String, call: u64, value: String },
    Blank,
}

impl Line {
    fn read(line: &str) -> Option<Self> {
        let mut words = Words::new(line);
        let line = match words.word() {
            None => Self::Blank,
            Some("step") => Self::Tick(TickKind::Step),
            Some("value") => Self::Value { source: words.text()?, call: words.parse()?, value: words.text()? },
            Some(verb) => match verb.parse() {
                Ok(nanoseconds) => Self::Tick(TickKind::Frame(Duration::from_nanos(nanoseconds))),
                Err(_) => Self::Event(read_event(verb, &mut words)?),
            },
        };
        words.ending_with(line)
    }
}

/// The line at `next`, which then moves past it. A last line without its end was cut off, and does not count.
fn take_line<'a>(text: &'a str, next: &mut usize) -> Option<&'a str> {
    let (line, _) = text[*next..].split_once('\n')?;
    *next += line.len() + 1;
    Some(line)
}

/// Whether the file starts as a replay does, of any game and format.
pub(crate) fn is_replay(path: &Path) -> bool {
    // Room for the mark in UTF-16, after a byte order mark.
    const START_BYTES: u64 = 64;
    let mut start = Vec::new();
    path.is_file()
        && File::open(path).and_then(|file| file.take(START_BYTES).read_to_end(&mut start)).is_ok()
        && text_file::preview(&start).starts_with(MARK)
}

impl Reader {
    /// Opens a replay of the game with this id.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, or is no replay of this game.
    pub fn open(path: &Path, game: &str) -> Result<Self> {
        #[cfg(target_family = "wasm")]
        let read = || match crate::base::page_files::read_asset(path) {
            Some(bytes) => Self::parse(&bytes, game),
            None => Err(Error::invalid("there is no such asset; in a browser, put the replay in the game's `assets`")),
        };
        #[cfg(not(target_family = "wasm"))]
        let read = || {
            let about = std::fs::metadata(path)?;
            if !about.is_file() || about.len() > super::MAX_FILE_BYTES {
                return Err(Error::invalid("it is no file of 256 MiB or less; name one that ENGINE_RECORD wrote"));
            }
            Self::parse(&std::fs::read(path)?, game)
        };
        read().map_err(|error| error.context(format_args!("cannot replay {}", path.display())))
    }

    fn parse(bytes: &[u8], game: &str) -> Result<Self> {
        let text = text_file::with_line_feeds(text_file::preview(bytes));
        let mut next = 0;
        let format = check_format(take_line(&text, &mut next).unwrap_or_default())?;
        // The last line does not count if it was cut off, and the cut may lie inside a character.
        let whole_lines = text.rsplit_once('\n').map_or("", |(whole, _)| whole);
        if whole_lines.contains(char::REPLACEMENT_CHARACTER) {
            text_file::decode(bytes)?;
        }
        let damaged = |next: usize| {
            let number = text[..next].lines().count();
            Error::invalid(format!("line {number} is damaged or the last; mend it, or record again"))
        };
        let header = Header::read(|| take_line(&text, &mut next)).ok_or_else(|| damaged(next))?;
        if header.game != game {
            let other = &header.game;
            return Err(Error::invalid(format!("it was recorded in the game {other:?}, not {game:?}; play it there")));
        }
        let (first, mut values, mut frames) = (next, FxHashMap::<_, VecDeque<_>>::default(), 0);
        while let Some(line) = take_line(&text, &mut next) {
            match Line::read(line).ok_or_else(|| damaged(next))? {
                Line::Value { source, call, value } => values.entry(source).or_default().push_back((call, value)),
                Line::Tick(TickKind::Frame(_)) => frames += 1,
                _ => {}
            }
        }
        Ok(Self { header, format, frames, text: text.into_owned(), next: first, values })
    }

    /// Gives the events up to the next tick, and that tick.
    fn look_ahead(&self, mut event: impl FnMut(PlatformEvent)) -> Option<(TickKind, usize)> {
        let mut next = self.next;
        loop {
            match Line::read(take_line(&self.text, &mut next)?)? {
                Line::Event(found) => event(found),
                Line::Tick(tick) => return Some((tick, next)),
                Line::Value { .. } | Line::Blank => {}
            }
        }
    }

    /// The events before a later step of the frame under way. The frame is finished even if the file ends in it.
    pub(super) fn step(&mut self, events: &mut Vec<PlatformEvent>) {
        match self.look_ahead(|event| events.push(event)) {
            Some((TickKind::Step, next)) => self.next = next,
            _ => events.clear(),
        }
    }

    /// The events before the next frame, and its time. `None` at the end.
    pub(super) fn frame(&mut self, events: &mut Vec<PlatformEvent>) -> Option<Duration> {
        loop {
            let tick;
            (tick, self.next) = self.look_ahead(|event| events.push(event))?;
            if let TickKind::Frame(time) = tick {
                return Some(time);
            }
        }
    }

    pub(super) fn next_frame_time(&self) -> Duration {
        if let Some((TickKind::Frame(time), _)) = self.look_ahead(drop) { time } else { Duration::ZERO }
    }

    pub(super) fn value(&mut self, source: &str, call: u64) -> Option<String> {
        self.values.get_mut(source)?.pop_front_if(|(recorded, _)| *recorded <= call).map(|(_, value)| value)
    }
}

fn check_format(first_line: &str) -> Result<u32> {
    let mut words = Words::new(first_line);
    match (words.word(), words.parse::<u32>()) {
        (Some(MARK), Some(format @ 1..=FORMAT)) => Ok(format),
        (Some(MARK), Some(format @ 1..)) => {
            Err(Error::invalid(format!("it has the format {format}, and this game knows {FORMAT}; update the game")))
        }
        _ => Err(Error::invalid("it is not a replay; name a file that ENGINE_RECORD wrote")),
    }
}
