use super::*;

fn scene(canvas: &mut Canvas) {
    canvas.clear(Color::hex(0x203040));
    canvas.sprite(&quarters(8), vec2(3.5, 2.5)).scale(2.0);
    canvas.circle(vec2(40.0, 20.0), 11.0, Color::ORANGE.with_alpha(0.5));
    canvas.text("Up", vec2(5.0, 35.0));
}

fn drawn_into(target: &RenderTarget, draw: fn(&mut Canvas)) -> Image {
    start(Empty)
        .call(|graphics: &Graphics| graphics.draw_into(target, draw).and_then(|()| graphics.read(target)))
        .unwrap()
}

#[test]
fn a_target_drawn_to_the_screen_is_upright_and_the_same_as_drawing_directly() {
    let (target, direct) = (RenderTarget::new((64, 64)), picture(scene));
    let shown = target.clone();
    let mut test = sketch(small(), move |canvas| _ = canvas.sprite(&shown, Vec2::ZERO));
    test.service::<Graphics>().draw_into(&target, scene).unwrap();
    assert_same_picture(&test.step().screenshot(), &direct, 1);
    assert_same_picture(&test.service::<Graphics>().read(&target).unwrap(), &direct, 1);
}

#[test]
fn half_white_leaves_an_opaque_target_opaque_and_a_clear_one_half_white() {
    let image = drawn_into(&RenderTarget::new((8, 8)), |canvas| {
        canvas.rect(Rect::new(0.0, 0.0, 4.0, 8.0), Color::BLACK);
        canvas.rect(Rect::new(0.0, 0.0, 8.0, 8.0), Color::WHITE.with_alpha(0.5));
    });
    assert_eq!([pixel(&image, 1, 1), pixel(&image, 6, 1)], [[128, 128, 128, 255], [255, 255, 255, 128]]);
}

#[test]
fn msaa_smooths_edges_that_are_hard_without_it() {
    let partial = [1, 4].map(|samples| {
        let image = drawn_into(&RenderTarget::new((32, 32)).with_msaa(samples).with_depth(), |canvas| {
            canvas.sprite(&quarters(16), vec2(16.0, 16.0)).centered().rotation(0.3);
        });
        count_pixels(&image, |it| it[3] != 0 && it[3] != 255)
    });
    // softpipe has no MSAA, so there the target must fall back to one sample.
    let has_msaa = !start(Empty).service::<Graphics>().driver().contains("softpipe");
    assert!(partial[0] == 0 && (partial[1] > 20) == has_msaa, "{partial:?}");
}

#[test]
fn a_target_that_the_screen_has_just_shown_reads_as_it_was_last_drawn() {
    let (test, target) = (sketch(Options::new().size((256, 256)), |_| {}), RenderTarget::new((256, 256)));
    let graphics = test.service::<Graphics>();
    for shade in 0..200 {
        let color = Color::rgba8(shade, 0, 0, 255);
        graphics.draw_into(&target, |canvas| _ = canvas.rect(Rect::new(0.0, 0.0, 256.0, 256.0), color)).unwrap();
        graphics.draw_overlay(|canvas| _ = canvas.sprite(&target, Vec2::ZERO)).unwrap();
        let image = graphics.read(&target).unwrap();
        assert_eq!([(2, 2), (250, 250)].map(|(x, y)| pixel(&image, x, y)[0]), [shade; 2]);
    }
}
