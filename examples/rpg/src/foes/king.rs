use super::{Cinder, Rat, prey};
use crate::{
    area::Ways,
    art::{Sounds, draw_shadow},
    combat::{Health, Struck, shake},
    hero::Hero,
    progress::Progress,
    props::Ember,
    sparks::Sparks,
    story::{Plot, Story},
};
use engine::{physics::*, prelude::*, scripts::*};
use std::f32::consts::TAU;

const HEALTH: u8 = 160;
const RADIUS: f32 = 13.0;
const CHARGE_SPEED: f32 = 210.0;

/// What the king is doing.
#[stored]
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mood {
    /// The hero has not come near yet.
    Waiting,
    /// He walks after the hero.
    Stalking,
    /// He is about to charge, in this direction.
    Crouching(Vec2),
    /// He runs straight on.
    Charging(Vec2),
    /// He has run into stone, and blows count double.
    Dazed,
    /// He is about to call his rats, or to throw a ring of fire.
    Roaring,
}

/// The Rat King, who has the ember.
#[component]
pub struct King {
    /// Where he stands.
    #[transform]
    pub at: Transform,
    /// What he is doing.
    pub mood: Mood,
    #[body]
    body: Body,
    sheet: SpriteSheet,
    health: Health,
    fight: ScriptHandle,
    /// Until his mood changes.
    patience: Timer,
    attacks: u32,
    looks_left: bool,
}

impl King {
    /// What is left of his health, from 0 to 1.
    pub fn strength(&self) -> f32 {
        f32::from(self.health.points) / f32::from(HEALTH)
    }

    fn is_furious(&self) -> bool {
        self.strength() < 0.5
    }

    fn attack_all_around(&self, cx: &Context) -> engine::Result {
        let around = |count: u8| (0..count).map(move |way| Vec2::from_angle(f32::from(way) * TAU / f32::from(count)));
        for way in around(if self.is_furious() { 14 } else { 8 }) {
            cx.add_component(Cinder { at: Transform::at(self.at.position + way * 8.0), velocity: way * 75.0 });
        }
        let is_lonely = cx.components::<Rat>().count() < 3;
        around(5).filter(|_| is_lonely).try_for_each(|way| Rat::release(self.at.position + way * 8.0, cx))
    }

    fn fall(&self, cx: &Context) -> engine::Result {
        self.fight.cancel(cx);
        cx.remove_components::<Rat>();
        cx.add_component(Ember::at(self.at.position));
        shake(8.0, 1.0, cx);
        cx.for_each_mut(|camera: &mut CameraRig, _| camera.target = cx.handles::<Hero>().next().map(AnyHandle::from));
        cx.call(|progress: &mut Progress, audio: &Audio, sounds: &Sounds, random: &Random| {
            progress.unmark("battle");
            audio.play(&sounds.roar).pitch(0.6);
            cx.for_each_mut(|sparks: &mut Sparks, _| sparks.embers.burst(self.at.position, 120, random));
        })
    }
}

#[hooks]
impl King {
    fn new(content: &Content) -> engine::Result<Self> {
        Ok(Self {
            at: Transform::default(),
            mood: Mood::Waiting,
            body: Body::dynamic(Shape::circle(RADIUS)).with_mass(40.0).with_friction(0.0).upright(),
            sheet: SpriteSheet::from_grid(content.load("creatures/king.png")?, (56, 44))?,
            health: Health::new(HEALTH),
            fight: ScriptHandle::default(),
            patience: Timer::finished(0.0),
            attacks: 0,
            looks_left: true,
        })
    }

    fn initialize(&self, progress: &Progress, this: &This) {
        if progress.has("ember") {
            this.remove();
        }
    }

    fn update(&mut self, ways: &Ways, time: &GameTime, this: &This, cx: &Context) -> engine::Result {
        let position = self.at.position;
        self.body.velocity = Vec2::ZERO;
        self.health.advance(position, time, this, cx)?;
        let Some(hero) = prey(cx).filter(|_| self.health.points > 0) else { return Ok(()) };
        if !self.fight.is_running(cx) && (self.mood != Mood::Waiting || hero.distance(position) < 112.0) {
            self.fight = this.start(Self::fight());
        }
        self.body.velocity = match self.mood {
            Mood::Stalking => ways.to_hero.direction(position) * 36.0,
            Mood::Charging(way) => way * CHARGE_SPEED,
            _ => return Ok(()),
        };
        self.looks_left = self.body.velocity.x < 0.0;
        Hero::harm_near(position, RADIUS + 7.0, cx);
        Ok(())
    }

    #[script]
    async fn fight(&mut self, ways: &Ways, audio: &Audio, sounds: &Sounds, cx: &Context) -> engine::Result {
        if self.mood == Mood::Waiting {
            Story::play(Plot::challenge(self.at.position), cx).await;
        }
        loop {
            Self::be(Mood::Stalking, 1.6).await;
            self.attacks += 1;
            if self.attacks.is_multiple_of(if self.is_furious() { 2 } else { 3 }) {
                shake(2.0, 0.8, cx);
                audio.play(&sounds.roar);
                Self::be(Mood::Roaring, 1.0).await;
                self.attack_all_around(cx)?;
                continue;
            }
            let way = (prey(cx).unwrap_or_default() - self.at.position).normalize_or(Vec2::Y);
            Self::be(Mood::Crouching(way), 0.9).await;
            let (charge, reach) = (Self::be(Mood::Charging(way), 2.0), way * (RADIUS + 8.0));
            if let Winner::Second(()) =
                first((charge, until(|| !ways.grid.is_clear(self.at.position, self.at.position + reach)))).await
            {
                shake(6.0, 0.4, cx);
                audio.play(&sounds.thud);
                let random = cx.get_service::<Random>()?;
                cx.for_each_mut(|sparks: &mut Sparks, _| sparks.dust.burst(self.at.position, 40, &random));
                Self::be(Mood::Dazed, 2.2).await;
            }
        }
    }

    #[script]
    async fn be(&mut self, mood: Mood, seconds: f32, time: &GameTime) {
        (self.mood, self.patience) = (mood, Timer::once(if self.is_furious() { 0.8 * seconds } else { seconds }));
        until(|| self.patience.advance(time)).await;
    }

    #[event]
    fn take_blow(&mut self, blow: &Struck, this: &This, cx: &Context) -> engine::Result {
        if blow.target != this.handle() || self.health.points == 0 {
            return Ok(());
        }
        self.health.take(if self.mood == Mood::Dazed { 2 * blow.damage } else { 1 }, self.at.position, cx)?;
        if self.health.points == 0 { self.fall(cx) } else { Ok(()) }
    }

    fn draw(&self, canvas: &mut Canvas, time: &GameTime) {
        let stride = |rate: f32| (time.total_seconds() * rate) as usize % 2;
        let frame = match self.mood {
            Mood::Waiting => stride(1.5),
            Mood::Stalking => stride(5.0),
            Mood::Charging(_) | Mood::Roaring => stride(14.0),
            Mood::Crouching(_) => 2,
            Mood::Dazed => 3,
        };
        if let Mood::Crouching(direction) = self.mood {
            let warning = Color::hex(0xff3b30).with_alpha(0.35);
            canvas.line(Vec2::ZERO, direction * 130.0 * self.patience.fraction(), warning).thickness(22.0).round_ends();
        }
        draw_shadow(canvas, vec2(36.0, 10.0));
        let body = self.sheet.draw(canvas, frame, Vec2::ZERO).origin(vec2(28.0, 36.0));
        body.flip_x(self.looks_left).tint(self.health.tint());
        for star in (0..3_u8).filter(|_| self.mood == Mood::Dazed) {
            let orbit = Vec2::from_angle(time.total_seconds() * 6.0 + f32::from(star) * TAU / 3.0) * vec2(10.0, 3.0);
            canvas.circle(vec2(if self.looks_left { -12.0 } else { 12.0 }, -28.0) + orbit, 1.5, Color::YELLOW);
        }
        let glow = if self.mood == Mood::Roaring { 0.4 + self.patience.fraction() } else { 0.4 };
        canvas.light(vec2(0.0, -8.0), 96.0, Color::hex(0xff7a4a)).intensity(glow).softness(2.0);
    }
}
