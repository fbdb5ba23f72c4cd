//! A player that sees the world's state, and acts only through a keyboard, a gamepad or a touch screen.

use crate::fingers;
use engine::{prelude::*, testing::*};
use rpg::{Rpg, area::*, foes::*, hero::Hero, items::*, progress::Progress, props::*, screens::*, story::Story};
use std::path::Path;

pub type Test = TestGame<Rpg>;

pub fn setup(saves: &Path) -> TestSetup<Rpg> {
    engine_tests::capture_log();
    TestGame::setup(Rpg).options(Options::new().data_folder(saves)).services(|it| _ = it.add(Random::with_seed(1)))
}

#[derive(Clone, Copy, PartialEq)]
pub enum Device {
    Keyboard,
    Gamepad,
    Touch,
}

pub struct Bot {
    pub test: Test,
    /// The files of all the sounds and music that the earlier runs played.
    pub heard: Vec<String>,
    device: Device,
    /// Where it has been, to tell when it is stuck.
    trail: Vec<Vec2>,
    whims: Random,
}

impl Bot {
    /// Saves, and goes on in another run of the game.
    pub fn save_and_restart(&mut self) {
        self.steer(Vec2::ZERO).test.tap(Key::F5).step();
        let (position, folder) = (self.position(), self.test.service::<Storage>().folder().to_owned());
        self.heard.extend(self.test.take_sounds_played().iter().map(|it| it.path().to_owned()));
        self.test = setup(&folder).without_drawing().start();
        self.test.steps(2);
        match self.device {
            Device::Touch => fingers::tap_widget(&mut self.test, "continue"),
            _ => _ = self.test.click_widget("continue"),
        }
        self.test.step().take_sounds_played();
        assert_eq!(self.position(), position);
        self.test.steps(2);
    }

    /// Takes over a game as it stands.
    pub fn new(test: Test, device: Device) -> Self {
        Self { test, heard: Vec::new(), device, trail: Vec::new(), whims: Random::with_seed(1) }
    }

    /// Starts a new game from the title screen.
    pub fn start(test: Test, device: Device) -> Self {
        let mut bot = Self::new(test, device);
        bot.test.steps(3);
        bot.tap_or_touch(Key::Enter, GamepadButton::South, "new-game").wait_for::<Area>();
        bot
    }

    pub fn tap(&mut self, key: Key, button: GamepadButton) -> &mut Self {
        match self.device {
            Device::Keyboard => _ = self.test.tap(key),
            Device::Gamepad => _ = self.test.tap(button),
            Device::Touch => fingers::tap_button(&mut self.test, button),
        }
        self.test.steps(2);
        self
    }

    /// For what a finger does on a widget, and not on the on-screen pad.
    fn tap_or_touch(&mut self, key: Key, button: GamepadButton, widget: &str) -> &mut Self {
        if self.device != Device::Touch {
            return self.tap(key, button);
        }
        fingers::tap_widget(&mut self.test, widget);
        self.test.steps(2);
        self
    }

    pub fn act(&mut self) -> &mut Self {
        self.tap(Key::Space, GamepadButton::South)
    }

    /// Presses a button of a menu.
    pub fn choose(&mut self, widget: &str) -> &mut Self {
        if self.device != Device::Touch {
            self.test.focus_widget(widget).step();
        }
        self.tap_or_touch(Key::Space, GamepadButton::South, widget)
    }

    /// Goes on with the dialogue, if that is shown.
    pub fn read_on(&mut self) -> &mut Self {
        self.test.steps(4);
        match self.test.find_widget("dialogue") {
            Some(_) => self.tap_or_touch(Key::Space, GamepadButton::South, "dialogue"),
            None => self,
        }
    }

    pub fn is_on<C: Component>(&self) -> bool {
        self.test.service::<Scenes>().is_top::<C>()
    }

    pub fn wait_for<C: Component>(&mut self) -> &mut Self {
        self.test.run_until(600, |test| {
            test.service::<Scenes>().is_top::<C>() && test.service::<Scenes>().transition_cover() == 0.0
        });
        self
    }

    pub fn position(&self) -> Vec2 {
        self.test.component::<Hero>().at.position
    }

    pub fn has(&self, flag: &str) -> bool {
        self.test.service::<Progress>().has(flag)
    }

    /// Where the nearest of those that `position_of` picks is.
    pub fn nearest<C: Component>(&self, position_of: impl Fn(&C) -> Option<Vec2>) -> Option<Vec2> {
        let (hero, all) = (self.position(), self.test.cx().components::<C>());
        all.filter_map(|it| position_of(&it)).min_by(|a, b| a.distance(hero).total_cmp(&b.distance(hero)))
    }

    pub fn steer(&mut self, heading: Vec2) -> &mut Self {
        let heading = heading.normalize_or_zero();
        match self.device {
            Device::Keyboard => {
                for (key, way) in [(Key::D, Vec2::X), (Key::A, Vec2::NEG_X), (Key::S, Vec2::Y), (Key::W, Vec2::NEG_Y)] {
                    _ = if heading.dot(way) > 0.38 { self.test.press(key) } else { self.test.release(key) };
                }
            }
            Device::Gamepad => _ = self.test.move_stick(Stick::Left, heading),
            Device::Touch => fingers::push_stick(&mut self.test, heading),
        }
        self
    }

    /// Calls `turn` until it says that it is done.
    #[track_caller]
    pub fn until(&mut self, mut turn: impl FnMut(&mut Self) -> bool) -> &mut Self {
        for _ in 0..15_000 {
            assert!(!self.is_on::<Fainted>(), "the hero has fainted at {}", self.position());
            if turn(self) {
                self.steer(Vec2::ZERO).test.step();
                return self;
            }
            self.test.step();
        }
        panic!("the hero is stuck at {}", self.position());
    }

    /// Reads every line to its end.
    pub fn listen(&mut self) -> &mut Self {
        self.steer(Vec2::ZERO).until(|bot| {
            let is_over = !Story::is_playing(bot.test.cx());
            if bot.test.find_widget("dialogue").is_some() && !is_over {
                bot.read_on();
            }
            is_over
        })
    }

    /// The way to a point, or to a free cell beside it.
    fn way_to(&self, goal: Vec2) -> Vec2 {
        let (hero, ways) = (self.position(), self.test.service::<Ways>());
        let beside = [Vec2::ZERO, Vec2::Y, Vec2::NEG_Y, Vec2::X, Vec2::NEG_X].map(|side| goal + side * 14.0);
        let path = beside.into_iter().find_map(|goal| ways.grid.find_path(hero, goal));
        let next = path.and_then(|path| path.points().iter().copied().find(|point| point.distance(hero) > 2.0));
        next.unwrap_or(goal) - hero
    }

    /// One turn of going somewhere: it drinks when weak, strikes what is near, and waits for spikes to sink.
    pub fn head_for(&mut self, goal: Vec2) {
        if self.test.service::<Progress>().hearts() <= 2 {
            self.tap_or_touch(Key::Q, GamepadButton::West, "shortcuts/Drink");
        }
        let (hero, way) = (self.position(), self.way_to(goal));
        let spikes = self.nearest(|it: &Spikes| (it.seconds_left() < 0.8).then_some(it.at.position));
        let is_on_spikes =
            self.nearest(|it: &Spikes| Some(it.at.position)).is_some_and(|it| (it.x - hero.x).abs() < 9.5);
        self.trail.push(hero);
        let is_stuck =
            goal.distance(hero) > 4.0 && self.trail.iter().rev().nth(12).is_some_and(|it| it.distance(hero) < 1.0);
        if Story::is_playing(self.test.cx()) {
            self.listen();
        } else if self.nearest(|it: &Cinder| Some(it.at.position)).is_some_and(|it| it.distance(hero) < 16.0) {
            self.steer(way).tap(Key::ShiftLeft, GamepadButton::East);
        } else if let Some(foe) = self.foe_in_reach() {
            self.strike(foe);
        } else if !is_on_spikes && spikes.is_some_and(|it| it.distance(hero + way.normalize_or_zero() * 4.0) < 13.0) {
            self.trail.clear();
            self.steer(Vec2::ZERO);
        } else if is_stuck {
            // The grid knows nothing of people, or of the hero's width.
            self.steer(way.perp() * self.whims.range(-1.0..1.0)).test.steps(8);
        } else {
            self.steer(way);
        }
    }

    fn foe_in_reach(&self) -> Option<Vec2> {
        let hero = self.position();
        let foes = [
            self.nearest(|it: &Rat| Some(it.at.position)),
            self.nearest(|it: &Bat| Some(it.at.position)),
            self.nearest(|it: &Slinger| Some(it.at.position)),
        ];
        let is_near = |foe: &Vec2| foe.distance(hero) < 28.0 && self.test.service::<Ways>().grid.is_clear(hero, *foe);
        foes.into_iter().flatten().find(is_near)
    }

    fn strike(&mut self, target: Vec2) {
        self.steer(target - self.position()).test.step();
        self.steer(Vec2::ZERO).act();
    }

    /// Strikes a point if that is near, and otherwise heads for it.
    pub fn attack(&mut self, target: Vec2, reach: f32) {
        if target.distance(self.position()) < reach { self.strike(target) } else { self.head_for(target) }
    }

    #[track_caller]
    pub fn walk_to(&mut self, goal: Vec2) -> &mut Self {
        self.until(|bot| {
            bot.head_for(goal);
            bot.position().distance(goal) < 2.5
        })
    }

    /// Goes up to the nearest that `position_of` picks, and talks to it, opens it or pulls it.
    #[track_caller]
    pub fn approach<C: Component>(&mut self, position_of: impl Fn(&C) -> Option<Vec2>) -> &mut Self {
        self.until(|bot| {
            let (goal, cx) = (bot.nearest(&position_of).unwrap(), bot.test.cx());
            let reached = cx.get_component::<Hero>().and_then(|hero| cx.transform(hero.within_reach.as_ref()?.0));
            let is_there = reached.is_some_and(|it| it.position == goal);
            if !is_there {
                bot.head_for(goal);
            }
            is_there
        })
        .act()
    }

    #[track_caller]
    pub fn open_chest(&mut self, item: Item) -> &mut Self {
        self.approach(|it: &Chest| (it.item == item.id()).then_some(it.at.position)).listen();
        assert_eq!(self.test.service::<Progress>().bag.count(item), 1);
        self
    }

    /// Pushes the crate that is nearest to the first point along them all.
    #[track_caller]
    pub fn push_crate(&mut self, points: &[Vec2]) -> &mut Self {
        let cx = self.test.cx();
        let away = |it: Handle<Crate>| cx.transform(it).unwrap().position.distance(points[0]) as u32;
        let pushed = cx.handles::<Crate>().min_by_key(|&it| away(it)).unwrap();
        for leg in points.windows(2) {
            let way = (leg[1] - leg[0]).normalize();
            self.until(|bot| {
                let at = bot.test.cx().transform(pushed).unwrap().position;
                let offset = bot.position() - at;
                let is_behind = offset.dot(way) < 0.0 && offset.length() < 18.0 && offset.perp_dot(way).abs() < 3.5;
                match is_behind {
                    _ if bot.foe_in_reach().is_some() => bot.head_for(bot.position()),
                    true => _ = bot.steer(way),
                    false if offset.length() > 30.0 || offset.dot(way) < -13.0 => bot.head_for(at - way * 16.0),
                    // Round it, without a touch.
                    false => {
                        _ = bot.steer(
                            offset.perp() * offset.perp_dot(-way).signum() + offset * (19.0 - offset.length()) / 4.0,
                        )
                    }
                }
                (leg[1] - at).dot(way) < 3.0
            });
        }
        self
    }

    #[track_caller]
    pub fn go_to(&mut self, place: &str) -> &mut Self {
        let doorstep = self.nearest(|it: &Passage| (it.to == place).then(|| it.doorstep())).unwrap();
        self.walk_to(doorstep).steer(Vec2::NEG_Y).test.run_until(200, |test| test.component::<Area>().place == place);
        self.steer(Vec2::ZERO).wait_for::<Area>()
    }

    /// Drags an item in the bag, or moves it with the keys or buttons that lift it and put it down.
    pub fn move_item(&mut self, item: Item, to: usize) -> &mut Self {
        let from = self.test.service::<Progress>().bag.find(item).unwrap();
        let [source, target] = [from, to].map(|place| format!("place-{place}"));
        self.tap_or_touch(Key::E, GamepadButton::North, "shortcuts/Bag").test.steps(2);
        if self.device == Device::Touch {
            fingers::drag_widget(&mut self.test, &source, &target);
        } else {
            self.test.focus_widget(&source).steps(2);
            self.tap(Key::Space, GamepadButton::West).choose(&target);
        }
        self.tap_or_touch(Key::Escape, GamepadButton::East, "back").wait_for::<Area>();
        assert_eq!(self.test.service::<Progress>().bag.places[to], Some(item));
        self
    }

    /// Steps out of each charge, and strikes while the king is dazed.
    pub fn fight_the_king(&mut self) -> bool {
        let Some((king, mood)) = self.test.cx().get_component::<King>().map(|it| (it.at.position, it.mood)) else {
            return true;
        };
        let (hero, middle) = (self.position(), vec2(240.0, 128.0));
        match mood {
            // It must be there before his daze is over.
            Mood::Charging(way) if way.dot(king - hero) > 30.0 => self.head_for(king),
            Mood::Crouching(way) | Mood::Charging(way) => {
                let aside = way.perp() * way.perp_dot(middle - king).signum();
                let is_safe = way.perp_dot(hero - king).abs() > 30.0;
                self.head_for(if is_safe { hero } else { hero + aside * 24.0 });
            }
            Mood::Stalking if king.distance(hero) < 50.0 => {
                self.head_for(middle + (middle - king).normalize_or(Vec2::Y) * 48.0)
            }
            Mood::Stalking | Mood::Roaring => self.head_for(hero),
            Mood::Waiting | Mood::Dazed => self.attack(king, 30.0),
        }
        false
    }
}
