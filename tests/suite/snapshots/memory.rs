//! The history's cap. The engine watches the whole process grow, so each of these tests runs in one of its own.

use super::*;
use std::collections::HashMap;

const CAP_MEBIBYTES: u32 = 32;

/// The test's name is that of its thread.
fn in_own_process(work: impl FnOnce()) {
    const MARK: &str = "IS_ALONE";
    if std::env::var_os(MARK).is_some() {
        return work();
    }
    let mut again = std::process::Command::new(std::env::current_exe().unwrap());
    let output = again.args(["--exact", std::thread::current().name().unwrap()]).env(MARK, "1").output().unwrap();
    assert_mentions(String::from_utf8_lossy(&output.stdout), &["1 passed"]);
}

/// Gives the most mebibytes that the history has held.
fn peak_of<G: Game>(game: G, steps: u64) -> (TestGame<G>, f64) {
    let options = small().rewind(30.0).rewind_mebibytes(CAP_MEBIBYTES);
    let mut test = setup(game).options(options).start();
    test.step();
    let counted = allocation_counter::measure(|| _ = test.steps(steps));
    (test, counted.bytes_max as f64 / f64::from(1 << 20))
}

#[derive(Clone)]
struct Unseen(Vec<Vec<u8>>);

#[game]
struct Hoard {
    steps: u32,
    heap: Unseen,
    /// The number and the size of the blocks that it has from step 100 on.
    later: (usize, usize),
}

#[hooks]
impl Hoard {
    fn update(&mut self) {
        self.steps += 1;
        if self.steps == 100 {
            self.heap.0 = vec![vec![1; self.later.1]; self.later.0];
        }
    }
}

fn assert_capped(later: (usize, usize)) {
    in_own_process(|| {
        let (mut test, peak) = peak_of(Hoard { steps: 0, heap: Unseen(vec![vec![1; 1000]]), later }, 600);
        assert!(peak <= f64::from(CAP_MEBIBYTES), "{peak} MiB");
        assert!(peak > f64::from(CAP_MEBIBYTES) / 2.0, "{peak} MiB");
        ask(&mut test, |timeline| timeline.rewind(550));
        assert_eq!(test.game().steps, 51);
    });
}

#[test]
fn the_cap_holds_for_a_large_block_that_cannot_be_seen() {
    assert_capped((1, 1 << 20));
}

#[test]
fn the_cap_holds_for_many_small_blocks_that_cannot_be_seen() {
    assert_capped((2000, 200));
}

#[test]
fn the_cap_holds_for_a_hash_map_that_has_shrunk() {
    #[game]
    struct Register(HashMap<u64, u64>);

    #[hooks]
    impl Register {
        fn update(&mut self) {
            *self.0.entry(0).or_default() += 1;
        }
    }

    in_own_process(|| {
        let mut map = HashMap::from_iter((0..50_000).map(|key| (key, key)));
        map.retain(|&key, _| key < 10);
        let (_test, peak) = peak_of(Register(map), 200);
        assert!(peak <= f64::from(CAP_MEBIBYTES) + 2.0, "{peak} MiB");
    });
}

#[test]
fn the_cap_holds_for_a_thousand_buttons() {
    #[game]
    struct Switchboard;

    #[hooks]
    impl Switchboard {
        fn update(&self, ui: &engine::ui::Ui) {
            for number in 0..1000 {
                ui.button(format_args!("{number}")).at(Vec2::splat(500.0));
            }
        }
    }

    in_own_process(|| {
        let (_, peak) = peak_of(Switchboard, 80);
        assert!(peak <= f64::from(CAP_MEBIBYTES) + 4.0, "{peak} MiB");
    });
}

#[test]
fn large_state_that_does_not_change_is_held_once() {
    #[derive(Clone, Copy, PartialEq)]
    enum Ground {
        Grass,
    }

    #[game]
    struct Land {
        steps: u32,
        grid: engine::navigation::NavGrid,
        heights: Vec<f32>,
        ground: Vec<Ground>,
    }

    #[hooks]
    impl Land {
        fn initialize(&self, _: &Lore, cx: &Context) {
            (0..20_000).for_each(|number| _ = cx.add_component(Wall(number)));
        }

        fn update(&mut self, lore: &Lore) {
            self.steps += lore.0.len().min(1) as u32;
        }
    }

    #[service(game = Land)]
    struct Lore(Vec<String>);

    impl Default for Lore {
        fn default() -> Self {
            Self(vec!["once upon a time".into(); 20_000])
        }
    }

    #[component(game = Land)]
    struct Wall(#[allow(dead_code)] u32);

    #[hooks]
    impl Wall {
        fn draw(&self) {}
    }

    let grid = engine::navigation::NavGrid::new(Rect::new(0.0, 0.0, 1024.0, 1024.0), 1.0).unwrap();
    let land = Land { steps: 0, grid, heights: vec![0.0; 1 << 18], ground: vec![Ground::Grass; 1 << 15] };
    let (test, peak) = peak_of(land, 60);
    assert!(peak < 0.5, "{peak} MiB");
    assert_eq!(test.service::<Timeline>().steps_kept(), 61);
}
