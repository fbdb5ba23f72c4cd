//! The world as a match over a bad network.

use super::Everything;
use crate::support::*;
use engine::{
    audio::SoundingVoice,
    netplay::{NetEvent, NetStatus, Netplay},
    testing::TestNetwork,
};
use std::collections::BTreeMap;

/// What has gone wrong on one machine.
#[service(manual, transient)]
#[derive(Default)]
struct Mishaps(Vec<String>);

#[hooks]
impl Mishaps {
    #[event]
    fn note(&mut self, event: &NetEvent) {
        if matches!(event, NetEvent::Desync { .. } | NetEvent::Ended | NetEvent::Refused { .. }) {
            self.0.push(format!("{event:?}"));
        }
    }
}

fn machine(seed: u64) -> TestGame<Everything> {
    capture_log();
    let setup =
        TestGame::setup(Everything { players: 1, travels: false }).options(Options::new().seed(seed)).without_drawing();
    setup.services(|services| _ = services.add(Mishaps::default())).start()
}

/// Each machine has played alone for another while, which must leave no trace in the match.
fn play_match(seed: u64, steps: u32) {
    let random = Random::with_seed(seed);
    let network = TestNetwork::new(seed);
    network.set_delay(ms(random.range(20..60))).set_loss(0.1);
    let players = 2 + (seed % 3) as usize;
    let mut machines = Vec::from_iter((0..players).map(|number| machine(seed * 4 + number as u64)));
    for (number, machine) in machines.iter_mut().enumerate() {
        machine.resize((192 * (1 + number as u32), 200), 1.0);
        let netplay = machine.steps(random.range(1..40)).service::<Netplay>();
        netplay.set_build("everything");
        netplay.set_check_interval(5);
        let opened =
            if number == 0 { netplay.host_on(network.socket(), players) } else { netplay.join_on(network.socket(), 0) };
        opened.unwrap();
    }
    for step in 0..steps {
        for machine in &mut machines {
            let key = *random.pick(&[Key::A, Key::D, Key::S, Key::J, Key::K]).unwrap();
            match random.range(0..30) {
                0 => machine.press(key),
                1 | 2 => machine.release(key),
                _ => machine,
            };
            machine.step();
            assert_eq!(machine.service::<Mishaps>().0, [""; 0], "seed {seed}, step {step}");
        }
        network.advance(Duration::from_secs(1) / 60);
    }
    assert_they_sound_alike(&mut machines, &network, seed);
    for machine in &machines {
        let netplay = machine.service::<Netplay>();
        assert_eq!(netplay.status(), NetStatus::Playing, "seed {seed}");
        assert!(netplay.stats().rollbacks > 0, "seed {seed}");
    }
}

/// With no more changes of input, every guess comes true, and nothing of a wrong one may be left to hear.
fn assert_they_sound_alike(machines: &mut [TestGame<Everything>], network: &TestNetwork, seed: u64) {
    const SETTLING: u32 = 30;
    let mut heard = BTreeMap::<u32, Vec<SoundingVoice>>::new();
    for turn in 0..2 * SETTLING {
        for machine in &mut *machines {
            let step = machine.step().service::<Netplay>().stats().steps;
            if turn >= SETTLING {
                let first = heard.entry(step).or_insert_with(|| machine.sounding());
                assert_eq!(*first, machine.sounding(), "seed {seed}, step {step}");
            }
        }
        network.advance(Duration::from_secs(1) / 60);
    }
    assert!(heard.len() < machines.len() * SETTLING as usize, "no step was heard twice");
}

#[test]
fn two_to_four_machines_never_desync() {
    for seed in engine_tests::monkey_seeds(2) {
        play_match(seed, 240);
    }
}
