//! Loading in the background, with a bar. In a debug build, save assets/tiles.png to see it change.

use engine::{content::Loading, prelude::*};

#[game(size = (640, 360), filter = Filter::Nearest)]
#[derive(Default)]
struct Gallery {
    loading: Vec<Loading<Texture>>,
    pictures: Vec<Texture>,
}

#[hooks]
impl Gallery {
    fn load_content(&mut self, content: &Content) {
        self.loading = ["tiles.png", "coin.png"].map(|path| content.load_in_background(path)).into();
    }

    fn update(&mut self) -> engine::Result {
        self.loading
            .iter()
            .filter_map(Loading::take)
            .try_for_each(|picture| picture.map(|picture| self.pictures.push(picture)))
    }

    fn draw(&self, canvas: &mut Canvas, content: &Content) {
        canvas.rect(Rect::new(20.0, 20.0, 600.0, 16.0), Color::GRAY).outline(2.0);
        canvas.rect(Rect::new(20.0, 20.0, 600.0 * content.progress().fraction(), 16.0), Color::GREEN);
        for (row, picture) in self.pictures.iter().enumerate() {
            canvas.sprite(picture, vec2(20.0, 70.0 + 80.0 * row as f32)).scale(3.0);
        }
    }
}

fn main() -> engine::Result {
    Gallery::default().run()
}
