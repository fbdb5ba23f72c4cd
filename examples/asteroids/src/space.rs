//! The playing field, whose edges join up.

use engine::prelude::*;

/// The size of the field, which is also the game's virtual resolution.
pub const SIZE: Vec2 = vec2(1280.0, 720.0);

/// Something that drifts.
#[stored]
#[derive(Clone, Copy, Debug, Default)]
pub struct Body {
    /// Its middle.
    pub position: Vec2,
    /// In pixels a second.
    pub velocity: Vec2,
    /// For collisions.
    pub radius: f32,
}

impl Body {
    /// Moves it by one step.
    pub fn drift(&mut self, time: &GameTime) {
        self.position = (self.position + self.velocity * time.delta_seconds()).rem_euclid(SIZE);
    }

    /// The shortest way to a point, which may lead over an edge.
    pub fn way_to(&self, point: Vec2) -> Vec2 {
        (point - self.position + SIZE / 2.0).rem_euclid(SIZE) - SIZE / 2.0
    }

    /// Whether the two overlap.
    pub fn touches(&self, other: &Body) -> bool {
        self.way_to(other.position).length() < self.radius + other.radius
    }

    /// Calls `draw` with the origin at the body: once, or more often where it hangs over an edge.
    pub fn draw(&self, canvas: &mut Canvas, time: &GameTime, draw: impl Fn(&mut Canvas)) {
        // Between the last step's position and this one's, which is smooth on a display of any rate.
        let position = self.position - self.velocity * (1.0 - time.step_fraction()) / 60.0;
        let beyond = Vec2::select(position.cmplt(SIZE / 2.0), SIZE, -SIZE);
        let in_sight = Rect::from_top_left(Vec2::ZERO, SIZE).grown(self.radius * 2.5);
        for copy in [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].map(|side| position + beyond * side) {
            if in_sight.contains(copy) {
                canvas.scope(|canvas| {
                    canvas.translate(copy);
                    draw(canvas);
                });
            }
        }
    }
}

/// A dark shape with a bright edge.
pub fn draw_hull(canvas: &mut Canvas, outline: &[Vec2], color: Color) {
    canvas.polygon(outline, color.lerp(Color::hex(0x060814), 0.86));
    canvas.polygon(outline, color).outline(2.0);
}
