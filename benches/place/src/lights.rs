//! More and more lights among 200 pillars.

use crate::{Stage, somewhere};
use engine::{prelude::*, testing::TestGame};

#[component]
struct Hall {
    lights: u16,
}

#[hooks]
impl Hall {
    fn draw(&self, canvas: &mut Canvas) {
        let random = Random::with_seed(1);
        canvas.clear(Color::GRAY);
        canvas.ambient_light(Color::hex(0x101018));
        for pillar in (0..200).map(|_| Rect::from_center(somewhere(&random), Vec2::splat(16.0))) {
            canvas.rect(pillar, Color::WHITE);
            canvas.shadow_rect(pillar);
        }
        (0..self.lights).for_each(|_| _ = canvas.light(somewhere(&random), 120.0, Color::hsv(random.unit(), 0.6, 0.5)));
    }
}

pub fn measure() {
    let [mut one, mut ten, mut hundred] = [1, 10, 100].map(|lights| {
        let mut test = TestGame::start(Stage);
        test.cx().add_component(Hall { lights });
        println!("Draw calls with {lights} lit: {}", test.steps(2).service::<Graphics>().stats().draw_calls);
        move || _ = test.step()
    });
    timing::compare("A frame", 1, &mut [("1 light", &mut one), ("10 lights", &mut ten), ("100 lights", &mut hundred)]);
}
