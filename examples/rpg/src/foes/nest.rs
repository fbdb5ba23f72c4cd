use super::{Rat, prey};
use crate::{
    area::Ways,
    art::{Art, Prop},
    combat::{Health, Struck},
    progress::Progress,
};
use engine::{physics::*, prelude::*};

const RANGE: f32 = 130.0;
/// It rests while this many rats are around it.
const MOST_RATS: usize = 7;

/// Rats pour out of it. Its signal is given when all the nests are gone.
#[component]
pub struct Nest {
    /// Its middle.
    #[transform]
    pub at: Transform,
    signal: String,
    #[body]
    body: Body,
    health: Health,
    litter: Timer,
}

#[hooks]
impl Nest {
    fn new(random: &Random) -> Self {
        let (body, litter) = (Body::fixed(Shape::circle(8.0)), Timer::repeating(random.range(2.2..3.0)));
        Self { at: Transform::default(), signal: String::new(), body, health: Health::new(8), litter }
    }

    fn initialize(&self, progress: &Progress, this: &This) {
        if progress.has(&self.signal) {
            this.remove();
        }
    }

    fn update(&mut self, ways: &mut Ways, time: &GameTime, this: &This, cx: &Context) -> engine::Result {
        let position = self.at.position;
        let is_near = |other: Vec2| other.distance(position) < RANGE;
        ways.set_blocked(position, self.health.points > 0);
        if self.health.advance(position, time, this, cx)?
            && prey(cx).is_some_and(is_near)
            && self.litter.advance(time)
            && cx.components::<Rat>().filter(|rat| is_near(rat.at.position)).count() < MOST_RATS
        {
            Rat::release(position + vec2(0.0, 13.0), cx)?;
        }
        Ok(())
    }

    #[event]
    fn take_blow(&mut self, blow: &Struck, progress: &mut Progress, this: &This, cx: &Context) -> engine::Result {
        if blow.target == this.handle() {
            self.health.take(blow.damage, self.at.position, cx)?;
            if self.health.points == 0 && cx.components::<Self>().all(|other| other.health.points == 0) {
                progress.mark(&self.signal);
            }
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas, art: &Art) {
        art.prop(canvas, Prop::Nest).tint(self.health.tint());
    }
}
