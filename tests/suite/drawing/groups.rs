//! What the options of a group look like, and what groups cost.

use super::*;
use engine::scene::GroupStyle;

const MIDDLE: Vec2 = vec2(32.0, 32.0);
const ALL: Rect = Rect::new(0.0, 0.0, 64.0, 64.0);

fn disc(canvas: &mut Canvas) {
    canvas.circle(MIDDLE, 12.0, Color::WHITE);
}

fn overlapping(canvas: &mut Canvas) {
    canvas.rect(Rect::new(0.0, 0.0, 40.0, 64.0), Color::RED);
    canvas.rect(Rect::new(24.0, 0.0, 40.0, 64.0), Color::BLUE);
}

#[test]
fn a_faded_group_hides_what_it_covers_of_itself_and_a_mask_cuts_it() {
    let image = picture(|canvas| canvas.group().opacity(0.5).mask(disc).show(overlapping));
    assert_near(pixel(&image, 32, 32), [0, 0, 128, 255]);
    assert_near(pixel(&image, 22, 32), [128, 0, 0, 255]);
    assert_eq!(ink(&image), Rect::from_center(MIDDLE, Vec2::splat(24.0)));
}

#[test]
fn a_group_changes_nothing_of_what_is_drawn_under_any_transform() {
    fn scene(canvas: &mut Canvas, texture: &Texture) {
        canvas.sprite(texture, vec2(-14.3, -9.6)).scale(2.0);
        canvas.text("Group", vec2(-20.0, -4.0)).size(13.0);
        canvas.polygon(&[vec2(-9.0, 20.0), vec2(25.0, -3.0), vec2(12.0, 22.0)], Color::ORANGE.with_alpha(0.6));
        canvas.ribbon(&[vec2(-25.0, 5.0), vec2(0.0, 15.0), vec2(20.0, 0.0)], 6.0, Color::CYAN).end_width(0.0);
        canvas.clip(Rect::new(-10.0, -25.0, 20.0, 20.0));
        let gradient = Gradient::radial(vec2(0.0, -20.0), 15.0, Color::RED, Color::BLUE);
        canvas.circle(vec2(0.0, -20.0), 14.0, Color::WHITE).gradient(&gradient);
    }
    for (zoom, rotation) in [(1.0, 0.0), (1.75, 0.0), (0.8, 0.6), (3.0, -2.0)] {
        let [plain, grouped] = [false, true].map(|is_grouped| {
            let texture = quarters(8);
            picture(move |canvas| {
                let mut camera = Camera::new(vec2(0.4, -3.3));
                camera.zoom = zoom;
                camera.rotation = rotation;
                canvas.set_camera(&camera);
                match is_grouped {
                    true => canvas.group().mask_out(|_| {}).area(ALL.grown(99.0)).show(|it| scene(it, &texture)),
                    false => scene(canvas, &texture),
                }
            })
        });
        assert_nearly_same_picture(&grouped, &plain);
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "it needs ImageMagick")]
fn a_blur_is_imagemagicks_gaussian_blur() {
    let folder = tempdir().unwrap();
    let mut test = sketch(small().size((160, 120)), |_| {});
    for (seed, radius) in [0.7, 2.0, 3.9, 4.5, 9.0, 21.0].into_iter().enumerate() {
        let scene = move |canvas: &mut Canvas| {
            let random = Random::with_seed(seed as u64);
            for _ in 0..30 {
                let area = Rect::from_center(random.point_in(Rect::new(20.0, 20.0, 120.0, 80.0)), Vec2::splat(16.0));
                canvas.rect(area, Color::hsv(random.unit(), 0.8, 1.0)).rotation(random.angle());
            }
        };
        test.game_mut().0 = Box::new(scene);
        test.step().screenshot().save_png(folder.path().join("sharp.png")).unwrap();
        let arguments = format!("sharp.png -alpha off -virtual-pixel black -blur 0x{radius} -depth 8 png24:-");
        let expected = Image::decode(&tool(folder.path(), "convert", &Vec::from_iter(arguments.split(' ')))).unwrap();
        test.game_mut().0 = Box::new(move |canvas| canvas.group().blur(radius).show(scene));
        // ImageMagick takes the mean of the curve over each pixel, which shows at a radius under one.
        assert_same_picture(&test.step().screenshot(), &expected, if radius < 1.0 { 14 } else { 4 });
    }
}

#[test]
fn what_lies_off_the_screen_or_outside_the_clip_is_blurred_into_view() {
    let image = picture(|canvas| {
        canvas.clip(Rect::new(0.0, 0.0, 32.0, 64.0));
        canvas.group().blur(6.0).show(|canvas| _ = canvas.rect(ALL.grown(200.0), Color::WHITE));
    });
    assert_eq!(count_pixels(&image, |it| it[0] >= 253), 32 * 64);
    assert_eq!(count_pixels(&image, |it| it == BLACK), 32 * 64);
}

#[test]
fn an_outline_is_the_shape_made_wider() {
    for width in [1.0, 2.5, 9.0] {
        let outlined = picture(move |canvas| canvas.group().outline(width, Color::RED).show(disc));
        let expected = picture(move |canvas| {
            canvas.circle(MIDDLE, 12.0 + width, Color::RED);
            disc(canvas);
        });
        assert!((coverage(&outlined) / coverage(&expected) - 1.0).abs() < 0.02, "{width}");
        // The edge of a wide one is about two pixels soft.
        assert_same_picture(&outlined, &expected, if width < 3.0 { 70 } else { 90 });
    }
    let square = Rect::new(20.0, 20.0, 10.0, 10.0);
    let image = picture(move |canvas| {
        canvas.scale(2.0);
        canvas.group().outline(1.0, Color::RED).show(|canvas| _ = canvas.rect(square, Color::BLUE));
    });
    assert_eq!(ink(&image), Rect::new(38.0, 38.0, 24.0, 24.0));
    assert_eq!([37, 38, 39, 40].map(|x| pixel(&image, x, 50)), [BLACK, RED, RED, BLUE]);
}

#[test]
fn an_outline_is_round_and_opaque_whatever_faint_thing_is_near() {
    let image = picture(|canvas| {
        canvas.group().outline(10.0, Color::RED).show(|canvas| {
            canvas.rect(ALL, Color::BLUE.with_alpha(0.02));
            disc(canvas);
        });
    });
    assert_near(pixel(&image, 32 + 13, 32 + 13), [250, 0, 5, 255]);
    assert_near(pixel(&image, 32 + 17, 32 + 17), [5, 0, 5, 255]);
}

#[test]
fn each_of_several_masks_takes_its_part_away() {
    let left = |canvas: &mut Canvas| _ = canvas.rect(Rect::new(0.0, 0.0, 32.0, 64.0), Color::WHITE);
    let top = |canvas: &mut Canvas| _ = canvas.rect(Rect::new(0.0, 0.0, 64.0, 32.0), Color::WHITE);
    let all = |canvas: &mut Canvas| _ = canvas.rect(ALL, Color::WHITE);
    let quarter = |x: f32, y: f32| Rect::new(x, y, 32.0, 32.0);
    assert_eq!(ink(&picture(move |canvas| canvas.group().mask(left).mask(top).show(all))), quarter(0.0, 0.0));
    assert_eq!(ink(&picture(move |canvas| canvas.group().mask(left).mask_out(top).show(all))), quarter(0.0, 32.0));
    assert_eq!(ink(&picture(move |canvas| canvas.group().mask_out(left).mask(top).show(all))), quarter(32.0, 0.0));
    assert_eq!(ink(&picture(move |canvas| canvas.group().mask_out(left).mask_out(top).show(all))), quarter(32.0, 32.0));
}

#[test]
fn an_area_and_a_shaders_coordinates_turn_and_tilt_with_the_group() {
    let card = Rect::new(-20.0, -10.0, 40.0, 20.0);
    let halves = Shader::new("vec4 effect(vec2 uv, vec4 tint) { return source(uv) * step(engine_values.x, uv.x); }");
    for (has_shader, angles) in [(false, Vec2::ZERO), (true, Vec2::ZERO), (true, vec2(0.5, 0.0))] {
        let halves = halves.clone();
        let [grouped, expected] = [true, false].map(|is_grouped| {
            let halves = halves.clone();
            picture(move |canvas| {
                canvas.translate(MIDDLE);
                canvas.rotate(0.7);
                if !is_grouped {
                    let [mut first, second, third, mut fourth] = card.tilted(angles);
                    if has_shader {
                        [first, fourth] = [vec2(0.0, -10.0), vec2(0.0, 10.0)];
                    }
                    canvas.polygon(&[first, second, third, fourth], Color::WHITE);
                    return;
                }
                let group = canvas.group().area(card).tilt(card, angles);
                let group = if has_shader { group.shader(&halves).shader_values([0.5; 4]) } else { group };
                group.show(|canvas| _ = canvas.rect(card.grown(30.0), Color::WHITE));
            })
        });
        assert_same_picture(&grouped, &expected, 150);
        assert!((coverage(&grouped) / coverage(&expected) - 1.0).abs() < 0.03, "{has_shader} {angles}");
    }
}

#[test]
fn a_blur_behind_leaves_nothing_sharp_on_a_clear_target_and_a_light_fades_with_its_group() {
    let test = start(Empty);
    let target = RenderTarget::new((64, 64));
    let draw = |canvas: &mut Canvas| {
        disc(canvas);
        canvas.blur_behind(ALL, 6.0);
    };
    test.service::<Graphics>().draw_into(&target, draw).unwrap();
    let image = test.service::<Graphics>().read(&target).unwrap();
    assert!(pixel(&image, 42, 32)[3].abs_diff(pixel(&image, 45, 32)[3]) < 55);

    let [faded, dim] = [(0.25, 1.0), (1.0, 0.25)].map(|(opacity, intensity)| {
        picture(move |canvas| {
            canvas.rect(ALL, Color::GRAY);
            canvas.ambient_light(Color::BLACK);
            canvas
                .group()
                .opacity(opacity)
                .show(|canvas| _ = canvas.light(MIDDLE, 30.0, Color::WHITE).intensity(intensity));
        })
    });
    assert_same_picture(&faded, &dim, 1);
}

#[test]
fn a_shadow_and_a_glow_lie_behind_the_group_and_fade_with_it() {
    let offset = vec2(9.0, 5.0);
    let shadowed = picture(move |canvas| canvas.group().shadow(offset, 2.0, Color::GREEN).opacity(0.5).show(disc));
    let expected = picture(move |canvas| {
        canvas.group().opacity(0.5).show(|canvas| {
            canvas.group().blur(2.0).show(|canvas| _ = canvas.circle(MIDDLE + offset, 12.0, Color::GREEN));
            disc(canvas);
        });
    });
    assert_same_picture(&shadowed, &expected, 2);
    assert_near(pixel(&shadowed, 32, 32), [128, 128, 128, 255]);

    let glowing = picture(|canvas| canvas.group().glow(4.0, Color::BLUE).show(disc));
    let haze = [44, 48, 52, 60].map(|x| pixel(&glowing, x, 32));
    assert_eq!(pixel(&glowing, 32, 32), WHITE);
    assert!(haze.is_sorted_by(|near, far| near[2] > far[2]) && haze[0][2] > 140 && haze[3] == BLACK, "{haze:?}");
}

#[test]
fn a_shader_gets_the_whole_group_with_its_uniforms_and_what_is_behind_it() {
    let shader = Shader::new(
        "uniform sampler2D scene; uniform float green;
        vec4 effect(vec2 uv, vec4 tint) {
            return vec4(texture(scene, engine_here(scene)).b, green * engine_values.x, uv.x, 1.0) * source(uv).a;
        }",
    );
    let image = picture(move |canvas| {
        canvas.rect(Rect::new(0.0, 0.0, 64.0, 32.0), Color::BLUE);
        let group = canvas.group().shader(&shader).uniform("green", 0.5).shader_values([0.5, 0.0, 0.0, 0.0]);
        group.behind("scene").area(ALL).show(disc);
    });
    assert_near(pixel(&image, 24, 28), [255, 64, 98, 255]);
    assert_near(pixel(&image, 40, 36), [0, 64, 161, 255]);
    assert_eq!(pixel(&image, 2, 2), BLUE);
}

#[test]
fn blurring_what_is_behind_keeps_to_its_area_and_leaves_the_screens_edges_whole() {
    let glass = Rect::new(0.0, 0.0, 64.0, 32.0);
    let [direct, faded] = [1.0, 0.5].map(|opacity| {
        picture(move |canvas| {
            overlapping(canvas);
            canvas.group().opacity(opacity).show(|canvas| {
                canvas.rect(Rect::new(56.0, 0.0, 8.0, 64.0), Color::GREEN);
                canvas.blur_behind(glass, 5.0);
            });
        })
    });
    assert_near(pixel(&direct, 0, 0), RED);
    assert_near(pixel(&direct, 24, 10), [117, 0, 138, 255]);
    assert_eq!([23, 24].map(|x| pixel(&direct, x, 32)), [RED, BLUE]);
    assert_near(pixel(&faded, 24, 10), [59, 0, 196, 255]);
    assert!(pixel(&faded, 53, 10)[1] > 25, "what the group had drawn is not in the blur");
}

#[test]
fn a_group_is_lit_as_one_picture_and_its_lights_fall_on_everything() {
    let [plain, grouped] = [false, true].map(|is_grouped| {
        picture(move |canvas| {
            canvas.ambient_light(Color::hex(0x202020));
            canvas.rect(ALL, Color::GRAY);
            let lamp = |canvas: &mut Canvas| {
                disc(canvas);
                canvas.light(MIDDLE, 40.0, Color::ORANGE);
            };
            if is_grouped { canvas.group().area(ALL).show(lamp) } else { lamp(canvas) }
        })
    });
    assert_same_picture(&grouped, &plain, 2);
}

fn cards(count: usize, draw: fn(&mut Canvas, Rect)) -> engine::graphics::FrameStats {
    let mut test = sketch(small().size((320, 240)), move |canvas| {
        for number in 0..count {
            canvas.text(number, Vec2::ZERO);
            draw(canvas, Rect::new((number % 17 * 18) as f32, (number % 13 * 17) as f32, 20.0, 30.0));
        }
    });
    stats(test.step().step().step())
}

fn face(canvas: &mut Canvas, card: Rect) {
    canvas.rect(card, Color::GRAY);
    canvas.text("A", card.top_left());
}

#[test]
fn more_groups_need_no_more_changes_of_surface_and_no_more_draw_calls() {
    let masked: fn(&mut Canvas, Rect) = |canvas, card| {
        let shape = |canvas: &mut Canvas| _ = canvas.rect(card, Color::WHITE).rounded(4.0);
        canvas.group().opacity(0.8).mask(shape).show(|canvas| face(canvas, card));
    };
    let adorned: fn(&mut Canvas, Rect) = |canvas, card| {
        let group = canvas.group().outline(1.0, Color::RED).shadow(Vec2::ONE, 1.0, Color::BLACK);
        group.tilt(card, vec2(0.3, 0.0)).show(|canvas| face(canvas, card));
    };
    for draw in [masked, adorned] {
        let [few, many] = [3, 100].map(|count| cards(count, draw));
        assert_eq!(many.surface_changes, few.surface_changes);
        assert_eq!(many.draw_calls, few.draw_calls);
    }
    assert_eq!(cards(100, masked).surface_changes, cards(100, face).surface_changes + 3);
}

#[test]
fn a_group_takes_only_the_room_that_it_needs_and_none_where_the_picture_would_be_the_same() {
    let plain = cards(20, face);
    let without_targets: [fn(&mut Canvas, Rect); 4] = [
        |canvas, card| canvas.group().opacity(1.0).blur(0.0).show(|canvas| face(canvas, card)),
        |canvas, card| canvas.group().opacity(0.0).blur(9.0).show(|canvas| face(canvas, card)),
        |canvas, card| canvas.group().opacity(0.5).show(|canvas| _ = canvas.rect(card, Color::RED)),
        |canvas, card| canvas.group().blur(2.0).show(|canvas| face(canvas, card.translated(Vec2::splat(900.0)))),
    ];
    for draw in without_targets {
        assert_eq!(cards(20, draw).texture_bytes, plain.texture_bytes);
        assert_eq!(cards(20, draw).surface_changes, plain.surface_changes);
    }
    let faded = cards(1, |canvas, card| canvas.group().opacity(0.5).show(|canvas| face(canvas, card)));
    assert_eq!(faded.texture_bytes, plain.texture_bytes + 64 * 64 * 4);
}

#[test]
fn the_memory_of_groups_is_bounded_and_is_given_back() {
    let mut test = sketch(small().size((1024, 1024)), |_| {});
    let before = stats(test.step()).texture_bytes;
    test.game_mut().0 = Box::new(|canvas| {
        let corners = [Vec2::ZERO, Vec2::splat(1020.0)].map(|corner| Rect::from_top_left(corner, Vec2::splat(4.0)));
        for _ in 0..100 {
            canvas
                .group()
                .opacity(0.5)
                .show(|canvas| corners.repeat(2).iter().for_each(|&it| _ = canvas.rect(it, Color::WHITE)));
        }
    });
    // A picture for each would be 400 MiB.
    assert!(stats(test.step()).texture_bytes - before < 260 << 20);
    assert_near(pixel(&test.screenshot(), 1022, 1022), WHITE);
    test.game_mut().0 = Box::new(|_| {});
    (0..5).for_each(|_| _ = test.step());
    assert_eq!(stats(&test).texture_bytes, before);
}

#[test]
fn zero_nan_and_huge_options_give_a_defined_picture() {
    let plain = picture(disc);
    for bad in [0.0, -3.0, f32::NAN, f32::NEG_INFINITY] {
        let image = picture(move |canvas| {
            canvas.group().blur(bad).outline(bad, Color::RED).glow(bad, Color::RED).show(disc);
            canvas.group().opacity(bad).show(overlapping);
            canvas.group().area(Rect::new(9.0, 9.0, 0.0, bad)).show(overlapping);
            canvas.group().mask(|canvas| _ = canvas.circle(MIDDLE, bad, Color::WHITE)).show(overlapping);
            canvas.group().tilt(Rect::default(), Vec2::NAN).show(overlapping);
            canvas
                .group()
                .shadow(Vec2::NAN, bad, Color::RED)
                .show(|canvas| _ = canvas.circle(Vec2::NAN, 9.0, Color::RED));
            canvas.blur_behind(ALL, bad);
            canvas.scale(if bad < 0.0 { 0.0 } else { bad });
            canvas.group().blur(3.0).opacity(0.5).show(overlapping);
        });
        assert_same_picture(&image, &plain, 0);
    }
    for huge in [1e6, f32::INFINITY] {
        let wall = |canvas: &mut Canvas| _ = canvas.rect(ALL.grown(1e4), Color::WHITE);
        assert_near(pixel(&picture(move |canvas| canvas.group().blur(huge).show(wall)), 3, 3), WHITE);
        assert_eq!(pixel(&picture(move |canvas| canvas.group().outline(huge, Color::RED).show(disc)), 0, 0), RED);
    }
}

#[test]
fn groups_nest_sixty_four_deep_and_a_thousand_are_an_error() {
    fn nest(canvas: &mut Canvas, depth: u32) {
        match depth {
            0 => overlapping(canvas),
            _ => canvas.group().mask(|canvas| _ = canvas.rect(ALL, Color::WHITE)).show(|it| nest(it, depth - 1)),
        }
    }
    assert_same_picture(&picture(|canvas| nest(canvas, 64)), &picture(overlapping), 0);
    let error = sketch(small(), |canvas| nest(canvas, 1000)).try_steps(1).unwrap_err();
    assert_mentions(error, &["nested more than 64 deep"]);
}

#[component]
struct GroupedBlock {
    #[part]
    look: GroupStyle,
    area: Rect,
}

#[hooks]
impl GroupedBlock {
    fn draw(&self, canvas: &mut Canvas) {
        canvas.rect(self.area, Color::RED);
    }
}

#[component]
struct PlacedBlock {
    #[transform]
    at: Transform,
    color: Color,
}

#[hooks]
impl PlacedBlock {
    fn draw(&self, canvas: &mut Canvas) {
        canvas.rect(Rect::new(0.0, 0.0, 20.0, 20.0), self.color);
    }
}

#[test]
fn a_component_is_one_picture_with_its_descendants_and_can_mask_them() {
    let mut test = start(Empty);
    let block = |x: f32, y: f32, color| PlacedBlock { at: vec2(x, y).into(), color };
    let look = GroupStyle::new().with_opacity(0.5);
    let parent = test.cx().add_component(GroupedBlock { look, area: Rect::new(0.0, 0.0, 30.0, 30.0) });
    test.cx().add_component(block(25.0, 0.0, Color::GREEN));
    let child = test.cx().add_child(parent, block(20.0, 10.0, Color::BLUE));
    let inner = GroupedBlock { look: GroupStyle::new().with_tint(Color::BLACK), area: Rect::new(0.0, 24.0, 6.0, 6.0) };
    test.cx().add_child(child, inner);
    let image = test.step().screenshot();
    assert_near(pixel(&image, 5, 5), [128, 0, 0, 255]);
    assert_near(pixel(&image, 22, 15), [0, 0, 128, 255]);
    assert_near(pixel(&image, 35, 25), [0, 0, 128, 255]);
    assert_eq!(pixel(&image, 28, 15), GREEN, "the family is drawn where its first member is");
    assert_eq!(pixel(&image, 3, 27), BLACK);

    test.cx().get_mut(parent).unwrap().look.masks_children = true;
    let image = test.step().screenshot();
    assert_near(pixel(&image, 22, 15), [0, 0, 128, 255]);
    assert_eq!(pixel(&image, 35, 25), BLACK);
    test.assert_rewinds(3);
}

#[test]
fn a_chain_of_a_thousand_grouped_components_and_a_style_that_is_no_field_are_errors() {
    let mut test = start(Empty);
    let block = || GroupedBlock { look: GroupStyle::new(), area: ALL };
    (0..1000).fold(test.cx().add_component(block()), |parent, _| test.cx().add_child(parent, block()));
    assert_mentions(test.try_steps(1).unwrap_err(), &["nested more than 64 deep"]);

    let mut test = start(Empty);
    let plain = test.cx().add_component(PlacedBlock { at: Transform::default(), color: Color::RED });
    assert!(!test.cx().add_part(plain, GroupStyle::new()));
    assert_mentions(test.try_steps(1).unwrap_err(), &["GroupStyle", "marked field"]);
}

#[test]
fn a_widget_fades_as_one_picture_and_keeps_its_children_inside_its_corners() {
    use crate::ui::{Look, Style, WidgetState, drawn};
    let test = drawn(|_, ui| {
        let round = Style::new().look(WidgetState::Normal, Look::new().radius(30.0).border(0.0, Color::TRANSPARENT));
        let panel = ui.panel("card").at(Vec2::splat(100.0)).padding(0.0).style(&round).background(Color::RED);
        panel.opacity(0.5).drawn_as(&GroupStyle::new().masking_children()).show(|ui| {
            ui.custom("art", |canvas, area, _| _ = canvas.rect(area, Color::BLUE)).size(Vec2::splat(100.0));
        });
        ui.label("After").at(Vec2::splat(300.0));
    });
    let image = test.screenshot();
    assert_near(pixel(&image, 150, 150), [0, 0, 128, 255]);
    assert!(pixel(&image, 101, 101)[2] < 10);
    assert!(ink(&image).right() > 320.0);
}
