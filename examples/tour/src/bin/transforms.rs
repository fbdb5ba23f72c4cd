//! A moon is the child of a planet, which is the child of a sun. Drag the sun. It all glides, at ten steps a second.

use engine::prelude::*;

#[game(size = (640, 360), update_rate = 10, clear_color = Color::hex(0x10142a))]
struct Sky;

#[hooks]
impl Sky {
    fn initialize(&self, cx: &Context) {
        let orb = |at: Vec2, radius, spin, color| Orb { at: at.into(), radius, spin, color, grip: None };
        let sun = cx.add_component(orb(vec2(320.0, 180.0), 36.0, 0.4, Color::ORANGE));
        for (x, color) in [(90.0, 0xd9705a), (-140.0, 0x5aa0e6)] {
            let planet = cx.add_child(sun, orb(vec2(x, 0.0), 14.0, 1.5, Color::hex(color)));
            cx.add_child(planet, orb(vec2(28.0, 0.0), 5.0, 0.0, Color::WHITE));
        }
    }
}

#[component]
struct Orb {
    #[transform]
    at: Transform,
    radius: f32,
    spin: f32,
    color: Color,
    /// From the pointer to its middle, while it is held.
    grip: Option<Vec2>,
}

#[hooks]
impl Orb {
    fn update(&mut self, mouse: &Mouse, time: &GameTime, this: &This) {
        self.at.rotation += self.spin * time.delta_seconds();
        let pointer = this.parent_transform().to_local(mouse.position());
        if mouse.was_pressed(MouseButton::Left) && pointer.distance(self.at.position) < self.radius {
            self.grip = Some(self.at.position - pointer);
        }
        self.grip = self.grip.filter(|_| mouse.is_down(MouseButton::Left));
        if let Some(grip) = self.grip {
            self.at.position = pointer + grip;
            this.follow_pointer();
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.circle(Vec2::ZERO, self.radius, self.color);
        canvas.circle(Vec2::X * self.radius / 2.0, self.radius / 5.0, Color::BLACK.with_alpha(0.25));
    }
}

fn main() -> engine::Result {
    Sky.run()
}
