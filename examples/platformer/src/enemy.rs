//! Slimes and bats.

use crate::{
    effects::{Sounds, puff},
    hero::Hero,
    level::Level,
};
use engine::prelude::*;

const BAT_RANGE: f32 = 44.0;

/// Something that hurts from the side, and can be jumped on. The map sets `speed` and `flies`.
#[component(draw_order = 1)]
pub struct Enemy {
    /// Its middle.
    pub position: Vec2,
    speed: f32,
    flies: bool,
    heading: f32,
    home: Vec2,
    animator: Animator,
}

impl Enemy {
    fn should_turn(&self, level: &Level) -> bool {
        let ahead = self.position + vec2(self.heading * 8.0, 0.0);
        if self.flies {
            return (self.position.x - self.home.x) * self.heading > BAT_RANGE;
        }
        level.has_ground(ahead) || level.is_deadly(ahead) || !level.has_ground(ahead + vec2(0.0, 12.0))
    }
}

#[hooks]
impl Enemy {
    fn new(content: &Content) -> engine::Result<Self> {
        let sheet = SpriteSheet::from_grid(content.load("enemies.png")?, (16, 16))?
            .with_animation(Animation::new("crawl", 0..2, 4.0))?
            .with_animation(Animation::new("fly", 2..4, 7.0))?;
        Ok(Self {
            position: Vec2::ZERO,
            speed: 30.0,
            flies: false,
            heading: -1.0,
            home: Vec2::ZERO,
            animator: Animator::new(sheet),
        })
    }

    fn initialize(&mut self) -> engine::Result {
        self.home = self.position;
        self.animator.play(if self.flies { "fly" } else { "crawl" })
    }

    fn update(&mut self, time: &GameTime, cx: &Context) {
        if cx.get_component::<Level>().is_some_and(|level| self.should_turn(&level)) {
            self.heading = -self.heading;
        }
        self.position.x += self.heading * self.speed * time.delta_seconds();
        if self.flies {
            self.position.y = self.home.y + 10.0 * ((self.position.x - self.home.x) / 12.0).sin();
        }
        self.animator.advance(time);
    }

    fn late_update(&self, audio: &Audio, sounds: &Sounds, random: &Random, cx: &Context, this: &This) {
        let body = Rect::from_center(self.position + vec2(0.0, if self.flies { 0.0 } else { 4.0 }), vec2(12.0, 8.0));
        let Some(mut hero) =
            cx.get_component_mut::<Hero>().filter(|hero| hero.bounds().is_some_and(|it| it.overlaps(body)))
        else {
            return;
        };
        if hero.velocity.y > 0.0 && hero.position.y < body.y + 2.0 {
            hero.bounce();
            audio.play(&sounds.stomp);
            puff(cx, body.center(), 16, Color::hex(0xb765e0), random);
            this.remove();
        } else {
            hero.hurt = true;
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.animator.draw(canvas, self.position).centered().flip_x(self.heading > 0.0);
    }
}
