use engine::prelude::*;

/// The colours of the four sprites, and of the shapes.
pub const PALETTE: [[u8; 3]; 4] = [[240, 80, 60], [80, 220, 100], [70, 130, 250], [250, 210, 60]];

/// One moving item.
#[derive(Clone, Copy)]
pub struct Body {
    /// Its top left corner.
    pub position: Vec2,
    velocity: Vec2,
}

impl Body {
    /// Moves it, or turns it round where it would leave the area from the origin to `limit`.
    #[inline]
    pub fn step(&mut self, limit: Vec2) {
        for axis in 0..2 {
            let next = self.position[axis] + self.velocity[axis];
            if next < 0.0 || next > limit[axis] {
                self.velocity[axis] = -self.velocity[axis];
            } else {
                self.position[axis] = next;
            }
        }
    }
}

/// The same bodies as every other engine moves.
pub fn bodies(count: usize, limit: Vec2) -> Vec<Body> {
    let mut state = 12345_u64;
    let mut eighths = |below: f32| {
        state = state * 48271 % 2_147_483_647;
        (state % below as u64) as f32 / 8.0
    };
    let body = |_| Body {
        position: vec2(eighths(limit.x * 8.0), eighths(limit.y * 8.0)) + 1.0 / 16.0,
        velocity: vec2(eighths(65.0), eighths(65.0)) - 4.0,
    };
    (0..count).map(body).collect()
}

/// A disc of 16 x 16 with a translucent rim and a darker lower half.
pub fn sprite_pixels(color: [u8; 3]) -> engine::Result<Image> {
    Image::from_fn(16, 16, |x, y| {
        let [r, g, b] = color.map(|part| if y < 8 { part } else { part / 2 });
        let distance = (2 * ivec2(x as i32, y as i32) - 15).length_squared();
        Color::rgba8(r, g, b, if distance <= 100 { 255 } else { 128 * u8::from(distance <= 256) })
    })
}
