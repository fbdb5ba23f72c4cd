use super::{Cinder, prey};
use crate::{
    area::Ways,
    art::{creature, draw_shadow},
    combat::{Health, Struck},
};
use engine::{physics::*, prelude::*};

const SIGHT: f32 = 125.0;
/// It backs away from a hero who is nearer than this.
const COMFORT: f32 = 56.0;

/// A rat in a hood, which keeps its distance and throws cinders.
#[component]
pub struct Slinger {
    /// Where it is. A negative scale makes it look left.
    #[transform]
    pub at: Transform,
    #[body]
    body: Body,
    animator: Animator,
    health: Health,
    wind_up: Timer,
}

#[hooks]
impl Slinger {
    fn new(content: &Content, random: &Random) -> engine::Result<Self> {
        Ok(Self {
            at: Transform::default(),
            body: Body::dynamic(Shape::circle(4.0)).with_mass(0.1).with_damping(6.0).upright(),
            animator: creature("slinger", content)?,
            health: Health::new(3),
            wind_up: Timer::repeating(random.range(1.8..2.4)),
        })
    }

    fn update(&mut self, ways: &Ways, time: &GameTime, this: &This, cx: &Context) -> engine::Result {
        let position = self.at.position;
        let hero = prey(cx).filter(|&hero| hero.distance(position) < SIGHT && ways.grid.is_clear(position, hero));
        let (true, Some(hero)) = (self.health.advance(position, time, this, cx)?, hero) else { return Ok(()) };
        let (towards, distance) = (hero - position).normalize_and_length();
        self.at.scale.x = towards.x.signum();
        if distance < COMFORT {
            self.body.velocity = -towards * 30.0;
            self.animator.advance(time);
        }
        if self.wind_up.advance(time) {
            cx.add_component(Cinder { at: Transform::at(position + towards * 4.0), velocity: towards * 80.0 });
        }
        Ok(())
    }

    #[event]
    fn take_blow(&mut self, blow: &Struck, this: &This, cx: &Context) -> engine::Result {
        if blow.target != this.handle() {
            return Ok(());
        }
        self.body.velocity = blow.direction * 140.0;
        self.wind_up.restart();
        self.health.take(blow.damage, self.at.position, cx)
    }

    fn draw(&self, canvas: &mut Canvas) {
        let (heat, color) = (self.wind_up.fraction(), Color::hex(0xffa24a));
        draw_shadow(canvas, vec2(10.0, 3.0));
        self.animator.draw(canvas, vec2(0.0, -2.0)).centered().tint(self.health.tint());
        canvas.circle(vec2(5.0, -7.0), 0.5 + 2.0 * heat, color);
        canvas.light(vec2(0.0, -4.0), 20.0 + 16.0 * heat, color).intensity(0.7).no_shadows();
    }
}
