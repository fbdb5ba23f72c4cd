use super::{DRAW_ORDER, OptionsScreen, Theme, heading};
use crate::{
    SCREEN,
    level::{LEVELS, Level},
    saved::Profile,
};
use engine::prelude::*;

#[stored]
#[derive(Clone, Copy, PartialEq)]
enum Choice {
    Play(usize),
    Options,
    Quit,
}

/// The first screen, with the levels that are open.
#[component(draw_order = DRAW_ORDER)]
#[derive(Default)]
pub struct Title(Menu<Choice>);

#[hooks]
impl Title {
    fn initialize(&mut self, theme: &Theme, profile: &Profile, content: &Content, cx: &Context) -> engine::Result {
        let best = &profile.progress.best_coins;
        let open = LEVELS.iter().enumerate().take(best.len() + 1);
        let menu = open.fold(theme.menu(), |menu, (number, (name, _))| {
            menu.button(
                Choice::Play(number),
                best.get(number).map_or(format!("Play {name}"), |coins| format!("{name}  ·  {coins} coins")),
            )
        });
        self.0 = menu.button(Choice::Options, "Options").button(Choice::Quit, "Quit");
        cx.add_component(Backdrop(content.load(LEVELS[0].1)?));
        Ok(())
    }

    fn update(
        &mut self,
        theme: &Theme,
        input: &MenuInput,
        audio: &Audio,
        scenes: &Scenes,
        content: &Content,
        cx: &Context,
    ) -> engine::Result {
        match theme.operate(&mut self.0, input, audio) {
            Some(MenuEvent::Pressed(Choice::Play(number))) => scenes.replace(Level::load(number, content)?),
            Some(MenuEvent::Pressed(Choice::Options)) => scenes.push_overlay(OptionsScreen::default()),
            Some(MenuEvent::Pressed(Choice::Quit)) => cx.exit(),
            _ => {}
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas, this: &This) {
        if this.is_enabled() {
            canvas.reset_camera();
            heading(canvas, "Foxglove", vec2(SCREEN.x / 2.0, 62.0), 46.0, 1.0);
            self.0.draw(canvas);
        }
    }
}

/// The first level's landscape, passing by.
#[component]
struct Backdrop(TileMap);

#[hooks]
impl Backdrop {
    fn draw(&self, canvas: &mut Canvas, time: &GameTime) {
        let travel = (self.0.bounds().w - SCREEN.x) * (0.5 - 0.5 * (time.total_seconds() / 25.0).cos());
        canvas.set_camera(&Camera::new(SCREEN / 2.0 + vec2(travel, 0.0)));
        self.0.draw(canvas, time);
    }
}
