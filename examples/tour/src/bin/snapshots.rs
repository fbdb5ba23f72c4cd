//! Saving anywhere and turning time back. Hold R to rewind; F5 saves the whole world, and F9 loads it.

use engine::{prelude::*, snapshots::*};

const SIZE: Vec2 = vec2(640.0, 360.0);
const SECONDS_KEPT: f32 = 5.0;
const FLOOR: f32 = 300.0;

/// A field's type needs `Clone` to be rewound, and `#[stored]` to go to disk.
#[stored]
#[derive(Clone)]
struct Motion {
    position: Vec2,
    velocity: Vec2,
}

/// The component itself needs nothing.
#[component]
struct Ball {
    motion: Motion,
    color: Color,
}

#[hooks]
impl Ball {
    fn update(&mut self, time: &GameTime, this: &This) {
        let Motion { position, velocity } = &mut self.motion;
        velocity.y += 600.0 * time.delta_seconds();
        *position += *velocity * time.delta_seconds();
        if position.y > FLOOR - 8.0 {
            velocity.y = -0.8 * velocity.y.abs();
        }
        if position.x > SIZE.x + 8.0 {
            this.remove();
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.circle(self.motion.position, 8.0, self.color);
    }
}

#[game(resolution = SIZE.as_uvec2(), clear_color = Color::hex(0x141824), rewind = SECONDS_KEPT)]
#[derive(Default)]
struct Fountain {
    /// Loading must not bring back the words of an earlier time.
    #[transient]
    news: String,
}

#[hooks]
impl Fountain {
    fn update(&self, keys: &Keyboard, timeline: &Timeline, random: &Random, cx: &Context) {
        if keys.is_down(Key::R) {
            timeline.rewind(2);
        } else if keys.was_pressed(Key::F5) {
            timeline.save("fountain");
        } else if keys.was_pressed(Key::F9) {
            timeline.load("fountain");
        }
        let velocity = vec2(random.range(300.0..520.0), random.range(-480.0..-300.0));
        let color = Color::hsv(cx.time().total_seconds() / 2.0, 0.6, 1.0);
        cx.add_component(Ball { motion: Motion { position: vec2(30.0, FLOOR - 10.0), velocity }, color });
    }

    #[event]
    fn report(&mut self, event: &TimelineEvent) {
        match event {
            TimelineEvent::Saved { .. } => self.news = "Saved.".into(),
            TimelineEvent::Loaded { .. } => self.news = "Loaded.".into(),
            TimelineEvent::NotSaved { error, .. } | TimelineEvent::NotLoaded { error, .. } => {
                self.news = error.to_string()
            }
            _ => {}
        }
    }

    fn draw(&self, canvas: &mut Canvas, timeline: &Timeline) {
        let kept = timeline.steps_kept() as f32 / (60.0 * SECONDS_KEPT);
        canvas.rect(Rect::new(0.0, FLOOR, SIZE.x, 4.0), Color::hex(0x3a4160));
        canvas.rect(Rect::new(0.0, FLOOR, SIZE.x * kept, 4.0), Color::hex(0xffc857));
        canvas.text("Hold R to rewind. F5 saves, and F9 loads.", vec2(16.0, FLOOR + 20.0)).size(18.0);
        canvas.text(&self.news, vec2(16.0, 12.0)).size(14.0).wrap(SIZE.x - 32.0);
    }
}

fn main() -> engine::Result {
    Fountain::default().run()
}
