use super::{DRAW_ORDER, OptionsScreen, Theme, Title};
use engine::prelude::*;

#[stored]
#[derive(Clone, Copy, PartialEq)]
enum Choice {
    Resume,
    Options,
    Leave,
}

/// Lies over a level, which stands still meanwhile.
#[component(draw_order = DRAW_ORDER)]
#[derive(Default)]
pub struct Pause(Menu<Choice>);

#[hooks]
impl Pause {
    fn initialize(&mut self, theme: &Theme) {
        log::info!("paused");
        self.0 = theme
            .menu()
            .label("Paused")
            .button(Choice::Resume, "Resume")
            .button(Choice::Options, "Options")
            .button(Choice::Leave, "Leave the level");
    }

    fn update(&mut self, theme: &Theme, input: &MenuInput, audio: &Audio, scenes: &Scenes) {
        match theme.operate(&mut self.0, input, audio) {
            Some(MenuEvent::Pressed(Choice::Resume) | MenuEvent::Back) => scenes.pop(),
            Some(MenuEvent::Pressed(Choice::Options)) => scenes.push_overlay(OptionsScreen::default()),
            Some(MenuEvent::Pressed(Choice::Leave)) => scenes.replace_all(Title::default()),
            _ => {}
        }
    }

    fn draw(&self, canvas: &mut Canvas, this: &This) {
        if this.is_enabled() {
            self.0.draw(canvas);
        }
    }
}
