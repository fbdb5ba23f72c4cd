//! One game that uses every feature of the engine at once, and changes them at random. The monkey plays it alone, and
//! two to four machines play it as a match.
//!
//! A new feature joins with one file in `features`.

mod assets;
mod features;
mod matches;

use super::monkey_for;
use crate::support::*;
use engine::{
    kit::TouchPad,
    netplay::Players,
    scene::{Layer, Layers},
    testing::{Disturbance, Monkey, MonkeyReport},
    translation::Translations,
};

/// The room that everything happens in.
const ROOM: Rect = Rect::new(0.0, 0.0, 192.0, 128.0);

#[derive(Actions, Clone, Copy)]
enum Action {
    #[bind(Binding::WASD, Stick::Left)]
    Walk,
    #[bind(Key::J, GamepadButton::West)]
    Jump,
    #[bind(Key::K, GamepadButton::North)]
    Act,
}

#[game(id = "everything", size = (192, 128), resolution = (192, 128), rewind = 1.0)]
struct Everything {
    /// At this machine.
    players: u8,
    /// Whether the player has keys that save, load, rewind and undo.
    travels: bool,
}

#[hooks]
impl Everything {
    fn configure(&mut self, services: &mut Services) {
        services.add_players::<Action>().add(Content::in_folder(assets::folder()));
        services.add(TouchPad::new().stick(Stick::Left).button(GamepadButton::West, "J"));
        services.add(Translations::new().text("en", "title = Bag").text("de", "title = Tasche"));
    }

    fn initialize(&self, players: &mut Players<Action>, layers: &mut Layers, scenes: &Scenes) -> engine::Result {
        for pad in 1..self.players {
            let mut bindings = Bindings::default();
            bindings.set_gamepad(Some(engine::input::GamepadId(pad)));
            players.add_local(bindings);
        }
        scenes.push(WholeRoom);
        layers.set([
            Layer::world("background").with_parallax(vec2(0.5, 1.0)),
            Layer::world("world").y_sorted(),
            Layer::world("foreground"),
            Layer::screen("screen"),
        ])
    }
}

/// The scene that has every feature.
#[component]
struct WholeRoom;

#[hooks]
impl WholeRoom {
    fn initialize(&self, cx: &Context) -> engine::Result {
        features::ALL.iter().try_for_each(|add| add(cx))
    }
}

/// About once in this many steps, the number of one of a feature's changes.
fn next_change(random: &Random, steps: u32, changes: u32) -> Option<u32> {
    (random.range(0..steps) == 0).then(|| random.range(0..changes))
}

fn any<C: Component>(cx: &Context, random: &Random) -> Option<Handle<C>> {
    random.pick(&Vec::from_iter(cx.handles::<C>())).copied()
}

fn anywhere(random: &Random) -> Vec2 {
    random.point_in(Rect::from_corners(Vec2::splat(24.0), ROOM.size() - 24.0))
}

fn monkey(seed: u64) -> Monkey<Everything> {
    let players = 2 + (seed % 3) as u8;
    let travels = seed % 4 == 2;
    monkey_for(move || Everything { players, travels }).seed(seed).disturb_every(60).step_limit(Duration::from_secs(60))
}

/// A monkey that compares nothing finds no difference either.
fn assert_all_were_compared(reports: &[MonkeyReport]) {
    use Disturbance::*;
    for disturbance in [Rewind, Pause, Resize, Save, Load, FreshLoad, Replay] {
        let count: u64 = reports.iter().map(|report| report.comparisons_after(disturbance)).sum();
        println!("{disturbance:?}: {count} comparisons in {} runs", reports.len());
        assert!(count > 0, "nothing was compared after {disturbance:?}: {reports:?}");
    }
}

#[test]
fn the_monkey_finds_no_fault() {
    let play = |seed| monkey(seed).without_drawing().run(1_200);
    assert_all_were_compared(&Vec::from_iter(engine_tests::monkey_seeds(3).map(play)));
}

#[test]
fn the_monkey_finds_no_fault_in_the_picture() {
    let play = |seed| monkey(1_001 + seed).run(1_000);
    assert_all_were_compared(&Vec::from_iter(engine_tests::monkey_seeds(1).map(play)));
}
