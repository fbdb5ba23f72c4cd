//! The weapon in the hero's hand.

use crate::{
    art::{Art, Sounds},
    combat::Struck,
    controls::Action,
    hero::Hero,
    items::{Bag, Item},
    progress::Progress,
    story::Story,
};
use engine::{physics::*, prelude::*};
use std::f32::consts::{FRAC_PI_2, FRAC_PI_4};

/// How far a swing turns, in radians.
const ARC: f32 = 3.0;

/// A child of the hero, which turns about the hand.
#[component]
pub struct Sword {
    #[transform]
    at: Transform,
    swing: Timer,
    /// What this swing has met already.
    struck: Vec<AnyHandle>,
}

impl Default for Sword {
    fn default() -> Self {
        Self { at: Transform::default(), swing: Timer::finished(0.24), struck: Vec::new() }
    }
}

impl Sword {
    fn turned(&self) -> f32 {
        ARC * Ease::QuadOut.apply(self.swing.fraction())
    }
}

#[hooks]
impl Sword {
    fn update(&mut self, input: &Bindings<Action>, time: &GameTime, this: &This, cx: &Context) -> engine::Result {
        let Some(hero) = cx.get_component::<Hero>() else { return Ok(()) };
        let is_armed = cx.get_service::<Progress>()?.bag.places[Bag::HAND].is_some();
        let is_ready = is_armed && self.swing.is_finished() && hero.within_reach.is_none() && !Story::is_playing(cx);
        self.swing.advance(time);
        if is_ready && input.was_pressed(Action::Act) {
            self.swing.restart();
            self.struck.clear();
            cx.call(|audio: &Audio, sounds: &Sounds| _ = audio.play(&sounds.swing))?;
        }
        let (facing, side) = (hero.figure.facing, hero.figure.facing.x.signum());
        let at = match self.swing.is_finished() {
            true => Transform::at(vec2(3.0 * side, 2.0)).with_rotation(0.6 * side - FRAC_PI_2),
            false => Transform::at(vec2(0.0, -4.0)).with_rotation(facing.to_angle() + self.turned() - ARC / 2.0),
        };
        if std::mem::replace(&mut self.at, at).position != at.position {
            this.teleport();
        }
        Ok(())
    }

    fn late_update(&mut self, physics: &Physics, progress: &Progress, this: &This, cx: &Context) {
        if self.swing.is_finished() {
            return;
        }
        let (blade, is_burning) =
            (this.world_transform().to_world(vec2(12.0, 0.0)), progress.bag.is_using(Item::CinderBlade));
        for target in physics.query().include_sensors().overlapping(&Shape::circle(11.0), blade) {
            if let Some(place) = cx.world_transform(target).filter(|_| !self.struck.contains(&target)) {
                let direction = (place.position() - this.parent_transform().position()).normalize_or_zero();
                self.struck.push(target);
                cx.emit(Struck { target, direction, damage: 1 + u8::from(is_burning), is_burning });
            }
        }
    }

    fn draw(&self, canvas: &mut Canvas, art: &Art, progress: &Progress) {
        let Some(weapon) = progress.bag.places[Bag::HAND] else { return };
        let is_swinging = !self.swing.is_finished();
        let gleam = Color::hex(if weapon == Item::CinderBlade { 0xffb04a } else { 0xe4ecf5 });
        for behind in (0..12_u8).map(|piece| 0.14 * f32::from(piece)).filter(|&it| is_swinging && it < self.turned()) {
            let [from, to] = [behind, behind + 0.14].map(|angle| Vec2::from_angle(-angle) * 18.0);
            canvas.line(from, to, gleam.with_alpha(0.8 - 0.45 * behind)).thickness(6.0 - 3.0 * behind);
        }
        // The icon lies diagonally.
        art.icon(canvas, weapon.icon(), vec2(if is_swinging { 13.0 } else { 6.0 }, 0.0)).rotation(FRAC_PI_4);
        if weapon == Item::CinderBlade {
            canvas.light(vec2(10.0, 0.0), 36.0, gleam).intensity(if is_swinging { 0.5 } else { 0.12 }).no_shadows();
        }
    }
}
