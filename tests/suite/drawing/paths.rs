//! Vector paths: filled, stroked, measured and walked along.

use super::{skia::*, *};
use engine::{kit::collision::Area, paths::*};
use std::f32::consts::{PI, TAU};
use tiny_skia::{FillRule, LineCap, LineJoin, PathBuilder, Stroke, StrokeDash};

/// The same path for both.
fn any_path(random: &Random, has_curves: bool, may_close: bool) -> (VectorPath, tiny_skia::Path) {
    let mut path = VectorPath::default();
    let mut other = PathBuilder::new();
    for _ in 0..random.range(1..3) {
        let start = any_point(random);
        path = path.move_to(start);
        other.move_to(start.x, start.y);
        for _ in 0..random.range(2..5) {
            let [near, far, end] = [(); 3].map(|()| any_point(random));
            match if has_curves { random.range(0..3) } else { 0 } {
                0 => {
                    path = path.line_to(end);
                    other.line_to(end.x, end.y);
                }
                1 => {
                    path = path.quadratic_to(near, end);
                    other.quad_to(near.x, near.y, end.x, end.y);
                }
                _ => {
                    path = path.cubic_to(near, far, end);
                    other.cubic_to(near.x, near.y, far.x, far.y, end.x, end.y);
                }
            }
        }
        if may_close && random.chance(0.4) {
            path = path.close();
            other.close();
        }
    }
    (path, other.finish().unwrap())
}

const INK: Color = Color::WHITE.with_alpha(0.6);

#[test]
fn random_fills_are_tiny_skias_and_hold_the_points_that_they_cover() {
    let mut test = blank();
    for seed in monkey_seeds(40) {
        let random = Random::with_seed(seed);
        let (path, other) = any_path(&random, true, true);
        let is_even_odd = seed % 2 == 0;
        let transform = any_transform(&random);
        let drawn = path.clone();
        let draw = move |canvas: &mut Canvas| {
            let fill = canvas.fill_path(&drawn, INK);
            if is_even_odd {
                fill.even_odd();
            }
        };
        let rule = if is_even_odd { FillRule::EvenOdd } else { FillRule::Winding };
        let differences =
            differences(&mut test, transform, draw, |pixmap, to| pixmap.fill_path(&other, &solid(INK), rule, to, None));
        // Where a shape or a gap is thinner than a pixel, its two smooth edges overlap.
        assert!(differences[60] <= 50, "seed {seed}: {:?}", &differences[..61]);

        let image = test.screenshot();
        let wrong = (0..300).filter(|_| {
            let at = any_point(&random).as_uvec2();
            let is_inside = path.contains(transform.inverse().transform_point2(at.as_vec2() + 0.5));
            pixel(&image, at.x, at.y)[0] == if is_inside { 0 } else { 153 }
        });
        assert!(is_even_odd || wrong.count() <= 1, "seed {seed}");
    }
}

#[test]
fn random_strokes_are_tiny_skias_with_every_join_cap_and_dash() {
    let mut test = blank();
    let joins = [(Join::Miter, LineJoin::Miter), (Join::Round, LineJoin::Round), (Join::Bevel, LineJoin::Bevel)];
    let caps = [(Cap::Butt, LineCap::Butt), (Cap::Round, LineCap::Round), (Cap::Square, LineCap::Square)];
    for seed in monkey_seeds(60).chain([1601]) {
        let random = Random::with_seed(seed);
        let dashes = if seed % 3 == 0 { vec![random.range(8.0..30.0), random.range(8.0..20.0)] } else { Vec::new() };
        let (path, other) = any_path(&random, seed % 2 == 0, dashes.is_empty());
        let (join, line_join) = *random.pick(&joins).unwrap();
        let (cap, line_cap) = *random.pick(&caps).unwrap();
        let width = random.range(2.0..7.0);
        let offset = random.range(-40.0..40.0);
        let dash = StrokeDash::new(dashes.clone(), offset);
        let stroke = Stroke { width, line_join, line_cap, dash, ..Stroke::default() };
        let draw = move |canvas: &mut Canvas| {
            canvas.stroke_path(&path, INK).thickness(width).join(join).cap(cap).dashes(&dashes).dash_offset(offset);
        };
        let differences = differences(&mut test, any_transform(&random), draw, |pixmap, transform| {
            let dashed = stroke.dash.as_ref().and_then(|dash| other.dash(dash, 32.0)).unwrap_or(other);
            let outline = dashed.stroke(&stroke, 32.0).unwrap();
            pixmap.fill_path(&outline, &solid(INK), FillRule::Winding, transform, None);
        });
        assert!(differences[60] <= 50, "seed {seed}: {:?}", &differences[..61]);
    }
}

#[test]
fn a_kept_path_stays_smooth_at_any_zoom_and_a_hairline_is_faint() {
    let circle = VectorPath::default().arc(Vec2::ZERO, 1.0, 0.0..TAU).close();
    for zoom in [3.0, 28.0, 25.0, 9.0] {
        let path = circle.clone();
        let [filled, expected] = [Some(path), None].map(|path| {
            picture(move |canvas| {
                canvas.translate(vec2(32.0, 32.0));
                canvas.scale(zoom);
                match &path {
                    Some(path) => _ = canvas.fill_path(path, Color::WHITE),
                    None => _ = canvas.circle(Vec2::ZERO, 1.0, Color::WHITE),
                }
            })
        });
        assert_same_picture(&filled, &expected, 20);
    }
    let line = VectorPath::polyline(&[vec2(5.0, 5.0), vec2(45.0, 35.0)]);
    let faint = picture(move |canvas| _ = canvas.stroke_path(&line, Color::WHITE).thickness(0.3));
    assert!((coverage(&faint) / 15.0 - 1.0).abs() < 0.1, "{}", coverage(&faint));
}

#[test]
fn dashes_of_no_length_are_dots() {
    let line = VectorPath::polyline(&[vec2(8.0, 32.0), vec2(60.0, 32.0)]);
    let image = picture(move |canvas| {
        canvas.stroke_path(&line, Color::WHITE).thickness(8.0).cap(Cap::Round).dashes(&[0.0, 12.0]);
    });
    assert!((coverage(&image) / (5.0 * PI * 16.0) - 1.0).abs() < 0.03, "{}", coverage(&image));
}

#[test]
fn a_path_is_walked_at_an_even_speed_and_its_parts_add_up() {
    for seed in monkey_seeds(30) {
        let random = Random::with_seed(seed);
        let points = Vec::from_iter((0..random.range(3..9)).map(|_| any_point(&random) * 10.0));
        let path = if seed % 2 == 0 { VectorPath::spline(&points) } else { VectorPath::closed_spline(&points) };
        let stride = path.length() / 2000.0;
        let walked = path.points(2001);
        let is_uneven = |[from, to]: &&[Vec2; 2]| (from.distance(*to) / stride - 1.0).abs() > 0.05;
        // A stride across a hairpin bend is shorter than the way round it.
        assert!(walked.array_windows().filter(is_uneven).count() <= 30, "seed {seed}");
        for &point in &points {
            assert!(path.point_at(path.distance_nearest_to(point)).distance(point) < 0.1, "seed {seed}");
        }
        let cut = random.range(0.0..path.length());
        let parts = [path.part(0.0..cut), path.part(cut..f32::INFINITY)];
        assert!((parts[0].length() / cut - 1.0).abs() < 1e-3, "seed {seed}");
        assert!(((parts[0].length() + parts[1].length()) / path.length() - 1.0).abs() < 1e-3, "seed {seed}");
        assert!(parts[1].direction_at(0.0).dot(path.direction_at(cut)) > 0.999, "seed {seed}");
    }
    let circle = VectorPath::default().arc(Vec2::ZERO, 100.0, 0.0..TAU).close();
    assert!((circle.length() - 100.0 * TAU).abs() < 0.02);
    assert!(circle.point_at(-50.0 * PI).distance(vec2(0.0, -100.0)) < 0.02);
    assert!(circle.bounds().size().abs_diff_eq(Vec2::splat(200.0), 0.01));
}

#[test]
fn paths_and_options_that_make_no_sense_give_a_defined_picture() {
    let odd = [0.0, -1.0, 1e-30, 30.0, 30.0, 1e30, f32::INFINITY, f32::NAN];
    let mut test = blank();
    test.game_mut().0 = Box::new(move |canvas| {
        let random = Random::with_seed(1);
        let number = || *random.pick(&odd).unwrap();
        for _ in 0..400 {
            let [one, two, three, four] = [(); 4].map(|()| vec2(number(), number()));
            let path = match random.range(0..4) {
                0 => VectorPath::bezier(one, two, three, four).close().line_to(two),
                1 => VectorPath::closed_spline(&[one, two, three, four]),
                2 => VectorPath::spline(&[one, two, three]).part(number()..number()),
                _ => VectorPath::default().arc(one, number(), number()..number()),
            };
            _ = (path.point_at(number()), path.direction_at(number()), path.distance_nearest_to(one), path.bounds());
            canvas.fill_path(&path, Color::RED);
            let dashes = [number(), number()];
            canvas
                .stroke_path(&path, Color::RED)
                .thickness(number())
                .dashes(&dashes)
                .dash_offset(number())
                .cap(Cap::Round);
        }
    });
    assert_eq!(pixel(&test.step().screenshot(), 120, 120), BLACK);
    assert_eq!(VectorPath::spline(&[]).point_at(3.0), Vec2::ZERO);
    assert_eq!(VectorPath::spline(&[Vec2::ONE, Vec2::ONE]).point_at(3.0), Vec2::ONE);
}

#[test]
fn a_point_is_tested_against_a_shape_under_its_transform() {
    let card = Rect::new(0.0, 0.0, 40.0, 10.0);
    let place = Transform::at(vec2(100.0, 0.0)).with_rotation(PI / 2.0).with_scale(vec2(2.0, -1.0));
    for (point, is_inside) in [(vec2(105.0, 70.0), true), (vec2(95.0, 70.0), false), (vec2(105.0, 90.0), false)] {
        assert_eq!(card.contains_when_placed(place, point), is_inside);
        assert_eq!(card.corners().contains_when_placed(place, point), is_inside);
        assert_eq!(VectorPath::polyline(&card.corners()).contains_when_placed(place, point), is_inside);
        assert_eq!(Image::new((40, 10), Color::RED).unwrap().contains_when_placed(place, point), is_inside);
    }
    assert!(!card.contains_when_placed(place.with_scale(Vec2::ZERO), vec2(500.0, 0.0)));
    picture(|canvas| {
        canvas.set_camera(&Camera::new(vec2(100.0, 0.0)));
        canvas.scale(2.0);
        assert_eq!(canvas.to_local(vec2(36.0, 32.0)), vec2(52.0, 0.0));
    });
}
