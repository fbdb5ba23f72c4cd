//! Sprites that bounce about, with a `#[transform]` and with a position of their own.

use crate::{SCREEN, Sprite, Stage, somewhere};
use engine::{prelude::*, testing::TestGame};

const COUNT: usize = 100_000;

fn bounce(position: &mut Vec2, velocity: &mut Vec2) {
    *position += *velocity;
    *velocity = Vec2::select(position.cmplt(Vec2::ZERO) | position.cmpgt(SCREEN), -*velocity, *velocity);
}

#[component]
struct Plain(Vec2, Vec2);

#[hooks]
impl Plain {
    fn update(&mut self) {
        bounce(&mut self.0, &mut self.1);
    }

    fn draw(&self, canvas: &mut Canvas, sprite: &Sprite) {
        canvas.sprite(&sprite.0, self.0);
    }
}

#[component]
struct Placed(#[transform] Transform, Vec2);

#[hooks]
impl Placed {
    fn update(&mut self) {
        bounce(&mut self.0.position, &mut self.1);
    }

    fn draw(&self, canvas: &mut Canvas, sprite: &Sprite) {
        canvas.sprite(&sprite.0, Vec2::ZERO);
    }
}

fn frames<C: Component>(make: impl Fn(Vec2, Vec2) -> C) -> impl FnMut() {
    let (mut test, random) = (TestGame::start(Stage), Random::with_seed(1));
    (0..COUNT).for_each(|_| _ = test.cx().add_component(make(somewhere(&random), random.direction() * 3.0)));
    move || _ = test.step()
}

pub fn measure() {
    timing::compare(
        "A step and a frame of 100,000 components",
        4,
        &mut [
            ("at a position of their own", &mut frames(Plain)),
            ("with transforms", &mut frames(|position, velocity| Placed(position.into(), velocity))),
        ],
    );
}
