use super::{DRAW_ORDER, Theme, Title};
use crate::{
    SCREEN,
    level::{LEVELS, Level},
};
use engine::prelude::*;

/// Lies over a level whose goal has been reached.
#[component(draw_order = DRAW_ORDER)]
pub struct Finished {
    /// A button's id is the level that it leads to, if any.
    menu: Menu<Option<usize>>,
    next: usize,
    coins: String,
    height: Tween<f32>,
}

impl Finished {
    pub(crate) fn after(level: &Level) -> Self {
        let (coins, height) =
            (format!("{} of {} coins", level.coins, level.all_coins), Tween::new(-60.0, SCREEN.y / 2.0, 0.6));
        Self { menu: Menu::default(), next: level.number + 1, coins, height: height.ease(Ease::BackOut) }
    }
}

#[hooks]
impl Finished {
    fn initialize(&mut self, theme: &Theme) {
        let menu = match LEVELS.get(self.next) {
            Some((name, _)) => {
                theme.menu().label("Level clear!").label(&self.coins).button(Some(self.next), format!("On to {name}"))
            }
            None => theme.menu().label("The fox is home. The end!").label(&self.coins),
        };
        self.menu = menu.button(None, "Title screen");
        self.menu.set_center(vec2(SCREEN.x / 2.0, self.height.value()));
    }

    fn update(
        &mut self,
        theme: &Theme,
        input: &MenuInput,
        audio: &Audio,
        scenes: &Scenes,
        content: &Content,
        time: &GameTime,
    ) -> engine::Result {
        self.menu.set_center(vec2(SCREEN.x / 2.0, self.height.advance(time)));
        // Not before it has landed, or a last jump would press its button.
        match self.height.is_finished().then(|| theme.operate(&mut self.menu, input, audio)).flatten() {
            Some(MenuEvent::Pressed(Some(next))) => scenes.replace_all(Level::load(next, content)?),
            Some(_) => scenes.replace_all(Title::default()),
            None => {}
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.menu.draw(canvas);
    }
}
