//! The `Netplay` service.

use super::{
    NetStats, NetStatus, Players, Transport,
    checksum::hash,
    input::MAX_PLAYERS,
    link::{Link, MAX_INPUT_DELAY, Role, Settings},
    session::Session,
    transport::{Udp, Unplugged},
};
use engine::{
    Context, Error, GameInfo, Result, Service, Services,
    bindings::Actions,
    hooks::{Initialize, ServiceHooks},
    plugin::{Driving, host::RunInfo, journal, storage::Failures},
    replay::Recording,
};
use engine_kit::Random;
use std::{
    cell::{Cell, RefCell},
    marker::PhantomData,
    net::{Ipv4Addr, Ipv6Addr, SocketAddr},
    rc::Rc,
    sync::OnceLock,
};

const MAX_SPECTATORS: usize = 8;

/// The service that hosts, joins and leaves a match. [`Services::add_players`] adds it. See [the module](super).
///
/// When all players are there, the game starts again from its `initialize` on every machine, with the same random numbers.
/// `host` and `join` do nothing in that second `initialize`, or in any other shared hook of a match.
pub struct Netplay {
    session: Rc<Session>,
    game_id: String,
    is_offline: bool,
    seeds: Random,
    build: RefCell<Option<String>>,
    input_delay: Cell<u32>,
    timeout_seconds: Cell<f32>,
    check_interval: Cell<u32>,
    address: Cell<Option<SocketAddr>>,
}

/// Gives [`Services`] its `add_players`. The prelude has it too.
pub trait AddPlayers {
    /// Adds [`Players<A>`] and [`Netplay`]. Call it in `configure`.
    fn add_players<A: Actions>(&mut self) -> &mut Self;
}

impl AddPlayers for Services {
    fn add_players<A: Actions>(&mut self) -> &mut Self {
        self.add(Players::<A>::new()).add(Netplay {
            session: Rc::new(Session::new(Rc::new(PhantomData::<A>))),
            game_id: String::new(),
            is_offline: false,
            seeds: Random::with_seed(0),
            build: RefCell::default(),
            input_delay: Cell::new(0),
            timeout_seconds: Cell::new(5.0),
            check_interval: Cell::new(30),
            address: Cell::default(),
        })
    }
}

impl Service for Netplay {
    fn hooks(hooks: &mut ServiceHooks<Self>) {
        hooks.plugin("engine");
        hooks.on(Initialize, Self::initialize).transient();
    }
}

impl Netplay {
    fn initialize(&mut self, info: &GameInfo, recording: &Recording, cx: &Context) -> Result {
        (self.game_id, self.seeds) = (info.id().into(), Random::with_seed(!info.seed()));
        self.is_offline = info.is_offline();
        self.session.recording.get_or_init(|| recording.clone());
        let ui = cfg_select! {
            feature = "ui" => cx.get_service::<engine_ui::ui::Ui>().map(|_| Some(std::any::TypeId::of::<engine_ui::ui::Ui>()))?,
            _ => None,
        };
        cx.set_stepper(self.session.clone(), ui);
        Ok(())
    }

    /// Waits over UDP for a match of two to four players, this one included. An address such as `"0.0.0.0:7777"` takes
    /// guests from any network.
    ///
    /// # Errors
    ///
    /// If the address does not resolve or cannot be bound, `players` is not 2 to 4, the game is not offline, or its
    /// state cannot be put in a snapshot.
    pub fn host(&self, address: &str, players: usize) -> Result {
        if self.is_offline {
            return self.host_on(Unplugged, players);
        }
        self.open(|| Ok((self.bind(Udp::resolve(address)?)?, host_of(players)?)))
    }

    /// Asks a host for a place in its match. An address is a name or a number with a port, as in `"192.168.1.5:7777"`. The
    /// game stands still while a name is looked up.
    ///
    /// # Errors
    ///
    /// If the address does not resolve, the game is not offline, or its state cannot be put in a snapshot. The host's
    /// answer comes later, as a [`NetEvent`](super::NetEvent).
    pub fn join(&self, address: &str) -> Result {
        if self.is_offline { self.join_on(Unplugged, ()) } else { self.open(|| self.reach(address, false)) }
    }

    /// As [`join`](Self::join), as a spectator, who can also arrive after the match has begun. The host refuses unless it
    /// has called [`allow_spectators`](Self::allow_spectators).
    ///
    /// # Errors
    ///
    /// As for [`join`](Self::join).
    pub fn watch(&self, address: &str) -> Result {
        if self.is_offline { self.watch_on(Unplugged, ()) } else { self.open(|| self.reach(address, true)) }
    }

    /// As [`host`](Self::host), over a [`Transport`] of your own.
    ///
    /// # Errors
    ///
    /// If `players` is not 2 to 4, the game is not offline, or its state cannot be put in a snapshot.
    pub fn host_on(&self, transport: impl Transport, players: usize) -> Result {
        self.open(|| Ok((transport, host_of(players)?)))
    }

    /// As [`join`](Self::join), over a [`Transport`] of your own.
    ///
    /// # Errors
    ///
    /// If the game is not offline, or its state cannot be put in a snapshot.
    pub fn join_on<T: Transport>(&self, transport: T, host: T::Address) -> Result {
        self.open(|| Ok((transport, Role::Guest { host, is_spectator: false })))
    }

    /// As [`watch`](Self::watch), over a [`Transport`] of your own.
    ///
    /// # Errors
    ///
    /// As for [`join_on`](Self::join_on).
    pub fn watch_on<T: Transport>(&self, transport: T, host: T::Address) -> Result {
        self.open(|| Ok((transport, Role::Guest { host, is_spectator: true })))
    }

    /// Goes offline after this step, or if a shared hook calls it, once that step is confirmed. If the host leaves, the match
    /// ends for all.
    pub fn leave(&self) {
        let session = self.session.clone();
        let _ = journal::when_confirmed(move || {
            session.is_leaving.set(session.status.get() != NetStatus::Offline);
            Ok(())
        });
    }

    pub(crate) fn is_leaving(&self) -> bool {
        self.session.is_leaving.get()
    }

    /// The state of the connection.
    pub fn status(&self) -> NetStatus {
        // The host may have gone while the last steps run, and those must be the same on every machine.
        if journal::is_open() { NetStatus::Playing } else { self.session.status.get() }
    }

    /// The ping, and how much has been rolled back. They differ between machines, so keep them out of the shared state.
    pub fn stats(&self) -> NetStats {
        self.session.stats.get()
    }

    /// The address of its UDP socket, which tells the port after hosting on port 0.
    pub fn local_address(&self) -> Option<SocketAddr> {
        self.address.get().filter(|_| self.status() != NetStatus::Offline)
    }

    /// Names the build, such as `env!("CARGO_PKG_VERSION")`. Machines play together only if theirs are equal. Unless it is
    /// set, they need the very same executable. To play across systems, set it and use the feature `deterministic`.
    pub fn set_build(&self, build: &str) {
        self.build.replace(Some(build.into()));
    }

    /// For the host: lets up to `count` machines [`watch`](Self::watch), and eight at most. It is 0 unless set.
    ///
    /// It applies from the next step, before or during a match, and to later matches. Those who are watching already stay.
    /// The host hears of each by [`NetEvent::SpectatorArrived`](super::NetEvent::SpectatorArrived).
    pub fn allow_spectators(&self, count: usize) {
        self.session.spectators_allowed.set(count.min(MAX_SPECTATORS));
    }

    /// Holds this machine's input back by up to 15 steps, so that the others have less to correct. It is 0 unless set.
    pub fn set_input_delay(&self, steps: u32) {
        self.input_delay.set(steps.min(MAX_INPUT_DELAY));
    }

    /// How long a machine may be silent before it counts as gone. It is 5 seconds unless set.
    pub fn set_timeout(&self, seconds: f32) {
        self.timeout_seconds.set(seconds);
    }

    /// For the host: machines compare checksums every so many steps, which is 30 unless set. With 1, a desync names the
    /// very step in which it arose.
    pub fn set_check_interval(&self, steps: u32) {
        self.check_interval.set(steps.max(1));
    }

    fn bind(&self, address: SocketAddr) -> Result<Udp> {
        let (socket, own) = Udp::bind(address)?;
        self.address.set(Some(own));
        Ok(socket)
    }

    fn reach(&self, address: &str, is_spectator: bool) -> Result<(Udp, Role<SocketAddr>)> {
        let host = Udp::resolve(address)?;
        let own = match host {
            _ if host.ip().is_loopback() && host.is_ipv4() => Ipv4Addr::LOCALHOST.into(),
            SocketAddr::V4(_) => Ipv4Addr::UNSPECIFIED.into(),
            SocketAddr::V6(_) => Ipv6Addr::UNSPECIFIED.into(),
        };
        Ok((self.bind(SocketAddr::new(own, 0))?, Role::Guest { host, is_spectator }))
    }

    fn open<T: Transport>(&self, connect: impl FnOnce() -> Result<(T, Role<T::Address>)>) -> Result {
        if journal::is_open() {
            return Ok(());
        }
        if self.status() != NetStatus::Offline {
            return Err(Error::msg("the game is online already; call `leave`, and wait for `NetEvent::Ended`"));
        }
        let mut kind = engine::ErrorKind::Other;
        let try_to_open = || {
            self.address.take();
            let (settings, (transport, role)) = (self.settings()?, connect()?);
            let status = role.first_status();
            self.session.link.replace(Some(Box::new(Link::new(transport, role, settings))));
            Ok((status, self.address.get()))
        };
        // A replay opens no socket, and is told how this went.
        let as_text = || {
            let outcome: Result<_, String> =
                try_to_open().inspect_err(|error: &Error| kind = error.kind()).map_err(|error| error.to_string());
            serde_json_lenient::to_string(&outcome).ok()
        };
        let text = self.session.recording.get_or_init(Recording::default).capture("engine/netplay-open", as_text);
        let outcome = text.and_then(|text| serde_json_lenient::from_str::<Result<_, String>>(&text).ok());
        let (status, address) =
            outcome.unwrap_or(Ok((NetStatus::Offline, None))).map_err(|message| Error::new(kind, message))?;
        self.session.status.set(status);
        self.address.set(address);
        Ok(())
    }

    fn settings(&self) -> Result<Settings> {
        let turns_a_second = self.session.origin()?.1.as_secs_f64().recip().round() as u32;
        let build = self.build.borrow().clone().map_or_else(checksum_of_executable, Ok)?;
        let (engine, actions) =
            ((env!("CARGO_PKG_VERSION"), cfg!(feature = "deterministic")), self.session.seats.action_names());
        Ok(Settings {
            game: hash(self.game_id.as_bytes()).to_le_bytes(),
            build: hash(format!("{build:?} {engine:?} {actions:?} {turns_a_second}").as_bytes()).to_le_bytes(),
            seed: self.seeds.u64(),
            input_delay: self.input_delay.get(),
            check_interval: self.check_interval.get(),
            turns_a_second,
            timeout: (self.timeout_seconds.get() * turns_a_second as f32) as u32,
        })
    }
}

fn host_of<Address>(players: usize) -> Result<Role<Address>> {
    if !(2..=MAX_PLAYERS).contains(&players) {
        return Err(Error::invalid(format!("a match cannot have {players} players; host one of 2 to {MAX_PLAYERS}")));
    }
    Ok(Role::Host { players })
}

fn checksum_of_executable() -> Result<String> {
    static CHECKSUM: OnceLock<std::io::Result<u32>> = OnceLock::new();
    match CHECKSUM.get_or_init(|| std::env::current_exe().and_then(std::fs::read).map(|bytes| crc32fast::hash(&bytes)))
    {
        Ok(checksum) => Ok(checksum.to_string()),
        Err(cause) => {
            Err(Error::msg(format!("cannot read the game's executable to name its build ({cause}); call `set_build`")))
        }
    }
}

engine::plugin::opaque_debug!(Netplay);
