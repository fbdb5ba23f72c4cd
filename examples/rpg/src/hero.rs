//! The hero, who walks, dashes, uses things and gets hurt.

use crate::{
    area::Area,
    art::Sounds,
    cat::Cat,
    combat::{Harm, Used, shake},
    controls::Action,
    figure::Figure,
    items::Item,
    people::Person,
    progress::Progress,
    props::*,
    screens::Fainted,
    sparks::Sparks,
    story::Story,
    sword::Sword,
};
use engine::{physics::*, prelude::*};

const SPEED: f32 = 72.0;
const SPEED_IN_BOOTS: f32 = 92.0;
const DASH_SPEED: f32 = 230.0;

/// Whom the player steers.
#[component]
pub struct Hero {
    /// Where the feet are.
    #[transform]
    pub at: Transform,
    /// What a press would use, with the id of the word for that.
    pub within_reach: Option<(AnyHandle, String)>,
    #[body]
    body: Body,
    pub(crate) figure: Figure,
    /// A dash, or the recoil from a wound. It fades.
    thrust: Vec2,
    /// Until the next dash. Nothing hurts in its first part.
    dash: Timer,
    /// Nothing hurts until it has finished.
    recovery: Timer,
}

impl Hero {
    pub(crate) fn position(cx: &Context) -> Option<Vec2> {
        cx.get_component::<Self>().map(|hero| hero.at.position)
    }

    /// Harms the hero, if they are within `reach` of a point.
    pub(crate) fn harm_near(point: Vec2, reach: f32, cx: &Context) {
        if Self::position(cx).is_some_and(|hero| hero.distance(point) < reach) {
            cx.emit(Harm(point));
        }
    }

    /// Drinks a potion, if that would help: the one in this place of the bag, or else the first.
    pub(crate) fn drink(place: Option<usize>, cx: &Context) -> engine::Result {
        cx.call(|progress: &mut Progress, audio: &Audio, sounds: &Sounds| {
            if progress.drink_potion(place) {
                audio.play(&sounds.drink);
            }
        })
    }

    fn is_dashing(&self) -> bool {
        self.dash.fraction() < 0.45
    }
}

fn verb_for(thing: AnyHandle, cx: &Context) -> Option<&'static str> {
    let verbs = [
        (cx.downcast::<Person>(thing).is_some() || cx.downcast::<Cat>(thing).is_some(), "verb-talk"),
        (cx.downcast::<Sign>(thing).is_some(), "verb-read"),
        (cx.downcast::<Lever>(thing).is_some(), "verb-pull"),
        (cx.downcast(thing).and_then(|it| cx.get::<Chest>(it)).is_some_and(|it| !it.is_open), "verb-open"),
        (cx.downcast(thing).and_then(|it| cx.get::<Gate>(it)).is_some_and(|it| it.is_locked), "verb-open"),
    ];
    verbs.iter().find(|verb| verb.0).map(|verb| verb.1)
}

#[hooks]
impl Hero {
    fn new(content: &Content) -> engine::Result<Self> {
        Ok(Self {
            at: Transform::default(),
            within_reach: None,
            body: Body::character(Shape::circle(5.0)),
            figure: Figure::load("hero", content)?,
            thrust: Vec2::ZERO,
            dash: Timer::finished(0.7),
            recovery: Timer::finished(1.2),
        })
    }

    fn initialize(&self, this: &This, cx: &Context) {
        cx.add_child(this.handle(), Sword::default());
    }

    fn update(&mut self, input: &Bindings<Action>, time: &GameTime, cx: &Context) -> engine::Result {
        let is_free = !Story::is_playing(cx);
        let heading = if is_free { input.vector(Action::Walk) } else { Vec2::ZERO };
        self.figure.walk(heading, time)?;
        self.recovery.advance(time);
        self.dash.advance(time);
        if is_free && input.was_pressed(Action::Drink) {
            Self::drink(None, cx)?;
        }
        if let Some((thing, _)) = self.within_reach.as_ref().filter(|_| is_free && input.was_pressed(Action::Act)) {
            cx.emit(Used(*thing));
        }
        cx.call(|progress: &mut Progress, audio: &Audio, sounds: &Sounds, random: &Random| {
            progress.seconds += time.delta_seconds();
            if is_free && input.was_pressed(Action::Dash) && self.dash.is_finished() {
                self.thrust = self.figure.facing * DASH_SPEED;
                self.dash.restart();
                audio.play(&sounds.dash);
                cx.for_each_mut(|sparks: &mut Sparks, _| sparks.dust.burst(self.at.position, 8, random));
            }
            let speed = if progress.bag.is_using(Item::Boots) { SPEED_IN_BOOTS } else { SPEED };
            self.body.velocity = heading * speed + self.thrust;
            self.thrust = self.thrust.move_towards(Vec2::ZERO, 900.0 * time.delta_seconds());
        })
    }

    fn late_update(&mut self, physics: &Physics, cx: &Context) {
        let near = physics.query().overlapping(&Shape::circle(9.0), self.at.position + self.figure.facing * 6.0);
        self.within_reach = near.into_iter().find_map(|thing| Some((thing, verb_for(thing, cx)?.to_owned())));
    }

    #[event]
    fn suffer(&mut self, Harm(from): &Harm, progress: &mut Progress, scenes: &Scenes, cx: &Context) -> engine::Result {
        if self.is_dashing() || !self.recovery.is_finished() || Story::is_playing(cx) {
            return Ok(());
        }
        match progress.hearts() {
            1 => scenes.push_overlay(Fainted::default()),
            _ => progress.wounds += 1,
        }
        self.thrust = (self.at.position - *from).normalize_or_zero() * 150.0;
        self.recovery.restart();
        shake(4.0, 0.3, cx);
        cx.call(|audio: &Audio, sounds: &Sounds| _ = audio.play(&sounds.hurt))
    }

    fn draw(&self, canvas: &mut Canvas, progress: &Progress, cx: &Context) {
        let tint = Color::RED.lerp(Color::WHITE, self.recovery.fraction());
        self.figure.draw(canvas, tint.with_alpha(if self.is_dashing() { 0.6 } else { 1.0 }));
        let is_outdoors = cx.get_component::<Area>().is_some_and(|area| area.is_outdoors());
        let (radius, intensity) = match is_outdoors {
            true => (48.0, 0.25),
            false if progress.bag.is_using(Item::Lantern) => (140.0, 0.5),
            false => (72.0, 0.5),
        };
        canvas.light(Vec2::ZERO, radius, Color::hex(0xffe2b0)).intensity(intensity).softness(2.0);
    }
}
