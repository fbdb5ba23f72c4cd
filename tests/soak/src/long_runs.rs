//! Nothing may grow with time.

use crate::{ASSETS, FONT, only, sketch};
use engine::{prelude::*, testing::TestGame};
use std::{fs, time::Duration};

/// KiB in memory, GL objects, threads and open files.
fn usage<G: Game>(game: &TestGame<G>) -> [usize; 4] {
    let status = fs::read_to_string("/proc/self/status").unwrap();
    let field = |name| status.split_once(name).unwrap().1.split_whitespace().next().unwrap().parse().unwrap();
    let files = fs::read_dir("/proc/self/fd").unwrap().count();
    [field("VmRSS:"), game.service::<Graphics>().stats().gl_objects, field("Threads:"), files]
}

/// Compares the most that was used in the second tenth of the frames with the most in all the later ones.
fn stays_flat<G: Game>(name: &str, mut game: TestGame<G>, frames: u64, mut play: impl FnMut(&mut TestGame<G>, u64)) {
    let mut most = [[0; 4]; 3];
    for frame in 0..frames {
        play(&mut game, frame);
        assert!(!game.step().has_ended());
        if frame % 100 == 0 {
            // A test keeps these until it asks.
            drop((game.take_sounds_played(), game.take_samples_mixed()));
            let period = &mut most[(frame * 10 / frames).min(2) as usize];
            period.iter_mut().zip(usage(&game)).for_each(|(most, now)| *most = now.max(*most));
        }
    }
    let [_, early, late] = most;
    let cells: String = early.iter().zip(late).map(|(early, late)| format!(" {early} → {late} |")).collect();
    println!("| {name} |{cells}");
    assert!(late[0] <= early[0] + early[0] / 20 && (1..4).all(|part| late[part] <= early[part]), "it grows");
}

const MILLION: u64 = 1_000_000;
/// Or a game's least size. At its usual one, a million frames would take hours without a GPU.
const TINY: (u32, u32) = (64, 36);

pub fn asteroids() {
    let game = TestGame::setup(asteroids::Asteroids::default())
        .options(only(&["asteroids", "console", "screen_fx"]).size(TINY));
    stays_flat("Asteroids' demo, a million frames", game.start(), MILLION, |_, _| ());
}

/// It has no demo, so this runs right, jumps at random and starts the next level or the first again.
pub fn platformer() {
    let game = TestGame::setup(platformer::Platformer::default()).options(only(&["platformer"]).size(TINY));
    let random = Random::with_seed(1);
    stays_flat("the platformer, a million frames", game.start(), MILLION, |game, frame| {
        _ = if random.chance(0.1) { game.release(Key::Space) } else { game.press(Key::Space) };
        if frame % 200 == 0 {
            game.press(Key::D).tap(Key::Enter);
        }
    });
}

pub fn pong() {
    let game = TestGame::setup(pong::Pong::new(pong::Start::default())).options(only(&["pong"]).size(TINY));
    stays_flat("pong against the computer, a million frames", game.start(), MILLION, |_, _| ());
}

pub fn cycles() {
    let [png, wav] = ["tiles.png", "coin.wav"].map(|name| fs::read(format!("{ASSETS}/{name}")).unwrap());
    let (ttf, mut cycle) = (fs::read(FONT).unwrap(), 0);
    let game = sketch(move |canvas, cx| {
        cycle += 1;
        let own = Texture::decode(&png).unwrap();
        own.set_wrap(Wrap::Repeat);
        canvas.sprite(&own, Vec2::ZERO);
        canvas.sprite(&Texture::decode(&png).unwrap(), Vec2::ZERO);
        canvas.sprite(&RenderTarget::new((8 + cycle % 50, 8)).with_depth(), Vec2::ZERO);
        canvas.text("Ag", Vec2::ZERO).font(&Font::decode(ttf.clone()).unwrap()).size(40.0);
        cx.get_service::<Audio>().unwrap().play(&Sound::decode(wav.clone()).unwrap());
    });
    stays_flat("a new texture, font, sound and target, 100,000 times", game, 100_000, |_, _| ());
}

#[game]
struct Calendar(u64, Duration);

#[hooks]
impl Calendar {
    fn update(&mut self, time: &GameTime) {
        *self = Self(self.0 + 1, time.total());
    }
}

pub fn month() {
    let mut game = TestGame::setup(Calendar(0, Duration::ZERO)).options(only(&[])).without_drawing().start();
    let (random, month) = (Random::with_seed(1), Duration::from_secs(30 * 24 * 3600));
    let mut left = month;
    while !left.is_zero() {
        let frame = Duration::from_nanos(random.range(1..250_000_000)).min(left);
        left -= frame;
        game.frame(frame);
    }
    let Calendar(steps, total) = *game.game();
    println!("Thirty days of uneven frames ran {steps} steps, and `total` is {total:?}.");
    assert_eq!((steps, total), (month.as_secs() * 60, month));
}
