//! Gradients, arcs, a filled path, and a comet that flies along a spline at an even speed, with a trail.

use engine::{kit::Trail, paths::*, prelude::*};
use std::f32::consts::TAU;

#[game(size = (640, 360))]
struct Night {
    heart: VectorPath,
}

#[hooks]
impl Night {
    fn draw(&self, canvas: &mut Canvas, time: &GameTime) {
        canvas
            .rect(canvas.visible_area(), Color::WHITE)
            .corner_colors([0x10142e, 0x2a1745, 0x5a2a4d, 0x16304d].map(Color::hex));

        let gauge = vec2(90.0, 290.0);
        let filled = -TAU / 4.0..TAU * (0.3 + 0.3 * time.total_seconds().sin());
        canvas.pie(gauge, 34.0, filled.clone(), Color::hex(0x3fa7d6));
        canvas.arc(gauge, 44.0, filled, Color::WHITE).thickness(6.0);

        let zigzag = VectorPath::polyline(&[vec2(0.0, 0.0), vec2(28.0, -50.0), vec2(56.0, 0.0)]);
        for (x, join, cap) in
            [(190.0, Join::Miter, Cap::Butt), (280.0, Join::Round, Cap::Round), (370.0, Join::Bevel, Cap::Square)]
        {
            canvas.scope(|canvas| {
                canvas.translate(vec2(x, 318.0));
                canvas.stroke_path(&zigzag, Color::hex(0x9be3a8)).thickness(14.0).join(join).cap(cap);
            });
        }

        canvas.scope(|canvas| {
            canvas.translate(vec2(535.0, 295.0));
            let shine = Gradient::radial(vec2(-15.0, -20.0), 60.0, Color::hex(0xffb3c1), Color::hex(0xc9184a));
            canvas.fill_path(&self.heart, Color::WHITE).gradient(&shine);
            canvas.stroke_path(&self.heart, Color::WHITE).thickness(2.0);
        });
    }
}

#[component(auto)]
struct Comet {
    route: VectorPath,
    flown: f32,
    trail: Trail,
}

#[hooks]
impl Comet {
    fn new() -> Self {
        let stops = [(70.0, 60.0), (250.0, 70.0), (400.0, 190.0), (570.0, 150.0), (500.0, 40.0), (160.0, 195.0)];
        let trail = Trail::new(0.6).width(18.0, 0.0).color(Color::YELLOW, Color::RED.with_alpha(0.2));
        Self { route: VectorPath::closed_spline(&stops.map(Vec2::from)), flown: 0.0, trail }
    }

    fn update(&mut self, time: &GameTime) {
        self.flown += 600.0 * time.delta_seconds();
        self.trail.advance(self.route.point_at(self.flown), time);
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas
            .stroke_path(&self.route, Color::WHITE.with_alpha(0.4))
            .thickness(3.0)
            .dashes(&[6.0, 10.0])
            .cap(Cap::Round);
        self.trail.draw(canvas);
    }
}

fn main() -> engine::Result {
    let heart = VectorPath::starting_at(vec2(0.0, 42.0))
        .cubic_to(vec2(-90.0, -15.0), vec2(-28.0, -70.0), vec2(0.0, -24.0))
        .cubic_to(vec2(28.0, -70.0), vec2(90.0, -15.0), vec2(0.0, 42.0))
        .close();
    Night { heart }.run()
}
