use duel::{Bumper, Duel, Pitch, ending};
use engine::{
    netplay::*,
    prelude::*,
    testing::{Monkey, TestGame, TestNetwork},
};
use engine_tests::{capture_log, monkey_seeds, wait_until};
use std::{path::Path, time::Duration};

fn start(options: Options) -> TestGame<Duel> {
    capture_log();
    let mut test = TestGame::setup(Duel::default()).options(options).without_drawing().start();
    test.steps(2);
    test
}

fn places(test: &TestGame<Duel>) -> Vec<Vec2> {
    test.cx().components::<Bumper>().map(|bumper| bumper.at.position).collect()
}

/// Holds other keys every third of a second.
fn mash(test: &mut TestGame<Duel>, random: &Random, step: u32) {
    for key in [Key::W, Key::A, Key::S, Key::D, Key::Space].into_iter().filter(|_| step.is_multiple_of(20)) {
        if random.chance(0.45) {
            test.press(key)
        } else {
            test.release(key)
        };
    }
}

#[test]
fn two_play_at_one_keyboard() {
    let mut test = start(Options::new());
    let before = places(test.click_widget("Two at one keyboard").steps(3));
    let after = places(test.press(Key::W).press(Key::Down).tap(Key::Enter).steps(20));
    assert!(
        after[0].y < before[0].y - 30.0 && after[1].y > before[1].y + 2.0 * (before[0].y - after[0].y),
        "{before:?} {after:?}"
    );
    test.assert_rewinds(30);
}

#[test]
fn the_computer_scores_against_a_player_who_stands_still() {
    let mut test = start(Options::new().seed(1));
    test.click_widget("Against the computer").steps(3).press(Key::W);
    test.run_until(3000, |test| test.component::<Pitch>().score[1] > 0);
}

#[test]
fn bodies_stay_alike_over_a_bad_network() {
    let (network, random, mut games) =
        (TestNetwork::new(1), Random::with_seed(1), [1, 2].map(|seed| start(Options::new().seed(seed))));
    network.set_delay(Duration::from_millis(60)).set_jitter(Duration::from_millis(30)).set_loss(0.1);
    games[0].service::<Netplay>().host_on(network.socket(), 2).unwrap();
    games[1].service::<Netplay>().join_on(network.socket(), 0).unwrap();
    for step in 0..700 {
        games.iter_mut().for_each(|game| mash(game.step(), &random, step));
        network.advance(Duration::from_secs(1) / 60);
    }
    let stats = games[1].service::<Netplay>().stats();
    assert!(stats.confirmed_steps > 600 && stats.rollbacks > 20, "{stats:?}");
    assert!(!engine_tests::notes().contains("differs"));
}

/// The tests of the browser and of wine play the same file, and must find the same ending.
#[test]
fn the_recorded_game_has_its_ending() {
    capture_log();
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"));
    let (replay, expected) = (folder.join("assets/sample.replay"), folder.join("tests/sample-ending.txt"));
    if std::env::var("ENGINE_ACCEPT").is_ok_and(|accept| accept == "1") {
        let (mut test, random) = (start(Options::new().size((320, 180)).record(&replay)), Random::with_seed(3));
        test.tap(Key::Enter).steps(2);
        (0..600).for_each(|step| mash(test.step(), &random, step));
        std::fs::write(&expected, ending(test.cx()) + "\n").unwrap();
        test.finish().unwrap();
    }
    let test = TestGame::setup(Duel::default()).without_drawing().replay(replay);
    assert_eq!(ending(test.cx()), std::fs::read_to_string(expected).unwrap().trim_end());
}

/// The timeouts count steps, so the two games take turns here. As two processes, the faster could time the slower out.
#[test]
fn two_play_over_udp_and_one_goes_on_when_the_other_falls_silent() {
    capture_log();
    let start = |arguments: [&str; 2]| TestGame::setup(Duel::with_arguments(arguments)).without_drawing().start();
    let mut host = start(["host", "127.0.0.1:0"]);
    let address = wait_until("the host listens", || host.step().service::<Netplay>().local_address());
    let mut guest = start(["join", &address.to_string()]);
    host.run_until(1000, |_| guest.step().service::<Netplay>().stats().confirmed_steps > 120);
    assert_eq!(host.service::<Netplay>().status(), NetStatus::Playing);
    assert!(host.find_widget("The two games no longer agree.").is_none());

    host.run_until(300, |host| host.find_widget("The connection is bad.").is_some());
    host.run_until(600, |host| host.find_widget("The other machine does not answer.").is_some());
    let before = places(&host);
    assert_ne!(places(host.steps(120)), before);
}

#[test]
fn the_monkey_finds_no_fault() {
    let monkey = |seed| {
        Monkey::new(Duel::default)
            .seed(seed)
            .check("the bumpers are somewhere", |test| places(test).iter().all(|place| place.is_finite()))
    };
    for seed in monkey_seeds(2) {
        monkey(seed).without_drawing().run(1_500);
        if seed.is_multiple_of(2) {
            monkey(seed).options(Options::new().size((320, 180))).disturb_every(30).run(300);
        }
    }
}
