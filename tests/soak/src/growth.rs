//! Ten times as much must cost about ten times as much.

use crate::{ASSETS, Sketch, loading, sketch};
use cpu_time::ThreadTime;
use engine::{prelude::*, testing::TestGame};
use std::fs;

#[component]
struct Speck(u32);

#[hooks]
impl Speck {
    fn update(&mut self, this: &This, random: &Random) {
        self.0 += 1;
        this.set_draw_order(random.range(0..100));
        if self.0 == 4 {
            this.remove();
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.circle(Vec2::ZERO, 2.0, Color::WHITE);
    }
}

fn components(game: &mut TestGame<Sketch>, count: usize) {
    (0..count).for_each(|_| _ = game.cx().add_component(Speck(0)));
    game.steps(5);
}

fn sprites(game: &mut TestGame<Sketch>, count: usize) {
    let textures = Vec::from_iter((0..count / 100).map(|_| Texture::from_rgba((4, 4), [255; 64]).unwrap()));
    game.game_mut().0 =
        Box::new(move |canvas, _| textures.iter().cycle().take(count).for_each(|it| _ = canvas.sprite(it, Vec2::ZERO)));
    game.steps(20);
}

fn glyphs(game: &mut TestGame<Sketch>, count: usize) {
    let text = "Zoë's words wrap, and so does averyveryverylongoneindeed. ".repeat(count / 58);
    game.game_mut().0 =
        Box::new(move |canvas, _| _ = canvas.text(&text, Vec2::ZERO).size(12.0).line_spacing(0.0).wrap(150.0));
    game.steps(5);
}

fn tiles(game: &mut TestGame<Sketch>, count: usize) {
    let (folder, side) = (tempfile::tempdir().unwrap(), count.isqrt());
    let size = format!(r#"width="{side}" height="{side}""#);
    let map = format!(
        r#"<map version="1.10" orientation="orthogonal" {size} tilewidth="16" tileheight="16">
<tileset firstgid="1" source="{ASSETS}/tiles.tsx"/><layer {size}><data encoding="csv">{}</data></layer></map>"#,
        "1,".repeat(side * side)
    );
    fs::write(folder.path().join("map.tmx"), map).unwrap();
    let map: TileMap = game.service::<Content>().load(folder.path().join("map.tmx")).unwrap();
    game.game_mut().0 = Box::new(move |canvas, cx| {
        canvas.scale(16.0 / side as f32);
        map.draw(canvas, &cx.time());
    });
    game.steps(5);
}

fn actions(game: &mut TestGame<Sketch>, count: usize) {
    let thread = game.service::<GameThread>().clone();
    (0..count).for_each(|number| _ = thread.post(move |cx| cx.emit(number)));
    game.steps(2);
}

type Work = fn(&mut TestGame<Sketch>, usize);

/// The least of five tries: seconds on the game's thread, and the most bytes held.
fn cost(work: Work, count: usize) -> [f64; 2] {
    let try_once = |_| {
        let mut game = sketch(|_, _| ());
        work(&mut game, 1000);
        let start = ThreadTime::now();
        let bytes = allocation_counter::measure(|| work(&mut game, count)).bytes_max;
        [start.elapsed().as_secs_f64(), bytes as f64]
    };
    (0..5).map(try_once).fold([f64::MAX; 2], |least, cost| [0, 1].map(|part| least[part].min(cost[part])))
}

pub fn run() {
    let all: [(&str, Work); 13] = [
        ("components added, reordered, drawn and removed", components),
        ("sprites, with a texture for each hundred", sprites),
        ("glyphs in one wrapped text", glyphs),
        ("tiles loaded and drawn", tiles),
        ("posted actions", actions),
        ("objects in a TMX map, a tenth as many", loading::tmx_objects),
        ("objects in a JSON map, a tenth as many", loading::json_objects),
        ("stacked tiles in an LDtk level, a tenth as many", loading::ldtk_tiles),
        ("frames in a JSON atlas, a tenth as many", loading::json_frames),
        ("regions in a libGDX atlas, a tenth as many", loading::libgdx_regions),
        ("numbers in a JSON data file", loading::json_data),
        ("numbers in a TOML data file", loading::toml_data),
        ("numbers in a RON data file", loading::ron_data),
    ];
    let mut worst = 0.0_f64;
    for (name, work) in all {
        let [usual, tenfold] = [100_000, 1_000_000].map(|count| cost(work, count));
        let [time, memory] = [0, 1].map(|part| tenfold[part] / usual[part]);
        println!("| {name} | {time:.1} | {memory:.1} |");
        worst = worst.max(time).max(memory);
    }
    // Caches and a `Vec` that doubles can make up a factor of two or three. Quadratic growth would give 100.
    assert!(worst < 30.0, "something grows faster than its input");
}
