//! Gradients, ellipses, pies and arcs.

use super::{skia::*, *};
use std::f32::consts::TAU;
use tiny_skia::{FillRule, GradientStop, LinearGradient, Paint, PathBuilder, RadialGradient, SpreadMode, Stroke};

#[test]
fn random_gradients_are_tiny_skias_on_every_kind_of_shape() {
    let mut test = blank();
    for seed in monkey_seeds(40) {
        let random = Random::with_seed(seed);
        let opacity = random.range(0.5..1.5_f32).min(1.0);
        let color = || Color::rgba(random.unit(), random.unit(), random.unit(), opacity);
        let [first, last] = [color(), color()];
        let between =
            Vec::from_iter((1..random.range(1..5)).map(|it| (it as f32 / 4.0 - random.range(0.0..0.1), color())));
        let from = any_point(&random);
        let to = from + random.direction() * random.range(60.0..120.0);

        let stops = [&[(0.0, first)], &between[..], &[(1.0, last)]].concat();
        let stops = stops.iter().map(|&(place, color)| GradientStop::new(place, skia_color(color))).collect();
        let [start, end] = [from, to].map(skia_point);
        let unmoved = tiny_skia::Transform::identity();
        let (ends, shader) = if random.chance(0.5) {
            (Gradient::linear(from, to, first, last), LinearGradient::new(start, end, stops, SpreadMode::Pad, unmoved))
        } else {
            let radius = from.distance(to);
            let shader = RadialGradient::new(start, 0.0, start, radius, stops, SpreadMode::Pad, unmoved);
            (Gradient::radial(from, radius, first, last), shader)
        };
        let gradient = between.iter().rev().fold(ends, |gradient, &(place, color)| gradient.with_stop(place, color));

        let all = Rect::new(-200.0, -200.0, 528.0, 528.0);
        let draw = move |canvas: &mut Canvas| match seed % 4 {
            0 => _ = canvas.rect(all, Color::WHITE).gradient(&gradient),
            1 => _ = canvas.polygon(&all.corners(), Color::WHITE).gradient(&gradient),
            2 => _ = canvas.ellipse(all.center(), all.size(), Color::WHITE).gradient(&gradient),
            _ => {
                _ = canvas
                    .polyline(&[all.top_left(), all.bottom_right()], Color::WHITE)
                    .thickness(500.0)
                    .gradient(&gradient)
            }
        };
        let differences = differences(&mut test, any_transform(&random), draw, |pixmap, transform| {
            let paint = Paint { shader: shader.unwrap(), ..Paint::default() };
            pixmap.fill_rect(tiny_skia::Rect::from_xywh(all.x, all.y, all.w, all.h).unwrap(), &paint, transform, None);
        });
        assert!(differences[0] <= 3, "seed {seed}: {:?}", &differences[..9]);
    }
}

#[test]
fn a_hard_stop_leaves_no_seam_and_a_fade_to_nothing_does_not_darken() {
    for blend in [Blend::Alpha, Blend::Replace] {
        let image = picture(move |canvas| {
            canvas.set_blend(blend);
            let flag = Gradient::linear(vec2(0.5, 0.0), vec2(60.5, 0.0), Color::RED, Color::BLUE);
            let flag = flag.with_stop(0.5, Color::RED).with_stop(0.5, Color::BLUE);
            canvas.rect(Rect::new(0.0, 0.0, 64.0, 64.0), Color::WHITE).gradient(&flag);
        });
        assert_eq!(count_pixels(&image, |it| it == RED || it == BLUE), 64 * 64);
        assert_eq!([29, 31].map(|x| pixel(&image, x, 9)), [RED, BLUE]);
    }
    let image = picture(|canvas| {
        canvas.clear(Color::WHITE);
        let mist = Gradient::radial(vec2(32.0, 32.0), 30.0, Color::WHITE, Color::TRANSPARENT);
        canvas.circle(vec2(32.0, 32.0), 30.0, Color::WHITE).gradient(&mist);
    });
    assert_eq!(count_pixels(&image, |it| it[0] < 254), 0);
}

#[test]
fn a_gradient_with_no_length_shows_its_last_colour() {
    for bad in [0.0, f32::NAN] {
        let image = picture(move |canvas| {
            let line = Gradient::linear(Vec2::splat(bad), Vec2::ZERO, Color::RED, Color::GREEN);
            canvas.rect(Rect::new(0.0, 0.0, 32.0, 64.0), Color::WHITE).gradient(&line.with_stop(bad, Color::BLUE));
            let ring = Gradient::radial(Vec2::ZERO, bad, Color::RED, Color::GREEN);
            canvas.rect(Rect::new(32.0, 0.0, 32.0, 64.0), Color::WHITE).gradient(&ring);
        });
        assert_eq!(count_pixels(&image, |it| it == GREEN), 64 * 64);
    }
}

#[test]
fn corner_colours_are_mixed_evenly_with_no_diagonal_and_are_tinted() {
    let colors = [Color::RED, Color::GREEN, Color::BLUE.with_alpha(0.5), Color::WHITE];
    let image = picture(move |canvas| {
        canvas.rect(Rect::new(0.0, 0.0, 64.0, 64.0), Color::rgb(1.0, 0.5, 1.0)).corner_colors(colors);
    });
    let expected = Image::from_fn((64, 64), |x, y| {
        let share = (uvec2(x, y).as_vec2() + 0.5) / 64.0;
        let top = Color::RED.lerp(Color::rgb(0.0, 0.5, 0.0), share.x);
        top.lerp(Color::rgb(1.0, 0.5, 1.0).lerp(Color::rgb(0.0, 0.0, 0.5), share.x), share.y)
    });
    assert_same_picture(&image, &expected.unwrap(), 2);
}

#[test]
fn random_ellipses_pies_and_arcs_are_tiny_skias() {
    let mut test = blank();
    for seed in monkey_seeds(45) {
        let random = Random::with_seed(seed);
        let center = any_point(&random);
        let radius = random.range(12.0..60.0);
        let radii = vec2(radius, if seed % 3 == 0 { random.range(6.0..60.0) } else { radius });
        let start = random.angle();
        let sweep =
            if seed % 3 == 0 { TAU } else { random.range(0.3..6.0) * if random.chance(0.5) { -1.0 } else { 1.0 } };
        let thickness = random.range(2.0..12.0);
        let color = Color::WHITE.with_alpha(0.8);
        let draw = move |canvas: &mut Canvas| match seed % 3 {
            0 => _ = canvas.ellipse(center, radii, color),
            1 => _ = canvas.pie(center, radius, start..start + sweep, color),
            _ => _ = canvas.arc(center, radius, start..start + sweep, color).thickness(thickness),
        };
        let turned = Affine2::from_angle_translation(random.range(-0.3..0.3), Vec2::ZERO);
        let differences = differences(&mut test, turned, draw, |pixmap, transform| {
            let rim = (0..=400).map(|step| center + Vec2::from_angle(start + sweep * step as f32 / 400.0) * radii);
            let mut path = PathBuilder::new();
            for point in (seed % 3 == 1).then_some(center).into_iter().chain(rim) {
                if path.is_empty() { path.move_to(point.x, point.y) } else { path.line_to(point.x, point.y) }
            }
            let path = path.finish().unwrap();
            match seed % 3 {
                2 => pixmap.stroke_path(
                    &path,
                    &solid(color),
                    &Stroke { width: thickness, ..Stroke::default() },
                    transform,
                    None,
                ),
                _ => pixmap.fill_path(&path, &solid(color), FillRule::Winding, transform, None),
            }
        });
        // tiny-skia takes four samples each way in a pixel, and a sharp corner is only nearly right here.
        assert!(differences[0] <= 110 && differences[8] <= 50, "seed {seed}: {:?}", &differences[..9]);
    }
}

#[test]
fn ovals_with_nothing_to_them_draw_nothing_and_more_than_a_turn_is_one() {
    let middle = vec2(32.0, 32.0);
    let image = picture(move |canvas| {
        for bad in [0.0, -2.0, f32::NAN] {
            canvas.ellipse(middle, vec2(9.0, bad), Color::WHITE);
            canvas.pie(middle, bad, 0.0..2.0, Color::WHITE);
            canvas.arc(middle, 9.0, 0.0..2.0, Color::WHITE).thickness(bad);
        }
        canvas.pie(middle, 9.0, 1.0..1.0, Color::WHITE).outline(3.0);
        canvas.arc(middle, 9.0, 0.0..f32::NAN, Color::WHITE);
        canvas.ellipse(middle, Vec2::INFINITY, Color::WHITE);
    });
    assert_eq!(coverage(&image), 0.0);
    let wound = picture(move |canvas| _ = canvas.pie(middle, 20.0, 1.0..99.0, Color::WHITE.with_alpha(0.5)));
    assert_same_picture(
        &wound,
        &picture(move |canvas| _ = canvas.circle(middle, 20.0, Color::WHITE.with_alpha(0.5))),
        9,
    );
}
