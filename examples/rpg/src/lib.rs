//! Emberwick, a top-down action RPG. WASD or the arrows walk, Space swings the sword and goes on with a talk, and Escape
//! skips one. F5 saves, F9 loads, and F3 shows the bodies.

pub mod area;
mod art;
pub mod controls;
pub mod hero;
pub mod props;
pub mod rat;
pub mod story;

use area::{Area, Place};
use controls::Action;
use engine::{effects::ScreenEffects, prelude::*, scene::*, snapshots::Timeline};

/// The game's virtual resolution.
pub const SCREEN: Vec2 = vec2(384.0, 216.0);

/// The game. It sets the stage, and starts in the village.
#[game(title = "Emberwick", size = (1152, 648), resolution = SCREEN.as_uvec2(), filter = Filter::Nearest, embed_assets)]
pub struct Rpg;

#[hooks]
impl Rpg {
    fn configure(&self, services: &mut Services) {
        services.add(controls::touch_pad());
    }

    fn initialize(&self, layers: &mut Layers, effects: &mut ScreenEffects) -> engine::Result {
        effects.vignette = 0.25;
        layers.set([
            Layer::world("ground"),
            Layer::world("world").y_sorted(),
            Layer::world("debug").unlit(),
            Layer::screen("hud"),
        ])
    }

    fn load_content(&self, content: &Content, scenes: &Scenes) -> engine::Result {
        scenes.push(Area::load(Place::Village, content)?);
        Ok(())
    }

    fn update(&self, input: &Bindings<Action>, timeline: &Timeline) {
        if input.was_pressed(Action::QuickSave) {
            timeline.save("quick");
        } else if input.was_pressed(Action::QuickLoad) {
            timeline.load("quick");
        }
    }
}
