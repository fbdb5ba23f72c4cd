//! The inputs and checksums of a match: which of them to believe, and which to send.

use super::Peer;
use crate::{
    NetEvent,
    input::{Input, MAX_PLAYERS, Presence},
    predictor::{MAX_PREDICTION, Predictor},
    report::{Advance, Terms},
    wire::{self, MAX_PACKET_BYTES, Run, Update},
};
use engine::Result;
use std::rc::Rc;

pub(crate) const MAX_INPUT_DELAY: u32 = 15;
/// An honest player's input is never further ahead of this machine, and a spectator takes no more at once.
const MAX_INPUTS_AHEAD: u32 = 2 * (MAX_PREDICTION + MAX_INPUT_DELAY) + 256;
/// With a checksum for every step, this keeps up with a round trip of most of a second.
const MAX_CHECKS_IN_AN_UPDATE: usize = 48;
/// What a run takes beside its inputs, and what the packet takes around the update.
const OVERHEAD_BYTES: usize = 10;
/// A machine that is ahead waits for one turn in so many, which nobody notices.
const TURNS_BETWEEN_WAITS: u32 = 10;
/// A spectator that is further behind than this runs so many steps in a turn.
const CATCH_UP: (u32, u32) = (20, 8);

pub(super) struct Play {
    pub terms: Terms,
    pub checksums: Vec<u64>,
    /// Every input of each player, so that a spectator can come late. Equal ones in a row are shared.
    logs: Vec<Vec<Rc<Input>>>,
    /// `None` for a spectator, who runs only steps that are certain.
    predictor: Option<Predictor>,
    step: u32,
    input_delay: u32,
    /// The presses of turns in which no step ran.
    unused: Input,
    turns_since_wait: u32,
    /// How each player has gone, for the host to say in their input.
    dismissed: [Presence; MAX_PLAYERS],
    is_reported_gone: [bool; MAX_PLAYERS],
}

fn append(log: &mut Vec<Rc<Input>>, input: &Input) {
    log.push(log.last().filter(|last| ***last == *input).map_or_else(|| Rc::new(input.clone()), Rc::clone));
}

impl Play {
    pub fn new(terms: Terms, input_delay: u32) -> Result<Self> {
        let mut logs = vec![Vec::new(); terms.players];
        terms.seat.into_iter().for_each(|seat| logs[seat].resize(input_delay as usize, Rc::default()));
        Ok(Self {
            terms,
            checksums: Vec::new(),
            logs,
            predictor: terms.seat.map(|seat| Predictor::new(terms.players, seat)).transpose()?,
            step: 0,
            input_delay,
            unused: Input::default(),
            turns_since_wait: 0,
            dismissed: [Presence::Here; _],
            is_reported_gone: [false; _],
        })
    }

    pub fn waits_for(&self, player: usize) -> bool {
        self.logs[player].len() as u32 + MAX_PREDICTION <= self.step + 1
    }

    pub fn dismiss(&mut self, player: usize, how: Presence) {
        self.dismissed[player] = how;
    }

    pub fn take<Address>(&mut self, update: &Update, peer: &mut Peer<Address>, events: &mut Vec<NetEvent>) {
        if peer.is_newest(update) {
            peer.note_step(update, self.step);
            (peer.known, peer.checks_acknowledged) = (update.known, update.checks_compared);
        }
        for run in &update.runs {
            // The host speaks for all others, and a guest for itself.
            let (player, is_from_host) = (usize::from(run.player), peer.seat == Some(0));
            let is_entitled = if is_from_host { self.terms.seat != Some(player) } else { peer.seat == Some(player) };
            let Some(log) = self.logs.get_mut(player).filter(|log| is_entitled && run.first as usize <= log.len())
            else {
                continue;
            };
            let mut previous = None;
            for (step, input) in (run.first..self.step + MAX_INPUTS_AHEAD).zip(&run.inputs) {
                let is_sound =
                    |input: &&Input| input.is_well_formed() && (is_from_host || input.presence == Presence::Here);
                let Some(input) = input.as_ref().or(previous).filter(is_sound) else { break };
                if step as usize == log.len() {
                    append(log, input);
                }
                previous = Some(input);
            }
        }
        let Some(player) = peer.seat else { return };
        let unseen =
            peer.checks_compared.checked_sub(update.checks.0).and_then(|seen| update.checks.1.get(seen as usize..));
        for (theirs, ours) in unseen.into_iter().flatten().zip(&self.checksums[peer.checks_compared as usize..]) {
            if theirs != ours && !std::mem::replace(&mut peer.has_differed, true) {
                events.push(NetEvent::Desync {
                    player,
                    step: peer.checks_compared * self.terms.check_interval,
                    file: None,
                });
            }
            peer.checks_compared += 1;
        }
    }

    pub fn fill<Address>(&self, update: &mut Update, peer: &Peer<Address>) {
        (update.step, update.lead) = (self.step, self.step.wrapping_sub(peer.step).cast_signed());
        update.known.iter_mut().zip(&self.logs).for_each(|(known, log)| *known = log.len() as u32);
        let unseen = self.checksums.iter().skip(peer.checks_acknowledged as usize).take(MAX_CHECKS_IN_AN_UPDATE);
        (update.checks_compared, update.checks) =
            (peer.checks_compared, (peer.checks_acknowledged, unseen.copied().collect()));

        let is_wanted = |&player: &usize| {
            if peer.seat == Some(0) { self.terms.seat == Some(player) } else { peer.seat != Some(player) }
        };
        let mut players = Vec::from_iter((0..self.logs.len()).filter(is_wanted));
        // Whose input it has least of comes first, and may fill the packet if a single input takes that.
        players.sort_by_key(|&player| peer.known[player]);
        let mut room = MAX_PACKET_BYTES.saturating_sub(wire::size_of(update) + OVERHEAD_BYTES * (1 + players.len()));
        for (place, &player) in players.iter().enumerate() {
            let (mut run, mut previous) =
                (Run { player: player as u8, first: peer.known[player], inputs: Vec::new() }, None);
            let for_the_others = room - room / (players.len() - place);
            for input in self.logs[player].iter().skip(run.first as usize) {
                let entry = previous
                    .replace(input)
                    .is_none_or(|previous| !Rc::ptr_eq(previous, input))
                    .then(|| Input::clone(input));
                let reserved = if run.inputs.is_empty() { 0 } else { for_the_others };
                let Some(rest) = room.checked_sub(wire::size_of(&entry)).filter(|&rest| rest >= reserved) else {
                    break;
                };
                room = rest;
                run.inputs.push(entry);
            }
            update.runs.push(run);
        }
    }

    /// `is_ahead` says that another player would gain from a wait.
    pub fn advance(&mut self, input: Input, is_ahead: bool, events: &mut Vec<NetEvent>) -> Result<Option<Advance>> {
        self.unused = input.after(&self.unused);
        self.turns_since_wait = self.turns_since_wait.saturating_add(1);
        if let Some(log) = self.terms.seat.map(|seat| &mut self.logs[seat]) {
            if is_ahead && self.turns_since_wait >= TURNS_BETWEEN_WAITS {
                self.turns_since_wait = 0;
                return Ok(None);
            }
            if log.len() as u32 <= self.step + self.input_delay {
                append(log, &std::mem::take(&mut self.unused));
            }
        }
        self.speak_for_the_gone(events);
        let advance = match &mut self.predictor {
            Some(predictor) => predictor.advance(&self.logs)?,
            None => self.follow(),
        };
        self.step = advance.first + advance.inputs.len() as u32;
        Ok(Some(advance))
    }

    /// The host gives an absent player's input from where theirs ended, so every machine sees them go in the same step.
    fn speak_for_the_gone(&mut self, events: &mut Vec<NetEvent>) {
        let length = self.logs[0].len();
        for (player, log) in self.logs.iter_mut().enumerate() {
            let presence = self.dismissed[player];
            while presence != Presence::Here && log.len() < length {
                append(log, &Input { presence, ..Input::default() });
            }
            let event = log.last().and_then(|last| last.presence.event(player));
            events.extend(event.filter(|_| !std::mem::replace(&mut self.is_reported_gone[player], true)));
        }
    }

    fn follow(&self) -> Advance {
        let ready = self.logs.iter().map(|log| log.len() as u32).min().unwrap_or(0) - self.step;
        let end = self.step + if ready > CATCH_UP.0 { CATCH_UP.1 } else { ready.min(1) };
        let inputs =
            (self.step..end).map(|step| self.logs.iter().map(|log| Input::clone(&log[step as usize])).collect());
        Advance { first: self.step, inputs: inputs.collect(), confirmed: end }
    }
}
