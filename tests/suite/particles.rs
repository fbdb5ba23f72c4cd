//! Emitters, curves, spin, frames and files.

use crate::{drawing::*, support::*};
use engine::kit::{Emitter, ParticleEffect};
use std::{f32::consts::FRAC_PI_2, fs};

const MIDDLE: Vec2 = vec2(32.0, 32.0);

fn still() -> Particles {
    Particles::new().speed(0.0..=0.0).lifetime(1.0..=1.0).color(Color::WHITE, Color::WHITE).size(2.0, 2.0)
}

fn after(mut particles: Particles, count: usize, millis: u64) -> Image {
    particles.burst(MIDDLE, count, &Random::with_seed(1));
    particles.advance_by(ms(millis));
    picture(move |canvas| particles.draw(canvas))
}

#[test]
fn particles_are_born_all_over_their_emitter_and_nowhere_else() {
    let area_of = |emitter| ink(&after(still().emitter(emitter), 3000, 0));
    let is_near = |area: Rect, expected: Rect| {
        expected.grown(2.0).union(area) == expected.grown(2.0) && area.union(expected) == area
    };
    assert!(is_near(area_of(Emitter::Rect(vec2(40.0, 10.0))), Rect::new(12.0, 27.0, 40.0, 10.0)));
    assert!(is_near(area_of(Emitter::Line(vec2(20.0, -10.0))), Rect::new(32.0, 22.0, 20.0, 10.0)));
    assert!(is_near(area_of(Emitter::Disc(20.0)), Rect::new(12.0, 12.0, 40.0, 40.0)));

    let ring = still().emitter(Emitter::Ring(10.0)).outwards().direction(0.0, 0.0).speed(20.0..=20.0);
    let image = after(ring, 500, 500);
    assert!(is_near(ink(&image), Rect::new(12.0, 12.0, 40.0, 40.0)));
    assert_eq!([32, 42, 48].map(|x| pixel(&image, x, 32)), [BLACK; 3]);

    let faint = Color::WHITE.with_alpha(1.0 / 64.0);
    let image = after(still().emitter(Emitter::Disc(30.0)).color(faint, faint).blend(Blend::Add), 20_000, 0);
    let brightness_at = |x: u32| {
        (28..36)
            .flat_map(|y| (x..x + 8).map(move |x| (x, y)))
            .map(|(x, y)| f32::from(pixel(&image, x, y)[0]))
            .sum::<f32>()
    };
    assert!((brightness_at(28) / brightness_at(50) - 1.0).abs() < 0.15, "a disc is filled evenly");
}

#[test]
fn a_fast_stream_is_even_and_not_a_clump_for_each_step() {
    let mut test = start(Empty);
    let jet = test.cx().add_component(still().direction(0.0, 0.0).speed(600.0..=600.0));
    for _ in 0..9 {
        test.step().call(|time: &GameTime, random: &Random, cx: &Context| {
            cx.get_mut(jet).unwrap().stream(vec2(-10.0, 32.5), 1200.0, time, random);
        });
    }
    let image = test.step().screenshot();
    assert!((0..64).all(|x| pixel(&image, x, 32) == WHITE));
}

#[test]
fn size_and_colour_go_through_their_keys() {
    let curved =
        || still().size(0.0, 0.0).size_at(0.25, 40.0).color(Color::RED, Color::BLUE).color_at(0.5, Color::GREEN);
    for (millis, size, color) in [(125, 20.0, [191, 64, 0, 255]), (500, 26.7, GREEN), (850, 8.0, [0, 77, 179, 255])] {
        let image = after(curved(), 1, millis);
        assert!((ink(&image).w - size).abs() < 2.0, "{:?}", ink(&image));
        assert_near(pixel(&image, 32, 32), color);
    }
}

#[test]
fn particles_turn_and_go_through_their_frames() {
    let top_left_of = |particles: Particles, millis| pixel(&after(particles, 1, millis), 26, 26);
    let squares = || still().texture(quarters(8)).size(32.0, 32.0);
    assert_eq!(top_left_of(squares().rotation(FRAC_PI_2..=FRAC_PI_2), 0), BLUE);
    assert_eq!(top_left_of(squares().spin(-2.0 * FRAC_PI_2..=-2.0 * FRAC_PI_2), 500), GREEN);
    assert_eq!(top_left_of(squares().gravity(Vec2::Y).facing_velocity(), 100), BLUE);
    assert_eq!(
        [100, 400, 600, 990].map(|millis| top_left_of(squares().frames(2, 2), millis)),
        [RED, GREEN, BLUE, WHITE]
    );
    assert_eq!(top_left_of(squares().frames(2, 2).frame_rate(10.0), 550), GREEN);
    assert_eq!(top_left_of(squares().frames(0, 0).frame_rate(f32::NAN), 550), RED);
}

#[test]
fn a_particle_keeps_its_own_spin_as_others_die() {
    let spinning = || still().texture(quarters(8)).size(30.0, 30.0).spin(-9.0..=9.0);
    let [alone, among_others] = [0, 3000].map(|others| {
        let mut particles = spinning().lifetime(0.01..=0.3);
        particles.burst(MIDDLE, others, &Random::with_seed(2));
        particles = particles.lifetime(1.0..=1.0);
        particles.burst(MIDDLE, 1, &Random::with_seed(3));
        (0..25).for_each(|_| particles.advance_by(ms(20)));
        picture(move |canvas| particles.draw(canvas))
    });
    assert_nearly_same_picture(&alone, &among_others);
}

#[test]
fn a_system_follows_its_file_also_after_a_snapshot_and_keeps_those_that_are_alive() {
    let folder = tempdir().unwrap();
    let write = |color: &str| {
        let options = r#""speed": [0, 0], "lifetime": [9, 9], "size": [9, 9], "emitter": {"ring": 20}"#;
        fs::write(folder.path().join("fire.json"), format!(r#"{{{options}, "color": ["{color}", "{color}"]}}"#))
            .unwrap();
    };
    write("#ff0000");
    let mut test = with_assets(folder.path());
    let mut fire = Particles::from_effect(&test.service::<Content>().load("fire.json").unwrap());
    fire.burst(MIDDLE, 200, &Random::with_seed(1));
    test.cx().add_component(fire);
    assert_eq!(pixel(&test.step().screenshot(), 52, 32), RED);

    test.service::<Timeline>().save("burning");
    test.step().service::<Timeline>().load("burning");
    test.steps(2);
    write("#0000ff");
    test.service::<Content>().__reload("fire.json", test.cx());
    assert_eq!(pixel(&test.steps(2).screenshot(), 52, 32), BLUE);
    assert_eq!(test.component::<Particles>().len(), 200);
}

#[test]
fn a_wrong_effect_names_its_file_and_the_cause() {
    let folder = tempdir().unwrap();
    let test = with_assets(folder.path());
    for (number, (text, cause)) in [
        (r#"{"speed": [9, 1]}"#, "smaller number first"),
        (r#"{"size_at": [[2, 9]]}"#, "from 0, at birth"),
        (r#"{"frames": [2, 2]}"#, "needs a `texture`"),
        (r#"{"emitter": {"star": 5}}"#, "disc"),
        (r#"{"texture": "gone.png"}"#, "gone.png"),
        (r#"{"version": 2}"#, "update the engine"),
    ]
    .into_iter()
    .enumerate()
    {
        let name = format!("{number}.json");
        fs::write(folder.path().join(&name), text).unwrap();
        assert_mentions(test.service::<Content>().load::<ParticleEffect>(&name).unwrap_err(), &[&name, cause]);
    }
}
