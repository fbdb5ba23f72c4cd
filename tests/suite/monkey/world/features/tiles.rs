//! A map that is edited, with walls, sorted rows and objects that are spawned later.

use super::common::*;
use engine::{physics::*, tilemap::Tile};

pub fn add(cx: &Context) -> Result {
    let map: TileMap = cx.get_service::<Content>()?.load("room.tmj")?;
    map.spawn_sorted("trees", cx)?;
    let body = Body::fixed(Shape::tiles(&map, "walls")?);
    cx.add_component(Ground { at: Transform::default(), body, map });
    Ok(())
}

#[component(draw_order = -1)]
pub struct Ground {
    #[transform]
    at: Transform,
    #[body]
    body: Body,
    pub map: TileMap,
}

#[hooks]
impl Ground {
    fn update(&mut self, random: &Random, cx: &Context) -> Result {
        let Some(change) = next_change(random, 25, 6) else { return Ok(()) };
        let cell = ivec2(random.range(1..11), random.range(2..7));
        let tile = self.map.find_tile("tiles", random.range(0..4))?;
        let tile = random.chance(0.4).then_some(&tile);
        match change {
            0 | 1 => self.map.set_tile("trees", cell, tile)?,
            2 => {
                self.map.set_tile("walls", cell, tile)?;
                self.body.shape = Shape::tiles(&self.map, "walls")?;
            }
            3 if cx.handles::<MapTrinket>().count() == 0 => _ = self.map.spawn(cx)?,
            4 if cx.handles::<MapTrinket>().count() == 0 => _ = self.map.spawn_reloading(cx)?,
            _ => cx.remove_components::<MapTrinket>(),
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas, time: &GameTime) -> Result {
        self.map.draw(canvas, time);
        self.map.draw_shadows(canvas, "walls")
    }
}

#[component]
#[derive(Default)]
struct MapTrinket {
    position: Vec2,
    tile: Option<Tile>,
}

#[hooks]
impl MapTrinket {
    fn draw(&self, canvas: &mut Canvas) {
        canvas.circle(self.position, 3.0, Color::WHITE);
    }
}
