//! How a guest joins a host, and how the match starts.
//!
//! A guest asks, the host sends a token to its address, and the guest asks again with that. So nobody can make the host stream
//! to an address that is not theirs, and a stranger gets no answer that is longer than the question.

use super::{Link, Peer, Play, Role};
use crate::{
    NetEvent, NetStatus, Refusal, Transport,
    report::Terms,
    wire::{Packet, Stage, Token},
};
use engine::Result;

const MAX_ANSWERS_IN_A_TURN: u32 = 8;
const TURNS_BETWEEN_ASKING: u32 = 4;

impl<T: Transport> Link<T> {
    pub(super) fn take_greeting(&mut self, from: T::Address, packet: Packet) {
        let is_from_host = |nonce| {
            matches!(&self.role, Role::Guest { host, .. } if *host == from)
                && nonce == self.token_for(&from)
                && self.status == NetStatus::Connecting
        };
        match packet {
            Packet::Join { game, build, nonce, token, is_spectator }
                if self.is_host() && self.peers.iter().all(|peer| peer.address != from) =>
            {
                self.consider(from, [game, build, nonce, token], is_spectator)
            }
            Packet::Invite { nonce, token } if is_from_host(nonce) => {
                self.peers = vec![Peer::new(from, token, Some(0), self.turn)]
            }
            Packet::Refuse { nonce, reason } if is_from_host(nonce) => {
                self.status = NetStatus::Offline;
                self.report.events.push(NetEvent::Refused { reason });
            }
            _ => {}
        }
    }

    fn consider(&mut self, from: T::Address, [game, build, nonce, token]: [Token; 4], is_spectator: bool) {
        let alike = self.peers.iter().filter(|peer| peer.seat.is_none() == is_spectator).count();
        let has_room = match self.status {
            _ if is_spectator => alike < self.spectators_allowed,
            NetStatus::Waiting { wanted, .. } => alike + 1 < wanted,
            _ => false,
        };
        let answer = match () {
            _ if game != self.settings.game => Packet::Refuse { nonce, reason: Refusal::OtherGame },
            _ if build != self.settings.build => Packet::Refuse { nonce, reason: Refusal::OtherBuild },
            _ if is_spectator && self.spectators_allowed == 0 => {
                Packet::Refuse { nonce, reason: Refusal::NoSpectators }
            }
            _ if !has_room => Packet::Refuse { nonce, reason: Refusal::Full },
            _ if token != self.token_for(&from) => Packet::Invite { nonce, token: self.token_for(&from) },
            _ => {
                let seat = (!is_spectator).then_some(alike + 1);
                self.report.events.push(match seat {
                    Some(player) => NetEvent::Connected { player },
                    None => NetEvent::SpectatorArrived { spectators: alike + 1 },
                });
                return self.peers.push(Peer::new(from, token, seat, self.turn));
            }
        };
        // Whoever waits for a friend wants to know why they do not come. A stranger must not flood the game with that.
        if let Packet::Refuse { reason: reason @ Refusal::OtherBuild, .. } = answer
            && self.play.is_none()
            && self.last_refusal.is_none_or(|last| self.turn - last > 5 * self.settings.turns_a_second)
        {
            self.last_refusal = Some(self.turn);
            self.report.events.push(NetEvent::Refused { reason });
        }
        self.answers += 1;
        if let Some(bytes) = answer.encode().filter(|_| self.answers <= MAX_ANSWERS_IN_A_TURN) {
            self.transport.send(&from, &bytes);
        }
    }

    pub(super) fn run_lobby(&mut self) -> Result {
        match (&self.role, self.status) {
            (Role::Host { .. }, NetStatus::Waiting { wanted, .. }) => {
                let joined = 1 + self.peers.iter().filter(|peer| peer.seat.is_some()).count();
                self.status = NetStatus::Waiting { joined, wanted };
                if joined == wanted {
                    let (seed, check_interval) = (self.settings.seed, self.settings.check_interval);
                    self.start(Terms { players: wanted, seat: Some(0), seed, check_interval })?;
                }
            }
            (Role::Guest { .. }, NetStatus::Connecting) if self.turn > self.settings.timeout => {
                self.status = NetStatus::Offline;
                self.report.events.push(NetEvent::TimedOut { player: 0 });
            }
            (&Role::Guest { ref host, is_spectator }, NetStatus::Connecting)
                if self.turn % TURNS_BETWEEN_ASKING == 1 =>
            {
                let (game, build, token) =
                    (self.settings.game, self.settings.build, self.peers.first().map(|it| it.token));
                let join = Packet::Join {
                    game,
                    build,
                    nonce: self.token_for(host),
                    token: token.unwrap_or_default(),
                    is_spectator,
                };
                join.encode().into_iter().for_each(|bytes| self.transport.send(host, &bytes));
            }
            _ => {}
        }
        Ok(())
    }

    /// A guest learns from the host's updates how far things are.
    pub(super) fn follow_stage(&mut self, stage: Option<Stage>) -> Result {
        let wants_seat = matches!(self.role, Role::Guest { is_spectator: false, .. });
        let is_sound =
            |terms: &Terms| terms.is_possible() && terms.seat != Some(0) && terms.seat.is_some() == wants_seat;
        let stage = stage.filter(|stage| !matches!(stage, Stage::Playing(terms) if !is_sound(terms)));
        let Some(stage) = stage.filter(|_| self.play.is_none() && self.status != NetStatus::Offline) else {
            return Ok(());
        };
        self.report.events.extend((self.status == NetStatus::Connecting).then_some(NetEvent::Connected { player: 0 }));
        match stage {
            Stage::Waiting { joined, wanted } => {
                self.status = NetStatus::Waiting { joined: joined.into(), wanted: wanted.into() }
            }
            Stage::Playing(terms) => self.start(terms)?,
        }
        Ok(())
    }

    fn start(&mut self, terms: Terms) -> Result {
        self.play = Some(Play::new(terms, self.settings.input_delay)?);
        (self.status, self.report.start) = (NetStatus::Playing, Some(terms));
        self.report.events.push(NetEvent::Started);
        Ok(())
    }
}
