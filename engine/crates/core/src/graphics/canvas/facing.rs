use glam::{Vec2, vec2};
use std::f32::consts::TAU;

/// Adding one of these to a float and taking it away again rounds it: to whole pixels, or to 1/256 of one.
pub(super) const WHOLE_PIXELS: f32 = 12_582_912.0;

const COUNT: usize = 64;
const STEP: f32 = TAU / COUNT as f32;

/// The direction of each whole step.
static STEPS: [Vec2; COUNT] = {
    let (cos, sin) = (0.995_184_726_672_196_9, 0.098_017_140_329_560_6);
    let (mut steps, mut index, mut x, mut y) = ([Vec2::X; COUNT], 0, 1.0_f64, 0.0_f64);
    while index < COUNT {
        steps[index] = vec2(x as f32, y as f32);
        (x, y, index) = (x * cos - y * sin, x * sin + y * cos, index + 1);
    }
    steps
};

/// `Vec2::from_angle`, about as exact as the angle itself is, without the call that costs a third of a turned sprite.
#[inline(always)]
pub(super) fn facing(angle: f32) -> Vec2 {
    if angle.abs() > 1e5 {
        return Vec2::from_angle(angle);
    }
    let steps = angle * (1.0 / STEP);
    // The lowest bits of this are the nearest whole step. Two terms of Taylor's series turn it by the rest.
    let nearest = steps + WHOLE_PIXELS;
    let rest = steps - (nearest - WHOLE_PIXELS);
    let (square, step) = (rest * rest, STEPS[nearest.to_bits() as usize % COUNT]);
    step * (1.0 - square * (STEP * STEP / 2.0)) + step.perp() * rest * (STEP - square * (STEP * STEP * STEP / 6.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_the_standard_library_at_every_size() {
        for unit in [1e-6, 1e-3, 0.77, 20.0, 1e30] {
            for angle in (-9000..9000).map(|count| count as f32 * unit) {
                let tolerance = 1e-6 + angle.abs().min(1e5) * f32::EPSILON;
                assert!(facing(angle).abs_diff_eq(Vec2::from_angle(angle), tolerance), "{angle}");
            }
        }
        assert!(facing(0.0) == Vec2::X && facing(f32::NAN).is_nan());
    }
}
