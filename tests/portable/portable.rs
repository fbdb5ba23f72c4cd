//! What differs between systems, as a game's own tests would meet it.

use engine::{prelude::*, testing::TestGame};

#[game(size = (32, 32))]
struct Square(Color);

#[hooks]
impl Square {
    fn draw(&self, canvas: &mut Canvas) {
        canvas.rect(Rect::new(8.0, 8.0, 16.0, 16.0), self.0);
    }
}

#[test]
fn games_draw_on_several_threads_at_once() {
    let colors = [Color::RED, Color::GREEN, Color::BLUE, Color::WHITE];
    let all_started = std::sync::Barrier::new(colors.len());
    std::thread::scope(|scope| {
        for color in colors {
            let all_started = &all_started;
            scope.spawn(move || {
                let started = TestGame::setup(Square(color)).try_start();
                all_started.wait();
                assert_eq!(started.unwrap().steps(5).screenshot().pixel(16, 16), Some(color));
            });
        }
    });
}

#[test]
fn two_games_take_turns_on_one_thread() {
    let mut games = [Color::RED, Color::GREEN].map(|color| TestGame::start(Square(color)));
    games.iter_mut().for_each(|game| _ = game.step());
    assert_eq!(games.map(|game| game.screenshot().pixel(16, 16)), [Some(Color::RED), Some(Color::GREEN)]);
}

#[cfg(windows)]
#[test]
fn a_save_waits_for_a_scanner_that_holds_the_file() {
    use std::os::windows::fs::OpenOptionsExt;
    #[stored]
    #[derive(Default)]
    struct Level(u8);

    let test = TestGame::setup(Square(Color::RED)).without_drawing().start();
    let storage = test.service::<Storage>();
    storage.save("a", &Level(1)).unwrap();
    // It lets others do nothing, and then only read.
    for (share_mode, level) in [(0, 2), (1, 3)] {
        let held = std::fs::File::options().read(true).share_mode(share_mode).open(storage.folder().join("a.json"));
        let held = held.unwrap();
        std::thread::spawn(move || (std::thread::sleep(std::time::Duration::from_millis(100)), drop(held)));
        storage.save("a", &Level(level)).unwrap();
        assert_eq!(storage.load_or_default::<Level>("a").0, level);
    }
}
