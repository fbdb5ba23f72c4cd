//! What the fox runs into on purpose.

use crate::{
    effects::{Sounds, puff},
    hero::Hero,
    level::Level,
    menus::Finished,
    saved::Profile,
};
use engine::prelude::*;

fn touches_hero(bounds: Rect, cx: &Context) -> bool {
    cx.get_component::<Hero>().and_then(|hero| hero.bounds()).is_some_and(|hero| hero.overlaps(bounds))
}

#[component]
pub struct Coin {
    position: Vec2,
    animator: Animator,
}

#[hooks]
impl Coin {
    fn new(content: &Content) -> engine::Result<Self> {
        Ok(Self {
            position: Vec2::ZERO,
            animator: Animator::new(SpriteSheet::from_grid(content.load("coin.png")?, (16, 16))?),
        })
    }

    fn update(&mut self, time: &GameTime, audio: &Audio, sounds: &Sounds, random: &Random, cx: &Context, this: &This) {
        self.animator.advance(time);
        if touches_hero(Rect::from_center(self.position, Vec2::splat(12.0)), cx) {
            cx.components_mut::<Level>().for_each(|mut level| level.coins += 1);
            audio.play(&sounds.coin).pitch(random.range(0.97..1.03));
            puff(cx, self.position, 8, Color::hex(0xffe680), random);
            this.remove();
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.animator.draw(canvas, self.position).centered();
    }
}

/// A checkpoint, or the level's end if the map sets `goal`.
#[component]
pub struct Flag {
    bounds: Rect,
    goal: bool,
    reached: bool,
    sheet: SpriteSheet,
}

#[hooks]
impl Flag {
    fn new(content: &Content) -> engine::Result<Self> {
        Ok(Self {
            bounds: Rect::default(),
            goal: false,
            reached: false,
            sheet: SpriteSheet::from_grid(content.load("flags.png")?, (16, 32))?,
        })
    }

    fn update(
        &mut self,
        audio: &Audio,
        sounds: &Sounds,
        profile: &mut Profile,
        storage: &Storage,
        scenes: &Scenes,
        cx: &Context,
    ) {
        // From the ground to the sky, so that it cannot be jumped over.
        if self.reached || !touches_hero(self.bounds.union(Rect { y: 0.0, ..self.bounds }), cx) {
            return;
        }
        self.reached = true;
        audio.play(&sounds.flag).pitch(if self.goal { 1.0 } else { 1.5 });
        cx.components_mut::<Hero>().for_each(|mut hero| hero.checkpoint = self.bounds.center());
        if let Some(level) = cx.get_component::<Level>().filter(|_| self.goal) {
            profile.record(level.number, level.coins, storage);
            scenes.push_overlay(Finished::after(&level));
        }
    }

    fn draw(&self, canvas: &mut Canvas, time: &GameTime) {
        let color = if self.goal { 2 } else { usize::from(self.reached) };
        self.sheet.draw(canvas, color * 3 + (time.total_seconds() * 7.0) as usize % 3, self.bounds.top_left());
    }
}
