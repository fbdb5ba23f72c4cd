//! The plugin in a game whose types it does not know.

use engine::{
    netplay::*,
    physics::{Body, Shape},
    prelude::*,
    testing::*,
};
use forces::{Sail, Weather, force};
use std::time::Duration;

#[force]
fn wind(at: Vec2, _: &GameTime) -> Vec2 {
    vec2(if at.x < 1000.0 { 600.0 } else { 0.0 }, 0.0)
}

#[derive(Actions, Clone, Copy)]
enum Action {
    #[bind(Key::Space)]
    Hoist,
}

#[component]
struct Boat {
    #[transform]
    at: Transform,
    #[body]
    body: Body,
    #[part]
    sail: Sail,
}

#[component]
struct Raft {
    #[transform]
    at: Transform,
    #[body]
    body: Body,
}

#[game(size = (640, 480))]
#[derive(Default)]
struct Lake {
    boat: AnyHandle,
    raft: AnyHandle,
}

#[hooks]
impl Lake {
    fn configure(&mut self, services: &mut Services) {
        services.add_players::<Action>();
    }

    fn initialize(&mut self, cx: &Context) {
        let body = || Body::dynamic(Shape::circle(8.0)).with_mass(1.0);
        self.boat = cx.add_component(Boat { at: Transform::default(), body: body(), sail: Sail { area: 1.0 } }).into();
        self.raft = cx.add_component(Raft { at: Transform::at(vec2(0.0, 100.0)), body: body() }).into();
    }

    fn update(&self, players: &Players<Action>, cx: &Context) {
        if players.iter().any(|player| player.was_pressed(Action::Hoist)) && !cx.remove_part::<Sail>(self.raft) {
            cx.add_part(self.raft, Sail { area: 0.5 });
        }
    }
}

fn lake() -> TestGame<Lake> {
    TestGame::setup(Lake::default()).without_drawing().start()
}

fn speeds(test: &TestGame<Lake>) -> [f32; 2] {
    [test.game().boat, test.game().raft].map(|it| test.cx().part::<Body>(it).unwrap().velocity.x.round())
}

#[test]
fn a_sail_that_is_hoisted_in_an_update_moves_its_body_in_that_step() {
    let mut test = lake();
    assert_eq!(speeds(test.step()), [10.0, 0.0]);
    assert_eq!(speeds(test.tap(Key::Space).step()), [20.0, 5.0]);
    assert!(test.component::<Raft>().at.position.x > 0.0);
    test.service_mut::<Weather>().calm.insert("wind".into());
    assert_eq!(speeds(test.steps(3)), [20.0, 5.0]);
}

#[test]
fn two_machines_agree_through_rollbacks() {
    let network = TestNetwork::new(1);
    network.set_delay(Duration::from_millis(80)).set_loss(0.05);
    let mut games = [lake(), lake()];
    games[0].service::<Netplay>().host_on(network.socket(), 2).unwrap();
    games[1].service::<Netplay>().join_on(network.socket(), 0).unwrap();
    for step in 0..500 {
        if [100, 130, 170, 190].contains(&step) {
            games[step / 10 % 2].tap(Key::Space);
        }
        for game in &mut games {
            game.step();
        }
        network.advance(Duration::from_secs(1) / 60);
    }
    // The raft had its sail for about 50 steps.
    assert!((200.0..300.0).contains(&speeds(&games[0])[1]), "{:?}", speeds(&games[0]));
    assert_eq!(speeds(&games[0]), speeds(&games[1]));
}

#[test]
fn the_monkey_finds_no_fault() {
    let report = Monkey::new(Lake::default).without_drawing().run(1_000);
    assert!(report.comparisons_after(Disturbance::FreshLoad) > 0);
}

#[cfg(feature = "inspector")]
#[test]
fn its_panel_switches_a_force_off() {
    let mut test = TestGame::start(Lake::default());
    test.tap(Key::F12).steps(3);
    for at in [vec2(357.0, 67.0), vec2(25.0, 92.0)] {
        test.move_mouse(at).steps(2).click(at).steps(3);
    }
    assert!(test.service::<Weather>().calm.contains("wind"));
}
