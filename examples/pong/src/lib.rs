//! Pong for two, or against the computer. W and S or the arrows move, P pauses, C copies the invitation, and F11 fills the screen.
//!
//! The host runs the match and sends its state; the guest sends only its paddle and its wish to pause. A player
//! who is silent for five seconds counts as gone. `PONG_PATIENCE` sets other seconds, as for stopping one in a debugger.

pub mod court;
mod crt;
pub mod invitation;
mod network;
pub mod packet;
mod screen;

use court::{Court, Side};
use engine::{
    kit::TouchPad,
    links::{Link, Links},
    prelude::*,
};
use invitation::Invitation;
use network::{Connection, Listener, News};
use packet::Packet;
use std::{
    net::{Ipv4Addr, SocketAddr},
    time::Duration,
};

#[derive(Actions, Clone, Copy)]
enum Action {
    #[bind((Key::W, Key::S), (Key::Up, Key::Down), Binding::vertical(Stick::Left))]
    Move,
    #[bind(Key::P, Key::Escape, GamepadButton::Start)]
    Pause,
    #[bind(Key::C)]
    Copy,
    #[bind(Key::F11)]
    Fullscreen,
}

/// What the command line asked for.
pub enum Start {
    /// Host a match at this address.
    Listen(SocketAddr),
    /// Join someone's.
    Join(Invitation),
    /// Make `pong://` links open this program, or stop that, and exit.
    Register(bool),
}

impl Default for Start {
    /// Only this computer can join.
    fn default() -> Self {
        Self::Listen((Ipv4Addr::LOCALHOST, 0).into())
    }
}

/// The game.
#[game(title = "Pong", id = "pong", scheme = "pong", size = (960, 540), resolution = court::SIZE.as_uvec2())]
pub struct Pong {
    /// The match.
    pub court: Court,
    /// What opens this match for someone else.
    #[transient]
    pub invitation: Option<Invitation>,
    /// How long the other player may be silent before they count as gone.
    pub patience: Duration,
    #[transient]
    start: Start,
    #[transient]
    listener: Option<Listener>,
    #[transient]
    peer: Option<Connection>,
    /// The host plays on the left.
    side: Side,
    guest_paddle: f32,
    notice: Option<(String, f32)>,
}

#[hooks]
impl Pong {
    fn configure(&mut self, services: &mut Services) {
        services.add(TouchPad::new().stick(Stick::Left).menu_button(GamepadButton::Start, "II"));
    }

    fn initialize(&mut self, game: &GameThread, links: &Links, random: &Random, cx: &Context) -> engine::Result {
        let address = match self.start {
            Start::Register(register) => {
                cx.exit();
                return if register { links.register() } else { links.unregister() };
            }
            // A browser has no sockets, so there the rival is always the computer.
            Start::Listen(_) if cfg!(target_family = "wasm") => return Ok(()),
            Start::Listen(address) => address,
            Start::Join(invitation) => {
                network::join(invitation, self.patience, game.clone());
                (Ipv4Addr::LOCALHOST, 0).into()
            }
        };
        let listener = Listener::open(address, random.u64(), self.patience, game.clone())?;
        log::info!("invitation: {}", listener.invitation.link());
        (self.invitation, self.listener) = (Some(listener.invitation), Some(listener));
        Ok(())
    }

    fn update(&mut self, input: &Bindings<Action>, time: &GameTime, random: &Random, cx: &Context) {
        let seconds = time.delta_seconds();
        self.court.steer(self.side, input.axis(Action::Move), seconds);
        if self.side == Side::Left {
            let target = if self.peer.is_some() { self.guest_paddle } else { self.court.computer_target() };
            self.court.follow(Side::Right, target, if self.peer.is_some() { 2.0 } else { 0.62 }, seconds);
            let before = self.court.score;
            self.court.play(seconds, random);
            self.report_score(before);
        }
        self.every_step(input, time, cx);
    }

    fn paused_update(&mut self, input: &Bindings<Action>, time: &GameTime, cx: &Context) {
        self.every_step(input, time, cx);
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        screen::draw(canvas, self, cx.is_paused());
    }

    #[event]
    fn shortcuts(
        &mut self,
        _: &engine::InputAdvanced,
        input: &Bindings<Action>,
        window: &mut Window,
        clipboard: &Clipboard,
    ) {
        if input.was_pressed(Action::Fullscreen) {
            window.toggle_fullscreen();
        }
        if let Some(invitation) = self.invitation.filter(|_| input.was_pressed(Action::Copy)) {
            self.tell(
                clipboard.set_text(invitation.link()).map_or_else(|error| error.to_string(), |()| "Copied".into()),
            );
        }
    }

    #[event]
    fn opened(&mut self, link: &Link, game: &GameThread) {
        match Invitation::from_link(link) {
            Err(error) => self.tell(error),
            Ok(_) if self.peer.is_some() => self.tell("Finish this match first"),
            // A link reaches the instance that is running, which on one computer is the host itself.
            Ok(own) if Some(own) == self.invitation => {
                if let Err(error) = own.open_in_second_window() {
                    self.tell(error);
                }
            }
            Ok(invitation) => network::join(invitation, self.patience, game.clone()),
        }
    }
}

impl Pong {
    /// A game that has not started.
    pub fn new(start: Start) -> Self {
        let court = Court::default();
        Self {
            guest_paddle: court.paddles[1],
            court,
            invitation: None,
            patience: network::PATIENCE,
            start,
            listener: None,
            peer: None,
            side: Side::Left,
            notice: None,
        }
    }

    /// Whether another player is connected.
    pub fn has_peer(&self) -> bool {
        self.peer.is_some()
    }

    /// Paused or not, a packet goes out, so that silence means that the peer is gone.
    fn every_step(&mut self, input: &Bindings<Action>, time: &GameTime, cx: &Context) {
        self.notice.take_if(|(_, seconds)| {
            *seconds -= time.delta_seconds();
            *seconds < 0.0
        });
        let toggle_pause = input.was_pressed(Action::Pause);
        if toggle_pause && self.side == Side::Left {
            set_paused(cx, !cx.is_paused());
        }
        let packet = match self.side {
            Side::Left => Packet::State { court: self.court, paused: cx.is_paused() },
            Side::Right => Packet::Paddle { y: self.court.paddles[1], toggle_pause },
        };
        self.peer.iter().for_each(|peer| peer.send(packet));
    }

    /// What the network threads post.
    fn hear(&mut self, news: News, cx: &Context) {
        let is_peer = |id| self.peer.as_ref().is_some_and(|peer| peer.id == id);
        match news {
            News::Connected(connection, side) if self.peer.is_none() => {
                self.restart(Some(connection), side, cx);
                self.tell(if side == Side::Left { "A player has joined" } else { "Joined: you are on the right" });
            }
            News::Packet(id, packet) if is_peer(id) => self.receive(packet, cx),
            News::Lost(id, why) if is_peer(id) => {
                self.restart(None, Side::Left, cx);
                self.tell(format!("The other player is gone: {why}"));
            }
            News::Unreachable(why) => self.tell(format!("Cannot join: {why}")),
            // Dropping a third player's connection turns them away.
            News::Connected(..) | News::Packet(..) | News::Lost(..) => {}
        }
    }

    fn receive(&mut self, packet: Packet, cx: &Context) {
        match (self.side, packet) {
            (Side::Left, Packet::Paddle { y, toggle_pause }) => {
                self.guest_paddle = y;
                set_paused(cx, cx.is_paused() != toggle_pause);
            }
            (Side::Right, Packet::State { court, paused }) => {
                // The own paddle answers at once, without waiting for the host.
                let before = std::mem::replace(&mut self.court, court);
                self.court.paddles[1] = before.paddles[1];
                self.report_score(before.score);
                set_paused(cx, paused);
            }
            _ => self.hear(News::Lost(self.peer.as_ref().map_or(0, |peer| peer.id), "it sent rubbish".into()), cx),
        }
    }

    fn restart(&mut self, peer: Option<Connection>, side: Side, cx: &Context) {
        (self.peer, self.side, self.court) = (peer, side, Court::default());
        self.guest_paddle = self.court.paddles[1];
        cx.resume();
    }

    fn report_score(&self, before: [u8; 2]) {
        if self.court.score != before {
            log::info!("score: {:?}", self.court.score);
        }
    }

    fn tell(&mut self, notice: impl ToString) {
        log::info!("{}", notice.to_string());
        self.notice = Some((notice.to_string(), 4.0));
    }
}

fn set_paused(cx: &Context, paused: bool) {
    if paused != cx.is_paused() {
        log::info!("paused: {paused}");
    }
    if paused { cx.pause() } else { cx.resume() }
}
