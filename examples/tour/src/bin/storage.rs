//! A value that is kept between runs.

use engine::prelude::*;

#[stored]
#[derive(Default)]
struct Visits {
    count: u32,
}

#[game(size = (640, 360))]
#[derive(Default)]
struct Guestbook(Visits);

#[hooks]
impl Guestbook {
    fn initialize(&mut self, storage: &Storage) -> engine::Result {
        self.0 = storage.load_or_default("visits");
        self.0.count += 1;
        storage.save("visits", &self.0)
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.text(format_args!("This is visit {}. Run it again.", self.0.count), vec2(20.0, 20.0));
    }
}

fn main() -> engine::Result {
    Guestbook::default().run()
}
