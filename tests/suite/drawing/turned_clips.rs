//! A clip turns with the canvas.

use super::*;
use std::f32::consts::FRAC_PI_2;

const WINDOW: Rect = Rect::new(-20.0, -9.0, 40.0, 18.0);

/// With how far its edge may be from that of a shape.
type Way = (fn(&mut Canvas), u8);

fn turn(canvas: &mut Canvas, angle: f32) {
    canvas.translate(vec2(32.0, 32.0));
    canvas.rotate(angle);
}

fn flood(canvas: &mut Canvas) {
    canvas.rect(WINDOW.grown(99.0), Color::WHITE);
}

#[test]
fn what_is_left_is_the_turned_rectangle_however_it_is_drawn() {
    let ways: [Way; 5] = [
        (flood, 66),
        (|canvas| _ = canvas.sprite(&quarters(4), Vec2::splat(-99.0)).scale(99.0).flash(Color::WHITE, 1.0), 66),
        (|canvas| canvas.group().blur(1.0).show(flood), 66),
        (
            |canvas| {
                canvas.set_shader(&Shader::new("vec4 effect(vec2 uv, vec4 tint) { return tint; }"));
                flood(canvas);
            },
            66,
        ),
        // Its edge is hard.
        (|canvas| canvas.clear(Color::WHITE), 140),
    ];
    for ((draw, tolerance), angle) in ways.into_iter().zip([0.4, 2.0, -0.9, 0.1, 1.0]) {
        let clipped = picture(move |canvas| {
            turn(canvas, angle);
            canvas.clip(WINDOW);
            draw(canvas);
        });
        let expected = picture(move |canvas| {
            turn(canvas, angle);
            canvas.rect(WINDOW, Color::WHITE);
        });
        assert_same_picture(&clipped, &expected, tolerance);
        assert!((coverage(&clipped) / 720.0 - 1.0).abs() < 0.01, "{}", coverage(&clipped));
    }
}

#[test]
fn turned_clips_intersect_also_in_a_group_and_end_with_their_scope() {
    for opacity in [1.0, 0.999] {
        let image = picture(move |canvas| {
            canvas.scope(|canvas| {
                turn(canvas, 0.5);
                canvas.clip(WINDOW);
                canvas.group().opacity(opacity).show(|canvas| {
                    canvas.rotate(FRAC_PI_2 / 2.0);
                    canvas.clip(Rect::new(-99.0, -5.0, 198.0, 10.0));
                    flood(canvas);
                });
            });
            canvas.rect(Rect::new(0.0, 0.0, 4.0, 4.0), Color::WHITE);
        });
        let expected = 18.0 * 10.0 * 2.0_f32.sqrt() + 16.0;
        assert!((coverage(&image) / expected - 1.0).abs() < 0.01, "{}", coverage(&image));
    }
}

#[test]
fn a_quarter_turn_is_upright_and_nine_angles_are_an_error() {
    let image = picture(|canvas| {
        turn(canvas, FRAC_PI_2);
        canvas.clip(WINDOW);
        flood(canvas);
    });
    assert_eq!(ink(&image), Rect::new(23.0, 12.0, 18.0, 40.0));
    assert_eq!(coverage(&image), 720.0);

    let nested = |count: u32, angle: f32| {
        let draw = move |canvas: &mut Canvas| {
            turn(canvas, 0.05);
            for _ in 0..count {
                canvas.rotate(angle);
                canvas.clip(WINDOW);
            }
        };
        sketch(small(), draw).try_steps(1)
    };
    nested(8, 0.1).unwrap();
    nested(1000, 0.0).unwrap();
    assert_mentions(nested(9, 0.1).unwrap_err(), &["8 different angles", "mask"]);
}
