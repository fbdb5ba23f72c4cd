//! Fingers, their gestures, and the controls on the screen.

use crate::support::*;
use engine::{
    bindings::Direction,
    input::{InputEvent, Pinch, Swipe, TouchId, TouchPhase, Touches},
    kit::TouchPad,
};

#[game]
#[derive(Default)]
struct Watcher {
    seen: String,
}

#[hooks]
impl Watcher {
    fn update(&mut self, touches: &Touches, mouse: &Mouse) {
        for touch in touches.all() {
            let marks = [(touch.was_pressed(), '+'), (touch.was_released(), '-'), (touch.was_cancelled(), 'x')];
            let edges = marks.into_iter().filter(|mark| mark.0);
            self.seen.extend(edges.map(|(_, mark)| format!("{mark}{}@{} ", touch.id().0, touch.position().x)));
        }
        let marks = [(mouse.was_pressed(MouseButton::Left), '+'), (mouse.was_released(MouseButton::Left), '-')];
        self.seen
            .extend(marks.into_iter().filter(|it| it.0).map(|(_, mark)| format!("{mark}m@{} ", mouse.position().x)));
        self.seen += "|";
    }
}

fn at(x: f32) -> Vec2 {
    vec2(x, 1.0)
}

#[test]
fn each_press_and_release_is_seen_by_one_step_however_quick() {
    let mut test = start(Watcher::default());
    test.touch(0, at(1.0)).lift(0).touch(0, at(2.0)).frame(ms(1)).frame(ms(35)).lift(0).steps(2);
    assert_eq!(test.game().seen, "+0@1 -0@1 +m@1 -m@1 |+0@2 +m@2 |-0@2 -m@2 ||");
}

#[test]
fn only_the_first_finger_works_the_mouse_and_each_knows_its_way() {
    let mut test = start(Watcher::default());
    test.touch(7, at(1.0)).touch(3, at(5.0)).step().touch(3, at(8.0)).touch(3, at(9.0)).step();
    let second = *test.service::<Touches>().get(TouchId(3)).unwrap();
    assert_eq!((second.start_position(), second.position(), second.delta()), (at(5.0), at(9.0), vec2(4.0, 0.0)));
    test.lift(7).step().lift(3).step();
    assert_eq!(test.game().seen, "+7@1 +3@5 +m@1 ||-7@1 -m@1 |-3@9 |");
    assert!(test.step().service::<Touches>().all().is_empty());
}

#[test]
fn losing_the_focus_cancels_and_stray_events_are_ignored() {
    let mut test = start(Watcher::default());
    test.input(InputEvent::Touch(TouchId(9), TouchPhase::Released, at(9.0))).touch(0, at(1.0)).step();
    test.set_focused(false).step().touch(0, at(2.0)).lift(0).set_focused(true).step().touch(1, at(3.0)).step();
    assert_eq!(test.game().seen, "+0@1 +m@1 |x0@1 -m@1 ||+1@3 +m@3 |");
}

#[test]
fn fingers_are_in_replays_and_snapshots() {
    let folder = tempdir().unwrap();
    let file = folder.path().join("run");
    let mut test = setup(Watcher::default()).options(Options::new().record(&file)).start();
    test.touch(0, at(1.5)).steps(2).touch(1, at(2.0)).lift(0).steps(2);
    let seen = test.game().seen.clone();
    drop(test);
    assert!(seen.contains("-0@1.5") && setup(Watcher::default()).replay(file).game().seen == seen);

    let mut test = start(Watcher::default());
    let held = test.touch(0, at(1.0)).step().snapshot();
    let lifted = test.lift(0).step().game().seen.clone();
    assert_eq!(test.restore(&held).lift(0).step().game().seen, lifted);
}

#[test]
fn a_tap_presses_a_menus_button() {
    #[game]
    struct Chooser(Menu<u8>, Vec<u8>);

    #[hooks]
    impl Chooser {
        fn update(&mut self, input: &MenuInput) {
            if let Some(MenuEvent::Pressed(choice)) = self.0.update(input) {
                self.1.push(choice);
            }
        }
    }

    let mut test = start(Chooser(Menu::new(Vec2::ZERO).button(1, "One").button(2, "Two"), Vec::new()));
    test.step().touch(0, vec2(0.0, 15.0)).lift(0).steps(2);
    assert_eq!(test.game().1, [2]);
}

#[derive(Actions, Clone, Copy)]
enum Action {
    #[bind(Stick::Left)]
    Walk,
    #[bind(GamepadButton::South)]
    Jump,
    #[bind(GamepadButton::West)]
    Fire,
}

#[game(resolution = (160, 90), clear_color = Color::BLACK)]
struct Player;

#[hooks]
impl Player {
    fn configure(&mut self, services: &mut Services) {
        services
            .add(TouchPad::new().stick(Stick::Left).button(GamepadButton::South, "A").button(GamepadButton::West, "B"));
    }

    fn update(&self, _: &Bindings<Action>) {}
}

/// With the controls shown, and the places of the stick and the two buttons.
fn phone(size: (u32, u32)) -> (TestGame<Player>, [Vec2; 3]) {
    let mut test = setup(Player).options(Options::new().size(size)).start();
    test.step().touch(0, Vec2::ZERO).lift(0).steps(2);
    let (pad, window) = (test.service::<TouchPad>(), test.service::<Window>());
    let button = |button| pad.button_position(button, &window);
    let places = [pad.stick_position(Stick::Left, &window), button(GamepadButton::South), button(GamepadButton::West)];
    drop((pad, window));
    (test, places.map(Option::unwrap))
}

fn actions(test: &mut TestGame<Player>) -> (Vec2, bool, bool) {
    let input = test.step().service::<Bindings<Action>>();
    (input.vector(Action::Walk).round(), input.is_down(Action::Jump), input.is_down(Action::Fire))
}

#[test]
fn the_pad_feeds_bindings_on_a_phone_held_either_way() {
    for size in [(380, 700), (700, 380)] {
        let (mut test, [stick, jump, fire]) = phone(size);
        assert_eq!(
            actions(test.touch(0, stick).touch(0, stick - Vec2::Y * 500.0).touch(1, jump)),
            (-Vec2::Y, true, false)
        );
        assert!(test.service::<Touches>().all().is_empty() && !test.service::<Mouse>().is_down(MouseButton::Left));
        assert_eq!(actions(test.touch(1, fire)), (-Vec2::Y, false, true));
        assert_eq!(actions(test.lift(0).lift(1)), (Vec2::ZERO, false, false));
    }
}

#[test]
fn the_pad_lets_go_and_hides_when_disabled_or_a_key_is_pressed() {
    let is_drawn = |test: &mut TestGame<Player>| count_pixels(&test.step().screenshot(), |it| it[0] > 99) > 500;
    assert!(!is_drawn(&mut setup(Player).options(Options::new().size((380, 700))).start()));
    let ends: [fn(&mut TestGame<Player>); 2] =
        [|it| it.service_mut::<TouchPad>().set_enabled(false), |it| _ = it.tap(Key::A)];
    for end in ends {
        let (mut test, [_, jump, _]) = phone((380, 700));
        assert!(actions(test.touch(0, jump)).1 && is_drawn(&mut test));
        end(&mut test);
        assert!(!actions(test.step()).1 && !is_drawn(&mut test));
    }
}

#[test]
fn whether_the_pad_is_enabled_follows_a_load_and_a_restore() {
    use engine::snapshots::Timeline;

    let (mut test, [_, jump, _]) = phone((380, 700));
    let works = |test: &mut TestGame<Player>| {
        let is_down = actions(test.touch(0, jump)).1;
        test.lift(0).step();
        is_down
    };
    test.service::<Timeline>().save("before the menu");
    test.step().service_mut::<TouchPad>().set_enabled(false);
    let in_the_menu = test.step().snapshot();
    assert!(!works(&mut test));
    test.service::<Timeline>().load("before the menu");
    assert!(works(test.step()));
    assert!(!works(test.restore(&in_the_menu)));
}

#[game(clear_color = Color::GREEN)]
struct Covered;

/// How many pixels have the picture's colour, and the size of the rectangle around them.
fn picture_in(test: &mut TestGame<Covered>) -> (u32, UVec2) {
    let shot = test.step().screenshot();
    let all = (0..shot.height()).flat_map(|y| (0..shot.width()).map(move |x| uvec2(x, y)));
    let green = Vec::from_iter(all.filter(|at| shot.pixel(at.x, at.y) == Some(Color::GREEN)));
    let least = green.iter().copied().reduce(UVec2::min).unwrap();
    let most = green.iter().copied().reduce(UVec2::max).unwrap();
    (green.len() as u32, most - least + 1)
}

#[test]
fn no_set_of_controls_covers_the_picture_or_another_control_at_any_size() {
    use GamepadButton::*;
    let random = Random::with_seed(7);
    for round in 0..24 {
        let size = uvec2(random.range(320..900), random.range(320..900));
        let buttons = &[South, East, West, North, LeftBumper, RightBumper][..random.range(1..=6)];
        let sticks = &[Stick::Left, Stick::Right][..random.range(0..=2)];
        let menus = &[Start, Select][..random.range(0..=2)];
        let pad = sticks.iter().fold(TouchPad::new(), |pad, &stick| pad.stick(stick));
        let pad = buttons.iter().fold(pad, |pad, &button| pad.button(button, "A"));
        let pad = menus.iter().fold(pad, |pad, &button| pad.menu_button(button, "II"));
        let options = if round % 2 == 0 { Options::new().resolution((320, 180)) } else { Options::new() };
        let mut test = setup(Covered).options(options.size(size)).services(|it| _ = it.add(pad)).start();
        let whole = picture_in(&mut test);

        let canvas = test.touch(0, Vec2::ZERO).touch(1, Vec2::ZERO).lift(0).step().service::<Window>().size();
        assert!(round % 2 == 0 || canvas == size.as_vec2(), "the picture has moved under a finger");
        test.lift(1).step();
        let (count, picture) = picture_in(&mut test);
        assert_eq!(count, picture.element_product(), "in round {round}, something lies on the picture");
        assert_eq!(picture_in(test.resize((size.y, size.x), 1.0).step()).0, picture_in(&mut test).1.element_product());
        for &button in buttons.iter().chain(menus) {
            let place = test.call(|pad: &TouchPad, window: &Window| pad.button_position(button, window).unwrap());
            assert!(!test.service::<Window>().bounds().contains(place), "in round {round}");
            let pads = test.touch(0, place).step().service::<Gamepads>();
            assert!(pads.get(TouchPad::ID).unwrap().is_down(button), "{button:?} in round {round}");
            drop(pads);
            test.lift(0).step();
        }
        assert_eq!(picture_in(test.resize(size, 1.0).tap(Key::A).step()), whole);
    }
}

#[test]
fn a_pad_over_the_picture_leaves_its_size() {
    let pad = TouchPad::new().stick(Stick::Left).over_the_picture();
    let mut test = setup(Covered).options(Options::new().size((700, 380))).services(|it| _ = it.add(pad)).start();
    let (count, picture) = picture_in(test.step().touch(0, Vec2::ZERO).lift(0).step());
    assert_eq!(picture, uvec2(700, 380));
    assert!(count < 700 * 380 - 5000);
}

#[game]
#[derive(Default)]
struct Gestures {
    pinches: Vec<Pinch>,
    swipes: Vec<Swipe>,
}

#[hooks]
impl Gestures {
    fn update(&mut self, touches: &Touches) {
        self.pinches.extend(touches.pinch());
        self.swipes.extend(touches.swipe());
    }
}

fn gestures(options: Options) -> TestGame<Gestures> {
    setup(Gestures::default()).options(options.size((400, 400))).without_drawing().start()
}

#[test]
fn the_steps_of_a_pinch_add_up_to_what_the_fingers_did() {
    let random = Random::with_seed(3);
    let point = || vec2(random.range(0.0..400.0), random.range(0.0..400.0));
    for _ in 0..50 {
        let mut test = gestures(Options::new());
        let first = [point(), point()];
        test.touch(0, point()).step().touch(0, first[0]).touch(1, first[1]).step();
        let mut last = first;
        for _ in 0..random.range(1..30) {
            let finger = random.range(0..2);
            last[finger] = point();
            test.touch(finger as u32, last[finger]).steps(random.range(0..3));
        }
        test.lift(0).lift(1).steps(3);
        let game = test.game();
        let turned = |way: Vec2, pinch: &Pinch| way.rotate(Vec2::from_angle(pinch.rotation)) * pinch.scale;
        assert!(game.pinches.iter().fold(first[1] - first[0], turned).distance(last[1] - last[0]) < 0.05);
        let pan: Vec2 = game.pinches.iter().map(|pinch| pinch.pan).sum();
        assert!((first[0].midpoint(first[1]) + pan).distance(last[0].midpoint(last[1])) < 0.05);
        assert_eq!(game.swipes, []);
    }
    let mut test = gestures(Options::new());
    test.touch(0, Vec2::ONE).touch(1, Vec2::ONE).step().touch(1, Vec2::ZERO).step().touch(1, Vec2::ONE).step();
    assert_eq!(Vec::from_iter(test.game().pinches.iter().map(|pinch| pinch.scale)), [1.0; 3]);
}

#[test]
fn a_flick_is_a_swipe_at_any_resolution_and_rate_and_a_tap_or_a_drag_is_not() {
    for (side, rate) in [(400, 60), (40, 60), (4000, 20), (400, 240)] {
        // The way is in the window's units.
        let swipes = |way: Vec2, seconds: f32, rest_seconds: f32| {
            let mut test = gestures(Options::new().resolution((side, side)).update_rate(rate));
            let in_canvas = |share: f32| (200.0 + way * share) * side as f32 / 400.0;
            let steps = (seconds * rate as f32).ceil();
            for step in 0..=steps as u32 {
                test.touch(0, in_canvas(step as f32 / steps)).step();
            }
            test.steps((rest_seconds * rate as f32) as u64).lift(0).steps(3).game().swipes.clone()
        };
        for direction in Direction::ALL {
            let way = direction.vector().rotate(Vec2::from_angle(0.5)) * 100.0;
            let [swipe] = swipes(way, 0.15, 0.0)[..] else { panic!("no swipe {direction:?} at {side} and {rate}") };
            assert_eq!(swipe.direction, direction);
            let share = swipe.velocity.length() * 400.0 / side as f32 / (100.0 / 0.15);
            assert!((0.4..1.1).contains(&share), "{share} at {side} and {rate}");
        }
        assert_eq!(swipes(Vec2::X * 20.0, 0.02, 0.0), []);
        assert_eq!(swipes(Vec2::X * 150.0, 2.0, 0.0), []);
        assert_eq!(swipes(Vec2::X * 150.0, 0.15, 0.3), []);
    }
}
