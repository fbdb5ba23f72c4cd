//! ggrs, which guesses at the input that has not arrived and says which steps to run again.
//!
//! Its own packets never cross the network: a false one can make it panic, or unpack to any size. It is fed inputs that
//! have been checked, in order, as the messages that it expects from a peer.

use super::{
    input::{Input, MAX_ACTIONS, Presence},
    report::Advance,
};
use engine::{Error, Result};
use ggrs::{GgrsRequest, Message, P2PSession, PlayerType, SessionBuilder, SessionState};
use serde::{Deserialize, Serialize};
use std::{cell::RefCell, rc::Rc, time::Duration};

/// The game waits when it is this many steps ahead of another player's input.
pub(super) const MAX_PREDICTION: u32 = 40;
/// The link has its own timeouts, which count steps.
const NEVER: Duration = Duration::from_secs(1 << 29);

/// An [`Input`] of a fixed size.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
struct Fixed {
    presence: Presence,
    down: u32,
    pressed: u32,
    released: u32,
    values: [[i32; 2]; MAX_ACTIONS],
}

impl From<&Input> for Fixed {
    fn from(&Input { presence, down, pressed, released, ref values }: &Input) -> Self {
        let mut fixed = Self { presence, down, pressed, released, ..Self::default() };
        values.iter().for_each(|&(action, value)| fixed.values[usize::from(action)] = value);
        fixed
    }
}

impl From<Fixed> for Input {
    fn from(Fixed { presence, down, pressed, released, values }: Fixed) -> Self {
        Self { presence, down, pressed, released, values: (0..).zip(values).filter(|it| it.1 != [0, 0]).collect() }
    }
}

struct Setup;

impl ggrs::Config for Setup {
    type Input = Fixed;
    type InputPredictor = Self;
    /// The director keeps the snapshots, and fewer than ggrs asks for.
    type State = ();
    /// A player's number.
    type Address = usize;
}

impl ggrs::InputPredictor<Fixed> for Setup {
    fn predict(previous: Fixed) -> Fixed {
        Fixed { pressed: 0, released: 0, ..previous }
    }
}

/// The start of ggrs's own `MessageBody`, which is private.
#[derive(Serialize, Deserialize)]
enum Body {
    SyncRequest(u32),
    SyncReply(u32),
    Input { statuses: Vec<(bool, i32)>, is_disconnecting: bool, first: i32, acknowledged: i32, bytes: Vec<u8> },
}

#[derive(Default)]
struct Mailbox {
    inbox: Vec<(usize, Message)>,
    is_running: bool,
}

impl Mailbox {
    fn post(&mut self, from: usize, body: &Body) {
        const MAGIC: u16 = 1;
        let message = bincode::serialize(&(MAGIC, body)).and_then(|bytes| bincode::deserialize(&bytes));
        self.inbox.push((from, message.expect("`Body` has the layout of this version of ggrs")));
    }
}

struct Socket(Rc<RefCell<Mailbox>>);

impl ggrs::NonBlockingSocket<usize> for Socket {
    fn send_to(&mut self, message: &Message, &to: &usize) {
        let mailbox = &mut *self.0.borrow_mut();
        if !mailbox.is_running
            && let Ok((_, Body::SyncRequest(number))) =
                bincode::serialize(message).and_then(|bytes| bincode::deserialize::<(u16, Body)>(&bytes))
        {
            mailbox.post(to, &Body::SyncReply(number));
        }
    }

    fn receive_all_messages(&mut self) -> Vec<(usize, Message)> {
        std::mem::take(&mut self.0.borrow_mut().inbox)
    }
}

pub(super) struct Predictor {
    session: P2PSession<Setup>,
    mailbox: Rc<RefCell<Mailbox>>,
    seat: usize,
    /// For each player, how many inputs ggrs has, and the bytes of the last.
    fed: Vec<(u32, Vec<u8>)>,
}

fn bytes_of(input: Fixed) -> Vec<u8> {
    bincode::serialize(&input).expect("numbers can be written")
}

impl Predictor {
    pub fn new(players: usize, seat: usize) -> Result<Self> {
        let builder = SessionBuilder::<Setup>::new().with_num_players(players).map_err(Error::msg)?;
        let mut builder = builder
            .with_max_prediction_window(MAX_PREDICTION as usize)
            .with_disconnect_timeout(NEVER)
            .with_disconnect_notify_delay(NEVER);
        for player in 0..players {
            let kind = if player == seat { PlayerType::Local } else { PlayerType::Remote(player) };
            builder = builder.add_player(kind, player).map_err(Error::msg)?;
        }
        let mailbox = Rc::<RefCell<Mailbox>>::default();
        let mut session = builder.start_p2p_session(Socket(mailbox.clone())).map_err(Error::msg)?;
        while session.current_state() != SessionState::Running {
            session.poll_remote_clients();
        }
        mailbox.borrow_mut().is_running = true;
        Ok(Self { session, mailbox, seat, fed: vec![(0, bytes_of(Fixed::default())); players] })
    }

    /// The steps that have run.
    pub fn step(&self) -> u32 {
        self.session.current_frame() as u32
    }

    /// `logs` has the inputs of each player so far, and this machine's own for the next step.
    pub fn advance(&mut self, logs: &[Vec<Rc<Input>>]) -> Result<Advance> {
        let step = self.step();
        for (player, log) in logs.iter().enumerate() {
            if player != self.seat {
                self.feed(player, &log[..log.len().min(step as usize + 1)]);
            }
        }
        self.session.add_local_input(self.seat, Fixed::from(&*logs[self.seat][step as usize])).map_err(Error::msg)?;
        let mut advance = Advance { first: step, inputs: Vec::new(), confirmed: 0 };
        for request in self.session.advance_frame().map_err(Error::msg)? {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => cell.save(frame, None, None),
                GgrsRequest::LoadGameState { frame, .. } => advance.first = frame as u32,
                GgrsRequest::AdvanceFrame { inputs } => {
                    advance.inputs.push(inputs.into_iter().map(|it| it.0.into()).collect())
                }
            }
        }
        self.session.events().for_each(drop);
        Ok(Advance { confirmed: self.step().min((self.session.confirmed_frame() + 1) as u32), ..advance })
    }

    fn feed(&mut self, player: usize, log: &[Rc<Input>]) {
        let (players, (count, last)) = (self.fed.len(), &mut self.fed[player]);
        // Each is its length, and then how it differs from the one before.
        let mut changes = Vec::new();
        for input in &log[*count as usize..] {
            let bytes = bytes_of(Fixed::from(&**input));
            changes.extend((bytes.len() as u16).to_le_bytes());
            changes.extend(bytes.iter().zip(&*last).map(|(new, old)| new ^ old));
            *last = bytes;
        }
        let first = std::mem::replace(count, log.len() as u32) as i32;
        let (statuses, bytes) = (vec![(false, ggrs::NULL_FRAME); players], bitfield_rle::encode(changes));
        let body = Body::Input { statuses, is_disconnecting: false, first, acknowledged: i32::MAX, bytes };
        self.mailbox.borrow_mut().post(player, &body);
    }
}
