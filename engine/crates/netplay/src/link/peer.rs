//! What one end of the link knows of another.

use crate::{
    input::MAX_PLAYERS,
    wire::{Token, Update},
};

/// How much of a new measurement goes into an average.
const SMOOTHING: f32 = 0.1;

pub(super) struct Peer<Address> {
    pub address: Address,
    pub token: Token,
    /// `None` for a spectator.
    pub seat: Option<usize>,
    pub last_heard: u32,
    pub updates_in_turn: u32,
    pub is_unstable: bool,
    pub is_leaving: bool,
    /// Its newest turn, and the one of ours in which that arrived.
    pub newest_turn: Option<(u32, u32)>,
    /// In turns.
    pub round_trip: f32,
    /// Its step, as last heard.
    pub step: u32,
    /// How many steps this machine is ahead of it, on average.
    pub lead: f32,
    /// How many inputs it has of each player.
    pub known: [u32; MAX_PLAYERS],
    /// Of its checksums by this machine, and of this machine's by it.
    pub checks_compared: u32,
    pub checks_acknowledged: u32,
    pub has_differed: bool,
}

impl<Address> Peer<Address> {
    pub fn new(address: Address, token: Token, seat: Option<usize>, turn: u32) -> Self {
        Self {
            address,
            token,
            seat,
            last_heard: turn,
            updates_in_turn: 0,
            is_unstable: false,
            is_leaving: false,
            newest_turn: None,
            round_trip: 0.0,
            step: 0,
            lead: 0.0,
            known: [0; _],
            checks_compared: 0,
            checks_acknowledged: 0,
            has_differed: false,
        }
    }

    pub fn is_newest(&self, update: &Update) -> bool {
        self.newest_turn.is_none_or(|(newest, _)| update.turn > newest)
    }

    pub fn hear(&mut self, update: &Update, turn: u32, holds_up: bool) {
        self.is_leaving |= update.is_leaving;
        if !self.is_newest(update) {
            return;
        }
        self.newest_turn = Some((update.turn, turn));
        self.last_heard = if holds_up { self.last_heard } else { turn };
        if let Some(turns) = update.echo.and_then(|echo| turn.checked_sub(echo)) {
            let share = if self.round_trip == 0.0 { 1.0 } else { SMOOTHING };
            self.round_trip += share * (turns as f32 - self.round_trip);
        }
    }

    /// Each end sees the other late by the same time, so half the difference of what they see is the true lead.
    pub fn note_step(&mut self, update: &Update, own_step: u32) {
        self.step = update.step;
        let lead = (f64::from(own_step) - f64::from(update.step) - f64::from(update.lead)) as f32 / 2.0;
        self.lead += SMOOTHING * (lead - self.lead);
    }

    pub fn is_behind(&self) -> bool {
        self.lead > 1.5 && !self.is_unstable
    }
}
