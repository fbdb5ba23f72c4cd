//! Foxglove, a small platform game. A and D or the arrows run, Space jumps, and Escape pauses.
//! R turns time back, F5 saves and F9 loads.

pub mod controls;
mod effects;
pub mod enemy;
pub mod hero;
pub mod level;
pub mod menus;
mod pickups;
pub mod saved;
mod time_travel;

use engine::prelude::*;

/// The game's virtual resolution.
pub const SCREEN: Vec2 = vec2(480.0, 270.0);

/// The game. It starts the title screen and the music, and holds the camera.
#[game(
    title = "Foxglove",
    id = "platformer",
    icon = include_bytes!("../assets/icon.png"),
    size = (1440, 810),
    resolution = SCREEN.as_uvec2(),
    filter = Filter::Nearest,
    rewind = 10.0,
    embed_assets
)]
#[derive(Default)]
pub struct Platformer {
    /// Where the camera looked in the last step and in this one.
    focus: [Vec2; 2],
}

#[hooks]
impl Platformer {
    fn configure(&mut self, services: &mut Services) {
        services.add(controls::touch_pad());
    }

    fn load_content(&self, content: &Content, audio: &Audio, scenes: &Scenes, _: &saved::Profile) -> engine::Result {
        audio.play_music(&content.load("sounds/theme.ogg")?).looped().fade_in(1.0);
        scenes.push(menus::Title::default());
        Ok(())
    }

    fn update(&mut self) {
        self.focus[0] = self.focus[1];
    }

    fn draw(&self, canvas: &mut Canvas, time: &GameTime) {
        canvas.set_camera(&Camera::new(self.focus[0].lerp(self.focus[1], time.step_fraction())));
    }
}

impl Platformer {
    /// Moves the camera that share of the way to `target`, keeping it inside `world`. 1 is a cut.
    fn look_towards(&mut self, target: Vec2, share: f32, world: Rect) {
        let target = target.min(world.bottom_right() - SCREEN / 2.0).max(world.top_left() + SCREEN / 2.0);
        self.focus[1] = self.focus[1].lerp(target, share);
        if share == 1.0 {
            self.focus[0] = target;
        }
    }
}
