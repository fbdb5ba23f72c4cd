//! Bodies in the debug view. The arrows run and jump, Down drops through a platform, and a click fires a ball.

use engine::{physics::*, prelude::*};

#[game(size = (640, 360), clear_color = Color::hex(0x161a24))]
struct Playground;

#[component]
struct Thing(#[transform] Transform, #[body] Body);

#[hooks]
impl Playground {
    fn initialize(&self, physics: &Physics, cx: &Context) -> engine::Result {
        physics.set_gravity(vec2(0.0, 900.0));
        let put = |x, y, body| cx.add_component(Thing(vec2(x, y).into(), body));
        let outline = [(2, -900), (2, 300), (90, 300), (170, 340), (400, 340), (400, 336), (638, 336), (638, -900)];
        let ground = put(0.0, 0.0, Body::fixed(Shape::polyline(outline.map(|(x, y)| ivec2(x, y).as_vec2()))));
        put(210.0, 260.0, Body::fixed(Shape::rect(vec2(90.0, 6.0))).one_way());
        for (row, column) in (0..5_u8).flat_map(|row| (row..5).map(move |column| (f32::from(row), f32::from(column)))) {
            put(470.0 + column * 26.0 - 13.0 * row, 324.0 - 24.0 * row, Body::dynamic(Shape::rect(Vec2::splat(24.0))));
        }
        let paddle = put(340.0, 190.0, Body::dynamic(Shape::capsule(vec2(110.0, 12.0))));
        physics.join(ground, paddle, Joint::hinge(vec2(340.0, 190.0)).with_motor(1.5, 1e6))?;
        let weight = put(620.0, 70.0, Body::dynamic(Shape::circle(16.0)).with_mass(8.0));
        physics.join(ground, weight, Joint::rope(vec2(500.0, 50.0), vec2(620.0, 70.0), 122.0))?;
        cx.add_component(Runner(vec2(50.0, 280.0).into(), Body::character(Shape::capsule(vec2(18.0, 34.0)))));
        cx.add_component(Lift(vec2(50.0, 150.0).into(), Body::kinematic(Shape::rect(vec2(70.0, 8.0))).one_way()));
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas, physics: &Physics) {
        physics.draw(canvas);
    }
}

#[component]
struct Runner(#[transform] Transform, #[body] Body);

#[hooks]
impl Runner {
    fn update(&mut self, keys: &Keyboard, mouse: &Mouse, cx: &Context) {
        let Self(at, body) = self;
        body.velocity.x = 170.0 * (f32::from(keys.is_down(Key::Right)) - f32::from(keys.is_down(Key::Left)));
        if keys.was_pressed(Key::Up) && body.ground().is_some() {
            body.velocity.y = -460.0;
        } else if keys.was_pressed(Key::Down) {
            body.drop_through();
        }
        if mouse.was_pressed(MouseButton::Left) {
            let aim = (mouse.position() - at.position).normalize_or_zero();
            let ball = Body::dynamic(Shape::circle(5.0)).with_velocity(aim * 1200.0).with_bounce(0.5).bullet();
            cx.add_component(Thing((at.position + aim * 24.0).into(), ball));
        }
    }
}

#[component]
struct Lift(#[transform] Transform, #[body] Body);

#[hooks]
impl Lift {
    fn update(&mut self, time: &GameTime) {
        self.0.position.y = 150.0 + 70.0 * time.total_seconds().sin();
    }
}

fn main() -> engine::Result {
    Playground.run()
}
