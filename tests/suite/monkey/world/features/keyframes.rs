//! Clips that fade into each other, on a component and its child.

use super::common::*;
use engine::animation::*;

pub fn add(cx: &Context) -> Result {
    let player = ClipPlayer::new(cx.get_service::<Content>()?.load("clips.json")?);
    let banner = cx.add_component(Pennant { at: vec2(60.0, 40.0).into(), color: Color::WHITE, player, ticks: 0 });
    cx.add_child(banner, Tassel { at: Transform::default() });
    Ok(())
}

#[component]
struct Pennant {
    #[transform]
    at: Transform,
    color: Color,
    player: ClipPlayer,
    ticks: usize,
}

#[hooks]
impl Pennant {
    fn update(&mut self, random: &Random, time: &GameTime, this: &This) -> Result {
        let flare = Rule::play("flare").when(next_change(random, 30, 1).is_some()).fade(0.1).to_its_end();
        self.player.follow(&[flare, Rule::play("sway").fade(0.4)])?;
        self.ticks += self.player.advance(time, this).len();
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.circle(Vec2::ZERO, 4.0, self.color);
    }
}

#[component]
struct Tassel {
    #[transform]
    at: Transform,
}

#[hooks]
impl Tassel {
    fn draw(&self, canvas: &mut Canvas) {
        canvas.line(Vec2::ZERO, vec2(0.0, 12.0), Color::YELLOW);
    }
}
