use super::*;

fn medley(canvas: &mut Canvas, textures: &[Texture], seed: u64, flush: bool) {
    let random = Random::with_seed(seed);
    for _ in 0..60 {
        let (at, color) =
            (random.point_in(Rect::new(-5.0, -5.0, 64.0, 64.0)), Color::hsv(random.unit(), 1.0, 1.0).with_alpha(0.8));
        let texture = random.pick(textures).unwrap();
        match random.range(0..6) {
            0 => _ = canvas.sprite(texture, at),
            1 => _ = canvas.sprite(texture, at).tint(color).scale(2.0),
            2 => _ = canvas.circle(at, 5.0, color),
            3 => _ = canvas.polygon(&[at, at + 9.0, at + vec2(9.0, -3.0)], color),
            4 => _ = canvas.text("Ag", at).size(12.0).color(color),
            _ => _ = canvas.sprite(texture, at).source(Rect::new(2.0, 2.0, 4.0, 4.0)),
        }
        if flush {
            canvas.flush();
        }
    }
}

fn textures() -> [Texture; 3] {
    let smooth = Texture::new(Image::from_fn(8, 8, |x, y| Color::rgb(x as f32 / 16.0, y as f32 / 16.0, 0.5)).unwrap());
    [quarters(8), quarters(12), smooth]
}

#[test]
fn small_textures_of_either_filter_shapes_and_text_share_one_draw_call() {
    let textures = textures();
    let mut test = sketch(small(), move |canvas| medley(canvas, &textures, 1, false));
    assert_eq!(test.step().service::<Graphics>().stats().draw_calls, 1);
}

#[test]
fn a_batch_gives_the_pixels_of_drawing_call_by_call() {
    for seed in 0..6 {
        let [batched, flushed] = [false, true].map(|flush| {
            let textures = textures();
            picture(move |canvas| medley(canvas, &textures, seed, flush))
        });
        // llvmpipe rounds differently on its path for plain rectangles.
        assert_same_picture(&batched, &flushed, 4);
    }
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
            canvas.sprite(&Texture::from_rgba(side, 40, vec![255; side as usize * 160]).unwrap(), Vec2::ZERO);
        }
    });
    let [early, late] = [2, 250].map(|steps| test.steps(steps).service::<Graphics>().stats());
    assert_eq!(early, late);
}
