use super::*;
use std::f32::consts::PI;

const MIDDLE: Vec2 = vec2(32.2, 31.7);
const ELL: [Vec2; 6] =
    [vec2(10.3, 10.3), vec2(20.3, 10.3), vec2(20.3, 40.3), vec2(50.3, 40.3), vec2(50.3, 50.3), vec2(10.3, 50.3)];

#[track_caller]
fn assert_covers(area: f32, draw: fn(&mut Canvas)) {
    let image = picture(draw);
    assert!((coverage(&image) / area - 1.0).abs() < 0.02, "{}, not {area}", coverage(&image));
    assert!(count_pixels(&image, |it| it != BLACK && it != WHITE) > 10, "the edge is not smooth");
}

#[test]
fn each_shape_covers_its_true_area_with_smooth_edges() {
    assert_covers(PI * 400.0, |canvas| _ = canvas.circle(MIDDLE, 20.0, Color::WHITE));
    assert_covers(PI * (400.0 - 289.0), |canvas| _ = canvas.circle(MIDDLE, 20.0, Color::WHITE).outline(3.0));
    assert_covers(600.0, |canvas| {
        _ = canvas.rect(Rect::from_center(MIDDLE, vec2(30.0, 20.0)), Color::WHITE).rotation(0.4)
    });
    assert_covers(600.0 - (4.0 - PI) * 64.0, |canvas| {
        _ = canvas.rect(Rect::new(5.0, 5.0, 30.0, 20.0), Color::WHITE).rounded(8.0)
    });
    assert_covers(150.0, |canvas| _ = canvas.line(vec2(5.0, 5.0), vec2(45.0, 35.0), Color::WHITE).thickness(3.0));
    assert_covers(300.0 + PI * 9.0, |canvas| {
        _ = canvas.line(vec2(9.0, 9.0), vec2(49.0, 39.0), Color::WHITE).thickness(6.0).round_ends()
    });
    assert_covers(12.5, |canvas| _ = canvas.line(vec2(5.0, 5.0), vec2(45.0, 35.0), Color::WHITE).thickness(0.25));
    assert_covers(700.0, |canvas| _ = canvas.polygon(&ELL, Color::WHITE));
    assert_covers(700.0, |canvas| _ = canvas.polygon(&Vec::from_iter(ELL.into_iter().rev()), Color::WHITE));
    assert_covers(160.0 * 2.0, |canvas| _ = canvas.polygon(&ELL, Color::WHITE).outline(2.0));
    assert_covers(70.0 * 4.0, |canvas| _ = canvas.polyline(&ELL[..4], Color::WHITE).thickness(4.0));
    assert_covers(PI * 200.0, |canvas| {
        canvas.translate(MIDDLE);
        canvas.scale_xy(vec2(10.0, 5.0));
        canvas.circle(Vec2::ZERO, 2.0, Color::WHITE);
    });
}

#[test]
fn a_rectangle_on_whole_pixels_is_sharp() {
    let area = Rect::new(3.0, 4.0, 10.0, 6.0);
    let filled = picture(move |canvas| _ = canvas.rect(area, Color::WHITE));
    let outlined = picture(move |canvas| _ = canvas.rect(area, Color::WHITE).outline(1.0));
    assert_eq!((ink(&filled), coverage(&filled), ink(&outlined), coverage(&outlined)), (area, 60.0, area, 28.0));
}

#[test]
fn translucent_polygons_and_polylines_do_not_overlap_themselves() {
    let image = picture(|canvas| {
        canvas.polygon(&ELL, Color::WHITE.with_alpha(0.5));
        canvas
            .polyline(&[vec2(30.0, 5.0), vec2(55.0, 10.0), vec2(40.0, 30.0)], Color::WHITE.with_alpha(0.5))
            .thickness(6.0);
    });
    assert_eq!(count_pixels(&image, |it| it[0] > 129), 0);
    assert!(count_pixels(&image, |it| it[0] >= 127) > 800);
}

#[test]
fn shapes_with_nothing_to_them_draw_nothing() {
    let image = picture(|canvas| {
        for bad in [f32::NAN, 0.0, -3.0] {
            canvas.circle(MIDDLE, bad, Color::WHITE);
            canvas.line(MIDDLE, MIDDLE + 5.0, Color::WHITE).thickness(bad);
            canvas.text("x", MIDDLE).size(bad);
        }
        canvas.line(MIDDLE, MIDDLE, Color::WHITE);
        canvas.polygon(&[], Color::WHITE);
        canvas.polygon(&[MIDDLE, MIDDLE, Vec2::NAN, Vec2::INFINITY], Color::WHITE);
        canvas.polyline(&[MIDDLE, MIDDLE], Color::WHITE);
    });
    assert_eq!(coverage(&image), 0.0);
}
