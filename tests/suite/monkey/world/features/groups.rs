//! A family that is drawn as a group, with a trail behind it, on a path that changes.

use super::common::*;
use engine::{kit::Trail, paths::VectorPath};

pub fn add(cx: &Context) -> Result {
    let route = VectorPath::closed_spline(&[vec2(30.0, 30.0), vec2(150.0, 40.0), vec2(90.0, 100.0)]);
    let paint = Gradient::radial(Vec2::ZERO, 6.0, Color::WHITE, Color::BLUE);
    let kite = cx.add_component(Kite { at: Transform::default(), look: GroupStyle::new(), route, flown: 0.0, paint });
    cx.add_child(kite, Bow { at: vec2(5.0, 0.0).into() });
    cx.add_component(Trail::new(0.4).color(Color::CYAN, Color::TRANSPARENT).following(kite));
    Ok(())
}

#[component]
struct Kite {
    #[transform]
    at: Transform,
    #[part]
    look: GroupStyle,
    route: VectorPath,
    flown: f32,
    paint: Gradient,
}

#[hooks]
impl Kite {
    fn update(&mut self, random: &Random, time: &GameTime) {
        match next_change(random, 30, 5) {
            Some(0) => self.route = VectorPath::closed_spline(&[(); 4].map(|()| anywhere(random))),
            Some(1) => self.look = GroupStyle::new().with_opacity(random.unit()).masking_children(),
            Some(2) => self.look = GroupStyle::new().with_outline(1.0, Color::RED).with_glow(2.0, Color::YELLOW),
            Some(3) => self.paint = Gradient::linear(Vec2::ZERO, random.direction() * 6.0, Color::RED, Color::GREEN),
            Some(_) => self.look = GroupStyle::new(),
            None => {}
        }
        self.flown += 50.0 * time.delta_seconds();
        self.at.position = self.route.point_at(self.flown);
        self.at.rotation = self.route.direction_at(self.flown).to_angle();
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.pie(Vec2::ZERO, 6.0, 0.5..5.8, Color::WHITE).gradient(&self.paint);
    }
}

#[component]
struct Bow {
    #[transform]
    at: Transform,
}

#[hooks]
impl Bow {
    fn draw(&self, canvas: &mut Canvas) {
        canvas.clip(Rect::new(-3.0, -3.0, 6.0, 6.0));
        canvas.circle(Vec2::ZERO, 4.0, Color::ORANGE);
    }
}
