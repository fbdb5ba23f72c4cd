use super::*;

fn medley(canvas: &mut Canvas, textures: &[Texture], seed: u64, flush: bool, with_state: bool) {
    let random = Random::with_seed(seed);
    for _ in 0..60 {
        let (at, color) =
            (random.point_in(Rect::new(-5.0, -5.0, 64.0, 64.0)), Color::hsv(random.unit(), 1.0, 1.0).with_alpha(0.8));
        let texture = random.pick(textures).unwrap();
        match random.range(0..if with_state { 14 } else { 6 }) {
            0 => _ = canvas.sprite(texture, at),
            1 => _ = canvas.sprite(texture, at).tint(color).scale(2.0),
            2 => _ = canvas.circle(at, 5.0, color),
            3 => _ = canvas.polygon(&[at, at + 9.0, at + vec2(9.0, -3.0)], color),
            4 => _ = canvas.text("Ag", at).size(12.0).color(color),
            5 => _ = canvas.sprite(texture, at).source(Rect::new(2.0, 2.0, 4.0, 4.0)),
            6 => _ = canvas.line(at, at + random.direction() * 20.0, color).thickness(2.5),
            7 => {
                _ = canvas
                    .rect(Rect::from_center(at, vec2(14.0, 9.0)), color)
                    .rounded(3.0)
                    .outline(2.0)
                    .rotation(random.angle())
            }
            8 => _ = canvas.sprite(&textures[2], at).rotation(random.angle()).flip_x(true),
            9 => canvas.set_blend(*random.pick(&[Blend::Alpha, Blend::Alpha, Blend::Add, Blend::Multiply]).unwrap()),
            10 => canvas.clip(Rect::from_center(at, vec2(110.0, 110.0))),
            11 => canvas.translate(random.direction() * 3.0),
            12 => {
                let mut sparks = Particles::new().texture(textures[0].clone()).size(8.0, 8.0).color(color, color);
                sparks.burst(at, 2, &random);
                sparks.draw(canvas);
            }
            _ => texture.update(|image| image.set_pixel(3, 3, color)).unwrap(),
        }
        if flush {
            canvas.flush();
        }
    }
}

fn textures() -> [Texture; 3] {
    let smooth =
        Texture::new(Image::from_fn((8, 8), |x, y| Color::rgb(x as f32 / 16.0, y as f32 / 16.0, 0.5)).unwrap());
    [quarters(8), quarters(12), smooth]
}

#[test]
fn small_textures_of_either_filter_shapes_and_text_share_one_draw_call() {
    let textures = textures();
    let mut test = sketch(small(), move |canvas| medley(canvas, &textures, 1, false, false));
    assert_eq!(test.step().service::<Graphics>().stats().draw_calls, 1);
}

#[test]
fn a_batch_gives_the_pixels_of_drawing_call_by_call() {
    for seed in 0..40 {
        let [batched, flushed] = [false, true].map(|flush| {
            let textures = textures();
            picture(move |canvas| medley(canvas, &textures, seed, flush, true))
        });
        // llvmpipe rounds differently on its path for plain rectangles.
        assert_same_picture(&batched, &flushed, 4);
    }
}

/// Each is too large for the atlas or stays out of it, and has a colour of its own.
fn separate_textures(count: u32) -> Vec<Texture> {
    let separate = |number: u32| {
        let color =
            |x, y| Color::hsv(number as f32 / count as f32, 1.0, 1.0 - (x + y) as f32 % 4.0 / 8.0).with_alpha(0.9);
        let texture = Texture::new(
            Image::from_fn((if number.is_multiple_of(3) { 513 + number } else { 16 }, 16), color).unwrap(),
        );
        texture.set_filter([Filter::Nearest, Filter::Linear][number as usize % 2]);
        texture.set_wrap(if number % 3 == 1 { engine::graphics::Wrap::Repeat } else { Default::default() });
        texture.set_mipmaps(number % 3 == 2);
        texture
    };
    (0..count).map(separate).collect()
}

#[test]
fn hundreds_of_changes_of_texture_keep_what_overlaps_in_order() {
    for seed in 0..4 {
        let [batched, flushed] = [false, true].map(|flush| {
            let textures = separate_textures(9);
            let draw = move |canvas: &mut Canvas| {
                let random = Random::with_seed(seed);
                canvas.clip(Rect::new(9.0, 5.0, 240.0, 120.0));
                for _ in 0..400 {
                    let at = random.point_in(Rect::new(-9.0, -9.0, 270.0, 140.0)).floor();
                    let (texture, part) = (random.pick(&textures).unwrap(), Rect::new(2.0, 2.0, 12.0, 12.0));
                    match random.range(0..8) {
                        0 => _ = canvas.polygon(&[at, at + vec2(30.0, 9.0), at + vec2(9.0, -23.0)], Color::BLUE),
                        1 => _ = canvas.line(at, at + random.direction() * 30.0, Color::WHITE).thickness(2.0),
                        2 => _ = canvas.sprite(texture, at).source(part).scale(-1.0),
                        _ => _ = canvas.sprite(texture, at).source(part),
                    }
                    if flush {
                        canvas.flush();
                    }
                }
            };
            sketch(Options::new().size((256, 128)), draw).step().screenshot()
        });
        assert_nearly_same_picture(&batched, &flushed);
    }
}

fn under_clips(canvas: &mut Canvas, textures: &[Texture], clips: usize, flush: bool) {
    let random = Random::with_seed(clips as u64);
    for clip in 0..clips {
        canvas.scope(|canvas| {
            let at = random.point_in(Rect::new(0.0, 0.0, 64.0, 64.0));
            canvas.clip(Rect::from_center(at, vec2(11.0, 7.0)));
            for kind in 0..4 {
                let (at, texture) = (at + random.direction() * 4.0, &textures[(clip * 2 + kind) % textures.len()]);
                canvas.set_blend([Blend::Alpha, Blend::Add][(clip + kind) % 2]);
                match kind {
                    0 => _ = canvas.sprite(texture, at.floor()).source(Rect::new(2.0, 2.0, 12.0, 12.0)).centered(),
                    1 => {
                        _ = canvas
                            .sprite(texture, at)
                            .source(Rect::new(0.0, 0.0, 9.0, 9.0))
                            .rotation(0.4)
                            .tint(Color::GRAY)
                    }
                    2 => _ = canvas.polygon(&[at, at + 9.0, at + vec2(9.0, -3.0)], Color::BLUE.with_alpha(0.3)),
                    _ => _ = canvas.text("g", at - 6.0).size(12.0).color(Color::RED),
                }
                if flush {
                    canvas.flush();
                }
            }
        });
    }
}

#[test]
fn large_textures_clips_and_additive_blending_share_a_draw_call_until_there_are_too_many() {
    // The glyphs' page is one of the sixteen textures.
    for (textures, clips, is_one_call) in [(15, 400, true), (16, 20, false), (3, 500, false)] {
        let [batched, flushed] = [false, true].map(|flush| {
            let textures = separate_textures(textures);
            let mut test = sketch(small(), move |canvas| under_clips(canvas, &textures, clips, flush));
            (test.steps(2).screenshot(), stats(&test).draw_calls)
        });
        assert_nearly_same_picture(&batched.0, &flushed.0);
        assert!((batched.1 == 1) == is_one_call && batched.1 < 6, "{} calls", batched.1);
    }
}

#[test]
fn adding_light_leaves_the_alpha_of_a_target_as_it_is() {
    let (test, target) = (sketch(small(), |_| {}), RenderTarget::new((2, 1)));
    let graphics = test.service::<Graphics>();
    let draw = |canvas: &mut Canvas| {
        canvas.clear(Color::TRANSPARENT);
        canvas.rect(Rect::new(0.0, 0.0, 1.0, 1.0), Color::RED);
        canvas.set_blend(Blend::Add);
        canvas.rect(Rect::new(0.0, 0.0, 2.0, 1.0), Color::GREEN);
    };
    graphics.draw_into(&target, draw).unwrap();
    let image = graphics.read(&target).unwrap();
    assert_eq!((pixel(&image, 0, 0), pixel(&image, 1, 0)[3]), ([255, 255, 0, 255], 0));
}

#[test]
fn an_effect_reads_each_large_texture_under_its_own_clip_and_blend_mode() {
    let [plain, with_effect] = [false, true].map(|has_effect| {
        let (textures, effect) =
            (separate_textures(2), Shader::new("vec4 effect(vec2 uv, vec4 tint) { return source(uv) * tint; }"));
        picture(move |canvas| {
            textures.iter().for_each(|texture| _ = canvas.sprite(texture, Vec2::ZERO));
            if has_effect {
                canvas.set_shader(&effect);
            }
            for (place, texture) in textures.iter().cycle().take(6).enumerate() {
                canvas.set_blend([Blend::Alpha, Blend::Add, Blend::Add][place % 3]);
                canvas.clip(Rect::new(0.0, 0.0, 40.0 - place as f32, 64.0));
                canvas.sprite(texture, vec2(25.0, place as f32 * 8.0));
            }
        })
    });
    assert_same_picture(&plain, &with_effect, 4);
}

#[test]
fn order_holds_across_full_batches_and_large_textures() {
    let textures = [quarters(4), quarters(600)];
    let image = picture(move |canvas| {
        (0..10_000).for_each(|_| _ = canvas.sprite(&textures[0], Vec2::ZERO));
        canvas.sprite(&textures[1], Vec2::ZERO);
        canvas.rect(Rect::new(0.0, 0.0, 1.0, 1.0), Color::BLUE);
    });
    assert_eq!([pixel(&image, 0, 0), pixel(&image, 3, 3)], [BLUE, RED]);
}

#[test]
fn dropped_textures_give_their_room_back() {
    let mut test = sketch(small(), |canvas| {
        for side in [500, 700] {
            canvas.sprite(&Texture::from_rgba((side, 40), vec![255; side as usize * 160]).unwrap(), Vec2::ZERO);
        }
    });
    let [early, late] = [2, 250].map(|steps| test.steps(steps).service::<Graphics>().stats());
    assert_eq!(early, late);
}

#[test]
fn particles_look_like_the_sprites_that_they_stand_for() {
    let [stamped, drawn] = [true, false].map(|as_particles| {
        let (texture, at) = (quarters(8), vec2(30.0, 20.0));
        let mut sparks = Particles::new().texture(texture.clone()).speed(0.0..=0.0).lifetime(2.0..=2.0);
        sparks = sparks.size(32.0, 16.0).color(Color::YELLOW, Color::CYAN.with_alpha(0.5)).gravity(vec2(0.0, 10.0));
        sparks.burst(at, 1, &Random::with_seed(0));
        sparks.advance_by(ms(1000));
        picture(move |canvas| match as_particles {
            true => sparks.draw(canvas),
            false => {
                _ = canvas
                    .sprite(&texture, at + vec2(0.0, 10.0))
                    .centered()
                    .scale(3.0)
                    .tint(Color::rgba(0.5, 1.0, 0.5, 0.75))
            }
        })
    });
    assert_same_picture(&stamped, &drawn, 2);
    assert_eq!(ink(&stamped), Rect::new(18.0, 18.0, 24.0, 24.0));
}
