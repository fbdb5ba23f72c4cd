//! What leads on, and what is in the way.

use super::foot;
use crate::{
    area::{Area, Ways},
    art::{Art, Prop, Sounds},
    combat::{Used, shake},
    hero::Hero,
    items::Item,
    progress::Progress,
    story::{Plot, Story},
};
use engine::{physics::*, prelude::*};

/// A doorway in a north wall.
#[component(draw_order = -1)]
pub struct Passage {
    /// The middle of its piece of wall.
    #[transform]
    pub at: Transform,
    /// The place that it leads to.
    pub to: String,
    #[body]
    body: Body,
}

impl Passage {
    /// Where one stands who has come out of it.
    pub fn doorstep(&self) -> Vec2 {
        self.at.position + vec2(0.0, 22.0)
    }
}

#[hooks]
impl Passage {
    fn new() -> Self {
        let body = Body::sensor(Shape::rect(vec2(12.0, 4.0)).with_offset(vec2(0.0, 8.0)));
        Self { at: Transform::default(), to: String::new(), body }
    }

    #[event]
    fn let_in(&self, contact: &ContactStarted, progress: &Progress, this: &This, cx: &Context) -> engine::Result {
        let hero = contact.other(this.handle()).and_then(|other| cx.downcast::<Hero>(other));
        match hero.and(cx.get_component::<Area>()) {
            Some(_) if !progress.has("armed") => _ = Story::play(Plot::remark("hero-unarmed".into()), cx),
            Some(area) => Area::enter(&self.to, &area.place, cx)?,
            None => {}
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas, art: &Art, cx: &Context) {
        if cx.get_component::<Area>().is_some_and(|area| !area.is_outdoors()) {
            art.prop(canvas, Prop::Stairs);
        }
    }
}

/// It sinks into the floor once its signal is given.
#[component]
pub struct Gate {
    /// Its middle.
    #[transform]
    pub at: Transform,
    /// Whether it is a door, whose signal the key gives.
    pub(crate) is_locked: bool,
    /// Whether the signal shuts it instead.
    is_reversed: bool,
    signal: String,
    #[body]
    body: Body,
    /// How much of it shows, from 0 to 1.
    height: f32,
}

impl Gate {
    fn is_shut(&self, progress: &Progress) -> bool {
        progress.has(&self.signal) == self.is_reversed
    }
}

#[hooks]
impl Gate {
    fn new() -> Self {
        let (at, body) = (Transform::default(), Body::fixed(Shape::rect(Vec2::splat(16.0))));
        Self { at, is_locked: false, is_reversed: false, signal: String::new(), body, height: 0.0 }
    }

    fn initialize(&mut self, progress: &Progress) {
        self.height = f32::from(self.is_shut(progress));
    }

    fn update(&mut self, progress: &Progress, ways: &mut Ways, time: &GameTime, cx: &Context) -> engine::Result {
        let (is_shut, stride) = (self.is_shut(progress), 1.5 * time.delta_seconds());
        if self.height == f32::from(!is_shut) {
            shake(2.0, 0.7, cx);
            cx.call(|audio: &Audio, sounds: &Sounds| _ = audio.play(&sounds.gate).volume(0.5))?;
        }
        self.height = (self.height + if is_shut { stride } else { -stride }).clamp(0.0, 1.0);
        self.body.groups = u32::from(is_shut);
        ways.set_blocked(self.at.position, is_shut);
        Ok(())
    }

    #[event]
    fn unlock(&self, Used(thing): &Used, progress: &mut Progress, this: &This, cx: &Context) {
        if *thing == this.handle() && self.is_shut(progress) {
            match progress.bag.take(Item::Key) {
                true => progress.mark(&self.signal),
                false => _ = Story::play(Plot::remark("hero-locked".into()), cx),
            }
        }
    }

    fn draw(&self, canvas: &mut Canvas, art: &Art) {
        canvas.light(Vec2::ZERO, 32.0, Color::WHITE).intensity(0.35 * self.height).no_shadows();
        let picture = art.prop(canvas, if self.is_locked { Prop::Door } else { Prop::Gate });
        picture.origin(vec2(16.0, 24.0 + 7.0 - 7.0 / self.height.max(0.1))).scale_xy(vec2(1.0, self.height.max(0.1)));
    }
}

/// They shoot up every other second.
#[component(draw_order = -1)]
pub struct Spikes {
    /// Their middle.
    #[transform]
    pub at: Transform,
    /// Seconds into their round, which a map can set.
    delay: f32,
}

impl Spikes {
    const ROUND: f32 = 2.2;

    /// How long they stay down. At zero they hurt.
    pub fn seconds_left(&self) -> f32 {
        (Self::ROUND - 0.7 - self.delay).max(0.0)
    }
}

#[hooks]
impl Spikes {
    fn new() -> Self {
        Self { at: Transform::default(), delay: 0.0 }
    }

    fn update(&mut self, time: &GameTime, cx: &Context) {
        self.delay = (self.delay + time.delta_seconds()) % Self::ROUND;
        if self.seconds_left() == 0.0 {
            Hero::harm_near(self.at.position, 9.0, cx);
        }
    }

    fn draw(&self, canvas: &mut Canvas, art: &Art) {
        art.prop(canvas, Prop::Holes);
        match self.seconds_left() {
            0.0 => _ = art.prop(canvas, Prop::Spikes),
            ..0.5 => _ = art.prop(canvas, Prop::Spikes).tint(Color::WHITE.with_alpha(0.2)),
            _ => {}
        }
    }
}

/// A hint.
#[component]
pub struct Sign {
    #[transform]
    at: Transform,
    /// The id of a message.
    text: String,
    #[body]
    body: Body,
}

#[hooks]
impl Sign {
    fn new() -> Self {
        Self { at: Transform::default(), text: String::new(), body: foot() }
    }

    fn initialize(&self, ways: &mut Ways) {
        ways.set_blocked(self.at.position, true);
    }

    #[event]
    fn read(&self, Used(thing): &Used, this: &This, cx: &Context) {
        if *thing == this.handle() {
            Story::play(Plot::remark(self.text.clone()), cx);
        }
    }

    fn draw(&self, canvas: &mut Canvas, art: &Art) {
        art.prop(canvas, Prop::Sign);
    }
}
