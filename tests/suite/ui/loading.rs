//! The widgets in a snapshot file, and what of the UI is the player's.

use super::{state::meddle, *};
use crate::snapshots::{load, saved};
use engine::snapshots::Timeline;

/// Leaves the devices at rest, since no file has them.
fn let_go(test: &mut Test) {
    for key in Key::ALL {
        test.release(*key);
    }
    test.release(MouseButton::Left).lift(0).lift(1);
    test.move_stick(Stick::Left, Vec2::ZERO).move_stick(Stick::Right, Vec2::ZERO).steps(2);
}

#[test]
fn a_loaded_game_shows_and_does_what_the_saving_one_does() {
    for seed in 0..30 {
        let mut games = [screen(everything), screen(everything)];
        for test in &mut games {
            let random = Random::with_seed(seed);
            for _ in 0..random.range(1..60) {
                meddle(test, &random);
                test.step();
            }
            let_go(test);
        }
        let [first, second] = &mut games;
        second.game_mut().declare = |_, _| {};
        second.steps(2).game_mut().declare = everything;
        load(second, saved(first));
        let randoms = [(); 2].map(|()| Random::with_seed(!seed));
        for step in 0..30 {
            assert_eq!(second.widgets(), first.widgets(), "seed {seed}, step {step}");
            assert_eq!(values(second), values(first), "seed {seed}, step {step}");
            meddle(first, &randoms[0]);
            meddle(second, &randoms[1]);
            first.step();
            second.step();
        }
        assert_eq!(notes(), "");
    }
}

#[component]
struct Hud;

#[hooks]
impl Hud {
    fn update(&self, ui: &Ui) {
        ui.panel("hud").background(Color::GREEN).show(|ui| {
            ui.markup("[b]7[/] [link=bag]coins[/]").class("muted");
            ui.button("Map");
        });
    }
}

/// It declares no widget.
#[component]
struct Veil;

#[test]
fn a_hud_under_an_overlay_or_a_pause_is_there_in_a_game_that_has_shown_no_widget() {
    let covers: [fn(&mut TestGame<Empty>); 2] =
        [|test| test.service::<Scenes>().push_overlay(Veil), |test| test.cx().pause()];
    for cover in covers {
        let mut first = setup(Empty).options(small().rewind(1.0)).start();
        first.service::<Scenes>().push(Hud);
        cover(first.steps(30));
        let covered = first.steps(30).screenshot();
        assert_ne!(covered, start(Empty).step().screenshot());
        let (file, widgets) = (saved(&mut first), first.widgets());

        let mut second = start(Empty);
        load(&mut second, file);
        for _ in 0..3 {
            assert_eq!(second.widgets(), widgets);
            assert_eq!(second.screenshot(), covered);
            second.step();
        }
        assert_eq!(notes(), "");
    }
}

#[test]
fn the_widgets_of_format_2_open() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/widgets-2.snapshot");
    let mut test = screen(|_, _| {});
    load(&mut test, std::fs::read(path).unwrap());
    assert_eq!((test.widget("Name").value, test.service::<Ui>().is_typing()), ("Zoë".into(), true));
    test.game_mut().declare = everything;
    assert_eq!(values(test.type_text("!").step()).name, "Zoë!");
    assert_eq!(notes(), "");
}

#[test]
fn a_file_with_wrong_numbers_in_its_widgets_loads_and_plays() {
    let mut first = drawn(everything);
    first.focus_widget("Name").step().type_text("Zoë").step();
    let typing = saved(&mut first);
    let choosing = saved(first.click_widget("Land").steps(3));
    let random = Random::with_seed(3);
    for round in 0..300 {
        let mut file = [&typing, &choosing][round % 2].clone();
        let widgets = file.find("\"widgets\"").unwrap()..file.rfind("\"assets\"").unwrap();
        let digits = Vec::from_iter(widgets.filter(|&at| file.as_bytes()[at].is_ascii_digit()));
        for _ in 0..3 {
            let at = *random.pick(&digits).unwrap();
            file.replace_range(at..=at, &random.range(1..10).to_string());
        }
        load(&mut first, file);
        for _ in 0..2 {
            meddle(&mut first, &random);
            first.step();
        }
    }
    assert_eq!(notes(), "");
}

#[test]
fn the_theme_the_scale_the_direction_and_the_device_stay_as_the_player_has_them() {
    let ways_back: [[fn(&Timeline); 2]; 3] = [
        [|timeline| timeline.save("slot"), |timeline| timeline.load("slot")],
        [|_| (), |timeline| timeline.rewind(10)],
        [Timeline::checkpoint, Timeline::return_to_checkpoint],
    ];
    let choose = |test: &mut Test| {
        let ui = test.service::<Ui>();
        ui.set_theme(&Theme::pixel());
        ui.set_scale(0.5);
        ui.set_right_to_left(Some(true));
    };
    let mut expected = screen(everything);
    choose(&mut expected);
    let expected = expected.steps(30).widget("Go").bounds;
    for [mark, go_back] in ways_back {
        let mut test =
            prepare(everything).options(Options::new().size((800, 600)).rewind(5.0)).without_drawing().start();
        assert_ne!(test.steps(10).widget("Go").bounds, expected);
        mark(&test.service());
        choose(test.steps(2));
        test.tap(GamepadButton::North).steps(5);
        go_back(&test.service());
        assert_eq!(test.steps(30).widget("Go").bounds, expected);
        assert_eq!(test.service::<Ui>().device(), InputDevice::Gamepad);
        assert_eq!(notes(), "");
    }
}

#[test]
fn a_load_from_a_step_without_widgets_goes_on_following_the_devices() {
    let mut test = screen(everything);
    test.step().game_mut().declare = |_, _| {};
    let file = saved(test.steps(30));
    load(&mut test, file);
    test.tap(GamepadButton::North).steps(2);
    assert_eq!(test.service::<Ui>().device(), InputDevice::Gamepad);
}
