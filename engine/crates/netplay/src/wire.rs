//! The packets. Each update says all that the other side still lacks, so none needs to arrive.

use super::{
    input::{Input, MAX_PLAYERS},
    report::{Refusal, Terms},
};
use bincode::Options;
use serde::{Deserialize, Serialize};

/// The size of the longest packet that is sent or accepted. It is small enough not to be fragmented.
pub const MAX_PACKET_BYTES: usize = 1200;
const MARK: &[u8] = b"ENP";

/// As bytes, so that a question is never shorter than its answer.
pub(super) type Token = [u8; 8];

/// The first three must stay as they are, so that any two versions can refuse each other.
#[derive(Serialize, Deserialize)]
pub(super) enum Packet {
    /// `token` is that of an invitation, which shows that the sender can be reached at its address.
    Join {
        game: Token,
        build: Token,
        nonce: Token,
        token: Token,
        is_spectator: bool,
    },
    Invite {
        nonce: Token,
        token: Token,
    },
    Refuse {
        nonce: Token,
        reason: Refusal,
    },
    Update(Box<Update>),
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Update {
    pub token: Token,
    /// The sender's count of its turns.
    pub turn: u32,
    /// The newest turn that it has heard of, plus the turns since then.
    pub echo: Option<u32>,
    /// From the host.
    pub stage: Option<Stage>,
    pub step: u32,
    /// How many steps it is ahead of what it last heard of the receiver.
    pub lead: i32,
    /// How many inputs it has of each player.
    pub known: [u32; MAX_PLAYERS],
    pub runs: Vec<Run>,
    pub checks_compared: u32,
    /// The number of the first checksum, and those from there on.
    pub checks: (u32, Vec<u64>),
    pub is_leaving: bool,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) enum Stage {
    Waiting { joined: u8, wanted: u8 },
    Playing(Terms),
}

/// Inputs of one player. `None` is the one before it again.
#[derive(Serialize, Deserialize)]
pub(super) struct Run {
    pub player: u8,
    pub first: u32,
    pub inputs: Vec<Option<Input>>,
}

fn format() -> impl Options {
    bincode::options().with_limit(MAX_PACKET_BYTES as u64)
}

pub(super) fn size_of(value: &impl Serialize) -> usize {
    format().serialized_size(value).map_or(MAX_PACKET_BYTES, |size| size as usize)
}

impl Packet {
    pub fn encode(&self) -> Option<Vec<u8>> {
        let mut bytes = MARK.to_vec();
        format().serialize_into(&mut bytes, self).ok().map(|()| bytes).filter(|bytes| bytes.len() <= MAX_PACKET_BYTES)
    }

    pub fn decode(bytes: &[u8]) -> Option<Self> {
        format().deserialize(bytes.strip_prefix(MARK).filter(|_| bytes.len() <= MAX_PACKET_BYTES)?).ok()
    }
}
