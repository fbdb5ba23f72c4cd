//! What the network tells the game. A recording keeps exactly this, so its replay needs no network.

use super::input::Input;
use serde::{Deserialize, Serialize};
use std::{fmt, path::PathBuf, str::FromStr, time::Duration};

/// The state of a game's network connection.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum NetStatus {
    /// It is not hosting or joining.
    #[default]
    Offline,
    /// It is waiting for the host's answer.
    Connecting,
    /// The match starts when all players are there.
    Waiting {
        /// How many are, the host included.
        joined: usize,
        /// How many it takes.
        wanted: usize,
    },
    /// The match is under way, with this machine as a player or a spectator.
    Playing,
}

/// An event about the network connection. During a match only transient services get it, as they do all local events.
///
/// Players have their numbers in [`Players`](super::Players), so 0 is the host. Before the match, a number says only which
/// of the waiting players is meant.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields say what they are")]
pub enum NetEvent {
    /// A player has joined this host, or the host has accepted this machine.
    Connected { player: usize },
    /// The match has begun.
    Started,
    /// Nothing has come from a player for half a second.
    Unstable { player: usize },
    /// An unstable player's packets are arriving again.
    Stable { player: usize },
    /// A player has left.
    Left { player: usize },
    /// Nothing has come from a player for the whole timeout.
    TimedOut { player: usize },
    /// The host refused this machine, or this host refused a machine with another build. It is logged too.
    Refused { reason: Refusal },
    /// This machine's world differs from a player's at this step, and stays so. `file` lists each field as it was then:
    /// compare it with that player's file.
    Desync { player: usize, step: u32, file: Option<PathBuf> },
    /// The game is offline again. It goes on from where the match was.
    Ended,
    /// A spectator has joined this host, and with that one it has so many.
    SpectatorArrived { spectators: usize },
    /// A spectator has left this host or has timed out, and so many remain.
    SpectatorLeft { spectators: usize },
}

/// Why a host refused a machine. It displays as a sentence for the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Refusal {
    /// The two machines run games with different ids.
    OtherGame,
    /// The two machines run different builds. See [`Netplay::set_build`](super::Netplay::set_build).
    OtherBuild,
    /// The match has all its players, or all the spectators that it can have.
    Full,
    /// The host has not called [`Netplay::allow_spectators`](super::Netplay::allow_spectators).
    NoSpectators,
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::OtherGame => "The other machine runs another game. Check the address.",
            Self::OtherBuild => "The other machine runs another build of the game. Use the same one on both.",
            Self::Full => "The match is full.",
            Self::NoSpectators => "The host does not allow spectators.",
        })
    }
}

/// Statistics of the current match, or of the last one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct NetStats {
    /// The round-trip time to the host, to the nearest step. For the host, it is that of the slowest player.
    pub ping: Duration,
    /// The steps that have been played.
    pub steps: u32,
    /// How many of them have every player's input, and will not change.
    pub confirmed_steps: u32,
    /// How often the game has rolled back to correct a wrong prediction.
    pub rollbacks: u32,
    /// How many steps those rollbacks simulated again.
    pub repeated_steps: u64,
}

/// What one turn of the network has brought.
#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Report {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub status: Option<NetStatus>,
    /// In steps.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ping: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub start: Option<Terms>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub advance: Option<Advance>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub events: Vec<NetEvent>,
}

/// What the host has settled.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct Terms {
    pub players: usize,
    /// `None` for a spectator.
    pub seat: Option<usize>,
    pub seed: u64,
    /// The steps between two checksums.
    pub check_interval: u32,
}

/// Steps to run. Those that have run before are corrections.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Advance {
    pub first: u32,
    /// For each step, those of each player.
    pub inputs: Vec<Vec<Input>>,
    pub confirmed: u32,
}

impl Terms {
    pub fn is_possible(&self) -> bool {
        (2..=super::input::MAX_PLAYERS).contains(&self.players)
            && self.seat.is_none_or(|seat| seat < self.players)
            && self.check_interval > 0
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&serde_json_lenient::to_string(self).map_err(|_| fmt::Error)?)
    }
}

impl FromStr for Report {
    type Err = serde_json_lenient::Error;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        serde_json_lenient::from_str(text)
    }
}
