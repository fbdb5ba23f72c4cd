//! The connection between a host and its guests. Every packet goes through the host, so only that has to be reachable.
//!
//! Time is counted in turns, of which there is one for each step of real time.

mod lobby;
mod peer;
mod play;

use super::{
    Transport,
    input::{Input, Presence},
    report::{NetEvent, NetStatus, Report, Terms},
    wire::{MAX_PACKET_BYTES, Packet, Stage, Token, Update},
};
use engine::Result;
use peer::Peer;
pub(super) use play::MAX_INPUT_DELAY;
use play::Play;
use std::hash::{BuildHasher, RandomState};

const MAX_PACKETS_IN_A_TURN: usize = 512;
const MAX_UPDATES_FROM_A_PEER: u32 = 32;
/// Nothing confirms a farewell, so it is said several times.
const FAREWELLS: usize = 5;

pub(super) struct Settings {
    pub game: Token,
    pub build: Token,
    pub seed: u64,
    pub input_delay: u32,
    pub check_interval: u32,
    pub turns_a_second: u32,
    pub timeout: u32,
}

pub(super) enum Role<Address> {
    Host { players: usize },
    Guest { host: Address, is_spectator: bool },
}

/// A [`Link`], with the type of its transport erased. Dropping it says farewell.
pub(super) trait AnyLink {
    /// Takes in what has arrived, and sends this machine's input.
    fn turn(&mut self, input: Input) -> Result<Report>;
    /// Sets how many spectators a host takes.
    fn allow_spectators(&mut self, count: usize);
    /// Adds the next of this machine's checksums.
    fn add_checksum(&mut self, checksum: u64);
    /// How many of those every player has compared.
    fn checks_compared(&self) -> u32;
}

pub(super) struct Link<T: Transport> {
    transport: T,
    settings: Settings,
    role: Role<T::Address>,
    /// The guests of a host, or the host of a guest once that has invited it.
    peers: Vec<Peer<T::Address>>,
    spectators_allowed: usize,
    /// Makes the tokens, which nobody else can guess.
    secret: RandomState,
    turn: u32,
    status: NetStatus,
    ping: u32,
    play: Option<Play>,
    report: Report,
    /// What has been said to strangers in this turn, and the turn in which a refusal was last reported.
    answers: u32,
    last_refusal: Option<u32>,
}

impl<T: Transport> Link<T> {
    pub fn new(transport: T, role: Role<T::Address>, settings: Settings) -> Self {
        Self {
            transport,
            settings,
            status: role.first_status(),
            role,
            peers: Vec::new(),
            spectators_allowed: 0,
            secret: RandomState::new(),
            turn: 0,
            ping: 0,
            play: None,
            report: Report::default(),
            answers: 0,
            last_refusal: None,
        }
    }

    fn is_host(&self) -> bool {
        matches!(self.role, Role::Host { .. })
    }

    fn token_for(&self, address: &T::Address) -> Token {
        self.secret.hash_one(address).to_le_bytes()
    }

    fn receive(&mut self) -> Result {
        // One byte more shows a packet that is too long.
        let mut buffer = [0; MAX_PACKET_BYTES + 1];
        for _ in 0..MAX_PACKETS_IN_A_TURN {
            let Some((from, length)) = self.transport.receive(&mut buffer) else { break };
            match buffer.get(..length).and_then(Packet::decode) {
                Some(Packet::Update(update)) => self.take_update(&from, *update)?,
                Some(packet) => self.take_greeting(from, packet),
                None => {}
            }
        }
        Ok(())
    }

    fn take_update(&mut self, from: &T::Address, update: Update) -> Result {
        let is_sender = |peer: &Peer<_>| peer.address == *from && peer.token == update.token;
        let Some(place) = self.peers.iter().position(is_sender) else { return Ok(()) };
        self.peers[place].updates_in_turn += 1;
        if self.peers[place].updates_in_turn > MAX_UPDATES_FROM_A_PEER {
            return Ok(());
        }
        if !self.is_host() {
            self.follow_stage(update.stage)?;
        }
        let peer = &mut self.peers[place];
        if let Some(play) = &mut self.play {
            play.take(&update, peer, &mut self.report.events);
        }
        // A player whose packets bring no input would hold the match up for ever.
        let holds_up = self.play.as_ref().zip(peer.seat).is_some_and(|(play, seat)| seat > 0 && play.waits_for(seat));
        peer.hear(&update, self.turn, holds_up);
        Ok(())
    }

    fn watch_peers(&mut self) {
        let mut place = 0;
        while let Some(peer) = self.peers.get_mut(place) {
            peer.updates_in_turn = 0;
            let silence = self.turn - peer.last_heard;
            let is_unstable = silence > self.settings.turns_a_second / 2;
            let was_unstable = std::mem::replace(&mut peer.is_unstable, is_unstable);
            if let Some(player) = peer.seat.filter(|_| is_unstable != was_unstable) {
                self.report.events.push(if is_unstable {
                    NetEvent::Unstable { player }
                } else {
                    NetEvent::Stable { player }
                });
            }
            match peer.is_leaving {
                true => self.drop_peer(place, Presence::Left),
                false if silence > self.settings.timeout => self.drop_peer(place, Presence::TimedOut),
                false => place += 1,
            }
        }
    }

    fn drop_peer(&mut self, place: usize, how: Presence) {
        let Some(player) = self.peers.remove(place).seat else {
            let spectators = self.peers.iter().filter(|peer| peer.seat.is_none()).count();
            return self.report.events.push(NetEvent::SpectatorLeft { spectators });
        };
        match &mut self.play {
            // Each machine reports it when that player's input says so.
            Some(play) if player > 0 => play.dismiss(player, how),
            _ => self.report.events.extend(how.event(player)),
        }
        if !self.is_host() {
            self.status = NetStatus::Offline;
        } else if self.play.is_none() {
            self.peers
                .iter_mut()
                .filter_map(|peer| peer.seat.as_mut())
                .zip(1..)
                .for_each(|(seat, number)| *seat = number);
        }
    }

    fn send_updates(&mut self, is_leaving: bool) {
        for peer in &self.peers {
            let stage = match (&self.play, self.status) {
                _ if !self.is_host() => None,
                (Some(play), _) => Some(Stage::Playing(Terms { seat: peer.seat, ..play.terms })),
                (None, NetStatus::Waiting { joined, wanted }) => {
                    Some(Stage::Waiting { joined: joined as u8, wanted: wanted as u8 })
                }
                (None, _) => None,
            };
            let echo = peer.newest_turn.map(|(theirs, heard_in)| theirs.wrapping_add(self.turn - heard_in));
            let mut update =
                Update { token: peer.token, turn: self.turn, echo, stage, is_leaving, ..Update::default() };
            self.play.iter().for_each(|play| play.fill(&mut update, peer));
            Packet::Update(update.into())
                .encode()
                .into_iter()
                .for_each(|bytes| self.transport.send(&peer.address, &bytes));
        }
    }
}

impl<Address> Role<Address> {
    pub fn first_status(&self) -> NetStatus {
        match *self {
            Self::Host { players } => NetStatus::Waiting { joined: 1, wanted: players },
            Self::Guest { .. } => NetStatus::Connecting,
        }
    }
}

impl Presence {
    fn event(self, player: usize) -> Option<NetEvent> {
        match self {
            Self::Here => None,
            Self::Left => Some(NetEvent::Left { player }),
            Self::TimedOut => Some(NetEvent::TimedOut { player }),
        }
    }
}

impl<T: Transport> AnyLink for Link<T> {
    fn turn(&mut self, input: Input) -> Result<Report> {
        let before = (self.status, self.ping);
        (self.turn, self.answers) = (self.turn + 1, 0);
        self.receive()?;
        self.watch_peers();
        self.run_lobby()?;
        if let Some(play) = &mut self.play {
            let players = || self.peers.iter().filter(|peer| peer.seat.is_some());
            let is_ahead = self.status == NetStatus::Playing && players().any(Peer::is_behind);
            self.report.advance = play.advance(input, is_ahead, &mut self.report.events)?;
            self.ping = players().map(|peer| peer.round_trip.round() as u32).max().unwrap_or(0);
        }
        self.send_updates(false);
        let (status, ping) =
            (Some(self.status).filter(|&it| it != before.0), Some(self.ping).filter(|&it| it != before.1));
        Ok(Report { status, ping, ..std::mem::take(&mut self.report) })
    }

    fn allow_spectators(&mut self, count: usize) {
        self.spectators_allowed = count;
    }

    fn add_checksum(&mut self, checksum: u64) {
        self.play.iter_mut().for_each(|play| play.checksums.push(checksum));
    }

    fn checks_compared(&self) -> u32 {
        let players = self.peers.iter().filter(|peer| peer.seat.is_some());
        players.map(|peer| peer.checks_compared).min().unwrap_or(u32::MAX)
    }
}

impl<T: Transport> Drop for Link<T> {
    fn drop(&mut self) {
        (0..FAREWELLS).for_each(|_| self.send_updates(true));
    }
}
