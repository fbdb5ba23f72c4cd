//! Random trees of groups, beside a model that gives each group a whole picture of its own.

use super::*;
use engine::glam::{Vec4, Vec4Swizzles};

const SIZE: UVec2 = uvec2(72, 48);

#[derive(Clone)]
enum Item {
    Rect(Rect, Color, Blend),
    /// A stretched texture of one colour, which changes just before it is drawn.
    Repainted(Rect, Color),
    /// Through a shader that changes nothing.
    Shaded(Rect, Color),
    Cleared(Rect, Color),
    Clipped(Rect, Vec<Item>),
    Group(Box<Group>),
}

#[derive(Clone)]
struct Group {
    tint: Color,
    opacity: f32,
    blend: Blend,
    /// With whether it keeps what it covers.
    mask: Option<(Vec<Item>, bool)>,
    has_shader: bool,
    items: Vec<Item>,
}

fn any_area(random: &Random) -> Rect {
    let corner = ivec2(random.range(-12..SIZE.x as i32), random.range(-12..SIZE.y as i32));
    Rect::from_top_left(corner.as_vec2(), ivec2(random.range(1..40), random.range(1..30)).as_vec2())
}

fn any_color(random: &Random) -> Color {
    Color::rgba(random.unit(), random.unit(), random.unit(), random.range(0.3..1.5_f32).min(1.0))
}

fn any_blend(random: &Random) -> Blend {
    let others = [Blend::Add, Blend::Multiply, Blend::Screen, Blend::Subtract];
    if random.chance(0.8) { Blend::Alpha } else { *random.pick(&others).unwrap() }
}

fn any_items(random: &Random, count: usize, depth: u32) -> Vec<Item> {
    let inner = || any_items(random, random.range(0..5), depth + 1);
    let item = |_| match random.range(0..if depth < 4 { 40 } else { 22 }) {
        0 => Item::Repainted(any_area(random), any_color(random)),
        1 => Item::Shaded(any_area(random), any_color(random)),
        2 => Item::Cleared(any_area(random), any_color(random).with_alpha(1.0)),
        3..22 => Item::Rect(any_area(random), any_color(random), any_blend(random)),
        22..26 => Item::Clipped(any_area(random).grown(8.0), inner()),
        _ => Item::Group(Box::new(Group {
            tint: if random.chance(0.3) { any_color(random) } else { Color::WHITE },
            opacity: *random.pick(&[0.0, 0.4, 0.8, 0.9, 1.0, 1.0]).unwrap(),
            blend: any_blend(random),
            mask: random.chance(0.4).then(|| (any_items(random, 4, depth + 2), random.chance(0.6))),
            has_shader: random.chance(0.1),
            items: inner(),
        })),
    };
    (0..count).map(item).collect()
}

struct Tools {
    unchanging: Shader,
    texture: Texture,
}

fn draw(canvas: &mut Canvas, items: &[Item], tools: &Tools) {
    for item in items {
        canvas.scope(|canvas| match *item {
            Item::Rect(area, color, blend) => {
                canvas.set_blend(blend);
                canvas.rect(area, color);
            }
            Item::Repainted(area, color) => {
                tools.texture.update(|image| image.set_pixel(0, 0, color)).unwrap();
                canvas.sprite(&tools.texture, area.top_left()).size(area.size());
            }
            Item::Shaded(area, color) => {
                canvas.set_shader(&tools.unchanging);
                canvas.rect(area, color);
            }
            Item::Cleared(area, color) => {
                canvas.clip(area);
                canvas.clear(color);
            }
            Item::Clipped(area, ref items) => {
                canvas.clip(area);
                draw(canvas, items, tools);
            }
            Item::Group(ref group) => {
                let mut call = canvas.group().tint(group.tint).opacity(group.opacity).blend(group.blend);
                if group.has_shader {
                    call = call.shader(&tools.unchanging);
                }
                let content = |canvas: &mut Canvas| draw(canvas, &group.items, tools);
                match &group.mask {
                    Some((mask, true)) => call.mask(|canvas| draw(canvas, mask, tools)).show(content),
                    Some((mask, false)) => call.mask_out(|canvas| draw(canvas, mask, tools)).show(content),
                    None => call.show(content),
                }
            }
        });
    }
}

fn premultiplied(color: Color) -> Vec4 {
    Vec4::new(color.r, color.g, color.b, 1.0) * color.a
}

fn blended(under: Vec4, over: Vec4, blend: Blend) -> Vec4 {
    let covered = over + under * (1.0 - over.w);
    let color = match blend {
        Blend::Alpha => covered,
        Blend::Add => (under + over).xyz().extend(under.w),
        Blend::Subtract => (under - over).xyz().extend(under.w),
        Blend::Multiply => (under * over + under * (1.0 - over.w)).xyz().extend(under.w),
        Blend::Screen => (over + under * (1.0 - over)).xyz().extend(covered.w),
        _ => over,
    };
    color.clamp(Vec4::ZERO, Vec4::ONE)
}

/// The colour of one pixel, after the items have been drawn over `under`.
fn model(under: Vec4, items: &[Item], at: Vec2) -> Vec4 {
    items.iter().fold(under, |under, item| match *item {
        Item::Rect(area, color, blend) if area.contains(at) => blended(under, premultiplied(color), blend),
        Item::Repainted(area, color) | Item::Shaded(area, color) if area.contains(at) => {
            blended(under, premultiplied(color), Blend::Alpha)
        }
        Item::Cleared(area, color) if area.contains(at) => premultiplied(color),
        Item::Clipped(area, ref items) if area.contains(at) => model(under, items, at),
        Item::Group(ref group) => {
            let tint = premultiplied(group.tint) * group.opacity;
            if tint == Vec4::ONE && group.blend == Blend::Alpha && group.mask.is_none() && !group.has_shader {
                return model(under, &group.items, at);
            }
            let kept = group.mask.as_ref().map_or(1.0, |(mask, keeps)| {
                let opacity = model(Vec4::ZERO, mask, at).w;
                if *keeps { opacity } else { 1.0 - opacity }
            });
            blended(under, model(Vec4::ZERO, &group.items, at) * kept * tint, group.blend)
        }
        _ => under,
    })
}

#[test]
fn random_trees_of_groups_look_as_if_each_had_a_whole_picture_of_its_own() {
    let ground = Color::hex(0x406080);
    let mut test = sketch(small().size(SIZE).clear_color(ground), |_| {});
    let unchanging = Shader::new("vec4 effect(vec2 uv, vec4 tint) { return source(uv) * tint; }");
    for seed in monkey_seeds(16).chain([1020]) {
        let items = any_items(&Random::with_seed(seed), 40, 0);
        let tools =
            Tools { unchanging: unchanging.clone(), texture: Texture::new(Image::new((1, 1), ground).unwrap()) };
        let drawn = items.clone();
        test.game_mut().0 = Box::new(move |canvas| draw(canvas, &drawn, &tools));
        // The second frame finds pages that have been drawn on.
        let image = test.step().step().screenshot();
        for (x, y) in (0..SIZE.y).flat_map(|y| (0..SIZE.x).map(move |x| (x, y))) {
            let expected = model(premultiplied(ground), &items, uvec2(x, y).as_vec2() + 0.5) * 255.0;
            let actual = Vec4::from(pixel(&image, x, y).map(f32::from));
            assert!(actual.xyz().abs_diff_eq(expected.xyz(), 6.0), "seed {seed}, ({x}, {y}): {actual}, not {expected}");
        }
    }
}
