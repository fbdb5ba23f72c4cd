//! Packets that are not what they should be.

use super::*;
use engine::testing::TestSocket;
use std::{cell::RefCell, rc::Rc};

type Tap = Box<dyn FnMut(&mut Vec<u8>)>;

/// A socket that shows each packet that it sends to a function, which may change it.
struct Tapped(TestSocket, Tap);

impl Transport for Tapped {
    type Address = usize;

    fn send(&mut self, to: &usize, packet: &[u8]) {
        assert!(packet.len() <= MAX_PACKET_BYTES);
        let mut packet = packet.to_vec();
        self.1(&mut packet);
        self.0.send(to, &packet);
    }

    fn receive(&mut self, buffer: &mut [u8]) -> Option<(usize, usize)> {
        self.0.receive(buffer)
    }
}

fn tapped_party(seed: u64, tap: impl Fn(usize, &mut Vec<u8>) + Clone + 'static) -> Party {
    let party = Party { network: TestNetwork::new(seed), machines: (0..3).map(machine).collect() };
    for (number, machine) in party.machines.iter().enumerate() {
        let (netplay, tap) = (machine.service::<Netplay>(), tap.clone());
        let socket = Tapped(party.network.socket(), Box::new(move |packet| tap(number, packet)));
        if number == 0 { netplay.host_on(socket, 3) } else { netplay.join_on(socket, 0) }.unwrap();
    }
    party
}

#[test]
fn a_stranger_who_copies_a_players_packets_changes_nothing_and_gets_less_than_they_send() {
    let sent = Rc::new(RefCell::new(Vec::new()));
    let copies = sent.clone();
    let mut party =
        tapped_party(0, move |from, packet| copies.borrow_mut().extend((from == 1).then(|| packet.clone())));
    let (mut stranger, mut answers) = (party.network.socket(), 0);
    for _ in 0..100 {
        let all = sent.borrow().clone();
        let shortest = all.iter().take(2).map(Vec::len).min().unwrap_or(0);
        all.iter().take(2).chain(all.last()).cycle().take(90).for_each(|packet| stranger.send(&0, packet));
        stranger.send(&1, &[b'E'; 5000]);
        party.turns(1);
        let lengths = Vec::from_iter(std::iter::from_fn(|| stranger.receive(&mut [0; 2000])).map(|(_, length)| length));
        assert!(lengths.len() <= 8 && lengths.iter().all(|&length| length <= shortest), "{lengths:?}");
        answers += lengths.len();
    }
    let marks = party.play(0, 200);
    assert!(answers > 0 && marks.iter().all(|&mark| mark == marks[0]));
    assert_eq!(events(&party.machines[0]).len(), 3, "two have connected, and the match has started");
}

/// `tests/fuzz/run` does the same for longer.
#[test]
fn no_damage_to_a_players_packets_ends_a_game() {
    for seed in 0..12 {
        let random = Rc::new(Random::with_seed(seed));
        let mut party = tapped_party(seed, move |from, packet| {
            if from as u64 == seed % 3 && packet.len() > 13 && random.chance(0.3) {
                let at = random.range(12..packet.len());
                packet[at] = *random.pick(&[0, 1, 250, 251, 252, 255, packet[at] ^ 1, random.range(0..=255)]).unwrap();
                packet.splice(at + 1..at + 1, [0xff; 4].into_iter().take(if packet[at] == 252 { 4 } else { 0 }));
            }
        });
        for turn in 0..150 {
            party
                .machines
                .iter_mut()
                .enumerate()
                .for_each(|(player, machine)| hold(machine, KEYS, held(seed, player, turn)));
            party.turns(1);
        }
        assert!(party.machines.iter().all(|machine| !machine.has_ended() && machine.game().steps > 0));
    }
}
