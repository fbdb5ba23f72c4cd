//! The coins and hearts that foes and pots leave.

use crate::{
    art::{Art, Icon, Sounds},
    hero::Hero,
    progress::Progress,
};
use engine::prelude::*;

/// It hops out, and flies to a hero who comes near.
#[component]
pub struct Loot {
    #[transform]
    at: Transform,
    is_heart: bool,
    hop: Timer,
}

impl Loot {
    pub fn maybe_drop(at: Vec2, probability: f32, random: &Random, cx: &Context) {
        if random.chance(probability) {
            cx.add_component(Self { at: Transform::at(at), is_heart: random.chance(0.25), hop: Timer::once(0.4) });
        }
    }
}

#[hooks]
impl Loot {
    fn update(&mut self, time: &GameTime, this: &This, cx: &Context) -> engine::Result {
        self.hop.advance(time);
        let is_near = |hero: &Vec2| self.hop.is_finished() && hero.distance(self.at.position) < 40.0;
        let Some(hero) = Hero::position(cx).filter(is_near) else { return Ok(()) };
        self.at.position = self.at.position.move_towards(hero, 130.0 * time.delta_seconds());
        if self.at.position != hero {
            return Ok(());
        }
        this.remove();
        cx.call(|progress: &mut Progress, audio: &Audio, sounds: &Sounds| {
            match self.is_heart {
                true => progress.wounds = progress.wounds.saturating_sub(1),
                false => progress.coins += 1,
            }
            audio.play(if self.is_heart { &sounds.drink } else { &sounds.coin });
        })
    }

    fn draw(&self, canvas: &mut Canvas, art: &Art) {
        let height = 40.0 * self.hop.fraction() * (1.0 - self.hop.fraction());
        art.icon(canvas, if self.is_heart { Icon::Heart } else { Icon::Coin }, vec2(0.0, -height));
        canvas.light(Vec2::ZERO, 14.0, Color::WHITE).intensity(0.6).no_shadows();
    }
}
