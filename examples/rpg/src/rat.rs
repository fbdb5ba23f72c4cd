//! The rats of the mine, which hunt as a pack.

use crate::{area::Area, art::Art, hero::Hero, story::Story};
use engine::{navigation::Crowd, physics::*, prelude::*, scene::*};

const SPEED: f32 = 44.0;
const SIGHT: f32 = 96.0;
const RADIUS: f32 = 4.0;

/// It waits until it sees the hero, and then follows round any corner.
#[component]
pub struct Rat {
    /// Where it is. A negative scale makes it look left.
    #[transform]
    pub at: Transform,
    #[body]
    body: Body,
    animator: Animator,
    is_hunting: bool,
    /// Runs from the blow until it is gone.
    dying: Option<Timer>,
}

impl Rat {
    pub(crate) fn strike(&mut self, from: Vec2) {
        if self.dying.is_none() {
            self.dying = Some(Timer::once(0.2));
            self.body.velocity = (self.at.position - from).normalize_or_zero() * 220.0;
        }
    }
}

#[hooks]
impl Rat {
    fn new(content: &Content) -> engine::Result<Self> {
        let sheet = SpriteSheet::from_grid(content.load("rat.png")?, (16, 12))?;
        let mut animator = Animator::new(sheet.with_animation(Animation::new("run", 0..2, 10.0))?);
        animator.play("run")?;
        let body = Body::dynamic(Shape::circle(RADIUS)).with_mass(0.2).with_damping(6.0).upright();
        Ok(Self { at: Transform::default(), body, animator, is_hunting: false, dying: None })
    }

    fn update(&mut self, crowd: &mut Crowd, time: &GameTime, this: &This, cx: &Context) {
        if let Some(dying) = &mut self.dying {
            if dying.advance(time) {
                this.remove();
            }
            return;
        }
        let (Some(area), Some(hero)) = (cx.get_component::<Area>(), cx.get_component::<Hero>()) else { return };
        let (position, prey) = (self.at.position, hero.at.position);
        self.is_hunting |= position.distance(prey) < SIGHT && area.grid.is_clear(position, prey);
        if self.is_hunting && !Story::is_playing(cx) {
            let heading = area.way_to_hero.direction(position);
            let push = crowd.separation(this.handle(), position, 2.0 * RADIUS);
            self.body.velocity = (heading + 1.5 * push).clamp_length_max(1.0) * SPEED;
            self.at.scale.x = heading.x.signum();
            self.animator.advance(time);
        }
    }

    fn removed(&self, audio: &Audio, art: &Art, random: &Random, cx: &Context) {
        if self.dying.is_some() {
            audio.play(&art.squeak).at(self.at.position).pitch(random.range(0.8..1.2));
            let mut dust = Particles::new().lifetime(0.2..=0.5).speed(10.0..=45.0).size(4.0, 1.0);
            dust.burst(Vec2::ZERO, 12, random);
            cx.add_component(Puff { at: self.at, dust });
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        let tint = if self.dying.is_some() { Color::RED } else { Color::WHITE };
        self.animator.draw(canvas, Vec2::ZERO).centered().tint(tint);
    }
}

/// What is left of a rat.
#[component]
struct Puff {
    #[transform]
    at: Transform,
    dust: Particles,
}

#[hooks]
impl Puff {
    fn update(&mut self, time: &GameTime, this: &This) {
        self.dust.advance(time);
        if self.dust.is_empty() {
            this.remove();
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.dust.draw(canvas);
    }
}
