//! Asteroids, with saucers and a glow. A and D or the arrows turn, W or Up thrusts, Space fires, P pauses, and F11 fills
//! the screen.

mod autopilot;
pub mod bullet;
mod cheats;
pub mod controls;
mod debris;
mod hud;
pub mod rock;
pub mod saucer;
pub mod score;
pub mod ship;
mod sky;
mod sounds;
pub mod space;

use bullet::Bullet;
use controls::Action;
use engine::{
    input::{Touch, Touches},
    prelude::*,
};
use rock::Rock;
use saucer::Saucer;
use score::Score;
use ship::{Pilot, Ship};

const SECONDS_BETWEEN_SHIPS: f32 = 2.0;
const SECONDS_BETWEEN_WAVES: f32 = 2.0;
const SECONDS_BETWEEN_SAUCERS: f32 = 22.0;

/// What the player is looking at.
#[stored]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Screen {
    /// The title, with the computer playing behind it.
    #[default]
    Title,
    /// A game.
    Playing,
    /// The rocks drift on without a ship.
    GameOver,
}

/// The rules: waves, lives, and the way from one screen to the next.
#[game(
    title = "Asteroids",
    id = "asteroids",
    icon = include_bytes!("../assets/icon.png"),
    resolution = space::SIZE.as_uvec2(),
    min_size = (480, 270),
    pause_on_focus_loss,
    embed_assets
)]
#[derive(Default)]
pub struct Asteroids {
    /// What the player is looking at.
    pub screen: Screen,
    /// The wave under way, from 1.
    pub wave: u32,
    seconds_without_ship: f32,
    seconds_without_rocks: f32,
    seconds_without_saucer: f32,
}

#[hooks]
impl Asteroids {
    fn configure(&mut self, services: &mut Services) {
        services.add(controls::touch_pad());
    }

    fn initialize(&mut self, cx: &Context, score: &mut Score, random: &Random) {
        self.begin(Screen::Title, cx, score, random);
    }

    fn update(
        &mut self,
        input: &Bindings<Action>,
        time: &GameTime,
        cx: &Context,
        score: &mut Score,
        random: &Random,
        touches: &Touches,
    ) {
        let is_tapped = touches.all().iter().any(Touch::was_pressed);
        match self.screen {
            Screen::Title if input.was_pressed(Action::Back) => cx.exit(),
            Screen::Title | Screen::GameOver if input.was_pressed(Action::Start) || is_tapped => {
                self.begin(Screen::Playing, cx, score, random)
            }
            Screen::GameOver if input.was_pressed(Action::Back) => self.begin(Screen::Title, cx, score, random),
            Screen::Playing if input.was_pressed(Action::Pause) || input.was_pressed(Action::Back) => cx.pause(),
            _ => {}
        }
        let seconds = time.delta_seconds();
        if absent_for::<Ship>(&mut self.seconds_without_ship, seconds, cx) > SECONDS_BETWEEN_SHIPS {
            self.replace_ship(cx, score, random);
        }
        if absent_for::<Rock>(&mut self.seconds_without_rocks, seconds, cx) > SECONDS_BETWEEN_WAVES {
            self.next_wave(cx, random);
        }
        if absent_for::<Saucer>(&mut self.seconds_without_saucer, seconds, cx) > SECONDS_BETWEEN_SAUCERS {
            cx.add_component(Saucer::entering(self.wave, random));
        }
    }

    fn unload_content(&self, score: &mut Score, storage: &Storage) {
        score.save(storage);
    }

    fn paused_update(&mut self, input: &Bindings<Action>, cx: &Context, score: &mut Score, random: &Random) {
        if input.was_pressed(Action::Back) {
            self.begin(Screen::Title, cx, score, random);
        }
        if [Action::Pause, Action::Start, Action::Back].iter().any(|&action| input.was_pressed(action)) {
            cx.resume();
        }
    }
}

impl Asteroids {
    fn begin(&mut self, screen: Screen, cx: &Context, score: &mut Score, random: &Random) {
        log::info!("screen: {screen:?}");
        // The demo starts at a busier wave.
        *self = Self { screen, wave: if screen == Screen::Title { 4 } else { 0 }, ..Self::default() };
        cx.remove_components::<Ship>();
        cx.remove_components::<Rock>();
        cx.remove_components::<Bullet>();
        cx.remove_components::<Saucer>();
        score.restart(screen == Screen::Playing);
        self.replace_ship(cx, score, random);
        self.next_wave(cx, random);
    }

    fn replace_ship(&mut self, cx: &Context, score: &mut Score, random: &Random) {
        match self.screen {
            Screen::GameOver => {}
            Screen::Title if score.ships == 0 => self.begin(Screen::Title, cx, score, random),
            Screen::Playing if score.ships == 0 => {
                log::info!("screen: GameOver");
                self.screen = Screen::GameOver;
            }
            Screen::Title => _ = cx.add_component(Ship::new(Pilot::Computer)),
            Screen::Playing => _ = cx.add_component(Ship::new(Pilot::Player)),
        }
    }

    fn next_wave(&mut self, cx: &Context, random: &Random) {
        self.wave += 1;
        let ship = cx.get_component::<Ship>().map_or(space::SIZE / 2.0, |ship| ship.body.position);
        for _ in 0..(3 + self.wave).min(11) {
            // Far enough from the ship that the player has time to see it coming.
            let position = ship + random.direction() * random.range(260.0..350.0) * vec2(1.7, 1.0);
            cx.add_component(Rock::new(rock::Size::Large, position, 1.0 + 0.08 * self.wave as f32, random));
        }
    }
}

/// Counts the seconds for which there has been no `C`.
fn absent_for<C: Component>(counter: &mut f32, seconds: f32, cx: &Context) -> f32 {
    *counter = if cx.get_component::<C>().is_some() { 0.0 } else { *counter + seconds };
    *counter
}
