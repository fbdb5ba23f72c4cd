//! Joining, being refused, and going.

use super::*;
use NetEvent::*;

fn status(machine: &Machine) -> NetStatus {
    machine.service::<Netplay>().status()
}

#[test]
fn a_match_waits_for_its_players_also_on_a_lossy_network_and_is_then_full() {
    let mut party = Party::of(vec![machine(0), machine(1)], 3, 0);
    assert_eq!(party.machines.iter().map(status).collect::<Vec<_>>(), [NetStatus::Waiting { joined: 2, wanted: 3 }; 2]);
    party.network.set_delay(ms(100)).set_loss(0.4);
    for _ in 0..2 {
        party.machines.push_mut(machine(2)).service::<Netplay>().join_on(party.network.socket(), 0).unwrap();
        party.turns(120);
    }
    assert_eq!(events(&party.machines[0]), [Connected { player: 1 }, Connected { player: 2 }, Started]);
    assert_eq!(events(&party.machines[2]), [Connected { player: 0 }, Started]);
    assert_eq!(
        (events(&party.machines[3]), status(&party.machines[3])),
        (vec![Refused { reason: Refusal::Full }, Ended], NetStatus::Offline)
    );
    let players = party.machines[2].service::<Players<Move>>();
    assert_eq!(players.iter().map(Player::is_local).collect::<Vec<_>>(), [false, false, true]);
}

#[test]
fn another_game_or_build_is_refused_on_both_sides() {
    let with = |options| setup(Field::default()).options(options).without_drawing().start();
    let rebuilt = machine(0);
    rebuilt.service::<Netplay>().set_build("newer");
    let guests = [
        (with(Options::new().id("other")), Refusal::OtherGame),
        (rebuilt, Refusal::OtherBuild),
        (with(Options::new().update_rate(30)), Refusal::OtherBuild),
    ];
    for (guest, reason) in guests {
        let party = Party::of(vec![machine(0), guest], 2, 0);
        assert_eq!(events(&party.machines[1]), [Refused { reason }, Ended]);
        assert_eq!(
            events(&party.machines[0]),
            Vec::from_iter((reason == Refusal::OtherBuild).then_some(Refused { reason }))
        );
        assert_mentions(notes(), &[&reason.to_string()]);
    }
}

#[test]
fn a_short_silence_is_bridged_and_after_a_long_one_the_rest_go_on_alike() {
    let mut party = Party::new(3, 0);
    party.network.set_delay(ms(60)).set_jitter(ms(30)).set_loss(0.1);
    party.play(0, 100);
    party.machines.iter().for_each(|machine| _ = events(machine));
    party.network.set_cut_off(2, true);
    party.turns(100).network.set_cut_off(2, false);
    party.play(0, 300);
    assert_eq!(events(&party.machines[0]), [Unstable { player: 2 }, Stable { player: 2 }]);

    party.network.set_cut_off(2, true);
    let lost = party.turns(330).machines.remove(2);
    assert_eq!((events(&lost).split_off(3), status(&lost)), (vec![TimedOut { player: 0 }, Ended], NetStatus::Offline));
    let marks = party.play(0, 500);
    assert_eq!((marks[0], events(&party.machines[1])), (marks[1], vec![TimedOut { player: 2 }]));
    assert!(!party.machines[1].service::<Players<Move>>()[2].is_present());
}

#[test]
fn a_guest_leaves_and_then_the_host_and_all_can_play_again() {
    let mut party = Party::new(3, 0);
    party.turns(10).machines.iter().for_each(|machine| _ = events(machine));
    party.machines[1].service::<Netplay>().leave();
    party.turns(5).machines[0].service::<Netplay>().leave();
    let all = Vec::from_iter(party.turns(5).machines.iter().map(events));
    assert_eq!(
        all,
        [vec![Left { player: 1 }, Ended], vec![Ended], vec![Left { player: 1 }, Left { player: 0 }, Ended]]
    );
    let steps = party.machines[2].game().steps;
    let alone = party.machines[2].tap(Key::Space).step().game().clone();
    assert_eq!((alone.shots[0], alone.steps), (1, steps + 1));

    let marks = Party::of(party.machines, 3, 0).play(0, 100);
    assert_eq!((marks[0], marks[1], notes()), (marks[1], marks[2], String::new()));
}

#[test]
fn spectators_are_refused_until_the_host_allows_them_and_it_hears_of_each() {
    let mut party = Party::new(2, 0);
    events(&party.machines[0]);
    let ask = |party: &mut Party| {
        party.ask_to_watch();
        events(party.turns(20).machines.last().unwrap())
    };
    assert_eq!(ask(&mut party), [Refused { reason: Refusal::NoSpectators }, Ended]);
    assert_eq!(stats(&party.machines[2]).steps, 0);

    party.machines[0].service::<Netplay>().allow_spectators(2);
    for spectators in 1..=2 {
        assert_eq!(ask(&mut party), [Connected { player: 0 }, Started]);
        assert_eq!(events(&party.machines[0]), [SpectatorArrived { spectators }]);
    }
    assert_eq!(ask(&mut party), [Refused { reason: Refusal::Full }, Ended]);

    party.machines[3].service::<Netplay>().leave();
    assert_eq!(events(&party.turns(5).machines[0]), [SpectatorLeft { spectators: 1 }]);
    party.machines[0].service::<Netplay>().allow_spectators(0);
    assert_eq!(ask(&mut party), [Refused { reason: Refusal::NoSpectators }, Ended]);
}

/// It cannot start a match.
#[game]
struct Brittle;

#[hooks]
impl Brittle {
    fn configure(&self, services: &mut Services) {
        services.add_players::<Move>();
    }

    fn initialize(&self, netplay: &Netplay) -> Result<(), &'static str> {
        netplay.set_build("tests");
        if netplay.status() == NetStatus::Playing { Err("the arena is missing") } else { Ok(()) }
    }

    fn unload_content(&self) {
        note("unloaded");
    }
}

#[test]
fn a_game_that_fails_to_start_again_for_a_match_is_not_unloaded() {
    let network = TestNetwork::new(0);
    let [mut host, mut guest] = [Brittle, Brittle].map(|game| setup(game).without_drawing().start());
    host.service::<Netplay>().host_on(network.socket(), 2).unwrap();
    guest.service::<Netplay>().join_on(network.socket(), 0).unwrap();
    let turn = |_| {
        network.advance(STEP);
        guest.try_steps(1)?;
        host.try_steps(1)
    };
    assert_mentions((0..20).try_for_each(turn).unwrap_err(), &["the arena is missing"]);
    assert_eq!(notes(), "");
    drop(guest.finish());
}

#[game(variable_timestep)]
struct Uneven;

#[game]
struct Opaque(std::sync::mpsc::Receiver<u8>);

#[test]
fn what_cannot_work_is_an_error_with_its_fix() {
    let game = machine(0);
    let netplay = game.service::<Netplay>();
    assert_mentions(netplay.host("127.0.0.1:0", 5).unwrap_err(), &["2 to 4"]);
    assert_mentions(netplay.join("127.0.0.1").unwrap_err(), &["\"127.0.0.1\" is no address", "a port"]);
    netplay.host("127.0.0.1:0", 2).unwrap();
    assert_mentions(netplay.join("127.0.0.1:9").unwrap_err(), &["online already"]);
    let taken = netplay.local_address().unwrap().to_string();
    assert_mentions(machine(0).service::<Netplay>().host(&taken, 2).unwrap_err(), &[&taken, "choose another"]);

    fn fault<G: Game>(game: G) -> engine::Error {
        let game = setup(game).services(|all| _ = all.add_players::<Move>()).without_drawing().start();
        game.service::<Netplay>().host("127.0.0.1:0", 2).unwrap_err()
    }
    assert_mentions(fault(Uneven), &["remove `variable_timestep`"]);
    assert_mentions(fault(Opaque(std::sync::mpsc::channel().1)), &["`Opaque::0`", "#[transient]"]);

    let mut alone = Party { network: TestNetwork::new(0), machines: vec![machine(0)] };
    alone.machines[0].service::<Netplay>().join_on(alone.network.socket(), 7).unwrap();
    assert_eq!(events(&alone.turns(305).machines[0]), [TimedOut { player: 0 }, Ended]);
}
