//! A game, a component, a service and a startup type together. Escape exits.

use engine::prelude::*;

#[game(title = "Spin", size = (1280, 720))]
#[derive(Default)]
struct Spin;

#[hooks]
impl Spin {
    fn initialize(&mut self, cx: &Context) {
        cx.add_component(Spinner::default());
    }

    fn update(&mut self, keys: &Keyboard, cx: &Context) {
        if keys.is_down(Key::Escape) {
            cx.exit();
        }
    }

    fn draw(&self, canvas: &mut Canvas, turns: &Turns) {
        canvas.text(format!("{} turns", turns.0), vec2(16.0, 16.0));
    }
}

#[component(draw_order = 1)]
#[derive(Default)]
struct Spinner {
    angle: f32,
}

#[hooks]
impl Spinner {
    fn update(&mut self, time: &GameTime, turns: &mut Turns) {
        self.angle += time.delta_seconds();
        turns.0 = (self.angle / std::f32::consts::TAU) as u32;
    }

    fn draw(&self, canvas: &mut Canvas) {
        let hub = vec2(100.0, 100.0);
        canvas.line(hub, hub + Vec2::from_angle(self.angle) * 50.0, Color::WHITE).thickness(2.0);
    }
}

#[service]
#[derive(Default)]
struct Turns(u32);

#[startup]
#[derive(Default)]
struct Greeter;

#[hooks]
impl Greeter {
    fn initialize(&mut self) {
        log::info!("runs before the game's own initialize");
    }
}

#[expect(clippy::default_constructed_unit_structs, reason = "it stays right when the game gets fields")]
fn main() -> engine::Result {
    Spin::default().run()
}
