use super::prey;
use crate::{
    area::Ways,
    art::{creature, draw_shadow},
    combat::{Health, Struck},
    hero::Hero,
};
use engine::{navigation::Crowd, physics::*, prelude::*};

const SPEED: f32 = 44.0;
const SIGHT: f32 = 100.0;
const RADIUS: f32 = 4.0;

/// It waits until it sees the hero, and then follows round any corner, in a pack.
#[component]
pub struct Rat {
    /// Where it is. A negative scale makes it look left.
    #[transform]
    pub at: Transform,
    #[body]
    body: Body,
    animator: Animator,
    health: Health,
    is_hunting: bool,
}

impl Rat {
    /// Lets one loose that hunts at once.
    pub(super) fn release(position: Vec2, cx: &Context) -> engine::Result {
        cx.add_component(Self { at: Transform::at(position), is_hunting: true, ..cx.new_component()? });
        Ok(())
    }
}

#[hooks]
impl Rat {
    fn new(content: &Content) -> engine::Result<Self> {
        let body = Body::dynamic(Shape::circle(RADIUS)).with_mass(0.1).with_damping(6.0).upright();
        let animator = creature("rat", content)?;
        Ok(Self { at: Transform::default(), body, animator, health: Health::new(2), is_hunting: false })
    }

    fn update(&mut self, ways: &Ways, crowd: &mut Crowd, time: &GameTime, this: &This, cx: &Context) -> engine::Result {
        let position = self.at.position;
        let (true, Some(hero)) = (self.health.advance(position, time, this, cx)?, prey(cx)) else { return Ok(()) };
        self.is_hunting |= position.distance(hero) < SIGHT && ways.grid.is_clear(position, hero);
        if self.is_hunting {
            let heading = ways.to_hero.direction(position);
            let push = crowd.separation(this.handle(), position, 3.0 * RADIUS);
            self.body.velocity = (heading + 1.5 * push).clamp_length_max(1.0) * SPEED;
            self.at.scale.x = (hero.x - position.x).signum();
            self.animator.advance(time);
            Hero::harm_near(position, RADIUS + 6.0, cx);
        }
        Ok(())
    }

    #[event]
    fn take_blow(&mut self, blow: &Struck, this: &This, cx: &Context) -> engine::Result {
        if blow.target != this.handle() {
            return Ok(());
        }
        self.body.velocity = blow.direction * 200.0;
        self.health.take(blow.damage, self.at.position, cx)
    }

    fn draw(&self, canvas: &mut Canvas) {
        draw_shadow(canvas, vec2(10.0, 3.0));
        self.animator.draw(canvas, vec2(0.0, -1.0)).centered().tint(self.health.tint());
    }
}
