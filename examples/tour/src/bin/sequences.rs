//! A cut-scene. Space goes on from a line, Escape skips to the end, and holding R turns it back.

use engine::{prelude::*, sequences::Sequence, snapshots::Timeline};

#[game(size = (640, 360), clear_color = Color::hex(0x2c4a3a), rewind = 20.0)]
struct Stage;

#[component]
struct Actor(#[transform] Transform, Color);

#[hooks]
impl Actor {
    fn draw(&self, canvas: &mut Canvas) {
        canvas.rect(Rect::new(-16.0, -56.0, 32.0, 56.0), self.1).rounded(15.0);
    }
}

#[component(auto, layer = "screen")]
#[derive(Default)]
struct Director(Sequence<String>);

#[hooks]
impl Director {
    fn initialize(&mut self, cx: &Context) {
        let actor = |x, color| cx.add_component(Actor(vec2(x, 0.0).into(), Color::hex(color)));
        let (scout, guard, _stranger) = (actor(-280.0, 0xf0a040), actor(200.0, 0x70a8f0), actor(700.0, 0xd05070));
        let camera = cx.add_component(CameraRig::default().with_smoothing(0.3));
        self.0 = Sequence::new()
            .together([
                Sequence::new().walk(scout, vec2(-30.0, 0.0), 150.0),
                Sequence::new().walk(guard, vec2(30.0, 0.0), 90.0),
                Sequence::new().say_for("Guard! Guard!".into(), 1.5),
            ])
            .say("Someone is at the gate. (Space)".into())
            .pan(camera, vec2(700.0, 0.0), 1.5)
            .wait(0.7)
            .follow(camera, guard)
            .walk(guard, vec2(640.0, 0.0), 200.0)
            .say("Who goes there?".into());
    }

    fn update(&mut self, keys: &Keyboard, timeline: &Timeline, time: &GameTime, cx: &Context) {
        if keys.was_pressed(Key::Space) {
            self.0.proceed();
        } else if keys.was_pressed(Key::Escape) {
            self.0.skip(cx);
        } else if keys.is_down(Key::R) {
            timeline.rewind(3);
        }
        self.0.advance(time, cx);
    }

    fn draw(&self, canvas: &mut Canvas) {
        if let Some(line) = self.0.current_line() {
            canvas.rect(Rect::new(60.0, 270.0, 520.0, 64.0), Color::BLACK.with_alpha(0.6)).rounded(10.0);
            canvas.text(line, vec2(320.0, 302.0)).size(24.0).centered();
        }
    }
}

fn main() -> engine::Result {
    Stage.run()
}
