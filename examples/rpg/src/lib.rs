//! Emberwick, a top-down action RPG. WASD or the arrows walk. Space swings the sword, talks and opens. Shift dashes,
//! Q drinks a potion, E opens the bag and Escape pauses. F5 saves and F9 loads. A gamepad or a finger works too.
//! The game also saves by itself, on entering an area and on leaving.

pub mod area;
mod art;
pub mod cat;
mod combat;
pub mod controls;
mod figure;
pub mod foes;
pub mod hero;
pub mod items;
pub mod leaving;
mod loot;
pub mod people;
pub mod progress;
pub mod props;
mod saves;
pub mod screens;
mod sparks;
pub mod story;
mod sword;

use controls::Action;
use engine::{
    WindowResized,
    kit::{Preferences, TouchPad},
    prelude::*,
    scene::*,
    translation::Translations,
    ui::Ui,
};

/// The game's virtual resolution.
pub const SCREEN: Vec2 = vec2(384.0, 216.0);
/// The same on an upright phone, where the wide one would be too small for a finger.
pub const UPRIGHT_SCREEN: Vec2 = vec2(200.0, 232.0);

/// The game. It sets the stage, and shows the title screen.
#[game(
    title = "Emberwick",
    id = "rpg",
    icon = include_bytes!("../assets/icon.png"),
    size = (1152, 648),
    resolution = SCREEN.as_uvec2(),
    filter = Filter::Nearest,
    embed_assets
)]
pub struct Rpg;

#[hooks]
impl Rpg {
    fn configure(&self, services: &mut Services) {
        services.add(controls::touch_pad());
        services.add(Translations::new().file("en", "en.ftl").file("de", "de.ftl"));
        services.add(Preferences::new().with_bindings::<Action>("controls"));
    }

    fn load_content(&self, content: &Content, layers: &mut Layers, ui: &Ui, scenes: &Scenes) -> engine::Result {
        ui.set_theme(&content.load("theme.toml")?);
        scenes.push(screens::Title::default());
        layers.set([Layer::world("world").y_sorted(), Layer::world("glow").unlit()])
    }

    fn initialize(&self, window: &mut Window) {
        fit_to(window);
    }

    #[event]
    fn resized(&self, _: &WindowResized, window: &mut Window) {
        fit_to(window);
    }

    /// A finger works the menus and the dialogue by itself.
    fn late_update(&self, pad: &mut TouchPad, scenes: &Scenes, cx: &Context) {
        pad.set_enabled(scenes.is_top::<area::Area>() && !story::Story::is_playing(cx));
    }
}

fn fit_to(window: &mut Window) {
    let is_upright = window.pixel_size().y > window.pixel_size().x;
    window.set_resolution(if is_upright { UPRIGHT_SCREEN } else { SCREEN }.as_uvec2());
}
