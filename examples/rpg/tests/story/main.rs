//! Emberwick's tests.

mod bot;
mod screens;
mod walkthrough;

pub fn look(bot: &mut bot::Bot, name: &str) {
    use engine::prelude::*;
    if let Ok(folder) = std::env::var("LOOK") {
        let mut test = bot::setup(bot.test.service::<Storage>().folder()).start();
        test.step().tap(Key::F9).steps(2);
        test.frame(std::time::Duration::from_millis(100));
        test.screenshot().save_png(format!("{folder}/{name}.png")).unwrap();
    }
}
