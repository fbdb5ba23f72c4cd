//! A Tiled map, whose objects of the class "Coin" become components.

use engine::prelude::*;

#[game(size = (1280, 544), resolution = (640, 272), filter = Filter::Nearest, clear_color = Color::hex(0x8cc4f0))]
struct Island(Option<TileMap>);

#[hooks]
impl Island {
    fn load_content(&mut self, content: &Content, cx: &Context) -> engine::Result {
        self.0.insert(content.load("island.tmx")?).spawn(cx).map(drop)
    }

    fn draw(&self, canvas: &mut Canvas, mouse: &Mouse, time: &GameTime) {
        let Some(map) = &self.0 else { return };
        map.draw(canvas, time);
        let cell = map.cell_at(mouse.position());
        canvas.rect(map.cell_bounds(cell), Color::RED).outline(1.0);
        canvas
            .text(map.tile("ground", cell).as_ref().map_or("air", |tile| tile.class()), vec2(24.0, 4.0))
            .color(Color::BLACK);
    }
}

#[component]
#[derive(Default)]
struct Coin {
    position: Vec2,
}

#[hooks]
impl Coin {
    fn draw(&self, canvas: &mut Canvas) {
        canvas.circle(self.position, 5.0, Color::YELLOW);
    }
}

fn main() -> engine::Result {
    Island(None).run()
}
