//! The screens that are menus. Each is a scene.

mod finished;
mod options;
mod pause;
mod title;

pub use finished::Finished;
pub use options::OptionsScreen;
pub use pause::Pause;
pub use title::Title;

use crate::{SCREEN, effects::Sounds};
use engine::prelude::*;

/// Above everything in a level.
const DRAW_ORDER: i32 = 10;

/// What all the menus share: their look, and their click.
#[service]
struct Theme(MenuStyle, Sound);

#[hooks]
impl Theme {
    fn new(content: &Content, sounds: &Sounds) -> engine::Result<Self> {
        let mut style = MenuStyle::default();
        (style.text_size, style.row_size, style.rounding) = (11.0, vec2(200.0, 20.0), 3.0);
        (style.panel, style.background) =
            (Some((content.load("panel.png")?, Rect::new(4.0, 4.0, 4.0, 4.0))), Color::WHITE);
        Ok(Self(style, sounds.click.clone()))
    }
}

impl Theme {
    fn menu<Id: Copy + PartialEq>(&self) -> Menu<Id> {
        Menu::new(SCREEN * vec2(0.5, 0.56)).style(self.0.clone())
    }

    fn operate<Id: Copy + PartialEq>(
        &self,
        menu: &mut Menu<Id>,
        input: &MenuInput,
        audio: &Audio,
    ) -> Option<MenuEvent<Id>> {
        let (before, event) = (menu.focused(), menu.update(input));
        if event.is_some() || menu.focused() != before {
            audio.play(&self.1);
        }
        event
    }
}

pub(crate) fn heading(canvas: &mut Canvas, text: &str, center: Vec2, size: f32, opacity: f32) {
    let outline = (0..8)
        .map(|way| (Vec2::from_angle(way as f32 * std::f32::consts::FRAC_PI_4) * size / 22.0, Color::hex(0x2b1d2e)));
    for (offset, color) in outline.chain([(Vec2::ZERO, Color::hex(0xfff4e0))]) {
        canvas.text(text, center + offset).centered().size(size).color(color.with_alpha(opacity));
    }
}
