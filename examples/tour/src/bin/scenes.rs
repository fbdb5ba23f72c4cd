//! A menu scene that leads to a scene with a timer, a tween and particles. Escape goes back, and removes all of those.

use engine::prelude::*;

#[game(size = (640, 360))]
struct Theater;

#[hooks]
impl Theater {
    fn initialize(&self, scenes: &Scenes) {
        scenes.push(Foyer(
            Menu::new(vec2(320.0, 180.0))
                .label("Fireworks")
                .slider("size", "Size", 0.5)
                .toggle("red", "Red", true)
                .button("start", "Start"),
            0.5,
            true,
        ));
    }
}

#[component]
struct Foyer(Menu<&'static str>, f32, bool);

#[hooks]
impl Foyer {
    fn update(&mut self, input: &MenuInput, scenes: &Scenes) {
        match self.0.update(input) {
            Some(MenuEvent::Changed(_, size)) => self.1 = size,
            Some(MenuEvent::Toggled(_, red)) => self.2 = red,
            Some(MenuEvent::Pressed(_)) => {
                let color = if self.2 { Color::RED } else { Color::CYAN };
                let sparks = Particles::new()
                    .speed(20.0..=60.0 + 300.0 * self.1)
                    .drag(2.0)
                    .color(Color::WHITE, color.with_alpha(0.2));
                scenes.push(Show {
                    sparks,
                    timer: Timer::repeating(1.0),
                    rocket: Tween::new(360.0, 120.0, 1.0).ease(Ease::QuadOut),
                });
            }
            _ => {}
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.0.draw(canvas);
    }
}

#[component]
struct Show {
    sparks: Particles,
    timer: Timer,
    rocket: Tween<f32>,
}

#[hooks]
impl Show {
    fn update(&mut self, time: &GameTime, keys: &Keyboard, random: &Random, scenes: &Scenes) {
        self.sparks.advance(time);
        let height = self.rocket.advance(time);
        if self.timer.advance(time) {
            self.sparks.burst(vec2(320.0, height), 300, random);
            self.rocket = Tween::new(360.0, random.range(80.0..180.0), 1.0).ease(Ease::QuadOut);
        }
        if keys.was_pressed(Key::Escape) {
            scenes.pop();
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.circle(vec2(320.0, self.rocket.value()), 3.0, Color::YELLOW);
        self.sparks.draw(canvas);
    }
}

fn main() -> engine::Result {
    Theater.run()
}
