//! A skeleton with a lantern on one of its bones. Hold Left to stand, or C for a crest. Space pecks, and a foot follows a drag.

use engine::{animation::*, prelude::*, skeletons::*};

const GROUND: Vec2 = vec2(300.0, 300.0);

#[game(size = (640, 360), clear_color = Color::hex(0xbfdcd4))]
struct Marsh;

#[component]
struct Lantern(#[transform] Transform);

#[hooks]
impl Lantern {
    fn draw(&self, canvas: &mut Canvas) {
        canvas.line(Vec2::ZERO, vec2(0.0, 22.0), Color::BLACK).thickness(2.0);
        canvas.rect(Rect::new(-9.0, 20.0, 18.0, 24.0), Color::hex(0xe2504c)).rounded(7.0);
    }
}

#[component(auto)]
struct Strider(#[transform] Transform, Skeleton);

#[hooks]
impl Strider {
    fn new(content: &Content) -> engine::Result<Self> {
        Ok(Self(GROUND.into(), Skeleton::new(content.load("strider_ske.json")?)?))
    }

    fn initialize(&mut self, this: &This, cx: &Context) -> engine::Result {
        self.1.attach(cx.add_child(this.handle(), Lantern(Transform::default())), "beak")
    }

    fn update(&mut self, keys: &Keyboard, mouse: &Mouse, time: &GameTime, cx: &Context) -> engine::Result {
        let is_dragging = mouse.is_down(MouseButton::Left);
        self.1.follow(&[
            Rule::play("peck").when(keys.was_pressed(Key::Space)).fade(0.1).to_its_end(),
            Rule::play("idle").when(keys.is_down(Key::Left) || is_dragging).fade(0.3),
            Rule::play("walk").fade(0.3),
        ])?;
        self.1.set_skin(if keys.is_down(Key::C) { "crested" } else { "default" })?;
        self.1.place_bone("near_foot", is_dragging.then(|| mouse.position() - GROUND))?;
        self.1.advance(time, cx);
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.rect(Rect::new(-300.0, 0.0, 640.0, 60.0), Color::hex(0x5d8a5a));
        self.1.draw(canvas);
    }
}

fn main() -> engine::Result {
    Marsh.run()
}
