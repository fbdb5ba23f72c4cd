//! Actions bound to keys and a gamepad. R rebinds "Grow" to the next thing that you press.

use engine::prelude::*;

#[derive(Actions, Clone, Copy)]
enum Action {
    #[bind(Binding::WASD, Binding::ARROWS, Stick::Left)]
    Walk,
    #[bind(Key::Space, GamepadButton::South)]
    Grow,
    #[bind(Key::R)]
    Rebind,
}

#[game(size = (640, 360))]
struct Walker(Vec2);

#[hooks]
impl Walker {
    fn update(&mut self, input: &mut Bindings<Action>, time: &GameTime) {
        self.0 += input.vector(Action::Walk) * 200.0 * time.delta_seconds();
        if input.was_pressed(Action::Rebind) {
            input.rebind(Action::Grow);
        }
    }

    fn draw(&self, canvas: &mut Canvas, input: &Bindings<Action>) {
        canvas.circle(self.0, if input.is_down(Action::Grow) { 40.0 } else { 20.0 }, Color::GREEN);
        match input.rebinding() {
            Some(_) => canvas.text("Press a key", vec2(20.0, 20.0)),
            None => canvas.text(
                format_args!("{} walks, {} grows, R rebinds", input.get(Action::Walk)[0], input.get(Action::Grow)[0]),
                vec2(20.0, 20.0),
            ),
        };
    }
}

fn main() -> engine::Result {
    Walker(vec2(320.0, 220.0)).run()
}
