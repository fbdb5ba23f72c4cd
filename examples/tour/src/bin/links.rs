//! A game that links can start, or reach while it runs.

use engine::{
    links::{Link, Links},
    prelude::*,
};

#[game(size = (640, 360), scheme = "enginetour")]
struct Opener(String);

#[hooks]
impl Opener {
    fn update(&self, keys: &Keyboard, links: &Links) -> engine::Result {
        match keys.pressed() {
            [Key::R] => links.register(),
            [Key::U] => links.unregister(),
            _ => Ok(()),
        }
    }

    #[event]
    fn opened(&mut self, link: &Link) {
        if let ["say", words] = link.parts()[..] {
            self.0 = format!("The link says: {words}");
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.text(&self.0, vec2(20.0, 20.0)).wrap(600.0).size(24.0);
    }
}

fn main() -> engine::Result {
    Opener("R registers the scheme, U removes it.\nThen open enginetour://say/hello".into()).run()
}
