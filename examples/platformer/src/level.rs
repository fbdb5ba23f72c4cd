//! A level: the scene that owns a map and all that it spawns.

use crate::{Platformer, SCREEN, controls::Action, hero::Hero, menus, pickups::Coin};
use engine::{
    kit::collision::{Moved, Solidity, move_and_slide},
    prelude::*,
};

/// Each level's name and map.
pub const LEVELS: [(&str, &str); 2] = [("The Meadow", "meadow.tmx"), ("Crystal Cave", "cave.tmx")];

/// The level being played.
#[component(draw_order = -1)]
pub struct Level {
    /// Its place in [`LEVELS`].
    pub number: usize,
    /// The coins collected.
    pub coins: u32,
    /// All that it had.
    pub all_coins: u32,
    /// The steps that it has been played for.
    pub(crate) age: u32,
    map: TileMap,
}

impl Level {
    /// Loads one of [`LEVELS`].
    pub fn load(number: usize, content: &Content) -> engine::Result<Self> {
        Ok(Self { number, coins: 0, all_coins: 0, age: 0, map: content.load(LEVELS[number].1)? })
    }

    /// What the ground does in a cell. The map's sides are walls.
    pub fn solidity(&self, cell: IVec2) -> Solidity {
        match self.map.tile("ground", cell).as_ref().map(|tile| tile.class()) {
            _ if !(0..self.map.size().x).contains(&cell.x) => Solidity::Solid,
            Some("solid") => Solidity::Solid,
            Some("platform") => Solidity::Platform,
            _ => Solidity::Empty,
        }
    }

    /// Whether there is something to stand on at a point.
    pub fn has_ground(&self, point: Vec2) -> bool {
        self.solidity(self.map.cell_at(point)) != Solidity::Empty
    }

    /// Whether a point is in spikes, or below the map.
    pub fn is_deadly(&self, point: Vec2) -> bool {
        point.y > self.map.bounds().bottom() + 24.0
            || self.map.tile("ground", self.map.cell_at(point)).is_some_and(|tile| tile.class() == "spikes")
    }

    pub(crate) fn slide(&self, bounds: Rect, motion: Vec2) -> Moved {
        move_and_slide(bounds, motion, self.map.cell_size(), |cell| self.solidity(cell))
    }

    fn follow_hero(&self, game: &mut Platformer, share: f32, cx: &Context) {
        if let Some(hero) = cx.get_component::<Hero>() {
            game.look_towards(hero.position + vec2(hero.facing * 36.0, 0.0), share, self.map.bounds());
        }
    }
}

#[hooks]
impl Level {
    fn initialize(&mut self, game: &mut Platformer, cx: &Context) -> engine::Result {
        log::info!("level: {}", LEVELS[self.number].0);
        self.map.spawn(cx)?;
        self.all_coins = cx.components::<Coin>().count() as u32;
        cx.add_component(Banner(Tween::new(3.0, 0.0, 3.0)));
        self.follow_hero(game, 1.0, cx);
        Ok(())
    }

    fn late_update(&mut self, game: &mut Platformer, input: &Bindings<Action>, scenes: &Scenes, cx: &Context) {
        self.age += 1;
        self.follow_hero(game, 0.07, cx);
        if input.was_pressed(Action::Pause) {
            scenes.push_overlay(menus::Pause::default());
        }
    }

    fn draw(&self, canvas: &mut Canvas, time: &GameTime) {
        canvas.clear(self.map.background_color().unwrap_or(Color::BLACK));
        self.map.draw(canvas, time);
    }
}

/// The coins, and for a moment the level's name.
#[component(draw_order = 5)]
struct Banner(Tween<f32>);

#[hooks]
impl Banner {
    fn update(&mut self, time: &GameTime) {
        self.0.advance(time);
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let Some(level) = cx.get_component::<Level>() else { return };
        canvas.reset_camera();
        canvas.rect(Rect::new(6.0, 6.0, 68.0, 20.0), Color::BLACK.with_alpha(0.45)).rounded(10.0);
        canvas.circle(vec2(17.0, 16.0), 5.0, Color::hex(0xffcf3f));
        canvas.text(format_args!("{} / {}", level.coins, level.all_coins), vec2(27.0, 9.0)).size(12.0);
        menus::heading(canvas, LEVELS[level.number].0, vec2(SCREEN.x / 2.0, 44.0), 22.0, self.0.value());
    }
}
