//! The hero, with a sword in hand and hearts on the screen.

use crate::{
    area::{Area, Place},
    art::{Art, Figure, Thing},
    controls::Action,
    rat::Rat,
    story::Story,
};
use engine::{physics::*, prelude::*, scene::*};

const SPEED: f32 = 72.0;
const FULL_HEALTH: u8 = 5;

/// Whom the player steers.
#[component]
pub struct Hero {
    /// Where the feet are.
    #[transform]
    pub at: Transform,
    /// The hearts that are left.
    pub health: u8,
    #[body]
    body: Body,
    figure: Figure,
    /// Nothing hurts until it has finished.
    recovery: Timer,
}

#[hooks]
impl Hero {
    fn new(content: &Content) -> engine::Result<Self> {
        let (body, figure) = (Body::character(Shape::circle(5.0)), Figure::load("hero.png", content)?);
        Ok(Self { at: Transform::default(), health: FULL_HEALTH, body, figure, recovery: Timer::finished(1.0) })
    }

    fn initialize(&self, this: &This, cx: &Context) {
        cx.add_child(this.handle(), Sword { at: Transform::default(), swing: Timer::finished(0.22) });
        cx.add_component(Hearts);
    }

    fn update(&mut self, input: &Bindings<Action>, time: &GameTime, cx: &Context) -> engine::Result {
        let heading = if Story::is_playing(cx) { Vec2::ZERO } else { input.vector(Action::Walk) };
        self.body.velocity = heading * SPEED;
        self.recovery.advance(time);
        self.figure.walk(heading, time)
    }

    fn late_update(
        &mut self,
        physics: &Physics,
        audio: &Audio,
        art: &Art,
        this: &This,
        cx: &Context,
    ) -> engine::Result {
        let is_bitten = physics.contacts(this.handle()).iter().any(|it| cx.downcast::<Rat>(it.other).is_some());
        if is_bitten && self.recovery.is_finished() {
            self.health -= 1;
            self.recovery.restart();
            audio.play(&art.hurt);
            cx.for_each_mut(|camera: &mut CameraRig, _| camera.shake(4.0, 0.3));
        }
        if self.health == 0 { Area::enter(Place::Mine, cx) } else { Ok(()) }
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.figure.draw(canvas, Color::RED.lerp(Color::WHITE, self.recovery.fraction()));
        canvas.light(Vec2::ZERO, 84.0, Color::hex(0xffe2b0)).intensity(0.55);
    }
}

/// A child of the hero, which turns about the hand.
#[component]
struct Sword {
    #[transform]
    at: Transform,
    swing: Timer,
}

#[hooks]
impl Sword {
    fn update(
        &mut self,
        input: &Bindings<Action>,
        audio: &Audio,
        art: &Art,
        time: &GameTime,
        this: &This,
        cx: &Context,
    ) {
        let Some(facing) = cx.get_component::<Hero>().map(|hero| hero.figure.facing) else { return };
        self.swing.advance(time);
        if input.was_pressed(Action::Act) && self.swing.is_finished() && !Story::is_playing(cx) {
            self.swing.restart();
            audio.play(&art.swing).follow(this.handle());
            this.teleport();
        }
        let arc = 3.0 * (Ease::QuadOut.apply(self.swing.fraction()) - 0.5);
        self.at = Transform::at(vec2(0.0, -4.0)).with_rotation(facing.to_angle() + arc);
    }

    fn late_update(&self, physics: &Physics, this: &This, cx: &Context) {
        if self.swing.is_finished() {
            return;
        }
        let reach = this.world_transform().to_world(vec2(12.0, 0.0));
        for struck in physics.query().overlapping(&Shape::circle(10.0), reach) {
            if let Some(mut rat) = cx.downcast::<Rat>(struck).and_then(|rat| cx.get_mut(rat)) {
                rat.strike(this.parent_transform().position());
            }
        }
    }

    fn draw(&self, canvas: &mut Canvas, art: &Art) {
        if !self.swing.is_finished() {
            art.draw(canvas, Thing::Sword).origin(vec2(-4.0, 12.0));
        }
    }
}

#[component(layer = "hud")]
struct Hearts;

#[hooks]
impl Hearts {
    fn draw(&self, canvas: &mut Canvas, art: &Art, cx: &Context) {
        let health = cx.get_component::<Hero>().map_or(0, |hero| hero.health);
        canvas.translate(vec2(2.0, 14.0));
        for heart in 0..FULL_HEALTH {
            canvas.translate(vec2(10.0, 0.0));
            art.draw(canvas, if heart < health { Thing::Heart } else { Thing::LostHeart });
        }
    }
}
