//! Scenes in which a cache or an unrelated count could make the cost jump, at 1, 10 and 100 times their size.

use crate::{ASSETS, Sketch, sketch};
use cpu_time::ThreadTime;
use engine::{prelude::*, testing::TestGame};
use std::fs;

/// Sets a scene up, and gives the work that is timed.
type Scene = fn(usize) -> Work;
type Work = Box<dyn FnMut()>;

fn frames(mut game: TestGame<Sketch>, count: u64) -> Work {
    Box::new(move || _ = game.steps(count))
}

fn ideographs(count: usize) -> Work {
    let font = Font::decode(fs::read("/usr/share/fonts/truetype/wqy/wqy-microhei.ttc").unwrap()).unwrap();
    let all = move || ('\u{4e00}'..='\u{9fa5}').cycle().take(count);
    frames(sketch(move |canvas, _| all().for_each(|it| _ = canvas.text(it, Vec2::ZERO).font(&font).size(64.0))), 4)
}

fn sizes(count: usize) -> Work {
    let all = move || (0..count).map(move |index| 12.0 + 68.0 * index as f32 / count as f32);
    let line = |canvas: &mut Canvas, size| {
        _ = canvas.text("ABCDEFGHIJKLM\nnopqrstuvwxyz", Vec2::ZERO).size(size).wrap(256.0).line_spacing(0.0)
    };
    frames(sketch(move |canvas, _| all().for_each(|size| line(canvas, size))), 4)
}

fn numbers(count: usize, size_at: fn(f32) -> f32) -> Work {
    let draw = move |canvas: &mut Canvas, cx: &Context| {
        for number in 0..count {
            let age = (cx.time().total_seconds() + number as f32 * 0.618).fract();
            canvas.text(number % 1000, vec2(number as f32 * 0.37 % 100.0, 0.0)).size(size_at(age));
        }
    };
    frames(sketch(draw), 10)
}

fn unbroken_word(count: usize) -> Work {
    let random = Random::with_seed(1);
    Box::new(move || {
        let word = String::from_iter((0..count).map(|_| char::from(random.range(b'a'..=b'z'))));
        Font::default().measure_wrapped(&word, 16.0, 1000.0);
    })
}

#[component]
struct Idle;

#[component]
struct Bullet(u32);

#[hooks]
impl Bullet {
    fn update(&mut self, this: &This) {
        self.0 -= 1;
        if self.0 == 0 {
            this.remove();
        }
    }
}

fn bullets_beside(idle: usize) -> Work {
    let mut game = sketch(|_, _| ());
    (0..idle).for_each(|_| _ = game.cx().add_component(Idle));
    game.cx().add_component(Bullet(u32::MAX));
    Box::new(move || {
        for _ in 0..300 {
            (0..50).for_each(|_| _ = game.cx().add_component(Bullet(2)));
            assert!((0..20).all(|_| game.cx().components::<Bullet>().count() > 50));
            game.step();
        }
    })
}

fn scene_change(kept: usize) -> Work {
    let mut game = sketch(|_, _| ());
    Box::new(move || {
        game.service::<Scenes>().replace(Idle);
        game.step();
        let handles = Vec::from_iter((0..kept).map(|_| game.cx().add_component(Idle)));
        handles.iter().for_each(|&handle| game.service::<Scenes>().keep(handle));
        game.service::<Scenes>().replace(Idle);
        game.step();
        handles.into_iter().for_each(|handle| _ = game.cx().remove_component(handle));
    })
}

fn distant_chunks(distance: usize) -> Work {
    let chunk = |at| format!(r#"<chunk x="{at}" y="{at}" width="16" height="16">{}</chunk>"#, "1,".repeat(256));
    let map = format!(
        r#"<map version="1.10" orientation="isometric" infinite="1" width="1" height="1" tilewidth="16" tileheight="8">
<tileset firstgid="1" source="{ASSETS}/tiles.tsx"/><layer width="1" height="1"><data encoding="csv">{}{}</data></layer></map>"#,
        chunk(0),
        chunk(distance)
    );
    let (folder, game) = (tempfile::tempdir().unwrap(), sketch(|_, _| ()));
    fs::write(folder.path().join("map.tmx"), map).unwrap();
    let map: TileMap = game.service::<Content>().load(folder.path().join("map.tmx")).unwrap();
    game.game_mut().0 = Box::new(move |canvas, cx| {
        canvas.set_camera(&Camera::new(map.bounds().center()).with_zoom(16.0 / distance as f32));
        map.draw(canvas, &cx.time());
    });
    frames(game, 100)
}

fn loads_of_one_path(count: usize) -> Work {
    Box::new(move || {
        let mut game = TestGame::setup(Sketch(Box::new(|_, _| ()))).options(crate::only(&[])).without_drawing().start();
        let load = |_| game.service::<Content>().load_in_background::<Sound>(format!("{ASSETS}/theme.ogg"));
        let _held = Vec::from_iter((0..count).map(load));
        while !game.step().service::<Content>().progress().is_done() {
            std::thread::sleep(std::time::Duration::from_millis(100));
        }
    })
}

/// Seconds on the game's thread: the least of five tries, once the caches are warm.
fn cost(mut work: Work) -> f64 {
    (0..3).for_each(|_| work());
    let try_once = |_| {
        let start = ThreadTime::now();
        work();
        start.elapsed().as_secs_f64()
    };
    (0..5).map(try_once).fold(f64::MAX, f64::min)
}

pub fn run() {
    // The last number is what ten times the size should cost.
    let all: [(&str, Scene, usize, f64); 8] = [
        ("600 Chinese characters at 64 pixels", ideographs, 600, 10.0),
        ("68 sizes of Latin letters", sizes, 68, 10.0),
        ("1,000 numbers that grow from 20 to 60 pixels", |count| numbers(count, |age| 20.0 + 40.0 * age), 1000, 10.0),
        ("2,000 letters wrapped with no space", unbroken_word, 2000, 10.0),
        ("a change of scene that keeps 10,000 components", scene_change, 10_000, 10.0),
        ("40 background loads of one path", loads_of_one_path, 40, 10.0),
        ("100 bullets beside 100,000 idle components", bullets_beside, 100_000, 1.0),
        ("two chunks of an isometric map, 1,600 cells apart", distant_chunks, 1600, 1.0),
    ];
    let mut worst = 0.0_f64;
    for (name, scene, size, expected) in all {
        let [usual, tenfold, hundredfold] = [1, 10, 100].map(|factor| cost(scene(size * factor)));
        println!("| {name} | {:.1} | {:.1} |", tenfold / usual, hundredfold / usual);
        worst = worst.max(tenfold / usual / expected).max(hundredfold / tenfold / expected);
    }
    let growing = cost(numbers(1000, |age| 20.0 + 40.0 * age)) / cost(numbers(1000, |_| 40.0));
    let crowded = cost(bullets_beside(100_000)) / cost(bullets_beside(0));
    println!(
        "Growing numbers cost {growing:.1} times those of one size, and bullets in a crowd {crowded:.1} times those alone."
    );
    assert!(worst.max(growing).max(crowded) < 3.0, "a cost jumps");
}
