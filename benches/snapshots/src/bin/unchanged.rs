//! A frame with nothing in it, in games that keep a history. Each but the first has one large thing that does not change.

use engine::{navigation::NavGrid, prelude::*, testing::TestGame};
use timing::compare;

#[game(plugins = [])]
struct Land {
    steps: u32,
    grid: NavGrid,
    heights: Vec<f32>,
}

#[hooks]
impl Land {
    fn update(&mut self, _: &Atlas) {
        self.steps += 1;
    }
}

#[service]
#[derive(Default)]
struct Atlas(Vec<String>);

#[component]
struct Wall(Rect);

fn main() {
    let grid = |side| NavGrid::new(Rect::new(0.0, 0.0, side, side), 1.0).unwrap();
    let [mut bare, mut with_grid, mut with_service, mut with_walls, mut with_field] = [(); 5].map(|()| {
        let land = Land { steps: 0, grid: grid(1.0), heights: Vec::new() };
        TestGame::setup(land).options(Options::new().size((64, 64)).rewind(10.0)).start()
    });
    with_grid.game_mut().grid = grid(1024.0);
    with_service.service_mut::<Atlas>().0 = vec!["a place".into(); 100_000];
    (0..10_000).for_each(|_| _ = with_walls.cx().add_component(Wall(Rect::default())));
    with_field.game_mut().heights = vec![1.0; 1 << 18];
    let mut works: [timing::Work<'_>; 5] = [
        ("no large state", &mut || _ = bare.step()),
        ("a NavGrid of 1024 x 1024", &mut || _ = with_grid.step()),
        ("a service with 100,000 strings", &mut || _ = with_service.step()),
        ("10,000 components", &mut || _ = with_walls.step()),
        ("1 MiB of numbers beside a field that changes", &mut || _ = with_field.step()),
    ];
    compare("state that does not change", 64, &mut works);
}
