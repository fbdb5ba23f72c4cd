use super::*;
use engine::audio::Listener;

fn tone(hertz: f32, seconds: f32) -> Sound {
    let sample = |index| [(index as f32 * hertz * std::f32::consts::TAU / 48_000.0).sin() * 0.5; 2];
    Sound::from_samples(48_000, Vec::from_iter((0..(seconds * 48_000.0) as u32).map(sample))).unwrap()
}

/// The peak on each side once changes have settled, in hundredths.
fn heard(test: &mut TestGame<Empty>) -> [i32; 2] {
    test.steps(12).take_samples_mixed();
    let samples = test.steps(2).take_samples_mixed();
    [0, 1].map(|side| (samples.iter().map(|it| it[side].abs()).fold(0.0, f32::max) * 100.0).round() as i32)
}

#[test]
fn a_sound_fades_and_pans_with_its_place_and_ends_with_its_component() {
    let mut test = setup(Empty).without_drawing().start();
    let bee = test.cx().add_component(square(32.0, 32.0));
    let voice = test.service::<Audio>().play(&tone(500.0, 1.0)).looped().follow(bee).range(200.0).start();
    let mut heard_from = |x: f32, y: f32| {
        test.cx().set_transform(bee, vec2(32.0 + x, 32.0 + y).into());
        heard(&mut test)
    };
    assert_eq!(
        [heard_from(0.0, 0.0), heard_from(0.0, 120.0), heard_from(250.0, 0.0), heard_from(f32::NAN, 0.0)],
        [[50; 2], [8; 2], [0; 2], [0; 2]]
    );
    let ([left, right], mirrored) = (heard_from(60.0, 0.0), heard_from(-60.0, 0.0));
    assert!(right >= 2 * left - 1 && left > 0 && mirrored == [right, left], "{left} {right}");
    test.cx().remove_component(bee);
    assert!(heard(&mut test) == [0; 2] && !voice.is_playing());
}

#[test]
fn the_listener_is_its_target_or_its_position_or_the_nearest_camera() {
    let mut test = setup(Empty).without_drawing().start();
    let voice = test.service::<Audio>().play(&tone(500.0, 1.0)).looped().at(vec2(5000.0, 0.0)).start();
    assert!(test.steps(3).take_samples_mixed().iter().all(|it| *it == [0.0; 2]), "it is not heard before it is placed");
    let _cameras = [0.0, 5000.0].map(|x| test.cx().add_component(CameraRig::at(vec2(x, 0.0))));
    assert_eq!(heard(&mut test), [50; 2]);
    test.service_mut::<Listener>().position = Some(vec2(5000.0, 480.0));
    assert_eq!(heard(&mut test), [8; 2]);
    test.service_mut::<Listener>().target = Some(test.cx().add_component(square(-900.0, 0.0)).into());
    assert_eq!(heard(&mut test), [0; 2]);
    voice.move_to(vec2(-900.0, 0.0));
    assert_eq!(heard(&mut test), [50; 2]);
}

#[test]
fn filters_take_out_one_end_of_one_bus_and_can_be_ended() {
    let levels = |hertz| {
        let mut test = setup(Empty).without_drawing().start();
        test.service::<Audio>().play(&tone(hertz, 1.0)).looped();
        let settings = [(Some(800.0), None), (None, Some(800.0)), (None, Some(f32::NAN))];
        settings.map(|(low, high)| {
            test.service::<Audio>().set_bus_low_pass(Audio::EFFECTS, low);
            test.service::<Audio>().set_bus_high_pass(Audio::EFFECTS, high);
            test.service::<Audio>().set_bus_low_pass(Audio::MUSIC, Some(20.0));
            heard(&mut test)[0] / 5
        })
    };
    assert_eq!([levels(100.0), levels(6000.0)], [[9, 0, 10], [0, 9, 10]]);
}

#[test]
fn reverb_rings_on_and_longer_in_a_larger_room() {
    let [dry, small, large] = [(0.0, 1.0), (0.5, 0.0), (0.5, 1.0)].map(|(amount, room_size)| {
        let mut test = setup(Empty).without_drawing().start();
        test.service::<Audio>().set_bus_reverb(Audio::EFFECTS, amount, room_size);
        test.steps(10).service::<Audio>().play(&tone(500.0, 0.1));
        heard(test.steps(10))[0]
    });
    assert!(dry == 0 && large > 2 * small.max(1), "{dry} {small} {large}");
}
