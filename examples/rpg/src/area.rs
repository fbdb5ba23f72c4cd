//! An area: the scene that owns a map and all that it spawns.

use crate::{
    cat::Cat, controls::Action, hero::Hero, progress::Progress, props::Passage, saves::Saves, screens::*,
    sparks::Sparks, story::Story,
};
use engine::{navigation::*, physics::*, prelude::*, scene::*};

/// The place where the game starts and ends. Each place is named as its map is.
pub const VILLAGE: &str = "village";

/// How to get about in the area.
#[service]
#[derive(Default)]
pub struct Ways {
    /// Where there is room to walk.
    pub grid: NavGrid,
    pub(crate) to_hero: FlowField,
}

impl Ways {
    /// Says whether something stands in the cell at a point.
    pub(crate) fn set_blocked(&mut self, point: Vec2, is_blocked: bool) {
        self.grid.set_cost(self.grid.cell_at(point), (!is_blocked).then_some(1));
    }
}

/// The area being played. Its body is the map's walls and scenery.
#[component(draw_order = -2)]
pub struct Area {
    /// The name of its map.
    pub place: String,
    /// The place that the hero has come from. Behind the title screen there is no hero.
    came_from: Option<String>,
    map: TileMap,
    #[transform]
    at: Transform,
    #[body]
    walls: Body,
}

impl Area {
    pub(crate) fn load(place: &str, came_from: Option<&str>, content: &Content) -> engine::Result<Self> {
        let map: TileMap = content.load(format!("{place}.tmx"))?;
        let size = map.bounds().size();
        let mut outlines = map.outlines("solid", |_| true)?;
        // Anticlockwise, since what is solid lies outside it.
        outlines.push(vec![Vec2::ZERO, size.with_x(0.0), size, size.with_y(0.0)]);
        let (walls, came_from) = (Body::fixed(Shape::outlines(outlines)), came_from.map(str::to_owned));
        Ok(Self { place: place.to_owned(), came_from, map, at: Transform::default(), walls })
    }

    /// Fades over to a place. The hero arrives by the passage that leads back, or else at the map's "start".
    pub fn enter(place: &str, came_from: &str, cx: &Context) -> engine::Result {
        let area = Self::load(place, Some(came_from), &*cx.get_service()?)?;
        cx.call(|scenes: &Scenes| scenes.transition(Transition::fade(0.8)).replace_all(area))
    }

    /// Enters it again, the same way.
    pub(crate) fn restart(&self, cx: &Context) -> engine::Result {
        Self::enter(&self.place, self.came_from.as_deref().unwrap_or_default(), cx)
    }

    pub(crate) fn is_outdoors(&self) -> bool {
        self.place == VILLAGE
    }

    fn add_hero(&self, came_from: &str, progress: &Progress, cx: &Context) -> engine::Result<Handle<Hero>> {
        let passage = cx.components::<Passage>().find(|it| it.to == came_from).map(|it| it.doorstep());
        let start = self.map.objects().into_iter().find(|it| it.class == "start").map(|it| it.bounds.center());
        let at = Transform::at(passage.or(start).unwrap_or(self.map.bounds().center()));
        let mut hero: Hero = cx.new_component()?;
        hero.at = at;
        if progress.has("cat") {
            let mut cat: Cat = cx.new_component()?;
            cat.at = Transform::at(at.position + vec2(10.0, 0.0));
            cx.add_component(cat);
        }
        Ok(cx.add_component(hero))
    }
}

#[hooks]
impl Area {
    fn initialize(&self, cx: &Context) -> engine::Result {
        cx.get_service_mut::<Ways>()?.grid = NavGrid::from_map(&self.map, "solid")?;
        cx.get_service_mut::<Progress>()?.mark(&self.place);
        cx.get_service_mut::<Progress>()?.unmark("battle");
        self.map.spawn(cx)?;
        self.map.spawn_sorted("scenery", cx)?;
        cx.add_new::<Sparks>()?;
        let camera = CameraRig::default().with_dead_zone(vec2(24.0, 16.0)).with_smoothing(0.15);
        let mut camera = camera.with_limits(self.map.bounds());
        if let Some(came_from) = &self.came_from {
            camera.target = Some(self.add_hero(came_from, &*cx.get_service()?, cx)?.into());
            cx.add_component(Hud::arriving_in(&self.place));
            cx.add_component(Story::default());
            cx.get_service_mut::<Saves>()?.autosave();
        }
        cx.add_component(camera);
        Ok(())
    }

    fn update(&self, ways: &mut Ways, input: &Bindings<Action>, scenes: &Scenes, cx: &Context) {
        let Some(hero) = cx.get_component::<Hero>() else { return };
        ways.to_hero.set_goal(&ways.grid, hero.at.position);
        if Story::is_playing(cx) {
        } else if input.was_pressed(Action::Pause) {
            scenes.push_overlay(Pause);
        } else if input.was_pressed(Action::Bag) {
            scenes.push_overlay(Inventory::default());
        }
    }

    fn late_update(&self, audio: &Audio, content: &Content, progress: &Progress) -> engine::Result {
        let tune = match self.is_outdoors() {
            true => "music/village.ogg",
            false if progress.has("battle") => "music/battle.ogg",
            false => "music/mine.ogg",
        };
        audio.set_music(&content.load(tune)?, 1.5);
        audio.set_bus_reverb(Audio::EFFECTS, if self.is_outdoors() { 0.0 } else { 0.25 }, 0.7);
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas, time: &GameTime) -> engine::Result {
        self.map.draw(canvas, time);
        canvas.ambient_light(Color::hex(match &*self.place {
            VILLAGE => 0x9690c0,
            "caves" => 0x262c4c,
            _ => 0x464666,
        }));
        self.map.draw_shadows(canvas, if self.is_outdoors() { "scenery" } else { "solid" })
    }
}
