//! The things that the maps place: fires, crates, and the way in and on.

use crate::{
    area::{Area, Place},
    art::{Art, Thing},
    hero::Hero,
};
use engine::{physics::*, prelude::*, scene::*};

const FIRELIGHT: Color = Color::hex(0xffa24a);

#[component]
struct Brazier {
    #[transform]
    at: Transform,
    #[body]
    body: Body,
    flames: Particles,
    #[transient]
    crackle: Voice,
}

#[hooks]
impl Brazier {
    fn new() -> Self {
        let flames = Particles::new().lifetime(0.3..=0.55).speed(4.0..=9.0).gravity(vec2(0.0, -50.0)).size(6.0, 1.0);
        let flames = flames.color(Color::hex(0xffe27a), Color::hex(0xe0402a));
        let body = Body::fixed(Shape::circle(3.0).with_offset(vec2(0.0, 4.0)));
        Self { at: Transform::default(), body, flames, crackle: Voice::default() }
    }

    fn update(&mut self, audio: &Audio, art: &Art, time: &GameTime, random: &Random, this: &This) {
        self.flames.stream(vec2(0.0, -10.0), 28.0, time, random);
        self.flames.advance(time);
        // Here, so that it also starts after a load.
        if !self.crackle.is_playing() {
            self.crackle = audio.play(&art.fire).follow(this.handle()).range(140.0).looped().start();
        }
    }

    fn draw(&self, canvas: &mut Canvas, art: &Art, time: &GameTime) {
        art.draw(canvas, Thing::Brazier);
        self.flames.draw(canvas);
        let phase = time.total_seconds() * 7.0 + self.at.position.x;
        let flicker = 1.0 + 0.05 * (phase.sin() + (phase * 2.3).sin());
        canvas.light(vec2(0.0, -2.0), 104.0, FIRELIGHT).intensity(1.1 * flicker).softness(2.0);
    }
}

/// Something to push.
#[component]
pub struct Crate {
    /// Its middle.
    #[transform]
    pub at: Transform,
    #[body]
    body: Body,
}

#[hooks]
impl Crate {
    fn new() -> Self {
        let body = Body::dynamic(Shape::rect(Vec2::splat(14.0))).with_mass(1.5).with_damping(14.0).upright();
        Self { at: Transform::default(), body }
    }

    fn draw(&self, canvas: &mut Canvas, art: &Art) {
        art.draw(canvas, Thing::Crate);
        canvas.shadow_rect(Rect::new(-7.0, -12.0, 14.0, 19.0));
    }
}

/// A crate on it opens the gate for good.
#[component(layer = "ground")]
pub struct Plate {
    /// Its middle.
    #[transform]
    pub at: Transform,
    #[body]
    body: Body,
}

#[hooks]
impl Plate {
    fn new() -> Self {
        Self { at: Transform::default(), body: Body::sensor(Shape::circle(2.0)) }
    }

    #[event]
    fn open_gate(&self, contact: &ContactStarted, audio: &Audio, art: &Art, cx: &Context) {
        if contact.between::<Self, Crate>(cx).is_some() && cx.get_component::<Gate>().is_some() {
            cx.remove_components::<Gate>();
            audio.play(&art.gate);
            cx.for_each_mut(|camera: &mut CameraRig, _| camera.shake(2.0, 0.7));
        }
    }

    fn draw(&self, canvas: &mut Canvas, art: &Art) {
        art.draw(canvas, Thing::Plate);
    }
}

/// It bars the way to the ember.
#[component]
pub struct Gate {
    #[transform]
    at: Transform,
    #[body]
    body: Body,
}

#[hooks]
impl Gate {
    fn new() -> Self {
        Self { at: Transform::default(), body: Body::fixed(Shape::rect(Vec2::splat(16.0))) }
    }

    fn update(&self, cx: &Context) {
        self.set_cost(None, cx);
    }

    fn removed(&self, cx: &Context) {
        self.set_cost(Some(1), cx);
    }

    fn draw(&self, canvas: &mut Canvas, art: &Art) {
        art.draw(canvas, Thing::Gate);
    }
}

impl Gate {
    fn set_cost(&self, cost: Option<u8>, cx: &Context) {
        cx.for_each_mut(|area: &mut Area, _| area.grid.set_cost(area.grid.cell_at(self.at.position), cost));
    }
}

/// The way into the mine.
#[component]
pub struct Entrance {
    /// Its middle.
    #[transform]
    pub at: Transform,
    #[body]
    body: Body,
}

#[hooks]
impl Entrance {
    fn new() -> Self {
        Self {
            at: Transform::default(),
            body: Body::sensor(Shape::rect(vec2(18.0, 4.0)).with_offset(vec2(0.0, -10.0))),
        }
    }

    #[event]
    fn let_in(&self, contact: &ContactStarted, cx: &Context) -> engine::Result {
        contact.between::<Self, Hero>(cx).map_or(Ok(()), |_| Area::enter(Place::Mine, cx))
    }
}

/// What the hero has come for.
#[component]
pub struct Ember {
    /// Its middle.
    #[transform]
    pub at: Transform,
    #[body]
    body: Body,
}

#[hooks]
impl Ember {
    fn new() -> Self {
        Self { at: Transform::default(), body: Body::sensor(Shape::circle(8.0)) }
    }

    fn draw(&self, canvas: &mut Canvas, art: &Art) {
        art.draw(canvas, Thing::Ember);
        canvas.light(Vec2::ZERO, 64.0, Color::hex(0xff6a3a));
    }
}
