//! Chests, pots, and the ember itself.

use super::foot;
use crate::{
    area::Ways,
    art::{Art, Icon, Prop, Sounds},
    combat::{Struck, Used},
    hero::Hero,
    items::Item,
    loot::Loot,
    progress::Progress,
    sparks::Sparks,
    story::{Plot, Story},
};
use engine::{Error, physics::*, prelude::*};

/// It holds one item.
#[component]
pub struct Chest {
    /// Its middle.
    #[transform]
    pub at: Transform,
    /// The id of the item.
    pub item: String,
    pub(crate) is_open: bool,
    name: String,
    #[body]
    body: Body,
}

#[hooks]
impl Chest {
    fn new() -> Self {
        let body = Body::fixed(Shape::rect(vec2(14.0, 11.0)));
        Self { at: Transform::default(), item: String::new(), is_open: false, name: String::new(), body }
    }

    fn initialize(&mut self, progress: &Progress, ways: &mut Ways) {
        self.is_open = progress.has(&self.name);
        ways.set_blocked(self.at.position, true);
    }

    #[event]
    fn open(&mut self, Used(thing): &Used, progress: &mut Progress, this: &This, cx: &Context) -> engine::Result {
        if *thing == this.handle() && !std::mem::replace(&mut self.is_open, true) {
            let unknown = || Error::msg(format!("the chest {} holds {:?}, which is no item", self.name, self.item));
            Story::play(Plot::find(Item::from_id(&self.item).ok_or_else(unknown)?), cx);
            progress.mark(&self.name);
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas, art: &Art) {
        art.prop(canvas, if self.is_open { Prop::OpenChest } else { Prop::Chest });
        if !self.is_open {
            canvas.light(Vec2::ZERO, 30.0, Color::hex(0xffe080)).intensity(0.35).no_shadows();
        }
    }
}

/// A blow breaks it.
#[component]
struct Pot {
    #[transform]
    at: Transform,
    #[body]
    body: Body,
}

#[hooks]
impl Pot {
    fn new() -> Self {
        Self { at: Transform::default(), body: foot() }
    }

    fn initialize(&self, ways: &mut Ways) {
        ways.set_blocked(self.at.position, true);
    }

    #[event]
    fn shatter(&self, blow: &Struck, this: &This, cx: &Context) -> engine::Result {
        if blow.target != this.handle() {
            return Ok(());
        }
        this.remove();
        cx.call(|ways: &mut Ways, audio: &Audio, sounds: &Sounds, random: &Random| {
            ways.set_blocked(self.at.position, false);
            audio.play(&sounds.smash).pitch(random.range(0.85..1.15));
            cx.for_each_mut(|sparks: &mut Sparks, _| sparks.dust.burst(self.at.position, 14, random));
            Loot::maybe_drop(self.at.position, 0.9, random, cx);
        })
    }

    fn draw(&self, canvas: &mut Canvas, art: &Art) {
        art.prop(canvas, Prop::Pot);
    }
}

/// What the king leaves behind.
#[component]
pub struct Ember {
    /// The point under it.
    #[transform]
    pub at: Transform,
    /// It cannot be taken until it has risen.
    rise: Timer,
}

impl Ember {
    pub(crate) fn at(position: Vec2) -> Self {
        Self { at: Transform::at(position), rise: Timer::once(1.5) }
    }
}

#[hooks]
impl Ember {
    fn update(&mut self, time: &GameTime, this: &This, cx: &Context) {
        self.rise.advance(time);
        if self.rise.is_finished() && Hero::position(cx).is_some_and(|hero| hero.distance(self.at.position) < 14.0) {
            Story::play(Plot::take_ember(), cx);
            this.remove();
        }
    }

    fn draw(&self, canvas: &mut Canvas, art: &Art, time: &GameTime) {
        let height = self.rise.fraction() * (10.0 + 2.0 * (time.total_seconds() * 3.0).sin());
        art.icon(canvas, Icon::Ember, vec2(0.0, -height));
        canvas.light(Vec2::ZERO, 130.0, Color::hex(0xff8a3a)).intensity(1.4).softness(2.0);
    }
}
