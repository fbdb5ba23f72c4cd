//! What the two players send each other. Every packet has the same length, so a peer cannot make one grow.

use crate::court::{Court, SIZE, WINNING_SCORE};
use engine::prelude::*;

/// The bytes in a packet: the mark, a kind, a flag, two scores and seven numbers.
pub const LENGTH: usize = 36;
/// The last byte is the protocol's version.
const MARK: [u8; 4] = *b"PNG\x01";

/// One message.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Packet {
    /// The guest's first, with the invitation's code.
    Hello(u64),
    /// From the guest.
    Paddle {
        /// Where its paddle is.
        y: f32,
        /// Whether it pressed the pause key.
        toggle_pause: bool,
    },
    /// From the host.
    State {
        /// The match.
        court: Court,
        /// Whether it stands still.
        paused: bool,
    },
}

impl Packet {
    /// As it is sent.
    pub fn encode(self) -> [u8; LENGTH] {
        let numbers = |numbers: &[f32]| numbers.iter().flat_map(|number| number.to_le_bytes()).collect();
        let (head, body): (_, Vec<u8>) = match self {
            Self::Hello(code) => ([0; 4], code.to_le_bytes().into()),
            Self::Paddle { y, toggle_pause } => ([1, toggle_pause.into(), 0, 0], numbers(&[y])),
            Self::State { court: Court { ball, velocity, paddles, score, wait }, paused } => (
                [2, paused.into(), score[0], score[1]],
                numbers(&[ball.x, ball.y, velocity.x, velocity.y, paddles[0], paddles[1], wait]),
            ),
        };
        let mut bytes = MARK.into_iter().chain(head).chain(body);
        std::array::from_fn(|_| bytes.next().unwrap_or(0))
    }

    /// `None` for anything that this game would not send.
    pub fn decode(bytes: &[u8; LENGTH]) -> Option<Self> {
        let (&[kind, flag, left, right], body) = bytes.strip_prefix(&MARK)?.split_first_chunk()?;
        let numbers: [f32; 7] = std::array::from_fn(|index| f32::from_le_bytes(body.as_chunks().0[index]));
        let [x, y, dx, dy, left_paddle, right_paddle, wait] = numbers;
        let plausible = numbers.iter().all(|number| number.abs() <= 2.0 * SIZE.x) && left.max(right) <= WINNING_SCORE;
        let packet = match kind {
            0 => Self::Hello(u64::from_le_bytes(*body.first_chunk()?)),
            1 if plausible => Self::Paddle { y: x, toggle_pause: flag == 1 },
            2 if plausible => {
                let court = Court {
                    ball: vec2(x, y),
                    velocity: vec2(dx, dy),
                    paddles: [left_paddle, right_paddle],
                    score: [left, right],
                    wait,
                };
                Self::State { court, paused: flag == 1 }
            }
            _ => return None,
        };
        (packet.encode() == *bytes).then_some(packet)
    }
}
