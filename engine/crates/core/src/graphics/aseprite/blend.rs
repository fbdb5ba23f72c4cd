//! Aseprite's blend modes. They work in whole numbers and round as the editor does, so that a frame equals its export.

use glam::{DVec3, IVec3, IVec4, Vec4Swizzles};

/// The product of two fractions of 255.
pub(super) fn multiply(one: i32, other: i32) -> i32 {
    let product = one * other + 128;
    (product + (product >> 8)) >> 8
}

/// The quotient as a fraction of 255, and no more than all of it.
fn divide(dividend: i32, divisor: i32) -> i32 {
    if dividend == 0 { 0 } else { (dividend * 255 + divisor / 2).checked_div(divisor).map_or(255, |it| it.min(255)) }
}

/// Colours have straight alpha. `mode` is the number in the file.
pub(super) fn blend(mode: u16, under: [u8; 4], over: [u8; 4], opacity: u8) -> [u8; 4] {
    let (below, alpha) = (IVec4::from(under.map(i32::from)), multiply(over[3].into(), opacity.into()));
    let above = IVec4::from(over.map(i32::from)).xyz();
    let result = match (below.w, mode) {
        (0, _) => above.extend(alpha),
        _ if alpha == 0 => below,
        (_, 0) => cover(below, above, alpha),
        _ => {
            // The mode counts only as far as there is something below to blend with.
            let blended = cover(below, mix(mode, below.xyz(), above), alpha);
            let towards = |from: IVec4, amount| from + (blended - from).map(|gap| multiply(gap, amount));
            towards(towards(cover(below, above, alpha), below.w), multiply(below.w, alpha))
        }
    };
    result.to_array().map(|part| part as u8)
}

fn cover(below: IVec4, above: IVec3, alpha: i32) -> IVec4 {
    let total = alpha + below.w - multiply(below.w, alpha);
    (below.xyz() + (above - below.xyz()) * alpha / total).extend(total)
}

fn mix(mode: u16, below: IVec3, above: IVec3) -> IVec3 {
    let (back, front) = (below.as_dvec3() / 255.0, above.as_dvec3() / 255.0);
    let (tone, lit_as) = match mode {
        12 => (with_saturation_of(front, back), back),
        13 => (with_saturation_of(back, front), back),
        14 => (front, back),
        15 => (back, front),
        _ => return IVec3::from(std::array::from_fn(|part| mix_channel(mode, below[part], above[part]))),
    };
    (with_luminosity_of(tone, lit_as) * 255.0).as_ivec3().clamp(IVec3::ZERO, IVec3::splat(255))
}

fn mix_channel(mode: u16, below: i32, above: i32) -> i32 {
    let screen = |one, other| one + other - multiply(one, other);
    let hard_light =
        |base, light: i32| if light < 128 { multiply(base, 2 * light) } else { screen(base, 2 * light - 255) };
    match mode {
        1 => multiply(below, above),
        2 => screen(below, above),
        3 => hard_light(above, below),
        4 => below.min(above),
        5 => below.max(above),
        6 => divide(below, 255 - above),
        7 => 255 - divide(255 - below, above),
        8 => hard_light(below, above),
        9 => (soft_light(f64::from(below) / 255.0, f64::from(above) / 255.0) * 255.0).round() as i32,
        10 => (below - above).abs(),
        11 => below + above - 2 * multiply(below, above),
        16 => (below + above).min(255),
        17 => (below - above).max(0),
        18 => divide(below, above),
        _ => above,
    }
}

fn soft_light(base: f64, light: f64) -> f64 {
    let lifted = if base <= 0.25 { ((16.0 * base - 12.0) * base + 4.0) * base } else { base.sqrt() };
    base + (2.0 * light - 1.0) * if light <= 0.5 { base * (1.0 - base) } else { lifted - base }
}

fn with_saturation_of(color: DVec3, model: DVec3) -> DVec3 {
    let spread = |color: DVec3| color.max_element() - color.min_element();
    if spread(color) > 0.0 { (color - color.min_element()) * spread(model) / spread(color) } else { DVec3::ZERO }
}

fn with_luminosity_of(color: DVec3, model: DVec3) -> DVec3 {
    let luminosity = |color: DVec3| color.dot(DVec3::new(0.3, 0.59, 0.11));
    let (level, chroma) = (luminosity(model), color - luminosity(color));
    // The colour is greyed until it fits.
    let room = |available: f64, needed: f64| if needed > available { available / needed } else { 1.0 };
    level + chroma * room(level, -chroma.min_element()) * room(1.0 - level, chroma.max_element())
}
