use engine::{
    prelude::*,
    testing::{Disturbance, Monkey, TestGame},
};
use engine_tests::{Desktop, Process, monkey_seeds, wait_until};
use pong::{Pong, Start, court::Court, packet::Packet};
use std::{
    io::{ErrorKind, Read, Write},
    net::TcpStream,
    time::Duration,
};

const GAME: &str = env!("CARGO_BIN_EXE_pong");
/// So that no player counts as gone because the machine is busy.
const PATIENT_SECONDS: u64 = 3600;

fn host_with_patience(seconds: u64) -> TestGame<Pong> {
    let mut game = Pong::new(Start::default());
    game.patience = Duration::from_secs(seconds);
    TestGame::setup(game).without_drawing().start()
}

fn host() -> TestGame<Pong> {
    host_with_patience(PATIENT_SECONDS)
}

fn call(host: &TestGame<Pong>, first: &[u8]) -> TcpStream {
    let mut stream = TcpStream::connect(host.game().invitation.unwrap().address).unwrap();
    stream.write_all(first).unwrap();
    stream
}

#[track_caller]
fn step_until_peer(host: &mut TestGame<Pong>, connected: bool) {
    wait_until("the peer comes or goes", || (host.step().game().has_peer() == connected).then_some(()));
}

#[test]
fn it_listens_on_loopback_and_the_computer_beats_a_player_who_stays_in_a_corner() {
    let mut host = host();
    assert!(host.game().invitation.unwrap().address.ip().is_loopback());
    host.press(Key::W).run_until(60 * 120, |host| host.game().court.score[1] == 7);
    host.run_until(300, |host| host.game().court.score == [0, 0]);
}

#[test]
fn a_pause_stops_the_ball() {
    let mut host = host();
    let before = host.steps(100).tap(Key::P).step().game().court;
    assert_eq!(host.steps(60).game().court, before);
    assert_ne!(host.tap(Key::P).steps(2).game().court, before);
}

#[test]
fn the_host_outlives_rubbish_a_wrong_code_and_a_vanishing_guest() {
    let mut host = host();
    let code = host.game().invitation.unwrap().code;
    let hello = Packet::Hello(code).encode();
    let _strangers = [&[0xff; 100][..], &Packet::Hello(code + 1).encode(), b""].map(|first| call(&host, first));
    let not_a_number = Packet::Paddle { y: f32::NAN, toggle_pause: false }.encode();
    let not_a_guests = Packet::State { court: Court::default(), paused: true }.encode();
    for rubbish in [&[7; 50][..], &not_a_number, &not_a_guests] {
        let mut guest = call(&host, &hello);
        step_until_peer(&mut host, true);
        guest.write_all(rubbish).unwrap();
        step_until_peer(&mut host, false);
    }
    let guest = call(&host, &hello);
    step_until_peer(&mut host, true);
    drop(guest);
    step_until_peer(&mut host, false);
    assert!(!host.cx().is_paused() && host.steps(200).game().court.ball.is_finite());
}

#[test]
fn the_host_hangs_up_on_a_silent_guest() {
    let mut host = host_with_patience(1);
    let code = host.game().invitation.unwrap().code;
    let mut guest = call(&host, &Packet::Hello(code).encode());
    guest.set_nonblocking(true).unwrap();
    wait_until("the host hangs up", || {
        host.step();
        match guest.read_to_end(&mut Vec::new()) {
            Err(cause) if cause.kind() == ErrorKind::WouldBlock => None,
            _ => Some(()),
        }
    });
    assert!(!host.game().has_peer());
}

#[test]
fn a_damaged_packet_is_refused_or_stays_on_the_court() {
    let (random, sent) = (Random::with_seed(1), Packet::State { court: Court::default(), paused: true });
    assert_eq!(Packet::decode(&sent.encode()), Some(sent));
    for _ in 0..20_000 {
        let mut bytes = sent.encode();
        bytes[random.range(0..bytes.len())] = random.range(0..=255);
        if let Some(Packet::State { court, .. }) = Packet::decode(&bytes) {
            assert!(court.ball.abs().max_element() <= 1920.0 && court.score.iter().all(|&points| points <= 7));
        }
    }
}

fn start(desktop: &Desktop, arguments: &[&str]) -> Process {
    let mut game = desktop.command(GAME);
    Process::start(game.args(arguments).env("ENGINE_LOG", "info").env("PONG_PATIENCE", PATIENT_SECONDS.to_string()))
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "it needs X11")]
fn two_processes_play_a_point_and_the_guest_outlives_the_host() {
    let desktops = [Desktop::start(), Desktop::start()];
    let mut host = start(&desktops[0], &[]);
    let mut guest = start(&desktops[1], &[&host.expect("invitation: ")]);
    host.expect("A player has joined");
    guest.expect("Joined");
    desktops[0].focus(&host);
    desktops[0].run("xdotool keydown w");
    assert_eq!([host.expect("score: "), guest.expect("score: ")], ["[0, 1]"; 2]);
    desktops[1].focus(&guest);
    desktops[1].run("xdotool key p");
    assert_eq!([host.expect("paused: "), guest.expect("paused: ")], ["true"; 2]);
    drop(host);
    guest.expect("The other player is gone");
    desktops[1].run("wmctrl -c Pong");
    guest.succeed();
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "it needs X11")]
fn opening_the_invitation_on_the_hosts_own_computer_starts_a_second_window() {
    let desktop = Desktop::start();
    let mut host = start(&desktop, &[]);
    start(&desktop, &[&host.expect("invitation: ")]).succeed();
    host.expect("A player has joined");
    let windows = wait_until("both windows are shown", || {
        Some(desktop.run("wmctrl -l")).filter(|list| list.lines().count() == 2)
    });
    for window in windows.lines() {
        let (id, _) = window.split_once(' ').unwrap();
        desktop.run(&format!("wmctrl -i -c {id}"));
    }
    host.succeed();
}

#[test]
fn the_court_looks_as_it_should() {
    let mut test = TestGame::setup(Pong::new(Start::default())).options(Options::new().size((480, 270))).start();
    // Its port differs from run to run.
    test.game_mut().invitation = None;
    test.steps(2).assert_picture_within("tests/court.png", engine::testing::Tolerance::level(24).pixels(200));
}

#[test]
fn the_monkey_finds_no_fault() {
    let monkey = |seed| {
        Monkey::new(|| Pong::new(Start::default()))
            .seed(seed)
            .check("nobody has more than seven points", |test| test.game().court.score.iter().all(|&it| it <= 7))
    };
    for seed in monkey_seeds(2) {
        monkey(seed).without_drawing().run(3_000);
        if seed.is_multiple_of(2) {
            // A fresh game shows another port in its invitation.
            let in_one_game = monkey(seed).without(Disturbance::Replay).without(Disturbance::FreshLoad);
            in_one_game.options(Options::new().size((320, 180))).disturb_every(30).run(300);
        }
    }
}
