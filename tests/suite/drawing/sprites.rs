use super::*;
use engine::graphics::DrawSprite;

/// The colours inside the corners of what is drawn, and the box around it.
fn corners(options: fn(DrawSprite) -> DrawSprite) -> ([[u8; 4]; 4], Rect) {
    // The larger one is too large for the atlas, and must look the same.
    let [packed, alone] = [8, 600].map(|side| {
        let texture = quarters(side);
        picture(move |canvas| _ = options(canvas.sprite(&texture, vec2(32.0, 32.0)).size(vec2(8.0, 8.0))))
    });
    assert_same_picture(&packed, &alone, 0);
    let area = ink(&packed);
    let (min, max) = (area.top_left().as_uvec2(), area.bottom_right().as_uvec2() - 1);
    ([(min.x, min.y), (max.x, min.y), (min.x, max.y), (max.x, max.y)].map(|(x, y)| pixel(&packed, x, y)), area)
}

#[test]
fn options_place_turn_and_flip_a_sprite() {
    let square = |x, y, side| Rect::new(x, y, side, side);
    assert_eq!(corners(|it| it), ([RED, GREEN, BLUE, WHITE], square(32.0, 32.0, 8.0)));
    assert_eq!(corners(|it| it.flip_x(true)), ([GREEN, RED, WHITE, BLUE], square(32.0, 32.0, 8.0)));
    assert_eq!(corners(|it| it.flip_y(true)).0, [BLUE, WHITE, RED, GREEN]);
    assert_eq!(corners(|it| it.centered().scale(2.0)), ([RED, GREEN, BLUE, WHITE], square(24.0, 24.0, 16.0)));
    assert_eq!(
        corners(|it| it.rotation(std::f32::consts::FRAC_PI_2)),
        ([BLUE, RED, WHITE, GREEN], square(24.0, 32.0, 8.0))
    );
    assert_eq!(corners(|it| it.scale_xy(vec2(-1.0, 1.0))), ([GREEN, RED, WHITE, BLUE], square(24.0, 32.0, 8.0)));
}

#[test]
fn a_source_rectangle_and_an_origin_are_in_the_sprites_own_pixels() {
    let texture = quarters(8);
    let image = picture(move |canvas| {
        canvas
            .sprite(&texture, vec2(10.0, 10.0))
            .source(Rect::new(4.0, 0.0, 4.0, 4.0))
            .origin(vec2(1.0, 2.0))
            .scale(2.0);
    });
    assert_eq!((ink(&image), count_pixels(&image, |it| it == GREEN)), (Rect::new(8.0, 6.0, 8.0, 8.0), 64));
}

#[test]
fn a_source_past_the_edge_shows_no_neighbour_unless_the_texture_repeats() {
    for (wrap, red) in [(Wrap::Clamp, 16), (Wrap::Repeat, 16 * 16)] {
        let textures = [quarters(8), quarters(8)];
        textures[0].set_wrap(wrap);
        let image = picture(move |canvas| {
            canvas.sprite(&textures[0], Vec2::ZERO).source(Rect::new(0.0, 0.0, 32.0, 32.0));
            canvas.sprite(&textures[1], vec2(-99.0, 0.0));
        });
        assert_eq!(count_pixels(&image, |it| it == RED), red);
    }
}

/// A tint that is not white also shows a driver that swaps or drops channels, as Mesa 22 can.
#[test]
fn a_tint_multiplies_each_channel() {
    let texture = quarters(16);
    let image = picture(move |canvas| {
        (0..4).for_each(|i| {
            _ = canvas.sprite(&texture, vec2(16.0 * i as f32, 0.0)).tint(Color::rgba8(200, 150, 60, 204))
        });
    });
    assert_near(pixel(&image, 28, 12), [160, 120, 48, 255]);
    assert_near(pixel(&image, 18, 2), [160, 0, 0, 255]);
}

#[test]
fn enlarging_with_filtering_leaves_no_dark_or_pale_fringe() {
    for clear in [Color::TRANSPARENT, Color::WHITE.with_alpha(0.0)] {
        let texture =
            Texture::new(Image::from_fn((4, 4), |x, y| if (x + y) % 2 == 0 { Color::GRAY } else { clear }).unwrap());
        let image = picture(move |canvas| {
            canvas.clear(Color::GRAY);
            canvas.sprite(&texture, Vec2::ZERO).scale(15.0);
        });
        assert_same_picture(&image, &Image::new((64, 64), Color::GRAY).unwrap(), 2);
    }
}

#[test]
fn tiles_under_a_fractional_camera_have_no_seams_and_no_bleed() {
    for filter in [Filter::Nearest, Filter::Linear] {
        let sheet =
            Image::from_fn(
                (24, 24),
                |x, y| if x / 8 == 1 && y / 8 == 1 { Color::GREEN.with_alpha(0.6) } else { Color::RED },
            );
        let (sheet, random) = (Texture::new(sheet.unwrap()), Random::with_seed(5));
        let mut test = sketch(small().filter(filter), move |canvas| {
            let at = vec2(random.range(90.0..110.0), random.range(90.0..110.0));
            canvas.set_camera(
                &Camera::new(if random.chance(0.3) { at.round() + 0.5 } else { at })
                    .with_zoom(random.range(4..30) as f32 / 10.0),
            );
            for (x, y) in (0..26).flat_map(|y| (0..26).map(move |x| (x, y))) {
                canvas.sprite(&sheet, vec2(x as f32, y as f32) * 8.0).source(Rect::new(8.0, 8.0, 8.0, 8.0));
            }
        });
        for _ in 0..40 {
            assert_same_picture(
                &test.step().screenshot(),
                &Image::new((64, 64), Color::rgb(0.0, 0.6, 0.0)).unwrap(),
                1,
            );
        }
    }
}

#[test]
fn a_sprite_on_a_half_pixel_keeps_its_width() {
    let texture = quarters(6);
    let image =
        picture(move |canvas| _ = canvas.sprite(&texture, vec2(10.5, 11.5)).source(Rect::new(0.0, 0.0, 5.0, 5.0)));
    assert_eq!((ink(&image).size(), count_pixels(&image, |it| it == RED)), (vec2(5.0, 5.0), 9));
}

#[test]
fn an_update_shows_from_the_next_call_on() {
    for side in [4, 600] {
        let texture = Texture::new(Image::new((side, 4), Color::RED).unwrap());
        let image = picture(move |canvas| {
            canvas.sprite(&texture, Vec2::ZERO);
            texture.update(|image| image.set_pixel(0, 0, Color::BLUE)).unwrap();
            canvas.sprite(&texture, vec2(0.0, 10.0));
        });
        assert_eq!([pixel(&image, 0, 0), pixel(&image, 0, 10), pixel(&image, 1, 10)], [RED, BLUE, RED]);
    }
}

#[test]
fn mipmaps_average_what_is_drawn_small() {
    let stripes =
        Texture::new(Image::from_fn((64, 64), |x, _| if x % 8 < 2 { Color::WHITE } else { Color::BLACK }).unwrap());
    stripes.set_mipmaps(true);
    assert_near(
        pixel(&picture(move |canvas| _ = canvas.sprite(&stripes, Vec2::ZERO).scale(0.125)), 4, 4),
        [64, 64, 64, 255],
    );
}

#[test]
fn one_texture_serves_two_games_at_once() {
    let texture = quarters(8);
    let mut games = [texture.clone(), texture]
        .map(|texture| sketch(small(), move |canvas| _ = canvas.sprite(&texture, Vec2::ZERO)));
    for index in [0, 1, 0, 1] {
        assert_eq!(pixel(&games[index].step().screenshot(), 6, 1), GREEN);
    }
}

#[test]
fn pixels_that_make_no_image_are_errors() {
    assert_mentions(Texture::from_rgba((2, 2), [0; 15]).unwrap_err(), &["16 bytes", "not 15"]);
    assert_mentions(Image::new((0, 5), Color::RED).unwrap_err(), &["0 x 5"]);
    let png = quarters(8).to_image().unwrap().encode_png().unwrap();
    assert_eq!(Texture::decode(&png).unwrap().to_image(), quarters(8).to_image());
    assert_mentions(Texture::decode(&png[..png.len() / 2]).unwrap_err(), &["cut short"]);
}

#[test]
fn a_nine_slice_keeps_its_corners_and_stretches_the_rest() {
    let color = |x, y| [Color::BLUE, Color::GREEN, Color::RED][usize::from(x != 2) + usize::from(y != 2)];
    let texture = Texture::new(Image::from_fn((5, 5), color).unwrap());
    let image = picture(move |canvas| {
        _ = canvas.nine_slice(&texture, Rect::new(2.0, 2.0, 1.0, 1.0), Rect::new(3.0, 3.0, 44.0, 24.0))
    });
    assert_eq!([RED, GREEN, BLUE].map(|color| count_pixels(&image, |it| it == color)), [16, 240, 800]);
}
