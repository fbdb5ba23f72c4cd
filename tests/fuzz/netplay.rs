//! A match of three and a spectator, whose packets the input damages on their way. They reach ggrs and the game.

use engine::{
    netplay::*,
    prelude::*,
    testing::{TestGame, TestNetwork, TestSocket},
};
use std::{cell::RefCell, collections::VecDeque, rc::Rc, time::Duration};

const TURNS: usize = 60;

#[derive(Actions, Clone, Copy)]
enum Move {
    #[bind((Key::A, Key::D))]
    Run,
}

#[game(log_level = log::LevelFilter::Off, without_plugin = "pong")]
#[derive(Default)]
struct Race(f32);

#[hooks]
impl Race {
    fn configure(&mut self, services: &mut Services) {
        services.add_players::<Move>();
    }

    fn update(&mut self, players: &Players<Move>) {
        self.0 += players.iter().map(|player| player.axis(Move::Run)).sum::<f32>();
    }
}

/// For each packet it takes an order from the input: leave it, drop it, or replace some of its bytes with the input's.
struct Vandal(TestSocket, Rc<RefCell<VecDeque<u8>>>);

impl Transport for Vandal {
    type Address = usize;

    fn send(&mut self, to: &usize, packet: &[u8]) {
        assert!(packet.len() <= MAX_PACKET_BYTES);
        let (mut packet, next) = (packet.to_vec(), || self.1.borrow_mut().pop_front().unwrap_or(0));
        match next() {
            0..200 => {}
            200..216 => return,
            order => {
                let start = usize::from(next()).min(packet.len());
                let end = (start + usize::from(order % 4)).min(packet.len());
                packet.splice(start..end, Vec::from_iter((0..(order - 216) / 4).map(|_| next())));
            }
        }
        self.0.send(to, &packet);
    }

    fn receive(&mut self, buffer: &mut [u8]) -> Option<(usize, usize)> {
        self.0.receive(buffer)
    }
}

pub fn play(bytes: &[u8]) {
    let (network, orders) = (TestNetwork::new(0), Rc::new(RefCell::new(bytes.iter().copied().collect())));
    network.set_delay(Duration::from_millis(20));
    let mut games = [0, 1, 2, 3].map(|number| {
        let (game, socket) =
            (TestGame::setup(Race::default()).without_drawing().start(), Vandal(network.socket(), Rc::clone(&orders)));
        let netplay = game.service::<Netplay>();
        netplay.set_build("fuzz");
        netplay.set_check_interval(4);
        netplay.set_timeout(0.4);
        netplay.allow_spectators(1);
        match number {
            0 => netplay.host_on(socket, 3),
            3 => netplay.watch_on(socket, 0),
            _ => netplay.join_on(socket, 0),
        }
        .unwrap();
        drop(netplay);
        game
    });
    for turn in 0..TURNS {
        for (number, game) in games.iter_mut().enumerate() {
            if turn % (number + 3) == 0 { game.tap(Key::D) } else { game }.step();
        }
        network.advance(Duration::from_millis(17));
    }
}
