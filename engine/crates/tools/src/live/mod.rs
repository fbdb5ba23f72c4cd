//! The game's side of `cargo engine live`, which sets `ENGINE_LIVE` to a folder for what one build leaves the next.

mod commands;
mod handover;
mod notice;
mod stopped;

use commands::Command;
use crossbeam_channel::Receiver;
use engine::{
    Error, ErrorKind, LAUNCH, Launch, Result,
    plugin::{
        MAX_FRAME_TIME, Stepping, TimeTravel,
        host::{Runner, Supervising},
        platform::{App, Next, Platform},
    },
};
use handover::Handover;
use notice::Notice;
use std::{cell::RefCell, path::PathBuf, time::Duration};
use stopped::Stopped;

engine::register!(LAUNCH, name = "live code", value = prepare, plugin = "engine");

/// A frame that takes longer has not just waited for the display: it has kept the processor from the compiler.
const SLOW_FRAME: Duration = Duration::from_millis(25);

thread_local! {
    /// Where this thread last panicked.
    static PANIC_PLACE: RefCell<Option<String>> = const { RefCell::new(None) };
}

fn prepare(launch: &mut Launch<'_>) -> Result {
    if engine::plugin::build::IS_FOR_PLAYERS {
        return Ok(());
    }
    let Some(folder) = std::env::var_os("ENGINE_LIVE").map(PathBuf::from) else { return Ok(()) };
    // The tool names its folder so. Any other value is meant for another program.
    let is_from_tool = folder.file_name().is_some_and(|name| name.to_string_lossy().starts_with("live-"));
    if !is_from_tool || !folder.is_dir() || launch.info().is_test() {
        return Ok(());
    }
    let handover = Handover::in_folder(folder);
    let notice = Notice::default();
    launch.services().add(notice.clone());
    launch.supervise(Box::new(|runner, request| {
        handover.place_window(request);
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            PANIC_PLACE.set(panic.location().map(ToString::to_string));
            report(panic);
        }));
        let commands = commands::listen();
        Box::new(LiveGame {
            runner,
            commands,
            handover,
            notice,
            is_building: false,
            rests_until: Duration::ZERO,
            stopped: None,
        })
    }));
    Ok(())
}

struct LiveGame {
    runner: Runner,
    commands: Receiver<Command>,
    handover: Handover,
    notice: Notice,
    is_building: bool,
    rests_until: Duration,
    /// Once the game has failed.
    stopped: Option<Stopped>,
}

impl LiveGame {
    fn take_error(&mut self) -> Option<Error> {
        self.runner.context()?.take_error()
    }

    /// Ends the game, and keeps its window open with the error in it.
    fn stop_at(&mut self, error: &Error, platform: &mut dyn Platform) -> Result {
        let place = PANIC_PLACE.take().filter(|_| error.kind() == ErrorKind::Panic);
        let message = place.map_or(error.to_string(), |place| format!("{error}\n --> {place}"));
        log::error!("{message}");
        self.runner.stop(platform).unwrap_or_else(|later| log::error!("{later}"));
        let settings = self.runner.settings();
        self.stopped = Some(Stopped::new(message, settings.screen, &settings.window, platform)?);
        Ok(())
    }

    fn tick_game(&mut self, platform: &mut dyn Platform) -> Result<Next> {
        let before = self.runner.snapshot();
        let next = self.runner.tick(platform);

        let Some(error) = (next == Next::Exit).then(|| self.take_error()).flatten() else { return Ok(next) };
        if let Some((before, cx)) = before.zip(self.runner.context_mut()) {
            cx.restore_quietly(&before)?;
        }
        self.handover.save_world(&mut self.runner);
        self.stop_at(&error, platform).map(|()| Next::Step)
    }
}

impl App for LiveGame {
    fn start(&mut self, platform: &mut dyn Platform) -> Result {
        let started = self.runner.start(platform).and_then(|()| self.take_error().map_or(Ok(()), Err));
        let loaded = started.and_then(|()| {
            self.notice.show_briefly(self.handover.load_world(&mut self.runner));
            self.runner.skip_time(platform.now());
            self.take_error().map_or(Ok(()), Err)
        });
        loaded.or_else(|error| self.stop_at(&error, platform))
    }

    fn tick(&mut self, platform: &mut dyn Platform) -> Next {
        for command in self.commands.try_iter() {
            self.is_building = matches!(command, Command::Building);
            match command {
                Command::Building => {}
                Command::BuildError(error) => self.notice.set_build_error(error),
                Command::HandOver => {
                    self.handover.save_window(&self.runner, platform);
                    self.handover.save_world(&mut self.runner);
                    return Next::Exit;
                }
                Command::Quit => return Next::Exit,
            }
        }
        let start = platform.now();
        if start < self.rests_until {
            return Next::Frame(self.rests_until.min(start + SLOW_FRAME));
        }
        let next = match &self.stopped {
            Some(stopped) => stopped.tick(&self.notice, platform),
            None => self.tick_game(platform),
        };
        // As seldom as the game can be drawn without losing time.
        if self.is_building && platform.now() - start > SLOW_FRAME {
            self.rests_until = start + MAX_FRAME_TIME - SLOW_FRAME;
        }
        next.unwrap_or_else(|error| {
            log::error!("{error}");
            Next::Exit
        })
    }

    fn stop(&mut self, platform: &mut dyn Platform) -> Result {
        self.stopped = None;
        self.runner.stop(platform)
    }
}
