use super::{Header, Reader, TickKind, events::InputEvents, writer::Writer};
use crate::base::reach::TIME_TRAVEL;
use crate::{
    Result,
    app::{Rehearsal, StepMode},
    input::{InputEvent, replay_rules::ReplayRules},
    platform::PlatformEvent,
};
use rustc_hash::FxHashMap;
use std::{
    cell::RefCell,
    fmt::{self, Display},
    path::Path,
    rc::Rc,
    str::FromStr,
    time::Duration,
};

/// The service that takes values from outside the game into a recording, and gives them back in its replay.
///
/// The engine does so for input, time, links, saves and the clipboard. Do the same for the date, the network or a
/// thread's answer, and they no longer spoil a replay:
///
/// ```
/// use engine::replay::Recording;
/// use std::time::UNIX_EPOCH;
///
/// fn daily_seed(recording: &Recording) -> u64 {
///     recording.capture("day", || Some(UNIX_EPOCH.elapsed().ok()?.as_secs() / 86_400)).unwrap_or(0)
/// }
/// ```
///
/// Clones share it. The default one neither records nor replays.
#[derive(Clone, Default)]
pub struct Recording(Rc<RefCell<State>>, Rehearsal);

#[derive(Default)]
struct State {
    mode: Mode,
    /// How often each source has been asked.
    calls: FxHashMap<String, u64>,
}

#[derive(Default)]
enum Mode {
    #[default]
    Off,
    Recording(Writer),
    Replaying(Reader),
}

#[diagnostic::do_not_recommend]
impl crate::Service for Recording {
    fn hooks(hooks: &mut crate::hooks::ServiceHooks<Self>) {
        hooks.plugin("engine");
        hooks.transient();
    }
}

impl Recording {
    /// Whether this run is being recorded.
    pub fn is_recording(&self) -> bool {
        TIME_TRAVEL.is_set() && matches!(self.0.borrow().mode, Mode::Recording(_))
    }

    /// Whether input comes from a recording now. That ends when a test plays on after it.
    pub fn is_replaying(&self) -> bool {
        TIME_TRAVEL.is_set() && matches!(self.0.borrow().mode, Mode::Replaying(_))
    }

    /// Gives what `read` gives, and records it as text. A replay does not call `read`: the nth call for a `source`
    /// gives what the nth gave then. `None` takes no room, so it is cheap to ask in every step.
    pub fn capture<T: Display + FromStr>(&self, source: &str, read: impl FnOnce() -> Option<T>) -> Option<T> {
        // A step that got a value is never simulated again, so this one got none.
        if self.1.is(StepMode::Again) {
            return None;
        }
        self.record_or_replay(source, read).inspect(|_| self.1.note_outside_influence())
    }

    pub(super) fn record_or_replay<T: Display + FromStr>(
        &self,
        source: &str,
        read: impl FnOnce() -> Option<T>,
    ) -> Option<T> {
        let Some(call) = self.count_call(source) else { return read() };
        TIME_TRAVEL.expect();
        if let Mode::Replaying(reader) = &mut self.0.borrow_mut().mode {
            return reader.value(source, call)?.parse().ok();
        }
        let value = read()?;
        let text = value.to_string();
        if let Mode::Recording(writer) = &mut self.0.borrow_mut().mode {
            writer.value(source, call, &text);
        }
        Some(value)
    }

    pub(crate) fn rules(&self) -> ReplayRules {
        ReplayRules::of_format(self.format())
    }

    pub(crate) fn late_gamepad_events(&self) -> Vec<InputEvent> {
        if !self.rules().gamepads_come_late {
            return Vec::new();
        }
        self.capture::<InputEvents>("engine/gamepads", || None).map_or_else(Vec::new, |events| events.0)
    }

    /// Of the file that is playing. The input of earlier formats follows some older rules.
    pub(crate) fn format(&self) -> u32 {
        match &self.0.borrow().mode {
            Mode::Replaying(reader) => reader.format,
            _ => super::header::FORMAT,
        }
    }

    fn count_call(&self, source: &str) -> Option<u64> {
        let State { mode, calls } = &mut *self.0.borrow_mut();
        if matches!(mode, Mode::Off) {
            return None;
        }
        let count =
            if let Some(count) = calls.get_mut(source) { count } else { calls.entry(source.into()).or_default() };
        *count += 1;
        Some(*count)
    }

    fn in_mode(mode: Mode) -> Self {
        Self(Rc::new(RefCell::new(State { mode, calls: FxHashMap::default() })), Rehearsal::default())
    }

    pub(crate) fn with_rehearsal(self, rehearsal: Rehearsal) -> Self {
        Self(self.0, rehearsal)
    }

    pub(crate) fn to_file(path: &Path, header: &Header) -> Result<Self> {
        TIME_TRAVEL.expect();
        Writer::create(path, header).map(Mode::Recording).map(Self::in_mode)
    }

    pub(crate) fn replaying(reader: Reader) -> Self {
        Self::in_mode(Mode::Replaying(reader))
    }

    pub(crate) fn stop(&self) {
        self.0.take();
    }

    pub(crate) fn record_or_replace(&self, events: &mut Vec<PlatformEvent>, kind: TickKind) -> Option<TickKind> {
        match &mut self.0.borrow_mut().mode {
            _ if !TIME_TRAVEL.is_set() => {}
            Mode::Off => {}
            Mode::Recording(writer) => writer.tick(events, kind),
            Mode::Replaying(_) if events.drain(..).any(|event| event == PlatformEvent::CloseRequested) => return None,
            Mode::Replaying(reader) => match kind {
                TickKind::Wait => {}
                TickKind::Step => reader.step(events),
                TickKind::Frame(_) => return reader.frame(events).map(TickKind::Frame),
            },
        }
        Some(kind)
    }

    /// In a replay, how long after this frame the next one began.
    pub(crate) fn next_frame_time(&self) -> Option<Duration> {
        let Mode::Replaying(reader) = &self.0.borrow().mode else { return None };
        TIME_TRAVEL.expect();
        Some(reader.next_frame_time())
    }
}

impl fmt::Debug for Recording {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (recording, replaying) = (self.is_recording(), self.is_replaying());
        f.debug_struct("Recording").field("recording", &recording).field("replaying", &replaying).finish()
    }
}
