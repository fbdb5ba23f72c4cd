//! Clips from assets/robot.json move a tree of components. Hold W to wave; Space punches, with a hit-stop.

use engine::{animation::*, kit::Spring, prelude::*};

#[game(size = (640, 360), clear_color = Color::hex(0x2a3044))]
struct Gym;

#[component]
struct Arm {
    #[transform]
    at: Transform,
}

#[hooks]
impl Arm {
    fn draw(&self, canvas: &mut Canvas) {
        canvas.line(Vec2::ZERO, vec2(55.0, 0.0), Color::hex(0xf2a33c)).thickness(18.0).round_ends();
    }
}

#[component(auto)]
struct Robot {
    #[transform]
    at: Transform,
    eyes: Color,
    player: ClipPlayer,
    bag: Spring<f32>,
}

#[hooks]
impl Robot {
    fn new(content: &Content) -> engine::Result<Self> {
        let player = ClipPlayer::new(content.load("robot.json")?);
        Ok(Self { at: vec2(270.0, 220.0).into(), eyes: Color::WHITE, player, bag: Spring::new(0.0) })
    }

    fn initialize(&self, this: &This, cx: &Context) {
        for x in [-50.0, 50.0] {
            let upper = cx.add_child(this.handle(), Arm { at: vec2(x, -30.0).into() });
            cx.add_child(upper, Arm { at: vec2(55.0, 0.0).into() });
        }
    }

    fn update(&mut self, keys: &Keyboard, time: &GameTime, this: &This, cx: &Context) -> engine::Result {
        self.player.follow(&[
            Rule::play("punch").when(keys.was_pressed(Key::Space)).fade(0.1).to_its_end(),
            Rule::play("wave").when(keys.is_down(Key::W)).fade(0.3),
            Rule::play("idle").fade(0.3),
        ])?;
        self.bag.advance(time);
        if self.player.advance(time, this).iter().any(|event| event == "hit") {
            cx.hit_stop(0.12);
            self.bag = Spring::new(40.0).period(0.7).bounce(0.8);
            self.bag.retarget(0.0);
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.circle(vec2(200.0 + self.bag.value(), -30.0), 32.0, Color::hex(0xe2504c));
        canvas.rect(Rect::new(-45.0, -50.0, 90.0, 110.0), Color::hex(0x8a96b0)).rounded(16.0);
        canvas.rect(Rect::new(-36.0, -116.0, 72.0, 58.0), Color::hex(0x5c6884)).rounded(14.0);
        for x in [-14.0, 14.0] {
            canvas.circle(vec2(x, -88.0), 8.0, self.eyes);
        }
    }
}

fn main() -> engine::Result {
    Gym.run()
}
