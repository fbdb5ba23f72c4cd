//! The world as a match over a bad network.

use super::Everything;
use crate::support::*;
use engine::{
    netplay::{NetEvent, NetStatus, Netplay},
    testing::TestNetwork,
};

/// What has gone wrong on one machine.
#[service(manual, transient)]
#[derive(Default)]
struct Mishaps(Vec<String>);

#[hooks]
impl Mishaps {
    #[event]
    fn note(&mut self, event: &NetEvent) {
        if matches!(event, NetEvent::Desync { .. } | NetEvent::Ended { .. } | NetEvent::Refused { .. }) {
            self.0.push(format!("{event:?}"));
        }
    }
}

fn machine(seed: u64) -> TestGame<Everything> {
    let setup = TestGame::setup(Everything { players: 1 }).options(Options::new().seed(seed)).without_drawing();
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
    for machine in &machines {
        let netplay = machine.service::<Netplay>();
        assert_eq!(netplay.status(), NetStatus::Playing, "seed {seed}");
        assert!(netplay.stats().rollbacks > 0, "seed {seed}");
    }
}

#[test]
fn two_to_four_machines_never_desync() {
    for seed in engine_tests::monkey_seeds(2) {
        play_match(seed, 300);
    }
}
