//! Saving must grow linearly, and take at most four times the file's size in memory.

use crate::only;
use cpu_time::ThreadTime;
use engine::{navigation::NavGrid, prelude::*, snapshots::Timeline, storage::OldValue, testing::TestGame};
use std::{collections::HashMap, fs, path::Path, time::Duration};

#[stored(version = 2, migrate = from_first)]
#[derive(Clone)]
struct Item {
    name: String,
    place: Vec2,
    charges: Option<u8>,
}

fn from_first(old: &OldValue) -> engine::Result<Item> {
    old.read()
}

#[stored]
#[derive(Clone)]
#[serde(tag = "kind")]
enum Order {
    Walk { to: Vec2 },
}

#[stored]
#[derive(Clone, Default)]
struct Goods {
    grid: NavGrid,
    items: Vec<Item>,
    orders: Vec<Order>,
    heights: Vec<f32>,
    cells: HashMap<IVec2, u16>,
    diary: String,
    textures: Vec<Texture>,
}

#[component(game = Store)]
struct Crate {
    place: Vec2,
    health: u8,
}

#[game]
#[derive(Default)]
struct Store(Goods);

/// Fills the game with about this many values. The folder is for its assets.
type Fill = fn(&mut TestGame<Store>, usize, &Path);

fn grid(game: &mut TestGame<Store>, count: usize, _: &Path) {
    let side = (count as f32 * 4.194_304).sqrt().round();
    game.game_mut().0.grid = NavGrid::new(Rect::new(0.0, 0.0, side, side), 1.0).unwrap();
}

fn items(game: &mut TestGame<Store>, count: usize, _: &Path) {
    let item = |number| Item { name: format!("item {number}"), place: Vec2::splat(number as f32), charges: None };
    game.game_mut().0.items = (0..count / 10).map(item).collect();
}

fn orders(game: &mut TestGame<Store>, count: usize, _: &Path) {
    game.game_mut().0.orders = (0..count / 10).map(|number| Order::Walk { to: Vec2::splat(number as f32) }).collect();
}

fn heights(game: &mut TestGame<Store>, count: usize, _: &Path) {
    let random = Random::with_seed(1);
    game.game_mut().0.heights = (0..count).map(|_| random.range(0.0..100.0)).collect();
}

fn cells(game: &mut TestGame<Store>, count: usize, _: &Path) {
    game.game_mut().0.cells = (0..count as i32 / 4).map(|number| (ivec2(number % 500, number / 500), 7)).collect();
}

fn diary(game: &mut TestGame<Store>, count: usize, _: &Path) {
    game.game_mut().0.diary = "Dear diary. ".repeat(count);
}

fn made_textures(game: &mut TestGame<Store>, count: usize, _: &Path) {
    game.game_mut().0.textures = (0..count / 50).map(|_| Texture::from_rgba((2, 2), [255; 16]).unwrap()).collect();
}

fn loaded_textures(game: &mut TestGame<Store>, count: usize, folder: &Path) {
    fs::create_dir_all(folder.join("art/items")).unwrap();
    for number in 0..count / 50 {
        let path = format!("art/items/{number}.png");
        Image::new((1, 1), Color::RED).unwrap().save_png(folder.join(&path)).unwrap();
        let texture = game.service::<Content>().load(path).unwrap();
        game.game_mut().0.textures.push(texture);
    }
}

fn crates(game: &mut TestGame<Store>, count: usize, _: &Path) {
    for number in 0..count / 10 {
        game.cx().add_component(Crate { place: Vec2::splat(number as f32), health: 3 });
    }
}

#[derive(Clone, Copy)]
enum Kind {
    Save,
    Snapshot,
}

struct Cost {
    seconds: f64,
    /// The most that was held at once, over the file's size.
    memory: f64,
    seconds_to_load: f64,
}

fn timed(work: impl FnOnce()) -> f64 {
    let start = ThreadTime::now();
    work();
    start.elapsed().as_secs_f64()
}

/// The best times and the worst memory of five saves to one slot, each with a load.
fn cost(fill: Fill, count: usize, kind: Kind) -> Cost {
    let folder = tempfile::tempdir().unwrap();
    let content = Content::in_folder(folder.path());
    let setup = TestGame::setup(Store::default()).options(only(&[])).services(|services| _ = services.add(content));
    let mut game = setup.without_drawing().start();
    fill(&mut game, count, folder.path());
    let file = game.step().service::<Storage>().folder().join(match kind {
        Kind::Save => "a.json",
        Kind::Snapshot => "a.snapshot",
    });
    let mut cost = Cost { seconds: f64::MAX, memory: 0.0, seconds_to_load: f64::MAX };
    for _ in 0..5 {
        let mut seconds = 0.0;
        let taken = allocation_counter::measure(|| {
            seconds = timed(|| match kind {
                Kind::Save => game.service::<Storage>().save("a", &game.game().0).unwrap(),
                Kind::Snapshot => ask(&mut game, |timeline| timeline.save("a")),
            });
        });
        let seconds_to_load = timed(|| match kind {
            Kind::Save => drop(game.service::<Storage>().load::<Goods>("a").unwrap()),
            Kind::Snapshot => ask(&mut game, |timeline| timeline.load("a")),
        });
        cost.seconds = cost.seconds.min(seconds);
        cost.seconds_to_load = cost.seconds_to_load.min(seconds_to_load);
        cost.memory = cost.memory.max(taken.bytes_max as f64 / fs::metadata(&file).unwrap().len() as f64);
        game.step();
    }
    cost
}

fn ask(game: &mut TestGame<Store>, request: fn(&Timeline)) {
    request(&game.service());
    game.frame(Duration::ZERO);
}

pub fn run() {
    let both = &[Kind::Save, Kind::Snapshot][..];
    let all: [(&str, Fill, &[Kind]); 9] = [
        ("a `NavGrid` of 2,048 × 2,048", grid, both),
        ("100,000 structs with a version", items, both),
        ("100,000 variants with a `tag`", orders, both),
        ("a million floats", heights, both),
        ("a map of 250,000 cells", cells, both),
        ("12 MB of text", diary, both),
        ("20,000 textures made in code", made_textures, both),
        ("20,000 loaded textures", loaded_textures, both),
        ("100,000 components", crates, &[Kind::Snapshot]),
    ];
    let mut worst_growth = 0.0_f64;
    let mut worst_memory = 0.0_f64;
    for (name, fill, kinds) in all {
        for &kind in kinds {
            let [tenth, whole] = [100_000, 1_000_000].map(|count| cost(fill, count, kind));
            let saving = whole.seconds / tenth.seconds;
            let loading = whole.seconds_to_load / tenth.seconds_to_load;
            let kind = if matches!(kind, Kind::Save) { "save" } else { "snapshot" };
            let millis = [whole.seconds, whole.seconds_to_load].map(|seconds| seconds * 1e3);
            println!(
                "| {name} | {kind} | {:.1} | {saving:.1} | {loading:.1} | {:.0} | {:.0} |",
                whole.memory, millis[0], millis[1]
            );
            worst_growth = worst_growth.max(saving).max(loading);
            worst_memory = worst_memory.max(whole.memory);
        }
    }
    assert!(worst_growth < 30.0, "saving or loading grows faster than its input");
    // To the one decimal that is printed.
    assert!(worst_memory < 4.05, "saving takes more than four times the file's size in memory");
}
