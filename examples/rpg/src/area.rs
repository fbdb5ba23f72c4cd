//! An area: the scene that owns a map and all that it spawns.

use crate::{controls::Action, hero::Hero, story::Story};
use engine::{navigation::*, physics::*, prelude::*, scene::*};

/// Where the game takes place.
#[stored]
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Place {
    /// Emberwick, at dusk.
    Village,
    /// The dungeon under its hill.
    Mine,
}

/// The area being played. Its body is the map's walls and scenery.
#[component(layer = "ground")]
pub struct Area {
    /// Which one it is.
    pub place: Place,
    /// Where there is room to walk.
    pub grid: NavGrid,
    pub(crate) way_to_hero: FlowField,
    map: TileMap,
    #[transform]
    at: Transform,
    #[body]
    walls: Body,
}

impl Area {
    /// Loads the map of a place.
    pub fn load(place: Place, content: &Content) -> engine::Result<Self> {
        let map: TileMap = content.load(if place == Place::Village { "village.tmx" } else { "mine.tmx" })?;
        let size = map.bounds().size();
        let mut outlines = map.outlines("solid", |_| true)?;
        // Anticlockwise, since what is solid lies outside it.
        outlines.push(vec![Vec2::ZERO, size.with_x(0.0), size, size.with_y(0.0)]);
        let (grid, walls) = (NavGrid::from_map(&map, "solid")?, Body::fixed(Shape::outlines(outlines)));
        Ok(Self { place, grid, way_to_hero: FlowField::default(), map, at: Transform::default(), walls })
    }

    /// Fades over to a place, as it is at its start.
    pub(crate) fn enter(place: Place, cx: &Context) -> engine::Result {
        cx.call(|scenes: &Scenes, content: &Content| {
            Area::load(place, content).map(|area| scenes.transition(Transition::fade(0.8)).replace(area))
        })?
    }
}

#[hooks]
impl Area {
    fn initialize(&self, cx: &Context) -> engine::Result {
        self.map.spawn(cx)?;
        self.map.spawn_sorted("scenery", cx)?;
        let camera = CameraRig::default().with_dead_zone(vec2(24.0, 16.0)).with_smoothing(0.15);
        let mut camera = camera.with_limits(self.map.bounds());
        camera.target = cx.handles::<Hero>().next().map(AnyHandle::from);
        cx.add_component(camera);
        cx.add_component(Story::default());
        Ok(())
    }

    fn update(&mut self, audio: &Audio, cx: &Context) {
        audio.set_bus_reverb(Audio::EFFECTS, if self.place == Place::Mine { 0.25 } else { 0.0 }, 0.7);
        if let Some(hero) = cx.get_component::<Hero>() {
            self.way_to_hero.aim(&self.grid, hero.at.position);
        }
    }

    fn draw(&self, canvas: &mut Canvas, time: &GameTime) -> engine::Result {
        self.map.draw(canvas, time);
        canvas.ambient_light(Color::hex(if self.place == Place::Village { 0x8a86b8 } else { 0x34344e }));
        self.map.draw_shadows(canvas, if self.place == Place::Village { "scenery" } else { "solid" })
    }
}

#[component(auto, layer = "debug")]
#[derive(Default)]
struct BodyOutlines;

#[hooks]
impl BodyOutlines {
    fn draw(&self, canvas: &mut Canvas, input: &Bindings<Action>, physics: &Physics) {
        if input.is_down(Action::ShowBodies) {
            physics.draw(canvas);
        }
    }
}
