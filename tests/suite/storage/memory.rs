//! Saving takes at most four times the file's size in memory. The growth benchmark has more kinds, and their times.

use super::*;
use engine::{navigation::NavGrid, snapshots::Timeline};

#[stored]
#[derive(Clone, Default)]
struct Level {
    grid: NavGrid,
    names: BTreeMap<u32, String>,
}

#[component(game = Keep)]
struct Pebble(Vec2);

#[game]
struct Keep(Level);

#[test]
fn a_save_and_a_snapshot_do_also_over_a_file_that_was_never_loaded() {
    let folder = tempdir().unwrap();
    for round in 0..2 {
        let grid = NavGrid::new(Rect::new(0.0, 0.0, 300.0, 300.0), 1.0).unwrap();
        let names = (0..1000).map(|number| (number, format!("the stone {}", number + round))).collect();
        let mut test =
            setup(Keep(Level { grid, names })).options(small().data_folder(folder.path())).without_drawing().start();
        for _ in 0..2000 {
            test.cx().add_component(Pebble(Vec2::ONE));
        }
        test.step();
        let save = allocation_counter::measure(|| test.service::<Storage>().save("a", &test.game().0).unwrap());
        test.service::<Timeline>().save("a");
        let snapshot = allocation_counter::measure(|| _ = test.frame(Duration::ZERO));
        for (taken, name) in [(save, "a.json"), (snapshot, "a.snapshot")] {
            let size = fs::metadata(folder.path().join(name)).unwrap().len();
            assert!(taken.bytes_max <= 4 * size, "{name} has {size} bytes, and took {}", taken.bytes_max);
        }
    }
}
