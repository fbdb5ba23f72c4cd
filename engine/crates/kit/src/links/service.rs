use super::{
    Link,
    instance::{InstanceLock, Server},
    system,
};
use engine::{
    Context, Error, ErrorKind, GameInfo, InputAdvanced, Launch, Result, hooks, plugin::host::RunInfo,
    replay::Recording, service,
};
use std::time::Duration;
use web_time::Instant;

/// How often an instance that gets no links checks whether the one that did has gone.
const TAKEOVER_INTERVAL: Duration = Duration::from_secs(1);

/// The service that a game with a `scheme` has. It raises each [`Link`] as an event.
#[service(manual, transient, plugin = "engine")]
pub struct Links {
    info: GameInfo,
    scheme: String,
    /// The one that the game was started with, or those of a test.
    waiting: Vec<Link>,
    instance_lock: Option<InstanceLock>,
    server: Option<Server>,
    last_attempt: Instant,
}

engine::register!(engine::LAUNCH, name = "links", value = hand_over_or_listen, plugin = "engine");

fn hand_over_or_listen(launch: &mut Launch<'_>) -> Result {
    let info = launch.info().clone();
    let Some(scheme) = info.scheme().map(str::to_ascii_lowercase) else { return Ok(()) };
    check_scheme(&scheme)?;
    let mut links =
        Links { info, scheme, waiting: Vec::new(), instance_lock: None, server: None, last_attempt: Instant::now() };
    if links.is_live() && cfg!(not(target_family = "wasm")) {
        links.waiting.extend(link_in_arguments(&links.scheme)?);
        // Without a place to meet, the game is still playable, and gets the link that it was started with.
        match links.meet() {
            Ok(true) => launch.cancel(),
            Ok(false) => {}
            Err(error) => log::warn!("links opened while the game runs will not reach it: {error}"),
        }
    }
    launch.services().add(links);
    Ok(())
}

fn check_scheme(scheme: &str) -> Result {
    let well_formed = scheme.starts_with(|c: char| c.is_ascii_alphabetic())
        && scheme.chars().all(|c| c.is_ascii_alphanumeric() || "+-.".contains(c));
    // One letter would be a drive on Windows, and the others would take over the player's browser or mail.
    if well_formed && scheme.len() > 1 && !["http", "https", "file", "ftp", "ws", "wss", "mailto"].contains(&scheme) {
        return Ok(());
    }
    let message = format!(
        "the `scheme` option is {scheme:?}; use a name of the game's own, of letters and digits, without `://`"
    );
    Err(Error::new(ErrorKind::InvalidOption, message))
}

fn link_in_arguments(scheme: &str) -> Result<Option<Link>> {
    let mut arguments = std::env::args_os().skip(1).map(|argument| argument.to_string_lossy().into_owned());
    let link = arguments.find(|text| text.split_once(':').is_some_and(|(start, _)| start.eq_ignore_ascii_case(scheme)));
    link.map(|text| Link::parse(&text, scheme)).transpose()
}

impl Links {
    /// Makes this executable the current user's handler for the scheme. Calling it again does no harm.
    ///
    /// On Linux it writes a desktop entry, and on Windows to the registry. On macOS it fails: there the scheme is
    /// declared by `CFBundleURLTypes` in the bundle's Info.plist. In a test or replay it does nothing.
    ///
    /// # Errors
    ///
    /// On macOS and in a browser, always. Elsewhere, if the executable's path is unknown, or the system's settings
    /// cannot be written.
    pub fn register(&self) -> Result {
        if !self.is_live() {
            return Ok(());
        }
        let program = if cfg!(target_family = "wasm") { Ok(Default::default()) } else { std::env::current_exe() };
        let registered =
            program.map_err(Error::from).and_then(|program| system::register(&self.info, &self.scheme, &program));
        registered.map_err(|error| error.context(format_args!("cannot register {}: links", self.scheme)))
    }

    /// Undoes [`register`](Self::register). It succeeds if there is nothing to undo.
    ///
    /// # Errors
    ///
    /// If the system's settings cannot be changed.
    pub fn unregister(&self) -> Result {
        if !self.is_live() {
            return Ok(());
        }
        system::unregister(&self.info, &self.scheme)
            .map_err(|error| error.context(format_args!("cannot unregister {}: links", self.scheme)))
    }

    pub(crate) fn open(&mut self, link: &str) -> Result {
        Link::parse(link, &self.scheme).map(|link| self.waiting.push(link))
    }

    fn is_live(&self) -> bool {
        !self.info.is_test() && !self.info.is_run_by_test() && !self.info.is_replay()
    }

    /// True if another instance has taken this one's link.
    fn meet(&mut self) -> Result<bool> {
        let instance_lock = self.instance_lock.insert(InstanceLock::new(self.info.id())?);
        let deadline = Instant::now() + Duration::from_secs(5);
        loop {
            self.server = instance_lock.try_serve(&self.scheme)?;
            let (None, Some(link)) = (&self.server, self.waiting.first()) else { return Ok(false) };
            // The other instance may be between taking the lock and listening, or on its way out.
            match instance_lock.send(link) {
                Ok(()) => return Ok(true),
                Err(cause) if Instant::now() > deadline => {
                    return Err(Error::from(cause).context("the running game does not answer"));
                }
                Err(_) => std::thread::sleep(Duration::from_millis(20)),
            }
        }
    }

    fn take_arrived(&mut self) -> Vec<Link> {
        if let (None, Some(instance_lock)) = (&self.server, &self.instance_lock)
            && self.last_attempt.elapsed() > TAKEOVER_INTERVAL
        {
            self.last_attempt = Instant::now();
            self.server = instance_lock.try_serve(&self.scheme).ok().flatten();
        }
        self.waiting.drain(..).chain(self.server.iter().flat_map(Server::links)).collect()
    }
}

#[hooks]
impl Links {
    #[event]
    fn raise(&mut self, _: &InputAdvanced, cx: &Context, recording: &Recording) {
        let links = self.take_arrived();
        // A normalised link has no line break in it.
        let lines = || (!links.is_empty()).then(|| Vec::from_iter(links.iter().map(Link::as_str)).join("\n"));
        let recorded = recording.capture("engine/links", lines).unwrap_or_default();
        let replayed =
            recorded.lines().filter(|_| recording.is_replaying()).flat_map(|line| Link::parse(line, &self.scheme));
        links.into_iter().chain(replayed).for_each(|link| cx.emit(link));
    }
}

engine::plugin::opaque_debug!(Links);
