//! Several games in one process, over a scripted network.

mod agreement;
mod checksums;
mod connections;
mod effects;
mod local;
mod packets;

use crate::support::*;
use engine::{netplay::*, testing::TestNetwork};

const STEP: Duration = Duration::from_nanos(1_000_000_000 / 60);

#[derive(Actions, Clone, Copy)]
enum Move {
    #[bind((Key::A, Key::D))]
    Run,
    #[bind(Key::Space)]
    Fire,
}

/// What a test adds to each shared step.
type Extra = fn(&mut Field, &Context);

/// Every input of every step leaves its mark on `trace`.
#[game]
#[derive(Clone, Default)]
struct Field {
    steps: u32,
    trace: u64,
    shots: [u32; 4],
    /// The trace after the last two hundredth steps.
    marks: Vec<(u32, u64)>,
    first_number: u64,
    #[transient]
    extra: Option<Extra>,
}

#[hooks]
impl Field {
    fn configure(&mut self, services: &mut Services) {
        services.add_players::<Move>();
    }

    fn initialize(&mut self, random: &mut Random, netplay: &Netplay) {
        netplay.set_build("tests");
        // From here on the numbers are those of a game with no network too.
        self.first_number = std::mem::replace(random, Random::with_seed(1)).u64();
    }

    fn update(&mut self, players: &Players<Move>, random: &Random, cx: &Context) {
        for (number, player) in players.iter().enumerate() {
            let flags = [player.is_down(Move::Fire), player.was_released(Move::Fire), player.is_present()];
            self.mix(
                flags
                    .into_iter()
                    .fold(player.axis(Move::Run).to_bits().into(), |bits, flag| bits << 1 | u64::from(flag)),
            );
            if player.was_pressed(Move::Fire) {
                self.shots[number] += 1;
                cx.add_component(Shot(random.range(1..30)));
            }
        }
        self.extra.into_iter().for_each(|extra| extra(self, cx));
        self.steps += 1;
        if self.steps.is_multiple_of(100) {
            self.marks = [self.marks.last().copied(), Some((self.steps, self.trace))].into_iter().flatten().collect();
        }
    }

    #[event]
    fn land(&mut self, landed: &Landed) {
        self.mix(landed.0);
    }
}

impl Field {
    fn mix(&mut self, value: u64) {
        self.trace = (self.trace ^ value).wrapping_mul(0x100_0000_01b3).rotate_left(7);
    }

    fn mark(&self, step: u32) -> u64 {
        self.marks.iter().find(|mark| mark.0 == step).unwrap().1
    }
}

struct Landed(u64);

#[component]
struct Shot(u32);

#[hooks]
impl Shot {
    fn update(&mut self, random: &Random, cx: &Context, this: &This) {
        self.0 -= 1;
        if self.0 == 0 {
            cx.emit(Landed(random.u64()));
            this.remove();
        }
    }
}

#[startup(game = Field, transient)]
#[derive(Default)]
struct Local {
    events: Vec<NetEvent>,
    updates: u32,
    extra: Option<fn(&Context)>,
}

#[hooks]
impl Local {
    fn update(&mut self, cx: &Context) {
        self.updates += 1;
        self.extra.into_iter().for_each(|extra| extra(cx));
    }

    #[event]
    fn hear(&mut self, event: &NetEvent) {
        self.events.push(event.clone());
    }
}

type Machine = TestGame<Field>;

fn machine(seed: u64) -> Machine {
    setup(Field::default()).options(Options::new().seed(seed)).without_drawing().start()
}

fn stats(machine: &Machine) -> NetStats {
    machine.service::<Netplay>().stats()
}

fn events(machine: &Machine) -> Vec<NetEvent> {
    std::mem::take(&mut machine.service_mut::<Local>().events)
}

/// Which of left, right and fire a player holds in a step.
fn held(seed: u64, player: usize, step: u32) -> [bool; 3] {
    let spell =
        |length: u32| Random::with_seed(seed << 32 ^ u64::from(step / length * 64 + length * 4) ^ player as u64);
    [spell(13).chance(0.4), spell(11).chance(0.4), spell(7).chance(0.3)]
}

fn hold(machine: &mut Machine, keys: [Key; 3], held: [bool; 3]) {
    for (key, is_held) in keys.into_iter().zip(held) {
        if is_held != machine.service::<Keyboard>().is_down(key) {
            if is_held {
                machine.press(key)
            } else {
                machine.release(key)
            };
        }
    }
}

const KEYS: [Key; 3] = [Key::A, Key::D, Key::Space];

struct Party {
    network: TestNetwork,
    machines: Vec<Machine>,
}

impl Party {
    /// The first hosts.
    fn of(machines: Vec<Machine>, players: usize, seed: u64) -> Self {
        let mut party = Self { network: TestNetwork::new(seed), machines };
        party.machines[0].service::<Netplay>().host_on(party.network.socket(), players).unwrap();
        // One at a time, so that each gets the number of its place.
        for guest in 1..party.machines.len() {
            party.machines[guest].service::<Netplay>().join_on(party.network.socket(), 0).unwrap();
            party.turns(10);
        }
        party
    }

    fn new(players: usize, seed: u64) -> Self {
        Self::of((0..players as u64).map(machine).collect(), players, seed)
    }

    fn with(extra: Extra) -> Self {
        let machines = vec![machine(0), machine(1)];
        machines.iter().for_each(|machine| machine.game_mut().extra = Some(extra));
        let party = Self::of(machines, 2, 1);
        party.network.set_delay(ms(100));
        party
    }

    fn turns(&mut self, count: u32) -> &mut Self {
        for _ in 0..count {
            self.machines.iter_mut().filter(|machine| !machine.has_ended()).for_each(|machine| _ = machine.step());
            self.network.advance(STEP);
        }
        self
    }

    fn add_spectator(&mut self) {
        self.machines[0].service::<Netplay>().allow_spectators(1);
        self.ask_to_watch();
    }

    fn ask_to_watch(&mut self) {
        let spectator = self.machines.push_mut(machine(99));
        spectator.service::<Netplay>().watch_on(self.network.socket(), 0).unwrap();
    }

    /// Plays by the script from step 50 on, and gives each machine's mark for a step once that is confirmed.
    fn play(&mut self, seed: u64, until: u32) -> Vec<u64> {
        let mut marks = vec![None; self.machines.len()];
        for _ in 0..2 * until + 1000 {
            for (player, (machine, mark)) in self.machines.iter_mut().zip(&mut marks).enumerate() {
                let NetStats { steps, confirmed_steps, .. } = stats(machine);
                hold(machine, KEYS, if steps < 50 { [false; 3] } else { held(seed, player, steps) });
                *mark = mark.or_else(|| (confirmed_steps >= until).then(|| machine.game().mark(until)));
            }
            if let Some(all) = marks.iter().copied().collect() {
                return all;
            }
            self.turns(1);
        }
        panic!("the match is stuck: {:?}", Vec::from_iter(self.machines.iter().map(stats)));
    }
}
