//! Writes a replay as it happens. Each line reaches the system before the game acts on it, so a crash loses nothing.

use super::{Header, MAX_FILE_BYTES, TickKind, events::write_event, header::MARK, words::Escaped};
use crate::{Error, Result, platform::PlatformEvent};
use std::{
    fmt::Write as _,
    fs::{self, File},
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

pub(super) struct Writer {
    path: PathBuf,
    /// `None` once writing has failed.
    file: Option<File>,
    lines: String,
    written: u64,
}

impl Writer {
    pub fn create(path: &Path, header: &Header) -> Result<Self> {
        let create = || {
            if holds_something_else(path)? {
                return Err(Error::invalid("that file is not a replay, and would be lost; choose another name"));
            }
            path.parent().map_or(Ok(()), fs::create_dir_all)?;
            let (mut file, lines) = (File::create(path)?, header.to_string());
            file.write_all(lines.as_bytes())?;
            Ok(Self { path: path.into(), file: Some(file), lines: String::new(), written: lines.len() as u64 })
        };
        create().map_err(|error| error.context(format_args!("cannot record to {}", path.display())))
    }

    pub fn tick(&mut self, events: &[PlatformEvent], kind: TickKind) {
        events.iter().for_each(|event| _ = write_event(&mut self.lines, event));
        let _ = match kind {
            TickKind::Wait => return,
            TickKind::Step => writeln!(self.lines, "step"),
            TickKind::Frame(time) => writeln!(self.lines, "{}", time.as_nanos()),
        };
        self.flush();
    }

    pub fn value(&mut self, source: &str, call: u64, value: &str) {
        let _ = writeln!(self.lines, "value {} {call} {}", Escaped(source), Escaped(value));
        self.flush();
    }

    fn flush(&mut self) {
        self.written += self.lines.len() as u64;
        let outcome = match &mut self.file {
            Some(_) if self.written > MAX_FILE_BYTES => Err(io::Error::other("it has reached the limit of 256 MiB")),
            Some(file) => file.write_all(self.lines.as_bytes()),
            None => Ok(()),
        };
        if let Err(cause) = outcome {
            log::error!("recording to {} stops here, and plays that far: {cause}", self.path.display());
            self.file = None;
        }
        self.lines.clear();
    }
}

/// Whether the path is free, or holds an earlier replay.
pub(crate) fn can_record_to(path: &Path) -> bool {
    !path.is_dir() && matches!(holds_something_else(path), Ok(false))
}

fn holds_something_else(path: &Path) -> io::Result<bool> {
    let mut start = Vec::new();
    if path.is_file() {
        File::open(path)?.take(MARK.len() as u64).read_to_end(&mut start)?;
    }
    Ok(!MARK.as_bytes().starts_with(&start))
}
