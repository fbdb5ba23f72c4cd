//! What happens once: `configure` before the window opens, and the start-up hooks after.

use super::{InputGatherer, Runner, Running};
use crate::{
    Context, Error, FrameGraph, Game, GameSource, GameThread, LAUNCH, Launch, Options, Result, Services,
    app::{
        Pacer, game, logger,
        options::Settings,
        replay::{Header, Reader, Recording},
        timeline::{Playback, TimelineDriver},
    },
    base::registry::{Discovered, Scope},
    graphics::{Graphics, Renderer, gl::Device},
    hooks::Hooks,
    input::{Gamepads, InputQueue, Keyboard, Mouse, Touches},
    platform::{Clipboard, Platform, Window},
    world::{
        Clock, ServicePlan, Upcast,
        discovery::{self, Planned},
    },
};
use std::{io::Write, rc::Rc};

pub(super) struct Configured {
    game: ServicePlan,
    as_game: Upcast<dyn Game>,
    scope: Scope,
    services: Services,
    replay: Option<Reader>,
}

impl Runner {
    /// Runs `configure`. `overrides` replace what that adds. `None` if the launch was cancelled.
    ///
    /// The options include those of the game's attribute.
    ///
    /// # Errors
    ///
    /// If the options are invalid, or the game cannot be launched.
    pub fn new<G: Game>(
        game: GameSource<G>,
        options: Options,
        overrides: Services,
        is_test: bool,
    ) -> Result<Option<Self>> {
        let plan = ServicePlan { hooks: Hooks::collect(<G as Game>::hooks), ..ServicePlan::without_hooks::<G>() };
        let plan = match game.0 {
            Some(game) => plan.holding(Box::new(game)),
            None if plan.hooks.constructor.is_some() => plan,
            None => {
                let name = plan.key.name;
                return Err(Error::msg(format!(
                    "the engine cannot build `{name}`; give it a `new` hook, or derive `Default`"
                )));
            }
        };
        Self::configure(plan, game::upcast::<G>(), options, overrides, is_test)
    }

    fn configure(
        mut game: ServicePlan,
        as_game: Upcast<dyn Game>,
        options: Options,
        overrides: Services,
        is_test: bool,
    ) -> Result<Option<Self>> {
        discovery::check_linking(game.key, options.package.map(|package| package.links_crates))?;
        let scope = Scope { game: game.key.id, left_out: options.left_out.clone() };
        if options.list == Some(true) {
            // A closed pipe, as under `head`, is no error.
            let _ = std::io::stdout().write_all(Discovered::table(&discovery::list(&scope)).as_bytes());
            discovery::check_plugins(&scope)?;
            return discovery::plan_services(&scope, Services::new()).map(|_| None);
        }
        discovery::check_plugins(&scope)?;
        let log_level = options.log_level.unwrap_or(log::LevelFilter::Warn);
        let replay = options.replay.clone();
        let ignored_variables = options.ignored_variables.clone();
        let mut settings = Settings::new(game.key.name, options, is_test)?;
        let replay = replay.map(|path| settings.open_replay(&path)).transpose()?;

        let mut added = Services::new();
        if let Some(configure) = &game.hooks.configure {
            let configured = Error::catching(|| configure(game.value.as_deref_mut(), &mut added));
            configured.map_err(|error| error.with_origin(&game.key.name.to_string(), "configure"))?;
        }
        // Only now, so that a game can set its own logger in `configure`.
        logger::install_unless_set(log_level);
        for remark in ignored_variables {
            log::warn!("{remark}");
        }

        let mut services = Services::new();
        let mut launch = Launch { info: &settings.info, services: &mut services, cancelled: false, supervisor: None };
        for prepare in LAUNCH.select(&scope) {
            prepare(&mut launch)?;
            if launch.cancelled {
                return Ok(None);
            }
        }
        let supervisor = launch.supervisor;
        services.extend(added);
        services.extend(overrides);
        Ok(Some(Self {
            settings,
            configured: Some(Configured { game, as_game, scope, services, replay }),
            running: None,
            supervisor,
        }))
    }
}

impl Configured {
    pub fn start(self, settings: &Settings, platform: &mut dyn Platform) -> Result<Running> {
        platform.activate()?;
        let mirrors = settings.screen.offscreen && !settings.info.offscreen;
        let is_viewed = mirrors && settings.frames.is_none();
        let timeline = TimelineDriver::new(settings, self.replay.as_ref().filter(|_| is_viewed).map(|it| it.frames));
        let (header, recording) = match self.replay {
            Some(reader) => {
                platform.configure(&settings.window.for_replay(), None);
                (reader.header.clone(), Recording::replaying(reader))
            }
            None => {
                platform.configure(&settings.window, None);
                let header = describe_start(settings, platform);
                let recording = settings.record.as_ref().map(|path| Recording::to_file(path, &header)).transpose()?;
                (header, recording.unwrap_or_default())
            }
        };
        let recording = recording.with_rehearsal(settings.info.rehearsal.clone());
        let Header { pixels, scale_factor, monitors, offscreen, .. } = header;
        let window = Window {
            settings: settings.window.clone(),
            changed: false,
            wanted_size: None,
            awaited_size: None,
            pixels,
            scale_factor,
            focused: true,
            covered: false,
            monitors,
            offscreen,
            wants_text: false,
            // A replay is from a desktop, where the engine's own keyboard was tapped.
            has_touch_keyboard: cfg!(target_family = "wasm") && !recording.is_replaying(),
            least_size: settings.least_size.filter(|_| !recording.is_replaying()),
            margins: Default::default(),
            wanted_margins: Default::default(),
        };
        log::debug!("the canvas is {} in a window of {pixels} pixels", window.size());
        let renderer = platform
            .gl_context()
            .map(|context| Renderer::new(Device::new(&context)?, settings.screen, window.view()).map(Rc::new));
        let renderer = renderer.transpose()?;
        let (game_thread, posted) = GameThread::new();

        let mut services = Services::new();
        services
            .add(window)
            .add(Graphics(renderer.clone()))
            .add(recorded_clipboard(platform, recording.clone()))
            .add(recording.clone())
            .add(game_thread)
            .add(timeline.service())
            .add(settings.info.clone());
        services
            .add(InputQueue::default())
            .add(Keyboard::default())
            .add(Mouse::default())
            .add(Gamepads::default())
            .add(Touches::default());
        services.extend(self.services);
        services.plans.retain(|plan| plan.key.id != self.game.key.id);
        let (mut planned, unsupplied) = discovery::plan_services(&self.scope, services)?;
        planned.insert(0, Planned::unregistered(self.game));
        let clock = Clock::new(settings.timestep, settings.update_rate);
        let mut cx = Context::new(self.scope, planned, unsupplied, self.as_game, clock);
        cx.start()?;
        cx.clock().skip_to(platform.now());
        Ok(Running {
            graph: FrameGraph::new(settings.screen.depth),
            cx,
            renderer,
            posted,
            pacer: Pacer::default(),
            input: InputGatherer::new(settings),
            recording,
            checks: Default::default(),
            timeline,
            mirrors,
            frame: None,
            frames_left: settings.frames,
            playback: Playback::Play,
            defers_requests: false,
        })
    }
}

fn describe_start(settings: &Settings, platform: &dyn Platform) -> Header {
    let (pixels, scale_factor) = platform.surface();
    Header {
        game: settings.info.id.clone(),
        seed: settings.info.seed,
        timestep: settings.timestep,
        update_rate: settings.update_rate,
        pixels,
        scale_factor,
        offscreen: settings.info.offscreen,
        monitors: platform.monitors(),
    }
}

fn recorded_clipboard(platform: &dyn Platform, recording: Recording) -> Clipboard {
    let clipboard = if recording.is_replaying() { Clipboard::private() } else { platform.clipboard() };
    clipboard.read_through(move |read| recording.capture("engine/clipboard", read))
}
