//! However bad the network, every machine ends where a game with no network does.

use super::*;

fn without_network(players: usize, seed: u64, steps: u32) -> u64 {
    let keys = [KEYS, [Key::F, Key::G, Key::H], [Key::I, Key::J, Key::K], [Key::L, Key::M, Key::N]];
    let mut game = machine(0);
    for [left, right, fire] in &keys[1..players] {
        let mut bindings = Bindings::default();
        bindings.set(Move::Run, [(*left, *right)]);
        bindings.set(Move::Fire, [*fire]);
        game.service_mut::<Players<Move>>().add_local(bindings);
    }
    for step in 0..steps {
        (0..players).filter(|_| step >= 50).for_each(|player| hold(&mut game, keys[player], held(seed, player, step)));
        game.step();
    }
    assert!(game.game().shots[..players].iter().all(|&shots| shots >= steps / 100));
    game.game().mark(steps)
}

fn assert_agrees(players: usize, seed: u64, steps: u32) {
    let mut party = Party::new(players, seed);
    party.network.set_delay(ms(150)).set_jitter(ms(40)).set_loss(0.1).set_duplicates(0.05);
    party.add_spectator();
    assert_eq!(
        party.play(seed, steps),
        vec![without_network(players, seed, steps); players + 1],
        "with the seed {seed}"
    );
    for machine in &party.machines[..players] {
        let (stats, turns) = (stats(machine), machine.service::<Local>().updates);
        assert!(stats.rollbacks > steps / 20 && (ms(300)..ms(400)).contains(&stats.ping), "{stats:?}");
        assert!(turns < stats.steps + stats.steps / 20 + 100, "it waited too often: {turns} turns, {stats:?}");
    }
    assert_eq!(notes(), "");
}

/// `tests/soak/run netplay` tries many more.
#[test]
fn ten_thousand_steps_over_a_bad_network_end_as_they_do_with_none() {
    let seeds = std::env::var("NETPLAY_SEEDS").map_or(1, |count| count.parse().unwrap());
    (0..seeds).for_each(|seed| assert_agrees(2 + seed as usize % 3, seed, 10_000));
}

#[test]
fn so_do_shorter_matches_of_two_to_four() {
    (100..106).for_each(|seed| assert_agrees(2 + seed as usize % 3, seed, 400));
}

#[test]
fn machines_start_alike_whatever_they_did_before_and_a_spectator_can_come_late() {
    let mut machines = vec![machine(1), machine(2)];
    machines[1].tap(Key::Space).steps(7).tap(Key::Space).steps(3);
    assert_ne!(machines[0].game().first_number, machines[1].game().first_number);
    let mut party = Party::of(machines, 2, 0);
    party.play(5, 500);
    party.add_spectator();
    assert_eq!(party.play(5, 700), [without_network(2, 5, 700); 3]);
    assert!(party.machines.iter().all(|it| it.game().first_number == party.machines[0].game().first_number));
    assert!(party.machines[2].service::<Players<Move>>().iter().all(|player| !player.is_local()));
}

#[test]
fn a_players_own_input_counts_at_once_unless_it_is_held_back() {
    for delay in [0, 3] {
        let machines = vec![machine(0), machine(1)];
        machines[1].service::<Netplay>().set_input_delay(delay);
        let mut party = Party::of(machines, 2, 0);
        party.network.set_delay(ms(150));
        party.turns(100).machines[1].tap(Key::Space);
        let shots = |party: &mut Party| party.machines.iter().map(|it| it.game().shots[1]).collect::<Vec<_>>();
        assert_eq!(
            (shots(party.turns(delay)), shots(party.turns(1)), shots(party.turns(12))),
            (vec![0, 0], vec![0, 1], vec![1, 1])
        );
    }
}

#[test]
fn a_machine_that_is_ahead_lets_the_other_catch_up() {
    let mut party = Party::new(2, 0);
    party.network.set_delay(ms(50));
    party.turns(20).machines[0].steps(20);
    let lead = |party: &mut Party| stats(&party.machines[0]).steps.abs_diff(stats(&party.machines[1]).steps);
    assert!(lead(&mut party) >= 19 && lead(party.turns(400)) <= 2);
}

#[test]
fn a_desync_names_its_step_and_leaves_files_that_differ_first_at_the_field() {
    let machines = vec![machine(0), machine(1)];
    machines[0].service::<Netplay>().set_check_interval(1);
    machines[1].game_mut().extra = Some(|field, _| field.shots[3] += u32::from(field.steps == 76));
    let mut party = Party::of(machines, 2, 0);
    party.network.set_delay(ms(80)).set_loss(0.2);
    party.play(1, 200);
    let texts = [0, 1].map(|own| {
        let mut desyncs = events(&party.machines[own]);
        desyncs.retain(|it| matches!(it, NetEvent::Desync { .. }));
        let [NetEvent::Desync { player, step: 77, file: Some(ref file) }] = desyncs[..] else { panic!("{desyncs:?}") };
        assert_eq!(player, 1 - own);
        std::fs::read_to_string(file).unwrap()
    });
    let differing = Vec::from_iter(texts[0].lines().zip(texts[1].lines()).filter(|(one, other)| one != other));
    assert!(
        matches!(differing[..], [(_, line)] if line.starts_with("Field::shots") && line.ends_with("1]")),
        "{differing:?}"
    );
    assert_mentions(notes(), &["differs from player 1's after 77 steps", "desync-player-0.txt"]);
}

#[test]
fn a_recorded_match_replays_with_no_network() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("match.replay");
    let recorded = setup(Field::default()).options(Options::new().record(&path)).without_drawing().start();
    let mut party = Party::of(vec![machine(0), recorded], 2, 0);
    party.network.set_delay(ms(100)).set_loss(0.1);
    party.play(3, 100);
    party.machines[0].service::<Netplay>().leave();
    let guest = party.turns(20).machines.remove(1);
    let outcome = |machine: &Machine| (machine.game().trace, stats(machine), events(machine));
    let expected = outcome(&guest);
    guest.finish().unwrap();
    assert!(expected.1.rollbacks > 0 && expected.2.contains(&NetEvent::Ended));

    // The test joined from outside, so the game has to do that itself now.
    let replay = |path: &std::path::Path| {
        let join = |cx: &Context| _ = cx.call(|netplay: &Netplay| netplay.join("nowhere"));
        setup(Field::default()).services(|all| _ = all.add(Joiner(join))).without_drawing().replay(path)
    };
    assert_eq!(outcome(&replay(&path)), expected);
    let fixture = replay(concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/match-2.replay").as_ref());
    assert_eq!(fixture.game().mark(100), without_network(2, 3, 100));
}

#[service(manual, transient, order = 1)]
struct Joiner(fn(&Context));

#[hooks]
impl Joiner {
    fn attach(&self, cx: &Context) {
        self.0(cx);
    }
}
