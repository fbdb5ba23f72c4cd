use super::prey;
use crate::{
    area::Ways,
    art::{creature, draw_shadow},
    combat::{Health, Struck},
    hero::Hero,
};
use engine::{physics::*, prelude::*};

const SIGHT: f32 = 104.0;
/// How far from the hero it circles.
const ORBIT: f32 = 44.0;

/// It circles the hero, hangs still for a moment, and swoops.
#[component]
pub struct Bat {
    /// The point under it.
    #[transform]
    pub at: Transform,
    #[body]
    body: Body,
    animator: Animator,
    health: Health,
    /// One round of circling and swooping.
    round: Timer,
    velocity: Vec2,
}

#[hooks]
impl Bat {
    fn new(content: &Content, random: &Random) -> engine::Result<Self> {
        Ok(Self {
            at: Transform::default(),
            body: Body::sensor(Shape::circle(5.0).with_offset(vec2(0.0, -5.0))),
            animator: creature("bat", content)?,
            health: Health::new(2),
            round: Timer::repeating(random.range(2.8..3.6)),
            velocity: Vec2::ZERO,
        })
    }

    fn update(&mut self, ways: &Ways, time: &GameTime, this: &This, cx: &Context) -> engine::Result {
        let position = self.at.position;
        self.at.position = ways.grid.slide(position, self.velocity * time.delta_seconds());
        self.animator.advance(time);
        let sees = |hero: &Vec2| hero.distance(position) < SIGHT && ways.grid.is_clear(position, *hero);
        let (true, Some(hero)) = (self.health.advance(position, time, this, cx)?, prey(cx).filter(sees)) else {
            self.velocity *= 0.92;
            return Ok(());
        };
        self.round.advance(time);
        let (towards, distance) = (hero - position).normalize_and_length();
        match self.round.fraction() {
            ..0.62 => self.velocity = towards * (distance - ORBIT).clamp(-30.0, 30.0) * 2.0 + towards.perp() * 45.0,
            ..0.78 => self.velocity = -towards * 12.0,
            ..0.8 => self.velocity = towards * 135.0,
            _ => Hero::harm_near(position, 8.0, cx),
        }
        Ok(())
    }

    #[event]
    fn take_blow(&mut self, blow: &Struck, this: &This, cx: &Context) -> engine::Result {
        if blow.target != this.handle() {
            return Ok(());
        }
        self.velocity = blow.direction * 160.0;
        self.round.restart();
        self.health.take(blow.damage, self.at.position, cx)
    }

    fn draw(&self, canvas: &mut Canvas) {
        draw_shadow(canvas, vec2(8.0, 2.0));
        self.animator.draw(canvas, vec2(0.0, -8.0)).centered().tint(self.health.tint());
        canvas.light(vec2(0.0, -8.0), 16.0, Color::hex(0xff8090)).intensity(0.6).no_shadows();
    }
}
