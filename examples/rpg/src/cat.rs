//! Biscuit, who is lost in the mine.

use crate::{
    area::Ways,
    art::{creature, draw_shadow},
    combat::Used,
    hero::Hero,
    progress::Progress,
    story::{Plot, Story},
};
use engine::{physics::*, prelude::*};

/// She waits to be found, and then follows the hero everywhere.
#[component]
pub struct Cat {
    /// Where she is. A negative scale makes her look left.
    #[transform]
    pub at: Transform,
    /// The map's name for the one who waits.
    name: String,
    #[body]
    body: Body,
    animator: Animator,
}

#[hooks]
impl Cat {
    fn new(content: &Content) -> engine::Result<Self> {
        let (body, animator) = (Body::kinematic(Shape::circle(4.0)), creature("cat", content)?);
        Ok(Self { at: Transform::default(), name: String::new(), body, animator })
    }

    fn initialize(&self, progress: &Progress, this: &This) {
        if progress.has("cat") && !self.name.is_empty() {
            this.remove();
        }
    }

    fn update(&mut self, ways: &Ways, progress: &Progress, time: &GameTime, cx: &Context) {
        let Some(hero) = Hero::position(cx).filter(|_| progress.has("cat")) else { return };
        // She gets in nobody's way.
        self.body.groups = 0;
        let (heading, lag) = (ways.to_hero.direction(self.at.position), hero.distance(self.at.position));
        if lag > 22.0 {
            self.at.position += heading * (2.5 * lag).min(130.0) * time.delta_seconds();
            self.at.scale.x = heading.x.signum();
            self.animator.advance(time);
        }
    }

    #[event]
    fn greet(&self, Used(thing): &Used, this: &This, cx: &Context) {
        if *thing == this.handle() {
            Story::play(Plot::find_cat(), cx);
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        draw_shadow(canvas, vec2(10.0, 3.0));
        self.animator.draw(canvas, vec2(0.0, -1.0)).centered();
    }
}
